package backendservice

import (
	"testing"

	"github.com/gcpupdate/gcpupdate/gcptest"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

type (
	cases = []plantest.Case
	list  = []string
)

const (
	groupA, groupB = "group: '~/zones/z/instanceGroups/a'", "group: '~/zones/z/instanceGroups/b'"
	negA, negB     = "group: '~/zones/z/networkEndpointGroups/a'", "group: '~/zones/z/networkEndpointGroups/b'"
	regionalMIG    = "group: '~/regions/r/instanceGroups/a'"
	serverless     = "group: '~/regions/r/networkEndpointGroups/run'"
	atA, atB       = "backends[zones/z/instanceGroups/a]", "backends[zones/z/instanceGroups/b]"
	atNEG          = "backends[zones/z/networkEndpointGroups/a]"

	utilizationA = "{" + groupA + ", balancingMode: UTILIZATION, maxUtilization: 0.8, capacityScaler: 1}"
	rateA        = "{" + groupA + ", balancingMode: RATE, maxRatePerInstance: 50, capacityScaler: 1}"
	staleA       = "{" + groupA + ", balancingMode: RATE, maxRatePerInstance: 50, maxUtilization: 0.8, capacityScaler: 1}"
	drainedB     = "{" + groupB + ", balancingMode: UTILIZATION, capacityScaler: 0}"
	rateNEG      = "{" + negA + ", balancingMode: RATE, maxRatePerEndpoint: 80, capacityScaler: 1}"

	regional    = "selfLink: '~/regions/r/backendServices/web', region: '~/regions/r', "
	passthrough = regional + "loadBalancingScheme: INTERNAL, protocol: TCP, backends: [{" + negA + ", balancingMode: CONNECTION}]"
	cdn         = `enableCDN: true, cdnPolicy: {cacheMode: CACHE_ALL_STATIC, clientTtl: 1800, defaultTtl: 3600, maxTtl: 86400, negativeCaching: true,
		negativeCachingPolicy: [{code: 404, ttl: 0}], requestCoalescing: true, serveWhileStale: 0, signedUrlCacheMaxAgeSec: '3600',
		cacheKeyPolicy: {includeHost: true, includeProtocol: false, includeQueryString: true, queryStringWhitelist: [a, b]}}`
	// The hash is that of "secret-1".
	withIAP = "iap: {enabled: true, oauth2ClientId: id-1, oauth2ClientSecretSha256: f7e7c36e458e80e6b6a2c67d0a9ec09bd718dadd7bfa8d6bf6e7ad526e46c2f7}"
	withAWS = "securitySettings: {awsV4Authentication: {accessKeyId: id, accessKeyVersion: v1, originRegion: eu}}"
)

var suite = plantest.Suite[service, Spec, *Plan]{
	Name: "projects/demo/global/backendServices/web",
	State: `name: web, selfLink: '~/global/backendServices/web', fingerprint: abc=, id: '1', kind: 'compute#backendService',
		loadBalancingScheme: EXTERNAL_MANAGED, protocol: HTTPS, port: 80, portName: http, timeoutSec: 30, sessionAffinity: NONE,
		connectionDraining: {drainingTimeoutSec: 60}, healthChecks: ['~/global/healthChecks/web'], backends: [` + utilizationA + `]`,
	Parse:  ParseSpec,
	Create: BuildCreate,
	Build: func(current *service, desired, last *Spec, c plantest.Case) (*Plan, error) {
		return Builder{LastApplied: last, Prune: c.Prune, Replace: c.Replace}.Build(current, desired)
	},
	Dial: func(t *testing.T, s *gcptest.Server) plantest.Client[*Plan] { return dial(t, s) },
}

var regionalSuite = func() plantest.Suite[service, Spec, *Plan] {
	s := suite
	s.Name = "projects/demo/regions/r/backendServices/web"
	return s
}()

func dial(t *testing.T, s *gcptest.Server) *Client {
	c := plantest.Must(NewClient(t.Context(), s.Options()...))
	c.Options = plantest.Hurried
	return c
}

func patch(members string) list { return list{"patch: {" + members + "}"} }

func invalid(paths ...string) (errs list) {
	for _, path := range paths {
		errs = append(errs, "invalid "+path)
	}
	return errs
}

func TestRulesResolve(t *testing.T) {
	if err := resourceSchema().Verify(); err != nil {
		t.Error(err)
	}
}

func TestMerge(t *testing.T) {
	suite.Run(t, cases{
		{Name: "an empty Spec keeps all"},
		{Name: "absent keeps the affinity", Current: "sessionAffinity: GENERATED_COOKIE", Spec: "timeoutSec: 5", Want: patch("timeoutSec: 5")},
		{Name: "a zero is sent", Spec: "connectionDraining: {drainingTimeoutSec: 0}", Want: patch("connectionDraining: {drainingTimeoutSec: 0}")},
		{Name: "null clears", Current: "description: x, customRequestHeaders: ['a:b']", Spec: "description: null, customRequestHeaders: null",
			Want: patch("description: null, customRequestHeaders: []")},
		{Name: "null is met by what the server fills in", Spec: "timeoutSec: null, port: null, portName: null, sessionAffinity: null, logConfig: null"},
		{Name: "defaults are no change", Spec: `enableCDN: false, compressionMode: DISABLED, localityLbPolicy: ROUND_ROBIN, iap: {enabled: false},
			logConfig: {enable: false, sampleRate: 0}, subsetting: {policy: NONE}, ipAddressSelectionPolicy: IPV4_ONLY, description: ""`},
		{Name: "link forms and float32 are no change", Spec: `healthChecks: [global/healthChecks/web],
			backends: [{group: 'https://compute.googleapis.com/compute/beta/projects/demo/zones/z/instanceGroups/a', maxUtilization: 0.800000011920929}]`},
		{Name: "set order is no change", Current: "customResponseHeaders: ['a:1', 'b:2']", Spec: "customResponseHeaders: ['b:2', 'a:1']"},
		{Name: "the project's number is its ID", Current: "securitySettings: {clientTlsPolicy: //networksecurity.googleapis.com/projects/123/locations/global/clientTlsPolicies/p}",
			Spec: "securitySettings: {clientTlsPolicy: projects/demo/locations/global/clientTlsPolicies/p}"},
		{Name: "another project is a change", Spec: "healthChecks: [projects/other/global/healthChecks/web]",
			Want: patch("healthChecks: ['https://www.googleapis.com/compute/v1/projects/other/global/healthChecks/web']")},
		{Name: "a map merges by key", Current: "metadatas: {a: '1', b: '2', c: '3'}", Spec: "metadatas: {a: '9', b: null}", Want: patch("metadatas: {a: '9', b: null}")},
		{Name: "the last key of a map goes", Current: "metadatas: {a: '1'}", Spec: "metadatas: {a: null}", Want: patch("metadatas: {a: null}")},
		{Name: "a duration is one value", Current: "loadBalancingScheme: INTERNAL_SELF_MANAGED, maxStreamDuration: {seconds: '5', nanos: 7}", Spec: "maxStreamDuration: {seconds: 6}",
			Want: patch("maxStreamDuration: {seconds: '6', nanos: null}")},
		{Name: "an unknown enum value passes", Spec: "compressionMode: BROTLI", Want: patch("compressionMode: BROTLI")},
		{Name: "all problems come at once", Spec: "timeoutSec: 0, network: global/networks/n, healthChecks: [web], connectionDraining: {drainingTimeoutSec: 3601}",
			Errs: append(invalid("timeoutSec", "connectionDraining.drainingTimeoutSec", "healthChecks"), "immutable network")},
		{Name: "no fingerprint", Current: "fingerprint: null", Spec: "timeoutSec: 5", Errs: invalid("fingerprint")},
		{Name: "no self link", Current: "selfLink: null", Errs: invalid("selfLink")},
		{Name: "another resource", Spec: "name: api", Errs: invalid("name")},
		{Name: "an unknown Clear name", Spec: "logConfig: {clear: [sample_rate]}", Errs: invalid("logConfig")},
		{Name: "a value that is cleared too", Spec: "timeoutSec: 5, clear: [timeoutSec]", Errs: invalid("timeoutSec")},
		{Name: "an unknown Prune path", Prune: list{"backend", "timeoutSec"}, Errs: list{"invalid", "invalid"}},
		{Name: "a backend twice in the Spec", Spec: "backends: [{" + groupA + "}, {group: zones/z/instanceGroups/a}]", Errs: invalid(atA)},
		{Name: "a backend twice in the state", Current: "backends: [" + rateA + ", " + utilizationA + "]", Spec: "backends: [{" + groupA + ", description: x}]", Errs: invalid(atA)},
		{Name: "a backend without a group", Spec: "backends: [{maxRate: 1}]", Errs: invalid("backends[0]")},
		{Name: "a nil backend", Current: "backends: [null]", Spec: "timeoutSec: 5", Errs: invalid("backends")},
	})
}

func TestPruneAndLastApplied(t *testing.T) {
	const both = "backends: [" + utilizationA + ", " + drainedB + "]"
	const ownsB = "backends: [{" + groupB + ", balancingMode: UTILIZATION, capacityScaler: 0}]"
	suite.Run(t, cases{
		{Name: "nothing unmentioned goes", Current: both, Spec: "backends: []"},
		{Name: "Prune", Current: both, Spec: "backends: [{" + groupA + "}]", Prune: list{"backends"}, Want: patch("backends: [" + utilizationA + "]")},
		{Name: "Prune takes a drain by a target for no full list", Current: "backends: [{" + groupA + ", balancingMode: RATE, maxRate: 5, capacityScaler: 1}, {" + groupB + ", capacityScaler: 1}]",
			Spec: "backends: [{" + groupA + ", maxRate: 0}]", Prune: list{"backends"}, Warns: list{"backends"},
			Want: patch("backends: [{" + groupA + ", balancingMode: RATE, maxRate: 0, capacityScaler: 1}, {" + groupB + ", capacityScaler: 1}]")},
		{Name: "Prune needs the list", Current: both, Prune: list{"backends"}},
		{Name: "a dropped field is cleared", Current: "timeoutSec: 9", Last: "timeoutSec: 9", Want: patch("timeoutSec: null")},
		{Name: "unless someone changed it", Current: "timeoutSec: 10", Last: "timeoutSec: 9"},
		{Name: "protection stays", Current: withIAP + ", securityPolicy: '~/global/securityPolicies/waf'", Last: "iap: {enabled: true}, securityPolicy: global/securityPolicies/waf", Warns: list{"securityPolicy", "iap.enabled"}},
		{Name: "what is needed stays", Last: "loadBalancingScheme: EXTERNAL_MANAGED, healthChecks: [global/healthChecks/web]", Warns: list{"loadBalancingScheme", "healthChecks"}},
		{Name: "an owned backend goes", Current: both, Last: ownsB, Want: patch("backends: [" + utilizationA + "]")},
		{Name: "even if a stale value of it was dropped", Current: "backends: [" + rateA + ", {" + groupB + ", capacityScaler: 1}]", Last: "backends: [" + staleA + "]",
			Want: patch("backends: [{" + groupB + ", capacityScaler: 1}]")},
		{Name: "a backend that was only drained stays so", Current: both, Last: "backends: [{" + groupB + ", capacityScaler: 0}]",
			Warns: list{"backends[zones/z/instanceGroups/b].capacityScaler"}},
		{Name: "a backend that was partly described stays", Current: "backends: [{" + groupA + ", balancingMode: RATE, maxRate: 5, description: x, capacityScaler: 1}]",
			Last: "backends: [{" + groupA + ", balancingMode: RATE, maxRate: 5}]", Warns: list{"backends[zones/z/instanceGroups/a]"}},
	})
}

func TestCapacity(t *testing.T) {
	one := func(members string) string { return "backends: [{" + members + "}]" }
	suite.Run(t, cases{
		{Name: "RATE drops maxUtilization", Spec: one(groupA + ", balancingMode: RATE, maxRatePerInstance: 50"), Want: patch("backends: [" + rateA + "]")},
		{Name: "RATE needs a target", Spec: one(groupA + ", balancingMode: RATE"), Errs: invalid(atA + ".balancingMode")},
		{Name: "RATE refuses a new maxUtilization", Spec: one(groupA + ", balancingMode: RATE, maxRate: 5, maxUtilization: 0.5"), Errs: invalid(atA + ".maxUtilization")},
		{Name: "a zero does not unset it", Current: "backends: [" + rateA + "]", Spec: one(groupA + ", maxUtilization: 0"), Errs: invalid(atA + ".maxUtilization")},
		{Name: "a repeated stale value is dropped", Current: "backends: [" + staleA + "]", Spec: "backends: [" + staleA + "]", Want: patch("backends: [" + rateA + "]")},
		{Name: "and then ignored", Current: "backends: [" + rateA + "]", Spec: "backends: [" + staleA + "]", Warns: list{atA + ".maxUtilization"}},
		{Name: "a stale neighbour is healed", Current: "backends: [" + staleA + "]", Spec: one(groupB), Want: patch("backends: [" + rateA + ", {" + groupB + "}]")},
		{Name: "but not for an edit elsewhere", Current: "backends: [" + staleA + "]", Spec: "timeoutSec: 5", Want: patch("timeoutSec: 5")},
		{Name: "UTILIZATION keeps a target that it allows", Current: "backends: [" + rateA + "]", Spec: one(groupA + ", balancingMode: UTILIZATION"),
			Want: patch(one(groupA + ", balancingMode: UTILIZATION, maxRatePerInstance: 50, capacityScaler: 1"))},
		{Name: "one target displaces another", Current: "backends: [" + rateA + "]", Spec: one(groupA + ", maxRate: 9"),
			Want: patch(one(groupA + ", balancingMode: RATE, maxRate: 9, capacityScaler: 1"))},
		{Name: "zeros beside a target name none", Current: "backends: [" + rateA + "]", Spec: one(groupA + ", maxRate: 0, maxRatePerInstance: 50, maxRatePerEndpoint: 0, maxConnections: 0")},
		{Name: "and are not sent", Spec: one(groupA + ", balancingMode: RATE, maxRate: 0, maxRatePerInstance: 50, maxConnections: 0"), Want: patch("backends: [" + rateA + "]")},
		{Name: "nor where the mode needs none", Current: one(groupA + ", balancingMode: UTILIZATION, maxRate: 5, capacityScaler: 1"), Spec: one(groupA + ", maxRate: 0, maxConnections: 0"),
			Want: patch(one(groupA + ", balancingMode: UTILIZATION, capacityScaler: 1"))},
		{Name: "a zero alone displaces the target", Current: "backends: [" + rateA + ", {" + groupB + ", capacityScaler: 1}]", Spec: one(groupA + ", maxRate: 0"),
			Want: patch("backends: [{" + groupA + ", balancingMode: RATE, maxRate: 0, capacityScaler: 1}, {" + groupB + ", capacityScaler: 1}]")},
		{Name: "two targets", Spec: one(groupA + ", maxRate: 9, maxRatePerInstance: 1"), Errs: invalid(atA + ".maxRatePerInstance")},
		{Name: "IN_FLIGHT", Current: "backends: [" + rateA + "]", Spec: one(groupA + ", balancingMode: IN_FLIGHT, trafficDuration: LONG, maxInFlightRequests: 7"),
			Want: patch(one(groupA + ", balancingMode: IN_FLIGHT, trafficDuration: LONG, maxInFlightRequests: 7, capacityScaler: 1"))},
		{Name: "IN_FLIGHT needs LONG", Spec: one(groupA + ", balancingMode: IN_FLIGHT, maxInFlightRequests: 7"), Errs: invalid(atA + ".trafficDuration")},
		{Name: "IN_FLIGHT is not for classic", Current: "loadBalancingScheme: EXTERNAL",
			Spec: one(groupA + ", balancingMode: IN_FLIGHT, trafficDuration: LONG, maxInFlightRequests: 7"), Errs: invalid(atA + ".balancingMode")},
		{Name: "RATE drops LONG", Current: one(groupA + ", balancingMode: IN_FLIGHT, trafficDuration: LONG, maxInFlightRequests: 7, capacityScaler: 1"),
			Spec: one(groupA + ", balancingMode: RATE, maxRatePerInstance: 50"), Want: patch("backends: [" + rateA + "]")},
		{Name: "CUSTOM_METRICS", Spec: one(groupA + ", balancingMode: CUSTOM_METRICS, customMetrics: [{name: m, maxUtilization: 0.5, dryRun: false}]"),
			Want: patch(one(groupA + ", balancingMode: CUSTOM_METRICS, customMetrics: [{name: m, maxUtilization: 0.5, dryRun: false}], capacityScaler: 1"))},
		{Name: "a metric's zero is lost in a plain state", Current: one(groupA + ", balancingMode: CUSTOM_METRICS, customMetrics: [{name: m, maxUtilization: 0.5, dryRun: false}], capacityScaler: 1"),
			Spec: one(groupA + ", capacityScaler: 0.5"), Ambiguous: atA + ".customMetrics[m].dryRun",
			Want: patch(one(groupA + ", balancingMode: CUSTOM_METRICS, customMetrics: [{name: m, maxUtilization: 0.5, dryRun: false}], capacityScaler: 0.5"))},
		{Name: "CONNECTION is not for HTTP", Spec: one(groupA + ", balancingMode: CONNECTION, maxConnections: 5"), Errs: invalid(atA + ".balancingMode")},
		{Name: "CONNECTION on a TCP proxy", Current: "protocol: TCP", Spec: one(groupA + ", balancingMode: CONNECTION, maxConnections: 5"),
			Want: patch(one(groupA + ", balancingMode: CONNECTION, maxConnections: 5, capacityScaler: 1"))},
		{Name: "a new protocol checks every backend", Current: "backends: [" + rateA + "]", Spec: "protocol: TCP", Errs: invalid(atA + ".balancingMode")},
		{Name: "and drops the targets that no longer apply", Current: one(groupA + ", balancingMode: UTILIZATION, maxRate: 5, capacityScaler: 1"), Spec: "protocol: SSL",
			Want: patch("protocol: SSL, " + one(groupA+", balancingMode: UTILIZATION, capacityScaler: 1")), Warns: list{"protocol"}},
		{Name: "global passthrough has no custom metrics", Current: "loadBalancingScheme: EXTERNAL_PASSTHROUGH, protocol: UNSPECIFIED",
			Spec: one(groupA + ", balancingMode: CUSTOM_METRICS"), Errs: invalid(atA + ".balancingMode")},
		{Name: "a NEG has no UTILIZATION", Current: "backends: []", Spec: one(negA), Errs: invalid(atNEG + ".balancingMode")},
		{Name: "a NEG has no instances", Current: "backends: [" + rateNEG + "]", Spec: one(negA + ", maxRatePerInstance: 1"), Errs: invalid(atNEG + ".maxRatePerInstance")},
		{Name: "a group has no endpoints", Spec: one(groupA + ", maxRatePerEndpoint: 1"), Errs: invalid(atA + ".maxRatePerEndpoint")},
		{Name: "a regional group has no total", Spec: one(regionalMIG + ", maxRate: 1"), Errs: invalid("backends[regions/r/instanceGroups/a].maxRate")},
		{Name: "groups and NEGs do not mix", Spec: "backends: [" + rateNEG + "]", Errs: invalid("backends")},
		{Name: "a manager is no group", Spec: one("group: zones/z/instanceGroupManagers/a"), Errs: invalid("backends[zones/z/instanceGroupManagers/a].group")},
		{Name: "a serverless NEG takes what it reads back", Current: "healthChecks: null, backends: []", Spec: one(serverless + ", balancingMode: UTILIZATION, capacityScaler: 1"),
			Want: patch(one(serverless + ", balancingMode: UTILIZATION, capacityScaler: 1"))},
		{Name: "but cannot be drained", Current: one(serverless + ", capacityScaler: 1"), Spec: one(serverless + ", capacityScaler: 0"),
			Errs: invalid("backends[regions/r/networkEndpointGroups/run].capacityScaler")},
		{Name: "an internet NEG takes no health check", Current: "backends: []", Spec: one("group: global/networkEndpointGroups/a"), Errs: invalid("healthChecks")},
		{Name: "a group needs a health check", Spec: "healthChecks: []", Errs: invalid("healthChecks")},
		{Name: "failover is for passthrough", Spec: one(groupA + ", failover: true"), Errs: invalid(atA + ".failover")},

		{Name: "a drained backend stays drained", Current: "backends: [" + utilizationA + ", " + drainedB + "]", Spec: one(groupA + ", maxUtilization: 0.5"),
			Want: patch("backends: [{" + groupA + ", balancingMode: UTILIZATION, maxUtilization: 0.5, capacityScaler: 1}, " + drainedB + "]")},
		{Name: "draining again is no change", Current: "backends: [" + utilizationA + ", " + drainedB + "]", Spec: one(groupB + ", capacityScaler: 0")},
		{Name: "the only backend cannot be drained", Spec: one(groupA + ", capacityScaler: 0"), Errs: invalid("backends")},
		{Name: "nor the live one removed", Current: "backends: [" + utilizationA + ", " + drainedB + "]", Spec: one(groupA + ", remove: true"), Errs: invalid("backends")},
		{Name: "nor given no utilization", Spec: one(groupA + ", maxUtilization: 0"), Errs: invalid("backends")},
		{Name: "a new backend may name only its scaler", Spec: one(groupB + ", capacityScaler: 0.5"),
			Want: patch("backends: [" + utilizationA + ", {" + groupB + ", capacityScaler: 0.5}]"), Warns: list{atB + ".group"}},
		{Name: "a scaler below 0.1", Spec: one(groupA + ", capacityScaler: 0.05"), Errs: invalid(atA + ".capacityScaler")},
		{Name: "draining a stranger does not add it", Spec: one(groupB + ", capacityScaler: 0"), Errs: invalid(atB + ".group")},
		{Name: "removing a stranger is no change", Spec: one(groupB + ", remove: true")},
		{Name: "a zero target survives", Current: "backends: [" + rateNEG + ", {" + negB + ", balancingMode: RATE, maxRatePerEndpoint: 0, capacityScaler: 1}]",
			Spec: one(negA + ", capacityScaler: 0.5"), Want: patch("backends: [{" + negA + ", balancingMode: RATE, maxRatePerEndpoint: 80, capacityScaler: 0.5}, {" +
				negB + ", balancingMode: RATE, maxRatePerEndpoint: 0, capacityScaler: 1}]")},
		{Name: "as the member that the Spec names", Current: "backends: [" + rateNEG + ", {" + negB + ", balancingMode: RATE, maxRate: 0, capacityScaler: 1}]",
			Spec: "backends: [{" + negA + ", capacityScaler: 0.5}, {" + negB + ", maxRate: 0}]",
			Want: patch("backends: [{" + negA + ", balancingMode: RATE, maxRatePerEndpoint: 80, capacityScaler: 0.5}, {" + negB + ", balancingMode: RATE, maxRate: 0, capacityScaler: 1}]")},
	})
	const ha = passthrough + ", healthChecks: null, connectionDraining: null, haPolicy: {leader: {backendGroup: '~/zones/z/networkEndpointGroups/a'}}"
	regionalSuite.Run(t, cases{
		{Name: "passthrough gets no scaler", Current: passthrough, Spec: one(negB + ", capacityScaler: 1, failover: true"),
			Want: patch("backends: [{" + negA + ", balancingMode: CONNECTION}, {" + negB + ", failover: true}]"), Warns: list{"backends[zones/z/networkEndpointGroups/b].capacityScaler"}},
		{Name: "passthrough cannot drain", Current: passthrough, Spec: one(negA + ", capacityScaler: 0"), Errs: invalid(atNEG + ".capacityScaler")},
		{Name: "passthrough takes no target", Current: passthrough, Spec: one(negA + ", balancingMode: CONNECTION, maxConnections: 5"), Errs: invalid(atNEG + ".maxConnections")},
		{Name: "a regional scheme is immutable", Current: regional + "backends: []", Spec: "loadBalancingScheme: INTERNAL_MANAGED", Errs: list{"immutable loadBalancingScheme"}},
		{Name: "INTERNAL is regional", Current: "backends: []", Spec: "loadBalancingScheme: INTERNAL, protocol: TCP", Errs: invalid("loadBalancingScheme")},
		{Name: "an edge policy is global", Current: passthrough, Spec: "edgeSecurityPolicy: global/securityPolicies/e", Errs: invalid("edgeSecurityPolicy")},
		{Name: "5-tuple tracking drops the idle timeout", Current: passthrough + ", sessionAffinity: CLIENT_IP, connectionTrackingPolicy: {trackingMode: PER_SESSION, idleTimeoutSec: 900}",
			Spec: "sessionAffinity: NONE", Want: patch("sessionAffinity: NONE, connectionTrackingPolicy: {idleTimeoutSec: null}")},
		{Name: "subsetting goes off by NONE", Current: passthrough + ", subsetting: {policy: CONSISTENT_HASH_SUBSETTING}", Spec: "subsetting: null",
			Want: patch("subsetting: {policy: NONE}"), Warns: list{"subsetting"}},
		{Name: "subsetting needs no affinity", Current: passthrough + ", sessionAffinity: CLIENT_IP", Spec: "subsetting: {policy: CONSISTENT_HASH_SUBSETTING}", Errs: invalid("subsetting")},
		{Name: "haPolicy stays", Current: ha, Spec: "haPolicy: null, healthChecks: [global/healthChecks/a]", Errs: list{"immutable haPolicy"}},
		{Name: "so does fastIPMove", Current: ha, Spec: "haPolicy: {fastIPMove: GARP_RA}", Errs: list{"immutable haPolicy.fastIPMove"}},
		{Name: "and the leader's backend", Current: ha, Spec: one(negA + ", remove: true"), Errs: invalid("haPolicy.leader.backendGroup")},
		{Name: "haPolicy excludes affinity", Current: ha, Spec: "sessionAffinity: CLIENT_IP", Errs: invalid("sessionAffinity")},
	})
}

func TestDependentFields(t *testing.T) {
	const logging = "logConfig: {enable: true, sampleRate: 0.5, optionalMode: CUSTOM, optionalFields: [tls.protocol]}"
	const classic = "loadBalancingScheme: EXTERNAL"
	const hashing = "backends: [" + rateA + "], sessionAffinity: HEADER_FIELD, consistentHash: {httpHeaderName: x}"
	suite.Run(t, cases{
		{Name: "a TTL of zero", Current: cdn, Spec: "cdnPolicy: {clientTtl: 0}", Want: patch("cdnPolicy: {clientTtl: 0}")},
		{Name: "USE_ORIGIN_HEADERS", Current: cdn, Spec: "cdnPolicy: {cacheMode: USE_ORIGIN_HEADERS}",
			Want: patch("cdnPolicy: {cacheMode: USE_ORIGIN_HEADERS, clientTtl: null, defaultTtl: null, maxTtl: null}")},
		{Name: "FORCE_CACHE_ALL", Current: cdn, Spec: "cdnPolicy: {cacheMode: FORCE_CACHE_ALL}", Want: patch("cdnPolicy: {cacheMode: FORCE_CACHE_ALL, maxTtl: null}")},
		{Name: "zeros on entering a caching mode", Current: "cdnPolicy: {cacheMode: USE_ORIGIN_HEADERS}", Spec: "cdnPolicy: {cacheMode: CACHE_ALL_STATIC, defaultTtl: 0}",
			Want: patch("cdnPolicy: {cacheMode: CACHE_ALL_STATIC, defaultTtl: 0}")},
		{Name: "zeros in a new policy", Spec: "enableCDN: true, cdnPolicy: {requestCoalescing: false, serveWhileStale: 0}",
			Want: patch("enableCDN: true, cdnPolicy: {requestCoalescing: false, serveWhileStale: 0}")},
		{Name: "maxTtl below an inherited TTL", Current: cdn, Spec: "cdnPolicy: {maxTtl: 2000}", Errs: invalid("cdnPolicy.defaultTtl")},
		{Name: "maxTtl below the defaults", Spec: "cdnPolicy: {maxTtl: 60}", Errs: invalid("cdnPolicy.defaultTtl", "cdnPolicy.clientTtl")},
		{Name: "negative caching off", Current: cdn, Spec: "cdnPolicy: {negativeCaching: false}", Want: patch("cdnPolicy: {negativeCaching: false, negativeCachingPolicy: []}")},
		{Name: "a negative TTL of zero", Current: cdn, Spec: "cdnPolicy: {negativeCachingPolicy: [{code: 410}, {code: 404, ttl: 0}]}",
			Want: patch("cdnPolicy: {negativeCachingPolicy: [{code: 410, ttl: 0}, {code: 404, ttl: 0}]}")},
		{Name: "a code that cannot be cached", Current: cdn, Spec: "cdnPolicy: {negativeCachingPolicy: [{code: 500}]}", Errs: invalid("cdnPolicy.negativeCachingPolicy[500].code")},
		{Name: "query strings off", Current: cdn, Spec: "cdnPolicy: {cacheKeyPolicy: {includeQueryString: false}}",
			Want: patch("cdnPolicy: {cacheKeyPolicy: {includeQueryString: false, queryStringWhitelist: []}}")},
		{Name: "one query list displaces the other", Current: cdn, Spec: "cdnPolicy: {cacheKeyPolicy: {queryStringBlacklist: [c]}}",
			Want: patch("cdnPolicy: {cacheKeyPolicy: {queryStringBlacklist: [c], queryStringWhitelist: []}}")},
		{Name: "a new cache key keeps its flags", Spec: "cdnPolicy: {cacheKeyPolicy: {includeHost: false}}",
			Want: patch("cdnPolicy: {cacheKeyPolicy: {includeHost: false, includeProtocol: true, includeQueryString: true}}")},
		{Name: "signed URL keys have their own methods", Spec: "cdnPolicy: {signedUrlKeyNames: [k]}", Errs: invalid("cdnPolicy.signedUrlKeyNames")},
		{Name: "and outlive a null policy", Current: "cdnPolicy: {signedUrlKeyNames: [k], signedUrlCacheMaxAgeSec: '5'}", Spec: "cdnPolicy: null",
			Want: patch("cdnPolicy: {signedUrlCacheMaxAgeSec: null}")},

		{Name: "logging off", Current: logging, Spec: "logConfig: {enable: false}",
			Want: patch("logConfig: {enable: false, sampleRate: null, optionalMode: null, optionalFields: []}")},
		{Name: "logging on with no samples", Current: "logConfig: {enable: false, sampleRate: 0}", Spec: "logConfig: {enable: true, sampleRate: 0}",
			Want: patch("logConfig: {enable: true, sampleRate: 0}")},
		{Name: "optional fields need CUSTOM", Current: logging, Spec: "logConfig: {optionalMode: INCLUDE_ALL_OPTIONAL}",
			Want: patch("logConfig: {optionalMode: INCLUDE_ALL_OPTIONAL, optionalFields: []}")},
		{Name: "leaving RING_HASH", Current: hashing + ", localityLbPolicy: RING_HASH", Spec: "localityLbPolicy: RANDOM", Want: patch("localityLbPolicy: RANDOM, consistentHash: null")},
		{Name: "leaving the MAGLEV that affinity implies", Current: hashing, Spec: "sessionAffinity: NONE", Want: patch("sessionAffinity: NONE, consistentHash: null")},
		{Name: "ROUND_ROBIN is sent once it is no default", Current: "backends: [" + rateA + "]", Spec: "sessionAffinity: CLIENT_IP, localityLbPolicy: ROUND_ROBIN",
			Want: patch("sessionAffinity: CLIENT_IP, localityLbPolicy: ROUND_ROBIN")},
		{Name: "and so is its null", Current: "backends: [" + rateA + "], localityLbPolicy: ROUND_ROBIN", Spec: "sessionAffinity: CLIENT_IP, localityLbPolicy: null",
			Want: patch("sessionAffinity: CLIENT_IP, localityLbPolicy: null")},
		{Name: "affinity beside UTILIZATION is a warning", Spec: "sessionAffinity: CLIENT_IP", Want: patch("sessionAffinity: CLIENT_IP"), Warns: list{"sessionAffinity"}},
		{Name: "a strong cookie is required", Spec: "sessionAffinity: STRONG_COOKIE_AFFINITY", Errs: invalid("strongSessionAffinityCookie")},
		{Name: "and dropped", Current: "sessionAffinity: STRONG_COOKIE_AFFINITY, strongSessionAffinityCookie: {name: c}", Spec: "sessionAffinity: NONE",
			Want: patch("sessionAffinity: NONE, strongSessionAffinityCookie: null")},
		{Name: "plain HTTP drops TLS", Current: "tlsSettings: {sni: a}", Spec: "protocol: HTTP", Want: patch("protocol: HTTP, tlsSettings: null"), Warns: list{"protocol"}},
		{Name: "an identity displaces the SNI", Current: "tlsSettings: {sni: a}", Spec: "tlsSettings: {identity: i}", Want: patch("tlsSettings: {identity: i, sni: null}")},
		{Name: "an SNI displaces the identity and its config", Current: "tlsSettings: {identity: i, authenticationConfig: c}", Spec: "tlsSettings: {sni: a}",
			Want: patch("tlsSettings: {sni: a, identity: null, authenticationConfig: null}")},
		{Name: "outlier enforcing off", Current: "outlierDetection: {consecutiveErrors: 3}", Spec: "outlierDetection: {enforcingSuccessRate: 0}",
			Want: patch("outlierDetection: {enforcingSuccessRate: 0}"), Ambiguous: "outlierDetection.enforcingSuccessRate"},
		{Name: "a lost zero decides nothing beside a change", Current: "outlierDetection: {consecutiveErrors: 3}", Spec: "outlierDetection: {enforcingSuccessRate: 0, consecutiveErrors: 4}",
			Want: patch("outlierDetection: {enforcingSuccessRate: 0, consecutiveErrors: 4}")},
		{Name: "no retries", Current: "circuitBreakers: {maxRetries: 3}", Spec: "circuitBreakers: {maxRetries: 0}", Want: patch("circuitBreakers: {maxRetries: 0}")},
		{Name: "a header twice", Spec: "customRequestHeaders: ['X-A:1', 'x-a:2']", Errs: invalid("customRequestHeaders")},
		{Name: "bindings exclude backends", Spec: "serviceBindings: [projects/demo/locations/global/serviceBindings/b]", Errs: invalid("serviceBindings")},

		{Name: "a migration starts with PREPARE", Current: classic, Spec: "externalManagedMigrationState: TEST_ALL_TRAFFIC", Errs: invalid("externalManagedMigrationState")},
		{Name: "the scheme waits for it", Current: classic, Spec: "loadBalancingScheme: EXTERNAL_MANAGED", Errs: invalid("loadBalancingScheme")},
		{Name: "the percentage goes with its state", Current: classic + ", externalManagedMigrationState: TEST_BY_PERCENTAGE, externalManagedMigrationTestingPercentage: 10",
			Spec: "externalManagedMigrationState: TEST_ALL_TRAFFIC", Want: patch("externalManagedMigrationState: TEST_ALL_TRAFFIC, externalManagedMigrationTestingPercentage: null")},
		{Name: "going back takes the state", Spec: classic, Errs: invalid("loadBalancingScheme")},
		{Name: "and sends it", Current: "externalManagedMigrationState: TEST_ALL_TRAFFIC", Spec: classic, Want: patch(classic + ", externalManagedMigrationState: TEST_ALL_TRAFFIC")},
	})
}

func TestSecrets(t *testing.T) {
	suite.Run(t, cases{
		{Name: "a secret meets its hash", Current: withIAP, Spec: "iap: {oauth2ClientId: id-1, oauth2ClientSecret: secret-1}"},
		{Name: "a new secret goes with its ID", Current: withIAP, Spec: "iap: {oauth2ClientSecret: secret-2}",
			Want: patch("iap: {enabled: true, oauth2ClientId: id-1, oauth2ClientSecret: secret-2}")},
		{Name: "a new ID needs its secret", Current: withIAP, Spec: "iap: {oauth2ClientId: id-2}", Errs: invalid("iap.oauth2ClientSecret")},
		{Name: "a toggle goes alone", Current: withIAP, Spec: "iap: {enabled: false}", Want: patch("iap: {enabled: false}")},
		{Name: "a space brings back Google's client", Current: withIAP, Spec: "iap: {oauth2ClientId: null}", Want: patch("iap: {enabled: true, oauth2ClientId: ' ', oauth2ClientSecret: ' '}")},
		{Name: "null turns IAP off", Current: withIAP, Spec: "iap: null", Want: patch("iap: {enabled: false, oauth2ClientId: ' ', oauth2ClientSecret: ' '}")},
		{Name: "IAP excludes CDN", Current: cdn, Spec: "iap: {enabled: true}", Errs: invalid("iap.enabled")},
		{Name: "the AWS key is no endless diff", Current: withAWS, Spec: "securitySettings: {awsV4Authentication: {accessKey: secret-1}}"},
		{Name: "it goes with a new version", Current: withAWS, Spec: "securitySettings: {awsV4Authentication: {accessKey: secret-2, accessKeyVersion: v2}}",
			Want: patch("securitySettings: {awsV4Authentication: {accessKey: secret-2, accessKeyVersion: v2}}")},
		{Name: "or when LastApplied has another", Current: withAWS, Spec: "securitySettings: {awsV4Authentication: {accessKey: secret-2}}",
			Last: "securitySettings: {awsV4Authentication: {accessKey: secret-1}}", Want: patch("securitySettings: {awsV4Authentication: {accessKey: secret-2}}")},
	})
}

func TestCreate(t *testing.T) {
	suite.Run(t, cases{
		{Name: "zeros, links and policies", Create: true,
			Spec: "id: 5, enableCDN: false, securityPolicy: global/securityPolicies/waf, healthChecks: [global/healthChecks/web], params: {resourceManagerTags: {a: b}}, backends: [" + rateA + ", " + drainedB + "]",
			Want: list{
				"insert: {enableCDN: false, healthChecks: ['~/global/healthChecks/web'], params: {resourceManagerTags: {a: b}}, backends: [" + rateA + ", " + drainedB + "]}",
				"setSecurityPolicy: {securityPolicy: '~/global/securityPolicies/waf'}",
			}},
		{Name: "the same rules", Create: true, Spec: "timeoutSec: 0, backends: [" + staleA + "]", Errs: invalid(atA+".maxUtilization", "timeoutSec", "healthChecks")},
	})
}

func TestLastAppliedTakesADurationAsOneValue(t *testing.T) {
	const last = "maxStreamDuration: {seconds: 5, nanos: 500000000}"
	suite.Run(t, cases{
		{Name: "as applied", Current: "maxStreamDuration: {seconds: '5', nanos: 500000000}", Last: last, Want: list{"patch: {maxStreamDuration: null}"}},
		{Name: "rounded since", Current: "maxStreamDuration: {seconds: '5'}", Last: last},
	})
}
