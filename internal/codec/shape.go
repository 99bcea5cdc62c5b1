package codec

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// A kind is a way to read and write a value.
type kind uint8

const (
	kindOther kind = iota // left to encoding/json
	kindString
	kindBool
	kindInt
	kindQuotedInt
	kindQuotedUint
	kindFloat
	kindRaw
	kindPointer
	kindList
	kindStrings    // a []string, which needs no reflection
	kindQuotedList // a googleapi.Int64s or Uint64s, which is never null
	kindMap
	kindObject
)

// A shape is all that the codec needs to know of a type. It never changes once it is cached.
type shape struct {
	kind kind
	typ  reflect.Type
	elem *shape // of a pointer, list or map

	// The rest describes an object.
	id         int          // the index of its slab in a decoder
	slabType   reflect.Type // a slice of it
	fields     []field      // in the struct's order
	sorted     []field      // by name, as Google writes a struct that has forced or null fields
	byInitial  *[initials][]*field
	floatLists []int // the fields that Google's UnmarshalJSON never leaves nil
	forced     int   // the index of ForceSendFields, or -1 in a struct without fields
	nulls      int
}

type field struct {
	kind   kind // the shape's, to save a load
	index  int
	shape  *shape
	goName string
	name   string
	label  string // the name in quotes, and a colon
}

// Names are looked up by the low bits of their first letter, which its case does not change.
const initials = 32

// leadsToObject reports whether s is one of Google's structs, or pointers, lists and maps around one.
func (s *shape) leadsToObject() bool {
	for s.elem != nil {
		s = s.elem
	}
	return s.kind == kindObject
}

// mayMean reports whether encoding/json takes a name for one of the fields, whatever its case.
func (s *shape) mayMean(name []byte) bool {
	if len(name) == 0 || name[0] >= utf8.RuneSelf {
		return fieldLike(wire.Of(s.typ), name) != nil
	}
	written := string(name)
	return slices.ContainsFunc(s.byInitial[name[0]%initials], func(f *field) bool { return strings.EqualFold(f.name, written) })
}

var (
	shapes sync.Map // from a reflect.Type to its finished shape

	building sync.Mutex
	objects  = map[reflect.Type]*shape{} // with the unfinished ones, since a type can hold itself
)

func shapeOf(t reflect.Type) *shape {
	if s, ok := shapes.Load(t); ok {
		return s.(*shape)
	}
	building.Lock()
	defer building.Unlock()
	s := build(t, false)
	shapes.Store(t, s)
	return s
}

var (
	bareKinds = map[reflect.Type]kind{
		reflect.TypeFor[string]():   kindString,
		reflect.TypeFor[bool]():     kindBool,
		reflect.TypeFor[int64]():    kindInt,
		reflect.TypeFor[float64]():  kindFloat,
		reflect.TypeFor[[]string](): kindStrings,
	}
	// The types of googleapi go by name, since that package links net/http.
	googleapiKinds = map[string]kind{"RawMessage": kindRaw, "Int64s": kindQuotedList, "Uint64s": kindQuotedList}
	quotedKinds    = map[reflect.Type]kind{
		reflect.TypeFor[int64]():  kindQuotedInt,
		reflect.TypeFor[uint64](): kindQuotedUint,
	}
)

func build(t reflect.Type, quoted bool) *shape {
	s := &shape{kind: bareKinds[t], typ: t}
	if quoted {
		s.kind = quotedKinds[t]
	} else if t.PkgPath() == "google.golang.org/api/googleapi" {
		s.kind = googleapiKinds[t.Name()]
	}
	switch {
	case s.kind == kindQuotedList:
		s.elem = build(t.Elem(), true)
	case s.kind != kindOther:
	case isGenerated(t):
		return buildObject(t)
	case t.Name() != "": // It may have methods.
	case t.Kind() == reflect.Pointer:
		s.kind, s.elem = kindPointer, build(t.Elem(), quoted)
	case t.Kind() == reflect.Slice && t.Elem().Kind() != reflect.Uint8:
		s.kind, s.elem = kindList, build(t.Elem(), false)
	case t.Kind() == reflect.Map && t.Key() == reflect.TypeFor[string]():
		s.kind, s.elem = kindMap, build(t.Elem(), false)
	}
	return s
}

// isGenerated reports whether t is a struct whose JSON methods Google's generator wrote.
// A struct from elsewhere can have the same two lists and mean something else.
func isGenerated(t reflect.Type) bool {
	if t.Kind() != reflect.Struct || !strings.HasPrefix(t.PkgPath(), "google.golang.org/api/") {
		return false
	}
	return wire.Of(t).IsGoogle() || t.NumField() == 0
}

func buildObject(t reflect.Type) *shape {
	if s := objects[t]; s != nil {
		return s
	}
	s := &shape{
		kind: kindObject, typ: t, id: len(objects), slabType: reflect.SliceOf(t), byInitial: new([initials][]*field),
		forced: indexOf(t, "ForceSendFields"), nulls: indexOf(t, "NullFields"),
	}
	objects[t] = s
	hasUnmarshal := reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]())
	for _, f := range wire.Of(t).Fields {
		of := build(f.Type, f.Quoted)
		s.fields = append(s.fields, field{of.kind, f.Index, of, f.GoName, f.Name, string(appendString(nil, f.Name)) + ":"})
		if hasUnmarshal && f.Type == reflect.TypeFor[[]float64]() {
			s.floatLists = append(s.floatLists, f.Index)
		}
	}
	for i, f := range s.fields {
		bucket := &s.byInitial[f.name[0]%initials]
		*bucket = append(*bucket, &s.fields[i])
	}
	byName := func(a, b field) int { return strings.Compare(a.name, b.name) }
	if s.sorted = s.fields; !slices.IsSortedFunc(s.fields, byName) {
		s.sorted = slices.SortedFunc(slices.Values(s.fields), byName)
	}
	return s
}

func indexOf(t reflect.Type, name string) int {
	if f, ok := t.FieldByName(name); ok {
		return f.Index[0]
	}
	return -1
}

// isEmpty reports whether omitempty leaves out v, which is of this kind.
func (k kind) isEmpty(v reflect.Value) bool {
	switch k {
	case kindString:
		return v.String() == ""
	case kindBool:
		return !v.Bool()
	case kindInt, kindQuotedInt:
		return v.Int() == 0
	case kindFloat:
		return v.Float() == 0
	case kindPointer:
		return v.IsNil()
	case kindList, kindStrings:
		return v.Len() == 0
	}
	return wire.Empty(v)
}
