package gcptest

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestLists(t *testing.T) {
	const all = "GET projects/demo/aggregated/backendServices"
	play(t, seeded(t, global+"/backendServices/api", `{}`, regional+"/backendServices/db", `{}`, "projects/other/global/backendServices/x", `{}`,
		pools+"/a", `{}`, location+"/clusters/test/nodePools/b", `{}`),
		step{request: "GET " + global + "/backendServices", want: `{"kind": "compute#backendServiceList", "items": [{"name": "api"}, {"name": "web"}], "nextPageToken": null}`},
		step{request: "GET " + regional + "/backendServices", want: `{"items": [{"name": "db"}]}`},
		step{request: "GET " + global + "/healthChecks", want: `{"kind": "compute#healthCheckList", "items": null}`},
		step{request: "GET " + pools, want: `{"nodePools": [{"name": "a"}, {"name": "web"}]}`},
		step{request: all, want: `{"unreachables": null, "items": {
			"global": {"backendServices": [{"name": "api"}, {"name": "web"}], "warning": null},
			"regions/us-central1": {"backendServices": [{"name": "db"}]},
			"regions/europe-west1": {"warning": {"code": "NO_RESULTS_ON_PAGE"}}}}`},
		step{request: all + "?maxResults=2", want: `{"items": {"regions/us-central1": {"warning": {"code": "NO_RESULTS_ON_PAGE"}}}}`},
		step{request: all, fault: Unreachable, want: refusal(503, "backendError")},
		step{request: all + "?returnPartialSuccess=true", fault: Unreachable, want: `{
			"unreachables": ["regions/asia-east1", "regions/europe-west1", "regions/us-central1"], "items": {
			"global": {"backendServices": [{}, {}]}, "regions/us-central1": {"backendServices": null, "warning": {"code": "UNREACHABLE"}}}}`},
	)
}

func TestPages(t *testing.T) {
	var more []string
	for i := range 600 {
		more = append(more, fmt.Sprintf("%s/backendServices/s%03d", global, i), `{}`)
	}
	s := seeded(t, more...)
	for size, want := range map[int][]string{0: {"s000", "s500"}, 900: {"s000", "s500"}, 300: {"s000", "s300", "web"}} {
		var firsts []string
		for token := ""; token != "" || firsts == nil; {
			_, reply := call(t, s, http.MethodGet, fmt.Sprintf("%s/backendServices?maxResults=%d&pageToken=%s", global, size, token), nil)
			firsts, token = append(firsts, text(objects(reply["items"])[0]["name"])), text(reply["nextPageToken"])
		}
		if diff := cmp.Diff(want, firsts); diff != "" {
			t.Errorf("the first of each page of %d (-want +got):\n%s", size, diff)
		}
	}
}
