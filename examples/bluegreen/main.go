// Command bluegreen replaces a backend service and its health check with new
// ones, as release.yaml describes, and takes the release back if it fails.
//
// It runs against a fake GCP in this process. To adapt it, keep release and
// replace run.
package main

import (
	"context"
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"time"

	"github.com/gcpupdate/gcpupdate/backendservice"
	"github.com/gcpupdate/gcpupdate/gcptest"
	"github.com/gcpupdate/gcpupdate/loadbalancer"
)

//go:embed release.yaml
var document []byte

// release shows the plan and applies it. If the new service is unhealthy, no request has moved, and it is removed again.
func release(ctx context.Context, out io.Writer, client *loadbalancer.Client) error {
	spec, err := loadbalancer.ParseSpec(document)
	if err != nil {
		return err
	}
	plan, err := client.Plan(ctx, spec)
	if err != nil {
		return err
	}
	fmt.Fprintln(out, plan)

	result, err := client.Apply(ctx, plan)
	report(out, result)
	if errors.Is(err, backendservice.ErrUnhealthy) {
		fmt.Fprintln(out, "green is not healthy: undoing")
		result, err = client.Undo(ctx, result.Undo)
		report(out, result)
	}
	return err
}

func report(out io.Writer, result loadbalancer.Result) {
	for _, step := range result.Done {
		fmt.Fprintln(out, "done:", step)
	}
}

func main() {
	unhealthy := flag.Bool("unhealthy", false, "make the new backend fail its health check")
	flag.Parse()
	if err := run(context.Background(), os.Stdout, *unhealthy); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, out io.Writer, unhealthy bool) error {
	gcp := gcptest.NewServer()
	defer gcp.Close()
	gcp.CheckLinks()
	for name, resource := range map[string]string{
		"healthChecks/blue": `{"type": "HTTP", "httpHealthCheck": {"portSpecification": "USE_SERVING_PORT"}}`,
		"backendServices/blue": `{"loadBalancingScheme": "EXTERNAL_MANAGED", "healthChecks": ["global/healthChecks/blue"], "backends": [
			{"group": "zones/us-central1-a/networkEndpointGroups/blue", "balancingMode": "RATE", "maxRatePerEndpoint": 100}]}`,
		"urlMaps/edge": `{"defaultService": "global/backendBuckets/static", "hostRules": [{"hosts": ["shop.example.com"], "pathMatcher": "shop"}],
			"pathMatchers": [{"name": "shop", "defaultService": "global/backendServices/blue"}]}`,
	} {
		if err := gcp.Put("projects/demo/global/"+name, resource); err != nil {
			return err
		}
	}
	if unhealthy {
		gcp.SetHealth("projects/demo/zones/us-central1-a/networkEndpointGroups/green", 0, 3)
	}
	client, err := loadbalancer.NewClient(ctx, gcp.Options()...)
	if err != nil {
		return err
	}
	// The fake has no proxies or probers to wait for. Against GCP, keep the defaults.
	client.Options.Pause, client.Grace, client.Health.Unhealthy = time.Millisecond, time.Millisecond, time.Millisecond
	return release(ctx, out, client)
}
