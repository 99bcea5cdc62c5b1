package engine

import "reflect"

// claim finds the slot of each item of the Spec and of LastApplied.
func (l *list) claim() {
	l.match(l.last, func(s slot) bool { return s.last < 0 }, func(i, at int, _ bool, _ string) {
		if at < 0 {
			l.miss()
		} else if !l.removes(l.last.Index(i)) {
			l.slots[at].last = int32(i)
		}
	})
	l.match(l.want, func(s slot) bool { return s.spec < 0 }, func(i, at int, guessed bool, problem string) {
		switch {
		case problem != "":
			l.fail(i, problem)
		case at >= 0:
			l.slots[at].spec, l.slots[at].keyMet = int32(i), guessed
		default:
			l.miss()
			l.byKey[string(l.o.keyOf(l.f.elem, l.want.Index(i), true))] = len(l.slots)
			l.slots = append(l.slots, slot{spec: int32(i), last: -1, twin: -1})
		}
	})
}

// match looks for each item first beside the one before it, since a Spec mostly
// keeps the state's order, and comparing a key is cheaper than looking it up.
func (l *list) match(specs reflect.Value, free func(slot) bool, found func(i, at int, guessed bool, problem string)) {
	previous, step := -1, 1
	for i := 0; i < length(specs) && !l.o.m.stopped(); i++ {
		spec, at, problem := specs.Index(i), previous+step, ""
		guessed := !l.twins && at >= 0 && at < l.have.Len() && free(l.slots[at]) && l.hasKey(at, spec)
		if !guessed {
			at, problem = l.find(spec, free)
		}
		if found(i, at, guessed, problem); at >= 0 {
			if step = 1; at == previous-1 {
				step = -1
			}
			previous = at
		}
	}
}

// hasKey reports whether merging the key of a Spec's item into a current one would change nothing.
func (l *list) hasKey(at int, spec reflect.Value) bool {
	c := l.o.enter(l.f, l.slots[at].item, spec, reflect.Value{})
	c.mode = replacing
	return l.o.m.isQuiet(func() {
		for i, f := range c.key {
			if want := given(spec, f); length(want) == 0 && (i == 0 || f.kind == scalar) {
				l.o.m.writes++
			} else if !l.o.m.stopped() {
				c.mergeField(f, want, reflect.Value{})
			}
		}
	})
}

// index makes the table of keys, unless there is one.
func (l *list) index() {
	if l.byKey != nil {
		return
	}
	l.byKey = make(map[string]int, l.have.Len())
	for i := l.have.Len() - 1; i >= 0; i-- {
		l.o.m.lostKey = false
		key := string(l.o.keyOf(l.f.elem, l.have.Index(i).Elem(), false))
		if twin, ok := l.byKey[key]; ok {
			l.slots[i].twin, l.twins = int32(twin), true
		}
		if l.byKey[key] = i; l.o.m.lostKey {
			l.lost = i
		}
	}
	if l.twins && !l.o.m.settled {
		l.o.m.writes++ // An earlier guess may have taken the wrong one, so leave it to the real walk.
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
		if want := given(spec, f); f.isEnum && want.IsValid() && l.removes(spec) {
			if _, err := f.write(l.o.m.Base, want); err != nil { // It would pass for an item that is gone.
				return -1, err.Error()
			}
		}
		if length(given(spec, f)) > 0 || i > 0 && f.kind != scalar {
			continue
		}
		if n.position != nil && !l.removes(spec) && given(spec, n.position).IsValid() {
			return l.findByPosition(given(spec, n.position).Int(), free)
		}
		return -1, "needs " + f.Name + ", which identifies it"
	}
	l.index()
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
		if l.removes(spec) { // The next plan would find the other one, and remove that too.
			return -1, "the current state has several items with this key, and a removal takes them all: leave the " + n.position.Name + " out, or use Prune"
		}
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
