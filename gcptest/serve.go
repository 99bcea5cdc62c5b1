package gcptest

import (
	"encoding/json"
	"io"
	"net/http"
)

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path == batchPath {
		s.serveBatch(w, r)
		return
	}
	s.serveOne(w, r)
}

func (s *Server) serveOne(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return
	}
	t, known := parseTarget(r.URL.Path)
	received := Request{t.call(r.Method), t.name(), body}
	s.mu.Lock()
	s.requests = append(s.requests, received)
	t, choose := s.resolve(t), s.inject
	s.mu.Unlock()

	fault := NoFault
	if choose != nil {
		fault = choose(received)
	}
	var reply object
	var failure *apiError
	switch handler := s.route(t, received.Call); {
	case fault == DropRequest:
	case !known || handler == nil:
		failure = unimplemented(r.Method + " " + r.URL.EscapedPath())
	case fault == Unavailable || fault == RateLimited || fault == Busy:
		failure = t.faultError(fault)
	default:
		reply, failure = s.handle(r.Context(), handler, request{target: t, call: received.Call, query: r.URL.Query(), fault: fault}, body)
	}
	if fault == DropRequest || fault == DropReply {
		panic(http.ErrAbortHandler)
	}
	respond(w, t, reply, failure)
}

func respond(w http.ResponseWriter, t target, reply object, failure *apiError) {
	w.Header().Set("Content-Type", "application/json; charset=UTF-8")
	if failure != nil {
		w.WriteHeader(failure.code)
		reply = failure.body(t)
	}
	_ = json.NewEncoder(w).Encode(reply) // A client that has gone needs no reply.
}
