package nodepool

import (
	"google.golang.org/api/container/v1"

	"github.com/gcpupdate/gcpupdate/internal/engine"
)

type kubelet = container.NodeKubeletConfig

// systemRules cover the kubelet, Linux and containerd.
func systemRules() []engine.Table {
	swapProfiles := []string{"bootDiskProfile", "ephemeralLocalSsdProfile", "dedicatedLocalSsdProfile"}
	swapSizes := [][]string{{"swapSizeGib", "swapSizePercent"}}
	// Graceful shutdown matters only where nodes are preempted.
	shutdown := func(p *pool, k *kubelet, exact bool) engine.Presence {
		if isSpot(p) {
			return engine.Lost(p, k, exact)
		}
		return engine.LowRisk(p, k, exact)
	}
	return []engine.Table{
		rules[kubelet]{
			Sets:     []string{"allowedUnsafeSysctls"},
			Defaults: values{"cpuCfsQuota": true},
			Filled: values{
				"insecureKubeletReadonlyPortEnabled": false,
				"maxParallelImagePulls":              func(_ *pool, k *kubelet) bool { return k.MaxParallelImagePulls == 2 || k.MaxParallelImagePulls == 3 },
			},
			Zeros: zeros[kubelet]{
				"cpuCfsQuota": engine.Lost[pool, kubelet], "insecureKubeletReadonlyPortEnabled": engine.Lost[pool, kubelet],
				"shutdownGracePeriodSeconds": shutdown, "shutdownGracePeriodCriticalPodsSeconds": shutdown,
				"singleProcessOomKill": func(p *pool, k *kubelet, exact bool) engine.Presence {
					if p.Config != nil && p.Config.EffectiveCgroupMode == "EFFECTIVE_CGROUP_MODE_V2" {
						return engine.Harmless
					}
					return engine.Lost(p, k, exact)
				},
			},
		},
		rules[container.ReservedResourcesConfig]{OutputOnly: []string{"effectiveCpuReservedMillicore", "effectiveMemoryReservedMib"}},
		rules[container.AccurateTimeConfig]{Required: always[container.AccurateTimeConfig]("enablePtpKvmTimeSync")},
		rules[container.SwapConfig]{
			Required: always[container.SwapConfig]("enabled"),
			OneOf:    [][]string{swapProfiles},
			Forbid: []forbid[container.SwapConfig]{{
				Fields: append([]string{"encryptionConfig"}, swapProfiles...),
				Cause:  []string{"enabled"},
				Why:    engine.When("swapConfig.enabled is not true", func(_ *pool, s *container.SwapConfig) bool { return !s.Enabled }),
			}},
		},
		rules[container.EncryptionConfig]{Required: always[container.EncryptionConfig]("disabled")},
		rules[container.BootDiskProfile]{Distinct: true, OneOf: swapSizes},
		rules[container.EphemeralLocalSsdProfile]{Distinct: true, OneOf: swapSizes},
		rules[container.DedicatedLocalSsdProfile]{Distinct: true},
		rules[container.RegistryHostConfig]{Key: []string{"server"}},
		rules[container.HostConfig]{Key: []string{"host"}, Sets: []string{"capabilities"}},
		rules[container.RegistryHeader]{Key: []string{"key"}, Secrets: []string{"value"}},
		rules[container.CertificateAuthorityDomainConfig]{Sets: []string{"fqdns"}},
	}
}
