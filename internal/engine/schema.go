package engine

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/gcpupdate/gcpupdate/internal/text"
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// A Schema pairs Google's types with a Spec's, and holds their rules.
type Schema struct {
	root  *node
	nodes map[reflect.Type]*node
	// blocks says that the API replaces each field of a Top object whole, and keeps an emptied one as {}.
	blocks bool
	errs   []error
}

type kind uint8

const (
	scalar  kind = iota
	object       // a pointer to a struct
	strs         // a list of strings
	items        // a list of objects
	entries      // a map of strings
	foreign      // a field that the Spec lacks: output only, or newer than the Spec
)

// A node is one of Google's struct types.
type node struct {
	*wire.Struct
	schema   *Schema
	specType *wire.Struct
	empty    reflect.Value // shared, so never written
	fields   []*field      // those of the Spec, scalars first
	others   []*field      // those that the Spec lacks
	zeros    []*field      // those with a Zero rule
	refs     []*field      // those that a shallow copy would share
	byName   map[string]*field
	clear    int // the index of the Spec's Clear
	remove   int // and of its Remove, or -1

	key                             []*field
	position                        *field
	revisit                         []string
	top, distinct, atomic, byMember bool
	oneOf                           [][]side
	forbid                          []forbid
	label                           func(o any) string
	spared                          func(o any) bool
	keptIf                          func(o any, field string) bool
	check                           func(*frame)
	arrange                         func(*list)
}

type field struct {
	*wire.Field
	self    [1]*field // the ref of just this field
	kind    kind
	spec    int // the index in the Spec's struct
	elem    *node
	text    Text
	float32 bool
	limits  [2]float64

	implied, reset reflect.Value
	filled         func(root, o any, value reflect.Value) bool
	zero, required func(root, o any, exact bool) Presence
	means          func(o any, value string) bool
	spare          func(key string) bool
	managed        string

	isKey, isEnum, set, outputOnly, createOnly, immutable, unclearable, secret, writeOnly, kept, protected, yields, knob bool
}

// A ref is a path of fields, and a side is one side of an either/or.
type (
	ref  []*field
	side []ref
)

func (r ref) last() *field { return r[len(r)-1] }

func (r ref) String() (path string) {
	for _, f := range r {
		path = text.Join(path, f.Name)
	}
	return path
}

// NewSchema describes the resource R, whose Spec is S. With blocks, the API
// replaces each field of a Top object whole. Without, it takes a merge patch.
func NewSchema[R, S any](blocks bool, tables ...Table) *Schema {
	s := &Schema{nodes: map[reflect.Type]*node{}, blocks: blocks}
	s.root = s.describe(reflect.TypeFor[R](), reflect.TypeFor[S]())
	for _, table := range tables {
		if n := s.nodes[table.describes()]; n != nil {
			table.compile(n)
		} else {
			s.errs = append(s.errs, fmt.Errorf("%s has rules but is no part of the resource", table.describes()))
		}
	}
	return s
}

func (s *Schema) describe(google, spec reflect.Type) *node {
	if n := s.nodes[google]; n != nil {
		return n
	}
	n := &node{Struct: wire.Of(google), schema: s, specType: wire.Of(spec), byName: map[string]*field{}, remove: -1}
	s.nodes[google] = n
	n.empty = reflect.New(google).Elem()
	*n.Forced(n.empty) = []string{wire.ExactMark}
	n.clear = n.specType.Field("clear").Index
	if remove := n.specType.Field("remove"); remove != nil {
		n.remove = remove.Index
	}
	for _, member := range n.Fields {
		f := &field{Field: member, kind: foreign}
		if twin := n.specType.Field(f.Name); twin != nil && twin.Format != "-" {
			s.describeField(f, twin)
			n.fields = append(n.fields, f)
		} else {
			n.others = append(n.others, f)
		}
		if wire.IsRef(f.Type.Kind()) {
			n.refs = append(n.refs, f)
		}
		n.byName[f.Name], f.self[0] = f, f
	}
	// The rules of an object or a list may read the scalars above it.
	slices.SortStableFunc(n.fields, func(a, b *field) int { return int(min(a.kind, object)) - int(min(b.kind, object)) })
	return n
}

func (s *Schema) describeField(f *field, twin *wire.Field) {
	f.spec, f.kind, f.float32 = twin.Index, scalar, twin.Format == "float"
	switch t := f.Type; {
	case wire.IsStructPointer(t):
		f.kind, f.elem = object, s.describe(t.Elem(), twin.Type.Elem())
	case t.Kind() == reflect.Slice && wire.IsStructPointer(t.Elem()):
		f.kind, f.elem = items, s.describe(t.Elem().Elem(), twin.Type.Elem())
	case t.Kind() == reflect.Slice:
		f.kind, f.isEnum = strs, twin.Type.Elem() != t.Elem()
	case t.Kind() == reflect.Map:
		f.kind = entries
	case twin.Type.Kind() == reflect.String:
		f.text, f.isEnum = enum, true
	case twin.Format == "duration":
		f.text = duration
	}
	// No number of these resources can be negative unless its rules say so.
	switch twin.Format {
	case "int32":
		f.limits[1] = math.MaxInt32
	case "uint32":
		f.limits[1] = math.MaxUint32
	default:
		f.limits[1] = math.MaxInt64
	}
}

// Verify reports each rule whose path does not resolve, and each field of the
// linked client that is neither in the Spec nor output only.
func (s *Schema) Verify() error {
	errs := slices.Clone(s.errs)
	for _, n := range s.nodes {
		for _, f := range n.others {
			if !f.outputOnly {
				errs = append(errs, fmt.Errorf("%s.%s is unclassified: run go generate, or list it as output only", n.Type.Name(), f.Name))
			}
		}
	}
	return errors.Join(errs...)
}

// Updatable returns the paths of the fields of Top objects that an update can change.
func (s *Schema) Updatable() (paths []string) {
	var collect func(n *node, parent string)
	collect = func(n *node, parent string) {
		for _, f := range n.fields {
			if path := text.Join(parent, f.Name); f.kind == object && f.elem.top {
				collect(f.elem, path)
			} else if !f.immutable && !f.createOnly {
				paths = append(paths, path)
			}
		}
	}
	collect(s.root, "")
	return paths
}

// Ignores reports whether a document may hold a member that the Spec's struct lacks.
func (s *Schema) Ignores(spec reflect.Type, name string) bool {
	for _, n := range s.nodes {
		if f := n.byName[name]; n.specType.Type == spec && f != nil {
			return f.outputOnly
		}
	}
	return false
}

// lookup follows a path of JSON names, through lists too.
func (n *node) lookup(path string) (ref, error) {
	r := make(ref, 0, strings.Count(path, ".")+1)
	for name := range strings.SplitSeq(path, ".") {
		if n == nil {
			return nil, fmt.Errorf("%s has no fields", r)
		}
		f := n.byName[name]
		if f == nil {
			return nil, fmt.Errorf("there is no field %q%s", name, text.Suggest(name, n.Names()))
		}
		r, n = append(r, f), f.elem
	}
	return r, nil
}

// ref is lookup for the paths in our own code.
func (n *node) ref(path string) ref {
	if f := n.byName[path]; f != nil {
		return f.self[:]
	}
	r, err := n.lookup(path)
	if err != nil {
		panic(fmt.Sprintf("engine: %s.%s: %v", n.Type.Name(), path, err))
	}
	return r
}

// keyed reports whether a list of n merges by key.
func (n *node) keyed() bool { return n.remove >= 0 }

// shared returns the field that gives an item several keys, or nil.
func (n *node) shared() *field {
	if n.keyed() && n.key[0].kind == strs {
		return n.key[0]
	}
	return nil
}

// deref returns the struct that a pointer leads to, or an empty one for nil.
func (n *node) deref(pointer reflect.Value) reflect.Value {
	if !pointer.IsValid() || pointer.IsNil() {
		return n.empty
	}
	return pointer.Elem()
}

// holder returns the struct, within v, that has the last field of r.
func (n *node) holder(v reflect.Value, r ref) (*node, reflect.Value) {
	for _, f := range r[:len(r)-1] {
		n, v = f.elem, f.elem.deref(v.Field(f.Index))
	}
	return n, v
}
