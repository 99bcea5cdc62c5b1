package engine

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/text"
)

// A list is a keyed list that is being merged.
type list struct {
	o                *frame
	f                *field
	have, want, last reflect.Value
	// null says that the Spec clears the list, and pruned that it gives all of it.
	null, pruned bool

	slots      []slot
	byKey      map[string]int
	byPosition map[int64]int
	// lost is the index of an item whose key depends on a lost zero, or -1.
	lost int
	// twins says that two current items have one key.
	twins bool
}

// A slot is the place of an item. Those of the current items come first.
type slot struct {
	item reflect.Value // invalid until it exists, and once it is gone
	// spec and last are the indexes of the items that name it, and twin is that of
	// the next slot with the same key. Each is -1 where there is none.
	spec, last, twin int32
	// keyMet says that the key is known to need no merging.
	keyMet bool
}

func (o *frame) mergeKeyed(f *field, want, last reflect.Value, null bool) {
	revisit := f.elem.revisit != nil && o.owned && o.Changed(f.elem.revisit...)
	if !want.IsValid() && !last.IsValid() && !null && o.mode == merging && !revisit {
		return
	}
	l := &list{o: o, f: f, have: o.now.Field(f.Index), want: want, null: null || o.mode != merging, lost: -1}
	if o.hasNil(l.have) {
		return
	}
	if l.pruned = want.IsValid() && o.pruned(f); o.retracts(f) {
		l.last = last
	}
	l.slots = make([]slot, l.have.Len())
	for i := range l.slots {
		l.slots[i] = slot{item: l.have.Index(i), spec: -1, last: -1, twin: -1}
	}
	errs := len(o.m.Errors) // Items that are not valid, or not identified, have no order to judge.
	if f.elem.shared() != nil {
		l.mergeShared()
	} else {
		l.mergeSlots()
	}
	if o.m.stopped() {
		return
	}
	if f.elem.arrange != nil && o.mode == merging && len(o.m.Errors) == errs {
		f.elem.arrange(l)
	}
	if revisit || f.elem.revisit != nil && l.changed() {
		l.revisit(revisit)
	}
	if l.changed() {
		o.put(f, l.assemble(), "")
	}
}

// A bookmark is where the probe stopped in the list that a field of the Spec holds.
type bookmark struct {
	owner any
	field *field
	slots []slot
	at    int
}

func (l *list) mergeSlots() {
	m, from := l.o.m, 0
	if !m.probing {
		l.index() // A change must not rest on a guess among twins.
	}
	// The real walk takes over what the probe has done, unless that had something to say.
	mark := &m.bookmarks[l.o.depth]
	if !m.probing && !l.twins && mark.field == l.f && l.o.spec.IsValid() && mark.owner == address(l.o.spec) {
		for i, s := range mark.slots {
			s.item = l.slots[i].item
			l.slots[i] = s
		}
		from = mark.at
	} else {
		l.claim()
	}
	for i := from; i < len(l.slots) && !m.stopped(); i++ {
		resumable := !m.settled && len(m.Errors)+len(m.Warnings)+len(m.doubts) == 0 && len(l.slots) == l.have.Len()
		if l.mergeSlot(i); m.stopped() && resumable && l.o.mode == merging && l.o.spec.IsValid() {
			*mark = bookmark{address(l.o.spec), l.f, l.slots, i}
		}
	}
}

func (l *list) mergeSlot(i int) {
	s, o := &l.slots[i], l.o
	spec, last := at(l.want, s.spec), at(l.last, s.last)
	if !spec.IsValid() {
		if spared := l.f.elem.spared; spared != nil && s.item.IsValid() && spared(s.item.Interface()) {
			return
		}
		if reason, goes := l.departs(s.item, last); goes {
			l.drop(i, reason)
			return
		}
	}
	switch {
	case spec.IsValid() && l.removes(spec):
		l.drop(i, "")
		for twin := s.twin; twin >= 0; twin = l.slots[twin].twin {
			l.drop(int(twin), "")
		}
	case !s.item.IsValid() && spec.IsValid() && l.f.elem.onlyRemoves(spec): // What it would remove is gone with it.
	case s.item.IsValid() && (spec.IsValid() || last.IsValid()), spec.IsValid() && o.mode != describing:
		c := o.enter(l.f, s.item, spec, last)
		if c.index, c.keyMet = int(s.spec), s.keyMet; c.isNew {
			c.create()
		}
		s.item = c.merge()
	}
}

// departs says whether an item that the Spec does not name goes, and why.
func (l *list) departs(item, last reflect.Value) (reason string, goes bool) {
	switch {
	case !item.IsValid():
		return "", false
	case l.null:
		return "", true
	case l.pruned:
		return byPrune, true
	}
	return byLastApplied, last.IsValid() && !l.f.elem.turnsKnobs(last) && l.o.describes(l.f, item, last)
}

func (l *list) drop(i int, reason string) {
	if !l.slots[i].item.IsValid() {
		return
	}
	l.o.m.writes++
	if l.slots[i].item = (reflect.Value{}); reason != "" && !l.o.m.probing {
		l.o.m.reasons[spot{l.have.Index(i).Interface(), ""}] = reason
	}
}

// revisit puts the items that the walk has not changed through their rules.
func (l *list) revisit(surroundingsChanged bool) {
	for i := range l.have.Len() {
		if s := &l.slots[i]; s.item.IsValid() && s.item.Equal(l.have.Index(i)) {
			c := l.o.enter(l.f, s.item, at(l.want, s.spec), reflect.Value{})
			c.resent, c.revisited = true, surroundingsChanged
			// It goes on the wire anyway, so a zero that the Spec names need not be left to inference.
			c.spell = l.o.m.lost && c.spec.IsValid() && slices.ContainsFunc(c.zeros, func(f *field) bool { return c.isLost(c.now, f) && given(c.spec, f).IsValid() })
			c.finish()
			s.item = c.result()
		}
	}
}

func (l *list) changed() bool {
	for i, s := range l.slots {
		if existed := i < l.have.Len(); s.item.IsValid() != existed || existed && !s.item.Equal(l.have.Index(i)) {
			return true
		}
	}
	return false
}

// assemble returns the merged list, or an invalid value if it is empty.
func (l *list) assemble() reflect.Value {
	slots := slices.DeleteFunc(l.slots, func(s slot) bool { return !s.item.IsValid() })
	if len(slots) == 0 {
		return reflect.Value{}
	}
	if l.f.elem.position != nil {
		slices.SortStableFunc(slots, func(a, b slot) int { return cmp.Compare(l.position(a.item), l.position(b.item)) })
	}
	merged := reflect.MakeSlice(l.f.Type, len(slots), len(slots))
	for i, s := range slots {
		merged.Index(i).Set(s.item)
	}
	return merged
}

func (l *list) position(item reflect.Value) int64 {
	return item.Elem().Field(l.f.elem.position.Index).Int()
}

func (l *list) removes(spec reflect.Value) bool { return spec.Field(l.f.elem.remove).Bool() }

// fail reports a problem with an item of the Spec.
func (l *list) fail(i int, problem string) {
	n := l.f.elem
	path := text.Item(l.o.path(l.f.Name), n.labelOf(l.o.m.Base, n.keyOnly(l.want.Index(i)), i))
	l.o.m.Errorf(gcpupdate.ErrInvalid, path, "%s", problem)
}

func (l *list) pathOf(i int) string {
	return text.Item(l.o.path(l.f.Name), l.f.elem.labelOf(l.o.m.Base, l.slots[i].item.Elem(), i))
}

// at returns an item of a list, or an invalid value for -1.
func at(list reflect.Value, i int32) reflect.Value {
	if i < 0 {
		return reflect.Value{}
	}
	return list.Index(int(i))
}
