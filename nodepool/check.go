package nodepool

import (
	"maps"
	"slices"

	"google.golang.org/api/container/v1"

	"github.com/gcpupdate/gcpupdate/internal/text"
)

func checkPool(o object[pool]) {
	was, now := o.Was(), o.Now()
	lacksAutoscaler := func(p *pool) bool { return rollsByAutoscaler(p) && !autoscales(p) }
	if lacksAutoscaler(now) && !lacksAutoscaler(was) {
		o.Errorf("upgradeSettings.blueGreenSettings.autoscaledRolloutPolicy", "needs autoscaling: turn that on, or choose another policy")
	}
	const strategy = "upgradeSettings.strategy"
	const forced = "GKE forces SHORT_LIVED on a flex-start or queued pool"
	switch {
	case !isShortLived(now) || now.UpgradeSettings == nil || now.UpgradeSettings.Strategy == "SHORT_LIVED":
	case o.Changed(strategy) && o.Named(strategy), !isShortLived(was) && o.Named("upgradeSettings"):
		o.Errorf(strategy, forced+": give that, or leave upgradeSettings out")
	case !isShortLived(was):
		o.Warnf(strategy, forced)
	}
}

func checkConfig(o object[container.NodeConfig]) {
	was, now := o.Was(), o.Now()
	if o.Changed("nodeImageConfig") && isStockImage(now.NodeImageConfig) {
		o.Revert("nodeImageConfig")
		o.Warnf("nodeImageConfig", "is ignored, since GKE chooses its own images by version and imageType")
	}
	mirrorDisk(o, "diskType", "bootDisk.diskType", now.DiskType, func(d *container.BootDisk) string { return d.DiskType })
	mirrorDisk(o, "diskSizeGb", "bootDisk.sizeGb", now.DiskSizeGb, func(d *container.BootDisk) int64 { return d.SizeGb })
	if o.Changed("resourceManagerTags.tags") && now.ResourceManagerTags != nil && len(now.ResourceManagerTags.Tags) > 5 {
		o.Errorf("resourceManagerTags.tags", "holds at most 5 tags")
	}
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
		o.Errorf(text.Item("labels", sandboxKey), owned)
	}
	sandboxTaints := func(c *container.NodeConfig) []*container.NodeTaint {
		return slices.DeleteFunc(slices.Clone(c.Taints), func(t *container.NodeTaint) bool { return !isSandboxTaint(t) })
	}
	if !slices.Equal(sandboxTaints(was), sandboxTaints(now)) {
		o.Errorf(text.Item("taints", sandboxKey), owned)
	}
	for _, key := range slices.Sorted(maps.Keys(was.ResourceLabels)) {
		if isGKELabel(key) && was.ResourceLabels[key] != now.ResourceLabels[key] {
			o.Errorf(text.Item("resourceLabels", key), owned)
		}
	}
}

func isStockImage(c *container.CustomImageConfig) bool {
	return c != nil && slices.Contains([]string{"gke-node-images", "gke-windows-node-images", "ubuntu-os-gke-cloud"}, c.ImageProject)
}

// mirrored marks a change that GKE makes itself, so that it is not sent.
const mirrored = "GKE shows the boot disk in two places"

// mirrorDisk keeps a field of config and its twin in bootDisk alike. Where an
// export gives both and only one was edited, the field wins: judging by which
// one differs from the pool would swap the two, and the nodes, for ever.
func mirrorDisk[T comparable](o object[container.NodeConfig], field, twin string, value T, twinOf func(*container.BootDisk) T) {
	if !o.Has(field) || !o.Has(twin) || !o.Changed(field, twin) {
		return
	}
	switch other := twinOf(o.Now().BootDisk); {
	case value == other:
		if !o.Changed(field) {
			o.Revert(twin) // An older pool shows no bootDisk.
		}
	case !o.Named(field):
		o.Put(field, other, mirrored)
	case !o.Changed(twin):
		o.Put(twin, value, mirrored)
	case !o.Changed(field):
		o.Revert(twin)
		o.Warnf(twin, "is ignored, since %s is the same setting: give only one of them", field)
	default:
		o.Errorf(twin, "differs from %s, which is the same setting: give only one of them", field)
	}
}
