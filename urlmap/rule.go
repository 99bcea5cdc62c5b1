package urlmap

import (
	"slices"

	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// Rules returns a Spec that changes these route rules of a path matcher, and nothing else.
// Rules without a priority take effect in the order given.
func Rules(matcher string, rules ...RouteRule) *Spec {
	return &Spec{PathMatchers: []PathMatcher{{Name: &matcher, RouteRules: append([]RouteRule{}, rules...)}}}
}

// Prefix matches the paths that start with prefix. It is plain text, so "/api" matches "/apiary" too.
func Prefix(prefix string) Match { return Match{PrefixMatch: &prefix} }

// Path matches one path.
func Path(path string) Match { return Match{FullPathMatch: &path} }

// Template matches the paths of a template, such as "/users/{id}/**".
func Template(template string) Match { return Match{PathTemplateMatch: &template} }

// Regex matches the paths that an RE2 expression matches in full.
func Regex(expr string) Match { return Match{RegexMatch: &expr} }

// Header returns m narrowed to the requests in which a header has this value.
func (m Match) Header(name, value string) Match {
	m.HeaderMatches = append(slices.Clip(m.HeaderMatches), HeaderMatch{HeaderName: &name, ExactMatch: &value})
	return m
}

// Query returns m narrowed to the requests in which a query parameter has this value.
func (m Match) Query(name, value string) Match {
	m.QueryParameterMatches = append(slices.Clip(m.QueryParameterMatches), QueryParameterMatch{Name: &name, ExactMatch: &value})
	return m
}

// When returns the rule for the requests that meet any of the matches. If the
// matcher has a rule with the same matches, it stands for that rule.
func When(match Match, alternatives ...Match) RouteRule {
	return RouteRule{MatchRules: append([]Match{match}, alternatives...)}
}

// To returns r sending its requests to a backend service or bucket.
func (r RouteRule) To(service string) RouteRule {
	r.Service = &service
	return r
}

// Weight returns one backend's part in a split, from 0 to 1000.
func Weight(service string, weight int64) WeightedBackendService {
	return WeightedBackendService{BackendService: &service, Weight: &weight}
}

// Split returns r dividing its requests by weight.
func (r RouteRule) Split(first WeightedBackendService, others ...WeightedBackendService) RouteRule {
	r.ownAction().WeightedBackendServices = append([]WeightedBackendService{first}, others...)
	return r
}

// Canary returns r sending percent of its requests to canary, and the rest to stable.
func (r RouteRule) Canary(stable, canary string, percent int64) RouteRule {
	return r.Split(Weight(stable, 100-percent), Weight(canary, percent))
}

// RedirectTo returns r answering its requests with a redirect.
func (r RouteRule) RedirectTo(redirect Redirect) RouteRule {
	r.UrlRedirect = &redirect
	return r
}

// RewritePrefix returns r replacing the matched part of the path before it forwards a request.
func (r RouteRule) RewritePrefix(prefix string) RouteRule {
	r.ownRewrite().PathPrefixRewrite = &prefix
	return r
}

// RewriteTemplate returns r replacing the path with a template, such as "/v2/{id}", that uses the variables of its [Template].
func (r RouteRule) RewriteTemplate(template string) RouteRule {
	r.ownRewrite().PathTemplateRewrite = &template
	return r
}

// RewriteHost returns r replacing the host before it forwards a request.
func (r RouteRule) RewriteHost(host string) RouteRule {
	r.ownRewrite().HostRewrite = &host
	return r
}

// At returns r with a fixed priority. The lowest number is tried first.
func (r RouteRule) At(priority int64) RouteRule {
	r.Priority = &priority
	return r
}

// PlaceBefore returns r placed before the rule that has the matches of other.
func (r RouteRule) PlaceBefore(other RouteRule) RouteRule {
	r.Before = append([]Match{}, other.MatchRules...)
	return r
}

// PlaceAfter returns r placed after the rule that has the matches of other.
func (r RouteRule) PlaceAfter(other RouteRule) RouteRule {
	r.After = append([]Match{}, other.MatchRules...)
	return r
}

// Removed returns the change that removes r, if it is there.
func (r RouteRule) Removed() RouteRule {
	return RouteRule{MatchRules: r.MatchRules, Priority: r.Priority, Remove: true}
}

// ownAction gives r a route action that no other rule shares.
func (r *RouteRule) ownAction() *RouteAction {
	if r.RouteAction = wire.Clone(r.RouteAction); r.RouteAction == nil {
		r.RouteAction = new(RouteAction)
	}
	return r.RouteAction
}

func (r *RouteRule) ownRewrite() *UrlRewrite {
	action := r.ownAction()
	if action.UrlRewrite == nil {
		action.UrlRewrite = new(UrlRewrite)
	}
	return action.UrlRewrite
}
