package gcptest

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const (
	service = "projects/demo/global/backendServices/web"
	urlMap  = "projects/demo/global/urlMaps/edge"
	pool    = "projects/demo/locations/us-central1/clusters/prod/nodePools/web"
)

func seeded(t *testing.T) *Server {
	s := NewServer()
	t.Cleanup(s.Close)
	for name, doc := range map[string]string{service: `{}`, urlMap: `{"defaultService": "global/backendServices/web"}`, pool: `{}`} {
		if err := s.Put(name, doc); err != nil {
			t.Fatal(err)
		}
	}
	return s
}

// outcome returns a reply's status, and its error's reason and GKE status.
func outcome(status int, reply object) string {
	for _, e := range objects(child(reply, "error")["errors"]) {
		return fmt.Sprint(status, " ", e["reason"], " ", text(child(reply, "error")["status"]))
	}
	return fmt.Sprint(status)
}

func TestErrorShapes(t *testing.T) {
	const matcher = `{"pathMatchers": [{"name": "m", "defaultService": "a", "routeRules": [%s]}]}`
	for _, test := range []struct{ method, path, body, want string }{
		{"GET", service + "2", "", "404 notFound "},
		{"GET", pool + "2", "", "404 notFound NOT_FOUND"},
		{"GET", "elsewhere", "", "501 notImplemented "},
		{"POST", "projects/demo/global/backendServices", `{"name": "web"}`, "409 alreadyExists "},
		{"PUT", service, `{}`, "400 required "},
		{"PATCH", service, `{"fingerprint": "old"}`, "412 conditionNotMet "},
		{"PATCH", service, `[`, "400 invalid "},
		{"PATCH", service, `{"backends": [{"group": "a", "balancingMode": "RATE"}]}`, "400 invalid "},
		{"PATCH", service, `{"backends": [{"group": "a", "capacityScaler": 0}]}`, "400 invalid "},
		{"PATCH", service, `{"cdnPolicy": {"cacheMode": "USE_ORIGIN_HEADERS", "maxTtl": 0}}`, "400 invalid "},
		{"PATCH", service, `{"backends": 5, "iap": [], "healthChecks": [{}]}`, "200"},
		{"PATCH", urlMap, fmt.Sprintf(matcher, `{"service": "a"}`), "400 invalid "},
		{"PATCH", urlMap, fmt.Sprintf(matcher, `{"priority": 1, "service": "a"}, {"priority": 0, "service": "a"}`), "400 invalid "},
		{"PATCH", urlMap, fmt.Sprintf(matcher, `{"priority": 0, "service": "a"}`), "200"},
		{"PATCH", urlMap, `{"defaultUrlRedirect": {}}`, "400 invalid "},
		{"PUT", "v1/" + pool, `{"labels": null}`, "400 badRequest INVALID_ARGUMENT"},
		{"PUT", "v1/" + pool, `{"etag": "old", "labels": {}}`, "409 aborted ABORTED"},
		{"PUT", "v1/" + pool, `{"labels": {"labels": {"sandbox.gke.io/runtime": "gvisor"}}}`, "400 badRequest INVALID_ARGUMENT"},
		{"PUT", "v1/" + pool, `{"linuxNodeConfig": {"swapConfig": {"bootDiskProfile": {}}}}`, "400 badRequest INVALID_ARGUMENT"},
		{"POST", "v1/" + pool + ":setAutoscaling", `{"autoscaling": {"enabled": true}}`, "400 badRequest INVALID_ARGUMENT"},
	} {
		if got := outcome(call(t, seeded(t), test.method, test.path, []byte(test.body))); got != test.want {
			t.Errorf("%s %s %s: got %q, want %q", test.method, test.path, test.body, got, test.want)
		}
	}
}

func TestAWriteTakesEffectWithItsOperation(t *testing.T) {
	s := seeded(t)
	patch := func(requestID string) (int, object) {
		return call(t, s, http.MethodPatch, service+"?requestId="+requestID, []byte(`{"timeoutSec": 5}`))
	}
	timeout := func() any { return number(s.find(service).doc["timeoutSec"]) }
	_, op := patch("a")
	_, repeat := patch("a")
	got := []any{op["status"], repeat["name"] == op["name"], outcome(patch("b")), timeout()}
	for range 2 {
		_, op = call(t, s, http.MethodGet, "projects/demo/global/operations/"+text(op["name"]), nil)
		got = append(got, op["status"], timeout())
	}
	if diff := cmp.Diff([]any{"PENDING", true, "400 resourceNotReady ", 30.0, "RUNNING", 30.0, "DONE", 5.0}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestANewKindIsOneRow(t *testing.T) {
	const check = "projects/demo/global/plainChecks/hc"
	if seeded(t).Put(check, `{}`) == nil {
		t.Error("a resource of no kind was stored")
	}
	kinds["plainChecks"] = kind{methods: []string{"insert", "patch"}, created: newCompute, write: writeCompute}
	defer delete(kinds, "plainChecks")
	s := seeded(t)
	send(t, s, http.MethodPost, "projects/demo/global/plainChecks", object{"name": "hc", "a": "1"})
	send(t, s, http.MethodPut, check, object{"b": "2"})
	send(t, s, http.MethodPatch, check, object{"c": "3"})
	doc := s.find(check).doc
	if diff := cmp.Diff([]any{nil, "2", "3", nil, "compute#plainCheck"}, []any{doc["a"], doc["b"], doc["c"], doc["fingerprint"], doc["kind"]}); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
