package engine

import (
	"errors"
	"reflect"
	"slices"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/engine/ledger"
	"github.com/gcpupdate/gcpupdate/internal/engine/match"
	"github.com/gcpupdate/gcpupdate/internal/engine/state"
	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/schema"
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// An owner is what a result needs to write a Record later.
type owner struct {
	want  state.Want
	old   ledger.Claims
	ended ledger.Ended
}

func (r *Result) keepOwner(want state.Want, old ledger.Claims, ended ledger.Ended) {
	spec := wire.CloneValue(want.Spec)
	if r.schema.StripSecrets(schema.Address(spec)); old != nil && old[0].Guessed {
		r.schema.StripSecrets(schema.Address(old[0].Applied))
	}
	want.Spec, want.Nulls = spec, r.schema.Root.ClearList(spec)
	r.owner = owner{want, old, ended}
}

// Matched reports whether the state was as the Spec wants it, with nothing to give back. A Record then stays as it is.
func (r *Result) Matched() bool { return r.root == nil }

// Owned returns the owner's claim once the resource is in a state, and whether that is the old one.
// It is for a result that keeps a Record, and has not matched.
func (r *Result) Owned(at Stage) (_ ledger.Claim, isOld bool) {
	was, now := r.views(at)
	return ledger.Owned(&was, &now, &r.owner.want, r.owner.old, r.owner.ended)
}

// Holding returns what still holds of some claims on a resource whose zeros are known.
func Holding(s *schema.Schema, base link.Base, resource any, claims ledger.Claims) ledger.Claim {
	v := (&state.Context{Base: base, RootWas: resource, RootNow: resource}).View(s.Root, reflect.ValueOf(resource))
	claim, _ := ledger.Owned(&v, &v, new(state.Want), claims, nil)
	return claim
}

// Undoing returns the claim that takes the resource back from a state, and whether the way
// back is one that a Builder would have to allow. It is for a result that has not matched.
func (r *Result) Undoing(at Stage) (_ ledger.Claim, unsafe bool) {
	was, now := r.views(at)
	if r.cx.Creating { // What it inherits is new too.
		was = was.View(was.Type, was.Type.Empty)
	}
	claim, places := ledger.Undoing(&was, &now)
	if places {
		back := Run(r.schema, Input{Base: r.Base, Current: now.Pointer, Desired: reflect.New(was.Type.Spec.Type).Interface(), Claims: ledger.Claims{claim}, Undo: true})
		unsafe = errors.Is(back.Err(), gcpupdate.ErrUnsafe)
	}
	return claim, unsafe
}

// Earlier returns the Spec of a whole resource, as a claim holds an earlier value.
func (r *Result) Earlier(resource any) reflect.Value {
	own := newResult(r.schema, state.Context{Base: r.Base})
	restored, _ := own.restoreZeros(resource, true)
	return ledger.Whole(new(own.cx.View(r.schema.Root, restored)))
}

// A Stage is a state on the way from the current one to the merged one, which is the zero value.
type Stage struct {
	// AtStart says that nothing has changed yet. Otherwise all has, but the fields at the paths in Pending.
	AtStart bool
	Pending []string
	// Path, if set, leads to a field that has a Value which neither state has.
	Path  string
	Value any
}

func (r *Result) views(at Stage) (was, now state.View) {
	root, start, reached := r.schema.Root, r.cx.View(r.schema.Root, r.before()), r.after()
	for _, path := range at.Pending {
		if ref, err := root.Lookup(path); err == nil {
			var value reflect.Value
			if holder := start.Holder(ref); holder.Sends(ref.Last()) {
				value = holder.Value(ref.Last())
			}
			reached = r.with(root, reached, ref, value)
		}
	}
	if at.AtStart {
		reached = r.before()
	}
	if at.Path != "" {
		reached = r.with(root, reached, root.Path(at.Path), reflect.ValueOf(at.Value))
	}
	// Each view gets a context of its own, since reading pieces writes to it.
	view := func(resource reflect.Value) state.View {
		cx := &state.Context{Base: r.Base, RootWas: resource.Interface(), RootNow: resource.Interface(), Unknown: r.cx.Unknown}
		return cx.View(root, resource)
	}
	return view(r.before()), view(reached)
}

// with points to a shallow copy of an object that has a value, or none, in the field at a path.
func (r *Result) with(t *schema.Type, pointer reflect.Value, path schema.Ref, value reflect.Value) reflect.Value {
	out, f := reflect.New(t.Type), path[0]
	out.Elem().Set(r.cx.View(t, pointer).Now)
	if t.DetachForced(out.Elem()); len(path) > 1 {
		value = r.with(f.Elem, out.Elem().Field(f.Index), path[1:], value)
	}
	if t.Unset(out.Elem(), f.Field); value.IsValid() {
		t.Set(out.Elem(), f.Field, value)
	}
	return out
}

// Exceeds reports whether a resource has protection or items beyond those of a Spec, which Replace may let stay.
func Exceeds(s *schema.Schema, resource, spec any) bool {
	v := (&state.Context{RootWas: resource, RootNow: resource}).View(s.Root, reflect.ValueOf(resource))
	return slices.ContainsFunc(s.Root.Fields, func(f *schema.Field) bool {
		given := f.Given(reflect.ValueOf(spec).Elem())
		if f.IsKeyed() && f.Elem.List.Split == nil {
			return v.Value(f).Len() > match.Len(given)
		}
		return f.IsProtection && !given.IsValid() && v.Blank(f) == state.Different
	})
}
