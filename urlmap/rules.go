package urlmap

import (
	"math"
	"slices"
	"strings"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate/internal/route"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

type (
	urlMap        = compute.UrlMap
	routeRule     = compute.HttpRouteRule
	routeMatch    = compute.HttpRouteRuleMatch
	rules[T any]  = schema.Rules[urlMap, T]
	object[T any] = schema.Object[urlMap, T]
	editor[T any] = schema.Editor[urlMap, T]
)

var resourceSchema = schema.Declare[urlMap, Spec](schema.MergePatch, func() []schema.Table {
	return slices.Concat(mapTables(), matchTables(), actionTables(), cacheTables())
})

// A destination holds the names of the three fields that say where requests go.
type destination struct{ service, action, redirect string }

var (
	byDefault = destination{"defaultService", "defaultRouteAction", "defaultUrlRedirect"}
	byRule    = destination{"service", "routeAction", "urlRedirect"}
)

func (d destination) choices() []string {
	return []string{d.service, d.action + ".weightedBackendServices", d.redirect}
}

// destinationRules are those of the four types that have one.
func destinationRules[T any](t rules[T], d destination, service func(*T) string) {
	t.Field(d.service).Text(schema.Link).Needed()
	t.Field(d.redirect).Needed()
	// A redirect excludes the whole route action. A service excludes only its split.
	t.OneOf(d.choices()...)
	t.OneOf(d.action, d.redirect)
	toBucket := schema.When("the cache key of a backend bucket does not have it", func(_ *urlMap, o *T) bool { return isBucket(service(o)) })
	for _, name := range []string{"includeHost", "includeProtocol", "includeQueryString", "excludedQueryParameters", "includedCookieNames"} {
		t.Field(d.action+".cachePolicy.cacheKeyPolicy."+name).Forbidden(toBucket, d.service)
	}
}

func mapTables() []schema.Table {
	return []schema.Table{
		schema.For(func(t rules[urlMap]) {
			t.Field("creationTimestamp", "fingerprint", "id", "kind", "region", "selfLink", "status").Access(schema.OutputOnly)
			t.Field("name").Access(schema.CreateOnly)
			destinationRules(t, byDefault, func(m *urlMap) string { return m.DefaultService })
			t.Check(checkMap)
		}),
		schema.For(func(t rules[compute.HostRule]) {
			t.Field("hosts").Key().Unordered().Text(hostPattern).Note("Each of them does so by itself.")
			t.Field("pathMatcher").Needed().LeadsTo("pathMatchers")
			schema.MergeBy(t, byEachKey(func(r *compute.HostRule) *[]string { return &r.Hosts }, func(r *HostRule) *[]string { return &r.Hosts }, strings.ToLower))
			t.Check(func(o object[compute.HostRule]) { o.Require("pathMatcher") })
		}),
		schema.For(func(t rules[compute.PathMatcher]) {
			t.Field("name").Key()
			destinationRules(t, byDefault, func(m *compute.PathMatcher) string { return m.DefaultService })
			t.Check(checkMatcher)
		}),
		schema.For(func(t rules[compute.PathRule]) {
			t.Field("paths").Key().Unordered().Text(pathPattern).Note("Each of them does so by itself.")
			destinationRules(t, byRule, func(r *compute.PathRule) string { return r.Service })
			schema.MergeBy(t, byEachKey(func(r *compute.PathRule) *[]string { return &r.Paths }, func(r *PathRule) *[]string { return &r.Paths }, strings.Clone))
			t.Check(func(o object[compute.PathRule]) { checkPlainDestination(o, byRule) })
		}),
		schema.For(func(t rules[routeRule]) {
			t.Field("matchRules").Key()
			t.Field("priority").Access(schema.Arranged).SentAsZero(schema.Always).Note("It orders the rules, lowest first. Without one, Build chooses.")
			t.Field("description").Text(upTo(1024))
			destinationRules(t, byRule, func(r *routeRule) string { return r.Service })
			t.Label(route.RuleLabel)
			schema.MergeBy(t, schema.Merging[routeRule, RouteRule]{Find: findByPriority, Arrange: arrange, InOrder: inOrder})
			t.Check(checkRouteRule)
		}),
		schema.For(testRules),
		schema.For(func(t rules[compute.UrlMapTestHeader]) {
			t.Field("name").Text(schema.Folded)
			t.Field("value").SentAsZero(schema.Always)
		}),
		schema.For(func(t rules[compute.Duration]) {
			t.Shape(schema.Atomic)
			t.Field("seconds").Range(0, 315576000000).SentAsZero(schema.Always)
			t.Field("nanos").Range(0, 999999999)
		}),
	}
}

func testRules(t rules[compute.UrlMapTest]) {
	t.Field("host").Key().Text(schema.Folded)
	t.Field("path").Key()
	t.Field("headers").Key().Unordered()
	t.Field("service").Text(schema.Link).Needed()
	t.Field("expectedOutputUrl").Text(upTo(math.MaxInt))
	t.Field("expectedRedirectResponseCode").Range(300, 399)
	t.OneOf("service", "expectedRedirectResponseCode")
	t.Label(route.TestLabel)
	t.Check(checkTest)
}
