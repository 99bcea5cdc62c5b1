package invariants

import (
	"reflect"
	"testing"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate/backendservice"
	"github.com/gcpupdate/gcpupdate/gcptest"
)

var serviceDefaults = map[string]string{
	"balancingMode": "utilization", "capacityScaler": "1", "preference": "default", "compressionMode": "disabled", "ipAddressSelectionPolicy": "ipv4_only",
	"localityLbPolicy": "round_robin maglev", "optionalMode": "exclude_all_optional", "policy": "none", "fastIPMove": "disabled", "maxRetries": "1",
	"trackingMode": "per_connection", "connectionPersistenceOnUnhealthyBackends": "default_for_protocol", "spillover": "zonal_affinity_disabled",
	"includeHost": "true", "includeProtocol": "true", "includeQueryString": "true", "trafficDuration": "short", "idleTimeoutSec": "60 600",
	"cacheMode": "cache_all_static", "sampleRate": "1",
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
				// Not 1 or 30: they are the defaults of two durations, and serviceDefaults cannot say of which.
				"seconds":            {0, 2, 60},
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
