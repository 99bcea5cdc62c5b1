package draft

import (
	"reflect"
	"slices"

	"github.com/gcpupdate/gcpupdate/internal/engine/state"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// Wrote reports whether a pass has written the field, even if to no effect.
func (d *Object) Wrote(f *schema.Field) bool { return slices.Contains(d.written, f) }

// IsChanged reports whether the object is new, or differs from what it was.
func (d *Object) IsChanged() bool { return d.created || slices.ContainsFunc(d.written, d.Differs) }

// Differs reports whether a field has changed.
func (d *Object) Differs(f *schema.Field) bool {
	return d.Wrote(f) && (differs(d.Type, f, d.Was(), d.Now) || slices.Contains(d.edit.Cleared, f))
}

// DiffersAt is [Object.Differs] for a field that may lie in an object within.
func (d *Object) DiffersAt(r schema.Ref) bool {
	if differs := d.Differs(r[0]); !differs || len(r) == 1 {
		return differs
	}
	before := d.Context.View(d.Type, d.Was().Addr())
	was, now := before.Holder(r), d.View.Holder(r)
	return differs(now.Type, r.Last(), was.Now, now.Now)
}

func differs(t *schema.Type, f *schema.Field, was, now reflect.Value) bool {
	a, b := was.Field(f.Index), now.Field(f.Index)
	switch f.Kind {
	case schema.Scalar:
		return !a.Equal(b) || a.IsZero() && t.IsForced(was, f.Field) != t.IsForced(now, f.Field)
	case schema.Block:
		return a.Pointer() != b.Pointer()
	}
	return a.Len() != b.Len() || a.Len() > 0 && a.Pointer() != b.Pointer()
}

// Holder returns the view of the object that has the last field of a path, with its edit if it has one.
func (d *Object) Holder(r schema.Ref) *state.View {
	if len(r) == 1 {
		return &d.View
	}
	if c := d.Drafted(r[0]); c != nil {
		return c.Holder(r[1:])
	}
	return new(d.View.Holder(r))
}

// Names reports whether the Spec gives the field at a path a value.
func (d *Object) Names(r schema.Ref) bool { return d.Type.Named(d.Want.Spec, r) }

// HoldsAt reports whether the field at a path has a value that is more than a harmless zero.
func (d *Object) HoldsAt(r schema.Ref) bool { return d.Holder(r).Holds(r.Last()) }

// Revisited reports whether a field of the resource that the object's rules read has changed.
func (d *Object) Revisited() bool { return d.IsRevisiting(d.Type) }

// IsRevisiting is [Object.Revisited] for any object of a type.
func (d *Object) IsRevisiting(t *schema.Type) bool {
	return slices.ContainsFunc(t.Revisit, d.Root().DiffersAt)
}

// Refuse records that the Spec's value for a field had its error, and was not written.
func (d *Object) Refuse(f *schema.Field) { d.refused = append(d.refused, f) }

// Resend puts a scalar in the patch even if it has not changed.
func (d *Object) Resend(f *schema.Field) {
	if d.Sends(f) {
		d.resent = append(d.resent, f)
	}
}

// IsResent reports whether [Object.Resend] named the field.
func (d *Object) IsResent(f *schema.Field) bool { return slices.Contains(d.resent, f) }

// WasDropped reports whether a pass has removed the field, for a reason of its own.
func (d *Object) WasDropped(f *schema.Field) bool { return !d.Sends(f) && d.Reason(f.Name) != "" }
