package loadbalancer

import (
	"slices"

	"github.com/gcpupdate/gcpupdate/backendservice"
)

// splitIfNeeded splits an update that has to come both before and after something.
func (p *planner) splitIfNeeded(r *resource, f flow, wasServed bool) {
	if !r.changes() || r.before == nil || r.serviceSpec == nil {
		return
	}
	change := shiftOf(r, r.before, r.after)
	swapsBackends := wasServed && len(change.started) > 0 && len(change.reduced) > 0
	swapsRequests := change.takesAway() && len(f.more) > 0 && len(f.fewer) > 0
	if !swapsBackends && !swapsRequests {
		return
	}
	if obstacle := p.split(r, change.reduced); obstacle != "" && swapsBackends {
		p.warn(r.at("backends"), "the old ones go in the request that adds the new ones, which serve only once they are healthy, since %s", obstacle)
	}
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
