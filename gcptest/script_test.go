package gcptest

import (
	"bytes"
	"cmp"
	"fmt"
	"net/http"
	"strings"
	"testing"
)

const (
	global   = "projects/demo/global"
	regional = "projects/demo/regions/us-central1"
	location = "projects/demo/locations/us-central1"
	pools    = location + "/clusters/prod/nodePools"
	service  = global + "/backendServices/web"
	urlMap   = global + "/urlMaps/edge"
	pool     = pools + "/web"
)

// seeded returns a server with a service, a map that uses it, a pool, and more, as names and JSON in turn.
func seeded(t *testing.T, more ...string) *Server {
	t.Helper()
	s := NewServer()
	t.Cleanup(s.Close)
	all := append([]string{service, `{}`, urlMap, `{"defaultService": "global/backendServices/web"}`, pool, `{}`}, more...)
	for i := 0; i < len(all); i += 2 {
		if err := s.Put(all[i], all[i+1]); err != nil {
			t.Fatal(err)
		}
	}
	return s
}

// A step is a request, as "METHOD PATH BODY", and what its reply must hold, as JSON in which null means absent.
// OP in the path is the operation that was started last. "finish" polls it to its end, and "release" calls Release.
type step struct {
	request, want string
	fault         Fault
}

func play(t *testing.T, s *Server, steps ...step) {
	t.Helper()
	var op object
	var opLocation string
	for i, st := range steps {
		s.Inject(func(Request) Fault { return st.fault })
		method, rest, _ := strings.Cut(st.request, " ")
		path, body, _ := strings.Cut(rest, " ")
		var reply object
		switch method {
		case "release":
			s.Release()
		case "finish":
			reply = finish(t, s, opLocation, op)
		default:
			_, reply = call(t, s, method, strings.Replace(path, "OP", opLocation+"/operations/"+text(op["name"]), 1), []byte(body))
		}
		if self, _ := parseTarget("/" + strings.TrimPrefix(pathOf(reply["selfLink"]), "v1/")); self.collection == operations {
			op, opLocation = reply, self.location()
		}
		want, err := decode([]byte(cmp.Or(st.want, `{"error": null}`)))
		if err != nil {
			t.Fatal(err)
		}
		if !holds(reply, want) {
			t.Fatalf("step %d, %s:\ngot  %s\nwant %s", i, st.request, encode(reply), encode(want))
		}
	}
}

// holds reports whether got is want, but for members that want does not name.
func holds(got, want any) bool {
	switch want := want.(type) {
	case object:
		doc, ok := got.(object)
		for key, member := range want {
			ok = ok && holds(doc[key], member)
		}
		return ok
	case []any:
		ok := len(list(got)) == len(want)
		for i, item := range want {
			ok = ok && holds(list(got)[i], item)
		}
		return ok
	}
	return bytes.Equal(encode(got), encode(want))
}

// refusal returns the part of an error that a step wants. Without a message, any will do.
func refusal(code int, reason string, message ...string) string {
	cause := object{"reason": reason}
	if message != nil {
		cause["message"] = strings.Join(message, "")
	}
	return fmt.Sprintf(`{"error": {"code": %d, "errors": [%s]}}`, code, encode(cause))
}

// call makes one request, and returns its status and reply.
func call(t *testing.T, s *Server, method, path string, body []byte) (int, object) {
	t.Helper()
	req, err := http.NewRequestWithContext(t.Context(), method, s.http.URL+"/"+path, bytes.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	resp, err := s.http.Client().Do(req)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	var reply bytes.Buffer
	if _, err := reply.ReadFrom(resp.Body); err != nil {
		t.Fatal(err)
	}
	doc, err := decode(reply.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	return resp.StatusCode, doc
}

// send makes a write, and waits for it.
func send(t *testing.T, s *Server, method, path string, body object) {
	t.Helper()
	status, op := call(t, s, method, path, encode(body))
	if status != http.StatusOK {
		t.Fatalf("%s %s: %d %s", method, path, status, encode(op))
	}
	target, _ := parseTarget("/" + path)
	finish(t, s, target.location(), op)
}

// finish polls an operation until it is done, and returns it.
func finish(t *testing.T, s *Server, location string, op object) object {
	t.Helper()
	for range looksNeeded {
		_, op = call(t, s, http.MethodGet, location+"/operations/"+text(op["name"]), nil)
	}
	if op["status"] != "DONE" {
		t.Fatalf("the operation is not done: %s", encode(op))
	}
	return op
}
