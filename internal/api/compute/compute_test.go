package compute

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"google.golang.org/api/googleapi"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/api"
)

const edge = "projects/p/regions/r/urlMaps/m"

func TestParseName(t *testing.T) {
	for name, want := range map[string]string{
		edge: edge, "https://www.googleapis.com/compute/beta/" + edge: edge, "https://compute.googleapis.com/compute/v1/" + edge: edge,
		"https://compute.example/compute/v1/" + edge: "https://compute.example/compute/v1/" + edge,
		"http://compute.example/compute/v1/" + edge:  edge,
		"projects/p/global/urlMaps/m":                "projects/p/global/urlMaps/m",
		"projects/p/zones/z/urlMaps/m":               "", "projects/p/global/backendServices/m": "", "global/urlMaps/m": "", "projects/p/global/urlMaps/..": "",
	} {
		n, err := Driver.ParseName("urlMaps", name)
		if got := n.Root + n.String(); (err != nil) != (want == "") || err == nil && got != want {
			t.Errorf("%q: got %q, %v; want %q", name, got, err, want)
		}
	}
}

func TestMethod(t *testing.T) {
	name, _ := Driver.ParseName("urlMaps", edge)
	for call, want := range map[gcpupdate.Call]api.Method{
		gcpupdate.Insert:            {Verb: "POST", Path: "projects/p/regions/r/urlMaps", RequestID: "requestId", Creates: true},
		gcpupdate.Patch:             {Verb: "PATCH", Path: edge, RequestID: "requestId", SendsLock: true, MovesLock: true},
		gcpupdate.SetSecurityPolicy: {Verb: "POST", Path: edge + "/setSecurityPolicy", RequestID: "requestId"},
	} {
		if diff := cmp.Diff(want, Driver.Method(call, name)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", call, diff)
		}
	}
}

func TestClassify(t *testing.T) {
	for _, test := range []struct {
		code            int
		reason, message string
		want            api.Fault
	}{
		{400, "invalid", "Invalid value for the fingerprint field.", api.Final},
		{400, "resourceNotReady", "", api.Busy},
		{403, "quotaExceeded", "", api.Final},
		{403, "RESOURCE_OPERATION_RATE_EXCEEDED", "", api.Throttled},
		{404, "notFound", "", api.Missing},
		{409, "alreadyExists", "", api.Exists},
		{409, "RESOURCE_ALREADY_EXISTS", "", api.Exists},
		{409, "conflict", "", api.Unmet},
		{412, "conditionNotMet", "Invalid fingerprint.", api.Stale},
		{412, "", "Supplied fingerprint does not match.", api.Stale},
		{400, "CONDITION_NOT_MET", "Fingerprint is out of date", api.Stale},
		{412, "conditionNotMet", "A constraint is violated.", api.Unmet},
		{412, "conditionNotMet", "It is used by global/urlMaps/fingerprint and fingerprint-api.", api.Unmet},
	} {
		e := &googleapi.Error{Code: test.code, Message: test.message, Errors: []googleapi.ErrorItem{{Reason: test.reason}}}
		if got := api.Classify(Driver, e); got != test.want {
			t.Errorf("%v: got %q, want %q", test, got, test.want)
		}
	}
}

func TestDecodeOperation(t *testing.T) {
	failed := func(code int, reason string, fault api.Fault) (string, api.Operation) {
		return fmt.Sprintf(`"status": "DONE", "httpErrorStatusCode": %d, "error": {"errors": [{"code": %q, "message": "first"}, {"message": "second"}]}`, code, reason),
			api.Operation{Done: true, Status: "DONE", Fault: fault, Failure: &googleapi.Error{
				Code: code, Message: "first", Errors: []googleapi.ErrorItem{{Reason: reason, Message: "first"}, {Message: "second"}},
			}}
	}
	check := func(members string, want api.Operation) {
		t.Helper()
		got, err := Driver.DecodeOperation(json.RawMessage(`{"name": "op", ` + members + `}`))
		want.ID = "op"
		if diff := cmp.Diff(&want, got, cmpopts.IgnoreUnexported(googleapi.Error{})); diff != "" || err != nil {
			t.Errorf("%s: %v (-want +got):\n%s", members, err, diff)
		}
	}
	check(`"status": "RUNNING", "error": {}`, api.Operation{Status: "RUNNING"})
	check(`"status": "DONE", "statusMessage": "only a description"`, api.Operation{Done: true, Status: "DONE"})
	check(`"status": "DONE", "warnings": [{"code": "A", "message": "a"}, {"code": "B"}]`, api.Operation{Done: true, Status: "DONE", Warnings: []string{"a", "B"}})
	check(`"status": "DONE", "error": {}, "statusMessage": "why"`, api.Operation{Done: true, Status: "DONE", Failure: &googleapi.Error{Code: 500, Message: "why"}})
	check(`"status": "DONE", "httpErrorStatusCode": 400, "httpErrorMessage": "BAD"`, api.Operation{Done: true, Status: "DONE", Failure: &googleapi.Error{Code: 400, Message: "BAD"}})
	check(failed(400, "RESOURCE_NOT_READY", api.Busy))
	check(failed(403, "RATE_LIMIT_EXCEEDED", api.Throttled))
	check(failed(503, "INTERNAL_ERROR", api.Final))
	if _, err := Driver.DecodeOperation([]byte(`{"name": 1}`)); err == nil {
		t.Error("a malformed operation was read")
	}
}
