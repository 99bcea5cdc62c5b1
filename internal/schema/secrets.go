package schema

import (
	"reflect"
	"slices"

	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// Hidden stands in for a secret.
const Hidden = "(secret)"

// HasSecret reports whether t, or anything within it, has a secret.
func (t *Type) HasSecret() bool {
	return slices.ContainsFunc(t.Fields, func(f *Field) bool { return f.Secret || f.Elem != nil && f.Elem.HasSecret() })
}

// Hide replaces the secrets of one of Google's structs, and returns them. It changes no memory that the struct refers to.
func (t *Type) Hide(v reflect.Value) (secrets []string) {
	for _, f := range t.Fields {
		switch value := v.Field(f.Index); {
		case !f.Secret || wire.Empty(value):
		case f.Kind == Strings:
			secrets = append(secrets, StringsOf(value)...)
			value.Set(reflect.ValueOf([]string{Hidden}))
		default:
			secrets = append(secrets, value.String())
			value.SetString(Hidden)
		}
	}
	return secrets
}

// Redact hides the secrets anywhere within a body, in place, and returns them.
func (s *Schema) Redact(body any) (secrets []string) {
	wire.Walk(reflect.ValueOf(body), func(described *wire.Struct, v reflect.Value) {
		if t := s.types[described.Type]; t != nil {
			secrets = append(secrets, t.Hide(v)...)
		}
	})
	return secrets
}

// StripSecrets removes the secrets from a Spec, in place.
func (s *Schema) StripSecrets(spec any) {
	wire.Walk(reflect.ValueOf(spec), func(described *wire.Struct, v reflect.Value) {
		for _, f := range s.bySpec[described.Type].Fields {
			if f.Secret {
				v.Field(f.SpecIndex).SetZero()
			}
		}
	})
}

// StripUnusable removes from a Spec, in place, the fields that are of no use without a secret beside them, and returns their names.
func (s *Schema) StripUnusable(spec any) (names []string) {
	wire.Walk(reflect.ValueOf(spec), func(described *wire.Struct, v reflect.Value) {
		t := s.bySpec[described.Type]
		hasSecret := slices.ContainsFunc(t.Fields, func(f *Field) bool { return f.Secret })
		for _, f := range t.Fields {
			if hasSecret && f.OneWay != "" && f.Given(v).IsValid() {
				v.Field(f.SpecIndex).SetZero()
				names = append(names, f.Name)
			}
		}
	})
	return names
}

// StripHeld removes from a Spec, in place, the members that its structs lack.
func (s *Schema) StripHeld(spec any) {
	wire.Walk(reflect.ValueOf(spec), func(described *wire.Struct, v reflect.Value) { v.Field(s.bySpec[described.Type].held).SetZero() })
}
