package loadbalancer

import (
	"cmp"
	"slices"

	"github.com/gcpupdate/gcpupdate"
)

// A step is a node of a plan's graph. It never changes once the plan is built.
type step struct {
	Step
	resource *resource
	needs    []need
	// stage is the length of the longest chain that ends in the step.
	stage int

	// write is nil for a wait.
	*write
	// follows says that an earlier step writes the same resource.
	follows bool
	// undoes is the Record that the write takes back, if it does.
	undoes *gcpupdate.Record

	// groups are those whose health is waited for. With anyGroup, one that is healthy is enough.
	groups   []string
	anyGroup bool
	// optional says that the service is in another's project, where we may lack the right to ask.
	optional bool
	// leftBy are the maps that must send no more requests to the service when a wait for them ends.
	leftBy []*resource
}

// A need is a step that must be done first.
type need struct {
	*step
	rank rank
	// drop, if set, reports that the need could not be met.
	drop func()
}

// A rank says which need gives way where they form a cycle: the highest.
type rank uint8

const (
	requires rank = iota // These follow the links, so they form no cycle on their own.
	clashes
	protects
	prefers
)

// require adds needs that never give way. It skips a nil step.
func (s *step) require(steps ...*step) {
	for _, first := range steps {
		if first != nil {
			s.needs = append(s.needs, need{step: first})
		}
	}
}

// arrange breaks the cycles among some steps, and returns them and all that they need by stage.
func arrange(steps []*step) (stages [][]*step) {
	var reached []*step
	for broke := true; broke; {
		for _, s := range reached {
			s.stage = 0
		}
		var w walk
		broke = slices.ContainsFunc(steps, w.visit)
		reached = w.reached
	}
	for _, s := range reached {
		for len(stages) < s.stage {
			stages = append(stages, nil)
		}
		stages[s.stage-1] = append(stages[s.stage-1], s)
	}
	for _, stage := range stages {
		slices.SortStableFunc(stage, func(a, b *step) int {
			return cmp.Or(slices.Index(collections, a.resource.name.Collection)-slices.Index(collections, b.resource.name.Collection), cmp.Compare(a.Name, b.Name))
		})
	}
	return stages
}

// A walk numbers the stages, depth first.
type walk struct {
	reached []*step
	// trail holds the needs that led to the step at hand.
	trail []edge
}

type edge struct {
	from  *step
	index int
}

const onTrail = -1

// visit reports whether it has met a cycle, and broken it.
func (w *walk) visit(s *step) (broke bool) {
	if s.stage == onTrail {
		cycle := w.trail[slices.IndexFunc(w.trail, func(e edge) bool { return e.from == s }):]
		weakest := slices.MaxFunc(cycle, func(a, b edge) int { return cmp.Compare(a.from.needs[a.index].rank, b.from.needs[b.index].rank) })
		if drop := weakest.from.needs[weakest.index].drop; drop != nil {
			drop()
		}
		weakest.from.needs = slices.Delete(weakest.from.needs, weakest.index, weakest.index+1)
		return true
	}
	if s.stage > 0 {
		return false
	}
	s.stage, w.reached = onTrail, append(w.reached, s)
	last := 0
	for i, first := range s.needs {
		w.trail = append(w.trail, edge{s, i})
		if w.visit(first.step) {
			return true
		}
		w.trail, last = w.trail[:len(w.trail)-1], max(last, first.stage)
	}
	s.stage = last + 1
	return false
}
