package loadbalancer_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"go.yaml.in/yaml/v3"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/gcptest"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
	"github.com/gcpupdate/gcpupdate/loadbalancer"
)

// Tests write C/x, S/x and M/x for the paths of a global check, service and map, with an r for
// regional ones. G/x is an instance group, and "web: G/x" a service's usual fields with that backend.
var prefixes = map[string]string{
	"C": "projects/demo/global/healthChecks/", "S": "projects/demo/global/backendServices/", "M": "projects/demo/global/urlMaps/",
	"rC": "projects/demo/regions/us-east1/healthChecks/", "rS": "projects/demo/regions/us-east1/backendServices/", "rM": "projects/demo/regions/us-east1/urlMaps/",
	"G": "projects/demo/zones/us-east1-b/instanceGroups/",
}

var (
	shortPath = regexp.MustCompile(`\b(r?[CSMG])/`)
	web       = regexp.MustCompile(`web: (G/\w+)`)
)

const (
	managed = "loadBalancingScheme: EXTERNAL_MANAGED, healthChecks: [C/c]"
	tcp     = "{type: TCP, tcpHealthCheck: {port: 80}}"
	rate    = "balancingMode: RATE, maxRatePerInstance: 10"
)

func long(s string) string {
	s = web.ReplaceAllString(s, managed+", backends: [{group: $1}]")
	return shortPath.ReplaceAllStringFunc(s, func(short string) string { return prefixes[strings.TrimSuffix(short, "/")] })
}

func short(s string) string {
	for name, prefix := range prefixes {
		s = strings.ReplaceAll(s, prefix, name+"/")
	}
	return s
}

// spec reads YAML without its outer braces.
func spec(members string) *loadbalancer.Spec {
	return plantest.Must(loadbalancer.ParseSpec([]byte(long("{" + members + "}"))))
}

// A cloud is a fake GCP with a client.
type cloud struct {
	*gcptest.Server
	*loadbalancer.Client
	t testing.TB
	// seen counts the requests that writes has reported.
	seen int
}

// newCloud starts with the check C/c, and with resources given as "path: {fields}, ...".
func newCloud(t testing.TB, resources string) *cloud {
	c := &cloud{Server: gcptest.NewServer(), t: t}
	t.Cleanup(c.Close)
	c.CheckLinks()
	c.put("C/c: " + tcp)
	c.put(resources)
	c.Client = plantest.Must(loadbalancer.NewClient(t.Context(), c.Server.Options()...))
	c.Client.Options, c.Grace = plantest.Hurried, time.Microsecond
	c.Health.Unreported, c.Health.Unhealthy = time.Millisecond, time.Millisecond
	return c
}

func (c *cloud) put(resources string) {
	var docs map[string]map[string]any
	plantest.Must(0, yaml.Unmarshal([]byte(long("{"+resources+"}")), &docs))
	for name, doc := range docs {
		plantest.Must(0, c.Put(name, string(plantest.Must(json.Marshal(doc)))))
		if id := doc["id"]; id != nil { // Only a whole GET response keeps its own.
			plantest.Must(0, json.Unmarshal(c.Get(name), &doc))
			doc["id"] = id
			plantest.Must(0, c.Put(name, string(plantest.Must(json.Marshal(doc)))))
		}
	}
}

func (c *cloud) exists(name string) bool { return c.Get(long(name)) != nil }

func (c *cloud) holds(name, part string) bool {
	return strings.Contains(string(c.Get(long(name))), long(part))
}

func isWrite(r gcptest.Request) bool {
	return slices.Contains([]string{"insert", "patch", "delete", "setSecurityPolicy"}, r.Call)
}

func describe(r gcptest.Request) string {
	if r.Call == "insert" {
		var body struct{ Name string }
		plantest.Must(0, json.Unmarshal(r.Body, &body))
		r.Name = path.Join(r.Name, body.Name)
	}
	return r.Call + " " + short(r.Name)
}

// writes returns those since the last call.
func (c *cloud) writes() (writes []string) {
	requests := c.Requests()
	for _, r := range requests[c.seen:] {
		if isWrite(r) {
			writes = append(writes, describe(r))
		}
	}
	c.seen = len(requests)
	return writes
}

// when calls do at the first request that describe words so, which then meets the fault that do returns.
func (c *cloud) when(request string, do func() gcptest.Fault) {
	once := make(chan struct{}, 1)
	once <- struct{}{}
	c.Inject(func(r gcptest.Request) gcptest.Fault {
		if describe(r) == request {
			select {
			case <-once:
				return do()
			default:
			}
		}
		return gcptest.NoFault
	})
}

func fail() gcptest.Fault { return gcptest.FailOperation }

func (c *cloud) reconcile(b loadbalancer.Builder, members string) loadbalancer.Result {
	c.t.Helper()
	result, err := c.With(b).Reconcile(c.t.Context(), spec(members))
	if err != nil {
		c.t.Fatal(short(err.Error()))
	}
	return result
}

var verbs = map[loadbalancer.Action]string{loadbalancer.AwaitHealth: "health", loadbalancer.AwaitGrace: "grace"}

func words(steps []loadbalancer.Step) string {
	var all []string
	for _, s := range steps {
		verb, isWait := verbs[s.Action]
		if !isWait {
			verb = string(s.Action)
		}
		all = append(all, verb+" "+short(s.Name))
	}
	return strings.Join(all, ", ")
}

func stages(p *loadbalancer.Plan) string {
	var all []string
	for _, stage := range p.Stages() {
		all = append(all, words(stage))
	}
	return strings.Join(all, "; ")
}

func equal[T any](t testing.TB, what string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// says checks that each problem has its own part of want, in order.
func says[T any](t *testing.T, want []string, problems []T) {
	t.Helper()
	var got []string
	for i, problem := range problems {
		if got = append(got, short(fmt.Sprint(problem))); i < len(want) && strings.Contains(got[i], want[i]) {
			got[i] = want[i]
		}
	}
	equal(t, "problems", want, got)
}

func problems(t *testing.T, err error) gcpupdate.Errors {
	t.Helper()
	errs, ok := errors.AsType[gcpupdate.Errors](err)
	if err != nil && !ok {
		t.Fatalf("the error is no gcpupdate.Errors: %v", err)
	}
	return errs
}

// stored returns a Record as it comes back from a store.
func stored(r *loadbalancer.Record) *loadbalancer.Record {
	read := new(loadbalancer.Record)
	return plantest.Must(read, read.UnmarshalText(plantest.Must(r.MarshalText())))
}

const (
	blue      = "S/blue: {web: G/blue}, M/m: {defaultService: S/blue}"
	blueGreen = `healthChecks: {C/new: ` + tcp + `}, urlMaps: {M/m: {defaultService: S/green}}, delete: [S/blue, C/c],
		backendServices: {S/green: {loadBalancingScheme: EXTERNAL_MANAGED, healthChecks: [C/new], backends: [{group: G/green}]}}`
)
