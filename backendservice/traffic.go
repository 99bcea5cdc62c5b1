package backendservice

import (
	"slices"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/engine"
)

type (
	tracking       = compute.BackendServiceConnectionTrackingPolicy
	outliers       = compute.OutlierDetection
	localityPolicy = compute.BackendServiceLocalityLoadBalancingPolicyConfig
)

const defaultEjectionTime, defaultSweepInterval seconds = 30, 1

var (
	trackingDefaults = values{"trackingMode": "PER_CONNECTION", "connectionPersistenceOnUnhealthyBackends": "DEFAULT_FOR_PROTOCOL"}
	outlierDefaults  = values{
		"consecutiveErrors": 5, "consecutiveGatewayFailure": 3, "enforcingConsecutiveGatewayFailure": 100, "enforcingSuccessRate": 100,
		"maxEjectionPercent": 50, "successRateMinimumHosts": 5, "successRateRequestVolume": 100, "successRateStdevFactor": 1900,
	}
)

func trafficRules() []engine.Table {
	outlierZeros := zeros[outliers]{}
	for name := range outlierDefaults {
		outlierZeros[name] = engine.Lost
	}
	return []engine.Table{
		rules[compute.ConnectionDraining]{Ranges: ranges{"drainingTimeoutSec": {0, 3600}}},
		// The server has refused a false that changed nothing.
		rules[compute.BackendServiceFailoverPolicy]{Top: true, Ranges: ranges{"failoverRatio": ratio}},
		rules[compute.BackendServiceNetworkPassThroughLbTrafficPolicyZonalAffinity]{
			Ranges:   ranges{"spilloverRatio": ratio},
			Defaults: values{"spillover": "ZONAL_AFFINITY_DISABLED"},
		},
		rules[tracking]{
			Ranges:   ranges{"idleTimeoutSec": {0, 16 * 60 * 60}},
			Defaults: trackingDefaults,
			Filled: values{"idleTimeoutSec": func(s *service, p *tracking) bool {
				return p.IdleTimeoutSec == internalIdleTimeout || p.IdleTimeoutSec == defaultIdleTimeout(s)
			}},
			Check: checkTracking,
		},
		rules[compute.Subsetting]{ClearsByMember: true, Defaults: values{"policy": "NONE"}, Resets: values{"policy": "NONE"}},
		rules[localityPolicy]{OneOf: [][]string{{"policy", "customPolicy"}}},
		rules[compute.ConsistentHashLoadBalancerSettings]{
			Defaults: values{"minimumRingSize": 1024},
			Zeros:    engine.Each[engine.Zero[service, compute.ConsistentHashLoadBalancerSettings]](engine.LowRisk, "minimumRingSize"),
		},
		rules[compute.CircuitBreakers]{
			Defaults: values{"maxRetries": 1},
			Zeros: engine.Each[engine.Zero[service, compute.CircuitBreakers]](engine.Lost,
				"maxConnections", "maxPendingRequests", "maxRequests", "maxRequestsPerConnection", "maxRetries"),
		},
		rules[outliers]{
			Distinct: true,
			Defaults: outlierDefaults,
			Filled: values{
				"baseEjectionTime": func(_ *service, d *outliers) bool {
					return lasts(d.BaseEjectionTime, defaultEjectionTime)
				},
				"interval": func(_ *service, d *outliers) bool { return lasts(d.Interval, defaultSweepInterval) },
			},
			Zeros: outlierZeros,
			Ranges: engine.Each([2]float64{0, 100},
				"enforcingConsecutiveErrors", "enforcingConsecutiveGatewayFailure", "enforcingSuccessRate", "maxEjectionPercent"),
			Check: checkOutliers,
		},
	}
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

func checkTracking(o object[tracking]) {
	const idle = "idleTimeoutSec"
	s := o.Root()
	if o.Was().IdleTimeoutSec != 0 || o.Now().IdleTimeoutSec != defaultIdleTimeout(s) {
		return
	}
	if hasFixedIdleTimeout(s, o.Now()) {
		o.Revert(idle) // It is in force, yet cannot be sent.
	}
	if !o.Creating() {
		revertDefaults(o, trackingDefaults, values{idle: defaultIdleTimeout(s), "enableStrongAffinity": false})
	}
}

func checkOutliers(o object[outliers]) {
	if o.IsNew() || !o.Changed("baseEjectionTime", "interval") {
		return
	}
	others := values{"baseEjectionTime": defaultEjectionTime, "interval": defaultSweepInterval, "enforcingConsecutiveErrors": 0}
	if field := revertDefaults(o, outlierDefaults, others); field != "" {
		o.Failf(gcpupdate.ErrAmbiguous, field, "the current state does not show whether this is zero or absent: read it with Client.Get")
	}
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
			o.Errorf(field, "the name of item %d is longer than 256 characters", i)
		default:
			names = append(names, p.CustomPolicy.Name)
		}
	}
	if name, ok := repeated(names, func(name string) string { return name }); ok {
		o.Errorf(field, "has the policy %q twice", name)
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
