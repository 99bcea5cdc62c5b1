package backendservice

import (
	"math"
	"slices"
	"strings"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

type (
	service       = compute.BackendService
	rules[T any]  = schema.Rules[service, T]
	object[T any] = schema.Object[service, T]
	editor[T any] = schema.Editor[service, T]
)

var resourceSchema = schema.Declare[service, Spec](schema.MergePatch, func() []schema.Table {
	return slices.Concat(serviceTables(), backendTables(), cdnTables(), securityTables(), trafficTables())
})

func serviceTables() []schema.Table {
	return []schema.Table{
		schema.For(serviceRules),
		schema.For(loggingRules),
		schema.For(func(t rules[compute.BackendServiceLogConfigLoggingHttpHeader]) {
			t.Field("headerName").Key().Text(schema.Folded)
		}),
		schema.For(func(t rules[compute.Duration]) {
			t.Shape(schema.Atomic)
			t.Field("seconds").Range(0, 315576000000).SentAsZero(schema.Always)
			t.Field("nanos").Range(0, 999999999)
		}),
		schema.For(func(t rules[compute.BackendServiceCustomMetric]) {
			t.Field("name").Key()
			t.Field("dryRun").Zero(schema.Lost)
			t.Check(func(o object[compute.BackendServiceCustomMetric]) { checkMetricName(o, o.Now().Name) })
		}),
		schema.For(func(t rules[compute.BackendServiceHttpCookie]) { t.Shape(schema.Distinct) }),
		schema.For(func(t rules[compute.BackendServiceHAPolicy]) {
			t.Shape(schema.Distinct)
			t.Field("fastIPMove").Default("DISABLED").Access(schema.Immutable)
		}),
		schema.For(func(t rules[compute.BackendServiceHAPolicyLeader]) { t.Field("backendGroup").Text(schema.Link) }),
		schema.For(func(t rules[compute.BackendServiceDynamicForwardingForwardProxy]) {
			t.Field("enabled").Access(schema.Immutable)
		}),
		schema.For(func(t rules[compute.BackendServiceDynamicForwardingIpPortSelection]) {
			t.Field("enabled").Access(schema.Immutable)
		}),
	}
}

func serviceRules(t rules[service]) {
	t.Field("creationTimestamp", "fingerprint", "id", "kind", "region", "selfLink", "usedBy").Access(schema.OutputOnly)
	t.Field("name", "params").Access(schema.CreateOnly)
	t.Field("network").Text(schema.Link).Access(schema.Immutable)
	t.Field("loadBalancingScheme").Default("EXTERNAL").Needed()
	t.Field("externalManagedMigrationState", "haPolicy").Needed()
	t.Field("externalManagedMigrationTestingPercentage").Range(0, 100).
		Forbidden(whenService("externalManagedMigrationState is not TEST_BY_PERCENTAGE", func(s *service) bool {
			return s.ExternalManagedMigrationState != "TEST_BY_PERCENTAGE"
		}), "externalManagedMigrationState")

	t.Field("protocol").FilledIf(func(s, _ *service) bool { return s.Protocol == defaultProtocol(s) })
	t.Field("port").Range(0, 65535).Filled(80)
	t.Field("portName").Filled("http")
	t.Field("timeoutSec").Range(1, math.MaxInt32).Filled(30)
	t.Field("compressionMode").Default("DISABLED")
	t.Field("ipAddressSelectionPolicy").Default("IPV4_ONLY")
	t.Field("healthChecks").Unordered().Text(schema.Link).NeededIf(needsHealthCheck)
	t.Field("customRequestHeaders", "customResponseHeaders", "customMetrics").Unordered()
	t.Field("serviceBindings").Unordered().Text(policyLink)
	t.Field("serviceLbPolicy").Text(policyLink)

	t.Field("securityPolicy", "edgeSecurityPolicy").Text(schema.Link).Protection()
	t.Field("iap", "securitySettings").Protection()
	t.Field("tlsSettings").Forbidden(whenService("the protocol does not use TLS", func(s *service) bool {
		return slices.Contains([]string{"HTTP", "H2C", "GRPC", "TCP", "UDP", "UNSPECIFIED"}, protocolOf(s))
	}), "protocol")

	affinityRules(t)
	t.Complete(resendMigrationState)
	t.Check(checkService)
}

// affinityRules cover how a service chooses an endpoint.
func affinityRules(t rules[service]) {
	hashes := func(policy string) bool { return policy == "RING_HASH" || strings.HasSuffix(policy, "MAGLEV") }
	hasStrongCookie := func(s *service) bool { return affinityIs(s, "STRONG_COOKIE_AFFINITY") }

	t.Field("sessionAffinity").Default("NONE")
	t.Field("affinityCookieTtlSec").Range(0, 1209600)
	t.Field("localityLbPolicy").
		AbsentMeets(func(s, _ *service, policy string) bool {
			return policy == defaultLocalityPolicy(s) || policy == "INVALID_LB_POLICY"
		}).
		FilledIf(func(s, _ *service) bool { return s.LocalityLbPolicy == defaultLocalityPolicy(s) })
	t.Field("consistentHash").
		Forbidden(whenService("localityLbPolicy is neither RING_HASH nor MAGLEV", func(s *service) bool {
			return s.LocalityLbPolicy != "" && !hashes(s.LocalityLbPolicy) && len(s.LocalityLbPolicies) == 0
		}), "localityLbPolicy").
		Forbidden(whenService("without session affinity, localityLbPolicy is ROUND_ROBIN", func(s *service) bool {
			return s.LocalityLbPolicy == "" && !hasAffinity(s) && len(s.LocalityLbPolicies) == 0
		}), "localityLbPolicy", "sessionAffinity")
	t.Field("strongSessionAffinityCookie").NeededIf(hasStrongCookie).
		Forbidden(whenService("sessionAffinity is not STRONG_COOKIE_AFFINITY", func(s *service) bool { return !hasStrongCookie(s) }), "sessionAffinity")
	t.Field("connectionTrackingPolicy.idleTimeoutSec").
		Forbidden(whenService("connections are tracked by 5-tuple, which takes no idle timeout", func(s *service) bool {
			return hasFixedIdleTimeout(s, s.ConnectionTrackingPolicy)
		}), "sessionAffinity", "connectionTrackingPolicy.trackingMode")
}

func whenService(reason string, invalid func(*service) bool) schema.Why[service, service] {
	return schema.When(reason, func(s, _ *service) bool { return invalid(s) })
}

func loggingRules(t rules[compute.BackendServiceLogConfig]) {
	type config = compute.BackendServiceLogConfig
	off := schema.When("logging is off", func(_ *service, c *config) bool { return !c.Enable })
	notCustom := schema.When("optionalMode is not CUSTOM", func(_ *service, c *config) bool { return c.OptionalMode != "CUSTOM" })
	// GET shows the rate while logging is on.
	rateZero := func(_ *service, c *config, exact bool) schema.Presence {
		if !c.Enable {
			return schema.Harmless
		}
		return schema.If(!exact, schema.Present)
	}
	t.Field("sampleRate").Default(1).Range(0, 1).Zero(rateZero).Forbidden(off, "enable")
	t.Field("optionalMode").Default("EXCLUDE_ALL_OPTIONAL").Forbidden(off, "enable")
	t.Field("optionalFields").Unordered().Forbidden(off, "enable").Forbidden(notCustom, "optionalMode")
	t.Field("loggingHttpRequestHeaders", "loggingHttpResponseHeaders").Unordered().Forbidden(off, "enable")
	t.Check(checkLogging)
}

// policyLink is a link into another API. The server may give it back with the
// project's number, which only for the service's own project can be matched to an ID.
var policyLink = schema.Text{
	Norm: link.Base.Relative,
	Met: func(b link.Base, want, have string) bool {
		project, rest := link.Split(have)
		return project != "" && strings.Trim(project, "0123456789") == "" && b.Relative(want) == rest
	},
	EmptyClears: true,
}
