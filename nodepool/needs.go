package nodepool

import (
	"slices"
	"strings"

	"google.golang.org/api/container/v1"
)

// A need ties a feature to its prerequisite, where the two travel in different requests.
type need struct {
	feature, prerequisite string
	// met reports whether the feature as one state has it can stand on the prerequisite as another has it.
	met func(feature, prerequisite *pool) bool
}

const (
	machineField = "config.machineType"
	imageField   = "config.imageType"
	tierField    = "networkConfig.networkPerformanceConfig"
)

var needs = []need{
	{"nodeCount", "autoscaling", requires(not(autoscales), not(autoscales))},
	{"upgradeSettings", "autoscaling", requires(rollsByAutoscaler, autoscales)},
	{"queuedProvisioning", "autoscaling", requires(isQueued, autoscales)},
	{"upgradeSettings", "queuedProvisioning", requires(not(rollsShortLived), not(isQueued))},
	{"upgradeSettings", "config.flexStart", requires(not(rollsShortLived), not(isFlexStart))},
	{"config.fastSocket", "config.gvnic", requires(hasFastSocket, hasGVNIC)},
	{"config.fastSocket", "config.accelerators", requires(hasFastSocket, hasAccelerators)},
	{tierField, "config.gvnic", requires(hasTier1, hasGVNIC)},
	{machineField, "config.gvnic", requires(func(p *pool) bool { return machineOf(p).needsGVNIC() }, hasGVNIC)},
	{tierField, machineField, func(f, p *pool) bool { return !hasTier1(f) || sameMachine(f, p) }},
	{"config.confidentialNodes", machineField, confidentialFits},
	{"config.accelerators", machineField, acceleratorsFit},
	{"config.linuxNodeConfig", machineField, hugepagesFit},
	{"config.gcfsConfig", imageField, requiresImage(streamsImages)},
	{"config.containerdConfig", imageField, requiresImage(reachesPrivateRegistry)},
	{"config.accelerators", imageField, requiresImage(choosesDriver)},
	{"config.windowsNodeConfig", imageField, requires(func(p *pool) bool { return orEmpty(configOf(p).WindowsNodeConfig).OsVersion != "" }, isWindows)},
	{"config.containerdConfig", "config.linuxNodeConfig", requires(writesCgroups, not(pinsCgroupV1))},
	// GKE 1.35 has no cgroup v1.
	{"config.linuxNodeConfig", "version", requires(pinsCgroupV1, func(p *pool) bool { return isOlder(p.Version, "1.35") })},
}

// blocks reports whether the prerequisite, as it is at one end of an update, is in the way of the feature as it is at the other.
func (n need) blocks(featureEnd, prerequisiteEnd *pool) bool {
	return n.met(featureEnd, featureEnd) && !n.met(featureEnd, prerequisiteEnd)
}

type condition = func(*pool) bool

func not(c condition) condition { return func(p *pool) bool { return !c(p) } }

func requires(feature, prerequisite condition) func(f, p *pool) bool {
	return func(f, p *pool) bool { return !feature(f) || prerequisite(p) }
}

// requiresImage is for a feature that Container-Optimized OS has. It is known to work on its own state's image too.
func requiresImage(feature condition) func(f, p *pool) bool {
	return func(f, p *pool) bool {
		image := configOf(p).ImageType
		return !feature(f) || image == "COS_CONTAINERD" || image == configOf(f).ImageType
	}
}

// confidentialSeries holds the series that offer each technology. With none named, it is SEV.
var confidentialSeries = map[string][]string{"SEV": {"n2d", "c2d", "c3d", "c4d"}, "SEV_SNP": {"n2d"}, "TDX": {"c3", "a3"}}

func confidentialFits(f, p *pool) bool {
	technology, series := confidentialType(f), machineOf(p).series
	return technology == "" || series == machineOf(f).series || slices.Contains(confidentialSeries[technology], series)
}

func confidentialType(p *pool) string {
	c := orEmpty(configOf(p).ConfidentialNodes)
	if c.Enabled && c.ConfidentialInstanceType == "" {
		return "SEV"
	}
	return c.ConfidentialInstanceType
}

// acceleratorsFit knows that a machine type fixes its cards, except in N1, where the cards cap the vCPUs.
func acceleratorsFit(f, p *pool) bool {
	sameCards := slices.EqualFunc(configOf(f).Accelerators, configOf(p).Accelerators, func(a, b *container.AcceleratorConfig) bool {
		return a.AcceleratorType == b.AcceleratorType && a.AcceleratorCount == b.AcceleratorCount
	})
	own, other := machineOf(f), machineOf(p)
	withinCap := own.series == "n1" && other.series == "n1" && other.cpus <= own.cpus
	return !hasAccelerators(f) || sameCards || sameMachine(f, p) || withinCap
}

// hugepagesFit knows that hugepages may take 60% of a machine's memory.
func hugepagesFit(f, p *pool) bool {
	pages, m := orEmpty(linuxOf(f).Hugepages), machineOf(p)
	return !m.isKnown() || float64(pages.HugepageSize1g)+float64(pages.HugepageSize2m)/512 <= 0.6*m.memoryGB
}

func orEmpty[T any](v *T) *T {
	if v == nil {
		return new(T)
	}
	return v
}

func configOf(p *pool) *container.NodeConfig { return orEmpty(p.Config) }

func linuxOf(p *pool) *container.LinuxNodeConfig { return orEmpty(configOf(p).LinuxNodeConfig) }

func containerdOf(p *pool) *container.ContainerdConfig { return orEmpty(configOf(p).ContainerdConfig) }

func sameMachine(a, b *pool) bool { return configOf(a).MachineType == configOf(b).MachineType }

func isQueued(p *pool) bool { return orEmpty(p.QueuedProvisioning).Enabled }

func isFlexStart(p *pool) bool { return configOf(p).FlexStart }

func isWindows(p *pool) bool { return strings.HasPrefix(configOf(p).ImageType, "WINDOWS") }

func rollsShortLived(p *pool) bool { return orEmpty(p.UpgradeSettings).Strategy == "SHORT_LIVED" }

func hasGVNIC(p *pool) bool { return orEmpty(configOf(p).Gvnic).Enabled }

func hasFastSocket(p *pool) bool { return orEmpty(configOf(p).FastSocket).Enabled }

func hasAccelerators(p *pool) bool { return len(configOf(p).Accelerators) > 0 }

func hasTier1(p *pool) bool {
	return orEmpty(orEmpty(p.NetworkConfig).NetworkPerformanceConfig).TotalEgressBandwidthTier == "TIER_1"
}

func streamsImages(p *pool) bool { return orEmpty(configOf(p).GcfsConfig).Enabled }

func reachesPrivateRegistry(p *pool) bool {
	return orEmpty(containerdOf(p).PrivateRegistryAccessConfig).Enabled
}

func writesCgroups(p *pool) bool { return orEmpty(containerdOf(p).WritableCgroups).Enabled }

func pinsCgroupV1(p *pool) bool { return linuxOf(p).CgroupMode == "CGROUP_MODE_V1" }

func choosesDriver(p *pool) bool {
	return slices.ContainsFunc(configOf(p).Accelerators, func(a *container.AcceleratorConfig) bool {
		version := orEmpty(a.GpuDriverInstallationConfig).GpuDriverVersion
		return version == "LATEST" || version == "SPECIFIC"
	})
}
