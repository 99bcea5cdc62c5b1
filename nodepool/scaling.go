package nodepool

import (
	"google.golang.org/api/container/v1"

	"github.com/gcpupdate/gcpupdate/internal/schema"
)

type autoscaling = container.NodePoolAutoscaling

var managementFlags = []string{"autoRepair", "autoUpgrade"}

func scalingTables() []schema.Table {
	return []schema.Table{
		schema.For(autoscalingRules),
		schema.For(func(t rules[container.NodeManagement]) {
			t.ClearsByMember()
			t.Field(managementFlags...).ClearedBy(true).SentAsZero(schema.Always).Note("It is on in a new pool.")
			t.Field("upgradeOptions").Access(schema.OutputOnly)
			t.Complete(completeManagement)
		}),
	}
}

func autoscalingRules(t rules[autoscaling]) {
	enabled := func(a *autoscaling) bool { return a.Enabled }
	off := whileEnabled("autoscaling", enabled)
	t.ClearsByMember()
	t.Field("enabled").SentAsZero(schema.Always)
	t.Field("minNodeCount", "totalMinNodeCount", "autoprovisioned").Forbidden(off, "enabled")
	t.Field("maxNodeCount", "totalMaxNodeCount").NeededIf(enabled).Forbidden(off, "enabled")
	t.Field("locationPolicy").Forbidden(off, "enabled").FilledIf(func(p *pool, a *autoscaling) bool {
		return a.Enabled && a.LocationPolicy == usualLocationPolicy(p)
	})
	t.OneOf("minNodeCount+maxNodeCount", "totalMinNodeCount+totalMaxNodeCount")
	t.Check(checkAutoscaling)
}

func usualLocationPolicy(p *pool) string {
	if isSpot(p) {
		return "ANY"
	}
	return "BALANCED"
}

func autoscales(p *pool) bool { return p.Autoscaling != nil && p.Autoscaling.Enabled }

func hasTotalLimits(p *pool) bool { return orEmpty(p.Autoscaling).TotalMaxNodeCount > 0 }

func isSpot(p *pool) bool { return p.Config != nil && (p.Config.Spot || p.Config.Preemptible) }

func checkAutoscaling(o object[autoscaling]) {
	switch a := o.Now(); {
	case !a.Enabled || !o.Changed("enabled", "minNodeCount", "maxNodeCount", "totalMinNodeCount", "totalMaxNodeCount"):
	case o.Has("minNodeCount", "maxNodeCount") && o.Has("totalMinNodeCount", "totalMaxNodeCount"): // The either/or has said so.
	case a.TotalMinNodeCount > a.TotalMaxNodeCount:
		o.Refusef("totalMinNodeCount", "%d is above totalMaxNodeCount, which is %d", a.TotalMinNodeCount, a.TotalMaxNodeCount)
	case a.MinNodeCount > a.MaxNodeCount:
		o.Refusef("minNodeCount", "%d is above maxNodeCount, which is %d", a.MinNodeCount, a.MaxNodeCount)
	case a.MaxNodeCount == 0 && a.TotalMaxNodeCount == 0:
		o.Refusef("maxNodeCount", "either it or totalMaxNodeCount must be above 0")
	}
}

func completeManagement(o editor[container.NodeManagement]) {
	for _, flag := range managementFlags {
		if o.Creating() && o.IsNew() && !o.Named(flag) {
			o.Put(flag, true, "it is the default, but GKE takes an omitted flag for false")
		}
	}
	if o.Was().AutoUpgrade && !o.Now().AutoUpgrade {
		o.Warnf("autoUpgrade", "a cluster on a release channel may refuse to turn it off")
	}
}
