package healthcheck_test

import (
	"context"
	"fmt"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate/gcptest"
	"github.com/gcpupdate/gcpupdate/healthcheck"
)

const name = "projects/demo/global/healthChecks/web"

// get stands for a GET of an HTTP check whose host someone has set by hand.
func get() *compute.HealthCheck {
	return &compute.HealthCheck{
		SelfLink: name, CheckIntervalSec: 10, TimeoutSec: 5, Type: "HTTP",
		HttpHealthCheck: &compute.HTTPHealthCheck{Port: 8080, RequestPath: "/healthz", Host: "shop.example", ProxyHeader: "NONE"},
	}
}

// send prints the body of the PATCH that a Spec takes.
func send(desired *healthcheck.Spec) {
	plan, err := healthcheck.Build(get(), desired)
	if err != nil {
		panic(err)
	}
	body, _ := plan.Patch().MarshalJSON()
	fmt.Println(string(body))
}

func ExampleBuild() {
	plan, err := healthcheck.Build(get(), healthcheck.HTTP(healthcheck.ServingPort, "/ready"))
	if err != nil {
		panic(err)
	}
	fmt.Print(plan)
	// Output:
	// update health check projects/demo/global/healthChecks/web
	//   1. patch httpHealthCheck
	//   - httpHealthCheck.port: 8080  # portSpecification is USE_SERVING_PORT
	//   + httpHealthCheck.portSpecification: "USE_SERVING_PORT"
	//   ~ httpHealthCheck.requestPath: "/healthz" -> "/ready"
}

func ExampleBuild_refused() {
	_, err := healthcheck.Build(get(), &healthcheck.Spec{CheckIntervalSec: new(int64(2))})
	fmt.Println(err)
	// Output:
	// timeoutSec: would be 5, above a checkIntervalSec of 2: set both
}

func ExampleHTTP() {
	send(healthcheck.HTTP(8080, "/ready"))
	// Output:
	// {"httpHealthCheck":{"portSpecification":"USE_FIXED_PORT","requestPath":"/ready"},"type":"HTTP"}
}

func ExampleTCP() {
	desired := healthcheck.TCP(6379)
	desired.TcpHealthCheck.Request, desired.TcpHealthCheck.Response = new("PING\r\n"), new("+PONG")
	send(desired)
	// Output:
	// {"httpHealthCheck":null,"tcpHealthCheck":{"port":6379,"portSpecification":"USE_FIXED_PORT","request":"PING\r\n","response":"+PONG"},"type":"TCP"}
}

func ExampleGRPC() {
	send(healthcheck.GRPC(healthcheck.ServingPort, "shop.Cart"))
	// Output:
	// {"grpcHealthCheck":{"grpcServiceName":"shop.Cart","portSpecification":"USE_SERVING_PORT"},"httpHealthCheck":null,"type":"GRPC"}
}

func ExampleBuilder() {
	plan, err := healthcheck.Builder{Replace: []string{"*"}}.Build(get(), healthcheck.HTTP(8080, "/healthz"))
	if err != nil {
		panic(err)
	}
	fmt.Print(plan)
	// Output:
	// update health check projects/demo/global/healthChecks/web
	//   1. patch checkIntervalSec, httpHealthCheck
	//   - checkIntervalSec: 10  # Replace covers it, and the Spec lacks it
	//   - httpHealthCheck.host: "shop.example"  # Replace covers it, and the Spec lacks it
	//   + httpHealthCheck.portSpecification: "USE_FIXED_PORT"
}

func ExampleClient() {
	server := gcptest.NewServer()
	defer server.Close()
	ctx := context.Background()
	checks, err := healthcheck.NewClient(ctx, server.Options()...)
	if err != nil {
		panic(err)
	}
	if _, err := checks.Create(ctx, name, healthcheck.TCP(8080)); err != nil {
		panic(err)
	}
	for range 2 {
		result, err := checks.Reconcile(ctx, name, healthcheck.HTTP(8080, "/healthz"))
		fmt.Println(len(result.Done), err)
	}
	// Output:
	// 1 <nil>
	// 0 <nil>
}
