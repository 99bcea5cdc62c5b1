package route

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate/internal/text"
)

// A Router says where a URL map sends a request.
type Router struct {
	hostRules []*compute.HostRule
	fallback  action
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
	index       *Index
}

// New returns the router of a map that never changes. It is for one goroutine until [Router.Check] has run.
func New(m *compute.UrlMap) *Router {
	r := &Router{hostRules: m.HostRules, fallback: action{m.DefaultService, m.DefaultRouteAction, m.DefaultUrlRedirect}, hosts: map[string]*matcher{}}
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

// Check reports what keeps the map from routing.
func (r *Router) Check(invalid func(path, format string, args ...any)) {
	seen := map[string]bool{}
	for _, rule := range r.hostRules {
		for _, host := range rule.Hosts {
			m := r.hosts[strings.ToLower(host)]
			if seen[strings.ToLower(host)] {
				invalid(text.Item("hostRules", host), "the host stands twice")
			}
			if seen[strings.ToLower(host)] = true; m == nil {
				invalid(text.Item("hostRules", host)+".pathMatcher", "the map has no matcher %q", rule.PathMatcher)
			} else if m.index == nil {
				m.check(invalid)
			}
		}
	}
}

func (m *matcher) check(invalid func(path, format string, args ...any)) {
	m.prepare()
	for i, match := range m.index.matches {
		if match.err != nil {
			invalid(m.pathOf("routeRules", RuleLabel(m.rules[m.index.rule[i]])), "has a malformed pattern: %q", match.err.Error())
		}
	}
}

func (m *matcher) prepare() {
	if m.index != nil {
		return
	}
	m.paths = map[string]*compute.PathRule{}
	for _, rule := range m.PathRules {
		for _, path := range rule.Paths {
			m.paths[path], m.longestPath = rule, max(m.longestPath, len(path))
		}
	}
	m.rules = slices.SortedStableFunc(slices.Values(m.RouteRules), func(a, b *routeRule) int { return cmp.Compare(a.Priority, b.Priority) })
	matches, expressions := make([][]*Match, len(m.rules)), 0
	for i, rule := range m.rules {
		matches[i] = MatchesOf(rule)
		for _, match := range matches[i] {
			if match.hasRegex() {
				expressions++
			}
		}
	}
	m.index = NewIndex(matches)
	// That tries each expression on most requests, so it stops well above the five that a server takes.
	m.index.keepsPartial = expressions <= 20
}

func (m *matcher) pathOf(list, label string) string {
	return text.Item(text.Item("pathMatchers", m.Name)+"."+list, label)
}

// Resolve returns where a request with a URL goes, and whether that depends on a zero that was lost in decoding.
func (r *Router) Resolve(req *http.Request) (route Route, lost bool) {
	scheme := "http"
	if req.TLS != nil {
		scheme = "https"
	}
	q := &request{
		scheme: cmp.Or(req.URL.Scheme, scheme), method: req.Method, host: cmp.Or(req.Host, req.URL.Host),
		path: cmp.Or(sentPath(req.URL), "/"), query: req.URL.RawQuery, header: req.Header,
	}
	if strings.Contains(q.path, "/../") { // The load balancer answers this before it looks at the map.
		return Route{Redirect: q.url(q.scheme, q.host, withoutDotSegments(q.path), true), Status: http.StatusFound}, false
	}
	route = r.resolve(r.matcherFor(q), q)
	return route, q.lost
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
	if name, port := splitPort(host); m == nil && port != "" {
		if m = r.hosts["*"+port]; m != nil {
			return m
		}
		if m = r.lookup(name, q); m != nil && m != r.hosts["*"] {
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
	if hasDotSegment(q.path) {
		q.doubt(`the path has a "." or ".." segment, and is matched as it is`)
	}
	if m == nil {
		return r.fallback.route(q, "default", hit{isDefault: true})
	}
	m.prepare()
	if rule, pattern := m.pathRuleFor(q); rule != nil {
		h := hit{length: len(strings.TrimSuffix(pattern, "*")), inPathRule: true}
		return action{rule.Service, rule.RouteAction, rule.UrlRedirect}.route(q, m.pathOf("pathRules", pattern), h)
	}
	if match, i := m.index.find(q); match != nil {
		rule, h := m.rules[i], hit{length: len(q.path), match: match}
		if match.path.kind == byPrefix {
			h.length = len(match.path.text)
		}
		return action{rule.Service, rule.RouteAction, rule.UrlRedirect}.route(q, m.pathOf("routeRules", RuleLabel(rule)), h)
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
