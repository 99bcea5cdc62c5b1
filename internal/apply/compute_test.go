package apply_test

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/api/compute/v1"
	"google.golang.org/api/googleapi"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/backendservice"
	"github.com/gcpupdate/gcpupdate/internal/api/script"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

const web = "projects/demo/global/backendServices/web"

var services = stage[compute.BackendService, backendservice.Spec, *backendservice.Plan]{
	name: web, operations: "projects/demo/global/operations/", spec: "timeoutSec: 9", parse: backendservice.ParseSpec, buildDelete: backendservice.BuildDelete,
	dial: func(t *testing.T, server *script.Server, options gcpupdate.Options) client[compute.BackendService, backendservice.Spec, *backendservice.Plan] {
		c := plantest.Must(backendservice.NewClient(t.Context(), server.Options()...))
		c.Options = options
		return c
	},
}

// service is a read that finds a fingerprint, a timeout and any other members.
func service(fingerprint string, timeout int, members string) script.Exchange {
	return on("GET /web", script.Reply{Body: fmt.Sprintf(`{"name": "web", "selfLink": %q, "fingerprint": %q, "timeoutSec": %d,
		"loadBalancingScheme": "EXTERNAL_MANAGED", "protocol": "HTTP" %s}`, web, fingerprint, timeout, members)})
}

func patch(reply script.Reply) script.Exchange { return on("PATCH /web", reply) }
func wait(reply script.Reply) script.Exchange  { return on("POST /op/wait", reply) }
func poll(reply script.Reply) script.Exchange  { return on("GET /op", reply) }

func failedOp(status int, code string) script.Reply {
	return op("op", "DONE", fmt.Sprintf(`"httpErrorStatusCode": %d, "error": {"errors": [{"code": %q, "message": "Why."}]}`, status, code))
}

var (
	before, changed = service("a", 30, ""), service("b", 9, "")

	stale    = script.Refusal(412, "conditionNotMet", "Invalid fingerprint.")
	denied   = script.Refusal(412, "conditionNotMet", "A constraint is violated.")
	notReady = script.Refusal(400, "resourceNotReady", "Not ready.")
)

const instant = time.Nanosecond

func TestAnUpdate(t *testing.T) {
	services.play(t, []scene{
		{name: "nothing to do is one read", script: exchanges{changed}},
		{name: "is four requests, and ends with its operation", script: exchanges{before, patch(running), wait(after(7*time.Second, done)), changed},
			want: "patch=op", events: "started waiting finished", least: 7 * time.Second, most: 7 * time.Second, check: sent(1, `{"fingerprint":"a","timeoutSec":9}`)},
		{name: "passes the server's warnings on", script: exchanges{before, patch(op("op", "DONE", `"warnings": [{"message": "Mind."}]`)), changed},
			want: "patch=op (the server says)", events: "started warned finished"},
		{name: "tells what did not take", spec: "{timeoutSec: 9, description: d}", script: exchanges{before, patch(done), changed}, want: "patch=op (description did not take)"},
		{name: "tells what was adjusted", script: exchanges{before, patch(done), service("b", 10, "")}, want: "patch=op (timeoutSec is not as it was sent)"},
		{name: "does not fail with its last read", script: exchanges{before, patch(done), on("GET /web", forbidden)},
			want: "patch=op (the requests succeeded, but their effect could not be checked)"},
		{name: "a reviewed plan is checked first", call: "Apply", script: exchanges{before, before, patch(done), changed}, want: "patch=op"},
		{name: "by its fingerprint alone", call: "Apply", script: exchanges{before, service("a", 20, ""), patch(done), changed}, want: "patch=op"},
		{name: "and may be outdated", call: "Apply", script: exchanges{before, service("b", 30, "")}, want: "error conflict",
			check: func(t *testing.T, _ *script.Server, _ gcpupdate.Result, err error) {
				if failure, _ := errors.AsType[*gcpupdate.ApplyError](err); failure.Failed.Body == nil {
					t.Error("the failed request has no body")
				}
			}},
		{name: "even by its own change", call: "Apply", script: exchanges{before, changed}, want: "error conflict"},
		{name: "a create reads only afterwards", call: "Create", script: exchanges{on("POST /backendServices", dropped), on("POST /backendServices", done), changed},
			want: "insert=op", requestIDs: "aa"},
		{name: "a create of what exists", call: "Create", script: exchanges{on("POST /backendServices", exists)}, want: "error exists"},
		{name: "a create with a broken link", call: "Create", script: exchanges{on("POST /backendServices", notFound)}, want: "error"},
	})
}

func TestReads(t *testing.T) {
	get := func(reply script.Reply) script.Exchange { return on("GET /web", reply) }
	later := overQuota
	later.Header = http.Header{"Retry-After": {"40"}}
	services.play(t, []scene{
		{name: "of nothing", script: exchanges{get(notFound)}, want: "error not-found",
			check: func(t *testing.T, _ *script.Server, _ gcpupdate.Result, err error) {
				if _, ok := errors.AsType[*googleapi.Error](err); !ok {
					t.Errorf("%v does not unwrap to the server's error", err)
				}
			}},
		{name: "of a proxy's 404", script: exchanges{get(script.Reply{Status: 404, Body: "<html>"})}, want: "error"},
		{name: "get over passing faults", script: exchanges{get(dropped), get(notReady), get(overQuota), changed}, events: "retrying retrying retrying"},
		{name: "stop after ten tries", script: times(10, get(unavailable)), want: "error", least: 10650 * time.Millisecond, most: 21300 * time.Millisecond},
		{name: "or as many as asked", attempts: 3, script: times(3, get(overQuota)), want: "error"},
		{name: "pause as asked", pause: time.Minute, script: exchanges{get(dropped), changed}, least: time.Minute / 2, most: time.Minute},
		{name: "outlast a quota's minute", script: times(10, get(overQuota)), want: "error", least: 75 * time.Second, most: 151 * time.Second},
		{name: "honour Retry-After", script: exchanges{get(later), changed}, least: 40 * time.Second, most: 40 * time.Second},
		{name: "are not repeated without permission", script: exchanges{get(forbidden)}, want: "error"},
		{name: "or trust", script: exchanges{get(script.Reply{Err: &tls.CertificateVerificationError{Err: io.EOF}})}, want: "error"},
	})
}

func TestAProxysJSONIsNoResource(t *testing.T) {
	server := script.New(t, on("GET /web", script.Reply{Body: `{"status": "ok"}`}))
	if got, err := plantest.Must(backendservice.NewClient(t.Context(), server.Options()...)).Get(t.Context(), web); got != nil || err == nil {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestRefusals(t *testing.T) {
	theirs := service("b", 30, "")
	const aws = `, "securitySettings": {"awsV4Authentication": {"accessKeyId": "a", "originRegion": "r"}}`
	const withKey = "{timeoutSec: 9, securitySettings: {awsV4Authentication: {accessKeyId: b, accessKey: k}}}"
	services.play(t, []scene{
		{name: "a stale fingerprint plans again", script: exchanges{before, patch(stale), theirs, patch(done), changed},
			want: "patch=op", events: "replanning started finished", requestIDs: "ab", check: sent(3, `{"fingerprint":"b","timeoutSec":9}`)},
		{name: "eight times for each attempt", attempts: 1, script: times(8, before, patch(stale)), want: "error conflict"},
		{name: "also from an operation", script: exchanges{before, patch(failedOp(412, "CONDITION_NOT_MET")), theirs, changed}},
		{name: "a denial is no conflict", script: exchanges{before, patch(denied), before}, want: "error"},
		{name: "unless the fingerprint has moved", call: "Apply", script: exchanges{before, before, patch(denied), theirs}, want: "error conflict"},
		{name: "a missing link", script: exchanges{before, patch(notFound), before}, want: "error"},
		{name: "a missing service", script: exchanges{before, patch(notFound), on("GET /web", notFound)}, want: "error not-found"},
		{name: "a rate limit", script: exchanges{before, patch(overQuota), before, patch(done), changed}, want: "patch=op", least: time.Second / 2, most: time.Second},
		{name: "and another writer meanwhile", call: "Apply", script: exchanges{before, before, patch(overQuota), theirs}, want: "error conflict"},
		{name: "busy", attempts: 1, script: times(8, before, patch(notReady)), want: "error busy"},
		{name: "Start does not wait for that", call: "Start", script: exchanges{before, before, patch(notReady)}, want: "error busy", most: instant},
		{name: "a lost reply is repeated under its ID", script: exchanges{before, patch(dropped), patch(unavailable), patch(done), changed},
			want: "patch=op", requestIDs: "aaa", check: sent(3, `{"fingerprint":"a","timeoutSec":9}`)},
		{name: "so is one that names no operation", script: exchanges{before, patch(op("../x", "DONE")), patch(script.Reply{Body: "{"}), patch(done), changed},
			want: "patch=op", requestIDs: "aaa"},
		{name: "a refused repeat is not done", call: "Apply", spec: withKey,
			script: exchanges{service("a", 30, aws), service("a", 30, aws), patch(unavailable), patch(stale)}, want: "error conflict"},
		{name: "a failed operation is named", script: exchanges{before, patch(running), wait(failedOp(400, "INVALID_USAGE"))}, want: "error in op", events: "started waiting"},
		{name: "one that broke is not repeated", script: exchanges{before, patch(failedOp(503, "INTERNAL_ERROR"))}, want: "error in op"},
		{name: "one that was turned away is, under a new ID", script: exchanges{before, patch(dropped), patch(failedOp(400, "RESOURCE_NOT_READY")), before, patch(done), changed},
			want: "patch=op", requestIDs: "aab"},
		{name: "and is not blamed for the next refusal", script: exchanges{before, patch(failedOp(400, "RESOURCE_NOT_READY")), before, patch(forbidden)}, want: "error"},
	})
}

func TestWaiting(t *testing.T) {
	started := exchanges{before, patch(running)}
	later := overQuota
	later.Header = http.Header{"Retry-After": {"40"}}
	services.play(t, []scene{
		{name: "goes on at once after two minutes", call: "Wait", script: exchanges{wait(after(2*time.Minute, running)), wait(done)}, least: 2 * time.Minute, most: 2 * time.Minute},
		{name: "pauses if the server does not", call: "Wait", script: append(times(3, wait(running)), wait(done)), least: 350 * time.Millisecond, most: 700 * time.Millisecond},
		{name: "reads if long calls are cut", call: "Wait", attempts: 2, script: append(times(5, wait(dropped), poll(running)), wait(forbidden), poll(done))},
		{name: "or hang", call: "Wait", script: exchanges{wait(after(time.Hour, done)), poll(done)}, least: 3 * time.Minute, most: 3 * time.Minute},
		{name: "honours Retry-After", call: "Wait", script: exchanges{wait(later), poll(done)}, least: 40 * time.Second, most: 40 * time.Second},
		{name: "takes no reply without a status", call: "Wait", script: exchanges{wait(script.Reply{Body: "{}"}), poll(script.Reply{Body: "{}"})}, want: "error"},
		{name: "lets no reply choose the next call", call: "Wait", script: exchanges{wait(op("other", "RUNNING")), wait(done)}, events: "waiting waiting finished"},
		{name: "returns the failure, which is not that the operation is gone", call: "Wait", script: exchanges{wait(failedOp(404, "RESOURCE_NOT_FOUND"))}, want: "error"},
		{name: "survives a passing 404", script: slices.Concat(started, exchanges{wait(notFound)}, times(5, poll(notFound)), exchanges{poll(done), changed}), want: "patch=op"},
		{name: "does not take a lasting one for the service's", attempts: 2, script: append(started, wait(notFound), poll(notFound), poll(notFound)), want: "error in op"},
		{name: "does not send again when it cannot look", attempts: 1, script: append(started, wait(dropped), poll(dropped)), want: "error in op"},
		{name: "Start does not wait", call: "Start", script: exchanges{before, before, patch(running)}, want: "op", most: instant},
		{name: "or send an empty plan", call: "Start", script: exchanges{changed}},
		{name: "Poll is one read", call: "Poll", script: exchanges{poll(running)}, want: "false", most: instant},
		{name: "of a failure", call: "Poll", script: exchanges{poll(failedOp(400, "INVALID_USAGE"))}, want: "true error"},
		{name: "survives a passing 404 too", call: "Poll", script: exchanges{poll(notFound), poll(done)}, want: "true"},
		{name: "and soon believes a lasting one", call: "Poll", script: times(3, poll(notFound)), want: "false error not-found", most: time.Second},
	})
}

func TestAPolicyBeforeThePatch(t *testing.T) {
	const waf = `, "securityPolicy": "https://www.googleapis.com/compute/v1/projects/demo/global/securityPolicies/waf"`
	const other = `, "securityPolicy": "https://www.googleapis.com/compute/v1/projects/demo/global/securityPolicies/other"`
	const iapOn, iapOff = `, "iap": {"enabled": true}`, `, "iap": {"enabled": false}`
	attach := func(reply script.Reply) script.Exchange { return on("POST /web/setSecurityPolicy", reply) }
	s := services
	s.spec = "{securityPolicy: global/securityPolicies/waf, iap: {enabled: false}, timeoutSec: 9}"
	guarded, end := service("a", 30, iapOn), service("c", 9, iapOff+waf)
	first := op("first", "DONE")
	s.play(t, []scene{
		{name: "gives the patch a fresh fingerprint", script: exchanges{guarded, attach(first), service("b", 30, iapOn+waf), patch(done), end},
			want: "setSecurityPolicy=first patch=op", check: sent(3, `{"fingerprint":"b","iap":{"enabled":false},"timeoutSec":9}`)},
		{name: "unless its fields have changed", call: "Apply", script: exchanges{guarded, guarded, attach(first), service("b", 20, iapOn+waf)},
			want: "setSecurityPolicy=first error conflict"},
		{name: "or are as wanted", script: exchanges{guarded, attach(first), end, end}, want: "setSecurityPolicy=first"},
		{name: "each step is checked, and has its changes", script: exchanges{guarded, attach(first), service("b", 30, iapOn+waf), patch(done), service("c", 9, iapOff)},
			want: "setSecurityPolicy=first patch=op (securityPolicy did not take)", check: made("securityPolicy", "timeoutSec", "iap.enabled")},
		{name: "the fingerprint does not vouch for a policy", call: "Apply", script: exchanges{guarded, service("a", 30, iapOn+other)}, want: "error conflict"},
		{name: "a denial has no fingerprint to blame", script: exchanges{guarded, attach(denied)}, want: "error"},
		{name: "a lost reply is asked for again", script: exchanges{guarded, attach(dropped), service("b", 30, iapOn+waf), attach(first), end, end},
			want: "setSecurityPolicy=first", requestIDs: "aa"},
		{name: "but not over another writer", call: "Apply", script: exchanges{guarded, guarded, attach(dropped), service("a", 30, iapOn+other)}, want: "error conflict"},
		{name: "no read shows that another writer sent our secret", call: "Apply",
			spec:   "{securityPolicy: global/securityPolicies/waf, iap: {enabled: false}, securitySettings: {awsV4Authentication: {accessKeyId: a, accessKey: k, originRegion: r}}}",
			script: exchanges{guarded, guarded, attach(first), service("b", 30, iapOff+waf+`, "securitySettings": {"awsV4Authentication": {"accessKeyId": "a", "originRegion": "r"}}`)},
			want:   "setSecurityPolicy=first error conflict"},
	})
}

func TestTheLastReadBelongsToNoRequest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var got []gcpupdate.Call
		options := gcpupdate.Options{Progress: func(e gcpupdate.Event) { got = append(got, e.Request.Call) }}
		server := script.New(t, before, patch(done), on("GET /web", dropped), changed)
		plantest.Must(services.dial(t, server, options).Reconcile(t.Context(), web, &backendservice.Spec{TimeoutSec: new(int64(9))}))
		if diff := cmp.Diff([]gcpupdate.Call{gcpupdate.Patch, gcpupdate.Patch, ""}, got); diff != "" {
			t.Errorf("the calls of the events (-want +got):\n%s", diff)
		}
	})
}

func TestTheContextEndsAPause(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		_, err := services.dial(t, script.New(t, before, patch(stale)), gcpupdate.Options{}).Reconcile(ctx, web, &backendservice.Spec{TimeoutSec: new(int64(9))})
		if !errors.Is(err, context.DeadlineExceeded) || errors.Is(err, gcpupdate.ErrConflict) {
			t.Errorf("got %v, want only the context's error", err)
		}
	})
}
