package engine

import (
	"fmt"
	"reflect"
	"slices"
)

// A sharing merges a list whose items have several keys each, such as the hosts
// of a host rule. The Spec speaks of keys, so an item splits when only some of
// its keys change, and goes when it has none left.
type sharing struct {
	*list
	key     *field
	members map[string]*member
	// keys holds the members of each slot, including those that have since left it.
	keys [][]*member
	// count is the number of members that each slot has now.
	count []int
	moved []bool
}

// A member is one key. The indexes are -1 where there is none.
type member struct {
	text             string
	slot, spec, last int32
	// twice says that the current state has the key in several places.
	twice bool
}

// A part is the keys that one slot, one item of the Spec and one of LastApplied have in common.
type part struct {
	slot, spec, last int32
	members          []*member
	merged           reflect.Value
}

func (l *list) mergeShared() {
	s := &sharing{list: l, key: l.f.elem.shared(), members: make(map[string]*member, len(l.slots))}
	s.keys, s.count, s.moved = make([][]*member, len(l.slots)), make([]int, len(l.slots)), make([]bool, len(l.slots))
	for i, slot := range l.slots {
		for _, text := range stringList(slot.item.Elem().Field(s.key.Index)) {
			m := &member{text: text, slot: int32(i), spec: -1, last: -1}
			if first := s.members[s.norm(text)]; first != nil {
				first.twice = true
			} else {
				s.members[s.norm(text)] = m
			}
			s.keys[i] = append(s.keys[i], m)
		}
		s.count[i] = len(s.keys[i])
	}
	named := s.claim()
	retracted := s.dismiss()
	for _, members := range slices.Concat(named, retracted) {
		if !l.o.m.stopped() {
			s.place(s.split(members))
		}
	}
	for i := 0; i < len(s.moved) && !l.o.m.stopped(); i++ {
		if s.moved[i] {
			s.rewriteKeys(i)
		}
	}
}

func (s *sharing) norm(text string) string { return s.key.norm(s.o.m.Base, text) }

// claim notes who names each key, and returns the keys of each item of the Spec that is no removal.
func (s *sharing) claim() (named [][]*member) {
	for i := range length(s.last) {
		for _, text := range stringList(s.last.Index(i).Field(s.key.spec)) {
			if m := s.members[s.norm(text)]; m != nil && !s.removes(s.last.Index(i)) {
				m.last = int32(i)
			}
		}
	}
	for i := range length(s.want) {
		spec := s.want.Index(i)
		texts := stringList(spec.Field(s.key.spec))
		if len(texts) == 0 {
			s.fail(i, "needs "+s.key.Name+", which identify it")
		}
		members := make([]*member, 0, len(texts))
		for _, text := range texts {
			if m := s.claimKey(i, text); m != nil && s.removes(spec) {
				s.move(m, -1)
			} else if m != nil {
				members = append(members, m)
			}
		}
		named = append(named, members)
	}
	return named
}

func (s *sharing) claimKey(i int, text string) *member {
	m := s.members[s.norm(text)]
	if m == nil {
		if _, err := s.key.writeText(s.o.m.Base, text); err != nil && !s.removes(s.want.Index(i)) {
			s.fail(i, fmt.Sprintf("%s: %v", s.key.Name, err))
		}
		m = &member{text: text, slot: -1, spec: -1, last: -1}
		s.members[s.norm(text)] = m
	}
	switch {
	case m.twice:
		s.fail(i, fmt.Sprintf("the current state has %q twice, so it is unclear which to change", text))
	case m.spec < 0:
		m.spec = int32(i)
		return m
	case m.spec != int32(i):
		s.fail(i, fmt.Sprintf("the Spec has %q in two items", text))
	}
	return nil
}

// dismiss removes the unnamed keys that go, and returns those that LastApplied only touched.
func (s *sharing) dismiss() (retracted [][]*member) {
	for i := range s.have.Len() {
		unnamed := slices.DeleteFunc(slices.Clone(s.keys[i]), func(m *member) bool { return m.spec >= 0 })
		for _, p := range s.split(unnamed) {
			reason, goes := s.departs(s.have.Index(i), at(s.last, p.last))
			if !goes && p.last >= 0 {
				retracted = append(retracted, p.members)
			}
			for _, m := range p.members {
				if goes {
					s.move(m, -1)
				}
			}
			if goes && reason != "" && !s.o.m.probing {
				s.o.m.reasons[spot{s.have.Index(i).Interface(), s.key.Name}] = reason
				s.o.m.reasons[spot{s.have.Index(i).Interface(), ""}] = reason
			}
		}
	}
	return retracted
}

// split groups keys into parts. The part of new keys comes last.
func (s *sharing) split(members []*member) (parts []*part) {
	index := map[[2]int32]*part{}
	for _, m := range members {
		p := index[[2]int32{m.slot, m.last}]
		if p == nil {
			p = &part{slot: m.slot, spec: m.spec, last: m.last}
			index[[2]int32{m.slot, m.last}], parts = p, append(parts, p)
		}
		p.members = append(p.members, m)
	}
	if fresh := index[[2]int32{-1, -1}]; fresh != nil {
		parts = append(slices.DeleteFunc(parts, func(p *part) bool { return p == fresh }), fresh)
	}
	return parts
}

// place merges the parts of one item, and keeps them together where they come out alike.
func (s *sharing) place(parts []*part) {
	home := int32(-1)
	var changed []*part
	for _, p := range parts {
		if p.slot < 0 {
			changed = append(changed, p)
			continue
		}
		old := s.have.Index(int(p.slot))
		if p.merged = s.o.enter(s.f, old, at(s.want, p.spec), at(s.last, p.last)).merge(); !p.merged.Equal(old) {
			changed = append(changed, p)
		} else if home < 0 {
			home = p.slot
		}
	}
	for _, p := range changed {
		to := home
		switch {
		case p.slot < 0 && s.o.mode == describing:
			continue
		case home >= 0 && (p.slot < 0 || s.alike(p.merged, s.slots[home].item)):
		case p.slot >= 0 && s.count[p.slot] == len(p.members):
			to, s.slots[p.slot].item = p.slot, p.merged
		default:
			to = s.add(p)
		}
		if home < 0 {
			home = to
		}
		for _, m := range p.members {
			s.move(m, to)
		}
	}
}

// add gives a part a new slot.
func (s *sharing) add(p *part) int32 {
	if p.slot < 0 {
		c := s.o.enter(s.f, reflect.Value{}, at(s.want, p.spec), reflect.Value{})
		c.create()
		p.merged = c.merge()
	}
	s.slots = append(s.slots, slot{item: p.merged})
	s.keys, s.count, s.moved = append(s.keys, nil), append(s.count, 0), append(s.moved, true)
	if !s.o.m.probing {
		s.o.m.splits = append(s.o.m.splits, p.merged.Interface())
	}
	return int32(len(s.slots) - 1)
}

// alike reports whether two items differ only in their keys.
func (s *sharing) alike(a, b reflect.Value) bool {
	n := s.f.elem
	rest := slices.DeleteFunc(slices.Clone(n.fields), func(f *field) bool { return f == s.key })
	return string(s.o.appendFields(nil, n, rest, a.Elem(), false)) == string(s.o.appendFields(nil, n, rest, b.Elem(), false))
}

func (s *sharing) move(m *member, to int32) {
	if m.slot == to {
		return
	}
	s.o.m.writes++
	if m.slot >= 0 {
		s.count[m.slot]--
		s.moved[m.slot] = true
	}
	if m.slot = to; to >= 0 {
		s.count[to]++
		s.keys[to], s.moved[to] = append(s.keys[to], m), true
	}
}

func (s *sharing) rewriteKeys(i int) {
	var texts []string
	for _, m := range s.keys[i] {
		if int(m.slot) == i {
			texts = append(texts, m.text)
		}
	}
	if texts == nil {
		s.slots[i].item = reflect.Value{}
		return
	}
	c := s.o.reenter(s.f, s.slots[i].item)
	c.put(s.key, reflect.ValueOf(texts), "")
	s.slots[i].item = c.now.Addr()
}
