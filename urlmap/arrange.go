package urlmap

import (
	"cmp"
	"math"
	"slices"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/report"
	"github.com/gcpupdate/gcpupdate/internal/route"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// noPriority lies above all priorities.
const noPriority int64 = math.MaxInt32 + 1

// An arrangement gives the route rules of one matcher their priorities. A rule
// is fixed if the Spec gives its priority or does not name it. The rest float.
type arrangement struct {
	schema.ListEditor[routeRule, RouteRule]
	// at returns where to report on a rule.
	at func(i int) report.Place
	// priority is noPriority for a rule that is gone or not yet placed.
	priority []int64
	floating []int // in the Spec's order
	// asked holds where before and after put a rule, among the rules as they are now.
	asked map[int]bounds
	// matches holds the matchRules of each rule that has been compared.
	matches [][]*route.Match
	failed  bool
}

// Bounds are two priorities, and stand for those in between.
type bounds struct{ above, below int64 }

var anywhere = bounds{-1, noPriority}

// A chain is floating rules that must ascend, within the bounds that their anchor sets.
type chain struct {
	rules  []int
	anchor anchor
	bounds
}

func arrange(l schema.ListEditor[routeRule, RouteRule]) {
	a := &arrangement{ListEditor: l, at: l.At}
	a.makeWayForOthers()
	chains, placed := a.survey()
	if len(chains) > 0 && !a.failed {
		a.place(chains)
	}
	if placed && !a.failed {
		a.checkHiding()
	}
	l.Sort(func(i, j int) int { return cmp.Compare(l.Now(i).Priority, l.Now(j).Priority) })
}

// inOrder reports whether rules that do not change stand where the Spec wants them, with nothing to say of it.
func inOrder(l schema.List[routeRule, RouteRule]) bool {
	floats := false
	for i := 0; i < l.Len() && !floats; i++ {
		spec, _ := l.Spec(i)
		floats = spec != nil && (spec.Priority == nil || spec.Before != nil || spec.After != nil)
	}
	if !floats {
		return true
	}
	var said report.Report
	a := &arrangement{at: func(int) report.Place { return said.At(nil) }}
	a.List = l
	_, placed := a.survey()
	return !placed && len(said.Errors)+len(said.Warnings) == 0
}

// survey returns the chains that are not in place, and whether any rule is new or gets another priority.
func (a *arrangement) survey() (chains []chain, placed bool) {
	l := a.List
	a.priority = make([]int64, l.Len())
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
		if l.Was(i) != nil || !a.floats(i) {
			a.priority[i] = rule.Priority
			placed = placed || a.moved(i)
		}
	}
	if placed {
		a.checkFixed()
	}
	chains = slices.DeleteFunc(a.chains(), a.holds)
	if placed = placed || len(chains) > 0; placed {
		a.checkRange()
	}
	return chains, placed
}

func (a *arrangement) spec(i int) *RouteRule {
	spec, _ := a.Spec(i)
	return spec
}

func (a *arrangement) floats(i int) bool { return a.spec(i) != nil && a.spec(i).Priority == nil }

// moved reports whether a rule is new, or has a new priority.
func (a *arrangement) moved(i int) bool { return a.Was(i) == nil || a.Was(i).Priority != a.priority[i] }

func (a *arrangement) priorityBefore(i int) int64 {
	if was := a.Was(i); was != nil {
		return was.Priority
	}
	return noPriority
}

func (a *arrangement) fail(i int, field, format string, args ...any) {
	a.at(i).Failf(gcpupdate.ErrInvalid, field, format, args...)
	a.failed = true
}

// checkRange refuses to compare priorities that no server would have stored.
func (a *arrangement) checkRange() {
	for i := range a.priority {
		if rule := a.Now(i); rule != nil && (rule.Priority < 0 || rule.Priority >= noPriority) {
			a.fail(i, "priority", "%d is out of range, so no rule can be placed beside it: give this one a priority from 0 to %d", rule.Priority, noPriority-1)
		}
	}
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
			priority, route.RuleLabel(a.Now(other)))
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
	var gather func(rules []int, at anchor, b bounds) []int
	gather = func(rules []int, at anchor, b bounds) []int {
		for _, i := range beside[at] {
			a.ask(i, b)
			rules = gather(rules, anchor{i, false}, a.narrow(b, anchor{i, false}))
			rules = gather(append(rules, i), anchor{i, true}, a.narrow(b, anchor{i, true}))
		}
		delete(beside, at)
		return rules
	}
	if i := slices.Index(roots, anchor{rule: -1}); i >= 0 { // The rules that are free to choose do so last.
		roots = append(slices.Delete(roots, i, i+1), anchor{rule: -1})
	}
	for _, at := range roots {
		b := a.narrow(anywhere, at)
		chains = append(chains, chain{gather(nil, at, b), at, b})
	}
	for j := 0; len(beside) > 0 && !a.failed; j++ {
		if at, _ := a.anchorOf(a.floating[j]); beside[at] != nil {
			a.fail(a.floating[j], "", "its before or after leads in a circle")
		}
	}
	return chains
}

// narrow returns the part of some bounds that lies on one side of a rule.
func (a *arrangement) narrow(b bounds, at anchor) bounds {
	switch {
	case at.rule < 0 || a.priority[at.rule] == noPriority:
	case at.after:
		b.above = max(b.above, min(a.priority[at.rule], b.below-1))
	default:
		b.below = min(b.below, max(a.priority[at.rule], b.above+1))
	}
	return b
}

func (a *arrangement) ask(i int, b bounds) {
	if b == anywhere {
		return
	}
	if a.asked == nil {
		a.asked = map[int]bounds{}
	}
	a.asked[i] = b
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
		a.at(i).Warnf("", "no rule has the matchRules of its %s, so it stays where it is", field)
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
