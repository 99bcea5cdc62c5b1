package apply

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"net/http"
	"time"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/api"
)

// An operation is one that the session follows. What it holds is fit to be shown.
type operation struct {
	path     string
	done     bool
	progress string
	warnings []string
	failure  error
}

// follow makes the path from the session's own name, so that no reply chooses what is called next.
func (s *Session) follow(found *api.Operation) (*operation, error) {
	name, err := s.driver.ParseOperation(s.name.Location() + "/operations/" + found.ID)
	if err != nil {
		return nil, fmt.Errorf("%w: it names no operation", api.ErrForeign)
	}
	op := &operation{path: name.String()}
	s.update(op, found)
	return op, nil
}

func (s *Session) update(op *operation, found *api.Operation) {
	*op = operation{path: op.path, done: found.Done, progress: api.Brief(cmp.Or(s.scrub.Text(found.Detail), found.Status))}
	for _, warning := range found.Warnings {
		op.warnings = append(op.warnings, api.Brief(s.scrub.Text(warning)))
	}
	if found.Failure != nil {
		op.failure = api.WithFault(found.Fault, fmt.Errorf("operation %s failed: %w", op.path, s.scrub.Error(found.Failure)))
	}
}

// refresh updates an operation from the reply to a look at it.
func (s *Session) refresh(op *operation, reply []byte) error {
	found, err := s.driver.DecodeOperation(reply)
	if err != nil || found.Status == "" {
		return fmt.Errorf("%w: it gives no status", api.ErrForeign)
	}
	s.update(op, found)
	return nil
}

// unbounded leaves a count to the session's patience, or to the context.
const unbounded = math.MaxInt

// poll reads an operation. A new one may not be found at first, so it takes a number of misses to believe that.
func (s *Session) poll(ctx context.Context, op *operation, misses int) error {
	for patience := s.patience(); ; {
		reply, err := s.fetch(ctx, s.driver, op.path)
		if err == nil {
			err = s.refresh(op, reply)
		}
		if misses--; api.FaultOf(err) == api.Missing && misses > 0 {
			if err = patience.pause(ctx, gcpupdate.Retrying, err); err == nil {
				continue
			}
		}
		if err != nil {
			return fmt.Errorf("reading %s: %w", op.path, err)
		}
		return nil
	}
}

// longestWait is well above the two minutes for which a server holds a call.
const longestWait = 3 * time.Minute

// watch reads an operation once it has ended, or when the server stops waiting for that.
func (s *Session) watch(ctx context.Context, op *operation) error {
	if path := s.driver.WaitPath(op.path); path != "" {
		held, cancel := context.WithTimeout(ctx, longestWait)
		defer cancel()
		reply, err := s.endpoints[s.driver].Do(held, api.Request{Verb: http.MethodPost, Path: path})
		if err == nil && s.refresh(op, reply) == nil {
			return nil
		}
		// A proxy or a client's timeout may cut every long call short, so a plain read decides.
		if err := sleep(ctx, api.RetryAfter(err)); err != nil {
			return err
		}
	}
	return s.poll(ctx, op, unbounded)
}

// wait watches an operation until it is done, for a number of looks at most. Its error is not the operation's failure.
func (s *Session) wait(ctx context.Context, op *operation, looks int) error {
	pace := s.backoff(1, 50)
	// The time that the server holds a look counts towards the pause after it.
	for next := time.Now(); !op.done && looks > 0; looks-- {
		s.emit(ctx, gcpupdate.Waiting, op.path, op.progress)
		if err := sleep(ctx, time.Until(next)); err != nil {
			return err
		}
		next = time.Now().Add(pace.next())
		if err := s.watch(ctx, op); err != nil {
			return err
		}
	}
	return nil
}

// announce tells how an operation ended.
func (s *Session) announce(ctx context.Context, op *operation) {
	for _, warning := range op.warnings {
		s.emit(ctx, gcpupdate.Warned, op.path, warning)
	}
	if op.failure == nil {
		s.emit(ctx, gcpupdate.Finished, op.path, "")
	}
}
