package wire

import "reflect"

// Clone returns a copy of v that shares no memory with it. Nil stays nil and empty stays empty.
func Clone[T any](v T) T {
	Detach(reflect.ValueOf(&v).Elem())
	return v
}

// CloneValue is [Clone] for a reflected value.
func CloneValue(v reflect.Value) reflect.Value {
	out := reflect.New(v.Type()).Elem()
	out.Set(v)
	Detach(out)
	return out
}

// Detach replaces all that the settable v refers to with copies.
func Detach(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		for _, i := range Of(v.Type()).refs {
			Detach(v.Field(i))
		}
	case !IsRef(kind) || v.IsNil():
	case kind == reflect.Pointer:
		out := reflect.New(v.Type().Elem())
		out.Elem().Set(v.Elem())
		Detach(out.Elem())
		v.Set(out)
	case kind == reflect.Slice:
		Reallocate(v)
		for i := 0; IsRef(v.Type().Elem().Kind()) && i < v.Len(); i++ {
			Detach(v.Index(i))
		}
	case kind == reflect.Map:
		out := reflect.MakeMapWithSize(v.Type(), v.Len())
		for entry := v.MapRange(); entry.Next(); {
			out.SetMapIndex(entry.Key(), CloneValue(entry.Value()))
		}
		v.Set(out)
	case kind == reflect.Interface:
		v.Set(CloneValue(v.Elem()))
	}
}

// Reallocate moves the items of the settable slice v to an array of its own.
func Reallocate(v reflect.Value) {
	if v.SetCap(v.Len()); v.Len() > 0 {
		v.Grow(1) // With no room left, this must move them.
	}
}

// IsRef reports whether a copy of a value of this kind can share memory with it.
func IsRef(kind reflect.Kind) bool {
	switch kind {
	case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface, reflect.Struct:
		return true
	}
	return false
}

// Walk calls visit for each struct that v is or leads to through fields with JSON names, parents first.
func Walk(v reflect.Value, visit func(*Struct, reflect.Value)) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		Walk(v.Elem(), visit)
	case reflect.Slice:
		for i := range v.Len() {
			Walk(v.Index(i), visit)
		}
	case reflect.Map:
		for entry := v.MapRange(); entry.Next(); {
			Walk(entry.Value(), visit)
		}
	case reflect.Struct:
		s := Of(v.Type())
		visit(s, v)
		for _, f := range s.Fields {
			Walk(v.Field(f.Index), visit)
		}
	}
}
