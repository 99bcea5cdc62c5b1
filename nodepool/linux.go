package nodepool

import (
	"reflect"
	"slices"

	"google.golang.org/api/container/v1"

	"github.com/gcpupdate/gcpupdate/internal/engine"
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

const cgroupV2 = "EFFECTIVE_CGROUP_MODE_V2"

func linuxRules() []engine.Table {
	swapProfiles := []string{"bootDiskProfile", "ephemeralLocalSsdProfile", "dedicatedLocalSsdProfile"}
	swapSizes := [][]string{{"swapSizeGib", "swapSizePercent"}}
	return []engine.Table{
		rules[container.LinuxNodeConfig]{Defaults: values{
			"transparentHugepageEnabled": "TRANSPARENT_HUGEPAGE_ENABLED_MADVISE", "transparentHugepageDefrag": "TRANSPARENT_HUGEPAGE_DEFRAG_MADVISE",
		}},
		rules[container.NodeKernelModuleLoading]{Defaults: values{"policy": "DO_NOT_ENFORCE_SIGNED_MODULES"}},
		withDefaults(rules[container.NodeVfioConfig]{Check: func(o object[container.NodeVfioConfig]) {
			checkRange(o, "dmaEntryLimit", o.Now().DmaEntryLimit, 65535, 4194304)
		}}, values{"dmaEntryLimit": 65535}),
		rules[container.DiskIoScheduler]{Check: func(o object[container.DiskIoScheduler]) {
			schedulers := []string{"mq-deadline", "bfq", "kyber", "none"}
			checkChoice(o, "nodeAttachedDiskIoScheduler", o.Now().NodeAttachedDiskIoScheduler, schedulers...)
			checkChoice(o, "nodeSystemIoScheduler", o.Now().NodeSystemIoScheduler, schedulers...)
		}},
		rules[container.LRUGen]{Forbid: whileEnabled("lruGen", func(l *container.LRUGen) bool { return l.Enabled }, "minTtlMs")},
		rules[container.InitScript]{
			OneOf: [][]string{{"gcsUri+gcsGeneration", "gcpSecretManagerSecretUri"}},
			Check: func(o object[container.InitScript]) {
				if o.Changed("gcsUri") && o.Has("gcsUri") && !o.Named("gcsGeneration") {
					o.Warnf("gcsGeneration", "must name the generation of the object at gcsUri")
				}
			},
		},
		rules[container.AccurateTimeConfig]{Required: always[container.AccurateTimeConfig]("enablePtpKvmTimeSync")},
		rules[container.SwapConfig]{
			Required: always[container.SwapConfig]("enabled"),
			OneOf:    [][]string{swapProfiles},
			Forbid:   whileEnabled("swapConfig", func(s *container.SwapConfig) bool { return s.Enabled }, append([]string{"encryptionConfig"}, swapProfiles...)...),
		},
		rules[container.EncryptionConfig]{Required: always[container.EncryptionConfig]("disabled")},
		rules[container.BootDiskProfile]{Distinct: true, OneOf: swapSizes, Ranges: ranges{"swapSizePercent": {0, 100}}},
		rules[container.EphemeralLocalSsdProfile]{Distinct: true, OneOf: swapSizes, Ranges: ranges{"swapSizePercent": {0, 100}}},
		rules[container.DedicatedLocalSsdProfile]{Distinct: true},
	}
}

// checkCgroupDefault takes back a change that only asks for the cgroup v2 that the pool has.
// Asking for v1 is a change, since it keeps GKE from moving the pool to v2.
func checkCgroupDefault(o object[container.NodeConfig]) {
	const block = "linuxNodeConfig"
	was, now := orEmpty(o.Was().LinuxNodeConfig), orEmpty(o.Now().LinuxNodeConfig)
	if o.Was().EffectiveCgroupMode != cgroupV2 || was.CgroupMode != "" || now.CgroupMode != "CGROUP_MODE_V2" {
		return
	}
	changesToo := func(member string) bool { return member != "cgroupMode" && o.Changed(block+"."+member) }
	if !slices.ContainsFunc(wire.Of(reflect.TypeFor[container.LinuxNodeConfig]()).Names(), changesToo) {
		o.Revert(block)
	}
}
