package urlmap

import (
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/gcptest"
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

func TestABlockStaysForItsUnknownFields(t *testing.T) {
	for _, test := range []struct{ name, current, spec, want string }{
		{"with none, it goes", "defaultRouteAction: {corsPolicy: {maxAge: 5}}", "defaultRouteAction: {corsPolicy: {maxAge: null}}", "defaultRouteAction: null"},
		{"in a patch", "defaultRouteAction: {corsPolicy: {maxAge: 5, newer: 1}}", "defaultRouteAction: {corsPolicy: {maxAge: null}}", "defaultRouteAction: {corsPolicy: {maxAge: null}}"},
		{"in a list", matcherOf(rule(1, "/a", "routeAction: {corsPolicy: {maxAge: 5}, newer: 1}")), edit("{priority: 1, routeAction: {corsPolicy: null}}"), matcherOf(rule(1, "/a", "routeAction: {newer: 1}"))},
	} {
		t.Run(test.name, func(t *testing.T) {
			p := plantest.Must(BuildJSON(suite.JSON(test.current), suite.Spec(test.spec)))
			got := plantest.Wire(json.RawMessage(plantest.Must(p.Bodies())[0]))
			delete(got, "fingerprint")
			if diff := cmp.Diff(plantest.Doc(test.want), got); diff != "" {
				t.Errorf("body (-want +got):\n%s", diff)
			}
		})
	}
}

func TestPlanningAgainStaysOnTheSameRule(t *testing.T) {
	const described = "description: d"
	byPriority := edit("{priority: 2, " + described + "}")
	pay, api := func(n int, more ...string) string { return rule(n, "/pay", more...) }, func(n int, more ...string) string { return rule(n, "/api", more...) }
	for _, test := range []struct {
		name, spec, last   string
		first, theirs, end list // With no end, Reconcile stops.
	}{
		{"renumbered", byPriority, "", list{pay(1), api(2)}, list{pay(2), api(3)}, list{pay(2), api(3, described)}},
		{"left alone", byPriority, "", list{pay(1), api(2)}, list{pay(0), api(2)}, list{pay(0), api(2, described)}},
		{"replaced", byPriority, "", list{pay(1), api(2)}, list{pay(2)}, nil},
		{"doubled", byPriority, "", list{pay(1), api(2)}, list{api(2), api(3)}, nil},
		{"with matches, the priority is a place", edit(api(2, described)), "", list{pay(1), api(2)}, list{pay(1), api(3)}, list{pay(1), api(2, described)}},
		{"unless it picks among equals", edit(api(2, described)), "", list{api(1), api(2)}, list{api(2), api(3)}, nil},
		{"in LastApplied", edit(), byPriority, list{pay(1, described), api(2, described)}, list{pay(2, described), api(3, described)}, list{pay(2, described), api(3)}},
	} {
		t.Run(test.name, func(t *testing.T) {
			server := suite.Serve(t, matcherOf(test.first...))
			server.Inject(plantest.OnWrite(0, func() gcptest.Fault {
				return plantest.Must(gcptest.NoFault, server.Put(suite.Name, string(suite.JSON(matcherOf(test.theirs...)))))
			}))
			spec, wantErr := suite.Spec(test.spec), error(nil)
			if test.end == nil {
				test.end, wantErr = test.theirs, gcpupdate.ErrConflict
			}
			_, err := dial(t, server).With(Builder{LastApplied: suite.Spec(test.last)}).Reconcile(t.Context(), suite.Name, spec)
			got := []any{plantest.Wire(json.RawMessage(server.Get(suite.Name)))["pathMatchers"], spec}
			if diff := cmp.Diff([]any{plantest.Doc(matcherOf(test.end...))["pathMatchers"], suite.Spec(test.spec)}, got); diff != "" || !errors.Is(err, wantErr) {
				t.Errorf("got %v, want %v; the matchers and the Spec (-want +got):\n%s", err, wantErr, diff)
			}
		})
	}
}

func TestAPlanDoesNotComeBackEmpty(t *testing.T) {
	stored := plantest.Must(json.Marshal(plantest.Must(Build(suite.Current(""), suite.Spec("description: d")))))
	if err := json.Unmarshal(stored, new(Plan)); !errors.Is(err, gcpupdate.ErrInvalid) {
		t.Errorf("got %v, want ErrInvalid", err)
	}
}
