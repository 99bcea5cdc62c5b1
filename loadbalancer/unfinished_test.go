package loadbalancer_test

import (
	"context"
	"testing"
	"time"

	"github.com/gcpupdate/gcpupdate/gcptest"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

func TestUndoWaitsForAWriteWithoutAReply(t *testing.T) {
	for _, at := range []string{"insert S/green", "patch M/m", "delete S/blue"} {
		for _, c := range []struct {
			name            string
			fault           gcptest.Fault
			cancels, byPlan bool
		}{
			{name: "the context ends", cancels: true},
			{name: "every reply is lost", fault: gcptest.DropReply},
			{name: "with the plan's own Undo", fault: gcptest.DropReply, byPlan: true},
		} {
			t.Run(at+", "+c.name, func(t *testing.T) {
				gcp := newCloud(t, blue)
				gcp.Client.Options.Attempts = 1
				plan := plantest.Must(gcp.Plan(t.Context(), spec(blueGreen)))
				ctx, cancel := context.WithCancel(t.Context())
				defer cancel()
				gcp.Inject(func(r gcptest.Request) gcptest.Fault {
					if describe(r) != at {
						return gcptest.NoFault
					}
					if gcp.SetOperationTime(80 * time.Millisecond); c.cancels {
						cancel()
					}
					return c.fault
				})
				result, err := gcp.Apply(ctx, plan)
				equal(t, "fails", true, err != nil)
				gcp.Inject(nil)
				if c.byPlan {
					result.Undo = plan.Undo()
				}
				plantest.Must(gcp.Undo(t.Context(), stored(result.Undo)))
				equal(t, "the map is as it was", true, gcp.holds("M/m", "S/blue"))
				equal(t, "blue, green and its check exist", []bool{true, false, false}, []bool{gcp.exists("S/blue"), gcp.exists("S/green"), gcp.exists("C/new")})
			})
		}
	}
}
