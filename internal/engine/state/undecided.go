package state

import (
	"slices"
	"strings"

	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// IsUnknown reports whether the Spec's value for a field is not known yet.
func (w *Want) IsUnknown(f *schema.Field) bool {
	return w.Nulls != nil && slices.Contains(w.Nulls, f.UnknownMark())
}

// LacksPart reports whether an entry of a map is not known yet, or with "" the key of some item of a keyed list.
func (w *Want) LacksPart(f *schema.Field, key string) bool {
	return w.Nulls != nil && slices.Contains(w.Nulls, f.PartMark(key))
}

// Undecided reports whether what a path will hold is not known in full. An empty path is all of the object, and
// one that leads through a list speaks of each item. If blind, nothing is known of the object's current state.
func (w *Want) Undecided(t *schema.Type, path schema.Ref, blind bool) bool {
	if len(path) == 0 {
		return slices.ContainsFunc(t.Fields, func(f *schema.Field) bool { return w.Undecided(t, f.Ref, blind) })
	}
	f, rest := path[0], path[1:]
	if f.Kind == schema.Foreign {
		return blind
	}
	isPart := func(null string) bool { return strings.HasPrefix(null, f.PartMark("")) }
	switch given := f.Given(w.Spec); {
	case w.IsUnknown(f), slices.ContainsFunc(w.Nulls, isPart):
		return true
	case !given.IsValid():
		return blind && !w.Whole && !slices.Contains(w.Nulls, f.Name)
	case f.Kind == schema.Block:
		return new(w.Within(f, given)).Undecided(f.Elem, rest, blind)
	case f.Kind == schema.Map, f.IsKeyed() && blind && len(rest) == 0: // The state may have more.
		return blind
	case f.Kind == schema.Items:
		for _, item := range given.Seq2() {
			if new(w.Within(f, item)).Undecided(f.Elem, rest, blind) {
				return true
			}
		}
	}
	return false
}
