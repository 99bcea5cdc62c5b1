package urlmap

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gcpupdate/gcpupdate/gcptest"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

type (
	cases = []plantest.Case
	list  = []string
)

const (
	web, api, next = "'~/global/backendServices/web'", "'~/global/backendServices/api'", "'~/global/backendServices/next'"
	inMain         = "pathMatchers[main]"
	split          = "weightedBackendServices: [{backendService: " + api + ", weight: 100}, {backendService: " + next + ", weight: 0}]"
)

var suite = plantest.Suite[urlMap, Spec, *Plan]{
	Name: "projects/demo/global/urlMaps/edge",
	State: `name: edge, selfLink: '~/global/urlMaps/edge', fingerprint: abc=, defaultService: ` + web + `,
		hostRules: [{hosts: [a.example, b.example], pathMatcher: main}], ` + matcherOf(),
	Parse:  ParseSpec,
	Create: BuildCreate,
	Build: func(current *urlMap, desired, last *Spec, c plantest.Case) (*Plan, error) {
		return Builder{LastApplied: last, Prune: c.Prune, Replace: c.Replace}.Build(current, desired)
	},
	Dial: func(t *testing.T, s *gcptest.Server) plantest.Client[*Plan] { return dial(t, s) },
}

func dial(t *testing.T, s *gcptest.Server) *Client {
	c := plantest.Must(NewClient(t.Context(), s.Options()...))
	c.Options = plantest.Hurried
	return c
}

// rule writes a route rule that sends a prefix to api. A priority below 0 is left out.
func rule(priority int, prefix string, more ...string) string {
	members := append(list{fmt.Sprintf("matchRules: [{prefixMatch: '%s'}]", prefix)}, more...)
	if priority >= 0 {
		members = append(members, fmt.Sprint("priority: ", priority))
	}
	if !strings.Contains(strings.Join(more, ""), "ervice") && !strings.Contains(strings.Join(more, ""), "urlRedirect") {
		members = append(members, "service: "+api)
	}
	return "{" + strings.Join(members, ", ") + "}"
}

func mainWith(members string) string {
	return "pathMatchers: [{name: main, defaultService: " + web + ", " + members + "}]"
}

// matcherOf writes the whole list of matchers, and edit a Spec for the rules of one.
func matcherOf(rules ...string) string {
	if rules == nil {
		return mainWith("")
	}
	return mainWith("routeRules: [" + strings.Join(rules, ", ") + "]")
}

func edit(rules ...string) string {
	return "pathMatchers: [{name: main, routeRules: [" + strings.Join(rules, ", ") + "]}]"
}

func patch(members string) list { return list{"patch: {" + members + "}"} }

func at(label string) string { return inMain + ".routeRules[" + label + "]" }

func invalid(paths ...string) (errs list) {
	for _, path := range paths {
		errs = append(errs, "invalid "+path)
	}
	return errs
}

func TestRulesResolve(t *testing.T) {
	if err := resourceSchema().Verify(); err != nil {
		t.Error(err)
	}
}

func TestRuleIdentity(t *testing.T) {
	three := matcherOf(rule(1, "/a"), rule(2, "/b", "description: x"), rule(3, "/c"))
	const headers = "{priority: 1, service: " + api + ", matchRules: [{prefixMatch: /, headerMatches: [{headerName: A, exactMatch: '1'}, {headerName: b, presentMatch: true}]}]}"
	const emptyHeader = "{priority: 1, service: " + api + ", matchRules: [{prefixMatch: /, headerMatches: [{headerName: a, exactMatch: ''}]}]}"
	twins := matcherOf(rule(1, "/a"), rule(2, "/a", "service: "+web))
	suite.Run(t, cases{
		{Name: "a fourth rule deletes none", Current: three, Spec: edit(rule(4, "/d")),
			Want: patch(matcherOf(rule(1, "/a"), rule(2, "/b", "description: x"), rule(3, "/c"), rule(4, "/d")))},
		{Name: "rules that swap take their fields along", Current: three, Spec: edit(rule(2, "/c"), rule(3, "/b")),
			Want: patch(matcherOf(rule(1, "/a"), rule(2, "/c"), rule(3, "/b", "description: x")))},
		{Name: "any order is no change", Current: three, Spec: edit(rule(3, "/c"), rule(1, "/a"), rule(2, "/b")), Prune: list{"pathMatchers.routeRules"}},
		{Name: "nor is the spelling of a match", Current: matcherOf(headers),
			Spec: edit("{matchRules: [{prefixMatch: /, ignoreCase: false, headerMatches: [{headerName: B, presentMatch: true, exactMatch: ''}, {headerName: a, exactMatch: '1', presentMatch: false}]}]}")},
		{Name: "a priority alone edits", Current: three, Spec: edit("{priority: 2, description: y}"), Want: patch(matcherOf(rule(1, "/a"), rule(2, "/b", "description: y"), rule(3, "/c")))},
		{Name: "but does not add", Current: three, Spec: edit("{priority: 9, description: y}"), Errs: invalid(at("priority 9"))},
		{Name: "nor remove", Current: three, Spec: edit("{priority: 2, remove: true}"), Errs: invalid(at("priority 2"))},
		{Name: "a removal frees its priority", Current: three, Spec: edit(rule(-1, "/b", "remove: true"), rule(2, "/d")), Want: patch(matcherOf(rule(1, "/a"), rule(2, "/d"), rule(3, "/c")))},
		{Name: "a held priority", Current: three, Spec: edit(rule(2, "/d")), Errs: invalid(at("prefix /d") + ".priority")},
		{Name: "one rule twice", Current: three, Spec: edit(rule(1, "/a"), rule(5, "/a")), Errs: invalid(at("prefix /a"))},
		{Name: "twins repeated are no change", Current: twins, Spec: edit(rule(2, "/a", "service: "+web), rule(1, "/a"))},
		{Name: "twins need a priority", Current: twins, Spec: edit(rule(-1, "/a", "description: x")), Errs: invalid(at("prefix /a"))},
		{Name: "which tells them apart", Current: twins, Spec: edit(rule(1, "/a")), Prune: list{"pathMatchers.routeRules"}, Want: patch(matcherOf(rule(1, "/a")))},
		{Name: "a removal takes both", Current: twins, Spec: edit(rule(-1, "/a", "remove: true")), Want: patch(matcherOf())},
		{Name: "so it cannot choose", Current: twins, Spec: edit(rule(2, "/a", "remove: true")), Errs: invalid(at("prefix /a"))},
		{Name: "zeros survive", Current: matcherOf(rule(0, "", "routeAction: {"+split+", timeout: {seconds: '0'}, faultInjectionPolicy: {abort: {httpStatus: 503, percentage: 0}}}")),
			Spec: "pathMatchers: [{name: main, description: x}]",
			Want: patch(mainWith("description: x, routeRules: [" + rule(0, "", "routeAction: {"+split+", timeout: {seconds: '0'}, faultInjectionPolicy: {abort: {httpStatus: 503, percentage: 0}}}") + "]"))},
		{Name: "a range from zero", Spec: edit("{priority: 1, service: " + api + ", matchRules: [{headerMatches: [{headerName: a, rangeMatch: {rangeEnd: 5}}]}]}"),
			Want: patch(matcherOf("{priority: 1, service: " + api + ", matchRules: [{prefixMatch: '', headerMatches: [{headerName: a, rangeMatch: {rangeStart: '0', rangeEnd: '5'}}]}]}"))},
		{Name: "a lost kind is ambiguous", Current: matcherOf(emptyHeader), Spec: edit(emptyHeader), Ambiguous: at("prefix /, header a unknown") + ".matchRules[0].headerMatches[a].exactMatch"},
		{Name: "so is a paused mirror that is re-sent", Current: matcherOf(rule(1, "/a", "service: "+api, "routeAction: {requestMirrorPolicy: {backendService: "+next+", mirrorPercent: 0}}")),
			Spec: edit(rule(2, "/b")), Ambiguous: at("prefix /a") + ".routeAction.requestMirrorPolicy.mirrorPercent",
			Want: patch(matcherOf(rule(1, "/a", "service: "+api, "routeAction: {requestMirrorPolicy: {backendService: "+next+", mirrorPercent: 0}}"), rule(2, "/b")))},
		{Name: "but not one that stays where it is", Current: matcherOf(rule(1, "/a", "service: "+api, "routeAction: {requestMirrorPolicy: {backendService: "+next+", mirrorPercent: 0}}")),
			Spec: "description: x", Want: patch("description: x")},
		{Name: "LastApplied retires its own rule", Current: three, Last: edit(rule(-1, "/a"), rule(2, "/b")), Want: patch(matcherOf(rule(2, "/b", "description: x"), rule(3, "/c"))), Warns: list{"pathMatchers[main].routeRules[prefix /b]"}},
		{Name: "Prune does not cascade", Current: three, Spec: edit(), Prune: list{"pathMatchers"}},
	})
}

func TestPlacement(t *testing.T) {
	before := func(prefix string) string { return "before: [{prefixMatch: '" + prefix + "'}]" }
	suite.Run(t, cases{
		{Name: "in the Spec's order", Spec: edit(rule(-1, "/b"), rule(-1, "/a")), Want: patch(matcherOf(rule(1e6, "/b"), rule(2e6, "/a")))},
		{Name: "before a catch-all", Current: matcherOf(rule(1, "/a"), rule(100, "/")), Spec: edit(rule(-1, "/b")), Want: patch(matcherOf(rule(1, "/a"), rule(11, "/b"), rule(100, "/")))},
		{Name: "in an earlier gap", Current: matcherOf(rule(5, "/a"), rule(6, "/")), Spec: edit(rule(-1, "/b")), Want: patch(matcherOf(rule(2, "/b"), rule(5, "/a"), rule(6, "/")))},
		{Name: "after what it would hide", Current: matcherOf(rule(50, "/a/b")), Spec: edit(rule(-1, "/a")), Want: patch(matcherOf(rule(50, "/a/b"), rule(1e6, "/a")))},
		{Name: "with the fewest moves", Current: matcherOf(rule(0, "/a"), rule(1, "/b"), rule(5, "/c")), Spec: edit(rule(-1, "/a"), rule(-1, "/n"), rule(-1, "/b"), rule(-1, "/c")),
			Want: patch(matcherOf(rule(0, "/a"), rule(1, "/n"), rule(3, "/b"), rule(5, "/c")))},
		{Name: "a reorder moves one", Current: matcherOf(rule(10, "/a"), rule(20, "/b"), rule(30, "/c")), Spec: edit(rule(-1, "/c"), rule(-1, "/a"), rule(-1, "/b")),
			Want: patch(matcherOf(rule(5, "/c"), rule(10, "/a"), rule(20, "/b")))},
		{Name: "a floating rule gives way", Current: matcherOf(rule(10, "/a")), Spec: edit(rule(-1, "/a"), rule(10, "/b")), Want: patch(matcherOf(rule(10, "/b"), rule(1e6, "/a")))},
		{Name: "an unnamed rule never does", Current: matcherOf(rule(0, "/")), Spec: edit(rule(-1, "/b")), Errs: invalid(at("prefix /b"))},
		{Name: "before another", Current: matcherOf(rule(10, "/a"), rule(20, "/b")), Spec: edit(rule(-1, "/n", before("/b"))), Want: patch(matcherOf(rule(10, "/a"), rule(15, "/n"), rule(20, "/b")))},
		{Name: "after another", Current: matcherOf(rule(10, "/a"), rule(20, "/b")), Spec: edit(rule(-1, "/n", "after: [{prefixMatch: /a}]")),
			Want: patch(matcherOf(rule(10, "/a"), rule(15, "/n"), rule(20, "/b")))},
		{Name: "before one that can move", Current: matcherOf(rule(0, "/a")), Spec: edit(rule(-1, "/a"), rule(-1, "/n", before("/a"))), Want: patch(matcherOf(rule(1e6, "/n"), rule(2e6, "/a")))},
		{Name: "before one that cannot", Current: matcherOf(rule(0, "/a")), Spec: edit(rule(-1, "/n", before("/a"))), Errs: invalid(at("prefix /n") + ".priority")},
		{Name: "before a stranger", Spec: edit(rule(-1, "/n", before("/a"))), Errs: invalid(at("prefix /n") + ".before")},
		{Name: "in a circle", Spec: edit(rule(-1, "/n", before("/a")), rule(-1, "/a", before("/n"))), Errs: invalid(at("prefix /n"))},
		{Name: "with a priority too", Current: matcherOf(rule(5, "/a")), Spec: edit(rule(1, "/n", before("/a"))), Errs: invalid(at("prefix /n") + ".priority")},

		{Name: "a regex before the prefix that it starts with", Current: matcherOf(rule(10, "/a")), Spec: edit("{service: " + api + ", matchRules: [{regexMatch: '/a/[0-9]+'}]}"),
			Want: patch(matcherOf("{priority: 5, service: "+api+", matchRules: [{regexMatch: '/a/[0-9]+'}]}", rule(10, "/a")))},
		{Name: "a template that hides another", Current: matcherOf("{priority: 5, service: " + api + ", matchRules: [{pathTemplateMatch: '/u/{id}/cart'}]}"),
			Spec: edit("{priority: 1, service: " + api + ", matchRules: [{pathTemplateMatch: '/u/*/**'}]}"), Errs: list{"unsafe " + at("template /u/{id}/cart")}},
		{Name: "an order in which a rule cannot match", Current: matcherOf(rule(10, "/a/b"), rule(20, "/a")), Spec: edit(rule(-1, "/a"), rule(-1, "/a/b")), Errs: invalid(at("prefix /a/b"))},
		{Name: "a rule that can never match", Current: matcherOf(rule(1, "/a")), Spec: edit(rule(2, "/a/b")), Errs: invalid(at("prefix /a/b") + ".priority")},
		{Name: "a rule that hides another", Current: matcherOf(rule(1, "/a")), Spec: edit(rule(0, "/")), Errs: list{"unsafe " + at("prefix /a")}},
		{Name: "or one of its own", Current: matcherOf(rule(1, "/a")), Spec: edit(rule(0, "/"), rule(1, "/a")), Want: patch(matcherOf(rule(0, "/"), rule(1, "/a"))), Warns: list{at("prefix /a")}},
		{Name: "what was hidden before is not our fault", Current: matcherOf(rule(1, "/a"), rule(2, "/a/b")), Spec: edit(rule(3, "/c")),
			Want: patch(matcherOf(rule(1, "/a"), rule(2, "/a/b"), rule(3, "/c")))},
	})
}

func TestSharedRules(t *testing.T) {
	const two = "pathMatchers: [{name: main, defaultService: " + web + "}, {name: other, defaultService: " + api + "}]"
	const spread = two + ", hostRules: [{hosts: [a.example, b.example], pathMatcher: main}, {hosts: [c.example], pathMatcher: other}]"
	paths := mainWith("pathRules: [{paths: [/a, '/a/*'], service: " + api + ", routeAction: {timeout: {seconds: '5'}}}]")
	suite.Run(t, cases{
		{Name: "order and case are no change", Spec: "hostRules: [{hosts: [B.example], pathMatcher: main}, {hosts: [a.example], pathMatcher: main}]", Prune: list{"hostRules"}},
		{Name: "a host joins its neighbours", Spec: "hostRules: [{hosts: [c.example, a.example], pathMatcher: main}]",
			Want: patch("hostRules: [{hosts: [a.example, b.example, c.example], pathMatcher: main}]")},
		{Name: "a host moves out", Current: spread, Spec: "hostRules: [{hosts: [b.example], pathMatcher: other}]",
			Want: patch("hostRules: [{hosts: [a.example], pathMatcher: main}, {hosts: [c.example], pathMatcher: other}, {hosts: [b.example], pathMatcher: other}]")},
		{Name: "a rule left empty goes", Current: spread, Spec: "hostRules: [{hosts: [a.example, c.example], pathMatcher: main}]",
			Want: patch("hostRules: [{hosts: [a.example, b.example, c.example], pathMatcher: main}]"), Warns: list{"pathMatchers[other]"}},
		{Name: "a host is removed", Spec: "hostRules: [{hosts: [a.example, z.example], remove: true}]", Want: patch("hostRules: [{hosts: [b.example], pathMatcher: main}]")},
		{Name: "a host is retired", Last: "hostRules: [{hosts: [a.example], pathMatcher: main}]", Want: patch("hostRules: [{hosts: [b.example], pathMatcher: main}]")},
		{Name: "a host in two rules", Spec: "hostRules: [{hosts: [a.example]}, {hosts: [A.example]}]", Errs: invalid("hostRules[A.example]")},
		{Name: "a malformed host", Spec: "hostRules: [{hosts: ['a.*.example'], pathMatcher: main}]", Errs: invalid("hostRules[a.*.example]")},
		{Name: "a missing matcher", Spec: "hostRules: [{hosts: [c.example], pathMatcher: mian}]", Errs: invalid("hostRules[c.example].pathMatcher")},
		{Name: "a matcher that is still used", Spec: "pathMatchers: [{name: main, remove: true}]", Errs: invalid("hostRules[a.example].pathMatcher")},
		{Name: "a rule is gone with its matcher", Spec: "pathMatchers: [{name: gone, routeRules: [" + rule(-1, "/a", "remove: true") + "]}]"},
		{Name: "a matcher without a default", Spec: "pathMatchers: [{name: other}]", Errs: invalid("pathMatchers[other].defaultService")},
		{Name: "a path takes its settings along", Current: paths, Spec: "pathMatchers: [{name: main, pathRules: [{paths: [/a], service: " + next + "}]}]",
			Want: patch(mainWith("pathRules: [{paths: ['/a/*'], service: " + api + ", routeAction: {timeout: {seconds: '5'}}}, {paths: [/a], service: " + next + ", routeAction: {timeout: {seconds: '5'}}}]"))},
		{Name: "a malformed path", Spec: "pathMatchers: [{name: main, pathRules: [{paths: ['/a*'], service: " + api + "}]}]", Errs: invalid(inMain + ".pathRules[/a*]")},
		{Name: "route rules do not displace path rules", Current: paths, Spec: edit(rule(1, "/a")), Errs: invalid(inMain + ".pathRules")},
		{Name: "a null does", Current: paths, Spec: "pathMatchers: [{name: main, pathRules: null, routeRules: [" + rule(1, "/a") + "]}]", Want: patch(matcherOf(rule(1, "/a")))},
	})
}

func TestEitherOr(t *testing.T) {
	const retries = "retryPolicy: {numRetries: 3}"
	const cache = "defaultRouteAction: {cachePolicy: {maxTtl: {seconds: '9'}, clientTtl: {seconds: '1'}, negativeCachingPolicy: [{code: 404}], cacheKeyPolicy: {includedQueryParameters: [a]}}}"
	errorPolicy := func(member string) string {
		return "defaultCustomErrorResponsePolicy: {errorService: '~/global/backendBuckets/e', errorResponseRules: [{matchResponseCodes: [5xx], " + member + "}]}"
	}
	match := func(members string) string { return edit("{service: " + api + ", matchRules: [{" + members + "}]}") }
	suite.Run(t, cases{
		{Name: "a split displaces the service", Spec: "defaultRouteAction: {" + split + "}", Want: patch("defaultService: null, defaultRouteAction: {" + split + "}")},
		{Name: "a service displaces only the split", Current: "defaultService: null, defaultRouteAction: {" + split + ", " + retries + "}", Spec: "defaultService: " + api,
			Want: patch("defaultService: " + api + ", defaultRouteAction: {weightedBackendServices: []}")},
		{Name: "a redirect displaces the whole action", Current: "defaultRouteAction: {" + retries + "}", Spec: "defaultUrlRedirect: {httpsRedirect: true}",
			Want: patch("defaultService: null, defaultRouteAction: null, defaultUrlRedirect: {httpsRedirect: true}")},
		{Name: "both sides", Spec: "defaultService: " + web + ", defaultUrlRedirect: {}", Errs: invalid("defaultUrlRedirect")},
		{Name: "a redirect to the same URL", Spec: "defaultUrlRedirect: {}", Want: patch("defaultService: null, defaultUrlRedirect: {}"), Warns: list{"defaultUrlRedirect"}},
		{Name: "an override of 0 is none", Current: errorPolicy("overrideResponseCode: 503"), Spec: errorPolicy("overrideResponseCode: 0"),
			Want: patch("defaultCustomErrorResponsePolicy: {errorResponseRules: [{matchResponseCodes: [5xx]}]}")},
		{Name: "an override is a status", Spec: errorPolicy("overrideResponseCode: 42"), Errs: invalid("defaultCustomErrorResponsePolicy.errorResponseRules[5xx].overrideResponseCode")},
		{Name: "a side that is only emptied", Current: "defaultRouteAction: {corsPolicy: {disabled: true}}",
			Spec: "defaultRouteAction: {corsPolicy: {disabled: null}}, defaultUrlRedirect: {httpsRedirect: true}",
			Want: patch("defaultService: null, defaultRouteAction: null, defaultUrlRedirect: {httpsRedirect: true}")},
		{Name: "no side", Spec: "defaultService: null", Errs: invalid("defaultService")},
		{Name: "one kind of redirect", Current: "defaultService: null, defaultUrlRedirect: {pathRedirect: /a, stripQuery: true}", Spec: "defaultUrlRedirect: {prefixRedirect: /b, stripQuery: false}",
			Want: patch("defaultUrlRedirect: {pathRedirect: null, prefixRedirect: /b, stripQuery: false}")},
		{Name: "implied values are no change", Current: "defaultService: null, defaultUrlRedirect: {httpsRedirect: true}",
			Spec: "defaultUrlRedirect: {redirectResponseCode: MOVED_PERMANENTLY_DEFAULT, hostRedirect: ''}"},
		{Name: "no retries cannot be said", Spec: "defaultRouteAction: {retryPolicy: {numRetries: 0}}", Errs: invalid("defaultRouteAction.retryPolicy.numRetries")},
		{Name: "all weights zero", Spec: "defaultRouteAction: {weightedBackendServices: [{backendService: " + api + "}]}", Errs: invalid("defaultRouteAction.weightedBackendServices")},
		{Name: "append stays append", Spec: "headerAction: {requestHeadersToAdd: [{headerName: a, replace: false}]}",
			Want: patch("headerAction: {requestHeadersToAdd: [{headerName: a, headerValue: '', replace: false}]}")},
		{Name: "a cache mode drops its TTLs", Current: cache, Spec: "defaultRouteAction: {cachePolicy: {cacheMode: FORCE_CACHE_ALL, negativeCaching: false, cacheKeyPolicy: {excludedQueryParameters: [b]}}}",
			Want: patch(`defaultRouteAction: {cachePolicy: {cacheMode: FORCE_CACHE_ALL, maxTtl: null, negativeCaching: false, negativeCachingPolicy: [],
				cacheKeyPolicy: {excludedQueryParameters: [b], includedQueryParameters: []}}}`)},
		{Name: "an error policy needs a bucket", Spec: "defaultCustomErrorResponsePolicy: {errorResponseRules: [{matchResponseCodes: [5xx]}, {matchResponseCodes: [5xx], path: /a}]}",
			Errs: invalid("defaultCustomErrorResponsePolicy.errorResponseRules", "defaultCustomErrorResponsePolicy.errorService")},
		{Name: "a regex rewrite is for route rules", Spec: "defaultRouteAction: {urlRewrite: {regexRewrite: {pathPattern: a}}}", Errs: invalid("defaultRouteAction.urlRewrite.regexRewrite")},
		{Name: "a template rewrite needs its variables", Spec: edit("{service: " + api + ", matchRules: [{pathTemplateMatch: '/{a}'}], routeAction: {urlRewrite: {pathTemplateRewrite: '/{b}'}}}"),
			Errs: invalid(at("template /{a}") + ".routeAction.urlRewrite.pathTemplateRewrite")},
		{Name: "an empty path is no catch-all", Current: matcherOf(rule(1, "")), Spec: edit("{priority: 2, service: " + web + ", matchRules: [{fullPathMatch: '', headerMatches: []}]}"), Errs: invalid(at(`prefix ""`) + ".matchRules[0].fullPathMatch")},
		{Name: "beside a kind it says nothing", Spec: match("fullPathMatch: '', regexMatch: '', pathTemplateMatch: '', prefixMatch: /a"), Want: patch(matcherOf(rule(1e6, "/a")))},
		{Name: "negative caching is not guessed to be on", Current: matcherOf(rule(1, "/a", "service: "+api, "routeAction: {cachePolicy: {requestCoalescing: true}}")),
			Spec: edit(rule(1, "/a", "routeAction: {cachePolicy: {negativeCachingPolicy: [{code: 404}]}}")), Ambiguous: at("prefix /a") + ".routeAction.cachePolicy.negativeCaching",
			Want: patch(matcherOf(rule(1, "/a", "routeAction: {cachePolicy: {requestCoalescing: true, negativeCachingPolicy: [{code: 404}]}}")))},
		{Name: "an emptied policy goes", Current: matcherOf(rule(1, "/a", "service: "+api, "routeAction: {corsPolicy: {allowCredentials: true}}")),
			Spec: edit(rule(1, "/a", "routeAction: {corsPolicy: {allowCredentials: null}}")), Want: patch(matcherOf(rule(1, "/a")))},
		{Name: "two kinds of path", Spec: match("prefixMatch: /a, fullPathMatch: /b"), Errs: invalid(at("path /b") + ".matchRules[0].fullPathMatch")},
		{Name: "a regex has no ignoreCase", Spec: match("regexMatch: /a, ignoreCase: true"), Errs: invalid(at("regex /a, any case") + ".matchRules[0].ignoreCase")},
		{Name: "a malformed regex", Spec: match("regexMatch: '('"), Errs: invalid(at("regex (") + ".matchRules[0].regexMatch")},
		{Name: "a header without a kind", Spec: match("prefixMatch: /, headerMatches: [{headerName: a}]"), Errs: invalid(at("prefix /, header a unknown") + ".matchRules[0].headerMatches[a].exactMatch")},
	})
}

func TestOwnTests(t *testing.T) {
	tested := matcherOf(rule(1, "/a")) + ", tests: [{host: a.example, path: '/a?x=1', service: global/backendServices/api}]"
	const path = "tests[a.example/a?x=1]"
	suite.Run(t, cases{
		{Name: "a kept test vetoes", Current: tested, Spec: edit(rule(1, "/a", "service: "+next)), Errs: invalid(path)},
		{Name: "unless it changes too", Current: tested, Spec: edit(rule(1, "/a", "service: "+next)) + ", tests: [{host: a.example, path: '/a?x=1', service: " + next + "}]",
			Want: patch(matcherOf(rule(1, "/a", "service: "+next)) + ", tests: [{host: a.example, path: '/a?x=1', service: " + next + "}]")},
		{Name: "a split may serve it", Current: tested, Spec: edit(rule(1, "/a", "routeAction: {"+split+"}")), Want: patch(matcherOf(rule(1, "/a", "routeAction: {"+split+"}")))},
		{Name: "a new test is run", Spec: "tests: [{host: z.example, path: /, expectedRedirectResponseCode: 301}]", Errs: invalid("tests[z.example/]")},
		{Name: "with its URL", Spec: "tests: [{host: z.example, path: /, service: " + web + ", expectedOutputUrl: 'https://z.example/x'}]", Errs: invalid("tests[z.example/]")},
		{Name: "an uncertain failure is a warning", Spec: "tests: [{host: 'a.example:80', path: /, service: " + api + "}]",
			Want: patch("tests: [{host: 'a.example:80', path: /, service: " + api + "}]"), Warns: list{"tests[a.example:80/]"}},
		{Name: "headers tell tests apart", Current: tested, Spec: "tests: [{host: a.example, path: '/a?x=1', headers: [{name: a, value: b}], remove: true}]"},
		{Name: "a host header must agree", Spec: "tests: [{host: z.example, path: /, service: " + web + ", headers: [{name: Host, value: b}]}]", Errs: invalid("tests[z.example/, Host=b].headers")},
		{Name: "a new map", Create: true, Spec: "defaultService: " + web + ", hostRules: [{hosts: ['*'], pathMatcher: main}], " + matcherOf(rule(-1, "/a"), rule(0, "/b")),
			Want: list{"insert: {defaultService: " + web + ", hostRules: [{hosts: ['*'], pathMatcher: main}], " + matcherOf(rule(0, "/b"), rule(1e6, "/a")) + "}"}},
		{Name: "needs a default", Create: true, Errs: invalid("defaultService")},
	})
}
