// Command controller keeps a node pool at its Spec, as a Kubernetes controller
// would. No pass waits for a rollout: it stores the operation's name, and a later
// pass resumes it, even after a restart.
//
// It runs against a fake GCP in this process. To adapt it, keep reconcile and
// replace run.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/gcptest"
	"github.com/gcpupdate/gcpupdate/nodepool"
)

const name = "projects/demo/locations/us-central1/clusters/prod/nodePools/web"

// status is what a controller keeps between passes, as in a custom resource's status.
type status struct {
	Operation   string         `json:"operation,omitempty"`
	LastApplied *nodepool.Spec `json:"lastApplied,omitempty"`
}

// reconcile makes one pass. Call it again later until it is done.
func reconcile(ctx context.Context, out io.Writer, pools *nodepool.Client, desired *nodepool.Spec, s *status) (done bool, err error) {
	if s.Operation != "" {
		over, err := pools.Poll(ctx, s.Operation)
		if !over && !errors.Is(err, gcpupdate.ErrNotFound) {
			fmt.Fprintln(out, "  waiting")
			return false, err
		}
		if s.Operation = ""; over && err != nil {
			return false, err // The next pass plans again.
		}
	}

	plan, err := pools.With(nodepool.Builder{LastApplied: s.LastApplied}).Plan(ctx, name, desired)
	if errors.Is(err, gcpupdate.ErrNotFound) {
		plan, err = nodepool.BuildCreate(name, desired)
	}
	if err != nil {
		return false, err
	}
	if plan.Empty() {
		// Only now, since the steps that clear a dropped field need the previous Spec.
		s.LastApplied = desired.WithoutSecrets()
		return true, nil
	}
	first := plan.Requests()[0]
	fmt.Fprintf(out, "  %s %v (%s)\n", first.Call, first.Fields, first.Disruption)
	s.Operation, err = pools.Start(ctx, plan)
	if errors.Is(err, gcpupdate.ErrConflict) || errors.Is(err, gcpupdate.ErrBusy) {
		return false, nil // Another writer came first. The next pass plans again.
	}
	return false, err
}

func main() {
	if err := run(context.Background(), os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, out io.Writer) error {
	gcp := gcptest.NewServer()
	defer gcp.Close()
	pools, err := nodepool.NewClient(ctx, gcp.Options()...)
	if err != nil {
		return err
	}
	stored := []byte("{}")
	for generation, desired := range []*nodepool.Spec{{
		Autoscaling: nodepool.AutoscalePerZone(1, 5),
		Config:      &nodepool.Config{MachineType: new("e2-standard-4"), Labels: map[string]string{"tier": "front", "trial": "yes"}},
	}, {
		// The label "trial" is gone from the Spec, so it goes from the pool.
		Autoscaling: nodepool.AutoscalePerZone(1, 5),
		Config:      &nodepool.Config{MachineType: new("n2-standard-8"), Labels: map[string]string{"tier": "front"}},
	}} {
		fmt.Fprintln(out, "generation", generation+1)
		for done := false; !done; {
			var s status // Each pass knows only what was stored.
			if err := json.Unmarshal(stored, &s); err != nil {
				return err
			}
			if done, err = reconcile(ctx, out, pools, desired, &s); err != nil {
				return err
			}
			if stored, err = json.Marshal(s); err != nil {
				return err
			}
		}
	}
	pool, err := pools.Get(ctx, name)
	if err == nil {
		fmt.Fprintf(out, "machine %s, labels %v, rollouts %d\n", pool.Config.MachineType, pool.Config.Labels, gcp.Rollouts(name))
	}
	return err
}
