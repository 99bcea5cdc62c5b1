package route

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// A subject is a query parameter, or a header with its name in lower case.
type subject struct {
	inQuery bool
	name    string
}

// A condition is a match on a header or a query parameter.
type condition struct {
	subject
	kind        kind
	value       string
	from, below int64
	inverted    bool
	// values holds what it matches before any inversion, and for a range all integers.
	// It is nil until the condition is parsed, and where it asks for no value.
	values *pattern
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

// parse sets the values, and leaves no presence inverted.
func (c *condition) parse() error {
	if c.inverted && c.kind == present {
		c.kind, c.inverted = absent, false
	} else if c.inverted && c.kind == absent {
		c.kind, c.inverted = present, false
	}
	switch c.kind {
	case absent, unknown:
		return nil
	case inRange:
		c.values = &pattern{kind: byRegex, text: `[+-]?[0-9]+`, outline: anySegment, rangeKey: rangeKey(c.from, c.below-1)}
		return nil
	case present:
		c.values = &pattern{kind: byPrefix}
	default:
		c.values = &pattern{kind: c.kind, text: c.value}
	}
	return c.values.parse()
}

// needsValue reports whether only a request with one of the condition's values meets it.
func (c *condition) needsValue() bool { return c.values != nil && !c.inverted }

func (c *condition) matches(r *request) bool {
	value, ok := r.value(c.subject)
	switch {
	case c.kind == unknown:
		r.doubt("a rule on the way has a match whose kind was lost in decoding")
		r.lost = true
		return false
	case c.kind == absent:
		return !ok
	case !ok && c.inverted:
		r.doubt("a rule on the way inverts a match on a header that is missing, and is taken not to match")
	case ok && c.kind == inRange:
		return c.inRange(value) != c.inverted
	}
	return ok && c.values.accepts(value, r) != c.inverted
}

func (c *condition) inRange(value string) bool {
	n, err := strconv.ParseInt(value, 10, 64)
	return err == nil && c.from <= n && n < c.below
}

// hasValuesOf reports whether c provably has all the values of other, inversion aside.
func (c *condition) hasValuesOf(other *condition) bool {
	switch {
	case c.kind != inRange:
		return c.values.covers(other.values)
	case other.kind == inRange:
		return c.from <= other.from && other.below <= c.below
	}
	return other.kind == exact && c.inRange(other.value)
}

// sharesValue reports whether c may have a value of other, inversion aside.
func (c *condition) sharesValue(other *condition) bool {
	switch {
	case c.kind == inRange && other.kind == inRange:
		return max(c.from, other.from) < min(c.below, other.below)
	case c.kind == inRange && other.kind == exact:
		return c.inRange(other.value)
	case c.kind == exact && other.kind == inRange:
		return other.inRange(c.value)
	}
	return c.values.overlaps(other.values)
}

// followsFrom reports whether every request that meets a given condition on the same subject meets c.
// Whether a missing header meets an inverted match is not documented, so nothing rests on it.
func (c *condition) followsFrom(given *condition) bool {
	switch {
	case c.values == nil || given.values == nil:
		return c.kind == absent && given.kind == absent
	case given.inverted:
		return c.inverted && given.hasValuesOf(c)
	case c.inverted:
		return !c.sharesValue(given)
	}
	return c.hasValuesOf(given)
}

// excludes reports whether no request meets both c and another condition on the same subject.
func (c *condition) excludes(other *condition) bool {
	if !c.needsValue() {
		c, other = other, c
	}
	switch {
	case !c.needsValue():
		return false
	case other.values == nil:
		return other.kind == absent
	case other.inverted:
		return other.hasValuesOf(c)
	}
	return !c.sharesValue(other)
}
