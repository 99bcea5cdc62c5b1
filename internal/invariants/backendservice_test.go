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
			{"global/backendServices", `{"loadBalancingScheme": "INTERNAL_SELF_MANAGED", "protocol": "HTTP2", "metadatas": {"x": "1", "y": "2"},
				"localityLbPolicies": [{"policy": {"name": "RING_HASH"}}, {"policy": {"name": "ROUND_ROBIN"}}], "customRequestHeaders": ["X-A:1", "X-B: 2"]}`},
			{"regions/us-central1/backendServices", `{"loadBalancingScheme": "INTERNAL", "healthChecks": ["global/healthChecks/a"], "backends": [{"group": "` + groupA + `"}]}`},
			{"regions/us-central1/backendServices", `{"loadBalancingScheme": "EXTERNAL", "haPolicy": {}, "backends": [{"group": "` + negA + `"}]}`},
		},
		prunable: []string{"backends", "metadatas"},
		vocabulary: &vocabulary{
			root:        reflect.TypeFor[backendservice.Spec](),
			constraints: wrongServices, impossible: impossibleServices, exclusive: contradictoryServices,
			immutable: anyOf(`signedUrlKeyNames network haPolicy$ fastIPMove (forwardProxy|ipPortSelection).enabled`), unclearable: anyOf(`signedUrlKeyNames`),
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
		builder: func(last *backendservice.Spec, prune, overrule []string) builder[compute.BackendService, backendservice.Spec, *backendservice.Plan] {
			return backendservice.Builder{LastApplied: last, Prune: prune, Overrule: overrule}
		},
		predict: (*backendservice.Plan).Predict,
		parse:   backendservice.ParseSpec,
		dial: func(s *gcptest.Server) (client[backendservice.Spec, *backendservice.Plan], error) {
			c, err := backendservice.NewClient(t.Context(), s.Options()...)
			if err == nil {
				c.Options = hurried
			}
			return c, err
		},
	}.run(t)
}

var wrongServices = constraints(`
	resource: haPolicy healthChecks|failoverPolicy.failoverRatio|failoverPolicy.dropTrafficIfUnhealthy|failoverPolicy.disableConnectionDrainOnFailover
	resource: haPolicy connectionTrackingPolicy|localityLbPolicy|connectionDraining.drainingTimeoutSec
	resource: haPolicy sessionAffinity !sessionAffinity=NONE
	resource: haPolicy subsetting.policy=CONSISTENT.*
	resource: haPolicy networkPassThroughLbTrafficPolicy.zonalAffinity.spillover=.*(STAY|SPILL).*
	resource: haPolicy.leader.backendGroup:outside:backends.group
	resource: /was.name haPolicy !/was.haPolicy
	resource: /was.haPolicy !haPolicy
	resource: network|haPolicy.fastIPMove|dynamicForwarding.forwardProxy.enabled|dynamicForwarding.ipPortSelection.enabled:changed
	resource: !haPolicy !healthChecks backends.group=.*zones/.*
	resource: healthChecks:many
	resource: backends.group=.*/instanceGroups/.* backends.group=.*zones/.*/networkEndpointGroups/.*
	resource: serviceBindings backends|healthChecks
	resource: tlsSettings !protocol=SSL|HTTPS|HTTP2
	resource: enableCDN iap.enabled
	resource: subsetting.policy=CONSISTENT.* sessionAffinity !sessionAffinity=NONE
	resource: sessionAffinity=STRONG.* !strongSessionAffinityCookie
	resource: !sessionAffinity=STRONG.* strongSessionAffinityCookie
	resource: consistentHash localityLbPolicy !localityLbPolicy=RING_HASH|MAGLEV
	resource: consistentHash !localityLbPolicy|localityLbPolicies !sessionAffinity=[^N].*
	resource: connectionTrackingPolicy.idleTimeoutSec loadBalancingScheme=INTERNAL !connectionTrackingPolicy.trackingMode=PER_SESSION
	resource: externalManagedMigrationTestingPercentage !externalManagedMigrationState=TEST_BY_PERCENTAGE
	resource: externalManagedMigrationState=TEST.* !/was.externalManagedMigrationState loadBalancingScheme=EXTERNAL /was.loadBalancingScheme=EXTERNAL
	resource: loadBalancingScheme:changed selfLink=.*/regions/.*
	resource: loadBalancingScheme=EXTERNAL_MANAGED /was.loadBalancingScheme=EXTERNAL !externalManagedMigrationState|/was.externalManagedMigrationState=TEST_ALL.*
	resource: loadBalancingScheme=EXTERNAL /was.loadBalancingScheme=EXTERNAL_MANAGED !externalManagedMigrationState=TEST_ALL.*
	resource: loadBalancingScheme=INTERNAL selfLink=.*/global/.*
	resource: edgeSecurityPolicy selfLink=.*/regions/.*
	resource: timeoutSec<1
	resource: localityLbPolicies.policy.name:twice
	resource: localityLbPolicies.customPolicy.name:twice
	backends: ` + passthrough + ` capacityScaler|maxUtilization|customMetrics|` + targets + `=.*
	backends: ` + passthrough + ` balancingMode !balancingMode=CONNECTION
	backends: ` + proxy + ` failover
	backends: group=.*regions/.* maxUtilization|customMetrics|` + targets + `=.*
	backends: group=.*regions/.* capacityScaler=0
	backends: group=.*regions/.* ` + proxy + ` balancingMode !balancingMode=UTILIZATION
	backends: group=.*/instanceGroups/.* maxRatePerEndpoint|maxConnectionsPerEndpoint|maxInFlightRequestsPerEndpoint=.*
	backends: group=.*/networkEndpointGroups/.* maxRatePerInstance|maxConnectionsPerInstance|maxInFlightRequestsPerInstance=.*
	backends: group=.*zones/.*/networkEndpointGroups/.* ` + proxy + ` !balancingMode=[^U].*
	backends: balancingMode=RATE /protocol=TCP|SSL !/loadBalancingScheme=EXTERNAL_PASSTHROUGH
	backends: /loadBalancingScheme=EXTERNAL_PASSTHROUGH balancingMode !balancingMode=RATE|UTILIZATION
	backends: balancingMode=CONNECTION /protocol=H.*|GRPC ` + proxy + `
	backends: balancingMode=IN_FLIGHT !trafficDuration=LONG
	backends: balancingMode=IN_FLIGHT /loadBalancingScheme=EXTERNAL
	backends: balancingMode=RATE|CONNECTION trafficDuration=LONG
	backends: maxUtilization=.* balancingMode=[^U].*
	backends: maxRate|maxRatePerInstance|maxRatePerEndpoint /protocol=TCP|SSL !/loadBalancingScheme=EXTERNAL_PASSTHROUGH
	backends: maxRate|maxRatePerInstance|maxRatePerEndpoint trafficDuration=LONG
	backends: maxConnections|maxConnectionsPerInstance|maxConnectionsPerEndpoint /protocol=H.*|GRPC
	backends: maxInFlightRequests|maxInFlightRequestsPerInstance|maxInFlightRequestsPerEndpoint !trafficDuration=LONG
	backends: maxInFlightRequests|maxInFlightRequestsPerInstance|maxInFlightRequestsPerEndpoint /protocol=TCP|SSL /loadBalancingScheme=EXTERNAL
	resource: backends backends:all:.*"(capacityScaler|max\w+)":0(,"[^n].*|})
	cdnPolicy: defaultTtl|clientTtl>maxTtl
	cdnPolicy: negativeCachingPolicy !negativeCaching
	cdnPolicy: negativeCachingPolicy.code:twice
	negativeCachingPolicy: !code=404|410
	cacheKeyPolicy: queryStringWhitelist|queryStringBlacklist includeQueryString=false
	logConfig: !enable sampleRate|optionalFields|loggingHttpRequestHeaders|loggingHttpResponseHeaders
	logConfig: !enable optionalMode=INCLUDE.*|CUSTOM
	logConfig: optionalFields !optionalMode=CUSTOM
	iap: oauth2ClientId !oauth2ClientSecret|oauth2ClientSecretSha256`)

// The terms that tell the kinds of load balancer apart.
const (
	passthrough = "/selfLink=.*/regions/.* /loadBalancingScheme=INTERNAL|EXTERNAL"
	proxy       = "/selfLink|/loadBalancingScheme=.*/global/.*|[A-Z]+_[A-Z_]+"
)

const targets = "maxRate|maxRatePerInstance|maxRatePerEndpoint|maxConnections|maxConnectionsPerInstance|maxConnectionsPerEndpoint|" +
	"maxInFlightRequests|maxInFlightRequestsPerInstance|maxInFlightRequestsPerEndpoint"

var impossibleServices = constraints(`
	localityLbPolicies: !policy.name|customPolicy.name
	cdnPolicy: signedUrlKeyNames
	backends: .=.*("capacityScaler":0|:null)[,}].* group:outside:/was.backends.group /was.name !balancingMode
	iap: oauth2ClientId .=.*"oauth2ClientSecret":(null|".?").*
	iap: oauth2ClientSecret !oauth2ClientId
	iap: oauth2ClientId !oauth2ClientSecret /iap.oauth2ClientId:outside:/was.iap.oauth2ClientId`)

var contradictoryServices = constraints(`
	backends: ` + targets + `:several
	localityLbPolicies: policy|customPolicy:several
	tlsSettings: identity sni|subjectAltNames
	subjectAltNames: dnsName|uniformResourceIdentifier:several
	cacheKeyPolicy: queryStringWhitelist|queryStringBlacklist:several`)
