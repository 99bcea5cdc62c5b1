package apply_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/backendservice"
	"github.com/gcpupdate/gcpupdate/internal/api/script"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
	"github.com/gcpupdate/gcpupdate/nodepool"
)

func TestList(t *testing.T) {
	// In a page, <a> stands for the service a.
	items := strings.NewReplacer("<", `{"selfLink": "link", "name": "`, ">", `"}`)
	page := func(body string) script.Exchange {
		return on("GET /backendServices", script.Reply{Body: items.Replace(body)})
	}
	refused := func(reply script.Reply) script.Exchange { return on("GET /backendServices", reply) }
	first, last := page(`{"items": [<a>, <b>], "nextPageToken": "x&y=/#"}`), page(`{"items": [<c>]}`)
	const (
		project, global = "projects/demo", "projects/demo/global"
		second          = "/projects/demo/global/backendServices?pageToken=x%26y%3D%2F%23"
		all             = "/projects/demo/aggregated/backendServices?returnPartialSuccess=true"
	)
	for _, test := range []struct {
		name, parent, stopAt string
		script               exchanges
		want, says, lastURL  string
	}{
		{name: "pages", script: exchanges{first, last}, want: "a b c", lastURL: second},
		{name: "nothing", script: exchanges{page(`{"warning": {"code": "NO_RESULTS_ON_PAGE"}}`)}},
		{name: "an empty page is not the end", script: exchanges{page(`{"nextPageToken": "t"}`), last}, want: "c"},
		{name: "a region's link", parent: "https://www.googleapis.com/compute/v1/projects/demo/regions/r", script: exchanges{last}, want: "c", lastURL: "/projects/demo/regions/r/backendServices"},
		{name: "a project", parent: project, want: "a b c", lastURL: all, script: exchanges{page(`{"items": {"regions/r": {"backendServices": [<b>, <c>]},
			"global": {"backendServices": [<a>]}, "regions/s": {"warning": {"code": "NO_RESULTS_ON_PAGE"}}}}`)}},
		{name: "a break fetches no more", stopAt: "b", script: exchanges{first}, want: "a b"},
		{name: "a page is tried again", script: exchanges{first, refused(overQuota), refused(dropped), last}, want: "a b c", lastURL: second},
		{name: "a page fails", script: exchanges{first, refused(forbidden)}, want: "a b error"},
		{name: "or outlasts the context", script: exchanges{first, refused(after(2*time.Hour, last.Reply))}, want: "a b error", says: "deadline"},
		{name: "a token comes round again", script: exchanges{first, page(`{"nextPageToken": "t"}`), first}, want: "a b error", says: "repeats a page token"},
		{name: "a scope is unreachable", parent: project, want: "a c error", says: "incomplete: regions/r: UNREACHABLE", script: exchanges{
			page(`{"items": {"global": {"backendServices": [<a>]}, "regions/r": {"warning": {"code": "UNREACHABLE"}}}, "nextPageToken": "t"}`),
			page(`{"items": {"regions/s": {"backendServices": [<c>]}}}`)}},
		{name: "or listed as that", parent: project, script: exchanges{page(`{"unreachables": ["regions/r"]}`)}, want: "error", says: "regions/r"},
		{name: "a partial success", script: exchanges{page(`{"items": [<a>], "warning": {"code": "PARTIAL_SUCCESS"}}`)}, want: "a error", says: "incomplete"},
		{name: "an item is no resource", script: exchanges{page(`{"items": [<a>, null]}`)}, want: "a error"},
		{name: "a page is no list", script: exchanges{page(`{"items": 3}`)}, want: "error"},
		{name: "no such project", script: exchanges{refused(notFound)}, want: "error not-found"},
	} {
		t.Run(test.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
				defer cancel()
				server := script.New(t, test.script...)
				var got []string
				for s, err := range plantest.Must(backendservice.NewClient(ctx, server.Options()...)).List(ctx, cmp.Or(test.parent, global)) {
					if err != nil {
						got = append(got, outcome(gcpupdate.Result{}, "", err))
						says(test.says)(t, nil, gcpupdate.Result{}, err)
					} else if got = append(got, s.Name); s.Name == test.stopAt {
						break
					}
				}
				url := server.Requests[len(server.Requests)-1].URL.RequestURI()
				if diff := gocmp.Diff([]string{test.want, cmp.Or(test.lastURL, url)}, []string{strings.Join(got, " "), url}); diff != "" {
					t.Errorf("(-want +got):\n%s", diff)
				}
			})
		})
	}
}

func TestListSendsNothingForABadParent(t *testing.T) {
	options := script.New(t).Options()
	services, pools := plantest.Must(backendservice.NewClient(t.Context(), options...)), plantest.Must(nodepool.NewClient(t.Context(), options...))
	for _, parent := range []string{
		"", "demo", "projects", "projects/", "projects/demo/", "projects/demo/regions", "projects/demo/zones/z", "projects/demo/aggregated", web, webPool,
		"projects/demo?filter=x", "projects/demo#", "projects/..", "projects/demo/regions/a%2Fb", "projects/demo/locations/l", cluster + "/..", cluster + ":x",
	} {
		var errs []error
		for _, err := range services.List(t.Context(), parent) {
			errs = append(errs, err)
		}
		for _, err := range pools.List(t.Context(), parent) {
			errs = append(errs, err)
		}
		if len(errs) != 2 || !errors.Is(errs[0], gcpupdate.ErrInvalid) || !errors.Is(errs[1], gcpupdate.ErrInvalid) {
			t.Errorf("%q: got %v, want ErrInvalid from each", parent, errs)
		}
	}
}

func TestListOfPools(t *testing.T) {
	for body, want := range map[string]string{`{}`: "[]", `{"nodePools": [` + old.Body + `,` + tagged.Body + `]}`: "[a b]"} {
		server := script.New(t, on("GET /v1/"+cluster+"/nodePools", script.Reply{Body: body}))
		var etags []string
		for p, err := range plantest.Must(nodepool.NewClient(t.Context(), server.Options()...)).List(t.Context(), cluster) {
			etags = append(etags, plantest.Must(p, err).Etag)
		}
		if got := fmt.Sprint(etags); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
