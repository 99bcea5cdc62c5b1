package urlmap

import (
	"testing"

	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

func TestBodies(t *testing.T) {
	const lock, future = "fingerprint: abc=, ", "future: {n: [0]}"
	beta := "selfLink: 'https://www.googleapis.com/compute/beta/projects/demo/global/urlMaps/edge', " + future
	for _, test := range []struct {
		name, current, spec string
		want                []string
	}{
		{"no change", beta, "defaultService: " + web, nil},
		{"v1 keeps its zeros", matcherOf(rule(0, "/a", "routeAction: {"+split+"}")), matcherOf(rule(5, "/b")), list{lock + matcherOf(rule(0, "/a", "routeAction: {"+split+"}"), rule(5, "/b"))}},
		{"a patch leaves unknown members where it merges", beta + ", defaultRouteAction: {timeout: {seconds: '1'}, " + future + "}", "defaultRouteAction: {timeout: {seconds: 2}}",
			list{lock + "defaultRouteAction: {timeout: {seconds: '2'}}"}},
		{"and re-sends those of items and their blocks", matcherOf(rule(1, "/a", future, "routeAction: {"+future+"}")), matcherOf(rule(5, "/b")),
			list{lock + matcherOf(rule(1, "/a", future, "routeAction: {"+future+"}"), rule(5, "/b"))}},
		{"a renumbered rule keeps its own", matcherOf(rule(1, "/a", "future: a"), rule(2, "/b", "future: b")), matcherOf(rule(3, "/a")),
			list{lock + matcherOf(rule(2, "/b", "future: b"), rule(3, "/a", "future: a"))}},
		{"so do both halves of a split host rule", "hostRules: [{hosts: [a.example, b.example], pathMatcher: main, " + future + "}]", "hostRules: [{hosts: [b.example], description: d}]",
			list{lock + "hostRules: [{hosts: [a.example], pathMatcher: main, " + future + "}, {hosts: [b.example], pathMatcher: main, description: d, " + future + "}]"}},
		{"and rules that differ in them stay apart", "hostRules: [{hosts: [a.example], pathMatcher: main, future: a}, {hosts: [b.example], pathMatcher: main, future: b}]",
			"hostRules: [{hosts: [a.example, b.example], description: d}]",
			list{lock + "hostRules: [{hosts: [a.example], pathMatcher: main, description: d, future: a}, {hosts: [b.example], pathMatcher: main, description: d, future: b}]"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			plantest.CheckBodies(t, plantest.Must(BuildJSON(suite.JSON(test.current), suite.Spec(test.spec))), test.want...)
		})
	}
}

func TestBuildJSONRefusesWhatIsNoResource(t *testing.T) { suite.CheckBadResponses(t, BuildJSON) }

func TestBuildJSONTakesOptionsAndKeepsNoBytes(t *testing.T) {
	current := suite.JSON("hostRules: [{hosts: [a.example, b.example], pathMatcher: main, future: kept}]")
	p := plantest.Must(Builder{Prune: []string{"hostRules"}}.BuildJSON(current, suite.Spec("hostRules: [{hosts: [a.example], pathMatcher: main}]")))
	clear(current)
	plantest.CheckBodies(t, p, "fingerprint: abc=, hostRules: [{hosts: [a.example], pathMatcher: main, future: kept}]")
}
