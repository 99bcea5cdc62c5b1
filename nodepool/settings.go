package nodepool

import (
	"strconv"
	"time"
)

// Surge returns the upgrade settings that add up to maxSurge nodes and take up to
// maxUnavailable away at a time. One of the two must be above 0.
func Surge(maxSurge, maxUnavailable int64) *UpgradeSettings {
	return &UpgradeSettings{Strategy: StrategySurge, MaxSurge: &maxSurge, MaxUnavailable: &maxUnavailable}
}

// BlueGreen returns the upgrade settings that drain the old nodes batch by batch.
// GKE waits batchSoak after each batch, and poolSoak before it deletes the old nodes.
func BlueGreen(batch Batch, batchSoak, poolSoak time.Duration) *UpgradeSettings {
	policy := &StandardRolloutPolicy{BatchSoakDuration: seconds(batchSoak)}
	if batch.byFraction {
		policy.BatchPercentage = &batch.fraction
	} else {
		policy.BatchNodeCount = &batch.nodes
	}
	return &UpgradeSettings{
		Strategy:          StrategyBlueGreen,
		BlueGreenSettings: &BlueGreenSettings{StandardRolloutPolicy: policy, NodePoolSoakDuration: seconds(poolSoak)},
	}
}

// A Batch is the size of a step of a blue-green upgrade. A size of 0 skips the drain phase.
type Batch struct {
	nodes      int64
	fraction   float64
	byFraction bool
}

// BatchNodes returns a batch of so many nodes.
func BatchNodes(n int64) Batch { return Batch{nodes: n} }

// BatchFraction returns a batch that is a fraction of the pool, from 0 to 1.
func BatchFraction(fraction float64) Batch { return Batch{fraction: fraction, byFraction: true} }

// AutoscaledBlueGreen returns the upgrade settings that cordon the old nodes, let
// the autoscaler replace them, and drain the rest after waitForDrain. The pool needs autoscaling.
func AutoscaledBlueGreen(waitForDrain time.Duration) *UpgradeSettings {
	return &UpgradeSettings{
		Strategy:          StrategyBlueGreen,
		BlueGreenSettings: &BlueGreenSettings{AutoscaledRolloutPolicy: &AutoscaledRolloutPolicy{WaitForDrainDuration: seconds(waitForDrain)}},
	}
}

// ShortLived returns the upgrade settings of flex-start and queued pools.
func ShortLived() *UpgradeSettings { return &UpgradeSettings{Strategy: StrategyShortLived} }

// AutoscalePerZone returns autoscaling with limits for each zone.
func AutoscalePerZone(minNodes, maxNodes int64) *Autoscaling {
	return &Autoscaling{Enabled: new(true), MinNodeCount: &minNodes, MaxNodeCount: &maxNodes}
}

// AutoscaleTotal returns autoscaling with limits for all zones together.
func AutoscaleTotal(minNodes, maxNodes int64) *Autoscaling {
	return &Autoscaling{Enabled: new(true), TotalMinNodeCount: &minNodes, TotalMaxNodeCount: &maxNodes}
}

// AutoscaleOff returns autoscaling that is turned off. Its limits are dropped.
func AutoscaleOff() *Autoscaling { return &Autoscaling{Enabled: new(false)} }

// seconds writes a protobuf duration. The division is one rounding, so the digits are those of d.
func seconds(d time.Duration) *string {
	return new(strconv.FormatFloat(float64(d)/float64(time.Second), 'f', -1, 64) + "s")
}
