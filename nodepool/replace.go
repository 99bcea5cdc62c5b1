package nodepool

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"google.golang.org/api/container/v1"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/api"
	"github.com/gcpupdate/gcpupdate/internal/apply"
	"github.com/gcpupdate/gcpupdate/internal/engine"
	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/plan"
)

// A DrainFunc moves the work of an old pool to its successor, and returns once that runs there.
// It takes the Kubernetes API to drain the nodes. A run of [Client.Replace] after a failure calls it again.
type DrainFunc func(ctx context.Context, old, successor *container.NodePool) error

// Replace moves a pool to a new one, which can differ in what no update changes. It creates the successor of
// [Builder.BuildReplace] at the old pool's real size, and waits until that runs. It then taints the old pool,
// turns its autoscaling off, calls drain, and deletes it as [Client.Delete] does. With a nil drain, GKE's delete evicts the Pods.
//
// After a failure, the same call finishes the rest. It knows its successor by a label, which it removes at the end:
// any other pool with the new name is [gcpupdate.ErrExists], and is left alone. An old pool that
// a backend service uses is [gcpupdate.ErrInUse], and keeps its nodes.
//
// The Result's Record is the old pool's until that is gone, and then the successor's. Its Undo is nil: to go back, replace again.
func (c *Client) Replace(ctx context.Context, name, newName string, desired *Spec, drain DrainFunc) (gcpupdate.Result, error) {
	b := c.builder
	r := &replacement{
		client: c, bare: c.With(Builder{Overrule: b.Overrule, IgnoreDisruptionBudgets: b.IgnoreDisruptionBudgets}),
		desired: desired, drain: drain, result: gcpupdate.Result{Record: b.Record},
	}
	err := r.prepare(name, newName)
	if err == nil {
		err = r.run(ctx)
	}
	if failure, ok := errors.AsType[*gcpupdate.ApplyError](err); ok && failure == r.failure {
		failure.Done = slices.Clone(r.result.Done)
	}
	return r.result, err
}

// A replacement is one run of Replace. Each step goes by what the pools show, so that it can be repeated.
type replacement struct {
	// client plans the successor. Bare makes the other requests, of which the caller's Prune and Record do not speak.
	client, bare *Client
	from, to     link.Name
	desired      *Spec
	drain        DrainFunc
	mark         string

	// record is the successor's.
	record  *gcpupdate.Record
	result  gcpupdate.Result
	failure *gcpupdate.ApplyError
}

func (r *replacement) prepare(name, newName string) (err error) {
	if r.from, err = resource.ParseName(name); err != nil {
		return err
	}
	if r.to, err = successorName(r.from, newName, r.desired); err != nil {
		return err
	}
	if len(r.client.builder.Unknown) > 0 {
		return plan.Invalid("", "a replacement needs every value, and Builder.Unknown names some")
	}
	if r.client.builder.KeepNodes {
		return gcpupdate.Errors{{Kind: gcpupdate.ErrUnsafe, Detail: "a replacement deletes all nodes, which Builder.KeepNodes refuses"}}
	}
	if r.record, err = resource.Moved(r.result.Record, r.from, r.to); err != nil {
		return err
	}
	r.mark, err = markOf(r.from, r.desired)
	return err
}

func (r *replacement) run(ctx context.Context) error {
	old, err := r.bare.Get(ctx, r.from.String())
	switch {
	case errors.Is(err, gcpupdate.ErrNotFound):
		err = r.findDone(ctx, err)
	case err == nil:
		err = r.move(ctx, old)
	}
	if err != nil {
		return err
	}
	r.result.Record = r.record
	err = r.add(r.bare.Reconcile(ctx, r.to.String(), &Spec{Config: &Config{Clear: []string{"labels." + markKey}}}))
	return r.tolerate(ctx, err, "the pool is replaced, but the successor may keep the label "+markKey)
}

func (r *replacement) move(ctx context.Context, old *pool) error {
	if err := r.create(ctx, old); err != nil {
		return err
	}
	next, err := r.running(ctx)
	if err != nil {
		return err
	}
	if old.Status != "STOPPING" {
		if err := r.vacate(ctx, old, next); err != nil {
			return err
		}
	}
	return r.add(r.bare.Delete(ctx, r.from.String()))
}

// create makes the successor, unless an earlier run has.
func (r *replacement) create(ctx context.Context, old *pool) error {
	next, err := r.successor(ctx)
	isMissing := errors.Is(err, gcpupdate.ErrNotFound)
	if err != nil && !isMissing {
		return err
	}
	// Once the old pool is cordoned, Pods may depend on the successor, however broken.
	isLeaving := hasTaint(old, cordonKey) || old.Status == "STOPPING"
	switch {
	case isMissing && old.Status == "STOPPING":
		return fmt.Errorf("%w: %s is being deleted, so its size is not known", gcpupdate.ErrBusy, r.from)
	case isMissing:
	case next.Status != "ERROR", isLeaving:
		if r.record != nil {
			_, _ = r.plan(ctx) // It is only for the Record, and the old pool's will do.
		}
		return nil
	}
	p, err := r.plan(ctx)
	if err == nil && !isMissing {
		err = r.add(r.bare.Delete(ctx, r.to.String()))
	}
	if err != nil {
		return err
	}
	err = r.add(r.client.Apply(ctx, p))
	if errors.Is(err, gcpupdate.ErrExists) { // The create of a cancelled run may have arrived only now.
		_, err = r.successor(ctx)
	}
	return err
}

// plan reads the old pool and its size, and builds the successor's plan and Record.
func (r *replacement) plan(ctx context.Context) (*Plan, error) {
	loop := r.client.loop()
	loop.Hooks.Prepare = func(ctx context.Context, s *apply.Session, in *apply.Inputs[pool, Spec, Builder]) (err error) {
		if in.Desired.NodeCount == nil {
			in.Builder.CurrentNodeCount = nil
			in.Builder.sizes, err = readSizes(ctx, s, in.Current)
		}
		return err
	}
	loop.Build = func(b Builder, old *engine.Read, desired *Spec) (*plan.Plan, error) {
		p, err := b.buildSuccessor(old, r.to.ID, desired, r.mark)
		return p.orNil(), err
	}
	core, err := loop.Plan(ctx, r.from.String(), r.desired)
	if err != nil {
		return nil, err
	}
	r.record = core.Record()
	return &Plan{*core}, nil
}

// successor reads the pool with the new name once it is at rest, and fails if that is not ours.
func (r *replacement) successor(ctx context.Context) (next *pool, err error) {
	err = r.bare.loop().Inspect(ctx, r.to.String(), func(s *apply.Session, first *pool) error {
		return s.Await(ctx, func() (left time.Duration, detail string, err error) {
			if next, first = first, nil; next == nil {
				next, err = r.bare.Get(ctx, r.to.String())
			}
			switch {
			case err != nil:
			case configOf(next).Labels[markKey] != r.mark:
				err = r.errStranger()
			case slices.Contains([]string{"PROVISIONING", "RECONCILING", "STOPPING"}, next.Status):
				left, detail = time.Hour, "the successor is "+next.Status
			}
			return left, detail, err
		})
	})
	return next, err
}

func (r *replacement) errStranger() error {
	return fmt.Errorf("%w: %s is not the successor of %s under this Spec: choose another name, or delete it", gcpupdate.ErrExists, r.to, r.from.ID)
}

// running returns the successor if it is fit to take over.
func (r *replacement) running(ctx context.Context) (*pool, error) {
	next, err := r.successor(ctx)
	if err == nil && next.Status != "RUNNING" {
		err = fmt.Errorf("the successor %s has the status %s, so repair it, or delete it and try again: %s", r.to, api.Brief(next.Status), causeOf(next))
	}
	return next, err
}

// findDone decides a run that finds no old pool.
func (r *replacement) findDone(ctx context.Context, gone error) error {
	next, err := r.bare.Get(ctx, r.to.String())
	switch {
	case errors.Is(err, gcpupdate.ErrNotFound):
		return gone
	case err != nil:
		return err
	}
	switch mark := configOf(next).Labels[markKey]; {
	case mark != "" && mark != r.mark:
		return r.errStranger()
	case next.Status == "ERROR":
		return fmt.Errorf("%s is gone, and %s: %w", r.from.ID, r.to, usable(next))
	case mark == r.mark:
		return nil
	}
	// A finished replacement leaves no mark, so only the settings can speak against one.
	spec := *r.desired
	spec.Name, spec.NodeCount = nil, nil
	p, err := Builder{KeepNewerVersion: true}.Build(next, &spec)
	if needsUpdate := err == nil && !p.Empty(); needsUpdate || errors.Is(err, gcpupdate.ErrImmutable) {
		return r.errStranger()
	}
	r.warn("nothing was replaced, since %s is gone and %s is there", r.from.ID, r.to.ID)
	return nil
}

// add takes in what one call did, and returns its error.
func (r *replacement) add(part gcpupdate.Result, err error) error {
	all := &r.result
	all.Done, all.Operations = append(all.Done, part.Done...), append(all.Operations, part.Operations...)
	all.Changes, all.Warnings = append(all.Changes, part.Changes...), append(all.Warnings, part.Warnings...)
	r.failure, _ = errors.AsType[*gcpupdate.ApplyError](err)
	return err
}

// tolerate makes a warning of an error, unless the context has ended.
func (r *replacement) tolerate(ctx context.Context, err error, effect string) error {
	if err == nil || ctx.Err() != nil {
		return err
	}
	r.warn("%s: %v", effect, err)
	return nil
}

func (r *replacement) warn(format string, args ...any) {
	r.result.Warnings = append(r.result.Warnings, gcpupdate.Warning{Detail: fmt.Sprintf(format, args...)})
}
