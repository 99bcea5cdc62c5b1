package apply_test

import (
	"strings"
	"testing"
	"time"

	"github.com/gcpupdate/gcpupdate/internal/api/script"
)

func remove(reply script.Reply) script.Exchange { return on("DELETE /web", reply) }

var absent = on("GET /web", notFound)

func TestDeletingAService(t *testing.T) {
	const byMap, byRoute = "projects/demo/global/urlMaps/edge", "//networkservices.googleapis.com/projects/1/locations/global/grpcRoutes/r"
	first, edited, second := service("a", 30, `, "id": "1"`), service("b", 9, `, "id": "1"`), service("a", 30, `, "id": "2"`)
	held := op("op", "DONE", `"httpErrorStatusCode": 400, "error": {"errors": [{"code": "RESOURCE_IN_USE_BY_ANOTHER_RESOURCE", "message": "By `+byMap+`"}]}`)
	scenes := []scene{
		{name: "is a read, a call without a body, and a wait", script: exchanges{first, remove(running), wait(done)}, want: "delete=op", check: sent(1, "")},
		{name: "is one change", script: exchanges{first, remove(done)}, want: "delete=op", check: made("")},
		{name: "gone already", script: exchanges{absent}},
		{name: "gone meanwhile", script: exchanges{first, remove(notFound), absent}},
		{name: "gone by the operation", script: exchanges{first, remove(failedOp(404, "RESOURCE_NOT_FOUND")), absent}},
		{name: "which is success to Poll too", call: "Poll", want: "true", script: exchanges{poll(op("op", "DONE",
			`"operationType": "delete", "targetLink": "`+web+`", "httpErrorStatusCode": 404, "error": {"errors": [{"message": "'`+web+`' was not found"}]}`))}},
		{name: "a 404 about something else", script: exchanges{first, remove(notFound), first}, want: "error"},
		{name: "a proxy's 404", script: exchanges{on("GET /web", script.Reply{Status: 404, Body: "<html>"})}, want: "error"},
		{name: "in use, says the call", script: exchanges{first, remove(script.Refusal(400, "resourceInUseByAnotherResource", "By "+byMap))}, want: "error in-use", check: says(byMap)},
		{name: "says the operation", script: exchanges{first, remove(running), wait(held)}, want: "error in-use in op", check: says(byMap)},
		{name: "also to Poll", call: "Poll", script: exchanges{poll(held)}, want: "true error in-use"},
		{name: "says a 412", script: exchanges{first, remove(script.Refusal(412, "conditionNotMet", "It's being used by "+byRoute))}, want: "error in-use", check: says(byRoute)},
		{name: "but not every 412", script: exchanges{first, remove(denied)}, want: "error"},
		{name: "not ready", script: exchanges{first, remove(notReady), first, remove(done)}, want: "delete=op"},
		{name: "throttled", script: exchanges{first, remove(overQuota), first, remove(done)}, want: "delete=op", requestIDs: "aa"},
		{name: "changed while it waits", script: exchanges{first, remove(overQuota), edited, edited, remove(done)}, want: "delete=op", requestIDs: "ab"},
		{name: "a lost request", script: exchanges{first, remove(dropped), first, remove(done)}, want: "delete=op", requestIDs: "aa"},
		{name: "a lost reply", script: exchanges{first, remove(dropped), absent, remove(done)}, want: "delete=op", requestIDs: "aa"},
		{name: "that the server has forgotten", script: exchanges{first, remove(dropped), absent, remove(notFound), absent}},
		{name: "does not hit a successor", script: exchanges{first, remove(dropped), second}, want: "error conflict"},
		{name: "cancelled", timeout: time.Second, script: exchanges{first, remove(running), wait(after(time.Minute, done))}, want: "error in op", check: says("deadline")},

		{name: "reviewed", call: "ApplyDelete", script: exchanges{first, first, remove(done)}, want: "delete=op"},
		{name: "reviewed, and gone", call: "ApplyDelete", script: exchanges{first, absent}},
		{name: "reviewed, and edited", call: "ApplyDelete", script: exchanges{first, edited}, want: "error conflict"},
		{name: "reviewed, and made anew with the same fingerprint", call: "ApplyDelete", script: exchanges{first, second}, want: "error conflict"},
		{name: "started", call: "StartDelete", script: exchanges{first, first, remove(running)}, want: "op"},
		{name: "started, and gone", call: "StartDelete", script: exchanges{first, absent}},
		{name: "started, and made anew", call: "StartDelete", script: exchanges{first, second}, want: "error conflict"},
	}
	services.play(t, calling("Delete", scenes))
}

func TestDeletingAPool(t *testing.T) {
	const respects = `, "nodeDrainConfig": {"respectPdbDuringNodePoolDeletion": true}`
	ready, sameName, ours := pool("b", "old", respects), pool("z", "old", respects), op("ours", "DONE")
	otherGroups := ready
	otherGroups.Body = strings.Replace(ready.Body, "Managers/g", "Managers/h", 1)
	lost := func(rest ...script.Exchange) exchanges { return append(exchanges{ready, remove(dropped)}, rest...) }
	scenes := []scene{
		{name: "asks for budgets first", script: exchanges{old, update(done), ready, remove(ours)}, want: "update=op delete=ours",
			check: sent(1, `{"etag":"a","name":"`+webPool+`","nodeDrainConfig":{"respectPdbDuringNodePoolDeletion":true}}`)},
		{name: "unless the pool has them", script: exchanges{ready, remove(done)}, want: "delete=op"},
		{name: "stops if that fails", script: exchanges{old, update(broken)}, want: "error in op"},
		{name: "or does not take", script: exchanges{old, update(done), pool("b", "old", "")}, want: "update=op error unsafe"},
		{name: "plans again after a stale etag", script: exchanges{old, update(aborted), ready, remove(done)}, want: "delete=op"},
		{name: "gone before the update", script: exchanges{old, update(notFound), absent, absent}},
		{name: "waits for another's delete", script: exchanges{pool("a", "old", `, "status": "STOPPING"`), remove(clusterBusy), list(webPool, running), poll(done), absent}},
		{name: "in use", script: exchanges{ready, remove(op("op", "DONE", `"statusMessage": "The template is already being used by 'g'"`))}, want: "error in-use in op"},
		{name: "a lost reply", script: lost(list(webPool, running), poll(done), absent), want: "delete=op"},
		{name: "a lost request", script: lost(list(webPool, done), ready, remove(ours)), want: "delete=ours"},
		{name: "a lost reply does not hit a successor", script: lost(list(webPool, done), sameName), want: "error conflict"},
		{name: "cancelled", timeout: time.Second, script: exchanges{ready, remove(running), poll(after(time.Minute, done))}, want: "error in op"},

		{name: "reviewed, and made anew", call: "ApplyDelete", script: exchanges{ready, sameName}, want: "error conflict"},
		{name: "the successor is not even updated", call: "ApplyDelete", script: exchanges{old, sameName}, want: "error conflict"},
		{name: "made anew between the two requests", call: "ApplyDelete", script: exchanges{old, old, update(done), otherGroups}, want: "update=op error conflict"},
		{name: "started", call: "StartDelete", script: exchanges{old, old, update(running)}, want: "op"},
	}
	pools.play(t, calling("Delete", scenes))
}
