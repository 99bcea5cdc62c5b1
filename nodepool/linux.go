package nodepool

import (
	"google.golang.org/api/container/v1"

	"github.com/gcpupdate/gcpupdate/internal/schema"
)

const cgroupV2 = "EFFECTIVE_CGROUP_MODE_V2"

func linuxTables() []schema.Table {
	return []schema.Table{
		schema.For(linuxRules),
		schema.For(func(t rules[container.NodeKernelModuleLoading]) {
			t.Field("policy").Default("DO_NOT_ENFORCE_SIGNED_MODULES")
		}),
		schema.For(func(t rules[container.NodeVfioConfig]) { t.Field("dmaEntryLimit").Default(65535).Range(65535, 4194304) }),
		schema.For(func(t rules[container.DiskIoScheduler]) {
			t.Field("nodeAttachedDiskIoScheduler", "nodeSystemIoScheduler").Text(choice("mq-deadline", "bfq", "kyber", "none"))
		}),
		schema.For(func(t rules[container.LRUGen]) {
			t.Field("minTtlMs").Forbidden(whileEnabled("lruGen", func(l *container.LRUGen) bool { return l.Enabled }), "enabled")
		}),
		schema.For(func(t rules[container.InitScript]) {
			t.OneOf("gcsUri+gcsGeneration", "gcpSecretManagerSecretUri")
			t.Check(func(o object[container.InitScript]) {
				if o.Changed("gcsUri") && o.Has("gcsUri") && !o.Named("gcsGeneration") {
					o.Warnf("gcsGeneration", "must name the generation of the object at gcsUri")
				}
			})
		}),
		schema.For(func(t rules[container.AccurateTimeConfig]) { t.Field("enablePtpKvmTimeSync").SentAsZero(schema.Always) }),
		schema.For(swapRules),
		schema.For(func(t rules[container.EncryptionConfig]) { t.Field("disabled").SentAsZero(schema.Always) }),
		schema.For(swapSizeRules[container.BootDiskProfile]),
		schema.For(swapSizeRules[container.EphemeralLocalSsdProfile]),
		schema.For(func(t rules[container.DedicatedLocalSsdProfile]) { t.Shape(schema.Distinct) }),
	}
}

func linuxRules(t rules[container.LinuxNodeConfig]) {
	t.Field("transparentHugepageEnabled").Default("TRANSPARENT_HUGEPAGE_ENABLED_MADVISE")
	t.Field("transparentHugepageDefrag").Default("TRANSPARENT_HUGEPAGE_DEFRAG_MADVISE")
	// Asking for v1 is a change even on a pool that has it, since it keeps GKE from moving the pool to v2.
	t.Field("cgroupMode").AbsentMeets(func(p *pool, _ *container.LinuxNodeConfig, mode string) bool {
		isInEffect := mode == "CGROUP_MODE_V2" && configOf(p).EffectiveCgroupMode == cgroupV2
		return isInEffect || mode == "CGROUP_MODE_UNSPECIFIED"
	})
}

func swapRules(t rules[container.SwapConfig]) {
	profiles := []string{"bootDiskProfile", "ephemeralLocalSsdProfile", "dedicatedLocalSsdProfile"}
	off := whileEnabled("swapConfig", func(s *container.SwapConfig) bool { return s.Enabled })
	t.Field("enabled").SentAsZero(schema.Always)
	t.Field("encryptionConfig").Forbidden(off, "enabled")
	t.Field(profiles...).Forbidden(off, "enabled")
	t.OneOf(profiles...)
}

func swapSizeRules[T any](t rules[T]) {
	t.Shape(schema.Distinct)
	t.Field("swapSizePercent").Range(0, 100)
	t.OneOf("swapSizeGib", "swapSizePercent")
}
