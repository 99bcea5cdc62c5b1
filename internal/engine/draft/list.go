package draft

import (
	"reflect"
	"slices"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/engine/match"
	"github.com/gcpupdate/gcpupdate/internal/engine/state"
	"github.com/gcpupdate/gcpupdate/internal/engine/zeros"
	"github.com/gcpupdate/gcpupdate/internal/report"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// A List is the draft of a list of objects.
type List struct {
	Owner *Object
	Field *schema.Field
	// Items of a keyed list are those of the current state, and then the new ones. Those of any other are the Spec's.
	Items []Item
	// Current holds pointers to the items of the current state, or to their pieces.
	Current reflect.Value
	// Strays are the Spec's items of which it is not known yet which they mean. They are checked, and change nothing.
	Strays []*Object

	pairing match.Pairing
	// reordered says that a list which is replaced has other items, or another order that matters.
	reordered bool
	compare   func(i, j int) int
}

// An Item is a place in a list.
type Item struct {
	// Was points to the item of the current state, and Spec is the struct that names it. Either may be invalid.
	Was, Spec reflect.Value
	// Met says that it is as the Spec wants it already.
	Met bool
	// Draft is nil while no pass has opened it.
	Draft *Object
	// Gone says that it is removed, for a Reason if the Spec did not ask.
	Gone   bool
	Reason string
	// Siblings are for [schema.ListEdits.Siblings].
	Siblings []string

	// order is the index of the Spec's item, and source that of the item which a piece came from, or -1.
	order, source int
	mark          match.Bookmark
}

// Now points to the item as it stands. It is invalid if there is none.
func (item *Item) Now() reflect.Value {
	switch {
	case item.Gone:
		return reflect.Value{}
	case item.IsChanged():
		return item.Draft.Now.Addr()
	}
	return item.Was
}

// IsChanged reports whether the item is new or has changed.
func (item *Item) IsChanged() bool { return item.Draft != nil && item.Draft.IsChanged() }

// DraftedList returns the draft of a list, or nil.
func (d *Object) DraftedList(f *schema.Field) *List {
	if i := slices.IndexFunc(d.Lists, func(l *List) bool { return l.Field == f }); i >= 0 {
		return d.Lists[i]
	}
	return nil
}

// List returns the draft of a list, and if need be starts it, with each item of the Spec beside the one that it means.
func (d *Object) List(f *schema.Field) *List {
	if l := d.DraftedList(f); l != nil {
		return l
	}
	l := &List{Owner: d, Field: f, Current: d.Was().Field(f.Index)}
	if specs := f.Given(d.Want.Spec); f.IsKeyed() {
		l.pairByKey(specs)
	} else {
		l.pairByValue(specs)
	}
	d.Lists = append(d.Lists, l)
	return l
}

// pairByValue builds each item on an old one where it can, so that what a Spec cannot say survives.
func (l *List) pairByValue(specs reflect.Value) {
	pairs := l.Owner.Pair(l.Field.Elem, specs, l.Current)
	l.reordered = specs.Len() != l.Current.Len() || !l.Field.Unordered && !slices.IsSorted(pairs)
	for i, old := range pairs {
		if l.Items = append(l.Items, Item{Spec: specs.Index(i), order: i}); old >= 0 {
			l.Items[i].Was = l.Current.Index(old)
		}
	}
}

func (l *List) pairByKey(specs reflect.Value) {
	t, d := l.Field.Elem, l.Owner
	var sources []int
	l.Current, sources = match.StatePieces(d.Context, t, l.Current)
	specs, orders := match.SpecPieces(d.Context, t, specs)
	l.Items = make([]Item, l.Current.Len())
	for i := range l.Items {
		l.Items[i] = Item{Was: l.Current.Index(i), order: -1, source: match.SourceOf(sources, i)}
	}
	l.pairing = match.NewPairing(d.Context, &d.Want, l.Field, l.Current)
	l.pairing.Resume(d.Mark)
	for i := range match.Len(specs) {
		spec, order := reflect.Indirect(specs.Index(i)), match.SourceOf(orders, i)
		found := l.pairing.Claim(spec)
		if found.TakesState && (t.IsAnonymous(spec) || d.IsBlind()) {
			l.addStray(spec, order)
			continue
		}
		if found.Flaw != "" {
			d.Place().Given(report.Certain).Item(l.Field.Name, t.SpecLabel(d.Base, spec, order)).Failf(gcpupdate.ErrInvalid, "", "%s", found.Flaw)
			continue
		}
		if found.At == len(l.Items) {
			l.Items = append(l.Items, Item{source: -1})
			l.Missed(l.pairing.LostKey)
			l.pairing.LostKey = -1
		}
		for _, at := range found.Shared {
			l.Items[at].Spec, l.Items[at].order = spec, order
		}
		item := &l.Items[found.At]
		item.Spec, item.order, item.Met, item.mark = spec, order, item.Was.IsValid() && found.Verdict == state.Same, found.Mark
	}
	if t.List.Split != nil && d.Unknown != nil {
		l.shareHeld()
	}
}

// Missed is for a key that no item has. The item with this index, if it is not -1, has a key that is partly lost, and may be the one that was meant.
func (l *List) Missed(lostKey int) {
	if lostKey >= 0 {
		zeros.Finder{Context: l.Owner.Context}.At(l.At(lostKey)).Object(l.Field.Elem, l.Current.Index(lostKey).Elem())
	}
}

// Index returns the index of the first item, old or new in the Spec, that has the key of a Spec's item, or -1.
func (l *List) Index(spec reflect.Value) int { return l.pairing.Lookup(spec) }

// Add appends an item that the Spec does not name, and returns its index.
func (l *List) Add() int {
	l.Items = append(l.Items, Item{order: -1, source: -1})
	return len(l.Items) - 1
}

// Sort orders the items, if the list changes.
func (l *List) Sort(compare func(i, j int) int) { l.compare = compare }

// Open returns the draft of an item, and starts it if need be. A new item then exists.
func (l *List) Open(i int) *Object {
	item := &l.Items[i]
	if item.Draft == nil {
		item.Draft = l.Owner.enter(l.Field, item.Was, item.Spec)
		item.Draft.index, item.Draft.created, item.Draft.Mark = max(item.order, 0), !item.Was.IsValid(), item.mark
	}
	return item.Draft
}

// At returns where to report on an item.
func (l *List) At(i int) report.Place {
	item := &l.Items[i]
	if item.Draft != nil {
		return item.Draft.Place()
	}
	return l.Owner.Place().Item(l.Field.Name, l.Field.Elem.Label(l.Owner.Base, item.Was.Elem(), i))
}

// IsChanged reports whether the list differs from what it was.
func (l *List) IsChanged() bool {
	for i := range l.Items {
		if item := &l.Items[i]; item.IsChanged() || item.Gone && item.Was.IsValid() {
			return true
		}
	}
	return l.reordered
}

// Order returns the indexes of the items that the list now has, in its order.
func (l *List) Order() []int {
	order := make([]int, 0, len(l.Items))
	for i := range l.Items {
		if l.Items[i].Now().IsValid() {
			order = append(order, i)
		}
	}
	if l.compare != nil {
		slices.SortStableFunc(order, l.compare)
	}
	return order
}

// Commit shows the list in its owner as it now is.
func (l *List) Commit() {
	list := l.Owner.Was().Field(l.Field.Index)
	if l.IsChanged() {
		order := l.Order()
		list = reflect.MakeSlice(l.Field.Type, len(order), len(order))
		for to, from := range order {
			list.Index(to).Set(l.Items[from].Now())
		}
	}
	if list.Len() == 0 {
		list = reflect.Value{}
	}
	l.Owner.put(l.Field, list)
}
