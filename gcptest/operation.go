package gcptest

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"
)

// An operation is a write that has been accepted. Its effect comes when it ends.
type operation struct {
	self, on target
	resource *stored
	call     string
	started  time.Time
	effect   effect

	pace  pace
	looks int
	// cancelled and completed say that a call has cut an upgrade short.
	cancelled, completed bool
	ended                chan struct{}
}

// A pace says what ends an operation.
type pace int

const (
	byLooks pace = iota
	byClock
	byRelease
)

const looksNeeded = 3

// An effect is what an operation leaves behind.
type effect struct {
	// doc is nil if there is to be no resource.
	doc object
	// rolls says that a pool's nodes are recreated.
	rolls bool
	size  *int
	// failure is why the operation fails. Even so, a doc is stored.
	failure *failure
}

// A failure is the error of an operation. Only GKE shows its code, which is gRPC's.
type failure struct {
	code    int
	message string
}

const (
	codeAborted  = 10
	codeInternal = 13
)

var injected = &failure{codeInternal, "The operation failed, as the test asked."}

// SetOperationTime makes each later operation take d by the clock, however often it is looked
// at. Operations on different resources overlap, and a wait blocks. Zero goes back to counting looks.
func (s *Server) SetOperationTime(d time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.operationTime = d
}

// Release ends the operations that [HoldOperation] holds.
func (s *Server) Release() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, name := range sortedKeys(s.operations) {
		if op := s.operations[name]; op.pace == byRelease {
			s.end(op)
		}
	}
}

func (s *Server) start(r request, res *stored, e effect) *operation {
	s.serial++
	op := &operation{
		self: r.beside(operations, fmt.Sprintf("operation-%09d", s.serial)), on: res.target,
		resource: res, call: r.call, effect: e, ended: make(chan struct{}),
		started: time.Date(2026, 1, 1, 0, 0, s.serial, 0, time.UTC),
	}
	switch {
	case r.fault == FailHalfway && r.isGKE():
		op.effect = failedHalfway(res, e)
	case r.fault == FailHalfway, r.fault == FailOperation:
		op.effect = effect{failure: injected}
	}
	switch {
	case r.fault == HoldOperation:
		op.pace = byRelease
	case s.operationTime > 0:
		op.pace = byClock
		time.AfterFunc(s.operationTime, func() {
			s.mu.Lock()
			defer s.mu.Unlock()
			s.end(op)
		})
	}
	res.running, s.resources[res.name()], s.operations[op.self.name()] = op, res, op
	s.relink(res)
	if id := r.query.Get("requestId"); id != "" {
		s.requestIDs[id] = op
	}
	return op
}

func (op *operation) isDone() bool { return op.resource.running != op }

// look brings an operation, if there is one, a step nearer to its end.
func (s *Server) look(op *operation) {
	if op == nil || op.isDone() {
		return
	}
	if op.looks++; op.pace == byLooks && op.looks >= looksNeeded {
		s.end(op)
	}
}

func (s *Server) end(op *operation) {
	if op.isDone() {
		return
	}
	res, e := op.resource, op.effect
	res.running, op.effect = nil, effect{failure: e.failure}
	close(op.ended)
	if e.failure != nil && e.doc == nil {
		s.relink(res)
		return
	}
	res.noteRollout(e)
	if e.size != nil {
		res.size = *e.size
	}
	s.store(res, e.doc)
}

// await blocks, as a wait does, until an operation that looks cannot end has ended.
func (s *Server) await(ctx context.Context, t target) {
	s.mu.Lock()
	op := s.operations[t.name()]
	blocks := op != nil && op.pace != byLooks
	s.mu.Unlock()
	if !blocks {
		return
	}
	select {
	case <-op.ended:
	case <-ctx.Done():
	case <-time.After(2 * time.Minute): // Compute Engine's own limit.
	}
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
	if s.look(op); r.call == "operations.wait" && op.pace == byLooks {
		s.end(op)
	}
	return op.doc(), nil
}

func (op *operation) status() string {
	switch {
	case op.isDone():
		return "DONE"
	case op.cancelled:
		return "ABORTING"
	case op.looks == 0:
		return "PENDING"
	}
	return "RUNNING"
}

func (op *operation) doc() object {
	doc := object{"name": op.self.id, "status": op.status(), "startTime": op.started}
	failed := op.isDone() && op.effect.failure != nil
	self, on, cause := op.self, op.on, op.effect.failure
	if self.isGKE() {
		self.project, on.project = self.number, on.number
		doc["zone"], doc["operationType"] = self.place(), gkeOperationTypes[op.call]
		if failed {
			doc["error"], doc["statusMessage"] = object{"code": cause.code, "message": cause.message}, cause.message
		}
	} else {
		doc["kind"], doc["operationType"] = "compute#operation", op.call
		if self.scope != "global" {
			doc["region"] = computeRoot + self.location()
		}
		if failed {
			doc["error"] = object{"errors": []any{object{"code": "INVALID_USAGE", "message": cause.message}}}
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
