// Package validate is the pass that says what is wrong with a resolved draft. It changes nothing.
package validate

import (
	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/engine/diff"
	"github.com/gcpupdate/gcpupdate/internal/engine/draft"
	"github.com/gcpupdate/gcpupdate/internal/engine/state"
	"github.com/gcpupdate/gcpupdate/internal/engine/zeros"
	"github.com/gcpupdate/gcpupdate/internal/report"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// Resource checks each object that changed, from the leaves up.
func Resource(root *draft.Object) {
	root.Each(func(d *draft.Object) {
		if !d.IsChanged() && !d.Revisited() {
			return
		}
		for _, f := range d.Type.Fields {
			if !d.Differs(f) {
				continue
			}
			if access(d, f); f.MostItems > 0 && d.Value(f).Len() > f.MostItems {
				d.Place().Given(report.From(".")).Refusef(f.Name, "holds at most %d", f.MostItems)
			}
		}
		if d.Type.Check != nil {
			d.Type.Check(d.ForHook())
		}
	})
}

// access refuses a change that no update can make.
func access(d *draft.Object, f *schema.Field) {
	switch {
	case f.Access == schema.Managed:
		d.Place().Given(report.OfState).Failf(gcpupdate.ErrInvalid, f.Name, "%s", f.Instead)
	case d.Creating:
	case f.Access == schema.Immutable:
		for _, change := range diff.Field(d, f) {
			immutable(d.Type, d.Place().Below(change.Path))
		}
	case f.Kind == schema.Block && d.Value(f).IsNil() && d.Drafted(f) == nil:
		removed(new(d.Context.View(f.Elem, d.Was().Field(f.Index))), d.Place().Field(f.Name))
	}
}

// removed looks into an object that goes whole, for the fields that cannot go.
func removed(was *state.View, at report.Place) {
	for _, f := range was.Type.Fields {
		switch within := at.Field(f.Name); {
		case was.Blank(f) != state.Different:
		case f.Access == schema.Immutable:
			immutable(was.Type, within)
		case f.Kind == schema.Block:
			removed(new(was.Within(f)), within)
		}
	}
}

func immutable(t *schema.Type, at report.Place) {
	const detail = "cannot change once the resource exists: keep it as it is, or create a new resource"
	if at = at.Given(report.OfState); t.Schema.Style == schema.MergePatch {
		at.RefuseAsf(gcpupdate.ErrImmutable, "", detail)
	} else { // No request has a place for it.
		at.Failf(gcpupdate.ErrImmutable, "", detail)
	}
}

// Known reports the lost zeros in all that goes on the wire whole.
func Known(d *draft.Object, lost zeros.Finder) {
	for _, f := range d.Type.Nested {
		merges := f.Kind == schema.Block && (f.Elem.Shape == schema.Top || d.Type.Schema.Style == schema.MergePatch)
		switch c := d.Drafted(f); {
		case !d.Differs(f):
		case !merges:
			lost.At(d.Place()).Field(f, d.Value(f))
		case c != nil:
			Known(c, lost)
		}
	}
}
