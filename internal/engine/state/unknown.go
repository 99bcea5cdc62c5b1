package state

import (
	"reflect"
	"slices"
	"strings"

	"github.com/gcpupdate/gcpupdate/internal/codec"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// HoldsUnknown reports whether a block has, at any depth, a member that Google's structs lack.
func (v *View) HoldsUnknown(f *schema.Field) bool {
	if v.Unknown == nil || f.Kind != schema.Block || v.Value(f).IsNil() {
		return false
	}
	block := v.Within(f)
	return v.Unknown.Of(block.Pointer) != nil || slices.ContainsFunc(f.Elem.Nested, block.HoldsUnknown)
}

// CutFrom records that some pointers lead to the pieces of an item, which has their unknown members.
func (cx *Context) CutFrom(item any, pieces reflect.Value) {
	for i := 0; cx.Unknown.Of(item) != nil && i < pieces.Len(); i++ {
		if cx.wholes == nil {
			cx.wholes = map[any]any{}
		}
		cx.wholes[pieces.Index(i).Interface()] = item
	}
}

// UnknownOf returns the members that Google's struct lacks, of an object or of a piece.
func (cx *Context) UnknownOf(object any) []codec.Member {
	if whole, ok := cx.wholes[object]; ok {
		object = whole
	}
	return cx.Unknown.Of(object)
}

// UnknownWithin returns a text that is equal for objects of the state with the same unknown members. The pointer may be invalid.
func (cx *Context) UnknownWithin(t *schema.Type, pointer reflect.Value) string {
	if cx.Unknown == nil || !pointer.IsValid() {
		return ""
	}
	var members strings.Builder
	w := schema.Walker{Visit: func(t *schema.Type, v reflect.Value) {
		for _, m := range cx.UnknownOf(schema.Address(v)) {
			members.WriteString(t.Name() + "." + m.Name + string(m.Value))
		}
	}}
	w.Object(t, pointer.Elem())
	return members.String()
}
