package urlmap

import (
	"cmp"
	"slices"

	"github.com/gcpupdate/gcpupdate/internal/engine"
	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/route"
)

// A Shift is a kind of request that a plan sends somewhere else.
type Shift struct {
	// Hosts are host patterns of the map. None stands for the hosts that no rule names.
	// The shifts of the same hosts share the slice.
	Hosts []string `json:"hosts"`
	// Match is a path of a path rule, a matchRule in words, or "other paths".
	Match string `json:"match"`
	// Before and After are the routes of one such request. Before is zero in a new map.
	Before Route `json:"before"`
	After  Route `json:"after"`
}

// Traffic returns where requests went and will go, for the hosts and paths that
// the changed rules name. It tries a few requests for each, and leaves out those
// whose route stays the same. Where many hosts leave or join a large matcher,
// each for or from another one, it tries only the first rules for each.
func (p *Plan) Traffic() (shifts []Shift) {
	for _, s := range p.traffic().Shifts {
		shifts = append(shifts, Shift{s.Hosts, s.Match, publicRoute(s.Before), publicRoute(s.After)})
	}
	return shifts
}

func (p *Plan) traffic() route.Traffic {
	if p.Empty() || p.core.Deletes != nil { // A map that can be deleted has no proxy, and so no traffic.
		return route.Traffic{}
	}
	before, after := engine.States[urlMap](p.core.Result)
	if p.core.Creates {
		before = nil
	}
	return route.Compare(p.core.Name.Base, before, after, func(rule *routeRule) *routeRule { return engine.Origin(p.core.Result, rule) })
}

// Unreferenced returns the links of the backends that the map names now and will
// not name after the plan. This map then no longer keeps them from being deleted.
func (p *Plan) Unreferenced() (links []string) {
	if p.Empty() {
		return nil
	}
	var before, after *urlMap
	if target := p.core.Deletes; target != nil {
		before, after = target.State.(*urlMap), new(urlMap)
	} else {
		before, after = engine.States[urlMap](p.core.Result)
	}
	kept := backendsOf(p.core.Name.Base, after)
	for name, written := range backendsOf(p.core.Name.Base, before) {
		if _, ok := kept[name]; !ok {
			full, _ := p.core.Name.Full(written)
			links = append(links, cmp.Or(full, written))
		}
	}
	slices.Sort(links)
	return links
}

// backendsOf returns the links of all backends that a map names, by their relative form.
func backendsOf(base link.Base, m *urlMap) map[string]string {
	links := map[string]string{}
	resourceSchema().EachString(m, func(field, value string) {
		if namesBackend(field) {
			links[base.Relative(value)] = value
		}
	})
	return links
}

func namesBackend(field string) bool {
	return field == "service" || field == "defaultService" || field == "backendService" || field == "errorService"
}
