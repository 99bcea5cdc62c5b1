package route

import (
	"fmt"
	"math/bits"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// An outline is the literal text of a pattern in one case, with a wildcard for
// each other part. Every text of the pattern fits its outline.
type outline string

const (
	anySegment = "\x00" // any text without a slash
	anyText    = "\x01"
	endOfText  = "\x02"
	// lookalike stands in for the three above where a literal text holds them.
	lookalike = '\x03'
)

func outlineOf(literal string) outline {
	return outline(strings.Map(func(r rune) rune {
		if r < utf8.RuneSelf {
			return max(unicode.ToUpper(r), lookalike)
		}
		return slices.Min(cases(r))
	}, literal))
}

// cases returns a rune in each of its cases.
func cases(r rune) []rune {
	all := []rune{r}
	for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
		all = append(all, other)
	}
	return all
}

// beforeLetters returns the start of s that has no other case.
func beforeLetters(s string) string {
	if i := strings.IndexFunc(s, func(r rune) bool { return unicode.SimpleFold(r) != r }); i >= 0 {
		return s[:i]
	}
	return s
}

var operators = strings.NewReplacer("**", anyText, "*", anySegment)

func outlineOfTemplate(t *Template) outline {
	return outline(operators.Replace(string(outlineOf(t.pattern))))
}

func outlineOfRegex(re *syntax.Regexp) (o outline) {
	switch {
	case re.Op == syntax.OpLiteral:
		return outlineOf(string(re.Rune))
	case re.Op == syntax.OpConcat, re.Op == syntax.OpCapture:
		for _, sub := range re.Sub {
			o += outlineOfRegex(sub)
		}
		return o
	case takesNoText(re):
		return ""
	case takesSlash(re):
		return anyText
	}
	return anySegment
}

func takesSlash(re *syntax.Regexp) bool {
	switch re.Op {
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return true
	case syntax.OpLiteral:
		return slices.Contains(re.Rune, '/')
	case syntax.OpCharClass:
		i, isBound := slices.BinarySearch(re.Rune, '/')
		return isBound || i%2 == 1
	}
	return slices.ContainsFunc(re.Sub, takesSlash)
}

// A part is a place in a text: its start, its end, the number that it spells, or the segment after that many slashes.
type part int

const (
	atStart  part = 0
	atEnd    part = -1
	asNumber part = -2
)

// key returns what a part is certain to start with, where the end is read backwards.
// So two outlines share a text only if the key of one starts with the key of the other.
func (o outline) key(at part) string {
	s := string(o)
	switch at {
	case atStart:
	case atEnd:
		reversed := []byte(s)
		slices.Reverse(reversed)
		s = string(reversed)
	default:
		for range at {
			i := strings.IndexAny(s, "/"+anyText)
			if i < 0 || s[i] != '/' {
				return ""
			}
			s = s[i+1:]
		}
		s, _, _ = strings.Cut(s, "/")
	}
	if i := strings.IndexAny(s, anySegment+anyText); i >= 0 {
		return s[:i]
	}
	return s + endOfText
}

func (p *pattern) key(at part) string {
	if at != asNumber {
		return p.outline.key(at)
	}
	if n, err := strconv.ParseInt(p.text, 10, 64); err == nil && p.kind == exact {
		return rangeKey(n, n)
	}
	return p.rangeKey
}

// rangeKey returns the leading bits that the numbers from first to last share.
func rangeKey(first, last int64) string {
	return fmt.Sprintf("%064b", uint64(first))[:bits.LeadingZeros64(uint64(first^last))]
}
