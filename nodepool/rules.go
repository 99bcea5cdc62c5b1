package nodepool

import (
	"slices"

	"google.golang.org/api/container/v1"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

type (
	pool          = container.NodePool
	rules[T any]  = schema.Rules[pool, T]
	object[T any] = schema.Object[pool, T]
	editor[T any] = schema.Editor[pool, T]
)

var resourceSchema = schema.Declare[pool, Spec](schema.WholeBlocks, func() []schema.Table {
	return slices.Concat(poolTables(), configTables(), scalingTables(), upgradeTables(), kubeletTables(), linuxTables(), containerdTables())
})

func poolTables() []schema.Table {
	return []schema.Table{
		schema.For(poolRules),
		schema.For(networkRules),
		schema.For(func(t rules[container.NodeDrainConfig]) {
			t.ClearsByMember()
			t.Field("respectPdbDuringNodePoolDeletion").ClearedBy(false)
		}),
		schema.For(func(t rules[container.NodePoolMaintenancePolicy]) { t.ClearsByMember() }),
		schema.For(func(t rules[container.ExclusionUntilEndOfSupport]) {
			t.ClearsByMember()
			t.Field("enabled").ClearedBy(false)
			t.Field("startTime", "endTime").Access(schema.OutputOnly)
		}),
		schema.For(func(t rules[container.AdditionalNodeNetworkConfig]) {
			t.Field("network", "subnetwork").Text(nameOrPath)
		}),
		schema.For(func(t rules[container.AdditionalPodNetworkConfig]) {
			t.Field("subnetwork").Text(nameOrPath)
			t.Field("maxPodsPerNode").Filled()
			t.OneOf("networkAttachment", "subnetwork+secondaryPodRange")
		}),
	}
}

func poolRules(t rules[pool]) {
	t.Field("conditions", "etag", "instanceGroupUrls", "kubeletCertInfo", "podIpv4CidrSize", "selfLink", "status", "statusMessage", "updateInfo").
		Access(schema.OutputOnly)
	t.Field("name", "initialNodeCount").Access(schema.CreateOnly)
	t.Field("placementPolicy", "bestEffortProvisioning", "autopilotConfig").Access(schema.Immutable)
	t.Field("maxPodsConstraint").Access(schema.Immutable).Filled()
	t.Field("version").Access(schema.Unclearable).Text(version).OneWay("going back is a downgrade: put the old version in a Spec, with Builder.AllowDowngrade")
	t.Field("locations").Access(schema.Unclearable).Unordered()
	for _, g := range groups {
		for i := 0; g.disruption == gcpupdate.RecreatesNodes && i < len(g.routes); i++ {
			t.Field(g.routes[i].from).Note("It recreates the nodes when it changes.")
		}
	}
	t.Complete(completeSuccessor)
	t.Check(checkPool)
}

func networkRules(t rules[container.NodeNetworkConfig]) {
	t.Shape(schema.Top)
	t.ClearsByMember()
	t.Field("networkTierConfig", "podIpv4RangeUtilization").Access(schema.OutputOnly)
	t.Field("createPodRange").Access(schema.CreateOnly)
	t.Field("podCidrOverprovisionConfig", "acceleratorNetworkProfile", "additionalNodeNetworkConfigs", "additionalPodNetworkConfigs").Access(schema.Immutable)
	t.Field("network", "subnetwork").Access(schema.Immutable).Filled().Text(nameOrPath)
	t.Field("podRange").Access(schema.Immutable).Filled()
	t.Field("podIpv4CidrBlock").Access(schema.Immutable).Filled().Text(cidrBlock)
	t.Field("datapathProvider").Access(schema.Unclearable)
	t.Field("enablePrivateNodes").Access(schema.Unclearable).Filled(false).Zero(schema.Lost)
}

// whileEnabled is the reason for the fields that a block which is turned off cannot have. Their cause is "enabled".
func whileEnabled[T any](block string, enabled func(*T) bool) schema.Why[pool, T] {
	return schema.When(block+".enabled is not true", func(_ *pool, o *T) bool { return !enabled(o) })
}
