package invariants

import (
	"reflect"
	"testing"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate/gcptest"
	"github.com/gcpupdate/gcpupdate/urlmap"
)

var mapDefaults = map[string]string{
	"negativeCaching": "true", "requestCoalescing": "true", "redirectResponseCode": "moved_permanently_default", "numRetries": "1", "cacheMode": "cache_all_static",
}

func TestURLMap(t *testing.T) {
	t.Parallel()
	const a, b = `"global/backendServices/a"`, `"projects/demo/global/backendServices/b"`
	backends := []any{"global/backendServices/a", "projects/demo/global/backendServices/b", "projects/other/global/backendServices/a"}
	service := func(field string) []object { return choices(`{}`, `{"`+field+`": `+a+`}`) }
	subject[compute.UrlMap, urlmap.Spec, *urlmap.Plan]{
		pkg: "urlmap",
		seeds: []seed{
			{"global/urlMaps", `{"defaultService": ` + a + `,
				"hostRules": [{"hosts": ["a.example", "b.example"], "pathMatcher": "routes"}, {"hosts": ["*.c.example"], "pathMatcher": "paths"}],
				"pathMatchers": [
					{"name": "routes", "defaultService": ` + b + `, "routeRules": [
						{"priority": 0, "matchRules": [{"prefixMatch": "/a"}], "service": ` + a + `},
						{"priority": 1, "matchRules": [{"pathTemplateMatch": "/t/{v}"}], "service": ` + b + `},
						{"priority": 30, "matchRules": [{"prefixMatch": ""}],
							"routeAction": {"weightedBackendServices": [{"backendService": ` + a + `, "weight": 1}, {"backendService": ` + b + `, "weight": 0}]}}]},
					{"name": "paths", "defaultUrlRedirect": {"httpsRedirect": true}, "pathRules": [
						{"paths": ["/a", "/b/*"], "service": ` + a + `}, {"paths": ["/c"], "urlRedirect": {"pathRedirect": "/d"}}]}]}`},
			{"regions/us-central1/urlMaps", `{"defaultUrlRedirect": {"hostRedirect": "a.example"},
				"hostRules": [{"hosts": ["b.example"], "pathMatcher": "routes"}],
				"pathMatchers": [{"name": "routes", "defaultService": ` + a + `}, {"name": "paths", "defaultService": ` + a + `}]}`},
		},
		prunable: []string{"hostRules", "tests", "pathMatchers.routeRules", "pathMatchers.pathRules"},
		vocabulary: &vocabulary{
			root: reflect.TypeFor[urlmap.Spec](),
			values: map[string][]any{
				"Spec.name": {"it"}, "service": backends, "defaultService": backends, "backendService": backends, "errorService": {"global/backendBuckets/e"},
				"hosts": {"a.example", "b.example", "*.c.example", "d.example"}, "host": {"a.example", "z.example"}, "paths": {"/a", "/b/*", "/c", "/e"},
				"pathMatcher": {"routes", "paths"}, "PathMatcher.name": {"routes", "paths"}, "path": {"/a", "/b"},
				"Match.prefixMatch": {"", "/a", "/a/b", "/c"}, "fullPathMatch": {"/a", "/f"}, "Match.regexMatch": {"/r.*"}, "pathTemplateMatch": {"/t/{v}", "/u/**"},
				"pathTemplateRewrite": {"/x/{v}"}, "httpStatus": {200, 503}, "overrideResponseCode": {0, 503}, "code": {404, 410},
				"expectedRedirectResponseCode": {301}, "expectedOutputUrl": {"http://a.example/a", "http://z.example/a"}, "priority": {0, 1, 2, 10, 30, 40},
			},
			companions: map[string][]object{
				"HostRule":               choices(`{"hosts": ["a.example"]}`, `{"hosts": ["b.example", "d.example"], "pathMatcher": "paths"}`),
				"PathMatcher":            choices(`{"name": "routes"}`, `{"name": "paths"}`, `{"name": "new", "defaultService": `+a+`}`),
				"PathMatcher.routeRules": choices(`{"name": "routes"}`), "PathMatcher.pathRules": choices(`{"name": "paths"}`),
				"PathRule": choices(`{"paths": ["/a"]}`, `{"paths": ["/a", "/c"]}`, `{"paths": ["/b/*", "/e"]}`),
				"RouteRule": choices(`{"matchRules": [{"prefixMatch": "/a"}]}`, `{"matchRules": [{"pathTemplateMatch": "/t/{v}"}]}`,
					`{"matchRules": [{"prefixMatch": "/n"}], "service": `+b+`}`, `{"priority": 30}`),
				"RouteRule.matchRules": choices(`{"service": ` + a + `}`), "RouteRule.routeAction": service("service"), "PathRule.routeAction": service("service"),
				"Match":       choices(`{}`, `{"ignoreCase": false}`),
				"HeaderMatch": choices(`{"headerName": "x-a"}`), "QueryParameterMatch": choices(`{"name": "q"}`),
				"HeaderMatch.headerName": choices(`{"exactMatch": "1"}`), "HeaderMatch.invertMatch": choices(`{"presentMatch": true}`),
				"QueryParameterMatch.name": choices(`{"exactMatch": "1"}`), "RangeMatch": choices(`{"rangeEnd": "50"}`),
				"HeaderOption":           choices(`{"headerName": "x-a"}`, `{"headerName": "x-b", "headerValue": "1"}`),
				"WeightedBackendService": choices(`{"backendService": `+a+`, "weight": 5}`, `{"backendService": `+b+`, "weight": 1}`),
				"RequestMirrorPolicy":    choices(`{"backendService": ` + b + `}`), "RegexRewrite": choices(`{"pathPattern": "a"}`),
				"ErrorResponsePolicy": choices(`{"errorService": "global/backendBuckets/e"}`),
				"Test":                choices(`{"host": "a.example", "path": "/a"}`, `{"host": "z.example", "path": "/a"}`),
			},
		},
		build: func(current *compute.UrlMap, desired, last *urlmap.Spec, prune []string) (*urlmap.Plan, error) {
			return urlmap.Builder{LastApplied: last, Prune: prune}.Build(current, desired)
		},
		create: urlmap.BuildCreate,
		parse:  urlmap.ParseSpec,
		dial: func(s *gcptest.Server) (client[urlmap.Spec, *urlmap.Plan], error) {
			c, err := urlmap.NewClient(t.Context(), s.Options()...)
			if err == nil {
				c.Options = hurried
			}
			return c, err
		},
	}.run(t)
}
