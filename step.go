package gcpupdate

import (
	"fmt"
	"regexp"
	"strings"
)

// A StepKind says which member of a [Step] counts.
type StepKind uint8

// The kinds of step.
const (
	FieldStep StepKind = iota
	IndexStep
	KeyStep
)

// A Step leads to a field of a Spec, an item of one of its lists, or an entry of one of its maps.
type Step struct {
	Kind StepKind
	// Field is a JSON name, and Index a place in the Spec's own list.
	Field string
	Index int
	Key   string
}

// Steps lead from a Spec to a place in it. They are empty for the Spec as a whole.
type Steps []Step

var plainKey = regexp.MustCompile(`^[\w./-]+$`)

// String returns the steps as a Builder's Unknown takes them, such as "backends[0].group".
func (s Steps) String() string {
	var b strings.Builder
	for _, step := range s {
		switch {
		case step.Kind == FieldStep:
			b.WriteString("." + step.Field)
		case step.Kind == IndexStep:
			fmt.Fprintf(&b, "[%d]", step.Index)
		case plainKey.MatchString(step.Key):
			fmt.Fprintf(&b, "[%s]", step.Key)
		default:
			fmt.Fprintf(&b, "[%q]", step.Key)
		}
	}
	return strings.TrimPrefix(b.String(), ".")
}

// A Locator finds places in a Spec. Each resource's *Spec is one.
type Locator interface {
	// Locate returns the steps for the Path of an error, a warning or a change. They may end at a field
	// that the Spec leaves out. They end at the list if the path names an item that the Spec does not.
	Locate(path string) Steps
}

// Steps returns the error's place in the Spec that it is about.
func (e *FieldError) Steps(spec Locator) Steps { return spec.Locate(e.Path) }

// Steps returns the warning's place in the Spec that it is about.
func (w Warning) Steps(spec Locator) Steps { return spec.Locate(w.Path) }
