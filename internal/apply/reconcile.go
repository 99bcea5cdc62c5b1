package apply

import (
	"context"
	"errors"
	"fmt"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/api"
	"github.com/gcpupdate/gcpupdate/internal/plan"
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// converge applies the plan that next reads and builds, and starts again if another writer has overtaken it.
func (j *job[R, S, B]) converge(ctx context.Context, next func() (*plan.Plan, error), overtaken func(error) bool) error {
	for patience := j.patience(); ; {
		p, err := next()
		if err == nil {
			err = p.CheckKnown()
		}
		if err != nil {
			return err
		}
		failure := j.apply(ctx, p)
		if failure == nil {
			return nil
		}
		if !overtaken(failure) {
			return failure
		}
		if failure.Err = patience.pause(ctx, gcpupdate.Replanning, failure.Err); failure.Err != nil {
			return failure
		}
	}
}

func isConflict(err error) bool { return errors.Is(err, gcpupdate.ErrConflict) }

// do runs a job on a named resource, and returns what it did.
func (c Client[R, S, B]) do(name string, work func(*job[R, S, B]) error) (gcpupdate.Result, error) {
	j, err := c.jobNamed(name)
	if err != nil {
		return gcpupdate.Result{Record: c.record()}, err
	}
	err = work(j)
	return j.result, err
}

// Reconcile plans and applies, and does so again after a conflict.
func (c Client[R, S, B]) Reconcile(ctx context.Context, name string, desired *S) (gcpupdate.Result, error) {
	return c.do(name, func(j *job[R, S, B]) error {
		return j.reconcile(ctx, func() (*S, error) { return desired, nil })
	})
}

// ReconcileFunc is Reconcile with a new Spec for each plan.
func (c Client[R, S, B]) ReconcileFunc(ctx context.Context, name string, desired func(*R) (*S, error)) (gcpupdate.Result, error) {
	return c.do(name, func(j *job[R, S, B]) error {
		if desired == nil {
			return plan.Invalid("", "the function that gives the Spec is nil")
		}
		return j.reconcile(ctx, func() (*S, error) {
			j.first = j.state // The Spec speaks of this read, and of no earlier one.
			return desired(wire.Clone(j.state))
		})
	})
}

// reconcile calls desired after each read.
func (j *job[R, S, B]) reconcile(ctx context.Context, desired func() (*S, error)) error {
	return j.converge(ctx, func() (*plan.Plan, error) {
		if err := j.read(ctx); err != nil {
			return nil, err
		}
		spec, err := desired()
		if err != nil {
			return nil, err
		}
		return j.plan(ctx, spec)
	}, isConflict)
}

// Ensure creates or updates, whichever the latest read calls for.
func (c Client[R, S, B]) Ensure(ctx context.Context, name string, desired *S) (gcpupdate.Result, error) {
	return c.do(name, func(j *job[R, S, B]) error {
		next := func() (*plan.Plan, error) {
			switch err := j.readAtRest(ctx); {
			case errors.Is(err, gcpupdate.ErrNotFound):
				j.first = nil
				return c.BuildCreate(j.builder(), name, desired)
			case err != nil:
				return nil, err
			}
			return j.plan(ctx, desired)
		}
		overtaken := func(err error) bool {
			return isConflict(err) || errors.Is(err, gcpupdate.ErrExists) || errors.Is(err, gcpupdate.ErrNotFound)
		}
		if err := j.converge(ctx, next, overtaken); err != nil {
			return err
		}
		// An update may repair a resource, so only the last read decides.
		if err := j.usable(); err != nil && api.FaultOf(err) != api.Busy {
			return fmt.Errorf("%s: %w", j.name, err)
		}
		return nil
	})
}

// usable says what the latest read, if there is one, has against the resource.
func (j *job[R, S, B]) usable() error {
	if j.client.Hooks.Usable == nil || j.state == nil {
		return nil
	}
	return j.client.Hooks.Usable(j.state)
}

// readAtRest reads until the resource is neither coming nor going.
func (j *job[R, S, B]) readAtRest(ctx context.Context) error {
	for patience := j.patience(); ; {
		if err := j.read(ctx); err != nil {
			return err
		}
		cause := j.usable()
		if api.FaultOf(cause) != api.Busy {
			return nil
		}
		j.waitOut(ctx, cause)
		if err := patience.pause(ctx, gcpupdate.Retrying, fmt.Errorf("%w: %w", gcpupdate.ErrBusy, cause)); err != nil {
			return err
		}
	}
}
