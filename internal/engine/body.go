package engine

import (
	"reflect"
	"slices"

	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// A Writer makes a request body from a result. The body shares no memory with it.
type Writer struct {
	r *Result
	// sources, if not nil, leads from each object that the body re-sends to its origin.
	sources map[any]any
}

// Writer returns a Writer for one body.
func (r *Result) Writer() *Writer { return &Writer{r: r} }

func (w *Writer) export(n *node, from, to reflect.Value) {
	for _, f := range n.others {
		if f.outputOnly {
			n.Unset(to, f.Field)
		}
	}
	*n.Forced(to) = slices.DeleteFunc(*n.Forced(to), func(name string) bool { return name == wire.ExactMark })
	if w.sources != nil {
		w.sources[address(to)] = w.r.origin(address(from))
	}
}

// Whole returns all of the merged resource but its output-only fields.
func Whole[R any](w *Writer) *R {
	return w.r.schema.root.copyTree(w.r.after, w.export).Interface().(*R)
}

// Patch returns the JSON merge patch that leads to the merged resource.
func Patch[R any](w *Writer) *R {
	return w.patch(w.r.schema.root, w.r.before.Elem(), w.r.after.Elem()).Interface().(*R)
}

func (w *Writer) patch(n *node, was, now reflect.Value) reflect.Value {
	out := reflect.New(n.Type)
	for _, f := range n.fields {
		a, b := was.Field(f.Index), now.Field(f.Index)
		switch {
		case !n.differs(f, was, now) && (!n.atomic || !n.Sends(now, f.Field)) && (len(w.r.resent) == 0 || !w.r.resent[spot{address(now), f.Name}]):
		case f.kind == entries:
			patchMap(n, out.Elem(), f, stringMap(a), stringMap(b))
		case f.kind == object && !a.IsNil() && !b.IsNil():
			n.Set(out.Elem(), f.Field, w.patch(f.elem, a.Elem(), b.Elem()))
		case f.kind > object || n.Sends(now, f.Field): // Recordings show that [] empties a list.
			n.Set(out.Elem(), f.Field, f.copyValue(b, w.export))
		default:
			n.SetNull(out.Elem(), f.Field)
		}
	}
	return out
}

func patchMap(n *node, out reflect.Value, f *field, was, now map[string]string) {
	for key, value := range now {
		if old, ok := was[key]; !ok || old != value {
			n.SetKey(out, f.Field, key, reflect.ValueOf(value))
		}
	}
	for key := range was {
		if _, ok := now[key]; !ok {
			n.SetKey(out, f.Field, key, reflect.Value{})
		}
	}
	slices.Sort(*n.Nulls(out))
}

// Copy puts the merged field at one path into a body at another. In place of
// what was cleared it puts an empty message, or a zero.
func (w *Writer) Copy(body any, to, from string) {
	r := w.r.schema.root.ref(from)
	_, holder := w.r.schema.root.holder(w.r.after.Elem(), r)
	f := r.last()
	value := f.copyValue(holder.Field(f.Index), w.export)
	target, s, member := wire.At(reflect.ValueOf(body).Elem(), to, true)
	switch {
	case f.kind == object && value.IsNil():
		s.Enter(target, member)
	case f.kind <= object || value.Len() > 0:
		s.Set(target, member, value)
	}
}
