package gcptest_test

import (
	"context"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/api/compute/v1"
	"google.golang.org/api/container/v1"

	"github.com/gcpupdate/gcpupdate/backendservice"
	"github.com/gcpupdate/gcpupdate/gcptest"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
	"github.com/gcpupdate/gcpupdate/nodepool"
)

const (
	service = "projects/demo/global/backendServices/web"
	pool    = "projects/demo/locations/us-central1/clusters/prod/nodePools/web"
)

// google holds Google's own clients, as a tool without this library uses them.
type google struct {
	compute *compute.Service
	pools   *container.ProjectsLocationsService
}

func (g google) updateService(edit func(*compute.BackendService) *compute.BackendService) {
	body := edit(plantest.Must(g.compute.BackendServices.Get("demo", "web").Do()))
	op := plantest.Must(g.compute.BackendServices.Update("demo", "web", body).Do())
	plantest.Must(g.compute.GlobalOperations.Wait("demo", op.Name).Do())
}

func (g google) updatePool(edit func(*container.UpgradeSettings) *container.UpgradeSettings) {
	settings := edit(plantest.Must(g.pools.Clusters.NodePools.Get(pool).Do()).UpgradeSettings)
	op := plantest.Must(g.pools.Clusters.NodePools.Update(pool, &container.UpdateNodePoolRequest{UpgradeSettings: settings}).Do())
	for op.Status != "DONE" {
		op = plantest.Must(g.pools.Operations.Get("projects/demo/locations/us-central1/operations/" + op.Name).Do())
	}
}

func TestTheFoundingBugs(t *testing.T) {
	const drained = `{"sessionAffinity": "CLIENT_IP", "backends": [
		{"group": "zones/z/instanceGroups/a", "capacityScaler": 0}, {"group": "zones/z/instanceGroups/b"}]}`
	const blueGreen = `{"upgradeSettings": {"strategy": "BLUE_GREEN", "blueGreenSettings": {"standardRolloutPolicy": {"batchNodeCount": 0}}}}`
	readService := func(g google) *compute.BackendService {
		return plantest.Must(g.compute.BackendServices.Get("demo", "web").Do())
	}
	readPool := func(g google) *container.UpgradeSettings {
		return plantest.Must(g.pools.Clusters.NodePools.Get(pool).Do()).UpgradeSettings
	}
	for _, test := range []struct {
		name, resource, state string
		byHand                func(google)
		spec                  string
		read                  func(google) any
		broken, right         any
	}{
		{"the lost affinity", service, drained, func(g google) {
			g.updateService(func(s *compute.BackendService) *compute.BackendService {
				return &compute.BackendService{Name: s.Name, Fingerprint: s.Fingerprint, TimeoutSec: 5}
			})
		}, "timeoutSec: 5", func(g google) any { return readService(g).SessionAffinity }, "NONE", "CLIENT_IP"},
		{"the undrained backend", service, drained, func(g google) {
			g.updateService(func(s *compute.BackendService) *compute.BackendService { s.Backends[1].Description = "x"; return s })
		}, "backends: [{group: zones/z/instanceGroups/b, description: x}]", func(g google) any { return readService(g).Backends[0].CapacityScaler }, 1.0, 0.0},
		{"the zeroed maxSurge", pool, `{"upgradeSettings": {"maxSurge": 3}}`, func(g google) {
			g.updatePool(func(*container.UpgradeSettings) *container.UpgradeSettings {
				return &container.UpgradeSettings{MaxUnavailable: 2}
			})
		}, "upgradeSettings: {maxUnavailable: 2}", func(g google) any { return readPool(g).MaxSurge }, int64(0), int64(3)},
		{"the batch of 1", pool, blueGreen, func(g google) {
			g.updatePool(func(u *container.UpgradeSettings) *container.UpgradeSettings {
				u.BlueGreenSettings.NodePoolSoakDuration = "5s"
				return u
			})
		}, "upgradeSettings: {blueGreenSettings: {nodePoolSoakDuration: 5s}}",
			func(g google) any { return readPool(g).BlueGreenSettings.StandardRolloutPolicy.BatchNodeCount }, int64(1), int64(0)},
	} {
		t.Run(test.name, func(t *testing.T) {
			ctx, server := t.Context(), gcptest.NewServer()
			defer server.Close()
			g := google{plantest.Must(compute.NewService(ctx, server.Options()...)), plantest.Must(container.NewService(ctx, server.Options()...)).Projects.Locations}
			var got []any
			for _, update := range []func(){func() { test.byHand(g) }, func() { reconcile(ctx, server, test.resource, test.spec) }} {
				plantest.Must(0, server.Put(test.resource, test.state))
				update()
				got = append(got, test.read(g))
			}
			if diff := cmp.Diff([]any{test.broken, test.right}, got); diff != "" {
				t.Errorf("by hand, and then with gcpupdate (-want +got):\n%s", diff)
			}
		})
	}
}

func reconcile(ctx context.Context, server *gcptest.Server, name, spec string) {
	if name == pool {
		c := plantest.Must(nodepool.NewClient(ctx, server.Options()...))
		c.Options = plantest.Hurried
		plantest.Must(c.Reconcile(ctx, name, plantest.Must(nodepool.ParseSpec([]byte(spec)))))
		return
	}
	c := plantest.Must(backendservice.NewClient(ctx, server.Options()...))
	c.Options = plantest.Hurried
	plantest.Must(c.Reconcile(ctx, name, plantest.Must(backendservice.ParseSpec([]byte(spec)))))
}
