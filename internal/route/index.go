package route

import (
	"iter"
	"maps"
	"sync"
)

// An Index finds the rules of a list that match a request, or that cover or
// overlap a match, without trying them all. A rule goes by its place in the list.
// It is safe for concurrent use.
//
// Each table knows one part of the path, or of a header or query parameter, and
// rules out the matches that ask for other text there. The few left are tried.
type Index struct {
	matches []*Match
	// rule holds the rule of each match, and first the first match of each rule and then their number.
	rule, first []int
	// needing holds, for each subject, the matches that need a value of it.
	needing map[subject][]int
	// bySubject files each of those under the rarest such subject.
	bySubject *table
	// keepsPartial keeps an expression in question where it may match only part of a text, which a route reports.
	keepsPartial bool
	// tables leads from a column to its *table, which is made at first use.
	tables sync.Map
}

// A column is a part of the path, or of a subject's value.
type column struct {
	subject
	isPath bool
	part   part
}

var (
	pathParts  = []part{atStart, 2, 3, 4, 5, 6, 7, 8, atEnd}
	valueParts = []part{atStart, atEnd, asNumber}
)

// fewMatches are as quick to try as to narrow down.
const fewMatches = 2

// NewIndex returns the index of rules, each given by its matches.
func NewIndex(rules [][]*Match) *Index {
	n := len(rules) // Most rules have one match.
	x := &Index{matches: make([]*Match, 0, n), rule: make([]int, 0, n), first: make([]int, 0, n+1), needing: map[subject][]int{}}
	for i, matches := range rules {
		x.first = append(x.first, len(x.matches))
		for _, m := range matches {
			for s := range m.bySubject {
				if m.valuesOf(s) != nil {
					x.needing[s] = append(x.needing[s], len(x.matches))
				}
			}
			x.matches, x.rule = append(x.matches, m), append(x.rule, i)
		}
	}
	x.first = append(x.first, len(x.matches))
	var entries []entry
	for i, m := range x.matches {
		var rarest *condition
		for _, c := range m.conditions {
			if c.needsValue() && (rarest == nil || len(x.needing[c.subject]) < len(x.needing[rarest.subject])) {
				rarest = c
			}
		}
		if rarest != nil {
			entries = append(entries, entry{rarest.key(), i})
		}
	}
	x.bySubject = newTable(entries)
	return x
}

func (s subject) key() string {
	if s.inQuery {
		return "?" + s.name
	}
	return " " + s.name
}

// valuesOf returns a pattern that the subject's value must have, or nil.
func (m *Match) valuesOf(s subject) *pattern {
	for _, c := range m.bySubject[s] {
		if c.needsValue() {
			return c.values
		}
	}
	return nil
}

func (x *Index) keyOf(p *pattern, c column) string {
	switch {
	case !x.keepsPartial || p.kind != byRegex || c.part == asNumber:
		return p.key(c.part)
	case c.isPath:
		return (p.outline + anyText).key(c.part)
	}
	return ""
}

func (x *Index) table(c column) *table {
	if t, ok := x.tables.Load(c); ok {
		return t.(*table)
	}
	var entries []entry
	file := func(i int, p *pattern) {
		if key := x.keyOf(p, c); key != "" {
			entries = append(entries, entry{key, i})
		}
	}
	if c.isPath {
		entries = make([]entry, 0, len(x.matches))
		for i, m := range x.matches {
			file(i, &m.path)
		}
	} else {
		for _, i := range x.needing[c.subject] {
			file(i, x.matches[i].valuesOf(c.subject))
		}
	}
	t, _ := x.tables.LoadOrStore(c, newTable(entries))
	return t.(*table)
}

// narrow rules out the matches that cannot cover a pattern, or with anyOverlap cannot overlap it.
func (x *Index) narrow(found bitset, c column, p *pattern, anyOverlap bool) {
	parts := valueParts
	if c.isPath {
		parts = pathParts
	} else if x.needing[c.subject] == nil {
		return
	}
	// An expression may ask for more than its outline shows.
	longer := anyOverlap || p.kind == byRegex
	for _, c.part = range parts {
		if found.count() <= fewMatches {
			return
		}
		if t := x.table(c); len(t.entries) > 0 {
			t.narrow(found, t.fitting(make([]span, 0, 16), p.key(c.part), longer))
		}
	}
}

// narrowTo rules out the matches that need a subject other than these.
func (x *Index) narrowTo(found bitset, subjects iter.Seq[subject]) {
	if x.bySubject.entries == nil {
		return
	}
	var served []span
	for s := range subjects {
		served = append(served, x.bySubject.find(s.key(), false))
	}
	x.bySubject.narrow(found, served)
}

// candidates returns the matches, of the rules from first to before end, that may cover m, or with anyOverlap overlap it.
func (x *Index) candidates(m *Match, first, end int, anyOverlap bool) bitset {
	found := bitsetOf(len(x.matches), x.first[first], x.first[end])
	if x.first[end]-x.first[first] <= fewMatches || m.err != nil {
		return found
	}
	if !anyOverlap {
		x.narrowTo(found, maps.Keys(m.bySubject))
	}
	for s, conditions := range m.bySubject {
		if values := m.valuesOf(s); values != nil {
			x.narrow(found, column{subject: s}, values, anyOverlap || len(conditions) > 1)
		}
	}
	x.narrow(found, column{isPath: true}, &m.path, anyOverlap)
	return found
}

func (x *Index) rulesOf(candidates iter.Seq[int], accept func(match int) bool) iter.Seq[int] {
	return func(yield func(int) bool) {
		last := -1
		for i := range candidates {
			if x.rule[i] == last || !accept(i) {
				continue
			}
			if last = x.rule[i]; !yield(last) {
				return
			}
		}
	}
}

// Covering yields the rules before end that have a match which covers m, first to last.
func (x *Index) Covering(m *Match, end int) iter.Seq[int] {
	return x.rulesOf(x.candidates(m, 0, end, false).ascending(), func(i int) bool { return x.matches[i].Covers(m) })
}

// Overlapping yields the rules from first to before end that may overlap m, first to last.
// Those that skip accepts are not compared. It may be nil.
func (x *Index) Overlapping(m *Match, first, end int, skip func(rule int) bool) iter.Seq[int] {
	return x.rulesOf(x.candidates(m, first, end, true).ascending(), func(i int) bool {
		return (skip == nil || !skip(x.rule[i])) && m.Overlaps(x.matches[i])
	})
}

// OverlappingBefore yields the rules before end that may overlap m, last to first.
func (x *Index) OverlappingBefore(m *Match, end int) iter.Seq[int] {
	return x.rulesOf(x.candidates(m, 0, end, true).descending(), func(i int) bool { return m.Overlaps(x.matches[i]) })
}

// find returns the first match that takes a request, and its rule.
func (x *Index) find(r *request) (*Match, int) {
	found := bitsetOf(len(x.matches), 0, len(x.matches))
	x.narrow(found, column{isPath: true}, &pattern{kind: exact, outline: outlineOf(r.path)}, false)
	if len(x.needing) > 0 && found.count() > fewMatches {
		x.narrowTo(found, maps.Keys(r.values()))
		for s, values := range r.values() {
			if x.needing[s] != nil && doubtOf(s, values) == "" { // Otherwise each rule that reads it must say so.
				x.narrow(found, column{subject: s}, &pattern{kind: exact, text: values[0], outline: outlineOf(values[0])}, false)
			}
		}
	}
	for i := range found.ascending() {
		if x.matches[i].matches(r) {
			return x.matches[i], x.rule[i]
		}
	}
	return nil, -1
}
