package gcptest

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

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
		{"GET", service + "/getIamPolicy", "", "501 notImplemented "},
		{"POST", service, "", "501 notImplemented "},
		{"GET", global + "/backendServices?filter=a", "", "501 notImplemented "},
		{"GET", global + "/backendServices?maxResults=-1", "", "400 invalid "},
		{"GET", global + "/backendServices?pageToken=!", "", "400 invalid "},
		{"POST", regional + "/backendServices/web/setEdgeSecurityPolicy", "", "501 notImplemented "},
		{"PATCH", "v1/" + pool, "", "501 notImplemented UNIMPLEMENTED"},
		{"POST", location + "/operations/a/wait", "", "501 notImplemented UNIMPLEMENTED"},
		{"DELETE", service + "2", "", "404 notFound "},
		{"PUT", "v1/" + pool, `{"nodeVersion": "v1.33"}`, "400 badRequest INVALID_ARGUMENT"},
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

func TestAProjectAnswersToItsNumber(t *testing.T) {
	play(t, seeded(t, "projects/other/global/backendServices/api", `{}`),
		step{request: "GET projects/123456789012/global/backendServices/web", want: `{"selfLink": "` + computeRoot + service + `"}`},
		step{request: "GET projects/123456789013/global/backendServices/api", want: `{"name": "api"}`},
		step{request: "GET projects/123456789013/global/backendServices/web", want: refusal(404, "notFound")},
		step{request: "PATCH " + urlMap + ` {"defaultService": "projects/123456789012/global/backendServices/new"}`},
		step{request: "finish"},
		step{request: "GET " + urlMap, want: `{"defaultService": "` + computeRoot + global + `/backendServices/new"}`},
	)
}

func TestAReusedNameHasANewID(t *testing.T) {
	s := seeded(t)
	id := func() string { return text(s.find(urlMap).doc["id"]) }
	first := id()
	play(t, s, step{request: "PATCH " + urlMap + ` {"id": "5"}`}, step{request: "finish"})
	patched := id()
	play(t, s, step{request: "DELETE " + urlMap}, step{request: "finish"}, step{request: "GET " + urlMap, want: refusal(404, "notFound")},
		step{request: "POST " + global + `/urlMaps {"name": "edge", "defaultService": "a"}`}, step{request: "finish"})
	if first == "" || patched != first || id() == "" || id() == first {
		t.Errorf("the id was %q, then %q after a patch, and %q when made again", first, patched, id())
	}
}

func TestOperationsByTheClock(t *testing.T) {
	s := seeded(t, global+"/backendServices/api", `{}`)
	s.SetOperationTime(time.Hour)
	polled := step{request: "GET OP", want: `{"status": "RUNNING"}`}
	play(t, s, step{request: "DELETE " + urlMap}, polled, polled, polled, polled,
		step{request: "DELETE " + service, want: refusal(400, "resourceInUseByAnotherResource")})
	s.SetOperationTime(20 * time.Millisecond)
	play(t, s, step{request: "DELETE " + global + "/backendServices/api"}, step{request: "POST OP/wait", want: `{"status": "DONE"}`},
		step{request: "GET " + global + "/backendServices", want: `{"items": [{"name": "web"}]}`})
}

func TestCloseEndsAWait(t *testing.T) {
	s := seeded(t)
	s.SetOperationTime(time.Hour)
	_, op := call(t, s, http.MethodDelete, urlMap, nil)
	s.Inject(func(Request) Fault { go s.Close(); return NoFault })
	if _, op = call(t, s, http.MethodPost, pathOf(op["selfLink"])+"/wait", nil); op["status"] != "RUNNING" {
		t.Errorf("got %s", encode(op))
	}
}
