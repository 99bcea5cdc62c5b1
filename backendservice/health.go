package backendservice

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate/internal/apply"
	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/text"
)

// ErrUnhealthy is the error of [Client.WaitHealthy] for a service that stays unhealthy.
var ErrUnhealthy = errors.New("the backend service is unhealthy")

// A HealthState sums up what health checks report.
type HealthState string

// The states.
const (
	Healthy   HealthState = "healthy"
	Unhealthy HealthState = "unhealthy"
	// Unreported is neither: a group is empty, is not probed yet, or is of a kind that never reports.
	// A service that nothing routes to may never be probed.
	Unreported HealthState = "unreported"
)

// Health is what GCP reports of each backend of a service, in the service's order.
type Health []GroupHealth

// GroupHealth is what GCP reports of one backend.
type GroupHealth struct {
	// Group is the link of the instance group or network endpoint group.
	Group string
	// Drained says that the backend takes no traffic.
	Drained bool
	// Checked is false if the group can never report: it is serverless, on the internet or
	// behind Private Service Connect, or the service has no health check. It is then not asked.
	Checked bool
	// Healthy and Unhealthy count the Endpoints, by the IP version that the service prefers.
	Healthy, Unhealthy int
	Endpoints          []*compute.HealthStatus
}

// State is Healthy if any endpoint is, since the group can then serve.
func (g GroupHealth) State() HealthState {
	switch {
	case g.Healthy > 0:
		return Healthy
	case g.Unhealthy > 0:
		return Unhealthy
	}
	return Unreported
}

// State is Unhealthy if any group is, and else Healthy if any is. Drained groups count only if all are drained.
func (h Health) State() HealthState {
	state := Unreported
	for _, g := range h.decisive() {
		if reported := g.State(); reported != Unreported && state != Unhealthy {
			state = reported
		}
	}
	return state
}

// decisive returns the groups that count towards the state.
func (h Health) decisive() []*GroupHealth {
	all := h.all()
	if serving := slices.DeleteFunc(slices.Clone(all), func(g *GroupHealth) bool { return g.Drained }); len(serving) > 0 {
		return serving
	}
	return all
}

func (h Health) all() (groups []*GroupHealth) {
	for i := range h {
		groups = append(groups, &h[i])
	}
	return groups
}

// String returns the state, and the counts of each group that has an unhealthy endpoint.
func (h Health) String() string {
	return strings.Join(append([]string{string(h.State())}, h.failures()...), "; ")
}

func (h Health) failures() (parts []string) {
	for _, g := range h {
		if g.Unhealthy > 0 {
			_, group := link.Split(g.Group)
			parts = append(parts, fmt.Sprintf("%s has %d of %d endpoints healthy", text.Safe(group), g.Healthy, g.Healthy+g.Unhealthy))
		}
	}
	return parts
}

// Health reads a service, and asks for the health of each group that can report, several at once.
func (c *Client) Health(ctx context.Context, name string) (health Health, err error) {
	err = c.loop().Inspect(ctx, name, func(s *apply.Session, current *service) error {
		health = unasked(current)
		return askHealth(ctx, s, current, health.all())
	})
	if err != nil {
		return nil, err
	}
	return health, nil
}

// A HealthWait says how long [Client.WaitHealthy] waits in each state, from its start. The zero value looks once.
type HealthWait struct {
	// Unreported is the time for a first report.
	Unreported time.Duration
	// Unhealthy is the time to become healthy. A new endpoint is unhealthy until it has passed its first probes.
	Unhealthy time.Duration
}

// WaitHealthy waits until a service is healthy, as far as GCP reports it, and returns the
// last reports. If it stays unhealthy, the error is [ErrUnhealthy]. If nothing reports,
// there is no error and the state is [Unreported], at once if no group ever can.
//
// It reads the service once, and asks again only for the groups that are not healthy yet.
func (c *Client) WaitHealthy(ctx context.Context, name string, wait HealthWait) (health Health, err error) {
	start := time.Now()
	err = c.loop().Inspect(ctx, name, func(s *apply.Session, current *service) error {
		health = unasked(current)
		pending := health.all()
		return s.Await(ctx, func() (time.Duration, string, error) {
			err := askHealth(ctx, s, current, pending)
			pending = slices.DeleteFunc(health.decisive(), func(g *GroupHealth) bool { return !g.Checked || g.State() == Healthy })
			var limit time.Duration
			switch state := health.State(); {
			case state == Unhealthy:
				limit = wait.Unhealthy
			case state == Unreported && len(pending) > 0:
				limit = wait.Unreported
			}
			return time.Until(start.Add(limit)), health.String(), err
		})
	})
	if err == nil && health.State() == Unhealthy {
		err = fmt.Errorf("%s: %w: %s", text.Safe(link.Path(name)), ErrUnhealthy, strings.Join(health.failures(), "; "))
	}
	return health, err
}

// unasked returns the groups of a service, without reports.
func unasked(s *service) (health Health) {
	for _, b := range s.Backends {
		if b != nil {
			kind := kindOf(b)
			checked := len(s.HealthChecks) > 0 && kind != regionalNEG && kind != globalNEG
			health = append(health, GroupHealth{Group: b.Group, Drained: isDrained(s, b), Checked: checked})
		}
	}
	return health
}

// askHealth updates those of some groups that can report.
func askHealth(ctx context.Context, s *apply.Session, current *service, groups []*GroupHealth) error {
	groups = slices.DeleteFunc(slices.Clone(groups), func(g *GroupHealth) bool { return !g.Checked })
	bodies := make([][]byte, len(groups))
	for i, g := range groups {
		bodies[i], _ = json.Marshal(compute.ResourceGroupReference{Group: g.Group}) // A string cannot fail.
	}
	replies, err := s.AskAll(ctx, "getHealth", bodies)
	if err != nil {
		return err
	}
	for i, g := range groups {
		var reply compute.BackendServiceGroupHealth
		if err := json.Unmarshal(replies[i], &reply); err != nil {
			return fmt.Errorf("reading the health of %s: %w", text.Safe(g.Group), err)
		}
		// An unhealthy group that falls silent, as one does while its instances are recreated, has not recovered.
		if fresh := g.with(current, reply.HealthStatus); fresh.State() != Unreported {
			*g = fresh
		}
	}
	return nil
}

// with returns the group with other reports.
func (g GroupHealth) with(s *service, endpoints []*compute.HealthStatus) GroupHealth {
	g.Healthy, g.Unhealthy = 0, 0
	g.Endpoints = slices.DeleteFunc(endpoints, func(e *compute.HealthStatus) bool { return e == nil })
	prefersIPv6 := s.IpAddressSelectionPolicy == "IPV6_ONLY" || s.IpAddressSelectionPolicy == "PREFER_IPV6"
	for _, e := range g.Endpoints {
		state := cmp.Or(e.HealthState, e.Ipv6HealthState)
		if prefersIPv6 {
			state = cmp.Or(e.Ipv6HealthState, state)
		}
		switch state {
		case "HEALTHY":
			g.Healthy++
		case "UNHEALTHY":
			g.Unhealthy++
		}
	}
	return g
}
