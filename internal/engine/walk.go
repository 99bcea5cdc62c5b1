package engine

import (
	"reflect"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/text"
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// A visitor sees each struct and its copy, whose children are not yet copied. Both are invalid for a nil item.
type visitor func(n *node, from, to reflect.Value)

// copyTree returns a deep copy of the object that a pointer leads to.
func (n *node) copyTree(pointer reflect.Value, visit visitor) reflect.Value {
	out := reflect.New(n.Type)
	from, to := pointer.Elem(), out.Elem()
	to.Set(from)
	n.Reset(to)
	visit(n, from, to)
	for _, f := range n.refs {
		if v := to.Field(f.Index); f.kind == foreign || !v.IsNil() {
			f.detach(v, visit)
		}
	}
	return out
}

// detach replaces all that the settable v refers to with copies.
func (f *field) detach(v reflect.Value, visit visitor) {
	switch {
	case f.kind == object && !v.IsNil():
		v.Set(f.elem.copyTree(v, visit))
	case f.kind == items:
		wire.Reallocate(v)
		for i := range v.Len() {
			if item := v.Index(i); item.IsNil() {
				visit(f.elem, reflect.Value{}, reflect.Value{})
			} else {
				item.Set(f.elem.copyTree(item, visit))
			}
		}
	default:
		wire.Detach(v)
	}
}

func (f *field) copyValue(v reflect.Value, visit visitor) reflect.Value {
	out := reflect.New(f.Type).Elem()
	out.Set(v)
	f.detach(out, visit)
	return out
}

// A walker visits each object within a value, and reports nil items.
type walker struct {
	*Result
	visit func(w *walker, n *node, v reflect.Value)
	// The path is built from the start and the trail only when it is asked for.
	start string
	trail []footprint
}

type footprint struct {
	f     *field
	item  reflect.Value // valid in a list
	index int
}

func (w *walker) path() string {
	path := w.start
	for _, step := range w.trail {
		if path = text.Join(path, step.f.Name); step.item.IsValid() {
			path = text.Item(path, step.f.elem.labelOf(w.Base, step.item, step.index))
		}
	}
	return path
}

func (w *walker) object(n *node, v reflect.Value) {
	if w.visit != nil {
		w.visit(w, n, v)
	}
	for _, f := range n.refs {
		w.field(f, v.Field(f.Index))
	}
}

func (w *walker) field(f *field, v reflect.Value) {
	if f.elem == nil || v.IsNil() {
		return
	}
	depth := len(w.trail)
	w.trail = append(w.trail, footprint{f: f})
	if f.kind == object {
		w.object(f.elem, v.Elem())
	}
	for i := 0; f.kind == items && i < v.Len(); i++ {
		if w.trail[depth] = (footprint{f, v.Index(i).Elem(), i}); v.Index(i).IsNil() {
			w.Errorf(gcpupdate.ErrInvalid, w.path(), "item %d is nil", i)
		} else {
			w.object(f.elem, v.Index(i).Elem())
		}
	}
	w.trail = w.trail[:depth]
}

// CheckItems reports the nil items in the lists of a resource.
func (s *Schema) CheckItems(resource any) error {
	w := walker{Result: new(Result)}
	w.object(s.root, reflect.ValueOf(resource).Elem())
	return w.Err()
}

// EachString calls visit for each string of a resource that is not empty, in a field or in a list.
func (s *Schema) EachString(resource any, visit func(field, value string)) {
	w := walker{Result: new(Result), visit: func(_ *walker, n *node, v reflect.Value) {
		for _, f := range n.fields {
			if value := v.Field(f.Index); value.Kind() == reflect.String && value.Len() > 0 {
				visit(f.Name, value.String())
			} else if f.kind == strs {
				for i := range value.Len() {
					visit(f.Name, value.Index(i).String())
				}
			}
		}
	}}
	w.object(s.root, reflect.ValueOf(resource).Elem())
}
