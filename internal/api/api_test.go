package api_test

import (
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"cloud.google.com/go/auth"
	"github.com/google/go-cmp/cmp"
	"golang.org/x/oauth2"
	"google.golang.org/api/googleapi"

	"github.com/gcpupdate/gcpupdate/internal/api"
	"github.com/gcpupdate/gcpupdate/internal/api/compute"
	"github.com/gcpupdate/gcpupdate/internal/api/gke"
	"github.com/gcpupdate/gcpupdate/internal/api/script"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

// answer returns the error of a call that gets a reply.
func answer(t *testing.T, reply script.Reply, scrub api.Scrubber) error {
	server := script.New(t, script.Exchange{Want: "GET /x", Reply: reply})
	endpoints := plantest.Must(api.Dial(t.Context(), server.Options(), compute.Driver))
	_, err := endpoints[compute.Driver].Do(t.Context(), api.Request{Verb: http.MethodGet, Path: "x", Scrub: scrub})
	return err
}

func TestFaults(t *testing.T) {
	page := "<html>\x1b[2J" + strings.Repeat("no route\n", 100_000)
	for name, test := range map[string]struct {
		reply   script.Reply
		want    api.Fault
		foreign bool
	}{
		"a bad request":             {reply: script.Refusal(400, "invalid", page)},
		"no credentials":            {reply: script.Refusal(401, "authError", "")},
		"no permission":             {reply: script.Refusal(403, "forbidden", "")},
		"not implemented":           {reply: script.Refusal(501, "", "")},
		"not found":                 {reply: script.Refusal(404, "notFound", ""), want: api.Missing},
		"a timeout":                 {reply: script.Refusal(408, "", ""), want: api.Unsure},
		"a server error":            {reply: script.Refusal(500, "", ""), want: api.Unsure},
		"too many requests":         {reply: script.Refusal(429, "", ""), want: api.Throttled},
		"a rate limit":              {reply: script.Refusal(403, "rateLimitExceeded", ""), want: api.Throttled},
		"a user's rate limit":       {reply: script.Refusal(403, "userRateLimitExceeded", ""), want: api.Throttled},
		"a reason in the details":   {reply: script.Reply{Status: 403, Body: `{"error": {"details": [1, {"reason": "RATE_LIMIT_EXCEEDED"}]}}`}, want: api.Throttled},
		"a proxy's 404":             {script.Reply{Status: 404, Body: page}, api.Final, true},
		"a proxy's 404 in JSON":     {script.Reply{Status: 404, Body: `{"message": "no route"}`}, api.Final, true},
		"a proxy's 412":             {script.Reply{Status: 412, Body: `{"error": "no"}`}, api.Final, true},
		"a proxy's 429":             {script.Reply{Status: 429}, api.Throttled, true},
		"a proxy's 502":             {script.Reply{Status: 502, Body: page}, api.Unsure, true},
		"a proxy's 200":             {script.Reply{Body: page}, api.Unsure, true},
		"a redirect":                {script.Reply{Status: 302, Header: http.Header{"Location": {"/y"}}}, api.Final, true},
		"an endless reply":          {reply: script.Reply{Body: "{" + strings.Repeat(" ", 64<<20)}},
		"a dropped connection":      {reply: script.Reply{Err: io.ErrUnexpectedEOF}, want: api.Unsure},
		"a refused token":           {reply: script.Reply{Err: &auth.Error{Response: &http.Response{StatusCode: http.StatusBadRequest}}}},
		"a refused OAuth2 token":    {reply: script.Reply{Err: &oauth2.RetrieveError{Response: &http.Response{StatusCode: http.StatusBadRequest}}}},
		"no token for now":          {reply: script.Reply{Err: &auth.Error{Response: &http.Response{StatusCode: http.StatusServiceUnavailable}}}, want: api.Unsure},
		"no OAuth2 token for now":   {reply: script.Reply{Err: &oauth2.RetrieveError{Response: &http.Response{StatusCode: http.StatusTooManyRequests}}}, want: api.Unsure},
		"their certificate is bad":  {reply: script.Reply{Err: &tls.CertificateVerificationError{Err: io.EOF}}},
		"our certificate is bad":    {reply: script.Reply{Err: &net.OpError{Op: "remote error", Err: tls.AlertError(42)}}},
		"their TLS broke":           {reply: script.Reply{Err: &net.OpError{Op: "remote error", Err: tls.AlertError(80)}}, want: api.Unsure},
		"the server speaks no TLS":  {reply: script.Reply{Err: http.ErrSchemeMismatch}},
		"the server's TLS is noise": {reply: script.Reply{Err: tls.RecordHeaderError{}}},
	} {
		t.Run(name, func(t *testing.T) {
			err := answer(t, test.reply, nil)
			if err == nil || api.FaultOf(err) != test.want || errors.Is(err, api.ErrForeign) != test.foreign {
				t.Fatalf("got the fault %q, want %q: %v", api.FaultOf(err), test.want, err)
			}
			if len(err.Error()) > 1100 || strings.ContainsAny(err.Error(), "\n\x1b") {
				t.Errorf("the error is not one short line: %.2000q", err)
			}
			if cause, ok := errors.AsType[*googleapi.Error](err); test.reply.Status != 0 && (!ok || cause.Body != test.reply.Body) {
				t.Error("the server's error is not there in full")
			}
		})
	}
}

func TestRetryAfter(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		date := func(d time.Duration) string { return time.Now().Add(d).UTC().Format(http.TimeFormat) }
		for _, test := range []struct {
			header, delay string
			want          time.Duration
		}{
			{"", "", 0}, {"7", "", 7 * time.Second}, {"-7", "", 0}, {"soon", "soon", 0}, {"86400", "", 5 * time.Minute},
			{date(time.Minute), "", time.Minute}, {date(-time.Minute), "", 0}, {"1", "2.5s", 2500 * time.Millisecond}, {"3", "2s", 3 * time.Second},
		} {
			reply := script.Reply{Status: 429, Header: http.Header{"Retry-After": {test.header}}, Body: fmt.Sprintf(`{"error": {"details": [{"retryDelay": %q}]}}`, test.delay)}
			if got := api.RetryAfter(answer(t, reply, strings.TrimSpace)); got != test.want {
				t.Errorf("%v: got %v", test, got)
			}
		}
	})
}

func TestAnErrorIsScrubbedThroughout(t *testing.T) {
	const quoted = `"made-up\u003d"` // as Google escapes it
	for body, want := range map[string]int{
		`{"error": {"message": ` + quoted + `, "errors": [{"message": ` + quoted + `}], "details": [{"a": [` + quoted + `]}]}}`: 6,
		"<html>made-up&#61;": 0,
	} {
		err := answer(t, script.Reply{Status: 400, Body: body}, strings.NewReplacer("made-up=", "(secret)").Replace)
		cause, _ := errors.AsType[*googleapi.Error](err)
		if all := fmt.Sprintf("%#v", cause); strings.Contains(all+err.Error(), "made-up") || strings.Count(all, "(secret)") != want {
			t.Errorf("%v\n%s", err, all)
		}
	}
}

func TestAnotherAPILiesBelowTheEndpoint(t *testing.T) {
	var got []string
	for _, drivers := range [][]api.Driver{{compute.Driver}, {gke.Driver, compute.Driver}} {
		for _, driver := range drivers {
			server := script.New(t, script.Exchange{Want: "PUT /x", Reply: script.Reply{Body: " {}"}})
			endpoints := plantest.Must(api.Dial(t.Context(), server.Options(), drivers[0], drivers[1:]...))
			plantest.Must(endpoints[driver].Do(t.Context(), api.Request{Verb: http.MethodPut, Path: "x", Body: []byte("{}")}))
			r := server.Requests[0]
			got = append(got, fmt.Sprint(r.URL, " ", r.Header.Get("Content-Type"), " ", strings.Fields(r.UserAgent())[0], " ", server.Bodies[0]))
		}
	}
	const rest = "x application/json gcpupdate {}"
	if diff := cmp.Diff([]string{"http://127.0.0.1:1/" + rest, "http://127.0.0.1:1/v1/" + rest, "http://127.0.0.1:1/compute/v1/" + rest}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
