package engine

import (
	"reflect"
	"slices"

	"github.com/gcpupdate/gcpupdate/internal/engine/draft"
	"github.com/gcpupdate/gcpupdate/internal/schema"
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// A Writer makes one request body from a result.
type Writer struct {
	r *Result
	// shares lets a patch refer to the result's lists, for a body that is only encoded.
	shares bool
	// sources, if not nil, leads from each object that the body copies to that of the state after.
	sources map[any]any
}

// Writer returns a Writer whose body shares no memory with the result.
func (r *Result) Writer() *Writer { return &Writer{r: r} }

func (w *Writer) export(t *schema.Type, from, to reflect.Value) {
	forced := t.Forced(to)
	if *forced = without(*forced, wire.ExactMark); w.sources != nil {
		w.sources[schema.Address(to)] = schema.Address(from)
	}
	dropOutputOnly(t, to)
}

func dropOutputOnly(t *schema.Type, object reflect.Value) {
	for _, f := range t.Foreign {
		if f.Access == schema.OutputOnly {
			t.Unset(object, f.Field)
		}
	}
}

// without returns a new list, or nil.
func without(names []string, unwanted string) (rest []string) {
	for _, name := range names {
		if name != unwanted {
			rest = append(rest, name)
		}
	}
	return rest
}

// Whole returns all of the merged resource but its output-only fields.
func Whole[R any](w *Writer) *R { return w.whole().(*R) }

func (w *Writer) whole() any { return w.r.schema.Root.Copy(w.r.after(), w.export).Interface() }

// Patch returns the JSON merge patch that leads to the merged resource.
func Patch[R any](w *Writer) *R { return w.patch(w.r.root).Interface().(*R) }

func (w *Writer) patch(d *draft.Object) reflect.Value {
	t, out := d.Type, reflect.New(d.Type.Type)
	for _, f := range t.Fields {
		withTheRest := t.Shape == schema.Atomic && d.Sends(f)
		if !d.Differs(f) && !d.IsResent(f) && !withTheRest {
			continue
		}
		switch value, c := d.Value(f), d.Drafted(f); {
		case f.Kind == schema.Map:
			patchMap(t, out.Elem(), f, schema.MapOf(d.Was().Field(f.Index)), schema.MapOf(value))
		case c != nil && c.Existed() && !value.IsNil():
			t.Set(out.Elem(), f.Field, w.patch(c))
		case f.Kind == schema.Items && w.shares && !f.Elem.HasOutputOnly():
			t.Set(out.Elem(), f.Field, value)
		case f.Kind == schema.Items, f.Kind == schema.Strings, d.Sends(f): // Recordings show that [] empties a list.
			t.Set(out.Elem(), f.Field, f.Copy(value, w.export))
		default:
			t.SetNull(out.Elem(), f.Field)
		}
	}
	return out
}

func patchMap(t *schema.Type, out reflect.Value, f *schema.Field, was, now map[string]string) {
	for key, value := range now {
		if old, ok := was[key]; !ok || old != value {
			t.SetKey(out, f.Field, key, reflect.ValueOf(value))
		}
	}
	for key := range was {
		if _, ok := now[key]; !ok {
			t.SetKey(out, f.Field, key, reflect.Value{})
		}
	}
	slices.Sort(*t.Nulls(out))
}

// Copy puts the merged field at one path into a body at another. In place of
// what was cleared it puts an empty message, or a zero.
func (w *Writer) Copy(body any, to, from string) {
	r, root := w.r.schema.Root.Path(from), w.r.cx.View(w.r.schema.Root, w.r.after())
	holder, f := root.Holder(r), r.Last()
	value := f.Copy(holder.Value(f), w.export)
	target, s, member := wire.At(reflect.ValueOf(body).Elem(), to, true)
	switch {
	case f.Kind == schema.Block && value.IsNil():
		s.Enter(target, member)
	case f.Kind == schema.Scalar || !wire.Empty(value):
		s.Set(target, member, value)
	}
}
