package loadbalancer

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/googleapis/gax-go/v2"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/backendservice"
)

// A crew carries out steps, each on a goroutine of its own.
type crew struct {
	// Client is a copy whose Progress goes through reports.
	Client
	// slots bounds the steps that talk to GCP. One that sleeps holds none.
	slots chan struct{}
	// reports are for the caller's goroutine to run, until the crew is dismissed.
	reports chan func()
	dismiss func()
}

func newCrew(client *Client) *crew {
	dismissed := make(chan struct{})
	c := &crew{*client, make(chan struct{}, positiveOr(client.Parallel, 50)), make(chan func()), func() { close(dismissed) }}
	if progress := client.Options.Progress; progress != nil {
		c.Options.Progress = func(e gcpupdate.Event) {
			seen := make(chan struct{})
			select {
			case c.reports <- func() { defer close(seen); progress(e) }:
				<-seen
			case <-dismissed: // Progress has panicked.
			}
		}
	}
	c.clients = c.clients.with(c.Options)
	return c
}

// do runs a step. Once proceed ends it starts nothing and stops waiting, but a write goes on until ctx ends.
func (c *crew) do(ctx, proceed context.Context, s *step, record *gcpupdate.Record) outcome {
	o := outcome{step: s}
	switch s.Action {
	case AwaitHealth:
		o.result.Warnings, o.err = c.awaitHealth(proceed, s)
	case AwaitGrace:
		o.err = c.awaitGrace(proceed, s)
	default:
		o.err = c.inSlot(proceed, func() error { return c.write(ctx, &o, record) })
		return o
	}
	if o.err != nil && context.Cause(proceed) == errHalted { //nolint:errorlint // The cause is never wrapped.
		o.err = errHalted
	}
	return o
}

func (c *crew) inSlot(ctx context.Context, work func() error) error {
	select {
	case c.slots <- struct{}{}:
		defer func() { <-c.slots }()
	case <-ctx.Done():
	}
	switch {
	case context.Cause(ctx) == errHalted: //nolint:errorlint // The cause is never wrapped.
		return errHalted
	case ctx.Err() != nil:
		return ctx.Err()
	}
	return work()
}

func (c *crew) write(ctx context.Context, o *outcome, record *gcpupdate.Record) (err error) {
	if o.follows {
		o.result, err = o.reconcile(ctx, c.clients, record)
	} else {
		o.result, err = o.apply(ctx, c.clients)
	}
	switch r := o.resource; {
	case o.Action == Delete:
	case r.before != nil:
		o.id = r.before.id
	case err == nil || len(o.result.Done) > 0:
		// Without the ID, the Record goes by what the resource holds.
		if created, err := kinds[r.name.Collection].get(ctx, c.clients, r.path); err == nil {
			o.id = created.id
		}
	}
	return err
}

// awaitHealth looks at a service until the groups of the step are healthy, or time is up.
func (c *crew) awaitHealth(ctx context.Context, s *step) ([]gcpupdate.Warning, error) {
	unit := max(c.pause(), time.Millisecond)
	limits := map[backendservice.HealthState]time.Duration{
		backendservice.Unreported: cmp.Or(c.Health.Unreported, 100*unit),
		backendservice.Unhealthy:  cmp.Or(c.Health.Unhealthy, 3000*unit),
	}
	verdict, start := backendservice.Unreported, time.Now()
	for pause := 10 * unit; ; pause = min(2*pause, 50*unit) {
		health, err := c.look(ctx, s)
		switch {
		case err != nil && s.optional && ctx.Err() == nil:
			return []gcpupdate.Warning{{Detail: "its health could not be read: " + err.Error()}}, nil
		case err != nil || len(health) == 0:
			return nil, err
		case health.State() == backendservice.Healthy, s.anyGroup && slices.ContainsFunc(health, isHealthy):
			return nil, nil
		case health.State() == backendservice.Unhealthy: // One that then falls silent has not recovered.
			verdict = backendservice.Unhealthy
		}
		left := limits[verdict] - time.Since(start)
		switch {
		case left > 0:
		case verdict == backendservice.Unhealthy:
			return nil, fmt.Errorf("%w (the last look: %s)", backendservice.ErrUnhealthy, health)
		default:
			return []gcpupdate.Warning{{Detail: "reported no health, so the plan went on without: a service may be probed only once a route names it"}}, nil
		}
		c.emit(ctx, gcpupdate.Event{Stage: gcpupdate.Waiting, Name: s.Name, Detail: "for health: " + health.String()})
		if err := gax.Sleep(ctx, min(pause, left)); err != nil {
			return nil, fmt.Errorf("%w (the last look: %s)", err, health)
		}
	}
}

func isHealthy(g backendservice.GroupHealth) bool { return g.State() == backendservice.Healthy }

// look returns the health of those groups of a step that can report. A group that is about to go must not hold up its successor.
func (c *crew) look(ctx context.Context, s *step) (health backendservice.Health, err error) {
	err = c.inSlot(ctx, func() (err error) {
		health, err = c.clients.services.Health(ctx, s.Name)
		return err
	})
	return slices.DeleteFunc(health, func(g backendservice.GroupHealth) bool {
		_, isAwaited := slices.BinarySearch(s.groups, pathOf(s.resource.name, g.Group))
		return !isAwaited || !g.Checked
	}), err
}

// propagation is what Google's guides allow for a change to reach every proxy.
const propagation = 6 * time.Minute

func (c *crew) awaitGrace(ctx context.Context, s *step) error {
	longestRequest := time.Duration(min(positiveOr(s.resource.before.service.TimeoutSec, 30), 3600)) * time.Second
	if grace := cmp.Or(c.Grace, propagation+longestRequest); grace > 0 {
		c.emit(ctx, gcpupdate.Event{Stage: gcpupdate.Waiting, Name: s.Name, Detail: fmt.Sprintf("%v for requests to leave", grace)})
		if err := gax.Sleep(ctx, grace); err != nil {
			return err
		}
	}
	// The server refuses to delete what someone has routed to meanwhile, but not to drain it.
	for _, m := range s.leftBy {
		err := c.inSlot(ctx, func() error {
			current, err := mapKind.get(ctx, c.clients, m.path)
			if err == nil && slices.ContainsFunc(outlineOf(current).refs, func(r ref) bool { return r.use == served && pathOf(m.name, r.written) == s.Name }) {
				return fmt.Errorf("%w: %s sends requests to it again", gcpupdate.ErrInUse, m.path)
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
