package backendservice

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

func TestBodies(t *testing.T) {
	const (
		a         = "group: '~/zones/z/instanceGroups/a', balancingMode: UTILIZATION, maxUtilization: 0, capacityScaler: 0"
		b         = "group: '~/zones/z/instanceGroups/b', balancingMode: UTILIZATION"
		lock, waf = "fingerprint: abc=, ", "securityPolicy: '~/global/securityPolicies/waf'"
		beta      = `selfLink: 'https://www.googleapis.com/compute/beta/projects/demo/global/backendServices/web', vpcNetworkScope: GLOBAL_VPC_NETWORK,
	circuitBreakers: {maxRetries: 2, connectTimeout: {seconds: '5'}}, backends: [{` + a + `, service: s}, {` + b + `, capacityScaler: 1, future: {n: [0]}}]`
	)
	for _, test := range []struct {
		name, current, spec string
		want                []string
	}{
		{"no change", beta, "timeoutSec: 30", nil},
		{"v1 keeps its zeros", "backends: [{" + a + "}]", "backends: [{" + b + "}]", list{lock + "backends: [{" + a + "}, {" + b + "}]"}},
		{"a patch leaves unknown members where it merges", beta, "timeoutSec: 5, circuitBreakers: {maxRetries: 3}", list{lock + "timeoutSec: 5, circuitBreakers: {maxRetries: 3}"}},
		{"and re-sends those of items", beta, "backends: [{" + b + ", capacityScaler: 0.5}]",
			list{lock + "backends: [{" + a + ", service: s}, {" + b + ", capacityScaler: 0.5, future: {n: [0]}}]"}},
		{"a described backend needs no group", "backends: [{service: s, capacityScaler: 1}, {service: t, capacityScaler: 1}]", "selfLink: x, backends: [{service: t}, {service: s}], timeoutSec: 5", list{lock + "timeoutSec: 5"}},
		{"the lock goes with the patch", beta, "timeoutSec: 5, " + waf, list{lock + "timeoutSec: 5", waf}},
	} {
		t.Run(test.name, func(t *testing.T) {
			plantest.CheckBodies(t, plantest.Must(BuildJSON(suite.JSON(test.current), suite.Spec(test.spec))), test.want...)
		})
	}
}

func TestANullWarnsOfTheUnknownMembersThatStay(t *testing.T) {
	for _, test := range []struct{ current, block string }{
		{"circuitBreakers: {connectTimeout: {seconds: '5'}}", "circuitBreakers"},
		{"consistentHash: {httpCookie: {future: 1}}", "consistentHash"},
	} {
		p := plantest.Must(BuildJSON(suite.JSON(test.current), suite.Spec(test.block+": null")))
		if warnings := p.Warnings(); !p.Empty() || len(warnings) != 1 || !strings.HasPrefix(warnings[0].Detail, "is not cleared") {
			t.Errorf("%s: want only a warning, got\n%s", test.current, p)
		}
	}
}

func TestARemovalNeedsItsGroup(t *testing.T) {
	_, err := BuildJSON(suite.JSON("backends: [{service: s}, {service: t}]"), suite.Spec("selfLink: x, backends: [{service: t, remove: true}]"))
	if err == nil || !strings.Contains(err.Error(), "needs group") {
		t.Errorf("got %v, want an error for the missing group", err)
	}
}

func TestBuildJSONRefusesWhatIsNoResource(t *testing.T) { suite.CheckBadResponses(t, BuildJSON) }

func TestBuildJSONTakesOptionsAndKeepsNoBytes(t *testing.T) {
	current := suite.JSON("backends: [{group: '~/zones/z/instanceGroups/a', future: kept, capacityScaler: 1}, {group: '~/zones/z/instanceGroups/b'}]")
	p := plantest.Must(Builder{Prune: []string{"backends"}}.BuildJSON(current, suite.Spec("backends: [{group: zones/z/instanceGroups/a}]")))
	clear(current)
	plantest.CheckBodies(t, p, "fingerprint: abc=, backends: [{group: '~/zones/z/instanceGroups/a', future: kept, capacityScaler: 1}]")
}

func TestApplySendsBackALostZero(t *testing.T) {
	const a = "{group: '~/zones/z/instanceGroups/a', balancingMode: UTILIZATION, capacityScaler: 1, maxUtilization: 0}"
	const b = "{group: '~/zones/z/instanceGroups/b', balancingMode: UTILIZATION}"
	for calls, more := range map[string]string{"patch": "", "setSecurityPolicy patch": ", securityPolicy: global/securityPolicies/waf"} {
		t.Run(calls, func(t *testing.T) {
			server, plain := suite.Serve(t, "backends: ["+a+"]"), new(service)
			plantest.Must(0, json.Unmarshal(server.Get(suite.Name), plain))
			p := plantest.Must(Build(plain, suite.Spec("backends: ["+b+"]"+more)))
			if result := plantest.Must(dial(t, server).Apply(t.Context(), p)); result.Warnings != nil {
				t.Errorf("the zero is taken for another writer's: %v", result.Warnings)
			}
			var writes []string
			var last json.RawMessage
			for _, r := range server.Requests() {
				if plantest.IsWrite(r) {
					writes, last = append(writes, r.Call), r.Body
				}
			}
			want := []any{calls, plantest.Doc("backends: [" + a + ", " + b + "]")["backends"]}
			if diff := cmp.Diff(want, []any{strings.Join(writes, " "), plantest.Wire(last)["backends"]}); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestApplyKeepsWhatOnlyTheBetaStateShows(t *testing.T) {
	const a = "group: '~/zones/z/instanceGroups/a', balancingMode: UTILIZATION, capacityScaler: 1"
	for version, want := range map[string]string{"/compute/beta/": ", future: 1", "/compute/v1/": ""} {
		t.Run(version, func(t *testing.T) {
			server := suite.Serve(t, "backends: [{"+a+"}]")
			state := plantest.Wire(json.RawMessage(server.Get(suite.Name)))
			state["selfLink"] = strings.Replace(state["selfLink"].(string), "/compute/v1/", version, 1)
			state["backends"] = plantest.Doc("backends: [{" + a + ", future: 1}]")["backends"]
			p := plantest.Must(BuildJSON(plantest.Must(json.Marshal(state)), suite.Spec("backends: [{"+a+", description: d}]")))
			plantest.Must(dial(t, server).Apply(t.Context(), p))
			got := plantest.Wire(json.RawMessage(server.Get(suite.Name)))
			if diff := cmp.Diff(plantest.Doc("backends: [{" + a + ", description: d" + want + "}]")["backends"], got["backends"]); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}
