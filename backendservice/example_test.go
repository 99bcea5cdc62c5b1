package backendservice_test

import (
	"encoding/json"
	"errors"
	"fmt"

	"google.golang.org/api/compute/v1"
	"google.golang.org/protobuf/types/known/fieldmaskpb"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/backendservice"
)

const (
	blue, green = "zones/z/instanceGroups/blue", "zones/z/instanceGroups/green"
	pods        = "zones/z/networkEndpointGroups/pods"
)

// get stands for a GET of a service whose backend blue is live, and green drained.
func get() *compute.BackendService {
	return &compute.BackendService{
		SelfLink: "projects/demo/global/backendServices/web", Fingerprint: "abc=", LoadBalancingScheme: "EXTERNAL_MANAGED", Protocol: "HTTP",
		HealthChecks: []string{"global/healthChecks/web"},
		Backends: []*compute.Backend{
			{Group: blue, BalancingMode: "UTILIZATION", MaxUtilization: 0.8, CapacityScaler: 1},
			{Group: green, BalancingMode: "UTILIZATION"},
		},
	}
}

// show prints what changing these backends does.
func show(current *compute.BackendService, backends ...backendservice.Backend) {
	plan, err := backendservice.Build(current, backendservice.Backends(backends...))
	if err != nil {
		fmt.Println(err)
		return
	}
	for _, c := range plan.Changes() {
		fmt.Printf("%s %s %s\n", c.Action, c.Path, c.New)
	}
}

// sent prints the backend that a new service gets for a capacity.
func sent(protocol backendservice.Protocol, group string, capacity backendservice.Capacity) {
	spec := backendservice.Backends(backendservice.Add(group, capacity))
	spec.LoadBalancingScheme, spec.Protocol, spec.HealthChecks = backendservice.SchemeExternalManaged, protocol, []string{"global/healthChecks/web"}
	plan, err := backendservice.BuildCreate("projects/demo/global/backendServices/web", spec)
	if err != nil {
		fmt.Println(err)
		return
	}
	backend := plan.Requests()[0].Body.(*compute.BackendService).Backends[0]
	backend.Group = ""
	body, _ := json.Marshal(backend)
	fmt.Println(string(body))
}

func ExampleBuild() {
	plan, err := backendservice.Build(get(), backendservice.Backends(backendservice.Add(blue, backendservice.RatePerInstance(100))))
	if err != nil {
		panic(err)
	}
	fmt.Print(plan)
	body, _ := json.Marshal(plan.Patch().Backends[1])
	fmt.Println(string(body)) // It stays drained.
	// Output:
	// update backend service projects/demo/global/backendServices/web
	//   1. patch backends
	//   ~ backends[zones/z/instanceGroups/blue].balancingMode: "UTILIZATION" -> "RATE"
	//   + backends[zones/z/instanceGroups/blue].maxRatePerInstance: 100
	//   - backends[zones/z/instanceGroups/blue].maxUtilization: 0.8  # balancingMode RATE does not allow it
	// {"balancingMode":"UTILIZATION","capacityScaler":0,"group":"zones/z/instanceGroups/green"}
}

func ExampleBuilder_peers() {
	api := &compute.BackendService{Name: "api", Backends: []*compute.Backend{{Group: blue, BalancingMode: "UTILIZATION"}}}
	_, err := backendservice.Builder{Peers: []*compute.BackendService{api}}.Build(get(),
		backendservice.Backends(backendservice.Add(blue, backendservice.Rate(100))))
	fmt.Println(errors.Is(err, gcpupdate.ErrInvalid), err)
	// Output: true backends[zones/z/instanceGroups/blue].balancingMode: "RATE" cannot stand beside "UTILIZATION", which backend service "api" uses for this instance group: use that mode, or detach the group there first
}

func ExampleSpecFrom() {
	ours := &compute.BackendService{TimeoutSec: 5, Description: "not ours to set"}
	spec, err := backendservice.SpecFrom(ours, &fieldmaskpb.FieldMask{Paths: []string{"timeoutSec", "enableCDN", "logConfig"}})
	if err != nil {
		panic(err)
	}
	stored, _ := json.Marshal(spec)
	fmt.Println(string(stored))
	// Output: {"enableCDN":false,"timeoutSec":5,"clear":["logConfig"]}
}

func ExampleBackends() {
	show(get(), backendservice.Restore(green), backendservice.Drain(blue))
	// Output:
	// change backends[zones/z/instanceGroups/blue].capacityScaler 0
	// change backends[zones/z/instanceGroups/green].capacityScaler 1
}

func ExampleAdd() {
	show(get(), backendservice.Add(green, backendservice.Utilization(0.5)))
	// Output: add backends[zones/z/instanceGroups/green].maxUtilization 0.5
}

func ExampleDrain() {
	show(get(), backendservice.Drain(blue))
	// Output: backends: every backend would be drained, by a capacityScaler, maxUtilization or target of 0: keep one that has capacity
}

func ExampleRestore() {
	show(get(), backendservice.Restore(green))
	// Output: change backends[zones/z/instanceGroups/green].capacityScaler 1
}

func ExampleRemove() {
	show(get(), backendservice.Remove(green))
	// Output: remove backends[zones/z/instanceGroups/green]
}

func ExampleUtilization() {
	sent(backendservice.ProtocolHTTP, blue, backendservice.Utilization(0.8))
	// Output: {"balancingMode":"UTILIZATION","maxUtilization":0.8}
}

func ExampleMetric() {
	sent(backendservice.ProtocolHTTP, pods, backendservice.Metric("orca.cpu_utilization", 0.7))
	// Output: {"balancingMode":"CUSTOM_METRICS","customMetrics":[{"dryRun":false,"maxUtilization":0.7,"name":"orca.cpu_utilization"}]}
}

func ExampleRate() {
	sent(backendservice.ProtocolHTTP, blue, backendservice.Rate(100))
	// Output: {"balancingMode":"RATE","maxRate":100}
}

func ExampleRatePerInstance() {
	sent(backendservice.ProtocolHTTP, blue, backendservice.RatePerInstance(100))
	// Output: {"balancingMode":"RATE","maxRatePerInstance":100}
}

func ExampleRatePerEndpoint() {
	sent(backendservice.ProtocolHTTP, pods, backendservice.RatePerEndpoint(100))
	// Output: {"balancingMode":"RATE","maxRatePerEndpoint":100}
}

func ExampleConnections() {
	sent(backendservice.ProtocolTCP, blue, backendservice.Connections(100))
	// Output: {"balancingMode":"CONNECTION","maxConnections":100}
}

func ExampleConnectionsPerInstance() {
	sent(backendservice.ProtocolTCP, blue, backendservice.ConnectionsPerInstance(100))
	// Output: {"balancingMode":"CONNECTION","maxConnectionsPerInstance":100}
}

func ExampleConnectionsPerEndpoint() {
	sent(backendservice.ProtocolTCP, pods, backendservice.ConnectionsPerEndpoint(100))
	// Output: {"balancingMode":"CONNECTION","maxConnectionsPerEndpoint":100}
}

func ExampleInFlight() {
	sent(backendservice.ProtocolHTTP, blue, backendservice.InFlight(100))
	// Output: {"balancingMode":"IN_FLIGHT","maxInFlightRequests":100,"trafficDuration":"LONG"}
}

func ExampleInFlightPerInstance() {
	sent(backendservice.ProtocolHTTP, blue, backendservice.InFlightPerInstance(100))
	// Output: {"balancingMode":"IN_FLIGHT","maxInFlightRequestsPerInstance":100,"trafficDuration":"LONG"}
}

func ExampleInFlightPerEndpoint() {
	sent(backendservice.ProtocolHTTP, pods, backendservice.InFlightPerEndpoint(100))
	// Output: {"balancingMode":"IN_FLIGHT","maxInFlightRequestsPerEndpoint":100,"trafficDuration":"LONG"}
}
