// Package match is the pass that says whether the state already is as the Spec
// wants it. It only reads, so it works on the caller's own struct, and is all
// that a plan with no change costs. The merge asks it field by field, and has no
// equality of its own.
//
// [state.Same] means that the merge would neither write nor say anything. So a flaw
// of the Spec counts as different, and is left for the merge to report.
package match

import (
	"reflect"

	"github.com/gcpupdate/gcpupdate/internal/engine/state"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// Object judges an object.
func Object(v *state.View, w *state.Want) state.Verdict { return Marking(v, w, new(Bookmark)) }

// Marking is [Object] for one that the merge takes up if it differs.
func Marking(v *state.View, w *state.Want, mark *Bookmark) state.Verdict {
	if v.Flaws(w) != nil || v.Spared(w) != nil {
		return state.Different
	}
	worst, keepsTheRest := state.Same, w.KeepsTheRest()
	spec := v.Type.OrEmpty(w.Spec)
	for _, f := range v.Type.Fields {
		given := spec.Field(f.SpecIndex)
		if f.IsOmitted(given) && (keepsTheRest || w.Whole && v.Lacks(f)) {
			continue
		}
		if worst = max(worst, field(v, w, f, f.Unwrap(given), mark)); worst == state.Different {
			return worst
		}
	}
	if v.HoldsStale(func(rule *schema.Forbid) bool { return w.NamesCause(v.Type, rule) }) {
		return state.Different
	}
	return worst
}

// Field judges one field.
func Field(v *state.View, w *state.Want, f *schema.Field) state.Verdict {
	return field(v, w, f, f.Given(w.Spec), new(Bookmark))
}

func field(v *state.View, w *state.Want, f *schema.Field, given reflect.Value, mark *Bookmark) state.Verdict {
	ask, want := v.AskedWith(w, f, given)
	switch {
	case f.Kind == schema.Map:
		return entries(v, w, f, want)
	case ask == state.Keep:
		return state.Same
	case f.IsKeyed():
		return keyed(v, w, f, want, mark)
	case ask == state.Clear:
		return Cleared(v, w, f)
	case f.Kind == schema.Scalar:
		verdict := v.Compare(f, want)
		if verdict != state.Same && f.MeansNull(v.Base, want) {
			return Cleared(v, w, f)
		}
		return verdict
	case f.Kind == schema.Block:
		return block(v, w, f, want)
	case want.Len() == 0:
		return Cleared(v, w, f)
	case f.Kind == schema.Strings:
		return state.SameIf(v.SameStrings(f, want))
	}
	return replaced(v, w, f, want)
}

// Cleared judges whether a field is at the server's default.
func Cleared(v *state.View, w *state.Want, f *schema.Field) state.Verdict {
	switch v.Clearing(f, w) {
	case state.ByValue:
		return state.SameIf(v.Compare(f, f.ClearedBy) == state.Same)
	case state.ByMember:
		block := v.Within(f)
		return Object(&block, &state.Want{Null: true})
	}
	switch verdict, namesNull := v.Blank(f), !w.Whole && !w.Null && !w.Replaces(f); {
	case v.Creating && namesNull && v.Sends(f): // What the server filled in for another resource, it is to choose anew.
		return state.Different
	case verdict == state.Assumed && !namesNull:
		return state.Same
	case verdict == state.Same && namesNull && v.HoldsUnknown(f): // The server may have filled it in, and then no null would ever be met.
		return state.Assumed
	default:
		return verdict
	}
}

func block(v *state.View, w *state.Want, f *schema.Field, spec reflect.Value) state.Verdict {
	if v.Value(f).IsNil() && v.MustExist(f) {
		return state.SameIf(v.IsDefault(f, spec))
	}
	have, want := v.Within(f), w.Within(f, spec)
	return Object(&have, &want)
}

func entries(v *state.View, w *state.Want, f *schema.Field, want reflect.Value) state.Verdict {
	have := schema.MapOf(v.Value(f))
	for key, value := range schema.MapOf(want) {
		if old, ok := have[key]; !ok || old != value {
			return state.Different
		}
	}
	left := v.Leftovers(w, f)
	return state.SameIf(len(left.Removed)+len(left.Stuck)+len(left.Unnamed) == 0)
}

// item judges an item of a list against one of the Spec. A nil item is left for the next pass to report.
func item(cx *state.Context, w *state.Want, f *schema.Field, pointer, spec reflect.Value, mark *Bookmark) state.Verdict {
	if pointer.IsNil() {
		return state.Different
	}
	have, want := cx.View(f.Elem, pointer), w.Within(f, spec)
	return Marking(&have, &want, mark)
}

// replaced judges a list of objects that has no key.
func replaced(v *state.View, w *state.Want, f *schema.Field, want reflect.Value) state.Verdict {
	have := v.Value(f)
	if have.Len() != want.Len() {
		return state.Different
	}
	worst := state.Same
	for i := 0; i < want.Len() && worst != state.Different; i++ {
		worst = max(worst, item(v.Context, w, f, have.Index(i), want.Index(i), new(Bookmark)))
	}
	if worst != state.Different || !f.Unordered {
		return worst
	}
	worst = state.Same
	for i, j := range v.Pair(f.Elem, want, have) {
		if j < 0 {
			return state.Different
		}
		worst = max(worst, item(v.Context, w, f, have.Index(j), want.Index(i), new(Bookmark)))
	}
	return worst
}
