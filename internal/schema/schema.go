// Package schema describes a resource to the engine: how Google's structs pair
// with the Spec's, and the rules of each field. [Rules] is how a resource states
// them, and [Type] and [Field] are what the engine reads.
package schema

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"sync"

	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// A Style is how an API takes an update.
type Style uint8

// The styles.
const (
	// MergePatch merges objects and replaces lists.
	MergePatch Style = iota
	// WholeBlocks replaces each field of a [Top] object whole, and has no way to send the others.
	// Its messages are protobufs, in which most zeros mean the same as no value.
	WholeBlocks
)

// A Schema is the types of one resource. It never changes once it is made.
type Schema struct {
	Root  *Type
	Style Style

	// types are by Google's struct, and bySpec by the Spec's.
	types, bySpec map[reflect.Type]*Type
	errs          []error
}

// Declared holds the schemas of the linked resources, for the generator of their comments.
var Declared []func() *Schema

// Declare is [New] at first use, for a package's variable.
func Declare[R, S any](style Style, tables func() []Table) func() *Schema {
	get := sync.OnceValue(func() *Schema { return New[R, S](style, tables()...) })
	Declared = append(Declared, get)
	return get
}

// New describes Google's struct R, whose Spec is S.
func New[R, S any](style Style, tables ...Table) *Schema {
	s := &Schema{Style: style, types: map[reflect.Type]*Type{}, bySpec: map[reflect.Type]*Type{}}
	s.Root = s.describe(reflect.TypeFor[R](), reflect.TypeFor[S]())
	s.Root.Shape = Top
	for _, table := range tables {
		table(s)
	}
	for _, t := range s.types {
		t.orderFields()
	}
	return s
}

// TypeOfSpec returns the description that has a struct of the Spec, or nil.
func (s *Schema) TypeOfSpec(spec reflect.Type) *Type { return s.bySpec[spec] }

// TypeNamed returns the description of the struct that Google calls so, or nil.
func (s *Schema) TypeNamed(name string) *Type {
	for _, t := range s.types {
		if t.Name() == name {
			return t
		}
	}
	return nil
}

// Verify reports each rule that does not suit its field, and each field of the
// linked client that is neither in the Spec nor output only.
func (s *Schema) Verify() error {
	errs := slices.Clone(s.errs)
	for _, t := range s.types {
		if t.IsKeyed() && t.Key == nil {
			errs = append(errs, fmt.Errorf("%s can be removed from its list, but has no key", t.Name()))
		}
		for _, f := range t.Foreign {
			if f.Access != OutputOnly {
				errs = append(errs, fmt.Errorf("%s.%s is unclassified: run go generate, or list it as output only", t.Name(), f.Name))
			}
		}
	}
	return errors.Join(errs...)
}

func (s *Schema) describe(google, spec reflect.Type) *Type {
	if t := s.types[google]; t != nil {
		return t
	}
	t := &Type{Struct: wire.Of(google), Schema: s, Spec: wire.Of(spec), Empty: reflect.New(google), byName: map[string]*Field{}, remove: -1, held: -1}
	s.types[google], s.bySpec[spec] = t, t
	t.clear = t.Spec.Field("clear").Index
	if held := t.Spec.Field("held"); held != nil {
		t.held = held.Index
	}
	if remove := t.Spec.Field("remove"); remove != nil {
		t.remove = remove.Index
	}
	for _, member := range t.Struct.Fields {
		f := &Field{Field: member, Kind: Foreign}
		if inSpec := t.Spec.Field(f.Name); inSpec != nil && inSpec.Format != "-" {
			s.describeField(f, inSpec)
			t.Fields = append(t.Fields, f)
		} else {
			t.Foreign = append(t.Foreign, f)
		}
		if wire.IsRef(f.Type.Kind()) {
			t.refs = append(t.refs, f)
		}
		if f.Elem != nil {
			t.Nested = append(t.Nested, f)
		}
		t.byName[f.Name], f.Ref = f, Ref{f}
	}
	return t
}

func (s *Schema) describeField(f *Field, inSpec *wire.Field) {
	f.SpecIndex, f.Kind, f.isFloat32 = inSpec.Index, Scalar, inSpec.Format == "float"
	f.ZeroIsNone = s.Style == WholeBlocks
	switch t := f.Type; {
	case wire.IsStructPointer(t):
		f.Kind, f.Elem = Block, s.describe(t.Elem(), inSpec.Type.Elem())
	case t.Kind() == reflect.Slice && wire.IsStructPointer(t.Elem()):
		f.Kind, f.Elem = Items, s.describe(t.Elem().Elem(), inSpec.Type.Elem())
	case t.Kind() == reflect.Slice:
		f.Kind, f.IsEnum = Strings, inSpec.Type.Elem() != t.Elem()
	case t.Kind() == reflect.Map:
		f.Kind = Map
	case inSpec.Type.Kind() == reflect.String:
		f.Text, f.IsEnum = enum, true
	case inSpec.Format == "duration":
		f.Text = duration
	}
	// No number of these resources can be negative unless its rules say so.
	switch inSpec.Format {
	case "int32":
		f.most = math.MaxInt32
	case "uint32":
		f.most = math.MaxUint32
	default:
		f.most = math.MaxInt64
	}
}

// orderFields puts each field after those that its rules may read.
func (t *Type) orderFields() {
	rank := func(f *Field) int {
		switch {
		case f.Kind != Scalar:
			return 2
		case f.readsOthers:
			return 1
		}
		return 0
	}
	slices.SortStableFunc(t.Fields, func(a, b *Field) int { return rank(a)/2 - rank(b)/2 })
	t.MergeOrder = slices.SortedStableFunc(slices.Values(t.Fields), func(a, b *Field) int { return rank(a) - rank(b) })
	t.WithZeros = slices.DeleteFunc(slices.Clone(t.Fields), func(f *Field) bool { return f.Judge == nil })
}
