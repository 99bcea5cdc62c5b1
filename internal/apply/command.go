package apply

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/api"
	"github.com/gcpupdate/gcpupdate/internal/link"
)

// A Command is a write that no plan holds, since it steers an operation and sets no field.
type Command struct {
	Request gcpupdate.Request
	// To is the resource, or the operation, that it goes to.
	To link.Name
	// Queues says that it can only run once the operation in its way has ended.
	Queues bool
	// Arrived looks whether a try that failed has had its effect all the same, or something else has.
	Arrived func() (bool, error)
}

// Name returns that of the session's resource.
func (s *Session) Name() link.Name { return s.name }

// Command sends one until it has arrived. The reply is nil if only a look has shown that.
func (s *Session) Command(ctx context.Context, c Command) (reply []byte, err error) {
	body, err := json.Marshal(c.Request.Body)
	if err != nil {
		return nil, err
	}
	s.request = c.Request
	method, inDoubt := s.driver.Method(c.Request.Call, c.To), false
	for patience := s.patience(); ; {
		reply, failure := s.endpoints[s.driver].Do(ctx, api.Request{Verb: method.Verb, Path: method.Path, Body: body})
		if failure == nil {
			s.emit(ctx, gcpupdate.Started, "", "")
			return reply, nil
		}
		fault := api.FaultOf(failure)
		if fault == api.Busy {
			failure = fmt.Errorf("%w: %w", gcpupdate.ErrBusy, failure)
		}
		if passes(fault) {
			if err := patience.pause(ctx, gcpupdate.Retrying, failure); err != nil {
				return nil, err
			}
		}
		if inDoubt = inDoubt || fault == api.Unsure; inDoubt {
			if arrived, err := c.Arrived(); arrived || err != nil {
				return nil, err
			}
		}
		if !passes(fault) {
			return nil, failure
		}
		if fault == api.Busy && c.Queues {
			s.waitOut(ctx, failure)
		}
	}
}

// An End is how an operation has ended.
type End struct {
	Operation string
	// Failure is nil if it has succeeded.
	Failure error
}

// WaitFor waits for an operation. Its error is not the operation's failure.
func (s *Session) WaitFor(ctx context.Context, found *api.Operation) (End, error) {
	op, err := s.follow(found)
	if err != nil {
		return End{}, err
	}
	if err = s.wait(ctx, op, unbounded); err == nil {
		s.announce(ctx, op)
	}
	return End{op.path, op.failure}, err
}
