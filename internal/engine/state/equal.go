package state

import (
	"reflect"
	"slices"

	"github.com/gcpupdate/gcpupdate/internal/schema"
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// A Verdict says how the state stands to what is wanted. Of several, the greatest counts.
type Verdict uint8

// The verdicts. The two in the middle depend on a zero that was lost in decoding, or on an unknown member.
const (
	Same     Verdict = iota
	Assumed          // It is taken to be the same, with a warning.
	Doubtful         // There is no telling.
	Different
)

// SameIf turns a condition into a verdict.
func SameIf(condition bool) Verdict {
	if condition {
		return Same
	}
	return Different
}

// Compare judges a scalar against the Spec's value.
func (v *View) Compare(f *schema.Field, want reflect.Value) Verdict {
	have, p := v.Value(f), schema.Present
	if wire.Empty(have) {
		p = v.Presence(f)
	}
	switch {
	case p == schema.Present:
		return SameIf(f.Meets(v.Base, want, have))
	case f.WriteOnly:
		return Same
	case f.AbsentMeets != nil:
		return SameIf(f.AbsentMeets(v.RootNow, v.Pointer, want.String()))
	}
	zero, implied := f.IsZero(v.Base, want), v.IsDefault(f, want)
	switch {
	case !zero && !implied:
		return Different
	case p == schema.Unknown:
		return Doubtful
	case p.IsLost() && zero:
		return Assumed
	}
	return SameIf(implied || p != schema.Absent)
}

// IsDefault reports whether a scalar or a struct, of the Spec or of the state, means what the field's absence does.
func (v *View) IsDefault(f *schema.Field, value reflect.Value) bool {
	switch implied := v.Default(f); {
	case !implied.IsValid():
		return false
	case f.Kind == schema.Scalar:
		return f.Meets(v.Base, value, implied)
	default:
		keyer := Keyer{Context: v.Context}
		key := string(keyer.Key(f.Elem, f.Elem.Fields, value))
		return key == string(keyer.Key(f.Elem, f.Elem.Fields, implied))
	}
}

// Blank judges whether a field holds nothing but defaults and what the server fills in.
func (v *View) Blank(f *schema.Field) Verdict {
	switch {
	case v.IsFilled(f):
		return Same
	case f.Kind == schema.Scalar:
		return v.blankScalar(f)
	case wire.Empty(v.Value(f)), f.Kind == schema.Block && v.IsDefault(f, v.Value(f).Elem()):
		return Same
	}
	// Where the API cannot remove a block, an empty one is as blank as it gets.
	staysEmpty := v.Type.Shape == schema.Top && v.Type.Schema.Style == schema.WholeBlocks
	if f.Kind != schema.Block || f.Elem.IsDistinct() && !staysEmpty {
		return Different
	}
	worst, block := Same, v.Within(f)
	for _, member := range f.Elem.Fields {
		worst = max(worst, block.Blank(member))
	}
	return worst
}

func (v *View) blankScalar(f *schema.Field) Verdict {
	switch p := v.Presence(f); {
	case p == schema.Unknown:
		return Doubtful
	case p.IsLost():
		return Assumed
	case p != schema.Present:
		return Same
	}
	return SameIf(!v.Holds(f) || v.IsDefault(f, v.Value(f)))
}

// A Clearing is a way to return a field to the server's default.
type Clearing uint8

// The clearings.
const (
	ByAbsence Clearing = iota
	ByValue            // The field takes its ClearedBy.
	ByMember           // Each field within it is cleared.
)

// Clearing says how to clear a field. In an object that is replaced whole, absence always does.
func (v *View) Clearing(f *schema.Field, w *Want) Clearing {
	switch {
	case w.Whole:
		return ByAbsence
	case f.ClearedBy.IsValid() && !v.IsFilled(f):
		return ByValue
	case f.Kind != schema.Block || f.Access == schema.Immutable:
		return ByAbsence
	}
	block := v.Within(f)
	mustStay := func(member *schema.Field) bool { return member.Access == schema.Managed && block.Holds(member) }
	if f.Elem.ClearsByMember || slices.ContainsFunc(f.Elem.Fields, mustStay) {
		return ByMember
	}
	return ByAbsence
}

// SameStrings reports whether a list of strings means what the Spec's does.
func (v *View) SameStrings(f *schema.Field, want reflect.Value) bool {
	have := schema.StringsOf(v.Value(f))
	inOrder := want.Len() == len(have)
	for i := 0; inOrder && i < len(have); i++ {
		inOrder = f.MeetsText(v.Base, want.Index(i).String(), have[i])
	}
	if inOrder || !f.Unordered {
		return inOrder
	}
	found := make(map[string]bool, want.Len())
	for _, s := range f.Members(want) {
		found[f.Norm(v.Base, s)] = false
	}
	missing := len(found)
	for _, s := range have {
		key := f.Norm(v.Base, s)
		switch seen, wanted := found[key]; {
		case wanted && !seen:
			found[key] = true
			missing--
		case !wanted && (f.ServerAdds == nil || !f.ServerAdds(s)):
			return false
		}
	}
	return missing == 0
}

// MustExist reports whether a block that the Spec names is wanted even if it stays empty.
// In an API of whole blocks, an empty one in a new resource can be a choice.
func (v *View) MustExist(f *schema.Field) bool {
	return f.Elem.IsDistinct() || v.Creating && v.Type.Schema.Style == schema.WholeBlocks
}
