package gcptest

import (
	"encoding/base64"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"
)

// An operation is a write that takes effect once it has been looked at often enough.
type operation struct {
	self, on target
	call     string
	started  time.Time
	looks    int
	fails    bool
	effect   effect
}

// An effect is what a write does. A nil doc deletes the resource.
type effect struct {
	doc   object
	rolls bool
	size  *int
}

const looksNeeded = 3

func (s *Server) handle(t target, r Request, requestID string, fails bool) (object, *apiError) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch t.collection {
	case operations:
		return s.readOperations(t, r.Call)
	case managers:
		return s.readManager(t)
	}
	if op := s.requestIDs[requestID]; op != nil {
		return op.doc(), nil
	}
	body := object{}
	if r.Call != "get" && r.Call != "delete" && r.Call != "list" {
		var err error
		if body, err = decode(r.Body); err != nil {
			return nil, invalid(t, "Invalid JSON payload received: %v", err)
		}
	}
	creates := r.Call == "insert" || r.Call == "create"
	if r.Call == "create" {
		body = child(body, "nodePool")
	}
	if creates {
		if t.id = text(body["name"]); t.id == "" {
			return nil, invalid(t, "Required field 'resource.name' not specified")
		}
	}
	res := s.resources[t.name()]
	if res == nil {
		res = new(stored)
	}
	s.look(res.running)
	switch {
	case creates && (res.doc != nil || res.running != nil):
		return nil, &apiError{http.StatusConflict, "alreadyExists", fmt.Sprintf("The resource '%s' already exists", t.name())}
	case !creates && res.doc == nil:
		return nil, notFound(t)
	case r.Call == "get" && t.isGKE() && res.running != nil:
		return with(res.doc, "status", "RECONCILING"), nil
	case r.Call == "get":
		return res.doc, nil
	case res.running != nil:
		return nil, t.faultError(Busy)
	}
	e, err := write(t, r.Call, res.doc, body)
	if err != nil {
		return nil, err
	}
	s.resources[t.name()] = res
	return s.start(t, res, &operation{on: t, call: r.Call, fails: fails, effect: e}, requestID), nil
}

func write(t target, call string, doc, body object) (effect, *apiError) {
	if call == "delete" {
		return effect{}, nil
	}
	return t.kind.write(t, call, doc, body)
}

func (s *Server) start(t target, res *stored, op *operation, requestID string) object {
	s.serial++
	op.self = target{project: t.project, scope: t.scope, collection: operations, id: fmt.Sprintf("operation-%09d", s.serial)}
	op.started = time.Date(2026, 1, 1, 0, 0, s.serial, 0, time.UTC)
	res.running, s.operations[op.self.name()] = op, op
	if requestID != "" {
		s.requestIDs[requestID] = op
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
	res := s.resources[op.on.name()]
	if res.running = nil; op.fails {
		return
	}
	if op.effect.rolls {
		res.rollouts++
	}
	if op.effect.size != nil {
		res.size = *op.effect.size
	}
	s.store(op.on, res, op.effect.doc)
	op.effect = effect{}
}

// store replaces a resource, under a new fingerprint or etag.
func (s *Server) store(t target, res *stored, doc object) {
	s.serial++
	lock := base64.StdEncoding.EncodeToString(fmt.Appendf(nil, "%08d", s.serial))
	if t.isGKE() {
		lock = fmt.Sprintf("00000000-0000-4000-8000-%012d", s.serial)
	}
	if res.doc = doc; doc != nil && t.kind.lock != "" {
		res.doc = with(doc, t.kind.lock, lock)
	}
}

func (s *Server) readOperations(t target, call string) (object, *apiError) {
	if call == "operations.list" {
		var list []any
		for _, name := range slices.Sorted(maps.Keys(s.operations)) {
			if op := s.operations[name]; strings.HasPrefix(name, t.name()+"/") {
				s.look(op)
				list = append(list, op.doc())
			}
		}
		if t.isGKE() {
			return object{"operations": list}, nil
		}
		return object{"items": list}, nil
	}
	op := s.operations[t.name()]
	if op == nil {
		return nil, notFound(t)
	}
	for s.look(op); call == "operations.wait" && op.looks < looksNeeded; {
		s.look(op)
	}
	return op.doc(), nil
}

func (op *operation) doc() object {
	doc := object{"name": op.self.id, "status": [...]string{"PENDING", "RUNNING", "RUNNING", "DONE"}[op.looks], "startTime": op.started}
	failed := op.fails && op.looks == looksNeeded
	const cause = "The operation failed, as the test asked."
	self, on := op.self, op.on
	if self.isGKE() {
		self.project, on.project = projectNumber, projectNumber
		doc["zone"], doc["operationType"] = self.place(), "UPGRADE_NODES"
		if failed {
			doc["error"], doc["statusMessage"] = object{"code": 13, "message": cause}, cause
		}
	} else {
		doc["kind"], doc["operationType"] = "compute#operation", op.call
		if failed {
			doc["error"] = object{"errors": []any{object{"code": "INVALID_USAGE", "message": cause}}}
			doc["httpErrorStatusCode"], doc["httpErrorMessage"] = http.StatusBadRequest, "BAD REQUEST"
		}
	}
	doc["selfLink"], doc["targetLink"] = self.selfLink(), on.selfLink()
	return doc
}

func (s *Server) readManager(t target) (object, *apiError) {
	for _, res := range s.resources {
		if slices.ContainsFunc(list(res.doc["instanceGroupUrls"]), func(url any) bool { return strings.HasSuffix(text(url), "/"+t.name()) }) {
			return object{"kind": "compute#instanceGroupManager", "name": t.id, "selfLink": t.selfLink(), "targetSize": res.size}, nil
		}
	}
	return nil, notFound(t)
}
