// Package zeros deals with what Google's client loses when it decodes: the
// difference between a zero and an absent field. [Restore] is the pass that puts back
// the zeros which can be inferred, and a [Finder] reports those which cannot.
package zeros

import (
	"reflect"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/engine/state"
	"github.com/gcpupdate/gcpupdate/internal/report"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// Advice says how to have no lost zeros.
const Advice = "read the current state with a Client, or decode it with fieldmask.Unmarshal"

// Restore forces each zero of a resource that is known to have been there, in
// place. It reports whether any other may have been, and fails on a nil item.
func Restore(cx *state.Context, t *schema.Type, resource reflect.Value, to report.Place) (anyLost bool) {
	w := &schema.Walker{Base: cx.Base}
	w.Visit = func(t *schema.Type, v reflect.Value) {
		if !v.IsValid() {
			NilItem(to.Below(w.Path()))
			return
		}
		if len(t.WithZeros) == 0 {
			return
		}
		object, glance := schema.Address(v), t.Glance(v)
		for _, f := range t.WithZeros {
			if glance.Sends(f.Field) {
				continue
			}
			p := f.Judge(cx.RootWas, object, glance.Exact)
			if anyLost = anyLost || p.IsLost(); p == schema.Present {
				t.Force(v, f.Field)
			}
		}
	}
	w.Object(t, resource.Elem())
	return anyLost
}

// NilItem reports that a list of the state has a nil item.
func NilItem(list report.Place) {
	list.Given(report.Certain).Failf(gcpupdate.ErrInvalid, "", "has an item that is nil")
}

// Ambiguous reports that the plan depends on a field that may be zero or absent.
func Ambiguous(at report.Place, field string) {
	at.Given(report.OfState).Failf(gcpupdate.ErrAmbiguous, field, "the current state does not show whether this is zero or absent, and the plan depends on it: %s", Advice)
}

// A Finder reports the lost zeros within values that must be known whole.
type Finder struct {
	*state.Context
	// Edit returns how an object was edited, or nil. It may be nil itself.
	Edit func(object any) *state.Edit
	// Strict refuses a minor zero too, where otherwise it is a warning.
	Strict bool
}

// At returns the walker that reports on what it visits, with paths from a place on.
func (f Finder) At(start report.Place) *schema.Walker {
	w := &schema.Walker{Base: f.Base}
	w.Visit = func(t *schema.Type, v reflect.Value) {
		if len(t.WithZeros) == 0 {
			return
		}
		view := f.View(t, v.Addr())
		if f.Edit != nil {
			view.Edit = f.Edit(view.Pointer)
		}
		for _, field := range t.WithZeros {
			switch p := view.Presence(field); {
			case p == schema.Unknown, p == schema.Minor && f.Strict:
				Ambiguous(start.Below(w.Path()), field.Name)
			case p == schema.Minor:
				start.Below(w.Path()).Warnf(field.Name, "is sent back as absent, though it may be zero: %s", Advice)
			}
		}
	}
	return w
}
