package nodepool

import (
	"google.golang.org/api/container/v1"

	"github.com/gcpupdate/gcpupdate/internal/engine"
)

type autoscaling = container.NodePoolAutoscaling

var managementFlags = []string{"autoRepair", "autoUpgrade"}

func scalingRules() []engine.Table {
	return []engine.Table{
		rules[autoscaling]{
			ClearsByMember: true,
			Required:       always[autoscaling]("enabled"),
			Filled: values{"locationPolicy": func(p *pool, a *autoscaling) bool {
				return a.Enabled && (a.LocationPolicy == "BALANCED" && !isSpot(p) || a.LocationPolicy == "ANY" && isSpot(p))
			}},
			KeptIf: func(a *autoscaling, field string) bool {
				return a.Enabled && (field == "maxNodeCount" || field == "totalMaxNodeCount")
			},
			Forbid: whileEnabled("autoscaling", func(a *autoscaling) bool { return a.Enabled },
				"minNodeCount", "maxNodeCount", "totalMinNodeCount", "totalMaxNodeCount", "locationPolicy", "autoprovisioned"),
			OneOf: [][]string{{"minNodeCount+maxNodeCount", "totalMinNodeCount+totalMaxNodeCount"}},
			Check: checkAutoscaling,
		},
		rules[container.NodeManagement]{
			ClearsByMember: true,
			OutputOnly:     []string{"upgradeOptions"},
			Required:       always[container.NodeManagement](managementFlags...),
			Resets:         engine.Each[any](true, managementFlags...),
			Check:          checkManagement,
		},
	}
}

func autoscales(p *pool) bool { return p.Autoscaling != nil && p.Autoscaling.Enabled }

func hasTotalLimits(p *pool) bool { return orEmpty(p.Autoscaling).TotalMaxNodeCount > 0 }

func isSpot(p *pool) bool { return p.Config != nil && (p.Config.Spot || p.Config.Preemptible) }

func checkAutoscaling(o object[autoscaling]) {
	switch a := o.Now(); {
	case !a.Enabled || !o.Changed("enabled", "minNodeCount", "maxNodeCount", "totalMinNodeCount", "totalMaxNodeCount"):
	case o.Has("minNodeCount", "maxNodeCount") && o.Has("totalMinNodeCount", "totalMaxNodeCount"): // The either/or has said so.
	case a.TotalMinNodeCount > a.TotalMaxNodeCount:
		o.Errorf("totalMinNodeCount", "%d is above totalMaxNodeCount, which is %d", a.TotalMinNodeCount, a.TotalMaxNodeCount)
	case a.MinNodeCount > a.MaxNodeCount:
		o.Errorf("minNodeCount", "%d is above maxNodeCount, which is %d", a.MinNodeCount, a.MaxNodeCount)
	case a.MaxNodeCount == 0 && a.TotalMaxNodeCount == 0:
		o.Errorf("maxNodeCount", "either it or totalMaxNodeCount must be above 0")
	}
}

func checkManagement(o object[container.NodeManagement]) {
	for _, flag := range managementFlags {
		if o.Creating() && !o.Named(flag) {
			o.Put(flag, true, "it is the default, but GKE takes an omitted flag for false")
		}
	}
	if o.Was().AutoUpgrade && !o.Now().AutoUpgrade {
		o.Warnf("autoUpgrade", "a cluster on a release channel may refuse to turn it off")
	}
}
