package nodepool

import (
	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/engine"
	"github.com/gcpupdate/gcpupdate/internal/plan"
)

// A Builder holds the options of Build. The zero value deletes nothing that the Spec does not ask it to.
type Builder struct {
	// Prune names the lists and maps that the Spec gives in full, such as
	// "config.labels" or "config.taints". Where the Spec has one of them, whatever
	// it lacks is removed, except what GKE adds itself.
	Prune []string
	// Replace names what the Spec gives in full at every depth: "*" for the resource, a block
	// such as "config.kubeletConfig", or each item that it has of a list such as "config.taints".
	// What the Spec lacks there returns to its default, unless it is protection or cannot be cleared.
	Replace []string
	// Record is what this owner has changed so far: nil to keep none, and a new one for a first apply.
	// What it has and the Spec no longer names is given back. Store the next one from [Plan.Record] or the Result.
	Record *gcpupdate.Record
	// LastApplied is the Spec of the previous apply. What it set and the new Spec
	// lacks is cleared, unless someone has changed it since. Fields that cannot be
	// cleared, such as version, and workloadMetadataConfig are left as they are.
	LastApplied *Spec
	// Overrule names paths, such as "config.kubeletConfig" or the Path of an error, at and below
	// which "the server would refuse this" is only a warning, and the request is built as asked.
	Overrule []string
	// Unknown names paths of the Spec, such as "version" or "config.labels[team]", whose values are not known yet.
	// No rule fires on them, nothing goes because of them, and the plan is a preview that cannot be applied.
	Unknown []string
	// KeepNodes refuses any plan that recreates nodes, or moves them all to other zones, with [gcpupdate.ErrUnsafe].
	KeepNodes bool
	// AllowDowngrade allows a version below the pool's. Without it that is
	// [gcpupdate.ErrUnsafe], since it is most often a Spec that an auto-upgrade has overtaken.
	AllowDowngrade bool
	// KeepNewerVersion lets such a version stand instead, with a warning, and plans the rest of the Spec.
	KeepNewerVersion bool
	// IgnoreDisruptionBudgets deletes a pool, or rolls its upgrade back, without asking GKE to honour PodDisruptionBudgets.
	IgnoreDisruptionBudgets bool
	// CurrentNodeCount is the pool's size in each zone, which its GET does not show.
	// Without it, a Spec with a NodeCount always plans setSize. A Client finds it out itself.
	CurrentNodeCount *int64

	// sizes is what a Client has read.
	sizes zoneSizes
}

func (b Builder) options() plan.Options {
	in := plan.Options{Record: b.Record, Input: engine.Input{
		LastApplied: b.LastApplied, Prune: b.Prune, Replace: b.Replace, Overrule: b.Overrule, Unknown: b.Unknown, Bases: bases,
	}}
	if b.KeepNewerVersion {
		in.Amend = keepNewerVersion
	}
	return in
}

func (b Builder) complete(p *plan.Plan, current *pool, desired *Spec) {
	r, before, after := p.Result, current, current
	if !r.Empty() {
		before, after = engine.States[pool](r)
	}
	var size *resize
	if desired.NodeCount != nil && after != nil {
		size = b.planSize(p, current, after, *desired.NodeCount)
	} else if !p.Creates {
		size = b.undoSize(p, current, after)
	}
	if size != nil {
		p.Extra = []gcpupdate.Change{size.change()}
	}
	b.checkVersion(r, current, after, desired)
	if p.Creates {
		p.Steps = []plan.Step{createStep(p, size)}
		return
	}
	switch current.Status {
	case "PROVISIONING", "RECONCILING", "STOPPING", "ERROR", "RUNNING_WITH_ERROR":
		r.Warnf("status", "is %s, so the nodes may not have the settings that the pool shows", current.Status)
	}
	if r.Empty() && size == nil {
		return
	}
	p.Steps = update{p, before, after, size, repeatedDiskFields(desired, after)}.steps()
	for _, step := range p.Steps {
		for i := 0; b.KeepNodes && step.Disruption == gcpupdate.RecreatesNodes && i < len(step.Fields); i++ {
			r.Failf(gcpupdate.ErrUnsafe, step.Fields[i], "changing it recreates the nodes, which Builder.KeepNodes refuses")
		}
	}
}

// Disruption returns the most that any request of the plan does to nodes.
func (p *Plan) Disruption() gcpupdate.Disruption {
	most := gcpupdate.KeepsNodes
	for _, step := range p.core.Steps {
		if most != gcpupdate.RecreatesNodes && step.Disruption != gcpupdate.KeepsNodes {
			most = step.Disruption
		}
	}
	return most
}
