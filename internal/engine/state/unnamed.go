package state

import (
	"reflect"

	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// A Selection is a set of paths, as a tree. Nil is the empty one.
type Selection struct {
	below  map[*schema.Field]*Selection
	chosen bool
}

// With returns the selection with one more path.
func (s *Selection) With(r schema.Ref) *Selection {
	if s == nil {
		s = &Selection{below: map[*schema.Field]*Selection{}}
	}
	if len(r) == 0 {
		s.chosen = true
	} else {
		s.below[r[0]] = s.below[r[0]].With(r[1:])
	}
	return s
}

// At returns the paths that go through a field, from there on.
func (s *Selection) At(f *schema.Field) *Selection {
	if s == nil {
		return nil
	}
	return s.below[f]
}

func (s *Selection) isChosen() bool { return s != nil && s.chosen }

// A Fate is what becomes of the items or entries that the Spec does not name.
type Fate uint8

// The fates. What the server adds itself always stays.
const (
	Stay     Fate = iota
	Go            // The Spec clears or replaces the list.
	Pruned        // Prune names the list, or Replace covers it.
	Withheld      // As Pruned, but the Spec only takes away from it, so they stay with a warning.
)

// Unnamed returns the fate of what a keyed list or a map holds beyond the Spec's.
func (v *View) Unnamed(w *Want, f *schema.Field) Fate {
	ask, value := v.Asked(w, f)
	switch inFull := w.Prune.At(f).isChosen() || w.Replaces(f); {
	case w.IsUnknown(f), w.LacksPart(f, ""):
		return Stay
	case ask == Clear || w.Whole:
		return Go
	case ask == Keep || !inFull:
		return Stay
	case onlyTakesAway(w, f, value):
		return Withheld
	}
	return Pruned
}

// onlyTakesAway reports whether the Spec's list or map names nothing that it wants to be there. An empty one is given in full.
func onlyTakesAway(w *Want, f *schema.Field, value reflect.Value) bool {
	if f.Kind == schema.Map {
		return value.Len() == 0 && w.NullKeys(f) != nil
	}
	for i := range value.Len() {
		if t, item := f.Elem, value.Index(i); !t.Removes(item) && !t.OnlyRemoves(item) && !t.OnlyAdjusts(item) {
			return false
		}
	}
	return value.Len() > 0
}

// Leftovers sorts the entries of a map that the Spec gives no value.
type Leftovers struct {
	// Removed are those that it sets to null, and Stuck those of them that the server would put back.
	Removed, Stuck []string
	// Unnamed are the rest, unless their fate is to stay or the server adds them.
	Unnamed []string
	Fate    Fate
}

// Leftovers returns them in no order.
func (v *View) Leftovers(w *Want, f *schema.Field) Leftovers {
	left, nulls := Leftovers{Fate: v.Unnamed(w, f)}, w.NullKeys(f)
	if left.Fate == Stay && nulls == nil {
		return left
	}
	want := schema.MapOf(f.Given(w.Spec))
	for key := range schema.MapOf(v.Value(f)) {
		_, wanted := want[key]
		switch serverAdds := f.ServerAdds != nil && f.ServerAdds(key); {
		case wanted, w.LacksPart(f, key):
		case nulls[key] && serverAdds:
			left.Stuck = append(left.Stuck, key)
		case nulls[key]:
			left.Removed = append(left.Removed, key)
		case !serverAdds && left.Fate != Stay:
			left.Unnamed = append(left.Unnamed, key)
		}
	}
	return left
}
