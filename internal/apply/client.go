// Package apply sends plans: it reads, writes, waits, retries and plans again.
// All that it knows of an API comes from that API's driver.
package apply

import (
	"context"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/api"
	"github.com/gcpupdate/gcpupdate/internal/engine"
	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/plan"
)

// A Client applies the plans of Google's struct R, whose Spec is S and whose Builder is B.
type Client[R, S, B any] struct {
	Resource  *plan.Resource[R, S]
	Hooks     Hooks[R, S, B]
	Endpoints api.Endpoints
	Options   gcpupdate.Options
	Builder   B

	// Record leads to the field of a Builder.
	Record func(*B) **gcpupdate.Record

	Build       func(b B, current *engine.Read, desired *S) (*plan.Plan, error)
	BuildCreate func(b B, name string, desired *S) (*plan.Plan, error)
	BuildDelete func(b B, current *R) (*plan.Plan, error)
}

// Hooks are what a resource adds to the work of its Client. Each is optional.
type Hooks[R, S, B any] struct {
	// Reads are the other APIs that the hooks read.
	Reads []api.Driver
	// Prepare amends the inputs of a plan. It changes nothing that they point to.
	Prepare func(context.Context, *Session, *Inputs[R, S, B]) error
	// Compare stands in for [plan.Plan.Compare], where a step writes what the resource's GET does not show.
	Compare func(ctx context.Context, s *Session, p *plan.Plan, state *R, fields []string) (plan.Standing, error)
	// Usable says why a resource that exists cannot be used. The fault is [api.Busy] if it is still coming or going.
	Usable func(*R) error
	// AmendDelete adds to the plan of a delete what must go before it, and its problems.
	AmendDelete func(b B, p *plan.Plan, current *R)
}

// Inputs are what a plan is built from.
type Inputs[R, S, B any] struct {
	Builder B
	Desired *S
	// First is the state of the call's first plan. Current is another once a conflict has led to a new plan.
	First, Current *R
}

func (c Client[R, S, B]) job(name link.Name) (*job[R, S, B], error) {
	if c.Endpoints == nil {
		return nil, plan.Invalid("", "the Client does not come from NewClient")
	}
	return &job[R, S, B]{client: c, result: gcpupdate.Result{Record: c.record()}, Session: Session{driver: c.Resource.API, endpoints: c.Endpoints, options: c.Options, name: name}}, nil
}

func (c Client[R, S, B]) jobNamed(name string) (*job[R, S, B], error) {
	n, err := c.Resource.ParseName(name)
	if err != nil {
		return nil, err
	}
	return c.job(n)
}

func (c Client[R, S, B]) jobFor(p *plan.Plan) (*job[R, S, B], error) {
	if !p.Built() {
		return nil, plan.ErrUnbuilt
	}
	if err := p.CheckKnown(); err != nil {
		return nil, err
	}
	return c.job(p.Name)
}

// Get reads a resource, with its zeros.
func (c Client[R, S, B]) Get(ctx context.Context, name string) (*R, error) {
	j, err := c.jobNamed(name)
	if err != nil {
		return nil, err
	}
	err = j.read(ctx)
	return j.state, err
}

// Plan reads a resource and plans for it.
func (c Client[R, S, B]) Plan(ctx context.Context, name string, desired *S) (*plan.Plan, error) {
	j, err := c.jobNamed(name)
	if err != nil {
		return nil, err
	}
	if err := j.read(ctx); err != nil {
		return nil, err
	}
	return j.plan(ctx, desired)
}

// Create builds the plan for a new resource, and applies it.
func (c Client[R, S, B]) Create(ctx context.Context, name string, desired *S) (gcpupdate.Result, error) {
	p, err := c.BuildCreate(c.Builder, name, desired)
	if err != nil {
		return gcpupdate.Result{Record: c.record()}, err
	}
	return c.Apply(ctx, p)
}

// Apply sends the steps of a plan, and waits for each.
func (c Client[R, S, B]) Apply(ctx context.Context, p *plan.Plan) (gcpupdate.Result, error) {
	j, err := c.jobFor(p)
	if err != nil {
		return gcpupdate.Result{Record: c.record()}, err
	}
	if failure := j.apply(ctx, p); failure != nil {
		return j.result, failure
	}
	return j.result, nil
}
