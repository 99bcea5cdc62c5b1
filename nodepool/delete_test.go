package nodepool

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/gcptest"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

func TestThePlanOfADelete(t *testing.T) {
	const (
		on, autopilot = "nodeDrainConfig: {respectPdbDuringNodePoolDeletion: true}", "autopilotConfig: {enabled: true}"
		alone         = "1. [deletes all nodes] delete"
		both          = "1. [keeps nodes] update nodeDrainConfig | 2. [deletes all nodes] delete | "
		added         = both + `+ nodeDrainConfig.respectPdbDuringNodePoolDeletion: true`
	)
	for _, test := range []struct {
		name, current string
		builder       Builder
		// want is the start of the plan's lines after the first, or else the problems.
		want string
	}{
		{"turns budgets on", "", Builder{}, added},
		{"and takes nothing back", "", Builder{LastApplied: suite.Spec("config: {labels: {tier: front}}"), Replace: []string{"*"}}, added},
		{"has them on", on, Builder{}, alone},
		{"does without", "", Builder{IgnoreDisruptionBudgets: true}, alone},
		{"cannot do without", on, Builder{IgnoreDisruptionBudgets: true}, alone + " | ! " + respectsBudgets},
		{"Autopilot's", autopilot, Builder{}, "invalid autopilotConfig"},
		{"overruled", autopilot + "," + on, Builder{Overrule: []string{"autopilotConfig"}}, alone + " | ! autopilotConfig"},
		{"an export", "etag: null, instanceGroupUrls: null", Builder{}, "invalid"},
	} {
		t.Run(test.name, func(t *testing.T) {
			plain := new(pool)
			plantest.Must(0, json.Unmarshal(suite.JSON(test.current), plain))
			for _, current := range []*pool{suite.Current(test.current), plain} {
				p, err := test.builder.BuildDelete(current)
				got := strings.Join(plantest.Problems(err), " | ")
				if err == nil {
					got = strings.Join(strings.Split(strings.TrimSpace(p.String()), "\n  ")[1:], " | ")
					if p.Disruption() != gcpupdate.DeletesNodes {
						t.Errorf("the disruption is %q", p.Disruption())
					}
				}
				if strings.Contains(test.want, "!") { // The words of the warning are left open.
					got = got[:min(len(got), len(test.want))]
				}
				if diff := cmp.Diff(test.want, got); diff != "" {
					t.Errorf("(-want +got):\n%s", diff)
				}
			}
		})
	}
}

func TestAControllerDeletesInTwoStarts(t *testing.T) {
	server, ctx := suite.Serve(t, "nodeDrainConfig: {pdbTimeoutDuration: 60s}"), t.Context()
	client := dial(t, server)
	for range 2 {
		p := plantest.Must(BuildDelete(plantest.Must(client.Get(ctx, suite.Name))))
		plantest.Must(0, client.Wait(ctx, plantest.Must(client.Start(ctx, p))))
	}
	var writes []string
	for _, r := range server.Requests() {
		if plantest.IsWrite(r) {
			writes = append(writes, r.Call+" "+string(r.Body[max(strings.Index(string(r.Body), `"nodeDrainConfig"`), 0):]))
		}
	}
	want := []string{`update "nodeDrainConfig":{"pdbTimeoutDuration":"60s","respectPdbDuringNodePoolDeletion":true}}`, "delete "}
	if diff := cmp.Diff(want, writes); diff != "" || server.Get(suite.Name) != nil {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestAFailedCreateIsNoSuccessTheNextTime(t *testing.T) {
	server, ctx, spec := gcptest.NewServer(), t.Context(), suite.Spec("config: {machineType: e2-standard-4}")
	defer server.Close()
	server.Inject(plantest.OnWrite(0, func() gcptest.Fault { return gcptest.FailHalfway }))
	client := dial(t, server)
	for _, want := range []string{"create", "status ERROR"} {
		if _, err := client.Ensure(ctx, suite.Name, spec); err == nil || !strings.Contains(err.Error(), want) {
			t.Fatalf("got %v, want an error that says %q", err, want)
		}
	}
	plantest.Must(client.Delete(ctx, suite.Name))
	if result, err := client.Ensure(ctx, suite.Name, spec); err != nil || len(result.Done) != 1 {
		t.Errorf("after a delete: got %v and %v, want a create", result.Done, err)
	}
}
