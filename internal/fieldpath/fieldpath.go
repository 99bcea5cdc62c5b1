// Package fieldpath holds the places within a resource or a document, as values.
package fieldpath

import (
	"slices"
	"strings"

	"github.com/gcpupdate/gcpupdate/internal/text"
)

// A Path leads from the root to a field, a list's item or a map's entry. Its methods never change it.
type Path []Step

// A Step is a field's JSON name, or with IsItem the label of an item or the key of an entry.
type Step struct {
	Name   string
	IsItem bool
}

// Field returns p followed by the names in a dotted path, which may be empty.
func (p Path) Field(dotted string) Path {
	p = slices.Clip(p)
	for name := range strings.SplitSeq(dotted, ".") {
		if name != "" {
			p = append(p, Step{Name: name})
		}
	}
	return p
}

// Item returns p followed by an item or an entry.
func (p Path) Item(label string) Path { return append(slices.Clip(p), Step{label, true}) }

// String returns the path as users see it: "pathMatchers[main].routeRules[prefix /api].service".
func (p Path) String() string {
	var b strings.Builder
	for i := range p {
		b.WriteString(p.text(i))
	}
	return b.String()
}

func (p Path) text(i int) string {
	switch name := text.Safe(p[i].Name); {
	case p[i].IsItem:
		return "[" + name + "]"
	case i > 0:
		return "." + name
	default:
		return name
	}
}

// Under reports whether p is at or below a path that a user wrote. That may
// leave items out, so "backends.maxRate" stands for the field of every backend.
func (p Path) Under(written string) bool {
	for i := 0; i < len(p) && written != ""; i++ {
		rest, ok := strings.CutPrefix(written, p.text(i))
		switch {
		case ok && (rest == "" || rest[0] == '.' || rest[0] == '['):
			written = rest
		case !p[i].IsItem || written[0] == '[':
			return false
		}
	}
	return written == ""
}
