package backendservice

import (
	"regexp"
	"slices"
	"strings"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate"
)

// A conflict is a state of a service that the server refuses, or with likely, may regret.
type conflict struct {
	path, detail string
	likely       bool
	holds        func(*service) bool
}

var conflicts = []conflict{
	{"backends", "none would be left, so every request to the service would fail", true, func(s *service) bool {
		return len(s.Backends)+len(s.ServiceBindings) == 0
	}},
	{"protocol", "an INTERNAL service takes only TCP, UDP or UNSPECIFIED", false, func(s *service) bool {
		return isInternalPassthrough(s) && needsProxy(s)
	}},
	{"backends", "cannot mix instance groups with zonal NEGs", false, func(s *service) bool {
		return hasGroup(s, zonalNEG) && hasGroup(s, zonalGroup, regionalGroup)
	}},
	{"healthChecks", "instance groups and zonal NEGs need a health check", false, func(s *service) bool {
		return len(s.HealthChecks) == 0 && needsHealthCheck(s)
	}},
	{"healthChecks", "holds at most one health check", false, func(s *service) bool { return len(s.HealthChecks) > 1 }},
	{"healthChecks", "a global internet NEG takes no health check", false, func(s *service) bool {
		return len(s.HealthChecks) > 0 && hasGroup(s, globalNEG)
	}},
	{"backends", "if a regional NEG is serverless, the server refuses health checks, a timeoutSec and a portName", true, func(s *service) bool {
		custom := len(s.HealthChecks) > 0 || s.TimeoutSec != 0 && s.TimeoutSec != 30 || s.PortName != "" && s.PortName != "http"
		return custom && hasGroup(s, regionalNEG)
	}},
	{"outlierDetection", "if a regional NEG is serverless, the server refuses the success-rate settings", true, func(s *service) bool {
		d := s.OutlierDetection
		return d != nil && d.EnforcingSuccessRate+d.SuccessRateMinimumHosts+d.SuccessRateRequestVolume+d.SuccessRateStdevFactor > 0 && hasGroup(s, regionalNEG)
	}},
	{"iap.enabled", "cannot stand beside enableCDN: turn one of them off", false, func(s *service) bool {
		return s.EnableCDN && hasIAP(s)
	}},
	{"subsetting", "needs sessionAffinity NONE", false, func(s *service) bool { return subsets(s) && hasAffinity(s) }},
	{"strongSessionAffinityCookie", "is required by sessionAffinity STRONG_COOKIE_AFFINITY", false, func(s *service) bool {
		return s.SessionAffinity == "STRONG_COOKIE_AFFINITY" && s.StrongSessionAffinityCookie == nil
	}},
	{"sessionAffinity", "Google advises against session affinity with balancingMode UTILIZATION", true, func(s *service) bool {
		return hasAffinity(s) && slices.ContainsFunc(s.Backends, func(b *compute.Backend) bool {
			return modeOf(s, b) == BalancingModeUtilization && isScaled(s, b)
		})
	}},
	{"serviceBindings", "cannot stand beside backends or healthChecks: clear those", false, func(s *service) bool {
		return len(s.ServiceBindings) > 0 && len(s.Backends)+len(s.HealthChecks) > 0
	}},
	{"edgeSecurityPolicy", "is for global services only", false, func(s *service) bool { return s.EdgeSecurityPolicy != "" && isRegional(s) }},
	{"loadBalancingScheme", "INTERNAL is for regional services only", false, func(s *service) bool { return schemeOf(s) == SchemeInternal && !isRegional(s) }},
	{"customRequestHeaders", "the server is said to take at most 16", true, func(s *service) bool { return len(s.CustomRequestHeaders) > 16 }},
	besideHA("healthChecks", func(s *service) bool { return len(s.HealthChecks) > 0 }),
	besideHA("sessionAffinity", hasAffinity),
	besideHA("subsetting", subsets),
	besideHA("failoverPolicy", hasFailoverPolicy),
	besideHA("networkPassThroughLbTrafficPolicy", hasZonalAffinity),
	besideHA("connectionTrackingPolicy", func(s *service) bool { return s.ConnectionTrackingPolicy != nil }),
	besideHA("localityLbPolicy", func(s *service) bool { return s.LocalityLbPolicy != "" }),
	besideHA("connectionDraining", func(s *service) bool {
		return s.ConnectionDraining != nil && s.ConnectionDraining.DrainingTimeoutSec > 0
	}),
}

func besideHA(path string, has func(*service) bool) conflict {
	return conflict{path, "cannot stand beside haPolicy", false, func(s *service) bool { return s.HaPolicy != nil && has(s) }}
}

func hasBackend(s *service, accept func(*compute.Backend) bool) bool {
	return slices.ContainsFunc(s.Backends, func(b *compute.Backend) bool { return b != nil && accept(b) })
}

func hasGroup(s *service, kinds ...groupKind) bool {
	return hasBackend(s, func(b *compute.Backend) bool { return slices.Contains(kinds, kindOf(b)) })
}

func needsHealthCheck(s *service) bool {
	return s.HaPolicy == nil && hasGroup(s, zonalGroup, regionalGroup, zonalNEG)
}

func checkService(o object[service]) {
	was, now := o.Was(), o.Now()
	for _, c := range conflicts {
		switch {
		case !c.holds(now) || c.holds(was):
		case c.likely:
			o.Warnf(c.path, "%s", c.detail)
		default:
			o.Refusef(c.path, "%s", c.detail)
		}
	}
	checkSettings(o)
	checkBackends(o)
	checkLocalityPolicies(o)
	checkHeaders(o, "customRequestHeaders", now.CustomRequestHeaders)
	checkHeaders(o, "customResponseHeaders", now.CustomResponseHeaders)
	if o.Creating() {
		return
	}
	checkMigration(o)
	if (was.HaPolicy == nil) != (now.HaPolicy == nil) {
		o.RefuseAsf(gcpupdate.ErrImmutable, "haPolicy", "cannot be added or removed once the service exists: create a new service")
	}
	if protocolOf(was) != protocolOf(now) {
		o.Warnf("protocol", "changing it makes the backends unreachable for some minutes")
	}
	if subsets(was) != subsets(now) {
		o.Warnf("subsetting", "turning it on or off breaks open connections")
	}
}

func checkBackends(o object[service]) {
	s := o.Now()
	live := func(b *compute.Backend) bool { return !isDrained(s, b) }
	if o.Changed("backends") && len(s.Backends) > 0 && !slices.ContainsFunc(s.Backends, live) {
		o.Refusef("backends", "every backend would be drained, by a capacityScaler, maxUtilization or target of 0: keep one that has capacity")
	}
	if !o.Changed("backends", "haPolicy.leader") || !o.Has("haPolicy.leader.backendGroup") {
		return
	}
	leader := o.Base().Relative(s.HaPolicy.Leader.BackendGroup)
	if !slices.ContainsFunc(s.Backends, func(b *compute.Backend) bool { return o.Base().Relative(b.Group) == leader }) {
		o.Refusef("haPolicy.leader.backendGroup", "must be one of the backends: choose another leader before you remove this one")
	}
}

// checkHeaders names no header by its text, since a value may be a token.
func checkHeaders(o object[service], field string, headers []string) {
	if !o.Changed(field) {
		return
	}
	if i := slices.IndexFunc(headers, func(h string) bool { return !strings.Contains(h, ":") }); i >= 0 {
		o.Refusef(field, "item %d is not of the form name:value", i)
	} else if name, ok := repeated(headers, func(h string) string {
		name, _, _ := strings.Cut(h, ":")
		return strings.ToLower(strings.TrimSpace(name))
	}); ok {
		o.Refusef(field, "has the header %q twice", name)
	}
}

// checkMigration follows the steps from a classic to a global external Application Load Balancer.
func checkMigration(o object[service]) {
	const scheme, state = "loadBalancingScheme", "externalManagedMigrationState"
	from, to := schemeOf(o.Was()), schemeOf(o.Now())
	before, after := MigrationState(o.Was().ExternalManagedMigrationState), MigrationState(o.Now().ExternalManagedMigrationState)
	switch {
	case from == to:
		if before == "" && (after == MigrationStateTestByPercentage || after == MigrationStateTestAllTraffic) && to == SchemeExternal {
			o.Refusef(state, "a migration starts with PREPARE: apply that first")
		} else if before != "" && before != MigrationStatePrepare && after == "" && to == SchemeExternal {
			o.Warnf(state, "a migration is rolled back in reverse order, through PREPARE")
		}
	case isRegional(o.Now()):
		o.RefuseAsf(gcpupdate.ErrImmutable, scheme, "cannot change on a regional service: create a new service")
	case from == SchemeExternal && to == SchemeExternalManaged:
		if before != MigrationStateTestAllTraffic && (before == "" || after != MigrationStateTestAllTraffic) {
			o.Refusef(scheme, "becomes EXTERNAL_MANAGED only after %s has been PREPARE and then TEST_ALL_TRAFFIC: apply those first", state)
		} else if before != MigrationStateTestAllTraffic {
			o.Warnf(scheme, "the server may want TEST_ALL_TRAFFIC applied before the scheme changes")
		}
	case from == SchemeExternalManaged && to == SchemeExternal:
		if after != MigrationStateTestAllTraffic {
			o.Refusef(scheme, "goes back to EXTERNAL only together with %s TEST_ALL_TRAFFIC", state)
		}
	default:
		o.Warnf(scheme, "only the migration between EXTERNAL and EXTERNAL_MANAGED is documented, so the server may refuse this")
	}
}

// resendMigrationState serves the way back to EXTERNAL, which takes the state in the same request.
func resendMigrationState(o editor[service]) {
	if schemeOf(o.Was()) == SchemeExternalManaged && schemeOf(o.Now()) == SchemeExternal {
		o.Resend("externalManagedMigrationState")
	}
}

func checkLogging(o object[compute.BackendServiceLogConfig]) {
	if c := o.Now(); o.Changed("enable") && c.Enable && c.SampleRate == 0 && o.Has("sampleRate") && !o.Named("sampleRate") {
		o.Warnf("sampleRate", "is 0, so nothing is logged")
	}
	if o.Changed("loggingHttpRequestHeaders") && len(o.Now().LoggingHttpRequestHeaders) > 10 {
		o.Warnf("loggingHttpRequestHeaders", "the server is said to take at most 10")
	}
}

var metricName = regexp.MustCompile(`^[a-z]([-_.a-z0-9]{0,62}[a-z0-9])?$`)

func checkMetricName[T any](o object[T], name string) {
	if o.IsNew() && !metricName.MatchString(name) {
		o.Warnf("name", "is documented to match %s", metricName)
	}
}

// repeated returns the first key that two items share.
func repeated[T any, K comparable](items []T, keyOf func(T) K) (key K, found bool) {
	seen := map[K]bool{}
	for _, item := range items {
		if key = keyOf(item); seen[key] {
			return key, true
		}
		seen[key] = true
	}
	return key, false
}
