package urlmap

import "slices"

// makeWayForOthers finds a free priority for each rule that is given back, where another has taken its own.
// It takes the nearest one behind that rule, or before it if there it would get no requests.
func (a *arrangement) makeWayForOthers() {
	returns := func(i int) bool {
		was, now := a.Was(i), a.Now(i)
		return now != nil && a.spec(i) == nil && (was == nil || was.Priority != now.Priority)
	}
	var returning []int
	for i := range a.Len() {
		if returns(i) {
			returning = append(returning, i)
		}
	}
	if returning == nil {
		return
	}
	a.priority = make([]int64, a.Len())
	others := a.lineUp(func(i int) int64 {
		if isPlaced := a.Now(i) != nil && (a.Was(i) != nil || !a.floats(i)); isPlaced && !returns(i) {
			return a.Now(i).Priority
		}
		return noPriority
	})
	held := line(slices.Compact(slices.Clone(others.priorities)))
	var displaced []int
	for _, i := range returning {
		if at, taken := slices.BinarySearch(held, a.Now(i).Priority); taken {
			displaced = append(displaced, i)
		} else {
			held = slices.Insert(held, at, a.Now(i).Priority)
		}
	}
	for _, i := range displaced {
		own := a.Now(i).Priority
		rank := held.rank(own)
		_, cover := others.covers(a.matchesOf(i), held.priority(rank))
		if goesBefore := cover.rule >= 0 || held.priority(rank) >= noPriority; goesBefore && rank > 0 {
			rank--
		}
		free := held.priority(rank)
		held = slices.Insert(held, held.countBelow(free), free)
		a.Put(i, "priority", free, "another rule has taken its own")
		a.at(i).Warnf("priority", "is %d, since another rule has taken %d", free, own)
	}
}
