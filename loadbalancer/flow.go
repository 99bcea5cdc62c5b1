package loadbalancer

import (
	"slices"

	"github.com/gcpupdate/gcpupdate/urlmap"
)

// A flow holds the maps that will send a service more of some requests, and those that will send it fewer.
type flow struct{ more, fewer []*resource }

func (p *planner) flows() map[*resource]flow {
	flows := map[*resource]flow{}
	for _, m := range p.sorted(urlMaps, (*resource).changes) {
		more, fewer := map[*resource]bool{}, map[*resource]bool{}
		for _, service := range slices.Concat(p.targets(m.before), p.targets(m.after)) {
			was, now := m.before.use(service), m.after.use(service)
			more[service], fewer[service] = now == served && was != served, now < was
		}
		for _, s := range m.writes {
			if s.Action != Update {
				continue
			}
			for _, shift := range s.plan.(*urlmap.Plan).Traffic() {
				for service, change := range p.shares(m, shift) {
					more[service], fewer[service] = more[service] || change > 0, fewer[service] || change < 0
				}
			}
		}
		for service := range more {
			f := flows[service]
			if more[service] {
				f.more = append(f.more, m)
			}
			if fewer[service] {
				f.fewer = append(f.fewer, m)
			}
			flows[service] = f
		}
	}
	return flows
}

// shares returns by how much each backend's part of some requests changes.
func (p *planner) shares(m *resource, shift urlmap.Shift) map[*resource]float64 {
	changes := map[*resource]float64{}
	add := func(route urlmap.Route, sign float64) {
		if route.Split == nil {
			route.Split = []urlmap.Share{{Service: route.Service, Fraction: 1}}
		}
		for _, share := range route.Split {
			if name, ok := p.resolve(m.name, share.Service); ok {
				changes[p.resource(name)] += sign * share.Fraction
			}
		}
	}
	add(shift.Before, -1)
	add(shift.After, +1)
	return changes
}

// warnOfDeadEnds warns where a map in service sends requests to a service that can take none. No wait for health would show that.
func (p *planner) warnOfDeadEnds(flows map[*resource]flow) {
	services := p.sorted(backendServices, func(r *resource) bool { return !r.isBroken() })
	inService := map[*resource]bool{}
	for _, r := range services {
		if len(flows[r].fewer) > 0 && canServe(r, r.before) {
			for _, m := range flows[r].fewer {
				inService[m] = true
			}
		}
	}
	for _, r := range services {
		for _, m := range flows[r].more {
			if inService[m] && r.after != nil && !canServe(r, r.after) {
				p.warn(r.at("backends"), "none takes requests, so those that %s moves here will fail", m.path)
			}
		}
	}
}

// canServe reports whether a service has a backend that takes requests, or finds its endpoints in another way.
func canServe(r *resource, s *state) bool {
	if s == nil {
		return false
	}
	return len(serving(r, s)) > 0 || len(s.service.ServiceBindings) > 0 || s.service.DynamicForwarding != nil
}
