package schema

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/gcpupdate/gcpupdate/internal/text"
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// A Type is one of Google's structs. [Rules] explains the members that rules set.
type Type struct {
	*wire.Struct
	Schema *Schema
	Spec   *wire.Struct
	// Empty points to the stand-in for an absent object. It is shared, so never written.
	Empty reflect.Value

	// Fields are those that the Spec has, scalars first. MergeOrder has the same
	// ones, with the scalars whose rules read others after those.
	Fields, MergeOrder []*Field
	// Foreign are the fields that the Spec lacks, Nested those that hold objects, and WithZeros those with a Judge.
	Foreign, Nested, WithZeros []*Field

	Shape          Shape
	ClearsByMember bool
	Key            []*Field
	OneOf          []Choice
	// Link is the field that has a LeadsTo, if any.
	Link *Field
	// Stale are some of the Forbids.
	Forbids, Stale  []*Forbid
	Revisit         []Ref
	ServerAdds      func(item any) bool
	Complete, Check func(Draft)
	List            ListHooks

	label               func(item any) string
	byName              map[string]*Field
	paths               sync.Map // from a dotted path to its Ref
	refs                []*Field // those that a shallow copy would share
	clear, remove, held int      // in the Spec's struct, or -1
}

// A Shape says how the fields of an object hang together.
type Shape uint8

// The shapes.
const (
	Plain    Shape = iota // An empty one means the same as none.
	Top                   // Its fields go on the wire one by one. The resource itself is one.
	Distinct              // It means something even when it is empty.
	Atomic                // It is distinct, and one value, as a duration is.
)

// A Field is a member of a [Type]. [FieldRules] explains the members that rules set.
type Field struct {
	*wire.Field
	Ref       Ref // of just this field
	Kind      Kind
	SpecIndex int
	Elem      *Type // of a Block or of Items
	IsEnum    bool

	Access             Access
	Instead            string // what to do about a Managed field
	BetaName           string // of a member that Google's struct lacks, and that says the same
	MostItems          int    // or 0 for any number
	IsKey, Unordered   bool
	Secret, WriteOnly  bool
	Text               Text
	Default, ClearedBy reflect.Value
	DefaultFor         func(root, o any) reflect.Value
	AbsentMeets        func(root, o any, want string) bool
	Filled             func(root, o any, value reflect.Value) bool
	Judge              func(root, o any, exact bool) Presence
	// ZeroIsNone says that the API cannot tell a zero from an absent field, unless ZeroDiffers.
	ZeroDiffers, ZeroIsSent, ZeroIsNone bool
	Yields, Adjusts, IsProtection       bool
	AdjustsAtZero                       bool
	OneWay                              string // why no earlier value can be put back
	LeadsTo                             *Field // a keyed list of the resource
	Needed                              func(o any) bool
	ServerAdds                          func(key string) bool

	least, most            float64
	isFloat32, readsOthers bool
	notes                  []string
}

// A Kind is the form of a field's value.
type Kind uint8

// The kinds.
const (
	Scalar  Kind = iota
	Block        // a pointer to a struct
	Strings      // a list of strings
	Items        // a list of objects
	Map          // a map of strings
	Foreign      // output only, or newer than the Spec
)

// An Access says what a Spec can do to a field.
type Access uint8

// The accesses.
const (
	Writable    Access = iota
	Unclearable        // It can change, but not to null or empty.
	Arranged           // Its list chooses it, unless the Spec gives a value. A change shows as a move.
	CreateOnly         // An update ignores it.
	Immutable          // Only a new resource can have another value.
	Managed            // Other methods of the API change it.
	OutputOnly         // It has no place in a Spec.
)

// A Ref is a path of fields.
type Ref []*Field

// Last returns the field that the path leads to.
func (r Ref) Last() *Field { return r[len(r)-1] }

func (r Ref) String() (path string) {
	for _, f := range r {
		path = text.Join(path, f.Name)
	}
	return path
}

// A Choice is an either/or. Each of its sides is one or more fields.
type Choice [][]Ref

// A Forbid makes a field invalid, depending on the fields of its cause.
type Forbid struct {
	Field Ref
	Cause []Ref
	// Why returns "" if the field is allowed.
	Why   func(root, o any) string
	Stale bool
}

// Name returns Google's name for the struct.
func (t *Type) Name() string { return t.Type.Name() }

// IsKeyed reports whether a list of t merges by item. Any other is replaced whole.
func (t *Type) IsKeyed() bool { return t.remove >= 0 }

// IsDistinct reports whether an empty t differs from none.
func (t *Type) IsDistinct() bool { return t.Shape == Distinct || t.Shape == Atomic }

// IsKeyed reports whether f is a list that merges by item.
func (f *Field) IsKeyed() bool { return f.Kind == Items && f.Elem.IsKeyed() }

// ClearsByOmission reports whether anything but a null may clear the field.
func (f *Field) ClearsByOmission() bool { return f.Access == Writable && !f.IsProtection }

// IsServers reports whether a pointer leads to an item that the server adds itself.
func (t *Type) IsServers(item reflect.Value) bool {
	return t.ServerAdds != nil && t.ServerAdds(item.Interface())
}

// HasOutputOnly reports whether t, or anything within it, has an output-only field.
func (t *Type) HasOutputOnly() bool {
	return slices.ContainsFunc(t.Foreign, func(f *Field) bool { return f.Access == OutputOnly }) ||
		slices.ContainsFunc(t.Nested, func(f *Field) bool { return f.Elem.HasOutputOnly() })
}

// Member returns the field with a JSON name, or nil.
func (t *Type) Member(name string) *Field { return t.byName[name] }

// Lookup follows a dotted path of JSON names, through lists too.
func (t *Type) Lookup(path string) (Ref, error) {
	var r Ref
	for name := range strings.SplitSeq(path, ".") {
		if t == nil {
			return nil, fmt.Errorf("%s has no fields", r)
		}
		f := t.byName[name]
		if f == nil {
			return nil, fmt.Errorf("there is no field %q%s", name, text.Suggest(name, t.Names()))
		}
		r, t = append(r, f), f.Elem
	}
	return r, nil
}

// Path is [Type.Lookup] for the paths in our own code.
func (t *Type) Path(path string) Ref {
	if f := t.byName[path]; f != nil {
		return f.Ref
	}
	if r, ok := t.paths.Load(path); ok {
		return r.(Ref)
	}
	r, err := t.Lookup(path)
	if err != nil {
		panic(fmt.Sprintf("schema: %s.%s: %v", t.Name(), path, err))
	}
	t.paths.Store(path, r)
	return r
}

// Updatable returns the paths of the fields of [Top] objects that an update can change.
func (t *Type) Updatable() (paths []string) {
	for _, f := range t.Fields {
		if f.Kind == Block && f.Elem.Shape == Top {
			for _, path := range f.Elem.Updatable() {
				paths = append(paths, text.Join(f.Name, path))
			}
		} else if !slices.Contains([]Access{Immutable, CreateOnly}, f.Access) {
			paths = append(paths, f.Name)
		}
	}
	return paths
}

// Address returns the pointer to an addressable value, as hooks take it.
func Address(v reflect.Value) any { return v.Addr().Interface() }
