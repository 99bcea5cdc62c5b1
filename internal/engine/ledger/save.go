package ledger

import (
	"maps"
	"reflect"
	"slices"

	"github.com/gcpupdate/gcpupdate/internal/engine/state"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// save gives a struct of the Spec the value of a field, without secrets. With noting, it holds the names of what it lacks.
func save(v *state.View, f *schema.Field, spec reflect.Value, noting bool) {
	v.CopyToSpec(f, spec)
	censorField(v, f, spec, noting)
}

func censorField(v *state.View, f *schema.Field, spec reflect.Value, noting bool) {
	switch given := f.Given(spec); {
	case f.Secret && given.IsValid():
		if spec.Field(f.SpecIndex).SetZero(); noting {
			v.Type.Hold(spec, f.Name)
		}
	case !given.IsValid():
	case f.Kind == schema.Block:
		censor(new(v.Within(f)), given, noting)
	case f.Kind == schema.Items:
		for i := range given.Len() {
			censor(new(v.View(f.Elem, v.Value(f).Index(i))), given.Index(i), noting)
		}
	}
}

func censor(v *state.View, spec reflect.Value, noting bool) {
	for _, f := range v.Type.Fields {
		censorField(v, f, spec, noting)
	}
	if noting {
		noteLacks(v, spec)
	}
}

// noteLacks holds the names of the members of an object itself that no Spec can say.
func noteLacks(v *state.View, spec reflect.Value) {
	for _, f := range v.Type.WithZeros {
		if v.Presence(f) >= schema.Minor {
			v.Type.Hold(spec, f.Name)
		}
	}
	for _, f := range v.Type.Foreign {
		if f.Access != schema.OutputOnly && v.Holds(f) {
			v.Type.Hold(spec, f.Name)
		}
	}
	for _, member := range v.UnknownOf(v.Pointer) {
		v.Type.Hold(spec, member.Name)
	}
}

// Whole returns all of an object as an earlier value.
func Whole(v *state.View) reflect.Value {
	spec := v.Spec()
	censor(v, spec, true)
	return spec
}

// HoldsSecret reports whether there is one within a field.
func HoldsSecret(v *state.View, f *schema.Field) bool {
	if f.Elem == nil || !f.Elem.HasSecret() {
		return false
	}
	spec := reflect.New(v.Type.Spec.Type).Elem()
	save(v, f, spec, true)
	_, secret := Lacking(f.Elem, f.Given(spec))
	return secret
}

// Lacking returns the names of what an earlier object, or list of them, could not keep, and whether any is a secret.
func Lacking(t *schema.Type, before reflect.Value) (names []string, secret bool) {
	var visit func(t *schema.Type, v reflect.Value)
	visit = func(t *schema.Type, v reflect.Value) {
		switch {
		case t == nil || !v.IsValid():
		case v.Kind() == reflect.Slice:
			for i := range v.Len() {
				visit(t, v.Index(i))
			}
		default:
			for name := range maps.Keys(t.Held(v)) {
				names, secret = append(names, name), secret || t.Member(name) != nil && t.Member(name).Secret
			}
			for _, f := range t.Nested {
				visit(f.Elem, f.Given(v))
			}
		}
	}
	visit(t, before)
	slices.Sort(names)
	return slices.Compact(names), secret
}
