package backendservice

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/api/googleapi"
	"google.golang.org/api/option"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/gcptest"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

const twoSteps = "timeoutSec: 5, securityPolicy: global/securityPolicies/waf"

func TestReconcileCalls(t *testing.T) {
	fail := func(f gcptest.Fault) func(*gcptest.Server) gcptest.Fault {
		return func(*gcptest.Server) gcptest.Fault { return f }
	}
	overtake := func(patch string) func(*gcptest.Server) gcptest.Fault {
		return func(s *gcptest.Server) gcptest.Fault {
			return plantest.Must(gcptest.NoFault, s.Put(suite.Name, string(suite.JSON(patch))))
		}
	}
	for _, test := range []struct {
		name, spec string
		// atFirstWrite says what becomes of the first write.
		atFirstWrite func(*gcptest.Server) gcptest.Fault
		want         string
		done         int
	}{
		{"nothing to do", "timeoutSec: 30", nil, "get", 0},
		{"a read before each later step", twoSteps, nil, "get patch get setSecurityPolicy get", 2},
		{"a lost reply is repeated under its requestId", "timeoutSec: 5", fail(gcptest.DropReply), "get patch patch get", 1},
		{"a lost request", "timeoutSec: 5", fail(gcptest.DropRequest), "get patch patch get", 1},
		{"a server error", "timeoutSec: 5", fail(gcptest.Unavailable), "get patch patch get", 1},
		{"a rate limit", "timeoutSec: 5", fail(gcptest.RateLimited), "get patch get patch get", 1},
		{"not ready", "timeoutSec: 5", fail(gcptest.Busy), "get patch get patch get", 1},
		{"a stale fingerprint plans again", "timeoutSec: 5", overtake("description: theirs"), "get patch get patch get", 1},
		{"and may find the work done", "timeoutSec: 5", overtake("timeoutSec: 5"), "get patch get", 0},
	} {
		t.Run(test.name, func(t *testing.T) {
			server := suite.Serve(t, "")
			if test.atFirstWrite != nil {
				server.Inject(plantest.OnWrite(0, func() gcptest.Fault { return test.atFirstWrite(server) }))
			}
			client := dial(t, server)
			result, err := client.Reconcile(t.Context(), suite.Name, suite.Spec(test.spec))
			got := []any{strings.Join(plantest.Calls(server), " "), len(result.Done), len(result.Changes), err}
			if diff := cmp.Diff([]any{test.want, test.done, test.done, nil}, got); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
			if again := plantest.Must(client.Plan(t.Context(), suite.Name, suite.Spec(test.spec))); !again.Empty() {
				t.Errorf("planning again:\n%s", again)
			}
		})
	}
}

func TestErrorKinds(t *testing.T) {
	spec := suite.Spec(twoSteps)
	apply := func(ctx context.Context, c *Client, between func()) error {
		p := plantest.Must(c.Plan(ctx, suite.Name, spec))
		between()
		_, err := c.Apply(ctx, p)
		return err
	}
	for _, test := range []struct {
		name string
		call func(context.Context, *Client, *gcptest.Server) error
		want error
		// writes is the number of writes that may be tried.
		writes int
	}{
		{"a reviewed plan is stale", func(ctx context.Context, c *Client, s *gcptest.Server) error {
			return apply(ctx, c, func() { plantest.Must(0, s.Put(suite.Name, string(suite.JSON("")))) })
		}, gcpupdate.ErrConflict, 0},
		{"a later step would overwrite another writer", func(ctx context.Context, c *Client, s *gcptest.Server) error {
			c.Options.Progress = func(e gcpupdate.Event) {
				if e.Stage == gcpupdate.Finished {
					plantest.Must(0, s.Put(suite.Name, string(suite.JSON("securityPolicy: '~/global/securityPolicies/theirs'"))))
				}
			}
			return apply(ctx, c, func() {})
		}, gcpupdate.ErrConflict, 1},
		{"no such service", func(ctx context.Context, c *Client, _ *gcptest.Server) error {
			_, err := c.Reconcile(ctx, suite.Name+"2", spec)
			return err
		}, gcpupdate.ErrNotFound, 0},
		{"it exists", func(ctx context.Context, c *Client, _ *gcptest.Server) error {
			_, err := c.Create(ctx, suite.Name, spec)
			return err
		}, gcpupdate.ErrExists, 1},
		{"it exists, though the first try was in doubt", func(ctx context.Context, c *Client, s *gcptest.Server) error {
			s.Inject(plantest.OnWrite(0, func() gcptest.Fault { return gcptest.Unavailable }))
			_, err := c.Create(ctx, suite.Name, spec)
			return err
		}, gcpupdate.ErrExists, 2},
		{"a repeat without a lock would overwrite another writer", func(ctx context.Context, c *Client, s *gcptest.Server) error {
			s.Inject(plantest.OnWrite(1, func() gcptest.Fault {
				return plantest.Must(gcptest.Unavailable, s.Put(suite.Name, string(suite.JSON("securityPolicy: '~/global/securityPolicies/theirs'"))))
			}))
			return apply(ctx, c, func() {})
		}, gcpupdate.ErrConflict, 2},
		{"no plan", func(ctx context.Context, c *Client, _ *gcptest.Server) error {
			_, err := c.Apply(ctx, nil)
			return err
		}, gcpupdate.ErrInvalid, 0},
		{"no Spec", func(ctx context.Context, c *Client, _ *gcptest.Server) error {
			_, err := c.Reconcile(ctx, suite.Name, nil)
			return err
		}, gcpupdate.ErrInvalid, 0},
		{"the context ends during a wait", func(ctx context.Context, c *Client, _ *gcptest.Server) error {
			ctx, cancel := context.WithCancel(ctx)
			defer cancel()
			c.Options.Progress = func(gcpupdate.Event) { cancel() }
			return apply(ctx, c, func() {})
		}, context.Canceled, 1},
	} {
		t.Run(test.name, func(t *testing.T) {
			server := suite.Serve(t, "")
			err, writes := test.call(t.Context(), dial(t, server), server), 0
			for _, r := range server.Requests() {
				if plantest.IsWrite(r) {
					writes++
				}
			}
			if !errors.Is(err, test.want) || writes != test.writes {
				t.Errorf("got %v after %d writes, want %v after %d", err, writes, test.want, test.writes)
			}
		})
	}
}

func TestRetriesAreBounded(t *testing.T) {
	server := suite.Serve(t, "")
	server.Inject(func(gcptest.Request) gcptest.Fault { return gcptest.Unavailable })
	client := dial(t, server)
	client.Options.Attempts = 3
	_, err := client.Get(t.Context(), suite.Name)
	if api, ok := errors.AsType[*googleapi.Error](err); !ok || api.Code != http.StatusServiceUnavailable || len(server.Requests()) != 3 {
		t.Errorf("got %v after %d requests, want a 503 after 3", err, len(server.Requests()))
	}
}

func TestOptionsWorkThroughReconcile(t *testing.T) {
	server := suite.Serve(t, "backends: ["+utilizationA+", "+drainedB+"]")
	client := dial(t, server)
	plantest.Must(client.With(Builder{Prune: list{"backends"}}).Reconcile(t.Context(), suite.Name, suite.Spec("backends: [{"+groupA+"}]")))
	if got := plantest.Must(client.Get(t.Context(), suite.Name)).Backends; len(got) != 1 {
		t.Errorf("got %d backends, want 1", len(got))
	}
}

func TestNamesAreCheckedAndChooseNoHost(t *testing.T) {
	server := suite.Serve(t, "")
	client := dial(t, server)
	if _, err := client.Get(t.Context(), "http://127.0.0.1:1/compute/v1/"+suite.Name); err != nil {
		t.Errorf("a self link on another host must go to the endpoint: %v", err)
	}
	for _, name := range []string{"", "web", suite.Name + "/../api", suite.Name + "?a=b", suite.Name + "%2F", "projects/../global/backendServices/web", "projects/demo/global/urlMaps/web"} {
		if _, err := client.Get(t.Context(), name); !errors.Is(err, gcpupdate.ErrInvalid) {
			t.Errorf("%q: got %v, want ErrInvalid", name, err)
		}
	}
	if got := len(server.Requests()); got != 1 {
		t.Errorf("%d requests were sent, want 1", got)
	}
}

// dialHandler returns a client of a loopback server that gcptest cannot play.
func dialHandler(t *testing.T, handler http.HandlerFunc) *Client {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	c := plantest.Must(NewClient(t.Context(), option.WithEndpoint(server.URL), option.WithoutAuthentication()))
	c.Options = plantest.Hurried
	return c
}

func TestRedirectsAreNotFollowed(t *testing.T) {
	var requests atomic.Int32
	client := dialHandler(t, func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		http.Redirect(w, r, "/elsewhere", http.StatusFound)
	})
	if _, err := client.Get(t.Context(), suite.Name); err == nil || requests.Load() != 1 {
		t.Errorf("got %v after %d requests, want an error after 1", err, requests.Load())
	}
}

func TestAServerThatQuotesTheRequestLeaksNoSecret(t *testing.T) {
	const secret = `made-up "secret"`
	for _, status := range []int{http.StatusBadRequest, http.StatusServiceUnavailable} {
		client := dialHandler(t, func(w http.ResponseWriter, r *http.Request) {
			if r.Method == http.MethodGet {
				plantest.Must(w.Write(suite.JSON("")))
				return
			}
			w.WriteHeader(status)
			plantest.Must(fmt.Fprintf(w, `{"error": {"code": %d, "message": %q}}`, status, plantest.Must(io.ReadAll(r.Body))))
		})
		var shown bytes.Buffer
		client.Options.Logger = slog.New(slog.NewJSONHandler(&shown, nil))
		client.Options.Progress = func(e gcpupdate.Event) { fmt.Fprintf(&shown, "%+v", e) }
		_, err := client.Reconcile(t.Context(), suite.Name, &Spec{Iap: &IAP{Oauth2ClientId: new("id"), Oauth2ClientSecret: new(secret)}})
		api, _ := errors.AsType[*googleapi.Error](err)
		fmt.Fprintf(&shown, "%v %+v %s", err, err, api.Body)
		if strings.Contains(shown.String(), "made-up") || !strings.Contains(shown.String(), "(secret)") {
			t.Errorf("status %d: %s", status, &shown)
		}
	}
}

func TestManyOwnersConvergeUnderFaults(t *testing.T) {
	const owners = 32
	server := suite.Serve(t, "backends: ["+utilizationA+", "+drainedB+"]")
	server.Inject(plantest.FailAFifth())
	client := dial(t, server)
	client.Options.Attempts = 20
	want := map[string]float64{"a": 1, "b": 0}
	var wg sync.WaitGroup
	for i := range owners {
		name := fmt.Sprint("owner-", i)
		want[name] = 1
		wg.Go(func() {
			if _, err := client.Reconcile(t.Context(), suite.Name, Backends(Add("zones/z/instanceGroups/"+name, Rate(10)))); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		})
	}
	wg.Wait()
	got := map[string]float64{}
	for _, b := range plantest.Must(client.Get(t.Context(), suite.Name)).Backends {
		got[b.Group[strings.LastIndexByte(b.Group, '/')+1:]] = b.CapacityScaler
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("scalers (-want +got):\n%s", diff)
	}
}

func TestWhatTheServerFillsInOrHidesIsNoWarning(t *testing.T) {
	result := plantest.Must(dial(t, suite.Serve(t, "")).Create(t.Context(), suite.Name+"2",
		suite.Spec("params: {resourceManagerTags: {a: b}}, enableCDN: true, cdnPolicy: {defaultTtl: 60}")))
	if len(result.Warnings) > 0 {
		t.Errorf("got %v", result.Warnings)
	}
}
