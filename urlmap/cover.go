package urlmap

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// coverers returns the indexes of the other rules that provably match every request that p does.
func (x *index) coverers(p *predicate) []int {
	if p.coverers != nil {
		return p.coverers
	}
	p.coverers = []int{}
	exactValueOf := func(s subject) (string, bool) {
		i := slices.IndexFunc(p.conditions, func(c *condition) bool { return c.subject == s && c.isExact() })
		if i < 0 {
			return "", false
		}
		return p.conditions[i].value, true
	}
	for _, other := range x.candidates(p.shape(), exactValueOf) {
		if other.rule != p.rule && other.covers(p) {
			p.coverers = append(p.coverers, other.rule)
		}
	}
	return p.coverers
}

// covers may miss a cover, but never claims one that is not there.
func (p *predicate) covers(other *predicate) bool {
	if p.err != nil || other.err != nil || p.lacksKind() || len(p.MetadataFilters) > 0 {
		return false
	}
	for _, c := range p.conditions {
		if !slices.ContainsFunc(other.conditions, c.followsFrom) {
			return false
		}
	}
	return p.coversPath(other)
}

func (p *predicate) coversPath(other *predicate) bool {
	shape := other.shape()
	// A rule that ignores case matches more paths than its text, unless the part in question has no letters.
	caseFits := func(s string) bool {
		return p.foldsCase() || !other.foldsCase() || strings.ToLower(s) == strings.ToUpper(s)
	}
	switch {
	case p.kind == byPrefix:
		return p.matchesPath(shape, nil) && caseFits(p.path)
	case p.kind == byTemplate:
		return p.matchesPath(shape, nil) && caseFits(p.template.pattern)
	case other.kind == byPath && !other.foldsCase(), other.kind == byPath && p.kind == byPath:
		return p.matchesPath(other.path, new(request)) && caseFits(other.path)
	case p.kind == byRegex:
		start, _ := p.re.LiteralPrefix()
		if p.path == regexp.QuoteMeta(start)+".*" {
			return strings.HasPrefix(shape, start) && caseFits(start)
		}
	}
	return p.kind == byRegex && other.kind == byRegex && p.path == other.path
}

// shape returns a path that stands for all that the predicate matches.
func (p *predicate) shape() string {
	start := p.path
	switch {
	case p.err != nil:
		return anyText
	case p.kind == byPath:
		return p.path
	case p.kind == byTemplate:
		return operators.Replace(p.template.pattern)
	case p.kind == byRegex:
		start, _ = p.re.LiteralPrefix()
	}
	return cmp.Or(start, "/") + anyText
}

var operators = strings.NewReplacer("**", anyText, "*", anySegment)

// followsFrom reports whether every request that meets the given condition meets c.
func (c *condition) followsFrom(given *condition) bool {
	switch {
	case c.subject != given.subject || c.kind == unknown || given.kind == unknown:
		return false
	case c.kind == given.kind && c.value == given.value && c.from == given.from && c.below == given.below:
		return c.inverted == given.inverted
	case given.inverted || given.kind == absent || c.kind == absent:
		return false
	case c.kind == present:
		return !c.inverted
	case given.kind == exact:
		r := new(request)
		return c.accepts(given.value, r) != c.inverted && r.doubts == nil
	case c.inverted || c.kind != given.kind || c.kind == byRegex:
		return false
	case c.kind == inRange:
		return c.from <= given.from && given.below <= c.below
	}
	return c.accepts(given.value, nil)
}

// A shadow says where the rules that cover a rule stand.
type shadow struct {
	// partly is the first priority at which one of its matchRules is covered,
	// and wholly that at which all are. Each is noPriority if there is none.
	partly, wholly int64
	// by is the rule at wholly.
	by int
}

// shadowOf takes the priority of each other rule, or noPriority for one to ignore.
func (x *index) shadowOf(rule int, priority func(rule int) int64) shadow {
	s := shadow{partly: noPriority, wholly: -1}
	for _, p := range x.ofRule[rule] {
		first, by := noPriority, -1
		for _, other := range x.coverers(p) {
			if at := priority(other); at < first {
				first, by = at, other
			}
		}
		if s.partly = min(s.partly, first); first > s.wholly {
			s.wholly, s.by = first, by
		}
	}
	if s.wholly < 0 {
		s.wholly = noPriority
	}
	return s
}
