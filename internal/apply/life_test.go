package apply_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/api/compute/v1"
	"google.golang.org/api/container/v1"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/backendservice"
	"github.com/gcpupdate/gcpupdate/gcptest"
	"github.com/gcpupdate/gcpupdate/healthcheck"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
	"github.com/gcpupdate/gcpupdate/nodepool"
	"github.com/gcpupdate/gcpupdate/urlmap"
)

// A life takes a resource from its create to its delete, on gcptest.
type life[R, S any, P gcpupdate.Plan] struct {
	parent, collection, spec string
	parse                    func([]byte) (*S, error)
	buildDelete              func(*R) (P, error)
	dial                     func(*testing.T, *gcptest.Server) lifeClient[R, S, P]
}

type lifeClient[R, S, P any] interface {
	client[R, S, P]
	List(context.Context, string) iter.Seq2[*R, error]
}

func serve(t *testing.T) *gcptest.Server {
	server := gcptest.NewServer()
	t.Cleanup(server.Close)
	return server
}

func (l life[R, S, P]) run(t *testing.T) {
	name, spec := l.parent+"/"+l.collection+"/web", plantest.Must(l.parse([]byte(l.spec)))
	for _, fault := range plantest.Transient {
		t.Run(fmt.Sprintf("fault %d at every other write", fault), func(t *testing.T) {
			server, ctx := serve(t), t.Context()
			c := l.dial(t, server)
			var mu sync.Mutex
			fails := false
			server.Inject(func(r gcptest.Request) gcptest.Fault {
				mu.Lock()
				defer mu.Unlock()
				if fails = fails != plantest.IsWrite(r); fails && plantest.IsWrite(r) {
					return fault
				}
				return gcptest.NoFault
			})
			created, again := plantest.Must(c.Ensure(ctx, name, spec)), plantest.Must(c.Ensure(ctx, name, spec))
			var listed []*R
			for item, err := range c.List(ctx, l.parent) {
				listed = append(listed, plantest.Must(item, err))
			}
			if diff := cmp.Diff([]*R{plantest.Must(c.Get(ctx, name))}, listed); diff != "" {
				t.Errorf("List differs from Get (-get +list):\n%s", diff)
			}
			deleted, gone := plantest.Must(c.Delete(ctx, name)), plantest.Must(c.Delete(ctx, name))
			if len(created.Done) != 1 || again.Done != nil || gone.Done != nil || deleted.Done[len(deleted.Done)-1].Call != gcpupdate.Delete || server.Get(name) != nil {
				t.Errorf("got %v, %v, %v and %v, and %s is left", created.Done, again.Done, deleted.Done, gone.Done, server.Get(name))
			}
		})
	}
	t.Run("many writers create it once", func(t *testing.T) {
		c, creates := l.dial(t, serve(t)), make([]int, 8)
		var wg sync.WaitGroup
		for i := range creates {
			wg.Go(func() {
				result, err := c.Ensure(t.Context(), name, spec)
				if creates[i] = len(result.Done); err != nil {
					t.Error(err)
				}
			})
		}
		if wg.Wait(); strings.Count(fmt.Sprint(creates), "0") != len(creates)-1 {
			t.Errorf("the writers made %v requests, want one in all", creates)
		}
	})
	t.Run("a reviewed delete spares a successor", func(t *testing.T) {
		server, ctx := serve(t), t.Context()
		c := l.dial(t, server)
		review := func() P {
			plantest.Must(c.Ensure(ctx, name, spec))
			return plantest.Must(l.buildDelete(plantest.Must(c.Get(ctx, name))))
		}
		first := review()
		plantest.Must(c.Apply(ctx, first))
		second := review()
		if _, err := c.Apply(ctx, first); !errors.Is(err, gcpupdate.ErrConflict) || server.Get(name) == nil || first.ID() == second.ID() {
			t.Errorf("got %v, and the IDs %s and %s", err, first.ID(), second.ID())
		}
		if !strings.HasPrefix(second.String(), "delete ") || !json.Valid(plantest.Must(json.Marshal(second))) {
			t.Errorf("the plan reads:\n%s", second)
		}
	})
}

func TestTheLifeOfEachResource(t *testing.T) {
	const global, region = "projects/demo/global", "projects/demo/regions/us-central1"
	t.Run("health check", life[compute.HealthCheck, healthcheck.Spec, *healthcheck.Plan]{
		region, "healthChecks", "{type: TCP, tcpHealthCheck: {port: 80}}", healthcheck.ParseSpec, healthcheck.BuildDelete,
		func(t *testing.T, s *gcptest.Server) lifeClient[compute.HealthCheck, healthcheck.Spec, *healthcheck.Plan] {
			c := plantest.Must(healthcheck.NewClient(t.Context(), s.Options()...))
			c.Options = plantest.Hurried
			return c
		},
	}.run)
	t.Run("backend service", life[compute.BackendService, backendservice.Spec, *backendservice.Plan]{
		global, "backendServices", "connectionDraining: {drainingTimeoutSec: 0}", backendservice.ParseSpec, backendservice.BuildDelete,
		func(t *testing.T, s *gcptest.Server) lifeClient[compute.BackendService, backendservice.Spec, *backendservice.Plan] {
			c := plantest.Must(backendservice.NewClient(t.Context(), s.Options()...))
			c.Options = plantest.Hurried
			return c
		},
	}.run)
	t.Run("URL map", life[compute.UrlMap, urlmap.Spec, *urlmap.Plan]{
		global, "urlMaps", "defaultService: global/backendServices/web", urlmap.ParseSpec, urlmap.BuildDelete,
		func(t *testing.T, s *gcptest.Server) lifeClient[compute.UrlMap, urlmap.Spec, *urlmap.Plan] {
			c := plantest.Must(urlmap.NewClient(t.Context(), s.Options()...))
			c.Options = plantest.Hurried
			return c
		},
	}.run)
	t.Run("node pool", life[container.NodePool, nodepool.Spec, *nodepool.Plan]{
		cluster, "nodePools", "{nodeCount: 2, config: {machineType: e2-standard-4}}", nodepool.ParseSpec, nodepool.BuildDelete,
		func(t *testing.T, s *gcptest.Server) lifeClient[container.NodePool, nodepool.Spec, *nodepool.Plan] {
			c := plantest.Must(nodepool.NewClient(t.Context(), s.Options()...))
			c.Options = plantest.Hurried
			return c
		},
	}.run)
}

func TestAMapHoldsItsServiceUntilItIsDeleted(t *testing.T) {
	const edge = "projects/demo/global/urlMaps/edge"
	server, ctx := serve(t), t.Context()
	server.CheckLinks()
	services, maps := plantest.Must(backendservice.NewClient(ctx, server.Options()...)), plantest.Must(urlmap.NewClient(ctx, server.Options()...))
	plantest.Must(services.Ensure(ctx, web, &backendservice.Spec{}))
	plantest.Must(maps.Ensure(ctx, edge, &urlmap.Spec{DefaultService: new(web)}))
	if _, err := maps.Ensure(ctx, edge, &urlmap.Spec{DefaultService: new(web + "-missing")}); err == nil || errors.Is(err, gcpupdate.ErrNotFound) {
		t.Errorf("a missing service: got %v, want an error that is not about the map", err)
	}
	if _, err := services.Delete(ctx, web); !errors.Is(err, gcpupdate.ErrInUse) || !strings.Contains(err.Error(), edge) {
		t.Errorf("got %v, want ErrInUse with the map's name", err)
	}
	p := plantest.Must(urlmap.BuildDelete(plantest.Must(maps.Get(ctx, edge))))
	if diff := cmp.Diff("delete URL map "+edge+"\n  1. delete\nno longer referenced: backendServices/web\n", p.String()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	plantest.Must(maps.Apply(ctx, p))
	if _, err := services.Delete(ctx, web); err != nil || server.Get(web) != nil {
		t.Errorf("got %v, and %s is left", err, server.Get(web))
	}
}
