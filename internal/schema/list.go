package schema

import (
	"reflect"

	"github.com/gcpupdate/gcpupdate/internal/report"
)

// A Merging is a keyed list's own way of merging, for items T whose Spec is S. Its three groups of functions are each optional.
type Merging[T, S any] struct {
	// Find picks the item that the Spec's item means, where its key does not say.
	// It has no key if withKey is nil, and else withKey are the items that share it.
	// The result is -1 where Find cannot tell either.
	Find func(spec *S, items []*T, withKey []int) (int, error)

	// Arrange puts the merged items in order, and InOrder reports whether it would find nothing to do or say.
	Arrange func(ListEditor[T, S])
	InOrder func(List[T, S]) bool

	// Split and SplitSpec cut an item that stands for several into those pieces.
	// The pieces merge as the items of any keyed list do, and Join puts them together again.
	Split     func(*T) []*T
	SplitSpec func(*S) []*S
	Join      func(ListEditor[T, S]) []Joined[*T]
}

// A Joined is an item that [Merging.Join] made.
type Joined[P any] struct {
	// Item is a shallow copy of the piece with this index, and stands for others too.
	Item  P
	Piece int
	// InPlace says that it takes the place of the item that the piece came from.
	InPlace bool
}

// MergeBy gives the lists of T their own way of merging.
func MergeBy[R, T, S any](r Rules[R, T], m Merging[T, S]) {
	if !r.t.IsKeyed() || r.t.Spec.Type != reflect.TypeFor[S]() {
		r.t.misfit("MergeBy takes the Spec of a keyed list's item, not %s", reflect.TypeFor[S]())
		return
	}
	arranges, splits := m.Arrange != nil, m.Split != nil
	if arranges != (m.InOrder != nil) || splits != (m.SplitSpec != nil) || splits != (m.Join != nil) {
		r.t.misfit("MergeBy takes Arrange with InOrder, and Split with SplitSpec and Join")
		return
	}
	hooks := &r.t.List
	if m.Find != nil {
		hooks.Find = func(spec, items any, withKey []int) (int, error) { return m.Find(spec.(*S), items.([]*T), withKey) }
	}
	if arranges {
		hooks.Arrange = func(l ListDraft) { m.Arrange(ListEditor[T, S]{List[T, S]{l}, l}) }
		hooks.InOrder = func(l ListFacts) bool { return m.InOrder(List[T, S]{l}) }
	}
	if splits {
		hooks.Split = func(item any) reflect.Value { return reflect.ValueOf(m.Split(item.(*T))) }
		hooks.SplitSpec = func(spec any) reflect.Value { return reflect.ValueOf(m.SplitSpec(spec.(*S))) }
		hooks.Join = func(l ListDraft) (joined []Joined[any]) {
			for _, j := range m.Join(ListEditor[T, S]{List[T, S]{l}, l}) {
				joined = append(joined, Joined[any]{j.Item, j.Piece, j.InPlace})
			}
			return joined
		}
	}
}

// ListHooks is a [Merging] as the engine calls it.
type ListHooks struct {
	Find             func(spec, items any, withKey []int) (int, error)
	Arrange          func(ListDraft)
	InOrder          func(ListFacts) bool
	Split, SplitSpec func(any) reflect.Value
	Join             func(ListDraft) []Joined[any]
}

// ListFacts are what a hook can ask about a list. Its items are in the order of the current state, with new ones last.
type ListFacts interface {
	// Len returns the number of items, including those that are gone.
	Len() int
	// Find returns the index of the item that has the key of a Spec's item, or -1.
	Find(spec any) int
	// States returns pointers to an item before and after, and to the Spec's item with its index. What is missing is nil or -1.
	States(i int) (was, now, spec any, order int)
}

// ListEdits are what a hook can do with a list that is being merged.
type ListEdits interface {
	// At returns the place to report on an item.
	At(i int) report.Place
	// AllowsUnsafe reports whether the caller has allowed what would be ErrUnsafe.
	AllowsUnsafe() bool
	// Put sets a scalar of an item.
	Put(i int, field string, value any, reason string)
	// Sort orders the items, if the list changes.
	Sort(compare func(i, j int) int)

	// Source returns the index of the item that a piece came from, or -1.
	Source(i int) int
	// Siblings returns, for a piece that is given back, its key and that of another of its former item, in their order, or nil.
	Siblings(i int) []string
	// Changed reports whether an item is new or has changed.
	Changed(i int) bool
	// Content returns a text that is the same for items that differ only in their keys.
	Content(i int) string
}

// A ListDraft is the engine's side of a [ListEditor].
type ListDraft interface {
	ListFacts
	ListEdits
}

// A List is what [Merging.InOrder] works on.
type List[T, S any] struct{ ListFacts }

// Was returns the item of the current state, or nil if it is new.
func (l List[T, S]) Was(i int) *T {
	was, _, _, _ := l.States(i)
	item, _ := was.(*T)
	return item
}

// Now returns the merged item, or nil if it is gone.
func (l List[T, S]) Now(i int) *T {
	_, now, _, _ := l.States(i)
	item, _ := now.(*T)
	return item
}

// Spec returns the Spec's item and its index there, or nil and -1.
func (l List[T, S]) Spec(i int) (*S, int) {
	_, _, spec, order := l.States(i)
	item, _ := spec.(*S)
	return item, order
}

// A ListEditor is what [Merging.Arrange] and [Merging.Join] work on.
type ListEditor[T, S any] struct {
	List[T, S]
	ListEdits
}
