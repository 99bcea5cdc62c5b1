package backendservice

import (
	"slices"
	"strings"
)

// What a service's scheme, scope and protocol tell of its load balancer.

func isRegional(s *service) bool { return strings.Contains(s.SelfLink, "/regions/") }

func schemeOf(s *service) Scheme {
	if s.LoadBalancingScheme == "" {
		return SchemeExternal
	}
	return Scheme(s.LoadBalancingScheme)
}

// isPassthrough reports whether s is a regional passthrough load balancer. Global EXTERNAL is a proxy.
func isPassthrough(s *service) bool { return isInternalPassthrough(s) || isExternalPassthrough(s) }

func isInternalPassthrough(s *service) bool { return schemeOf(s) == SchemeInternal }

func isExternalPassthrough(s *service) bool { return schemeOf(s) == SchemeExternal && isRegional(s) }

func isGlobalPassthrough(s *service) bool { return schemeOf(s) == SchemeExternalPassthrough }

func isAnyPassthrough(s *service) bool { return isPassthrough(s) || isGlobalPassthrough(s) }

func isMesh(s *service) bool { return schemeOf(s) == SchemeInternalSelfManaged }

// isManaged reports whether s has one of the three schemes that end in MANAGED.
func isManaged(s *service) bool { return strings.HasSuffix(s.LoadBalancingScheme, "_MANAGED") }

func isGlobalExternalProxy(s *service) bool {
	return !isRegional(s) && slices.Contains([]Scheme{SchemeExternal, SchemeExternalManaged}, schemeOf(s))
}

// hasEdge reports whether requests pass Google's edge, where the CDN and an edge policy act.
func hasEdge(s *service) bool { return isGlobalExternalProxy(s) && proxiesHTTP(s) }

// takesPolicy reports whether Cloud Armor can guard s.
func takesPolicy(s *service) bool {
	return proxiesHTTP(s) || isGlobalExternalProxy(s) || isExternalPassthrough(s) || isGlobalPassthrough(s)
}

// proxiesHTTP takes a protocol that is newer than this package for one of the HTTP family.
func proxiesHTTP(s *service) bool {
	return !isAnyPassthrough(s) && !slices.Contains([]string{"TCP", "SSL", "UDP", "UNSPECIFIED"}, protocolOf(s))
}

// needsProxy reports whether the protocol is one that packets cannot just be passed through for.
func needsProxy(s *service) bool {
	return slices.Contains([]string{"HTTP", "HTTPS", "HTTP2", "H2C", "GRPC", "SSL"}, s.Protocol)
}

func protocolOf(s *service) string {
	if s.Protocol == "" {
		return defaultProtocol(s)
	}
	return s.Protocol
}

func defaultProtocol(s *service) string {
	if isPassthrough(s) {
		return "TCP"
	}
	return "HTTP"
}
