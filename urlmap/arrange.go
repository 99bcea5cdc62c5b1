package urlmap

import (
	"math"
	"slices"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/engine"
)

// noPriority lies above all priorities.
const noPriority int64 = math.MaxInt32 + 1

// An arrangement gives the route rules of one matcher their priorities. A rule
// is fixed if the Spec gives its priority or does not name it. The rest float.
type arrangement struct {
	engine.List[routeRule]
	// priority is noPriority for a rule that is gone or not yet placed.
	priority []int64
	floating []int // in the Spec's order
	index    *index
	failed   bool
}

// A chain is floating rules that must ascend, between two bounds that they may not reach.
type chain struct {
	rules        []int
	above, below int64
}

func arrange(l engine.List[routeRule]) {
	a := &arrangement{List: l, priority: make([]int64, l.Len())}
	var placed bool
	for i := range l.Len() {
		rule, spec := l.Now(i), a.spec(i)
		a.priority[i] = noPriority
		switch {
		case rule == nil:
			continue
		case spec != nil && spec.Priority == nil:
			a.floating = append(a.floating, i)
		case spec != nil && (spec.Before != nil || spec.After != nil):
			a.fail(i, "priority", "cannot stand beside before or after: set only one of them")
		}
		if l.Was(i) != nil || spec.Priority != nil {
			a.priority[i] = rule.Priority
			placed = placed || a.moved(i)
		}
	}
	if placed {
		a.checkFixed()
	}
	for _, c := range a.chains() {
		if !a.failed && !a.holds(c) {
			a.place(c)
			placed = true
		}
	}
	if placed && !a.failed {
		a.checkHiding()
	}
}

func (a *arrangement) spec(i int) *RouteRule {
	item, _ := a.Spec(i)
	spec, _ := item.(*RouteRule)
	return spec
}

func (a *arrangement) floats(i int) bool { return a.spec(i) != nil && a.spec(i).Priority == nil }

// moved reports whether a rule is new, or has a new priority.
func (a *arrangement) moved(i int) bool { return a.Was(i) == nil || a.Was(i).Priority != a.priority[i] }

func (a *arrangement) fail(i int, field, format string, args ...any) {
	a.Failf(gcpupdate.ErrInvalid, i, field, format, args...)
	a.failed = true
}

// checkFixed refuses two fixed rules on one priority. A floating rule gives way.
func (a *arrangement) checkFixed() {
	holders := make(map[int64]int, len(a.priority))
	for i, priority := range a.priority {
		if priority == noPriority || a.floats(i) {
			continue
		}
		other, taken := holders[priority]
		if holders[priority] = i; !taken || !a.moved(i) && !a.moved(other) {
			continue
		}
		if !a.moved(i) {
			i, other = other, i
		}
		a.fail(i, "priority", "%d is also the priority of the rule %q: choose a free one, leave it out to have one chosen, or move or remove that rule",
			priority, ruleLabel(a.Now(other)))
	}
	for _, i := range a.floating {
		if _, taken := holders[a.priority[i]]; taken {
			a.priority[i] = noPriority
		}
	}
}

// An anchor is one side of a rule. The rule -1 stands for no anchor.
type anchor struct {
	rule  int
	after bool
}

// chains strings the floating rules together. One that is placed beside another floating rule joins its chain.
func (a *arrangement) chains() (chains []chain) {
	if a.floating == nil {
		return nil
	}
	order := func(i int) int { _, order := a.Spec(i); return order }
	slices.SortFunc(a.floating, func(i, j int) int { return order(i) - order(j) })
	beside := map[anchor][]int{}
	var roots []anchor
	for _, i := range a.floating {
		at, ok := a.anchorOf(i)
		if ok && beside[at] == nil && (at.rule < 0 || !a.floats(at.rule)) {
			roots = append(roots, at)
		} else if !ok { // It stays where it is, in a chain of its own.
			at = anchor{rule: -2 - i}
			roots = append(roots, at)
		}
		beside[at] = append(beside[at], i)
	}
	var gather func(rules []int, at anchor) []int
	gather = func(rules []int, at anchor) []int {
		for _, i := range beside[at] {
			rules = gather(append(gather(rules, anchor{i, false}), i), anchor{i, true})
		}
		delete(beside, at)
		return rules
	}
	for _, at := range roots {
		c := chain{gather(nil, at), -1, noPriority}
		if at.rule >= 0 && at.after {
			c.above = a.priority[at.rule]
		} else if at.rule >= 0 {
			c.below = a.priority[at.rule]
		}
		chains = append(chains, c)
	}
	for j := 0; len(beside) > 0 && !a.failed; j++ {
		if at, _ := a.anchorOf(a.floating[j]); beside[at] != nil {
			a.fail(a.floating[j], "", "its before or after leads in a circle")
		}
	}
	return chains
}

// anchorOf returns what a floating rule is placed beside. It is not ok if that rule is missing.
func (a *arrangement) anchorOf(i int) (at anchor, ok bool) {
	spec, field := a.spec(i), "before"
	matches := spec.Before
	switch {
	case spec.Before == nil && spec.After == nil:
		return anchor{rule: -1}, true
	case spec.Before == nil:
		matches, field = spec.After, "after"
	case spec.After != nil:
		a.fail(i, "after", "cannot stand beside before: set only one of them")
	}
	at = anchor{a.Find(&RouteRule{MatchRules: matches}), field == "after"}
	if at.rule < 0 && a.Was(i) == nil {
		a.fail(i, field, "no rule of the matcher has these matchRules")
	} else if at.rule < 0 {
		a.Warnf(i, "no rule has the matchRules of its %s, so it stays where it is", field)
	}
	return at, at.rule >= 0
}

// holds reports whether a chain is in place already.
func (a *arrangement) holds(c chain) bool {
	previous := c.above
	for _, i := range c.rules {
		if a.priority[i] <= previous || a.priority[i] >= c.below {
			return false
		}
		previous = a.priority[i]
	}
	return true
}

func (a *arrangement) indexed() *index {
	if a.index == nil {
		rules := make([]*routeRule, a.Len())
		for i := range rules {
			rules[i] = a.Now(i)
		}
		a.index = newIndex(rules)
	}
	return a.index
}

// checkHiding reports the rules that the change leaves without requests.
func (a *arrangement) checkHiding() {
	now := func(i int) int64 { return a.priority[i] }
	before := func(i int) int64 {
		if was := a.Was(i); was != nil {
			return was.Priority
		}
		return noPriority
	}
	for i, priority := range a.priority {
		s := a.indexed().shadowOf(i, now)
		if s.wholly >= priority {
			continue
		}
		const hidden = "can never match, since the rule %q at priority %d takes all its requests"
		other := ruleLabel(a.Now(s.by))
		switch wasHidden := a.Was(i) != nil && a.indexed().shadowOf(i, before).wholly < before(i); {
		case a.moved(i) && !a.floats(i):
			a.fail(i, "priority", hidden+": give this one a lower priority, or leave its priority out", other, s.wholly)
		case wasHidden:
		case a.moved(i), a.floats(i) && a.floats(s.by):
			a.fail(i, "", hidden+": put this one first in the Spec, or name the rules in its way so that they can be renumbered", other, s.wholly)
		case a.spec(i) != nil:
			a.Warnf(i, hidden, other, s.wholly)
		default:
			a.Failf(gcpupdate.ErrUnsafe, i, "", hidden+": place that rule later, remove this one, or set Builder.AllowHiding", other, s.wholly)
		}
	}
}
