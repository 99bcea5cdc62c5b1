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
}

// A slot is the place of an item. Those of the current items come first.
type slot struct {
	item reflect.Value // invalid until it exists, and once it is gone
	// spec and last are the indexes of the items that name it, and twin is that of
	// the next slot with the same key. Each is -1 where there is none.
	spec, last, twin int32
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
		l.slots[i] = slot{l.have.Index(i), -1, -1, -1}
	}
	if f.elem.shared() != nil {
		l.mergeShared()
	} else {
		l.index()
		l.claim()
		for i := 0; i < len(l.slots) && !o.m.stopped(); i++ {
			l.mergeSlot(i)
		}
	}
	if o.m.stopped() {
		return
	}
	if f.elem.arrange != nil && o.mode == merging {
		f.elem.arrange(l)
	}
	if revisit || f.elem.revisit != nil && l.changed() {
		l.revisit(revisit)
	}
	if l.changed() {
		o.put(f, l.assemble(), "")
	}
}

func (l *list) index() {
	l.byKey = make(map[string]int, len(l.slots))
	for i := len(l.slots) - 1; i >= 0; i-- {
		l.o.m.lostKey = false
		key := l.o.keyOf(l.f.elem, l.slots[i].item.Elem(), false)
		if twin, ok := l.byKey[string(key)]; ok {
			l.slots[i].twin = int32(twin)
		}
		if l.byKey[string(key)] = i; l.o.m.lostKey {
			l.lost = i
		}
	}
}

// claim finds the slot of each item of the Spec and of LastApplied.
func (l *list) claim() {
	for i := range length(l.last) {
		if last := l.last.Index(i); !l.removes(last) {
			if at, _ := l.find(last, func(s slot) bool { return s.last < 0 }); at >= 0 {
				l.slots[at].last = int32(i)
			} else {
				l.miss()
			}
		}
	}
	for i := range length(l.want) {
		spec := l.want.Index(i)
		at, problem := l.find(spec, func(s slot) bool { return s.spec < 0 })
		switch {
		case problem != "":
			l.fail(i, problem)
		case at >= 0:
			l.slots[at].spec = int32(i)
		default:
			l.miss()
			l.byKey[string(l.o.keyOf(l.f.elem, spec, true))] = len(l.slots)
			l.slots = append(l.slots, slot{spec: int32(i), last: -1, twin: -1})
		}
	}
}

// miss is called when no item has a key. One whose own key is partly lost may be the one that was meant.
func (l *list) miss() {
	if l.lost >= 0 {
		l.o.m.reportLost(l.f.elem, l.have.Index(l.lost).Elem(), l.pathOf(l.lost))
		l.lost = -1
	}
}

const namedTwice = "the Spec names this item twice"

// find returns the free slot that an item of a Spec means, or -1 if it is new.
func (l *list) find(spec reflect.Value, free func(slot) bool) (at int, problem string) {
	n := l.f.elem
	for i, f := range n.key {
		if length(given(spec, f)) > 0 || i > 0 && f.kind != scalar {
			continue
		}
		if n.position != nil && !l.removes(spec) && given(spec, n.position).IsValid() {
			return l.findByPosition(given(spec, n.position).Int(), free)
		}
		return -1, "needs " + f.Name + ", which identifies it"
	}
	at, ok := l.byKey[string(l.o.keyOf(n, spec, true))]
	switch {
	case !ok:
		return -1, ""
	case l.slots[at].twin >= 0:
		return l.findAmongTwins(at, spec, free)
	case !free(l.slots[at]):
		return -1, namedTwice
	}
	return at, ""
}

func (l *list) findByPosition(position int64, free func(slot) bool) (int, string) {
	n := l.f.elem
	if l.byPosition == nil {
		l.byPosition = map[int64]int{}
		for i := range l.have.Len() {
			l.byPosition[l.position(l.have.Index(i))] = i
		}
	}
	switch at, ok := l.byPosition[position]; {
	case !ok:
		return -1, "nothing has this " + n.position.Name + ": a new item needs " + n.key[0].Name
	case !free(l.slots[at]):
		return -1, namedTwice
	default:
		return at, ""
	}
}

// findAmongTwins chooses among items of the current state that share a key:
// by position, or else the one that the Spec only repeats.
func (l *list) findAmongTwins(first int, spec reflect.Value, free func(slot) bool) (int, string) {
	n := l.f.elem
	if n.position != nil && given(spec, n.position).IsValid() {
		at, _ := l.findByPosition(given(spec, n.position).Int(), free)
		if at >= 0 && l.byKey[string(l.o.keyOf(n, l.slots[at].item.Elem(), false))] == first {
			return at, ""
		}
		return -1, "the current state has several items with this key: give the " + n.position.Name + " of the one that you mean"
	}
	for at := first; at >= 0 && !l.removes(spec); at = int(l.slots[at].twin) {
		s := l.slots[at]
		if free(s) && l.o.agrees(func() { l.o.enter(l.f, s.item, spec, reflect.Value{}).merge() }) {
			return at, ""
		}
	}
	if l.removes(spec) && free(l.slots[first]) {
		return first, ""
	}
	return -1, "the current state has several items with this key, so it is unclear which to change: remove them first"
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
		// Without a position to tell them apart, all items with the key go.
		if position := l.f.elem.position; position == nil || !given(spec, position).IsValid() {
			for twin := s.twin; twin >= 0; twin = l.slots[twin].twin {
				l.drop(int(twin), "")
			}
		}
	case s.item.IsValid() && (spec.IsValid() || last.IsValid()), spec.IsValid() && o.mode != describing:
		c := o.enter(l.f, s.item, spec, last)
		if c.index = int(s.spec); c.isNew {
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
			c.spell = c.spec.IsValid() && slices.ContainsFunc(c.zeros, func(f *field) bool { return c.isLost(c.now, f) && given(c.spec, f).IsValid() })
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
