package urlmap

import (
	"math"

	"github.com/gcpupdate/gcpupdate/internal/route"
)

// Other people's rules are never renumbered, so a priority is chosen for the rules that may come later.

// stride is the gap between rules that follow each other, where there is room.
const stride = 1_000_000

// roomiest returns a priority in the last gap from first to last that is not far narrower than those before it.
func (l line) roomiest(first, last int64) int64 {
	const tolerance, mostGaps = 64, 1024
	var widest int64
	best := last
	// Since the widest is not known ahead, the gaps are read from the earliest on, and the latest that will do wins.
	end := l.countBelow(last)
	for k := max(l.countBelow(first), end-mostGaps); k <= end; k++ {
		above, below := l.around(k)
		width := min(below, last+1) - max(above+1, first)
		if widest = max(widest, width); width > 0 && width >= widest/tolerance {
			best = min(below-1, last)
		}
	}
	return best
}

// choose returns a priority between two rules for the first of a run of rules.
func (p *placer) choose(i int, above, below, run int64) int64 {
	gap := below - above
	// A step that is a small share of a wide gap leaves room for a thousand more.
	step := min(stride, max(gap/256, int64(math.Sqrt(float64(gap))), min(gap/2, 10)))
	if run > 1 {
		return roundish(above, min(step, gap/(run+1)), below)
	}
	rule, previous, next := p.firstMatch(i), p.matchAt(above), p.matchAt(below)
	inNext := rule != nil && next != nil && next.Covers(rule)
	switch {
	case rule == nil:
	case next == nil && rule.CatchesAll():
		step = gap - gap/16
	case inNext && previous != nil && rule.Covers(previous):
		// Between nested rules, each character of a prefix gets an equal share, so they fit in any order.
		inner, outer := int64(previous.Detail()-rule.Detail()), int64(rule.Detail()-next.Detail())
		step = gap / 2
		if inner > 0 && outer > 0 {
			step = min(stride, gap*inner/(inner+outer))
		}
	case inNext && (previous == nil || !next.Covers(previous)):
		// The first rule inside another. The deeper it lies, the likelier more are to come inside it than beside it.
		step = gap - max(1, gap/int64(max(1, p.depth(rule))+1))
	case previous == nil && next != nil:
		step = gap - step
	}
	return roundish(above, step, below)
}

// roundish returns a round number near above+step, between above and below.
func roundish(above, step, below int64) int64 {
	target, unit := above+step, int64(1)
	for 10*unit <= min(step, below-target)/4 {
		unit *= 10
	}
	return (target + unit/2) / unit * unit
}

func (p *placer) firstMatch(i int) *route.Match {
	if matches := p.matchesOf(i); len(matches) > 0 {
		return matches[0]
	}
	return nil
}

func (p *placer) matchAt(priority int64) *route.Match {
	if i, ok := p.holders[priority]; ok {
		return p.firstMatch(i)
	}
	return nil
}

// depth returns the number of rules that covered a match before the change.
func (p *placer) depth(m *route.Match) (depth int) {
	for range p.present.index.Covering(m, len(p.present.rules)) {
		depth++
	}
	return depth
}
