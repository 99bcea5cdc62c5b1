package engine

import (
	"reflect"
	"slices"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/text"
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

const keepZeros = "decode the current state with fieldmask.Unmarshal, or read it with Client.Get"

// copyTree returns a deep copy of the object that a pointer leads to. It calls
// visit with each struct and its copy, whose children are not yet copied.
func (n *node) copyTree(pointer reflect.Value, visit func(n *node, from, to reflect.Value)) reflect.Value {
	if pointer.IsNil() {
		visit(n, reflect.Value{}, reflect.Value{})
		return pointer
	}
	out := reflect.New(n.Type)
	from, to := pointer.Elem(), out.Elem()
	to.Set(from)
	n.Reset(to)
	visit(n, from, to)
	for _, f := range n.refs {
		if v := to.Field(f.Index); f.kind == foreign || !v.IsNil() {
			v.Set(f.copyValue(v, visit))
		}
	}
	return out
}

func (f *field) copyValue(v reflect.Value, visit func(n *node, from, to reflect.Value)) reflect.Value {
	switch {
	case f.kind == object && !v.IsNil():
		return f.elem.copyTree(v, visit)
	case f.kind == items:
		out := reflect.MakeSlice(f.Type, v.Len(), v.Len())
		for i := range v.Len() {
			out.Index(i).Set(f.elem.copyTree(v.Index(i), visit))
		}
		return out
	}
	return wire.CloneValue(v)
}

// settle returns a copy of the current state in which every zero that was there
// is forced. A zero that may have been there is listed in NullFields, which a
// current state has no use for. The result is invalid if the state has a nil item.
func (r *Result) settle(current reflect.Value) reflect.Value {
	root, broken := current.Interface(), false
	settled := r.schema.root.copyTree(current, func(n *node, from, to reflect.Value) {
		if !from.IsValid() {
			broken = true
			return
		}
		for _, f := range n.zeros {
			if n.Sends(to, f.Field) {
				continue
			}
			switch f.judge(root, from, n.Exact(from)) {
			case Present:
				n.Force(to, f.Field)
			case Unknown, Negligible:
				r.lost = true
				n.SetNull(to, f.Field)
			}
		}
	})
	if broken {
		r.walk(r.schema.root, current.Elem(), "", func(*node, reflect.Value, string) {})
		return reflect.Value{}
	}
	return settled
}

// isLost reports whether a settled struct may have had a zero in the field.
func (n *node) isLost(v reflect.Value, f *field) bool { return f.zero != nil && n.IsNull(v, f.Field) }

// walk calls visit for each object within v, and reports nil items.
func (r *Result) walk(n *node, v reflect.Value, path string, visit func(*node, reflect.Value, string)) {
	visit(n, v, path)
	for _, f := range n.refs {
		r.walkField(f, v.Field(f.Index), path, visit)
	}
}

func (r *Result) walkField(f *field, v reflect.Value, parent string, visit func(*node, reflect.Value, string)) {
	if f.elem == nil || v.IsNil() {
		return
	}
	path := text.Join(parent, f.Name)
	if f.kind == object {
		r.walk(f.elem, v.Elem(), path, visit)
		return
	}
	for i := range v.Len() {
		if item := v.Index(i); item.IsNil() {
			r.Errorf(gcpupdate.ErrInvalid, path, "item %d of the current state is nil", i)
		} else {
			r.walk(f.elem, item.Elem(), text.Item(path, f.elem.labelOf(r.Base, item.Elem(), i)), visit)
		}
	}
}

// requireKnown reports the lost zeros in all that goes on the wire whole.
func (r *Result) requireKnown(n *node, was, now reflect.Value, path string) {
	for _, f := range n.refs {
		if !r.lost || f.elem == nil || !n.differs(f, was, now) {
			continue
		}
		if v := now.Field(f.Index); f.kind == object && (f.elem.top || !r.schema.blocks) {
			r.requireKnown(f.elem, f.elem.deref(was.Field(f.Index)), f.elem.deref(v), text.Join(path, f.Name))
		} else {
			r.walkField(f, v, path, func(n *node, v reflect.Value, path string) { r.reportMarked(r.after, n, v, path) })
		}
	}
}

func (r *Result) reportMarked(root reflect.Value, n *node, v reflect.Value, path string) {
	for _, f := range n.zeros {
		if n.isLost(v, f) && f.zero(root.Interface(), address(v), false) == Unknown {
			r.ambiguous(text.Join(path, f.Name))
		}
	}
}

// reportLost reports the lost zeros within an item. A probe leaves that to the real walk.
func (m *merger) reportLost(n *node, item reflect.Value, path string) {
	if !m.settled {
		m.writes++
		return
	}
	m.walk(n, item, path, func(n *node, v reflect.Value, path string) { m.reportMarked(m.stack[0].was.Addr(), n, v, path) })
}

// resolveDoubts drops the doubts from an index on, and reports them if they decide the plan.
func (m *merger) resolveDoubts(from int, decisive bool) {
	for _, path := range slices.Compact(m.doubts[from:]) {
		if decisive {
			m.ambiguous(path)
		}
	}
	m.doubts = m.doubts[:from]
}

func (r *Result) ambiguous(path string) {
	r.Errorf(gcpupdate.ErrAmbiguous, path, "the current state does not show whether this is zero or absent, and the plan depends on it: %s", keepZeros)
}
