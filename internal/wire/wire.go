// Package wire reads and writes the structs of google.golang.org/api by their
// JSON names, along with the two lists that decide what they send. It also
// serves Specs, which have the same tags and neither list.
package wire

import (
	"reflect"
	"slices"
	"strings"
	"sync"
)

// A Field is a member that has a JSON name.
type Field struct {
	Name   string
	GoName string // what ForceSendFields and NullFields take
	Index  int
	Type   reflect.Type
	Quoted bool   // a number that travels as a string
	Format string // the api tag of a Spec's field
}

// A Struct describes a struct type.
type Struct struct {
	Type   reflect.Type
	Fields []*Field
	byName map[string]*Field
	refs   []int // the members that a shallow copy would share
	hidden []int // the other members that have no JSON name, such as ServerResponse
	force  int   // the index of ForceSendFields, or -1
	null   int
}

var structs sync.Map

// Of returns the description of the struct type t.
func Of(t reflect.Type) *Struct {
	if s, ok := structs.Load(t); ok {
		return s.(*Struct)
	}
	s := &Struct{Type: t, byName: map[string]*Field{}, force: -1, null: -1}
	for i := range t.NumField() {
		member := t.Field(i)
		if !member.IsExported() {
			continue
		}
		if IsRef(member.Type.Kind()) {
			s.refs = append(s.refs, i)
		}
		name, options, _ := strings.Cut(member.Tag.Get("json"), ",")
		switch names := member.Type == reflect.TypeFor[[]string](); {
		case names && member.Name == "ForceSendFields":
			s.force = i
		case names && member.Name == "NullFields":
			s.null = i
		case name != "" && name != "-":
			f := &Field{name, member.Name, i, member.Type, strings.HasSuffix(options, "string"), member.Tag.Get("api")}
			s.Fields, s.byName[name] = append(s.Fields, f), f
		default:
			s.hidden = append(s.hidden, i)
		}
	}
	cached, _ := structs.LoadOrStore(t, s)
	return cached.(*Struct)
}

// IsGoogle reports whether the struct has ForceSendFields and NullFields.
func (s *Struct) IsGoogle() bool { return s.force >= 0 && s.null >= 0 }

// Field returns the field with a JSON name, or nil.
func (s *Struct) Field(name string) *Field { return s.byName[name] }

// Names returns the JSON names.
func (s *Struct) Names() []string {
	names := make([]string, len(s.Fields))
	for i, f := range s.Fields {
		names[i] = f.Name
	}
	return names
}

// Forced returns the ForceSendFields of the addressable struct v.
func (s *Struct) Forced(v reflect.Value) *[]string { return list(v, s.force) }

// Nulls returns the NullFields of the addressable struct v.
func (s *Struct) Nulls(v reflect.Value) *[]string { return list(v, s.null) }

func list(v reflect.Value, index int) *[]string {
	if index < 0 {
		return new([]string) // A struct with no fields has neither list.
	}
	return v.Field(index).Addr().Interface().(*[]string)
}

// ExactMark is the entry of a struct's ForceSendFields which promises that the list
// names every zero that the struct was decoded with. It is no Go name, so Google's
// client ignores it, and a list that a caller wrote never has it. It survives an
// append and a deep copy, and goes when the list is replaced.
const ExactMark = "(all zeros)"

// Exact reports whether v lists its zeros.
func (s *Struct) Exact(v reflect.Value) bool { return lists(v, s.force, ExactMark) }

// onlyMark is shared by the copies that force nothing. It has no room, so an append leaves it as it is.
var onlyMark = reflect.ValueOf([]string{ExactMark})

// DetachForced gives the shallow copy v a ForceSendFields that the original cannot change.
func (s *Struct) DetachForced(v reflect.Value) {
	switch forced := names(v, s.force); {
	case forced == nil:
	case len(forced) == 1 && forced[0] == ExactMark:
		v.Field(s.force).Set(onlyMark)
	default:
		*s.Forced(v) = slices.Clone(forced)
	}
}

// Strip removes from the shallow copy v its NullFields, and what else is not JSON, such as the server's response.
func (s *Struct) Strip(v reflect.Value) {
	if s.IsGoogle() {
		v.Field(s.null).SetZero()
	}
	for _, i := range s.hidden {
		v.Field(i).SetZero()
	}
}

// IsForced reports whether v sends f even when it is empty.
func (s *Struct) IsForced(v reflect.Value, f *Field) bool {
	return lists(v, s.force, f.GoName)
}

func lists(v reflect.Value, index int, name string) bool {
	return slices.Contains(names(v, index), name)
}

func names(v reflect.Value, index int) []string {
	if index < 0 {
		return nil
	}
	return As[[]string](v.Field(index))
}

// As returns what v holds, or a zero if that is no T. Unlike Interface, it does not allocate.
func As[T any](v reflect.Value) T {
	held, _ := reflect.TypeAssert[T](v)
	return held
}

// IsNull reports whether v sends f as null.
func (s *Struct) IsNull(v reflect.Value, f *Field) bool {
	return lists(v, s.null, f.GoName)
}

// NullKeys returns the keys of the map f that v sends as null.
func (s *Struct) NullKeys(v reflect.Value, f *Field) (keys []string) {
	for _, null := range *s.Nulls(v) {
		if key, ok := strings.CutPrefix(null, f.GoName+"."); ok {
			keys = append(keys, key)
		}
	}
	return keys
}

// Sends reports whether v puts a value, other than null, on the wire for f.
func (s *Struct) Sends(v reflect.Value, f *Field) bool {
	return !Empty(v.Field(f.Index)) || s.IsForced(v, f) && canForce(f) && !s.IsNull(v, f)
}

// A Glance answers [Struct.Sends] for many fields of a struct that does not change, and reads its list once.
type Glance struct {
	s      *Struct
	v      reflect.Value
	forced []string
	// Exact is [Struct.Exact].
	Exact bool
}

// Glance looks at v.
func (s *Struct) Glance(v reflect.Value) Glance {
	g := Glance{s: s, v: v, forced: names(v, s.force)}
	if g.Exact = slices.Contains(g.forced, ExactMark); g.Exact && len(g.forced) == 1 {
		g.forced = nil
	}
	return g
}

// Sends is [Struct.Sends].
func (g *Glance) Sends(f *Field) bool {
	return !Empty(g.v.Field(f.Index)) || slices.Contains(g.forced, f.GoName) && g.s.Sends(g.v, f)
}

// Set makes v send value for f. It forces only an empty value, since a struct
// with any forced field encodes much more slowly.
func (s *Struct) Set(v reflect.Value, f *Field, value reflect.Value) {
	s.Unset(v, f)
	v.Field(f.Index).Set(value)
	if Empty(value) {
		s.Force(v, f)
	}
}

// Force makes v send f even when it is empty.
func (s *Struct) Force(v reflect.Value, f *Field) {
	if forced := s.Forced(v); canForce(f) && !slices.Contains(*forced, f.GoName) {
		*forced = append(*forced, f.GoName)
	}
}

// Unset makes v leave f out.
func (s *Struct) Unset(v reflect.Value, f *Field) {
	v.Field(f.Index).SetZero()
	for _, index := range [...]int{s.force, s.null} {
		if lists(v, index, f.GoName) {
			listed := list(v, index)
			*listed = slices.DeleteFunc(*listed, func(name string) bool { return name == f.GoName })
		}
	}
}

// SetNull makes v send f as null.
func (s *Struct) SetNull(v reflect.Value, f *Field) {
	s.Unset(v, f)
	nulls := s.Nulls(v)
	*nulls = append(*nulls, f.GoName)
}

// SetKey makes v send an entry of the map f: value, or null if that is invalid.
func (s *Struct) SetKey(v reflect.Value, f *Field, key string, value reflect.Value) {
	entries := v.Field(f.Index)
	if entries.IsNil() {
		entries.Set(reflect.MakeMap(f.Type))
	}
	entries.SetMapIndex(reflect.ValueOf(key), value)
	if !value.IsValid() {
		// Google's client drops an empty map, null keys and all, unless it is forced.
		s.Force(v, f)
		nulls := s.Nulls(v)
		*nulls = append(*nulls, f.GoName+"."+key)
	}
}

// Enter returns the struct that f of v points to, making it if it is nil.
func (s *Struct) Enter(v reflect.Value, f *Field) reflect.Value {
	if v.Field(f.Index).IsNil() {
		s.Set(v, f, reflect.New(f.Type.Elem()))
	}
	return v.Field(f.Index).Elem()
}

// Google's client ignores ForceSendFields for a nil pointer or interface.
func canForce(f *Field) bool {
	return f.Type.Kind() != reflect.Pointer && f.Type.Kind() != reflect.Interface
}

// Empty reports whether omitempty leaves v out.
func Empty(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.String, reflect.Slice, reflect.Map:
		return v.Len() == 0
	case reflect.Pointer:
		return v.IsNil()
	}
	return v.IsZero()
}

// IsStructPointer reports whether t points to a struct.
func IsStructPointer(t reflect.Type) bool {
	return t.Kind() == reflect.Pointer && t.Elem().Kind() == reflect.Struct
}

// At follows a path of JSON names from the struct v, and returns the struct that
// holds the last one. With create it makes the structs on the way; without,
// it reads a nil one as empty.
func At(v reflect.Value, path string, create bool) (reflect.Value, *Struct, *Field) {
	for {
		name, rest, more := strings.Cut(path, ".")
		s := Of(v.Type())
		f := s.Field(name)
		switch {
		case !more:
			return v, s, f
		case create || !v.Field(f.Index).IsNil():
			v = s.Enter(v, f)
		default:
			v = reflect.New(f.Type.Elem()).Elem()
		}
		path = rest
	}
}
