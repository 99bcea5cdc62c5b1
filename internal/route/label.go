package route

import (
	"fmt"
	"strings"

	"google.golang.org/api/compute/v1"
)

// RuleLabel names a route rule by what it matches, as in "prefix /api, header x-track=beta".
func RuleLabel(r *routeRule) string {
	const shown = 3
	var labels []string
	for i, m := range r.MatchRules {
		if i == shown {
			labels = append(labels, "...")
			break
		}
		if m != nil {
			labels = append(labels, matchLabel(m))
		}
	}
	if labels == nil {
		return fmt.Sprint("priority ", r.Priority)
	}
	return strings.Join(labels, " or ")
}

func matchLabel(m *routeMatch) string {
	kind, path := pathOf(m)
	if path == "" {
		path = `""`
	}
	words := []string{string(kind) + " " + path}
	if m.IgnoreCase {
		words = append(words, "any case")
	}
	for _, c := range conditionsOf(m) {
		words = append(words, c.String())
	}
	if len(m.MetadataFilters) > 0 {
		words = append(words, "metadata filters")
	}
	return strings.Join(words, ", ")
}

func (c *condition) String() string {
	s := "header "
	if c.inQuery {
		s = "query "
	}
	if c.inverted {
		s = "not " + s
	}
	switch s += c.name; c.kind {
	case exact:
		return s + "=" + c.value
	case inRange:
		return fmt.Sprintf("%s from %d below %d", s, c.from, c.below)
	case present, absent, unknown:
		return s + " " + string(c.kind)
	}
	return s + " " + string(c.kind) + " " + c.value
}

// TestLabel names a test by its request.
func TestLabel(t *compute.UrlMapTest) string {
	words := []string{t.Host + t.Path}
	for _, h := range t.Headers {
		if h != nil {
			words = append(words, h.Name+"="+h.Value)
		}
	}
	return strings.Join(words, ", ")
}
