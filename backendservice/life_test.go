package backendservice

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/gcptest"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

func TestPlansFromOneListLoseNothing(t *testing.T) {
	const count, parent = 501, "projects/demo/global" // One more than a page.
	server, ctx := gcptest.NewServer(), t.Context()
	defer server.Close()
	for i := range count {
		plantest.Must(0, server.Put(fmt.Sprintf("%s/backendServices/s%03d", parent, i), `{"healthChecks": ["global/healthChecks/hc"], "backends": [
			{"group": "zones/z/instanceGroups/a", "capacityScaler": 0, "novelty": {"x": 1}}, {"group": "zones/z/instanceGroups/b"}]}`))
	}
	client, spec := dial(t, server), suite.Spec("backends: [{group: zones/z/instanceGroups/b, description: new}]")
	var ofStructs, ofBytes []*Plan
	for s, err := range client.List(ctx, parent) {
		ofStructs = append(ofStructs, plantest.Must(Build(plantest.Must(s, err), spec)))
	}
	for data, err := range client.ListJSON(ctx, "projects/demo") {
		ofBytes = append(ofBytes, plantest.Must(BuildJSON(plantest.Must(data, err), spec)))
	}
	if calls := strings.Join(plantest.Calls(server), " "); len(ofStructs) != count || len(ofBytes) != count || calls != "list list aggregatedList aggregatedList" {
		t.Fatalf("got %d and %d plans from %s", len(ofStructs), len(ofBytes), calls)
	}
	for _, p := range []*Plan{ofStructs[0], ofBytes[count-1]} {
		plantest.Must(client.Apply(ctx, p))
		var got struct{ Backends []map[string]any }
		plantest.Must(0, json.Unmarshal(server.Get(p.Name()), &got))
		kept := []any{got.Backends[0]["capacityScaler"], got.Backends[0]["novelty"], got.Backends[1]["description"]}
		if diff := cmp.Diff([]any{0.0, map[string]any{"x": 1.0}, "new"}, kept); diff != "" {
			t.Errorf("%s (-want +got):\n%s", p.Name(), diff)
		}
	}
}

func TestEnsureFinishesACreate(t *testing.T) {
	server := gcptest.NewServer()
	defer server.Close()
	server.Inject(plantest.OnWrite(1, func() gcptest.Fault { return gcptest.FailOperation }))
	client := dial(t, server)
	first, err := client.Ensure(t.Context(), suite.Name, suite.Spec(twoSteps))
	second := plantest.Must(client.Ensure(t.Context(), suite.Name, suite.Spec(twoSteps)))
	if err == nil || len(first.Done) != 1 || len(second.Done) != 1 || second.Done[0].Call != gcpupdate.SetSecurityPolicy {
		t.Errorf("got %v and %v, then %v", first.Done, err, second.Done)
	}
}

func TestThePlanOfADelete(t *testing.T) {
	current := suite.Current("iap: {enabled: true, oauth2ClientSecret: hunter2}, usedBy: [{reference: '~/global/urlMaps/edge'}]")
	p := plantest.Must(BuildDelete(current))
	var removed service
	plantest.Must(0, json.Unmarshal(p.Changes()[0].Old, &removed))
	got := []any{p.String(), p.Requests(), plantest.Must(p.Bodies()), plantest.Must(p.Predict(current)), p.Patch(), p.Changes()[0].Action, removed.TimeoutSec}
	want := []any{
		"delete backend service " + suite.Name + "\n  1. delete\n  ! usedBy: the service cannot be deleted while urlMaps/edge names it\n",
		[]gcpupdate.Request{{Call: gcpupdate.Delete}}, [][]byte{nil}, (*service)(nil), (*service)(nil), gcpupdate.Removed, int64(30),
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if shown := plantest.Must(json.Marshal(p)); strings.Contains(string(shown), "hunter2") || current.Iap.Oauth2ClientSecret != "hunter2" {
		t.Errorf("the secret is shown, or the argument has lost it: %s", shown)
	}
	if successor := plantest.Must(BuildDelete(suite.Current("id: '2'"))); successor.ID() == p.ID() {
		t.Error("a successor with the same fingerprint has the same ID")
	}
	for _, partial := range []*service{nil, {}, {SelfLink: suite.Name}} {
		if _, err := BuildDelete(partial); !errors.Is(err, gcpupdate.ErrInvalid) {
			t.Errorf("%v: got %v, want ErrInvalid", partial, err)
		}
	}
}
