package gcptest

import "testing"

func TestPoolLife(t *testing.T) {
	const (
		blueGreen = `{"upgradeSettings": {"strategy": "BLUE_GREEN"}}`
		upgrade   = "PUT " + pool + ` {"nodeVersion": "1.34"}`
		create    = "POST " + pools + ` {"nodePool": {"name": "new", "version": "latest"}}`
		atOld     = `{"status": "RUNNING", "version": "1.33.5-gke.1200000", "updateInfo": null}`
		atNew     = `{"status": "RUNNING", "version": "1.34.5-gke.1200000", "updateInfo": null}`
	)
	done, refused := step{request: "finish"}, refusal(400, "failedPrecondition")
	rollback := step{request: "POST " + pool + ":rollback"}
	is := func(want string) step { return step{request: "GET " + pool, want: want} }
	inPhase := func(phase string) step { return is(`{"updateInfo": {"blueGreenInfo": {"phase": "` + phase + `"}}}`) }
	for _, test := range []struct {
		name, pool string
		steps      []step
		rollouts   int
	}{
		{"a held upgrade", `{}`, []step{
			{request: upgrade, fault: HoldOperation}, is(""), is(""), is(""), is(`{"status": "RECONCILING"}`),
			{request: "POST " + pool + ":completeUpgrade", want: refused}, {request: rollback.request, want: refused},
			{request: "release"}, is(atNew), {request: "POST OP:cancel", want: refused},
		}, 1},
		{"cancel and roll back", `{}`, []step{
			{request: upgrade, fault: HoldOperation}, {request: "POST OP:cancel", want: `{"name": null, "error": null}`},
			{request: "GET OP", want: `{"status": "ABORTING"}`}, {request: "finish", want: `{"error": {"code": 10}}`}, is(atNew),
			rollback, done, is(atOld),
		}, 1},
		{"roll back a failure", `{}`, []step{{request: upgrade, fault: FailHalfway}, {request: "finish", want: `{"error": {"code": 13}}`}, rollback, done, is(atOld)}, 1},
		{"roll back a success", `{}`, []step{{request: upgrade}, done, rollback, done, is(atNew)}, 1},
		{"complete a soak", blueGreen, []step{
			{request: upgrade, fault: HoldOperation}, inPhase("NODE_POOL_SOAKING"),
			{request: "POST " + pool + ":completeUpgrade", want: `{"name": null, "error": null}`}, inPhase("DELETING_BLUE_POOL"),
			{request: "POST OP:cancel", want: refused}, done, is(atNew),
		}, 1},
		{"cancel a soak", blueGreen, []step{
			{request: upgrade, fault: HoldOperation}, {request: "POST OP:cancel"}, {request: "finish", want: `{"error": {}}`}, inPhase("NODE_POOL_SOAKING"),
			rollback, inPhase("ROLLBACK_STARTED"), done, is(atOld),
		}, 1},
		{"cancel what is no upgrade", `{}`, []step{{request: "POST " + pool + `:setSize {"nodeCount": 1}`}, {request: "POST OP:cancel", want: refused}}, 0},
		{"the control plane's version", `{"version": "1.31"}`, []step{{request: "PUT " + pool + ` {"nodeVersion": "-"}`}, done, is(atOld)}, 1},
		{"the drain", `{}`, []step{
			{request: "PUT " + pool + ` {"nodeDrainConfig": {"respectPdbDuringNodePoolDeletion": false, "pdbTimeoutDuration": "60.0s"}}`}, done,
			is(`{"nodeDrainConfig": {"respectPdbDuringNodePoolDeletion": false, "pdbTimeoutDuration": "60s"}}`),
		}, 0},
		{"a create", `{}`, []step{
			{request: create, want: `{"operationType": "CREATE_NODE_POOL"}`}, {request: "GET " + pools + "/new", want: `{"status": "PROVISIONING"}`},
			done, {request: "GET " + pools + "/new", want: atNew},
		}, 0},
		{"a create that fails halfway", `{}`, []step{
			{request: create, fault: FailHalfway}, {request: "finish", want: `{"error": {"code": 13}}`},
			{request: "GET " + pools + "/new", want: `{"status": "ERROR"}`}, {request: create, want: refusal(409, "alreadyExists")},
		}, 0},
	} {
		t.Run(test.name, func(t *testing.T) {
			s := seeded(t, pool, test.pool)
			if play(t, s, test.steps...); s.Rollouts(pool) != test.rollouts {
				t.Errorf("%d rollouts, want %d", s.Rollouts(pool), test.rollouts)
			}
		})
	}
}
