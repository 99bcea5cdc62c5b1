package nodepool

import (
	"cmp"
	"slices"
	"time"

	"google.golang.org/api/container/v1"

	"github.com/gcpupdate/gcpupdate/internal/schema"
)

type (
	upgrade  = container.UpgradeSettings
	standard = container.StandardRolloutPolicy
)

func upgradeTables() []schema.Table {
	return []schema.Table{
		schema.For(upgradeRules),
		schema.For(batchRules),
		schema.For(func(t rules[container.BlueGreenSettings]) {
			t.Field("nodePoolSoakDuration").Default("3600s")
			t.Field("standardRolloutPolicy").FilledIf(func(_ *pool, s *container.BlueGreenSettings) bool {
				p := s.StandardRolloutPolicy
				return p != nil && p.BatchNodeCount == 1 && parseDuration(p.BatchSoakDuration) == 0
			})
			t.OneOf("standardRolloutPolicy", "autoscaledRolloutPolicy")
			t.Check(func(o object[container.BlueGreenSettings]) {
				if o.Changed("nodePoolSoakDuration") && parseDuration(o.Now().NodePoolSoakDuration) > week {
					o.Warnf("nodePoolSoakDuration", "GKE cuts all soaking off at 7 days")
				}
			})
		}),
		schema.For(func(t rules[container.AutoscaledRolloutPolicy]) {
			t.Shape(schema.Distinct)
			t.Field("waitForDrainDuration").Default("259200s")
			t.Check(func(o object[container.AutoscaledRolloutPolicy]) {
				if parseDuration(o.Now().WaitForDrainDuration) > week {
					o.Refusef("waitForDrainDuration", "is at most 7 days, which is 604800s")
				}
			})
		}),
	}
}

func upgradeRules(t rules[upgrade]) {
	surging := func(_ *pool, u *upgrade, _ bool) schema.Presence { return schema.If(surges(u), schema.Present) }
	notSurge := schema.When("the strategy is not SURGE", func(_ *pool, u *upgrade) bool { return u.Strategy == "BLUE_GREEN" || u.Strategy == "SHORT_LIVED" })
	notBlueGreen := schema.When("the strategy is not BLUE_GREEN", func(_ *pool, u *upgrade) bool { return surges(u) || u.Strategy == "SHORT_LIVED" })
	t.ClearsByMember()
	t.Field("strategy").Default("SURGE").ClearedBy("SURGE").
		FilledIf(func(p *pool, u *upgrade) bool { return u.Strategy == "SHORT_LIVED" && isShortLived(p) })
	t.Field("maxSurge").ClearedBy(1).SentAsZero(surging).Forbidden(notSurge, "strategy")
	t.Field("maxUnavailable").SentAsZero(surging).Forbidden(notSurge, "strategy")
	t.Field("blueGreenSettings").Forbidden(notBlueGreen, "strategy")
	t.Complete(completeSurge)
}

// A policy has one of the two sizes, so one that shows neither has a zero. The two zeros act alike.
func batchRules(t rules[standard]) {
	t.Shape(schema.Distinct)
	t.Field("batchNodeCount").Filled(1).Zero(func(_ *pool, p *standard, _ bool) schema.Presence {
		return schema.If(p.BatchPercentage == 0 && !slices.Contains(p.ForceSendFields, "BatchPercentage"), schema.Present)
	})
	t.Field("batchPercentage").Range(0, 1).Zero(func(_ *pool, p *standard, exact bool) schema.Presence {
		return schema.If(p.BatchNodeCount == 0 && !exact, schema.Negligible)
	})
	t.Field("batchSoakDuration").Default("0s")
	t.OneOf("batchNodeCount", "batchPercentage")
	t.Complete(completeBatch)
}

const week = 7 * 24 * time.Hour

// parseDuration reads a duration whose form has been checked. One that overflows counts as the longest.
func parseDuration(s string) time.Duration {
	d, err := time.ParseDuration(cmp.Or(s, "0s"))
	if err != nil {
		return 1<<63 - 1
	}
	return d
}

func surges(u *upgrade) bool {
	return u.Strategy == "" || u.Strategy == "SURGE" || u.Strategy == "NODE_POOL_UPDATE_STRATEGY_UNSPECIFIED"
}

// isShortLived reports whether GKE forces the strategy SHORT_LIVED on the pool.
func isShortLived(p *pool) bool { return isFlexStart(p) || isQueued(p) }

func rollsByAutoscaler(p *pool) bool {
	u := p.UpgradeSettings
	return u != nil && u.Strategy == "BLUE_GREEN" && u.BlueGreenSettings != nil && u.BlueGreenSettings.AutoscaledRolloutPolicy != nil
}

func completeSurge(o editor[upgrade]) {
	switch u := o.Now(); {
	case !surges(u):
	case u.MaxSurge+u.MaxUnavailable > 100:
		o.Warnf("maxSurge", "GKE upgrades at most 100 nodes at a time")
	case u.MaxSurge+u.MaxUnavailable > 0:
	case !o.Named("maxSurge") && (o.IsNew() || !surges(o.Was()) || !o.Named("maxUnavailable")):
		o.Put("maxSurge", 1, "SURGE needs a setting above 0, and this is GKE's default")
	default:
		o.Refusef("maxSurge", "it and maxUnavailable would both be 0, so no node could be upgraded: raise one of them")
	}
}

func completeBatch(o editor[standard]) {
	switch p := o.Now(); {
	case !o.Has("batchNodeCount", "batchPercentage"):
		o.Put("batchNodeCount", 1, "a policy needs a batch size, and this is GKE's default")
	case p.BatchNodeCount == 0 && p.BatchPercentage == 0 && (o.IsNew() || o.Was().BatchNodeCount > 0 || o.Was().BatchPercentage > 0):
		o.Warnf("", "a batch of 0 skips the drain phase, so Pods are later deleted without regard to their disruption budgets")
	}
}
