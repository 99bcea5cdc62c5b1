package gcptest

import (
	"encoding/base64"
	"fmt"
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
	case "operations.get", "operations.wait":
		return s.getOperation
	case "operations.list":
		return s.listOperations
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
	}
	return s.change
}

func (s *Server) handle(serve handler, r request, body []byte) (object, *apiError) {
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
	if res.doc == nil || !res.isGKE() || res.running == nil {
		return res.doc
	}
	if res.running.call == "delete" {
		return with(res.doc, "status", "STOPPING")
	}
	return with(res.doc, "status", "RECONCILING")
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
	case res.doc == nil:
		return nil, notFound(r.target)
	case res.running != nil:
		return nil, r.faultError(Busy)
	case r.call == "delete":
		return s.start(r, res, effect{}), nil
	}
	return s.write(r, res)
}

func (s *Server) write(r request, res *stored) (object, *apiError) {
	e, err := r.kind.write(r.target, r.call, res.doc, r.body)
	if err != nil {
		return nil, err
	}
	return s.start(r, res, e), nil
}

// store replaces a resource, under a new fingerprint or etag. A nil doc deletes it.
func (s *Server) store(res *stored, doc object) {
	s.serial++
	if res.doc = doc; doc == nil {
		delete(s.resources, res.name())
		return
	}
	s.resources[res.name()] = res
	if res.isGKE() {
		res.doc = with(doc, res.kind.lock, fmt.Sprintf("00000000-0000-4000-8000-%012d", s.serial))
		return
	}
	if doc["id"] == nil {
		res.doc = with(res.doc, "id", strconv.FormatInt(1e18+int64(s.serial), 10))
	}
	if res.kind.lock != "" {
		res.doc = with(res.doc, res.kind.lock, base64.StdEncoding.EncodeToString(fmt.Appendf(nil, "%08d", s.serial)))
	}
}

func (s *Server) getManager(r request) (object, *apiError) {
	for _, res := range s.resources {
		if slices.ContainsFunc(list(res.doc["instanceGroupUrls"]), func(link any) bool { return pathOf(link) == r.name() }) {
			return object{"kind": "compute#instanceGroupManager", "name": r.id, "selfLink": r.selfLink(), "targetSize": res.size}, nil
		}
	}
	return nil, notFound(r.target)
}
