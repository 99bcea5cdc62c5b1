package engine

import (
	"reflect"
	"slices"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/text"
)

const keepZeros = "decode the current state with fieldmask.Unmarshal, or read it with Client.Get"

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
		if n.zeros == nil {
			return
		}
		object, exact, forced := address(from), n.Exact(from), *n.Forced(to)
		for _, f := range n.zeros {
			if !to.Field(f.Index).IsZero() || slices.Contains(forced, f.GoName) {
				continue
			}
			switch f.judge(root, object, exact) {
			case Present:
				n.Force(to, f.Field)
			case Unknown, Negligible:
				r.lost = true
				n.SetNull(to, f.Field)
			}
		}
	})
	if broken {
		(&walker{Result: r}).object(r.schema.root, current.Elem())
		return reflect.Value{}
	}
	return settled
}

// isLost reports whether a settled struct may have had a zero in the field.
func (n *node) isLost(v reflect.Value, f *field) bool { return f.zero != nil && n.IsNull(v, f.Field) }

// lostAs judges a lost zero by the object as it was read, unless a change has made the zero harmless.
func (r *Result) lostAs(root any, v reflect.Value, f *field) Presence {
	if f.zero(root, r.origin(address(v)), false) == Unknown && f.zero(root, address(v), false) != Harmless {
		return Unknown
	}
	return Negligible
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
			r.lostZeros(r.after.Interface(), path).field(f, v)
		}
	}
}

// lostZeros returns a walker that reports the lost zeros which cannot be left out.
func (r *Result) lostZeros(root any, start string) *walker {
	return &walker{Result: r, start: start, visit: func(w *walker, n *node, v reflect.Value) {
		for _, f := range n.zeros {
			if n.isLost(v, f) && r.lostAs(root, v, f) == Unknown {
				r.ambiguous(text.Join(w.path(), f.Name))
			}
		}
	}}
}

// reportLost reports the lost zeros within an item. A probe leaves that to the real walk.
func (m *merger) reportLost(n *node, item reflect.Value, path string) {
	if !m.settled {
		m.writes++
		return
	}
	m.lostZeros(m.root(), path).object(n, item)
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
