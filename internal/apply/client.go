package apply

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/fieldmask"
	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/plan"
	"github.com/gcpupdate/gcpupdate/internal/text"
)

// A Client applies the plans of one kind of resource.
type Client[R, S any] struct {
	Resource *plan.Resource[R, S]
	Endpoint *Endpoint
	Options  gcpupdate.Options
	// Judge, if set, stands in for comparing the fields of a setSize step with the state.
	Judge func(ctx context.Context, s *Session, p *plan.Plan, current *R) (asBefore, asAfter bool, err error)
}

// A Planner builds the plan for a state that was just read.
type Planner[R any] func(ctx context.Context, s *Session, current *R) (*plan.Plan, error)

// A job is a session that knows its resource's type.
type job[R, S any] struct {
	Client[R, S]
	Session
	// state and response are the latest read. State is nil once a write may have outdated it.
	state    *R
	response []byte
	result   gcpupdate.Result
}

func (c Client[R, S]) job(name link.Name) (*job[R, S], error) {
	if c.Endpoint == nil {
		return nil, plan.Invalid("", "the Client does not come from NewClient")
	}
	return &job[R, S]{Client: c, Session: Session{endpoint: c.Endpoint, options: c.Options, gke: c.Resource.API == "container", name: name}}, nil
}

func (c Client[R, S]) jobNamed(name string) (*job[R, S], error) {
	n, err := c.Resource.ParseName(name)
	if err != nil {
		return nil, err
	}
	return c.job(n)
}

func (c Client[R, S]) jobFor(p *plan.Plan) (*job[R, S], error) {
	if p == nil || p.Result == nil {
		return nil, plan.ErrUnbuilt
	}
	return c.job(p.Name)
}

// Get reads a resource, with its zeros.
func (c Client[R, S]) Get(ctx context.Context, name string) (*R, error) {
	j, err := c.jobNamed(name)
	if err != nil {
		return nil, err
	}
	err = j.get(ctx)
	return j.state, err
}

func (j *job[R, S]) get(ctx context.Context) (err error) {
	state := new(R)
	if j.response, err = j.read(ctx, j.endpoint, j.name.String()); err == nil {
		err = fieldmask.Unmarshal(j.response, state)
	}
	switch {
	case classify(err) == missing:
		return fmt.Errorf("%w: %w", gcpupdate.ErrNotFound, err)
	case err != nil:
		return fmt.Errorf("reading %s: %w", j.name, err)
	}
	j.state = state
	return nil
}

// Plan reads a resource and plans for it.
func (c Client[R, S]) Plan(ctx context.Context, name string, build Planner[R]) (*plan.Plan, error) {
	j, err := c.jobNamed(name)
	if err != nil {
		return nil, err
	}
	return j.plan(ctx, build)
}

func (j *job[R, S]) plan(ctx context.Context, build Planner[R]) (*plan.Plan, error) {
	if err := j.get(ctx); err != nil {
		return nil, err
	}
	return build(ctx, &j.Session, j.state)
}

// Reconcile plans and applies, and does so again after a conflict.
func (c Client[R, S]) Reconcile(ctx context.Context, name string, build Planner[R]) (gcpupdate.Result, error) {
	j, err := c.jobNamed(name)
	if err != nil {
		return gcpupdate.Result{}, err
	}
	for patience := j.patience(); ; {
		p, err := j.plan(ctx, build)
		if err != nil {
			return j.result, err
		}
		failure := j.apply(ctx, p)
		if failure == nil {
			return j.result, nil
		}
		if !errors.Is(failure, gcpupdate.ErrConflict) {
			return j.result, failure
		}
		if failure.Err = j.endure(ctx, patience, gcpupdate.Replanning, failure.Err); failure.Err != nil {
			return j.result, failure
		}
	}
}

// Apply sends the steps of a plan, and waits for each.
func (c Client[R, S]) Apply(ctx context.Context, p *plan.Plan) (gcpupdate.Result, error) {
	j, err := c.jobFor(p)
	if err != nil {
		return gcpupdate.Result{}, err
	}
	if failure := j.apply(ctx, p); failure != nil {
		return j.result, failure
	}
	return j.result, nil
}

func (j *job[R, S]) apply(ctx context.Context, p *plan.Plan) *gcpupdate.ApplyError {
	if len(j.result.Done) == 0 {
		j.result.Warnings = nil // Those of a plan that came to nothing no longer hold.
	}
	j.result.Warnings = append(j.result.Warnings, p.Warnings()...)
	changes := p.Changes()
	for i := range p.Steps {
		s := j.step(p, i, false)
		if err := s.run(ctx); err != nil {
			return s.failed(err)
		}
		if !s.sent {
			continue
		}
		j.result.Done = append(j.result.Done, j.request)
		for _, c := range changes {
			if slices.ContainsFunc(j.request.Fields, func(field string) bool { return text.Under(c.Path, field) }) {
				j.result.Changes = append(j.result.Changes, c)
			}
		}
	}
	return nil
}

// Start sends the first step of a plan, and returns the operation to wait for.
func (c Client[R, S]) Start(ctx context.Context, p *plan.Plan) (operation string, err error) {
	j, err := c.jobFor(p)
	if err != nil || len(p.Steps) == 0 {
		return "", err
	}
	s := j.step(p, 0, true)
	if err := s.run(ctx); err != nil {
		return "", s.failed(err)
	}
	return s.operation, nil
}

// Poll reports whether an operation is done, and its failure. With wait it returns only once it is.
func (c Client[R, S]) Poll(ctx context.Context, path string, wait bool) (done bool, err error) {
	name, err := link.Parse(c.Resource.API, "operations", path)
	if err != nil {
		return false, plan.Invalid("operation", "%v", err)
	}
	j, err := c.job(name)
	if err != nil {
		return false, err
	}
	op := &operation{path: name.String()}
	if err := j.poll(ctx, op); err != nil {
		if classify(err) == missing {
			err = fmt.Errorf("%w: %w", gcpupdate.ErrNotFound, err)
		}
		return false, err
	}
	if wait || op.Status == "DONE" {
		err = j.wait(ctx, op)
	}
	return op.Status == "DONE", err
}
