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
			{"locations/us-central1/clusters/c/nodePools", `{"autoscaling": {"enabled": true, "minNodeCount": 1, "maxNodeCount": 30},
				"upgradeSettings": {"strategy": "BLUE_GREEN", "blueGreenSettings": {"standardRolloutPolicy": {"batchNodeCount": 0}}}}`},
			{"locations/us-central1/clusters/c/nodePools", `{"upgradeSettings": {"maxSurge": 3, "maxUnavailable": 1}, "config": {
				"sandboxConfig": {"type": "GVISOR"}, "labels": {"x": "1"}, "taints": [{"key": "a", "value": "1", "effect": "NO_SCHEDULE"}],
				"kubeletConfig": {"cpuCfsQuota": false}, "linuxNodeConfig": {"swapConfig": {"enabled": true, "bootDiskProfile": {"swapSizePercent": 10}}}}}`},
		},
		prunable: []string{"config.labels", "config.taints", "config.resourceLabels", "config.linuxNodeConfig.sysctls"},
		vocabulary: &vocabulary{
			root: reflect.TypeFor[nodepool.Spec](),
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
		build: func(current *container.NodePool, desired, last *nodepool.Spec, prune []string) (*nodepool.Plan, error) {
			return nodepool.Builder{LastApplied: last, Prune: prune}.Build(current, desired)
		},
		create: nodepool.BuildCreate,
		parse:  nodepool.ParseSpec,
		dial: func(s *gcptest.Server) (client[nodepool.Spec, *nodepool.Plan], error) {
			c, err := nodepool.NewClient(t.Context(), s.Options()...)
			if err == nil {
				c.Options = hurried
			}
			return c, err
		},
	}.run(t)
}
