package engine

import (
	"reflect"
	"slices"

	"github.com/gcpupdate/gcpupdate/internal/text"
)

// A mode says what becomes of the fields that the Spec leaves out.
type mode uint8

const (
	merging    mode = iota // They stay.
	replacing              // They go.
	describing             // They go, and what the state lacks is ignored: does the Spec tell all that is there?
)

// A frame is an object that the walk is in.
type frame struct {
	*node
	m     *merger
	depth int
	via   *field // the parent's field
	index int    // the place in the Spec's list

	// was and now are Google's struct. They are one until the first write.
	was, now reflect.Value
	// spec and last are the Spec's structs, where there are any.
	spec, last reflect.Value
	nulls      map[string]bool
	// written holds the fields that may differ between was and now.
	written []*field

	mode mode
	// isNew says that the state has no such object, and owned that now is a copy.
	isNew, owned bool
	// created says that a new object is wanted even if it stays empty.
	created bool
	// spell writes all that the Spec spells out, even where it changes nothing.
	spell bool
	// resent and revisited say that the object goes on the wire, or that its surroundings changed.
	resent, revisited bool
	// protected and fixed say that the object lies within a protected or an immutable field.
	protected, fixed bool
	// keyMet says that the key is known to need no merging.
	keyMet bool
}

// enter starts on an object within a field. The pointer may be nil or invalid.
// The frame is valid until its parent enters another.
func (o *frame) enter(f *field, pointer, spec, last reflect.Value) *frame {
	c := &o.m.stack[o.depth+1]
	was := f.elem.deref(pointer)
	*c = frame{
		node: f.elem, m: o.m, depth: o.depth + 1, via: f, was: was, now: was, spec: spec, last: last,
		mode: o.mode, isNew: !pointer.IsValid() || pointer.IsNil(), protected: o.protected || f.protected, fixed: o.fixed || f.immutable,
	}
	if c.mode == merging && (c.atomic || f.kind == items && !c.keyed()) {
		c.mode = replacing
	}
	return c
}

// reenter is enter for an object that the walk may have changed already.
func (o *frame) reenter(f *field, pointer reflect.Value) *frame {
	c := o.enter(f, pointer, reflect.Value{}, reflect.Value{})
	if origin, ok := o.m.origins[pointer.Interface()]; ok {
		c.owned, c.isNew, c.was = true, origin == nil, c.deref(reflect.ValueOf(origin))
		c.written = slices.Clip(c.fields)
		c.created = c.isNew && (c.distinct || f.kind == items)
	}
	return c
}

// own makes now a copy that can be written.
func (o *frame) own() {
	if o.owned {
		return
	}
	o.owned, o.now = true, reflect.New(o.Type).Elem()
	o.now.Set(o.was)
	*o.Forced(o.now), *o.Nulls(o.now) = slices.Clone(*o.Forced(o.was)), slices.Clone(*o.Nulls(o.was))
	var origin any
	if !o.isNew {
		origin = address(o.was)
	}
	o.m.origins[address(o.now)] = origin
}

// create makes a new object exist, even if it stays empty.
func (o *frame) create() {
	o.m.writes++
	if !o.m.probing {
		o.own()
		o.created = true
	}
}

// change makes a change that is certain. An invalid value unsets the field.
func (o *frame) change(f *field, value reflect.Value, reason string) {
	o.m.writes++
	o.put(f, value, reason)
}

// put writes a field without counting that as a change.
func (o *frame) put(f *field, value reflect.Value, reason string) {
	if o.m.probing {
		return
	}
	if o.own(); !slices.Contains(o.written, f) {
		o.written = append(o.written, f)
	}
	switch {
	case value.IsValid():
		o.Set(o.now, f.Field, value)
	case o.isLost(o.was, f): // A write that is taken back leaves it as unknown as it was.
		o.SetNull(o.now, f.Field)
	default:
		o.Unset(o.now, f.Field)
	}
	if reason != "" {
		o.explain(f.Name, reason)
	}
}

// adopt takes in the result of a child. One that the change left empty goes, for the reason given.
func (o *frame) adopt(c *frame, reason string) {
	switch old, result := o.now.Field(c.via.Index), c.result(); {
	case c.changed() && !c.created && !c.distinct && !c.top && c.isEmpty():
		o.put(c.via, reflect.Value{}, reason)
	case result.IsValid() && !result.Equal(old), !result.IsValid() && !old.IsNil():
		o.put(c.via, result, "")
	}
}

// explain records why a field or an entry of a map changes.
func (o *frame) explain(name, reason string) {
	if o.isNew {
		o.m.reasons[spot{address(o.now), name}] = reason
	} else {
		o.m.reasons[spot{address(o.was), name}] = reason
	}
}

func (o *frame) changed() bool { return o.owned && (o.created || o.changedBeyond(nil)) }

func (o *frame) changedBeyond(fields []*field) bool {
	return slices.ContainsFunc(o.written, func(f *field) bool { return o.differs(f, o.was, o.now) && !slices.Contains(fields, f) })
}

func (o *frame) result() reflect.Value {
	switch {
	case o.changed():
		return o.now.Addr()
	case o.isNew:
		return reflect.Value{}
	}
	return o.was.Addr()
}

// differs reports whether a field was written between an object and its copy.
func (n *node) differs(f *field, was, now reflect.Value) bool {
	a, b := was.Field(f.Index), now.Field(f.Index)
	switch f.kind {
	case scalar:
		if !a.IsZero() || !b.IsZero() {
			return !a.Equal(b)
		}
		return n.IsForced(was, f.Field) != n.IsForced(now, f.Field) || n.isLost(was, f) != n.isLost(now, f)
	case object:
		return a.Pointer() != b.Pointer()
	}
	return a.Len() != b.Len() || a.Len() > 0 && a.Pointer() != b.Pointer()
}

// path returns the path of something within the object. It is built only when there is something to report.
func (o *frame) path(within string) (path string) {
	for depth := 1; depth <= o.depth; depth++ {
		c := &o.m.stack[depth]
		path = text.Join(path, c.via.Name)
		if c.via.kind == items {
			item := c.was
			if c.isNew && c.spec.IsValid() && c.key != nil {
				item = c.keyOnly(c.spec)
			} else if c.isNew {
				item = c.now
			}
			path = text.Item(path, c.labelOf(o.m.Base, item, c.index))
		}
	}
	return text.Join(path, within)
}

// root returns the resource as it stands.
func (m *merger) root() any {
	if !m.stack[0].owned {
		return m.start
	}
	return address(m.stack[0].now)
}

func address(v reflect.Value) any { return v.Addr().Interface() }

func (o *frame) changedAt(r ref) bool {
	if !o.owned || !slices.Contains(o.written, r[0]) {
		return false
	}
	n, was := o.holder(o.was, r)
	_, now := o.holder(o.now, r)
	return n.differs(r.last(), was, now)
}

func (o *frame) named(r ref) bool {
	v := o.spec
	for _, f := range r {
		v = given(v, f)
	}
	return v.IsValid() && !o.yielded(o.spec, r[0])
}

// putAt writes a field that may lie in an object within this one.
func (o *frame) putAt(r ref, value reflect.Value, reason string) {
	if len(r) == 1 {
		o.put(r[0], value, reason)
		return
	}
	c := o.reenter(r[0], o.now.Field(r[0].Index))
	c.putAt(r[1:], value, reason)
	o.adopt(c, reason)
}
