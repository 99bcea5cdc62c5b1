package draft

import (
	"reflect"

	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// shareHeld lets a new piece go without the held members of its Spec, where a piece
// of the same Spec is there already. It will join that one, which is judged for both.
func (l *List) shareHeld() {
	t, isThere := l.Field.Elem, map[int]bool{}
	for i := range l.Items {
		switch item := &l.Items[i]; {
		case item.Was.IsValid():
			isThere[item.order] = true
		case isThere[item.order] && t.Held(item.Spec) != nil:
			item.Spec = t.WithoutHeld(item.Spec)
		}
	}
}

// Join makes the list one of whole items again, from what its own way of merging made of the pieces.
func (l *List) Join(joined []schema.Joined[any]) {
	pieces, key := l.Items, l.Field.Elem.Key[0]
	l.Current = l.Owner.Was().Field(l.Field.Index)
	l.Items = make([]Item, l.Current.Len())
	for i := range l.Items {
		l.Items[i] = Item{Was: l.Current.Index(i), Gone: true}
	}
	for _, piece := range pieces {
		if piece.source >= 0 && piece.Reason != "" {
			l.Items[piece.source].Reason = piece.Reason
		}
	}
	for _, j := range joined {
		piece := pieces[j.Piece]
		d := piece.Draft
		if d == nil {
			d = l.Owner.enter(l.Field, piece.Was, piece.Spec)
		}
		if piece.source >= 0 {
			d.edit.Was = l.Current.Index(piece.source).Elem()
		}
		keys, before := reflect.ValueOf(j.Item).Elem().Field(key.Index), d.Was().Field(key.Index)
		if reflect.DeepEqual(keys.Interface(), before.Interface()) {
			keys = before
		}
		d.put(key, keys)
		if j.InPlace {
			item := &l.Items[piece.source]
			item.Draft, item.Gone = d, false
			d.Explain(key.Name, item.Reason)
		} else {
			d.created = true
			l.Items = append(l.Items, Item{Draft: d})
		}
	}
}
