package loadbalancer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gcpupdate/gcpupdate/internal/fieldpath"
)

// limits says which schemes have each feature.
var limits = [featureCount]struct {
	schemes []string
	certain bool
}{
	weights:         {[]string{"EXTERNAL_MANAGED", "INTERNAL_MANAGED", "INTERNAL_SELF_MANAGED"}, true},
	headerActions:   {[]string{"EXTERNAL_MANAGED", "INTERNAL_MANAGED", "INTERNAL_SELF_MANAGED"}, true},
	errorPolicies:   {[]string{"EXTERNAL_MANAGED"}, true},
	streamDurations: {[]string{"INTERNAL_SELF_MANAGED"}, true},
	metadataFilters: {[]string{"INTERNAL_SELF_MANAGED"}, false},
	originRegexes:   {[]string{"INTERNAL_SELF_MANAGED"}, false},
}

// A mix is the services of a map that are known and could suit it: the first of each scheme.
type mix map[string]*resource

func (p *planner) mixOf(m *resource, side side) mix {
	found := mix{}
	for _, target := range p.targets(side(m)) {
		if target.name.Collection != backendServices {
			continue
		}
		_, _ = p.find(target.name) // A service that cannot be read tells nothing.
		if s := side(target); s != nil && isRoutable(target.name, s.service) {
			found[schemeOf(s.service)] = cmp.Or(found[schemeOf(s.service)], target)
		}
	}
	return found
}

// balancers returns the kinds of forwarding rule that a mix needs. One kind serves both external schemes, for a migration.
func (x mix) balancers() []string {
	schemes := sortedKeys(x)
	for i, scheme := range schemes {
		if scheme == "EXTERNAL_MANAGED" {
			schemes[i] = "EXTERNAL"
		}
	}
	return slices.Compact(schemes)
}

// checkSchemes judges a map by the schemes of its services, which are all that tells what load balancer it belongs to.
// The cause is the map, or if that stays as it is, a service whose scheme changes.
func (p *planner) checkSchemes(m, cause *resource) {
	was := p.mixOf(m, before)
	now := p.mixOf(m, after)
	report := func(field fieldpath.Path, certain bool, format string, args ...any) {
		detail := fmt.Sprintf(format, args...)
		if cause != m {
			field, detail = fieldpath.Path{}.Field("loadBalancingScheme"), m.path+" names it, and at "+field.String()+": "+detail
		}
		p.report(cause, field, misfits{{detail, certain}}, nil)
	}
	fieldOf := func(service *resource) fieldpath.Path {
		return m.after.refs[slices.IndexFunc(m.after.refs, func(r ref) bool { return r.target == service.name })].field
	}
	schemes := sortedKeys(now)
	if i := slices.IndexFunc(schemes, func(scheme string) bool { return was[scheme] == nil }); i >= 0 {
		switch newcomer := now[schemes[i]]; {
		case len(now.balancers()) > 1:
			report(fieldOf(newcomer), true, "%s has the scheme %s, but no load balancer takes a mix of %s", newcomer.path, schemes[i], strings.Join(schemes, " and "))
		case len(was) > 0 && !slices.Contains(was.balancers(), now.balancers()[0]):
			report(fieldOf(newcomer), false, "%s has the scheme %s, which a forwarding rule for the map's present services does not take", newcomer.path, schemes[i])
		}
	}
	var had [featureCount]fieldpath.Path
	if m.before != nil {
		had = outlineOf(m.before).features
	}
	for f, field := range outlineOf(m.after).features {
		for _, scheme := range schemes {
			isOld := had[f] != nil && was[scheme] != nil
			if limit := limits[f]; field != nil && !isOld && !slices.Contains(limit.schemes, scheme) {
				// In a migration the forwarding rule decides, and that is not read.
				migrates := scheme == "EXTERNAL" && now[scheme].after.service.ExternalManagedMigrationState != ""
				report(field, limit.certain && !migrates, "needs the scheme %s, but %s has %s", strings.Join(limit.schemes, " or "), now[scheme].path, scheme)
			}
		}
	}
}
