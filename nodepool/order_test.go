package nodepool

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/api/container/v1"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

// Each case is played as a controller would: it starts the first request, and plans again.
func TestOrder(t *testing.T) {
	const (
		machine, size, zones = "config.machineType", "nodeCount", "locations"
		tier1                = "networkConfig: {networkPerformanceConfig: {totalEgressBandwidthTier: TIER_1}}"
		l4                   = "machineType: g2-standard-4, accelerators: [{acceleratorType: l4, acceleratorCount: '1'}]"
		sev                  = "machineType: n2d-standard-4, confidentialNodes: {enabled: true}"
		big, small           = "config: {machineType: e2-standard-16}", "config: {machineType: e2-standard-2}"
	)
	for _, test := range []struct {
		name, current, spec string
		want                list
	}{
		{"bigger machines before fewer", "", "nodeCount: 1, " + big, list{machine, size}},
		{"more nodes before smaller", "", "nodeCount: 8, " + small, list{size, machine}},
		{"more nodes before fewer zones", "", "nodeCount: 8, locations: [us-central1-a]", list{size, zones}},
		{"more zones before fewer nodes", "locations: [us-central1-a]", "nodeCount: 1, locations: [us-central1-a, us-central1-b]", list{zones, size}},
		{"a custom type", "", "nodeCount: 1, config: {machineType: n2-custom-8-32768}", list{machine, size}},
		{"an unknown type before a loss", "", "nodeCount: 1, config: {machineType: x9-odd}", list{machine, size}},
		{"and after a gain", "", "nodeCount: 8, config: {machineType: x9-odd}", list{size, machine}},
		{"a lower limit after bigger machines", perZone, "autoscaling: {maxNodeCount: 2}, " + big, list{machine, "autoscaling"}},
		{"a higher limit before smaller ones", perZone, "autoscaling: {totalMinNodeCount: 2, totalMaxNodeCount: 9}, " + small, list{"autoscaling", machine}},
		{"autoscaling off after bigger machines", perZone, "autoscaling: {enabled: false}, nodeCount: 1, " + big, list{machine, "autoscaling", size}},
		{"and before more nodes", perZone, "autoscaling: {enabled: false}, nodeCount: 9, " + small, list{"autoscaling", size, machine}},
		{"what steers goes before all that rolls", blueGreen, perZone + ", version: '1.34', upgradeSettings: {blueGreenSettings: {autoscaledRolloutPolicy: {}}}",
			list{"autoscaling", "upgradeSettings", "version"}},
		{"gVNIC on first", "config: {" + l4 + "}", tier1 + ", config: {gvnic: {enabled: true}, fastSocket: {enabled: true}}", list{"config.gvnic", "config.fastSocket", tierField}},
		{"and off last", tier1 + ", config: {gvnic: {enabled: true}, fastSocket: {enabled: true}}",
			"networkConfig: {networkPerformanceConfig: null}, config: {gvnic: {enabled: false}, fastSocket: {enabled: false}}", list{"config.fastSocket", tierField, "config.gvnic"}},
		{"a later series needs it", "", "config: {machineType: c3-standard-4, gvnic: {enabled: true}}", list{"config.gvnic", machine}},
		{"confidential on last", "", "config: {" + sev + "}", list{machine, "config.confidentialNodes"}},
		{"and off first", "config: {" + sev + "}", "config: {machineType: e2-standard-4, confidentialNodes: {enabled: false}}", list{"config.confidentialNodes", machine}},
		{"another technology goes with its machine", "config: {" + sev + "}", "config: {machineType: c3-standard-4, confidentialNodes: {confidentialInstanceType: TDX}}",
			list{machine + " config.confidentialNodes"}},
		{"and so do other cards", "config: {" + l4 + "}", "config: {machineType: a2-highgpu-1g, accelerators: [{acceleratorType: a100, acceleratorCount: 1}]}",
			list{machine + " config.accelerators"}},
		{"more cards allow more vCPUs", "config: {machineType: n1-standard-32, accelerators: [{acceleratorType: t4, acceleratorCount: '1'}]}",
			"config: {machineType: n1-standard-96, accelerators: [{acceleratorType: t4, acceleratorCount: 4}]}", list{"config.accelerators", machine}},
		{"streaming off before its image", "config: {gcfsConfig: {enabled: true}}", "config: {imageType: UBUNTU_CONTAINERD, gcfsConfig: {enabled: false}}", list{"config.gcfsConfig", imageField}},
		{"hugepages go before their memory", "config: {linuxNodeConfig: {hugepages: {hugepageSize1g: 8}}}", "config: {machineType: e2-standard-2, linuxNodeConfig: null}",
			list{"config.linuxNodeConfig", machine}},
		{"cgroup v1 goes before 1.35", "config: {linuxNodeConfig: {cgroupMode: CGROUP_MODE_V1}}", "version: '1.35', config: {linuxNodeConfig: {cgroupMode: CGROUP_MODE_V2}}",
			list{"config.linuxNodeConfig", "version"}},
		{"version and image are one rollout", "", "version: '1.34', config: {imageType: UBUNTU_CONTAINERD}", list{"version " + imageField}},
		{"a downgrade rolls last", "", "version: '1.32', " + big, list{machine, "version"}},
		{"a move adds first and drops last", "", "locations: [us-central1-c], " + big, list{zones, machine, zones}},
	} {
		t.Run(test.name, func(t *testing.T) {
			client := dial(t, suite.Serve(t, test.current)).With(Builder{AllowDowngrade: true})
			for done := range len(test.want) + 1 {
				p := plantest.Must(client.Plan(t.Context(), suite.Name, suite.Spec(test.spec)))
				got := list{}
				for _, r := range p.Requests() {
					got = append(got, strings.Join(r.Fields, " "))
				}
				if diff := cmp.Diff(test.want[done:], got); diff != "" {
					t.Fatalf("after %d requests (-want +got):\n%s", done, diff)
				}
				if !p.Empty() {
					plantest.Must(0, client.Wait(t.Context(), plantest.Must(client.Start(t.Context(), p))))
				}
			}
		})
	}
}

func TestZoneMoves(t *testing.T) {
	suite.Run(t, cases{
		{Name: "the new zone comes before the old one goes", Spec: "locations: [us-central1-a, us-central1-c]",
			Want: updates("locations: [us-central1-a, us-central1-b, us-central1-c]", "locations: [us-central1-a, us-central1-c]")},
	})
	for spec, want := range map[string]gcpupdate.Disruption{
		"locations: [us-central1-a, us-central1-c]": gcpupdate.ResizesPool,
		"locations: [us-central1-c]":                gcpupdate.RecreatesNodes,
	} {
		got := plantest.Must(Build(suite.Current(""), suite.Spec(spec))).Disruption()
		_, err := Builder{KeepNodes: true}.Build(suite.Current(""), suite.Spec(spec))
		if got != want || slices.Equal(plantest.Problems(err), list{"unsafe locations"}) != (want == gcpupdate.RecreatesNodes) {
			t.Errorf("%s: got %q, and %v under KeepNodes; want %q", spec, got, err, want)
		}
	}
}

// A fleet is a pool as the property sees it. With autoscaling, its capacity is the most that it may have.
type fleet struct {
	zones                   list
	machine                 string
	size, perZoneMax, total int64
}

// machines holds vCPUs and GB. The library cannot tell the sizes of the last two.
var machines = map[string][2]float64{
	"e2-medium": {1, 4}, "e2-standard-4": {4, 16}, "n2-highcpu-16": {16, 16}, "n2-highmem-4": {4, 32}, "n1-standard-8": {8, 30},
	"custom-6-4096": {6, 4}, "n2-custom-2-65536-ext": {2, 64}, "a2-highgpu-1g": {12, 85}, "x9-odd": {1, 1},
}

func drawFleet(r *rand.Rand, autoscaled bool) fleet {
	all := list{"us-central1-a", "us-central1-b", "us-central1-c"}
	r.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	f := fleet{zones: all[:1+r.IntN(3)], machine: slices.Sorted(maps.Keys(machines))[r.IntN(len(machines))], size: r.Int64N(9)}
	if autoscaled && r.IntN(2) == 0 {
		f.perZoneMax = 1 + r.Int64N(9)
	} else if autoscaled {
		f.total = 1 + r.Int64N(20)
	}
	return f
}

func (f fleet) autoscaled() bool { return f.perZoneMax+f.total > 0 }

func (f fleet) document() string {
	return fmt.Sprintf("locations: [%s], config: {machineType: %s}, autoscaling: {enabled: %t, maxNodeCount: %d, totalMaxNodeCount: %d}",
		strings.Join(f.zones, ", "), f.machine, f.autoscaled(), f.perZoneMax, f.total)
}

func (f fleet) capacity(resource int) float64 {
	nodes := f.size * int64(len(f.zones))
	if f.autoscaled() {
		nodes = f.total + f.perZoneMax*int64(len(f.zones))
	}
	return float64(nodes) * machines[f.machine][resource]
}

func (f fleet) after(r gcpupdate.Request) fleet {
	var body struct {
		Locations   list
		MachineType *string
		NodeCount   *int64
		Autoscaling *container.NodePoolAutoscaling
	}
	plantest.Must(0, json.Unmarshal(plantest.Must(json.Marshal(r.Body)), &body))
	switch {
	case body.Locations != nil:
		f.zones = body.Locations
	case body.MachineType != nil:
		f.machine = *body.MachineType
	case body.NodeCount != nil:
		f.size = *body.NodeCount
	default:
		f.perZoneMax, f.total = body.Autoscaling.MaxNodeCount, body.Autoscaling.TotalMaxNodeCount
	}
	return f
}

func (f fleet) plan(spec *Spec) []gcpupdate.Request {
	return plantest.Must(Builder{CurrentNodeCount: &f.size}.Build(suite.Current(f.document()), spec)).Requests()
}

func TestCapacityIsNeverBelowBothEnds(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 250 {
		// Turning autoscaling off is left out: it gives up the limit before setSize can make up for it.
		autoscaled := r.IntN(3) == 0
		start, end := drawFleet(r, autoscaled), drawFleet(r, autoscaled || r.IntN(4) == 0)
		if start.autoscaled() != end.autoscaled() {
			end.machine = start.machine // Of two unsure changes, no order is safe in every case.
		}
		spec := suite.Spec(end.document())
		if !end.autoscaled() {
			spec.NodeCount = &end.size
		}
		for _, plansAgain := range []bool{false, true} {
			now, requests := start, start.plan(spec)
			for sent := 1; len(requests) > 0; sent++ {
				if now, requests = now.after(requests[0]), requests[1:]; plansAgain {
					requests = now.plan(spec)
				}
				for resource := range 2 {
					if now.capacity(resource) < min(start.capacity(resource), end.capacity(resource)) || sent > 5 {
						t.Fatalf("from %+v to %+v, request %d leaves %+v", start, end, sent, now)
					}
				}
			}
			if left := now.plan(spec); left != nil {
				t.Fatalf("from %+v to %+v, %v is left", start, end, left)
			}
		}
	}
}
