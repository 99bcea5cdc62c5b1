package loadbalancer

import (
	"cmp"
	"slices"

	"github.com/gcpupdate/gcpupdate/backendservice"
	"github.com/gcpupdate/gcpupdate/internal/fieldpath"
	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/text"
)

// modesOf returns the balancing mode of each instance group in a service's state.
func modesOf(r *resource, s *state) map[string]string {
	modes := map[string]string{}
	for group, b := range backendsOf(r, s) {
		usual := "UTILIZATION"
		if isPassthrough(r.name, s.service) {
			usual = "CONNECTION"
		}
		if _, collection := link.Collection(group); collection == "instanceGroups" {
			modes[group] = cmp.Or(b.BalancingMode, usual)
		}
	}
	return modes
}

// entering returns the modes that a service gives to instance groups anew.
func entering(r *resource) map[string]string {
	if !r.changes() {
		return nil
	}
	modes := modesOf(r, r.after)
	for group, mode := range modesOf(r, r.before) {
		if modes[group] == mode {
			delete(modes, group)
		}
	}
	return modes
}

func clash(a, b string) bool {
	return backendservice.BalancingMode(a).ClashesWith(backendservice.BalancingMode(b))
}

// holders leads from an instance group and a mode to the services that use them.
type holders map[string]map[string][]*resource

func (h holders) add(r *resource, s *state) {
	for group, mode := range modesOf(r, s) {
		if h[group] == nil {
			h[group] = map[string][]*resource{}
		}
		h[group][mode] = append(h[group][mode], r)
	}
}

// orderModes refuses modes that clash after the plan, and has a service wait until those that clash now have gone.
func (p *planner) orderModes() {
	services := p.sorted(backendServices, func(r *resource) bool { return !r.isBroken() })
	if !slices.ContainsFunc(services, (*resource).changes) {
		return
	}
	was, now := holders{}, holders{}
	for _, r := range services {
		was.add(r, r.before)
		now.add(r, r.after)
	}
	for _, r := range services {
		modes := entering(r)
		for _, group := range sortedKeys(modes) {
			p.orderMode(r, group, modes[group], was[group], now[group])
		}
	}
}

func (p *planner) orderMode(r *resource, group, mode string, was, now map[string][]*resource) {
	field := fieldpath.Path{}.Field("backends").Item(r.name.Short(group)).Field("balancingMode")
	for _, other := range sortedKeys(now) {
		if clash(mode, other) {
			p.refuse(r, field, "%s cannot stand beside %s, which %s uses for this instance group: use that mode, or detach the group there",
				text.Safe(mode), text.Safe(other), now[other][0].path)
			return
		}
	}
	takes := r.firstWrite(func(s *state) bool { return modesOf(r, s)[group] == mode })
	for _, other := range sortedKeys(was) {
		if !clash(mode, other) {
			continue
		}
		for _, holder := range was[other] {
			if holder == r {
				continue
			}
			lets := holder.firstWrite(func(s *state) bool { return modesOf(holder, s)[group] != other })
			takes.needs = append(takes.needs, need{step: lets, rank: clashes, drop: func() {
				p.refuse(r, field, "%s cannot stand beside %s, which %s uses for this instance group until this change is done: "+
					"keep that mode for now, or detach the group there in a release of its own", text.Safe(mode), text.Safe(other), holder.path)
			}})
		}
	}
}

// orderMoves has a group that moves between services arrive before it leaves.
func (p *planner) orderMoves(services []*resource) {
	arrivals := map[string][]*step{}
	for _, r := range services {
		for _, s := range r.writes {
			for _, group := range shiftOf(r, s.before, s.after).started {
				arrivals[group] = append(arrivals[group], s)
			}
		}
	}
	for _, r := range services {
		if last := r.lastWrite(); last != nil && last.Action == Update && p.isServed(r, after) {
			for _, group := range shiftOf(r, last.before, last.after).reduced {
				for _, arrival := range arrivals[group] {
					last.needs = append(last.needs, need{step: arrival, rank: prefers})
				}
			}
		}
	}
}
