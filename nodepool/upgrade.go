package nodepool

import (
	"cmp"
	"slices"
	"time"

	"google.golang.org/api/container/v1"

	"github.com/gcpupdate/gcpupdate/internal/engine"
)

type (
	upgrade  = container.UpgradeSettings
	standard = container.StandardRolloutPolicy
)

func upgradeRules() []engine.Table {
	surging := func(_ *pool, u *upgrade, _ bool) engine.Presence { return engine.If(surges(u), engine.Present) }
	return []engine.Table{
		rules[upgrade]{
			ClearsByMember: true,
			Required:       zeros[upgrade]{"maxSurge": surging, "maxUnavailable": surging},
			Defaults:       values{"strategy": "SURGE"},
			Resets:         values{"strategy": "SURGE", "maxSurge": 1},
			Filled:         values{"strategy": func(p *pool, u *upgrade) bool { return u.Strategy == "SHORT_LIVED" && isShortLived(p) }},
			Forbid: []forbid[upgrade]{{
				Fields: []string{"maxSurge", "maxUnavailable"},
				Cause:  []string{"strategy"},
				Why: engine.When("the strategy is not SURGE", func(_ *pool, u *upgrade) bool {
					return u.Strategy == "BLUE_GREEN" || u.Strategy == "SHORT_LIVED"
				}),
			}, {
				Fields: []string{"blueGreenSettings"},
				Cause:  []string{"strategy"},
				Why:    engine.When("the strategy is not BLUE_GREEN", func(_ *pool, u *upgrade) bool { return surges(u) || u.Strategy == "SHORT_LIVED" }),
			}},
			Check: checkSurge,
		},
		rules[container.BlueGreenSettings]{
			Defaults: values{"nodePoolSoakDuration": "3600s"},
			Filled: values{"standardRolloutPolicy": func(_ *pool, s *container.BlueGreenSettings) bool {
				p := s.StandardRolloutPolicy
				return p != nil && p.BatchNodeCount == 1 && parseDuration(p.BatchSoakDuration) == 0
			}},
			OneOf: [][]string{{"standardRolloutPolicy", "autoscaledRolloutPolicy"}},
			Check: func(o object[container.BlueGreenSettings]) {
				if o.Changed("nodePoolSoakDuration") && parseDuration(o.Now().NodePoolSoakDuration) > week {
					o.Warnf("nodePoolSoakDuration", "GKE cuts all soaking off at 7 days")
				}
			},
		},
		rules[standard]{
			Distinct: true,
			Ranges:   ranges{"batchPercentage": {0, 1}},
			Defaults: values{"batchSoakDuration": "0s"},
			Filled:   values{"batchNodeCount": 1},
			// A policy has one of the two sizes, so one that shows neither has a zero. The two zeros act alike.
			Zeros: zeros[standard]{
				"batchNodeCount": func(_ *pool, p *standard, _ bool) engine.Presence {
					return engine.If(p.BatchPercentage == 0 && !slices.Contains(p.ForceSendFields, "BatchPercentage"), engine.Present)
				},
				"batchPercentage": func(_ *pool, p *standard, exact bool) engine.Presence {
					return engine.If(p.BatchNodeCount == 0 && !exact, engine.Negligible)
				},
			},
			OneOf: [][]string{{"batchNodeCount", "batchPercentage"}},
			Check: checkBatch,
		},
		rules[container.AutoscaledRolloutPolicy]{
			Distinct: true,
			Defaults: values{"waitForDrainDuration": "259200s"},
			Check: func(o object[container.AutoscaledRolloutPolicy]) {
				if parseDuration(o.Now().WaitForDrainDuration) > week {
					o.Errorf("waitForDrainDuration", "is at most 7 days, which is 604800s")
				}
			},
		},
	}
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

func checkSurge(o object[upgrade]) {
	switch u := o.Now(); {
	case !surges(u):
	case u.MaxSurge+u.MaxUnavailable > 100:
		o.Warnf("maxSurge", "GKE upgrades at most 100 nodes at a time")
	case u.MaxSurge+u.MaxUnavailable > 0:
	case !o.Named("maxSurge") && (o.IsNew() || !surges(o.Was()) || !o.Named("maxUnavailable")):
		o.Put("maxSurge", 1, "SURGE needs a setting above 0, and this is GKE's default")
	default:
		o.Errorf("maxSurge", "it and maxUnavailable would both be 0, so no node could be upgraded: raise one of them")
	}
}

func checkBatch(o object[standard]) {
	switch p := o.Now(); {
	case !o.Has("batchNodeCount", "batchPercentage"):
		o.Put("batchNodeCount", 1, "a policy needs a batch size, and this is GKE's default")
	case p.BatchNodeCount == 0 && p.BatchPercentage == 0 && (o.IsNew() || o.Was().BatchNodeCount > 0 || o.Was().BatchPercentage > 0):
		o.Warnf("", "a batch of 0 skips the drain phase, so Pods are later deleted without regard to their disruption budgets")
	}
}
