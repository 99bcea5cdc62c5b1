package invariants

import (
	"reflect"
	"testing"

	"google.golang.org/api/container/v1"

	"github.com/gcpupdate/gcpupdate/gcptest"
	"github.com/gcpupdate/gcpupdate/nodepool"
)

var poolDefaults = map[string]string{
	"cpuCfsQuota": "true", "variant": "default", "architectureTaintBehavior": "arm", "consumeReservationType": "any_reservation", "localSsdEncryptionMode": "standard_encryption",
	"cpuManagerPolicy": "none", "cpuCfsQuotaPeriod": "100ms", "containerLogMaxFiles": "5", "containerLogMaxSize": "10mi", "containerLogMaxWorkers": "1",
	"containerLogMonitorInterval": "10", "imageGcHighThresholdPercent": "85", "imageGcLowThresholdPercent": "80", "imageMinimumGcAge": "2m",
	"shutdownGracePeriodSeconds": "30", "policy": "none do_not_enforce_signed_modules", "scope": "container", "maxContainerRestartPeriod": "300",
	"transparentHugepageEnabled": "transparent_hugepage_enabled_madvise", "transparentHugepageDefrag": "transparent_hugepage_defrag_madvise",
	"cgroupMode": "cgroup_mode_v2", "dmaEntryLimit": "65535", "dialTimeout": "30", "gpuDriverVersion": "installation_disabled",
}

func TestNodePool(t *testing.T) {
	t.Parallel()
	subject[container.NodePool, nodepool.Spec, *nodepool.Plan]{
		pkg: "nodepool",
		seeds: []seed{
			{"locations/us-central1-a/clusters/c/nodePools", `{}`},
			{"locations/us-central1-a/clusters/c/nodePools", `{"config": {"resourceLabels": {"x": "1"},
				"containerdConfig": {"registryHosts": [{"server": "a", "hosts": [{"host": "a"}, {"host": "b"}]}, {"hosts": [{}]}]},
				"linuxNodeConfig": {"customNodeInit": {"initScript": {"gcsUri": "a", "args": ["a", "b"]}}}}}`},
			{"locations/us-central1/clusters/c/nodePools", `{"autoscaling": {"enabled": true, "minNodeCount": 1, "maxNodeCount": 30},
				"upgradeSettings": {"strategy": "BLUE_GREEN", "blueGreenSettings": {"standardRolloutPolicy": {"batchNodeCount": 0}}}}`},
			{"locations/us-central1/clusters/c/nodePools", `{"upgradeSettings": {"maxSurge": 3, "maxUnavailable": 1}, "config": {
				"sandboxConfig": {"type": "GVISOR"}, "labels": {"x": "1", "y": "2"}, "tags": ["a", "b"], "taints": [{"key": "a", "value": "1", "effect": "NO_SCHEDULE"}],
				"kubeletConfig": {"cpuCfsQuota": false}, "linuxNodeConfig": {"swapConfig": {"enabled": true, "bootDiskProfile": {"swapSizePercent": 10}}}}}`},
		},
		prunable: []string{"config.labels", "config.taints", "config.resourceLabels", "config.linuxNodeConfig.sysctls"},
		vocabulary: &vocabulary{
			root:        reflect.TypeFor[nodepool.Spec](),
			constraints: wrongPools, impossible: impossiblePools, exclusive: contradictoryPools,
			immutable: anyOf(`placementPolicy bestEffortProvisioning autopilotConfig maxPodsConstraint podCidrOverprovisionConfig acceleratorNetworkProfile
				additional\w+NetworkConfigs network subnetwork podRange podIpv4CidrBlock advancedMachineFeatures bootDiskKmsKey enableConfidentialStorage ephemeralStorage\w*Config
				gpuDirectConfig localNvmeSsdBlockConfig localSsd\w+ minCpuPlatform nodeGroup preemptible reservationAffinity sandboxConfig secondaryBootDisk\w+
				shieldedInstanceConfig soleTenantConfig spot metadata oauthScopes serviceAccount`),
			unclearable: anyOf(`version locations machineType diskType diskSizeGb bootDisk maxRunDuration consolidationDelay accelerators storagePools imageType
				nodeImageConfig datapathProvider enablePrivateNodes`),
			values: map[string][]any{
				"Spec.name": {"it"}, "version": {"1.33", "1.34", "1.34.5", "1.35.1-gke.7"}, "locations": {"us-central1-a", "us-central1-b"},
				"imageType": {"cos_containerd", "UBUNTU_CONTAINERD"}, "oauthScopes": {"https://www.googleapis.com/auth/cloud-platform"},
				"RegistryHeader.value": {"made-up-secret-1", "made-up-secret-2"}, "subnetwork": {"a", "projects/demo/regions/us-central1/subnetworks/b"},
				"machineType": {"e2-standard-4", "n2d-highmem-8", "n1-standard-2", "a"}, "diskType": {"pd-ssd", "hyperdisk-balanced"},
				"cpuManagerPolicy": {"none", "static", ""}, "cpuCfsQuotaPeriod": {"100ms", "50ms"}, "podPidsLimit": {0, 2048},
				"containerLogMaxFiles": {0, 5, 7}, "containerLogMaxSize": {"10Mi", "50Mi", ""}, "containerLogMonitorInterval": {"10s", "30s"},
				"imageGcHighThresholdPercent": {0, 82, 85}, "imageGcLowThresholdPercent": {0, 50, 80},
				"imageMinimumGcAge": {"2m", "1m"}, "imageMaximumGcAge": {"0s", "1h"}, "maxContainerRestartPeriod": {"300s", "10s"},
				"TopologyManager.policy": {"none", "restricted"}, "scope": {"container", "pod"}, "MemoryManager.policy": {"None", "Static"},
				"dmaEntryLimit": {0, 65535, 70000}, "nodeAttachedDiskIoScheduler": {"bfq"}, "nodeSystemIoScheduler": {"kyber"},
				"imagefsAvailable": {"10%", "20%", "5s"}, "imagefsInodesFree": {"10%", "5s"}, "memoryAvailable": {"10%", "1Gi", "5s"},
				"nodefsAvailable": {"10%", "5s"}, "nodefsInodesFree": {"10%", "5s"}, "pidAvailable": {"10%", "5s"},
			},
			companions: map[string][]object{
				"Taint":                             choices(`{"key": "a", "effect": "NO_SCHEDULE"}`, `{"key": "b", "effect": "NO_EXECUTE"}`),
				"Autoscaling":                       choices(`{"enabled": true}`, `{"enabled": true, "maxNodeCount": 30}`, `{"enabled": true, "totalMaxNodeCount": 30}`),
				"UpgradeSettings.blueGreenSettings": choices(`{"strategy": "BLUE_GREEN"}`), "SwapConfig": choices(`{"enabled": true}`),
				"LRUGen": choices(`{"enabled": true}`), "PrivateRegistryAccessConfig": choices(`{"enabled": true}`),
				"GPUDriverInstallationConfig.specificVersion": choices(`{"gpuDriverVersion": "SPECIFIC"}`),
				"CustomImageConfig":                           choices(`{"image": "mine", "imageProject": "demo"}`),
			},
		},
		builder: func(last *nodepool.Spec, prune, overrule []string) builder[container.NodePool, nodepool.Spec, *nodepool.Plan] {
			return nodepool.Builder{LastApplied: last, Prune: prune, Overrule: overrule}
		},
		predict: (*nodepool.Plan).Predict,
		parse:   nodepool.ParseSpec,
		dial: func(s *gcptest.Server) (client[nodepool.Spec, *nodepool.Plan], error) {
			c, err := nodepool.NewClient(t.Context(), s.Options()...)
			if err == nil {
				c.Options = hurried
			}
			return c, err
		},
	}.run(t)
}

var wrongPools = constraints(`
	autoscaling: !enabled minNodeCount|maxNodeCount|totalMinNodeCount|totalMaxNodeCount|autoprovisioned|locationPolicy
	autoscaling: enabled !maxNodeCount|totalMaxNodeCount
	autoscaling: minNodeCount>maxNodeCount
	autoscaling: totalMinNodeCount>totalMaxNodeCount
	resource: upgradeSettings.blueGreenSettings.autoscaledRolloutPolicy !autoscaling.enabled
	upgradeSettings: blueGreenSettings !strategy=BLUE_GREEN
	upgradeSettings: strategy=SURGE !maxSurge|maxUnavailable
	swapConfig: !enabled encryptionConfig|bootDiskProfile|ephemeralLocalSsdProfile|dedicatedLocalSsdProfile
	lruGen: !enabled minTtlMs
	privateRegistryAccessConfig: !enabled certificateAuthorityDomainConfig
	gpuDriverInstallationConfig: gpuDriverVersion=SPECIFIC !specificVersion
	gpuDriverInstallationConfig: !gpuDriverVersion=SPECIFIC specificVersion
	reservationAffinity: consumeReservationType=SPECIFIC.* !key
	reservationAffinity: consumeReservationType=SPECIFIC.* !values
	kubeletConfig: maxParallelImagePulls=1|30
	kubeletConfig: containerLogMaxWorkers>10
	kubeletConfig: imageGcLowThresholdPercent>imageGcHighThresholdPercent
	evictionSoft: imagefsAvailable=10%
	evictionSoft|evictionMinimumReclaim: ` + signals + `=.*s
	evictionSoft: memoryAvailable=.*%
	evictionMinimumReclaim: ` + signals + `=20%|.*Gi
	evictionSoftGracePeriod: ` + signals + `=.*%|.*Gi
	hosts: dialTimeout>180`)

const signals = "imagefsAvailable|imagefsInodesFree|memoryAvailable|nodefsAvailable|nodefsInodesFree|pidAvailable"

var impossiblePools = constraints(`
	resource: nodeCount=.* autoscaling.enabled
	resource: config.flexStart|queuedProvisioning.enabled upgradeSettings !upgradeSettings.strategy=SHORT_LIVED
	resource: version</was.version
	upgradeSettings: strategy=BLUE_GREEN|SHORT_LIVED maxSurge|maxUnavailable
	config: diskType:outside:bootDisk.diskType diskType:outside:/was.config.diskType bootDisk.diskType:outside:/was.config.diskType
	config: diskSizeGb:outside:bootDisk.sizeGb diskSizeGb:outside:/was.config.diskSizeGb bootDisk.sizeGb:outside:/was.config.diskSizeGb`)

var contradictoryPools = constraints(`
	autoscaling: minNodeCount|maxNodeCount totalMinNodeCount|totalMaxNodeCount
	blueGreenSettings: standardRolloutPolicy|autoscaledRolloutPolicy:several
	standardRolloutPolicy: batchNodeCount=.* batchPercentage=.*
	swapConfig: bootDiskProfile|ephemeralLocalSsdProfile|dedicatedLocalSsdProfile:several
	\w+Profile: swapSizeGib=.* swapSizePercent=.*
	initScript: gcsUri|gcsGeneration gcpSecretManagerSecretUri
	additionalPodNetworkConfigs: networkAttachment subnetwork|secondaryPodRange`)
