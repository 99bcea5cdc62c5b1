package nodepool

import (
	"slices"
	"strings"

	"google.golang.org/api/container/v1"

	"github.com/gcpupdate/gcpupdate/internal/schema"
)

const sandboxKey = "sandbox.gke.io/runtime"

// gkeTaints are the keys of the taints that GKE adds itself.
var gkeTaints = []string{
	sandboxKey, gpuTaint, "kubernetes.io/arch", "google.com/tpu",
	"cloud.google.com/gke-queued", "cloud.google.com/gke-quick-remove", "node.kubernetes.io/os",
}

func isGKELabel(key string) bool { return strings.HasPrefix(key, "goog-gke") }

func configTables() []schema.Table {
	return []schema.Table{
		schema.For(configRules),
		schema.For(driverRules),
		schema.For(func(t rules[container.NodeTaint]) {
			t.Field("key", "effect").Key()
			t.ServerAdds(func(t *container.NodeTaint) bool { return slices.Contains(gkeTaints, t.Key) })
		}),
		schema.For(func(t rules[container.BootDisk]) {
			t.Shape(schema.Top)
			t.Field("diskType", "sizeGb").Access(schema.Unclearable)
			t.Field("provisionedIops", "provisionedThroughput").Needed()
		}),
		schema.For(func(t rules[container.CustomImageConfig]) {
			t.Field("image", "imageProject").Access(schema.Unclearable)
		}),
		schema.For(func(t rules[container.AcceleratorConfig]) {
			t.Field("acceleratorType").Key()
			t.Field("gpuDriverInstallationConfig").Filled()
		}),
		schema.For(func(t rules[container.ConfidentialNodes]) {
			// A type alone turns the feature on, so beside one a false is a change.
			t.Field("enabled").Zero(func(_ *pool, c *container.ConfidentialNodes, _ bool) schema.Presence {
				return schema.If(c.ConfidentialInstanceType == "", schema.Harmless)
			})
			t.Complete(completeConfidential)
		}),
		schema.For(func(t rules[container.GcfsConfig]) { t.Shape(schema.Distinct) }), // A pool without it follows the cluster.
		schema.For(func(t rules[container.LoggingVariantConfig]) { t.Field("variant").Default("DEFAULT") }),
		schema.For(func(t rules[container.WorkloadMetadataConfig]) { t.Field("mode").RepeatedBy("nodeMetadata") }),
		schema.For(func(t rules[container.TaintConfig]) { t.Field("architectureTaintBehavior").Default("ARM") }),
		schema.For(func(t rules[container.ResourceManagerTags]) { t.Field("tags").AtMost(5) }),
		schema.For(func(t rules[container.ShieldedInstanceConfig]) {
			// Its false is a choice, which the zero of a field that is filled in would not be.
			t.Field("enableIntegrityMonitoring").Filled(true).
				Zero(func(*pool, *container.ShieldedInstanceConfig, bool) schema.Presence { return schema.Harmless })
		}),
		schema.For(func(t rules[container.ReservationAffinity]) {
			t.Field("consumeReservationType").Default("ANY_RESERVATION")
			t.Field("values").Unordered()
			t.Check(func(o object[container.ReservationAffinity]) {
				if o.Creating() && o.Now().ConsumeReservationType == "SPECIFIC_RESERVATION" {
					o.Require("key")
					o.Require("values")
				}
			})
		}),
		schema.For(func(t rules[container.SoleTenantConfig]) { t.Field("nodeAffinities").Unordered() }),
		schema.For(func(t rules[container.NodeAffinity]) { t.Field("values").Unordered() }),
		// On newer machines, zero asks for the number of disks that they come with.
		schema.For(func(t rules[container.EphemeralStorageLocalSsdConfig]) { t.Field("localSsdCount").Filled() }),
		schema.For(func(t rules[container.LocalNvmeSsdBlockConfig]) { t.Field("localSsdCount").Filled() }),
	}
}

func configRules(t rules[container.NodeConfig]) {
	t.Shape(schema.Top)
	t.ClearsByMember()
	t.Field("effectiveCgroupMode").Access(schema.OutputOnly)

	t.Field(
		"advancedMachineFeatures", "bootDiskKmsKey", "enableConfidentialStorage", "ephemeralStorageLocalSsdConfig", "gpuDirectConfig",
		"localNvmeSsdBlockConfig", "localSsdCount", "minCpuPlatform", "nodeGroup", "preemptible", "reservationAffinity", "sandboxConfig",
		"secondaryBootDiskUpdateStrategy", "shieldedInstanceConfig", "soleTenantConfig", "spot",
	).Access(schema.Immutable)
	t.Field("localSsdEncryptionMode").Access(schema.Immutable).Default("STANDARD_ENCRYPTION")
	t.Field("metadata").Access(schema.Immutable).ServerAdds(func(key string) bool { return key == "disable-legacy-endpoints" })
	t.Field("oauthScopes").Access(schema.Immutable).Unordered().Text(scope).Filled().ServerAdds(isGKEScope)
	t.Field("secondaryBootDisks").Access(schema.Immutable).Unordered()
	t.Field("serviceAccount").Access(schema.Immutable).Default("default").Filled("default")

	t.Field("machineType", "diskType", "diskSizeGb", "maxRunDuration", "consolidationDelay").Access(schema.Unclearable)
	t.Field("accelerators", "storagePools").Access(schema.Unclearable).Unordered()
	t.Field("bootDisk").Access(schema.Unclearable).Filled()
	t.Field("imageType").Access(schema.Unclearable).Text(imageType)
	t.Field("nodeImageConfig").Access(schema.Unclearable).
		FilledIf(func(_ *pool, c *container.NodeConfig) bool { return isStockImage(c.NodeImageConfig) })

	t.Field("labels").ServerAdds(func(key string) bool { return key == sandboxKey })
	t.Field("resourceLabels").ServerAdds(isGKELabel)
	t.Field("tags").Unordered()
	t.Field("workloadMetadataConfig").Protection()
	t.Complete(func(o editor[container.NodeConfig]) {
		ignoreStockImage(o)
		completeDisk(o)
	})
	t.Check(checkConfig)
}

func driverRules(t rules[container.GPUDriverInstallationConfig]) {
	type driver = container.GPUDriverInstallationConfig
	t.Field("gpuDriverVersion").Default("INSTALLATION_DISABLED").Filled("DEFAULT")
	t.Field("specificVersion").
		Forbidden(schema.When("gpuDriverVersion is not SPECIFIC", func(_ *pool, d *driver) bool { return d.GpuDriverVersion != "SPECIFIC" }), "gpuDriverVersion")
	t.Check(func(o object[driver]) {
		if o.Now().GpuDriverVersion == "SPECIFIC" && !o.Has("specificVersion") {
			o.Refusef("specificVersion", "is required, since gpuDriverVersion is SPECIFIC")
		}
	})
}
