// Package state holds what the passes share: how to read an object of the
// state and of the Spec, and what it means for the two to be equal. It never writes.
package state

import (
	"reflect"
	"slices"

	"github.com/gcpupdate/gcpupdate/internal/codec"
	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/schema"
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// A Context is what a rule may read beyond its own object.
type Context struct {
	Base link.Base
	// RootWas and RootNow point to the resource as it was read, and as it stands.
	RootWas, RootNow any
	// Creating says that the resource is new, and AllowUnsafe that the caller allows what would be ErrUnsafe.
	Creating, AllowUnsafe bool
	// Partial says that not all is known: some values of the Spec, or with NoState all of the current state.
	Partial, NoState bool
	// Unknown holds the members of the state that Google's structs lack, if it was read from bytes.
	Unknown codec.Unknown

	// wholes leads from the piece of an item to the item.
	wholes map[any]any
}

// A View is one of Google's structs, as the rules see it.
type View struct {
	*Context
	Type *schema.Type
	// Now is the struct, and Pointer leads to it.
	Now     reflect.Value
	Pointer any
	// Edit is nil for an object that is as it was read.
	Edit *Edit
}

// An Edit says how an object came to be as it is.
type Edit struct {
	// Was is invalid for an object that the current state lacks.
	Was reflect.Value
	// Cleared are the fields whose zero may have been there, and is now known not to be.
	Cleared []*schema.Field
}

var absent = new(Edit)

// View returns the view of the object that a pointer leads to. A nil or invalid one reads as empty.
func (cx *Context) View(t *schema.Type, pointer reflect.Value) View {
	if !pointer.IsValid() || pointer.IsNil() {
		return View{cx, t, t.Empty.Elem(), t.Empty.Interface(), absent}
	}
	return View{cx, t, pointer.Elem(), pointer.Interface(), nil}
}

// IsAbsent reports whether the view stands in for an object that is not there.
func (v *View) IsAbsent() bool { return v.Edit == absent }

// Value returns a field.
func (v *View) Value(f *schema.Field) reflect.Value { return v.Now.Field(f.Index) }

// Within returns the view of the object in a field.
func (v *View) Within(f *schema.Field) View { return v.View(f.Elem, v.Value(f)) }

// Holder returns the view of the object that has the last field of a path.
func (v *View) Holder(r schema.Ref) View {
	holder := *v
	for _, f := range r[:len(r)-1] {
		holder = holder.Within(f)
	}
	return holder
}

// Sends reports whether the field would go on the wire.
func (v *View) Sends(f *schema.Field) bool { return v.Type.Sends(v.Now, f.Field) }

// Lacks reports whether a field is empty, with no zero that could count.
func (v *View) Lacks(f *schema.Field) bool {
	return wire.Empty(v.Value(f)) && (f.Judge == nil || v.Presence(f) < schema.Present)
}

// Presence says whether a scalar is there.
func (v *View) Presence(f *schema.Field) schema.Presence {
	switch {
	case v.Sends(f):
		return schema.Present
	case f.Judge == nil:
		return schema.If(f.ZeroIsNone || f.Text.EmptyClears || !v.Default(f).IsValid(), schema.Harmless)
	}
	p := v.judge(f)
	if p == schema.Absent && !f.ZeroDiffers {
		return schema.Harmless
	}
	return p
}

func (v *View) judge(f *schema.Field) schema.Presence {
	now := v.Pointer
	if v.Edit == nil {
		return f.Judge(v.RootWas, now, v.Type.Exact(v.Now))
	}
	if was := v.Edit.Was; was.IsValid() && !v.Type.Sends(was, f.Field) && !slices.Contains(v.Edit.Cleared, f) {
		if p := f.Judge(v.RootWas, schema.Address(was), v.Type.Exact(was)); p.IsLost() {
			if f.Judge(v.RootWas, now, false) == schema.Harmless {
				return schema.Negligible // The change has taken its meaning away.
			}
			return p
		}
	}
	// The edit left the field out, so nothing is to be inferred.
	return schema.If(f.Judge(v.RootWas, now, true) == schema.Harmless, schema.Harmless)
}

// Holds reports whether a field has a value that is more than a harmless zero.
func (v *View) Holds(f *schema.Field) bool {
	switch {
	case f.Kind != schema.Scalar:
		return !wire.Empty(v.Value(f))
	case !f.IsZero(v.Base, v.Value(f)):
		return true
	}
	significant := f.ZeroDiffers && f.Judge(v.RootNow, v.Pointer, true) != schema.Harmless
	return significant && v.Presence(f) == schema.Present
}

// Default returns what the field's absence means, or an invalid value.
func (v *View) Default(f *schema.Field) reflect.Value {
	if f.DefaultFor != nil {
		return f.DefaultFor(v.RootNow, v.Pointer)
	}
	return f.Default
}

// IsFilled reports whether a field holds what the server puts in place of a null.
func (v *View) IsFilled(f *schema.Field) bool {
	return f.Filled != nil && f.Filled(v.RootNow, v.Pointer, v.Value(f))
}

// HoldsStale reports whether the object has a value that no request may carry, by a rule that counts.
func (v *View) HoldsStale(counts func(*schema.Forbid) bool) bool {
	if len(v.Type.Stale) == 0 {
		return false
	}
	glance := v.Type.Glance(v.Now)
	for _, rule := range v.Type.Stale {
		if glance.Sends(rule.Field[0].Field) && v.WhyForbidden(rule) != "" && counts(rule) {
			return true
		}
	}
	return false
}

// WhyForbidden says why the object cannot hold the value that it has in the rule's field, or returns "".
func (v *View) WhyForbidden(rule *schema.Forbid) string {
	if !v.Sends(rule.Field[0]) {
		return ""
	}
	if holder := v.Holder(rule.Field); len(rule.Field) > 1 && !holder.Sends(rule.Field.Last()) {
		return ""
	}
	return rule.Why(v.RootNow, v.Pointer)
}
