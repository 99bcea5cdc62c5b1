package loadbalancer

import (
	"context"
	"time"

	"github.com/googleapis/gax-go/v2"

	"github.com/gcpupdate/gcpupdate"
)

// waitOut waits for the writes that an earlier call left running, since no read shows their effect before they end.
// Running holds operations, and the resources whose write got no reply. Undo may be nil.
//
// How a write ended makes no difference to the next read. One that cannot be looked for gets a warning.
func (r *run) waitOut(ctx context.Context, running []string, undo *Record) error {
	c := r.client
	if c.clients == nil {
		return errNoClient
	}
	clients, unanswered := c.clients.with(c.Options), false
	// The Record of a plan cannot know how far that got.
	written := sortedKeys(orEmpty(undo).undo)
	for _, name := range running {
		if _, isResource := parseName(name); isResource {
			written, unanswered = append(written, name), true
		} else {
			_ = clients.services.Wait(ctx, name)
		}
	}
	if unanswered { // The request may still be on its way, and have no operation yet.
		if err := gax.Sleep(ctx, max(50*c.pause(), 20*time.Millisecond)); err != nil {
			return err
		}
	}
	paths := map[string][]string{}
	for _, path := range written {
		name, _ := parseName(path)
		paths[name.Collection] = append(paths[name.Collection], path)
	}
	for _, collection := range collections {
		if err := kinds[collection].waitIdle(ctx, clients, paths[collection]); err != nil && unanswered {
			r.warn([]gcpupdate.Warning{{Detail: "a write whose reply was lost may still be running, so call again: " + err.Error()}})
		}
	}
	return ctx.Err()
}
