package loadbalancer

import (
	"context"
	"errors"

	"github.com/gcpupdate/gcpupdate"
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
	if o.err != nil && isHalted(proceed) {
		o.err = errHalted
	}
	return o
}

func isHalted(ctx context.Context) bool { return errors.Is(context.Cause(ctx), errHalted) }

func (c *crew) inSlot(ctx context.Context, work func() error) error {
	select {
	case c.slots <- struct{}{}:
		defer func() { <-c.slots }()
	case <-ctx.Done():
	}
	switch {
	case isHalted(ctx):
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
