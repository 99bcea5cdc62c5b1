package loadbalancer_test

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/gcpupdate/gcpupdate/backendservice"
	"github.com/gcpupdate/gcpupdate/gcptest"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
	"github.com/gcpupdate/gcpupdate/loadbalancer"
	"github.com/gcpupdate/gcpupdate/urlmap"
)

// A layout leads from each resource to what it links to: a service to its check and
// its groups, and a map to its default service and then those of /0, /1 and so on.
type layout map[string][]string

var (
	someChecks   = []string{"C/a", "C/b", "C/d"}
	someServices = []string{"S/a", "S/b", "S/c", "S/d"}
	someMaps     = []string{"M/a", "M/b"}
	everything   = slices.Concat(someChecks, someServices, someMaps)
)

func drawLayout(r *rand.Rand) layout {
	some := func(all []string) []string {
		all = slices.Clone(all)
		r.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
		return all[:1+r.IntN(len(all))]
	}
	l, checks, services := layout{}, some(someChecks), some(someServices)
	for _, check := range checks {
		l[check] = []string{fmt.Sprint(80 + r.IntN(2))}
	}
	for _, service := range services {
		l[service] = append(some(checks)[:1], sorted(some([]string{"G/x", "G/y", "G/z"}))...)
	}
	for _, m := range some(someMaps) {
		l[m] = some(services)
	}
	return l
}

// spec gives each resource in full. With a Record, nothing has to be named to go.
func (l layout) spec(namesDeletes bool) (loadbalancer.Builder, *loadbalancer.Spec) {
	b := loadbalancer.Builder{BackendServices: map[string]backendservice.Builder{}, URLMaps: map[string]urlmap.Builder{}}
	parts := map[byte][]string{}
	for _, name := range everything {
		var fields string
		switch links := l[name]; {
		case links == nil:
			if namesDeletes {
				parts['D'] = append(parts['D'], name)
			}
			continue
		case name[0] == 'C':
			fields = "type: TCP, tcpHealthCheck: {port: " + links[0] + "}"
		case name[0] == 'S':
			fields = fmt.Sprintf("loadBalancingScheme: EXTERNAL_MANAGED, healthChecks: [%s], backends: [{group: %s}]", links[0], strings.Join(links[1:], "}, {group: "))
			if namesDeletes {
				b.BackendServices[long(name)] = backendservice.Builder{Prune: []string{"backends"}}
			}
		default:
			var rules []string
			for i, service := range links[1:] {
				rules = append(rules, fmt.Sprintf("{paths: [/%d], service: %s}", i, service))
			}
			fields = fmt.Sprintf("defaultService: %s, hostRules: [{hosts: [a.com], pathMatcher: a}], pathMatchers: [{name: a, defaultService: %[1]s, pathRules: [%s]}]", links[0], strings.Join(rules, ", "))
			b.URLMaps[long(name)] = urlmap.Builder{Prune: []string{"pathMatchers.pathRules"}}
		}
		parts[name[0]] = append(parts[name[0]], name+": {"+fields+"}")
	}
	list := func(kind byte) string { return strings.Join(parts[kind], ", ") }
	return b, spec(fmt.Sprintf("healthChecks: {%s}, backendServices: {%s}, urlMaps: {%s}, delete: [%s]", list('C'), list('S'), list('M'), list('D')))
}

// linksOf reads a resource's part of a layout from the fake, or returns nil.
func (c *cloud) linksOf(name string) (links []string) {
	var doc struct {
		TCPHealthCheck *struct{ Port int }
		HealthChecks   []string
		Backends       []struct{ Group string }
		DefaultService string
		PathMatchers   []struct {
			PathRules []struct {
				Paths   []string
				Service string
			}
		}
	}
	if json.Unmarshal(c.Get(long(name)), &doc) != nil {
		return nil
	}
	if doc.TCPHealthCheck != nil {
		return []string{fmt.Sprint(doc.TCPHealthCheck.Port)}
	}
	var rest []string
	for _, b := range doc.Backends {
		rest = append(rest, b.Group)
	}
	for _, m := range doc.PathMatchers {
		for _, rule := range m.PathRules {
			rest = append(rest, rule.Paths[0]+rule.Service)
		}
	}
	for _, link := range slices.Concat(doc.HealthChecks, strings.Fields(doc.DefaultService), sorted(rest)) {
		_, path, _ := strings.Cut(link, "/compute/v1/")
		links = append(links, short(path))
	}
	return links
}

func (c *cloud) layout() layout {
	l := layout{}
	for _, name := range everything {
		if links := c.linksOf(name); links != nil {
			l[name] = links
		}
	}
	return l
}

// checkRoutes fails if a route leads to no service, or to one that has neither all of its old backends nor all of its new ones.
func (c *cloud) checkRoutes(from, to layout) {
	for _, m := range someMaps {
		for _, service := range c.linksOf(m) {
			now := c.linksOf(service)
			hasAll := func(l layout) bool {
				return l[service] != nil && !slices.ContainsFunc(l[service][1:], func(group string) bool { return !slices.Contains(now, group) })
			}
			// Other requests go on meanwhile, so the route may have gone.
			if !hasAll(from) && !hasAll(to) && slices.Contains(c.linksOf(m), service) {
				c.t.Errorf("%s leads to %s, which has %v", m, service, now)
			}
		}
	}
}

// An interruption ends a run at one write.
type interruption struct {
	name  string
	fault gcptest.Fault
	// cancels ends the context, and undoes has Undo follow instead of a second run.
	cancels, undoes bool
}

func TestAnyReleaseSurvivesAnyInterruption(t *testing.T) {
	kinds := []interruption{
		{name: "a failure", fault: gcptest.FailOperation},
		{name: "a cancellation", cancels: true},
		{name: "a failure and an undo", fault: gcptest.FailOperation, undoes: true},
		{name: "a cancellation and an undo", cancels: true, undoes: true},
	}
	for seed := range uint64(*seeds) {
		r := rand.New(rand.NewPCG(seed, 0))
		from, to := drawLayout(r), drawLayout(r)
		for _, kind := range kinds {
			for at, met := 1, true; met; at++ {
				t.Run(fmt.Sprintf("seed %d, %s at write %d", seed, kind.name, at), func(t *testing.T) {
					met = false
					met = interrupt(t, from, to, seed%2 == 0, kind, at)
				})
			}
		}
	}
}

var seeds = flag.Int("seeds", 3, "the number of random releases")

// interrupt reports whether the release had as many writes as it takes to be interrupted.
func interrupt(t *testing.T, from, to layout, keepsRecord bool, kind interruption, at int) bool {
	gcp := newCloud(t, "")
	var record *loadbalancer.Record
	if keepsRecord {
		record = new(loadbalancer.Record)
	}
	reconcile := func(ctx context.Context, l layout) (loadbalancer.Result, error) {
		builder, desired := l.spec(!keepsRecord)
		builder.Record = record
		result, err := gcp.With(builder).Reconcile(ctx, desired)
		if keepsRecord {
			record = stored(result.Record)
		}
		return result, err
	}
	converge := func(l layout) {
		t.Helper()
		if _, err := reconcile(t.Context(), l); err != nil {
			t.Fatalf("from %v to %v: %s", from, to, short(err.Error()))
		}
		equal(t, "the layout", l, gcp.layout())
		gcp.writes()
		plantest.Must(reconcile(t.Context(), l))
		equal(t, "writes once it has converged", nil, gcp.writes())
	}
	converge(from)

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var writes atomic.Int64
	gcp.Inject(func(r gcptest.Request) gcptest.Fault {
		if gcp.checkRoutes(from, to); !isWrite(r) || writes.Add(1) != int64(at) {
			return gcptest.NoFault
		}
		if kind.cancels {
			cancel()
		}
		return kind.fault
	})
	result, err := reconcile(ctx, to)
	met := writes.Load() >= int64(at)
	if writes.Add(int64(at)); !met && err != nil || met && !kind.cancels && err == nil {
		t.Fatalf("from %v to %v, the error is %v", from, to, err)
	}
	if kind.undoes {
		undone, err := gcp.With(loadbalancer.Builder{Record: record}).Undo(t.Context(), stored(result.Undo))
		if err != nil {
			t.Fatalf("undoing from %v to %v: %s", from, to, short(err.Error()))
		}
		equal(t, "the layout after the undo", from, gcp.layout())
		record = undone.Record
	}
	converge(to)
	gcp.checkRoutes(to, to)
	return met
}
