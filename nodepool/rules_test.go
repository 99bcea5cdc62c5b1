package nodepool

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/api/container/v1"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/gcptest"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

type (
	cases = []plantest.Case
	list  = []string
)

const (
	blueGreen = `upgradeSettings: {strategy: BLUE_GREEN, maxSurge: null, maxUnavailable: null,
		blueGreenSettings: {nodePoolSoakDuration: 900s, standardRolloutPolicy: {batchNodeCount: 0, batchSoakDuration: 0s}}}`
	perZone = "autoscaling: {enabled: true, minNodeCount: 1, maxNodeCount: 4, locationPolicy: BALANCED}"
	gpu     = "{key: nvidia.com/gpu, value: present, effect: NO_SCHEDULE}"
	// settled names the kubelet's flags, which a plain state cannot show.
	settled = "cpuCfsQuota: true, insecureKubeletReadonlyPortEnabled: false"
	// noShutdown settles the shutdown periods likewise.
	noShutdown = ", shutdownGracePeriodSeconds: null, shutdownGracePeriodCriticalPodsSeconds: null"
	hyperdisk  = "config: {diskType: hyperdisk-balanced, bootDisk: {diskType: hyperdisk-balanced, provisionedIops: '3200'}}"
)

var suite = plantest.Suite[pool, Spec, *Plan]{
	Name: "projects/demo/locations/us-central1-a/clusters/prod/nodePools/web",
	State: `name: web, selfLink: 'https://container.googleapis.com/v1/projects/demo/zones/us-central1-a/clusters/prod/nodePools/web', etag: e1,
		status: RUNNING, version: 1.33.5-gke.1200000, initialNodeCount: 2, locations: [us-central1-b, us-central1-a],
		instanceGroupUrls: ['~/zones/us-central1-a/instanceGroupManagers/web-a', '~/zones/us-central1-b/instanceGroupManagers/web-b'],
		management: {autoRepair: true, autoUpgrade: true}, upgradeSettings: {strategy: SURGE, maxSurge: 3, maxUnavailable: 1},
		networkConfig: {subnetwork: projects/demo/regions/us-central1/subnetworks/nodes, podIpv4CidrBlock: 10.4.0.0/14},
		config: {machineType: e2-standard-4, diskType: pd-balanced, diskSizeGb: 100, bootDisk: {diskType: pd-balanced, sizeGb: '100'},
			imageType: COS_CONTAINERD, nodeImageConfig: {image: gke-1335, imageProject: gke-node-images}, effectiveCgroupMode: EFFECTIVE_CGROUP_MODE_V2,
			oauthScopes: ['https://www.googleapis.com/auth/devstorage.read_only', 'https://www.googleapis.com/auth/logging.write'],
			metadata: {disable-legacy-endpoints: 'true'}, resourceLabels: {goog-gke-node-pool-provisioning-model: on-demand}, labels: {tier: front},
			kubeletConfig: {insecureKubeletReadonlyPortEnabled: false, maxParallelImagePulls: 2}}`,
	Parse:  ParseSpec,
	Create: BuildCreate,
	Build: func(current *pool, desired, last *Spec, c plantest.Case) (*Plan, error) {
		return Builder{LastApplied: last, Prune: c.Prune, Replace: c.Replace}.Build(current, desired)
	},
	Dial: func(t *testing.T, s *gcptest.Server) plantest.Client[*Plan] { return dial(t, s) },
}

func dial(t *testing.T, s *gcptest.Server) *Client {
	c := plantest.Must(NewClient(t.Context(), s.Options()...))
	c.Options = plantest.Hurried
	return c
}

func updates(bodies ...string) (requests list) {
	for _, members := range bodies {
		requests = append(requests, "update: {"+members+"}")
	}
	return requests
}

func invalid(path string) list { return list{"invalid " + path} }

func TestRulesResolve(t *testing.T) {
	if err := resourceSchema().Verify(); err != nil {
		t.Error(err)
	}
}

func TestEveryRequestFieldIsRouted(t *testing.T) {
	const deprecated = "name stands for it"
	setAside := map[string]string{
		"name": "it names the pool", "etag": "it is the lock", "projectId": deprecated, "zone": deprecated, "clusterId": deprecated, "nodePoolId": deprecated,
		"nodeConfigUpdateMode": "which changes can be made without a drain is not documented",
	}
	var routed list
	for _, g := range groups {
		for _, r := range g.routes {
			if name, _, _ := strings.Cut(r.to, "."); g.call == gcpupdate.Update {
				routed = append(routed, name)
			}
		}
	}
	for _, name := range wire.Of(reflect.TypeFor[container.UpdateNodePoolRequest]()).Names() {
		if slices.Contains(routed, name) == (setAside[name] != "") {
			t.Errorf("UpdateNodePoolRequest.%s must be either routed or set aside", name)
		}
	}
}

// A field that was neither would change in the plan, and never reach GKE.
func TestEverySpecFieldIsRoutedOrFixed(t *testing.T) {
	for _, path := range resourceSchema().Root.Updatable() {
		routes := func(g group) bool {
			return slices.ContainsFunc(g.routes, func(r route) bool { return r.from == path || strings.HasPrefix(r.from, path+".") })
		}
		if !slices.ContainsFunc(groups, routes) && path != "config.oauthScopes" { // checkScopes refuses a change.
			t.Errorf("%s needs a route, or a place among the immutable fields", path)
		}
	}
}

func TestRouting(t *testing.T) {
	suite.Run(t, cases{
		{Name: "what steers a rollout goes first",
			Spec: `version: '1.34', locations: [us-central1-a], upgradeSettings: {maxSurge: 5}, management: {autoRepair: false}, ` + perZone + `,
				config: {machineType: n4-standard-4, diskType: hyperdisk-balanced, diskSizeGb: 150, tags: [web], labels: {a: b}}`,
			Want: slices.Concat(updates("upgradeSettings: {strategy: SURGE, maxSurge: 5, maxUnavailable: 1}"),
				list{"setManagement: {management: {autoRepair: false, autoUpgrade: true}}"}, updates("labels: {labels: {tier: front, a: b}}", "tags: {tags: [web]}"),
				list{"setAutoscaling: {" + perZone + "}"},
				updates("locations: [us-central1-a]", "nodeVersion: '1.34'", "machineType: n4-standard-4, diskType: hyperdisk-balanced, diskSizeGb: '150'"))},
		{Name: "kubelet and Linux share a rollout", Spec: "config: {kubeletConfig: {podPidsLimit: 4096, " + settled + noShutdown + "}, linuxNodeConfig: {sysctls: {a: '1'}}}",
			Want: updates("kubeletConfig: {podPidsLimit: '4096', maxParallelImagePulls: 2, " + settled + "}, linuxNodeConfig: {sysctls: {a: '1'}}")},
		{Name: "a disk's twin is not sent", Current: hyperdisk, Spec: "config: {bootDisk: {sizeGb: 200, provisionedIops: 3000}}", Want: updates("bootDisk: {sizeGb: '200', provisionedIops: '3000'}")},
		{Name: "nor is a stale one", Spec: "config: {diskSizeGb: 200, bootDisk: {sizeGb: 100}}", Want: updates("diskSizeGb: '200'")},
		{Name: "which is then ignored", Spec: "config: {diskSizeGb: 100, bootDisk: {sizeGb: 50}}", Warns: list{"config.bootDisk.sizeGb"}},
		{Name: "two new sizes", Spec: "config: {diskSizeGb: 200, bootDisk: {sizeGb: 300}}", Errs: invalid("config.bootDisk.sizeGb")},
		{Name: "a twin that an older pool does not show", Current: "config: {bootDisk: null}", Spec: "config: {bootDisk: {sizeGb: 100, diskType: pd-balanced}}"},
		{Name: "a drain flag is sent as false", Current: "nodeDrainConfig: {respectPdbDuringNodePoolDeletion: true}", Spec: "nodeDrainConfig: null",
			Want: updates("nodeDrainConfig: {respectPdbDuringNodePoolDeletion: false}")},
		{Name: "a custom image goes with its type and project", Current: "config: {imageType: CUSTOM_CONTAINERD, nodeImageConfig: {image: a, imageProject: demo}}", Spec: "config: {nodeImageConfig: {image: b}}",
			Want: updates("image: b, imageProject: demo, imageType: CUSTOM_CONTAINERD")},
		{Name: "a stock image is never echoed", Spec: "config: {nodeImageConfig: {image: gke-1320, imageProject: gke-node-images}}", Warns: list{"config.nodeImageConfig"}},
		{Name: "network members go one by one", Current: "config: {gvnic: {enabled: true}}, networkConfig: {enablePrivateNodes: true}",
			Spec: "networkConfig: {enablePrivateNodes: false, networkPerformanceConfig: {totalEgressBandwidthTier: TIER_1}}",
			Want: updates("nodeNetworkConfig: {enablePrivateNodes: false}", "nodeNetworkConfig: {networkPerformanceConfig: {totalEgressBandwidthTier: TIER_1}}")},
		{Name: "an empty message clears", Current: "config: {tags: [a], taints: [{key: a, effect: NO_SCHEDULE}], gvnic: {enabled: true}, linuxNodeConfig: {sysctls: {a: '1'}}}",
			Spec: "config: {labels: null, tags: [], taints: null, gvnic: null, linuxNodeConfig: null}", Want: updates("labels: {}", "taints: {}", "tags: {}", "linuxNodeConfig: {}", "gvnic: {}")},
		{Name: "an exclusion is turned off", Current: "maintenancePolicy: {exclusionUntilEndOfSupport: {enabled: true, endTime: soon}}", Spec: "maintenancePolicy: null",
			Want: updates("maintenancePolicy: {exclusionUntilEndOfSupport: {enabled: false}}")},
		{Name: "some fields cannot be cleared", Spec: "locations: [], config: {machineType: null}", Errs: list{"invalid config.machineType", "invalid locations"}},
		{Name: "immutable fields are listed", Spec: "maxPodsConstraint: {maxPodsPerNode: 5}, config: {spot: true, shieldedInstanceConfig: {enableSecureBoot: true, enableIntegrityMonitoring: false}}",
			Errs: list{"immutable config.spot", "immutable config.shieldedInstanceConfig.enableSecureBoot", "immutable maxPodsConstraint.maxPodsPerNode"}},
	})
}

func TestNoFights(t *testing.T) {
	const sandboxed = "config: {sandboxConfig: {type: GVISOR}, labels: {sandbox.gke.io/runtime: gvisor}, taints: [{key: sandbox.gke.io/runtime, value: gvisor, effect: NO_SCHEDULE}, " + gpu + "]}"
	suite.Run(t, cases{
		{Name: "spellings are no change", Spec: `version: '1.33', initialNodeCount: 9, locations: [us-central1-a, us-central1-b], autoscaling: {enabled: false},
			networkConfig: {subnetwork: nodes, podIpv4CidrBlock: /14, createPodRange: true},
			config: {imageType: cos_containerd, oauthScopes: [storage-ro], serviceAccount: default, spot: false, gvnic: {enabled: false},
				loggingConfig: {variantConfig: {variant: DEFAULT}}, linuxNodeConfig: {cgroupMode: CGROUP_MODE_UNSPECIFIED}}`},
		{Name: "a version matches whole components", Current: "version: 1.33.10-gke.1", Spec: "version: 1.33.1", Errs: list{"unsafe version"}},
		{Name: "latest", Spec: "version: latest", Errs: invalid("version")},
		{Name: "a leading v", Spec: "version: v1.34", Errs: invalid("version")},
		{Name: "GKE's own survive Prune", Current: sandboxed, Spec: "config: {labels: {tier: front}, taints: [], resourceLabels: {}, metadata: {}}",
			Prune: list{"config.labels", "config.taints", "config.resourceLabels", "config.metadata"}},
		{Name: "and LastApplied", Current: sandboxed, Last: "version: 1.33.5, config: {machineType: e2-standard-4, taints: [" + gpu + "]}", Warns: list{"version", "config.machineType"}},
		{Name: "the sandbox is not re-sent", Current: sandboxed, Spec: "config: {labels: {a: b}, taints: [{key: a, effect: NO_EXECUTE}]}",
			Want: updates("labels: {labels: {tier: front, a: b}}", "taints: {taints: ["+gpu+", {key: a, effect: NO_EXECUTE}]}")},
		{Name: "GKE's label cannot go", Spec: "config: {resourceLabels: {goog-gke-node-pool-provisioning-model: null}}", Warns: list{"config.resourceLabels[goog-gke-node-pool-provisioning-model]"}},
		{Name: "or change", Spec: "config: {resourceLabels: {goog-gke-node-pool-provisioning-model: spot}}", Errs: invalid("config.resourceLabels[goog-gke-node-pool-provisioning-model]")},
		{Name: "a taint needs its effect", Spec: "config: {taints: [{key: a, remove: true}]}", Errs: invalid("config.taints[a]")},
		{Name: "as GKE spells it", Spec: "config: {taints: [{key: a, effect: NoSchedule}]}", Errs: invalid("config.taints[a NoSchedule].effect")},
		{Name: "in a removal too", Spec: "config: {taints: [{key: a, effect: NoSchedule, remove: true}]}", Errs: invalid("config.taints[a NoSchedule]")},
		{Name: "and in a list of enums", Spec: "config: {containerdConfig: {registryHosts: [{server: s, hosts: [{host: h, capabilities: [pull]}]}]}}",
			Errs: invalid("config.containerdConfig.registryHosts[s].hosts[h].capabilities")},
		{Name: "the default driver is no change", Current: "config: {accelerators: [{acceleratorType: l4, acceleratorCount: '1', gpuDriverInstallationConfig: {gpuDriverVersion: DEFAULT}}]}",
			Spec: "config: {accelerators: [{acceleratorType: l4, acceleratorCount: 1}]}"},
		{Name: "null is met by GKE's kubelet settings", Spec: "config: {kubeletConfig: null}", Ambiguous: "config.kubeletConfig"},
		{Name: "throttling stays off", Current: "config: {kubeletConfig: {cpuCfsQuota: false}}", Spec: "config: {kubeletConfig: {podPidsLimit: 2000}}", Ambiguous: "config.kubeletConfig.cpuCfsQuota",
			Want: updates("kubeletConfig: {podPidsLimit: '2000', cpuCfsQuota: false, insecureKubeletReadonlyPortEnabled: false, maxParallelImagePulls: 2}")},
		{Name: "swap keeps its flag", Current: "config: {linuxNodeConfig: {swapConfig: {enabled: true, bootDiskProfile: {swapSizeGib: '1'}}}}",
			Spec: "config: {linuxNodeConfig: {swapConfig: {dedicatedLocalSsdProfile: {diskCount: 1}}}}", Want: updates("linuxNodeConfig: {swapConfig: {enabled: true, dedicatedLocalSsdProfile: {diskCount: '1'}}}")},
		{Name: "swap off drops its profile", Current: "config: {linuxNodeConfig: {swapConfig: {enabled: true, bootDiskProfile: {}}}}",
			Spec: "config: {linuxNodeConfig: {swapConfig: {enabled: false}}}", Want: updates("linuxNodeConfig: {swapConfig: {enabled: false}}")},
		{Name: "output-only members are not sent", Current: "config: {kubeletConfig: {reservedResourcesConfig: {effectiveMemoryReservedMib: '9', cpuReservedMillicore: '1'}}}",
			Spec: "config: {kubeletConfig: {maxParallelImagePulls: 5, " + settled + noShutdown + "}}",
			Want: updates("kubeletConfig: {maxParallelImagePulls: 5, reservedResourcesConfig: {cpuReservedMillicore: '1'}, " + settled + "}")},
	})
}

func TestUpgradeSettings(t *testing.T) {
	policy := func(members string) string {
		return "upgradeSettings: {blueGreenSettings: {standardRolloutPolicy: {" + members + "}}}"
	}
	sent := func(members string) list {
		return updates("upgradeSettings: {strategy: BLUE_GREEN, blueGreenSettings: {" + members + "}}")
	}
	const queued = "queuedProvisioning: {enabled: true}, upgradeSettings: {strategy: SHORT_LIVED, maxSurge: null, maxUnavailable: null}"
	suite.Run(t, cases{
		{Name: "maxUnavailable keeps maxSurge", Spec: "upgradeSettings: {maxUnavailable: 0}", Want: updates("upgradeSettings: {strategy: SURGE, maxSurge: 3, maxUnavailable: 0}")},
		{Name: "both zero", Spec: "upgradeSettings: {maxUnavailable: 0, maxSurge: 0}", Errs: invalid("upgradeSettings.maxSurge")},
		{Name: "null is the default", Spec: "upgradeSettings: null", Want: updates("upgradeSettings: {strategy: SURGE, maxSurge: 1, maxUnavailable: 0}")},
		{Name: "a zero batch is sent", Spec: "upgradeSettings: {strategy: BLUE_GREEN, blueGreenSettings: {standardRolloutPolicy: {batchNodeCount: 0}}}",
			Want: sent("standardRolloutPolicy: {batchNodeCount: 0}"), Warns: list{"upgradeSettings.blueGreenSettings.standardRolloutPolicy"}},
		{Name: "and kept", Current: blueGreen, Spec: policy("batchSoakDuration: 5s"), Want: sent("nodePoolSoakDuration: 900s, standardRolloutPolicy: {batchNodeCount: 0, batchSoakDuration: 5s}")},
		{Name: "and met", Current: blueGreen, Spec: policy("batchNodeCount: 0, batchSoakDuration: 0.000s")},
		{Name: "a fraction displaces it", Current: blueGreen, Spec: policy("batchPercentage: 0.1"), Want: sent("nodePoolSoakDuration: 900s, standardRolloutPolicy: {batchPercentage: 0.1, batchSoakDuration: 0s}")},
		{Name: "a percentage is a fraction", Current: blueGreen, Spec: policy("batchPercentage: 25"), Errs: invalid("upgradeSettings.blueGreenSettings.standardRolloutPolicy.batchPercentage")},
		{Name: "a duration is in seconds", Current: blueGreen, Spec: policy("batchSoakDuration: 5m"), Errs: invalid("upgradeSettings.blueGreenSettings.standardRolloutPolicy.batchSoakDuration")},
		{Name: "the inactive strategy cannot be edited", Spec: policy("batchNodeCount: 2"), Errs: invalid("upgradeSettings.blueGreenSettings")},
		{Name: "back to surge", Current: blueGreen, Spec: "upgradeSettings: {strategy: SURGE}", Want: updates("upgradeSettings: {strategy: SURGE, maxSurge: 1, maxUnavailable: 0}")},
		{Name: "an empty autoscaled policy is a choice", Current: blueGreen, Spec: perZone + ", upgradeSettings: {blueGreenSettings: {autoscaledRolloutPolicy: {}}}",
			Want: append(list{"setAutoscaling: {" + perZone + "}"}, sent("nodePoolSoakDuration: 900s, autoscaledRolloutPolicy: {}")...)},
		{Name: "that needs autoscaling", Current: blueGreen, Spec: "upgradeSettings: {blueGreenSettings: {autoscaledRolloutPolicy: {}}}", Errs: invalid("upgradeSettings.blueGreenSettings.autoscaledRolloutPolicy")},
		{Name: "a queued pool cannot surge", Current: queued, Spec: "upgradeSettings: {strategy: SURGE}", Errs: invalid("upgradeSettings.strategy")},
		{Name: "until it is no longer queued", Current: queued, Spec: "queuedProvisioning: {enabled: false}, upgradeSettings: {strategy: SURGE}",
			Want: updates("queuedProvisioning: {enabled: false}", "upgradeSettings: {strategy: SURGE, maxSurge: 1, maxUnavailable: 0}")},
	})
}

func TestAutoscaling(t *testing.T) {
	set := func(members string) list { return list{"setAutoscaling: {autoscaling: {" + members + "}}"} }
	suite.Run(t, cases{
		{Name: "total limits displace the others", Current: perZone, Spec: "autoscaling: {totalMaxNodeCount: 9}", Want: set("enabled: true, totalMaxNodeCount: 9, locationPolicy: BALANCED")},
		{Name: "a zero names no pair", Current: perZone, Spec: "autoscaling: {maxNodeCount: 5, totalMinNodeCount: 0, totalMaxNodeCount: 0}",
			Want: set("enabled: true, minNodeCount: 1, maxNodeCount: 5, locationPolicy: BALANCED")},
		{Name: "off", Current: perZone, Spec: "autoscaling: {enabled: false}", Want: set("enabled: false")},
		{Name: "null", Current: perZone, Spec: "autoscaling: null", Want: set("enabled: false")},
		{Name: "limits need it on", Spec: "autoscaling: {maxNodeCount: 3}", Errs: invalid("autoscaling.maxNodeCount")},
		{Name: "on needs a limit", Spec: "autoscaling: {enabled: true}", Errs: invalid("autoscaling.maxNodeCount")},
		{Name: "an inherited maximum below the minimum", Current: perZone, Spec: "autoscaling: {minNodeCount: 5}", Errs: invalid("autoscaling.minNodeCount")},
		{Name: "a size would fight it", Current: perZone, Spec: "nodeCount: 3", Errs: invalid("nodeCount")},
		{Name: "management's null is both on", Current: "management: {autoUpgrade: null}", Spec: "management: null", Want: list{"setManagement: {management: {autoRepair: true, autoUpgrade: true}}"}},
	})
}

func TestOptions(t *testing.T) {
	type outcome struct {
		Calls      []gcpupdate.Call
		Disruption gcpupdate.Disruption
		Warnings   int
		Errs       list
	}
	update, setSize := []gcpupdate.Call{gcpupdate.Update}, []gcpupdate.Call{gcpupdate.SetSize}
	for _, test := range []struct {
		name, current, spec string
		builder             Builder
		want                outcome
	}{
		{"KeepNodes allows labels", "", "config: {labels: {a: b}}", Builder{KeepNodes: true}, outcome{Calls: update, Disruption: gcpupdate.KeepsNodes}},
		{"KeepNodes allows zones", "", "locations: [us-central1-a]", Builder{KeepNodes: true}, outcome{Calls: update, Disruption: gcpupdate.ResizesPool}},
		{"KeepNodes refuses", "", "version: '1.34', config: {resourceLabels: {a: b}}", Builder{KeepNodes: true}, outcome{Errs: list{"unsafe version", "unsafe config.resourceLabels"}}},
		{"a downgrade", "", "version: '1.32'", Builder{AllowDowngrade: true}, outcome{Calls: update, Disruption: gcpupdate.RecreatesNodes}},
		{"an unknown size", "", "nodeCount: 0", Builder{}, outcome{Calls: setSize, Disruption: gcpupdate.ResizesPool, Warnings: 1}},
		{"a known size", "", "nodeCount: 3", Builder{CurrentNodeCount: new(int64(2))}, outcome{Calls: setSize, Disruption: gcpupdate.ResizesPool}},
		{"a size that is met", "", "nodeCount: 2", Builder{CurrentNodeCount: new(int64(2))}, outcome{Disruption: gcpupdate.KeepsNodes}},
		{"a negative size", "", "nodeCount: -1", Builder{}, outcome{Errs: invalid("nodeCount")}},
		{"autoscaling goes off first", perZone, "nodeCount: 3, autoscaling: {enabled: false}", Builder{CurrentNodeCount: new(int64(2))},
			outcome{Calls: []gcpupdate.Call{gcpupdate.SetAutoscaling, gcpupdate.SetSize}, Disruption: gcpupdate.ResizesPool}},
		{"a rollout may not be over", "status: RECONCILING", "", Builder{}, outcome{Disruption: gcpupdate.KeepsNodes, Warnings: 1}},
	} {
		t.Run(test.name, func(t *testing.T) {
			p, err := test.builder.Build(suite.Current(test.current), suite.Spec(test.spec))
			got := outcome{Errs: plantest.Problems(err)}
			if err == nil {
				got.Disruption, got.Warnings = p.Disruption(), len(p.Warnings())
				for _, r := range p.Requests() {
					got.Calls = append(got.Calls, r.Call)
				}
			}
			if diff := cmp.Diff(test.want, got); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestEtagGoesWithTheFirstRequestOnly(t *testing.T) {
	p := plantest.Must(Build(suite.Current(""), suite.Spec("version: '1.34', nodeCount: 0, config: {labels: {a: b}}")))
	var got []map[string]any
	for _, r := range p.Requests() {
		got = append(got, plantest.Wire(r.Body))
	}
	want := []map[string]any{
		plantest.Doc("name: " + suite.Name + ", etag: e1, labels: {labels: {tier: front, a: b}}"),
		plantest.Doc("name: " + suite.Name + ", nodeCount: 0"),
		plantest.Doc("name: " + suite.Name + ", nodeVersion: '1.34'"),
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestCreate(t *testing.T) {
	p := plantest.Must(BuildCreate(suite.Name, suite.Spec(`nodeCount: 3, management: {autoUpgrade: false},
		config: {imageType: cos_containerd, labels: {sandbox.gke.io/runtime: gvisor, a: b}, sandboxConfig: {type: GVISOR}, localNvmeSsdBlockConfig: {}}`)))
	want := plantest.Doc(`parent: projects/demo/locations/us-central1-a/clusters/prod, nodePool: {name: web, initialNodeCount: 3,
		management: {autoUpgrade: false, autoRepair: true},
		config: {imageType: COS_CONTAINERD, labels: {a: b}, sandboxConfig: {type: GVISOR}, localNvmeSsdBlockConfig: {}}}`)
	if diff := cmp.Diff(want, plantest.Wire(p.Requests()[0].Body)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
