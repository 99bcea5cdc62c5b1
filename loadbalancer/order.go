package loadbalancer

import "slices"

func (r *resource) steps() []*step {
	if r.intent == nil {
		return nil
	}
	return r.writes
}

// firstWrite returns the first step that leaves the resource in a certain state, or nil.
func (r *resource) firstWrite(leaves func(*state) bool) *step {
	for _, s := range r.steps() {
		if leaves(s.after) {
			return s
		}
	}
	return nil
}

func (r *resource) lastWrite() *step {
	if steps := r.steps(); len(steps) > 0 {
		return steps[len(steps)-1]
	}
	return nil
}

// release returns the step by which a user lets go of a resource, or nil.
func (p *planner) release(user, r *resource) *step {
	if user.before.use(r) == unused || user.after.use(r) != unused {
		return nil
	}
	return user.firstWrite(func(s *state) bool {
		p.link(user.name, s)
		return s.use(r) == unused
	})
}

// isServed reports whether requests reach a service on one side of the plan.
func (p *planner) isServed(r *resource, on side) bool {
	return slices.ContainsFunc(r.users, func(m *resource) bool { return on(m).use(r) == served }) || p.unseenUser(r) != ""
}

// routing says of each scope whether it has a URL map, and whether one of those is part of the plan.
type routing struct{ exists, planned map[string]bool }

// order gives each step its needs.
func (p *planner) order() {
	maps := routing{map[string]bool{}, map[string]bool{}}
	for _, m := range p.sorted(urlMaps, (*resource).isKnown) {
		maps.exists[m.name.Scope] = true
		maps.planned[m.name.Scope] = maps.planned[m.name.Scope] || m.intent != nil
	}
	flows := p.flows()
	p.warnOfDeadEnds(flows)
	services := p.sorted(backendServices, func(r *resource) bool { return !r.isBroken() })
	for _, r := range services {
		if r.after != nil {
			p.orderService(r, flows[r], maps)
		} else if r.changes() {
			p.orderRetirement(r, maps)
		}
	}
	for _, r := range p.sorted(healthChecks, (*resource).changes) {
		p.orderCheck(r)
	}
	p.orderModes()
	p.orderMoves(slices.DeleteFunc(services, func(r *resource) bool { return !r.changes() }))
	var writes []*step
	for _, r := range p.intended() {
		for i, s := range r.writes {
			if writes = append(writes, s); i > 0 {
				s.require(r.writes[i-1])
			}
		}
	}
	p.stages = arrange(writes)
}

// orderCheck puts a check before the services that will use it, and after those that leave it.
func (p *planner) orderCheck(r *resource) {
	for _, user := range r.users {
		switch leaves := p.release(user, r); {
		case leaves != nil && r.after == nil:
			r.writes[0].require(leaves)
		case leaves != nil && r.before != nil: // Its new probe is not meant for that service.
			r.writes[0].needs = append(r.writes[0].needs, need{step: leaves, rank: prefers})
		case r.after != nil && user.after.use(r) != unused && len(user.steps()) > 0:
			user.writes[0].require(r.lastWrite())
		}
	}
}

// orderRetirement puts the delete of a service after the maps let go of it, and after a wait.
func (p *planner) orderRetirement(r *resource, maps routing) {
	wait := &step{Step: Step{Action: AwaitGrace, Name: r.path}, resource: r}
	for _, m := range r.users {
		wait.require(p.release(m, r))
	}
	// Nothing shows how long ago a map let go, and an earlier run may just have done that.
	mayHaveBeenRouted := maps.exists[r.name.Scope] && isRoutable(r.name, r.before.service)
	if len(wait.needs) > 0 || mayHaveBeenRouted {
		r.writes[0].require(wait)
	}
}

// orderService puts what a service gains before the maps that name it, and what it loses after those that turn from it.
func (p *planner) orderService(r *resource, f flow, maps routing) {
	wasServed := p.isServed(r, before)
	p.splitIfNeeded(r, f, wasServed)
	ready := r.lastWrite() // The maps wait for it.
	var health *step
	if last := ready; last != nil && last.Action == Update {
		var previous *step
		if len(r.writes) > 1 {
			previous = r.writes[len(r.writes)-2]
		}
		change, willBeServed := shiftOf(r, last.before, last.after), p.isServed(r, after)
		adds := len(change.started) > 0
		if change.stops && !adds && wasServed && willBeServed {
			// This also holds on a later run, which cannot tell that the backends which stay are new.
			health = p.awaitHealth(r, previous)
			last.require(health)
		}
		isAwaited := adds && len(f.more) > 0
		turnsAway := len(f.fewer) > 0 && !isAwaited
		mayJustHaveTurned := !wasServed && !willBeServed && maps.planned[r.name.Scope] && isRoutable(r.name, last.before.service)
		switch requestsLeave := turnsAway || mayJustHaveTurned; {
		case change.takesAway() && requestsLeave:
			p.putLast(r, f, willBeServed)
			ready = previous
		case turnsAway && !adds && p.holder(r) == "": // Its new settings are not meant for the requests that leave.
			for _, m := range f.fewer {
				last.needs = append(last.needs, need{step: m.lastWrite(), rank: prefers})
			}
		}
	}
	if health == nil && len(f.more) > 0 {
		if health = p.awaitHealth(r, ready); health != nil {
			health.anyGroup = wasServed
		}
	}
	for _, m := range r.users {
		if m.changes() && m.after.use(r) != unused {
			m.writes[0].require(ready)
		}
	}
	for _, m := range f.more {
		m.writes[0].require(health)
	}
}

// putLast has the last write of a service wait until the requests that leave it have gone.
func (p *planner) putLast(r *resource, f flow, willBeServed bool) {
	wait := &step{Step: Step{Action: AwaitGrace, Name: r.path}, resource: r}
	for _, m := range f.fewer {
		if wait.require(m.lastWrite()); m.after != nil && m.after.use(r) != served {
			wait.leftBy = append(wait.leftBy, m)
		}
	}
	n := need{step: wait}
	if willBeServed || len(serving(r, r.after)) > 0 {
		n.rank, n.drop = protects, func() {
			p.warn(r.at("backends"), "loses capacity before requests leave it, since another service needs its instance group in another mode first")
		}
	}
	last := r.lastWrite()
	last.needs = append(last.needs, n)
}

// awaitHealth returns a wait for the groups that a service will rely on, or nil if none can report. Ready may be nil.
func (p *planner) awaitHealth(r *resource, ready *step) *step {
	groups := serving(r, r.after)
	if len(groups) == 0 || len(r.after.service.HealthChecks) == 0 || p.skipHealth[r.path] {
		return nil
	}
	wait := &step{Step: Step{Action: AwaitHealth, Name: r.path}, resource: r, groups: groups, optional: !p.own[r.name.Project]}
	wait.require(ready)
	p.link(r.name, r.after)
	for _, check := range p.targets(r.after) {
		wait.require(check.lastWrite())
	}
	return wait
}
