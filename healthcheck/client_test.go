package healthcheck

import (
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/api/googleapi"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/gcptest"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

// checkState compares the server's check with the suite's, with a merge patch laid over that.
func checkState(t *testing.T, server *gcptest.Server, patch string) {
	t.Helper()
	want, got := plantest.Wire(json.RawMessage(suite.JSON(patch))), plantest.Wire(json.RawMessage(server.Get(suite.Name)))
	delete(got, "creationTimestamp")
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("the check (-want +got):\n%s", diff)
	}
}

func TestAWriteLiesBetweenTwoReads(t *testing.T) {
	for _, scope := range (list{"global", "regions/us-central1"}) {
		t.Run(scope, func(t *testing.T) {
			s := suiteIn(scope)
			server := s.Serve(t, "")
			for range 2 {
				plantest.Must(dial(t, server).Reconcile(t.Context(), s.Name, TCP(22)))
			}
			if diff := cmp.Diff(list{"get", "patch", "get", "get"}, plantest.Calls(server)); diff != "" {
				t.Errorf("calls (-want +got):\n%s", diff)
			}
		})
	}
}

func TestAWriterBetweenTheReadAndTheWrite(t *testing.T) {
	for _, test := range []struct {
		name, theirs, end string
		refused           bool
	}{
		{"keeps another field of the block", http("host: h"), http("host: h, port: 81"), false},
		{"loses the same field", http("port: 82"), http("port: 81"), false},
		{"keeps another protocol", tcp, tcp, true},
		{"keeps the serving port", serving, serving, true},
	} {
		t.Run(test.name, func(t *testing.T) {
			server := suite.Serve(t, "")
			server.Inject(plantest.OnWrite(0, func() gcptest.Fault {
				return plantest.Must(gcptest.NoFault, server.Put(suite.Name, string(suite.JSON(test.theirs))))
			}))
			_, err := dial(t, server).Reconcile(t.Context(), suite.Name, suite.Spec(http("port: 81")))
			if _, refused := errors.AsType[*googleapi.Error](err); refused != test.refused || refused != (err != nil) {
				t.Errorf("got %v, want a refusal: %t", err, test.refused)
			}
			checkState(t, server, test.end)
		})
	}
}

func TestAWriterBetweenThePlanAndItsApply(t *testing.T) {
	for _, test := range []struct {
		name, theirs, end string
		err               error
		calls             list
	}{
		{"another field", "description: d", "description: d, " + http("port: 81"), nil, list{"get", "patch", "get"}},
		{"the same change", http("port: 81"), http("port: 81"), nil, list{"get"}},
		{"the same field", http("port: 82"), http("port: 82"), gcpupdate.ErrConflict, list{"get"}},
		{"another field of the block", http("host: h"), http("host: h"), gcpupdate.ErrConflict, list{"get"}},
		{"another protocol", tcp, tcp, gcpupdate.ErrConflict, list{"get"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			p, server := plantest.Must(Build(suite.Current(""), suite.Spec(http("port: 81")))), suite.Serve(t, test.theirs)
			if _, err := dial(t, server).Apply(t.Context(), p); !errors.Is(err, test.err) {
				t.Errorf("got %v, want %v", err, test.err)
			}
			if diff := cmp.Diff(test.calls, plantest.Calls(server)); diff != "" {
				t.Errorf("calls (-want +got):\n%s", diff)
			}
			checkState(t, server, test.end)
		})
	}
}

func TestAChangeOfProtocolGetsOverEachFault(t *testing.T) {
	for _, fault := range plantest.Transient {
		t.Run(fmt.Sprint(fault), func(t *testing.T) {
			server := suite.Serve(t, "")
			server.Inject(plantest.OnWrite(0, func() gcptest.Fault { return fault }))
			result, err := dial(t, server).Reconcile(t.Context(), suite.Name, suite.Spec("tcpHealthCheck: {port: 80}"))
			if err != nil || len(result.Done) != 1 || result.Warnings != nil {
				t.Errorf("got %+v and %v, want one request and no warning", result, err)
			}
			checkState(t, server, tcp)
		})
	}
}

func TestOwnersOfDifferentFieldsAllWin(t *testing.T) {
	server := suite.Serve(t, "")
	server.Inject(plantest.FailAFifth())
	client := dial(t, server)
	client.Options.Attempts = 20
	var wg sync.WaitGroup
	for _, spec := range (list{"description: d", "timeoutSec: 2", "logConfig: {enable: true}", http("host: h"), http("port: 81"), http("requestPath: /up"), http("response: ok")}) {
		wg.Go(func() {
			if _, err := client.Reconcile(t.Context(), suite.Name, suite.Spec(spec)); err != nil {
				t.Errorf("%s: %v", spec, err)
			}
		})
	}
	wg.Wait()
	checkState(t, server, "description: d, timeoutSec: 2, logConfig: {enable: true}, "+http("host: h, port: 81, requestPath: /up, response: ok"))
}
