// Package retract is the pass that takes back what the last Spec set and this one
// no longer names, where the state still holds what was applied.
package retract

import (
	"maps"
	"reflect"

	"github.com/gcpupdate/gcpupdate/internal/engine/draft"
	"github.com/gcpupdate/gcpupdate/internal/engine/match"
	"github.com/gcpupdate/gcpupdate/internal/engine/merge"
	"github.com/gcpupdate/gcpupdate/internal/engine/state"
	"github.com/gcpupdate/gcpupdate/internal/engine/zeros"
	"github.com/gcpupdate/gcpupdate/internal/report"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

const reason = "LastApplied has it, and the Spec no longer does"

// Object takes a merged object and its struct of the last Spec.
func Object(d *draft.Object, last reflect.Value) {
	for _, f := range d.Type.Fields {
		applied := f.Given(last)
		if !applied.IsValid() || covers(f, f.Given(d.Want.Spec), applied) {
			continue
		}
		switch ask, want := d.Asked(&d.Want, f); {
		case ask == state.Clear:
		case ask == state.Set && f.WriteOnly: // Only the last Spec shows that it changes.
			d.Set(f, want, "")
		case ask == state.Set && f.Kind == schema.Block:
			descend(d, f, applied)
		case !canClear(d, f):
		case f.Kind == schema.Map:
			entries(d, f, schema.MapOf(want), schema.MapOf(applied))
		case f.IsKeyed():
			items(d.List(f), applied)
		case ask == state.Keep:
			dropped(d, f, last)
		}
	}
}

// canClear reports whether leaving a field out of the Spec may clear it.
func canClear(d *draft.Object, f *schema.Field) bool {
	guards := func(f *schema.Field) bool { return f.IsProtection || f.Access == schema.Immutable }
	needed := f.IsKey || f.Needed != nil && f.Needed(d.Pointer)
	return f.ClearsByOmission() && !needed && !d.Inside(guards)
}

func descend(d *draft.Object, f *schema.Field, applied reflect.Value) {
	if f.Elem.Shape != schema.Atomic {
		c := d.Child(f)
		Object(c, applied)
		c.Commit()
	}
}

// dropped clears a field that only the last Spec has.
func dropped(d *draft.Object, f *schema.Field, last reflect.Value) {
	applied := f.Given(last)
	switch {
	case f.Kind == schema.Scalar:
		verdict := d.Compare(f, applied)
		if mayBeOurZero := verdict == state.Doubtful && applied.IsZero(); verdict <= state.Assumed || mayBeOurZero {
			merge.Clear(d, f, reason)
		}
	case !d.Holds(f):
	case f.Kind != schema.Block:
		if agrees(match.Field(&d.View, &state.Want{Spec: last}, f), &d.View, d.Place(), f) {
			merge.Clear(d, f, reason)
		}
	case f.Elem.IsDistinct() && agrees(describes(new(d.Within(f)), applied), &d.View, d.Place(), f):
		merge.Clear(d, f, reason)
	default:
		d.Child(f).Explain("", reason)
		descend(d, f, applied)
	}
}

// agrees reports whether a verdict on a field allows clearing it. One that depends on a lost zero is an error.
func agrees(verdict state.Verdict, v *state.View, at report.Place, f *schema.Field) bool {
	if verdict == state.Doubtful {
		zeros.Finder{Context: v.Context}.At(at).Field(f, v.Value(f))
	}
	return verdict <= state.Assumed
}

func entries(d *draft.Object, f *schema.Field, want, applied map[string]string) {
	kept := maps.Clone(schema.MapOf(d.Value(f)))
	for key, value := range applied {
		_, wanted := want[key]
		serverAdds := f.ServerAdds != nil && f.ServerAdds(key)
		if now, ok := kept[key]; ok && now == value && !wanted && !serverAdds {
			delete(kept, key)
			d.Explain(f.Name+"."+key, reason)
		}
	}
	merge.SetMap(d, f, kept)
}

func items(l *draft.List, applied reflect.Value) {
	t, d := l.Field.Elem, l.Owner
	pairing := match.NewPairing(d.Context, new(state.Want), l.Field, l.Current)
	for last := range piecesOf(d.Context, t, applied) {
		found := pairing.Claim(last)
		switch {
		case found.Flaw != "" || t.Removes(last): // Its faults are not the Spec's.
			continue
		case found.At >= l.Current.Len():
			l.Missed(&pairing)
			continue
		}
		switch item := &l.Items[found.At]; {
		case item.Gone:
		case item.Spec.IsValid():
			if !Idle(t, item.Spec, last) {
				Object(l.Open(found.At), last)
			}
		case t.IsServers(item.Was):
		case !t.OnlyAdjusts(last) && owns(l, found.At, last):
			item.Gone, item.Reason = true, reason
		default:
			Object(l.Open(found.At), last)
		}
	}
	l.Commit()
}

// owns reports whether the last Spec described all of an item.
func owns(l *draft.List, i int, last reflect.Value) bool {
	item := l.Owner.Context.View(l.Field.Elem, l.Items[i].Was)
	verdict := describes(&item, last)
	if verdict == state.Doubtful {
		zeros.Finder{Context: item.Context}.At(l.At(i)).Object(item.Type, item.Now)
	}
	return verdict <= state.Assumed
}
