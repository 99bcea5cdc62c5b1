package urlmap

import (
	"slices"
	"sync"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/route"
)

// covers returns, of the first rules that cover each match of a rule, the earliest and the latest.
// So the rule gets no request if the latest is a rule.
func (l *lineup) covers(matches []*route.Match, priority int64) (earliest, latest mark) {
	earliest, latest = afterAll, beforeAll
	for _, m := range matches {
		cover := l.firstCover(m, priority)
		earliest, latest = earlier(earliest, cover), later(latest, cover)
	}
	return earliest, latest
}

// checkHiding reports the rules that the change leaves without requests.
func (a *arrangement) checkHiding() {
	moved := a.lineUp(func(i int) int64 { return priorityIf(a.moved(i), a.priority[i]) })
	now, before := a.lineUp(func(i int) int64 { return a.priority[i] }), sync.OnceValue(func() *lineup { return a.lineUp(a.priorityBefore) })
	for i, priority := range a.priority {
		if priority == noPriority {
			continue
		}
		matches := a.matchesOf(i)
		if !a.moved(i) && !slices.ContainsFunc(matches, func(m *route.Match) bool { return moved.firstCover(m, priority) != afterAll }) {
			continue
		}
		partly, by := now.covers(matches, priority)
		if by.rule < 0 {
			if partly.rule >= 0 && a.Was(i) == nil && a.floats(i) {
				a.at(i).Warnf("", "one of its matchRules gets no requests, since the rule %q at priority %d takes them: give that match a rule of its own",
					route.RuleLabel(a.Now(partly.rule)), partly.priority)
			}
			continue
		}
		wasHidden := false
		if was := a.Was(i); was != nil {
			_, then := before().covers(matches, was.Priority)
			wasHidden = then.rule >= 0
		}
		a.reportHidden(i, by, wasHidden)
	}
}

func (a *arrangement) reportHidden(i int, by mark, wasHidden bool) {
	const hidden = "can never match, since the rule %q at priority %d takes all its requests"
	switch other := route.RuleLabel(a.Now(by.rule)); {
	case a.moved(i) && a.spec(i) == nil: // It is given back, to where it was.
		a.at(i).Warnf("", hidden, other, by.priority)
	case a.moved(i) && !a.floats(i):
		a.at(i).Refusef("priority", hidden+": give this one a lower priority, or leave its priority out", other, by.priority)
	case wasHidden:
	case a.moved(i), a.floats(i) && a.floats(by.rule):
		a.at(i).Refusef("", hidden+": put this one first in the Spec, or name the rules in its way so that they can be renumbered", other, by.priority)
	case a.spec(i) != nil:
		a.at(i).Warnf("", hidden, other, by.priority)
	case a.AllowsUnsafe():
		a.at(i).Warnf("", "gets no requests while the rule before it stays")
	default:
		a.at(i).Failf(gcpupdate.ErrUnsafe, "", hidden+": place that rule later, remove this one, or set Builder.AllowHiding", other, by.priority)
	}
}
