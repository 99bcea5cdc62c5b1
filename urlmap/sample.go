package urlmap

import (
	"cmp"
	"net/http"
	"regexp/syntax"
	"strconv"
	"strings"
)

// A sample is a request that stands for all those of a match.
type sample struct {
	match string
	request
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
