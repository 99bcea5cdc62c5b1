package fieldmask

import (
	"reflect"
	"slices"
	"strconv"

	"github.com/gcpupdate/gcpupdate/internal/text"
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// A place is memory that an edit can change. A struct and its first field differ only in type.
type place struct {
	address uintptr
	holds   reflect.Type
}

// sharedPart returns the path of a part of after that is also a part of before.
func sharedPart(before, after reflect.Value) (path string, shared bool) {
	places := map[place]bool{}
	findPlace(before.Addr(), func(p place) bool {
		places[p] = true
		return false
	})
	steps, shared := findPlace(after.Addr(), func(p place) bool { return places[p] })
	for _, step := range slices.Backward(steps) {
		path = step(path)
	}
	if path == "" {
		path = "the whole struct"
	}
	return path, shared
}

// findPlace looks for a place in v that is wanted. Its steps, last first, build the path to it.
func findPlace(v reflect.Value, wanted func(place) bool) (steps []func(path string) string, found bool) {
	switch v.Kind() {
	case reflect.Interface:
		return findPlace(v.Elem(), wanted)
	case reflect.Pointer:
		if !v.IsNil() && v.Type().Elem().Size() > 0 && wanted(place{v.Pointer(), v.Type().Elem()}) {
			return nil, true
		}
		return findPlace(v.Elem(), wanted)
	case reflect.Struct:
		for _, f := range wire.Of(v.Type()).Fields {
			if steps, found := findPlace(v.Field(f.Index), wanted); found {
				return append(steps, func(path string) string { return text.Join(path, f.Name) }), true
			}
		}
	case reflect.Slice:
		for i := range v.Len() {
			if wanted(place{v.Index(i).Addr().Pointer(), v.Type().Elem()}) {
				return nil, true
			}
			if steps, found := findPlace(v.Index(i), wanted); found {
				return append(steps, func(path string) string { return text.Item(path, strconv.Itoa(i)) }), true
			}
			if isBytes := v.Type().Elem().Kind() == reflect.Uint8; isBytes {
				break // The first stands for them all.
			}
		}
	case reflect.Map:
		if !v.IsNil() && wanted(place{v.Pointer(), v.Type()}) {
			return nil, true
		}
		for key, entry := range v.Seq2() {
			if steps, found := findPlace(entry, wanted); found {
				return append(steps, func(path string) string { return text.Item(path, key.String()) }), true
			}
		}
	}
	return nil, false
}
