package urlmap

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

func TestCachePolicy(t *testing.T) {
	const (
		path   = "defaultRouteAction.cachePolicy."
		on     = "negativeCaching: true, requestCoalescing: true"
		bucket = "defaultService: '~/global/backendBuckets/b'"
	)
	policy := func(members string) string { return "defaultRouteAction: {cachePolicy: {" + members + "}}" }
	key := func(members string) string { return policy("cacheKeyPolicy: {" + members + "}") }
	suite.Run(t, cases{
		{Name: "documented TTLs are no change", Current: policy(on),
			Spec: policy(on + ", cacheMode: CACHE_ALL_STATIC, defaultTtl: {seconds: 3600}, clientTtl: {seconds: 3600}, maxTtl: {seconds: 86400}, serveWhileStale: {seconds: 86400}")},
		{Name: "but only in their mode", Current: policy("cacheMode: FORCE_CACHE_ALL"), Spec: policy("clientTtl: {seconds: 3600}"), Want: patch(policy("clientTtl: {seconds: '3600'}"))},
		{Name: "and not in place of another", Current: policy("defaultTtl: {seconds: '5'}"), Spec: policy("defaultTtl: {seconds: 3600}"), Want: patch(policy("defaultTtl: {seconds: '3600'}"))},
		{Name: "they go with a real change", Current: policy("negativeCaching: false"), Spec: policy("negativeCaching: true, defaultTtl: {seconds: 3600}"),
			Want: patch(policy("negativeCaching: true, defaultTtl: {seconds: '3600'}")), Ambiguous: "defaultRouteAction.cachePolicy.negativeCaching"},
		{Name: "a policy is never sent empty", Spec: policy(""), Want: patch(policy("cacheMode: CACHE_ALL_STATIC"))},
		{Name: "TTLs have limits", Spec: policy("maxTtl: {seconds: 31622401}, serveWhileStale: {seconds: 604801}, negativeCachingPolicy: [{code: 404, ttl: {seconds: 1801}}]"),
			Errs: invalid(path+"negativeCachingPolicy[404].ttl", path+"maxTtl", path+"serveWhileStale")},
		{Name: "maxTtl caps the others", Current: policy("defaultTtl: {seconds: '60'}"), Spec: policy("maxTtl: {seconds: 59}"), Errs: invalid(path + "defaultTtl")},
		{Name: "its default may too", Spec: policy("clientTtl: {seconds: 86401}"), Want: patch(policy("clientTtl: {seconds: '86401'}")), Warns: list{path + "clientTtl"}},
		{Name: "only some codes are cached", Spec: policy("negativeCachingPolicy: [{code: 500}]"), Errs: invalid(path + "negativeCachingPolicy[500].code")},
		{Name: "and each once", Spec: policy("negativeCachingPolicy: [{code: 404}, {code: 404, ttl: {seconds: 1}}]"), Errs: invalid(path + "negativeCachingPolicy")},
		{Name: "five names at most", Spec: policy("cacheBypassRequestHeaderNames: [a, b, c, d, e, f], cacheKeyPolicy: {includedCookieNames: [a, b, c, d, e, f]}"),
			Errs: invalid(path+"cacheKeyPolicy.includedCookieNames", path+"cacheBypassRequestHeaderNames")},
		{Name: "query strings off drops their list", Current: key("includeQueryString: true, includedQueryParameters: [a]"), Spec: key("includeQueryString: false"),
			Want: patch(key("includeQueryString: false, includedQueryParameters: []"))},
		{Name: "unless the Spec gives it", Spec: key("includeQueryString: false, includedQueryParameters: [a]"),
			Want: patch(key("includeQueryString: false, includedQueryParameters: [a]")), Warns: list{path + "cacheKeyPolicy.includedQueryParameters"}},
		{Name: "a bucket drops what its key cannot have", Current: key("includeHost: true, includeProtocol: true, includeQueryString: true, includedHeaderNames: [a]"), Spec: bucket,
			Want: patch(bucket + ", " + key("includeHost: null, includeProtocol: null, includeQueryString: null"))},
		{Name: "and refuses it", Current: bucket, Spec: key("includeHost: true"), Errs: invalid(path + "cacheKeyPolicy.includeHost")},
	})
}

func TestDocumentedLimits(t *testing.T) {
	const errorRules = "defaultCustomErrorResponsePolicy.errorResponseRules"
	errorRule := func(members string) string {
		return "defaultCustomErrorResponsePolicy: {errorService: '~/global/backendBuckets/e', errorResponseRules: [{" + members + "}]}"
	}
	filter := func(labels string) string {
		return edit("{service: " + api + ", matchRules: [{prefixMatch: /, metadataFilters: [{filterMatchCriteria: MATCH_ALL, filterLabels: [" + labels + "]}]}]}")
	}
	labels := at("prefix /, metadata filters") + ".matchRules[0].metadataFilters[0].filterLabels"
	const (
		slashless = "{priority: 2, service: " + api + ", matchRules: [{fullPathMatch: status}]}"
		constant  = "{priority: 1, service: " + api + ", matchRules: [{pathTemplateMatch: '/a/*'}], routeAction: {urlRewrite: {pathTemplateRewrite: /b}}}"
		retries   = "defaultRouteAction: {retryPolicy: {perTryTimeout: {seconds: '0'}, retryConditions: [5xx, gateway_error]}}"
		origins   = "defaultRouteAction: {corsPolicy: {allowOriginRegexes: ['*.example']}}"
		corsOff   = "defaultRouteAction: {corsPolicy: {disabled: true}}"
	)
	suite.Run(t, cases{
		{Name: "a full path without a slash", Current: matcherOf(rule(1, "/")), Spec: edit(slashless), Want: patch(matcherOf(rule(1, "/"), slashless)),
			Warns: list{at("path status") + ".matchRules[0].fullPathMatch"}},
		{Name: "a prefix without one", Spec: edit(rule(1, "a")), Errs: invalid(at(`prefix a`) + ".matchRules[0].prefixMatch")},
		{Name: "an error rule for a success", Spec: errorRule("matchResponseCodes: ['200']"), Errs: invalid(errorRules + "[200].matchResponseCodes")},
		{Name: "an error page is a file", Spec: errorRule("matchResponseCodes: [4xx], path: /errors/"), Errs: invalid(errorRules + "[4xx].path")},
		{Name: "a filter needs labels", Spec: filter(""), Errs: invalid(labels)},
		{Name: "but not too many", Spec: filter(strings.Repeat("{name: a, value: b}, ", 64) + "{name: c}"), Errs: invalid(labels)},
		{Name: "each with a name", Spec: filter("{value: b}"), Errs: invalid(labels + "[0].name")},
		{Name: "a template rewrite without variables", Spec: edit(constant), Want: patch(matcherOf(constant)), Warns: list{at("template /a/*") + ".routeAction.urlRewrite.pathTemplateRewrite"}},
		{Name: "doubtful retries", Spec: retries, Want: patch(retries), Warns: list{"defaultRouteAction.retryPolicy.perTryTimeout", "defaultRouteAction.retryPolicy.retryConditions"}},
		{Name: "a glob for an origin", Spec: origins, Want: patch(origins), Warns: list{"defaultRouteAction.corsPolicy.allowOriginRegexes"}},
		{Name: "CORS keeps its settings while it is off", Current: "defaultRouteAction: {corsPolicy: {allowMethods: [GET]}}", Spec: corsOff, Want: patch(corsOff)},
	})
}

func warningPaths(p *Plan) (paths list) {
	for _, w := range p.Warnings() {
		paths = append(paths, w.Path)
	}
	return paths
}

func TestARegionalMapHasNoCache(t *testing.T) {
	spec := suite.Spec("defaultService: " + web + ", defaultRouteAction: {cachePolicy: {cacheMode: FORCE_CACHE_ALL}}")
	const name = "projects/demo/regions/us-central1/urlMaps/edge"
	for _, p := range []*Plan{plantest.Must(BuildCreate(name, spec)), plantest.Must(Build(suite.Current("selfLink: "+name), spec))} {
		if diff := cmp.Diff(list{"defaultRouteAction.cachePolicy"}, warningPaths(p)); diff != "" {
			t.Errorf("warnings (-want +got):\n%s", diff)
		}
	}
}

func TestOverruleGetsPastARuleThatCanNeverMatch(t *testing.T) {
	current, spec := suite.Current(matcherOf(rule(1, "/a"))), suite.Spec(matcherOf(rule(2, "/a/b")))
	p := plantest.Must(Builder{Overrule: list{"pathMatchers.routeRules.priority"}}.Build(current, spec))
	plantest.CheckBodies(t, p, "fingerprint: abc=, "+matcherOf(rule(1, "/a"), rule(2, "/a/b")))
	if diff := cmp.Diff(list{"pathMatchers[main].routeRules[prefix /a/b].priority"}, warningPaths(p)); diff != "" {
		t.Errorf("warnings (-want +got):\n%s", diff)
	}
}

func TestOverruleGetsPastAFailingTest(t *testing.T) {
	current := suite.Current("tests: [{host: z.example, path: /, service: " + web + "}]")
	p := plantest.Must(Builder{Overrule: list{"tests"}}.Build(current, suite.Spec("defaultService: "+api)))
	if diff := cmp.Diff(list{"tests[z.example/]"}, warningPaths(p)); diff != "" || p.Empty() {
		t.Errorf("warnings (-want +got):\n%s\n%s", diff, p)
	}
}
