package schema

import (
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
	"strings"

	jsonv2 "github.com/go-json-experiment/json"

	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// Given returns the field's value in a struct of the Spec. Either may be invalid, which means absent.
func (f *Field) Given(spec reflect.Value) reflect.Value {
	if !spec.IsValid() {
		return spec
	}
	return f.Unwrap(spec.Field(f.SpecIndex))
}

// IsOmitted reports whether the field's member of a Spec's struct says nothing.
func (f *Field) IsOmitted(member reflect.Value) bool {
	if member.Kind() == reflect.String {
		return member.String() == ""
	}
	return member.IsNil()
}

// Unwrap is [Field.Given] for the field's member of a Spec's struct.
func (f *Field) Unwrap(member reflect.Value) reflect.Value {
	switch {
	case member.Kind() == reflect.Pointer:
		return member.Elem()
	case f.IsOmitted(member):
		return reflect.Value{}
	}
	return member
}

// OrEmpty returns a Spec's struct, or an empty one in place of an invalid value.
func (t *Type) OrEmpty(spec reflect.Value) reflect.Value {
	if spec.IsValid() {
		return spec
	}
	return reflect.Zero(t.Spec.Type)
}

// ClearList returns the Clear list of a Spec's struct, which may be invalid.
func (t *Type) ClearList(spec reflect.Value) []string {
	if spec.IsValid() {
		if nulls := spec.Field(t.clear); nulls.Len() > 0 {
			return StringsOf(nulls)
		}
	}
	return nil
}

// Held returns the members of a Spec's struct, which may be invalid, that are newer than the Spec.
func (t *Type) Held(spec reflect.Value) map[string]json.RawMessage {
	if spec.IsValid() && t.held >= 0 {
		if held := spec.Field(t.held); !held.IsNil() {
			return wire.As[map[string]json.RawMessage](held)
		}
	}
	return nil
}

// Hold adds a member with no value to those of a Spec's struct.
func (t *Type) Hold(spec reflect.Value, name string) {
	if t.Held(spec) == nil {
		spec.Field(t.held).Set(reflect.ValueOf(map[string]json.RawMessage{}))
	}
	t.Held(spec)[name] = json.RawMessage("null")
}

// WithoutHeld returns a shallow copy of a Spec's struct that holds no such members.
func (t *Type) WithoutHeld(spec reflect.Value) reflect.Value {
	out := reflect.New(spec.Type()).Elem()
	out.Set(spec)
	out.Field(t.held).SetZero()
	return out
}

// SetClearList sets the Clear list of a Spec's struct.
func (t *Type) SetClearList(spec reflect.Value, nulls []string) {
	slices.Sort(nulls)
	spec.Field(t.clear).Set(reflect.ValueOf(nulls))
}

// Removes reports whether a Spec's item of a keyed list, which may be invalid, is a removal.
func (t *Type) Removes(spec reflect.Value) bool { return spec.IsValid() && spec.Field(t.remove).Bool() }

// SetRemove makes a Spec's item a removal.
func (t *Type) SetRemove(spec reflect.Value) { spec.Field(t.remove).SetBool(true) }

// OnlyRemoves reports whether a Spec's item does nothing but remove items within it.
func (t *Type) OnlyRemoves(spec reflect.Value) (removes bool) {
	for _, f := range t.Fields {
		want := f.Given(spec)
		if !want.IsValid() || f.IsKey {
			continue
		}
		if !f.IsKeyed() {
			return false
		}
		for i := range want.Len() {
			if removes = f.Elem.Removes(want.Index(i)); !removes {
				return false
			}
		}
	}
	return removes && !t.marksContent(spec)
}

// OnlyAdjusts reports whether a Spec's item only adjusts or clears fields, and so makes no claim on the item.
func (t *Type) OnlyAdjusts(spec reflect.Value) bool {
	adjusts := t.ClearList(spec) != nil
	for _, f := range t.Fields {
		if want := f.Given(spec); want.IsValid() && !f.IsKey {
			if adjusts = f.Adjusts || f.AdjustsAtZero && want.IsZero(); !adjusts {
				return false
			}
		}
	}
	return adjusts && !t.marksContent(spec)
}

// Yielded reports whether the Spec's value for a field is a zero that only says "not this side".
func (t *Type) Yielded(spec reflect.Value, f *Field) bool {
	if want := f.Given(spec); !f.Yields || !want.IsValid() || !want.IsZero() {
		return false
	}
	isOurs := func(side []Ref) bool { return side[0][0] == f }
	isChosen := func(side []Ref) bool {
		other := side[0][0].Given(spec)
		return other.IsValid() && (other.Kind() == reflect.Struct || !other.IsZero())
	}
	return slices.ContainsFunc(t.OneOf, func(c Choice) bool { return slices.ContainsFunc(c, isOurs) && slices.ContainsFunc(c, isChosen) })
}

// Named reports whether a Spec's struct gives the field at a path a value.
func (t *Type) Named(spec reflect.Value, r Ref) bool {
	v := spec
	for _, f := range r {
		v = f.Given(v)
	}
	return v.IsValid() && !t.Yielded(spec, r[0])
}

// Label names one of Google's items in a path.
func (t *Type) Label(b link.Base, item reflect.Value, index int) string {
	if t.label != nil {
		return t.label(Address(item))
	}
	const shown = 3
	var words []string
	for _, f := range t.Key {
		switch v := item.Field(f.Index); {
		case v.IsZero():
		case f.Kind == Strings:
			keys := StringsOf(v)
			if len(keys) > shown {
				keys = append(keys[:shown:shown], "...")
			}
			words = append(words, strings.Join(keys, ","))
		case v.Kind() == reflect.Int64:
			words = append(words, strconv.FormatInt(v.Int(), 10))
		case strings.Contains(v.String(), "/") && f.Text.EmptyClears:
			words = append(words, b.Short(v.String()))
		default:
			words = append(words, v.String())
		}
	}
	if words == nil {
		return strconv.Itoa(index)
	}
	return strings.Join(words, " ")
}

// SpecLabel is [Type.Label] for an item of the Spec, which need not be valid.
func (t *Type) SpecLabel(b link.Base, spec reflect.Value, index int) string {
	item := reflect.New(t.Type).Elem()
	for _, f := range t.Fields {
		if f.IsKey || f.Access == Arranged {
			// These hold only strings, integers and flags, which cannot fail to encode.
			data, _ := json.Marshal(spec.Field(f.SpecIndex).Interface())
			_ = jsonv2.Unmarshal(data, Address(item.Field(f.Index)), unquotedIntegers)
		}
	}
	return t.Label(b, item, index)
}

// unquotedIntegers reads a Spec's integers into the fields for which Google's structs expect quotes.
var unquotedIntegers = jsonv2.WithUnmarshalers(jsonv2.UnmarshalFunc(func(data []byte, n *int64) error { return json.Unmarshal(data, n) }))

// StringsOf returns a []string.
func StringsOf(v reflect.Value) []string { return wire.As[[]string](v) }

// MapOf returns a map[string]string, or nil for an invalid value.
func MapOf(v reflect.Value) map[string]string {
	if !v.IsValid() {
		return nil
	}
	return wire.As[map[string]string](v)
}
