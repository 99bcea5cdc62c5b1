package retract

import (
	"reflect"
	"slices"
	"strings"

	"github.com/gcpupdate/gcpupdate/internal/engine/draft"
	"github.com/gcpupdate/gcpupdate/internal/engine/ledger"
	"github.com/gcpupdate/gcpupdate/internal/engine/match"
	"github.com/gcpupdate/gcpupdate/internal/engine/state"
	"github.com/gcpupdate/gcpupdate/internal/report"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// bringBack returns the values that the owner's changes dropped, where nothing has taken
// their place. The next pass drops again those that a rule still forbids.
func (s *scope) bringBack(d *draft.Object, claims ledger.Claims) {
	for _, f := range d.Type.Fields {
		i := slices.IndexFunc(claims, func(c ledger.Claim) bool { return f.Given(c.Before).IsValid() })
		if i < 0 || f.IsKey || f.IsKeyed() || f.Kind == schema.Map {
			continue
		}
		r, isGroup := release{d, f, claims[i]}, f.Kind == schema.Block && f.Elem.Shape != schema.Atomic
		switch ask, _ := d.Asked(&d.Want, f); {
		case ask == state.Clear, f.IsProtection && !s.Undo:
		case isGroup && (d.Holds(f) || !f.Elem.IsDistinct()):
			s.bringBack(d.Child(f), claims.Within(f))
		case ask == state.Set, f.Given(r.Applied).IsValid():
		case match.Cleared(&d.View, new(state.Want), f) == state.Different, isAsBefore(r), s.hasRival(d, f.Ref):
		default:
			if why := s.whyKept(r); why != "" {
				d.Place().Warnf(f.Name, "does not return, since %s", why)
			} else {
				s.restore(r)
			}
		}
	}
}

// clearNeedless clears the fields that were needed, where another has taken over or the need has gone.
func (s *scope) clearNeedless() {
	for _, r := range s.needed {
		switch {
		case s.Undo || !r.f.Needed(r.d.Pointer) || s.hasRival(r.d, r.f.Ref):
			s.clear(r)
		case r.Guessed && s.leftOut: // Its item has had the warning.
			s.end(r, "")
		default:
			s.end(r, "it is still needed")
		}
	}
}

// hasRival reports whether another side of an either/or than that of a field holds a value that is to stay.
func (s *scope) hasRival(d *draft.Object, field schema.Ref) bool {
	leadsToField := func(r schema.Ref) bool { return len(r) <= len(field) && slices.Equal(r, field[:len(r)]) }
	isOurs := func(side []schema.Ref) bool { return slices.ContainsFunc(side, leadsToField) }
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
	case !d.HoldsAt(r), slices.ContainsFunc(s.needed, func(n release) bool { return n.d == d && n.f == f }):
		return false
	case c == nil || len(r) == 1 && f.Elem.IsDistinct():
		return true
	case len(r) > 1:
		return s.stays(c, r[1:])
	default:
		return slices.ContainsFunc(f.Elem.Fields, func(member *schema.Field) bool { return s.stays(c, member.Ref) })
	}
}

func warnOfLacks(at report.Place, t *schema.Type, before reflect.Value) {
	if names, _ := ledger.Lacking(t, before); names != nil {
		at.Warnf("", "returns without %s, which the Record could not keep", strings.Join(names, ", "))
	}
}
