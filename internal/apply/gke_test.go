package apply_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"google.golang.org/api/container/v1"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/api/script"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
	"github.com/gcpupdate/gcpupdate/nodepool"
)

const (
	cluster = "projects/demo/locations/us-central1/clusters/prod"
	webPool = cluster + "/nodePools/web"

	twoSteps           = "{upgradeSettings: {maxSurge: 5}, config: {tags: [new]}}"
	surge, reconciling = `, "upgradeSettings": {"maxSurge": 5}`, `, "status": "RECONCILING"`
)

var pools = stage[container.NodePool, nodepool.Spec, *nodepool.Plan]{
	name: webPool, operations: "projects/demo/locations/us-central1/operations/", spec: "config: {tags: [new]}",
	parse: nodepool.ParseSpec, buildDelete: nodepool.BuildDelete,
	dial: func(t *testing.T, server *script.Server, options gcpupdate.Options) client[container.NodePool, nodepool.Spec, *nodepool.Plan] {
		c := plantest.Must(nodepool.NewClient(t.Context(), server.Options()...))
		c.Options = options
		return c
	},
}

// pool is a read that finds an etag, a tag and any other members.
func pool(etag, tag, members string) script.Exchange {
	return on("GET /web", script.Reply{Body: fmt.Sprintf(`{"name": "web", "selfLink": %q, "etag": %q, "config": {"tags": [%q]},
		"instanceGroupUrls": ["projects/demo/zones/z/instanceGroupManagers/g"] %s}`, webPool, etag, tag, members)})
}

func update(reply script.Reply) script.Exchange { return on("PUT /web", reply) }

// list is a read of the operations that finds these, all on one target.
func list(target string, operations ...script.Reply) script.Exchange {
	var items []string
	for _, op := range operations {
		items = append(items, fmt.Sprintf(`{"targetLink": %q, %s`, target, op.Body[1:]))
	}
	return on("GET /operations", script.Reply{Body: `{"operations": [` + strings.Join(items, ",") + `]}`})
}

var (
	old, tagged, none = pool("a", "old", ""), pool("b", "new", ""), list("")

	broken       = op("op", "DONE", `"statusMessage": "Why."`)
	clusterBusy  = script.Refusal(400, "failedPrecondition", "Cluster is running incompatible operation.")
	precondition = script.Refusal(400, "failedPrecondition", "Not like this.")
	aborted      = script.Refusal(409, "aborted", "The etag does not match.")
)

func TestAPoolsUpdate(t *testing.T) {
	size := func(n int) script.Exchange {
		return on("GET /compute/v1/projects/demo/zones/z/instanceGroupManagers/g", script.Reply{Body: fmt.Sprintf(`{"targetSize": %d}`, n)})
	}
	resize := on("POST /web:setSize", done)
	pools.play(t, []scene{
		{name: "is polled", script: exchanges{old, update(running), poll(running), poll(done), tagged}, want: "update=op", events: "started waiting waiting finished"},
		{name: "fails in statusMessage alone", script: exchanges{old, update(running), poll(broken)}, want: "error in op"},
		{name: "is not repeated after any failure", script: exchanges{old, update(op("op", "DONE", `"error": {"code": 8, "message": "Too many operations."}`))}, want: "error in op"},
		{name: "plans again after a stale etag", script: exchanges{old, update(aborted), tagged}, events: "replanning"},
		{name: "drops the warnings of a plan that came to nothing", script: exchanges{pool("a", "old", reconciling), update(aborted), tagged}},
		{name: "and repeats none of a plan that was begun", spec: twoSteps, want: "update=op (status is RECONCILING, so the nodes may not have the settings that the pool shows)",
			script: exchanges{pool("a", "old", reconciling), update(done), pool("b", "old", surge), update(aborted), pool("c", "new", surge+reconciling)}},
		{name: "but keeps them", spec: twoSteps, want: "update=op (status is RECONCILING, so the nodes may not have the settings that the pool shows)",
			script: exchanges{pool("a", "old", reconciling), update(done), pool("b", "old", surge), update(aborted), pool("c", "new", surge)}},
		{name: "a resize does not trust the etag", call: "Apply", spec: "nodeCount: 5", script: exchanges{old, size(2), old, size(3)}, want: "error conflict"},
		{name: "and is checked", spec: "nodeCount: 5", script: exchanges{old, size(2), resize, old, size(5)}, want: "setSize=op"},
		{name: "and may not take", spec: "nodeCount: 5", script: exchanges{old, size(2), resize, old, size(2), size(2)}, want: "setSize=op (nodeCount did not take)"},
	})
}

func TestAnOperationInTheWay(t *testing.T) {
	const sibling = cluster + "/nodePools/batch"
	refused, rest := exchanges{old, update(clusterBusy)}, exchanges{old, update(op("ours", "DONE")), tagged}
	pools.play(t, []scene{
		{name: "is awaited, however long", script: slices.Concat(refused, exchanges{list(cluster, running)}, times(200, poll(running)), exchanges{poll(done)}, rest), want: "update=ours"},
		{name: "and its failure is not ours", script: slices.Concat(refused, exchanges{list(webPool, running), poll(broken)}, rest), want: "update=ours"},
		{name: "on another pool, is tried now and then at no cost", attempts: 1,
			script: slices.Concat(times(9, slices.Concat(refused, exchanges{list(sibling, running)}, times(30, poll(running)))...), rest), want: "update=ours"},
		{name: "costs a try once it has ended", attempts: 1, script: times(8, old, update(clusterBusy), list(cluster, running), poll(done)), want: "error busy"},
		{name: "need not be readable", script: slices.Concat(refused, exchanges{on("GET /operations", forbidden)}, rest), want: "update=ours"},
		{name: "explains an unnamed precondition", script: slices.Concat(exchanges{old, update(precondition), list(sibling, running), poll(done)}, rest), want: "update=ours"},
		{name: "but not for ever", attempts: 1, script: append(exchanges{old, update(precondition), list(sibling, running)}, times(30, poll(running))...), want: "error busy"},
		{name: "without one, that is final", script: exchanges{old, update(precondition), none, old}, want: "error"},
		{name: "Start hands it back", call: "Start", script: exchanges{old, old, update(clusterBusy), list(sibling, running)}, want: "op", most: instant},
		{name: "or says so", call: "Start", script: exchanges{old, old, update(clusterBusy), none}, want: "error busy", most: instant},
	})
}

func TestALostReplyRollsNothingTwice(t *testing.T) {
	lost := func(rest ...script.Exchange) exchanges { return append(exchanges{old, update(dropped)}, rest...) }
	ours, missing := op("ours", "DONE"), on("GET /web", notFound)
	create := func(reply script.Reply) script.Exchange { return on("POST /nodePools", reply) }
	resize, unknownSize := on("POST /web:setSize", dropped), on("GET /g", notFound)
	const guessed = "(nodeCount the pool's size is not known, so setSize is planned every time)"
	pools.play(t, []scene{
		{name: "it arrived", script: lost(list(webPool, running), poll(done), tagged, tagged), want: "update=op"},
		{name: "it did not", script: lost(list(webPool, done), old, update(ours), tagged), want: "update=ours"},
		{name: "it arrived late", script: lost(none, old, update(aborted), list(webPool, done), tagged, tagged), want: "update=op"},
		{name: "and is still running", script: lost(none, old, update(clusterBusy), list(webPool, running), poll(done), none, tagged, tagged), want: "update=op"},
		{name: "it failed", script: lost(list(webPool, running), poll(broken), old), want: "error in op"},
		{name: "it failed and shows", script: lost(list(webPool, broken), tagged), want: "error in op"},
		{name: "an old failure is not ours", script: lost(list(webPool, broken), old, old, update(ours), tagged), want: "update=ours"},
		{name: "without an operation, the change is another's", script: lost(none, tagged)},
		{name: "nor is the last step's operation this one's", spec: twoSteps,
			script: exchanges{old, update(done), pool("b", "old", surge), update(dropped), list(webPool, done), pool("c", "new", surge), pool("c", "new", surge)}, want: "update=op"},
		{name: "a change that no read shows goes by the etag and the operation", spec: "nodeCount: 5", want: "setSize=op " + guessed,
			script: exchanges{old, unknownSize, resize, list(webPool, done), tagged, unknownSize, tagged, unknownSize}},
		{name: "and without an operation is a conflict", call: "Apply", spec: "{upgradeSettings: {maxSurge: 5}, nodeCount: 5}", want: "update=op " + guessed + " error conflict",
			script: exchanges{old, unknownSize, old, update(done), pool("b", "old", surge), unknownSize, resize, none, pool("c", "old", surge), unknownSize}},
		{name: "nothing is sent blind", script: lost(on("GET /operations", forbidden)), want: "error"},
		{name: "an operation that cannot be followed is named", script: lost(list(webPool, running), poll(forbidden)), want: "error in op"},
		{name: "Start hands it back", call: "Start", script: exchanges{old, old, update(dropped), list(webPool, running)}, want: "op"},
		{name: "a create arrived", call: "Create", script: exchanges{missing, create(dropped), list(webPool, done), tagged, tagged}, want: "create=op"},
		{name: "a create arrived late", call: "Create", script: exchanges{missing, create(dropped), none, missing, create(exists), list(webPool, done), tagged, tagged}, want: "create=op"},
		{name: "a create failed", call: "Create", script: exchanges{missing, create(dropped), list(webPool, broken), tagged}, want: "error in op"},
		{name: "a pool without an operation is not ours", call: "Create", script: exchanges{missing, create(unavailable), none, tagged}, want: "error exists"},
		{name: "nor one that was there", call: "Create", script: exchanges{tagged}, want: "error exists"},
		{name: "nothing is created blind", call: "Create", script: exchanges{on("GET /web", forbidden)}, want: "error"},
	})
}
