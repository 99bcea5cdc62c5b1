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

// awaitHealth looks at a service until the groups of the step are healthy, or time is up.
func (c *crew) awaitHealth(ctx context.Context, s *step) ([]gcpupdate.Warning, error) {
	unit, start := max(c.pause(), time.Millisecond), time.Now()
	reported := map[string]backendservice.GroupHealth{}
	for pause := 10 * unit; ; pause = min(2*pause, 50*unit) {
		health, err := c.look(ctx, s, reported)
		if err != nil && s.optional && ctx.Err() == nil {
			return []gcpupdate.Warning{{Detail: "its health could not be read: " + err.Error()}}, nil
		}
		if err != nil || s.isMetBy(health) {
			return nil, err
		}
		limit := cmp.Or(c.Health.Unreported, 100*unit)
		if health.State() == backendservice.Unhealthy {
			limit = cmp.Or(c.Health.Unhealthy, 3000*unit)
		}
		left := limit - time.Since(start)
		if left <= 0 {
			return verdict(health)
		}
		c.emit(ctx, gcpupdate.Event{Stage: gcpupdate.Waiting, Name: s.Name, Detail: "for health: " + health.String()})
		if err := gax.Sleep(ctx, min(pause, left)); err != nil {
			return nil, fmt.Errorf("%w (the last look: %s)", err, health)
		}
	}
}

func (s *step) isMetBy(health backendservice.Health) bool {
	healthy := 0
	for _, g := range health {
		if g.State() == backendservice.Healthy {
			healthy++
		}
	}
	if s.anyGroup {
		return healthy >= min(len(health), 1)
	}
	return healthy == len(health)
}

// verdict judges a service whose time is up. A silent group beside healthy ones is most likely empty.
func verdict(health backendservice.Health) ([]gcpupdate.Warning, error) {
	switch health.State() {
	case backendservice.Unhealthy:
		return nil, fmt.Errorf("%w (the last look: %s)", backendservice.ErrUnhealthy, health)
	case backendservice.Unreported:
		return []gcpupdate.Warning{{Detail: "reported no health, so the plan went on without: a service may be probed only once a route names it"}}, nil
	}
	return nil, nil
}

// look returns the health of those groups of a step that can report, so that one which is about to go cannot
// hold up its successor. Reported keeps the last word of each group, since one that falls silent has not recovered.
func (c *crew) look(ctx context.Context, s *step, reported map[string]backendservice.GroupHealth) (awaited backendservice.Health, err error) {
	var all backendservice.Health
	err = c.inSlot(ctx, func() (err error) {
		if all, err = c.clients.services.Health(ctx, s.Name); err != nil {
			// The server refuses to speak of a group that has been removed since the service was read.
			all, err = c.clients.services.Health(ctx, s.Name)
		}
		return err
	})
	for _, g := range all {
		if _, isAwaited := slices.BinarySearch(s.groups, pathOf(s.resource.name, g.Group)); !isAwaited || !g.Checked {
			continue
		}
		if _, isKnown := reported[g.Group]; !isKnown || g.State() != backendservice.Unreported {
			reported[g.Group] = g
		}
		awaited = append(awaited, reported[g.Group])
	}
	return awaited, err
}

// propagation is what Google's guides allow for a change to reach every proxy.
const propagation = 6 * time.Minute

func (c *crew) awaitGrace(ctx context.Context, s *step) error {
	longestRequest := time.Duration(min(positiveOr(cmp.Or(s.resource.before, s.resource.after).service.TimeoutSec, 30), 3600)) * time.Second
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
