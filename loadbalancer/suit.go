package loadbalancer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate/internal/fieldpath"
	"github.com/gcpupdate/gcpupdate/internal/link"
)

// A misfit is a reason why two resources do not go together. Unless it is certain, it is a warning.
type misfit struct {
	detail  string
	certain bool
}

type misfits []misfit

func (m *misfits) refuseIf(holds bool, format string, args ...any) {
	if holds {
		*m = append(*m, misfit{fmt.Sprintf(format, args...), true})
	}
}

func (m *misfits) warnIf(holds bool, format string, args ...any) {
	if holds {
		*m = append(*m, misfit{fmt.Sprintf(format, args...), false})
	}
}

// report leaves out the misfits that the server has lived with so far.
func (p *planner) report(r *resource, field fieldpath.Path, now, was misfits) {
	for _, m := range now {
		switch {
		case slices.Contains(was, m):
		case m.certain:
			p.refuse(r, field, "%s", m.detail)
		default:
			p.warn(r.at(field.String()), "%s", m.detail)
		}
	}
}

// checkLinks judges each link of which either end changes.
func (p *planner) checkLinks() {
	changes := func(r *resource) bool { return r.changes() && r.after != nil }
	for _, collection := range collections {
		for _, user := range p.sorted(collection, func(r *resource) bool { return r.after != nil && !r.isBroken() }) {
			seen := map[*resource]bool{}
			for _, ref := range user.after.refs {
				target := p.resource(ref.target)
				if isTouched := changes(user) || changes(target); isTouched && !seen[target] {
					seen[target] = true
					p.checkLink(user, target, ref.field)
				}
			}
			if collection != urlMaps {
				continue
			}
			causes := append([]*resource{user}, slices.DeleteFunc(p.targets(user.after), keepsScheme)...)
			if i := slices.IndexFunc(causes, changes); i >= 0 {
				p.checkSchemes(user, causes[i])
			}
		}
	}
}

func keepsScheme(r *resource) bool {
	was, now := orEmpty(r.before).service, orEmpty(r.after).service
	return was == nil || now == nil || schemeOf(was) == schemeOf(now)
}

// takes holds the collections that a link in each may lead to. This package reads only the first.
var takes = map[string][]string{
	backendServices: {healthChecks, "httpHealthChecks", "httpsHealthChecks"},
	urlMaps:         {backendServices, "backendBuckets"},
}

func (p *planner) checkLink(user, target *resource, field fieldpath.Path) {
	isNew, allowed := user.before.use(target) == unused, takes[user.name.Collection]
	if target.name.Collection != allowed[0] {
		if isNew && !slices.Contains(allowed, target.name.Collection) {
			p.refuse(user, field, "%s is not among %s", target.path, strings.Join(allowed, " or "))
		}
		return
	}
	_, err := p.find(target.name)
	switch {
	case !isNew:
	case err != nil && p.own[target.name.Project]:
		p.unread = cmp.Or(p.unread, err)
	case err != nil:
		p.warn(user.at(field.String()), "%s could not be checked: %v", target.path, err)
	case target.before == nil && target.after == nil && !target.isBroken():
		advice := ""
		if user.intent != nil && user.held != nil {
			advice = ": if the Spec has dropped this field, which gives it back, set it again"
		}
		p.refuse(user, field, "%s does not exist, and the plan does not create it%s", target.path, advice)
	}
	var was misfits
	if !isNew {
		was = between(user, user.before, target, target.before)
	}
	now := between(user, user.after, target, target.after)
	if user.changes() {
		p.report(user, field, now, was)
		return
	}
	for _, m := range now {
		if !slices.Contains(was, m) {
			m.detail = user.path + " names it: " + m.detail
			p.report(target, blamedField(target), misfits{m}, nil)
		}
	}
}

// blamedField returns the field at which a resource is blamed for no longer suiting one that stays as it is.
func blamedField(r *resource) fieldpath.Path {
	field := "type"
	if s := r.after.service; s != nil {
		if field = "loadBalancingScheme"; r.before != nil && s.Protocol != r.before.service.Protocol {
			field = "protocol"
		}
	} else if len(r.after.check.SourceRegions) > 0 {
		field = "sourceRegions"
	}
	return fieldpath.Path{}.Field(field)
}

// between returns the misfits of a link. The target's state is nil if it is unknown.
func between(user *resource, from *state, target *resource, to *state) misfits {
	to = cmp.Or(to, new(state))
	if from.service != nil {
		return checkMisfits(user.name, from.service, target.name, to.check)
	}
	return serviceMisfits(user.name, target.name, to.service)
}

func schemeOf(s *compute.BackendService) string { return cmp.Or(s.LoadBalancingScheme, "EXTERNAL") }

func isPassthrough(name link.Name, s *compute.BackendService) bool {
	regionalExternal := schemeOf(s) == "EXTERNAL" && name.Scope != "global"
	return regionalExternal || schemeOf(s) == "INTERNAL"
}

func checkMisfits(service link.Name, s *compute.BackendService, check link.Name, c *compute.HealthCheck) (m misfits) {
	switch scheme := schemeOf(s); {
	case service.Scope == check.Scope:
	case service.Scope == "global":
		m.refuseIf(true, "a global service needs a global check, not %s", check)
	case check.Scope != "global":
		m.refuseIf(true, "%s is in another region than the service", check)
	default:
		m.refuseIf(scheme == "EXTERNAL" || scheme == "EXTERNAL_MANAGED", "a regional %s service needs a check of its region, not %s", scheme, check)
		m.warnIf(scheme == "INTERNAL_MANAGED", "a regional %s service is documented to need a check of its region, not %s", scheme, check)
	}
	m.warnIf(service.Project != check.Project && !isNumber(service.Project) && !isNumber(check.Project), "%s is in another project than the service, which the server is said to refuse", check)
	if c == nil {
		return m
	}
	isHTTP := strings.HasPrefix(c.Type, "HTTP")
	m.refuseIf(len(c.SourceRegions) > 0, "%s has sourceRegions, so it is for Cloud DNS only", check)
	m.refuseIf(s.LocalityLbPolicy == "WEIGHTED_MAGLEV" && !isHTTP, "WEIGHTED_MAGLEV needs an HTTP, HTTPS or HTTP2 check, and %s is none", check)
	m.warnIf(s.Protocol == "GRPC" && c.Type != "TCP" && !strings.HasPrefix(c.Type, "GRPC"), "a GRPC service wants a gRPC or TCP check, and %s is neither", check)
	m.warnIf(isPassthrough(service, s) && usesServingPort(c), "a passthrough load balancer has no serving port, which %s probes: give it a number", check)
	return m
}

func usesServingPort(c *compute.HealthCheck) bool {
	return slices.Contains([]string{
		orEmpty(c.HttpHealthCheck).PortSpecification, orEmpty(c.HttpsHealthCheck).PortSpecification, orEmpty(c.Http2HealthCheck).PortSpecification,
		orEmpty(c.TcpHealthCheck).PortSpecification, orEmpty(c.SslHealthCheck).PortSpecification,
		orEmpty(c.GrpcHealthCheck).PortSpecification, orEmpty(c.GrpcTlsHealthCheck).PortSpecification,
	}, "USE_SERVING_PORT")
}

func orEmpty[T any](v *T) *T {
	if v == nil {
		return new(T)
	}
	return v
}

// isRoutable reports whether a URL map can name a service.
func isRoutable(name link.Name, s *compute.BackendService) bool {
	return !isPassthrough(name, s) && schemeOf(s) != "EXTERNAL_PASSTHROUGH" && speaksHTTP(s)
}

func speaksHTTP(s *compute.BackendService) bool {
	return !slices.Contains([]string{"TCP", "SSL", "UDP", "UNSPECIFIED"}, s.Protocol)
}

func serviceMisfits(urlMap, service link.Name, s *compute.BackendService) (m misfits) {
	m.refuseIf(urlMap.Scope != service.Scope, "a map takes only services of its own scope, which is %s, and not %s", urlMap.Scope, service)
	if s == nil {
		return m
	}
	scheme := schemeOf(s)
	m.refuseIf(!speaksHTTP(s), "%s has the protocol %s, but a map needs HTTP, HTTPS, HTTP2, H2C or GRPC", service, s.Protocol)
	m.refuseIf(speaksHTTP(s) && !isRoutable(service, s), "%s has the scheme %s of a passthrough load balancer, which has no map", service, scheme)
	m.warnIf(urlMap.Project != service.Project && scheme == "EXTERNAL", "a classic load balancer may not take %s, which is in another project", service)
	return m
}
