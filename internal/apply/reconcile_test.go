package apply_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/backendservice"
	"github.com/gcpupdate/gcpupdate/internal/api/script"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

func TestEnsuringAService(t *testing.T) {
	const guarded, attached = "{timeoutSec: 9, securityPolicy: global/securityPolicies/p}", `, "securityPolicy": "projects/demo/global/securityPolicies/p"`
	insert := func(reply script.Reply) script.Exchange { return on("POST /backendServices", reply) }
	attach := func(reply script.Reply) script.Exchange { return on("POST /setSecurityPolicy", reply) }
	services.play(t, calling("Ensure", []scene{
		{name: "nothing to do is one read", script: exchanges{changed}},
		{name: "updates", script: exchanges{before, patch(done), changed}, want: "patch=op"},
		{name: "creates", script: exchanges{absent, insert(done), changed}, want: "insert=op"},
		{name: "but not blind", script: exchanges{on("GET /web", forbidden)}, want: "error"},
		{name: "another writer creates it first", script: exchanges{absent, insert(exists), before, patch(done), changed}, want: "patch=op", requestIDs: "ab"},
		{name: "or wins by the operation", script: exchanges{absent, insert(failedOp(409, "RESOURCE_ALREADY_EXISTS")), changed}},
		{name: "or deletes it, and its fingerprint is forgotten", script: exchanges{before, patch(notFound), absent, absent, insert(done), changed},
			want: "insert=op", check: sent(4, `{"name":"web","timeoutSec":9}`)},
		{name: "but not for ever", attempts: 1, script: times(8, absent, insert(exists)), want: "error exists"},
		{name: "a missing link is not a missing service", script: exchanges{before, patch(notFound), before}, want: "error"},
		{name: "nor in a create", script: exchanges{absent, insert(notFound)}, want: "error"},
		{name: "a create fails half-way", spec: guarded, script: exchanges{absent, insert(done), changed, attach(forbidden)}, want: "insert=op error"},
		{name: "and the next call finishes it", spec: guarded, script: exchanges{changed, attach(done), service("b", 9, attached)}, want: "setSecurityPolicy=op"},
		{name: "a lost reply", script: exchanges{absent, insert(dropped), insert(done), changed}, want: "insert=op", requestIDs: "aa"},
		{name: "throttled", script: exchanges{on("GET /web", overQuota), absent, insert(overQuota), insert(done), changed}, want: "insert=op"},
		{name: "cancelled", timeout: time.Second, script: exchanges{absent, insert(running), wait(after(time.Minute, done))}, want: "error in op"},
	}))
}

func TestEnsuringAPool(t *testing.T) {
	create := func(reply script.Reply) script.Exchange { return on("POST /nodePools", reply) }
	status := func(tag, status string) script.Exchange {
		return pool("a", tag, `, "conditions": [{"message": "No stock."}], "status": "`+status+`"`)
	}
	const doubt = "(status is ERROR, so the nodes may not have the settings that the pool shows)"
	coming, failed := status("new", "PROVISIONING"), status("new", "ERROR")
	pools.play(t, calling("Ensure", []scene{
		{name: "creates", script: exchanges{absent, absent, create(done), tagged}, want: "create=op"},
		{name: "a lost reply", script: exchanges{absent, absent, create(dropped), list(webPool, done), tagged, tagged}, want: "create=op"},
		{name: "waits for another's create", script: exchanges{absent, absent, create(exists), coming, list(webPool, running), poll(done), tagged}},
		{name: "which may fail", script: exchanges{coming, list(webPool, running), poll(broken), failed}, want: doubt + " error"},
		{name: "or never end", attempts: 1, script: times(8, coming, none), want: "error busy"},
		{name: "or outlast the context", timeout: time.Second, script: exchanges{coming, list(webPool, running), poll(after(time.Minute, done))}, want: "error", check: says("deadline")},
		{name: "waits for a delete, and creates", script: exchanges{status("new", "STOPPING"), list(webPool, running), poll(done), absent, absent, create(done), tagged}, want: "create=op"},
		{name: "a pool in ERROR is no success", script: exchanges{failed}, want: doubt + " error", check: says("No stock.")},
		{name: "even after a create that succeeded", script: exchanges{absent, absent, create(done), failed}, want: "create=op error"},
		{name: "unless the update repairs it", script: exchanges{status("old", "ERROR"), update(done), tagged}, want: "update=op " + doubt},
	}))
}

func TestReconcileFunc(t *testing.T) {
	for _, test := range []struct {
		name    string
		refusal error
		script  exchanges
		seen    []int64
		// want is the outcome, and the last body.
		want string
	}{
		{"sees each read", nil, exchanges{before, patch(stale), changed, patch(done), service("c", 10, "")}, []int64{30, 9}, `patch=op {"fingerprint":"b","timeoutSec":10}`},
		{"runs once over a lost reply", nil, exchanges{changed, patch(dropped), patch(done), service("c", 10, "")}, []int64{9}, `patch=op {"fingerprint":"b","timeoutSec":10}`},
		{"and under a rate limit", nil, exchanges{changed, patch(overQuota), changed, patch(done), service("c", 10, "")}, []int64{9}, `patch=op {"fingerprint":"b","timeoutSec":10}`},
		{"does not run without a resource", nil, exchanges{absent}, nil, "error not-found"},
		{"ends with its error, of whatever kind", gcpupdate.ErrConflict, exchanges{before}, []int64{30}, "error conflict"},
		{"such as the context's", context.Canceled, exchanges{before}, []int64{30}, "error"},
	} {
		t.Run(test.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				server := script.New(t, test.script...)
				var seen []int64
				result, err := plantest.Must(backendservice.NewClient(t.Context(), server.Options()...)).ReconcileFunc(t.Context(), web,
					func(current *compute.BackendService) (*backendservice.Spec, error) {
						seen = append(seen, current.TimeoutSec)
						current.TimeoutSec++ // The plan would be empty if it were built on this struct.
						return &backendservice.Spec{TimeoutSec: &current.TimeoutSec}, test.refusal
					})
				got := strings.TrimSpace(outcome(result, "", err) + " " + server.Bodies[max(len(server.Bodies)-2, 0)])
				if diff := cmp.Diff([]any{test.want, test.seen}, []any{got, seen}); diff != "" {
					t.Errorf("%v (-want +got):\n%s", err, diff)
				}
				if test.refusal != nil && !errors.Is(err, test.refusal) {
					t.Errorf("got %v, want the function's error", err)
				}
			})
		})
	}
}
