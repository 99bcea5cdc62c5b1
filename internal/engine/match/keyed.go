package match

import (
	"reflect"

	"github.com/gcpupdate/gcpupdate/internal/engine/state"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// keyed judges a list that merges by item.
func keyed(v *state.View, w *state.Want, f *schema.Field, specs reflect.Value, mark *Bookmark) state.Verdict {
	t, items := f.Elem, v.Value(f)
	for i := range items.Len() {
		if items.Index(i).IsNil() {
			return state.Different
		}
	}
	if t.List.Split != nil {
		if isRepeated(v, w, f, specs) {
			return state.Same
		}
		items, _ = StatePieces(v.Context, t, items)
		specs, _ = SpecPieces(v.Context, t, specs)
	}
	p, worst := NewPairing(v.Context, w, f, items), state.Same
	for i := range Len(specs) {
		spec, allInPlace := reflect.Indirect(specs.Index(i)), p.claims == nil && worst == state.Same
		found := p.Claim(spec)
		if worst = max(worst, p.verdictOn(found, spec)); worst == state.Different {
			if allInPlace && t.List.Split == nil {
				*mark = Bookmark{&stop{p, found}}
			}
			return worst
		}
	}
	if v.Unnamed(w, f) != state.Stay {
		for i := range items.Len() {
			if p.ClaimOn(i) < 0 && !t.IsServers(items.Index(i)) {
				return state.Different
			}
		}
	}
	if t.List.InOrder != nil && !w.Whole && !t.List.InOrder(&paired{p, specs}) {
		return state.Different
	}
	return worst
}

// verdictOn judges the outcome of a claim.
func (p *Pairing) verdictOn(found Found, spec reflect.Value) state.Verdict {
	switch t, isThere := p.field.Elem, found.At < p.items.Len(); {
	case found.Flaw != "":
		return state.Different
	case isThere && !t.Removes(spec):
		return found.Verdict
	case isThere, !t.Removes(spec) && !t.OnlyRemoves(spec):
		return state.Different
	case p.LostKey >= 0:
		return state.Doubtful
	}
	return state.Same
}

// isRepeated reports whether the Spec repeats the list item for item, which spares cutting it into pieces.
func isRepeated(v *state.View, w *state.Want, f *schema.Field, specs reflect.Value) bool {
	p := NewPairing(v.Context, w, f, v.Value(f))
	same := Len(specs) == p.items.Len()
	for i := 0; same && i < Len(specs); i++ {
		same = p.mayBe(i, specs.Index(i)) && p.judge(i, specs.Index(i)).Verdict == state.Same
	}
	return same
}

// StatePieces returns the items of a keyed list as they merge: cut into pieces, where each stands for several.
// The sources are for [SourceOf].
func StatePieces(cx *state.Context, t *schema.Type, items reflect.Value) (pieces reflect.Value, sources []int) {
	return cutUp(cx, t.List.Split, items)
}

// SpecPieces is [StatePieces] for a list of the Spec, which may be invalid. It may return pointers.
func SpecPieces(cx *state.Context, t *schema.Type, specs reflect.Value) (pieces reflect.Value, sources []int) {
	return cutUp(cx, t.List.SplitSpec, specs)
}

// SourceOf returns the index of the item that a piece came from.
func SourceOf(sources []int, piece int) int {
	if sources == nil {
		return piece
	}
	return sources[piece]
}

func cutUp(cx *state.Context, split func(any) reflect.Value, list reflect.Value) (pieces reflect.Value, sources []int) {
	if split == nil || Len(list) == 0 {
		return list, nil
	}
	for i := range list.Len() {
		item := schema.Address(reflect.Indirect(list.Index(i)))
		cut := split(item)
		if cx.CutFrom(item, cut); i == 0 {
			pieces = reflect.MakeSlice(cut.Type(), 0, list.Len())
		}
		for pieces = reflect.AppendSlice(pieces, cut); len(sources) < pieces.Len(); {
			sources = append(sources, i)
		}
	}
	return pieces, sources
}

// Len is the length of a list that may be invalid.
func Len(list reflect.Value) int {
	if !list.IsValid() {
		return 0
	}
	return list.Len()
}

// paired shows a hook a list that does not change.
type paired struct {
	Pairing
	specs reflect.Value
}

func (p *paired) Len() int { return p.items.Len() }

func (p *paired) Find(spec any) int {
	if at := p.Lookup(reflect.ValueOf(spec).Elem()); at < p.Len() {
		return at
	}
	return -1
}

func (p *paired) States(i int) (was, now, spec any, order int) {
	if order = p.ClaimOn(i); order >= 0 {
		spec = schema.Address(reflect.Indirect(p.specs.Index(order)))
	}
	was = p.items.Index(i).Interface()
	return was, was, spec, order
}
