package ledger

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/gcpupdate/gcpupdate/internal/engine/match"
	"github.com/gcpupdate/gcpupdate/internal/engine/state"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// An Ended is the claims on fields that stay for good, each by the address of its Applied.
type Ended map[End]bool

// An End is the claim on one field. Without one it is that on a whole object, which does not end but stands as it is.
type End struct {
	Applied any
	Field   *schema.Field
}

// Owned returns the owner's claim on a resource that has gone from one state to another under
// a Spec, and whether that is the old one. It shares memory with the Spec and the old claims.
func Owned(was, now *state.View, want *state.Want, old Claims, ended Ended) (_ Claim, isOld bool) {
	w := writer{ended: ended}
	if e := w.object(was, now, want, old); w.live > 0 {
		return e.Claim, e.isShared
	}
	return Claim{}, false
}

// Undoing returns the claim on all that differs between two states of a resource,
// and whether giving it back would return or move an item of a list that has an order of its own.
func Undoing(was, now *state.View) (_ Claim, places bool) {
	w := writer{undo: true}
	c := w.object(was, now, new(state.Want), nil).Claim
	return c, w.places
}

type writer struct {
	undo, places bool
	ended        Ended
	// guarded says that the writer is within protection.
	guarded bool
	// live counts what has been written that is more than a dropped value.
	live int
}

func (w *writer) hasEnded(c Claim, f *schema.Field) bool {
	return c.Applied.IsValid() && w.ended[End{schema.Address(c.Applied), f}]
}

// An entry is the claim on one object, while it is being written.
type entry struct {
	Claim
	*writer
	was, now *state.View
	want     *state.Want
	old      Claims
	// isShared says that the claim is the old one, which is not to be written.
	isShared bool
}

// stand reports whether the claims on an object that has not changed need no new word.
func (claims Claims) stand(t *schema.Type, spec reflect.Value) bool {
	c := claims[0]
	if len(claims) > 1 || c.Guessed || !c.Applied.IsValid() || !spec.IsValid() {
		return false
	}
	return (!t.IsKeyed() || sameFields(t.Key, spec, c.Applied)) && claims.Idle(t, spec)
}

func (e *entry) applied() reflect.Value { return made(e.now.Type, &e.Applied) }
func (e *entry) before() reflect.Value  { return made(e.now.Type, &e.Before) }

func made(t *schema.Type, spec *reflect.Value) reflect.Value {
	if !spec.IsValid() {
		*spec = reflect.New(t.Spec.Type).Elem()
	}
	return *spec
}

// take copies a field of one struct of the Spec to another, if it has a value.
func take(to func() reflect.Value, from reflect.Value, f *schema.Field) {
	if f.Given(from).IsValid() {
		to().Field(f.SpecIndex).Set(from.Field(f.SpecIndex))
	}
}

func (w *writer) object(was, now *state.View, want *state.Want, old Claims) *entry {
	e := &entry{writer: w, was: was, now: now, want: want, old: old}
	if was.Pointer == now.Pointer && old == nil {
		return e
	}
	isFrozen := old != nil && w.hasEnded(old[0], nil) && !now.IsAbsent()
	if isFrozen || was.Pointer == now.Pointer && old.stand(now.Type, want.Spec) {
		e.Claim, e.isShared = old[0], true
		w.live++
		return e
	}
	for _, f := range now.Type.Fields {
		switch {
		case f.IsKey && now.Type.IsKeyed(), f.Access == schema.CreateOnly:
		case f.IsKeyed():
			e.items(f)
		case f.Kind == schema.Map:
			e.entries(f)
		case f.Kind == schema.Block && f.Elem.Shape != schema.Atomic:
			e.block(f)
		default:
			e.value(f)
		}
	}
	e.nulls()
	return e
}

func (e *entry) block(f *schema.Field) {
	was, now, old := e.was.Within(f), e.now.Within(f), e.old.Within(f)
	if slices.ContainsFunc(e.old, func(c Claim) bool { return e.hasEnded(c, f) }) {
		old = nil
	}
	ask, spec := e.now.Asked(e.want, f)
	want := e.want.Within(f, spec)
	if want.Null = ask == state.Clear && e.want.WhyCleared(f) == ""; want.Null {
		want.Full, want.Replace = false, nil
	}
	outer := e.guarded
	e.guarded = outer || f.IsProtection
	inner := e.object(&was, &now, &want, old)
	e.guarded = outer
	if f.Elem.IsDistinct() && !inner.isShared { // Its being there says something too.
		had, has := e.was.Holds(f), e.now.Holds(f)
		isMade := func(c Claim) bool { return !c.Before.IsValid() }
		switch ours := slices.ContainsFunc(old, isMade); {
		case has && (ours || !had && old == nil && (e.undo || spec.IsValid())):
			inner.applied()
			inner.Before = reflect.Value{} // Having none is what says that the owner made it.
			e.live++
		case ours: // It has gone with all that it held.
			return
		case (had || has) && (inner.Applied.IsValid() || !has && !e.want.Replaces(f)), !had && !has && old != nil && (want.Null || !outer && !f.IsProtection):
			inner.before()
		}
	}
	if inner.Before.IsValid() && !was.IsAbsent() && now.IsAbsent() {
		noteLacks(&was, inner.Before)
	}
	if inner.Applied.IsValid() {
		e.applied().Field(f.SpecIndex).Set(inner.Applied.Addr())
	}
	if inner.Before.IsValid() {
		e.before().Field(f.SpecIndex).Set(inner.Before.Addr())
	}
}

// value writes down a field that is one value.
func (e *entry) value(f *schema.Field) {
	t := e.now.Type
	changed := e.was.Sends(f) != e.now.Sends(f) || !reflect.DeepEqual(e.was.Value(f).Interface(), e.now.Value(f).Interface())
	first, touched := e.old.Touching(f)
	if !changed && !touched {
		return
	}
	remember := func() {
		if touched {
			e.carryBefore(first, f)
		} else {
			e.saveBefore(f)
		}
	}
	ask, _ := e.now.Asked(e.want, f)
	nulled := ask == state.Clear && e.want.WhyCleared(f) == ""
	chosen := e.undo || f.Access == schema.Arranged && e.want.Spec.IsValid() && changed
	held, verdict := e.old.Holding(e.now, f)
	wentWithItsObject := t.IsDistinct() && e.now.IsAbsent()
	if wentWithItsObject {
		verdict = state.Different
	}
	switch {
	case f.Secret:
		if e.undo {
			t.Hold(e.before(), f.Name)
		}
	case ask == state.Set && (changed && e.now.Sends(f) || match.Field(e.now, e.want, f) != state.Different):
		take(e.applied, e.want.Spec, f)
		remember()
		e.live++
	case chosen && e.now.Sends(f):
		save(e.now, f, e.applied(), false)
		e.places = e.places || f.Access == schema.Arranged && !e.was.IsAbsent()
		remember()
		e.live++
	case verdict != state.Different && e.hasEnded(held, f):
		if isDrain(e.now, f) { // If the owner ends the drain, dropping that must not bring it back.
			e.carryBefore(held, f)
			e.live++
		}
	case verdict != state.Different:
		take(e.applied, held.Applied, f)
		if e.carryBefore(held, f); held.Caused(t, f) {
			t.Hold(e.applied(), f.Name)
		} else {
			e.live++
		}
	case changed && (nulled || ask != state.Clear && !e.now.Sends(f)):
		if touched || e.undo || wentWithItsObject || f.DefaultFor == nil || !IsVacant(e.was, f) { // A default may be the server's answer to an earlier change.
			remember()
		}
	case changed && ask == state.Keep && f.ClearsByOmission() && e.replacesEarlier(f, first, touched):
		save(e.now, f, e.applied(), false)
		t.Hold(e.applied(), f.Name)
		remember()
	case ask == state.Set && touched: // It has drifted, and the plan that mends that has not been sent.
		take(e.applied, first.Applied, f)
		remember()
		e.live++
	case (e.guarded || f.IsProtection) && !nulled: // It does not return, and the plan has said so.
	case touched && !changed && (wentWithItsObject || !f.Given(first.Applied).IsValid()):
		if drained := isDrain(e.now, f); drained || IsVacant(e.now, f) {
			if remember(); drained {
				e.live++
			}
		}
	}
}

// replacesEarlier reports whether a field had a value before the owner came, and now has another.
func (e *entry) replacesEarlier(f *schema.Field, first Claim, touched bool) bool {
	if !touched {
		return e.was.Holds(f)
	}
	return f.Given(first.Before).IsValid() && match.Field(e.now, &state.Want{Spec: first.Before}, f) == state.Different
}

// IsVacant reports whether a field holds nothing, or what a null leaves.
func IsVacant(v *state.View, f *schema.Field) bool {
	return !v.Holds(f) || match.Cleared(v, new(state.Want), f) != state.Different
}

// isDrain reports whether a field holds the zero that takes its item out of service.
func isDrain(v *state.View, f *schema.Field) bool {
	return (f.Adjusts || f.AdjustsAtZero) && v.Value(f).IsZero() && v.Holds(f)
}

// Drains returns the field whose zero takes an item out of service, or nil. One that does only that comes last.
func Drains(item *state.View) (drain *schema.Field) {
	for _, f := range item.Type.Fields {
		if isDrain(item, f) && (drain == nil || f.AdjustsAtZero) {
			drain = f
		}
	}
	return drain
}

func (e *entry) carryBefore(c Claim, f *schema.Field) {
	if take(e.before, c.Before, f); c.Lacks(e.now.Type, f) {
		e.now.Type.Hold(e.before(), f.Name)
	}
}

func (e *entry) saveBefore(f *schema.Field) {
	switch was := e.was; {
	case was.Sends(f), f.ClearedBy.IsValid() && was.ReadsAsFalse(f):
		save(was, f, e.before(), true)
	case f.Kind == schema.Scalar && was.Presence(f) >= schema.Minor:
		was.Type.Hold(e.before(), f.Name)
	}
}

func (e *entry) entries(f *schema.Field) {
	was, now, want := schema.MapOf(e.was.Value(f)), schema.MapOf(e.now.Value(f)), schema.MapOf(f.Given(e.want.Spec))
	if e.undo {
		want = now
	}
	ask, _ := e.now.Asked(e.want, f)
	nulls, allNull := e.want.NullKeys(f), e.undo || ask == state.Clear && e.want.WhyCleared(f) == ""
	applied, before := map[string]string{}, map[string]string{}
	claimed := e.old.Entries(f, now)
	ended := slices.ContainsFunc(e.old, func(c Claim) bool { return e.hasEnded(c, f) })
	keys := maps.Clone(claimed)
	for _, m := range []map[string]string{was, want} {
		for key := range m {
			keys[key] = claimed[key]
		}
	}
	for key := range keys {
		c, touched := claimed[key]
		old, had := was[key]
		value, has := now[key]
		if !touched {
			c.Before, c.Had = old, had
		}
		wanted, named := want[key]
		switch changed := had != has || old != value; {
		case !changed && !touched:
			continue
		case has && (named && wanted == value || c.Holds && !ended):
			applied[key] = value
		case named && c.IsSet:
			applied[key] = c.Applied
		case has, !touched && !nulls[key] && !allNull:
			continue
		case c.IsSet && !nulls[key] && !allNull:
			continue
		}
		if c.Had {
			before[key] = c.Before
		}
	}
	if e.live += len(applied); len(applied) > 0 {
		e.applied().Field(f.SpecIndex).Set(reflect.ValueOf(applied))
	}
	if len(before) > 0 {
		e.before().Field(f.SpecIndex).Set(reflect.ValueOf(before))
	}
}

// nulls writes down those of the Spec, and those that are still to be given back, that took something away.
func (e *entry) nulls() {
	t, nulls := e.now.Type, slices.Clone(e.want.Nulls)
	for _, c := range e.old {
		nulls = append(nulls, t.ClearList(c.Applied)...)
	}
	nulls = slices.DeleteFunc(nulls, func(null string) bool {
		name, key, isEntry := strings.Cut(null, ".")
		f := t.Member(name)
		if f == nil || f.Kind == schema.Foreign || f.IsKeyed() || !f.Given(e.Before).IsValid() {
			return true
		}
		if isEntry && f.Kind == schema.Map {
			_, had := schema.MapOf(f.Given(e.Before))[key]
			_, isSet := schema.MapOf(f.Given(e.Applied))[key]
			return !had || isSet
		}
		return f.Given(e.Applied).IsValid() || !f.ClearsByOmission() && !slices.Contains(e.want.Nulls, null)
	})
	if slices.Sort(nulls); len(nulls) > 0 {
		t.SetClearList(e.applied(), slices.Compact(nulls))
		e.live++
	}
}
