package nodepool

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

const (
	cluster = "projects/demo/locations/us-central1-a/clusters/prod"
	newName = cluster + "/nodePools/web-2"
)

// heir is the body of the successor of the suite's pool, at 3 nodes in each zone.
var heir = plantest.Suite[pool, Spec, *Plan]{State: `name: web-2, version: 1.33.5-gke.1200000, initialNodeCount: 3, locations: [us-central1-b, us-central1-a],
	management: {autoRepair: true, autoUpgrade: true}, upgradeSettings: {strategy: SURGE, maxSurge: 3, maxUnavailable: 1},
	networkConfig: {subnetwork: projects/demo/regions/us-central1/subnetworks/nodes},
	config: {machineType: e2-standard-4, diskType: pd-balanced, diskSizeGb: 100, bootDisk: {diskType: pd-balanced, sizeGb: '100'}, imageType: COS_CONTAINERD,
		oauthScopes: ['https://www.googleapis.com/auth/devstorage.read_only', 'https://www.googleapis.com/auth/logging.write'],
		labels: {tier: front}, kubeletConfig: {insecureKubeletReadonlyPortEnabled: false, maxParallelImagePulls: 2}}`}

func checkHeir(t *testing.T, body []byte, patch string) {
	t.Helper()
	var got, want map[string]any
	plantest.Must(0, errors.Join(json.Unmarshal(body, &got), json.Unmarshal(heir.JSON(patch), &want)))
	if diff := cmp.Diff(map[string]any{"parent": cluster, "nodePool": want}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func warned(warnings []gcpupdate.Warning) (paths list) {
	for _, w := range warnings {
		paths = append(paths, w.Path)
	}
	return paths
}

func TestTheSuccessor(t *testing.T) {
	const (
		cards    = "accelerators: [{acceleratorType: nvidia-l4, acceleratorCount: '1'}]"
		ours     = "{key: team, value: a, effect: NO_SCHEDULE}"
		zeros    = "management: {autoUpgrade: false}, networkConfig: {enablePrivateNodes: false}, config: {kubeletConfig: {cpuCfsQuota: false}}"
		newer    = "future: 1, networkConfig: {lanes: [2]}, config: {kubeletConfig: {soon: false}, taints: [{key: k, effect: NO_EXECUTE, until: x}]}"
		noType   = "diskType: null, bootDisk: {diskType: null}"
		hyper    = "machineType: n4-standard-4, diskType: hyperdisk-balanced, bootDisk: {diskType: hyperdisk-balanced, provisionedIops: '3600', provisionedThroughput: '500'}"
		anywhere = "autoscaling: {enabled: true, minNodeCount: 1, maxNodeCount: 4, locationPolicy: ANY}"
	)
	for _, test := range []struct {
		// want is laid over the heir.
		name, current, spec, want string
		builder                   Builder
		warns, errs               list
	}{
		{name: "a copy"},
		{name: "immutable fields", spec: "maxPodsConstraint: {maxPodsPerNode: 32}, config: {spot: true, serviceAccount: sa, metadata: {a: b}, labels: {c: d}}",
			want: "maxPodsConstraint: {maxPodsPerNode: '32'}, config: {spot: true, serviceAccount: sa, metadata: {a: b}, labels: {c: d}}"},
		{name: "zeros", current: zeros, want: zeros},
		{name: "a flag that a description lacks", current: "management: {autoUpgrade: null}", spec: "management: {autoRepair: false}", want: "management: {autoRepair: false, autoUpgrade: false}"},
		{name: "newer members", current: newer, spec: "config: {spot: true, kubeletConfig: {podPidsLimit: 2048}}",
			want: strings.Replace(newer, "config: {kubeletConfig: {", "config: {spot: true, kubeletConfig: {podPidsLimit: '2048', ", 1)},
		{name: "nulls leave the choice to GKE", current: "maxPodsConstraint: {maxPodsPerNode: '32'}, networkConfig: {podRange: pods}, config: {spot: true}",
			spec: "version: null, maxPodsConstraint: null, networkConfig: {podRange: null}, config: {spot: null, diskType: null, oauthScopes: null}",
			want: "version: null, config: {oauthScopes: null, " + noType + "}"},
		{name: "Prune", builder: Builder{Prune: list{"config.labels"}}, spec: "config: {labels: {a: b}}", want: "config: {labels: {a: b, tier: null}}"},
		{name: "LastApplied", builder: Builder{LastApplied: suite.Spec("config: {labels: {tier: front}}")}, want: "config: {labels: null}"},

		{name: "GKE's taints and labels", current: "config: {sandboxConfig: {type: GVISOR}, labels: {" + sandboxKey + ": gvisor}, taints: [" + ours +
			", {key: " + sandboxKey + ", value: gvisor, effect: NO_SCHEDULE}, {key: kubernetes.io/arch, value: arm64, effect: NO_SCHEDULE}]}",
			want: "config: {sandboxConfig: {type: GVISOR}, taints: [" + ours + "]}"},
		{name: "the GPU taint", current: "config: {" + cards + ", taints: [" + gpu + "]}", want: "config: {" + cards + "}", warns: list{"config.taints[nvidia.com/gpu]"}},
		{name: "unless the Spec names it", current: "config: {taints: [" + gpu + "]}", spec: "config: {taints: [" + gpu + "]}", want: "config: {taints: [" + gpu + "]}"},
		{name: "legacy endpoints that were asked for", current: "config: {metadata: {disable-legacy-endpoints: 'false'}}", want: "config: {metadata: {disable-legacy-endpoints: 'false'}}"},
		{name: "nested output", current: "networkConfig: {podIpv4RangeUtilization: 0.5}, management: {upgradeOptions: {description: x}}, updateInfo: {blueGreenInfo: {}}"},
		{name: "the cluster's range", current: "networkConfig: {podRange: gke-prod-pods-0a1b2c3d}"},
		{name: "a range made for the pool", current: "networkConfig: {podRange: gke-prod-web-pods-0a1b2c3d}", warns: list{"networkConfig.podRange"}},
		{name: "a named range", current: "networkConfig: {podRange: pods}", want: "networkConfig: {podRange: pods}"},
		{name: "a new range", current: "networkConfig: {podRange: pods}", spec: "networkConfig: {createPodRange: true, podIpv4CidrBlock: /20}",
			want: "networkConfig: {createPodRange: true, podIpv4CidrBlock: /20}"},
		{name: "a new range with the old name", current: "networkConfig: {podRange: pods}", spec: "networkConfig: {createPodRange: true, podRange: pods}", errs: invalid("networkConfig.createPodRange")},
		{name: "another subnetwork", current: "networkConfig: {podRange: pods}", spec: "networkConfig: {subnetwork: other}", want: "networkConfig: {subnetwork: other}"},
		{name: "a profile's networks", current: "networkConfig: {acceleratorNetworkProfile: auto, additionalNodeNetworkConfigs: [{network: n}]}", want: "networkConfig: {acceleratorNetworkProfile: auto}"},
		{name: "a custom image", current: "config: {imageType: CUSTOM_CONTAINERD, nodeImageConfig: {imageProject: demo}}",
			want: "config: {imageType: CUSTOM_CONTAINERD, nodeImageConfig: {image: gke-1335, imageProject: demo}}"},
		{name: "goes with its type", current: "config: {imageType: CUSTOM_CONTAINERD, nodeImageConfig: {imageProject: demo}}", spec: "config: {imageType: COS_CONTAINERD}"},
		{name: "cgroup v1", current: "config: {effectiveCgroupMode: EFFECTIVE_CGROUP_MODE_V1}", warns: list{"config.linuxNodeConfig.cgroupMode"}},
		{name: "Autopilot's", current: "autopilotConfig: {enabled: true}", errs: invalid("autopilotConfig")},

		{name: "to Spot", current: perZone + ", config: {preemptible: false}", spec: "config: {spot: true}",
			want: "autoscaling: {enabled: true, minNodeCount: 1, maxNodeCount: 4}, config: {spot: true, preemptible: false}"},
		{name: "from preemptible", current: anywhere + ", config: {preemptible: true}", spec: "config: {spot: true}", want: anywhere + ", config: {spot: true}"},
		{name: "from Spot", current: "config: {spot: true, kubeletConfig: {shutdownGracePeriodSeconds: 120}}", spec: "config: {spot: false}", want: "config: {spot: false}"},
		{name: "from flex-start", current: "upgradeSettings: {strategy: SHORT_LIVED, maxSurge: null, maxUnavailable: null}, config: {flexStart: true}",
			spec: "config: {flexStart: null}", want: "upgradeSettings: null"},
		{name: "to a queue", current: perZone, spec: "queuedProvisioning: {enabled: true}",
			want: perZone + ", queuedProvisioning: {enabled: true}, upgradeSettings: null, initialNodeCount: 0", warns: list{"initialNodeCount"}},
		{name: "from a reservation", current: "config: {reservationAffinity: {consumeReservationType: SPECIFIC_RESERVATION, key: k, values: [v]}}",
			spec: "config: {reservationAffinity: {consumeReservationType: NO_RESERVATION}}", want: "config: {reservationAffinity: {consumeReservationType: NO_RESERVATION}}"},
		{name: "a machine that takes the disk", spec: "config: {machineType: c3-standard-4}", want: "config: {machineType: c3-standard-4}"},
		{name: "one that does not", spec: "config: {machineType: n4-standard-4}", want: "config: {machineType: n4-standard-4, " + noType + "}"},
		{name: "from Hyperdisk", current: "config: {" + hyper + "}", spec: "config: {machineType: e2-standard-4}", want: "config: {" + noType + "}"},
		{name: "a larger Hyperdisk", current: "config: {" + hyper + "}", spec: "config: {diskSizeGb: 200}",
			want: "config: {machineType: n4-standard-4, diskType: hyperdisk-balanced, diskSizeGb: 200, bootDisk: {diskType: hyperdisk-balanced, sizeGb: '200', provisionedThroughput: '500'}}"},
		{name: "a machine's own GPUs", current: "config: {machineType: g2-standard-4, " + cards + ", taints: [" + gpu + "]}", spec: "config: {machineType: e2-standard-4}"},
		{name: "a machine's own SSDs", current: "config: {machineType: c3-standard-8-lssd, localNvmeSsdBlockConfig: {localSsdCount: 2}}", spec: "config: {machineType: c3-standard-4-lssd}",
			want: "config: {machineType: c3-standard-4-lssd, localNvmeSsdBlockConfig: {localSsdCount: 0}}"},
		{name: "SSDs of another kind", current: "config: {localSsdCount: 1}", spec: "config: {ephemeralStorageLocalSsdConfig: {localSsdCount: 1}}",
			want: "config: {ephemeralStorageLocalSsdConfig: {localSsdCount: 1}, kubeletConfig: {maxParallelImagePulls: null}}"},
		{name: "a cordoned pool", current: "config: {labels: {" + markKey + ": x}, taints: [{key: " + cordonKey + ", value: 1.4.0.0.false.ANY, effect: NO_SCHEDULE}]}", want: anywhere},

		{name: "the Spec's size", spec: "nodeCount: 1", want: "initialNodeCount: 1"},
		{name: "a stale initial size", spec: "initialNodeCount: 1", warns: list{"initialNodeCount"}},
		{name: "a larger one", spec: "initialNodeCount: 5", want: "initialNodeCount: 5"},
		{name: "fewer zones", spec: "locations: [us-central1-c]", want: "locations: [us-central1-c], initialNodeCount: 6"},
		{name: "more zones", spec: "locations: [us-central1-a, us-central1-c, us-central1-f]", want: "locations: [us-central1-a, us-central1-c, us-central1-f]"},
		{name: "uneven zones", builder: Builder{sizes: zoneSizes{"us-central1-a": 1, "us-central1-b": 5}}, want: "initialNodeCount: 5", warns: list{"initialNodeCount"}},
		{name: "an unknown size", builder: Builder{sizes: zoneSizes{}}, want: "initialNodeCount: 2", warns: list{"initialNodeCount"}},
		{name: "above the minimum", current: perZone, want: perZone},
		{name: "a higher minimum", spec: "autoscaling: {enabled: true, totalMinNodeCount: 9, totalMaxNodeCount: 20}",
			want: "autoscaling: {enabled: true, totalMinNodeCount: 9, totalMaxNodeCount: 20}, initialNodeCount: 5"},
		{name: "a lower maximum", spec: "autoscaling: {enabled: true, maxNodeCount: 2}", want: "autoscaling: {enabled: true, maxNodeCount: 2}, initialNodeCount: 2", warns: list{"initialNodeCount"}},

		{name: "an older version", spec: "version: '1.32'", errs: list{"unsafe version"}},
		{name: "which may stand", spec: "version: '1.32'", builder: Builder{KeepNewerVersion: true}, warns: list{"version"}},
		{name: "the old pool's Spec", spec: "name: web"},
		{name: "another pool's", spec: "name: db", errs: invalid("name")},
	} {
		t.Run(test.name, func(t *testing.T) {
			if test.builder.sizes == nil {
				test.builder.CurrentNodeCount = new(int64(3))
			}
			p, err := test.builder.BuildReplaceJSON(suite.JSON(test.current), "web-2", suite.Spec(test.spec))
			if diff := cmp.Diff(test.errs, plantest.Problems(err)); diff != "" || err != nil {
				if diff != "" {
					t.Errorf("got %v (-want +got):\n%s", err, diff)
				}
				return
			}
			checkHeir(t, plantest.Must(p.Bodies())[0], test.want)
			if diff := cmp.Diff(test.warns, warned(p.Warnings())); diff != "" {
				t.Errorf("%v (-want +got):\n%s", p.Warnings(), diff)
			}
			server := suite.Serve(t, test.current)
			result := plantest.Must(dial(t, server).Apply(t.Context(), p))
			checkHeir(t, server.Requests()[1].Body, test.want)
			if diff := cmp.Diff(test.warns, warned(result.Warnings)); diff != "" {
				t.Errorf("once applied: %v (-want +got):\n%s", result.Warnings, diff)
			}
		})
	}
}

func TestTheSuccessorsName(t *testing.T) {
	for name, ok := range map[string]bool{
		"web-2": true, newName: true, strings.Repeat("a", 40): true, "https://container.googleapis.com/v1/projects/demo/zones/us-central1-a/clusters/prod/nodePools/b": true,
		"web": false, suite.Name: false, "": false, strings.Repeat("a", 41): false, "Web": false, "2web": false, "web-": false, "a?b": false, "a/b": false,
		cluster + "-2/nodePools/web-2": false,
	} {
		if _, err := BuildReplace(suite.Current(""), name, new(Spec)); (err == nil) != ok || !ok && !errors.Is(err, gcpupdate.ErrInvalid) {
			t.Errorf("%q: got %v", name, err)
		}
	}
}

func TestBuildReplaceRefusesBadInput(t *testing.T) {
	holed := suite.Current("")
	holed.Config.Taints = append(holed.Config.Taints, nil)
	for _, current := range []*pool{nil, {}, holed} {
		if _, err := BuildReplace(current, "web-2", new(Spec)); !errors.Is(err, gcpupdate.ErrInvalid) {
			t.Errorf("%v: got %v", current, err)
		}
	}
	if _, err := BuildReplace(suite.Current(""), "web-2", nil); !errors.Is(err, gcpupdate.ErrInvalid) {
		t.Errorf("without a Spec: got %v", err)
	}
}

func TestASuccessorLosesNoZeroOfAPlainState(t *testing.T) {
	plain, b := new(pool), Builder{CurrentNodeCount: new(int64(3))}
	plantest.Must(0, json.Unmarshal(suite.JSON(""), plain))
	before := plantest.Must(json.Marshal(plain))
	_, err := b.BuildReplace(plain, "web-2", new(Spec))
	want := list{"ambiguous config.kubeletConfig.cpuCfsQuota", "ambiguous config.kubeletConfig.insecureKubeletReadonlyPortEnabled", "ambiguous networkConfig.enablePrivateNodes"}
	if diff := cmp.Diff(want, plantest.Problems(err)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	const settling = "networkConfig: {enablePrivateNodes: false}, config: {kubeletConfig: {cpuCfsQuota: false, insecureKubeletReadonlyPortEnabled: false}}"
	spec := suite.Spec(settling)
	checkHeir(t, plantest.Must(plantest.Must(b.BuildReplace(plain, "web-2", spec)).Bodies())[0], settling)
	if !bytes.Equal(before, plantest.Must(json.Marshal(plain))) || !cmp.Equal(spec, suite.Spec(settling)) {
		t.Error("an argument has changed")
	}
}

func TestUndoDeletesASuccessor(t *testing.T) {
	server := suite.Serve(t, "")
	client := dial(t, server)
	result := plantest.Must(client.Apply(t.Context(), plantest.Must(BuildReplace(suite.Current(""), "web-2", suite.Spec("config: {spot: true}")))))
	if undone := plantest.Must(client.Undo(t.Context(), result.Undo)); server.Get(newName) != nil || server.Get(suite.Name) == nil {
		t.Errorf("got %v and %v, want only the successor gone", undone.Done, undone.Warnings)
	}
}

func TestAnOvertakenVersion(t *testing.T) {
	keep := Builder{KeepNewerVersion: true}
	for _, test := range []struct {
		name, spec          string
		builder             Builder
		fields, warns, errs list
	}{
		{"blocks by default", "version: '1.32', config: {labels: {a: b}}", Builder{}, nil, nil, list{"unsafe version"}},
		{"stands", "version: '1.32', config: {labels: {a: b}}", keep, list{"config.labels"}, list{"version"}, nil},
		{"alone", "version: 1.33.4-gke.1", keep, nil, list{"version"}, nil},
		{"beside a new image", "version: '1.32', config: {imageType: UBUNTU_CONTAINERD}", keep, list{"config.imageType"}, list{"version"}, nil},
		{"one that is met", "version: '1.33'", keep, nil, nil, nil},
		{"an upgrade", "version: '1.34'", keep, list{"version"}, nil, nil},
		{"no version at all", "version: v1.2", keep, nil, nil, invalid("version")},
		{"both options", "", Builder{KeepNewerVersion: true, AllowDowngrade: true}, nil, nil, list{"invalid"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			var fields, warns list
			p, err := test.builder.Build(suite.Current(""), suite.Spec(test.spec))
			if err == nil {
				for _, r := range p.Requests() {
					fields = append(fields, r.Fields...)
				}
				warns = warned(p.Warnings())
			}
			if diff := cmp.Diff([]list{test.fields, test.warns, test.errs}, []list{fields, warns, plantest.Problems(err)}); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}
