package retract

import (
	"slices"

	"github.com/gcpupdate/gcpupdate/internal/engine/draft"
	"github.com/gcpupdate/gcpupdate/internal/engine/ledger"
	"github.com/gcpupdate/gcpupdate/internal/engine/state"
	"github.com/gcpupdate/gcpupdate/internal/engine/zeros"
	"github.com/gcpupdate/gcpupdate/internal/fieldpath"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// list takes the claims on the object that has the list.
func (s *scope) list(l *draft.List, claims ledger.Claims) {
	t, listed := l.Field.Elem, claims.On(l.Owner.Context, l.Field, l.Current)
	l.Missed(listed.LostKey)
	if l.Owner.Unnamed(&l.Owner.Want, l.Field) == state.Stay {
		s.returnItems(l, listed.Order)
	}
	links := s.linksOf(l, listed.Items)
	for i, claims := range listed.Items {
		switch item := &l.Items[i]; {
		case claims == nil, item.Gone:
		case item.Spec.IsValid():
			if s.Undo || !claims.Idle(t, item.Spec) || l.Owner.IsRevisiting(t) {
				(&scope{Pass: s.Pass}).run(l.Open(i), claims)
			}
		case t.IsServers(item.Was):
		default:
			s.leave(l, i, claims, links)
		}
	}
	l.Commit()
	commit(l.Owner)
}

// leave gives back an item that the Spec no longer names.
func (s *scope) leave(l *draft.List, i int, claims ledger.Claims, links *links) {
	t, item := l.Field.Elem, &l.Items[i]
	was := l.Owner.Context.View(t, item.Was)
	made := claims.Made(&was)
	if why := links.whyNeeded(i, claims, made != state.Different); why != "" {
		s.freeze(claims)
		l.At(i).Warnf("", "stays, since %s", why)
		return
	}
	if made == state.Different {
		s.leaveEdited(l, i, claims)
		return
	}
	s.made[item] = true
	for _, f := range t.Nested {
		if f.IsKeyed() && claims.Within(f) != nil {
			s.list(l.Open(i).List(f), claims)
		}
	}
	switch list := heldList(l, i); {
	case list != nil:
		l.At(i).Warnf("", "stays, since others have made or changed some of its %s", list.Name)
	case made == state.Doubtful:
		zeros.Finder{Context: was.Context}.At(l.At(i)).Object(t, was.Now)
	case s.allows(l.Owner, itemPath(l, &was, i)):
		item.Gone, item.Reason = true, s.reason
	}
}

func (s *scope) leaveEdited(l *draft.List, i int, claims ledger.Claims) {
	d, inner := l.Open(i), &scope{Pass: s.Pass, leftOut: true}
	if !s.Undo {
		inner.drain = ledger.Drains(&d.View)
	}
	if c := claims[0]; c.Guessed && !d.Type.OnlyAdjusts(c.Applied) && heldList(l, i) == nil {
		d.Place().Warnf("", "stays, since it holds more than LastApplied describes: a Record would know who made it")
	}
	inner.run(d, claims)
	l.Items[i].Siblings = claims[0].Siblings(d.Type)
}

func itemPath(l *draft.List, item *state.View, i int) fieldpath.Path {
	return fieldpath.Path{{Name: l.Field.Name}}.Item(item.Type.Label(item.Base, item.Now, i))
}

// heldList returns a keyed list of an item that has more than the server's own items, or nil.
func heldList(l *draft.List, i int) *schema.Field {
	for _, f := range l.Field.Elem.Nested {
		items := l.Items[i].Now().Elem().Field(f.Index)
		for k := 0; f.IsKeyed() && k < items.Len(); k++ {
			if !f.Elem.IsServers(items.Index(k)) {
				return f
			}
		}
	}
	return nil
}

// returnItems adds the items that were removed, each behind the one that it followed.
func (s *scope) returnItems(l *draft.List, claims []ledger.Placed) {
	t, behind, follows := l.Field.Elem, -1, map[int]int{}
	for _, c := range claims {
		if c.At >= 0 {
			behind = c.At
			continue
		}
		if l.Index(c.Applied) >= 0 { // The Spec has it.
			continue
		}
		item := l.Owner.Context.View(t, state.ObjectOf(t, c.Removed(t)))
		if !s.allows(l.Owner, itemPath(l, &item, 0)) {
			continue
		}
		i := l.Add()
		s.freed = append(s.freed, l.Owner)
		d := l.Open(i)
		for _, f := range t.Fields {
			if item.Sends(f) {
				d.Set(f, item.Value(f), "")
			}
		}
		l.Items[i].Reason, l.Items[i].Siblings, follows[i] = s.reason, c.Siblings(t), behind
		names, _ := ledger.Lacking(t, c.Before)
		warnOfLacks(d.Place(), names)
	}
	if len(follows) == 0 || t.List.Split != nil { // Pieces get their places when they are joined.
		return
	}
	place := func(i int) []int {
		if behind, returns := follows[i]; returns {
			return []int{behind, i}
		}
		return []int{i}
	}
	l.Sort(func(i, j int) int { return slices.Compare(place(i), place(j)) })
}
