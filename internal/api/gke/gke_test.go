package gke

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"google.golang.org/api/googleapi"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/api"
	"github.com/gcpupdate/gcpupdate/internal/link"
)

const (
	cluster = "projects/p/locations/l/clusters/c"
	pool    = cluster + "/nodePools/n"
)

var poolName, _ = Driver.ParseName("nodePools", pool)

func TestParse(t *testing.T) {
	check := func(parse func(string) (link.Name, error), names map[string]string) {
		for name, want := range names {
			if got, err := parse(name); (err != nil) != (want == "") || err == nil && got.String() != want {
				t.Errorf("%q: got %q, %v; want %q", name, got, err, want)
			}
		}
	}
	check(func(name string) (link.Name, error) { return Driver.ParseName("nodePools", name) }, map[string]string{
		pool: pool, "https://container.googleapis.com/v1beta1/projects/p/zones/l/clusters/c/nodePools/n": pool,
		cluster: "", pool + ":rollback": "", pool + "/x": "", cluster + "/nodePools/..": "", cluster + "/nodes/n": "",
		"projects/p/regions/l/clusters/c/nodePools/n": "", "projects/p/locations/l/fleets/c/nodePools/n": "",
	})
	check(Driver.ParseOperation, map[string]string{
		"projects/p/zones/z/operations/o": "projects/p/locations/z/operations/o", cluster: "", "projects/p/zones/z/operations": "",
	})
}

func TestMethod(t *testing.T) {
	for call, want := range map[gcpupdate.Call]api.Method{
		gcpupdate.Create:         {Verb: "POST", Path: cluster + "/nodePools", Creates: true},
		gcpupdate.Update:         {Verb: "PUT", Path: pool, SendsLock: true, MovesLock: true},
		gcpupdate.SetAutoscaling: {Verb: "POST", Path: pool + ":setAutoscaling", MovesLock: true},
		gcpupdate.SetSize:        {Verb: "POST", Path: pool + ":setSize"},
	} {
		if diff := cmp.Diff(want, Driver.Method(call, poolName)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", call, diff)
		}
	}
}

func TestClassify(t *testing.T) {
	for _, test := range []struct {
		code            int
		status, message string
		want            api.Fault
	}{
		{400, "INVALID_ARGUMENT", "", api.Final},
		{400, "CLUSTER_ALREADY_HAS_OPERATION", "", api.Busy},
		{400, "FAILED_PRECONDITION", "Cluster is running incompatible operation o.", api.Busy},
		{400, "FAILED_PRECONDITION", "Operation o is upgrading cluster c. Please wait and try again.", api.Busy},
		{400, "FAILED_PRECONDITION", "Cluster is currently being created, deleted, updated or repaired.", api.Busy},
		{400, "FAILED_PRECONDITION", "Something else.", api.Unmet},
		{409, "ALREADY_EXISTS", "", api.Exists},
		{409, "ABORTED", "", api.Stale},
		{412, "", "", api.Unmet},
		{429, "RESOURCE_EXHAUSTED", "Too many operations.", api.Busy},
		{429, "RESOURCE_EXHAUSTED", "Quota exceeded.", api.Throttled},
		{500, "INTERNAL", "Please wait and try again.", api.Unsure},
	} {
		e := &googleapi.Error{Code: test.code, Message: test.message, Body: fmt.Sprintf(`{"error": {"status": %q}}`, test.status)}
		if got := api.Classify(Driver, e); got != test.want {
			t.Errorf("%v: got %q, want %q", test, got, test.want)
		}
	}
}

func TestDecodeOperation(t *testing.T) {
	failed := func(code int, message string) api.Operation {
		return api.Operation{Done: true, Status: "DONE", Failure: &googleapi.Error{Code: code, Message: message}}
	}
	for members, want := range map[string]api.Operation{
		`"status": "ABORTING", "detail": "2 of 3", "statusMessage": "why"`: {Status: "ABORTING", Detail: "2 of 3"},
		`"status": "DONE", "error": {}`:                                    {Done: true, Status: "DONE"},
		`"status": "DONE", "statusMessage": "why"`:                         failed(500, "why"),
		`"status": "DONE", "error": {"code": 1}`:                           failed(499, ""),
		`"status": "DONE", "error": {"code": 8, "message": "why"}`:         failed(429, "why"),
		`"status": "DONE", "clusterConditions": [{"message": "a"}, {}], "nodepoolConditions": [{"message": "b"}]`: {
			Done: true, Status: "DONE", Warnings: []string{"a", "b"},
		},
	} {
		got, err := Driver.DecodeOperation([]byte(`{"name": "op", ` + members + `}`))
		want.ID = "op"
		if diff := cmp.Diff(&want, got, cmpopts.IgnoreUnexported(googleapi.Error{})); diff != "" || err != nil {
			t.Errorf("%s: %v (-want +got):\n%s", members, err, diff)
		}
	}
}

func TestActivity(t *testing.T) {
	// Each operation is "name status hour target".
	const own, sibling, node = " c/nodePools/n", " c/nodePools/n2", " c/nodePools/n/node/x"
	for _, test := range []struct {
		operations       []string
		latest, obstacle string
		certain          bool
	}{
		{nil, "", "", false},
		{[]string{"a DONE 1" + own, "b DONE 3" + own, "c DONE 2" + own, "d DONE 4" + sibling}, "b", "", false},
		{[]string{"a RUNNING 1 c", "b PENDING 2" + own, "c DONE 3" + own}, "b", "b", true},
		{[]string{"a RUNNING 1" + sibling, "b RUNNING 2 c"}, "", "b", true},
		{[]string{"a RUNNING 2" + sibling, "b RUNNING 1" + node}, "", "b", false},
		{[]string{"a RUNNING 1 c", "blamed RUNNING 2" + sibling}, "", "blamed", true},
		{[]string{"a RUNNING 1 c2", "blamed RUNNING 1 c2/nodePools/n"}, "", "", false},
	} {
		read := func(_ context.Context, path string, v any) error {
			var items []string
			for _, op := range test.operations {
				f := strings.Fields(op)
				items = append(items, fmt.Sprintf(`{"name": %q, "status": %q, "startTime": "2026-01-01T0%s:00:00Z", "targetLink": "projects/1/zones/l/clusters/%s"}`, f[0], f[1], f[2], f[3]))
			}
			if path != "projects/p/locations/l/operations" {
				t.Errorf("read %s", path)
			}
			return json.Unmarshal([]byte(`{"operations": [`+strings.Join(items, ",")+`]}`), v)
		}
		got, err := Driver.Activity(t.Context(), read, poolName, "Cluster is running incompatible operation blamed.")
		id := func(op *api.Operation) string {
			if op == nil {
				return ""
			}
			return op.ID
		}
		if diff := cmp.Diff([]any{test.latest, test.obstacle, test.certain, nil}, []any{id(got.Latest), id(got.Obstacle), got.Certain, err}); diff != "" {
			t.Errorf("%q (-want +got):\n%s", test.operations, diff)
		}
	}
}
