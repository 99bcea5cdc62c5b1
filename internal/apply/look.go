package apply

import (
	"context"
	"errors"
	"fmt"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/plan"
)

// look reads the resource, where a try needs that. It reports whether the step's
// work is done already, and fails if the step would overwrite another writer's.
func (s *step[R, S, B]) look(ctx context.Context) (met bool, err error) {
	first, tried := s.index == 0, s.tried
	repeatsUnderLock := s.inDoubt && s.locked()
	serverGuards := s.method.Creates || repeatsUnderLock
	switch {
	case serverGuards && s.deduplicated(): // A look could only mistake our own write for another's.
		return false, nil
	case s.method.Creates:
		return s.lookForNew(ctx)
	case first && !tried && s.state != nil: // The plan was built on this very read.
		return false, nil
	case s.deletes():
		return s.lookForTarget(ctx)
	}
	if err := s.read(ctx); err != nil {
		return false, err
	}
	if s.isSuccessor() {
		return false, errSuccessor
	}
	// The plan's lock speaks for its first step only, which spends it.
	checksLock := first && s.plan.Lock != ""
	outdated := checksLock && s.lock != s.plan.Lock
	switch {
	case outdated && !tried:
		return false, gcpupdate.ErrConflict
	case checksLock && !outdated && s.method.MovesLock:
		return false, nil
	}
	standing, err := s.compare(ctx, s.plan, s.fields)
	if err != nil {
		return false, err
	}
	return s.judge(ctx, standing, outdated)
}

// judge decides a look by how the step's fields stand. They are both as before and as after where a GET does not show the change.
func (s *step[R, S, B]) judge(ctx context.Context, fields plan.Standing, outdated bool) (met bool, err error) {
	moved := !fields.AsBefore || s.lock != s.sentLock
	mayBeOurs := s.inDoubt && moved && fields.AsAfter
	switch {
	case mayBeOurs && s.deduplicated(): // The repeat overwrites nothing, and its answer ends the doubt.
		return false, nil
	case mayBeOurs && s.suspect != nil:
		return true, s.conclude(ctx, s.suspect)
	case fields.AsAfter && !fields.AsBefore && !s.plan.HasSecret(s.index): // No read shows that another writer sent our secret.
		return true, nil
	case mayBeOurs, outdated, !fields.AsBefore:
		return false, fmt.Errorf("%w: another writer has changed %v", gcpupdate.ErrConflict, s.fields)
	}
	return false, nil
}

// lookForNew reads before a create that a repeat would run again, so that what
// is there after a lost reply is known to be new.
func (s *step[R, S, B]) lookForNew(ctx context.Context) (met bool, err error) {
	switch err := s.read(ctx); {
	case errors.Is(err, gcpupdate.ErrNotFound):
		return false, nil
	case err != nil:
		return false, err
	case s.suspect == nil:
		return false, gcpupdate.ErrExists
	}
	return true, s.conclude(ctx, s.suspect)
}
