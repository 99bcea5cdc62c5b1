package nodepool

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/apply"
)

// vacate brings the old pool to where it can be deleted.
func (r *replacement) vacate(ctx context.Context, old, next *pool) error {
	if err := r.match(ctx, old, next); err != nil {
		return err
	}
	err := r.add(r.bare.ReconcileFunc(ctx, r.from.String(), func(now *pool) (*Spec, error) { return cordoned(now), r.checkSame(old, now) }))
	isBroken := old.Status == "ERROR" || old.Status == "RUNNING_WITH_ERROR"
	switch {
	case err == nil || !isBroken:
	case r.bare.builder.IgnoreDisruptionBudgets:
		err = r.tolerate(ctx, err, "the old pool is broken, and could not be cordoned")
	default:
		err = fmt.Errorf("%w: %s", err, forBrokenPool)
	}
	if err != nil {
		return err
	}
	if r.drain != nil {
		if err := r.callDrain(ctx); err != nil {
			return err
		}
	}
	// A drain can take hours, in which either pool may have changed.
	return r.bare.loop().Inspect(ctx, r.from.String(), func(s *apply.Session, now *pool) error {
		err := cmp.Or(r.checkSame(old, now), checkUnused(ctx, s, now))
		if !errors.Is(err, gcpupdate.ErrInUse) && !errors.Is(err, gcpupdate.ErrConflict) {
			err = r.tolerate(ctx, err, "it is not known whether a backend service uses the old pool")
		}
		if err == nil {
			_, err = r.running(ctx)
		}
		return err
	})
}

func (r *replacement) callDrain(ctx context.Context) error {
	old, err := r.bare.Get(ctx, r.from.String())
	if err != nil {
		return err
	}
	next, err := r.running(ctx)
	if err != nil {
		return err
	}
	if err := r.drain(ctx, old, next); err != nil {
		return fmt.Errorf("draining %s: %w", r.from, err)
	}
	return nil
}

// checkSame fails if another pool may have taken the old one's name.
func (r *replacement) checkSame(old, now *pool) error {
	if resource.IdentityOf(old) != resource.IdentityOf(now) {
		return fmt.Errorf("%w: %s has other instance groups than at the start, so it may be another pool", gcpupdate.ErrConflict, r.from)
	}
	return nil
}

// match grows a successor that has fewer nodes than the old pool: that may have grown since, and an autoscaler removes idle nodes.
func (r *replacement) match(ctx context.Context, old, next *pool) error {
	if r.desired.NodeCount != nil {
		return nil
	}
	return r.bare.loop().Inspect(ctx, r.to.String(), func(s *apply.Session, _ *pool) error {
		needs, err := readSizes(ctx, s, old)
		if err != nil {
			return err
		}
		has, err := readSizes(ctx, s, next)
		size := withinLimits(next, needs.sizeFor(old, next))
		isShort := func(zone string) bool { return has[zone] < size }
		if err != nil || len(has) == 0 || !slices.ContainsFunc(next.Locations, isShort) {
			return err
		}
		_, largest := has.totalAndLargest()
		// For once, the size is set beside the autoscaler, which a Builder warns of.
		result, err := r.bare.With(Builder{Overrule: []string{"nodeCount"}}).Reconcile(ctx, r.to.String(), &Spec{NodeCount: new(max(size, largest))})
		if autoscales(next) {
			result.Warnings = nil
		}
		return r.add(result, err)
	})
}
