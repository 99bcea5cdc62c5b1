package ledger

import (
	"reflect"
	"slices"

	"github.com/gcpupdate/gcpupdate/internal/engine/match"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// Idle reports whether a Spec names all that was applied, in the same words. Then there is certainly nothing to give back.
func (claims Claims) Idle(t *schema.Type, spec reflect.Value) bool {
	return len(claims) == 0 || len(claims) == 1 && claims[0].idle(t, spec)
}

func (c *Claim) idle(t *schema.Type, spec reflect.Value) bool {
	if !c.Applied.IsValid() {
		return true
	}
	fields, isIndexed := c.index[t]
	if !isIndexed {
		fields = t.Fields
	}
	for _, f := range fields {
		if !f.IsKey && !f.IsOmitted(c.Applied.Field(f.SpecIndex)) && !c.isNamed(t, f, spec) && !c.Caused(t, f) {
			return false
		}
	}
	return !c.DropsNull(t, spec)
}

// Indexed returns the claim on a resource with a list of the fields that it uses. A claim that is read often then skips the others.
func (c Claim) Indexed(t *schema.Type) Claim {
	c.index = map[*schema.Type][]*schema.Field{}
	var visit func(t *schema.Type, spec reflect.Value)
	visit = func(t *schema.Type, spec reflect.Value) {
		used := c.index[t]
		for _, f := range t.Fields {
			given := f.Given(spec)
			if !given.IsValid() || f.IsKey {
				continue
			}
			if !slices.Contains(used, f) {
				used = append(used, f)
			}
			for i := 0; f.IsKeyed() && i < given.Len(); i++ {
				visit(f.Elem, given.Index(i))
			}
			if f.Kind == schema.Block {
				visit(f.Elem, given)
			}
		}
		c.index[t] = used
	}
	visit(t, c.Applied)
	return c
}

// DropsNull reports whether a struct of the Spec lacks a null that has taken something away.
func (c *Claim) DropsNull(t *schema.Type, spec reflect.Value) bool {
	applied := t.ClearList(c.Applied)
	if applied == nil || c.Guessed {
		return false
	}
	nulls := slices.Sorted(slices.Values(t.ClearList(spec)))
	return slices.ContainsFunc(applied, func(null string) bool {
		_, kept := slices.BinarySearch(nulls, null)
		return !kept
	})
}

func (c *Claim) isNamed(t *schema.Type, f *schema.Field, spec reflect.Value) bool {
	switch want := f.Given(spec); {
	case f.IsKeyed():
		return new(c.within(f)).follows(f.Elem, want) || slices.Contains(t.ClearList(spec), f.Name)
	case f.Kind == schema.Block && f.Elem.Shape != schema.Atomic:
		return (want.IsValid() || !f.Elem.IsDistinct()) && new(c.within(f)).idle(f.Elem, want)
	case !want.IsValid():
		return f.Access == schema.Arranged && spec.IsValid() // Its list chooses it.
	case f.Kind == schema.Map:
		wanted := schema.MapOf(want)
		for key := range schema.MapOf(f.Given(c.Applied)) {
			if _, named := wanted[key]; !named {
				return false
			}
		}
		return true
	default:
		return !f.WriteOnly || want.Equal(f.Given(c.Applied))
	}
}

// follows is for the claim on a keyed list, whose items come in the Spec's order.
func (c *Claim) follows(t *schema.Type, specs reflect.Value) bool {
	cursor := cursor{t: t, specs: specs}
	for i := range c.Applied.Len() {
		item := c.item(c.Applied.Index(i), i)
		if !cursor.seek(&item) && !item.asksNothing(t) {
			return false
		}
	}
	return true
}

// asksNothing reports whether an item is listed only for its earlier values.
func (c *Claim) asksNothing(t *schema.Type) bool {
	return !c.Guessed && !t.Removes(c.Before) && !t.Removes(c.Applied) && c.idle(t, reflect.Value{})
}

// A cursor is a place in a Spec's list: an item, and for one that stands for several, one of its keys.
type cursor struct {
	t          *schema.Type
	specs      reflect.Value
	item, part int
}

// seek moves on to the item that a claim is on, and reports whether that repeats it.
// A miss ends at the end, which costs nothing, since a record lists last what its Spec did not name.
func (at *cursor) seek(c *Claim) bool {
	t := at.t
	if t.Removes(c.Applied) && !c.Guessed {
		return false
	}
	for ; at.item < match.Len(at.specs); at.item, at.part = at.item+1, 0 {
		if spec := at.specs.Index(at.item); at.hasKey(spec, c.Applied) {
			if t.List.Split == nil {
				at.item++
			}
			return t.Removes(spec) == t.Removes(c.Applied) && c.idle(t, spec)
		}
	}
	return false
}

func (at *cursor) hasKey(spec, applied reflect.Value) bool {
	if at.t.List.Split == nil {
		return sameFields(at.t.Key, spec, applied)
	}
	keys, wanted := schema.StringsOf(spec.Field(at.t.Key[0].SpecIndex)), schema.StringsOf(applied.Field(at.t.Key[0].SpecIndex))
	for _, key := range wanted {
		next := slices.Index(keys[at.part:], key)
		if next < 0 {
			return false
		}
		at.part += next + 1
	}
	return true
}

func sameFields(fields []*schema.Field, a, b reflect.Value) bool {
	for _, f := range fields {
		x, y := a.Field(f.SpecIndex), b.Field(f.SpecIndex)
		if omitted := f.IsOmitted(x); omitted != f.IsOmitted(y) || !omitted && !identical(f, f.Unwrap(x), f.Unwrap(y)) {
			return false
		}
	}
	return true
}

// identical compares two parts of a key.
func identical(f *schema.Field, a, b reflect.Value) bool {
	switch f.Kind {
	case schema.Scalar:
		return a.Equal(b)
	case schema.Block:
		return sameFields(f.Elem.Fields, a, b)
	}
	same := a.Len() == b.Len()
	for i := 0; same && i < a.Len(); i++ {
		if f.Kind == schema.Strings {
			same = a.Index(i).Equal(b.Index(i))
		} else {
			same = sameFields(f.Elem.Fields, a.Index(i), b.Index(i))
		}
	}
	return same
}
