package retract

import (
	"fmt"

	"github.com/gcpupdate/gcpupdate/internal/engine/draft"
	"github.com/gcpupdate/gcpupdate/internal/engine/ledger"
	"github.com/gcpupdate/gcpupdate/internal/engine/state"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// Links keeps what others depend on, where the items of one list lead to those of another,
// as hosts lead to matchers. The targets have been given back already. Nil keeps nothing.
type links struct {
	*Pass
	from, to *draft.List
	link     *schema.Field
	// targets leads from a key to its item, and reached has the keys that an item leads to which is not given back.
	targets map[string]int
	reached map[string]bool
}

func (p *Pass) linksOf(from *draft.List, claims []ledger.Claims) *links {
	link := from.Field.Elem.Link
	if link == nil {
		return nil
	}
	l := &links{p, from, from.Owner.List(link.LeadsTo), link, map[string]int{}, map[string]bool{}}
	for i := range l.to.Current.Len() {
		l.targets[l.to.Current.Index(i).Elem().Field(link.LeadsTo.Elem.Key[0].Index).String()] = i
	}
	for i, item := range from.Items {
		if isLeftOut := i < len(claims) && claims[i] != nil && !item.Spec.IsValid(); !isLeftOut && item.Now().IsValid() {
			l.reached[l.keyOf(i)] = true
		}
	}
	return l
}

func (l *links) keyOf(i int) string { return l.from.Items[i].Now().Elem().Field(l.link.Index).String() }

// whyNeeded says why others need an item that its owner has left out, or returns "".
func (l *links) whyNeeded(i int, claims ledger.Claims, made bool) string {
	if l == nil {
		return ""
	}
	key := l.keyOf(i)
	at, exists := l.targets[key]
	if !exists || l.to.Items[at].Gone || l.to.Items[at].Spec.IsValid() {
		return ""
	}
	item := l.from.Owner.Context.View(l.from.Field.Elem, l.from.Items[i].Was)
	if _, verdict := claims.Holding(&item, l.link); made && verdict == state.Different {
		return fmt.Sprintf("another writer has led it to %q", key)
	}
	isLastWay := made && !l.Undo && !l.reached[key]
	if list := heldList(l.to, at); list != nil && (l.made[&l.to.Items[at]] || isLastWay) {
		return fmt.Sprintf("it leads to %q, and others have made or changed some of the %s there", key, list.Name)
	}
	return ""
}

// keepTargets lets each item stay that its owner has left out, and that something still leads to.
func (p *Pass) keepTargets(root *draft.Object) {
	for _, f := range root.Type.Nested {
		link := f.Elem.Link
		if link == nil || root.DraftedList(link.LeadsTo) == nil {
			continue
		}
		reached, to := map[string]bool{}, root.List(link.LeadsTo)
		for _, item := range root.Value(f).Seq2() {
			reached[item.Elem().Field(link.Index).String()] = true
		}
		for i := range to.Items {
			if item := &to.Items[i]; item.Gone && p.made[item] && reached[item.Was.Elem().Field(to.Field.Elem.Key[0].Index).String()] {
				item.Gone, item.Reason = false, ""
				to.At(i).Warnf("", "stays, since an item of %s leads to it", f.Name)
			}
		}
		to.Commit()
	}
}
