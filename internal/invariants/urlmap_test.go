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
				"headerAction": {"requestHeadersToAdd": [{"headerName": "x-a", "headerValue": "1"}, {"headerName": "x-b", "headerValue": "2", "replace": false}]},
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
			root:        reflect.TypeFor[urlmap.Spec](),
			constraints: wrongMaps, impossible: impossibleMaps, exclusive: contradictoryMaps, immutable: anyOf(`none`), unclearable: anyOf(`none`),
			values: map[string][]any{
				"Spec.name": {"it"}, "service": backends, "defaultService": backends, "backendService": backends, "errorService": {"global/backendBuckets/e"},
				"hosts": {"a.example", "b.example", "*.c.example", "d.example"}, "host": {"a.example", "z.example"}, "paths": {"/a", "/b/*", "/c", "/e"},
				"pathMatcher": {"routes", "paths"}, "PathMatcher.name": {"routes", "paths"}, "path": {"/a", "/b"},
				"Match.prefixMatch": {"", "/a", "/a/b", "/c"}, "fullPathMatch": {"/a", "/f"}, "Match.regexMatch": {"/r.*"}, "pathTemplateMatch": {"/t/{v}", "/u/**"},
				"pathTemplateRewrite": {"/x/{v}"}, "httpStatus": {200, 503}, "overrideResponseCode": {0, 503}, "code": {404, 410},
				"matchResponseCodes":           {"4xx", "503", "404", "5xx", "a"},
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
				"NegativeCachingPolicy":  choices(`{"code": 404}`, `{"code": 410}`), "FilterLabel": choices(`{"name": "a"}`),
				"MetadataFilter":      choices(`{"filterLabels": [{"name": "a", "value": "1"}]}`),
				"RequestMirrorPolicy": choices(`{"backendService": ` + b + `}`), "RegexRewrite": choices(`{"pathPattern": "a"}`),
				"ErrorResponsePolicy": choices(`{"errorService": "global/backendBuckets/e"}`),
				"Test":                choices(`{"host": "a.example", "path": "/a"}`, `{"host": "z.example", "path": "/a"}`),
			},
		},
		builder: func(last *urlmap.Spec, prune, overrule []string) builder[compute.UrlMap, urlmap.Spec, *urlmap.Plan] {
			return urlmap.Builder{LastApplied: last, Prune: prune, Overrule: overrule}
		},
		predict: (*urlmap.Plan).Predict,
		parse:   urlmap.ParseSpec,
		dial: func(s *gcptest.Server) (client[urlmap.Spec, *urlmap.Plan], error) {
			c, err := urlmap.NewClient(t.Context(), s.Options()...)
			if err == nil {
				c.Options = hurried
			}
			return c, err
		},
	}.run(t)
}

var wrongMaps = constraints(`
	resource|pathMatchers: !defaultService|defaultUrlRedirect|defaultRouteAction.weightedBackendServices
	pathRules|routeRules: !service|urlRedirect|routeAction.weightedBackendServices
	resource: hostRules.pathMatcher:outside:pathMatchers.name
	resource: defaultCustomErrorResponsePolicy.errorResponseRules !defaultCustomErrorResponsePolicy.errorService
	hostRules: !pathMatcher
	pathMatchers: pathRules routeRules
	(defaultRouteAction|pathRules.routeAction).urlRewrite: regexRewrite|pathTemplateRewrite
	routeRules: routeAction.urlRewrite.pathTemplateRewrite matchRules.prefixMatch|matchRules.fullPathMatch|matchRules.regexMatch=.*
	routeRules: routeAction.urlRewrite.pathTemplateRewrite !matchRules.pathTemplateMatch
	routeRules: routeAction.urlRewrite.pathTemplateRewrite matchRules.pathTemplateMatch=/u/.*
	matchRules: regexMatch ignoreCase
	headerMatches: !headerName
	headerMatches: !exactMatch|prefixMatch|suffixMatch|regexMatch|presentMatch|rangeMatch=.*
	queryParameterMatches|filterLabels: !name
	queryParameterMatches: !exactMatch|regexMatch|presentMatch=.*
	rangeMatch: !rangeEnd>rangeStart !rangeEnd>30
	metadataFilters: !filterLabels
	\w*[rR]outeAction: weightedBackendServices !weightedBackendServices.weight
	weightedBackendServices|requestMirrorPolicy: !backendService
	regexRewrite: !pathPattern
	\w+HeadersToAdd: !headerName
	retryPolicy: numRetries=0
	errorResponseRules: matchResponseCodes=[a-z]
	\w*[cC]ustomErrorResponsePolicy: errorResponseRules.matchResponseCodes:twice
	cachePolicy: negativeCachingPolicy negativeCaching=false
	cachePolicy: negativeCachingPolicy.code:twice
	cachePolicy: defaultTtl|clientTtl>maxTtl
	cachePolicy: cacheMode=USE_ORIGIN_HEADERS|BYPASS_CACHE defaultTtl|clientTtl|maxTtl
	cachePolicy: cacheMode=FORCE_CACHE_ALL maxTtl
	negativeCachingPolicy: !code=404|410`)

var impossibleMaps = constraints(`
	pathMatchers: routeRules.priority:twice
	routeRules: !matchRules /was.name
	matchRules: !prefixMatch fullPathMatch|regexMatch|pathTemplateMatch=`)

var contradictoryMaps = constraints(`
	resource|pathMatchers: defaultService|defaultUrlRedirect|defaultRouteAction.weightedBackendServices:several
	resource|pathMatchers: defaultRouteAction|defaultUrlRedirect:several
	pathRules|routeRules: service|urlRedirect|routeAction.weightedBackendServices:several
	pathRules|routeRules: routeAction|urlRedirect:several
	\w*[uU]rlRedirect: pathRedirect|prefixRedirect:several
	urlRewrite: pathPrefixRewrite|pathTemplateRewrite|regexRewrite:several
	matchRules: prefixMatch|fullPathMatch|regexMatch|pathTemplateMatch:several
	matchRules: prefixMatch= fullPathMatch|regexMatch|pathTemplateMatch
	headerMatches|queryParameterMatches: exactMatch|prefixMatch|suffixMatch|regexMatch|presentMatch|rangeMatch:several
	cacheKeyPolicy: includedQueryParameters|excludedQueryParameters:several
	tests: service|expectedRedirectResponseCode:several`)
