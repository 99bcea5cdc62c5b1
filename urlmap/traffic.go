package urlmap

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate/internal/engine"
	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/plan"
	"github.com/gcpupdate/gcpupdate/internal/text"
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
// the changed rules name. It tries one request for each, and leaves out those
// whose route stays the same.
func (p *Plan) Traffic() (shifts []Shift) {
	if p.Empty() {
		return nil
	}
	before, after := engine.States[urlMap](p.core.Result)
	was, now := newRouter(before), newRouter(after)
	for _, g := range groupHosts(was, now) {
		seen := map[string]bool{}
		for _, s := range g.samples() {
			if seen[s.match] {
				continue
			}
			seen[s.match], s.host = true, g.host
			one, other := s.request, s.request
			shift := Shift{slices.Clone(g.patterns), s.match, was.resolve(g.before, &one), now.resolve(g.after, &other)}
			if p.core.Creates {
				shift.Before = Route{}
			}
			if base := p.core.Name.Base; shift.Before.describe(base) != shift.After.describe(base) || shift.Before.URL != shift.After.URL {
				shifts = append(shifts, shift)
			}
		}
	}
	return shifts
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

// samples returns a request for each rule that only one of the two matchers has, and one for the default.
func (g *hostGroup) samples() (samples []sample) {
	was, now := g.before.definition(), g.after.definition()
	if was == now && g.before != nil {
		return nil
	}
	for _, rule := range unshared(was.PathRules, now.PathRules) {
		for _, path := range rule.Paths {
			samples = append(samples, sample{path, request{scheme: "http", path: strings.Replace(path, "*", "any", 1)}})
		}
	}
	for _, rule := range unshared(was.RouteRules, now.RouteRules) {
		for _, m := range rule.MatchRules {
			samples = append(samples, sampleOf(m))
		}
	}
	return append(samples, sample{"other paths", request{scheme: "http", path: "/~other"}})
}

func (m *matcher) definition() *compute.PathMatcher {
	if m == nil {
		return new(compute.PathMatcher)
	}
	return m.PathMatcher
}

// unshared returns the items that are in only one of two lists. An item that did not change is the same pointer in both.
func unshared[T any](a, b []*T) []*T {
	lists := make(map[*T]int, len(a))
	all := slices.Concat(a, b)
	for _, item := range all {
		lists[item]++
	}
	return slices.DeleteFunc(all, func(item *T) bool { return lists[item] > 1 })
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
		if field == "service" || field == "defaultService" || field == "backendService" || field == "errorService" {
			links[base.Relative(value)] = value
		}
	})
	return links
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

// String returns the plan as a diff for a person to review, with what it does to traffic.
func (p *Plan) String() string {
	var b strings.Builder
	b.WriteString(p.core.String())
	base := p.core.Name.Base
	for i, s := range p.Traffic() {
		if i == 0 {
			b.WriteString("traffic\n")
		}
		hosts := cmp.Or(strings.Join(s.Hosts[:min(len(s.Hosts), 3)], ","), "other hosts")
		if len(s.Hosts) > 3 {
			hosts += fmt.Sprintf(" and %d more", len(s.Hosts)-3)
		}
		before, after := s.Before.describe(base), s.After.describe(base)
		if s.Before.URL != s.After.URL && s.Before.URL != "" && s.After.URL != "" {
			before, after = before+" as "+s.Before.URL, after+" as "+s.After.URL
		}
		if len(s.Before.Uncertain)+len(s.After.Uncertain) > 0 {
			after += " (uncertain)"
		}
		fmt.Fprintf(&b, "  %s\n", text.Safe(fmt.Sprintf("%s %s: %s -> %s", hosts, s.Match, before, after)))
	}
	for _, backend := range p.Unreferenced() {
		fmt.Fprintf(&b, "no longer referenced: %s\n", text.Safe(base.Short(backend)))
	}
	return b.String()
}

// MarshalJSON writes the plan's kind, name, requests, changes, warnings, traffic and unreferenced backends.
func (p *Plan) MarshalJSON() ([]byte, error) {
	doc, err := p.core.Document()
	if err != nil {
		return nil, err
	}
	return json.Marshal(struct {
		plan.Document
		Traffic      []Shift  `json:"traffic"`
		Unreferenced []string `json:"unreferenced"`
	}{doc, append([]Shift{}, p.Traffic()...), append([]string{}, p.Unreferenced()...)})
}
