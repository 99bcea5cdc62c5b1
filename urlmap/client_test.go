package urlmap

import (
	"encoding/json"
	"fmt"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

func TestManyTeamsConvergeUnderFaults(t *testing.T) {
	const teams = 32
	server := suite.Serve(t, "")
	server.Inject(plantest.FailAFifth())
	client := dial(t, server)
	client.Options.Attempts = 20
	want := map[string]string{}
	var wg sync.WaitGroup
	for i := range teams {
		prefix := fmt.Sprintf("/team-%d/", i)
		want[prefix] = "https://www.googleapis.com/compute/v1/projects/demo/" + backend(i)
		wg.Go(func() {
			if _, err := client.Reconcile(t.Context(), suite.Name, Rules("main", When(Prefix(prefix)).To(backend(i)))); err != nil {
				t.Errorf("team %d: %v", i, err)
			}
		})
	}
	wg.Wait()
	got := map[string]string{}
	for _, r := range plantest.Must(client.Get(t.Context(), suite.Name)).PathMatchers[0].RouteRules {
		got[r.MatchRules[0].PrefixMatch] = r.Service
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestUnknownFieldsFollowTheirRule(t *testing.T) {
	const newer = "httpFilterConfigs: [{name: f, n: 0}]"
	const newKind = "{priority: 3, service: " + api + ", matchRules: [{newMatch: x}]}"
	server := suite.Serve(t, "hostRules: [{hosts: [a.example, b.example], pathMatcher: main, newer: 1}], "+matcherOf(rule(1, "/a", newer), rule(2, "/b"), newKind))
	plantest.Must(dial(t, server).Reconcile(t.Context(), suite.Name, suite.Spec("hostRules: [{hosts: [b.example], description: x}], "+edit(rule(2, "/a"), rule(1, "/b")))))
	got := plantest.Wire(json.RawMessage(server.Get(suite.Name)))
	want := plantest.Doc(`hostRules: [{hosts: [a.example], pathMatcher: main, newer: 1}, {hosts: [b.example], pathMatcher: main, description: x, newer: 1}], ` +
		matcherOf(rule(1, "/b"), rule(2, "/a", newer), newKind))
	for field := range want {
		if diff := cmp.Diff(want[field], got[field]); diff != "" {
			t.Errorf("%s (-want +got):\n%s", field, diff)
		}
	}
}
