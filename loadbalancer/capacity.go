package loadbalancer

import (
	"cmp"
	"slices"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate/backendservice"
	"github.com/gcpupdate/gcpupdate/internal/link"
)

// pathOf returns the one spelling of a link in a resource.
func pathOf(owner link.Name, written string) string {
	full, _ := owner.Full(written) // What is no link stands for itself.
	return link.Path(cmp.Or(full, written))
}

// backendsOf returns the backends of a service's state, by the path of their group.
func backendsOf(r *resource, s *state) map[string]*compute.Backend {
	if s == nil || s.service == nil {
		return nil
	}
	backends := map[string]*compute.Backend{}
	for _, b := range present(s.service.Backends) {
		backends[pathOf(r.name, b.Group)] = b
	}
	return backends
}

// A capacity is three limits on what a backend takes. A backend that is not there has none.
type capacity struct{ scaler, utilization, target float64 }

func capacityOf(b *compute.Backend) capacity {
	if b == nil {
		return capacity{}
	}
	or := func(value, absent float64, fields ...string) float64 {
		if value == 0 && !slices.ContainsFunc(fields, func(f string) bool { return slices.Contains(b.ForceSendFields, f) }) {
			return absent
		}
		return value
	}
	// At most one target is set.
	target := b.MaxRatePerInstance + b.MaxRatePerEndpoint + float64(b.MaxRate+
		b.MaxConnections+b.MaxConnectionsPerInstance+b.MaxConnectionsPerEndpoint+
		b.MaxInFlightRequests+b.MaxInFlightRequestsPerInstance+b.MaxInFlightRequestsPerEndpoint)
	return capacity{
		scaler:      or(b.CapacityScaler, 1, "CapacityScaler"),
		utilization: or(b.MaxUtilization, 0.8, "MaxUtilization"),
		target: or(target, 1, "MaxRate", "MaxRatePerInstance", "MaxRatePerEndpoint", "MaxConnections", "MaxConnectionsPerInstance", "MaxConnectionsPerEndpoint",
			"MaxInFlightRequests", "MaxInFlightRequestsPerInstance", "MaxInFlightRequestsPerEndpoint"),
	}
}

func (c capacity) serves() bool { return c.scaler > 0 && c.utilization > 0 && c.target > 0 }

func (c capacity) isBelow(other capacity) bool {
	return c.scaler < other.scaler || c.utilization < other.utilization || c.target < other.target
}

// serving returns the groups that take requests.
func serving(r *resource, s *state) (groups []string) {
	backends := backendsOf(r, s)
	return slices.DeleteFunc(sortedKeys(backends), func(group string) bool { return !capacityOf(backends[group]).serves() })
}

// A shift is what an update does to the capacity and the protection of a service.
type shift struct {
	// started are the groups that begin to take requests, and reduced those that take fewer or none.
	started, reduced []string
	stops, exposes   bool
}

func shiftOf(r *resource, before, after *state) (s shift) {
	was, now := backendsOf(r, before), backendsOf(r, after)
	for _, group := range serving(r, after) {
		if !capacityOf(was[group]).serves() {
			s.started = append(s.started, group)
		}
	}
	for _, group := range serving(r, before) {
		if left := capacityOf(now[group]); left.isBelow(capacityOf(was[group])) {
			s.reduced, s.stops = append(s.reduced, group), s.stops || !left.serves()
		}
	}
	if before != nil && after != nil {
		s.exposes = len(lostGuards(before.service, after.service)) > 0
	}
	return s
}

func (s shift) takesAway() bool { return len(s.reduced) > 0 || s.exposes }

// lostGuards returns the fields of the protection that an update takes off.
func lostGuards(before, after *compute.BackendService) (fields []string) {
	if before.SecurityPolicy != "" && after.SecurityPolicy == "" {
		fields = append(fields, "securityPolicy")
	}
	if before.EdgeSecurityPolicy != "" && after.EdgeSecurityPolicy == "" {
		fields = append(fields, "edgeSecurityPolicy")
	}
	if orEmpty(before.Iap).Enabled && !orEmpty(after.Iap).Enabled {
		fields = append(fields, "iap")
	}
	return fields
}

// withoutLosses returns the Spec of a service, but with the reduced backends and the protection as they are now.
func withoutLosses(r *resource, reduced []string) (*backendservice.Spec, error) {
	current, err := backendservice.SpecFrom(r.before.service, nil)
	if err != nil {
		return nil, err
	}
	isReduced := func(b backendservice.Backend) bool {
		_, found := slices.BinarySearch(reduced, pathOf(r.name, *orEmpty(b.Group)))
		return found
	}
	spec, kept := r.serviceSpec.DeepCopy(), lostGuards(r.before.service, r.after.service)
	for _, field := range kept {
		switch field {
		case "securityPolicy":
			spec.SecurityPolicy = nil
		case "edgeSecurityPolicy":
			spec.EdgeSecurityPolicy = nil
		case "iap":
			spec.Iap = nil
		}
	}
	if len(reduced) > 0 {
		spec.Backends, kept = slices.DeleteFunc(spec.Backends, isReduced), append(kept, "backends")
		for _, b := range current.Backends {
			if isReduced(b) {
				spec.Backends = append(spec.Backends, b)
			}
		}
	}
	spec.Clear = slices.DeleteFunc(spec.Clear, func(field string) bool { return slices.Contains(kept, field) })
	return spec, nil
}

// split makes two writes of a service's update: all that adds, and then what takes away. It returns why that cannot be done, or "".
func (p *planner) split(r *resource, reduced []string) (obstacle string) {
	was, now := r.before.service, r.after.service
	if was.Protocol != now.Protocol || was.PortName != now.PortName {
		return "the old backends may not serve the new protocol or port"
	}
	spec, err := withoutLosses(r, reduced)
	var first, second *write
	if err == nil {
		first, err = serviceKind.editor(r.serviceBuilder, spec).update(r.path, r.before, p.record(r))
	}
	if err == nil && !first.plan.Empty() {
		// The second is planned again when its turn comes, so it needs a Spec of its own.
		second, err = serviceKind.editor(r.serviceBuilder, r.serviceSpec.DeepCopy()).update(r.path, first.after, first.plan.Record())
	}
	if err != nil {
		return "the service cannot have both: " + err.Error()
	}
	if second != nil {
		r.writes = nil
		r.append(first)
		r.append(second)
		p.link(r.name, r.after)
	}
	return ""
}
