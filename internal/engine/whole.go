package engine

import (
	"reflect"
	"slices"
)

// replaceList gives a list that has no key the Spec's items, unless it means the same already.
func (o *frame) replaceList(f *field, want reflect.Value) {
	switch {
	case want.Len() == 0:
		o.clearField(f, "")
	case f.kind == strs:
		o.replaceStrings(f, want)
	default:
		o.replaceItems(f, want)
	}
}

func (o *frame) replaceStrings(f *field, want reflect.Value) {
	have := stringList(o.now.Field(f.Index))
	if o.sameStrings(f, want, have) {
		return
	}
	written := make([]string, 0, want.Len())
	seen := map[string]bool{}
	for i := range want.Len() {
		s, err := f.writeText(o.m.Base, want.Index(i).String())
		if err != nil {
			o.Errorf(f.Name, "%v", err)
			return
		}
		if key := f.norm(o.m.Base, s); !f.set || !seen[key] {
			written, seen[key] = append(written, s), true
		}
	}
	o.change(f, reflect.ValueOf(written), "")
}

func (o *frame) sameStrings(f *field, want reflect.Value, have []string) bool {
	inOrder := want.Len() == len(have)
	for i := 0; inOrder && i < len(have); i++ {
		inOrder = f.meetsText(o.m.Base, want.Index(i).String(), have[i])
	}
	if inOrder || !f.set {
		return inOrder
	}
	found := make(map[string]bool, want.Len())
	for i := range want.Len() {
		found[f.norm(o.m.Base, want.Index(i).String())] = false
	}
	missing := len(found)
	for _, s := range have {
		key := f.norm(o.m.Base, s)
		switch seen, wanted := found[key]; {
		case !wanted && (f.spare == nil || !f.spare(s)):
			return false
		case wanted && !seen:
			found[key] = true
			missing--
		}
	}
	return missing == 0
}

func stringList(v reflect.Value) []string { return *address(v).(*[]string) }

// replaceItems builds each item on the old one with its key, if there is one.
// So an item that only repeats it is no change, and what a Spec cannot say survives.
func (o *frame) replaceItems(f *field, want reflect.Value) {
	have, m := o.now.Field(f.Index), o.m
	if o.hasNil(have) {
		return
	}
	mergeItem := func(i int, old reflect.Value) reflect.Value {
		c := o.enter(f, old, want.Index(i), reflect.Value{})
		if c.index = i; c.isNew {
			c.create()
		}
		return c.merge()
	}
	doubts := len(m.doubts)
	if want.Len() == have.Len() && same == m.probe(func() {
		for i := 0; i < want.Len() && !m.stopped(); i++ {
			mergeItem(i, have.Index(i))
		}
	}) {
		return
	}
	m.doubts = m.doubts[:doubts]

	pairs := o.pair(f, want, have)
	moved := want.Len() != have.Len() || !f.set && !slices.IsSorted(pairs)
	changed := moved
	merged := reflect.MakeSlice(f.Type, want.Len(), want.Len())
	for i, j := range pairs {
		var old reflect.Value
		if j >= 0 {
			old = have.Index(j)
		}
		item := mergeItem(i, old)
		if m.stopped() {
			return
		}
		merged.Index(i).Set(item)
		changed = changed || j < 0 || !item.Equal(old)
	}
	if moved {
		o.change(f, merged, "")
	} else if changed {
		o.put(f, merged, "")
	}
}

// pair returns, for each wanted item, the index of an old one that is equal or else has its key, or -1.
func (o *frame) pair(f *field, want, have reflect.Value) []int {
	pairs, taken := slices.Repeat([]int{-1}, want.Len()), make([]bool, have.Len())
	for _, fields := range [][]*field{f.elem.fields, f.elem.key} {
		free := map[string][]int{}
		for j := 0; fields != nil && j < have.Len(); j++ {
			if key := string(o.appendFields(nil, f.elem, fields, have.Index(j).Elem(), false)); !taken[j] {
				free[key] = append(free[key], j)
			}
		}
		for i := 0; len(free) > 0 && i < len(pairs); i++ {
			if key := string(o.appendFields(nil, f.elem, fields, want.Index(i), true)); pairs[i] < 0 && len(free[key]) > 0 {
				pairs[i], free[key] = free[key][0], free[key][1:]
				taken[pairs[i]] = true
			}
		}
	}
	return pairs
}

// hasNil ends a probe that meets a nil item. Copying the state then reports it.
func (o *frame) hasNil(list reflect.Value) bool {
	for i := 0; !o.m.settled && i < list.Len(); i++ {
		if list.Index(i).IsNil() {
			o.m.writes++
			return true
		}
	}
	return false
}
