package engine

import (
	"reflect"
	"slices"
	"strings"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/text"
)

// An Object is what [Rules.Check] works on. Paths are relative to it.
type Object[R, T any] struct{ *frame }

// Root returns the resource, in which the scalars are merged already.
func (o Object[R, T]) Root() *R { return o.m.root().(*R) }

// Was returns the object as it was, or an empty one.
func (o Object[R, T]) Was() *T { return address(o.was).(*T) }

// Now returns the merged object. Only Put and Drop may change it.
func (o Object[R, T]) Now() *T { return address(o.now).(*T) }

// Base returns what links are relative to.
func (o *frame) Base() link.Base { return o.m.Base }

// IsNew reports whether the current state lacks the object.
func (o *frame) IsNew() bool { return o.isNew || o.m.creating }

// Creating reports whether the whole resource is new.
func (o *frame) Creating() bool { return o.m.creating }

// Revisited reports whether a field of [Rules.Revisit] changed.
func (o *frame) Revisited() bool { return o.revisited }

// NamesOnlyKnobs reports whether the Spec adjusts an item, rather than describes it.
func (o *frame) NamesOnlyKnobs() bool { return o.spec.IsValid() && o.turnsKnobs(o.spec) }

// Changed reports whether any of the fields changed.
func (o *frame) Changed(paths ...string) bool {
	return slices.ContainsFunc(paths, func(path string) bool { return o.changedAt(o.ref(path)) })
}

// Named reports whether the Spec gives any of the fields a value.
func (o *frame) Named(paths ...string) bool {
	return slices.ContainsFunc(paths, func(path string) bool { return o.named(o.ref(path)) })
}

// Has reports whether any of the fields holds more than a harmless zero.
func (o *frame) Has(paths ...string) bool {
	return slices.ContainsFunc(paths, func(path string) bool {
		r := o.ref(path)
		n, v := o.holder(o.now, r)
		return o.holds(n, v, r.last())
	})
}

// Require reports an error unless one of the fields has a value, or the object lacked them all before.
func (o *frame) Require(paths ...string) {
	// A value that was refused has had its error.
	refused := func(e *gcpupdate.FieldError) bool {
		return slices.ContainsFunc(paths, func(path string) bool { return text.Under(e.Path, o.path(path)) })
	}
	if o.Has(paths...) || !o.IsNew() && !o.Changed(paths...) || slices.ContainsFunc(o.m.Errors[max(0, len(o.m.Errors)-len(o.fields)):], refused) {
		return
	}
	if len(paths) == 1 {
		o.Errorf(paths[0], "is required")
	} else {
		o.Errorf(paths[0], "is required, or else %s", strings.Join(paths[1:], " or "))
	}
}

// Put sets a scalar that the Spec did not ask for.
func (o *frame) Put(path string, value any, reason string) {
	r := o.ref(path)
	o.putAt(r, r.last().value(value), reason)
}

// Drop removes a field that the Spec did not ask to.
func (o *frame) Drop(path, reason string) { o.putAt(o.ref(path), reflect.Value{}, reason) }

// Revert takes back the change of a field that is not forced.
func (o *frame) Revert(path string) {
	r := o.ref(path)
	_, was := o.holder(o.was, r)
	if value := was.Field(r.last().Index); value.IsZero() {
		o.putAt(r, reflect.Value{}, "")
	} else {
		o.putAt(r, value, "")
	}
}

// Resend puts a scalar in the patch even if it has not changed.
func (o *frame) Resend(name string) {
	if o.owned && o.Sends(o.now, o.ref(name)[0].Field) {
		o.m.resent[spot{address(o.now), name}] = true
	}
}

// Errorf reports that a field is invalid.
func (o *frame) Errorf(path, format string, args ...any) {
	o.m.Refusef(o.path(path), format, args...)
}

// Failf reports a problem of some kind.
func (o *frame) Failf(kind error, path, format string, args ...any) {
	o.m.Errorf(kind, o.path(path), format, args...)
}

// Warnf reports a likely mistake.
func (o *frame) Warnf(path, format string, args ...any) { o.m.Warnf(o.path(path), format, args...) }

// A List is what [Rules.Arrange] works on. Indexes are those of its items,
// which are in the order of the current state, with new ones last.
type List[T any] struct{ l *list }

// Len returns the number of items, including those that are gone.
func (l List[T]) Len() int { return len(l.l.slots) }

// Now returns the merged item, or nil if it is gone.
func (l List[T]) Now(i int) *T {
	if item := l.l.slots[i].item; item.IsValid() {
		return item.Interface().(*T)
	}
	return nil
}

// Was returns the item of the current state, or nil if it is new.
func (l List[T]) Was(i int) *T {
	if i < l.l.have.Len() {
		return l.l.have.Index(i).Interface().(*T)
	}
	return nil
}

// Spec returns a pointer to the Spec's item and its index there, or nil and -1.
func (l List[T]) Spec(i int) (item any, index int) {
	if index = int(l.l.slots[i].spec); index >= 0 {
		item = address(l.l.want.Index(index))
	}
	return item, index
}

// Find returns the index of the item that has the key of a Spec's item, or -1.
func (l List[T]) Find(spec any) int {
	l.l.index()
	i, ok := l.l.byKey[string(l.l.o.keyOf(l.l.f.elem, reflect.ValueOf(spec).Elem(), true))]
	if !ok || !l.l.slots[i].item.IsValid() {
		return -1
	}
	return i
}

// Move sets the position of an item.
func (l List[T]) Move(i int, position int64, reason string) {
	if s := &l.l.slots[i]; l.l.position(s.item) != position {
		c := l.l.o.reenter(l.l.f, s.item)
		c.change(c.position, reflect.ValueOf(position), reason)
		s.item = c.result()
	}
}

// Failf reports a problem with a field of an item.
func (l List[T]) Failf(kind error, i int, field, format string, args ...any) {
	l.l.o.m.Errorf(kind, text.Join(l.l.pathOf(i), field), format, args...)
}

// Warnf reports a likely mistake in an item.
func (l List[T]) Warnf(i int, format string, args ...any) {
	l.l.o.m.Warnf(l.l.pathOf(i), format, args...)
}
