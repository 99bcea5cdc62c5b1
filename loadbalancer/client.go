package loadbalancer

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/googleapis/gax-go/v2"
	"google.golang.org/api/option"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/backendservice"
	"github.com/gcpupdate/gcpupdate/healthcheck"
	"github.com/gcpupdate/gcpupdate/urlmap"
)

// A Client reads the resources of load balancers and applies plans to them. It is safe
// for concurrent use. Its fields may be set before the first call.
type Client struct {
	Options gcpupdate.Options
	// Grace is the wait between the end of the routes to a service and its delete, or its loss of capacity.
	// The default is six minutes for the change to reach every proxy, and then the service's
	// timeoutSec, up to an hour. A negative value waits for nothing.
	Grace time.Duration
	// Health bounds the wait for a service's health. The defaults are 10 seconds for a
	// first report and 5 minutes to become healthy, and grow and shrink with Options.Pause.
	Health backendservice.HealthWait
	// Parallel bounds the steps that talk to GCP at one time. The default is 50.
	Parallel int

	builder Builder
	clients *clients
}

// NewClient takes the options of Google's own client for Compute Engine.
func NewClient(ctx context.Context, opts ...option.ClientOption) (*Client, error) {
	checks, err := healthcheck.NewClient(ctx, opts...)
	if err != nil {
		return nil, err
	}
	services, err := backendservice.NewClient(ctx, opts...)
	if err != nil {
		return nil, err
	}
	maps, err := urlmap.NewClient(ctx, opts...)
	if err != nil {
		return nil, err
	}
	return &Client{clients: &clients{*checks, *services, *maps}}, nil
}

// With returns a copy of the client that plans with b.
func (c *Client) With(b Builder) *Client {
	derived := *c
	derived.builder = b
	return &derived
}

var errNoClient = invalid("the Client does not come from NewClient")

// Plan reads the resources, by listing their scopes, and builds the plan. It writes nothing.
func (c *Client) Plan(ctx context.Context, desired *Spec) (*Plan, error) {
	return c.plan(ctx, newPlanner(c.builder), desired)
}

func (c *Client) plan(ctx context.Context, p *planner, desired *Spec) (*Plan, error) {
	if c.clients == nil {
		return nil, errNoClient
	}
	readers := c.clients.with(c.Options)
	p.inventory = newInventory(func(parent, collection string) iter.Seq2[[]byte, error] {
		return kinds[collection].list(ctx, readers, parent)
	})
	plan, err := p.plan(desired)
	if err == nil && ctx.Err() != nil { // A list that was cut short may have passed for one that we may not read.
		return nil, ctx.Err()
	}
	return plan, err
}

// Reconcile plans, and applies the plan. If another writer comes first, it reads, checks and plans
// again. If a step fails, those that do not depend on it go on, the error is an [*ApplyError],
// and the next Reconcile finishes the rest.
func (c *Client) Reconcile(ctx context.Context, desired *Spec) (Result, error) {
	return c.converge(ctx, desired, newPlanner(c.builder).undo)
}

// Undo takes back a plan or a call, by the Record of [Plan.Undo] or of a Result, with the checks, the order and
// the waits of any release. What others have changed or come to rely on since stays. After a failure, call it again.
func (c *Client) Undo(ctx context.Context, undo *Record) (Result, error) {
	if !undo.undoes() {
		return c.newRun().result(), invalid("the Record does not come from Plan.Undo or Result.Undo")
	}
	return c.converge(ctx, new(Spec), undo)
}

// Apply runs a plan that has been reviewed. If a resource that it writes has changed since, the error is [gcpupdate.ErrConflict].
func (c *Client) Apply(ctx context.Context, p *Plan) (Result, error) {
	r := c.newRun()
	switch {
	case c.clients == nil:
		return r.result(), errNoClient
	case p == nil || p.resources == nil:
		return r.result(), invalid("the plan does not come from Build")
	}
	if failure := r.apply(ctx, p, false); failure != nil {
		return r.result(), failure
	}
	return r.result(), nil
}

func (c *Client) converge(ctx context.Context, desired *Spec, undo *Record) (Result, error) {
	r := c.newRun()
	if err := r.waitOut(ctx, slices.Concat(r.running, orEmpty(undo).running), undo); err != nil {
		return r.result(), err
	}
	r.running = nil
	var doomed map[string]string
	// As in the other packages, a try that only gives way to another writer counts as an eighth.
	tries, pause := 8*positiveOr(c.Options.Attempts, 10), c.pause()
	for {
		builder := c.builder
		builder.Record = r.record()
		p := newPlanner(builder)
		p.undo, p.doomed = undo, doomed
		plan, err := c.plan(ctx, p, desired)
		if err != nil {
			return r.result(), r.explain(err)
		}
		if doomed == nil {
			doomed = plan.doomed()
		}
		failure := r.apply(ctx, plan, true)
		if failure == nil {
			return r.result(), nil
		}
		if tries--; tries == 0 || !failure.isOnlyConflicts() {
			return r.result(), failure
		}
		c.emit(ctx, gcpupdate.Event{Stage: gcpupdate.Replanning, Name: failure.Failed[0].Step.Name, Detail: failure.Failed[0].Err.Error()})
		if err := gax.Sleep(ctx, pause-rand.N(pause/2+1)); err != nil {
			return r.result(), errors.Join(err, failure)
		}
		pause = min(2*pause, 50*c.pause())
	}
}

// doomed returns the ID of each resource that the Spec's delete names.
func (p *Plan) doomed() map[string]string {
	ids := map[string]string{}
	for _, r := range p.resources {
		if r.aim == deleted && r.before != nil {
			ids[r.path] = r.before.id
		}
	}
	return ids
}

// isConflict reports whether a write failed because another writer came first.
func isConflict(err error) bool {
	return errors.Is(err, gcpupdate.ErrConflict) || errors.Is(err, gcpupdate.ErrExists) || errors.Is(err, gcpupdate.ErrNotFound)
}

func (e *ApplyError) isOnlyConflicts() bool {
	for _, failure := range e.Failed {
		if !isConflict(failure) {
			return false
		}
	}
	return true
}

func (c *Client) pause() time.Duration { return positiveOr(c.Options.Pause, 100*time.Millisecond) }

func positiveOr[T ~int | ~int64](value, otherwise T) T { return cmp.Or(max(value, 0), otherwise) }

// emit reports an event of this package's own. Like those of the others, one about waiting is logged at the debug level.
func (c *Client) emit(ctx context.Context, e gcpupdate.Event) {
	if c.Options.Progress != nil {
		c.Options.Progress(e)
	}
	if logger := c.Options.Logger; logger != nil {
		log := logger.InfoContext
		if e.Stage == gcpupdate.Waiting {
			log = logger.DebugContext
		}
		log(ctx, string(e.Stage), "name", e.Name, "detail", e.Detail)
	}
}
