package backendservice

import (
	"math"
	"slices"
	"strings"
	"sync"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate/internal/engine"
	"github.com/gcpupdate/gcpupdate/internal/link"
)

type (
	service       = compute.BackendService
	rules[T any]  = engine.Rules[service, T]
	forbid[T any] = engine.Forbid[service, T]
	zeros[T any]  = map[string]engine.Zero[service, T]
	object[T any] = engine.Object[service, T]
	texts         = map[string]engine.Text
	values        = map[string]any
	ranges        = map[string][2]float64
)

var schema = sync.OnceValue(func() *engine.Schema {
	tables := slices.Concat(serviceRules(), backendRules(), cdnRules(), securityRules(), trafficRules())
	return engine.NewSchema[service, Spec](false, tables...)
})

var ratio = [2]float64{0, 1}

func serviceRules() []engine.Table {
	return []engine.Table{
		rules[service]{
			Top:        true,
			First:      []string{"sessionAffinity"},
			OutputOnly: []string{"creationTimestamp", "fingerprint", "id", "kind", "region", "selfLink", "usedBy"},
			CreateOnly: []string{"name", "params"},
			Immutable:  []string{"network"},
			Protected:  []string{"securityPolicy", "edgeSecurityPolicy", "iap", "securitySettings"},
			Kept:       []string{"loadBalancingScheme", "externalManagedMigrationState", "haPolicy"},
			KeptIf: func(s *service, field string) bool {
				return field == "healthChecks" && needsHealthCheck(s) ||
					field == "strongSessionAffinityCookie" && s.SessionAffinity == "STRONG_COOKIE_AFFINITY"
			},
			Sets: []string{"healthChecks", "customRequestHeaders", "customResponseHeaders", "customMetrics", "serviceBindings"},
			Texts: texts{
				"network": engine.Link, "healthChecks": engine.Link, "securityPolicy": engine.Link, "edgeSecurityPolicy": engine.Link,
				"serviceLbPolicy": policyLink, "serviceBindings": policyLink,
			},
			Ranges: ranges{
				"timeoutSec": {1, math.MaxInt32}, "affinityCookieTtlSec": {0, 1209600}, "port": {0, 65535},
				"externalManagedMigrationTestingPercentage": {0, 100},
			},
			Defaults: values{
				"sessionAffinity": "NONE", "loadBalancingScheme": "EXTERNAL", "compressionMode": "DISABLED", "ipAddressSelectionPolicy": "IPV4_ONLY",
			},
			Implied: map[string]func(*service, string) bool{
				"localityLbPolicy": func(s *service, policy string) bool {
					return policy == defaultLocalityPolicy(s) || policy == "INVALID_LB_POLICY"
				},
			},
			Filled: values{
				"port": 80, "portName": "http", "timeoutSec": 30,
				"protocol":         func(s, _ *service) bool { return s.Protocol == defaultProtocol(s) },
				"localityLbPolicy": func(s, _ *service) bool { return s.LocalityLbPolicy == defaultLocalityPolicy(s) },
			},
			Forbid: serviceForbids(),
			Check:  checkService,
		},
		rules[compute.Duration]{
			Atomic:   true,
			Required: zeros[compute.Duration]{"seconds": engine.Always[service, compute.Duration]},
			Ranges:   ranges{"seconds": {0, 315576000000}, "nanos": {0, 999999999}},
		},
		rules[compute.BackendServiceLogConfig]{
			Sets:     []string{"optionalFields", "loggingHttpRequestHeaders", "loggingHttpResponseHeaders"},
			Ranges:   ranges{"sampleRate": ratio},
			Defaults: values{"optionalMode": "EXCLUDE_ALL_OPTIONAL", "sampleRate": 1},
			Zeros: zeros[compute.BackendServiceLogConfig]{
				"sampleRate": func(_ *service, c *compute.BackendServiceLogConfig, exact bool) engine.Presence {
					if !c.Enable {
						return engine.Harmless
					}
					return engine.If(!exact, engine.Present)
				},
			},
			Forbid: []forbid[compute.BackendServiceLogConfig]{{
				Fields: []string{"sampleRate", "optionalMode", "optionalFields", "loggingHttpRequestHeaders", "loggingHttpResponseHeaders"},
				Cause:  []string{"enable"},
				Why:    engine.When("logging is off", func(_ *service, c *compute.BackendServiceLogConfig) bool { return !c.Enable }),
			}, {
				Fields: []string{"optionalFields"},
				Cause:  []string{"optionalMode"},
				Why: engine.When("optionalMode is not CUSTOM", func(_ *service, c *compute.BackendServiceLogConfig) bool {
					return c.OptionalMode != "CUSTOM"
				}),
			}},
			Check: checkLogging,
		},
		rules[compute.BackendServiceLogConfigLoggingHttpHeader]{Key: []string{"headerName"}, Texts: texts{"headerName": engine.Folded}},
		rules[compute.BackendServiceCustomMetric]{
			Key:   []string{"name"},
			Zeros: engine.Each[engine.Zero[service, compute.BackendServiceCustomMetric]](engine.Lost, "dryRun"),
			Check: func(o object[compute.BackendServiceCustomMetric]) { checkMetricName(o, o.Now().Name) },
		},
		rules[compute.BackendServiceHttpCookie]{Distinct: true},
		rules[compute.BackendServiceHAPolicy]{Distinct: true, Immutable: []string{"fastIPMove"}, Defaults: values{"fastIPMove": "DISABLED"}},
		rules[compute.BackendServiceHAPolicyLeader]{Texts: texts{"backendGroup": engine.Link}},
		rules[compute.BackendServiceDynamicForwardingForwardProxy]{Immutable: []string{"enabled"}},
		rules[compute.BackendServiceDynamicForwardingIpPortSelection]{Immutable: []string{"enabled"}},
	}
}

func serviceForbids() []forbid[service] {
	hashes := func(policy string) bool { return policy == "RING_HASH" || strings.HasSuffix(policy, "MAGLEV") }
	return []forbid[service]{{
		Fields: []string{"consistentHash"},
		Cause:  []string{"localityLbPolicy"},
		Why: engine.When("localityLbPolicy is neither RING_HASH nor MAGLEV", func(s, _ *service) bool {
			return s.LocalityLbPolicy != "" && !hashes(s.LocalityLbPolicy) && len(s.LocalityLbPolicies) == 0
		}),
	}, {
		Fields: []string{"consistentHash"},
		Cause:  []string{"localityLbPolicy", "sessionAffinity"},
		Why: engine.When("without session affinity, localityLbPolicy is ROUND_ROBIN", func(s, _ *service) bool {
			return s.LocalityLbPolicy == "" && !hasAffinity(s) && len(s.LocalityLbPolicies) == 0
		}),
	}, {
		Fields: []string{"strongSessionAffinityCookie"},
		Cause:  []string{"sessionAffinity"},
		Why: engine.When("sessionAffinity is not STRONG_COOKIE_AFFINITY", func(s, _ *service) bool {
			return s.SessionAffinity != "STRONG_COOKIE_AFFINITY"
		}),
	}, {
		Fields: []string{"tlsSettings"},
		Cause:  []string{"protocol"},
		Why: engine.When("the protocol does not use TLS", func(s, _ *service) bool {
			return slices.Contains([]string{"HTTP", "H2C", "GRPC", "TCP", "UDP", "UNSPECIFIED"}, protocolOf(s))
		}),
	}, {
		Fields: []string{"externalManagedMigrationTestingPercentage"},
		Cause:  []string{"externalManagedMigrationState"},
		Why: engine.When("externalManagedMigrationState is not TEST_BY_PERCENTAGE", func(s, _ *service) bool {
			return s.ExternalManagedMigrationState != "TEST_BY_PERCENTAGE"
		}),
	}, {
		Fields: []string{"connectionTrackingPolicy.idleTimeoutSec"},
		Cause:  []string{"sessionAffinity", "connectionTrackingPolicy.trackingMode"},
		Why: engine.When("connections are tracked by 5-tuple, which takes no idle timeout", func(s, _ *service) bool {
			return hasFixedIdleTimeout(s, s.ConnectionTrackingPolicy)
		}),
	}}
}

// policyLink is a link into another API. The server may give it back with the
// project's number, which only for the service's own project can be matched to an ID.
var policyLink = engine.Text{
	Norm: link.Base.Relative,
	Met: func(b link.Base, want, have string) bool {
		project, rest := link.Split(have)
		return project != "" && strings.Trim(project, "0123456789") == "" && b.Relative(want) == rest
	},
	EmptyClears: true,
}
