package route

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate/internal/link"
)

// Traffic is what two maps do differently.
type Traffic struct {
	Shifts []Shift
	// Partial says that some rules were not tried for some hosts.
	Partial bool
}

// A Shift is a kind of request that goes somewhere else. The urlmap package documents its fields.
type Shift struct {
	Hosts         []string
	Match         string
	Before, After Route
}

// Compare tries a few requests for each rule that two maps do not share. The maps
// share the objects that did not change, origin leads from a rule of after to the
// one of before that it stems from, and before is nil for a new map.
func Compare(base link.Base, before, after *compute.UrlMap, origin func(*routeRule) *routeRule) (traffic Traffic) {
	was, now := New(cmp.Or(before, new(compute.UrlMap))), New(after)
	groups := groupHosts(was, now)
	uses := map[*matcher]int{}
	for _, g := range groups {
		uses[g.before]++
		uses[g.after]++
	}
	for _, g := range groups {
		samples, partial := g.samples(uses, origin)
		traffic.Partial = traffic.Partial || partial
		shown := map[string]bool{}
		for _, s := range samples {
			if shown[s.match] {
				continue
			}
			if s.host = cmp.Or(s.host, g.host); s.port != "" {
				name, _ := splitPort(s.host)
				s.host = name + ":" + s.port
			}
			one, other := s.request, s.request
			shift := Shift{Hosts: slices.Clip(g.patterns), Match: s.match, After: now.resolve(g.after, &other)}
			if before != nil {
				shift.Before = was.resolve(g.before, &one)
			}
			if !shift.Before.leadsLike(shift.After, base) {
				traffic.Shifts, shown[s.match] = append(traffic.Shifts, shift), true
			}
		}
	}
	return traffic
}

func (r Route) leadsLike(other Route, base link.Base) bool {
	return r.URL == other.URL && r.Describe(base) == other.Describe(base)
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
