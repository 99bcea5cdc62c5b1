package apply_test

import (
	"fmt"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/google/go-cmp/cmp"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/api"
	"github.com/gcpupdate/gcpupdate/internal/api/compute"
	"github.com/gcpupdate/gcpupdate/internal/api/script"
	"github.com/gcpupdate/gcpupdate/internal/apply"
	"github.com/gcpupdate/gcpupdate/internal/engine"
	"github.com/gcpupdate/gcpupdate/internal/plan"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// A check stands for Google's struct of a health check, which has no fingerprint.
type check struct {
	Name            string   `json:"name,omitempty"`
	SelfLink        string   `json:"selfLink,omitempty"`
	TimeoutSec      int64    `json:"timeoutSec,omitempty"`
	ForceSendFields []string `json:"-"`
	NullFields      []string `json:"-"`
}

type checkSpec struct {
	Name       *string  `json:"name,omitzero"`
	TimeoutSec *int64   `json:"timeoutSec,omitzero"`
	Clear      []string `json:"clear,omitzero" api:"-"`
}

var checks = &plan.Resource[check, checkSpec]{
	Kind: "health check", API: compute.Driver, Collection: "healthChecks",
	Schema: sync.OnceValue(func() *schema.Schema {
		return schema.New[check, checkSpec](schema.MergePatch, schema.For(func(t schema.Rules[check, check]) {
			t.Field("selfLink").Access(schema.OutputOnly)
			t.Field("name").Access(schema.CreateOnly)
		}))
	}),
	Identity: func(c *check) (string, string) { return c.SelfLink, "" },
	Seed:     func(name, _ string) *check { return &check{Name: name} },
	SpecName: func(s *checkSpec) *string { return s.Name },
}

func TestAResourceWithoutALock(t *testing.T) {
	const name = "projects/demo/global/healthChecks/hc"
	get := func(timeout int) script.Exchange {
		return on("GET /hc", script.Reply{Body: fmt.Sprintf(`{"name": "hc", "selfLink": %q, "timeoutSec": %d}`, name, timeout)})
	}
	spec := &checkSpec{TimeoutSec: new(int64(9))}
	for _, test := range []struct {
		name    string
		current *check
		script  exchanges
		want    []string // the outcome, and the body of the last write
	}{
		{"is created", nil, exchanges{on("POST /healthChecks", done), get(9)}, []string{"insert=op", `{"name":"hc","timeoutSec":9}`}},
		{"is read just before its patch", &check{SelfLink: name, TimeoutSec: 5}, exchanges{get(5), on("PATCH /hc", done), get(9)}, []string{"patch=op", `{"timeoutSec":9}`}},
		{"which would overwrite another writer", &check{SelfLink: name, TimeoutSec: 5}, exchanges{get(7)}, []string{"error conflict", ""}},
		{"and before a repeat", &check{SelfLink: name, TimeoutSec: 5}, exchanges{get(5), on("PATCH /hc", dropped), get(7)}, []string{"error conflict", `{"timeoutSec":9}`}},
	} {
		t.Run(test.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				p := new(plan.Plan)
				if test.current == nil {
					plantest.Must(0, checks.Create(p, name, spec, plan.Options{}))
				} else {
					plantest.Must(0, checks.Update(p, test.current, spec, plan.Options{}))
				}
				plan.AddWrite[check](p)
				plantest.Must(0, p.Result.Err())
				build, builds := p.Steps[0].Body, 0
				p.Steps[0].Body = func(w *engine.Writer, lock string) any { builds++; return build(w, lock) }

				server := script.New(t, test.script...)
				c := apply.Client[check, checkSpec, *gcpupdate.Record]{Record: func(r **gcpupdate.Record) **gcpupdate.Record { return r }, Resource: checks, Endpoints: plantest.Must(api.Dial(t.Context(), server.Options(), checks.API))}
				result, err := c.Apply(t.Context(), p)
				got := []string{outcome(result, "", err), server.Bodies[max(len(server.Bodies)-2, 0)]}
				if diff := cmp.Diff(test.want, got); diff != "" || builds != 1 {
					t.Errorf("built the body %d times; %v (-want +got):\n%s", builds, err, diff)
				}
			})
		})
	}
}
