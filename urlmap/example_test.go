package urlmap_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate/urlmap"
)

const web, api, next = "global/backendServices/web", "global/backendServices/api", "global/backendServices/next"

// get stands for a GET of a map that sends /api to api, and the rest to web.
func get() *compute.UrlMap {
	return &compute.UrlMap{
		SelfLink: "projects/demo/global/urlMaps/edge", Fingerprint: "abc=", DefaultService: web,
		HostRules: []*compute.HostRule{{Hosts: []string{"example.com"}, PathMatcher: "main"}},
		PathMatchers: []*compute.PathMatcher{{Name: "main", DefaultService: web, RouteRules: []*compute.HttpRouteRule{
			{Priority: 10, MatchRules: []*compute.HttpRouteRuleMatch{{PrefixMatch: "/api"}}, Service: api},
		}}},
	}
}

func build(rules ...urlmap.RouteRule) *urlmap.Plan {
	plan, err := urlmap.Build(get(), urlmap.Rules("main", rules...))
	if err != nil {
		panic(err)
	}
	return plan
}

// traffic prints where a rule sends its requests.
func traffic(rule urlmap.RouteRule) {
	for _, shift := range build(rule).Traffic() {
		fmt.Print(shift.Match, ":")
		for _, share := range shift.After.Split {
			fmt.Print(" ", share.Fraction, " to ", path.Base(share.Service))
		}
		if shift.After.Redirect != "" {
			fmt.Print(" ", shift.After.Status, " ", shift.After.Redirect)
		} else if shift.After.Split == nil {
			fmt.Print(" ", path.Base(shift.After.Service), " gets ", shift.After.URL)
		}
		fmt.Println()
	}
}

// priorities prints the matcher's rules as the plan leaves them.
func priorities(rules ...urlmap.RouteRule) {
	for _, rule := range build(rules...).Patch().PathMatchers[0].RouteRules {
		fmt.Println(rule.Priority, rule.MatchRules[0].PrefixMatch)
	}
}

func ExampleBuild() {
	plan, err := urlmap.Build(get(), urlmap.Rules("main", urlmap.When(urlmap.Prefix("/api")).To(next)))
	if err != nil {
		panic(err)
	}
	fmt.Print(plan)
	// Output:
	// update URL map projects/demo/global/urlMaps/edge
	//   1. patch pathMatchers
	//   ~ pathMatchers[main].routeRules[prefix /api].service: "global/backendServices/api" -> "backendServices/next"
	// traffic
	//   example.com prefix /api: backendServices/api -> backendServices/next
	// no longer referenced: backendServices/api
}

func ExampleNewRouter() {
	router, err := urlmap.NewRouter(get())
	if err != nil {
		panic(err)
	}
	for _, url := range []string{"http://example.com/apiary", "http://example.com/", "http://example.org/api"} {
		route, err := router.Resolve(httptest.NewRequestWithContext(context.Background(), http.MethodGet, url, nil))
		fmt.Println(route.Service, route.Rule, err)
	}
	// Output:
	// global/backendServices/api pathMatchers[main].routeRules[prefix /api] <nil>
	// global/backendServices/web pathMatchers[main].default <nil>
	// global/backendServices/web default <nil>
}

func ExampleRouter_Resolve() {
	router, err := urlmap.NewRouter(get())
	if err != nil {
		panic(err)
	}
	route, err := router.Resolve(httptest.NewRequestWithContext(context.Background(), http.MethodGet, "http://example.com:8080/api", nil))
	fmt.Println(route.Service, route.Uncertain, err)
	// Output: global/backendServices/api [the request has a port and the host rule has none, which only some load balancers ignore] <nil>
}

func ExampleRules() {
	priorities(urlmap.When(urlmap.Prefix("/api/v2")).To(next), urlmap.When(urlmap.Prefix("/shop")).To(next))
	// Output:
	// 5 /api/v2
	// 10 /api
	// 1000000 /shop
}

func ExampleWhen() {
	traffic(urlmap.When(urlmap.Path("/a"), urlmap.Path("/b")).To(next))
	// Output:
	// path /a: next gets http://example.com/a
	// path /b: next gets http://example.com/b
}

func ExamplePrefix() {
	traffic(urlmap.When(urlmap.Prefix("/shop")).To(next))
	// Output: prefix /shop: next gets http://example.com/shop
}

func ExamplePath() {
	traffic(urlmap.When(urlmap.Path("/api/ping")).To(next))
	// Output: path /api/ping: next gets http://example.com/api/ping
}

func ExampleTemplate() {
	traffic(urlmap.When(urlmap.Template("/users/{id}")).To(next))
	// Output: template /users/{id}: next gets http://example.com/users/any
}

func ExampleRegex() {
	traffic(urlmap.When(urlmap.Regex("/v[2-9]")).To(next))
	// Output: regex /v[2-9]: next gets http://example.com/v9
}

func ExampleMatch_Header() {
	traffic(urlmap.When(urlmap.Prefix("/api").Header("x-track", "beta")).To(next))
	// Output: prefix /api, header x-track=beta: next gets http://example.com/api
}

func ExampleMatch_Query() {
	traffic(urlmap.When(urlmap.Prefix("/api").Query("v", "2")).To(next))
	// Output: prefix /api, query v=2: next gets http://example.com/api?v=2
}

func ExampleRouteRule_To() {
	traffic(urlmap.When(urlmap.Prefix("/api")).To(next))
	// Output: prefix /api: next gets http://example.com/api
}

func ExampleRouteRule_Split() {
	traffic(urlmap.When(urlmap.Prefix("/api")).Split(urlmap.Weight(api, 3), urlmap.Weight(next, 1)))
	// Output: prefix /api: 0.75 to api 0.25 to next
}

func ExampleWeight() {
	traffic(urlmap.When(urlmap.Prefix("/api")).Split(urlmap.Weight(api, 0), urlmap.Weight(next, 1)))
	// Output: prefix /api: 0 to api 1 to next
}

func ExampleRouteRule_Canary() {
	traffic(urlmap.When(urlmap.Prefix("/api")).Canary(api, next, 5))
	// Output: prefix /api: 0.95 to api 0.05 to next
}

func ExampleRouteRule_RedirectTo() {
	traffic(urlmap.When(urlmap.Prefix("/api")).RedirectTo(urlmap.Redirect{HostRedirect: new("api.example.com"), HttpsRedirect: new(true)}))
	// Output: prefix /api: 301 https://api.example.com/api
}

func ExampleRouteRule_RewritePrefix() {
	traffic(urlmap.When(urlmap.Prefix("/api")).RewritePrefix("/v2"))
	// Output: prefix /api: api gets http://example.com/v2
}

func ExampleRouteRule_RewriteHost() {
	traffic(urlmap.When(urlmap.Prefix("/api")).RewriteHost("api.internal"))
	// Output: prefix /api: api gets http://api.internal/api
}

func ExampleRouteRule_RewriteTemplate() {
	traffic(urlmap.When(urlmap.Template("/u/{id}")).To(api).RewriteTemplate("/users/{id}"))
	// Output: template /u/{id}: api gets http://example.com/users/any
}

func ExampleRouteRule_At() {
	priorities(urlmap.When(urlmap.Prefix("/shop")).To(next).At(0))
	// Output:
	// 0 /shop
	// 10 /api
}

func ExampleRouteRule_PlaceBefore() {
	priorities(urlmap.When(urlmap.Prefix("/shop")).To(next).PlaceBefore(urlmap.When(urlmap.Prefix("/api"))))
	// Output:
	// 5 /shop
	// 10 /api
}

func ExampleRouteRule_PlaceAfter() {
	priorities(urlmap.When(urlmap.Prefix("/shop")).To(next).PlaceAfter(urlmap.When(urlmap.Prefix("/api"))))
	// Output:
	// 10 /api
	// 1000000 /shop
}

func ExampleRouteRule_Removed() {
	traffic(urlmap.When(urlmap.Prefix("/api")).Removed())
	// Output: prefix /api: web gets http://example.com/api
}
