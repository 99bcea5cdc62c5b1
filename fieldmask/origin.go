package fieldmask

import (
	"bytes"
	"fmt"
	"reflect"
	"strconv"

	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// origins finds the item of old that each item of list was made from, or -1.
// It also returns the items of old that are no item's origin.
//
// Nothing says what identifies an item, and items move. So it pairs equal items
// first, and then those that alone on each side agree in one of the likenesses,
// unless their names differ.
func origins(old, list reflect.Value) (origin, unpaired []int) {
	origin, taken := make([]int, list.Len()), make([]bool, old.Len())
	for i := range origin {
		origin[i] = -1
	}
	for round, likeness := range likenesses {
		candidates := groupBy(likeness, old, func(i int) bool { return !taken[i] })
		for key, items := range groupBy(likeness, list, func(i int) bool { return origin[i] < 0 }) {
			from := candidates[key]
			areEqual, areAlone := round == 0, len(items) == 1 && len(from) == 1
			areSame := areAlone && bytes.Equal(nameOf(old.Index(from[0]).Elem()), nameOf(list.Index(items[0]).Elem()))
			if areEqual || areSame {
				for i := range min(len(items), len(from)) {
					origin[items[i]], taken[from[i]] = from[i], true
				}
			}
		}
	}
	for i := range taken {
		if !taken[i] {
			unpaired = append(unpaired, i)
		}
	}
	return origin, unpaired
}

func groupBy(likeness func(item reflect.Value) []byte, list reflect.Value, isFree func(i int) bool) map[string][]int {
	groups := map[string][]int{}
	for i := range list.Len() {
		if item := reflect.Indirect(list.Index(i)); item.IsValid() && isFree(i) {
			if key := likeness(item); key != nil {
				groups[string(key)] = append(groups[string(key)], i)
			}
		}
	}
	return groups
}

// A likeness gives a key for an item, or nil if it has nothing to go by.
var likenesses = []func(item reflect.Value) []byte{
	func(item reflect.Value) []byte { return appendValues([]byte{}, item, false) },
	// Only numbers and flags were edited.
	func(item reflect.Value) []byte { return appendValues([]byte{}, item, true) },
	nameOf,
	// Only its objects and lists were edited, or only the rest.
	func(item reflect.Value) []byte { return describeFields(item, false) },
	func(item reflect.Value) []byte { return describeFields(item, true) },
}

// nameOf describes the field that names an item, if it has one of the usual ones.
func nameOf(item reflect.Value) []byte {
	for _, name := range []string{"name", "group", "backendService", "key", "id"} {
		if f := wire.Of(item.Type()).Field(name); f != nil && !wire.Empty(item.Field(f.Index)) {
			return appendValues([]byte(name), item.Field(f.Index), false)
		}
	}
	return nil
}

// describeFields describes the fields of an item that are objects, lists and maps, or else the others.
func describeFields(item reflect.Value, nested bool) (key []byte) {
	for _, f := range wire.Of(item.Type()).Fields {
		if v := item.Field(f.Index); wire.IsRef(v.Kind()) == nested && !wire.Empty(v) {
			key = appendValues(append(key, f.Name...), v, false)
		}
	}
	return key
}

// appendValues describes the values in v that are not empty, or only its strings.
func appendValues(key []byte, v reflect.Value, onlyStrings bool) []byte {
	member := func(name string, v reflect.Value) {
		start := len(key)
		key = append(append(key, name...), '(')
		opened := len(key)
		if key = appendValues(key, v, onlyStrings); len(key) > opened {
			key = append(key, ')')
		} else {
			key = key[:start]
		}
	}
	switch kind := v.Kind(); {
	case !v.IsValid():
	case kind == reflect.Pointer, kind == reflect.Interface:
		return appendValues(key, v.Elem(), onlyStrings)
	case kind == reflect.Struct:
		for _, f := range wire.Of(v.Type()).Fields {
			if !wire.Empty(v.Field(f.Index)) {
				member(f.Name, v.Field(f.Index))
			}
		}
	case kind == reflect.Slice:
		for i := range v.Len() {
			member("", v.Index(i))
		}
	case kind == reflect.Map && v.Type().Key().Kind() == reflect.String:
		for _, name := range sortedKeys(v) {
			member(name, v.MapIndex(reflect.ValueOf(name).Convert(v.Type().Key())))
		}
	case kind == reflect.String:
		return append(append(strconv.AppendInt(key, int64(v.Len()), 10), ':'), v.String()...)
	case !onlyStrings:
		return fmt.Append(key, v)
	}
	return key
}
