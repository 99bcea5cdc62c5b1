package main

// A resource says what the discovery document does not.
type resource struct {
	pkg, api, root string
	// kind and nameForm are for doc comments.
	kind, nameForm string
	// prefixes are cut from Google's type names, and names overrides the result.
	// The key of an enum is "Type.field".
	prefixes []string
	names    map[string]string
	// writable are the fields that are called output only, yet have a method of their own.
	writable []string
	// omitted are the fields that a Spec must not hold, though nothing calls them output only.
	omitted []string
	// keyed are the items of keyed lists, which get a Remove field.
	keyed []string
	// extra holds the source of fields that Google's type lacks.
	extra map[string]string
}

func (r resource) importPath() string { return "google.golang.org/api/" + r.api + "/v1" }

var resources = []resource{
	{
		pkg: "backendservice", api: "compute", root: "BackendService",
		kind: "backend service", nameForm: "projects/P/global/backendServices/NAME or projects/P/regions/R/backendServices/NAME",
		prefixes: []string{"BackendServiceCdnPolicy", "BackendServiceTlsSettings", "BackendService"},
		names: map[string]string{
			"BackendBackendOrchestrationInfo":                                                 "BackendOrchestrationInfo",
			"BackendServiceCdnPolicy":                                                         "CdnPolicy",
			"BackendServiceCdnPolicyBypassCacheOnRequestHeader":                               "BypassHeader",
			"BackendServiceDynamicForwardingForwardProxy":                                     "ForwardProxy",
			"BackendServiceDynamicForwardingIpPortSelection":                                  "IpPortSelection",
			"BackendServiceHAPolicyLeader":                                                    "Leader",
			"BackendServiceHAPolicyLeaderNetworkEndpoint":                                     "LeaderEndpoint",
			"BackendServiceHttpCookie":                                                        "AffinityCookie",
			"BackendServiceLocalityLoadBalancingPolicyConfig":                                 "LocalityPolicy",
			"BackendServiceLocalityLoadBalancingPolicyConfigCustomPolicy":                     "CustomPolicy",
			"BackendServiceLocalityLoadBalancingPolicyConfigPolicy":                           "BuiltInPolicy",
			"BackendServiceLocalityLoadBalancingPolicyConfigPolicy.name":                      "LocalityLbPolicy",
			"BackendServiceLogConfigLoggingHttpHeader":                                        "LoggedHeader",
			"BackendServiceNetworkPassThroughLbTrafficPolicy":                                 "PassthroughTrafficPolicy",
			"BackendServiceNetworkPassThroughLbTrafficPolicyZonalAffinity":                    "ZonalAffinity",
			"BackendServiceTlsSettings":                                                       "TlsSettings",
			"ConsistentHashLoadBalancerSettings":                                              "ConsistentHash",
			"ConsistentHashLoadBalancerSettingsHttpCookie":                                    "HashCookie",
			"BackendService.externalManagedMigrationState":                                    "MigrationState",
			"BackendService.loadBalancingScheme":                                              "Scheme",
			"BackendServiceConnectionTrackingPolicy.connectionPersistenceOnUnhealthyBackends": "ConnectionPersistence",
		},
		writable: []string{"BackendService.securityPolicy", "BackendService.edgeSecurityPolicy", "BackendServiceCdnPolicy.signedUrlKeyNames"},
		omitted:  []string{"BackendService.fingerprint"},
		keyed:    []string{"Backend"},
	},
	{
		pkg: "urlmap", api: "compute", root: "UrlMap",
		kind: "URL map", nameForm: "projects/P/global/urlMaps/NAME or projects/P/regions/R/urlMaps/NAME",
		prefixes: []string{"Http", "UrlMap", "CachePolicy"},
		names: map[string]string{
			"CachePolicy":               "CachePolicy",
			"CustomErrorResponsePolicy": "ErrorResponsePolicy",
			"CustomErrorResponsePolicyCustomErrorResponseRule": "ErrorResponseRule",
			"HttpRedirectAction":                      "Redirect",
			"HttpRedirectAction.redirectResponseCode": "RedirectCode",
			"HttpRouteRuleMatch":                      "Match",
			"Int64RangeMatch":                         "RangeMatch",
			"MetadataFilterLabelMatch":                "FilterLabel",
		},
		omitted: []string{"UrlMap.fingerprint"},
		keyed:   []string{"HostRule", "PathMatcher", "PathRule", "HttpRouteRule", "UrlMapTest"},
		extra: map[string]string{"HttpRouteRule": `
			// Before and After place a rule that has no Priority relative to the rule with these matchRules.
			Before []Match ~json:"before,omitzero" api:"-"~
			After  []Match ~json:"after,omitzero" api:"-"~`,
		},
	},
	{
		pkg: "healthcheck", api: "compute", root: "HealthCheck",
		kind: "health check", nameForm: "projects/P/global/healthChecks/NAME or projects/P/regions/R/healthChecks/NAME",
		prefixes: []string{"HealthCheck"},
		names:    map[string]string{"HealthCheck.type": "Type"},
	},
	{
		pkg: "nodepool", api: "container", root: "NodePool",
		kind: "node pool", nameForm: "projects/P/locations/L/clusters/C/nodePools/NAME",
		prefixes: []string{"NodePool", "Node"},
		names: map[string]string{
			"NodeAffinity":                               "NodeAffinity",
			"SandboxConfig.type":                         "SandboxType",
			"PlacementPolicy.type":                       "PlacementType",
			"LoggingVariantConfig.variant":               "LoggingVariant",
			"HostConfig.capabilities":                    "HostCapability",
			"UpgradeSettings.strategy":                   "Strategy",
			"WorkloadMetadataConfig.mode":                "WorkloadMetadataMode",
			"NodeTaint.effect":                           "Effect",
			"ReservationAffinity.consumeReservationType": "ReservationType",
		},
		omitted: []string{"NodeManagement.upgradeOptions"},
		keyed:   []string{"NodeTaint"},
		extra: map[string]string{"NodePool": `
			// NodeCount is the number of nodes in each zone. It cannot stand beside autoscaling.
			NodeCount *int64 ~json:"nodeCount,omitzero" api:"-"~`,
		},
	},
}
