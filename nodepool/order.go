package nodepool

import (
	"slices"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/engine"
	"github.com/gcpupdate/gcpupdate/internal/plan"
)

// A move is a request that has yet to find its place in the plan.
type move struct {
	plan.Step
	trend trend
	// routes are what an update of several fields sends.
	routes []route
	// follows holds the moves that go before it.
	follows []*move
}

func (m *move) writes(field string) bool { return slices.Contains(m.Fields, field) }

func (m *move) waitsFor(other *move) bool {
	return m == other || slices.ContainsFunc(m.follows, func(earlier *move) bool { return earlier.waitsFor(other) })
}

// precede puts m before another move, unless an earlier call has settled their order.
func (m *move) precede(other *move) {
	if !m.waitsFor(other) && !other.waitsFor(m) {
		other.follows = append(other.follows, m)
	}
}

// order returns the steps in the order to send. It goes only by the two ends of
// the update, so that a new plan after any step goes on in the same way.
func (u update) order(moves []*move) []plan.Step {
	moves = u.joinInseparable(moves)
	for _, n := range needs {
		switch feature, prerequisite := n.movesAmong(moves); {
		case feature == nil:
		case n.blocks(u.after, u.before):
			prerequisite.precede(feature)
		case n.blocks(u.before, u.after):
			feature.precede(prerequisite)
		}
	}
	// A weaker reason yields to a stronger one.
	for _, goesFirst := range []func(a, b *move) bool{addsCapacityTo, steers, u.needsOldVersion} {
		for _, a := range moves {
			for _, b := range moves {
				if goesFirst(a, b) {
					a.precede(b)
				}
			}
		}
	}
	var steps []plan.Step
	for len(moves) > 0 {
		pending := func(m *move) bool { return slices.Contains(moves, m) }
		i := slices.IndexFunc(moves, func(m *move) bool { return !slices.ContainsFunc(m.follows, pending) })
		steps = append(steps, moves[i].Step)
		moves = slices.Delete(moves, i, i+1)
	}
	return steps
}

func addsCapacityTo(a, b *move) bool { return a.trend != steady && a.trend < b.trend }

func steers(a, b *move) bool {
	return a.writes("upgradeSettings") && b.Disruption == gcpupdate.RecreatesNodes
}

// needsOldVersion makes a downgrade the last rollout, as an upgrade is the first: any setting may need the newer version.
func (u update) needsOldVersion(a, b *move) bool {
	return a.Disruption == gcpupdate.RecreatesNodes && b.writes("version") && isOlder(u.after.Version, u.before.Version)
}

// movesAmong returns the two moves that a need is about, or nils unless there are two.
func (n need) movesAmong(moves []*move) (feature, prerequisite *move) {
	i := slices.IndexFunc(moves, func(m *move) bool { return m.writes(n.feature) })
	j := slices.IndexFunc(moves, func(m *move) bool { return m.writes(n.prerequisite) })
	if i < 0 || j < 0 || i == j {
		return nil, nil
	}
	return moves[i], moves[j]
}

// joinInseparable makes one request of a feature and its prerequisite where GKE would refuse either alone.
func (u update) joinInseparable(moves []*move) []*move {
	for _, n := range needs {
		feature, prerequisite := n.movesAmong(moves)
		if feature != nil && n.blocks(u.after, u.before) && n.blocks(u.before, u.after) {
			prerequisite.Fields = append(prerequisite.Fields, feature.Fields...)
			prerequisite.routes = append(prerequisite.routes, feature.routes...)
			moves = slices.DeleteFunc(moves, func(m *move) bool { return m == feature })
		}
	}
	return moves
}

// zoneMoves adds zones in one request and drops zones in another.
func (u update) zoneMoves(whole *move) []*move {
	all, was, now := u.allZones(), u.before.Locations, u.after.Locations
	addsZones, dropsZones := u.zoneTrends()
	if len(all) == len(now) {
		whole.trend = addsZones
		return []*move{whole}
	}
	whole.trend = dropsZones
	if len(all) == len(was) {
		return []*move{whole}
	}
	add := &move{Step: whole.Step, trend: addsZones}
	add.Leaves = all
	add.Body = func(_ *engine.Writer, etag string) any {
		body := u.newUpdate(etag)
		body.Locations = slices.Clone(all)
		return body
	}
	if len(all) == len(was)+len(now) {
		whole.Disruption = gcpupdate.RecreatesNodes // No zone stays, and so no node.
	}
	return []*move{add, whole}
}

// isHalfMoved reports whether a pool is between the two requests of a plan's move to other zones.
func isHalfMoved(p *plan.Plan, current *pool) bool {
	if !p.Result.Changed("locations") {
		return false
	}
	var u update
	u.before, u.after = engine.States[pool](p.Result)
	all := u.allZones()
	return len(all) > len(u.after.Locations) && slices.Equal(slices.Sorted(slices.Values(current.Locations)), all)
}
