package nodepool

import (
	"cmp"
	"regexp"
	"slices"

	"google.golang.org/api/container/v1"

	"github.com/gcpupdate/gcpupdate/internal/schema"
)

type kubelet = container.NodeKubeletConfig

const (
	shutdownPeriod         = "shutdownGracePeriodSeconds"
	criticalShutdownPeriod = "shutdownGracePeriodCriticalPodsSeconds"

	defaultGCHigh, defaultGCLow = 85, 80
	defaultMinimumGCAge         = "2m"
)

// signals are the fields of each of the three eviction blocks, in the order of signalValues.
var signals = []string{"imagefsAvailable", "imagefsInodesFree", "memoryAvailable", "nodefsAvailable", "nodefsInodesFree", "pidAvailable"}

func signalValues(s container.EvictionSignals) []string {
	return []string{s.ImagefsAvailable, s.ImagefsInodesFree, s.MemoryAvailable, s.NodefsAvailable, s.NodefsInodesFree, s.PidAvailable}
}

func kubeletTables() []schema.Table {
	return []schema.Table{
		schema.For(kubeletRules),
		schema.For(func(t rules[container.TopologyManager]) {
			t.Field("policy").Default("none").Text(choice("none", "restricted", "best-effort", "single-numa-node"))
			t.Field("scope").Default("container").Text(choice("container", "pod"))
		}),
		schema.For(func(t rules[container.MemoryManager]) {
			t.Field("policy").Default("None").Text(schema.Text{Norm: schema.Folded.Norm, Write: choice("None", "Static").Write})
		}),
		schema.For(func(t rules[container.CrashLoopBackOffConfig]) {
			t.Field("maxContainerRestartPeriod").Default("300s").Text(duration.within("1s", "300s"))
		}),
		schema.For(func(t rules[container.EvictionSignals]) {
			t.Field("imagefsAvailable").Text(percent.within("15%", "50%"))
			t.Field("imagefsInodesFree", "nodefsInodesFree").Text(percent.within("5%", "50%"))
			t.Field("nodefsAvailable", "pidAvailable").Text(percent.within("10%", "50%"))
			t.Field("memoryAvailable").Text(quantity.within("100Mi", ""))
		}),
		schema.For(func(t rules[container.EvictionGracePeriod]) { t.Field(signals...).Text(duration.within("0s", "")) }),
		schema.For(func(t rules[container.EvictionMinimumReclaim]) {
			t.Field(signals...).Default("0%").Text(percent.within("0%", "10%"))
		}),
		schema.For(func(t rules[container.ReservedResourcesConfig]) {
			t.Field("effectiveCpuReservedMillicore", "effectiveMemoryReservedMib").Access(schema.OutputOnly)
		}),
	}
}

func kubeletRules(t rules[kubelet]) {
	t.Field("allowedUnsafeSysctls").Unordered()
	t.Field("containerLogMaxFiles").Default(5).Range(2, 10)
	t.Field("containerLogMaxSize").Default("10Mi").Text(quantity.within("10Mi", "500Mi"))
	t.Field("containerLogMaxWorkers").Default(1).Range(1, 10)
	t.Field("containerLogMonitorInterval").Default("10s").Text(duration.within("3s", "300s"))
	t.Field("cpuCfsQuota").Default(true).Zero(schema.Lost)
	t.Field("cpuCfsQuotaPeriod").Default("100ms").Text(duration.within("1ms", "1s"))
	t.Field("cpuManagerPolicy").Default("none").Text(choice("none", "static"))
	t.Field("evictionMaxPodGracePeriodSeconds").Range(0, 300)
	t.Field("imageGcHighThresholdPercent").Default(defaultGCHigh).Range(10, 85)
	t.Field("imageGcLowThresholdPercent").Default(defaultGCLow).Range(10, 85)
	t.Field("imageMaximumGcAge").Default("0s").Text(duration.within("0s", ""))
	t.Field("imageMinimumGcAge").Default(defaultMinimumGCAge).Text(duration.within("0s", "2m"))
	t.Field("insecureKubeletReadonlyPortEnabled").Filled(false).Zero(schema.Lost)
	t.Field("maxParallelImagePulls").Filled(2, 3).Range(2, 5)
	t.Field("podPidsLimit").Range(1024, 4194304)
	t.Field(shutdownPeriod).Default(30).Zero(shutdownZero)
	t.Field(criticalShutdownPeriod).Default(15).Range(0, 120).Zero(shutdownZero)
	t.Field("singleProcessOomKill").Zero(func(p *pool, k *kubelet, exact bool) schema.Presence {
		if configOf(p).EffectiveCgroupMode == cgroupV2 {
			return schema.Harmless
		}
		return schema.Lost(p, k, exact)
	})
	t.Complete(completeShutdown)
	t.Check(checkKubelet)
}

// The shutdown periods apply only where nodes are preempted.
func shutdownZero(p *pool, k *kubelet, exact bool) schema.Presence {
	if isSpot(p) {
		return schema.Lost(p, k, exact)
	}
	return schema.If(!exact, schema.Negligible)
}

var unsafeSysctl = regexp.MustCompile(`^(kernel[./](shm|msg|sem)|fs[./]mqueue|net[./])`)

func checkKubelet(o object[kubelet]) {
	k := o.Now()
	for _, name := range k.AllowedUnsafeSysctls {
		if !unsafeSysctl.MatchString(name) && o.Changed("allowedUnsafeSysctls") {
			o.Warnf("allowedUnsafeSysctls", "%q is in none of the groups kernel.shm*, kernel.msg*, kernel.sem, fs.mqueue.* and net.*", name)
		}
	}
	if o.Changed("evictionSoft", "evictionSoftGracePeriod") {
		periods := signalValues(container.EvictionSignals(*orEmpty(k.EvictionSoftGracePeriod)))
		for i, threshold := range signalValues(*orEmpty(k.EvictionSoft)) {
			if threshold != "" && periods[i] == "" {
				o.Warnf("evictionSoftGracePeriod."+signals[i], "is missing, and the kubelet takes no threshold in evictionSoft without its grace period")
			}
		}
	}
	checkImageGC(o)
}

func checkImageGC(o object[kubelet]) {
	const high, low, minAge, maxAge = "imageGcHighThresholdPercent", "imageGcLowThresholdPercent", "imageMinimumGcAge", "imageMaximumGcAge"
	k := o.Now()
	if most, least := cmp.Or(k.ImageGcHighThresholdPercent, defaultGCHigh), cmp.Or(k.ImageGcLowThresholdPercent, defaultGCLow); most <= least && o.Changed(high, low) {
		o.Refusef(high, "%d must be above %s, which is %d", most, low, least)
	}
	youngest := cmp.Or(k.ImageMinimumGcAge, defaultMinimumGCAge)
	if oldest := duration.amount(k.ImageMaximumGcAge); oldest > 0 && oldest <= duration.amount(youngest) && o.Changed(minAge, maxAge) {
		o.Refusef(maxAge, "%q must be 0s, or above %s, which is %q", k.ImageMaximumGcAge, minAge, youngest)
	}
}

func completeShutdown(o editor[kubelet]) {
	if !o.Changed(shutdownPeriod, criticalShutdownPeriod) {
		return
	}
	total, critical := o.Now().ShutdownGracePeriodSeconds, o.Now().ShutdownGracePeriodCriticalPodsSeconds
	switch {
	case total == 0 && critical > 0 && !o.Named(criticalShutdownPeriod):
		o.Drop(criticalShutdownPeriod, "it is a part of "+shutdownPeriod)
	case critical > total:
		o.Warnf(criticalShutdownPeriod, "is valid only within a %s that is at least as long", shutdownPeriod)
	}
	switch {
	case !slices.Contains([]int64{0, 30, 120}, total):
		o.Warnf(shutdownPeriod, "GKE takes only 0, 30 and 120")
	case total > 0 && !isSpot(o.Root()):
		o.Warnf(shutdownPeriod, "is valid only for Spot VMs")
	}
}
