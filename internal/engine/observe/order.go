package observe

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/gcpupdate/gcpupdate/internal/engine/match"
	"github.com/gcpupdate/gcpupdate/internal/engine/state"
	"github.com/gcpupdate/gcpupdate/internal/schema"
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// anchors are the members by which a Spec places an item beside another, with the sign of the difference of their priorities.
var anchors = map[string]int{"before": -1, "after": 1}

// arrange makes the items say the order that the state has. It changes as little as it takes: first
// a before or after that does not hold gives way to the priority, then the order of the list, then every anchor.
func (l *keyedList) arrange() {
	for _, item := range l.items {
		if side, other := l.anchorOf(item); other != nil && cmp.Compare(priorityOf(item.have), priorityOf(other)) != side {
			pin(item)
		}
	}
	if l.isInOrder() {
		return
	}
	l.sortFloating()
	if l.isInOrder() {
		return
	}
	for _, item := range l.items {
		if side, _ := l.anchorOf(item); side != 0 {
			pin(item)
		}
	}
}

func (l *keyedList) sortFloating() {
	floats := func(item seen) bool { return item.have != nil && !arranged(l.field.Elem).Given(item.spec).IsValid() }
	floating := slices.DeleteFunc(slices.Clone(l.items), func(item seen) bool { return !floats(item) })
	slices.SortStableFunc(floating, func(a, b seen) int { return cmp.Compare(priorityOf(a.have), priorityOf(b.have)) })
	for i, item := range l.items {
		if floats(item) {
			l.items[i], floating = floating[0], floating[1:]
		}
	}
}

// isInOrder reports whether a plan would move no item. One whose anchor is gone stays where it is.
func (l *keyedList) isInOrder() bool {
	items := slices.Clone(l.items)
	for i, item := range items {
		if side, other := l.anchorOf(item); side != 0 && other == nil {
			items[i].spec = wire.CloneValue(item.spec)
			pin(items[i])
		}
	}
	l.write(items)
	return match.Field(l.owner, l.want, l.field) != state.Different
}

// anchorOf returns the side on which the Spec wants an item that is there, or 0, and the other item if that is there too.
func (l *keyedList) anchorOf(item seen) (side int, other *state.View) {
	t, have := l.field.Elem, l.owner.Value(l.field)
	for _, name := range []string{"before", "after"} {
		key := item.spec.Field(t.Spec.Field(name).Index)
		if key.IsNil() || item.have == nil {
			continue
		}
		anchor := reflect.New(t.Spec.Type).Elem()
		anchor.Field(t.Key[0].SpecIndex).Set(key)
		if at := l.pairing.Lookup(anchor); at >= 0 && at < have.Len() {
			other = new(l.owner.View(t, have.Index(at)))
		}
		return anchors[name], other
	}
	return 0, nil
}

// pin gives an item the priority that it has, if its list has such a thing, in place of any anchor.
func pin(item seen) {
	t := item.have.Type
	if f := arranged(t); f != nil {
		item.have.CopyToSpec(f, item.spec)
		for name := range anchors {
			item.spec.Field(t.Spec.Field(name).Index).SetZero()
		}
	}
}

func arranged(t *schema.Type) *schema.Field {
	if i := slices.IndexFunc(t.Fields, func(f *schema.Field) bool { return f.Access == schema.Arranged }); i >= 0 {
		return t.Fields[i]
	}
	return nil
}

func priorityOf(item *state.View) int64 { return item.Value(arranged(item.Type)).Int() }
