package nodepool

import (
	"cmp"
	"regexp"
	"slices"

	"google.golang.org/api/container/v1"

	"github.com/gcpupdate/gcpupdate/internal/engine"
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

func kubeletRules() []engine.Table {
	lost := engine.Lost[pool, kubelet]
	thresholds := engine.Each(percent.text(), signals...)
	thresholds["memoryAvailable"] = quantity.text()
	return []engine.Table{
		withDefaults(rules[kubelet]{
			Sets: []string{"allowedUnsafeSysctls"},
			Texts: texts{
				"cpuCfsQuotaPeriod": duration.text(), "imageMinimumGcAge": duration.text(), "imageMaximumGcAge": duration.text(),
				"containerLogMaxSize": quantity.text(),
			},
			Defaults: values{"cpuCfsQuota": true, shutdownPeriod: 30, criticalShutdownPeriod: 15},
			Filled: values{
				"insecureKubeletReadonlyPortEnabled": false,
				"maxParallelImagePulls":              func(_ *pool, k *kubelet) bool { return k.MaxParallelImagePulls == 2 || k.MaxParallelImagePulls == 3 },
			},
			Zeros: zeros[kubelet]{
				"cpuCfsQuota": lost, "insecureKubeletReadonlyPortEnabled": lost, shutdownPeriod: lost, criticalShutdownPeriod: lost,
				"singleProcessOomKill": func(p *pool, k *kubelet, exact bool) engine.Presence {
					if configOf(p).EffectiveCgroupMode == cgroupV2 {
						return engine.Harmless
					}
					return lost(p, k, exact)
				},
			},
			Check: checkKubelet,
		}, values{
			"cpuManagerPolicy": "none", "cpuCfsQuotaPeriod": "100ms",
			"containerLogMaxFiles": 5, "containerLogMaxSize": "10Mi", "containerLogMaxWorkers": 1, "containerLogMonitorInterval": "10s",
			"imageGcHighThresholdPercent": defaultGCHigh, "imageGcLowThresholdPercent": defaultGCLow,
			"imageMinimumGcAge": defaultMinimumGCAge, "imageMaximumGcAge": "0s",
		}),
		withDefaults(rules[container.TopologyManager]{Check: func(o object[container.TopologyManager]) {
			checkChoice(o, "policy", o.Now().Policy, "none", "restricted", "best-effort", "single-numa-node")
			checkChoice(o, "scope", o.Now().Scope, "container", "pod")
		}}, values{"policy": "none", "scope": "container"}),
		withDefaults(rules[container.MemoryManager]{Texts: texts{"policy": anyCase}, Check: func(o object[container.MemoryManager]) {
			checkChoice(o, "policy", o.Now().Policy, "None", "Static")
		}}, values{"policy": "none"}),
		withDefaults(rules[container.CrashLoopBackOffConfig]{
			Texts: texts{"maxContainerRestartPeriod": duration.text()},
			Check: func(o object[container.CrashLoopBackOffConfig]) {
				duration.check(o, "maxContainerRestartPeriod", o.Now().MaxContainerRestartPeriod, "1s", "300s")
			},
		}, values{"maxContainerRestartPeriod": "300s"}),
		rules[container.EvictionSignals]{Texts: thresholds, Check: checkThresholds},
		rules[container.EvictionGracePeriod]{Texts: engine.Each(duration.text(), signals...), Check: func(o object[container.EvictionGracePeriod]) {
			for i, period := range signalValues(container.EvictionSignals(*o.Now())) {
				duration.check(o, signals[i], period, "0s", "")
			}
		}},
		withDefaults(rules[container.EvictionMinimumReclaim]{Texts: engine.Each(percent.text(), signals...), Check: func(o object[container.EvictionMinimumReclaim]) {
			for i, share := range signalValues(container.EvictionSignals(*o.Now())) {
				percent.check(o, signals[i], share, "0%", "10%")
			}
		}}, engine.Each[any]("0%", signals...)),
		rules[container.ReservedResourcesConfig]{OutputOnly: []string{"effectiveCpuReservedMillicore", "effectiveMemoryReservedMib"}},
	}
}

var unsafeSysctl = regexp.MustCompile(`^(kernel[./](shm|msg|sem)|fs[./]mqueue|net[./])`)

func checkKubelet(o object[kubelet]) {
	k := o.Now()
	checkChoice(o, "cpuManagerPolicy", k.CpuManagerPolicy, "none", "static")
	checkRange(o, "containerLogMaxFiles", k.ContainerLogMaxFiles, 2, 10)
	checkRange(o, "containerLogMaxWorkers", k.ContainerLogMaxWorkers, 1, 10)
	checkRange(o, "evictionMaxPodGracePeriodSeconds", k.EvictionMaxPodGracePeriodSeconds, 0, 300)
	checkRange(o, "maxParallelImagePulls", k.MaxParallelImagePulls, 2, 5)
	checkRange(o, "podPidsLimit", k.PodPidsLimit, 1024, 4194304)
	quantity.check(o, "containerLogMaxSize", k.ContainerLogMaxSize, "10Mi", "500Mi")
	duration.check(o, "containerLogMonitorInterval", k.ContainerLogMonitorInterval, "3s", "300s")
	duration.check(o, "cpuCfsQuotaPeriod", k.CpuCfsQuotaPeriod, "1ms", "1s")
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
	checkShutdown(o)
}

func checkImageGC(o object[kubelet]) {
	const high, low, minAge, maxAge = "imageGcHighThresholdPercent", "imageGcLowThresholdPercent", "imageMinimumGcAge", "imageMaximumGcAge"
	k := o.Now()
	checkRange(o, high, k.ImageGcHighThresholdPercent, 10, 85)
	checkRange(o, low, k.ImageGcLowThresholdPercent, 10, 85)
	if most, least := cmp.Or(k.ImageGcHighThresholdPercent, defaultGCHigh), cmp.Or(k.ImageGcLowThresholdPercent, defaultGCLow); most <= least && o.Changed(high, low) {
		o.Errorf(high, "%d must be above %s, which is %d", most, low, least)
	}
	duration.check(o, minAge, k.ImageMinimumGcAge, "0s", "2m")
	duration.check(o, maxAge, k.ImageMaximumGcAge, "0s", "")
	youngest := cmp.Or(k.ImageMinimumGcAge, defaultMinimumGCAge)
	if oldest := duration.amount(k.ImageMaximumGcAge); oldest > 0 && oldest <= duration.amount(youngest) && o.Changed(minAge, maxAge) {
		o.Errorf(maxAge, "%q must be 0s, or above %s, which is %q", k.ImageMaximumGcAge, minAge, youngest)
	}
}

func checkShutdown(o object[kubelet]) {
	if !o.Changed(shutdownPeriod, criticalShutdownPeriod) {
		return
	}
	total, critical := o.Now().ShutdownGracePeriodSeconds, o.Now().ShutdownGracePeriodCriticalPodsSeconds
	checkRange(o, criticalShutdownPeriod, critical, 0, 120)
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

func checkThresholds(o object[container.EvictionSignals]) {
	s := o.Now()
	percent.check(o, "imagefsAvailable", s.ImagefsAvailable, "15%", "50%")
	percent.check(o, "imagefsInodesFree", s.ImagefsInodesFree, "5%", "50%")
	quantity.check(o, "memoryAvailable", s.MemoryAvailable, "100Mi", "")
	percent.check(o, "nodefsAvailable", s.NodefsAvailable, "10%", "50%")
	percent.check(o, "nodefsInodesFree", s.NodefsInodesFree, "5%", "50%")
	percent.check(o, "pidAvailable", s.PidAvailable, "10%", "50%")
}
