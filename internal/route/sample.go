package route

import (
	"cmp"
	"iter"
	"math"
	"net/http"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/api/compute/v1"
)

// A sample is a request that stands for all those of a match.
type sample struct {
	match, port string
	request
}

// allowance returns how many samples each of the host groups that use a matcher
// may take from it. Without a bound, the work would be its rules times its groups.
func allowance(groups int) int {
	const fewGroups, shared, least = 4, 2000, 8
	if groups <= fewGroups {
		return math.MaxInt
	}
	return max(shared/groups, least)
}

// samples returns requests for each rule that only one of the two matchers has, and one for the default.
func (g *hostGroup) samples(uses map[*matcher]int, origin func(*routeRule) *routeRule) (samples []sample, partial bool) {
	was, now := g.before.definition(), g.after.definition()
	if was == now {
		return nil, false
	}
	take := func(from iter.Seq[sample], left int) {
		for s := range from {
			if left--; left < 0 {
				partial = true
				return
			}
			samples = append(samples, s)
		}
	}
	if was.Name == now.Name {
		take(samplesOf(unshared(was.PathRules, now.PathRules), unshared(was.RouteRules, now.RouteRules)), math.MaxInt)
		samples = append(samples, g.after.crossings(origin)...)
	} else {
		take(samplesOf(was.PathRules, was.RouteRules), allowance(uses[g.before]))
		take(samplesOf(now.PathRules, now.RouteRules), allowance(uses[g.after]))
	}
	return append(samples, pathSample("other paths", "/~other")), partial
}

func pathSample(match, path string) sample {
	return sample{match: match, request: request{scheme: "http", path: path}}
}

func samplesOf(pathRules []*compute.PathRule, routeRules []*routeRule) iter.Seq[sample] {
	return func(yield func(sample) bool) {
		for _, rule := range pathRules {
			for _, path := range rule.Paths {
				if !yield(pathSample(path, strings.Replace(path, "*", "any", 1))) {
					return
				}
			}
		}
		for _, rule := range routeRules {
			for _, m := range rule.MatchRules {
				s := sampleOf(m)
				if !yield(s) {
					return
				}
				// An earlier rule may take a prefix itself.
				s.path = strings.TrimSuffix(s.path, "/") + "/any"
				if kind, _ := pathOf(m); kind == byPrefix && !yield(s) {
					return
				}
			}
		}
	}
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

// maxCrossings bounds the work for a plan that reorders a large matcher, since each pair of rules may cross.
// A pair that is only looked at counts 1, and one that is compared costs more.
const maxCrossings, comparisonCost = 20000, 10

// crossings returns requests that meet both a rule that has moved and one that it has passed.
func (m *matcher) crossings(origin func(*routeRule) *routeRule) (samples []sample) {
	if m == nil {
		return nil
	}
	m.prepare()
	x, left := m.index, maxCrossings
	for i, match := range x.matches {
		rule := m.rules[x.rule[i]]
		was := origin(rule)
		if was == nil || was.Priority == rule.Priority {
			continue
		}
		for j := range x.candidates(match, 0, len(m.rules), true).ascending() {
			if left--; left < 0 {
				return samples
			}
			other := origin(m.rules[x.rule[j]])
			passed := other != nil && (other.Priority < was.Priority) != (x.rule[j] < x.rule[i])
			if !passed || match.err != nil || x.matches[j].err != nil {
				continue
			}
			if left -= comparisonCost + len(match.conditions) + len(x.matches[j].conditions); match.Overlaps(x.matches[j]) {
				samples = append(samples, sampleOfBoth(x.matches[j], match))
			}
		}
	}
	return samples
}

// sampleOfBoth names the sample by the path of a, unless that of b is narrower.
func sampleOfBoth(a, b *Match) sample {
	if a.path.covers(&b.path) && !b.path.covers(&a.path) {
		a, b = b, a
	}
	both := *a.source
	both.HeaderMatches = slices.Concat(a.source.HeaderMatches, b.source.HeaderMatches)
	both.QueryParameterMatches = slices.Concat(a.source.QueryParameterMatches, b.source.QueryParameterMatches)
	s := sampleOf(&both)
	if !b.path.matches(s.path) {
		shared, _ := findText(&a.path, &b.path, true)
		s.path = cmp.Or(shared, s.path)
	}
	return s
}

var anyForOperators = strings.NewReplacer("**", "any", "*", "any")

func sampleOf(m *routeMatch) sample {
	s := sample{match: matchLabel(m), request: request{scheme: "http", header: http.Header{}}}
	switch kind, path := pathOf(m); kind {
	case byTemplate:
		if t, err := ParseTemplate(path); err == nil {
			s.path = anyForOperators.Replace(t.pattern)
		}
	case byRegex:
		if s.path = example(path); !strings.HasPrefix(s.path, "/") {
			s.path = "/" + s.path
		}
	default:
		s.path = path
	}
	s.path = cmp.Or(s.path, "/")
	var query []string
	for _, c := range conditionsOf(m) {
		switch value, ok := c.example(); {
		case !ok:
		case c.inQuery:
			query = append(query, c.name+"="+value)
		case c.name == ":authority" || c.name == "host":
			s.host = value
		case c.name == portHeader:
			s.port = value
		case c.name == ":method":
			s.method = value
		default:
			s.header.Set(c.name, value)
		}
	}
	s.query = strings.Join(query, "&")
	return s
}

// example returns a value that meets the condition, or false if that takes none.
func (c *condition) example() (string, bool) {
	switch {
	case c.kind == present || c.kind == absent:
		return "any", c.kind == present != c.inverted
	case c.inverted:
		return "~other~", true
	case c.kind == byRegex:
		return example(c.value), true
	case c.kind == inRange:
		return strconv.FormatInt(c.from, 10), true
	}
	return c.value, true
}

// maxExample bounds the text for an expression, since matching costs its length times the expression's size.
const maxExample = 1024

// example returns a short text that a regular expression matches, or the start of one.
func example(expr string) string {
	re, err := syntax.Parse(expr, syntax.Perl)
	if err != nil {
		return ""
	}
	return shortest(re)
}

func shortest(re *syntax.Regexp) (s string) {
	switch re.Op {
	case syntax.OpLiteral:
		return string(re.Rune)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return "a"
	case syntax.OpCharClass:
		// The last range is the likeliest to hold a letter.
		for i := len(re.Rune) - 2; i >= 0; i -= 2 {
			if s = string(max(re.Rune[i], min('a', re.Rune[i+1]))); re.Rune[i] <= 'z' {
				break
			}
		}
	case syntax.OpRepeat:
		s = strings.Repeat(shortest(re.Sub[0]), re.Min)
	case syntax.OpCapture, syntax.OpPlus, syntax.OpAlternate:
		return shortest(re.Sub[0])
	case syntax.OpConcat:
		for _, sub := range re.Sub {
			if len(s) < maxExample {
				s += shortest(sub)
			}
		}
	}
	return s[:min(len(s), maxExample)]
}
