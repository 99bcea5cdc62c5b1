package urlmap

import "testing"

func TestReplace(t *testing.T) {
	const top = "defaultService: " + web + ", hostRules: [{hosts: [a.example, b.example], pathMatcher: main}], "
	rewriting := rule(1, "/a", "description: canary", "routeAction: {urlRewrite: {hostRewrite: h}, "+split+"}")
	suite.Run(t, cases{
		{Name: "a whole file as it is", Replace: list{"*"}, Current: matcherOf(rewriting), Spec: top + matcherOf(rewriting)},
		{Name: "a whole file, at every depth", Replace: list{"*"}, Current: "description: old, " + matcherOf(rewriting, rule(2, "/b")), Spec: top + matcherOf(rule(1, "/a")),
			Want: list{"patch: {description: null, " + matcherOf(rule(1, "/a")) + "}"}},
		{Name: "a host that the file lacks", Replace: list{"*"}, Spec: "defaultService: " + web + ", hostRules: [{hosts: [b.example], pathMatcher: main}], " + matcherOf(),
			Want: list{"patch: {hostRules: [{hosts: [b.example], pathMatcher: main}]}"}},
		{Name: "my rules, with their priorities, beside others", Replace: list{"pathMatchers.routeRules"},
			Current: matcherOf(rewriting, rule(2, "/b", "description: theirs")), Spec: "pathMatchers: [{name: main, routeRules: [" + rule(-1, "/a") + "]}]",
			Want: list{"patch: {" + matcherOf(rule(1, "/a"), rule(2, "/b", "description: theirs")) + "}"}},
		{Name: "a matcher needs its default", Replace: list{"pathMatchers"}, Spec: "pathMatchers: [{name: main}]", Errs: list{"invalid " + inMain + ".defaultService"}},
	})
}
