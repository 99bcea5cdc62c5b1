package ledger

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/gcpupdate/gcpupdate/internal/engine/match"
	"github.com/gcpupdate/gcpupdate/internal/engine/state"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// A row is one item of a keyed list, or one piece. Any of its values may be invalid.
type row struct {
	// was and now are pointers, and spec is the struct that names the item.
	was, now, spec reflect.Value
	// at is the place of was, order that of spec, and source that of the item which the piece was cut from.
	at, order, source int
	old               Claims
}

func (e *entry) items(f *schema.Field) {
	if e.was.Value(f).Pointer() == e.now.Value(f).Pointer() && e.old.Within(f) == nil {
		return
	}
	t := f.Elem
	rows, removed := e.rows(f)
	claims, isShared := make([]Claim, len(rows)), make([]bool, len(rows))
	for i, r := range rows {
		claims[i], isShared[i] = e.item(f, r)
	}
	siblings := siblingsOf(t, rows, claims)
	applied := reflect.Zero(e.now.Type.Spec.Type.Field(f.SpecIndex).Type)
	before := applied
	for i, r := range rows {
		c := claims[i]
		// An item that returns goes behind the one that is listed before it.
		precedesRemoved := e.undo && i+1 < len(rows) && !rows[i+1].now.IsValid()
		if !c.Applied.IsValid() && !c.Before.IsValid() && !precedesRemoved {
			continue
		}
		if !isShared[i] {
			e.identify(t, r, &c)
			pointToSiblings(t, r, &c, siblings[i])
		}
		applied, before = reflect.Append(applied, c.Applied), reflect.Append(before, made(t, &c.Before))
	}
	for _, c := range removed {
		applied, before = reflect.Append(applied, c.Applied), reflect.Append(before, c.Before)
		e.live++
	}
	if applied.Len() > 0 {
		e.applied().Field(f.SpecIndex).Set(applied)
		e.before().Field(f.SpecIndex).Set(before)
	}
}

// rows lines up the two states, the Spec and the old claims. The order is the Spec's, and then that of the states.
// It also returns the old claims on items that a null has removed, and that may yet return.
func (e *entry) rows(f *schema.Field) (rows []row, removed Claims) {
	t, cx := f.Elem, e.was.Context
	was, sources := match.StatePieces(cx, t, e.was.Value(f))
	now, _ := match.StatePieces(cx, t, e.now.Value(f))
	rows, byKey := make([]row, was.Len()), map[string][]int{}
	wasKeyer, nowKeyer := state.Keyer{Context: cx}, state.Keyer{Context: e.now.Context}
	for i := range rows {
		rows[i] = row{was: was.Index(i), at: i, source: match.SourceOf(sources, i)}
		key := string(wasKeyer.Key(t, t.Key, was.Index(i).Elem()))
		byKey[key] = append(byKey[key], i)
	}
	all := reflect.AppendSlice(reflect.Zero(f.Type), was)
	for i := range now.Len() {
		key := string(nowKeyer.Key(t, t.Key, now.Index(i).Elem()))
		if same := byKey[key]; len(same) > 0 {
			rows[same[0]].now, byKey[key] = now.Index(i), same[1:]
		} else {
			rows, all = append(rows, row{now: now.Index(i), source: -1}), reflect.Append(all, now.Index(i))
		}
	}
	specs, _ := match.SpecPieces(cx, t, f.Given(e.want.Spec))
	listed := e.old.On(cx, f, all)
	for i, old := range listed.Items {
		rows[i].old, rows[i].order = old, match.Len(specs)
		if c, isBack := listed.Back[i]; isBack && !rows[i].was.IsValid() { // The owner adds again what it found, so it is not its own.
			rows[i].old = Claims{{Before: c.Before}}
		}
	}
	pairing := match.NewPairing(cx, e.want, f, all)
	for i := range match.Len(specs) {
		spec := reflect.Indirect(specs.Index(i))
		if found := pairing.Claim(spec); found.Flaw == "" && found.At < len(rows) {
			rows[found.At].spec, rows[found.At].order = spec, i
		}
	}
	for _, c := range listed.Order {
		if isPruned := e.now.Unnamed(e.want, f) == state.Pruned; c.At < 0 && !isPruned && pairing.Lookup(c.Applied) < 0 {
			removed = append(removed, c.Claim)
		}
	}
	slices.SortStableFunc(rows, func(a, b row) int { return cmp.Compare(a.order, b.order) })
	return rows, removed
}

func (e *entry) item(f *schema.Field, r row) (c Claim, isShared bool) {
	t := f.Elem
	was, now := e.was.View(t, r.was), e.now.View(t, r.now)
	if !r.now.IsValid() {
		if e.undo || e.returnsAfterNull(f) && r.was.IsValid() && r.old.Made(&was) != state.Same {
			c.Before, e.places = Whole(&was), e.places || t.List.Arrange != nil
			t.SetRemove(made(t, &c.Applied))
			e.live++
		}
		return c, false
	}
	if returns := !r.was.IsValid() && !r.spec.IsValid() && !e.undo; returns {
		return c, false
	}
	live, want := e.live, e.want.Within(f, r.spec)
	inner := e.object(&was, &now, &want, r.old)
	switch c = inner.Claim; {
	case inner.isShared:
	case !r.was.IsValid() && r.old == nil, r.old.Made(&was) <= state.Assumed:
		t.SetRemove(made(t, &c.Before))
		e.live++
	case e.live == live && !e.undo && t.Revisit == nil: // Nothing that is still claimed can have dropped its fields.
		return Claim{}, false
	}
	return c, inner.isShared
}

// returnsAfterNull reports whether the Spec clears a list whose items return once it no longer does.
// Those that can be drained do not, since that would put them back in service.
func (e *entry) returnsAfterNull(f *schema.Field) bool {
	ask, _ := e.now.Asked(e.want, f)
	return ask == state.Clear && e.want.WhyCleared(f) == "" && !slices.ContainsFunc(f.Elem.Fields, func(f *schema.Field) bool { return f.Adjusts })
}

// identify gives a claim the key of its item, as the Spec spells it, and its place where that tells it from its twins.
func (e *entry) identify(t *schema.Type, r row, c *Claim) {
	applied, item := made(t, &c.Applied), e.was.View(t, cmp.Or(r.was, r.now))
	for _, f := range t.Fields {
		switch {
		case f.IsKey && match.Len(t.Key[0].Given(r.spec)) > 0:
			take(func() reflect.Value { return applied }, r.spec, f)
		case f.IsKey && item.Sends(f):
			save(&item, f, applied, false)
		case f.Access == schema.Arranged && !f.Given(applied).IsValid() && r.now.IsValid() && (e.undo || f.Given(r.spec).IsValid()):
			now := e.now.View(t, r.now)
			save(&now, f, applied, false)
			save(&now, f, made(t, &c.Before), false)
		}
	}
}

// siblingsOf returns for each row two pieces of its item, in their order: its own, and the
// next that nobody has touched, or else an earlier one. It has none if the item had no other.
func siblingsOf(t *schema.Type, rows []row, claims []Claim) map[int][]reflect.Value {
	siblings, byItem := map[int][]reflect.Value{}, map[int][]int{}
	for i := 0; t.List.Split != nil && i < len(rows); i++ {
		if rows[i].was.IsValid() {
			byItem[rows[i].source] = append(byItem[rows[i].source], i)
		}
	}
	for _, pieces := range byItem {
		slices.SortFunc(pieces, func(i, j int) int { return rows[i].at - rows[j].at })
		isUntouched := func(i int) bool { return !claims[i].Applied.IsValid() }
		first, next := pieces[max(0, slices.IndexFunc(pieces, isUntouched))], -1
		for _, i := range slices.Backward(pieces) {
			switch {
			case isUntouched(i):
				next = i
			case next >= 0:
				siblings[i] = []reflect.Value{rows[i].was, rows[next].was}
			case i != first:
				siblings[i] = []reflect.Value{rows[first].was, rows[i].was}
			case len(pieces) > 1:
				siblings[i] = []reflect.Value{rows[i].was, rows[pieces[1]].was}
			}
		}
	}
	return siblings
}

// pointToSiblings puts in the key of Before those of the two pieces, so that they can be joined again.
func pointToSiblings(t *schema.Type, r row, c *Claim, siblings []reflect.Value) {
	if t.List.Split == nil {
		return
	}
	key, before := t.Key[0], made(t, &c.Before)
	var keys []string
	for _, piece := range siblings {
		keys = append(keys, schema.StringsOf(piece.Elem().Field(key.Index))...)
	}
	if r.old != nil {
		keys = r.old[0].Siblings(t)
	}
	before.Field(key.SpecIndex).Set(reflect.ValueOf(keys))
}
