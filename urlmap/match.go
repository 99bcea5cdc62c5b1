package urlmap

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// A kind is a way to match a path or a value.
type kind string

const (
	byPrefix   kind = "prefix"
	byPath     kind = "path"
	byTemplate kind = "template"
	byRegex    kind = "regex"
	exact      kind = "exact"
	bySuffix   kind = "suffix"
	inRange    kind = "range"
	present    kind = "present"
	absent     kind = "absent"
	unknown    kind = "unknown" // Its zero was lost in decoding.
)

// A predicate is one matchRule, ready to be tried.
type predicate struct {
	*routeMatch
	// rule is the index of its rule, and order its place among all of the matcher's.
	rule, order int
	kind        kind
	path        string
	// literal is what every path that it matches starts with.
	literal    string
	template   *template
	re         *regexp.Regexp
	conditions []*condition
	// err is set if a template or an expression is malformed.
	err error
	// coverers remembers the result of [index.coverers].
	coverers []int
}

// A condition is a match on a header or a query parameter.
type condition struct {
	subject
	kind        kind
	value       string
	from, below int64
	inverted    bool
	re          *regexp.Regexp
}

// A subject is a query parameter, or a header with its name in lower case.
type subject struct {
	inQuery bool
	name    string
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

func conditionsOf(m *routeMatch) (conditions []*condition) {
	for _, h := range m.HeaderMatches {
		if h == nil {
			continue
		}
		c := &condition{subject: subject{name: strings.ToLower(h.HeaderName)}, inverted: h.InvertMatch}
		c.choose(h.ForceSendFields, h.PresentMatch, h.ExactMatch, h.RegexMatch, h.PrefixMatch, h.SuffixMatch)
		if h.RangeMatch != nil {
			c.kind, c.from, c.below = inRange, h.RangeMatch.RangeStart, h.RangeMatch.RangeEnd
		}
		conditions = append(conditions, c)
	}
	for _, q := range m.QueryParameterMatches {
		if q != nil {
			c := &condition{subject: subject{true, q.Name}}
			c.choose(q.ForceSendFields, q.PresentMatch, q.ExactMatch, q.RegexMatch, "", "")
			conditions = append(conditions, c)
		}
	}
	return conditions
}

// choose sets the kind that has a value, or else the one whose zero is forced.
func (c *condition) choose(forced []string, isPresent bool, values ...string) {
	kinds, fields := [...]kind{exact, byRegex, byPrefix, bySuffix, absent}, [...]string{"ExactMatch", "RegexMatch", "PrefixMatch", "SuffixMatch", "PresentMatch"}
	c.kind, c.value = unknown, cmp.Or(values...)
	if c.value != "" {
		c.kind = kinds[slices.Index(values, c.value)]
	} else if isPresent {
		c.kind = present
	} else if i := slices.IndexFunc(fields[:], func(name string) bool { return slices.Contains(forced, name) }); i >= 0 {
		c.kind = kinds[i]
	}
}

func newPredicate(m *routeMatch, rule, order int) *predicate {
	p := &predicate{routeMatch: m, rule: rule, order: order, conditions: conditionsOf(m)}
	switch p.kind, p.path = pathOf(m); p.kind {
	case byTemplate:
		if p.template, p.err = parseTemplate(p.path); p.err == nil {
			p.literal, p.re = p.template.literal(), p.compile(p.template.expr)
		}
	case byRegex:
		p.re = p.compile(p.path)
	default:
		p.literal = p.path
	}
	for _, c := range p.conditions {
		if c.kind == byRegex {
			c.re = p.compile(c.value)
		}
	}
	return p
}

func (p *predicate) compile(expr string) *regexp.Regexp {
	re, err := regexp.Compile(expr)
	if err != nil {
		p.err = err
		return nil
	}
	re.Longest() // So a match of the whole text is found if there is one.
	return re
}

// lacksKind reports whether the server shows no kind of path match, so that it may have one newer than the client.
func (p *predicate) lacksKind() bool {
	return p.path == "" && slices.Contains(p.ForceSendFields, wire.ExactMark) && !slices.Contains(p.ForceSendFields, "PrefixMatch")
}

func (p *predicate) foldsCase() bool { return p.IgnoreCase && (p.kind == byPrefix || p.kind == byPath) }

func (p *predicate) matches(r *request) bool {
	if p.err != nil {
		r.doubt("a rule on the way has a malformed pattern")
		return false
	}
	// What is in doubt about one part does not matter if another certainly fails.
	before, lost := len(r.doubts), r.lost
	matched := true
	for i := -1; i < len(p.conditions); i++ {
		doubts := len(r.doubts)
		if i < 0 && p.matchesPath(r.path, r) || i >= 0 && p.conditions[i].matches(r) {
			continue
		}
		if matched = false; len(r.doubts) == doubts {
			r.doubts, r.lost = r.doubts[:before], lost
			return false
		}
	}
	if len(p.MetadataFilters) > 0 {
		r.doubt("a rule on the way depends on the metadata of an xDS client, and is taken not to match")
		return false
	}
	if matched && p.lacksKind() {
		r.doubt("the rule has no kind of path match that this client knows, and is taken to match every path")
	}
	return matched
}

func (p *predicate) matchesPath(path string, r *request) bool {
	switch p.kind {
	case byTemplate:
		return p.re.MatchString(path)
	case byRegex:
		return matchesWhole(p.re, path, r)
	case byPrefix:
		path = path[:min(len(path), len(p.path))]
	}
	return path == p.path || p.foldsCase() && strings.EqualFold(path, p.path)
}

func matchesWhole(re *regexp.Regexp, s string, r *request) bool {
	span := re.FindStringIndex(s)
	whole := span != nil && span[0] == 0 && span[1] == len(s)
	if span != nil && !whole {
		r.doubt("a regular expression on the way matches only part of the text, and is taken not to match")
	}
	return whole
}

func (c *condition) matches(r *request) bool {
	value, ok := r.value(c.subject)
	switch {
	case c.kind == unknown:
		r.doubt("a rule on the way has a match whose kind was lost in decoding")
		r.lost = true
		return false
	case c.kind == present, c.kind == absent:
		return ok == (c.kind == present) != c.inverted
	case !ok && c.inverted:
		r.doubt("a rule on the way inverts a match on a header that is missing, and is taken not to match")
	}
	return ok && c.accepts(value, r) != c.inverted
}

func (c *condition) accepts(value string, r *request) bool {
	switch c.kind {
	case byPrefix:
		return strings.HasPrefix(value, c.value)
	case bySuffix:
		return strings.HasSuffix(value, c.value)
	case byRegex:
		return matchesWhole(c.re, value, r)
	case inRange:
		n, err := strconv.ParseInt(value, 10, 64)
		return err == nil && c.from <= n && n < c.below
	}
	return value == c.value
}
