package loadbalancer_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/backendservice"
	"github.com/gcpupdate/gcpupdate/gcptest"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
	"github.com/gcpupdate/gcpupdate/loadbalancer"
	"github.com/gcpupdate/gcpupdate/urlmap"
)

var released = []string{"insert C/new", "insert S/green", "patch M/m", "delete S/blue", "delete C/c"}

func TestHealth(t *testing.T) {
	const (
		swap  = "backendServices: {S/blue: {backends: [{group: G/blue, remove: true}, {group: G/green}]}}"
		two   = "S/two: {" + managed + ", backends: [{group: G/green}, {group: G/more}]}"
		toTwo = "urlMaps: {M/m: {defaultService: S/two}}"
	)
	for _, c := range []struct {
		name, state, spec, group string
		unhealthy                int
		skip                     []string
		want, warns              []string
		stops                    bool
	}{
		{name: "a new service is unhealthy", spec: blueGreen, group: "G/green", unhealthy: 2, want: released[:2], stops: true},
		{name: "it does not report", spec: blueGreen, group: "G/green", want: released, warns: []string{"reported no health"}},
		{name: "it is not asked", spec: blueGreen, group: "G/green", unhealthy: 2, skip: []string{long("S/green")}, want: released},
		{name: "the old one is unhealthy", spec: blueGreen, group: "G/blue", unhealthy: 2, want: released},
		{name: "a new backend is unhealthy", spec: swap, group: "G/green", unhealthy: 2, want: []string{"patch S/blue"}, stops: true},
		{name: "the old one is", spec: swap, group: "G/blue", unhealthy: 2, want: []string{"patch S/blue", "patch S/blue"}},
		{name: "one group of an idle service", state: two, spec: toTwo, group: "G/green", unhealthy: 2, stops: true},
		{name: "one group of a service that serves", state: two + ", M/n: {defaultService: S/two}", spec: toTwo, group: "G/green", unhealthy: 2, want: []string{"patch M/m"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			gcp := newCloud(t, blue+", "+c.state)
			gcp.SetHealth(long(c.group), 0, c.unhealthy)
			client := gcp.With(loadbalancer.Builder{SkipHealth: c.skip})
			result, err := client.Reconcile(t.Context(), spec(c.spec))
			equal(t, "writes", c.want, gcp.writes())
			says(t, c.warns, result.Warnings)
			if c.stops != errors.Is(err, backendservice.ErrUnhealthy) || !c.stops && err != nil {
				t.Fatalf("the error is %v", err)
			}
			if _, err = client.Reconcile(t.Context(), spec(c.spec)); c.stops != errors.Is(err, backendservice.ErrUnhealthy) {
				t.Errorf("a second run gives %v", err)
			}
			equal(t, "writes of a second run", nil, gcp.writes())
		})
	}
}

func TestAServiceBecomesHealthy(t *testing.T) {
	gcp := newCloud(t, blue)
	gcp.Health.Unhealthy = time.Hour
	gcp.SetHealth(long("G/green"), 0, 1)
	gcp.Client.Options.Progress = func(e gcpupdate.Event) {
		if strings.HasPrefix(e.Detail, "for health: unhealthy") {
			equal(t, "writes so far", released[:2], gcp.writes())
			gcp.SetHealth(long("G/green"), 1, 0)
		}
	}
	gcp.reconcile(loadbalancer.Builder{}, blueGreen)
	equal(t, "later writes", released[2:], gcp.writes())
}

func TestASilentGroupIsGivenTimeToReport(t *testing.T) {
	gcp := newCloud(t, "S/a: {"+managed+", backends: [{group: G/old}, {group: G/stays}]}, M/m: {defaultService: S/a}")
	gcp.Health.Unreported = time.Hour
	gcp.SetHealth(long("G/new"), 0, 0)
	gcp.Client.Options.Progress = func(e gcpupdate.Event) {
		if strings.HasPrefix(e.Detail, "for health") {
			gcp.SetHealth(long("G/new"), 0, 1)
		}
	}
	_, err := gcp.Reconcile(t.Context(), spec("backendServices: {S/a: {backends: [{group: G/old, remove: true}, {group: G/new}]}}"))
	equal(t, "is ErrUnhealthy", true, errors.Is(err, backendservice.ErrUnhealthy))
	equal(t, "the old group stays", true, gcp.holds("S/a", "G/old"))
}

func TestGraceIsLongByDefaultAndOnEachRun(t *testing.T) {
	gcp := newCloud(t, blue)
	gcp.Grace = 0
	for _, want := range [][]string{released[:3], nil} {
		ctx, cancel := context.WithCancel(t.Context())
		gcp.Client.Options.Progress = func(e gcpupdate.Event) {
			if e.Detail == "6m30s for requests to leave" {
				cancel()
			}
		}
		_, err := gcp.Reconcile(ctx, spec(blueGreen))
		equal(t, "is cancelled", true, errors.Is(err, context.Canceled))
		equal(t, "writes", want, gcp.writes())
	}
	gcp.Grace = -1
	gcp.reconcile(loadbalancer.Builder{}, blueGreen)
	equal(t, "writes", released[3:], gcp.writes())
}

func TestAFailureStopsOnlyWhatDependsOnIt(t *testing.T) {
	gcp := newCloud(t, blue)
	gcp.when("insert S/green", fail)
	desired := spec(blueGreen)
	desired.BackendServices[long("S/other")] = &backendservice.Spec{HealthChecks: []string{long("C/new")}}
	result, err := gcp.Reconcile(t.Context(), desired)
	failure, ok := errors.AsType[*loadbalancer.ApplyError](err)
	if !ok {
		t.Fatalf("the error is %v", err)
	}
	equal(t, "done", "create C/new, create S/other", words(failure.Done))
	equal(t, "the result", words(failure.Done), words(result.Done))
	equal(t, "skipped", "health S/green, update M/m, grace S/blue, delete S/blue, delete C/c", words(failure.Skipped))
	says(t, []string{"create S/green: insert"}, failure.Failed)
	says(t, []string{"\ndone: create C/new, create S/other\nnot started: wait for the health of S/green, update M/m"}, []error{err})
	if _, ok := errors.AsType[*gcpupdate.ApplyError](err); !ok {
		t.Error("the error does not hold that of the write")
	}
	gcp.writes()
	plantest.Must(gcp.Reconcile(t.Context(), desired))
	equal(t, "the rest", released[1:], gcp.writes())
}

func TestAnotherWriter(t *testing.T) {
	for _, c := range []struct {
		name, at, writes string
		want             []string
		is               error
	}{
		{name: "edits the map", at: "insert S/green", writes: "M/m: {defaultService: S/blue, description: theirs}", want: released},
		{name: "does so at the last moment", at: "patch M/m", writes: "M/m: {defaultService: S/blue, description: theirs}", want: slices.Insert(slices.Clone(released), 2, "patch M/m")},
		{name: "creates the service", at: "insert C/new", writes: "S/green: {web: G/green}", want: slices.Insert(slices.Clone(released), 2, "patch S/green")},
		{name: "adds a route to the old service", at: "insert S/green", want: released[:2], is: gcpupdate.ErrInUse,
			writes: "M/m: {defaultService: S/blue, hostRules: [{hosts: [a.com], pathMatcher: a}], pathMatchers: [{name: a, defaultService: S/blue}]}"},
		{name: "does so in another map", at: "patch M/m", writes: "M/n: {defaultService: S/blue}", want: released[:4], is: gcpupdate.ErrInUse},
		{name: "replaces the old service", at: "patch M/m", writes: "S/blue: {id: '7'}", want: slices.Delete(slices.Clone(released), 3, 4)},
	} {
		t.Run(c.name, func(t *testing.T) {
			gcp := newCloud(t, blue)
			gcp.when(c.at, func() gcptest.Fault { gcp.put(c.writes); return gcptest.NoFault })
			if _, err := gcp.Reconcile(t.Context(), spec(blueGreen)); !errors.Is(err, c.is) {
				t.Errorf("the error is %v, not %v", err, c.is)
			}
			equal(t, "writes", c.want, gcp.writes())
			equal(t, "their edit stays", strings.Contains(c.writes, "theirs"), gcp.holds("M/m", "theirs"))
		})
	}
}

func TestAServiceThatIsRoutedToAgainIsNotDrained(t *testing.T) {
	gcp := newCloud(t, "S/a: {"+managed+", backends: [{group: G/a1}, {group: G/a2}]}, S/b: {web: G/b}, M/m: {defaultService: S/a}")
	gcp.Client.Options.Progress = func(e gcpupdate.Event) {
		if strings.HasSuffix(e.Detail, "for requests to leave") {
			gcp.put("M/m: {defaultService: S/a}")
		}
	}
	_, err := gcp.Reconcile(t.Context(), spec("urlMaps: {M/m: {defaultService: S/b}}, backendServices: {S/a: {backends: [{group: G/a1, capacityScaler: 0}]}}"))
	equal(t, "is ErrInUse", true, errors.Is(err, gcpupdate.ErrInUse))
	equal(t, "writes", []string{"patch M/m"}, gcp.writes())
}

func TestAPolicyGoesOffOnceItsRequestsHaveLeft(t *testing.T) {
	gcp := newCloud(t, "S/a: {web: G/a}, S/b: {web: G/b}, M/m: {defaultService: S/a}")
	gcp.reconcile(loadbalancer.Builder{}, "backendServices: {S/a: {securityPolicy: global/securityPolicies/p}}")
	gcp.writes()
	var log strings.Builder
	gcp.Parallel, gcp.Client.Options.Logger = 1, slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	gcp.reconcile(loadbalancer.Builder{}, `urlMaps: {M/m: {defaultService: S/b}},
		backendServices: {S/a: {securityPolicy: null, backends: [{group: G/a, remove: true}, {group: G/new}]}}`)
	writes := gcp.writes()
	equal(t, "the first writes", []string{"patch M/m", "patch S/a"}, sorted(writes[:2]))
	equal(t, "the last", []string{"patch S/a", "setSecurityPolicy S/a"}, writes[2:])
	says(t, []string{`level=DEBUG msg=waiting name=S/a detail="1µs for requests to leave"`}, []string{log.String()})
}

func TestEndlessConflictsEnd(t *testing.T) {
	gcp := newCloud(t, blue)
	gcp.Client.Options.Attempts = 1
	gcp.Inject(func(r gcptest.Request) gcptest.Fault {
		if r.Call == "patch" {
			gcp.put("M/m: {defaultService: S/blue}")
		}
		return gcptest.NoFault
	})
	result, err := gcp.Reconcile(t.Context(), spec(blueGreen))
	equal(t, "is ErrConflict", true, errors.Is(err, gcpupdate.ErrConflict))
	equal(t, "done", "create C/new, create S/green, health S/green", words(result.Done))
	equal(t, "tries", 2+8, len(gcp.writes()))
}

func TestApply(t *testing.T) {
	gcp := newCloud(t, blue)
	plan := plantest.Must(gcp.Plan(t.Context(), spec(blueGreen)))
	gcp.put("M/m: {defaultService: S/blue, description: theirs}")
	_, err := gcp.Apply(t.Context(), plan)
	equal(t, "is ErrConflict", true, errors.Is(err, gcpupdate.ErrConflict))
	equal(t, "writes", released[:2], gcp.writes())
	plantest.Must(gcp.Apply(t.Context(), plantest.Must(gcp.Plan(t.Context(), spec(blueGreen)))))
	equal(t, "writes", released[2:], gcp.writes())
}

func TestMisuse(t *testing.T) {
	gcp, ctx := newCloud(t, blue), t.Context()
	undo := plantest.Must(gcp.Plan(ctx, spec(blueGreen))).Undo()
	second := func(_ loadbalancer.Result, err error) error { return err }
	for want, err := range map[string]error{
		"the Spec is nil":              second(gcp.Reconcile(ctx, nil)),
		"[M/m]: the Spec is nil":       second(gcp.Reconcile(ctx, &loadbalancer.Spec{URLMaps: map[string]*urlmap.Spec{long("M/m"): nil}})),
		"does not come from NewClient": second(new(loadbalancer.Client).Reconcile(ctx, spec(""))),
		"from NewClient":               second(new(loadbalancer.Client).Apply(ctx, nil)),
		"does not come from Build":     second(gcp.Apply(ctx, new(loadbalancer.Plan))),
		"from Build":                   second(gcp.Apply(ctx, nil)),
		"does not come from Plan.Undo": second(gcp.Undo(ctx, new(loadbalancer.Record))),
		"from Plan.Undo":               second(gcp.Undo(ctx, nil)),
		"goes with an empty Spec":      second(gcp.With(loadbalancer.Builder{Record: undo}).Reconcile(ctx, spec(blueGreen))),
	} {
		says(t, []string{want}, problems(t, err))
	}
	equal(t, "writes", nil, gcp.writes())
}

func TestUnknownMembersSurvive(t *testing.T) {
	gcp := newCloud(t, "S/a: {"+managed+", backends: [{group: G/a1}, {group: G/a2, novel: kept}]}, M/m: {defaultService: S/a}")
	gcp.reconcile(loadbalancer.Builder{}, "backendServices: {S/a: {backends: [{group: G/a1, remove: true}, {group: G/a3}]}}")
	equal(t, "writes", []string{"patch S/a", "patch S/a"}, gcp.writes())
	equal(t, "it is there", true, gcp.holds("S/a", `"novel":"kept"`))
}

// fleet is the Spec of some services, each with its check, and of one map that leads to all.
func fleet(services int, checkPort int) string {
	var checks, all, rules []string
	for i := range services {
		checks = append(checks, fmt.Sprintf("C/c%d: {type: TCP, tcpHealthCheck: {port: %d}}", i, checkPort))
		all = append(all, fmt.Sprintf("S/s%d: {loadBalancingScheme: EXTERNAL_MANAGED, healthChecks: [C/c%[1]d], backends: [{group: G/g%[1]d}]}", i))
		rules = append(rules, fmt.Sprintf("{paths: [/s%d/*], service: S/s%[1]d}", i))
	}
	return fmt.Sprintf("healthChecks: {%s}, backendServices: {%s}, urlMaps: {M/m: {defaultService: S/s0, hostRules: [{hosts: [a.com], pathMatcher: a}], pathMatchers: [{name: a, defaultService: S/s0, pathRules: [%s]}]}}",
		strings.Join(checks, ", "), strings.Join(all, ", "), strings.Join(rules, ", "))
}

func TestManyResourcesAreReadByListing(t *testing.T) {
	gcp := newCloud(t, "")
	gcp.reconcile(loadbalancer.Builder{}, fleet(300, 80))
	equal(t, "writes", 601, len(gcp.writes()))
	gcp.reconcile(loadbalancer.Builder{}, fleet(300, 80))
	equal(t, "requests with nothing to do", 3, len(gcp.Requests())-gcp.seen)
}

func TestStepsRunAtOnceUnderTheBound(t *testing.T) {
	gcp := newCloud(t, "")
	gcp.Parallel = 4
	gcp.Inject(func(gcptest.Request) gcptest.Fault { return gcptest.HoldOperation })
	running, most := 0, 0
	gcp.Client.Options.Progress = func(e gcpupdate.Event) {
		if !strings.Contains(string(debug.Stack()), "testing.tRunner") {
			t.Error("Progress is not called on the caller's goroutine")
		}
		switch e.Stage {
		case gcpupdate.Started:
			if running++; running == gcp.Parallel { // No operation ends before that many run.
				gcp.Inject(nil)
				gcp.Release()
			}
		case gcpupdate.Finished:
			running--
		}
		most = max(most, running)
	}
	gcp.reconcile(loadbalancer.Builder{}, fleet(12, 80))
	equal(t, "the most writes at once", gcp.Parallel, most)
}
