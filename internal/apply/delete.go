package apply

import (
	"context"
	"errors"
	"fmt"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/plan"
)

var (
	errSuccessor = fmt.Errorf("%w: another may have taken its name", gcpupdate.ErrConflict)
	// errMayBeDone is the one conflict that no new plan follows, since that could delete a second resource.
	errMayBeDone = fmt.Errorf("the reply to the delete was lost, and %w", errSuccessor)
)

// Delete deletes what has a name now.
func (c Client[R, S, B]) Delete(ctx context.Context, name string) (gcpupdate.Result, error) {
	return c.do(name, func(j *job[R, S, B]) error {
		err := j.converge(ctx, func() (*plan.Plan, error) {
			if err := j.read(ctx); err != nil {
				return nil, err
			}
			return c.BuildDelete(j.builder(), j.state)
		}, func(err error) bool { return isConflict(err) && !errors.Is(err, errMayBeDone) })
		if errors.Is(err, gcpupdate.ErrNotFound) {
			return nil
		}
		return err
	})
}

// isSuccessor reports whether the latest read found another resource than the one that the plan deletes.
func (s *step[R, S, B]) isSuccessor() bool {
	target := s.plan.Deletes
	return target != nil && target.Identity != "" && target.Identity != s.client.Resource.IdentityOf(s.state)
}

// lookForTarget reads before a delete, which takes no lock and goes by the name alone.
func (s *step[R, S, B]) lookForTarget(ctx context.Context) (met bool, err error) {
	err = s.read(ctx)
	switch gone := errors.Is(err, gcpupdate.ErrNotFound); {
	case gone && s.suspect != nil:
		return true, s.conclude(ctx, s.suspect)
	case gone && s.inDoubt && s.deduplicated(): // The answer to the repeat says whose delete it was.
		return false, nil
	case err != nil:
		return false, err
	}
	switch changed := s.isSuccessor() || s.lockHasMoved(); {
	case changed && s.inDoubt:
		return false, errMayBeDone
	case changed:
		return false, errSuccessor
	}
	for _, earlier := range s.plan.Steps[:s.index] {
		if !s.plan.Compare(s.state, s.plan.Checkable(earlier.Fields, nil)).AsAfter {
			return false, advised(fmt.Errorf("%w: the delete needs %v as the plan sets it, but a read does not show that", gcpupdate.ErrUnsafe, earlier.Fields), earlier)
		}
	}
	return false, nil
}

// lockHasMoved compares the latest read with the last that the step has gone by.
func (s *step[R, S, B]) lockHasMoved() bool {
	if s.tried {
		return s.lock != s.sentLock
	}
	return s.index == 0 && s.plan.Lock != "" && s.lock != s.plan.Lock
}
