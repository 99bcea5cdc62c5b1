package route

import (
	"slices"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// A Match is one matchRule, as the set of requests that meet it. It is safe for concurrent use.
type Match struct {
	source     *routeMatch
	path       pattern
	conditions []*condition
	bySubject  map[subject][]*condition
	// err is set if a template or an expression is malformed. Then nothing is known of its requests.
	err error
}

// MatchesOf returns the matchRules of a rule, which must not change afterwards.
func MatchesOf(rule *routeRule) []*Match {
	matches := make([]*Match, len(rule.MatchRules))
	for i, m := range rule.MatchRules {
		matches[i] = newMatch(m)
	}
	return matches
}

func newMatch(source *routeMatch) *Match {
	kind, text := pathOf(source)
	if kind == byPath {
		kind = exact
	}
	canFold := kind == exact || kind == byPrefix
	m := &Match{source: source, conditions: conditionsOf(source), path: pattern{kind: kind, text: text, foldsCase: canFold && source.IgnoreCase, isPath: true}}
	m.err = m.path.parse()
	if m.conditions != nil {
		m.bySubject = make(map[subject][]*condition, len(m.conditions))
	}
	for _, c := range m.conditions {
		m.bySubject[c.subject] = append(m.bySubject[c.subject], c)
		if err := c.parse(); err != nil {
			m.err = err
		}
	}
	if m.err != nil {
		m.path.outline, m.conditions, m.bySubject = anyText, nil, nil
	}
	return m
}

func pathOf(m *routeMatch) (kind, string) {
	switch {
	case m.FullPathMatch != "":
		return byPath, m.FullPathMatch
	case m.PathTemplateMatch != "":
		return byTemplate, m.PathTemplateMatch
	case m.RegexMatch != "":
		return byRegex, m.RegexMatch
	}
	return byPrefix, m.PrefixMatch
}

// PathOf returns the prefix, path, template or expression of a matchRule.
func PathOf(m *routeMatch) string {
	_, path := pathOf(m)
	return path
}

// lacksKind reports whether the server shows no kind of path match, so that it may have one newer than the client.
func (m *Match) lacksKind() bool {
	forced := m.source.ForceSendFields
	return m.path.text == "" && slices.Contains(forced, wire.ExactMark) && !slices.Contains(forced, "PrefixMatch")
}

func (m *Match) hasRegex() bool {
	return m.path.kind == byRegex || slices.ContainsFunc(m.conditions, func(c *condition) bool { return c.kind == byRegex })
}

// lacksSlash reports whether it asks for a path that no request has.
func (m *Match) lacksSlash() bool { return m.err == nil && m.path.literal[0] != '/' }

func (m *Match) matches(r *request) bool {
	if m.err != nil {
		r.doubt("a rule on the way has a malformed pattern")
		return false
	}
	// What is in doubt about one part does not matter if another certainly fails.
	before, lost := len(r.doubts), r.lost
	matched := m.path.accepts(r.path, r)
	if !matched && len(r.doubts) == before {
		return false
	}
	for _, c := range m.conditions {
		doubts := len(r.doubts)
		if c.matches(r) {
			continue
		}
		if matched = false; len(r.doubts) == doubts {
			r.doubts, r.lost = r.doubts[:before], lost
			return false
		}
	}
	if len(m.source.MetadataFilters) > 0 {
		r.doubt("a rule on the way depends on the metadata of an xDS client, and is taken not to match")
		return false
	}
	if matched && m.lacksKind() {
		r.doubt("the rule has no kind of path match that this client knows, and is taken to match every path")
	}
	return matched
}

// Covers reports whether m provably takes every request of other, which has some.
func (m *Match) Covers(other *Match) bool {
	if m.err != nil || other.err != nil || m.lacksKind() || other.lacksSlash() {
		return false
	}
	if filters := m.source.MetadataFilters; len(filters) > 0 && !slices.EqualFunc(filters, other.source.MetadataFilters, sameFilter) {
		return false
	}
	for _, c := range m.conditions {
		if !slices.ContainsFunc(other.bySubject[c.subject], c.followsFrom) {
			return false
		}
	}
	return m.path.covers(&other.path)
}

func sameFilter(a, b *compute.MetadataFilter) bool {
	sameLabel := func(a, b *compute.MetadataFilterLabelMatch) bool { return a.Name == b.Name && a.Value == b.Value }
	return a.FilterMatchCriteria == b.FilterMatchCriteria && slices.EqualFunc(a.FilterLabels, b.FilterLabels, sameLabel)
}

// Overlaps reports whether a request may meet both matches.
func (m *Match) Overlaps(other *Match) bool {
	if m.err != nil || other.err != nil {
		return true
	}
	if m.lacksSlash() || other.lacksSlash() {
		return false
	}
	for _, c := range m.conditions {
		if slices.ContainsFunc(other.bySubject[c.subject], c.excludes) {
			return false
		}
	}
	return m.path.overlaps(&other.path)
}

var everyRequest = newMatch(&routeMatch{PrefixMatch: "/"})

// CatchesAll reports whether m provably takes every request.
func (m *Match) CatchesAll() bool { return m.Covers(everyRequest) }

// Detail is a rough measure of how much a match asks for. Of two nested prefixes, the inner one has more.
func (m *Match) Detail() int {
	detail := len(m.path.outline)
	for _, c := range m.conditions {
		detail += 1 + len(c.value)
	}
	return detail
}
