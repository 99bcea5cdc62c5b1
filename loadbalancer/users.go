package loadbalancer

import (
	"slices"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/text"
)

// findUsers reads what may name the resources that change, and links all resources up.
func (p *planner) findUsers() {
	for _, r := range p.intended() {
		switch {
		case !r.changes() || r.before == nil:
		case r.name.Collection == backendServices:
			p.require(r.name.Location(), urlMaps)
		case r.name.Collection != healthChecks:
		case r.after == nil && r.name.Scope == "global": // It may serve an INTERNAL service in any region.
			p.require("projects/"+r.name.Project, backendServices)
		default:
			p.require(r.name.Location(), backendServices)
		}
		if len(entering(r)) > 0 {
			if err := p.load("projects/"+r.name.Project, backendServices); err != nil {
				p.warn(r.at("backends"), "the modes of other services on its instance groups could not all be checked: %v", err)
			}
		}
	}
	for _, collection := range slices.Backward(collections) {
		for _, r := range p.sorted(collection, func(*resource) bool { return true }) {
			p.link(r.name, r.before)
			p.link(r.name, r.after)
			for _, s := range []*state{r.before, r.after} {
				for _, target := range p.targets(s) {
					if last := len(target.users) - 1; last < 0 || target.users[last] != r {
						target.users = append(target.users, r)
					}
				}
			}
		}
	}
}

// targets returns what a state links to, with an item for each link.
func (p *planner) targets(s *state) (targets []*resource) {
	if s != nil {
		for _, ref := range s.refs {
			targets = append(targets, p.resource(ref.target))
		}
	}
	return targets
}

// settleDeletes deals with each resource that is to go while another would still name it. Users come first, since one that stays holds others.
func (p *planner) settleDeletes() {
	for _, r := range slices.Backward(p.intended()) {
		if r.before == nil || r.after != nil {
			continue
		}
		switch user := p.holder(r); {
		case user == "":
		case r.aim == deleted:
			p.fail(errStillNamed, text.Item("delete", r.path), "%s would still name it: take that link away too", user)
		default:
			p.warn(r.at(""), "stays, since %s still names it", user)
			r.stay()
		}
	}
}

// errStillNamed is both a fault of the Spec and what the server would answer.
var errStillNamed error = stillNamed{}

type stillNamed struct{}

func (stillNamed) Error() string   { return gcpupdate.ErrInUse.Error() }
func (stillNamed) Unwrap() []error { return []error{gcpupdate.ErrInUse, gcpupdate.ErrInvalid} }

// holder returns the path of something that names a resource after the plan, or "".
func (p *planner) holder(r *resource) string {
	for _, user := range r.users {
		if user.after.use(r) != unused && !user.isBroken() {
			return user.path
		}
	}
	return p.unseenUser(r)
}

// unseenUser returns the path of a proxy, a forwarding rule or an unread map that a service says it is used by, or "".
func (p *planner) unseenUser(r *resource) string {
	if r.before == nil || r.before.service == nil {
		return ""
	}
	for _, usedBy := range present(r.before.service.UsedBy) {
		// A map that has been read speaks for itself, and so does the absence of one that the plan names.
		name, _ := p.resolve(r.name, usedBy.Reference)
		if user := p.resources[name.String()]; user == nil || !user.isKnown() {
			return text.Safe(link.Path(usedBy.Reference))
		}
	}
	return ""
}
