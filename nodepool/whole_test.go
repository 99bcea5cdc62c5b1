package nodepool

import "testing"

func TestBuilderReplace(t *testing.T) {
	const (
		surge = "upgradeSettings: {maxSurge: 3, maxUnavailable: 1}, "
		fixed = "oauthScopes: [storage-ro, logging-write], labels: {tier: front}, kubeletConfig: {insecureKubeletReadonlyPortEnabled: false, maxParallelImagePulls: 2}"
	)
	all := list{"*"}
	suite.Run(t, cases{
		{Name: "what GKE chooses rolls nothing", Replace: all, Current: hyperdisk, Spec: surge + "config: {" + fixed + "}", Ambiguous: "config.kubeletConfig.cpuCfsQuota"},
		{Name: "a zero that a description lacks", Replace: list{"upgradeSettings", "management"},
			Current: "upgradeSettings: {maxSurge: null}, management: {autoRepair: null}", Spec: "upgradeSettings: {maxUnavailable: 1}, management: {autoUpgrade: true}"},
		{Name: "entries and items, but not GKE's", Replace: list{"config"}, Current: "config: {labels: {old: x}, taints: [" + gpu + ", {key: k, effect: NO_EXECUTE}]}",
			Spec: "config: {" + fixed + "}", Want: updates("labels: {labels: {tier: front}}", "taints: {taints: ["+gpu+"]}"), Ambiguous: "config.kubeletConfig.cpuCfsQuota"},
		{Name: "a map", Replace: list{"config.labels"}, Spec: "config: {}", Want: updates("labels: {}")},
		{Name: "identity and what is immutable stay", Replace: list{"config"}, Current: "config: {spot: true, workloadMetadataConfig: {mode: GKE_METADATA}}",
			Spec: "config: {" + fixed + "}", Warns: list{"config.spot", "config.workloadMetadataConfig"}, Ambiguous: "config.kubeletConfig.cpuCfsQuota"},
	})
}
