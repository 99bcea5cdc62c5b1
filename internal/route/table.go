package route

import (
	"slices"
	"sort"
	"strings"
	"sync"
)

// A table files some matches of an index under a key each.
type table struct {
	entries []entry // by key
	lengths []int   // of the keys, ascending
	// long remembers the bitset of each long span of entries, so that none is walked twice.
	long sync.Map
}

type entry struct {
	key   string
	match int
}

func newTable(entries []entry) *table {
	t := &table{entries: entries}
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.key, b.key) })
	for _, e := range entries {
		if i, ok := slices.BinarySearch(t.lengths, len(e.key)); !ok {
			t.lengths = slices.Insert(t.lengths, i, len(e.key))
		}
	}
	return t
}

// A span is the entries from first to before end.
type span struct{ first, end int }

// find returns the entries that have a key, or with longer all that start with it.
func (t *table) find(key string, longer bool) span {
	first := sort.Search(len(t.entries), func(i int) bool { return t.entries[i].key >= key })
	return span{first, first + sort.Search(len(t.entries)-first, func(i int) bool {
		other := t.entries[first+i].key
		return other != key && (!longer || !strings.HasPrefix(other, key))
	})}
}

// bitsetOf returns the matches of a span, in a set of so many words that is only to be read.
func (t *table) bitsetOf(s span, words int) bitset {
	if known, ok := t.long.Load(s); ok {
		return known.(bitset)
	}
	set := make(bitset, words)
	for _, e := range t.entries[s.first:s.end] {
		set.add(e.match)
	}
	t.long.Store(s, set)
	return set
}

// fitting appends the entries whose key is a start of this one, and with longer those whose key goes on from it.
func (t *table) fitting(spans []span, key string, longer bool) []span {
	for _, n := range t.lengths {
		if n >= len(key) {
			break
		}
		spans = append(spans, t.find(key[:n], false))
	}
	return append(spans, t.find(key, longer))
}

// narrow takes from found the table's matches that lie in none of the spans.
func (t *table) narrow(found bitset, spared []span) {
	few, many := make([]int, 0, 16), make([]bitset, 0, 4)
	for _, s := range spared {
		if s.end-s.first > len(found) {
			many = append(many, t.bitsetOf(s, len(found)))
			continue
		}
		for _, e := range t.entries[s.first:s.end] {
			if found.has(e.match) {
				few = append(few, e.match)
			}
		}
	}
	for i, gone := range t.bitsetOf(span{0, len(t.entries)}, len(found)) {
		for _, set := range many {
			gone &^= set[i]
		}
		found[i] &^= gone
	}
	for _, match := range few {
		found.add(match)
	}
}
