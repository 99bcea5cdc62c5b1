package nodepool

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"google.golang.org/api/container/v1"
)

const gpuTaint = "nvidia.com/gpu"

// gkeRange matches the names that GKE gives to pod ranges, and finds the cluster's name in them, which may be cut short.
var gkeRange = regexp.MustCompile(`^gke-(.+)-pods-[0-9a-f]{8}$`)

// hasOwnGKERange reports whether GKE has named the pool's range after something else than its cluster.
func hasOwnGKERange(p *pool) bool {
	parts := gkeRange.FindStringSubmatch(networkOf(p).PodRange)
	return parts != nil && !strings.Contains(p.SelfLink, "/clusters/"+parts[1])
}

func hasTaint(p *pool, key string) bool {
	return slices.ContainsFunc(configOf(p).Taints, func(t *container.NodeTaint) bool { return t != nil && t.Key == key })
}

// disown takes out of a copy of the old pool what GKE, or a replacement that was begun, has put there.
func disown(p, old *pool) {
	p.InitialNodeCount = 0
	p.Autoscaling = autoscalingBeforeCordon(p)
	if isShortLived(p) && rollsShortLived(p) {
		p.UpgradeSettings = nil
	}

	network := networkOf(p)
	network.CreatePodRange, network.PodIpv4CidrBlock = false, "" // A block is only for a range to create.
	if gkeRange.MatchString(network.PodRange) {
		network.PodRange = ""
	}
	if network.AcceleratorNetworkProfile != "" {
		network.AdditionalNodeNetworkConfigs = nil
	}
	network.DatapathProvider = strings.TrimPrefix(network.DatapathProvider, "MIGRATE_TO_")

	c := configOf(p)
	if configOf(old).EffectiveCgroupMode == cgroupV2 {
		c.EffectiveCgroupMode = cgroupV2 // It is not sent, but tells the rules what absent fields mean.
	}
	if isStockImage(c.NodeImageConfig) {
		c.NodeImageConfig = nil
	}
	c.Taints = slices.DeleteFunc(c.Taints, func(t *container.NodeTaint) bool {
		isGKEs := slices.Contains(gkeTaints, t.Key) && t.Effect == "NO_SCHEDULE"
		return isGKEs || t.Key == cordonKey
	})
	maps.DeleteFunc(c.Labels, func(key, _ string) bool { return key == sandboxKey || key == markKey })
	maps.DeleteFunc(c.ResourceLabels, func(key, _ string) bool { return isGKELabel(key) })
	maps.DeleteFunc(c.Metadata, func(key, value string) bool { return key == "disable-legacy-endpoints" && value == "true" })
}

// A leftover is some fields that a successor does not inherit, because the Spec changes what they came from or went with.
type leftover struct {
	fields []string
	why    string
	// holds judges the old pool and the merged one.
	holds func(was, now *pool) bool
}

const (
	ephemeralSSDs, blockSSDs, scsiSSDs = "config.ephemeralStorageLocalSsdConfig", "config.localNvmeSsdBlockConfig", "config.localSsdCount"
	diskField, diskTwin                = "config.diskType", "config.bootDisk.diskType"
	iopsField, throughputField         = "config.bootDisk.provisionedIops", "config.bootDisk.provisionedThroughput"
)

// leftovers are in an order in which each sees what the earlier ones have dropped.
var leftovers = []leftover{
	{[]string{"networkConfig.subnetwork"}, "it is in the old network", changes(func(p *pool) string { return networkOf(p).Network })},
	{[]string{"networkConfig.podRange"}, "it is in the old subnetwork", changes(func(p *pool) string { return networkOf(p).Subnetwork })},
	{[]string{"networkConfig.podRange"}, "the Spec asks for a new range", becomes(func(p *pool) bool { return networkOf(p).CreatePodRange })},

	{[]string{"config.preemptible", "config.flexStart"}, "it cannot stand beside spot", becomes(func(p *pool) bool { return configOf(p).Spot })},
	{[]string{"config.spot", "config.flexStart"}, "it cannot stand beside preemptible", becomes(func(p *pool) bool { return configOf(p).Preemptible })},
	{[]string{"config.spot", "config.preemptible"}, "it cannot stand beside flexStart", becomes(isFlexStart)},
	{[]string{"upgradeSettings"}, "GKE forces SHORT_LIVED on a flex-start or queued pool", becomes(isShortLived)},
	{[]string{"config.kubeletConfig." + shutdownPeriod, "config.kubeletConfig." + criticalShutdownPeriod}, "it is only for Spot VMs", becomes(not(isSpot))},
	{[]string{"autoscaling.locationPolicy"}, "it was GKE's choice for the old kind of VM", func(was, now *pool) bool {
		policy := orEmpty(was.Autoscaling).LocationPolicy
		return policy == usualLocationPolicy(was) && policy != usualLocationPolicy(now)
	}},
	{[]string{"config.reservationAffinity.key", "config.reservationAffinity.values"}, "it is only for a specific reservation",
		becomes(func(p *pool) bool {
			return orEmpty(configOf(p).ReservationAffinity).ConsumeReservationType != "SPECIFIC_RESERVATION"
		})},

	{[]string{"config.nodeImageConfig"}, "it is only for a custom imageType", becomes(func(p *pool) bool { return !isCustomType(configOf(p).ImageType) })},
	{[]string{"config.windowsNodeConfig"}, "it is only for Windows", becomes(not(isWindows))},
	{[]string{"config.accelerators"}, "they came with the old machine type", func(was, now *pool) bool {
		return !sameMachine(was, now) && seriesWithGPUs.MatchString(machineOf(was).series)
	}},

	{[]string{blockSSDs, scsiSSDs}, oneKindOfSSD, becomes(func(p *pool) bool { return configOf(p).EphemeralStorageLocalSsdConfig != nil })},
	{[]string{ephemeralSSDs, scsiSSDs}, oneKindOfSSD, becomes(func(p *pool) bool { return configOf(p).LocalNvmeSsdBlockConfig != nil })},
	{[]string{ephemeralSSDs, blockSSDs}, oneKindOfSSD, becomes(func(p *pool) bool { return configOf(p).LocalSsdCount > 0 })},

	{[]string{diskField, diskTwin}, "the Spec leaves the disk's type to GKE", func(was, now *pool) bool {
		return clears(was, now, func(p *pool) string { return configOf(p).DiskType }) || clears(was, now, func(p *pool) string { return diskOf(p).DiskType })
	}},
	{[]string{"config.diskSizeGb", "config.bootDisk.sizeGb"}, "the Spec leaves the disk's size to GKE", func(was, now *pool) bool {
		return clears(was, now, func(p *pool) int64 { return configOf(p).DiskSizeGb }) || clears(was, now, func(p *pool) int64 { return diskOf(p).SizeGb })
	}},
	{[]string{diskField, diskTwin}, "the new machine type does not boot from it", becomes(func(p *pool) bool { return !machineOf(p).bootsFrom(configOf(p).DiskType) })},
	{[]string{iopsField, throughputField}, "it belongs to the old type of disk", changes(func(p *pool) string { return configOf(p).DiskType })},
	{[]string{iopsField}, followsSize, func(was, now *pool) bool {
		return resizesDisk(was, now) && diskOf(was).ProvisionedIops == 3000+6*configOf(was).DiskSizeGb
	}},
	{[]string{throughputField}, followsSize, func(was, now *pool) bool {
		return resizesDisk(was, now) && diskOf(was).ProvisionedThroughput == 140+3*configOf(was).DiskSizeGb/2
	}},
	{[]string{"config.kubeletConfig.maxParallelImagePulls"}, "it was GKE's choice for the old disks", func(was, now *pool) bool {
		pulls := orEmpty(configOf(was).KubeletConfig).MaxParallelImagePulls
		return pulls == usualImagePulls(was) && pulls != usualImagePulls(now)
	}},
}

const oneKindOfSSD, followsSize = "a pool uses its local SSDs in one way", "it was the default for the disk's old size"

func becomes(c condition) func(was, now *pool) bool {
	return func(was, now *pool) bool { return !c(was) && c(now) }
}

// changes does not hold where the old pool shows no value.
func changes(value func(*pool) string) func(was, now *pool) bool {
	return func(was, now *pool) bool { return value(was) != "" && value(was) != value(now) }
}

func clears[T comparable](was, now *pool, value func(*pool) T) bool {
	var none T
	return value(was) != none && value(now) == none
}

func networkOf(p *pool) *container.NodeNetworkConfig { return orEmpty(p.NetworkConfig) }

func diskOf(p *pool) *container.BootDisk { return orEmpty(configOf(p).BootDisk) }

func resizesDisk(was, now *pool) bool { return configOf(was).DiskSizeGb != configOf(now).DiskSizeGb }

// usualImagePulls returns GKE's default, which is higher on SSDs.
func usualImagePulls(p *pool) int64 {
	if c := configOf(p); c.EphemeralStorageLocalSsdConfig != nil || c.DiskType == "pd-ssd" {
		return 3
	}
	return 2
}

// completeSuccessor drops the leftovers that the Spec does not name.
func completeSuccessor(o editor[pool]) {
	if inherits := o.Was().Name != o.Now().Name; !o.Creating() || !inherits {
		return
	}
	for _, l := range leftovers {
		if !l.holds(o.Was(), o.Now()) {
			continue
		}
		for _, field := range l.fields {
			if o.Has(field) && !o.Named(field, cmp.Or(twins[field], field)) {
				o.Drop(field, l.why)
			}
		}
	}
	leaveSSDsToMachine(o)
	if mark := configOf(o.Was()).Labels[markKey]; mark != configOf(o.Now()).Labels[markKey] && mark != "" { // Prune has taken it.
		labels := map[string]string{}
		maps.Copy(labels, configOf(o.Now()).Labels)
		labels[markKey] = mark
		o.Put("config.labels", labels, "")
	}
}

// twins leads from a field to the other one that says the same.
var twins = map[string]string{diskField: diskTwin, diskTwin: diskField}

// leaveSSDsToMachine sets a count of 0, which on a later series asks for the disks that the machine comes with.
func leaveSSDsToMachine(o editor[pool]) {
	if sameMachine(o.Was(), o.Now()) || !laterSeries.MatchString(machineOf(o.Now()).series) {
		return
	}
	for _, count := range []string{ephemeralSSDs + ".localSsdCount", blockSSDs + ".localSsdCount"} {
		if o.Has(count) && !o.Named(count) {
			o.Put(count, 0, "the new machine type fixes the number")
		}
	}
}
