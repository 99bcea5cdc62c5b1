package backendservice

import (
	"fmt"
	"slices"
	"strings"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// The targets form three families of three: for the whole group, for each instance, and for each endpoint.
const (
	rateTarget       = "maxRate"
	connectionTarget = "maxConnections"
	inFlightTarget   = "maxInFlightRequests"
)

var targets = slices.Concat(familyOf(rateTarget), familyOf(connectionTarget), familyOf(inFlightTarget))

func familyOf(target string) []string {
	return []string{target, target + "PerInstance", target + "PerEndpoint"}
}

func backendTables() []schema.Table {
	return []schema.Table{
		schema.For(backendRules),
		schema.For(func(t rules[compute.BackendCustomMetric]) {
			t.Field("name").Key()
			t.Field("maxUtilization").Range(0, 1).Zero(schema.Lost)
			t.Field("dryRun").Zero(schema.Lost)
			t.Check(func(o object[compute.BackendCustomMetric]) { checkMetricName(o, o.Now().Name) })
		}),
	}
}

func backendRules(t rules[compute.Backend]) {
	in := func(mode BalancingMode) func(*compute.Backend) bool {
		return func(b *compute.Backend) bool { return BalancingMode(b.BalancingMode) == mode }
	}
	t.Field("group").Key().Text(schema.Link)
	t.Field("balancingMode").Default("UTILIZATION").Needed().
		FilledIf(func(s *service, b *compute.Backend) bool { return isPassthrough(s) && b.BalancingMode == "CONNECTION" })
	t.Field("capacityScaler").Default(1).Range(0, 1).Adjusts().Zero(scalerZero).Forbidden(whyNotHere)
	t.Field("customMetrics").Unordered().NeededIf(in(BalancingModeCustomMetrics)).Forbidden(whyNotHere)
	t.Field("failover").Forbidden(whyNotHere)
	t.Field("preference").Default("DEFAULT").Text(preference)
	t.Field("trafficDuration").Default("SHORT").NeededIf(in(BalancingModeInFlight)).Forbidden(whyNotInMode, "balancingMode")
	for _, target := range targets {
		family, _, _ := strings.Cut(target, "Per")
		t.Field(target).Yields().AdjustsAtZero().Zero(targetZero(family, target)).
			NeededIf(func(b *compute.Backend) bool { return ownTarget(BalancingMode(b.BalancingMode)) == family }).
			Forbidden(whyNotHere)
	}
	// These ask whether any target is left, so they follow the rules above.
	t.Field(targets...).Forbidden(whyNotInMode, append([]string{"balancingMode", "trafficDuration", "maxUtilization"}, targets...)...)
	t.Field("maxUtilization").Range(0, 1).AdjustsAtZero().Zero(utilizationZero).
		Forbidden(whyNotHere).Stale(whyNotInMode, append([]string{"balancingMode"}, targets...)...)
	t.OneOf(targets...)
	t.Revisit("protocol", "loadBalancingScheme")
	t.Check(checkBackend)
}

// The server stores DEFAULT for an unspecified preference.
var preference = schema.Text{Met: func(_ link.Base, want, have string) bool {
	return want == "PREFERENCE_UNSPECIFIED" && have == "DEFAULT"
}}

func isScaled(s *service, b *compute.Backend) bool {
	return kindOf(b).hasCapacity() && !isPassthrough(s)
}

func modeOf(s *service, b *compute.Backend) BalancingMode {
	switch {
	case b.BalancingMode != "":
		return BalancingMode(b.BalancingMode)
	case isPassthrough(s):
		return BalancingModeConnection
	}
	return BalancingModeUtilization
}

// ClashesWith reports whether two services cannot use these modes for the same
// instance group: UTILIZATION and CUSTOM_METRICS each mix with no other mode.
func (m BalancingMode) ClashesWith(other BalancingMode) bool {
	standsAlone := func(m BalancingMode) bool { return m == BalancingModeUtilization || m == BalancingModeCustomMetrics }
	return m != other && (standsAlone(m) || standsAlone(other))
}

// ownTarget returns the family of targets that a mode needs, or "".
func ownTarget(mode BalancingMode) string {
	switch mode {
	case BalancingModeRate:
		return rateTarget
	case BalancingModeConnection:
		return connectionTarget
	case BalancingModeInFlight:
		return inFlightTarget
	}
	return ""
}

// trafficMode returns the mode that measures the traffic of this backend, or "" if the protocol is a new one.
func trafficMode(s *service, b *compute.Backend) BalancingMode {
	if schemeOf(s) == SchemeExternalPassthrough {
		return BalancingModeRate
	}
	switch Protocol(protocolOf(s)) {
	case ProtocolTCP, ProtocolSSL:
		return BalancingModeConnection
	case ProtocolHTTP, ProtocolHTTPS, ProtocolHTTP2, ProtocolH2C, ProtocolGRPC:
		if b.TrafficDuration == "LONG" {
			return BalancingModeInFlight
		}
		return BalancingModeRate
	}
	return ""
}

// isLongTCP reports whether a backend of a TCP or SSL proxy has long requests.
// The guide counts requests in flight only for HTTP, but the server takes it here too.
func isLongTCP(s *service, b *compute.Backend) bool {
	return b.TrafficDuration == "LONG" && trafficMode(s, b) == BalancingModeConnection && isManaged(s)
}

// GET always shows the scaler of a backend that has one, so there an absent one is 0.
func scalerZero(s *service, b *compute.Backend, _ bool) schema.Presence {
	return schema.If(isScaled(s, b), schema.Present)
}

// Most backends have no maxUtilization, so refusing them all for the rare 0 would leave no use for a plain struct.
func utilizationZero(_ *service, b *compute.Backend, exact bool) schema.Presence {
	applies := b.BalancingMode == "" || b.BalancingMode == "UTILIZATION"
	return schema.If(!exact && applies, schema.Negligible)
}

// A mode that needs a target and shows none had a zero. Which of the three it
// was makes no difference to traffic, so it is the usual one unless the Spec names another.
func targetZero(family, target string) schema.Judge[service, compute.Backend] {
	return func(s *service, b *compute.Backend, exact bool) schema.Presence {
		switch {
		case ownTarget(BalancingMode(b.BalancingMode)) != family:
			return schema.Harmless
		case hasTarget(b), exact && forcesTarget(b):
			return schema.Absent
		case !isScaled(s, b):
			return schema.Harmless
		}
		usual := family + "PerInstance"
		if kindOf(b) == zonalNEG {
			usual = family + "PerEndpoint"
		}
		if target == usual && !forcesTarget(b) {
			return schema.Present
		}
		return schema.If(!exact, schema.Negligible)
	}
}

// hasTarget reports whether any target is above zero.
func hasTarget(b *compute.Backend) bool {
	return b.MaxRatePerEndpoint > 0 || b.MaxRatePerInstance > 0 || b.MaxRate > 0 ||
		b.MaxConnections > 0 || b.MaxConnectionsPerInstance > 0 || b.MaxConnectionsPerEndpoint > 0 ||
		b.MaxInFlightRequests > 0 || b.MaxInFlightRequestsPerInstance > 0 || b.MaxInFlightRequestsPerEndpoint > 0
}

// forcesTarget reports whether a target of the mode's own family is sent even when it is zero.
func forcesTarget(b *compute.Backend) bool {
	family := ownTarget(BalancingMode(b.BalancingMode))
	return family != "" && slices.ContainsFunc(b.ForceSendFields, func(name string) bool {
		return len(name) >= len(family) && strings.EqualFold(name[:len(family)], family)
	})
}

// whyNotHere gives the reasons that lie in the kind of load balancer or of group.
func whyNotHere(s *service, b *compute.Backend, field string) string {
	switch kind := kindOf(b); {
	case field == "failover":
		if !isPassthrough(s) {
			return "only a regional passthrough load balancer has failover backends"
		}
	case isPassthrough(s):
		return "a passthrough load balancer takes no capacity settings, and cannot drain a backend"
	case kind == globalNEG, kind == regionalNEG && (field != "capacityScaler" || b.CapacityScaler == 0):
		return "a serverless, internet or Private Service Connect NEG takes no capacity settings, and cannot be drained"
	case kind == zonalNEG && strings.HasSuffix(field, "PerInstance"):
		return "a NEG has no instances, so it takes " + strings.TrimSuffix(field, "PerInstance") + "PerEndpoint"
	case kind.isInstanceGroup() && strings.HasSuffix(field, "PerEndpoint"):
		return "an instance group has no endpoints, so it takes " + strings.TrimSuffix(field, "PerEndpoint") + "PerInstance"
	case kind == regionalGroup && (field == rateTarget || field == connectionTarget):
		return "a regional instance group takes no target for the whole group, only " + field + "PerInstance"
	}
	return ""
}

// whyNotInMode gives the reasons that lie in the balancing mode.
func whyNotInMode(s *service, b *compute.Backend, field string) string {
	mode := modeOf(s, b)
	family := ownTarget(mode)
	var forbidden bool
	switch {
	case field == "maxUtilization":
		forbidden = mode != BalancingModeUtilization
	case field == "trafficDuration":
		forbidden = b.TrafficDuration == "LONG" && (mode == BalancingModeRate || mode == BalancingModeConnection)
	case mode == BalancingModeUtilization || mode == BalancingModeCustomMetrics:
		family = ownTarget(trafficMode(s, b))
		if tolerated := isLongTCP(s, b) && strings.HasPrefix(field, inFlightTarget); !tolerated && !strings.HasPrefix(field, family) {
			return fmt.Sprintf("with this protocol and trafficDuration, balancingMode %s takes only a %s target", mode, family)
		}
		if !hasTarget(b) {
			return fmt.Sprintf("balancingMode %s needs no target, so a target of 0 is none", mode)
		}
	default:
		forbidden = !strings.HasPrefix(field, family)
	}
	if forbidden {
		return fmt.Sprintf("balancingMode %s does not allow it", mode)
	}
	return ""
}

// modesFor returns the modes that the service allows a backend, or nil if that is not known.
func modesFor(s *service, b *compute.Backend) []BalancingMode {
	kind, measure := kindOf(b), trafficMode(s, b)
	switch {
	case isPassthrough(s):
		return []BalancingMode{BalancingModeConnection}
	case kind == regionalNEG || kind == globalNEG:
		return []BalancingMode{BalancingModeUtilization} // They take none, yet read back and accept this one.
	case !kind.hasCapacity():
		return nil
	}
	var modes []BalancingMode
	if measure == "" {
		modes = append(modes, BalancingModeRate, BalancingModeConnection, BalancingModeInFlight)
	} else if measure != BalancingModeInFlight || schemeOf(s) != SchemeExternal {
		modes = append(modes, measure)
	}
	if isLongTCP(s, b) {
		modes = append(modes, BalancingModeInFlight)
	}
	if kind != zonalNEG {
		modes = append(modes, BalancingModeUtilization)
	}
	if schemeOf(s) != SchemeExternalPassthrough {
		modes = append(modes, BalancingModeCustomMetrics)
	}
	return modes
}

func checkBackend(o object[compute.Backend]) {
	s, b := o.Root(), o.Now()
	mode, kind := modeOf(s, b), kindOf(b)
	switch {
	case kind == groupManager && o.IsNew():
		o.Refusef("group", "links to a manager, but a backend is its group: write instanceGroups in place of instanceGroupManagers")
		return
	case !o.IsNew() || o.Creating() || !o.OnlyAdjusted():
	case o.Named("maxUtilization") || o.Named(targets...): // A capacity of 0 is one that a new backend can have.
	case b.CapacityScaler == 0:
		o.Failf(gcpupdate.ErrInvalid, "group", "is no backend of this service, so it cannot be drained or adjusted: to add it, give its balancingMode")
		return
	case kind.hasCapacity():
		o.Warnf("group", "is no backend of this service yet, and is added with the default balancingMode")
	}
	if o.Changed("capacityScaler") && b.CapacityScaler > 0 && float32(b.CapacityScaler) < 0.1 {
		o.Refusef("capacityScaler", "must be 0, or from 0.1 to 1")
	} else if o.Changed("capacityScaler") && kind == regionalNEG && o.Has("capacityScaler") && b.CapacityScaler < 1 {
		o.Warnf("capacityScaler", "the server refuses this for a serverless or Private Service Connect NEG")
	}
	if !o.IsNew() && !o.Revisited() && !o.Changed("balancingMode", "trafficDuration", "customMetrics") && !o.Changed(targets...) {
		return
	}
	known := ownTarget(mode) != "" || mode == BalancingModeUtilization || mode == BalancingModeCustomMetrics
	chosen := o.IsNew() || o.Revisited() || o.Changed("balancingMode", "trafficDuration")
	switch allowed := modesFor(s, b); {
	case !chosen || !known || allowed == nil || slices.Contains(allowed, mode):
	case mode == BalancingModeInFlight && trafficMode(s, b) == BalancingModeRate && isScaled(s, b):
		o.Refusef("trafficDuration", "must be LONG under balancingMode IN_FLIGHT")
		return
	default:
		o.Refusef("balancingMode", "%s does not suit this kind of group on a %q %q service: use one of %v", mode, schemeOf(s), protocolOf(s), allowed)
		return
	}
	if family := ownTarget(mode); family != "" && isScaled(s, b) && !o.Has(familyOf(family)...) {
		o.Refusef("balancingMode", "%s needs a target: set %s, %[2]sPerInstance or %[2]sPerEndpoint", mode, family)
	}
	if mode == BalancingModeCustomMetrics && len(b.CustomMetrics) == 0 {
		o.Warnf("customMetrics", "balancingMode CUSTOM_METRICS has no metric to balance by")
	}
	if isLongTCP(s, b) && (o.Revisited() || o.Changed("trafficDuration")) {
		o.Warnf("trafficDuration", "LONG is documented only for the HTTP protocols")
	}
	if kind == regionalGroup && o.Changed(inFlightTarget) && o.Has(inFlightTarget) {
		o.Warnf(inFlightTarget, "a regional instance group is documented to take only %sPerInstance", inFlightTarget)
	}
}

// isDrained reports whether a merged backend can take no traffic.
func isDrained(s *service, b *compute.Backend) bool {
	scaledToZero := b.CapacityScaler == 0 && slices.Contains(b.ForceSendFields, "CapacityScaler") ||
		b.MaxUtilization == 0 && slices.Contains(b.ForceSendFields, "MaxUtilization")
	return (scaledToZero || !hasTarget(b) && forcesTarget(b)) && isScaled(s, b)
}

// polishBackends makes a predicted service safe both to send and to plan against.
func polishBackends(s *service) {
	for _, b := range s.Backends {
		if b.CapacityScaler == 0 && isScaled(s, b) && !slices.Contains(b.ForceSendFields, "CapacityScaler") {
			b.CapacityScaler = 1 // Without it, the backend would read as drained.
		}
		if modeOf(s, b) != BalancingModeUtilization {
			b.MaxUtilization = 0
			b.ForceSendFields = slices.DeleteFunc(b.ForceSendFields, func(name string) bool { return name == "MaxUtilization" })
		}
	}
}
