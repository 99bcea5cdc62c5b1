package urlmap

import (
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"path"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
	"github.com/gcpupdate/gcpupdate/internal/route"
)

func get(t *testing.T, url string, headers ...string) *http.Request {
	req := httptest.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	for i := 0; i < len(headers); i += 2 {
		req.Header.Add(headers[i], headers[i+1])
	}
	return req
}

func describe(r Route) string {
	inner := route.Route{Service: r.Service, Redirect: r.Redirect, Status: r.Status}
	for _, s := range r.Split {
		inner.Split = append(inner.Split, route.Share(s))
	}
	return inner.Describe(link.Base{})
}

const routed = `defaultService: s/fallback,
	hostRules: [{hosts: [Paths.example], pathMatcher: paths}, {hosts: [routes.example, 'ports.example:8080'], pathMatcher: routes},
		{hosts: ['*.apps.example', '*-dev.example'], pathMatcher: apps}, {hosts: ['*.eu.apps.example'], pathMatcher: paths}],
	pathMatchers: [
		{name: apps, defaultUrlRedirect: {prefixRedirect: /new, httpsRedirect: true, redirectResponseCode: FOUND}},
		{name: paths, defaultService: s/paths, pathRules: [
			{paths: [/a, '/a/*'], service: s/a}, {paths: ['/a/b/*'], service: s/b, routeAction: {urlRewrite: {pathPrefixRewrite: /c/, hostRewrite: in.example}}}]},
		{name: routes, defaultService: s/routes, routeRules: [
			{priority: 90, matchRules: [{prefixMatch: /old}], urlRedirect: {prefixRedirect: /new, stripQuery: true}},
			{priority: 0, matchRules: [{fullPathMatch: /Status, ignoreCase: true}, {prefixMatch: /health}], service: s/status},
			{priority: 1, matchRules: [{pathTemplateMatch: '/u/{id}/{rest=**}'}], service: s/users, routeAction: {urlRewrite: {pathTemplateRewrite: '/{rest}/{id}'}}},
			{priority: 2, matchRules: [{regexMatch: '/r/[0-9]+'}], service: s/regex,
				routeAction: {urlRewrite: {regexRewrite: {pathPattern: '/(r)/(?<n>[0-9]+)', pathSubstitution: '/\g<n>x/$\1'}}}},
			{priority: 3, matchRules: [{prefixMatch: /h, headerMatches: [{headerName: X-A, exactMatch: ''}]}], service: s/empty},
			{priority: 4, matchRules: [{prefixMatch: /h, headerMatches: [{headerName: x-a, suffixMatch: z}, {headerName: ':method', exactMatch: GET}]}], service: s/suffix},
			{priority: 5, matchRules: [{prefixMatch: /h, headerMatches: [{headerName: x-a, rangeMatch: {rangeStart: '-5', rangeEnd: '0'}}]}], service: s/range},
			{priority: 6, matchRules: [{prefixMatch: /i, headerMatches: [{headerName: x-a, prefixMatch: a, invertMatch: true}]}], service: s/inverted},
			{priority: 7, matchRules: [{prefixMatch: /q, queryParameterMatches: [{name: v, exactMatch: '2'}, {name: debug, presentMatch: true}]}], service: s/query},
			{priority: 8, matchRules: [{prefixMatch: /x, metadataFilters: [{filterLabels: [{name: a, value: b}]}]}], service: s/mesh},
			{priority: 11, matchRules: [{fullPathMatch: /o, headerMatches: [{headerName: PORT, regexMatch: '80[0-9]+'}]}], service: s/port},
			{priority: 9, matchRules: [{prefixMatch: /s}], routeAction: {weightedBackendServices: [{backendService: s/a, weight: 3}, {backendService: s/b, weight: 1}]}},
			{priority: 10, matchRules: [{prefixMatch: /p}], routeAction: {weightedBackendServices: [{backendService: s/a, weight: 0}, {backendService: s/b, weight: 1}]}}]}]`

func TestResolve(t *testing.T) {
	router := plantest.Must(NewRouter(suite.Current(routed)))
	for _, test := range []struct {
		url       string
		headers   list
		to, as    string
		uncertain bool
	}{
		{url: "http://other.example/a", to: "s/fallback"},
		{url: "http://PATHS.example/a", to: "s/a"},
		{url: "http://paths.example/ab", to: "s/paths"},
		{url: "http://paths.example/a/b", to: "s/a"},
		{url: "http://paths.example/a/", to: "s/a", uncertain: true},
		{url: "http://paths.example/a/b/d?e", to: "s/b", as: "http://in.example/c/d?e"},
		{url: "http://paths.example:80/a", to: "s/a", uncertain: true},
		{url: "http://ports.example:8080/", to: "s/routes"},
		{url: "http://ports.example/", to: "s/fallback"},
		{url: "http://apps.example/", to: "s/fallback"},
		{url: "http://a.b.apps.example/p?q", to: "redirect 302 https://a.b.apps.example/new/p?q"},
		{url: "http://a-dev.example/", to: "redirect 302 https://a-dev.example/new/"},
		{url: "http://a.eu.apps.example/", to: "s/paths", uncertain: true},
		{url: "https://routes.example/old/a?b", to: "redirect 301 https://routes.example/new/a"},
		{url: "http://routes.example/sTATUS", to: "s/status"},
		{url: "http://routes.example/healthz", to: "s/status"},
		{url: "http://routes.example/u/a%2Fb/c/d?e", to: "s/users", as: "http://routes.example/c/d/a%2Fb?e"},
		{url: "http://routes.example/u/a%2Fb/c|d", to: "s/users", as: "http://routes.example/c|d/a%2Fb"},
		{url: "http://routes.example/r/12", to: "s/regex", as: "http://routes.example/12x/$r"},
		{url: "http://routes.example/r/12a", to: "s/routes", uncertain: true},
		{url: "http://routes.example/h", to: "s/routes"},
		{url: "http://routes.example/h", headers: list{"x-a", ""}, to: "s/empty"},
		{url: "http://routes.example/h", headers: list{"x-a", "xyz"}, to: "s/suffix"},
		{url: "http://routes.example/h", headers: list{"x-a", "x", "x-a", "z"}, to: "s/suffix", uncertain: true},
		{url: "http://routes.example/h", headers: list{"x-a", "-5"}, to: "s/range"},
		{url: "http://routes.example/h", headers: list{"x-a", "0"}, to: "s/routes"},
		{url: "http://routes.example/i", headers: list{"x-a", "b"}, to: "s/inverted"},
		{url: "http://routes.example/i", to: "s/routes", uncertain: true},
		{url: "http://routes.example/q?debug&v=2", to: "s/query"},
		{url: "http://routes.example/q?v=2", to: "s/routes"},
		{url: "http://routes.example/x", to: "s/routes", uncertain: true},
		{url: "http://routes.example/s", to: "25% s/b + 75% s/a"},
		{url: "http://routes.example/p", to: "s/b"},
		{url: "https://paths.example/a/b/../../c%2F/?d", to: "redirect 302 https://paths.example/c%2F/?d"},
		{url: "http://paths.example/../a", to: "redirect 302 http://paths.example/a"},
		{url: "http://paths.example/a/./b", to: "s/a", uncertain: true},
		{url: "http://paths.example/a/..b", to: "s/a"},
		{url: "http://ports.example:8080/o", to: "s/port"},
		{url: "http://routes.example/o", to: "s/routes"},
	} {
		t.Run(test.url+strings.Join(test.headers, " "), func(t *testing.T) {
			route, err := router.Resolve(get(t, test.url, test.headers...))
			if test.as == "" && route.Redirect == "" {
				test.as = test.url
			}
			want := []any{test.to, test.as, test.uncertain, nil}
			if diff := cmp.Diff(want, []any{describe(route), route.URL, route.Uncertain != nil, err}); diff != "" {
				t.Errorf("(-want +got):\n%s%+v", diff, route)
			}
		})
	}
}

func TestResolveDoesNotGuessALostKind(t *testing.T) {
	var plain urlMap
	router := plantest.Must(NewRouter(plantest.Must(&plain, json.Unmarshal(suite.JSON(routed), &plain))))
	if _, err := router.Resolve(get(t, "http://routes.example/h")); !errors.Is(err, gcpupdate.ErrAmbiguous) {
		t.Errorf("got %v, want ErrAmbiguous", err)
	}
	if route, err := router.Resolve(get(t, "http://routes.example/health")); err != nil || path.Base(route.Service) != "status" {
		t.Errorf("a request that an earlier rule takes: got %+v, %v", route, err)
	}
}

func TestNewRouterRefusesABrokenMap(t *testing.T) {
	for current, want := range map[string]list{
		"pathMatchers: [null]":                            invalid("pathMatchers"),
		"pathMatchers: []":                                invalid("hostRules[a.example].pathMatcher", "hostRules[b.example].pathMatcher"),
		"hostRules: [{hosts: [a, A], pathMatcher: main}]": invalid("hostRules[A]"),
		matcherOf("{matchRules: [{regexMatch: '('}]}"):    invalid(at("regex (")),
	} {
		_, err := NewRouter(suite.Current(current))
		if diff := cmp.Diff(want, plantest.Problems(err)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", current, diff)
		}
	}
}
