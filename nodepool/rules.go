package nodepool

import (
	"slices"
	"strings"
	"sync"

	"google.golang.org/api/container/v1"

	"github.com/gcpupdate/gcpupdate/internal/engine"
)

type (
	pool          = container.NodePool
	rules[T any]  = engine.Rules[pool, T]
	forbid[T any] = engine.Forbid[pool, T]
	zeros[T any]  = map[string]engine.Zero[pool, T]
	object[T any] = engine.Object[pool, T]
	texts         = map[string]engine.Text
	values        = map[string]any
	ranges        = map[string][2]float64
)

var schema = sync.OnceValue(func() *engine.Schema {
	return engine.NewSchema[pool, Spec](true, slices.Concat(poolRules(), scalingRules(), upgradeRules(), systemRules())...)
})

const sandboxKey = "sandbox.gke.io/runtime"

// gkeTaints are the keys of the taints that GKE adds itself.
var gkeTaints = []string{
	sandboxKey, "nvidia.com/gpu", "kubernetes.io/arch", "google.com/tpu",
	"cloud.google.com/gke-queued", "cloud.google.com/gke-quick-remove", "node.kubernetes.io/os",
}

func isGKELabel(key string) bool { return strings.HasPrefix(key, "goog-gke") }

// always returns the table of fields that are sent even when they are zero.
func always[T any](fields ...string) zeros[T] {
	return engine.Each[engine.Zero[pool, T]](engine.Always, fields...)
}

func serverChosen(fields ...string) values { return engine.Each[any](engine.Anything, fields...) }

func poolRules() []engine.Table {
	return []engine.Table{
		rules[pool]{
			Top: true,
			OutputOnly: []string{
				"conditions", "etag", "instanceGroupUrls", "kubeletCertInfo", "podIpv4CidrSize", "selfLink", "status", "statusMessage", "updateInfo",
			},
			CreateOnly:  []string{"name", "initialNodeCount"},
			Immutable:   []string{"maxPodsConstraint", "placementPolicy", "bestEffortProvisioning", "autopilotConfig"},
			Unclearable: []string{"version", "locations"},
			Sets:        []string{"locations"},
			Texts:       texts{"version": version},
			Filled:      serverChosen("maxPodsConstraint"),
			Check:       checkPool,
		},
		rules[container.NodeConfig]{
			Top: true, ClearsByMember: true,
			OutputOnly: []string{"effectiveCgroupMode"},
			Immutable: []string{
				"advancedMachineFeatures", "bootDiskKmsKey", "enableConfidentialStorage", "ephemeralStorageLocalSsdConfig", "gpuDirectConfig",
				"localNvmeSsdBlockConfig", "localSsdCount", "localSsdEncryptionMode", "metadata", "minCpuPlatform", "nodeGroup", "oauthScopes",
				"preemptible", "reservationAffinity", "sandboxConfig", "secondaryBootDisks", "secondaryBootDiskUpdateStrategy", "serviceAccount",
				"shieldedInstanceConfig", "soleTenantConfig", "spot",
			},
			Unclearable: []string{
				"machineType", "diskType", "diskSizeGb", "bootDisk", "storagePools", "imageType", "nodeImageConfig", "accelerators",
				"maxRunDuration", "consolidationDelay",
			},
			Protected: []string{"workloadMetadataConfig"},
			Sets:      []string{"oauthScopes", "tags", "storagePools", "accelerators", "secondaryBootDisks"},
			Texts:     texts{"imageType": imageType, "oauthScopes": scope},
			Defaults:  values{"serviceAccount": "default", "localSsdEncryptionMode": "STANDARD_ENCRYPTION"},
			Filled: values{
				"oauthScopes": engine.Anything, "bootDisk": engine.Anything, "serviceAccount": "default",
				"nodeImageConfig": func(_ *pool, c *container.NodeConfig) bool { return isStockImage(c.NodeImageConfig) },
			},
			Spare: map[string]func(string) bool{
				"labels":         func(key string) bool { return key == sandboxKey },
				"resourceLabels": isGKELabel,
				"metadata":       func(key string) bool { return key == "disable-legacy-endpoints" },
				"oauthScopes": func(s string) bool {
					return s == scopeRoot+"logging.write" || strings.HasPrefix(s, scopeRoot+"monitoring")
				},
			},
			Check: checkConfig,
		},
		rules[container.NodeTaint]{
			Key:    []string{"key", "effect"},
			Spared: func(t *container.NodeTaint) bool { return slices.Contains(gkeTaints, t.Key) },
		},
		rules[container.BootDisk]{Top: true, Unclearable: []string{"diskType", "sizeGb", "provisionedIops", "provisionedThroughput"}},
		rules[container.CustomImageConfig]{Unclearable: []string{"image", "imageProject"}},
		rules[container.AcceleratorConfig]{Key: []string{"acceleratorType"}, Filled: serverChosen("gpuDriverInstallationConfig")},
		rules[container.GPUDriverInstallationConfig]{Filled: values{"gpuDriverVersion": "DEFAULT"}},
		// A pool without it follows the cluster.
		rules[container.GcfsConfig]{Distinct: true},
		rules[container.LoggingVariantConfig]{Defaults: values{"variant": "DEFAULT"}},
		rules[container.TaintConfig]{Defaults: values{"architectureTaintBehavior": "ARM"}},
		rules[container.ShieldedInstanceConfig]{
			// Its false is a choice, which a filled-in zero would not be.
			Filled: values{"enableIntegrityMonitoring": true},
			Zeros:  zeros[container.ShieldedInstanceConfig]{"enableIntegrityMonitoring": harmless[container.ShieldedInstanceConfig]},
		},
		rules[container.ReservationAffinity]{Sets: []string{"values"}, Defaults: values{"consumeReservationType": "ANY_RESERVATION"}},
		rules[container.SoleTenantConfig]{Sets: []string{"nodeAffinities"}},
		rules[container.NodeAffinity]{Sets: []string{"values"}},
		// On newer machines, zero asks for the number of disks that they come with.
		rules[container.EphemeralStorageLocalSsdConfig]{Filled: serverChosen("localSsdCount")},
		rules[container.LocalNvmeSsdBlockConfig]{Filled: serverChosen("localSsdCount")},
		rules[container.NodeDrainConfig]{ClearsByMember: true, Resets: values{"respectPdbDuringNodePoolDeletion": false}},
		rules[container.NodePoolMaintenancePolicy]{ClearsByMember: true},
		rules[container.ExclusionUntilEndOfSupport]{ClearsByMember: true, OutputOnly: []string{"startTime", "endTime"}, Resets: values{"enabled": false}},
		rules[container.NodeNetworkConfig]{
			Top: true, ClearsByMember: true,
			OutputOnly: []string{"networkTierConfig", "podIpv4RangeUtilization"},
			CreateOnly: []string{"createPodRange"},
			Immutable: []string{
				"network", "subnetwork", "podRange", "podIpv4CidrBlock", "podCidrOverprovisionConfig", "acceleratorNetworkProfile",
				"additionalNodeNetworkConfigs", "additionalPodNetworkConfigs",
			},
			Unclearable: []string{"enablePrivateNodes", "datapathProvider"},
			Texts:       texts{"network": nameOrPath, "subnetwork": nameOrPath, "podIpv4CidrBlock": cidrBlock},
			Zeros:       zeros[container.NodeNetworkConfig]{"enablePrivateNodes": engine.Lost[pool, container.NodeNetworkConfig]},
			Filled: values{
				"network": engine.Anything, "subnetwork": engine.Anything, "podRange": engine.Anything, "podIpv4CidrBlock": engine.Anything,
				"enablePrivateNodes": false,
			},
		},
		rules[container.AdditionalNodeNetworkConfig]{Texts: texts{"network": nameOrPath, "subnetwork": nameOrPath}},
		rules[container.AdditionalPodNetworkConfig]{Texts: texts{"subnetwork": nameOrPath}, Filled: serverChosen("maxPodsPerNode")},
	}
}

func harmless[T any](*pool, *T, bool) engine.Presence { return engine.Harmless }
