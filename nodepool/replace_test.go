package nodepool

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"path"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/api/container/v1"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/gcptest"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

// A stage is a server with an autoscaled pool of 3 nodes in each zone, which is to get another service account.
type stage struct {
	*gcptest.Server
	t      *testing.T
	client *Client
	spec   *Spec
	drains int
}

func newStage(t *testing.T, current string) *stage {
	server := suite.Serve(t, perZone+", initialNodeCount: 3, future: 1, "+current)
	return &stage{Server: server, t: t, client: dial(t, server), spec: suite.Spec("config: {serviceAccount: sa}")}
}

// pool returns nil for one that is not there.
func (s *stage) pool(name string) (p *pool) {
	if data := s.Get(name); data != nil {
		plantest.Must(0, json.Unmarshal(data, &p))
	}
	return p
}

// edit plays another writer. The size follows initialNodeCount.
func (s *stage) edit(name string, change func(*pool)) {
	p := s.pool(name)
	change(p)
	plantest.Must(0, s.Put(name, string(plantest.Must(json.Marshal(p)))))
}

func (s *stage) drain(_ context.Context, old, next *container.NodePool) error {
	if s.drains++; !hasTaint(old, cordonKey) || autoscales(old) || next.Status != "RUNNING" || next.Name != "web-2" {
		s.t.Errorf("a drain from %s to %s", s.Get(suite.Name), s.Get(newName))
	}
	return nil
}

func (s *stage) replace(ctx context.Context, drain DrainFunc) (gcpupdate.Result, error) {
	return s.client.Replace(ctx, suite.Name, "web-2", s.spec, drain)
}

var errStuck = errors.New("a Pod is stuck")

// halfway runs a replacement up to its drain.
func (s *stage) halfway() {
	if _, err := s.replace(s.t.Context(), func(context.Context, *pool, *pool) error { return errStuck }); !errors.Is(err, errStuck) || s.pool(suite.Name) == nil {
		s.t.Fatalf("got %v, want the drain's error and both pools", err)
	}
}

func (s *stage) writes() (calls list) {
	for _, r := range s.Requests() {
		if plantest.IsWrite(r) && !strings.HasSuffix(r.Call, "ist") {
			calls = append(calls, r.Call+" "+path.Base(r.Name))
		}
	}
	return calls
}

func (s *stage) checkReplaced() {
	s.t.Helper()
	s.Inject(nil)
	again, err := s.client.Plan(s.t.Context(), newName, suite.Spec(perZone+", config: {serviceAccount: sa}"))
	if err != nil || !again.Empty() || s.pool(suite.Name) != nil {
		s.t.Fatalf("got %v, and the old pool %s; planning for the successor:\n%v", err, s.Get(suite.Name), again)
	}
	next := s.pool(newName)
	got := []any{next.Status, next.InitialNodeCount, next.Config.Labels, len(next.Config.Taints)}
	if diff := cmp.Diff([]any{"RUNNING", int64(3), map[string]string{"tier": "front"}, 0}, got); diff != "" {
		s.t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestTheStepsOfAReplacement(t *testing.T) {
	for _, hasDrain := range []bool{true, false} {
		s := newStage(t, "")
		drain := s.drain
		if !hasDrain {
			drain = nil
		}
		result := plantest.Must(s.replace(t.Context(), drain))
		want := list{"create nodePools", "update web", "setAutoscaling web", "update web", "delete web", "update web-2"}
		if diff := cmp.Diff(want, s.writes()); diff != "" || len(result.Done) != len(want) || len(result.Operations) != len(want) || result.Warnings != nil || result.Undo != nil {
			t.Errorf("got %+v (-want +got):\n%s", result, diff)
		}
		if s.checkReplaced(); (s.drains == 1) != hasDrain || !strings.Contains(string(s.Get(newName)), `"future":1`) {
			t.Errorf("got %d drains, and %s", s.drains, s.Get(newName))
		}
		if again := plantest.Must(s.replace(t.Context(), drain)); again.Done != nil || len(again.Warnings) != 1 {
			t.Errorf("once more: got %+v, want only a warning", again)
		}
	}
}

func TestAReplacementUnderAFaultAtEachRequest(t *testing.T) {
	for _, test := range []struct {
		fault   gcptest.Fault
		cancels bool
		// attempts of 1 make a transient fault end the run.
		attempts int
	}{
		{gcptest.NoFault, true, 0}, {gcptest.DropRequest, true, 0},
		{gcptest.Unavailable, false, 1}, {gcptest.DropReply, false, 1}, {gcptest.FailOperation, false, 0}, {gcptest.FailHalfway, false, 0},
		{gcptest.DropReply, false, 0},
	} {
		for index, more := 0, true; more; index++ {
			t.Run(fmt.Sprintf("%+v at %d", test, index), func(t *testing.T) {
				more = false
				s := newStage(t, "")
				ctx, cancel := context.WithCancel(t.Context())
				defer cancel()
				choose, reached := atRequest(index, func() gcptest.Fault {
					if test.cancels {
						cancel()
					}
					return test.fault
				})
				s.Inject(func(r gcptest.Request) gcptest.Fault {
					old, next := s.pool(suite.Name), s.pool(newName)
					if r.Name == suite.Name && plantest.IsWrite(r) && orEmpty(next).Status != "RUNNING" {
						t.Errorf("%s of the old pool, beside %s", r.Call, s.Get(newName))
					}
					if old != nil && !autoscalingBeforeCordon(old).Enabled {
						t.Errorf("the old pool's autoscaling is forgotten: %s", s.Get(suite.Name))
					}
					if needsOperation := test.fault >= gcptest.FailOperation; needsOperation && !plantest.IsWrite(r) {
						return gcptest.NoFault
					}
					return choose(r)
				})
				s.client.Options.Attempts = test.attempts
				_, err := s.replace(ctx, s.drain)
				isPatient := !test.cancels && test.attempts == 0 && test.fault == gcptest.DropReply
				if more = reached(); isPatient && err != nil {
					t.Errorf("got %v, want it got over", err)
				}
				s.client.Options.Attempts = 0
				if _, err := s.replace(t.Context(), s.drain); err != nil || s.drains == 0 {
					t.Fatalf("the second run: got %v after %d drains", err, s.drains)
				}
				s.checkReplaced()
			})
		}
	}
}

func TestAnEarlierRunsCreateArrivesLate(t *testing.T) {
	s := newStage(t, "")
	var arrived atomic.Bool
	s.Inject(func(r gcptest.Request) gcptest.Fault {
		if r.Call == "create" && arrived.CompareAndSwap(false, true) {
			late := plantest.Must(http.NewRequestWithContext(t.Context(), http.MethodPost, s.URL()+"/v1/"+r.Name, bytes.NewReader(r.Body)))
			reply, err := http.DefaultClient.Do(late)
			if err != nil {
				t.Error(err)
				return gcptest.NoFault
			}
			defer reply.Body.Close()
		}
		return gcptest.NoFault
	})
	if _, err := s.replace(t.Context(), s.drain); err != nil || !arrived.Load() {
		t.Fatal(err)
	}
	s.checkReplaced()
}

func TestAReplacementWhileAFifthOfAllRequestsFail(t *testing.T) {
	faults := plantest.FailAFifth()
	for range 20 {
		s := newStage(t, "")
		s.Inject(faults)
		plantest.Must(s.replace(t.Context(), s.drain))
		s.checkReplaced()
	}
}

func TestASecondRunOfAReplacement(t *testing.T) {
	for name, meanwhile := range map[string]func(*stage){
		"nothing has changed":      func(*stage) {},
		"the successor is gone":    func(s *stage) { plantest.Must(s.client.Delete(s.t.Context(), newName)) },
		"the old pool is gone":     func(s *stage) { plantest.Must(s.client.Delete(s.t.Context(), suite.Name)) },
		"idle nodes have gone":     func(s *stage) { s.edit(newName, func(p *pool) { p.InitialNodeCount = 1 }) },
		"GKE upgraded the old one": func(s *stage) { s.edit(suite.Name, func(p *pool) { p.Version = newVersion }) },
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, "")
			s.halfway()
			meanwhile(s)
			if result, err := s.replace(t.Context(), s.drain); err != nil || result.Warnings != nil {
				t.Fatalf("got %v and %v", err, result.Warnings)
			}
			s.checkReplaced()
		})
	}
}

const service = "projects/demo/global/backendServices/front"

func (s *stage) serveFrom(group string) {
	plantest.Must(0, s.Put(service, `{"backends": [{"group": "https://www.googleapis.com/compute/v1/projects/demo/zones/us-central1-b/instanceGroups/`+group+`"}]}`))
}

func TestAReplacementThatMustStop(t *testing.T) {
	become := func(status string) func(*stage) {
		return func(s *stage) { s.edit(newName, func(p *pool) { p.Status = status }) }
	}
	twin := func(s *stage) {
		plantest.Must(s.client.Apply(s.t.Context(), plantest.Must(BuildReplace(suite.Current(""), "web-2", s.spec))))
	}
	for _, test := range []struct {
		name string
		// before runs before the call, and during in its drain.
		before []func(*stage)
		during func(*stage)
		want   error
		says   string
	}{
		{name: "a twin has the name", before: []func(*stage){twin}, want: gcpupdate.ErrExists},
		{name: "a broken stranger has it", before: []func(*stage){twin, become("ERROR")}, want: gcpupdate.ErrExists},
		{name: "the successor under another Spec has it", before: []func(*stage){(*stage).halfway, func(s *stage) { s.spec = suite.Spec("config: {spot: true}") }}, want: gcpupdate.ErrExists},
		{name: "the successor broke after the cordon", before: []func(*stage){(*stage).halfway, become("ERROR")}, says: "status ERROR"},
		{name: "or only half runs", before: []func(*stage){(*stage).halfway, become("RUNNING_WITH_ERROR")}, says: "status RUNNING_WITH_ERROR"},
		{name: "it breaks in the drain", during: become("ERROR"), says: "status ERROR"},
		{name: "a stranger takes its name", during: func(s *stage) { s.edit(newName, func(p *pool) { p.Config.Labels = nil }) }, want: gcpupdate.ErrExists},
		{name: "or the old pool's", during: func(s *stage) { s.edit(suite.Name, func(p *pool) { p.InstanceGroupUrls[0] += "2" }) }, want: gcpupdate.ErrConflict},
		{name: "a service uses the old pool", before: []func(*stage){func(s *stage) { s.serveFrom("web-b") }}, want: gcpupdate.ErrInUse, says: service},
		{name: "KeepNodes", before: []func(*stage){func(s *stage) { s.client = s.client.With(Builder{KeepNodes: true}) }}, want: gcpupdate.ErrUnsafe},
		{name: "a bad Spec", before: []func(*stage){func(s *stage) { s.spec = suite.Spec("version: latest") }}, want: gcpupdate.ErrInvalid},
		{name: "no Spec", before: []func(*stage){func(s *stage) { s.spec = nil }}, want: gcpupdate.ErrInvalid},
	} {
		t.Run(test.name, func(t *testing.T) {
			s := newStage(t, "")
			for _, do := range test.before {
				do(s)
			}
			_, err := s.replace(t.Context(), func(context.Context, *pool, *pool) error {
				if test.during != nil {
					test.during(s)
				}
				return nil
			})
			if err == nil || test.want != nil && !errors.Is(err, test.want) || !strings.Contains(err.Error(), test.says) {
				t.Errorf("got %v, want %v that says %q", err, test.want, test.says)
			}
			if writes := s.writes(); strings.Contains(strings.Join(writes, " "), "delete") {
				t.Errorf("got %v, want no delete", writes)
			}
		})
	}
}

func TestTheDrainMayMoveAServicesBackends(t *testing.T) {
	s := newStage(t, "")
	s.serveFrom("web-b")
	plantest.Must(s.replace(t.Context(), func(_ context.Context, _, next *pool) error {
		s.serveFrom(path.Base(next.InstanceGroupUrls[0]))
		return nil
	}))
	s.checkReplaced()
}

func TestReplacingAPoolThatIsNotThere(t *testing.T) {
	s := newStage(t, "")
	for to, want := range map[string]error{"web-2": gcpupdate.ErrNotFound, "web": gcpupdate.ErrExists} {
		if _, err := s.client.Replace(t.Context(), cluster+"/nodePools/db", to, s.spec, s.drain); !errors.Is(err, want) || s.writes() != nil {
			t.Errorf("by %s: got %v and %v, want %v", to, err, s.writes(), want)
		}
	}
}

func TestABrokenPoolThatTakesNoUpdate(t *testing.T) {
	for name, call := range map[string]func(*stage) (gcpupdate.Result, error){
		"Delete":  func(s *stage) (gcpupdate.Result, error) { return s.client.Delete(t.Context(), suite.Name) },
		"Replace": func(s *stage) (gcpupdate.Result, error) { return s.replace(t.Context(), nil) },
	} {
		s := newStage(t, "status: ERROR")
		s.Inject(func(r gcptest.Request) gcptest.Fault {
			if r.Name == suite.Name && r.Call == "update" {
				return gcptest.FailOperation
			}
			return gcptest.NoFault
		})
		if _, err := call(s); err == nil || !strings.Contains(err.Error(), "Builder.IgnoreDisruptionBudgets") {
			t.Errorf("%s: got %v, want the option named", name, err)
		}
		s.client = s.client.With(Builder{IgnoreDisruptionBudgets: true})
		if _, err := call(s); err != nil || s.pool(suite.Name) != nil {
			t.Errorf("%s with the option: got %v", name, err)
		}
	}
}

func TestTheRecordMovesToTheSuccessor(t *testing.T) {
	for _, isInterrupted := range []bool{false, true} {
		s, ctx := newStage(t, ""), t.Context()
		base := s.client
		first := plantest.Must(base.With(Builder{Record: new(gcpupdate.Record)}).Reconcile(ctx, suite.Name, suite.Spec("config: {labels: {tier: back, old: x}}")))
		s.client, s.spec = base.With(Builder{Record: first.Record}), suite.Spec("config: {serviceAccount: sa, labels: {tier: back, new: x}}")
		if isInterrupted {
			s.halfway()
		}
		moved := plantest.Must(s.replace(ctx, nil))
		if diff := cmp.Diff(map[string]string{"tier": "back", "new": "x"}, s.pool(newName).Config.Labels); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
		s.client = base.With(Builder{Record: moved.Record})
		plantest.Must(s.replace(ctx, nil))
		plantest.Must(s.client.Reconcile(ctx, newName, suite.Spec("config: {serviceAccount: sa}")))
		s.client = base
		s.checkReplaced()
	}
}

func TestPruneSparesTheMark(t *testing.T) {
	s := newStage(t, "")
	s.client, s.spec = s.client.With(Builder{Prune: list{"config.labels"}}), suite.Spec("config: {serviceAccount: sa, labels: {tier: front}}")
	plantest.Must(s.replace(t.Context(), s.drain))
	s.checkReplaced()
}
