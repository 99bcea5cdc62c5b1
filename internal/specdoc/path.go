package specdoc

import (
	"strconv"
	"strings"

	"github.com/gcpupdate/gcpupdate/internal/text"
)

// A path is where a reader stands in a document.
type path []step

// A step is a field's name, a map's key or a list's index.
type step struct {
	name  string
	isKey bool
	index int
}

func (p path) String() (s string) {
	for _, step := range p {
		switch {
		case step.isKey:
			s = text.Item(s, step.name)
		case step.name != "":
			// Where the space after a colon is missing, the value is part of the name, and it may be a secret.
			name, _, hasValue := strings.Cut(step.name, ":")
			if len(name) > text.MaxName {
				name = strings.ToValidUTF8(name[:text.MaxName], "") + "..."
			}
			if s = text.Join(s, text.Safe(name)); hasValue {
				s += ":..."
			}
		default:
			s = text.Item(s, strconv.Itoa(step.index))
		}
	}
	return s
}
