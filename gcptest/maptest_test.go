package gcptest

import (
	"fmt"
	"testing"
)

func TestMapTests(t *testing.T) {
	const routes = `"defaultService": "top",
	"hostRules": [{"hosts": ["*.com"], "pathMatcher": "paths"}, {"hosts": ["*.r.com", "r.com"], "pathMatcher": "routes"}, {"hosts": ["old.r.com"], "pathMatcher": "moved"}],
	"pathMatchers": [
		{"name": "moved", "defaultUrlRedirect": {"httpsRedirect": true, "hostRedirect": "new", "prefixRedirect": "/old", "redirectResponseCode": "FOUND", "stripQuery": true}},
		{"name": "paths", "defaultService": "rest", "pathRules": [
			{"paths": ["/a/b/*"], "service": "long", "routeAction": {"urlRewrite": {"pathPrefixRewrite": "/c/"}}},
			{"paths": ["/a/*"], "service": "short"}, {"paths": ["/a/b/"], "service": "exact"}]},
		{"name": "routes", "defaultService": "none", "routeRules": [
			{"priority": 0, "service": "header", "matchRules": [{"prefixMatch": "", "headerMatches": [
				{"headerName": "n", "rangeMatch": {"rangeStart": "1", "rangeEnd": "3"}}, {"headerName": "no", "presentMatch": true, "invertMatch": true}]}]},
			{"priority": 1, "service": "query", "matchRules": [{"fullPathMatch": "/Q", "ignoreCase": true, "queryParameterMatches": [{"name": "v", "regexMatch": "a+"}]}]},
			{"priority": 2, "service": "template", "matchRules": [{"pathTemplateMatch": "/t/{id}/{rest=**}"}, {"regexMatch": "/\\d+"}]},
			{"priority": 3, "matchRules": [{"prefixMatch": "/s"}], "routeAction": {"weightedBackendServices": [{"backendService": "blue"}, {"backendService": "green"}]}}]}]`
	reaches := func(name string) string { return `"actualService": "` + computeRoot + "projects/demo/" + name + `"` }
	const wrong = `"service": "wrong"`
	s := seeded(t)
	for _, test := range []struct{ host, path, expects, failure string }{
		{"a.org", "/", wrong, reaches("top")},
		{"a.com", "/a", wrong, reaches("rest")},
		{"A.com:80", "/a/x", wrong, reaches("short")},
		{"a.com", "/a/b/x", wrong, reaches("long")},
		{"a.com", "/a/b/?x", wrong, reaches("exact")},
		{"r.com", "/", wrong + `, "headers": [{"name": "N", "value": "2"}]`, reaches("header")},
		{"r.com", "/", wrong + `, "headers": [{"name": "N", "value": "3"}]`, reaches("none")},
		{"r.com", "/", wrong + `, "headers": [{"name": "N", "value": "2"}, {"name": "no", "value": ""}]`, reaches("none")},
		{"a.b.r.com", "/q?v=aa", wrong, reaches("query")},
		{"r.com", "/q?v=ab", wrong, reaches("none")},
		{"r.com", "/t/1/a/b", wrong, reaches("template")},
		{"r.com", "/12", wrong, reaches("template")},
		{"r.com", "/t/1", wrong, reaches("none")},
		{"r.com", "/split", `"service": "green"`, ""},
		{"a.com", "/a/b/x?y", `"service": "long", "expectedOutputUrl": "https://a.com/c/x?y"`, ""},
		{"old.r.com", "/p?q", `"expectedRedirectResponseCode": 301`, `"actualRedirectResponseCode": 302`},
		{"old.r.com", "/p?q", `"expectedOutputUrl": "http://new/old/p"`, `"actualOutputUrl": "https://new/old/p"`},
	} {
		want := `{"result": {"loadSucceeded": true, "testPassed": true, "testFailures": null}}`
		if test.failure != "" {
			want = fmt.Sprintf(`{"result": {"testPassed": false, "testFailures": [{"host": %q, %s}]}}`, test.host, test.failure)
		}
		t.Run(test.host+test.path, func(t *testing.T) {
			play(t, s, step{request: fmt.Sprintf(`POST %s/urlMaps/new/validate {"resource": {"tests": [{"host": %q, "path": %q, %s}], %s}}`,
				global, test.host, test.path, test.expects, routes), want: want})
		})
	}
}
