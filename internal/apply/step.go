package apply

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/google/uuid"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/engine"
	"github.com/gcpupdate/gcpupdate/internal/plan"
)

// A step gets one request of a plan to take effect, once.
type step[R, S any] struct {
	*job[R, S]
	plan.Step
	plan  *plan.Plan
	first bool
	// detach returns at the first running operation, instead of waiting for it.
	detach bool

	// requestID lets Compute Engine answer a repeat with the first operation.
	requestID string
	// tried says that a request went out, and inDoubt that it may have arrived without our knowing.
	tried, inDoubt bool
	lock           string

	// sent says that the change is our doing, and not another writer's.
	sent      bool
	operation string
}

func (j *job[R, S]) step(p *plan.Plan, i int, detach bool) *step[R, S] {
	j.request = p.Request(i)
	j.secrets = p.Result.Redact(p.Request(i).Body)
	return &step[R, S]{job: j, Step: p.Steps[i], plan: p, first: i == 0, detach: detach, requestID: uuid.NewString()}
}

func (s *step[R, S]) failed(err error) *gcpupdate.ApplyError {
	return &gcpupdate.ApplyError{Done: slices.Clone(s.result.Done), Failed: s.request, Operation: s.operation, Err: err}
}

func (s *step[R, S]) run(ctx context.Context) error {
	for patience := s.patience(); ; {
		// These are safe to repeat under their requestId, while a look could mistake our own write for another's.
		if !s.inDoubt || s.Call != gcpupdate.Patch && s.Call != gcpupdate.Insert {
			if met, err := s.look(ctx); met || err != nil {
				return err
			}
		}
		err := s.send(ctx)
		if err == nil {
			return nil
		}
		f := classify(err)
		if s.operation != "" {
			// Only an operation that changed nothing may be tried again.
			if _, ran := errors.AsType[*operationError](err); !ran || s.gke || f == unsure {
				return err
			}
			s.operation, s.requestID, s.inDoubt = "", uuid.NewString(), false
		}
		if f != throttled && f != busy && f != unsure {
			return s.refused(ctx, f, err)
		}
		s.inDoubt = s.inDoubt || f == unsure
		if err := s.endure(ctx, patience, gcpupdate.Retrying, err); err != nil {
			return err
		}
		if s.gke && f != throttled {
			if handedOver, err := s.outwait(ctx); handedOver || err != nil {
				return err
			}
		}
	}
}

// look reads the resource, unless that was just done. It reports whether the
// step's work is done already, and fails if the step would overwrite another's.
func (s *step[R, S]) look(ctx context.Context) (met bool, err error) {
	switch s.Call {
	case gcpupdate.Insert:
		return false, nil
	case gcpupdate.Create:
		return s.lookForNew(ctx)
	}
	justPlanned := s.state != nil && s.first && !s.tried
	if s.state == nil {
		if err := s.get(ctx); err != nil {
			return false, err
		}
	}
	sentUnder := s.lock
	_, s.lock = s.Resource.Identity(s.state)
	outdated := s.first && s.plan.Lock != "" && s.lock != s.plan.Lock
	// A security policy may change without the fingerprint, and a pool's size without the etag.
	vouched := s.first && s.plan.Lock != "" && !outdated && (s.Call == gcpupdate.Patch || s.gke && s.Call != gcpupdate.SetSize)
	switch {
	case justPlanned || vouched:
		return false, nil
	case outdated && !s.tried:
		return false, gcpupdate.ErrConflict
	}
	asBefore, asAfter, err := s.compare(ctx)
	switch {
	case err != nil:
		return false, err
	case asAfter && (!asBefore || s.inDoubt && s.lock != sentUnder):
		s.sent = s.inDoubt
		return true, nil
	case outdated || !asBefore:
		return false, fmt.Errorf("%w: another writer has changed %v", gcpupdate.ErrConflict, s.Fields)
	}
	return false, nil
}

// lookForNew reads before a create, so that a pool which is there after a lost reply is known to be ours.
func (s *step[R, S]) lookForNew(ctx context.Context) (met bool, err error) {
	switch err := s.get(ctx); {
	case errors.Is(err, gcpupdate.ErrNotFound):
		return false, nil
	case err != nil:
		return false, err
	case !s.inDoubt:
		return false, gcpupdate.ErrExists
	}
	s.sent = true
	return true, nil
}

func (s *step[R, S]) compare(ctx context.Context) (asBefore, asAfter bool, err error) {
	if s.Call == gcpupdate.SetSize {
		return s.Judge(ctx, &s.Session, s.plan, s.state)
	}
	asBefore, asAfter = s.plan.Result.Compare(s.state, s.Fields)
	return asBefore, asAfter, nil
}

// send makes the request, and waits for its operation.
func (s *step[R, S]) send(ctx context.Context) error {
	body, err := s.plan.Result.Encode(func(w *engine.Writer) any { return s.Body(w, s.lock) }, s.response)
	if err != nil {
		return err
	}
	method, path := s.route()
	if !s.gke {
		path += "?requestId=" + s.requestID
	}
	s.tried, s.state = true, nil
	reply, err := s.endpoint.do(ctx, method, path, body)
	if err != nil {
		return scrub(err, s.secrets)
	}
	op := new(operation)
	if err := json.Unmarshal(reply, op); err != nil {
		return dropped{fmt.Errorf("decoding the reply: %w", err)}
	}
	if err := s.locate(op); err != nil {
		return err
	}
	s.operation = op.path
	s.emit(ctx, gcpupdate.Started, op.path, "")
	if s.detach {
		return nil
	}
	if err := s.wait(ctx, op); err != nil {
		return err
	}
	s.sent = true
	s.emit(ctx, gcpupdate.Finished, op.path, "")
	return nil
}

func (s *step[R, S]) route() (method, path string) {
	switch s.Call {
	case gcpupdate.Insert, gcpupdate.Create:
		return http.MethodPost, s.name.Parent() + "/" + s.name.Collection
	case gcpupdate.Patch:
		return http.MethodPatch, s.name.String()
	case gcpupdate.Update:
		return http.MethodPut, s.name.String()
	}
	if s.gke {
		return http.MethodPost, s.name.String() + ":" + string(s.Call)
	}
	return http.MethodPost, s.name.String() + "/" + string(s.Call)
}

// refused gives a final refusal its kind.
func (s *step[R, S]) refused(ctx context.Context, f fault, err error) error {
	if s.inDoubt && (f == stale || f == exists) {
		// The repeat may have lost to the request that it repeats.
		if met, _ := s.look(ctx); met {
			return nil
		}
	}
	switch {
	case f == stale:
		return fmt.Errorf("%w: %w", gcpupdate.ErrConflict, err)
	case f == exists:
		return fmt.Errorf("%w: %w", gcpupdate.ErrExists, err)
	case f == missing && !s.plan.Creates && errors.Is(s.get(ctx), gcpupdate.ErrNotFound):
		// A 404 can also be about something that the body links to.
		return fmt.Errorf("%w: %w", gcpupdate.ErrNotFound, err)
	}
	return err
}

// outwait waits for the GKE operation that is in the way, which may be that of a
// reply that was lost. A detached step hands that operation to its caller instead.
func (s *step[R, S]) outwait(ctx context.Context) (handedOver bool, err error) {
	pool, cluster, err := s.operations(ctx)
	if err != nil && s.inDoubt { // Otherwise the list is only an aid, and the pauses stand in for it.
		return false, err
	}
	for _, op := range []*operation{pool, cluster} {
		if op == nil {
			continue
		}
		running := op.Status != "DONE"
		if running && s.detach {
			s.operation = op.path
			return true, nil
		}
		err := s.wait(ctx, op)
		if _, ran := errors.AsType[*operationError](err); err != nil && !ran {
			return false, err
		}
		if err != nil && op == pool && s.inDoubt {
			// It was ours if it ran just now, or if it has left the new settings showing.
			if met, _ := s.look(ctx); met || running {
				s.operation = op.path
				return false, err
			}
		}
	}
	return false, nil
}
