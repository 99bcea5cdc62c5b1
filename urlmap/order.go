package urlmap

import (
	"cmp"
	"slices"

	"github.com/gcpupdate/gcpupdate/internal/route"
)

// Of two rules that overlap, the first gets the requests that they share. So their
// order is decided here, from the order of the rules alone, before any free priority is looked for.

// A lineup is some rules of an arrangement in the order of their priorities.
type lineup struct {
	index      *route.Index
	rules      []int
	priorities []int64
}

// lineUp leaves out the rules that have noPriority.
func (a *arrangement) lineUp(priority func(rule int) int64) *lineup {
	l := &lineup{rules: make([]int, 0, len(a.priority))}
	for i := range a.priority {
		if priority(i) != noPriority {
			l.rules = append(l.rules, i)
		}
	}
	slices.SortStableFunc(l.rules, func(i, j int) int { return cmp.Compare(priority(i), priority(j)) })
	matches := make([][]*route.Match, len(l.rules))
	l.priorities = make([]int64, len(l.rules))
	for k, i := range l.rules {
		matches[k], l.priorities[k] = a.matchesOf(i), priority(i)
	}
	l.index = route.NewIndex(matches)
	return l
}

func (a *arrangement) matchesOf(i int) []*route.Match {
	if a.matches == nil {
		a.matches = make([][]*route.Match, a.Len())
	}
	if a.matches[i] == nil {
		a.matches[i] = route.MatchesOf(cmp.Or(a.Now(i), a.Was(i)))
	}
	return a.matches[i]
}

// A mark is a rule at a priority.
type mark struct {
	rule     int
	priority int64
}

// These lie on either side of all rules.
var beforeAll, afterAll = mark{-1, -1}, mark{-1, noPriority}

func earlier(a, b mark) mark {
	if b.priority < a.priority {
		return b
	}
	return a
}

func later(a, b mark) mark {
	if b.priority > a.priority {
		return b
	}
	return a
}

// countBelow returns the number of rules with a lower priority.
func (l *lineup) countBelow(priority int64) int {
	n, _ := slices.BinarySearch(l.priorities, priority)
	return n
}

func (l *lineup) mark(k int) mark { return mark{l.rules[k], l.priorities[k]} }

func (l *lineup) firstCover(m *route.Match, below int64) mark {
	for k := range l.index.Covering(m, l.countBelow(below)) {
		return l.mark(k)
	}
	return afterAll
}

func (l *lineup) lastOverlap(m *route.Match, below int64) mark {
	for k := range l.index.OverlappingBefore(m, l.countBelow(below)) {
		return l.mark(k)
	}
	return beforeAll
}

func (l *lineup) nextOverlap(m *route.Match, above int64) mark {
	for k := range l.index.Overlapping(m, l.countBelow(above+1), len(l.rules), nil) {
		return l.mark(k)
	}
	return afterAll
}

// A spot is where a rule of a chain that moves belongs.
type spot struct {
	chain int
	// It belongs behind the rules below this priority, and before the rest.
	// But it may pass all that it does not overlap.
	priority int64
	// floor and ceiling are the nearest rules that it overlaps, of those that stay, or its chain's anchor.
	floor, ceiling mark
	// rivals are the rules of other moving chains that it overlaps, and that may land on either side of it.
	rivals []int
	placed bool
}

// findSpots returns the spot of each rule of the chains. The rules that are present include theirs, where they are now.
func (a *arrangement) findSpots(chains []chain, present *lineup) map[int]*spot {
	spots, anyPresent := map[int]*spot{}, false
	for n, c := range chains {
		for _, i := range c.rules {
			spots[i], anyPresent = &spot{chain: n, priority: noPriority, floor: beforeAll, ceiling: afterAll}, anyPresent || a.priority[i] != noPriority
		}
	}
	staying := present
	if anyPresent {
		staying = a.lineUp(func(i int) int64 { return priorityIf(spots[i] == nil, a.priority[i]) })
	}
	for i, s := range spots {
		var wishes []int64
		for _, m := range a.matchesOf(i) {
			wish := a.wish(i, m, present)
			wishes, s.floor = append(wishes, wish), later(s.floor, staying.lastOverlap(m, wish))
		}
		for k, m := range a.matchesOf(i) {
			if s.ceiling = earlier(s.ceiling, staying.nextOverlap(m, s.floor.priority)); wishes[k] > s.floor.priority {
				s.priority = min(s.priority, wishes[k])
			}
		}
		c := chains[s.chain]
		s.floor, s.ceiling = later(s.floor, mark{c.anchor.rule, c.above}), earlier(s.ceiling, mark{c.anchor.rule, c.below})
	}
	if len(chains) > 1 {
		a.findRivals(spots)
	}
	return spots
}

func priorityIf(counts bool, priority int64) int64 {
	if counts {
		return priority
	}
	return noPriority
}

// wish returns the priority below which rules are to come before one match of a rule. A new rule
// comes as late as it can and still match, and an old one stays. Before and after overrule both.
func (a *arrangement) wish(i int, m *route.Match, present *lineup) int64 {
	var wish int64
	if was := a.Was(i); was == nil {
		wish = present.firstCover(m, noPriority).priority
	} else {
		wish = was.Priority
		// A rule that has taken its priority comes first, unless it would hide it.
		if a.priority[i] == wish || present.firstCover(m, wish+1).priority != wish {
			wish++
		}
	}
	if asked, ok := a.asked[i]; ok {
		return max(min(wish, asked.below), asked.above+1)
	}
	return wish
}

func (a *arrangement) findRivals(spots map[int]*spot) {
	byFloor := a.lineUp(func(i int) int64 {
		if s := spots[i]; s != nil {
			return s.floor.priority
		}
		return noPriority
	})
	for k, i := range byFloor.rules {
		s := spots[i]
		inChain := func(k int) bool { return spots[byFloor.rules[k]].chain == s.chain }
		for _, m := range a.matchesOf(i) {
			for other := range byFloor.index.Overlapping(m, k+1, byFloor.countBelow(s.ceiling.priority), inChain) {
				j := byFloor.rules[other]
				s.rivals, spots[j].rivals = append(s.rivals, j), append(spots[j].rivals, i)
			}
		}
	}
}

// precedes decides between two rivals: a new rule comes before one that covers it, and otherwise their spots decide.
func (a *arrangement) precedes(i, j int, spots map[int]*spot) bool {
	isInside := func(inner, outer int) bool {
		isOutside := func(m *route.Match) bool {
			return !slices.ContainsFunc(a.matchesOf(outer), func(other *route.Match) bool { return other.Covers(m) })
		}
		return a.Was(inner) == nil && !slices.ContainsFunc(a.matchesOf(inner), isOutside)
	}
	if inside := isInside(i, j); inside != isInside(j, i) {
		return inside
	}
	_, orderI := a.Spec(i)
	_, orderJ := a.Spec(j)
	return cmp.Or(cmp.Compare(spots[i].priority, spots[j].priority), cmp.Compare(a.priorityBefore(i), a.priorityBefore(j)), orderI-orderJ) < 0
}

// limits returns the nearest rules that a rule may not pass.
func (a *arrangement) limits(i int, spots map[int]*spot) (floor, ceiling mark) {
	floor, ceiling = spots[i].floor, spots[i].ceiling
	for _, j := range spots[i].rivals {
		rival := mark{j, a.priority[j]}
		switch isSettled := spots[j].placed || spots[j].priority == rival.priority+1; {
		case !isSettled: // It will take this rule for a limit.
		case a.precedes(j, i, spots):
			floor = later(floor, rival)
		default:
			ceiling = earlier(ceiling, rival)
		}
	}
	return floor, ceiling
}
