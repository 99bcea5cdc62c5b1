package backendservice

import (
	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/engine"
	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/plan"
)

// A Builder holds the options of Build. The zero value deletes nothing that the Spec does not ask it to.
type Builder struct {
	// Prune names the lists and maps that the Spec gives in full, such as
	// "backends". Where the Spec has one of them, whatever it lacks is removed.
	Prune []string
	// Replace names what the Spec gives in full at every depth: "*" for the resource, a block
	// such as "cdnPolicy", or each item that it has of a list such as "backends".
	// What the Spec lacks there returns to its default, unless it is protection or cannot be cleared.
	Replace []string
	// Record is what this owner has changed so far: nil to keep none, and a new one for a first apply.
	// What it has and the Spec no longer names is given back. Store the next one from [Plan.Record] or the Result.
	Record *gcpupdate.Record
	// LastApplied is the Spec of the previous apply. What it set and the new Spec
	// lacks is cleared, unless someone has changed it since. Security policies,
	// iap and securitySettings are never cleared this way.
	LastApplied *Spec
	// Overrule names paths, such as "backends.maxRate" or the Path of an error, at and below
	// which "the server would refuse this" is only a warning, and the request is built as asked.
	Overrule []string
	// Unknown names paths of the Spec, such as "backends[0].group" or "cdnPolicy", whose values are not known yet.
	// No rule fires on them, nothing goes because of them, and the plan is a preview that cannot be applied.
	Unknown []string
	// Peers are other backend services that may share an instance group with this
	// one. Build refuses a balancing mode that cannot stand beside theirs.
	Peers []*compute.BackendService
}

func (b Builder) options() plan.Options {
	return plan.Options{Record: b.Record, Input: engine.Input{
		LastApplied: b.LastApplied, Prune: b.Prune, Replace: b.Replace, Overrule: b.Overrule, Unknown: b.Unknown, Bases: bases,
	}}
}

func (b Builder) complete(p *plan.Plan, _ *service, _ *Spec) {
	if p.Result.Empty() {
		return
	}
	_, after := engine.States[service](p.Result)
	b.checkPeers(p, after)
	addSteps(p)
}

// checkPeers refuses a mode that clashes with that of another service on the same instance group.
func (b Builder) checkPeers(p *plan.Plan, after *service) {
	if len(b.Peers) == 0 {
		return
	}
	entering := map[string]BalancingMode{}
	for _, backend := range after.Backends {
		was := engine.Origin(p.Result, backend)
		if kindOf(backend).isInstanceGroup() && (was == nil || modeOf(after, was) != modeOf(after, backend)) {
			entering[p.Name.Relative(backend.Group)] = modeOf(after, backend)
		}
	}
	for _, peer := range b.Peers {
		if peer == nil || link.Path(peer.SelfLink) == p.Name.String() {
			continue
		}
		for _, other := range peer.Backends {
			if other == nil {
				continue
			}
			ours, shared := entering[p.Name.Relative(other.Group)]
			if theirs := modeOf(peer, other); shared && ours.ClashesWith(theirs) {
				p.Result.Item("backends", p.Name.Short(other.Group)).Refusef("balancingMode",
					"%q cannot stand beside %q, which backend service %q uses for this instance group: use that mode, or detach the group there first",
					ours, theirs, peer.Name)
			}
		}
	}
}
