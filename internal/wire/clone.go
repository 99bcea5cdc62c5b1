package wire

import "reflect"

// Clone returns a copy of v that shares no memory with it. Nil stays nil and empty stays empty.
func Clone[T any](v T) T {
	detach(reflect.ValueOf(&v).Elem())
	return v
}

// CloneValue is [Clone] for a reflected value.
func CloneValue(v reflect.Value) reflect.Value {
	out := reflect.New(v.Type()).Elem()
	out.Set(v)
	detach(out)
	return out
}

// detach replaces all that the settable v refers to with copies.
func detach(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		Of(v.Type()).detach(v)
	case !IsRef(kind) || v.IsNil():
	case kind == reflect.Pointer:
		out := reflect.New(v.Type().Elem())
		out.Elem().Set(v.Elem())
		detach(out.Elem())
		v.Set(out)
	case kind == reflect.Slice:
		detachSlice(v)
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

func (s *Struct) detach(v reflect.Value) {
	for _, i := range s.refs {
		detach(v.Field(i))
	}
}

func detachSlice(v reflect.Value) {
	n := v.Len()
	v.SetCap(n)
	if n == 0 {
		return
	}
	v.Grow(1) // With no room left, this moves the items to a new array.
	if IsRef(v.Type().Elem().Kind()) {
		for i := range n {
			detach(v.Index(i))
		}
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
