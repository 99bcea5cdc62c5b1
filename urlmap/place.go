package urlmap

import (
	"fmt"
	"slices"
	"sort"

	"github.com/gcpupdate/gcpupdate/internal/route"
)

// A line is the priorities that other rules hold, in ascending order. It numbers
// the free ones from 0: their ranks.
type line []int64

func (l line) countBelow(p int64) int {
	held, _ := slices.BinarySearch(l, p)
	return held
}

// rank returns the number of free priorities below p.
func (l line) rank(p int64) int64 { return p - int64(l.countBelow(p)) }

// priority returns the free priority that has a rank.
func (l line) priority(rank int64) int64 {
	return rank + int64(sort.Search(len(l), func(i int) bool { return l[i]-int64(i) > rank }))
}

// around returns the held priorities on either side of the gap that has i of them below it.
func (l line) around(i int) (above, below int64) {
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

// A placer gives free priorities to the chains that are not in place.
type placer struct {
	*arrangement
	present *lineup
	spots   map[int]*spot
	held    line
	holders map[int64]int
}

func (a *arrangement) place(chains []chain) {
	p := placer{arrangement: a, present: a.lineUp(func(i int) int64 { return a.priority[i] }), holders: make(map[int64]int, a.Len())}
	p.spots = a.findSpots(chains, p.present)
	for k, i := range p.present.rules {
		p.holders[p.present.priorities[k]] = i
	}
	p.held = slices.Compact(slices.Clone(p.present.priorities))
	for _, c := range chains {
		if !a.failed {
			p.placeChain(c)
		}
	}
}

// placeChain keeps as many of a chain's priorities as it can.
func (p *placer) placeChain(c chain) {
	current := make([]int64, len(c.rules))
	for k, i := range slices.Backward(c.rules) {
		current[k], p.priority[i] = p.priority[i], noPriority
		if at, ok := slices.BinarySearch(p.held, current[k]); ok && p.holders[current[k]] == i {
			p.held = slices.Delete(p.held, at, at+1)
			delete(p.holders, current[k])
		}
	}
	windows := p.windows(c)
	if windows == nil {
		return
	}
	p.assign(c, windows, p.held.keep(current, windows))
	for _, i := range c.rules {
		p.held, p.spots[i].placed = slices.Insert(p.held, p.held.countBelow(p.priority[i]), p.priority[i]), true
	}
}

// windows returns the levels that leave room for the rest of the chain. If there is no room, it reports that and returns nil.
func (p *placer) windows(c chain) []window {
	windows := make([]window, len(c.rules))
	// The highest floor so far is that of the rule which is pushed.
	highest, pushed := beforeAll, -1
	for k, i := range c.rules {
		floor, ceiling := p.limits(i, p.spots)
		w := window{p.held.rank(floor.priority+1) - int64(k), p.held.rank(ceiling.priority) - 1 - int64(k)}
		if k > 0 && w.least <= windows[k-1].least {
			w.least = windows[k-1].least
		} else {
			highest, pushed = floor, i
		}
		if windows[k] = w; w.least > w.most {
			p.reportNoRoom(c, pushed, highest, i, ceiling)
			return nil
		}
	}
	for k := len(windows) - 2; k >= 0; k-- {
		windows[k].most = min(windows[k].most, windows[k+1].most)
	}
	return windows
}

// reportNoRoom is for the rules of a chain from first to last, which do not fit between a floor and a ceiling.
func (p *placer) reportNoRoom(c chain, first int, floor mark, last int, ceiling mark) {
	name := func(m mark, otherwise string) string {
		if m.rule < 0 {
			return otherwise
		}
		return fmt.Sprintf("the rule %q at priority %d", route.RuleLabel(p.Now(m.rule)), m.priority)
	}
	blamed, field, where := last, "", "behind "+name(floor, "the start")+" and before "+name(ceiling, "the end")
	if p.Was(last) != nil {
		blamed = first
	}
	if c.anchor.rule >= 0 {
		field = "priority"
	}
	if first != last {
		where += fmt.Sprintf(", for the Spec's order from %q to %q", route.RuleLabel(p.Now(first)), route.RuleLabel(p.Now(last)))
	}
	p.fail(blamed, field, "no priority is free %s, and elsewhere other rules would get other requests: "+
		"name the rules in the way, without priorities, so that they can be renumbered, or choose a place with priority, before or after", where)
}

// keep narrows the windows to the longest run of current priorities that can stay, and says which those are.
func (l line) keep(current []int64, windows []window) (kept []bool) {
	kept = make([]bool, len(current))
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
		return kept
	}
	for k, next := len(windows)-1, tails[len(tails)-1]; k >= 0; k-- {
		if k == next {
			windows[k], kept[k], next = window{level(k), level(k)}, true, previous[k]
		} else if k+1 < len(windows) {
			windows[k].most = min(windows[k].most, windows[k+1].most)
		}
	}
	return kept
}

func (p *placer) assign(c chain, windows []window, kept []bool) {
	for k, i := range c.rules {
		if kept[k] {
			p.priority[i] = p.held.priority(windows[k].most + int64(k))
			p.holders[p.priority[i]] = i
		}
	}
	level, runEnd := windows[0].least, 0
	for k, i := range c.rules {
		least, most := max(level, windows[k].least), windows[k].most
		if level = most; kept[k] {
			continue
		}
		// The run is this rule and those after it that are pressed against the same limit.
		for runEnd = max(runEnd, k); runEnd < len(windows) && !kept[runEnd] && windows[runEnd].most == most; {
			runEnd++
		}
		first, last := p.held.priority(least+int64(k)), p.held.priority(most+int64(k))
		above, below := p.held.around(p.held.countBelow(p.gapFor(c, i, first, last)))
		wanted := p.choose(i, max(above, first-1), min(below, p.held.priority(most+int64(runEnd-1))+1), int64(runEnd-k))
		level = min(max(p.held.rank(wanted)-int64(k), least), most)
		p.priority[i] = p.held.priority(level + int64(k))
		p.holders[p.priority[i]] = i
		p.Put(i, "priority", p.priority[i], "the Spec's order needs it")
	}
}

// gapFor returns a free priority, from first to last, in the gap that a rule is to take.
func (p *placer) gapFor(c chain, i int, first, last int64) int64 {
	switch was := p.Was(i); {
	case c.anchor.rule >= 0 && c.anchor.after:
		return first
	case c.anchor.rule >= 0:
		return last
	case was != nil: // The nearer it stays, the fewer rules it passes.
		return p.held.priority(p.held.rank(min(max(was.Priority, first), last)))
	}
	return p.held.roomiest(first, last)
}
