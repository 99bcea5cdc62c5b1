package schema

import (
	"reflect"

	"github.com/gcpupdate/gcpupdate/internal/fieldpath"
	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// An Amend sees each struct and its copy, whose children are not yet copied.
// The copy still shares its ForceSendFields, which Amend must replace.
type Amend func(t *Type, from, to reflect.Value)

// Copy returns a deep copy of the object that a pointer leads to, without its NullFields and response.
func (t *Type) Copy(pointer reflect.Value, amend Amend) reflect.Value {
	out := reflect.New(t.Type)
	t.copyInto(out.Elem(), pointer.Elem(), amend)
	return out
}

func (t *Type) copyInto(to, from reflect.Value, amend Amend) {
	to.Set(from)
	t.Strip(to)
	amend(t, from, to)
	for _, f := range t.refs {
		if v := to.Field(f.Index); f.Kind == Foreign || !v.IsNil() {
			f.detach(v, amend)
		}
	}
}

// Copy returns a deep copy of a value of the field.
func (f *Field) Copy(v reflect.Value, amend Amend) reflect.Value {
	out := reflect.New(f.Type).Elem()
	out.Set(v)
	f.detach(out, amend)
	return out
}

// detach replaces all that the settable v refers to with copies.
func (f *Field) detach(v reflect.Value, amend Amend) {
	switch {
	case f.Kind == Block && !v.IsNil():
		v.Set(f.Elem.Copy(v, amend))
	case f.Kind == Items:
		wire.Reallocate(v)
		for i := range v.Len() {
			if item := v.Index(i); !item.IsNil() {
				item.Set(f.Elem.Copy(item, amend))
			}
		}
	default:
		wire.Detach(v)
	}
}

// A Walker visits each object within a value, parents first.
type Walker struct {
	Base link.Base
	// Visit gets an invalid value for a nil item.
	Visit func(t *Type, v reflect.Value)
	trail []footprint
}

type footprint struct {
	field *Field
	item  reflect.Value // valid in a list
	index int
}

// Path returns the way from the start to the object that is being visited.
func (w *Walker) Path() (path fieldpath.Path) {
	for _, step := range w.trail {
		if path = path.Field(step.field.Name); step.item.IsValid() {
			path = path.Item(step.field.Elem.Label(w.Base, step.item, step.index))
		}
	}
	return path
}

// Object walks a struct.
func (w *Walker) Object(t *Type, v reflect.Value) {
	if w.Visit(t, v); !v.IsValid() {
		return
	}
	for _, f := range t.Nested {
		if child := v.Field(f.Index); !child.IsNil() {
			w.Field(f, child)
		}
	}
}

// Field walks a value of a field.
func (w *Walker) Field(f *Field, v reflect.Value) {
	depth := len(w.trail)
	w.trail = append(w.trail, footprint{field: f})
	if f.Kind == Block && !v.IsNil() {
		w.Object(f.Elem, v.Elem())
	}
	for i := 0; f.Kind == Items && i < v.Len(); i++ {
		item := v.Index(i).Elem()
		w.trail[depth] = footprint{f, item, i}
		w.Object(f.Elem, item)
	}
	w.trail = w.trail[:depth]
}

// EachString calls visit for each string of a resource that is not empty, in a field or in a list.
func (s *Schema) EachString(resource any, visit func(field, value string)) {
	w := Walker{Visit: func(t *Type, v reflect.Value) {
		for _, f := range t.Fields {
			if value := v.Field(f.Index); value.Kind() == reflect.String && value.Len() > 0 {
				visit(f.Name, value.String())
			} else if f.Kind == Strings {
				for i := range value.Len() {
					visit(f.Name, value.Index(i).String())
				}
			}
		}
	}}
	w.Object(s.Root, reflect.ValueOf(resource).Elem())
}
