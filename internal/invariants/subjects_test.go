package invariants

import (
	"reflect"
	"testing"

	"google.golang.org/api/compute/v1"
	"google.golang.org/api/container/v1"

	"github.com/gcpupdate/gcpupdate/backendservice"
	"github.com/gcpupdate/gcpupdate/gcptest"
	"github.com/gcpupdate/gcpupdate/nodepool"
	"github.com/gcpupdate/gcpupdate/urlmap"
)

func choices(documents ...string) (objects []object) {
	for _, doc := range documents {
		objects = append(objects, parse([]byte(doc)))
	}
	return objects
}

func TestBackendService(t *testing.T) {
	t.Parallel()
	const groupA, groupB = "zones/us-central1-a/instanceGroups/a", "projects/demo/zones/us-central1-b/instanceGroups/b"
	const negA, negB = "zones/us-central1-a/networkEndpointGroups/a", "zones/us-central1-b/networkEndpointGroups/b"
	policy := []any{"projects/demo/locations/global/policies/a", "//networksecurity.googleapis.com/projects/demo/locations/global/policies/b", ""}
	mode := func(name string) []object { return choices(`{}`, `{"balancingMode": "`+name+`"}`) }
	long := choices(`{"balancingMode": "IN_FLIGHT", "trafficDuration": "LONG"}`)
	logging := choices(`{"enable": true}`)
	subject[compute.BackendService, backendservice.Spec, *backendservice.Plan]{
		pkg: "backendservice",
		seeds: []seed{
			{"global/backendServices", `{"loadBalancingScheme": "EXTERNAL_MANAGED", "protocol": "HTTPS", "healthChecks": ["global/healthChecks/a"],
				"backends": [{"group": "` + groupA + `", "maxUtilization": 0.8}, {"group": "` + groupB + `", "balancingMode": "RATE", "maxRate": 5, "capacityScaler": 0}]}`},
			{"global/backendServices", `{"loadBalancingScheme": "EXTERNAL_MANAGED", "enableCDN": true, "healthChecks": ["global/healthChecks/a"],
				"backends": [{"group": "` + negA + `", "balancingMode": "RATE", "maxRatePerEndpoint": 10}]}`},
			{"global/backendServices", `{"protocol": "TCP", "healthChecks": ["global/healthChecks/a"], "externalManagedMigrationState": "PREPARE"}`},
			{"global/backendServices", `{"loadBalancingScheme": "INTERNAL_SELF_MANAGED", "protocol": "HTTP2"}`},
			{"regions/us-central1/backendServices", `{"loadBalancingScheme": "INTERNAL", "healthChecks": ["global/healthChecks/a"], "backends": [{"group": "` + groupA + `"}]}`},
			{"regions/us-central1/backendServices", `{"loadBalancingScheme": "EXTERNAL", "haPolicy": {}, "backends": [{"group": "` + negA + `"}]}`},
		},
		prunable: []string{"backends", "metadatas"},
		vocabulary: &vocabulary{
			root: reflect.TypeFor[backendservice.Spec](),
			values: map[string][]any{
				"Spec.name": {"it"}, "group": {groupA, groupB, negA, negB, "regions/us-central1/networkEndpointGroups/run"}, "backendGroup": {negA},
				"healthChecks": {"global/healthChecks/a", "projects/demo/global/healthChecks/b"}, "network": {"global/networks/a", "global/networks/b"},
				"securityPolicy": {"global/securityPolicies/a", ""}, "edgeSecurityPolicy": {"global/securityPolicies/b", ""},
				"clientTlsPolicy": policy, "serviceLbPolicy": policy, "authenticationConfig": policy, "serviceBindings": policy,
				"customRequestHeaders": {"X-A:1", "X-B: 2"}, "customResponseHeaders": {"X-A:1", "X-B:"}, "code": {404, 410},
				"maxTtl": {0, 3600, 90000}, "defaultTtl": {0, 60, 3600}, "clientTtl": {0, 60, 3600},
				"oauth2ClientSecret": {"made-up-secret-1", "made-up-secret-2", " ", ""}, "accessKey": {"made-up-secret-3", "made-up-secret-4"},
			},
			companions: map[string][]object{
				"Backend":         choices(`{"group": "`+groupA+`"}`, `{"group": "`+groupB+`"}`, `{"group": "`+negA+`"}`, `{"group": "`+negB+`"}`),
				"Backend.maxRate": mode("RATE"), "Backend.maxRatePerInstance": mode("RATE"), "Backend.maxRatePerEndpoint": mode("RATE"),
				"Backend.maxConnections": mode("CONNECTION"), "Backend.maxConnectionsPerInstance": mode("CONNECTION"),
				"Backend.maxConnectionsPerEndpoint": mode("CONNECTION"), "Backend.maxUtilization": mode("UTILIZATION"),
				"Backend.maxInFlightRequests": long, "Backend.maxInFlightRequestsPerInstance": long, "Backend.maxInFlightRequestsPerEndpoint": long,
				"Backend.customMetrics": mode("CUSTOM_METRICS"), "NegativeCachingPolicy": choices(`{"code": 404}`, `{"code": 410}`),
				"CdnPolicy.negativeCachingPolicy": choices(`{"negativeCaching": true}`),
				"LogConfig.sampleRate":            logging, "LogConfig.optionalMode": logging,
				"LogConfig.loggingHttpRequestHeaders": logging, "LogConfig.loggingHttpResponseHeaders": logging,
				"LogConfig.optionalFields": choices(`{"enable": true, "optionalMode": "CUSTOM"}`),
				"IAP.oauth2ClientId":       choices(`{"oauth2ClientSecret": "made-up-secret-1"}`), "IAP.oauth2ClientSecret": choices(`{"oauth2ClientId": "a"}`),
				"Spec.consistentHash":                            choices(`{"localityLbPolicy": "RING_HASH"}`, `{"sessionAffinity": "HEADER_FIELD"}`),
				"Spec.strongSessionAffinityCookie":               choices(`{"sessionAffinity": "STRONG_COOKIE_AFFINITY"}`),
				"Spec.externalManagedMigrationTestingPercentage": choices(`{"externalManagedMigrationState": "TEST_BY_PERCENTAGE"}`),
			},
		},
		build: func(current *compute.BackendService, desired, last *backendservice.Spec, prune []string) (*backendservice.Plan, error) {
			return backendservice.Builder{LastApplied: last, Prune: prune}.Build(current, desired)
		},
		create: backendservice.BuildCreate,
		parse:  backendservice.ParseSpec,
		dial: func(s *gcptest.Server) (client[backendservice.Spec, *backendservice.Plan], error) {
			c, err := backendservice.NewClient(t.Context(), s.Options()...)
			if err == nil {
				c.Options = hurried
			}
			return c, err
		},
	}.run(t)
}

func TestURLMap(t *testing.T) {
	t.Parallel()
	const a, b = `"global/backendServices/a"`, `"projects/demo/global/backendServices/b"`
	backends := []any{"global/backendServices/a", "projects/demo/global/backendServices/b", "projects/other/global/backendServices/a"}
	service := func(field string) []object { return choices(`{}`, `{"`+field+`": `+a+`}`) }
	subject[compute.UrlMap, urlmap.Spec, *urlmap.Plan]{
		pkg: "urlmap",
		seeds: []seed{
			{"global/urlMaps", `{"defaultService": ` + a + `,
				"hostRules": [{"hosts": ["a.example", "b.example"], "pathMatcher": "routes"}, {"hosts": ["*.c.example"], "pathMatcher": "paths"}],
				"pathMatchers": [
					{"name": "routes", "defaultService": ` + b + `, "routeRules": [
						{"priority": 0, "matchRules": [{"prefixMatch": "/a"}], "service": ` + a + `},
						{"priority": 1, "matchRules": [{"pathTemplateMatch": "/t/{v}"}], "service": ` + b + `},
						{"priority": 30, "matchRules": [{"prefixMatch": ""}],
							"routeAction": {"weightedBackendServices": [{"backendService": ` + a + `, "weight": 1}, {"backendService": ` + b + `, "weight": 0}]}}]},
					{"name": "paths", "defaultUrlRedirect": {"httpsRedirect": true}, "pathRules": [
						{"paths": ["/a", "/b/*"], "service": ` + a + `}, {"paths": ["/c"], "urlRedirect": {"pathRedirect": "/d"}}]}]}`},
			{"regions/us-central1/urlMaps", `{"defaultUrlRedirect": {"hostRedirect": "a.example"},
				"hostRules": [{"hosts": ["b.example"], "pathMatcher": "routes"}],
				"pathMatchers": [{"name": "routes", "defaultService": ` + a + `}, {"name": "paths", "defaultService": ` + a + `}]}`},
		},
		prunable: []string{"hostRules", "tests", "pathMatchers.routeRules", "pathMatchers.pathRules"},
		vocabulary: &vocabulary{
			root: reflect.TypeFor[urlmap.Spec](),
			values: map[string][]any{
				"Spec.name": {"it"}, "service": backends, "defaultService": backends, "backendService": backends, "errorService": {"global/backendBuckets/e"},
				"hosts": {"a.example", "b.example", "*.c.example", "d.example"}, "host": {"a.example", "z.example"}, "paths": {"/a", "/b/*", "/c", "/e"},
				"pathMatcher": {"routes", "paths"}, "PathMatcher.name": {"routes", "paths"}, "path": {"/a", "/b"},
				"Match.prefixMatch": {"", "/a", "/a/b", "/c"}, "fullPathMatch": {"/a", "/f"}, "Match.regexMatch": {"/r.*"}, "pathTemplateMatch": {"/t/{v}", "/u/**"},
				"pathTemplateRewrite": {"/x/{v}"}, "httpStatus": {200, 503}, "overrideResponseCode": {0, 503}, "code": {404, 410},
				"expectedRedirectResponseCode": {301}, "expectedOutputUrl": {"http://a.example/a", "http://z.example/a"}, "priority": {0, 1, 2, 10, 30, 40},
			},
			companions: map[string][]object{
				"HostRule":               choices(`{"hosts": ["a.example"]}`, `{"hosts": ["b.example", "d.example"], "pathMatcher": "paths"}`),
				"PathMatcher":            choices(`{"name": "routes"}`, `{"name": "paths"}`, `{"name": "new", "defaultService": `+a+`}`),
				"PathMatcher.routeRules": choices(`{"name": "routes"}`), "PathMatcher.pathRules": choices(`{"name": "paths"}`),
				"PathRule": choices(`{"paths": ["/a"]}`, `{"paths": ["/a", "/c"]}`, `{"paths": ["/b/*", "/e"]}`),
				"RouteRule": choices(`{"matchRules": [{"prefixMatch": "/a"}]}`, `{"matchRules": [{"pathTemplateMatch": "/t/{v}"}]}`,
					`{"matchRules": [{"prefixMatch": "/n"}], "service": `+b+`}`, `{"priority": 30}`),
				"RouteRule.matchRules": choices(`{"service": ` + a + `}`), "RouteRule.routeAction": service("service"), "PathRule.routeAction": service("service"),
				"Match":       choices(`{}`, `{"ignoreCase": false}`),
				"HeaderMatch": choices(`{"headerName": "x-a"}`), "QueryParameterMatch": choices(`{"name": "q"}`),
				"HeaderMatch.headerName": choices(`{"exactMatch": "1"}`), "HeaderMatch.invertMatch": choices(`{"presentMatch": true}`),
				"QueryParameterMatch.name": choices(`{"exactMatch": "1"}`), "RangeMatch": choices(`{"rangeEnd": "50"}`),
				"HeaderOption":           choices(`{"headerName": "x-a"}`, `{"headerName": "x-b", "headerValue": "1"}`),
				"WeightedBackendService": choices(`{"backendService": `+a+`, "weight": 5}`, `{"backendService": `+b+`, "weight": 1}`),
				"RequestMirrorPolicy":    choices(`{"backendService": ` + b + `}`), "RegexRewrite": choices(`{"pathPattern": "a"}`),
				"ErrorResponsePolicy": choices(`{"errorService": "global/backendBuckets/e"}`),
				"Test":                choices(`{"host": "a.example", "path": "/a"}`, `{"host": "z.example", "path": "/a"}`),
			},
		},
		build: func(current *compute.UrlMap, desired, last *urlmap.Spec, prune []string) (*urlmap.Plan, error) {
			return urlmap.Builder{LastApplied: last, Prune: prune}.Build(current, desired)
		},
		create: urlmap.BuildCreate,
		parse:  urlmap.ParseSpec,
		dial: func(s *gcptest.Server) (client[urlmap.Spec, *urlmap.Plan], error) {
			c, err := urlmap.NewClient(t.Context(), s.Options()...)
			if err == nil {
				c.Options = hurried
			}
			return c, err
		},
	}.run(t)
}

func TestNodePool(t *testing.T) {
	t.Parallel()
	subject[container.NodePool, nodepool.Spec, *nodepool.Plan]{
		pkg: "nodepool",
		seeds: []seed{
			{"locations/us-central1-a/clusters/c/nodePools", `{}`},
			{"locations/us-central1/clusters/c/nodePools", `{"autoscaling": {"enabled": true, "minNodeCount": 1, "maxNodeCount": 30},
				"upgradeSettings": {"strategy": "BLUE_GREEN", "blueGreenSettings": {"standardRolloutPolicy": {"batchNodeCount": 0}}}}`},
			{"locations/us-central1/clusters/c/nodePools", `{"upgradeSettings": {"maxSurge": 3, "maxUnavailable": 1}, "config": {
				"sandboxConfig": {"type": "GVISOR"}, "labels": {"x": "1"}, "taints": [{"key": "a", "value": "1", "effect": "NO_SCHEDULE"}],
				"kubeletConfig": {"cpuCfsQuota": false}, "linuxNodeConfig": {"swapConfig": {"enabled": true, "bootDiskProfile": {"swapSizePercent": 10}}}}}`},
		},
		prunable: []string{"config.labels", "config.taints", "config.resourceLabels", "config.linuxNodeConfig.sysctls"},
		vocabulary: &vocabulary{
			root: reflect.TypeFor[nodepool.Spec](),
			values: map[string][]any{
				"Spec.name": {"it"}, "version": {"1.33", "1.34", "1.34.5", "1.35.1-gke.7"}, "locations": {"us-central1-a", "us-central1-b"},
				"imageType": {"cos_containerd", "UBUNTU_CONTAINERD"}, "oauthScopes": {"https://www.googleapis.com/auth/cloud-platform"},
				"RegistryHeader.value": {"made-up-secret-1", "made-up-secret-2"}, "subnetwork": {"a", "projects/demo/regions/us-central1/subnetworks/b"},
			},
			companions: map[string][]object{
				"Taint":                             choices(`{"key": "a", "effect": "NO_SCHEDULE"}`, `{"key": "b", "effect": "NO_EXECUTE"}`),
				"Autoscaling":                       choices(`{"enabled": true}`, `{"enabled": true, "maxNodeCount": 30}`, `{"enabled": true, "totalMaxNodeCount": 30}`),
				"UpgradeSettings.blueGreenSettings": choices(`{"strategy": "BLUE_GREEN"}`), "SwapConfig": choices(`{"enabled": true}`),
				"CustomImageConfig": choices(`{"image": "mine", "imageProject": "demo"}`),
			},
		},
		build: func(current *container.NodePool, desired, last *nodepool.Spec, prune []string) (*nodepool.Plan, error) {
			return nodepool.Builder{LastApplied: last, Prune: prune}.Build(current, desired)
		},
		create: nodepool.BuildCreate,
		parse:  nodepool.ParseSpec,
		dial: func(s *gcptest.Server) (client[nodepool.Spec, *nodepool.Plan], error) {
			c, err := nodepool.NewClient(t.Context(), s.Options()...)
			if err == nil {
				c.Options = hurried
			}
			return c, err
		},
	}.run(t)
}
