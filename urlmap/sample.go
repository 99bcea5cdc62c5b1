package urlmap

import (
	"cmp"
	"net/http"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate/internal/engine"
)

// A sample is a request that stands for all those of a match.
type sample struct {
	match string
	request
}

// samples returns requests for each rule that only one of the two matchers has, and one for the default.
func (g *hostGroup) samples(r *engine.Result) (samples []sample) {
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
			s := sampleOf(m)
			samples = append(samples, s)
			if kind, _ := pathOf(m); kind == byPrefix { // An earlier rule may take the prefix itself.
				s.path = strings.TrimSuffix(s.path, "/") + "/any"
				samples = append(samples, s)
			}
		}
	}
	samples = append(samples, crossings(r, now.RouteRules)...)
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

// maxCrossings bounds the work for a plan that reorders a large matcher, since each pair of rules may cross.
const maxCrossings = 10000

// crossings returns requests that meet both a rule that has moved and one that it has passed.
func crossings(r *engine.Result, rules []*routeRule) (samples []sample) {
	for i, rule := range rules {
		was := engine.Origin(r, rule)
		for j := 0; was != nil && was.Priority != rule.Priority && j < len(rules) && len(samples) < maxCrossings; j++ {
			if passed := engine.Origin(r, rules[j]); passed == nil || passed.Priority < was.Priority == (j < i) {
				continue
			}
			for _, m := range rule.MatchRules {
				for _, other := range rules[j].MatchRules {
					both := *other
					both.HeaderMatches = slices.Concat(other.HeaderMatches, m.HeaderMatches)
					both.QueryParameterMatches = slices.Concat(other.QueryParameterMatches, m.QueryParameterMatches)
					samples = append(samples, sampleOf(&both))
				}
			}
		}
	}
	return samples
}

func sampleOf(m *routeMatch) sample {
	s := sample{matchLabel(m), request{scheme: "http", header: http.Header{}}}
	switch kind, path := pathOf(m); kind {
	case byTemplate:
		if t, err := parseTemplate(path); err == nil {
			s.path = strings.NewReplacer("**", "any", "*", "any").Replace(t.pattern)
		}
	case byRegex:
		if s.path = example(path); !strings.HasPrefix(s.path, "/") {
			s.path = "/" + s.path
		}
	default:
		s.path = path
	}
	s.path = cmp.Or(s.path, "/")
	for _, c := range conditionsOf(m) {
		switch value, ok := c.example(); {
		case !ok:
		case c.inQuery:
			s.query = strings.TrimPrefix(s.query+"&"+c.name+"="+value, "&")
		case c.name == ":authority" || c.name == "host":
			s.host = value
		case c.name == ":method":
			s.method = value
		default:
			s.header.Set(c.name, value)
		}
	}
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

// example returns a short text that a regular expression matches.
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
		return strings.Repeat(shortest(re.Sub[0]), re.Min)
	case syntax.OpCapture, syntax.OpPlus, syntax.OpAlternate:
		return shortest(re.Sub[0])
	case syntax.OpConcat:
		for _, sub := range re.Sub {
			s += shortest(sub)
		}
	}
	return s
}
