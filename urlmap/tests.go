package urlmap

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate/internal/engine"
	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/text"
)

// runTests runs the map's own tests against the merged map, as the server will.
func runTests(r *engine.Result) {
	before, after := engine.States[urlMap](r)
	if len(after.Tests) == 0 {
		return
	}
	was, now := newRouter(before), newRouter(after)
	for _, test := range after.Tests {
		failure, certain := now.run(r.Base, test)
		if failure == "" {
			continue
		}
		if engine.Origin(r, test) == test {
			// The server passed this test on the current map. If we do not, it knows better.
			if earlier, _ := was.run(r.Base, test); earlier == failure {
				continue
			} else if earlier != "" {
				certain = false
			}
		}
		if path := text.Item("tests", testLabel(test)); certain {
			r.Refusef(path, "would fail, so the server would refuse the change: %s; update or remove the test along with the change, "+
				`or set Builder.Overrule to "tests" if the load balancer is internal and runs none`, failure)
		} else {
			r.Warnf(path, "may fail: %s", failure)
		}
	}
}

// run returns why a test fails, or "".
func (r *Router) run(base link.Base, test *compute.UrlMapTest) (failure string, certain bool) {
	target, _, _ := strings.Cut(test.Path, "#")
	path, query, _ := strings.Cut(target, "?")
	q := &request{scheme: "http", host: test.Host, path: cmp.Or(path, "/"), query: query, header: http.Header{}}
	for _, h := range test.Headers {
		if q.header.Add(h.Name, h.Value); h.Name == ":method" {
			q.method = h.Value
		}
	}
	route := r.resolve(r.matcherFor(q), q)
	goes := fmt.Sprintf("%s leads to %s", route.Rule, text.Safe(route.describe(base)))
	expected := func(service string) bool { return base.Relative(service) == base.Relative(test.Service) }
	share := slices.IndexFunc(route.Split, func(s Share) bool { return expected(s.Service) })
	switch code := int(test.ExpectedRedirectResponseCode); {
	case test.Service != "" && !expected(route.Service) && (share < 0 || route.Service != ""):
		// How the server judges a backend that is parked in a split is not documented.
		return fmt.Sprintf("it expects %q, but %s", base.Short(test.Service), goes), q.backendDoubts == 0 && share < 0
	case code != 0 && code != route.Status:
		return fmt.Sprintf("it expects a redirect with status %d, but %s", code, goes), q.backendDoubts == 0
	case test.ExpectedOutputUrl == "":
		return "", false
	}
	got := cmp.Or(route.Redirect, route.URL)
	gotScheme, gotRest, _ := strings.Cut(got, "://")
	wantScheme, wantRest, hasScheme := strings.Cut(test.ExpectedOutputUrl, "://")
	if gotRest == wantRest && (route.Redirect == "" || gotScheme == wantScheme) {
		return "", false
	}
	// A test has no scheme of its own, so only one that a redirect sets is certain.
	certain = len(q.doubts) == 0 && hasScheme && (!strings.EqualFold(gotRest, wantRest) || gotScheme == "https" && wantScheme != "https")
	return fmt.Sprintf("it expects the URL %q, but %s gives %q", test.ExpectedOutputUrl, route.Rule, got), certain
}
