package nodepool

import (
	"maps"
	"slices"
	"strings"

	"google.golang.org/api/container/v1"

	"github.com/gcpupdate/gcpupdate"
)

func checkPool(o object[pool]) {
	was, now := o.Was(), o.Now()
	lacksAutoscaler := func(p *pool) bool { return rollsByAutoscaler(p) && !autoscales(p) }
	if lacksAutoscaler(now) && !lacksAutoscaler(was) {
		o.Refusef("upgradeSettings.blueGreenSettings.autoscaledRolloutPolicy", "needs autoscaling: turn that on, or choose another policy")
	}
	checkFeatures(o)
	const strategy = "upgradeSettings.strategy"
	const forced = "GKE forces SHORT_LIVED on a flex-start or queued pool"
	switch {
	case !isShortLived(now) || now.UpgradeSettings == nil || now.UpgradeSettings.Strategy == "SHORT_LIVED":
	case o.Changed(strategy) && o.Named(strategy), !isShortLived(was) && o.Named("upgradeSettings"):
		o.Refusef(strategy, forced+": give that, or leave upgradeSettings out")
	case !isShortLived(was):
		o.Warnf(strategy, forced)
	}
}

// checkFeatures warns of a feature that comes without what it needs, or loses it.
func checkFeatures(o object[pool]) {
	lacksGVNIC := func(p *pool) bool { return !hasGVNIC(p) && !machineOf(p).needsGVNIC() }
	for _, c := range []struct {
		path, detail   string
		feature, lacks condition
	}{
		{"config.fastSocket", "needs config.gvnic", hasFastSocket, lacksGVNIC},
		{tierField, "TIER_1 needs config.gvnic", hasTier1, lacksGVNIC},
		{"config.gcfsConfig", "image streaming needs a Linux image", streamsImages, isWindows},
		{"config.containerdConfig.writableCgroups", "needs cgroup v2", writesCgroups, pinsCgroupV1},
		{"queuedProvisioning", "needs autoscaling", isQueued, not(autoscales)},
		{
			"autoscaling.totalMaxNodeCount", "GKE checks a TPU slice of several hosts against maxNodeCount: give the limits for each zone",
			isMultiHostTPU, hasTotalLimits,
		},
	} {
		broken := func(p *pool) bool { return c.feature(p) && c.lacks(p) }
		if broken(o.Now()) && !broken(o.Was()) {
			o.Warnf(c.path, "%s", c.detail)
		}
	}
}

func completeConfidential(o editor[container.ConfidentialNodes]) {
	const technology = "confidentialInstanceType"
	switch now := o.Now(); {
	case now.Enabled || now.ConfidentialInstanceType == "" || !o.Changed("enabled"):
	case !o.Named(technology):
		if o.Dropped("enabled") {
			o.Warnf(technology, "goes too, since enabled is given back: name it in the Spec to keep the nodes confidential")
		}
		o.Drop(technology, "it would keep the nodes confidential")
	default:
		o.Warnf(technology, "keeps the nodes confidential, whatever enabled says")
		if !o.Was().Enabled && !o.Changed(technology) {
			o.Revert("enabled")
		}
	}
}

func ignoreStockImage(o editor[container.NodeConfig]) {
	if o.Changed("nodeImageConfig") && isStockImage(o.Now().NodeImageConfig) {
		o.Revert("nodeImageConfig")
		o.Warnf("nodeImageConfig", "is ignored, since GKE chooses its own images by version and imageType")
	}
}

func checkConfig(o object[container.NodeConfig]) {
	was, now := o.Was(), o.Now()
	if o.Changed("nodeImageConfig") && o.Has("nodeImageConfig") && !isCustomType(now.ImageType) {
		o.Warnf("nodeImageConfig", "applies only with a custom imageType, such as CUSTOM_CONTAINERD")
	}
	checkNames(o)
	if o.Creating() {
		return
	}
	size := 0
	for key, value := range now.Labels {
		size += len(key) + len(value)
	}
	if size > 1024 && o.Changed("labels") {
		o.Warnf("labels", "an update takes 1,024 characters of labels, and these have %d", size)
	}

	const owned = "belongs to GKE, which would undo the change: leave it out of the Spec"
	if was.Labels[sandboxKey] != now.Labels[sandboxKey] {
		o.Item("labels", sandboxKey).Failf(gcpupdate.ErrInvalid, "", owned) // No request carries it.
	}
	sandboxTaints := func(c *container.NodeConfig) []*container.NodeTaint {
		return slices.DeleteFunc(slices.Clone(c.Taints), func(t *container.NodeTaint) bool { return !isSandboxTaint(t) })
	}
	if !slices.Equal(sandboxTaints(was), sandboxTaints(now)) {
		o.Item("taints", sandboxKey).Failf(gcpupdate.ErrInvalid, "", owned)
	}
	for _, key := range slices.Sorted(maps.Keys(was.ResourceLabels)) {
		if isGKELabel(key) && was.ResourceLabels[key] != now.ResourceLabels[key] {
			o.Item("resourceLabels", key).Refusef("", owned)
		}
	}
}

func isStockImage(c *container.CustomImageConfig) bool {
	return c != nil && slices.Contains([]string{"gke-node-images", "gke-windows-node-images", "ubuntu-os-gke-cloud"}, c.ImageProject)
}

func isCustomType(imageType string) bool { return strings.HasPrefix(imageType, "CUSTOM") }
