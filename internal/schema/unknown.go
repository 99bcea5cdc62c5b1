package schema

import (
	"reflect"
	"slices"
	"strings"
)

// What is not known yet is marked in the Clear lists of the engine's own copy of a Spec.
// So the marks go wherever its structs do, and a Spec without any takes no longer.
const mark = "\x00"

// IsMark reports whether a member of a Clear list is a mark, and no null.
func (t *Type) IsMark(null string) bool {
	marked, ok := strings.CutPrefix(null, mark)
	name, _, _ := strings.Cut(marked, "[")
	return ok && t.Member(name) != nil
}

// UnknownMark says that the field's value is not known.
func (f *Field) UnknownMark() string { return mark + f.Name }

// PartMark says that a part of the field is not known: the entry of a map that has a key, or with "" some item of a keyed list.
func (f *Field) PartMark(key string) string { return mark + f.Name + "[" + key }

// Mark adds a mark to a struct of the Spec, in place of the nulls that it covers.
func (t *Type) Mark(spec reflect.Value, marked string) {
	null := strings.Replace(marked[len(mark):], "[", ".", 1)
	isCovered := func(n string) bool {
		return n == null || !strings.Contains(null, ".") && strings.HasPrefix(n, null+".")
	}
	spec.Field(t.clear).Set(reflect.ValueOf(append(slices.DeleteFunc(t.ClearList(spec), isCovered), marked)))
}

// IsAnonymous reports whether a Spec's item of a keyed list has a key that is not known.
func (t *Type) IsAnonymous(spec reflect.Value) bool {
	nulls := t.ClearList(spec)
	return nulls != nil && slices.Contains(nulls, t.Key[0].UnknownMark())
}

// marksContent reports whether a Spec's item has an unknown value that may do more than adjust it.
func (t *Type) marksContent(spec reflect.Value) bool {
	return slices.ContainsFunc(t.ClearList(spec), func(null string) bool {
		if !t.IsMark(null) {
			return false
		}
		f := t.Member(null[len(mark):])
		return f != nil && !f.Adjusts
	})
}
