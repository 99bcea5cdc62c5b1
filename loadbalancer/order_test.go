package loadbalancer_test

import (
	"strings"
	"testing"

	"github.com/gcpupdate/gcpupdate/internal/plantest"
	"github.com/gcpupdate/gcpupdate/loadbalancer"
)

func TestOrder(t *testing.T) {
	const (
		two     = "S/a: {" + managed + ", backends: [{group: G/a1}, {group: G/a2}]}, S/b: {web: G/b}, "
		drainA1 = "backendServices: {S/a: {backends: [{group: G/a1, capacityScaler: 0}]}}"
		swapA1  = "backendServices: {S/a: {backends: [{group: G/a1, remove: true}, {group: G/a3}]}}"
		toA     = "M/m: {defaultService: S/a}"
		toB     = "urlMaps: {M/m: {defaultService: S/b}}"
		crossed = "urlMaps: {M/m: {defaultService: S/b}, M/n: {defaultService: S/a}}"
		number  = "projects/123456789012/global/"
	)
	weights := func(a, b string) string {
		return "M/m: {defaultRouteAction: {weightedBackendServices: [{backendService: S/a, weight: " + a + "}, {backendService: S/b, weight: " + b + "}]}}"
	}
	for _, c := range []struct {
		name, state, spec, want string
		warns                   []string
	}{
		{name: "nothing to do", state: blue, spec: "backendServices: {S/blue: {web: G/blue}}, delete: [S/gone]"},
		{name: "blue-green", state: blue, spec: blueGreen,
			want: "create C/new; create S/green; health S/green; update M/m; grace S/blue; delete S/blue; delete C/c"},
		{name: "independent resources", state: two + toA, spec: "backendServices: {S/a: {timeoutSec: 5}, S/b: {timeoutSec: 5}}, healthChecks: {C/d: " + tcp + "}",
			want: "create C/d, update S/a, update S/b"},
		{name: "updates follow the links", state: two + toA,
			spec: "healthChecks: {C/c: {timeoutSec: 2}}, backendServices: {S/a: {timeoutSec: 5}}, urlMaps: {M/m: {description: x}}",
			want: "update C/c; update S/a; update M/m"},
		{name: "two maps swap services", state: two + toA + ", M/n: {defaultService: S/b}", spec: crossed,
			want: "health S/a, health S/b; update M/m, update M/n"},
		{name: "a check is swapped and deleted", state: blue, spec: "healthChecks: {C/d: " + tcp + "}, backendServices: {S/blue: {healthChecks: [C/d]}}, delete: [C/c]",
			want: "create C/d; update S/blue; delete C/c"},
		{name: "a check changes once a service has left it", state: blue + ", C/d: " + tcp,
			spec: "healthChecks: {C/c: {tcpHealthCheck: {port: 81}}}, backendServices: {S/blue: {healthChecks: [C/d]}}",
			want: "update S/blue; update C/c"},
		{name: "two services swap checks that change", state: blue + ", C/d: " + tcp + ", S/b: {healthChecks: [C/d]}",
			spec: "healthChecks: {C/c: {timeoutSec: 2}, C/d: {timeoutSec: 2}}, backendServices: {S/blue: {healthChecks: [C/d]}, S/b: {healthChecks: [C/c]}}",
			want: "update C/c; update S/b; update C/d; update S/blue"},
		{name: "health is asked once the check has changed", state: two + toA, spec: toB + ", healthChecks: {C/c: {timeoutSec: 2}}",
			want: "update C/c; health S/b; update M/m"},
		{name: "a weight of 0 moves no request", state: two + toA, spec: "urlMaps: {" + weights("100", "0") + "}", want: "update M/m"},
		{name: "a weight grows", state: two + weights("95", "5"), spec: "urlMaps: {" + weights("50", "50") + "}", want: "health S/b; update M/m"},
		{name: "a drain waits for the other backends", state: two + toA, spec: drainA1, want: "health S/a; update S/a"},
		{name: "a drain follows the route", state: two + toA, spec: drainA1 + ", " + toB, want: "health S/b; update M/m; grace S/a; update S/a"},
		{name: "a drain follows the weights", state: two + weights("95", "5"), spec: drainA1 + ", urlMaps: {" + weights("5", "95") + "}",
			want: "health S/a, health S/b; update M/m; grace S/a; update S/a"},
		{name: "so does a lower target", state: "S/a: {" + managed + ", backends: [{group: G/a, " + rate + "}]}, S/b: {web: G/b}, " + toA,
			spec: toB + ", backendServices: {S/a: {backends: [{group: G/a, maxRatePerInstance: 5}]}}", want: "health S/b; update M/m; grace S/a; update S/a"},
		{name: "a target of 0 is a drain", state: "S/a: {" + managed + ", backends: [{group: G/a1, " + rate + "}, {group: G/a2}]}, " + toA,
			spec: "backendServices: {S/a: {backends: [{group: G/a1, maxRatePerInstance: 0}]}}", want: "health S/a; update S/a"},
		{name: "a restored backend comes before a drain", state: "S/a: {" + managed + ", backends: [{group: G/a1}, {group: G/a2, capacityScaler: 0}]}, " + toA,
			spec: "backendServices: {S/a: {backends: [{group: G/a1, capacityScaler: 0}, {group: G/a2, capacityScaler: 1}]}}", want: "update S/a; health S/a; update S/a"},
		{name: "a policy stays until its requests have left", state: "S/a: {web: G/a, iap: {enabled: true}}, S/b: {web: G/b}, " + toA + ", M/n: {defaultService: S/b}",
			spec: crossed + ", backendServices: {S/a: {timeoutSec: 5, iap: {enabled: false}}}", want: "update S/a, health S/b; health S/a, update M/m; grace S/a, update M/n; update S/a"},
		{name: "a drain after an earlier run has moved the route", state: two + "M/m: {defaultService: S/b}", spec: drainA1 + ", " + toB, want: "grace S/a; update S/a"},
		{name: "a delete after an earlier run has moved the route", state: two + toA, spec: "delete: [S/b]", want: "grace S/b; delete S/b"},
		{name: "a delete where no map is", state: "S/b: {}", spec: "delete: [S/b]", want: "delete S/b"},
		{name: "protection goes off last", state: "S/a: {web: G/a, iap: {enabled: true}}, S/b: {web: G/b}, " + toA, spec: toB + ", backendServices: {S/a: {iap: {enabled: false}}}",
			want: "health S/b; update M/m; grace S/a; update S/a"},
		{name: "a service that is left changes afterwards", state: two + toA, spec: toB + ", backendServices: {S/a: {timeoutSec: 1}}", want: "health S/b; update M/m; update S/a"},
		{name: "new backends come before the old go", state: two + toA, spec: swapA1, want: "update S/a; health S/a; update S/a"},
		{name: "an idle service swaps them at once", state: two + "M/m: {defaultService: S/b}", spec: swapA1 + ", urlMaps: {" + toA + "}", want: "update S/a; health S/a; update M/m"},
		{name: "a service gains and loses both backends and maps", state: two + toA + ", M/n: {defaultService: S/b}", spec: swapA1 + ", " + crossed,
			want: "update S/a, health S/b; health S/a, update M/m; grace S/a, update M/n; update S/a"},
		{name: "backends that cannot stand together", state: blue,
			spec: "backendServices: {S/blue: {backends: [{group: G/blue, remove: true}, {group: zones/us-east1-b/networkEndpointGroups/n, balancingMode: RATE, maxRate: 1}]}}",
			want: "update S/blue", warns: []string{"cannot mix instance groups with zonal NEGs"}},
		{name: "a group arrives before it leaves", state: two + toA,
			spec: "backendServices: {S/a: {backends: [{group: G/a1, remove: true}]}, S/b: {backends: [{group: G/a1}]}}",
			want: "health S/a, update S/b; update S/a"},
		{name: "but leaves first for another mode", state: two + toA,
			spec: "backendServices: {S/a: {backends: [{group: G/a1, remove: true}]}, S/b: {backends: [{group: G/a1, " + rate + "}]}}",
			want: "health S/a; update S/a; update S/b"},
		{name: "even before the route", state: two + toA,
			spec: toB + ", backendServices: {S/a: {backends: [{group: G/a1, remove: true}]}, S/b: {backends: [{group: G/a1, " + rate + "}]}}",
			want: "update S/a; update S/b; health S/b; update M/m", warns: []string{"loses capacity before requests leave it"}},
		{name: "or with its service", state: "S/a: {web: G/a}", spec: "delete: [S/a], backendServices: {S/b: {" + managed + ", backends: [{group: G/a, " + rate + "}]}}",
			want: "delete S/a; create S/b"},
		{name: "all goes", state: blue, spec: "delete: [C/c, S/blue, M/m, S/blue]", want: "delete M/m; grace S/blue; delete S/blue; delete C/c"},
		{name: "a mirror holds a service", state: two + "M/m: {defaultService: S/a, defaultRouteAction: {requestMirrorPolicy: {backendService: S/b}}}",
			spec: "urlMaps: {M/m: {defaultRouteAction: null}}, delete: [S/b]", want: "update M/m; grace S/b; delete S/b"},
		{name: "links in other spellings", state: blue,
			spec: `healthChecks: {"https://www.googleapis.com/compute/v1/C/d": ` + tcp + `}, delete: [` + number + `backendServices/blue],
				backendServices: {` + number + `backendServices/green: {loadBalancingScheme: EXTERNAL_MANAGED, healthChecks: [global/healthChecks/d], backends: [{group: G/green}]}},
				urlMaps: {M/m: {defaultService: "https://compute.googleapis.com/compute/beta/S/green"}}`,
			want: "create C/d; create S/green; health S/green; update M/m; grace S/blue; delete S/blue"},
		{name: "links by number", state: two + weights("95", "5"),
			spec: "backendServices: {S/a: {healthChecks: [" + number + "healthChecks/c], backends: [{group: projects/123456789012/zones/us-east1-b/instanceGroups/a1}]}}, " +
				"urlMaps: {" + strings.ReplaceAll(weights("95", "5"), "S/", number+"backendServices/") + "}"},
		{name: "a bucket", state: blue, spec: "urlMaps: {M/m: {defaultService: global/backendBuckets/static}}, delete: [S/blue]", want: "update M/m; grace S/blue; delete S/blue"},
		{name: "another project", state: blue + ", projects/other/global/backendServices/x: {loadBalancingScheme: EXTERNAL_MANAGED}",
			spec: "urlMaps: {M/m: {defaultService: projects/other/global/backendServices/x}}", want: "update M/m", warns: []string{"none takes requests"}},
		{name: "a region", spec: "healthChecks: {rC/c: " + tcp + "}, urlMaps: {rM/m: {defaultService: rS/a}}, backendServices: {rS/a: {loadBalancingScheme: INTERNAL_MANAGED, healthChecks: [rC/c], backends: [{group: G/a}]}}",
			want: "create rC/c; create rS/a; health rS/a; create rM/m"},
	} {
		t.Run(c.name, func(t *testing.T) {
			gcp := newCloud(t, c.state)
			plan, err := gcp.Plan(t.Context(), spec(c.spec))
			if err != nil {
				t.Fatal(short(err.Error()))
			}
			equal(t, "stages", c.want, stages(plan))
			says(t, c.warns, plan.Warnings())
			equal(t, "writes of Plan", nil, gcp.writes())
			gcp.reconcile(loadbalancer.Builder{}, c.spec)
			if again := plantest.Must(gcp.Plan(t.Context(), spec(c.spec))); !again.Empty() {
				t.Errorf("a second plan is not empty:\n%s", again)
			}
		})
	}
}

func TestALinkByProjectNumberFollowsTheCreate(t *testing.T) {
	for _, project := range []string{"demo", "empty"} {
		gcp := newCloud(t, "")
		gcp.Get("projects/empty/global/urlMaps/m") // It gets the second number.
		in, number := "projects/"+project+"/global/", map[string]string{"demo": "123456789012", "empty": "123456789013"}[project]
		desired := "backendServices: {" + in + "backendServices/a: {}}, urlMaps: {" + in + "urlMaps/m: {defaultService: projects/" + number + "/global/backendServices/a}}"
		gcp.reconcile(loadbalancer.Builder{}, desired)
		equal(t, "a second plan", "no changes\n", plantest.Must(gcp.Plan(t.Context(), spec(desired))).String())
		equal(t, "writes", []string{"insert " + short(in+"backendServices/a"), "insert " + short(in+"urlMaps/m")}, gcp.writes())
	}
}
