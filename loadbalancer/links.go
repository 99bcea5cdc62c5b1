package loadbalancer

import (
	"strconv"
	"strings"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate/internal/fieldpath"
	"github.com/gcpupdate/gcpupdate/internal/link"
)

// A use is what a link asks of its target, from least to most.
type use uint8

const (
	unused use = iota
	named      // It must exist: for a test, a mirror, or a weight of 0.
	served     // It answers requests, or as a check probes for those who do.
)

// A ref is a link in a resource.
type ref struct {
	field   fieldpath.Path
	written string
	use     use
	// matcher is the name of the path matcher that holds the link, if one does.
	matcher string
	target  link.Name
}

func (s *state) use(target *resource) use {
	if s == nil {
		return unused
	}
	return s.uses[target.path]
}

// link finds the links of a state.
func (v *inventory) link(owner link.Name, s *state) {
	if s == nil || s.uses != nil {
		return
	}
	s.uses = map[string]use{}
	for _, ref := range outlineOf(s).refs {
		var ok bool
		if ref.target, ok = v.resolve(owner, ref.written); ok {
			path := ref.target.String()
			s.refs, s.uses[path] = append(s.refs, ref), max(s.uses[path], ref.use)
		}
	}
}

// A feature is something in a map that only some load balancers have.
type feature uint8

const (
	weights feature = iota
	headerActions
	errorPolicies
	streamDurations
	metadataFilters
	originRegexes
	featureCount
)

// An outline is what a resource asks of others.
type outline struct {
	refs []ref
	// features holds the first field that has each.
	features [featureCount]fieldpath.Path
	matcher  string
}

func outlineOf(s *state) *outline {
	o := new(outline)
	if s.service != nil {
		for _, check := range s.service.HealthChecks {
			o.add(nil, "healthChecks", check, served)
		}
	}
	m := s.urlMap
	if m == nil {
		return o
	}
	o.add(nil, "defaultService", m.DefaultService, served)
	o.action(nil, "defaultRouteAction", m.DefaultRouteAction)
	o.has(headerActions, m.HeaderAction != nil, nil, "headerAction")
	o.has(errorPolicies, m.DefaultCustomErrorResponsePolicy != nil, nil, "defaultCustomErrorResponsePolicy")
	for _, test := range present(m.Tests) {
		o.add(fieldpath.Path{}.Field("tests").Item(test.Host+test.Path), "service", test.Service, named)
	}
	for _, matcher := range present(m.PathMatchers) {
		o.pathMatcher(matcher)
	}
	return o
}

func (o *outline) pathMatcher(m *compute.PathMatcher) {
	o.matcher = m.Name
	in := fieldpath.Path{}.Field("pathMatchers").Item(m.Name)
	o.add(in, "defaultService", m.DefaultService, served)
	o.action(in, "defaultRouteAction", m.DefaultRouteAction)
	o.has(headerActions, m.HeaderAction != nil, in, "headerAction")
	o.has(errorPolicies, m.DefaultCustomErrorResponsePolicy != nil, in, "defaultCustomErrorResponsePolicy")
	for _, rule := range present(m.PathRules) {
		in := in.Field("pathRules").Item(strings.Join(rule.Paths, ","))
		o.add(in, "service", rule.Service, served)
		o.action(in, "routeAction", rule.RouteAction)
		o.has(errorPolicies, rule.CustomErrorResponsePolicy != nil, in, "customErrorResponsePolicy")
	}
	for _, rule := range present(m.RouteRules) {
		in := in.Field("routeRules").Item("priority " + strconv.FormatInt(rule.Priority, 10))
		o.add(in, "service", rule.Service, served)
		o.action(in, "routeAction", rule.RouteAction)
		o.has(headerActions, rule.HeaderAction != nil, in, "headerAction")
		o.has(errorPolicies, rule.CustomErrorResponsePolicy != nil, in, "customErrorResponsePolicy")
		for _, match := range present(rule.MatchRules) {
			o.has(metadataFilters, len(match.MetadataFilters) > 0, in, "matchRules.metadataFilters")
		}
	}
}

func (o *outline) action(in fieldpath.Path, field string, a *compute.HttpRouteAction) {
	if a == nil {
		return
	}
	in = in.Field(field)
	for _, share := range present(a.WeightedBackendServices) {
		use := named
		if share.Weight > 0 {
			use = served
		}
		o.add(in, "weightedBackendServices", share.BackendService, use)
		o.has(weights, true, in, "weightedBackendServices")
	}
	if mirror := a.RequestMirrorPolicy; mirror != nil {
		o.add(in, "requestMirrorPolicy.backendService", mirror.BackendService, named)
	}
	o.has(streamDurations, a.MaxStreamDuration != nil, in, "maxStreamDuration")
	o.has(originRegexes, a.CorsPolicy != nil && len(a.CorsPolicy.AllowOriginRegexes) > 0, in, "corsPolicy.allowOriginRegexes")
}

func (o *outline) add(in fieldpath.Path, field, written string, use use) {
	if written != "" {
		o.refs = append(o.refs, ref{field: in.Field(field), written: written, use: use, matcher: o.matcher})
	}
}

func (o *outline) has(f feature, isThere bool, in fieldpath.Path, field string) {
	if isThere && o.features[f] == nil {
		o.features[f] = in.Field(field)
	}
}

// present leaves out the nulls that a handmade state can have in a list.
func present[T any](items []*T) (kept []*T) {
	for _, item := range items {
		if item != nil {
			kept = append(kept, item)
		}
	}
	return kept
}
