package ledger

import (
	"reflect"
	"slices"

	"github.com/gcpupdate/gcpupdate/internal/engine/match"
	"github.com/gcpupdate/gcpupdate/internal/engine/state"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// Describes judges whether a struct of a Spec tells all that an object holds, apart from defaults and keyed lists. It may tell more.
func Describes(v *state.View, spec reflect.Value) state.Verdict {
	isNewer := func(f *schema.Field) bool { return f.Access != schema.OutputOnly && v.Holds(f) }
	if slices.ContainsFunc(v.Type.Foreign, isNewer) {
		return state.Different
	}
	worst, whole := state.Same, state.Want{Spec: spec, Whole: true}
	for _, f := range v.Type.Fields {
		given := f.Given(spec)
		switch {
		case f.IsKeyed():
		case lacks(v, f) && v.Type.Shape != schema.Atomic: // Without a part, one value is another.
		case f.Kind == schema.Block && given.IsValid():
			worst = max(worst, Describes(new(v.Within(f)), given))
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
