package healthcheck

import (
	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/engine"
	"github.com/gcpupdate/gcpupdate/internal/plan"
)

// A Builder holds the options of Build. The zero value deletes nothing that the Spec does not ask it to.
type Builder struct {
	// Prune names the lists that the Spec gives in full. A health check needs none,
	// since its only list, sourceRegions, is always replaced whole.
	Prune []string
	// Replace names what the Spec gives in full at every depth: "*" for the resource, or a block
	// such as "httpHealthCheck". What the Spec lacks there returns to its default, unless the check needs it.
	Replace []string
	// Record is what this owner has changed so far: nil to keep none, and a new one for a first apply.
	// What it has and the Spec no longer names is given back. Store the next one from [Plan.Record] or the Result.
	Record *gcpupdate.Record
	// LastApplied is the Spec of the previous apply. What it set and the new Spec
	// lacks is cleared, unless someone has changed it since or the check needs it.
	LastApplied *Spec
	// Overrule names paths, such as "sourceRegions" or the Path of an error, at and below
	// which "the server would refuse this" is only a warning, and the request is built as asked.
	Overrule []string
	// Unknown names paths of the Spec, such as "httpHealthCheck.port", whose values are not known yet.
	// No rule fires on them, nothing goes because of them, and the plan is a preview that cannot be applied.
	Unknown []string
}

func (b Builder) options() plan.Options {
	return plan.Options{Record: b.Record, Input: engine.Input{
		LastApplied: b.LastApplied, Prune: b.Prune, Replace: b.Replace, Overrule: b.Overrule, Unknown: b.Unknown, Bases: bases,
	}}
}

func (Builder) complete(p *plan.Plan, _ *check, _ *Spec) {
	if !p.Result.Empty() {
		plan.AddWrite[check](p)
	}
}
