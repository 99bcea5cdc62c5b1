package urlmap

import (
	"testing"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/gcptest"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

type (
	stories = []plantest.Story
	acts    = []plantest.Act
)

func owner(t *testing.T, s *gcptest.Server, r *gcpupdate.Record) plantest.Owner[Spec] {
	return dial(t, s).With(Builder{Record: r})
}

func TestRecord(t *testing.T) {
	const (
		team      = "hostRules: [{hosts: [team.example], pathMatcher: team}], pathMatchers: [{name: team, defaultService: " + next + "}]"
		down      = "hostRules: [{hosts: [a.example], pathMatcher: down}], pathMatchers: [{name: down, defaultService: " + next + "}]"
		theirHost = "hostRules: [{hosts: [other.example], pathMatcher: team}]"
	)
	theirRule := "pathMatchers: [{name: team, routeRules: [" + rule(1, "/x") + "]}]"
	two, canary := matcherOf(rule(10, "/a"), rule(20, "/b")), edit(rule(-1, "/a", "routeAction: {urlRewrite: {hostRewrite: x}, "+split+"}"))
	toRoutes, leaves := "pathMatchers: [{name: main, pathRules: null, routeRules: ["+rule(1, "/a")+"]}]", plantest.Act{By: "a"}
	suite.Tell(t, owner, stories{
		{Name: "a host returns from maintenance to its rule", AsBegan: true, Acts: acts{{By: "a", Spec: down}, leaves}},
		{Name: "a canary on another's rule", Current: two, AsBegan: true, Acts: acts{{By: "a", Spec: canary}, {By: "a", Want: patch(two)}}},
		{Name: "whose weights another has taken over", Current: two, Acts: acts{
			{By: "a", Spec: edit(rule(-1, "/a", "routeAction: {"+split+"}"))},
			{Spec: edit(rule(-1, "/a", "routeAction: {weightedBackendServices: [{backendService: "+next+", weight: 1}]}"))},
			{By: "a", Want: plantest.None},
		}},
		{Name: "a redirect in place of a split", Current: matcherOf(rule(10, "/a", "routeAction: {timeout: {seconds: '5'}, "+split+"}")), AsBegan: true, Acts: acts{
			{By: "a", Spec: edit(rule(-1, "/a", "urlRedirect: {pathRedirect: /down}"))}, leaves,
		}},
		{Name: "an edit by priority follows its rule", Current: two, Acts: acts{
			{By: "a", Spec: edit("{priority: 10, description: x}")}, {Spec: edit(rule(30, "/a"), rule(10, "/b"))},
			{By: "a", Want: patch(matcherOf(rule(10, "/b"), rule(30, "/a")))},
		}},
		{Name: "an order", Current: two, AsBegan: true, Acts: acts{
			{By: "a", Spec: edit(rule(-1, "/b"), rule(-1, "/a"))}, {By: "a", Spec: edit(rule(-1, "/b"), rule(-1, "/a")), Want: plantest.None}, leaves,
		}},
		{Name: "a host of a shared matcher goes", Current: two, AsBegan: true, Acts: acts{{By: "a", Spec: "hostRules: [{hosts: [c.example], pathMatcher: main}]"}, leaves}},
		{Name: "a matcher and its host stay for another's rule", AsBegan: true, Acts: acts{
			{By: "a", Spec: team}, {By: "b", Spec: theirRule},
			{By: "a", Want: plantest.None, Warns: list{"pathMatchers[team]", "hostRules[team.example]"}}, {By: "b"}, leaves,
		}},
		{Name: "a matcher stays for another's host", AsBegan: true, Acts: acts{
			{By: "a", Spec: team}, {By: "b", Spec: theirHost}, {By: "a", Warns: list{"pathMatchers[team]"}}, {By: "b", Warns: list{"pathMatchers[team]"}}, leaves,
		}},
		{Name: "the last host to another's rules stays", Acts: acts{
			{Spec: "pathMatchers: [{name: team, defaultService: " + next + ", routeRules: [" + rule(1, "/x") + "]}]", Warns: list{"pathMatchers[team]"}},
			{By: "a", Spec: theirHost}, {By: "a", Want: plantest.None, Warns: list{"hostRules[other.example]"}},
		}},
		{Name: "path rules return once they are no longer null", Current: mainWith("pathRules: [{paths: [/a, /b], service: " + api + "}, {paths: [/c], service: " + next + "}]"), AsBegan: true, Acts: acts{
			{By: "a", Spec: toRoutes}, {By: "a", Spec: toRoutes + ", description: x"}, {By: "a", Fails: "/c"}, leaves,
		}},
		{Name: "a rule stays for another's test", AsBegan: true, Acts: acts{
			{By: "a", Spec: edit(rule(1, "/a")) + ", description: x"}, {By: "b", Spec: "tests: [{host: a.example, path: /a, service: " + api + "}]"},
			{By: "a", Spec: "description: y", Want: patch("description: y"), Warns: list{at("prefix /a")}}, {By: "b"}, leaves,
		}},
		{Name: "a host stays that another has led elsewhere", AsBegan: true, Acts: acts{
			{By: "a", Spec: "hostRules: [{hosts: [team.example], pathMatcher: main}]"}, {By: "b", Spec: team},
			{By: "a", Want: plantest.None, Warns: list{"hostRules[team.example]"}}, {By: "b"}, leaves,
		}},
		{Name: "a host cannot return to a matcher that is gone", Acts: acts{
			{Spec: team}, {By: "a", Spec: "hostRules: [{hosts: [team.example], pathMatcher: main}]", Warns: list{"pathMatchers[team]"}},
			{Spec: "pathMatchers: [{name: team, remove: true}]"}, {By: "a", Want: plantest.None, Warns: list{"hostRules[team.example].pathMatcher"}},
		}},
	})
}

func TestUndo(t *testing.T) {
	three, undo := matcherOf(rule(10, "/a"), rule(20, "/b"), rule(30, "/c")), plantest.Act{Undo: true}
	remove := func(prefix string) string {
		return edit("{matchRules: [{prefixMatch: '" + prefix + "'}], remove: true}")
	}
	suite.Tell(t, owner, stories{
		{Name: "a canary's rewrite goes, and another's rule stays", Current: three, Acts: acts{
			{By: "a", Spec: edit(rule(-1, "/a", "routeAction: {urlRewrite: {hostRewrite: x}, "+split+"}"))}, {Spec: edit(rule(40, "/d"))},
			{By: "a", Undo: true, Want: patch(matcherOf(rule(10, "/a"), rule(20, "/b"), rule(30, "/c"), rule(40, "/d")))},
		}},
		{Name: "a rule returns", Current: three, AsBegan: true, Acts: acts{{Spec: remove("/b")}, undo}},
		{Name: "behind the one that has its priority", Current: three, Acts: acts{
			{By: "a", Spec: remove("/b")}, {Spec: edit(rule(20, "/b/x"))},
			{By: "a", Undo: true, Warns: list{at("prefix /b") + ".priority"}, Want: patch(matcherOf(rule(10, "/a"), rule(20, "/b/x"), rule(21, "/b"), rule(30, "/c")))},
		}},
		{Name: "or before one that would hide it", Current: matcherOf(rule(20, "/b/x")), Acts: acts{
			{By: "a", Spec: remove("/b/x")}, {Spec: edit(rule(20, "/b"))},
			{By: "a", Undo: true, Warns: list{at("prefix /b/x") + ".priority"}, Want: patch(matcherOf(rule(19, "/b/x"), rule(20, "/b")))},
		}},
		{Name: "a maintenance page hides the rest again", Current: matcherOf(rule(0, "/"), rule(10, "/a")), AsBegan: true, Acts: acts{
			{Spec: remove("/")}, {Undo: true, Warns: list{at("prefix /a")}},
		}},
		{Name: "a host returns to its rule", AsBegan: true, Acts: acts{{Spec: "hostRules: [{hosts: [b.example], remove: true}]"}, undo}},
		{Name: "a matcher returns with its hosts", Current: three, AsBegan: true, Acts: acts{
			{Spec: "hostRules: [{hosts: [a.example, b.example], remove: true}], pathMatchers: [{name: main, remove: true}]"}, undo,
		}},
	})
}
