package retract

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/gcpupdate/gcpupdate/internal/engine/draft"
	"github.com/gcpupdate/gcpupdate/internal/engine/ledger"
	"github.com/gcpupdate/gcpupdate/internal/engine/match"
	"github.com/gcpupdate/gcpupdate/internal/engine/state"
	"github.com/gcpupdate/gcpupdate/internal/fieldpath"
	"github.com/gcpupdate/gcpupdate/internal/report"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// bringBack returns the values that the owner's changes dropped, where nothing has taken
// their place. The next pass drops again those that a rule still forbids.
func (s *scope) bringBack(d *draft.Object, claims ledger.Claims) {
	// In a block that returns, nothing is the owner's own, and what the defaults are is not yet known.
	returns := d.Type.IsDistinct() && !d.Existed() && !d.Want.Spec.IsValid()
	for _, f := range d.Type.Fields {
		isGroup := f.Kind == schema.Block && f.Elem.Shape != schema.Atomic
		i := slices.IndexFunc(claims, func(c ledger.Claim) bool {
			return f.Given(c.Before).IsValid() && (isGroup || returns || isAsLeft(release{d, f, c}))
		})
		if i < 0 || f.IsKey || f.IsKeyed() || f.Kind == schema.Map {
			continue
		}
		r := release{d, f, claims[i]}
		switch ask, _ := d.Asked(&d.Want, f); {
		case ask == state.Clear:
		case isGroup:
			s.bringBackBlock(r, claims.Within(f))
		case ask == state.Set, !s.mayReturn(d, f), s.hasRival(d, f.Ref), !returns && isAsBefore(r):
		case s.whyKept(r) != "":
			d.Place().Warnf(f.Name, "does not return, since %s", s.whyKept(r))
		default:
			s.restore(r)
		}
	}
}

// mayReturn reports whether the cause for which a field was dropped may have gone, or is one that a rule would find again.
func (s *scope) mayReturn(d *draft.Object, f *schema.Field) bool {
	if s.Undo || !d.Want.Spec.IsValid() || slices.Contains(s.freed, d) {
		return true
	}
	for field := f.Ref; ; field, d = slices.Concat(d.Via.Ref, field), d.Parent {
		forbids := func(rule *schema.Forbid) bool { return leadsTo(rule.Field, field) }
		chooses := func(choice schema.Choice) bool { return slices.ContainsFunc(choice, sideOf(field)) }
		if slices.Contains(s.unnulled, d) || slices.ContainsFunc(d.Type.Forbids, forbids) || slices.ContainsFunc(d.Type.OneOf, chooses) {
			return true
		}
		if d.Parent == nil || d.Via.Kind != schema.Block {
			return false
		}
	}
}

func leadsTo(r, field schema.Ref) bool {
	return len(r) <= len(field) && slices.Equal(r, field[:len(r)])
}

// sideOf accepts the side of an either/or that a field lies in.
func sideOf(field schema.Ref) func([]schema.Ref) bool {
	return func(side []schema.Ref) bool {
		return slices.ContainsFunc(side, func(r schema.Ref) bool { return leadsTo(r, field) })
	}
}

func (s *scope) bringBackBlock(r release, claims ledger.Claims) {
	d, f := r.d, r.f
	wasGone := !d.Holds(f)
	if wasGone && f.Elem.IsDistinct() {
		switch why := s.whyKept(r); {
		case !s.mayReturn(d, f), s.hasRival(d, f.Ref):
			return
		case why != "":
			d.Place().Warnf(f.Name, "does not return, since %s", why)
			return
		case !s.allows(d, fieldpath.Path{{Name: f.Name}}):
			return
		}
		d.Child(f).Create()
		d.Explain(f.Name, s.reason)
		commit(d.Child(f))
	}
	if s.bringBack(d.Child(f), claims); wasGone && d.Holds(f) {
		warnOfLacks(d.Place().Field(f.Name), slices.Sorted(maps.Keys(f.Elem.Held(f.Given(r.Before)))))
	}
}

// isAsLeft reports whether a field that the Spec did not set is still as the owner's changes left it.
func isAsLeft(r release) bool {
	if r.Caused(r.d.Type, r.f) {
		return match.Field(&r.d.View, &state.Want{Spec: r.Applied}, r.f) == state.Same
	}
	return !r.f.Given(r.Applied).IsValid() && ledger.IsVacant(&r.d.View, r.f)
}

// clearDeferred clears each such field, unless it is still needed and no other has taken over.
func (s *scope) clearDeferred() {
	var defaults []release
	for _, r := range s.deferred {
		switch {
		case isAsBefore(r):
			defaults = append(defaults, r)
		case s.Undo || r.f.Needed == nil || !r.f.Needed(r.d.Pointer) || s.hasRival(r.d, r.f.Ref):
			s.clear(r)
		case r.Guessed && s.leftOut: // Its item has had the warning.
			s.end(r, "")
		default:
			s.end(r, "it is still needed")
		}
	}
	// A zero or a default is not worth a request, but it would keep its block in being.
	for _, r := range defaults {
		if s.end(r, ""); isResent(r.d) && !r.f.ClearedBy.IsValid() && r.f.Needed == nil {
			r.d.Set(r.f, reflect.Value{}, s.reason)
			commit(r.d)
		}
	}
}

// isResent reports whether a change of an object would need no request of its own.
func isResent(d *draft.Object) bool {
	if d.Type.Shape == schema.Top {
		return d.Type.Schema.Style == schema.MergePatch && d.IsChanged()
	}
	return d.IsChanged() || d.Via.Kind == schema.Block && isResent(d.Parent)
}

// hasRival reports whether another side of an either/or than that of a field holds a value that is to stay.
func (s *scope) hasRival(d *draft.Object, field schema.Ref) bool {
	isOurs := sideOf(field)
	isTaken := func(side []schema.Ref) bool {
		return !isOurs(side) && slices.ContainsFunc(side, func(r schema.Ref) bool { return s.stays(d, r) })
	}
	for _, choice := range d.Type.OneOf {
		if slices.ContainsFunc(choice, isOurs) && slices.ContainsFunc(choice, isTaken) {
			return true
		}
	}
	return d.Parent != nil && d.Via.Kind == schema.Block && s.hasRival(d.Parent, slices.Concat(d.Via.Ref, field))
}

func (s *scope) stays(d *draft.Object, r schema.Ref) bool {
	f := r[0]
	switch c := d.Drafted(f); {
	case !d.Holder(r).Sends(r.Last()), slices.ContainsFunc(s.deferred, func(n release) bool { return n.d == d && n.f == f }):
		return false
	case c == nil || len(r) == 1 && f.Elem.IsDistinct():
		return true
	case len(r) > 1:
		return s.stays(c, r[1:])
	default:
		return slices.ContainsFunc(f.Elem.Fields, func(member *schema.Field) bool { return s.stays(c, member.Ref) })
	}
}

func warnOfLacks(at report.Place, names []string) {
	if names != nil {
		at.Warnf("", "returns without %s, which the Record could not keep", strings.Join(names, ", "))
	}
}
