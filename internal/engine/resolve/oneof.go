package resolve

import (
	"reflect"
	"slices"

	"github.com/gcpupdate/gcpupdate/internal/engine/draft"
	"github.com/gcpupdate/gcpupdate/internal/engine/state"
	"github.com/gcpupdate/gcpupdate/internal/report"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// displace lets the side of an either/or that the Spec names take the place of the others.
func displace(d *draft.Object) {
	isChosen := func(r schema.Ref) bool { return d.Names(r) && d.HoldsAt(r) && saysAnything(d.Holder(r), r.Last()) }
	isChanged := func(side []schema.Ref) bool { return slices.ContainsFunc(side, d.DiffersAt) }
	for _, choice := range d.Type.OneOf {
		if !slices.ContainsFunc(choice, isChanged) {
			continue
		}
		chosen, inherited := make([]schema.Ref, 0, 2), make([]schema.Ref, 0, 16)
		for _, side := range choice {
			if i := slices.IndexFunc(side, isChosen); i >= 0 {
				chosen = append(chosen, side[i])
			} else {
				inherited = append(inherited, side...)
			}
		}
		if len(chosen) == 0 {
			continue
		}
		for _, r := range chosen[1:] {
			d.Place().Given(report.Certain).Refusef(r.String(), "cannot stand beside %s: set only one of them", chosen[0])
		}
		for _, r := range inherited {
			// Even a zero would choose that side, where the API keeps them in one union.
			if d.Holder(r).Sends(r.Last()) && !d.Undecided(r) {
				d.SetAt(r, reflect.Value{}, chosen[0].String()+" takes its place")
			}
		}
	}
}

// saysAnything reports whether a field sends more than empty objects, which stay only for a zero that they may have had.
func saysAnything(v *state.View, f *schema.Field) bool {
	if sends := v.Sends(f); !sends || f.Kind != schema.Block || f.Elem.IsDistinct() {
		return sends
	}
	block := v.Within(f)
	says := func(member *schema.Field) bool { return saysAnything(&block, member) }
	return slices.ContainsFunc(f.Elem.Fields, says) || slices.ContainsFunc(f.Elem.Foreign, says)
}
