// Command canary moves the requests for /api from one backend service to the
// next step by step, and then drains the old one's backend. Other teams may edit
// the same URL map meanwhile.
//
// It runs against a fake GCP in this process. To adapt it, keep release and
// replace run.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"slices"
	"time"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/backendservice"
	"github.com/gcpupdate/gcpupdate/gcptest"
	"github.com/gcpupdate/gcpupdate/urlmap"
)

const (
	edge     = "projects/demo/global/urlMaps/edge"
	stable   = "projects/demo/global/backendServices/api"
	next     = "projects/demo/global/backendServices/api-next"
	oldGroup = "zones/us-central1-a/networkEndpointGroups/api-v1"
)

// release shifts the weights while healthy agrees, and puts them back if it does not.
func release(ctx context.Context, out io.Writer, maps *urlmap.Client, services *backendservice.Client, healthy func(percent int64) bool) error {
	api := urlmap.When(urlmap.Prefix("/api"))
	var undos []*gcpupdate.Record
	for _, percent := range []int64{5, 25, 100} {
		result, err := maps.Reconcile(ctx, edge, urlmap.Rules("main", api.Canary(stable, next, percent)))
		if result.Undo != nil { // A step that fails may have taken effect too.
			undos = append(undos, result.Undo)
		}
		if err != nil {
			return errors.Join(err, rollBack(ctx, out, maps, undos))
		}
		fmt.Fprintf(out, "%d%% of /api goes to api-next\n", percent)
		if !healthy(percent) {
			fmt.Fprintln(out, "it is not healthy: rolling back")
			return rollBack(ctx, out, maps, undos)
		}
	}

	// A plan can be reviewed first. Apply fails if the map has changed since.
	promotion, err := maps.Plan(ctx, edge, urlmap.Rules("main", api.To(next)))
	if err != nil {
		return err
	}
	fmt.Fprint(out, promotion)
	if _, err := maps.Apply(ctx, promotion); err != nil {
		return err
	}

	// A service must keep one backend with capacity, so the standby stays until the service is deleted.
	result, err := services.Reconcile(ctx, stable, backendservice.Backends(backendservice.Drain(oldGroup)))
	for _, change := range result.Changes {
		fmt.Fprintf(out, "%s: %s -> %s\n", change.Path, change.Old, change.New)
	}
	return err
}

// rollBack returns the rule to what it was, whatever that is, and keeps what other teams have changed since.
func rollBack(ctx context.Context, out io.Writer, maps *urlmap.Client, undos []*gcpupdate.Record) error {
	for _, undo := range slices.Backward(undos) {
		result, err := maps.Undo(ctx, undo)
		if err != nil {
			return err
		}
		for _, change := range result.Changes {
			fmt.Fprintln(out, change.Action, change.Path)
		}
	}
	return nil
}

func main() {
	if err := run(context.Background(), os.Stdout, func(int64) bool { return true }); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, out io.Writer, healthy func(percent int64) bool) error {
	gcp := gcptest.NewServer()
	defer gcp.Close()
	for name, resource := range map[string]string{
		edge: `{"defaultService": "global/backendServices/web", "hostRules": [{"hosts": ["example.com"], "pathMatcher": "main"}],
			"pathMatchers": [{"name": "main", "defaultService": "global/backendServices/web",
				"routeRules": [{"priority": 0, "matchRules": [{"prefixMatch": "/api"}], "service": "` + stable + `"}]}]}`,
		stable: `{"loadBalancingScheme": "EXTERNAL_MANAGED", "healthChecks": ["global/healthChecks/api"], "backends": [
			{"group": "` + oldGroup + `", "balancingMode": "RATE", "maxRatePerEndpoint": 100},
			{"group": "zones/us-central1-b/networkEndpointGroups/standby", "balancingMode": "RATE", "maxRatePerEndpoint": 100}]}`,
	} {
		if err := gcp.Put(name, resource); err != nil {
			return err
		}
	}
	maps, err := urlmap.NewClient(ctx, gcp.Options()...)
	if err != nil {
		return err
	}
	services, err := backendservice.NewClient(ctx, gcp.Options()...)
	if err != nil {
		return err
	}
	maps.Options.Pause, services.Options.Pause = time.Millisecond, time.Millisecond // The fake's operations take no time.
	return release(ctx, out, maps, services, healthy)
}
