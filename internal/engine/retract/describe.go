package retract

import (
	"iter"
	"reflect"
	"slices"

	"github.com/gcpupdate/gcpupdate/internal/engine/match"
	"github.com/gcpupdate/gcpupdate/internal/engine/state"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// describes judges whether a struct of the last Spec tells all that an object holds, defaults aside. It may tell more.
func describes(v *state.View, last reflect.Value) state.Verdict {
	isNewer := func(f *schema.Field) bool { return f.Access != schema.OutputOnly && v.Holds(f) }
	if slices.ContainsFunc(v.Type.Foreign, isNewer) {
		return state.Different
	}
	worst, whole := state.Same, state.Want{Spec: last, Whole: true}
	for _, f := range v.Type.Fields {
		applied := f.Given(last)
		switch {
		case lacks(v, f) && v.Type.Shape != schema.Atomic: // Without a part, one value is another.
		case f.IsKeyed():
			worst = max(worst, describesItems(v, f, applied))
		case f.Kind == schema.Block && applied.IsValid():
			worst = max(worst, describes(new(v.Within(f)), applied))
		default:
			worst = max(worst, match.Field(v, &whole, f))
		}
	}
	return worst
}

// lacks reports whether a field is absent, or may as well be.
func lacks(v *state.View, f *schema.Field) bool {
	if f.Kind != schema.Scalar {
		return !v.Holds(f)
	}
	p := v.Presence(f)
	return p != schema.Present && p != schema.Unknown
}

func describesItems(v *state.View, f *schema.Field, applied reflect.Value) state.Verdict {
	t, items := f.Elem, v.Value(f)
	if t.List.Split != nil {
		items, _ = match.Pieces(v.Context, t.List.Split, items)
	}
	worst, pairing := state.Same, match.NewPairing(v.Context, new(state.Want), f, items)
	for last := range piecesOf(v.Context, t, applied) {
		switch found := pairing.Claim(last); {
		case found.Flaw != "" || found.At >= items.Len():
		case t.Removes(last):
			return state.Different
		default:
			worst = max(worst, describes(new(v.View(t, items.Index(found.At))), last))
		}
	}
	for i := range items.Len() {
		switch {
		case pairing.ClaimOn(i) >= 0 || t.IsServers(items.Index(i)):
		case i == pairing.LostKey:
			worst = max(worst, state.Doubtful)
		default:
			return state.Different
		}
	}
	return worst
}

// piecesOf yields the items of a Spec's list, which may be invalid, as its pairing takes them.
func piecesOf(cx *state.Context, t *schema.Type, specs reflect.Value) iter.Seq[reflect.Value] {
	if t.List.Split != nil {
		specs, _ = match.Pieces(cx, t.List.SplitSpec, specs)
	}
	return func(yield func(reflect.Value) bool) {
		for i := range match.Len(specs) {
			if !yield(reflect.Indirect(specs.Index(i))) {
				return
			}
		}
	}
}
