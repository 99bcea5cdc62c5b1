package gcptest

import "strings"

// showPool returns a pool as a GET does, with the signs of its running operation.
func showPool(res *stored) object {
	switch op := res.running; {
	case op == nil:
		return res.doc
	case res.doc == nil && op.effect.doc == nil:
		return nil
	case res.doc == nil:
		return with(with(op.effect.doc, "status", "PROVISIONING"), "etag", etag(0))
	case op.call == "delete":
		return with(res.doc, "status", "STOPPING")
	case op.isBlueGreen():
		return with(with(res.doc, "status", "RECONCILING"), "updateInfo", op.updateInfo())
	}
	return with(res.doc, "status", "RECONCILING")
}

func (op *operation) isBlueGreen() bool {
	return op.effect.rolls && child(op.effect.doc, "upgradeSettings")["strategy"] == "BLUE_GREEN"
}

func (op *operation) isSoaking() bool {
	return op.call == "update" && op.isBlueGreen() && op.pace == byRelease
}

func (op *operation) updateInfo() any {
	phase := "CREATING_GREEN_POOL"
	switch {
	case op.cancelled:
		return op.effect.doc["updateInfo"]
	case op.call == "rollback":
		phase = "ROLLBACK_STARTED"
	case op.completed:
		phase = "DELETING_BLUE_POOL"
	case op.isSoaking():
		phase = "NODE_POOL_SOAKING"
	}
	return object{"blueGreenInfo": object{
		"phase": phase, "greenPoolVersion": op.effect.doc["version"], "blueInstanceGroupUrls": op.effect.doc["instanceGroupUrls"],
	}}
}

// failedHalfway returns what is left of a write to a pool that fails after it has begun.
func failedHalfway(res *stored, e effect) effect {
	switch {
	case res.doc == nil:
		e.doc = broken(e.doc, injected)
	case e.doc == nil:
		e.doc = broken(res.doc, injected)
	case !e.rolls:
		e = effect{}
	}
	e.failure = injected
	return e
}

func broken(pool object, cause *failure) object {
	return with(with(pool, "status", "ERROR"), "statusMessage", cause.message)
}

// noteRollout counts a rollout that ended well, and remembers where one that did not began.
func (res *stored) noteRollout(e effect) {
	switch {
	case e.doc == nil:
		res.beforeUpgrade = nil
	case !e.rolls:
	case e.failure == nil:
		res.rollouts++
		res.beforeUpgrade = nil
		delete(e.doc, "updateInfo")
	case res.beforeUpgrade == nil:
		res.beforeUpgrade = res.doc
	}
}

func (s *Server) cancelOperation(r request) (object, *apiError) {
	op := s.operations[r.name()]
	switch {
	case op == nil:
		return nil, notFound(r.target)
	case op.isDone():
		return nil, unmet("Operation %s is done, and cannot be cancelled.", r.id)
	case op.call != "update":
		return nil, unmet("Operation %s is no upgrade of nodes, and cannot be cancelled.", r.id)
	case op.completed:
		return nil, unmet("Operation %s is deleting the blue pool, and cannot be cancelled.", r.id)
	case op.cancelled:
		return object{}, nil
	}
	if op.isBlueGreen() {
		op.effect.doc = with(op.effect.doc, "updateInfo", op.updateInfo())
	}
	op.effect.failure = &failure{codeAborted, "Operation was aborted: " + r.id + "."}
	op.cancelled, op.pace, op.looks = true, byLooks, 0
	return object{}, nil
}

// rolledBack takes the nodes back to where a cancelled or failed upgrade began. After any other it changes nothing.
func rolledBack(res *stored) effect {
	e := effect{doc: clone(res.doc), rolls: res.beforeUpgrade != nil}
	if e.rolls {
		e.doc["version"], e.doc["config"] = res.beforeUpgrade["version"], res.beforeUpgrade["config"]
	}
	return e
}

func (s *Server) completeUpgrade(r request) (object, *apiError) {
	switch res := s.lookAt(r.target); {
	case res.doc == nil:
		return nil, notFound(r.target)
	case res.running == nil || !res.running.isSoaking():
		return nil, unmet("Node pool %q is not in the soak phase of a blue-green upgrade.", r.id)
	default:
		res.running.completed, res.running.pace, res.running.looks = true, byLooks, 1
		return object{}, nil
	}
}

// The fake has no clusters, so they all have the same versions.
const (
	controlPlaneVersion = "1.33.5-gke.1200000"
	latestVersion       = "1.34.5-gke.1200000"
)

// fullVersion resolves an alias. Every minor version is on offer, and its highest patch is 5.
func fullVersion(version string) string {
	switch dots := strings.Count(version, "."); {
	case version == "latest":
		return latestVersion
	case version == "-" || version == "":
		return controlPlaneVersion
	case dots == 1:
		return version + ".5-gke.1200000"
	case dots == 2:
		return version + "-gke.1200000"
	}
	return version
}
