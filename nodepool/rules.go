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
	driver        = container.GPUDriverInstallationConfig
	rules[T any]  = engine.Rules[pool, T]
	forbid[T any] = engine.Forbid[pool, T]
	zeros[T any]  = map[string]engine.Zero[pool, T]
	object[T any] = engine.Object[pool, T]
	texts         = map[string]engine.Text
	values        = map[string]any
	ranges        = map[string][2]float64
)

var schema = sync.OnceValue(func() *engine.Schema {
	return engine.NewSchema[pool, Spec](true, slices.Concat(poolRules(), scalingRules(), upgradeRules(), kubeletRules(), linuxRules(), containerdRules())...)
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
				"localNvmeSsdBlockConfig", "localSsdCount", "localSsdEncryptionMode", "metadata", "minCpuPlatform", "nodeGroup",
				"preemptible", "reservationAffinity", "sandboxConfig", "secondaryBootDisks", "secondaryBootDiskUpdateStrategy", "serviceAccount",
				"shieldedInstanceConfig", "soleTenantConfig", "spot",
			},
			Unclearable: []string{
				"machineType", "diskType", "diskSizeGb", "bootDisk", "storagePools", "imageType", "nodeImageConfig", "accelerators",
				"maxRunDuration", "consolidationDelay",
			},
			// checkScopes keeps oauthScopes from changing.
			Protected: []string{"workloadMetadataConfig", "oauthScopes"},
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
				"oauthScopes":    isGKEScope,
			},
			Check: checkConfig,
		},
		rules[container.NodeTaint]{
			Key:    []string{"key", "effect"},
			Spared: func(t *container.NodeTaint) bool { return slices.Contains(gkeTaints, t.Key) },
		},
		rules[container.BootDisk]{Top: true, Unclearable: []string{"diskType", "sizeGb"}, Kept: []string{"provisionedIops", "provisionedThroughput"}},
		rules[container.CustomImageConfig]{Unclearable: []string{"image", "imageProject"}},
		rules[container.AcceleratorConfig]{Key: []string{"acceleratorType"}, Filled: serverChosen("gpuDriverInstallationConfig")},
		rules[driver]{
			Defaults: values{"gpuDriverVersion": "INSTALLATION_DISABLED"},
			Filled:   values{"gpuDriverVersion": "DEFAULT"},
			Forbid: []forbid[driver]{{
				Fields: []string{"specificVersion"},
				Cause:  []string{"gpuDriverVersion"},
				Why:    engine.When("gpuDriverVersion is not SPECIFIC", func(_ *pool, d *driver) bool { return d.GpuDriverVersion != "SPECIFIC" }),
			}},
			Check: func(o object[driver]) {
				if o.Now().GpuDriverVersion == "SPECIFIC" && !o.Has("specificVersion") {
					o.Errorf("specificVersion", "is required, since gpuDriverVersion is SPECIFIC")
				}
			},
		},
		rules[container.ConfidentialNodes]{
			// A type alone turns the feature on, so beside one a false is a change.
			Zeros: zeros[container.ConfidentialNodes]{"enabled": func(_ *pool, c *container.ConfidentialNodes, _ bool) engine.Presence {
				return engine.If(c.ConfidentialInstanceType == "", engine.Harmless)
			}},
			Check: checkConfidential,
		},
		// A pool without it follows the cluster.
		rules[container.GcfsConfig]{Distinct: true},
		rules[container.LoggingVariantConfig]{Defaults: values{"variant": "DEFAULT"}},
		rules[container.TaintConfig]{Defaults: values{"architectureTaintBehavior": "ARM"}},
		rules[container.ShieldedInstanceConfig]{
			// Its false is a choice, which a filled-in zero would not be.
			Filled: values{"enableIntegrityMonitoring": true},
			Zeros:  zeros[container.ShieldedInstanceConfig]{"enableIntegrityMonitoring": harmless[container.ShieldedInstanceConfig]},
		},
		rules[container.ReservationAffinity]{
			Sets: []string{"values"}, Defaults: values{"consumeReservationType": "ANY_RESERVATION"},
			Check: func(o object[container.ReservationAffinity]) {
				if o.Creating() && o.Now().ConsumeReservationType == "SPECIFIC_RESERVATION" {
					o.Require("key")
					o.Require("values")
				}
			},
		},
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
		rules[container.AdditionalPodNetworkConfig]{
			Texts: texts{"subnetwork": nameOrPath}, Filled: serverChosen("maxPodsPerNode"),
			OneOf: [][]string{{"networkAttachment", "subnetwork+secondaryPodRange"}},
		},
	}
}

func harmless[T any](*pool, *T, bool) engine.Presence { return engine.Harmless }

// withDefaults gives a table the defaults of fields whose zero GKE takes for none.
func withDefaults[T any](table rules[T], defaults values) rules[T] {
	if table.Defaults == nil {
		table.Defaults = values{}
	}
	if table.Zeros == nil {
		table.Zeros = zeros[T]{}
	}
	for field, value := range defaults {
		table.Defaults[field], table.Zeros[field] = value, harmless[T]
	}
	return table
}

// whileEnabled makes fields invalid in a block that is turned off.
func whileEnabled[T any](block string, enabled func(*T) bool, fields ...string) []forbid[T] {
	why := engine.When(block+".enabled is not true", func(_ *pool, o *T) bool { return !enabled(o) })
	return []forbid[T]{{Fields: fields, Cause: []string{"enabled"}, Why: why}}
}
