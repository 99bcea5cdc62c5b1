package backendservice

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

func TestMisfitsWarn(t *testing.T) {
	const (
		managed, classic, tcp = "backends: [" + rateA + "]", "loadBalancingScheme: EXTERNAL, backends: [" + rateA + "]", "protocol: TCP, backends: []"
		mesh                  = "loadBalancingScheme: INTERNAL_SELF_MANAGED, backends: [" + rateA + "]"
		internal              = passthrough + ", port: null, portName: null"
		external              = regional + "loadBalancingScheme: EXTERNAL, protocol: TCP, backends: []"
		global                = "loadBalancingScheme: EXTERNAL_PASSTHROUGH, protocol: UNSPECIFIED, backends: [{group: '~/zones/r1-a/instanceGroups/a', capacityScaler: 1}]"
		perSession            = ", sessionAffinity: CLIENT_IP, connectionTrackingPolicy: {trackingMode: PER_SESSION}"
		lbPolicy              = "serviceLbPolicy: projects/demo/locations/global/serviceLbPolicies/p"
	)
	for _, test := range []struct{ path, spec, fits, misfits string }{
		{"failoverPolicy", "failoverPolicy: {failoverRatio: 0.5}", regional + "loadBalancingScheme: INTERNAL, protocol: TCP, backends: [{" + negA + ", failover: true}]", managed},
		{"failoverPolicy", "failoverPolicy: {dropTrafficIfUnhealthy: true}", "", internal},
		{"connectionTrackingPolicy", "connectionTrackingPolicy: {trackingMode: PER_SESSION}", internal, managed},
		{"connectionTrackingPolicy.enableStrongAffinity", "connectionTrackingPolicy: {enableStrongAffinity: true}", external, internal},
		{"connectionTrackingPolicy.idleTimeoutSec", "connectionTrackingPolicy: {idleTimeoutSec: 90}", external + perSession, internal + perSession},
		{"networkPassThroughLbTrafficPolicy", "networkPassThroughLbTrafficPolicy: {zonalAffinity: {spillover: ZONAL_AFFINITY_STAY_WITHIN_ZONE}}", internal, tcp},
		{"enableCDN", "enableCDN: true", classic, mesh},
		{"cdnPolicy", "cdnPolicy: {clientTtl: 5}", managed, tcp},
		{"compressionMode", "compressionMode: AUTOMATIC", managed, mesh},
		{"edgeSecurityPolicy", edge, classic, tcp},
		{"securityPolicy", waf, external, internal},
		{"iap.enabled", iapOn, managed, internal},
		{"portName", "portName: web", tcp, internal},
		{"port", "port: 80", external, internal},
		{"customRequestHeaders", "customRequestHeaders: ['a:b']", classic, tcp},
		{"circuitBreakers", "circuitBreakers: {maxRequests: 5}", managed, classic},
		{"outlierDetection", "outlierDetection: {}", mesh, classic},
		{"ipAddressSelectionPolicy", "ipAddressSelectionPolicy: PREFER_IPV6", managed, classic},
		{"maxStreamDuration", "maxStreamDuration: {seconds: 5}", mesh, managed},
		{"securitySettings.clientTlsPolicy", "securitySettings: {clientTlsPolicy: projects/demo/locations/global/clientTlsPolicies/p}", mesh, managed},
		{"serviceLbPolicy", lbPolicy, managed, classic},
		{"serviceLbPolicy", lbPolicy, mesh, regional + managed},
		{"localityLbPolicy", "localityLbPolicy: WEIGHTED_MAGLEV", external, managed},
		{"localityLbPolicy", "localityLbPolicy: LEAST_REQUEST", managed, internal},
		{"localityLbPolicies", "localityLbPolicies: [{policy: {name: ROUND_ROBIN}}]", mesh, managed},
		{"customMetrics", "customMetrics: [{name: m}]", managed + ", localityLbPolicy: WEIGHTED_ROUND_ROBIN", managed},
		{"customMetrics[M].name", "customMetrics: [{name: M}]", "", managed + ", localityLbPolicy: WEIGHTED_ROUND_ROBIN"},
		{"sessionAffinity", "sessionAffinity: GENERATED_COOKIE", classic, internal},
		{"sessionAffinity", "sessionAffinity: HEADER_FIELD", managed, classic},
		{"sessionAffinity", "sessionAffinity: CLIENT_IP_NO_DESTINATION", internal, external},
		{"affinityCookieTtlSec", "affinityCookieTtlSec: 5", managed + ", sessionAffinity: GENERATED_COOKIE", managed},
		{"consistentHash.httpHeaderName", "consistentHash: {httpHeaderName: x}", managed + ", sessionAffinity: HEADER_FIELD", managed + ", sessionAffinity: CLIENT_IP"},
		{"subsetting", "subsetting: {policy: CONSISTENT_HASH_SUBSETTING}", "", managed},
		{"backends", "backends: [{group: zones/r1-b/instanceGroups/b, preference: PREFERRED}]", managed, global},
	} {
		t.Run(test.spec, func(t *testing.T) {
			warned := func(state, spec string) (count int) {
				for _, w := range plantest.Must(Build(suite.Current(state), suite.Spec(spec))).Warnings() {
					if w.Path == test.path {
						count++
					}
				}
				return count
			}
			if warned(test.misfits, test.spec) == 0 {
				t.Errorf("no warning of %s", test.path)
			}
			if test.fits != "" && warned(test.fits, test.spec) > 0 {
				t.Errorf("a warning of %s where it fits", test.path)
			}
			current := suite.Current(test.misfits)
			misfit := plantest.Must(plantest.Must(Build(current, suite.Spec(test.spec))).Predict(current))
			if got := plantest.Must(Build(misfit, suite.Spec("description: x"))).Warnings(); len(got) > 0 {
				t.Errorf("an edit elsewhere warns: %v", got)
			}
		})
	}
}

func TestLeavingNoBackendWarns(t *testing.T) {
	none, warning := patch("backends: []"), list{"backends"}
	suite.Run(t, cases{
		{Name: "by removal", Spec: "backends: [{" + groupA + ", remove: true}]", Want: none, Warns: warning},
		{Name: "by null", Spec: "backends: null", Want: none, Warns: warning},
		{Name: "by Prune", Spec: "backends: []", Prune: list{"backends"}, Want: none, Warns: warning},
		{Name: "by LastApplied", Last: "backends: [" + utilizationA + "]", Want: none, Warns: warning},
		{Name: "not if there was none", Current: "backends: []", Spec: "timeoutSec: 5", Want: patch("timeoutSec: 5")},
		{Name: "nor for a new service", Create: true, Spec: "timeoutSec: 5", Want: list{"insert: {timeoutSec: 5}"}},
	})
}

func TestOnlyWhatIsCertainIsRefused(t *testing.T) {
	const (
		inFlight = "{" + regionalMIG + ", balancingMode: IN_FLIGHT, maxInFlightRequests: 5, trafficDuration: LONG}"
		longTCP  = "{" + groupA + ", maxInFlightRequestsPerInstance: 5, trafficDuration: LONG}"
		atMIG    = "backends[regions/r/instanceGroups/a]"
		tls      = "tlsSettings.authenticationConfig"
	)
	suite.Run(t, cases{
		{Name: "IN_FLIGHT for a regional group of a TCP proxy", Current: "protocol: TCP, backends: []", Spec: "backends: [" + inFlight + "]",
			Want: patch("backends: [" + inFlight + "]"), Warns: list{atMIG + ".trafficDuration", atMIG + ".maxInFlightRequests"}},
		{Name: "an in-flight target under UTILIZATION there", Current: "protocol: TCP, backends: []", Spec: "backends: [" + longTCP + "]",
			Want: patch("backends: [" + longTCP + "]"), Warns: list{atA + ".trafficDuration"}},
		{Name: "an IAP secret beside a blank ID", Spec: "iap: {enabled: true, oauth2ClientId: ' ', oauth2ClientSecret: secret-1}",
			Want: patch("iap: {enabled: true, oauth2ClientId: ' ', oauth2ClientSecret: secret-1}"), Warns: list{"iap.oauth2ClientId"}},
		{Name: "but not without one", Spec: "iap: {enabled: true, oauth2ClientSecret: secret-1}", Errs: invalid("iap.oauth2ClientId")},
		{Name: "an export with an identity", Spec: "tlsSettings: {identity: i, authenticationConfig: c}", Want: patch("tlsSettings: {identity: i}"), Warns: list{tls}},
		{Name: "of another service", Current: "tlsSettings: {identity: i, authenticationConfig: c}", Spec: "tlsSettings: {identity: i, authenticationConfig: d}", Warns: list{tls}},
		{Name: "with the identity edited", Current: "tlsSettings: {identity: i, authenticationConfig: c}", Spec: "tlsSettings: {identity: j, authenticationConfig: c}",
			Want: patch("tlsSettings: {identity: j, authenticationConfig: null}"), Warns: list{tls}},
		{Name: "a config alone displaces the identity", Current: "tlsSettings: {identity: i, authenticationConfig: c}", Spec: "tlsSettings: {authenticationConfig: d}",
			Want: patch("tlsSettings: {identity: null, authenticationConfig: d}")},
		{Name: "a locality policy twice", Spec: "localityLbPolicies: [{policy: {name: RANDOM}}, {policy: {name: RANDOM}}]", Errs: invalid("localityLbPolicies")},
	})
	regionalSuite.Run(t, cases{
		{Name: "HTTP on an internal passthrough service", Current: passthrough, Spec: "protocol: HTTP", Errs: invalid("protocol")},
		{Name: "an idle timeout above 16 hours", Current: passthrough + ", sessionAffinity: CLIENT_IP",
			Spec: "connectionTrackingPolicy: {trackingMode: PER_SESSION, idleTimeoutSec: 57601}", Errs: invalid("connectionTrackingPolicy.idleTimeoutSec")},
	})
}

func TestOverrulePeers(t *testing.T) {
	peer := suite.Current("selfLink: '~/global/backendServices/peer'")
	b := Builder{Peers: []*service{peer}, Overrule: list{"backends"}}
	p := plantest.Must(b.Build(suite.Current(""), suite.Spec("backends: ["+rateA+"]")))
	if diff := cmp.Diff(plantest.Doc("fingerprint: abc=, backends: ["+rateA+"]"), plantest.Wire(p.Patch())); diff != "" || len(p.Warnings()) != 1 {
		t.Errorf("want one warning and the patch (-want +got):\n%s%s", diff, p)
	}
}
