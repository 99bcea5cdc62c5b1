package route

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/text"
)

// Test returns why a test of the map fails, or "".
func (r *Router) Test(base link.Base, test *compute.UrlMapTest) (failure string, certain bool) {
	target, _, _ := strings.Cut(test.Path, "#")
	path, query, _ := strings.Cut(target, "?")
	q := &request{scheme: "http", host: test.Host, path: cmp.Or(path, "/"), query: query, header: http.Header{}}
	for _, h := range test.Headers {
		if q.header.Add(h.Name, h.Value); h.Name == ":method" {
			q.method = h.Value
		}
	}
	route := r.resolve(r.matcherFor(q), q)
	goes := fmt.Sprintf("%s leads to %s", route.Rule, text.Safe(route.Describe(base)))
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
