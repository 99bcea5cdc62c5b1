// Package ledger holds what a Record says: which values are its owner's doing, and
// what was there before. It reads and writes that, and package retract acts on it.
package ledger

import (
	"reflect"
	"slices"

	"github.com/gcpupdate/gcpupdate/internal/engine/match"
	"github.com/gcpupdate/gcpupdate/internal/engine/state"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// A Claim is what an owner has done to one object, as two structs of the Spec. Either may be invalid.
//
// Applied holds the values and nulls that changed something, and Before what each
// such field held, if anything. A field that only Before has was dropped by those changes.
// Applied holds the names of the fields that the rules changed along with them, and
// Before those of what it could not keep: secrets, lost zeros and unknown members.
//
// The keyed lists of the two line up, item by item. An item that was made is a
// removal in Before, and one that was removed is a removal in Applied.
type Claim struct {
	Applied, Before reflect.Value
	// Guessed says that Applied is a whole Spec, whose effects nobody wrote down.
	Guessed bool

	index map[*schema.Type][]*schema.Field
}

// Claims are those on one object, the latest first. There are several while it is not known which has taken effect.
type Claims []Claim

// Within returns the claims on the object in a field.
func (claims Claims) Within(f *schema.Field) (within Claims) {
	for _, c := range claims {
		if c = c.within(f); c.Applied.IsValid() || c.Before.IsValid() {
			within = append(within, c)
		}
	}
	return within
}

func (c Claim) within(f *schema.Field) Claim {
	return Claim{f.Given(c.Applied), f.Given(c.Before), c.Guessed, c.index}
}

// item is for the claim on a keyed list.
func (c Claim) item(applied reflect.Value, i int) Claim {
	item := Claim{Applied: applied, Guessed: c.Guessed, index: c.index}
	if i < match.Len(c.Before) {
		item.Before = c.Before.Index(i)
	}
	return item
}

// Holding returns the claim whose value a field is closest to, and how close. The verdict is Different if there is none.
func (claims Claims) Holding(v *state.View, f *schema.Field) (best Claim, verdict state.Verdict) {
	verdict = state.Different
	for _, c := range claims {
		if f.Given(c.Applied).IsValid() {
			if own := match.Field(v, &state.Want{Spec: c.Applied}, f); own < verdict {
				best, verdict = c, own
			}
		}
	}
	return best, verdict
}

// Touching returns the latest claim that says anything of a field.
func (claims Claims) Touching(f *schema.Field) (_ Claim, ok bool) {
	i := slices.IndexFunc(claims, func(c Claim) bool { return f.Given(c.Applied).IsValid() || f.Given(c.Before).IsValid() })
	if i < 0 {
		return Claim{}, false
	}
	return claims[i], true
}

// Lacks reports whether a claim could not keep the earlier value of a field.
func (c Claim) Lacks(t *schema.Type, f *schema.Field) bool { return t.Held(c.Before)[f.Name] != nil }

// Caused reports whether the applied value of a field is not one that the Spec gave, but one that the rules did.
func (c Claim) Caused(t *schema.Type, f *schema.Field) bool { return t.Held(c.Applied)[f.Name] != nil }

// Made judges whether an item that is there is the owner's own.
func (claims Claims) Made(item *state.View) state.Verdict {
	verdict := state.Different
	for _, c := range claims {
		if item.Type.Removes(c.Before) {
			return state.Same
		}
		if c.Guessed && !item.Type.OnlyAdjusts(c.Applied) {
			verdict = min(verdict, Describes(item, c.Applied))
		}
	}
	return verdict
}

// Siblings returns the keys of the claim's piece and of another of the item that it was first cut from, in their order, or nil.
func (c Claim) Siblings(t *schema.Type) []string {
	if keys := t.Key[0].Given(c.Before); t.List.Split != nil && match.Len(keys) == 2 {
		return schema.StringsOf(keys)
	}
	return nil
}

// Removed returns the struct of the Spec that describes an item which was removed.
func (c Claim) Removed(t *schema.Type) reflect.Value {
	item := reflect.New(t.Spec.Type).Elem()
	item.Set(c.Before)
	for _, f := range t.Key {
		item.Field(f.SpecIndex).Set(c.Applied.Field(f.SpecIndex))
	}
	return item
}

// A Listed is the claims on the items of a keyed list.
type Listed struct {
	// Items has those on each item that is there.
	Items []Claims
	// Order has each claim on an item that is there or was removed, in the order of the record.
	Order []Placed
	// Back has the claims on the items that were removed, and are there again.
	Back map[int]Claim
	// LostKey is an item that a claim may have meant, though a lost zero hides that, or -1.
	LostKey int
}

// A Placed is a claim with the index of its item, which is -1 for one that was removed.
type Placed struct {
	Claim
	At int
}

// On pairs the claims on an object with the items, or the pieces, of one of its keyed lists.
func (claims Claims) On(cx *state.Context, f *schema.Field, items reflect.Value) Listed {
	t, listed := f.Elem, Listed{Items: make([]Claims, items.Len()), Back: map[int]Claim{}, LostKey: -1}
	// Several claims may have one removal.
	removedBy, keyer := map[string]int{}, state.Keyer{Context: cx}
	for layer, list := range claims.Within(f) {
		pairing := match.NewPairing(cx, new(state.Want), f, items)
		specs, sources := match.SpecPieces(cx, t, list.Applied)
		for i := range match.Len(specs) {
			c := list.item(reflect.Indirect(specs.Index(i)), match.SourceOf(sources, i))
			if t.Removes(c.Applied) {
				key := string(keyer.Key(t, t.Key, c.Applied))
				by, known := removedBy[key]
				switch at := pairing.Lookup(c.Applied); {
				case !c.Before.IsValid(), known && by != layer:
				case at >= 0:
					listed.Back[at] = c
				default:
					listed.Order, removedBy[key] = append(listed.Order, Placed{c, -1}), layer
				}
				continue
			}
			switch found := pairing.Claim(c.Applied); {
			case found.Flaw != "": // Its faults are not the Spec's.
			case found.At >= items.Len():
				listed.LostKey = max(listed.LostKey, pairing.LostKey)
			case !c.Guessed && match.Len(t.Key[0].Given(c.Applied)) == 0 && items.Index(found.At).Elem().Field(t.Key[0].Index).Len() > 0:
				// The claim is on an item without a key, and another has taken its place.
			default:
				listed.Items[found.At] = append(listed.Items[found.At], c)
				listed.Order = append(listed.Order, Placed{c, found.At})
			}
		}
	}
	return listed
}
