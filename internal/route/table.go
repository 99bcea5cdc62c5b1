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

func (t *table) addTo(set bitset, s span) {
	if s.end-s.first <= len(set) {
		t.addEach(set, s)
		return
	}
	known, ok := t.long.Load(s)
	if !ok {
		known = t.addEach(make(bitset, len(set)), s)
		t.long.Store(s, known)
	}
	for i, word := range known.(bitset) {
		set[i] |= word
	}
}

func (t *table) addEach(set bitset, s span) bitset {
	for _, e := range t.entries[s.first:s.end] {
		set.add(e.match)
	}
	return set
}

// addFitting adds the matches whose key is a start of this one, and with longer those whose key goes on from it.
func (t *table) addFitting(set bitset, key string, longer bool) {
	for _, n := range t.lengths {
		if n >= len(key) {
			break
		}
		t.addTo(set, t.find(key[:n], false))
	}
	t.addTo(set, t.find(key, longer))
}

// narrow takes from found the table's matches that are not in spared.
func (t *table) narrow(found, spared bitset) {
	filed := make(bitset, len(found))
	t.addTo(filed, span{0, len(t.entries)})
	for i := range found {
		found[i] &^= filed[i] &^ spared[i]
	}
}
