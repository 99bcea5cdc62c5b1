package loadbalancer_test

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"

	"google.golang.org/api/option"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/backendservice"
	"github.com/gcpupdate/gcpupdate/gcptest"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
	"github.com/gcpupdate/gcpupdate/loadbalancer"
	"github.com/gcpupdate/gcpupdate/urlmap"
)

func TestChecks(t *testing.T) {
	const (
		dns      = "checkIntervalSec: 30, sourceRegions: [us-east1, us-west1, us-central1]"
		weighted = "urlMaps: {M/n: {defaultRouteAction: {weightedBackendServices: [{backendService: S/x, weight: 1}, {backendService: S/blue, weight: 1}]}}}"
	)
	service := func(path, fields string) string {
		return "backendServices: {" + path + ": {backends: [{group: G/x}], " + fields + "}}"
	}
	for _, c := range []struct {
		name, state, spec string
		builder           loadbalancer.Builder
		errs, warns       []string
	}{
		{name: "all problems come at once",
			spec: "healthChecks: {C/d: {}}, " + service("S/x", "timeoutSec: -1, healthChecks: [C/none]") + ", urlMaps: {M/n: {defaultService: S/none}}, delete: [S/blue, nonsense]",
			errs: []string{"delete[nonsense]: is not of the form", "healthChecks[C/d]", "backendServices[S/x].timeoutSec", "delete[S/blue]: M/m would still name it",
				"backendServices[S/x].healthChecks: C/none does not exist", "urlMaps[M/n].defaultService: S/none does not exist"}},
		{name: "a faulty Spec causes no other error", spec: "urlMaps: {M/m: {name: other, defaultService: S/x}}, delete: [S/blue]", errs: []string{"urlMaps[M/m].name"}},
		{name: "a check in use", spec: "delete: [C/c]", errs: []string{"S/blue would still name it"}},
		{name: "in a region", state: "C/d: " + tcp + ", rS/x: {loadBalancingScheme: INTERNAL, healthChecks: [C/d]}", spec: "delete: [C/d]", errs: []string{"rS/x would still name it"}},
		{name: "a proxy's service", state: "S/x: {selfLink: 'https://www.googleapis.com/compute/v1/S/x', usedBy: [{reference: projects/demo/global/targetTcpProxies/p}]}",
			spec: "delete: [S/x]", errs: []string{"targetTcpProxies/p would still name it"}},
		{name: "another project's map", state: "S/x: {}, projects/other/global/urlMaps/m: {defaultService: S/x}", spec: "delete: [S/x]", errs: []string{"projects/other/global/urlMaps/m would"}},
		{name: "a new link to what goes", state: "S/x: {}", spec: "urlMaps: {M/n: {defaultService: S/x}}, delete: [S/x]", errs: []string{"M/n would still name it"}},
		{name: "a test holds a service", state: "S/x: {}, M/n: {defaultService: S/blue, tests: [{host: a, path: /, service: S/x}]}", spec: "delete: [S/x]", errs: []string{"M/n would still name it"}},
		{name: "kept and deleted", spec: "urlMaps: {M/m: {}}, delete: ['https://www.googleapis.com/compute/v1/M/m']", errs: []string{"is also in urlMaps"}},
		{name: "two spellings", spec: "urlMaps: {M/m: {}, projects/123456789012/global/urlMaps/m: {}}", errs: []string{"is the same resource as"}},
		{name: "the wrong collection", spec: "urlMaps: {S/blue: {}}", errs: []string{"projects/PROJECT/global/urlMaps/NAME"}},
		{name: "a path that climbs", spec: "delete: [M/../m]", errs: []string{"is not of the form"}},
		{name: "a link to another kind", spec: "urlMaps: {M/m: {defaultService: C/c}}", errs: []string{"defaultService"}},
		{name: "nothing in another project", spec: "urlMaps: {M/m: {defaultService: projects/other/global/backendServices/x}}", errs: []string{"does not exist"}},

		{name: "a route to a service without backends", spec: "backendServices: {S/x: {" + managed + "}}, urlMaps: {M/m: {defaultService: S/x}}",
			warns: []string{"backendServices[S/x].backends: none takes requests, so those that M/m moves here will fail"}},
		{name: "or to a drained one", state: "S/x: {" + managed + ", backends: [{group: G/x, capacityScaler: 0}]}", spec: "urlMaps: {M/m: {defaultService: S/x}}",
			warns: []string{"none takes requests"}},
		{name: "but a new map may come before its backends", spec: "backendServices: {S/x: {" + managed + "}}, urlMaps: {M/n: {defaultService: S/x}}"},

		{name: "a global service with a regional check", state: "rC/c: " + tcp, spec: service("S/x", "healthChecks: [rC/c]"), errs: []string{"needs a global check"}},
		{name: "a regional one with a global check", spec: service("rS/x", managed), errs: []string{"needs a check of its region"}},
		{name: "which is in use for some", spec: service("rS/x", "loadBalancingScheme: INTERNAL_MANAGED, healthChecks: [C/c]"), warns: []string{"is documented to need"}},
		{name: "and right for others", spec: service("rS/x", "loadBalancingScheme: INTERNAL, healthChecks: [C/c]")},
		{name: "another region", state: "projects/demo/regions/us-west1/healthChecks/c: " + tcp,
			spec: service("rS/x", "loadBalancingScheme: INTERNAL, healthChecks: [regions/us-west1/healthChecks/c]"), errs: []string{"another region"}},
		{name: "a legacy check", spec: service("S/x", "healthChecks: [global/httpHealthChecks/old]")},
		{name: "a check for DNS", state: "C/d: {type: TCP, tcpHealthCheck: {}, " + dns + "}", spec: service("S/x", "healthChecks: [C/d]"), errs: []string{"for Cloud DNS only"}},
		{name: "one in use becomes that", spec: "healthChecks: {C/c: {" + dns + "}}", errs: []string{"healthChecks[C/c].sourceRegions: S/blue names it"}},
		{name: "weights without HTTP", state: "rC/c: " + tcp, spec: service("rS/x", "localityLbPolicy: WEIGHTED_MAGLEV, healthChecks: [rC/c]"), errs: []string{"WEIGHTED_MAGLEV needs"}},
		{name: "a serving port", state: "C/d: {type: TCP, tcpHealthCheck: {portSpecification: USE_SERVING_PORT}}",
			spec: service("rS/x", "loadBalancingScheme: INTERNAL, healthChecks: [C/d]"), warns: []string{"has no serving port"}},
		{name: "gRPC", state: "C/d: {type: HTTP, httpHealthCheck: {}}", spec: service("S/x", "loadBalancingScheme: INTERNAL_SELF_MANAGED, protocol: GRPC, healthChecks: [C/d]"), warns: []string{"wants a gRPC or TCP check"}},
		{name: "a misfit that is there already", state: "rC/c: " + tcp + ", S/x: {healthChecks: [rC/c]}", spec: "backendServices: {S/x: {timeoutSec: 5}}"},

		{name: "a regional service in a global map", state: "rS/x: {loadBalancingScheme: EXTERNAL_MANAGED}", spec: "urlMaps: {M/m: {defaultService: rS/x}}", errs: []string{"of its own scope"}},
		{name: "a TCP service", state: "S/x: {protocol: TCP}", spec: "urlMaps: {M/m: {defaultService: S/x}}", errs: []string{"has the protocol TCP"}},
		{name: "one in use becomes that", spec: "backendServices: {S/blue: {protocol: TCP}}", errs: []string{"backendServices[S/blue].protocol: M/m names it"}},
		{name: "a passthrough service", state: "rS/x: {protocol: HTTP}", spec: "urlMaps: {rM/m: {defaultService: rS/x}}", errs: []string{"passthrough"}},
		{name: "mixed schemes", state: "S/x: {loadBalancingScheme: INTERNAL_MANAGED}", spec: weighted, errs: []string{"a mix of EXTERNAL_MANAGED and INTERNAL_MANAGED"}},
		{name: "another scheme", state: "S/x: {loadBalancingScheme: INTERNAL_MANAGED, backends: [{group: G/x}]}", spec: "urlMaps: {M/m: {defaultService: S/x}}", warns: []string{"forwarding rule"}},
		{name: "weights on a classic service", state: "S/x: {}", spec: weighted, errs: []string{"weightedBackendServices: needs the scheme"}},
		{name: "a service goes back to classic", state: "S/x: {loadBalancingScheme: EXTERNAL_MANAGED}, M/n: {defaultService: S/x, headerAction: {requestHeadersToRemove: [a]}}",
			spec: "backendServices: {S/x: {loadBalancingScheme: EXTERNAL, externalManagedMigrationState: TEST_ALL_TRAFFIC}}", warns: []string{"[S/x].loadBalancingScheme: M/n names it, and at headerAction"}},
		{name: "in a migration", state: "S/x: {externalManagedMigrationState: TEST_ALL_TRAFFIC}", spec: weighted, warns: []string{"needs the scheme"}},
		{name: "overruled", state: "S/x: {}", spec: weighted, warns: []string{"overruled: needs the scheme"},
			builder: loadbalancer.Builder{URLMaps: map[string]urlmap.Builder{long("M/n"): {Overrule: []string{"defaultRouteAction"}}}}},

		{name: "modes clash", spec: "backendServices: {S/x: {" + managed + ", backends: [{group: G/blue, " + rate + "}]}}", errs: []string{"RATE cannot stand beside UTILIZATION, which S/blue uses"}},
		{name: "across scopes", spec: "backendServices: {rS/x: {loadBalancingScheme: INTERNAL, healthChecks: [C/c], backends: [{group: G/blue}]}}", errs: []string{"CONNECTION cannot stand beside"}},
		{name: "two services change the mode together", state: "S/x: {web: G/blue}",
			spec: "backendServices: {S/x: {backends: [{group: G/blue, " + rate + "}]}, S/blue: {backends: [{group: G/blue, " + rate + "}]}}", errs: []string{"until this change is done"}},
		{name: "the holder serves until the newcomer does",
			spec: "backendServices: {S/x: {" + managed + ", backends: [{group: G/blue, " + rate + "}]}}, urlMaps: {M/m: {defaultService: S/x}}, delete: [S/blue]", errs: []string{"until this change is done"}},

		{name: "options that lead nowhere", spec: "backendServices: {S/blue: {}}",
			builder: loadbalancer.Builder{SkipHealth: []string{"blue"}, BackendServices: map[string]backendservice.Builder{long("S/x"): {}, long("S/blue"): {Record: new(gcpupdate.Record)}}},
			errs:    []string{"SkipHealth[blue]", "has a Record", "that the Spec lacks"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			gcp := newCloud(t, blue+", "+c.state)
			result, err := gcp.With(c.builder).Reconcile(t.Context(), spec(c.spec))
			says(t, c.errs, problems(t, err))
			says(t, c.warns, result.Warnings)
			if err != nil {
				equal(t, "is ErrInvalid", true, errors.Is(err, gcpupdate.ErrInvalid))
				equal(t, "is ErrInUse", strings.Contains(err.Error(), "still name"), errors.Is(err, gcpupdate.ErrInUse))
				equal(t, "writes", nil, gcp.writes())
			}
		})
	}
}

func TestEveryLinkOfAMapIsFollowed(t *testing.T) {
	action := func(name string) string {
		return "{weightedBackendServices: [{backendService: S/" + name + "-weight, weight: 1}], requestMirrorPolicy: {backendService: S/" + name + "-mirror}}"
	}
	_, err := loadbalancer.Build(nil, spec(`urlMaps: {M/n: {defaultService: S/map}, M/m: {defaultRouteAction: `+action("map")+`,
		hostRules: [{hosts: [a.com], pathMatcher: a}, {hosts: [b.com], pathMatcher: b}], pathMatchers: [
			{name: a, defaultService: S/matcher, pathRules: [{paths: [/a], service: S/path}, {paths: [/b], routeAction: `+action("path")+`}]},
			{name: b, defaultRouteAction: `+action("matcher")+`, routeRules: [
				{priority: 1, matchRules: [{prefixMatch: /a}], service: S/route}, {priority: 2, matchRules: [{prefixMatch: /b}], routeAction: `+action("route")+`}]}]}}`))
	says(t, []string{
		"[M/m].defaultRouteAction.weightedBackendServices: S/map-weight does not exist", "requestMirrorPolicy.backendService: S/map-mirror",
		"pathMatchers[a].defaultService: S/matcher", "pathRules[/a].service: S/path", "S/path-weight", "S/path-mirror",
		"S/matcher-weight", "S/matcher-mirror", "routeRules[priority 1].service: S/route", "S/route-weight", "S/route-mirror", "[M/n].defaultService: S/map",
	}, problems(t, err))
}

func TestAProjectThatCannotBeReadIsAWarning(t *testing.T) {
	gcp := newCloud(t, blue+", projects/other/global/backendServices/x: {}")
	fake := httputil.NewSingleHostReverseProxy(plantest.Must(url.Parse(gcp.URL())))
	guard := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path, "/other/") {
			http.Error(w, `{"error": {"code": 403, "message": "no permission"}}`, http.StatusForbidden)
		} else {
			fake.ServeHTTP(w, r)
		}
	}))
	defer guard.Close()
	gcp.Client = plantest.Must(loadbalancer.NewClient(t.Context(), option.WithEndpoint(guard.URL), option.WithoutAuthentication()))
	result := gcp.reconcile(loadbalancer.Builder{}, "urlMaps: {M/m: {defaultService: projects/other/global/backendServices/x}}")
	says(t, []string{"could not be checked"}, result.Warnings)
	equal(t, "writes", []string{"patch M/m"}, gcp.writes())
}

func TestARegionThatCannotBeReached(t *testing.T) {
	gcp := newCloud(t, blue+", C/d: "+tcp+", rS/x: {}")
	gcp.Inject(func(gcptest.Request) gcptest.Fault { return gcptest.Unreachable })
	if _, err := gcp.Reconcile(t.Context(), spec("delete: [C/d]")); err == nil || !strings.Contains(err.Error(), "incomplete") {
		t.Errorf("a delete on an incomplete list gives %v", err)
	}
	result := gcp.reconcile(loadbalancer.Builder{}, "backendServices: {S/blue: {backends: [{group: G/more}]}}")
	says(t, []string{"could not all be checked"}, result.Warnings)
	equal(t, "writes", []string{"patch S/blue"}, gcp.writes())
}
