package nodepool

import (
	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/plan"
)

const (
	respectsBudgets = "nodeDrainConfig.respectPdbDuringNodePoolDeletion"
	forBrokenPool   = "if the pool is too broken to take an update, Builder.IgnoreDisruptionBudgets does without"
)

// drainFirst puts an update before the delete, without which GKE ignores PodDisruptionBudgets.
func drainFirst(b Builder, p *plan.Plan, current *pool) {
	p.Steps[0].Disruption = gcpupdate.DeletesNodes
	switch respects := orEmpty(current.NodeDrainConfig).RespectPdbDuringNodePoolDeletion; {
	case respects && b.IgnoreDisruptionBudgets:
		p.Result.Warnf(respectsBudgets, "is on, so GKE honours PodDisruptionBudgets all the same: turn it off first to do without")
	case respects, b.IgnoreDisruptionBudgets, current.Status == "STOPPING":
	default:
		spec := &Spec{NodeDrainConfig: &DrainConfig{RespectPdbDuringNodePoolDeletion: new(true)}}
		var update plan.Plan
		b = Builder{Overrule: b.Overrule}
		err := resource.Update(&update, current, spec, b.options())
		if err == nil {
			b.complete(&update, current, spec)
			err = update.Result.Err()
		}
		if err != nil {
			p.Result.Failf(gcpupdate.ErrUnsafe, respectsBudgets, "cannot be turned on, so only Builder.IgnoreDisruptionBudgets can delete the pool: %v", err)
			return
		}
		for i := range update.Steps {
			update.Steps[i].Advice = forBrokenPool
		}
		p.Precede(&update)
	}
	if orEmpty(current.AutopilotConfig).Enabled {
		p.Result.Refusef("autopilotConfig", "GKE manages this pool, and does not let it be deleted")
	}
}
