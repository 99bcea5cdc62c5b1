// Command quickstart walks through five bugs that hand-written update requests
// keep having. For each it prints the plan and the request, applies them to a
// fake GCP in this process, and plans again to show that nothing is left to do.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"os"
	"time"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/backendservice"
	"github.com/gcpupdate/gcpupdate/gcptest"
	"github.com/gcpupdate/gcpupdate/nodepool"
	"github.com/gcpupdate/gcpupdate/urlmap"
)

const (
	service = "projects/demo/global/backendServices/web"
	edge    = "projects/demo/global/urlMaps/edge"
	pool    = "projects/demo/locations/us-central1/clusters/prod/nodePools/web"
	group   = "zones/us-central1-a/instanceGroups/web"
)

// What is there before we start.
var existing = []struct{ name, resource string }{
	{service, `{"sessionAffinity": "GENERATED_COOKIE", "healthChecks": ["global/healthChecks/web"],
		"backends": [{"group": "` + group + `", "balancingMode": "UTILIZATION", "maxUtilization": 0.8}]}`},
	{edge, `{"defaultService": "global/backendServices/web", "hostRules": [{"hosts": ["example.com"], "pathMatcher": "main"}],
		"pathMatchers": [{"name": "main", "defaultService": "global/backendServices/web", "routeRules": [
			{"priority": 0, "matchRules": [{"prefixMatch": "/account"}], "service": "global/backendServices/account"},
			{"priority": 1, "matchRules": [{"prefixMatch": "/maps"}], "service": "global/backendServices/maps"},
			{"priority": 2, "matchRules": [{"prefixMatch": "/admin"}], "urlRedirect": {"hostRedirect": "admin.example.com"}}]}]}`},
	{pool, `{"upgradeSettings": {"maxSurge": 3, "maxUnavailable": 1}}`},
}

func main() {
	if err := run(context.Background(), os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, out io.Writer) error {
	gcp := gcptest.NewServer()
	defer gcp.Close()
	for _, e := range existing {
		if err := gcp.Put(e.name, e.resource); err != nil {
			return err
		}
	}
	// Without these options, a client talks to Google with your default credentials.
	services, err := backendservice.NewClient(ctx, gcp.Options()...)
	if err != nil {
		return err
	}
	maps, err := urlmap.NewClient(ctx, gcp.Options()...)
	if err != nil {
		return err
	}
	pools, err := nodepool.NewClient(ctx, gcp.Options()...)
	if err != nil {
		return err
	}
	quick := gcpupdate.Options{Pause: time.Millisecond} // The fake's operations take no time.
	services.Options, maps.Options, pools.Options = quick, quick, quick

	for _, bug := range []func(context.Context, io.Writer) error{
		show("1. A new timeout leaves the session affinity alone.",
			services, service, &backendservice.Spec{TimeoutSec: new(int64(60))}),

		show("2. A switch to RATE drops maxUtilization, and does not send it as 0.",
			services, service, backendservice.Backends(backendservice.Add(group, backendservice.RatePerInstance(100)))),

		show("3. A fourth route rule deletes none, and two that swap priorities are two moves.",
			maps, edge, urlmap.Rules("main",
				urlmap.When(urlmap.Prefix("/feeds")).To("global/backendServices/feeds"),
				urlmap.When(urlmap.Prefix("/maps")).At(2),
				urlmap.When(urlmap.Prefix("/admin")).At(1))),

		show("4. A new maxUnavailable keeps maxSurge.",
			pools, pool, &nodepool.Spec{UpgradeSettings: &nodepool.UpgradeSettings{MaxUnavailable: new(int64(2))}}),

		show("5. A batchNodeCount of 0 reaches the wire.",
			pools, pool, &nodepool.Spec{UpgradeSettings: nodepool.BlueGreen(nodepool.BatchNodes(0), 0, 15*time.Minute)}),
	} {
		if err := bug(ctx, out); err != nil {
			return err
		}
	}
	return nil
}

// The three resources have the same methods, so one function serves them all.
type client[Spec, Plan any] interface {
	Plan(ctx context.Context, name string, desired *Spec) (Plan, error)
	Apply(ctx context.Context, p Plan) (gcpupdate.Result, error)
}

func show[Spec any, Plan gcpupdate.Plan](title string, c client[Spec, Plan], name string, desired *Spec) func(context.Context, io.Writer) error {
	return func(ctx context.Context, out io.Writer) error {
		p, err := c.Plan(ctx, name, desired)
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "%s\n\n%s", title, p)
		for _, r := range p.Requests() {
			body, err := json.Marshal(r.Body)
			if err != nil {
				return err
			}
			fmt.Fprintf(out, "%s body: %s\n", r.Call, body)
		}
		if _, err := c.Apply(ctx, p); err != nil {
			return err
		}
		again, err := c.Plan(ctx, name, desired)
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "applied, and planning again is empty: %t\n\n", again.Empty())
		return nil
	}
}
