package match

import (
	"reflect"
	"slices"

	"github.com/gcpupdate/gcpupdate/internal/engine/state"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// A Pairing finds the item of a keyed list that each item of a Spec means. It
// tries first beside the one before, since a Spec mostly keeps the state's order,
// and an item that is the same there needs no key.
type Pairing struct {
	// LostKey is the index of an item whose key depends on a lost zero, or -1. It may be the one that a new item meant.
	LostKey int

	keyer state.Keyer
	owner state.Want
	field *schema.Field
	items reflect.Value

	// claims holds the number of the claim on each item, or -1. It stays nil while each claim is on the item with its own number.
	claims                []int32
	count, previous, step int
	// byKey leads to the first item with a key, and from it shared leads to all.
	byKey  map[string]int
	shared map[int][]int
	// resumed, if not nil, holds the outcome of the first claims.
	resumed *stop
}

// A Found is the outcome of a claim.
type Found struct {
	// At is the item's index. Those past the end of the list are new.
	At int
	// Verdict judges an item that is there, unless the Spec removes it.
	Verdict state.Verdict
	// Mark says how far that judgement got.
	Mark Bookmark
	// Shared holds all the items that a removal takes, where several have its key.
	Shared []int
	// Flaw says why there is no answer, and TakesState that another state might have one.
	Flaw       string
	TakesState bool
}

// NewPairing takes what is asked of the object that has the list, and the list's items or their pieces.
func NewPairing(cx *state.Context, owner *state.Want, f *schema.Field, items reflect.Value) Pairing {
	return Pairing{LostKey: -1, keyer: state.Keyer{Context: cx}, owner: *owner, field: f, items: items, previous: -1, step: 1}
}

// ClaimOn returns the number of the claim on an item, or -1.
func (p *Pairing) ClaimOn(at int) int {
	switch {
	case p.claims != nil:
		return int(p.claims[at])
	case at < p.count:
		return at
	}
	return -1
}

// Claim takes the Spec's next item.
func (p *Pairing) Claim(spec reflect.Value) Found {
	if p.resumed != nil {
		return p.replay()
	}
	guess := Found{At: -1, Verdict: state.Different}
	if at := p.previous + p.step; at >= 0 && at < p.items.Len() && p.ClaimOn(at) < 0 && p.mayBe(at, spec) {
		guess = p.judge(at, spec)
	}
	found := guess
	if guess.Verdict != state.Same {
		switch found = p.search(spec); {
		case found.Flaw != "" || found.At >= p.items.Len() || p.field.Elem.Removes(spec):
		case found.At == guess.At:
			found = guess
		default:
			found = p.judge(found.At, spec)
		}
	}
	p.record(&found)
	return found
}

func (p *Pairing) judge(at int, spec reflect.Value) (found Found) {
	found.At = at
	found.Verdict = item(p.keyer.Context, &p.owner, p.field, p.items.Index(at), spec, &found.Mark)
	return found
}

// mayBe reports whether an item that is the same as the Spec's would have its key too.
func (p *Pairing) mayBe(at int, spec reflect.Value) bool {
	t := p.field.Elem
	for i, f := range t.Key {
		omitted := Len(f.Given(spec)) == 0
		if omitted && (isRequired(i, f) || p.items.Index(at).Elem().Field(f.Index).Len() > 0) {
			return false
		}
	}
	return !t.Removes(spec)
}

// isRequired reports whether an item must give a field of its key. A later list may be empty, as a test's headers are.
func isRequired(i int, f *schema.Field) bool { return i == 0 || f.Kind == schema.Scalar }

func (p *Pairing) record(found *Found) {
	if found.Flaw != "" || found.At != p.count {
		p.spellOutClaims()
	}
	if found.Flaw == "" && p.claims != nil {
		p.claims[found.At] = int32(p.count)
	}
	if p.count++; found.Flaw != "" || found.At >= p.items.Len() {
		return
	}
	if p.step = 1; found.At == p.previous-1 {
		p.step = -1
	}
	p.previous = found.At
}

func (p *Pairing) spellOutClaims() {
	if p.claims == nil {
		claims := make([]int32, p.items.Len(), p.items.Len()+1)
		for i := range claims {
			claims[i] = int32(p.ClaimOn(i))
		}
		p.claims = claims
	}
}

func (p *Pairing) search(spec reflect.Value) Found {
	t := p.field.Elem
	if t.IsAnonymous(spec) {
		return Found{Flaw: "its key is not known", TakesState: true}
	}
	for i, f := range t.Key {
		value := f.Given(spec)
		if Len(value) == 0 && isRequired(i, f) {
			if found, ok := p.ask(spec, nil); ok {
				return found
			}
			// A newer server's item may go by a newer field. A removal would take all such items.
			if t.Held(spec) != nil && !t.Removes(spec) && p.Lookup(spec) >= 0 {
				break
			}
			return Found{Flaw: "needs " + f.Name + ", which identifies it", TakesState: t.Held(spec) != nil && !t.Removes(spec)}
		}
		if f.IsEnum && t.Removes(spec) {
			if _, err := f.Write(p.keyer.Base, value); err != nil { // It would pass for an item that is gone.
				return Found{Flaw: err.Error()}
			}
		}
	}
	switch at := p.Lookup(spec); {
	case at < 0:
		p.spellOutClaims()
		p.claims = append(p.claims, -1)
		p.byKey[string(p.keyer.Key(t, t.Key, spec))] = len(p.claims) - 1
		return Found{At: len(p.claims) - 1}
	case p.shared[at] != nil:
		return p.chooseAmong(p.shared[at], spec)
	default:
		return p.ifFree(at)
	}
}

func (p *Pairing) ifFree(at int) Found {
	if p.ClaimOn(at) >= 0 {
		return Found{Flaw: "the Spec names this item twice"}
	}
	return Found{At: at}
}

// ask lets the list's own way of merging find an item.
func (p *Pairing) ask(spec reflect.Value, withKey []int) (found Found, ok bool) {
	find := p.field.Elem.List.Find
	if find == nil {
		return found, false
	}
	switch at, err := find(schema.Address(spec), p.items.Interface(), withKey); {
	case err != nil:
		return Found{Flaw: err.Error(), TakesState: true}, true
	case at >= 0:
		return p.ifFree(at), true
	}
	return found, false
}

// chooseAmong takes, of the items that share a key, the one that the Spec only repeats.
func (p *Pairing) chooseAmong(withKey []int, spec reflect.Value) Found {
	if found, ok := p.ask(spec, withKey); ok {
		return found
	}
	if p.field.Elem.Removes(spec) {
		found := p.ifFree(withKey[0])
		found.Shared = withKey
		return found
	}
	if i := slices.IndexFunc(withKey, func(at int) bool { return p.ClaimOn(at) < 0 && p.judge(at, spec).Verdict < state.Different }); i >= 0 {
		return Found{At: withKey[i]}
	}
	return Found{Flaw: "the current state has several items with this key, so it is unclear which to change: remove them first", TakesState: true}
}

// Lookup returns the index of the first item, old or claimed as new, that has the key of a Spec's item, or -1.
func (p *Pairing) Lookup(spec reflect.Value) int {
	t := p.field.Elem
	if p.byKey == nil {
		p.index()
	}
	if at, ok := p.byKey[string(p.keyer.Key(t, t.Key, spec))]; ok {
		return at
	}
	return -1
}

func (p *Pairing) index() {
	t := p.field.Elem
	p.byKey, p.shared = make(map[string]int, p.items.Len()), map[int][]int{}
	for i := range p.items.Len() {
		key := p.keyer.Key(t, t.Key, p.items.Index(i).Elem())
		if p.keyer.Lost && p.LostKey < 0 {
			p.LostKey = i
		}
		switch first, taken := p.byKey[string(key)]; {
		case !taken:
			p.byKey[string(key)] = i
		case p.shared[first] == nil:
			p.shared[first] = []int{first, i}
		default:
			p.shared[first] = append(p.shared[first], i)
		}
	}
}
