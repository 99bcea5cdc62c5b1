package engine

import (
	"reflect"
	"slices"
	"strings"

	"github.com/gcpupdate/gcpupdate/internal/text"
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// The reasons for removing what the Spec does not mention.
const (
	byPrune       = "Prune names its list, and the Spec lacks it"
	byLastApplied = "LastApplied has it, and the Spec no longer does"
)

// readNulls checks the Spec's Clear list.
func (o *frame) readNulls() {
	if !o.spec.IsValid() || o.spec.Field(o.clear).Len() == 0 {
		return
	}
	o.nulls = map[string]bool{}
	for _, null := range o.clears() {
		name, key, isEntry := strings.Cut(null, ".")
		f := o.byName[name]
		if f == nil || f.kind == foreign || isEntry && f.kind != entries {
			o.Errorf("", "Clear has %q, which is no field here and no entry of a map%s", null, text.Suggest(null, o.specType.Names()))
			continue
		}
		want, path := given(o.spec, f), name
		if isEntry && want.IsValid() {
			want, path = want.MapIndex(reflect.ValueOf(key)), text.Item(name, key)
		}
		if want.IsValid() {
			o.Errorf(path, "has a value and is in Clear: choose one")
			continue
		}
		o.nulls[null] = f != o.position && !f.createOnly // For these, null leaves the choice to us.
	}
}

func (o *frame) clears() []string { return *address(o.spec.Field(o.clear)).(*[]string) }

func (o *frame) isNull(f *field) bool { return o.nulls != nil && o.nulls[f.Name] }

// clearField returns a field to the server's default, unless it is there already.
func (o *frame) clearField(f *field, reason string) {
	have := o.now.Field(f.Index)
	if f.kind == object && o.mode == merging && !f.immutable && f.elem.clearsByMember(have) {
		c := o.enter(f, have, reflect.Value{}, reflect.Value{})
		c.nulls = map[string]bool{}
		for _, member := range c.fields {
			c.nulls[member.Name] = member.managed == ""
		}
		c.merge()
		o.adopt(c, reason)
		return
	}
	if f.reset.IsValid() && o.mode == merging && !o.isFilled(o.now, f) {
		if o.compare(f, f.reset) != same {
			o.change(f, f.reset, reason)
		}
		return
	}
	switch v := o.blank(o.node, o.now, f); {
	case v == same:
	case f.unclearable:
		o.Errorf(f.Name, "cannot be cleared: give it a value, or leave it out")
	case v == doubtful:
		o.doubt(f, reflect.Value{}, reason)
	default:
		o.change(f, reflect.Value{}, reason)
	}
}

func (n *node) clearsByMember(pointer reflect.Value) bool {
	v := n.deref(pointer)
	return n.byMember || slices.ContainsFunc(n.fields, func(f *field) bool { return f.managed != "" && !wire.Empty(v.Field(f.Index)) })
}

func (o *frame) isFilled(v reflect.Value, f *field) bool {
	return f.filled != nil && f.filled(o.m.root(), address(v), v.Field(f.Index))
}

// blank says whether a field of v holds nothing but defaults and what the server fills in.
func (o *frame) blank(n *node, v reflect.Value, f *field) verdict {
	have := v.Field(f.Index)
	switch {
	case o.isFilled(v, f):
		return same
	case f.kind == scalar:
		if p := o.presence(n, v, f); p == Unknown {
			return doubtful
		} else if p != Present {
			return same
		}
		return sameIf(!o.holds(n, v, f) || f.implied.IsValid() && f.meets(o.m.Base, f.implied, have))
	case wire.Empty(have):
		return same
	case f.kind != object, f.elem.distinct && (!n.top || !n.schema.blocks):
		return different
	}
	worst := same
	for _, member := range f.elem.fields {
		worst = max(worst, o.blank(f.elem, have.Elem(), member))
	}
	return worst
}

// holds reports whether a field of v has a value that is more than a harmless zero.
func (o *frame) holds(n *node, v reflect.Value, f *field) bool {
	have := v.Field(f.Index)
	if f.kind != scalar {
		return !wire.Empty(have)
	}
	if !f.isZero(o.m.Base, have) {
		return true
	}
	significant := f.zero != nil && f.zero(o.m.root(), address(v), true) != Harmless
	return significant && o.presence(n, v, f) == Present
}

// lacks reports whether the field is absent, or may as well be.
func (o *frame) lacks(f *field) bool {
	if f.kind == scalar {
		p := o.presence(o.node, o.now, f)
		return p != Present && p != Unknown
	}
	return wire.Empty(o.now.Field(f.Index))
}

// retracts reports whether LastApplied may clear the field.
func (o *frame) retracts(f *field) bool {
	return !o.protected && !f.kept && f != o.position && (o.keptIf == nil || !o.keptIf(address(o.now), f.Name))
}

// retract clears a field that only LastApplied has, if it still holds what was applied.
func (o *frame) retract(f *field, last reflect.Value) {
	have := o.now.Field(f.Index)
	switch {
	case !o.retracts(f):
	case f.kind == scalar:
		if v := o.compare(f, last); v == same || v == doubtful && last.IsZero() {
			o.clearField(f, byLastApplied)
		}
	case wire.Empty(have):
	case f.kind != object:
		if o.agrees(func() { o.replaceList(f, last) }) {
			o.clearField(f, byLastApplied)
		}
	case f.elem.distinct && o.describes(f, have, last):
		o.clearField(f, byLastApplied)
	case !f.elem.atomic:
		c := o.enter(f, have, reflect.Value{}, last)
		c.merge()
		o.adopt(c, byLastApplied)
	}
}

// isEmpty reports whether the object holds nothing. A zero that it may have had
// counts, except for a negligible one in a list, which is re-sent without it.
func (o *frame) isEmpty() bool {
	inList := slices.ContainsFunc(o.m.stack[1:o.depth+1], func(c frame) bool { return c.via.kind == items })
	mayHold := func(f *field) bool {
		return o.isLost(o.now, f) && (!inList || o.m.lostAs(o.m.start, o.now, f) == Unknown)
	}
	return !slices.ContainsFunc(o.Fields, func(f *wire.Field) bool { return o.Sends(o.now, f) }) && !slices.ContainsFunc(o.zeros, mayHold)
}

// describes reports whether LastApplied tells all that an object holds, defaults aside.
func (o *frame) describes(f *field, pointer, last reflect.Value) bool {
	return o.agrees(func() {
		c := o.enter(f, pointer, last, reflect.Value{})
		c.mode = describing
		c.merge()
	})
}

// agrees reports whether a merge of LastApplied would change nothing.
func (o *frame) agrees(step func()) bool {
	m := o.m
	errs, warnings, doubts := len(m.Errors), len(m.Warnings), len(m.doubts)
	v := m.probe(step)
	m.Errors, m.Warnings = m.Errors[:errs], m.Warnings[:warnings] // Its faults are not the Spec's.
	if v == doubtful && !m.probing {
		m.resolveDoubts(doubts, true)
	}
	return v == same
}

// turnsKnobs reports whether an item of a Spec only turns knobs or clears fields, and so makes no claim on the item.
func (n *node) turnsKnobs(spec reflect.Value) bool {
	knobs := spec.Field(n.clear).Len() > 0
	for _, f := range n.fields {
		if given(spec, f).IsValid() && !f.isKey {
			if !f.knob {
				return false
			}
			knobs = true
		}
	}
	return knobs
}

// onlyRemoves reports whether an item of a Spec does nothing but remove items within it.
func (n *node) onlyRemoves(spec reflect.Value) (removes bool) {
	for _, f := range n.fields {
		want := given(spec, f)
		if !want.IsValid() || f.isKey {
			continue
		}
		if f.kind != items || !f.elem.keyed() {
			return false
		}
		for i := range want.Len() {
			if removes = want.Index(i).Field(f.elem.remove).Bool(); !removes {
				return false
			}
		}
	}
	return removes
}
