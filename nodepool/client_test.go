package nodepool

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/api/option"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/gcptest"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

// manySteps takes nine requests, of which the last four recreate the nodes.
const manySteps = `upgradeSettings: {maxSurge: 5}, management: {autoRepair: false}, locations: [us-central1-a], nodeCount: 4, version: '1.34',
	config: {labels: {a: b}, machineType: n2-standard-8, kubeletConfig: {cpuCfsQuota: false}, gcfsConfig: {enabled: false}}`

const steps, rollouts = 9, 4

func checkConverged(t *testing.T, server *gcptest.Server) {
	t.Helper()
	server.Inject(nil)
	if again := plantest.Must(dial(t, server).Plan(t.Context(), suite.Name, suite.Spec(manySteps))); !again.Empty() || server.Rollouts(suite.Name) != rollouts {
		t.Errorf("%d rollouts, want %d; planning again:\n%s", server.Rollouts(suite.Name), rollouts, again)
	}
}

func TestAFaultAtEachStepRollsNothingTwice(t *testing.T) {
	for step := range steps {
		for _, fault := range plantest.Transient {
			t.Run(fmt.Sprintf("step %d, fault %d", step, fault), func(t *testing.T) {
				server := suite.Serve(t, "")
				server.Inject(plantest.OnWrite(step, func() gcptest.Fault { return fault }))
				if result, err := dial(t, server).Reconcile(t.Context(), suite.Name, suite.Spec(manySteps)); err != nil || len(result.Done) != steps {
					t.Errorf("got %d requests and %v, want %d", len(result.Done), err, steps)
				}
				checkConverged(t, server)
			})
		}
		t.Run(fmt.Sprintf("step %d fails", step), func(t *testing.T) {
			server := suite.Serve(t, "")
			server.Inject(plantest.OnWrite(step, func() gcptest.Fault { return gcptest.FailOperation }))
			client := dial(t, server)
			_, err := client.Reconcile(t.Context(), suite.Name, suite.Spec(manySteps))
			failure, ok := errors.AsType[*gcpupdate.ApplyError](err)
			if !ok || len(failure.Done) != step || failure.Operation == "" || !strings.Contains(err.Error(), "as the test asked") {
				t.Fatalf("got %v, want the operation's cause after %d requests", err, step)
			}
			if result := plantest.Must(client.Reconcile(t.Context(), suite.Name, suite.Spec(manySteps))); len(result.Done) != steps-step {
				t.Errorf("the next Reconcile made %d requests, want %d", len(result.Done), steps-step)
			}
			checkConverged(t, server)
		})
	}
}

func TestAFifthOfAllRequestsFail(t *testing.T) {
	faults := plantest.FailAFifth()
	for range 20 {
		server := suite.Serve(t, "")
		server.Inject(faults)
		plantest.Must(dial(t, server).Reconcile(t.Context(), suite.Name, suite.Spec(manySteps)))
		checkConverged(t, server)
	}
}

func TestStartAndResume(t *testing.T) {
	server := suite.Serve(t, "")
	server.Inject(plantest.OnWrite(6, func() gcptest.Fault { return gcptest.DropReply }))
	started := 0
	for ; started <= steps; started++ {
		client := dial(t, server) // as after a restart
		operation := plantest.Must(client.Start(t.Context(), plantest.Must(client.Plan(t.Context(), suite.Name, suite.Spec(manySteps)))))
		if operation == "" {
			break
		}
		if plantest.Must(client.Poll(t.Context(), operation)) {
			t.Errorf("%s is done at once", operation)
		}
		plantest.Must(0, dial(t, server).Wait(t.Context(), operation))
	}
	if checkConverged(t, server); started != steps {
		t.Errorf("started %d operations, want %d", started, steps)
	}
}

func TestAnotherWriterBetweenSteps(t *testing.T) {
	const spec = "upgradeSettings: {maxSurge: 5}, config: {labels: {a: b}}"
	for _, test := range []struct {
		name, theirs string
		reconcile    bool
		want         error
		labels       string
	}{
		{"in the block is a conflict", "config: {labels: {c: d}}", false, gcpupdate.ErrConflict, "tier: front, c: d"},
		{"that Reconcile plans around", "config: {labels: {c: d}}", true, nil, "tier: front, a: b, c: d"},
		{"elsewhere is none", "config: {tags: [c]}", false, nil, "tier: front, a: b"},
	} {
		t.Run(test.name, func(t *testing.T) {
			server := suite.Serve(t, "")
			client := dial(t, server)
			client.Options.Progress = func(e gcpupdate.Event) {
				if e.Stage == gcpupdate.Finished && e.Request.Fields[0] == "upgradeSettings" {
					plantest.Must(0, server.Put(suite.Name, string(suite.JSON("upgradeSettings: {maxSurge: 5}, "+test.theirs))))
				}
			}
			var err error
			if test.reconcile {
				_, err = client.Reconcile(t.Context(), suite.Name, suite.Spec(spec))
			} else {
				_, err = client.Apply(t.Context(), plantest.Must(client.Plan(t.Context(), suite.Name, suite.Spec(spec))))
			}
			labels := plantest.Wire(plantest.Must(client.Get(t.Context(), suite.Name)).Config.Labels)
			if diff := cmp.Diff(plantest.Doc(test.labels), labels); diff != "" || !errors.Is(err, test.want) {
				t.Errorf("got %v, want %v; labels (-want +got):\n%s", err, test.want, diff)
			}
		})
	}
}

func TestReadsForNothingToDo(t *testing.T) {
	for spec, want := range map[string]list{
		"version: '1.33'": {"get"},
		"nodeCount: 2":    {"get", "instanceGroupManagers.get", "instanceGroupManagers.get"},
	} {
		server := suite.Serve(t, "")
		plantest.Must(dial(t, server).Reconcile(t.Context(), suite.Name, suite.Spec(spec)))
		if diff := cmp.Diff(want, plantest.Calls(server)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", spec, diff)
		}
	}
}

func TestUnknownFieldsSurviveInALaterBlock(t *testing.T) {
	const a, c = "{key: a, effect: NO_SCHEDULE, newer: 2}", "{key: c, effect: NO_SCHEDULE, newer: 3}"
	server := suite.Serve(t, "config: {kubeletConfig: {newer: {a: 1}}, taints: ["+a+", "+c+"]}")
	client := dial(t, server)
	client.Options.Progress = func(e gcpupdate.Event) {
		if e.Stage == gcpupdate.Finished && e.Request.Fields[0] == "upgradeSettings" {
			plantest.Must(0, server.Put(suite.Name, string(suite.JSON("config: {kubeletConfig: {newer: {a: 1}}, taints: ["+c+", "+a+"]}"))))
		}
	}
	spec := suite.Spec("upgradeSettings: {maxSurge: 5}, config: {taints: [{key: b, effect: NO_SCHEDULE}], kubeletConfig: {podPidsLimit: 2000}}")
	plantest.Must(client.Apply(t.Context(), plantest.Must(client.Plan(t.Context(), suite.Name, spec))))
	config := plantest.Wire(json.RawMessage(server.Get(suite.Name)))["config"].(map[string]any)
	want := plantest.Doc(`taints: [` + a + `, ` + c + `, {key: b, effect: NO_SCHEDULE}],
		kubeletConfig: {newer: {a: 1}, podPidsLimit: '2000', insecureKubeletReadonlyPortEnabled: false, maxParallelImagePulls: 2}`)
	if diff := cmp.Diff(want, map[string]any{"taints": config["taints"], "kubeletConfig": config["kubeletConfig"]}); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestALostReplyToCreate(t *testing.T) {
	server := suite.Serve(t, "")
	server.Inject(plantest.OnWrite(0, func() gcptest.Fault { return gcptest.DropReply }))
	result, err := dial(t, server).Create(t.Context(), suite.Name+"2", suite.Spec("nodeCount: 1"))
	if diff := cmp.Diff([]any{list{"get", "create", "get", "get", "instanceGroupManagers.get"}, 1, nil}, []any{plantest.Calls(server), len(result.Done), err}); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestRegistryHeadersAreSecret(t *testing.T) {
	const hosts = "config: {containerdConfig: {registryHosts: [{server: s, hosts: [{host: h, header: [{key: Authorization, value: [%s]}]}]}]}}"
	spec := suite.Spec(fmt.Sprintf(hosts, "made-up-new"))
	p := plantest.Must(Build(suite.Current(fmt.Sprintf(hosts, "made-up-old")), spec))
	shown := fmt.Sprintf("%v %+v %#v %+v %s %s", p, p, p, p.Requests(), plantest.Must(json.Marshal(p)), plantest.Must(json.Marshal(spec.WithoutSecrets())))
	if sent := string(plantest.Must(json.Marshal(p.Requests()[0].Body))); strings.Contains(shown, "made-up") || !strings.Contains(sent, "made-up-new") {
		t.Errorf("shown: %s\nsent: %s", shown, sent)
	}
	// The stored form still owns the list.
	p = plantest.Must(Builder{LastApplied: spec.WithoutSecrets()}.Build(suite.Current(fmt.Sprintf(hosts, "made-up-new")), new(Spec)))
	if diff := cmp.Diff(list{"config.containerd_config"}, p.Mask().GetPaths()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestAFailedRolloutWhoseReplyWasLostIsNotRepeated(t *testing.T) {
	server := suite.Serve(t, "")
	server.Inject(plantest.OnWrite(0, func() gcptest.Fault { return gcptest.FailOperation }))
	losing := option.WithHTTPClient(&http.Client{Transport: roundTripper(func(r *http.Request) (*http.Response, error) {
		resp, err := http.DefaultTransport.RoundTrip(r)
		if err == nil && r.Method == http.MethodPut {
			return nil, errors.Join(io.ErrUnexpectedEOF, resp.Body.Close())
		}
		return resp, err
	})})
	client := plantest.Must(NewClient(t.Context(), append(server.Options(), losing)...))
	client.Options = plantest.Hurried
	_, err := client.Reconcile(t.Context(), suite.Name, suite.Spec("version: '1.34'"))
	if calls := strings.Join(plantest.Calls(server), " "); calls != "get update get" || err == nil || !strings.Contains(err.Error(), "as the test asked") {
		t.Errorf("got %v after %s, want the operation's cause after one update", err, calls)
	}
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func TestCreateFindsThePoolThere(t *testing.T) {
	server := suite.Serve(t, "")
	if _, err := dial(t, server).Create(t.Context(), suite.Name, new(Spec)); !errors.Is(err, gcpupdate.ErrExists) {
		t.Errorf("got %v, want ErrExists", err)
	}
}

func TestWhatTheServerFillsInOrHidesIsNoWarning(t *testing.T) {
	for _, spec := range []string{"config: {}", "nodeCount: 2, config: {labels: {a: b}}, networkConfig: {createPodRange: true, podRange: r}"} {
		if result := plantest.Must(dial(t, suite.Serve(t, "")).Create(t.Context(), suite.Name+"2", suite.Spec(spec))); len(result.Warnings) > 0 {
			t.Errorf("%s: got %v", spec, result.Warnings)
		}
	}
}
