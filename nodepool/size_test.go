package nodepool

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/api/option"

	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

// dialWithSizes returns a client of a pool in the zones a, b and c, whose managers show the sizes. One without a size is gone.
func dialWithSizes(t *testing.T, sizes map[string]int) *Client {
	server := suite.Serve(t, "locations: [us-central1-a, us-central1-b, us-central1-c], instanceGroupUrls: ["+
		"projects/p/zones/us-central1-a/instanceGroupManagers/a, projects/p/zones/us-central1-b/instanceGroupManagers/b, "+
		"projects/p/zones/us-central1-c/instanceGroupManagers/c, projects/p/zones/us-central1-c/instanceGroupManagers/green]")
	managers := option.WithHTTPClient(&http.Client{Transport: roundTripper(func(r *http.Request) (*http.Response, error) {
		_, name, ok := strings.Cut(r.URL.Path, "/instanceGroupManagers/")
		if !ok {
			return http.DefaultTransport.RoundTrip(r)
		}
		w := httptest.NewRecorder()
		w.Header().Set("Content-Type", "application/json")
		if size, ok := sizes[name]; ok {
			fmt.Fprintf(w, `{"targetSize": %d}`, size)
		} else {
			w.WriteHeader(http.StatusNotFound)
			fmt.Fprint(w, `{"error": {"code": 404, "message": "not found", "errors": [{"reason": "notFound"}]}}`)
		}
		return w.Result(), nil
	})})
	client := plantest.Must(NewClient(t.Context(), append(server.Options(), managers)...))
	client.Options = plantest.Hurried
	return client
}

func TestSizesThatAClientReads(t *testing.T) {
	for _, test := range []struct {
		name     string
		sizes    map[string]int
		changes  list
		warnings int
	}{
		{"even", map[string]int{"a": 8, "b": 8, "c": 8, "green": 1}, list{"8 -> 3"}, 0},
		{"uneven", map[string]int{"a": 1, "b": 8, "c": 3}, list{`{"us-central1-a":1,"us-central1-b":8,"us-central1-c":3} -> 3`}, 0},
		{"a zone's second group is gone", map[string]int{"a": 3, "b": 3, "c": 3}, nil, 0},
		{"a zone's only group is gone", map[string]int{"b": 3, "c": 3}, nil, 1},
		{"and the others differ", map[string]int{"b": 2, "c": 2}, list{"2 -> 3"}, 1},
		{"all are gone", nil, list{" -> 3"}, 1},
	} {
		t.Run(test.name, func(t *testing.T) {
			client := dialWithSizes(t, test.sizes)
			p := plantest.Must(client.Plan(t.Context(), suite.Name, suite.Spec("nodeCount: 3")))
			var changes list
			for _, c := range p.Changes() {
				changes = append(changes, fmt.Sprintf("%s -> %s", c.Old, c.New))
			}
			result, err := client.Apply(t.Context(), p)
			if diff := cmp.Diff([]any{test.changes, test.warnings, len(test.changes), nil}, []any{changes, len(p.Warnings()), len(result.Done), err}); diff != "" {
				t.Errorf("changes, warnings, requests and error (-want +got):\n%s", diff)
			}
		})
	}
}
