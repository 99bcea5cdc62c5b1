package observe

import (
	"reflect"
	"slices"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/engine/match"
	"github.com/gcpupdate/gcpupdate/internal/engine/state"
	"github.com/gcpupdate/gcpupdate/internal/engine/zeros"
	"github.com/gcpupdate/gcpupdate/internal/report"
	"github.com/gcpupdate/gcpupdate/internal/schema"
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// replaced observes a list that has no key. All of its items count, so those that the Spec lacks come too.
func replaced(v *state.View, w *state.Want, f *schema.Field, at report.Place) {
	have, specs := v.Value(f), f.Given(w.Spec)
	pairs := v.Pair(f.Elem, specs, have)
	// An item that is like no other is most likely the one in its own place.
	for i, j := range pairs {
		if j < 0 && f.Elem.Key == nil && i < have.Len() && !slices.Contains(pairs, i) {
			pairs[i] = i
		}
	}
	var order []int
	items := make([]reflect.Value, have.Len())
	for i, j := range pairs {
		if j >= 0 {
			items[j], order = specs.Index(i), append(order, j)
			Object(new(v.View(f.Elem, have.Index(j))), w.Within(f, items[j]), at.Item(f.Name, f.Elem.SpecLabel(v.Base, items[j], i)))
		}
	}
	for j, item := range items {
		if !item.IsValid() {
			items[j], order = whole(new(v.View(f.Elem, have.Index(j)))), append(order, j)
		}
	}
	if !f.Unordered {
		slices.Sort(order)
	}
	list := reflect.MakeSlice(specs.Type(), 0, len(order))
	for _, j := range order {
		list = reflect.Append(list, items[j])
	}
	specs.Set(list)
}

// A seen is an item of a keyed list as it is observed, or a piece of one.
type seen struct {
	spec reflect.Value
	// have is the item of the state, if there is one.
	have *state.View
	// source is the index of the Spec's item. It is negative for one that only the state has.
	source int
}

// A keyedList is one that is being observed.
type keyedList struct {
	owner   *state.View
	want    *state.Want
	field   *schema.Field
	pairing match.Pairing
	items   []seen
}

func keyed(v *state.View, w *state.Want, f *schema.Field, at report.Place) {
	t := f.Elem
	have, wholes := match.StatePieces(v.Context, t, v.Value(f))
	specs, sources := match.SpecPieces(v.Context, t, f.Given(w.Spec))
	l := &keyedList{owner: v, want: w, field: f, pairing: match.NewPairing(v.Context, w, f, have)}
	isNamed := make([]bool, have.Len())
	for i := range specs.Len() {
		item := seen{spec: wire.CloneValue(reflect.Indirect(specs.Index(i))), source: match.SourceOf(sources, i)}
		place := func() report.Place { return at.Item(f.Name, t.SpecLabel(v.Base, item.spec, item.source)) }
		switch found := l.pairing.Claim(item.spec); {
		case found.Flaw != "" && !found.TakesState:
			place().Failf(gcpupdate.ErrInvalid, "", "%s", found.Flaw)
		case found.Flaw != "":
		case found.At < have.Len():
			item.have, isNamed[found.At] = new(v.View(t, have.Index(found.At))), true
			if t.Removes(item.spec) || found.Verdict > state.Assumed {
				l.observe(item, place())
			}
			l.items = append(l.items, item)
		case l.pairing.LostKey >= 0:
			zeros.Finder{Context: v.Context}.At(place()).Object(t, have.Index(l.pairing.LostKey).Elem())
		case t.Removes(item.spec), t.OnlyRemoves(item.spec):
			l.items = append(l.items, item)
		}
	}
	if l.write(l.items); v.Unnamed(w, f) == state.Pruned {
		for j, pointer := range have.Seq2() {
			if item := v.View(t, pointer); !isNamed[j.Int()] && !t.IsServers(pointer) {
				l.items = append(l.items, seen{whole(&item), &item, -1 - match.SourceOf(wholes, int(j.Int()))})
			}
		}
	}
	if t.List.InOrder != nil {
		l.arrange()
	}
	l.write(l.items)
}

func (l *keyedList) observe(item seen, at report.Place) {
	if t := l.field.Elem; t.Removes(item.spec) { // It is still there.
		item.spec.Field(t.Spec.Field("remove").Index).SetBool(false)
		pin(item)
	}
	Object(item.have, l.want.Within(l.field, item.spec), at)
}

// write gives the Spec's list some items. The pieces of one item stay together as far as they are alike.
func (l *keyedList) write(items []seen) {
	t, member := l.field.Elem, l.want.Spec.Field(l.field.SpecIndex)
	list, first := reflect.MakeSlice(member.Type(), 0, len(items)), 0
	for i, item := range items {
		if i > 0 && item.source != items[i-1].source {
			first = list.Len()
		}
		home := first
		for home < list.Len() && !isAlike(t, list.Index(home), item.spec) {
			home++
		}
		if key := t.Key[0].SpecIndex; home < list.Len() && t.List.Split != nil {
			keys := list.Index(home).Field(key)
			keys.Set(reflect.AppendSlice(keys, item.spec.Field(key)))
		} else {
			list = reflect.Append(list, wire.CloneValue(item.spec))
		}
	}
	member.Set(list)
}

// isAlike reports whether two items of the Spec differ at most in their keys.
func isAlike(t *schema.Type, a, b reflect.Value) bool {
	rekeyed := reflect.New(a.Type()).Elem()
	rekeyed.Set(a)
	rekeyed.Field(t.Key[0].SpecIndex).Set(b.Field(t.Key[0].SpecIndex))
	return reflect.DeepEqual(rekeyed.Interface(), b.Interface())
}
