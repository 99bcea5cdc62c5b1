package backendservice

import (
	"slices"
	"strings"

	"google.golang.org/api/compute/v1"
)

// A need is what a setting asks of the rest of its service.
type need struct {
	text string
	met  func(*service) bool
}

var (
	needEdge                = need{"a global external Application Load Balancer", hasEdge}
	needHTTP                = need{"a proxy with one of the HTTP protocols", proxiesHTTP}
	needManaged             = need{"one of the schemes that end in MANAGED", isManaged}
	needMesh                = need{"the scheme INTERNAL_SELF_MANAGED", isMesh}
	needPassthrough         = need{"a passthrough load balancer", isAnyPassthrough}
	needRegionalPassthrough = need{"a regional passthrough load balancer", isPassthrough}
	needInternalPassthrough = need{"an internal passthrough load balancer", isInternalPassthrough}
	needProxy               = need{"a proxy load balancer", func(s *service) bool { return !isAnyPassthrough(s) }}
)

func needAffinity(kinds ...string) need {
	return need{"sessionAffinity " + strings.Join(kinds, " or "), func(s *service) bool { return affinityIs(s, kinds...) }}
}

// A setting is a field, or some values of it, that Google documents for certain services only.
// Elsewhere the server refuses some and stores others to no effect, so a misfit is a warning.
type setting struct {
	path  string
	isSet func(*service) bool
	needs []need
}

func when(path string, isSet func(*service) bool, needs ...need) setting {
	return setting{path, isSet, needs}
}

var settings = []setting{
	// The kind of load balancer.
	when("loadBalancingScheme", func(s *service) bool { return isMesh(s) || isGlobalPassthrough(s) },
		need{"a global service", func(s *service) bool { return !isRegional(s) }}),
	when("externalManagedMigrationState", func(s *service) bool { return s.ExternalManagedMigrationState != "" }, needEdge),
	when("externalManagedMigrationTestingPercentage", func(s *service) bool { return s.ExternalManagedMigrationTestingPercentage > 0 },
		need{"the scheme EXTERNAL", func(s *service) bool { return schemeOf(s) == SchemeExternal }}),
	when("protocol", func(s *service) bool { return needsProxy(s) && !isInternalPassthrough(s) }, needProxy),
	when("protocol", func(s *service) bool { return s.Protocol == "UDP" || s.Protocol == "UNSPECIFIED" }, needPassthrough),
	when("port", func(s *service) bool { return isChosen(s, s.Port, 80) }, needProxy),
	when("portName", func(s *service) bool { return isChosen(s, s.PortName, "http") }, needProxy),
	when("network", func(s *service) bool { return s.Network != "" && !movesIPFast(s) }, needInternalPassthrough),

	// Protection and caching.
	when("securityPolicy", func(s *service) bool { return s.SecurityPolicy != "" }, need{"a load balancer that Cloud Armor supports", takesPolicy}),
	when("edgeSecurityPolicy", func(s *service) bool { return s.EdgeSecurityPolicy != "" && !isRegional(s) }, needEdge),
	when("iap.enabled", hasIAP, needProxy),
	when("securitySettings.clientTlsPolicy", hasClientTLS, needMesh),
	when("securitySettings.subjectAltNames", func(s *service) bool { return len(orEmpty(s.SecuritySettings).SubjectAltNames) > 0 },
		need{"a clientTlsPolicy", hasClientTLS}),
	when("securitySettings.awsV4Authentication", func(s *service) bool { return orEmpty(s.SecuritySettings).AwsV4Authentication != nil },
		need{"internet NEGs as backends", func(s *service) bool { return !hasGroup(s, zonalGroup, regionalGroup, zonalNEG) }}),
	when("enableCDN", func(s *service) bool { return s.EnableCDN }, needEdge),
	when("cdnPolicy", func(s *service) bool { return s.CdnPolicy != nil }, needEdge),
	when("compressionMode", func(s *service) bool { return s.CompressionMode == "AUTOMATIC" }, needEdge),

	// What proxies do.
	when("customRequestHeaders", func(s *service) bool { return len(s.CustomRequestHeaders) > 0 }, needHTTP),
	when("customResponseHeaders", func(s *service) bool { return len(s.CustomResponseHeaders) > 0 }, needHTTP),
	when("circuitBreakers", func(s *service) bool { return s.CircuitBreakers != nil }, needManaged),
	when("outlierDetection", func(s *service) bool { return s.OutlierDetection != nil }, needManaged),
	when("outlierDetection", func(s *service) bool { return s.OutlierDetection != nil && isRegional(s) && isManaged(s) }, needHTTP),
	when("ipAddressSelectionPolicy", func(s *service) bool { return strings.Contains(s.IpAddressSelectionPolicy, "IPV6") }, needManaged),
	when("maxStreamDuration", func(s *service) bool { return s.MaxStreamDuration != nil }, needMesh),
	when("serviceBindings", func(s *service) bool { return len(s.ServiceBindings) > 0 }, needMesh),
	when("serviceLbPolicy", func(s *service) bool { return s.ServiceLbPolicy != "" },
		needManaged, need{"the policy to be in the service's own location", sharesLocationWithPolicy}),

	// The choice of an endpoint.
	when("localityLbPolicies", func(s *service) bool { return len(s.LocalityLbPolicies) > 0 }, needMesh),
	when("localityLbPolicy", localityIs("LEAST_REQUEST", "RING_HASH", "RANDOM", "ORIGINAL_DESTINATION", "WEIGHTED_ROUND_ROBIN"), needManaged),
	when("localityLbPolicy", localityIs("ROUND_ROBIN"), needProxy),
	when("localityLbPolicy", localityIs("WEIGHTED_MAGLEV"), needPassthrough),
	when("localityLbPolicy", localityIs("WEIGHTED_GCP_RENDEZVOUS"), needInternalPassthrough),
	when("localityLbPolicy", func(s *service) bool { return s.LocalityLbPolicy == "MAGLEV" && !isAnyPassthrough(s) }, needManaged),
	when("customMetrics", func(s *service) bool { return len(s.CustomMetrics) > 0 },
		needManaged, need{"localityLbPolicy WEIGHTED_ROUND_ROBIN", localityIs("WEIGHTED_ROUND_ROBIN")}),
	when("backends", func(s *service) bool {
		return hasBackend(s, func(b *compute.Backend) bool { return len(b.CustomMetrics) > 0 })
	},
		need{"one of the schemes that end in MANAGED for its customMetrics", isManaged}),
	when("backends", func(s *service) bool { return isGlobalPassthrough(s) && hasBackend(s, isPreferred) },
		need{"a preference of PREFERRED to be on one backend only, alone in its region", prefersOneRegion}),
	when("sessionAffinity", needAffinity("GENERATED_COOKIE").met, needHTTP),
	when("sessionAffinity", needAffinity("HEADER_FIELD", "HTTP_COOKIE", "STRONG_COOKIE_AFFINITY").met, needHTTP, needManaged),
	when("sessionAffinity", needAffinity("CLIENT_IP_PROTO", "CLIENT_IP_PORT_PROTO").met, needPassthrough),
	when("sessionAffinity", needAffinity("CLIENT_IP_NO_DESTINATION").met, needInternalPassthrough),
	when("affinityCookieTtlSec", func(s *service) bool { return s.AffinityCookieTtlSec > 0 }, needAffinity("GENERATED_COOKIE", "HTTP_COOKIE")),
	when("consistentHash", func(s *service) bool { return s.ConsistentHash != nil }, needManaged, needHTTP),
	when("consistentHash.httpCookie", func(s *service) bool { return orEmpty(s.ConsistentHash).HttpCookie != nil }, needAffinity("HTTP_COOKIE")),
	when("consistentHash.httpHeaderName", func(s *service) bool { return orEmpty(s.ConsistentHash).HttpHeaderName != "" }, needAffinity("HEADER_FIELD")),
	when("subsetting", subsets, need{"an internal scheme", func(s *service) bool { return strings.HasPrefix(s.LoadBalancingScheme, "INTERNAL") }}),

	// What passthrough load balancers do.
	when("connectionTrackingPolicy", func(s *service) bool { return s.ConnectionTrackingPolicy != nil }, needPassthrough),
	when("connectionTrackingPolicy.enableStrongAffinity", func(s *service) bool { return orEmpty(s.ConnectionTrackingPolicy).EnableStrongAffinity },
		need{"a regional external passthrough load balancer", isExternalPassthrough}),
	when("connectionTrackingPolicy.idleTimeoutSec", func(s *service) bool { return isInternalPassthrough(s) && idleTimeoutOf(s) > 0 },
		need{"to be 600 or more on an internal service", func(s *service) bool { return idleTimeoutOf(s) >= internalIdleTimeout }}),
	when("failoverPolicy", hasFailoverPolicy, needRegionalPassthrough,
		need{"a failover backend", func(s *service) bool { return hasBackend(s, func(b *compute.Backend) bool { return b.Failover }) }}),
	when("networkPassThroughLbTrafficPolicy", hasZonalAffinity, needInternalPassthrough),
	when("networkPassThroughLbTrafficPolicy.zonalAffinity.spilloverRatio", func(s *service) bool { return zonalAffinityOf(s).SpilloverRatio > 0 },
		need{"spillover ZONAL_AFFINITY_SPILL_CROSS_ZONE", func(s *service) bool { return zonalAffinityOf(s).Spillover == "ZONAL_AFFINITY_SPILL_CROSS_ZONE" }}),
	when("haPolicy", func(s *service) bool { return s.HaPolicy != nil }, needRegionalPassthrough,
		need{"zonal NEGs as backends", func(s *service) bool { return !hasGroup(s, zonalGroup, regionalGroup, regionalNEG, globalNEG) }}),
	when("haPolicy", haNeedsNetwork, need{"a network", func(s *service) bool { return s.Network != "" }}),
}

// checkSettings warns of each misfit that the change brings about.
func checkSettings(o object[service]) {
	was, now := o.Was(), o.Now()
	for _, s := range settings {
		if !s.isSet(now) {
			continue
		}
		for _, n := range s.needs {
			if fitted := !s.isSet(was) || n.met(was); fitted && !n.met(now) {
				o.Warnf(s.path, "needs %s, so the server may refuse or ignore it", n.text)
				break
			}
		}
	}
}

func localityIs(policies ...string) func(*service) bool {
	return func(s *service) bool { return slices.Contains(policies, s.LocalityLbPolicy) }
}

// isChosen tells a port from the one that the server fills in on all but an internal passthrough service.
func isChosen[T comparable](s *service, port, filled T) bool {
	var none T
	fromServer := port == filled && !isInternalPassthrough(s)
	return port != none && !fromServer
}

func haNeedsNetwork(s *service) bool {
	isInternalHA := s.HaPolicy != nil && isInternalPassthrough(s)
	return isInternalHA || movesIPFast(s)
}

func hasClientTLS(s *service) bool { return orEmpty(s.SecuritySettings).ClientTlsPolicy != "" }

func movesIPFast(s *service) bool { return orEmpty(s.HaPolicy).FastIPMove == "GARP_RA" }

func idleTimeoutOf(s *service) int64 { return orEmpty(s.ConnectionTrackingPolicy).IdleTimeoutSec }

func isPreferred(b *compute.Backend) bool { return b.Preference == "PREFERRED" }

func prefersOneRegion(s *service) bool {
	preferred := s.Backends[slices.IndexFunc(s.Backends, isPreferred)]
	return !hasBackend(s, func(b *compute.Backend) bool {
		competes := isPreferred(b) || regionOf(b.Group) == regionOf(preferred.Group)
		return b != preferred && competes
	})
}

func sharesLocationWithPolicy(s *service) bool {
	return regionOf(s.ServiceLbPolicy) == regionOf(s.SelfLink)
}

// regionOf returns the region that a link lies in, or "global".
func regionOf(link string) string {
	parts := strings.Split(link, "/")
	for i, part := range parts[:len(parts)-1] {
		switch place := parts[i+1]; part {
		case "regions", "locations":
			return place
		case "zones":
			return place[:max(0, strings.LastIndexByte(place, '-'))]
		}
	}
	return "global"
}
