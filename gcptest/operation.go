package gcptest

import (
	"fmt"
	"net/http"
	"strings"
	"time"
)

// An operation is a write that takes effect once it has been looked at often enough.
type operation struct {
	self    target
	on      *stored
	call    string
	started time.Time
	looks   int
	fails   bool
	effect  effect
}

// An effect is what a write does. A nil doc deletes the resource.
type effect struct {
	doc   object
	rolls bool
	size  *int
}

const looksNeeded = 3

func (s *Server) start(r request, res *stored, e effect) object {
	s.serial++
	op := &operation{
		self:    target{project: r.project, scope: r.scope, collection: operations, id: fmt.Sprintf("operation-%09d", s.serial)},
		started: time.Date(2026, 1, 1, 0, 0, s.serial, 0, time.UTC),
		on:      res, call: r.call, fails: r.fault == FailOperation, effect: e,
	}
	res.running, s.resources[res.name()], s.operations[op.self.name()] = op, res, op
	if id := r.query.Get("requestId"); id != "" {
		s.requestIDs[id] = op
	}
	return op.doc()
}

// look brings an operation, if there is one, a step nearer to its end.
func (s *Server) look(op *operation) {
	if op == nil || op.looks == looksNeeded {
		return
	}
	if op.looks++; op.looks < looksNeeded {
		return
	}
	res := op.on
	if res.running = nil; op.fails {
		return
	}
	if op.effect.rolls {
		res.rollouts++
	}
	if op.effect.size != nil {
		res.size = *op.effect.size
	}
	s.store(res, op.effect.doc)
	op.effect = effect{}
}

func (s *Server) listOperations(r request) (object, *apiError) {
	var docs []any
	for _, name := range sortedKeys(s.operations) {
		if op := s.operations[name]; strings.HasPrefix(name, r.name()+"/") {
			s.look(op)
			docs = append(docs, op.doc())
		}
	}
	if r.isGKE() {
		return object{"operations": docs}, nil
	}
	return object{"items": docs}, nil
}

func (s *Server) getOperation(r request) (object, *apiError) {
	op := s.operations[r.name()]
	if op == nil {
		return nil, notFound(r.target)
	}
	for s.look(op); r.call == "operations.wait" && op.looks < looksNeeded; {
		s.look(op)
	}
	return op.doc(), nil
}

func (op *operation) doc() object {
	doc := object{"name": op.self.id, "status": [...]string{"PENDING", "RUNNING", "RUNNING", "DONE"}[op.looks], "startTime": op.started}
	failed := op.fails && op.looks == looksNeeded
	const cause = "The operation failed, as the test asked."
	self, on := op.self, op.on.target
	if self.isGKE() {
		self.project, on.project = projectNumber, projectNumber
		doc["zone"], doc["operationType"] = self.place(), gkeOperationTypes[op.call]
		if failed {
			doc["error"], doc["statusMessage"] = object{"code": 13, "message": cause}, cause
		}
	} else {
		doc["kind"], doc["operationType"] = "compute#operation", op.call
		if self.scope != "global" {
			doc["region"] = computeRoot + self.location()
		}
		if failed {
			doc["error"] = object{"errors": []any{object{"code": "INVALID_USAGE", "message": cause}}}
			doc["httpErrorStatusCode"], doc["httpErrorMessage"] = http.StatusBadRequest, "BAD REQUEST"
		}
	}
	doc["selfLink"], doc["targetLink"] = self.selfLink(), on.selfLink()
	return doc
}

var gkeOperationTypes = map[string]string{
	"create": "CREATE_NODE_POOL", "delete": "DELETE_NODE_POOL", "update": "UPGRADE_NODES", "rollback": "UPGRADE_NODES",
	"setAutoscaling": "UPDATE_CLUSTER", "setManagement": "SET_NODE_POOL_MANAGEMENT", "setSize": "SET_NODE_POOL_SIZE",
}
