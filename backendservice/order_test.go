package backendservice

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/gcptest"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

const (
	waf, oldWAF   = "securityPolicy: '~/global/securityPolicies/waf'", "securityPolicy: '~/global/securityPolicies/old'"
	edge, oldEdge = "edgeSecurityPolicy: '~/global/securityPolicies/edge'", "edgeSecurityPolicy: '~/global/securityPolicies/old-edge'"
	iapOn, iapOff = "iap: {enabled: true}", "iap: {enabled: false}"
)

func TestOrder(t *testing.T) {
	const (
		setWAF, dropWAF   = "setSecurityPolicy: {" + waf + "}", "setSecurityPolicy: {}"
		setEdge, dropEdge = "setEdgeSecurityPolicy: {securityPolicy: '~/global/securityPolicies/edge'}", "setEdgeSecurityPolicy: {}"
		addB, addedB      = "backends: [{" + groupB + "}]", "backends: [" + utilizationA + ", {" + groupB + "}]"
		liveB             = "{" + groupB + ", balancingMode: UTILIZATION, capacityScaler: 1}"
	)
	sent := func(members string) string { return patch(members)[0] }
	suite.Run(t, cases{
		{Name: "with nothing at stake the patch is first", Spec: "timeoutSec: 5, " + waf + ", " + edge, Want: list{sent("timeoutSec: 5"), setWAF, setEdge}},
		{Name: "a policy comes before IAP goes", Current: iapOn, Spec: iapOff + ", " + waf, Want: list{setWAF, sent(iapOff)}},
		{Name: "IAP comes before a policy goes", Current: oldWAF, Spec: iapOn + ", securityPolicy: null", Want: list{sent(iapOn), dropWAF}},
		{Name: "a swap comes before IAP goes", Current: iapOn + ", " + oldWAF, Spec: iapOff + ", " + waf, Want: list{setWAF, sent(iapOff)}},
		{Name: "IAP comes before a swap", Current: oldWAF, Spec: iapOn + ", " + addB + ", " + waf, Want: list{sent(iapOn + ", " + addedB), setWAF}},
		{Name: "the edge policy comes before the other goes", Current: oldWAF, Spec: edge + ", securityPolicy: null", Want: list{setEdge, dropWAF}},
		{Name: "and the other way round", Current: oldEdge, Spec: waf + ", edgeSecurityPolicy: null", Want: list{setWAF, dropEdge}},
		{Name: "a new policy comes before a swap", Current: oldWAF, Spec: waf + ", " + edge, Want: list{setEdge, setWAF}},
		{Name: "a swap comes before a policy goes", Current: oldWAF + ", " + oldEdge, Spec: edge + ", securityPolicy: null", Want: list{setEdge, dropWAF}},
		{Name: "a new backend waits for the policy", Spec: addB + ", " + waf, Want: list{setWAF, sent(addedB)}},
		{Name: "so does a restored one", Current: "backends: [" + utilizationA + ", " + drainedB + "]", Spec: "backends: [" + liveB + "], " + waf,
			Want: list{setWAF, sent("backends: [" + utilizationA + ", " + liveB + "]")}},
		{Name: "but not one that is added drained", Spec: "backends: [" + drainedB + "], " + waf,
			Want: list{sent("backends: [" + utilizationA + ", " + drainedB + "]"), setWAF}},
		{Name: "the patch lies between what comes and what goes", Current: oldWAF, Spec: "enableCDN: true, securityPolicy: null, " + edge,
			Want: list{setEdge, sent("enableCDN: true"), dropWAF}},
		{Name: "the protocol comes before the policy that needs it", Current: "protocol: TCP", Spec: "protocol: HTTP, " + addB + ", " + waf + ", " + edge,
			Want: list{setWAF, sent("protocol: HTTP, " + addedB), setEdge}, Warns: list{"protocol"}},
		{Name: "and goes after it", Current: oldEdge, Spec: "protocol: TCP, edgeSecurityPolicy: null, " + waf,
			Want: list{setWAF, dropEdge, sent("protocol: TCP")}, Warns: list{"protocol"}},
	})
}

func TestALaterPatchIsLocked(t *testing.T) {
	spec := suite.Spec(iapOff + ", " + waf)
	p := plantest.Must(Build(suite.Current(iapOn), spec))
	want := plantest.Doc("fingerprint: abc=, " + iapOff)
	for _, body := range []any{p.Patch(), p.Requests()[1].Body} {
		if diff := cmp.Diff(want, plantest.Wire(body)); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}

	// A caller who is refused for the outdated fingerprint plans again, and is left with the patch alone.
	again := plantest.Must(Build(suite.Current(iapOn+", fingerprint: new=, "+waf), spec)).Requests()
	if len(again) != 1 || again[0].Call != gcpupdate.Patch {
		t.Errorf("planning again gives %v", again)
	}
}

// Whichever request fails, no guard has gone unless all that the Spec brings are there.
func TestProtectionComesBeforeItGoes(t *testing.T) {
	guards := []struct {
		on, off string
		holds   func(*service) bool
	}{
		{iapOn, iapOff, hasIAP},
		{waf, "securityPolicy: null", func(s *service) bool { return s.SecurityPolicy != "" }},
		{edge, "edgeSecurityPolicy: null", func(s *service) bool { return s.EdgeSecurityPolicy != "" }},
	}
	document := func(set int) (members string) {
		for i, g := range guards {
			members += []string{g.off, g.on}[set>>i&1] + ", "
		}
		return members
	}
	for pair := range 64 {
		from, to := pair/8, pair%8
		for _, r := range plantest.Must(Build(suite.Current(document(from)), suite.Spec(document(to)))).Requests() {
			t.Run(fmt.Sprintf("%03b to %03b without %s", from, to, r.Call), func(t *testing.T) {
				server := suite.Serve(t, document(from))
				server.Inject(func(sent gcptest.Request) gcptest.Fault {
					if sent.Call == string(r.Call) {
						return gcptest.FailOperation
					}
					return gcptest.NoFault
				})
				c := dial(t, server)
				if _, err := c.Reconcile(t.Context(), suite.Name, suite.Spec(document(to))); err == nil {
					t.Fatal("no request failed")
				}
				state, left := plantest.Must(c.Get(t.Context(), suite.Name)), 0
				for i, g := range guards {
					if g.holds(state) {
						left |= 1 << i
					}
				}
				if !slices.ContainsFunc([]int{from, to}, func(set int) bool { return left&set == set }) {
					t.Errorf("the guards left are %03b", left)
				}
			})
		}
	}
}

// The fingerprint cannot vouch for a later patch, so a Client compares the fields, though the plan saw neither their zeros nor their secrets.
func TestALaterPatchOfAPlainStateIsNoConflict(t *testing.T) {
	server := suite.Serve(t, "backends: ["+utilizationA+", {"+groupB+", capacityScaler: 0, failover: false, description: ''}], "+withIAP)
	plain := new(service)
	plantest.Must(0, json.Unmarshal(server.Get(suite.Name), plain))
	p := plantest.Must(Build(plain, suite.Spec("backends: [{group: zones/z/instanceGroups/c}], iap: {oauth2ClientSecret: secret-2}, "+waf)))
	if result, err := dial(t, server).Apply(t.Context(), p); err != nil || len(result.Done) != 2 {
		t.Errorf("got %v, %v, want both requests done", result.Done, err)
	}
}
