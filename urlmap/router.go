package urlmap

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/plan"
	"github.com/gcpupdate/gcpupdate/internal/text"
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// A Router says where a URL map sends a request, without a call to Google. It is safe for concurrent use.
type Router struct {
	fallback action
	// hosts leads from a host pattern, in lower case, to its matcher.
	hosts       map[string]*matcher
	longestHost int
}

// A matcher is a path matcher. Its tables are made at first use, since a plan needs few of them.
type matcher struct {
	*compute.PathMatcher
	paths       map[string]*compute.PathRule
	longestPath int
	rules       []*routeRule // by priority
	index       *index
}

// NewRouter returns the router of a map, such as a GET response or the result of
// [Plan.Predict]. It keeps a copy, so later changes to m do not reach it.
func NewRouter(m *compute.UrlMap) (*Router, error) {
	if m == nil {
		return nil, plan.Invalid("", "the URL map is nil")
	}
	if err := schema().CheckItems(m); err != nil {
		return nil, err
	}
	r := newRouter(wire.Clone(m))
	var errs gcpupdate.Errors
	invalid := func(path, format string, args ...any) {
		errs = append(errs, &gcpupdate.FieldError{Kind: gcpupdate.ErrInvalid, Path: path, Detail: fmt.Sprintf(format, args...)})
	}
	seen := map[string]bool{}
	for _, rule := range m.HostRules {
		for _, host := range rule.Hosts {
			matcher := r.hosts[strings.ToLower(host)]
			if seen[strings.ToLower(host)] {
				invalid(text.Item("hostRules", host), "the host stands twice")
			}
			if seen[strings.ToLower(host)] = true; matcher == nil {
				invalid(text.Item("hostRules", host)+".pathMatcher", "the map has no matcher %q", rule.PathMatcher)
			} else if matcher.index == nil {
				matcher.prepare()
				for _, p := range slices.Concat(matcher.index.ofRule...) {
					if p.err != nil {
						invalid(matcher.pathOf("routeRules", ruleLabel(matcher.rules[p.rule])), "has a malformed pattern: %q", p.err.Error())
					}
				}
			}
		}
	}
	if errs != nil {
		return nil, errs
	}
	return r, nil
}

// newRouter takes a map that never changes. The result is for one goroutine.
func newRouter(m *urlMap) *Router {
	r := &Router{fallback: action{m.DefaultService, m.DefaultRouteAction, m.DefaultUrlRedirect}, hosts: map[string]*matcher{}}
	matchers := make(map[string]*matcher, len(m.PathMatchers))
	for _, pm := range m.PathMatchers {
		matchers[pm.Name] = &matcher{PathMatcher: pm}
	}
	for _, rule := range m.HostRules {
		for _, host := range rule.Hosts {
			if matcher := matchers[rule.PathMatcher]; matcher != nil {
				r.hosts[strings.ToLower(host)], r.longestHost = matcher, max(r.longestHost, len(host))
			}
		}
	}
	return r
}

func (m *matcher) prepare() {
	m.paths = map[string]*compute.PathRule{}
	for _, rule := range m.PathRules {
		for _, path := range rule.Paths {
			m.paths[path], m.longestPath = rule, max(m.longestPath, len(path))
		}
	}
	m.rules = slices.SortedStableFunc(slices.Values(m.RouteRules), func(a, b *routeRule) int { return cmp.Compare(a.Priority, b.Priority) })
	m.index = newIndex(m.rules)
}

func (m *matcher) pathOf(list, label string) string {
	return text.Item(text.Item("pathMatchers", m.Name)+"."+list, label)
}

// Resolve returns where a request goes. It reads the request's host, URL, method
// and headers. If the answer depends on a zero that was lost when the map was
// decoded, the error is [gcpupdate.ErrAmbiguous].
func (r *Router) Resolve(req *http.Request) (Route, error) {
	if req == nil || req.URL == nil {
		return Route{}, plan.Invalid("", "the request has no URL")
	}
	scheme := "http"
	if req.TLS != nil {
		scheme = "https"
	}
	q := &request{
		scheme: cmp.Or(req.URL.Scheme, scheme), method: req.Method, host: cmp.Or(req.Host, req.URL.Host),
		path: cmp.Or(sentPath(req.URL), "/"), query: req.URL.RawQuery, header: req.Header,
	}
	route := r.resolve(r.matcherFor(q), q)
	switch {
	case q.lost:
		return Route{}, gcpupdate.Errors{{Kind: gcpupdate.ErrAmbiguous, Path: route.Rule,
			Detail: "a rule before this one has a match whose kind was lost in decoding: decode the map with fieldmask.Unmarshal"}}
	case route.Service == "" && route.Split == nil && route.Redirect == "":
		return Route{}, plan.Invalid(route.Rule, "names no service, no split with a weight above 0, and no redirect")
	}
	return route, nil
}

// sentPath returns the path as the client wrote it. EscapedPath would encode one with a character such as "|" afresh.
func sentPath(u *url.URL) string {
	if path, err := url.PathUnescape(u.RawPath); err == nil && path == u.Path {
		return u.RawPath
	}
	return u.EscapedPath()
}

// matcherFor returns nil if no host rule applies.
func (r *Router) matcherFor(q *request) *matcher {
	host := strings.ToLower(q.host)
	m := r.lookup(host, q)
	if i := strings.LastIndexByte(host, ':'); m == nil && i >= 0 && !strings.HasSuffix(host, "]") {
		if m = r.hosts["*"+host[i:]]; m != nil {
			return m
		}
		if m = r.lookup(host[:i], q); m != nil && m != r.hosts["*"] {
			q.doubt("the request has a port and the host rule has none, which only some load balancers ignore")
		}
	}
	return cmp.Or(m, r.hosts["*"])
}

// lookup tries the host itself, and then its wildcards from the longest on.
func (r *Router) lookup(host string, q *request) (found *matcher) {
	if m := r.hosts[host]; m != nil {
		return m
	}
	const overlap = "several host wildcards match, and the longest is taken"
	for i := 1; i < len(host) && strings.IndexByte("abcdefghijklmnopqrstuvwxyz0123456789-.", host[i-1]) >= 0; i++ {
		if host[i] != '.' && host[i] != '-' || len(host)-i >= r.longestHost {
			continue
		}
		if m := r.hosts["*"+host[i:]]; found == nil {
			found = m
		} else if m != nil && m != found {
			q.doubt(overlap)
		}
	}
	if all := r.hosts["*"]; found != nil && all != nil && all != found {
		q.doubt(overlap)
	}
	return found
}

func (r *Router) resolve(m *matcher, q *request) Route {
	if m == nil {
		return r.fallback.route(q, "default", hit{isDefault: true})
	}
	if m.index == nil {
		m.prepare()
	}
	if rule, pattern := m.pathRuleFor(q); rule != nil {
		h := hit{length: len(strings.TrimSuffix(pattern, "*")), inPathRule: true}
		return action{rule.Service, rule.RouteAction, rule.UrlRedirect}.route(q, m.pathOf("pathRules", pattern), h)
	}
	for _, p := range m.index.candidates(q.path, q.value) {
		if p.matches(q) {
			rule, h := m.rules[p.rule], hit{length: len(q.path), predicate: p}
			if p.kind == byPrefix {
				h.length = len(p.path)
			}
			return action{rule.Service, rule.RouteAction, rule.UrlRedirect}.route(q, m.pathOf("routeRules", ruleLabel(rule)), h)
		}
	}
	return action{m.DefaultService, m.DefaultRouteAction, m.DefaultUrlRedirect}.route(q, text.Item("pathMatchers", m.Name)+".default", hit{isDefault: true})
}

func (m *matcher) pathRuleFor(q *request) (*compute.PathRule, string) {
	if rule := m.paths[q.path]; rule != nil {
		return rule, q.path
	}
	for i := min(len(q.path), m.longestPath) - 1; i >= 0; i-- {
		if q.path[i] != '/' {
			continue
		}
		if pattern := q.path[:i+1] + "*"; m.paths[pattern] != nil {
			if i > 0 && i == len(q.path)-1 {
				q.doubt(`the path ends where the "*" of a path rule begins, and is taken to match`)
			}
			return m.paths[pattern], pattern
		}
	}
	return nil, ""
}
