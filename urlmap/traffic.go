package urlmap

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gcpupdate/gcpupdate/internal/engine"
	"github.com/gcpupdate/gcpupdate/internal/link"
)

// A Shift is a kind of request that a plan sends somewhere else.
type Shift struct {
	// Hosts are host patterns of the map. None stands for the hosts that no rule names.
	Hosts []string `json:"hosts"`
	// Match is a path of a path rule, a matchRule in words, or "other paths".
	Match string `json:"match"`
	// Before and After are the routes of one such request. Before is zero in a new map.
	Before Route `json:"before"`
	After  Route `json:"after"`
}

// Traffic returns where requests went and will go, for the hosts and paths that
// the changed rules name. It tries a few requests for each, and leaves out those
// whose route stays the same.
func (p *Plan) Traffic() (shifts []Shift) {
	if p.Empty() {
		return nil
	}
	before, after := engine.States[urlMap](p.core.Result)
	was, now := newRouter(before), newRouter(after)
	for _, g := range groupHosts(was, now) {
		shown := map[string]bool{}
		for _, s := range g.samples(p.core.Result) {
			if shown[s.match] {
				continue
			}
			s.host = cmp.Or(s.host, g.host)
			one, other := s.request, s.request
			shift := Shift{Match: s.match, After: now.resolve(g.after, &other)}
			if !p.core.Creates {
				shift.Before = was.resolve(g.before, &one)
			}
			if !shift.Before.leadsLike(shift.After, p.core.Name.Base) {
				shift.Hosts, shown[s.match] = slices.Clone(g.patterns), true
				shifts = append(shifts, shift)
			}
		}
	}
	return shifts
}

func (r Route) leadsLike(other Route, base link.Base) bool {
	return r.URL == other.URL && r.describe(base) == other.describe(base)
}

// A hostGroup is the hosts that led to one matcher and will lead to one. A nil matcher is the map's default.
type hostGroup struct {
	before, after *matcher
	patterns      []string
	host          string // an example
}

func groupHosts(was, now *Router) (groups []*hostGroup) {
	patterns := slices.AppendSeq(slices.Collect(maps.Keys(was.hosts)), maps.Keys(now.hosts))
	slices.Sort(patterns)
	byMatchers := map[[2]*matcher]*hostGroup{}
	for _, pattern := range slices.Compact(patterns) {
		host := strings.Replace(pattern, "*", "any", 1)
		pair := [2]*matcher{was.matcherFor(&request{host: host}), now.matcherFor(&request{host: host})}
		if byMatchers[pair] == nil {
			byMatchers[pair] = &hostGroup{before: pair[0], after: pair[1], host: host}
			groups = append(groups, byMatchers[pair])
		}
		byMatchers[pair].patterns = append(byMatchers[pair].patterns, pattern)
	}
	if was.hosts["*"] == nil && now.hosts["*"] == nil {
		groups = append(groups, &hostGroup{host: "other.invalid"})
	}
	return groups
}

// Unreferenced returns the links of the backends that the map names now and will
// not name after the plan. This map then no longer keeps them from being deleted.
func (p *Plan) Unreferenced() (links []string) {
	if p.Empty() {
		return nil
	}
	before, after := engine.States[urlMap](p.core.Result)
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
	schema().EachString(m, func(field, value string) {
		if namesBackend(field) {
			links[base.Relative(value)] = value
		}
	})
	return links
}

func namesBackend(field string) bool {
	return field == "service" || field == "defaultService" || field == "backendService" || field == "errorService"
}

// describe says in a few words where a route leads.
func (r Route) describe(base link.Base) string {
	var shares []string
	for _, s := range r.Split {
		if s.Fraction > 0 {
			shares = append(shares, fmt.Sprintf("%.4g%% %s", 100*s.Fraction, base.Short(s.Service)))
		}
	}
	switch {
	case r.Redirect != "":
		return fmt.Sprintf("redirect %d %s", r.Status, r.Redirect)
	case r.Service != "":
		return base.Short(r.Service)
	}
	slices.Sort(shares)
	return cmp.Or(strings.Join(shares, " + "), "nothing")
}
