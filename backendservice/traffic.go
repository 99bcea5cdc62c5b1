package backendservice

import (
	"slices"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate/internal/schema"
)

type (
	tracking       = compute.BackendServiceConnectionTrackingPolicy
	outliers       = compute.OutlierDetection
	localityPolicy = compute.BackendServiceLocalityLoadBalancingPolicyConfig
)

func trafficTables() []schema.Table {
	return []schema.Table{
		schema.For(trackingRules),
		schema.For(outlierRules),
		schema.For(func(t rules[compute.ConnectionDraining]) { t.Field("drainingTimeoutSec").Range(0, 3600) }),
		schema.For(func(t rules[compute.BackendServiceFailoverPolicy]) {
			t.Shape(schema.Top) // The server has refused a false that changed nothing.
			t.Field("failoverRatio").Range(0, 1)
		}),
		schema.For(func(t rules[compute.BackendServiceNetworkPassThroughLbTrafficPolicyZonalAffinity]) {
			t.Field("spillover").Default("ZONAL_AFFINITY_DISABLED")
			t.Field("spilloverRatio").Range(0, 1)
		}),
		schema.For(func(t rules[compute.Subsetting]) {
			t.ClearsByMember()
			t.Field("policy").Default("NONE").ClearedBy("NONE")
		}),
		schema.For(func(t rules[localityPolicy]) { t.OneOf("policy", "customPolicy") }),
		schema.For(func(t rules[compute.ConsistentHashLoadBalancerSettings]) {
			t.Field("minimumRingSize").Default(1024).Zero(schema.LostMinor)
		}),
		schema.For(func(t rules[compute.CircuitBreakers]) {
			t.Field("maxConnections", "maxPendingRequests", "maxRequests", "maxRequestsPerConnection").Zero(schema.Lost)
			t.Field("maxRetries").Default(1).Zero(schema.Lost)
		}),
	}
}

func outlierRules(t rules[outliers]) {
	lasting := func(seconds int64) func(*service, *outliers) any {
		return func(*service, *outliers) any { return &compute.Duration{Seconds: seconds} }
	}
	t.Shape(schema.Distinct)
	t.Field("baseEjectionTime").DefaultFor(lasting(30)).Note("It defaults to 30 seconds.")
	t.Field("interval").DefaultFor(lasting(1)).Note("It defaults to 1 second.")
	t.Field("consecutiveErrors", "successRateMinimumHosts").Default(5).Zero(schema.Lost)
	t.Field("consecutiveGatewayFailure").Default(3).Zero(schema.Lost)
	t.Field("enforcingConsecutiveErrors").Range(0, 100)
	t.Field("enforcingConsecutiveGatewayFailure", "enforcingSuccessRate").Default(100).Range(0, 100).Zero(schema.Lost)
	t.Field("maxEjectionPercent").Default(50).Range(0, 100).Zero(schema.Lost)
	t.Field("successRateRequestVolume").Default(100).Zero(schema.Lost)
	t.Field("successRateStdevFactor").Default(1900).Zero(schema.Lost)
}

func trackingRules(t rules[tracking]) {
	t.Field("trackingMode").Default("PER_CONNECTION")
	t.Field("connectionPersistenceOnUnhealthyBackends").Default("DEFAULT_FOR_PROTOCOL")
	t.Field("idleTimeoutSec").Range(0, 16*60*60).
		DefaultFor(func(s *service, _ *tracking) any { return defaultIdleTimeout(s) }).
		FilledIf(func(_ *service, p *tracking) bool { return p.IdleTimeoutSec == internalIdleTimeout })
	t.Complete(func(o editor[tracking]) {
		spelledOut := o.Was().IdleTimeoutSec == 0 && o.Now().IdleTimeoutSec == internalIdleTimeout
		if spelledOut && hasFixedIdleTimeout(o.Root(), o.Now()) {
			o.Revert("idleTimeoutSec") // It is in force, yet cannot be sent.
		}
	})
}

// internalIdleTimeout is both the default and the least idle timeout of an internal passthrough load balancer.
const internalIdleTimeout = 600

func defaultIdleTimeout(s *service) int64 {
	if isInternalPassthrough(s) {
		return internalIdleTimeout
	}
	return 60
}

// hasFixedIdleTimeout reports whether an internal service tracks connections by 5-tuple.
func hasFixedIdleTimeout(s *service, p *tracking) bool {
	coarse := affinityIs(s, "CLIENT_IP", "CLIENT_IP_PROTO", "CLIENT_IP_NO_DESTINATION") && p.TrackingMode == "PER_SESSION"
	return isInternalPassthrough(s) && !coarse
}

func checkLocalityPolicies(o object[service]) {
	const field = "localityLbPolicies"
	if !o.Changed(field) {
		return
	}
	var names []string
	for i, p := range o.Now().LocalityLbPolicies {
		switch {
		case p.Policy != nil:
			names = append(names, p.Policy.Name)
		case p.CustomPolicy == nil:
			o.Warnf(field, "item %d has neither a policy nor a customPolicy", i)
		case len(p.CustomPolicy.Name) > 256:
			o.Refusef(field, "the name of item %d is longer than 256 characters", i)
		default:
			names = append(names, p.CustomPolicy.Name)
		}
	}
	if name, ok := repeated(names, func(name string) string { return name }); ok {
		o.Refusef(field, "has the policy %q twice", name)
	}
}

func hasAffinity(s *service) bool { return !affinityIs(s, "", "NONE") }

func affinityIs(s *service, kinds ...string) bool { return slices.Contains(kinds, s.SessionAffinity) }

func defaultLocalityPolicy(s *service) string {
	if hasAffinity(s) || isPassthrough(s) {
		return "MAGLEV"
	}
	return "ROUND_ROBIN"
}

func subsets(s *service) bool {
	return s.Subsetting != nil && s.Subsetting.Policy != "" && s.Subsetting.Policy != "NONE"
}

func hasFailoverPolicy(s *service) bool {
	p := orEmpty(s.FailoverPolicy)
	return p.DisableConnectionDrainOnFailover || p.DropTrafficIfUnhealthy || p.FailoverRatio > 0
}

func zonalAffinityOf(s *service) *compute.BackendServiceNetworkPassThroughLbTrafficPolicyZonalAffinity {
	return orEmpty(orEmpty(s.NetworkPassThroughLbTrafficPolicy).ZonalAffinity)
}

func hasZonalAffinity(s *service) bool {
	spillover := zonalAffinityOf(s).Spillover
	return spillover != "" && spillover != "ZONAL_AFFINITY_DISABLED"
}

// orEmpty returns a block to read from, even if there is none.
func orEmpty[T any](block *T) *T {
	if block == nil {
		return new(T)
	}
	return block
}
