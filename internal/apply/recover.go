package apply

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/api"
)

// recover prepares the try after one that failed. It reports whether the step is over without one.
func (s *step[R, S, B]) recover(ctx context.Context, patience *patience, failure error) (over bool, err error) {
	switch api.FaultOf(failure) {
	case api.Throttled:
		return false, patience.pause(ctx, gcpupdate.Retrying, failure)
	case api.Unsure:
		s.inDoubt = true
		if err := patience.pause(ctx, gcpupdate.Retrying, failure); err != nil {
			return false, err
		}
		return s.trace(ctx)
	case api.Busy, api.Unmet:
		if over, err := s.trace(ctx); over || err != nil {
			return over, err
		}
		return s.giveWay(ctx, patience, failure)
	case api.Stale:
		return s.overtaken(ctx, gcpupdate.ErrConflict, failure)
	case api.Exists:
		return s.overtaken(ctx, gcpupdate.ErrExists, failure)
	case api.Missing:
		if !s.method.Creates {
			return false, s.explainMissing(ctx, failure)
		}
	}
	return false, failure
}

// mayRunTwice reports whether only the resource's operations can tell what became of a try.
func (s *step[R, S, B]) mayRunTwice() bool { return s.inDoubt && !s.deduplicated() }

// overtaken handles a try that lost to an earlier write, which may be the try that it repeats.
func (s *step[R, S, B]) overtaken(ctx context.Context, kind, failure error) (over bool, err error) {
	if s.mayRunTwice() {
		if over, err := s.trace(ctx); over || err != nil {
			return over, err
		}
		if met, _ := s.look(ctx); met {
			return true, nil
		}
	}
	return false, fmt.Errorf("%w: %w", kind, failure)
}

// trace looks for the operation of a try in doubt, and waits for it. A detached step is over if it finds one running.
func (s *step[R, S, B]) trace(ctx context.Context) (over bool, err error) {
	if !s.mayRunTwice() {
		return false, nil
	}
	s.suspect = nil
	activity, err := s.driver.Activity(ctx, s.Reader(s.driver), s.name, "")
	if err != nil || activity.Latest == nil {
		return false, err
	}
	op, err := s.follow(activity.Latest)
	if err != nil || slices.Contains(s.result.Operations, op.path) {
		return false, err
	}
	wasRunning := !op.done
	if wasRunning && s.detach {
		s.operation = op.path
		return true, nil
	}
	if err := s.wait(ctx, op, unbounded); err != nil {
		s.operation = op.path
		return false, err
	}
	if op.failure == nil {
		s.suspect = op
		return false, nil
	}
	// The failure is ours if it came just now, or if it has left our change showing.
	if met, err := s.look(ctx); wasRunning || met || errors.Is(err, gcpupdate.ErrExists) {
		return false, s.conclude(ctx, op)
	}
	return false, nil
}

// looksAtABystander is how long to wait for an operation that may not be in the way, before trying again.
const looksAtABystander = 30

// giveWay waits for the operation that is in the way of a try. A detached step hands it to its caller instead.
func (s *step[R, S, B]) giveWay(ctx context.Context, patience *patience, failure error) (over bool, err error) {
	op, looks := s.obstacle(ctx, failure)
	saidBusy := api.FaultOf(failure) == api.Busy
	if op == nil && !saidBusy {
		return s.unmet(ctx, failure)
	}
	failure = fmt.Errorf("%w: %w", gcpupdate.ErrBusy, failure)
	switch {
	case op == nil && s.detach:
		return false, failure
	case s.detach:
		s.operation = op.path
		return true, nil
	case op != nil:
		// Waiting for an operation that still runs costs no try, since a rollout can take days.
		// Where it cannot be read, the pauses stand in for it.
		if err := s.wait(ctx, op, looks); err == nil && !op.done && saidBusy {
			return false, nil
		}
	}
	return false, patience.pause(ctx, gcpupdate.Retrying, failure)
}

// waitOut waits for the operation in the way. Where that cannot be found or read, the caller's pauses stand in for it.
func (s *Session) waitOut(ctx context.Context, failure error) {
	if op, looks := s.obstacle(ctx, failure); op != nil {
		_ = s.wait(ctx, op, looks)
	}
}

// obstacle returns the operation in the way, or nil, and how many looks it is worth.
func (s *Session) obstacle(ctx context.Context, failure error) (op *operation, looks int) {
	// The list is only an aid, and the caller may lack the right to read it.
	activity, err := s.driver.Activity(ctx, s.Reader(s.driver), s.name, failure.Error())
	if err != nil || activity.Obstacle == nil {
		return nil, 0
	}
	op, _ = s.follow(activity.Obstacle) // One without a usable name is as good as none.
	if activity.Certain {
		return op, unbounded
	}
	return op, looksAtABystander
}

// unmet decides a failed precondition that the server did not name. It is a conflict only if the lock has moved.
func (s *step[R, S, B]) unmet(ctx context.Context, failure error) (over bool, err error) {
	if s.locked() && s.read(ctx) == nil && s.lock != s.sentLock {
		return s.overtaken(ctx, gcpupdate.ErrConflict, failure)
	}
	return false, failure
}
