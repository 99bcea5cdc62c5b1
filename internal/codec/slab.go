package codec

import (
	"reflect"
	"strings"
)

// slabSize bounds the bytes of one allocation, and so what one kept value can hold on to.
const slabSize = 8 << 10

// An allocator hands out parts of larger allocations. No two parts overlap,
// and a list has no spare capacity, so an append never reaches a neighbour.
type allocator struct {
	text    strings.Builder
	lists   []string
	listed  int          // how many items have been handed out
	structs []structSlab // by the id of a shape
	used    []int        // the ids to reset
}

type structSlab struct {
	items reflect.Value
	left  int
	count int // how many have been handed out
}

// reset lets go of all that was handed out.
func (a *allocator) reset() {
	for _, id := range a.used {
		a.structs[id] = structSlab{}
	}
	*a = allocator{structs: a.structs, used: a.used[:0]}
}

// newString copies b. No more than toCome bytes of text can follow it.
func (a *allocator) newString(b []byte, toCome int) string {
	if len(b) > a.text.Cap()-a.text.Len() {
		if len(b) > slabSize/8 {
			return string(b)
		}
		a.text.Reset()
		a.text.Grow(min(len(b)+toCome/2, slabSize))
	}
	start := a.text.Len()
	a.text.Write(b)
	return a.text.String()[start:]
}

// newStrings copies a list. The result is never nil.
func (a *allocator) newStrings(items []string) []string {
	const perSlab = slabSize / 16
	n := len(items)
	if n > len(a.lists) || a.lists == nil {
		a.lists = make([]string, max(n, min(16+a.listed/2, perSlab)))
	}
	list := a.lists[:n:n]
	a.lists, a.listed = a.lists[n:], a.listed+n
	copy(list, items)
	return list
}

// newValue returns an addressable zero. Slabs grow with use, so at most a third of a type's memory is spare.
func (a *allocator) newValue(s *shape) reflect.Value {
	if s.kind != kindObject || len(s.fields) == 0 {
		return newDistinct(s.typ)
	}
	if s.id >= len(a.structs) {
		a.structs = append(a.structs, make([]structSlab, s.id+1-len(a.structs))...)
	}
	slab := &a.structs[s.id]
	if slab.count++; slab.count == 1 {
		a.used = append(a.used, s.id)
	}
	if slab.left == 0 {
		n := min(slab.count/2, slabSize/int(s.typ.Size()))
		if n < 4 {
			return reflect.New(s.typ).Elem()
		}
		slab.items, slab.left = reflect.MakeSlice(s.slabType, n, n), n
	}
	slab.left--
	return slab.items.Index(slab.items.Len() - 1 - slab.left)
}

// newDistinct returns an addressable zero whose address is its own, as a key of
// [Unknown] needs. Go gives all values without a size the same one.
func newDistinct(t reflect.Type) reflect.Value {
	if t.Size() > 0 {
		return reflect.New(t).Elem()
	}
	padded := reflect.StructOf([]reflect.StructField{{Name: "Value", Type: t}, {Name: "Pad", Type: reflect.TypeFor[byte]()}})
	return reflect.New(padded).Elem().Field(0)
}
