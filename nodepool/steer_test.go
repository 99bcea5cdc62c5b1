package nodepool

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/gcptest"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

type steer = func(*Client, context.Context, string) (gcpupdate.Result, error)

var cancelUpgrade, rollBack, completeUpgrade steer = (*Client).CancelUpgrade, (*Client).RollBackUpgrade, (*Client).CompleteUpgrade

const oldVersion, newVersion = "1.33.5-gke.1200000", "1.34.5-gke.1200000"

// upgrading returns a server on which an upgrade has met a fault, and then some calls. NoFault starts none.
func upgrading(t *testing.T, current string, fault gcptest.Fault, then ...steer) *gcptest.Server {
	server := suite.Serve(t, current)
	client := dial(t, server)
	if fault != gcptest.NoFault {
		server.Inject(plantest.OnWrite(0, func() gcptest.Fault { return fault }))
		operation := plantest.Must(client.Start(t.Context(), plantest.Must(client.Plan(t.Context(), suite.Name, suite.Spec("version: '1.34'")))))
		if server.Inject(nil); fault != gcptest.HoldOperation {
			_ = client.Wait(t.Context(), operation)
		}
	}
	for _, call := range then {
		plantest.Must(call(client, t.Context(), suite.Name))
	}
	return server
}

// commands returns the requests from an index on that steer an upgrade.
func commands(server *gcptest.Server, from int) (sent list) {
	for _, r := range server.Requests()[from:] {
		if plantest.IsWrite(r) || r.Call == "operations.cancel" {
			sent = append(sent, r.Call+" "+strings.NewReplacer(r.Name, "NAME").Replace(string(r.Body)))
		}
	}
	return sent
}

// atRequest gives the request with an index the fault that do returns, and says whether that request has come.
func atRequest(index int, do func() gcptest.Fault) (choose func(gcptest.Request) gcptest.Fault, reached func() bool) {
	var count atomic.Int64
	return func(gcptest.Request) gcptest.Fault {
		if count.Add(1) != int64(index+1) {
			return gcptest.NoFault
		}
		return do()
	}, func() bool { return count.Load() > int64(index) }
}

func TestSteeringAnUpgrade(t *testing.T) {
	const (
		hold, none, half, succeeds = gcptest.HoldOperation, gcptest.NoFault, gcptest.FailHalfway, gcptest.DropReply
		autoscaled                 = perZone + ", upgradeSettings: {strategy: BLUE_GREEN, blueGreenSettings: {autoscaledRolloutPolicy: {}}}"
		cancelled, completed       = `operations.cancel {"name":"NAME"}`, "completeUpgrade {}"
		rolledBack                 = `rollback {"name":"NAME","respectPdb":true}`
	)
	inPhase := func(phase string) string { return "updateInfo: {blueGreenInfo: {phase: " + phase + "}}" }
	type outcome struct {
		Sent           list
		Done, Warnings int
		Version        string
	}
	for _, test := range []struct {
		name, current string
		fault         gcptest.Fault
		before        []steer
		builder       Builder
		call          steer
		want          outcome
		err           error
	}{
		{name: "cancel", fault: hold, call: cancelUpgrade, want: outcome{list{cancelled}, 1, 0, newVersion}},
		{name: "cancel nothing", call: cancelUpgrade, want: outcome{nil, 0, 1, oldVersion}},
		{name: "cancel twice", fault: hold, before: []steer{cancelUpgrade}, call: cancelUpgrade, want: outcome{nil, 0, 1, newVersion}},
		{name: "cancel too late", current: inPhase(deleting), fault: hold, call: cancelUpgrade, want: outcome{Version: oldVersion}, err: gcpupdate.ErrInvalid},
		{name: "roll back", fault: hold, before: []steer{cancelUpgrade}, call: rollBack, want: outcome{list{rolledBack}, 1, 0, oldVersion}},
		{name: "roll back a failure", fault: half, call: rollBack, want: outcome{list{rolledBack}, 1, 0, oldVersion}},
		{name: "roll back blue-green", current: blueGreen, fault: hold, before: []steer{cancelUpgrade}, call: rollBack, want: outcome{list{rolledBack}, 1, 0, oldVersion}},
		{name: "roll back without budgets", fault: half, builder: Builder{IgnoreDisruptionBudgets: true}, call: rollBack,
			want: outcome{list{`rollback {"name":"NAME"}`}, 1, 0, oldVersion}},
		{name: "roll back twice", fault: half, before: []steer{rollBack}, call: rollBack, want: outcome{list{rolledBack}, 1, 1, oldVersion}},
		{name: "roll back nothing", call: rollBack, want: outcome{nil, 0, 1, oldVersion}},
		{name: "roll back a success", fault: succeeds, call: rollBack, want: outcome{nil, 0, 1, newVersion}},
		{name: "roll back what runs", fault: hold, call: rollBack, want: outcome{Version: oldVersion}, err: gcpupdate.ErrBusy},
		{name: "roll back the autoscaled kind", current: autoscaled, fault: half, call: rollBack, want: outcome{Version: newVersion}, err: gcpupdate.ErrInvalid},
		{name: "overruled", current: autoscaled, fault: half, builder: Builder{Overrule: list{"upgradeSettings"}}, call: rollBack, want: outcome{list{rolledBack}, 1, 1, oldVersion}},
		{name: "complete", current: blueGreen, fault: hold, call: completeUpgrade, want: outcome{list{completed}, 1, 0, newVersion}},
		{name: "complete nothing", current: blueGreen, call: completeUpgrade, want: outcome{nil, 0, 1, oldVersion}},
		{name: "complete a surge", fault: hold, call: completeUpgrade, want: outcome{Version: oldVersion}, err: gcpupdate.ErrInvalid},
		{name: "complete too early", current: inPhase("DRAINING_BLUE_POOL"), fault: hold, call: completeUpgrade, want: outcome{Version: oldVersion}, err: gcpupdate.ErrInvalid},
	} {
		t.Run(test.name, func(t *testing.T) {
			server := upgrading(t, test.current, test.fault, test.before...)
			client, from := dial(t, server).With(test.builder), len(server.Requests())
			result, err := test.call(client, t.Context(), suite.Name)
			got := outcome{commands(server, from), len(result.Done), len(result.Warnings), plantest.Must(client.Get(t.Context(), suite.Name)).Version}
			if diff := cmp.Diff(test.want, got); diff != "" || !errors.Is(err, test.err) {
				t.Errorf("got %v, want %v (-want +got):\n%s", err, test.err, diff)
			}
			if _, err := test.call(client, t.Context(), suite.Name+"-2"); !errors.Is(err, gcpupdate.ErrNotFound) {
				t.Errorf("for a pool that is not there: got %v", err)
			}
		})
	}
}

func TestSteeringUnderAFaultAtEachRequest(t *testing.T) {
	for _, test := range []struct {
		name     string
		before   []steer
		call     steer
		version  string
		rollouts int
	}{
		{"cancel", nil, cancelUpgrade, newVersion, 0},
		{"roll back", []steer{cancelUpgrade}, rollBack, oldVersion, 1},
		{"complete", nil, completeUpgrade, newVersion, 1},
	} {
		// NoFault stands for a context that ends.
		for _, fault := range append(slices.Clone(plantest.Transient), gcptest.NoFault) {
			for index, more := 0, true; more; index++ {
				t.Run(fmt.Sprintf("%s, fault %d at %d", test.name, fault, index), func(t *testing.T) {
					more = false
					server := upgrading(t, blueGreen, gcptest.HoldOperation, test.before...)
					client := dial(t, server)
					ctx, cancel := context.WithCancel(t.Context())
					defer cancel()
					choose, reached := atRequest(index, func() gcptest.Fault {
						if fault == gcptest.NoFault {
							cancel()
						}
						return fault
					})
					server.Inject(choose)
					result, err := test.call(client, ctx, suite.Name)
					if ctx.Err() == nil && (err != nil || len(result.Done) != 1) {
						t.Fatalf("got %v and %v, want one request", result.Done, err)
					}
					for more = reached(); errors.Is(err, context.Canceled) || errors.Is(err, gcpupdate.ErrBusy); {
						_, err = test.call(client, t.Context(), suite.Name)
					}
					now := plantest.Must(client.Get(t.Context(), suite.Name))
					if rollouts := server.Rollouts(suite.Name); err != nil || now.Version != test.version || rollouts != test.rollouts {
						t.Errorf("got %v, version %s and %d rollouts", err, now.Version, rollouts)
					}
				})
			}
		}
	}
}

func TestAnUpgradeThatEndsBeforeItsCancel(t *testing.T) {
	server := upgrading(t, "", gcptest.HoldOperation)
	server.Inject(func(r gcptest.Request) gcptest.Fault {
		if r.Call == "operations.cancel" {
			server.Release()
		}
		return gcptest.NoFault
	})
	if result, err := dial(t, server).CancelUpgrade(t.Context(), suite.Name); !errors.Is(err, gcpupdate.ErrConflict) || result.Done != nil {
		t.Errorf("got %v and %v, want ErrConflict", result.Done, err)
	}
}

func TestARollbackThatFails(t *testing.T) {
	server := upgrading(t, "", gcptest.FailHalfway)
	server.Inject(plantest.OnWrite(0, func() gcptest.Fault { return gcptest.FailOperation }))
	_, err := dial(t, server).RollBackUpgrade(t.Context(), suite.Name)
	if failure, ok := errors.AsType[*gcpupdate.ApplyError](err); !ok || failure.Operation == "" || !strings.Contains(err.Error(), "as the test asked") {
		t.Errorf("got %v, want the operation and its cause", err)
	}
}
