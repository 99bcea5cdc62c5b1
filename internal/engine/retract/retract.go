// Package retract is the pass that gives back what an owner has set and its Spec no
// longer names, where the state still holds the owner's value.
package retract

import (
	"maps"
	"reflect"
	"slices"

	"github.com/gcpupdate/gcpupdate/internal/engine/draft"
	"github.com/gcpupdate/gcpupdate/internal/engine/ledger"
	"github.com/gcpupdate/gcpupdate/internal/engine/match"
	"github.com/gcpupdate/gcpupdate/internal/engine/merge"
	"github.com/gcpupdate/gcpupdate/internal/engine/state"
	"github.com/gcpupdate/gcpupdate/internal/engine/zeros"
	"github.com/gcpupdate/gcpupdate/internal/fieldpath"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// A Pass is one run over a merged resource.
type Pass struct {
	// Undo takes back one plan in full: removed items return, and drains and protection end.
	Undo bool
	// Ended is what the last run has left for good.
	Ended ledger.Ended

	reason string
	// given is where the last run has changed something, and spared leads from the paths that must stay to the reason.
	given  []gift
	spared map[string]string
	// bringingBack says that the run is at the values which were dropped.
	bringingBack bool
	// released are the fields that the last run has given back, and that nothing in the Spec competes with.
	released []release
	// made has the items that the owner made and has left out.
	made map[*draft.Item]bool
}

// Resource takes the merged resource, and the claims on it.
func (p *Pass) Resource(root *draft.Object, claims ledger.Claims) {
	p.Ended, p.made, p.released = ledger.Ended{}, map[*draft.Item]bool{}, nil
	switch {
	case p.Undo:
		p.reason = "the plan that is undone changed it"
	case claims[0].Guessed:
		p.reason = "LastApplied has it, and the Spec no longer does"
	default:
		p.reason = "the Record has it, and the Spec no longer does"
	}
	(&scope{Pass: p}).run(root, claims)
	p.keepTargets(root)
}

// Check warns of what was given back, and the rules that ran since have changed again.
func (p *Pass) Check() {
	for _, r := range p.released {
		gaveWay := r.f.Access == schema.Arranged || r.Lacks(r.d.Type, r.f) // These have had their warning.
		if !gaveWay && !isAsBefore(r) {
			why := r.d.Reason(r.f.Name)
			if why == p.reason || why == "" {
				why = "other fields need it as it is"
			}
			r.d.Place().Warnf(r.f.Name, "is not given back, since %s", why)
		}
	}
}

// A scope is the work on the resource or on one item, with the blocks within it.
type scope struct {
	*Pass
	// leftOut says that the Spec no longer names the item. Then drain is the field that keeps it out of service, if any.
	leftOut bool
	drain   *schema.Field
	// freed has the objects in which something was released, so that what it had dropped may return. Those in unnulled had a null.
	freed, unnulled []*draft.Object
	// deferred are the fields to clear once all else is back, if by then they are neither needed nor defaults.
	deferred []release
}

// A release is a field that holds the value of a claim, which the Spec no longer names.
type release struct {
	d *draft.Object
	f *schema.Field
	ledger.Claim
}

func (s *scope) run(d *draft.Object, claims ledger.Claims) {
	s.object(d, claims)
	if s.freed != nil || s.unnulled != nil || s.Undo || d.Revisited() {
		s.bringingBack = true
		s.bringBack(d, claims)
		s.bringingBack = false
	}
	s.clearDeferred()
}

func (s *scope) object(d *draft.Object, claims ledger.Claims) {
	var linked []*schema.Field
	for _, f := range d.Type.Fields {
		within := claims.Within(f)
		ask, want := d.Asked(&d.Want, f)
		switch {
		case ask == state.Clear, f.IsKey, f.Access == schema.CreateOnly:
		case f.Secret:
			s.secret(d, f, claims)
		case within == nil:
		case f.IsKeyed() && f.Elem.Link != nil:
			linked = append(linked, f)
		case f.IsKeyed():
			s.list(d.List(f), claims)
		case f.Kind == schema.Map:
			s.entries(d, f, schema.MapOf(want), claims)
		case f.Kind == schema.Block && f.Elem.Shape != schema.Atomic:
			s.block(d, f, claims)
		case ask == state.Keep:
			s.value(d, f, claims)
		}
	}
	for _, f := range linked { // What becomes of them depends on where they lead.
		s.list(d.List(f), claims)
	}
	if slices.ContainsFunc(claims, func(c ledger.Claim) bool { return c.DropsNull(d.Type, d.Want.Spec) }) {
		s.unnulled = append(s.unnulled, d)
	}
}

func (s *scope) secret(d *draft.Object, f *schema.Field, claims ledger.Claims) {
	for _, c := range claims {
		switch applied, want := f.Given(c.Applied), f.Given(d.Want.Spec); {
		case s.Undo && c.Lacks(d.Type, f) && !want.IsValid():
			d.Place().Warnf(f.Name, "is not undone, since a Record holds no secret")
		case f.WriteOnly && applied.IsValid() && want.IsValid() && !want.Equal(applied): // Only the last Spec shows that it changes.
			d.Set(f, want, "")
		}
	}
}

func (s *scope) block(d *draft.Object, f *schema.Field, claims ledger.Claims) {
	if f.Elem.IsDistinct() && !d.Holds(f) {
		return
	}
	if f.Elem.IsDistinct() && !f.Given(d.Want.Spec).IsValid() {
		for _, c := range claims {
			if !f.Given(c.Applied).IsValid() || f.Given(c.Before).IsValid() {
				continue
			}
			// It is one thing that the owner has made, unless others have added to it.
			if verdict := ledger.Describes(new(d.Within(f)), f.Given(c.Applied)); verdict != state.Different {
				s.release(release{d, f, c}, verdict)
				return
			}
			if !c.Guessed {
				d.Place().Warnf(f.Name, "stays, since others have changed it")
				s.freeze(claims.Within(f))
			}
			if !c.Guessed || f.Needed != nil {
				return
			}
		}
	}
	c := d.Child(f)
	if !f.Given(d.Want.Spec).IsValid() {
		c.Explain("", s.reason)
	}
	s.object(c, claims.Within(f))
}

func (s *scope) value(d *draft.Object, f *schema.Field, claims ledger.Claims) {
	c, verdict := claims.Holding(&d.View, f)
	keepsItsPlace := f.Access == schema.Arranged && d.Want.Spec.IsValid()
	if verdict != state.Different && !keepsItsPlace && !c.Caused(d.Type, f) {
		s.release(release{d, f, c}, verdict)
	}
}

// release gives a field back, if it can be.
func (s *scope) release(r release, verdict state.Verdict) {
	d, f, before := r.d, r.f, r.f.Given(r.Before)
	s.freed = append(s.freed, d)
	switch keepsItsPlace := f.Access == schema.Arranged && !before.IsValid(); {
	case !keepsItsPlace && !isAsBefore(r):
	case !keepsItsPlace && !before.IsValid() && d.Sends(f) && !r.Guessed && s.whyKept(r) == "": // It may cease to be the default.
		s.deferred = append(s.deferred, r)
		return
	default:
		s.end(r, "")
		return
	}
	if why := s.whyKept(r); why != "" {
		s.end(r, why)
		return
	}
	switch mayBeOurZero := f.Kind == schema.Scalar && !before.IsValid(); {
	case verdict != state.Doubtful:
	case mayBeOurZero && !f.Given(r.Applied).IsZero():
		return
	case f.Kind == schema.Scalar && before.IsValid():
		zeros.Ambiguous(d.Place(), f.Name)
		return
	case !mayBeOurZero:
		zeros.Finder{Context: d.Context}.At(d.Place()).Field(f, d.Value(f))
		return
	}
	switch {
	case before.IsValid():
		s.restore(r)
	case f.Needed != nil:
		s.deferred = append(s.deferred, r)
	default:
		s.clear(r)
	}
}

func isAsBefore(r release) bool {
	if r.f.Given(r.Before).IsValid() {
		return match.Field(&r.d.View, &state.Want{Spec: r.Before}, r.f) == state.Same && !ledger.HoldsSecret(&r.d.View, r.f)
	}
	return !r.Lacks(r.d.Type, r.f) && match.Cleared(&r.d.View, new(state.Want), r.f) == state.Same
}

// whyKept says why a field stays as it is for good, or returns "".
func (s *scope) whyKept(r release) string {
	f, before := r.f, r.f.Given(r.Before)
	lies := func(is func(*schema.Field) bool) bool { return is(f) || r.d.Inside(is) }
	_, hasSecret := ledger.Lacking(f.Elem, before)
	protectsAgain := before.IsValid() && !before.IsZero() && !r.d.Holds(f)
	switch {
	case lies(func(f *schema.Field) bool { return f.Access == schema.Immutable || f.Access == schema.Managed }):
		return "no update can change it"
	case !s.Undo && !protectsAgain && lies(func(f *schema.Field) bool { return f.IsProtection }):
		return "it is protection, which only a null clears"
	case f.OneWay != "" && before.IsValid():
		return f.OneWay
	case f.Access == schema.Unclearable && (!s.Undo || !before.IsValid()):
		return "it cannot be cleared"
	case hasSecret:
		return "its earlier value has a secret, which a Record does not hold"
	case s.drain != nil && (f == s.drain || s.drain.AdjustsAtZero):
		return "leaving an item out never puts it back in service"
	}
	return ""
}

// end lets go of a claim, with a warning if there is a reason.
func (s *scope) end(r release, why string) {
	if s.Ended[ledger.End{Applied: schema.Address(r.Applied), Field: r.f}] = true; why != "" {
		r.d.Place().Warnf(r.f.Name, "stays, since %s", why)
	}
}

// freeze keeps the claims on an object as they are, for when others have let go of it.
func (p *Pass) freeze(claims ledger.Claims) {
	for _, c := range claims {
		if c.Applied.IsValid() && !c.Guessed {
			p.Ended[ledger.End{Applied: schema.Address(c.Applied)}] = true
		}
	}
}

func (s *scope) restore(r release) {
	if before := r.f.Given(r.Before); s.allows(r.d, fieldpath.Path{{Name: r.f.Name}}) {
		s.expect(r)
		s.put(r.d, r.f, before)
		names, _ := ledger.Lacking(r.f.Elem, before)
		warnOfLacks(r.d.Place().Field(r.f.Name), names)
		commit(r.d)
	}
}

// put gives a field an earlier value, which may be invalid. A block that is there changes member by member, as a patch does.
func (s *scope) put(d *draft.Object, f *schema.Field, before reflect.Value) {
	switch {
	case !before.IsValid():
		if d.Sends(f) {
			d.Set(f, before, s.reason)
		}
	case f.Kind == schema.Block && !d.Was().Field(f.Index).IsNil():
		c := d.Child(f)
		for _, member := range f.Elem.Fields {
			s.put(c, member, member.Given(before))
		}
		d.Explain(f.Name, s.reason)
		c.Commit()
	default:
		d.Set(f, state.ValueOf(f, before), s.reason)
	}
}

func (s *scope) clear(r release) {
	if !s.allows(r.d, fieldpath.Path{{Name: r.f.Name}}) {
		return
	}
	s.expect(r)
	if merge.Clear(r.d, r.f, s.reason); r.Lacks(r.d.Type, r.f) {
		r.d.Place().Warnf(r.f.Name, "is cleared, though it may have been zero before: %s", zeros.Advice)
	}
	commit(r.d)
}

// expect notes a field for [Pass.Check].
func (s *scope) expect(r release) {
	if isUnopposed := !r.d.Want.Spec.IsValid() && !s.hasRival(r.d, r.f.Ref); s.Undo || isUnopposed && !r.Guessed {
		s.released = append(s.released, r)
	}
}

// commit shows a change in each block around an object.
func commit(d *draft.Object) {
	for ; d.Parent != nil && d.Via.Kind == schema.Block; d = d.Parent {
		d.Commit()
	}
}

func (s *scope) entries(d *draft.Object, f *schema.Field, want map[string]string, claims ledger.Claims) {
	now, nulls := schema.MapOf(d.Value(f)), d.Want.NullKeys(f)
	kept, claimed := map[string]string{}, claims.Entries(f, now)
	maps.Copy(kept, now)
	for _, key := range slices.Sorted(maps.Keys(claimed)) {
		e := claimed[key]
		_, wanted := want[key]
		_, has := now[key]
		returns := !e.IsSet && !has && !nulls[key]
		if serverAdds := f.ServerAdds != nil && f.ServerAdds(key); wanted || serverAdds || !e.Holds && !returns {
			continue
		}
		if why := s.whyKept(release{d: d, f: f}); why != "" {
			s.endEntries(d, f, claims, why)
			return
		}
		if !s.allows(d, fieldpath.Path{{Name: f.Name}}.Item(key)) {
			continue
		}
		if delete(kept, key); e.Had {
			kept[key] = e.Before
		}
		d.Explain(f.Name+"."+key, s.reason)
	}
	merge.SetMap(d, f, kept)
	commit(d)
}

func (s *scope) endEntries(d *draft.Object, f *schema.Field, claims ledger.Claims, why string) {
	for _, c := range claims {
		if c.Applied.IsValid() {
			s.end(release{d, f, c}, why)
		}
	}
}
