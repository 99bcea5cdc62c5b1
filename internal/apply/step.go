package apply

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/api"
	"github.com/gcpupdate/gcpupdate/internal/plan"
	"github.com/gcpupdate/gcpupdate/internal/text"
)

// A step gets one request of a plan to take effect, once. Each try looks (look.go),
// sends, and if that fails finds out whether to try again (recover.go).
type step[R, S, B any] struct {
	*job[R, S, B]
	plan   *plan.Plan
	index  int
	fields []string
	method api.Method
	// detach returns at the first running operation, instead of waiting for it.
	detach bool

	requestID string
	tried     bool
	// body is what the last try sent, and sentLock the lock that it was built on.
	body     []byte
	sentLock string
	// inDoubt says that a try may have arrived without our knowing.
	inDoubt bool
	// suspect is an operation that has succeeded, and may be that of the try in doubt.
	suspect *operation
	// operation is the path of the step's operation, or for a detached step of the one in its way.
	// After a run that succeeds it is empty only if another writer had done the step's work.
	operation string
	// ended is the last of its operations that is known to be over.
	ended string
}

func (j *job[R, S, B]) step(p *plan.Plan, i int) *step[R, S, B] {
	j.request, j.scrub = p.Outline(i), nil
	return &step[R, S, B]{job: j, plan: p, index: i, fields: p.Steps[i].Fields, method: j.driver.Method(j.request.Call, j.name), requestID: uuid.NewString()}
}

func (s *step[R, S, B]) failed(err error) *gcpupdate.ApplyError {
	if !s.tried {
		s.request = s.plan.Shown(s.index)
	}
	mayPass := passes(api.FaultOf(err)) || isConflict(err) || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
	if s.tried && !mayPass {
		err = advised(err, s.plan.Steps[s.index])
	}
	return &gcpupdate.ApplyError{Done: slices.Clone(s.result.Done), Failed: s.request, Operation: s.operation, Err: err}
}

func advised(err error, step plan.Step) error {
	if step.Advice == "" {
		return err
	}
	return fmt.Errorf("%w: %s", err, step.Advice)
}

// deduplicated reports whether the server answers a repeat with the first operation.
func (s *step[R, S, B]) deduplicated() bool { return s.method.RequestID != "" }

// locked reports whether the last try carried a lock.
func (s *step[R, S, B]) locked() bool { return s.method.SendsLock && s.sentLock != "" }

func (s *step[R, S, B]) deletes() bool { return s.plan.Steps[s.index].Call == gcpupdate.Delete }

// makes reports whether a change of the plan is the step's.
func (s *step[R, S, B]) makes(c gcpupdate.Change) bool {
	if s.deletes() {
		return c.Path == ""
	}
	return slices.ContainsFunc(s.fields, func(field string) bool { return text.Under(c.Path, field) })
}

func (s *step[R, S, B]) run(ctx context.Context) error {
	err := s.try(ctx)
	if s.plan.Deletes != nil && errors.Is(err, gcpupdate.ErrNotFound) { // Another writer has deleted it.
		s.operation = ""
		return nil
	}
	return err
}

func (s *step[R, S, B]) try(ctx context.Context) error {
	for patience := s.patience(); ; {
		if met, err := s.look(ctx); met || err != nil {
			return err
		}
		op, failure := s.send(ctx)
		if failure == nil {
			if s.detach {
				return nil
			}
			if err := s.wait(ctx, op, unbounded); err != nil {
				return err
			}
			if failure = s.conclude(ctx, op); failure == nil {
				return nil
			}
			// The outcome is known now, and under the old ID the server would only repeat it.
			s.requestID, s.inDoubt = uuid.NewString(), false
		}
		if over, err := s.recover(ctx, patience, failure); over || err != nil {
			return err
		}
		s.operation = ""
	}
}

// send makes the request, and returns its operation.
func (s *step[R, S, B]) send(ctx context.Context) (*operation, error) {
	if hasRead := s.state != nil; hasRead || !s.tried {
		encoded, err := s.plan.Encode(s.index, s.lock, s.latest)
		if err != nil {
			return nil, err
		}
		s.body, s.sentLock, s.request, s.scrub = encoded.Body, s.lock, encoded.Shown, encoded.Scrub
	}
	path := s.method.Path
	if s.deduplicated() {
		path += "?" + s.method.RequestID + "=" + s.requestID
	}
	s.state, s.tried = nil, true
	reply, err := s.endpoints[s.driver].Do(ctx, api.Request{Verb: s.method.Verb, Path: path, Body: s.body, Scrub: s.scrub})
	if err != nil {
		return nil, err
	}
	found, err := s.driver.DecodeOperation(reply)
	if err != nil {
		return nil, api.WithFault(api.Unsure, fmt.Errorf("%w: %w", api.ErrForeign, err))
	}
	op, err := s.follow(found)
	if err != nil {
		return nil, api.WithFault(api.Unsure, err)
	}
	s.operation = op.path
	s.emit(ctx, gcpupdate.Started, op.path, "")
	return op, nil
}

// conclude takes an operation that is done for the step's own, and returns its failure.
func (s *step[R, S, B]) conclude(ctx context.Context, op *operation) error {
	s.operation, s.ended = op.path, op.path
	for _, warning := range op.warnings {
		s.warn(gcpupdate.Warning{Detail: "the server says: " + warning})
	}
	s.announce(ctx, op)
	return op.failure
}
