package gcptest

import (
	"context"
	"encoding/base64"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
)

// A request is a Request as the server works on it.
type request struct {
	target
	call  string
	query url.Values
	body  object
	fault Fault
}

// A handler serves a method. The server is locked meanwhile.
type handler func(request) (object, *apiError)

// route returns the handler of a method, or nil if the server does not serve it.
func (s *Server) route(t target, call string) handler {
	switch call {
	case "operations.get":
		return s.getOperation
	case "operations.wait":
		return onlyIf(!t.isGKE(), s.getOperation)
	case "operations.cancel":
		return onlyIf(t.isGKE(), s.cancelOperation)
	case "operations.list":
		return s.listOperations
	case "clusters.get":
		return onlyIf(t.isGKE(), s.getCluster)
	case "clusters.update":
		return onlyIf(t.isGKE(), s.updateCluster)
	case "serverConfig.get":
		return onlyIf(t.isGKE(), getServerConfig)
	case "instanceGroupManagers.get":
		return s.getManager
	}
	if !t.kind.serves(call) {
		return nil
	}
	switch call {
	case "get":
		return s.get
	case "list":
		return s.list
	case "aggregatedList":
		return s.aggregatedList
	case "insert", "create":
		return s.create
	case "setEdgeSecurityPolicy":
		return onlyIf(t.scope == "global", s.change)
	case "getHealth":
		return s.getHealth
	case "validate":
		return s.validateMap
	case "completeUpgrade":
		return s.completeUpgrade
	}
	return s.change
}

func onlyIf(served bool, h handler) handler {
	if served {
		return h
	}
	return nil
}

func (s *Server) handle(ctx context.Context, serve handler, r request, body []byte) (object, *apiError) {
	if r.call == "operations.wait" {
		s.await(ctx, r.target)
	}
	r.body = object{}
	if len(body) > 0 {
		var err error
		if r.body, err = decode(body); err != nil {
			return nil, invalid(r.target, "Invalid JSON payload received: %v", err)
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if op := s.requestIDs[r.query.Get("requestId")]; op != nil {
		return op.doc(), nil
	}
	return serve(r)
}

// lookAt returns a resource, having brought its operation a step nearer to its end.
func (s *Server) lookAt(t target) *stored {
	res := s.resources[t.name()]
	if res == nil {
		return &stored{target: t}
	}
	s.look(res.running)
	return res
}

func (s *Server) get(r request) (object, *apiError) {
	if doc := s.show(s.lookAt(r.target)); doc != nil {
		return doc, nil
	}
	return nil, notFound(r.target)
}

// show returns a resource as a GET does, or nil.
func (s *Server) show(res *stored) object {
	if res.isGKE() {
		return showPool(res)
	}
	return s.withUsedBy(res)
}

func (s *Server) create(r request) (object, *apiError) {
	if r.isGKE() {
		r.body = child(r.body, "nodePool")
	}
	if r.id = text(r.body["name"]); r.id == "" {
		return nil, invalid(r.target, "Required field 'resource.name' not specified")
	}
	res := s.lookAt(r.target)
	if res.doc != nil || res.running != nil {
		return nil, &apiError{http.StatusConflict, "alreadyExists", fmt.Sprintf("The resource '%s' already exists", r.name())}
	}
	return s.write(r, res)
}

func (s *Server) change(r request) (object, *apiError) {
	res := s.lookAt(r.target)
	switch {
	case s.show(res) == nil:
		return nil, notFound(r.target)
	case res.running != nil:
		return nil, r.faultError(Busy)
	}
	return s.write(r, res)
}

func (s *Server) write(r request, res *stored) (object, *apiError) {
	e, err := s.effectOf(r, res)
	if err != nil {
		return nil, err
	}
	return s.start(r, res, e).doc(), nil
}

func (s *Server) effectOf(r request, res *stored) (effect, *apiError) {
	switch r.call {
	case "delete":
		return s.deleted(res)
	case "rollback":
		return rolledBack(res), nil
	}
	e, err := r.kind.write(r.target, r.call, res.doc, r.body)
	if err != nil || !s.checksLinks {
		return e, err
	}
	if err := s.danglingLink(r.target, e.doc); err != nil {
		return e, err
	}
	if failures := failedTests(r.target, e.doc); failures != nil {
		return e, invalid(r.target, "Invalid value for field 'urlMap.tests': ''. %s", failures[0].message)
	}
	return e, nil
}

// store replaces a resource, under a new fingerprint or etag. A nil doc deletes it.
func (s *Server) store(res *stored, doc object) {
	s.serial++
	switch {
	case doc == nil:
	case res.isGKE():
		doc = with(doc, "etag", etag(s.serial))
	default:
		doc = maps.Clone(doc)
		fill(doc, object{"id": res.doc["id"]})
		fill(doc, object{"id": strconv.FormatInt(1e18+int64(s.serial), 10)})
		if res.kind.lock != "" {
			doc[res.kind.lock] = base64.StdEncoding.EncodeToString(fmt.Appendf(nil, "%08d", s.serial))
		}
	}
	res.doc, s.resources[res.name()] = doc, res
	s.relink(res)
}

func etag(serial int) string { return fmt.Sprintf("00000000-0000-4000-8000-%012d", serial) }

func (s *Server) getManager(r request) (object, *apiError) {
	for _, res := range s.resources {
		if slices.ContainsFunc(list(res.doc["instanceGroupUrls"]), func(link any) bool { return pathOf(link) == r.name() }) {
			return object{"kind": "compute#instanceGroupManager", "name": r.id, "selfLink": r.selfLink(), "targetSize": res.size}, nil
		}
	}
	return nil, notFound(r.target)
}
