package urlmap

import (
	"slices"
	"sort"
)

// spacing is the gap that new rules leave between them, where there is room.
const spacing = 10

// A line is the priorities that other rules hold, in ascending order. It numbers
// the free ones from 0: their ranks.
type line []int64

// rank returns the number of free priorities below p.
func (l line) rank(p int64) int64 {
	held, _ := slices.BinarySearch(l, p)
	return p - int64(held)
}

// priority returns the free priority that has a rank.
func (l line) priority(rank int64) int64 {
	return rank + int64(sort.Search(len(l), func(i int) bool { return l[i]-int64(i) > rank }))
}

// gap returns the held priorities on either side of the free one p.
func (l line) gap(p int64) (above, below int64) {
	i, _ := slices.BinarySearch(l, p)
	above, below = -1, noPriority
	if i > 0 {
		above = l[i-1]
	}
	if i < len(l) {
		below = l[i]
	}
	return above, below
}

// A window bounds the level of a rule in a chain. The level is its rank less its
// place in the chain, so a chain ascends exactly when its levels never fall.
type window struct{ least, most int64 }

// place numbers a chain. It keeps as many priorities as it can, and first tries
// for places where each rule can match and hides no other.
func (a *arrangement) place(c chain) {
	current := make([]int64, len(c.rules))
	for k, i := range c.rules {
		current[k], a.priority[i] = a.priority[i], noPriority
	}
	held := line(slices.DeleteFunc(slices.Clone(a.priority), func(p int64) bool { return p == noPriority }))
	slices.Sort(held)
	held = slices.Compact(held)

	shadows, floors := a.limits(c, current)
	for _, bounds := range []func(k int) (above, below int64){
		func(k int) (int64, int64) { return floors[k], shadows[k].partly },
		func(k int) (int64, int64) { return floors[k], shadows[k].wholly },
		func(k int) (int64, int64) { return -1, shadows[k].wholly },
		func(int) (int64, int64) { return -1, noPriority }, // checkHiding will name the rule in the way.
	} {
		if windows := held.windows(c, bounds); windows != nil {
			a.assign(c, held, current, windows)
			return
		}
	}
	a.fail(c.rules[0], "priority", "none is free on that side of the rule: name the rules in the way, without priorities, so that they can be renumbered")
}

// limits returns, for each rule of a chain, where others would hide it, and the last rule that it would hide.
// What an existing rule's place already breaks is no limit for it.
func (a *arrangement) limits(c chain, current []int64) (shadows []shadow, floors []int64) {
	x, inChain := a.indexed(), make(map[int]int, len(c.rules))
	for k, i := range c.rules {
		s := x.shadowOf(i, func(other int) int64 { return a.priority[other] })
		if current[k] != noPriority && s.partly < current[k] {
			s.partly = s.wholly
		}
		if current[k] != noPriority && s.wholly < current[k] {
			s.partly, s.wholly = noPriority, noPriority
		}
		inChain[i], shadows, floors = k, append(shadows, s), append(floors, -1)
	}
	for other, priority := range a.priority {
		for j := 0; priority != noPriority && j < len(x.ofRule[other]); j++ {
			for _, i := range x.coverers(x.ofRule[other][j]) {
				if k, ok := inChain[i]; ok && priority < min(current[k], shadows[k].wholly) {
					floors[k] = max(floors[k], priority)
				}
			}
		}
	}
	return shadows, floors
}

// windows returns the levels that leave room for the rest of the chain, or nil if there is no room.
func (l line) windows(c chain, bounds func(k int) (above, below int64)) []window {
	windows := make([]window, len(c.rules))
	for k := range windows {
		above, below := bounds(k)
		windows[k] = window{l.rank(max(above, c.above)+1) - int64(k), l.rank(min(below, c.below)) - 1 - int64(k)}
		if k > 0 {
			windows[k].least = max(windows[k].least, windows[k-1].least)
		}
	}
	for k := len(windows) - 1; k >= 0; k-- {
		if k+1 < len(windows) {
			windows[k].most = min(windows[k].most, windows[k+1].most)
		}
		if windows[k].least > windows[k].most {
			return nil
		}
	}
	return windows
}

// keep narrows the windows to the longest run of current priorities that can stay.
func (l line) keep(current []int64, windows []window) {
	level := func(k int) int64 { return l.rank(current[k]) - int64(k) }
	var tails []int // the last rule of the best run of each length
	previous := make([]int, len(current))
	for k, w := range windows {
		if _, held := slices.BinarySearch(l, current[k]); held || current[k] == noPriority || level(k) < w.least || level(k) > w.most {
			continue
		}
		n := sort.Search(len(tails), func(n int) bool { return level(tails[n]) > level(k) })
		if previous[k] = -1; n > 0 {
			previous[k] = tails[n-1]
		}
		if n == len(tails) {
			tails = append(tails, k)
		}
		tails[n] = k
	}
	if tails == nil {
		return
	}
	for k, next := len(windows)-1, tails[len(tails)-1]; k >= 0; k-- {
		if k == next {
			windows[k], next = window{level(k), level(k)}, previous[k]
		} else if k+1 < len(windows) {
			windows[k].most = min(windows[k].most, windows[k+1].most)
		}
	}
}

func (a *arrangement) assign(c chain, held line, current []int64, windows []window) {
	held.keep(current, windows)
	level, runEnd := windows[0].least, 0
	for k, i := range c.rules {
		// The run is this rule and those after it that are pressed against the same limit.
		for runEnd = max(runEnd, k); runEnd < len(windows) && windows[runEnd].most == windows[k].most; {
			runEnd++
		}
		least, most := max(level, windows[k].least), windows[k].most
		var wanted int64
		if was := a.Was(i); was != nil {
			wanted = was.Priority // The nearer it stays, the fewer rules it passes.
		} else {
			wanted = held.choose(held.priority(least+int64(k)), held.priority(most+int64(k)), int64(runEnd-k), c.above < 0)
		}
		level = min(max(held.rank(wanted)-int64(k), least), most)
		a.priority[i] = held.priority(level + int64(k))
		a.Move(i, a.priority[i], "the Spec's order needs it")
	}
}

// choose returns a priority from first to last for the first of a run of new
// rules. A late one takes the last gap, where it takes the fewest requests from others.
func (l line) choose(first, last, run int64, late bool) int64 {
	if above, _ := l.gap(last); late {
		first = max(first, above+1)
	}
	_, below := l.gap(first)
	return max(first, 1) + min(spacing-1, (min(below, last+run)-max(first, 1))/(run+1))
}
