package nodepool

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

func kubeletSpec(members string) string { return "config: {kubeletConfig: {" + members + "}}" }

func linuxSpec(members string) string { return "config: {linuxNodeConfig: {" + members + "}}" }

func TestDefaultsRollNothing(t *testing.T) {
	const l4 = "config: {accelerators: [{acceleratorType: l4, acceleratorCount: '1'"
	const host = "config: {containerdConfig: {registryHosts: [{server: s, hosts: [{host: h"
	suite.Run(t, cases{
		{Name: "kubelet", Spec: kubeletSpec(`cpuManagerPolicy: none, cpuCfsQuotaPeriod: 0.1s, containerLogMaxFiles: 5, containerLogMaxSize: 10240Ki,
			containerLogMaxWorkers: 1, containerLogMonitorInterval: 10s, imageGcHighThresholdPercent: 85, imageGcLowThresholdPercent: 80,
			imageMinimumGcAge: 2m0s, imageMaximumGcAge: 0s, evictionMaxPodGracePeriodSeconds: 0, singleProcessOomKill: false,
			topologyManager: {policy: none, scope: container}, memoryManager: {policy: None}, crashLoopBackOff: {maxContainerRestartPeriod: 5m},
			evictionMinimumReclaim: {memoryAvailable: 0%}`)},
		{Name: "a zero stands for the default", Spec: kubeletSpec("cpuManagerPolicy: '', containerLogMaxFiles: 0, podPidsLimit: 0, imageMinimumGcAge: ''")},
		{Name: "a stored default meets null", Current: kubeletSpec("containerLogMaxFiles: 5"), Spec: kubeletSpec("containerLogMaxFiles: null")},
		{Name: "shutdown", Current: "config: {spot: true}", Spec: kubeletSpec("shutdownGracePeriodSeconds: 30, shutdownGracePeriodCriticalPodsSeconds: 15"),
			Ambiguous: "config.kubeletConfig.shutdownGracePeriodCriticalPodsSeconds"},
		{Name: "Linux", Spec: linuxSpec(`transparentHugepageEnabled: TRANSPARENT_HUGEPAGE_ENABLED_MADVISE, transparentHugepageDefrag: TRANSPARENT_HUGEPAGE_DEFRAG_MADVISE,
			nodeKernelModuleLoading: {policy: DO_NOT_ENFORCE_SIGNED_MODULES}, nodeVfioConfig: {dmaEntryLimit: 65535}, hugepages: {hugepageSize2m: 0},
			swapConfig: {enabled: false}, accurateTimeConfig: {enablePtpKvmTimeSync: false}, kernelOverrides: {lruGen: {enabled: false}}`)},
		{Name: "the cgroup mode in effect", Spec: linuxSpec("cgroupMode: CGROUP_MODE_V2")},
		{Name: "which goes along with a change", Spec: linuxSpec("cgroupMode: CGROUP_MODE_V2, timeZone: Europe/Paris"),
			Want: updates("linuxNodeConfig: {cgroupMode: CGROUP_MODE_V2, timeZone: Europe/Paris}")},
		{Name: "another cgroup mode", Current: "config: {effectiveCgroupMode: EFFECTIVE_CGROUP_MODE_V1}", Spec: linuxSpec("cgroupMode: CGROUP_MODE_V2"),
			Want: updates("linuxNodeConfig: {cgroupMode: CGROUP_MODE_V2}")},
		{Name: "encrypted swap", Current: linuxSpec("swapConfig: {enabled: true}"), Spec: linuxSpec("swapConfig: {encryptionConfig: {disabled: false}}")},
		{Name: "containerd", Spec: "config: {containerdConfig: {writableCgroups: {enabled: false}, privateRegistryAccessConfig: {enabled: false}}}"},
		{Name: "a registry's host", Current: host + "}]}]}}", Spec: host + ", dialTimeout: 30s, overridePath: false}]}]}}"},
		{Name: "and its capabilities", Current: host + "}]}]}}", Spec: host + ", capabilities: [HOST_CAPABILITY_PULL, HOST_CAPABILITY_RESOLVE, HOST_CAPABILITY_PUSH]}]}]}}"},
		{Name: "no driver", Current: l4 + "}]}", Spec: l4 + ", gpuDriverInstallationConfig: {gpuDriverVersion: INSTALLATION_DISABLED}}]}"},
		{Name: "which is said for a new card", Spec: l4 + ", gpuDriverInstallationConfig: {gpuDriverVersion: INSTALLATION_DISABLED}}]}",
			Want: updates("accelerators: [{acceleratorType: l4, acceleratorCount: '1', gpuDriverInstallationConfig: {gpuDriverVersion: INSTALLATION_DISABLED}}]")},
		{Name: "features that are off", Spec: "config: {confidentialNodes: {enabled: false}, fastSocket: {enabled: false}, flexStart: false}, queuedProvisioning: {enabled: false}"},
	})
}

func TestOffDropsSettings(t *testing.T) {
	const confidential = "config: {confidentialNodes: {enabled: true, confidentialInstanceType: SEV}}"
	const typeOnly = "config: {confidentialNodes: {confidentialInstanceType: SEV}}"
	const off = "config: {confidentialNodes: {enabled: false}}"
	const l4 = "accelerators: [{acceleratorType: l4, acceleratorCount: '1', gpuDriverInstallationConfig: "
	suite.Run(t, cases{
		{Name: "confidential nodes", Current: confidential, Spec: off, Want: updates("confidentialNodes: {enabled: false}")},
		{Name: "that only a type turned on", Current: typeOnly, Spec: off, Want: updates("confidentialNodes: {enabled: false}")},
		{Name: "unless the Spec keeps the type", Current: typeOnly, Spec: "config: {confidentialNodes: {enabled: false, confidentialInstanceType: SEV}}",
			Warns: list{"config.confidentialNodes.confidentialInstanceType"}},
		{Name: "a private registry", Current: "config: {containerdConfig: {privateRegistryAccessConfig: {enabled: true, certificateAuthorityDomainConfig: [{fqdns: [a]}]}}}",
			Spec: "config: {containerdConfig: {privateRegistryAccessConfig: {enabled: false}}}", Want: updates("containerdConfig: {privateRegistryAccessConfig: {enabled: false}}")},
		{Name: "the multi-generation LRU", Current: linuxSpec("kernelOverrides: {lruGen: {enabled: true, minTtlMs: 5}}"),
			Spec: linuxSpec("kernelOverrides: {lruGen: {enabled: false}}"), Want: updates("linuxNodeConfig: {kernelOverrides: {lruGen: {enabled: false}}}")},
		{Name: "graceful shutdown", Current: "config: {spot: true, kubeletConfig: {shutdownGracePeriodSeconds: 120, shutdownGracePeriodCriticalPodsSeconds: 30}}",
			Spec: kubeletSpec("shutdownGracePeriodSeconds: 0, " + settled), Want: updates("kubeletConfig: {shutdownGracePeriodSeconds: 0, maxParallelImagePulls: 2, " + settled + "}")},
		{Name: "a specific driver", Current: "config: {" + l4 + "{gpuDriverVersion: SPECIFIC, specificVersion: '570'}}]}",
			Spec: "config: {" + l4 + "{gpuDriverVersion: LATEST}}]}", Want: updates(l4 + "{gpuDriverVersion: LATEST}}]")},
		{Name: "a script's other source", Current: linuxSpec("customNodeInit: {initScript: {gcsUri: 'gs://a/b', gcsGeneration: '1'}}"),
			Spec: linuxSpec("customNodeInit: {initScript: {gcpSecretManagerSecretUri: s}}"), Want: updates("linuxNodeConfig: {customNodeInit: {initScript: {gcpSecretManagerSecretUri: s}}}")},
		{Name: "a Hyperdisk", Current: hyperdisk, Spec: "config: {diskType: pd-ssd}", Want: updates("diskType: pd-ssd")},
		{Name: "also with a null", Current: hyperdisk, Spec: "config: {bootDisk: {diskType: pd-ssd, provisionedIops: null}}", Want: updates("bootDisk: {diskType: pd-ssd}")},
		{Name: "or from an export", Current: hyperdisk, Spec: "config: {bootDisk: {diskType: pd-ssd, provisionedIops: 3200}}",
			Want: updates("bootDisk: {diskType: pd-ssd}"), Warns: list{"config.bootDisk.provisionedIops"}},
		{Name: "but not while it stays", Current: hyperdisk, Spec: "config: {bootDisk: {provisionedIops: null}}", Errs: invalid("config.bootDisk.provisionedIops")},
	})
}

func TestLimits(t *testing.T) {
	const k, l = "config.kubeletConfig.", "config.linuxNodeConfig."
	refuses := func(spec, path string) plantest.Case {
		return plantest.Case{Name: path, Spec: spec, Errs: invalid(path)}
	}
	suite.Run(t, cases{
		refuses(kubeletSpec("containerLogMaxFiles: 11"), k+"containerLogMaxFiles"),
		refuses(kubeletSpec("containerLogMaxSize: 10MB"), k+"containerLogMaxSize"),
		refuses(kubeletSpec("cpuCfsQuotaPeriod: 100us"), k+"cpuCfsQuotaPeriod"),
		refuses(kubeletSpec("cpuManagerPolicy: dynamic"), k+"cpuManagerPolicy"),
		refuses(kubeletSpec("podPidsLimit: 100"), k+"podPidsLimit"),
		refuses(kubeletSpec("imageGcHighThresholdPercent: 70"), k+"imageGcHighThresholdPercent"),
		refuses(kubeletSpec("imageMaximumGcAge: 1m"), k+"imageMaximumGcAge"),
		refuses(kubeletSpec("evictionSoft: {memoryAvailable: 10Mi}"), k+"evictionSoft.memoryAvailable"),
		refuses(kubeletSpec("evictionSoftGracePeriod: {pidAvailable: soon}"), k+"evictionSoftGracePeriod.pidAvailable"),
		refuses(kubeletSpec("evictionMinimumReclaim: {pidAvailable: 11%}"), k+"evictionMinimumReclaim.pidAvailable"),
		refuses(linuxSpec("nodeVfioConfig: {dmaEntryLimit: 5}"), l+"nodeVfioConfig.dmaEntryLimit"),
		refuses("config: {containerdConfig: {registryHosts: [{server: s, hosts: [{host: h, dialTimeout: 181s}]}]}}", "config.containerdConfig.registryHosts[s].hosts[h].dialTimeout"),
		refuses("config: {accelerators: [{acceleratorType: l4, gpuDriverInstallationConfig: {gpuDriverVersion: SPECIFIC}}]}", "config.accelerators[l4].gpuDriverInstallationConfig.specificVersion"),
		{Name: "what GKE has taken is not judged", Current: kubeletSpec("containerLogMaxFiles: 20"), Spec: kubeletSpec("maxParallelImagePulls: 5, " + settled + noShutdown),
			Want: updates("kubeletConfig: {containerLogMaxFiles: 20, maxParallelImagePulls: 5, " + settled + "}")},
		{Name: "a reserved label", Spec: "config: {labels: {node-role.kubernetes.io/db: a, node.kubernetes.io/b: c, d: e f}}",
			Want:  updates("labels: {labels: {tier: front, node-role.kubernetes.io/db: a, node.kubernetes.io/b: c, d: e f}}"),
			Warns: list{"config.labels[d]", "config.labels[node-role.kubernetes.io/db]"}},
		{Name: "a tag", Spec: "config: {tags: [Web]}", Want: updates("tags: {tags: [Web]}"), Warns: list{"config.tags"}},
		{Name: "Fast Socket without gVNIC", Spec: "config: {fastSocket: {enabled: true}}", Want: updates("fastSocket: {enabled: true}"), Warns: list{"config.fastSocket"}},
		{Name: "total limits for a TPU slice", Current: "config: {machineType: ct6e-standard-4t}, placementPolicy: {tpuTopology: 2x4}",
			Spec: "autoscaling: {enabled: true, totalMaxNodeCount: 2}", Want: list{"setAutoscaling: {autoscaling: {enabled: true, totalMaxNodeCount: 2}}"},
			Warns: list{"autoscaling.totalMaxNodeCount"}},
	})
}

func TestScopes(t *testing.T) {
	gkeDefault := list{"devstorage.read_only", "logging.write", "monitoring", "service.management.readonly", "servicecontrol", "trace.append"}
	current := "config: {oauthScopes: ["
	for i := range gkeDefault {
		gkeDefault[i] = scopeRoot + gkeDefault[i]
		current += "'" + gkeDefault[i] + "', "
	}
	current += "]}"
	immutable := list{"immutable config.oauthScopes"}
	suite.Run(t, cases{
		{Name: "a group is met", Current: current, Spec: "config: {oauthScopes: [gke-default, trace]}"},
		{Name: "beside another change", Current: current, Spec: "config: {oauthScopes: [gke-default], tags: [a]}", Want: updates("tags: {tags: [a]}")},
		{Name: "the other group has Pub/Sub", Current: current, Spec: "config: {oauthScopes: [default]}", Errs: immutable},
		{Name: "a group is more than its part", Spec: "config: {oauthScopes: [gke-default]}", Errs: immutable},
		{Name: "a scope cannot go", Current: current, Spec: "config: {oauthScopes: [storage-ro]}", Errs: immutable},
	})
	p := plantest.Must(BuildCreate(suite.Name, suite.Spec("config: {oauthScopes: [gke-default, sql]}")))
	got := plantest.Must(p.Predict(nil)).Config.OauthScopes
	if diff := cmp.Diff(append(gkeDefault[:6:6], scopeRoot+"sqlservice"), got); diff != "" {
		t.Errorf("a new pool's scopes (-want +got):\n%s", diff)
	}
}
