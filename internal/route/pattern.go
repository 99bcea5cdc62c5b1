package route

import (
	"errors"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"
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

// A pattern is a set of paths, or of a header's or query parameter's values.
type pattern struct {
	kind      kind // exact, byPrefix, bySuffix, byTemplate or byRegex
	text      string
	foldsCase bool
	isPath    bool

	// literal is what all its texts start with.
	literal  string
	outline  outline
	template *Template
	// rangeKey is set if the pattern stands for a range of integers.
	rangeKey string

	// Compiling costs more than most comparisons, so it waits until one needs it.
	regexpOnce, programOnce sync.Once
	regexp                  *regexp.Regexp
	program                 program
}

// maxText lies far above what the server takes, and far below what can no longer be compiled.
const maxText = 1 << 16

// parse completes a pattern of which the first four fields are set.
func (p *pattern) parse() (err error) {
	if len(p.text) > maxText {
		return errors.New("is too long")
	}
	switch p.kind {
	case byTemplate:
		if p.template, err = ParseTemplate(p.text); err != nil {
			return err
		}
		p.literal, _, _ = strings.Cut(p.template.pattern, "*")
		p.outline = outlineOfTemplate(p.template)
	case byRegex:
		tree, err := syntax.Parse(p.text, syntax.Perl)
		if err != nil {
			return err
		}
		p.literal, _ = literalStart(tree)
		p.outline = outlineOfRegex(tree)
	case bySuffix:
		p.outline = anyText + outlineOf(p.text)
	case byPrefix:
		p.literal, p.outline = p.text, outlineOf(p.text)+anyText
	default:
		p.literal, p.outline = p.text, outlineOf(p.text)
	}
	if p.foldsCase {
		p.literal = beforeLetters(p.literal)
	}
	if p.isPath && p.text == "" {
		p.outline = "/" + anyText
	}
	if p.isPath && p.literal == "" {
		p.literal = "/"
	}
	return nil
}

// literalStart returns what all matches of an expression start with, and whether that is all of them.
func literalStart(re *syntax.Regexp) (start string, whole bool) {
	switch {
	case re.Op == syntax.OpLiteral && re.Flags&syntax.FoldCase != 0:
		start = beforeLetters(string(re.Rune))
		return start, start == string(re.Rune)
	case re.Op == syntax.OpLiteral:
		return string(re.Rune), true
	case re.Op == syntax.OpConcat, re.Op == syntax.OpCapture:
		for _, sub := range re.Sub {
			more, whole := literalStart(sub)
			if start += more; !whole {
				return start, false
			}
		}
		return start, true
	}
	return "", takesNoText(re)
}

func takesNoText(re *syntax.Regexp) bool {
	return slices.Contains([]syntax.Op{
		syntax.OpEmptyMatch, syntax.OpBeginLine, syntax.OpEndLine, syntax.OpBeginText, syntax.OpEndText, syntax.OpWordBoundary, syntax.OpNoWordBoundary,
	}, re.Op)
}

// expr returns the pattern as a regular expression that is to match a whole text.
func (p *pattern) expr() string {
	text := regexp.QuoteMeta(strings.ToValidUTF8(p.text, "\uFFFD"))
	if p.foldsCase {
		text = "(?i)" + text
	}
	switch p.kind {
	case byRegex:
		return p.text
	case byTemplate:
		return p.template.expr
	case byPrefix:
		return text + ".*"
	case bySuffix:
		return ".*" + text
	}
	return text
}

func (p *pattern) compiled() *regexp.Regexp {
	p.regexpOnce.Do(func() {
		p.regexp = regexp.MustCompile(p.expr()) // It has been parsed.
		if p.kind == byRegex {
			p.regexp.Longest() // So a match of the whole text is found if there is one.
		}
	})
	return p.regexp
}

func (p *pattern) matches(s string) bool {
	switch p.kind {
	case byTemplate, byRegex:
		span := p.compiled().FindStringIndex(s)
		return span != nil && span[0] == 0 && span[1] == len(s)
	case bySuffix:
		return strings.HasSuffix(s, p.text)
	case byPrefix:
		s = s[:min(len(s), len(p.text))]
	}
	return s == p.text || p.foldsCase && strings.EqualFold(s, p.text)
}

// accepts is matches for a request, which is told where an expression might be read as a search.
func (p *pattern) accepts(s string, r *request) bool {
	if p.matches(s) {
		return true
	}
	if p.kind != byRegex {
		return false
	}
	span := p.compiled().FindStringIndex(s)
	if inMidPath := span != nil && p.isPath && span[0] > 0; span != nil && !inMidPath {
		r.doubt("a regular expression on the way matches only part of the text, and is taken not to match")
	}
	return false
}

func (p *pattern) isOneText() bool { return p.kind == exact && !p.foldsCase }

func (p *pattern) isPlainPrefix() bool { return p.kind == byPrefix && !p.foldsCase }

// startsApart is the quick proof that two patterns share no text.
func (p *pattern) startsApart(other *pattern) bool {
	a, b := p.outline.key(atStart), other.outline.key(atStart)
	return !strings.HasPrefix(a, b) && !strings.HasPrefix(b, a)
}

// covers reports whether p provably has every text of other.
func (p *pattern) covers(other *pattern) bool {
	switch {
	case p.kind == other.kind && p.text == other.text && p.foldsCase == other.foldsCase:
		return true
	case p.kind == byPrefix && strings.HasPrefix(other.literal, p.text):
		return true
	case p.isPlainPrefix() && other.isPlainPrefix(), p.startsApart(other):
		return false
	case other.isOneText():
		return p.matches(other.text)
	}
	_, outcome := findText(other, p, false)
	return outcome == noSuchText
}

// overlaps reports whether p may share a text with other.
func (p *pattern) overlaps(other *pattern) bool {
	switch {
	case p.startsApart(other):
		return false
	case other.isOneText():
		return p.matches(other.text)
	case p.isOneText():
		return other.matches(p.text)
	case p.isPlainPrefix() && other.isPlainPrefix():
		return strings.HasPrefix(p.text, other.text) || strings.HasPrefix(other.text, p.text)
	}
	_, outcome := findText(p, other, true)
	return outcome != noSuchText
}
