package retract

import (
	"reflect"

	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// Idle reports whether a Spec repeats all of the last one, so that there is certainly nothing to take back.
func Idle(t *schema.Type, spec, last reflect.Value) bool {
	for _, f := range t.Fields {
		if applied := f.Given(last); applied.IsValid() && !covers(f, f.Given(spec), applied) {
			return false
		}
	}
	return true
}

func covers(f *schema.Field, want, applied reflect.Value) bool {
	if !want.IsValid() {
		return false
	}
	switch f.Kind {
	case schema.Scalar:
		return want.Equal(applied)
	case schema.Block:
		return Idle(f.Elem, want, applied)
	case schema.Map:
		wanted := schema.MapOf(want)
		for key := range schema.MapOf(applied) {
			if _, ok := wanted[key]; !ok {
				return false
			}
		}
		return true
	}
	same := want.Len() == applied.Len()
	for i := 0; same && i < want.Len(); i++ {
		if a, b := want.Index(i), applied.Index(i); f.Kind == schema.Strings {
			same = a.Equal(b)
		} else {
			same = Idle(f.Elem, a, b) && hasSameKey(f, a, b)
		}
	}
	return same
}

// hasSameKey is for an item that covers another. With more in its key, it would be another item.
func hasSameKey(list *schema.Field, spec, last reflect.Value) bool {
	for _, f := range list.Elem.Key {
		if want := f.Given(spec); list.IsKeyed() && want.IsValid() && !covers(f, f.Given(last), want) {
			return false
		}
	}
	return true
}
