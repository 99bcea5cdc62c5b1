package backendservice

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/api/option"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/api/script"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

// A prober serves a service, and for each group a list of replies, of which it repeats the last.
type prober struct {
	service []byte
	replies map[string][]script.Reply

	mu                    sync.Mutex
	asked, underWay, most int
}

func (p *prober) RoundTrip(r *http.Request) (*http.Response, error) {
	reply := script.Reply{Body: string(p.service)}
	if strings.HasSuffix(r.URL.Path, "/web/getHealth") {
		var body struct{ Group string }
		plantest.Must(0, json.NewDecoder(r.Body).Decode(&body))
		reply = p.next(path.Base(body.Group))
	}
	return &http.Response{StatusCode: max(reply.Status, 200), Body: io.NopCloser(strings.NewReader(reply.Body))}, reply.Err
}

func (p *prober) next(group string) script.Reply {
	p.mu.Lock()
	defer p.mu.Unlock()
	reply, rest := p.replies[group][0], p.replies[group][1:]
	if len(rest) > 0 {
		p.replies[group] = rest
	}
	p.asked, p.underWay = p.asked+1, p.underWay+1
	p.most = max(p.most, p.underWay)
	p.mu.Unlock()
	time.Sleep(reply.After)
	p.mu.Lock()
	p.underWay--
	return reply
}

func (p *prober) dial(t *testing.T) *Client {
	return plantest.Must(NewClient(t.Context(), option.WithEndpoint("http://127.0.0.1:1/"), option.WithoutAuthentication(), option.WithHTTPClient(&http.Client{Transport: p})))
}

func reports(endpoints ...string) script.Reply {
	return script.Reply{Body: `{"healthStatus": [` + strings.Join(endpoints, ",") + `]}`}
}

const passes, fails = `{"healthState": "HEALTHY"}`, `{"healthState": "UNHEALTHY"}`

func TestWaitHealthy(t *testing.T) {
	type replies = []script.Reply
	const (
		a, b    = "{group: '~/zones/z/instanceGroups/a'}", "{group: '~/zones/z/networkEndpointGroups/b'}"
		drained = "{group: '~/zones/z/instanceGroups/a', balancingMode: UTILIZATION, capacityScaler: 0}"
		dual    = `{"healthState": "UNHEALTHY", "ipv6HealthState": "HEALTHY"}`
		down    = "unhealthy; zones/z/instanceGroups/a has 0 of 1 endpoints healthy"
	)
	up, bad, silent := reports(passes), reports(fails), script.Reply{Body: "{}"}
	wait := HealthWait{Unreported: time.Minute, Unhealthy: 5 * time.Minute}
	for _, test := range []struct {
		name, backends, others string
		a, b                   replies
		timeout                time.Duration
		want                   string
		err                    error
		// asked and took are checked unless they are -1.
		asked int
		took  time.Duration
	}{
		{name: "healthy", backends: a + "," + b, a: replies{up}, b: replies{up}, want: "healthy", asked: 2},
		{name: "one endpoint can serve", backends: a, a: replies{reports(fails, passes, "null")}, want: "healthy; zones/z/instanceGroups/a has 1 of 2 endpoints healthy", asked: 1},
		{name: "only the late group is asked again", backends: a + "," + b, a: replies{up}, b: replies{bad, bad, up}, want: "healthy", asked: 4, took: -1},
		{name: "a first report", backends: a, a: replies{silent, bad, up}, want: "healthy", asked: 3, took: -1},
		{name: "an empty group holds nothing up", backends: a + "," + b, a: replies{up}, b: replies{silent}, want: "healthy", asked: 2},
		{name: "one bad group does", backends: a + "," + b, a: replies{bad}, b: replies{up}, want: down, err: ErrUnhealthy, asked: -1, took: wait.Unhealthy},
		{name: "even if it falls silent", backends: a, a: replies{bad, silent}, want: down, err: ErrUnhealthy, asked: -1, took: wait.Unhealthy},
		{name: "but not if it is drained", backends: drained + "," + b, a: replies{bad}, b: replies{up}, want: strings.TrimPrefix(down, "un"), asked: 2},
		{name: "unless all are", backends: drained, a: replies{bad}, want: down, err: ErrUnhealthy, asked: -1, took: wait.Unhealthy},
		{name: "no report", backends: a, a: replies{silent}, want: "unreported", asked: -1, took: wait.Unreported},
		{name: "serverless and internet groups", backends: "{group: '~/regions/r/networkEndpointGroups/run'}, {group: '~/global/networkEndpointGroups/net'}", want: "unreported"},
		{name: "no health check", backends: b, others: ", healthChecks: null", want: "unreported"},
		{name: "no backends", want: "unreported"},
		{name: "IPv6", backends: a, others: ", ipAddressSelectionPolicy: IPV6_ONLY", a: replies{reports(dual)}, want: "healthy", asked: 1},
		{name: "IPv4", backends: a, a: replies{reports(dual)}, want: down, err: ErrUnhealthy, asked: -1, took: wait.Unhealthy},
		{name: "faults pass", backends: a, a: replies{{Err: io.ErrUnexpectedEOF}, script.Refusal(403, "rateLimitExceeded", ""), script.Refusal(400, "resourceNotReady", ""), up},
			want: "healthy", asked: 4, took: -1},
		{name: "cancelled", backends: a, a: replies{silent}, timeout: 10 * time.Second, want: "unreported", err: context.DeadlineExceeded, asked: -1, took: 10 * time.Second},
	} {
		t.Run(test.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				ctx := t.Context()
				if test.timeout > 0 {
					var cancel context.CancelFunc
					ctx, cancel = context.WithTimeout(ctx, test.timeout)
					defer cancel()
				}
				server := &prober{service: suite.JSON("backends: [" + test.backends + "]" + test.others), replies: map[string]replies{"a": test.a, "b": test.b}}
				began := time.Now()
				health, err := server.dial(t).WaitHealthy(ctx, suite.Name, wait)
				if health.String() != test.want || !errors.Is(err, test.err) {
					t.Errorf("got %q and %v, want %q and %v", health, err, test.want, test.err)
				}
				if test.asked >= 0 && server.asked != test.asked {
					t.Errorf("asked %d times, want %d", server.asked, test.asked)
				}
				if took := time.Since(began); test.took >= 0 && took != test.took {
					t.Errorf("took %v, want %v", took, test.took)
				}
			})
		})
	}
}

func TestHealthOfManyGroups(t *testing.T) {
	const groups = 40
	slow := reports(passes)
	slow.After = time.Second
	for _, test := range []struct {
		name  string
		first script.Reply
		// want holds the groups, the events, the most requests at once, and whether there is an error.
		want []any
	}{
		{"are asked under a bound", script.Refusal(503, "backendError", ""), []any{groups, groups, 8, false}},
		{"a missing group is not a missing service", script.Refusal(404, "notFound", ""), []any{0, 0, 8, true}},
	} {
		t.Run(test.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				server := &prober{replies: map[string][]script.Reply{}}
				var backends []string
				test.first.After = time.Second
				for i := range groups {
					backends = append(backends, fmt.Sprintf("{group: '~/zones/z/instanceGroups/g%d'}", i))
					server.replies[fmt.Sprint("g", i)] = []script.Reply{test.first, slow}
				}
				server.service = suite.JSON("backends: [" + strings.Join(backends, ",") + "]")
				client, events := server.dial(t), 0
				client.Options.Progress = func(gcpupdate.Event) { events++ } // The race detector sees any other goroutine.
				health, err := client.Health(t.Context(), suite.Name)
				if diff := cmp.Diff(test.want, []any{len(health), events, server.most, err != nil}); diff != "" || errors.Is(err, gcpupdate.ErrNotFound) {
					t.Errorf("%v (-want +got):\n%s", err, diff)
				}
			})
		})
	}
}

func TestHealthOnTheFake(t *testing.T) {
	server := suite.Serve(t, "")
	server.SetHealth(suite.Current("").Backends[0].Group, 2, 1)
	server.Inject(plantest.FailAFifth())
	health := plantest.Must(dial(t, server).Health(t.Context(), suite.Name))
	if g := health[0]; g.Healthy != 2 || g.Unhealthy != 1 || len(g.Endpoints) != 3 || health.State() != Healthy {
		t.Errorf("got %+v", g)
	}
	if _, err := dial(t, server).Health(t.Context(), suite.Name+"-gone"); !errors.Is(err, gcpupdate.ErrNotFound) {
		t.Errorf("got %v, want ErrNotFound", err)
	}
}
