// Package script plays a server from a list of exchanges. It opens no socket, so
// under testing/synctest a client's pauses take no time.
package script

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"google.golang.org/api/option"
)

// A Reply is what the server does with a request.
type Reply struct {
	// Status is 200 unless it is set.
	Status int
	Header http.Header
	Body   string
	// Err, if set, ends the call without a response.
	Err error
	// After is how long the server takes.
	After time.Duration
}

// Refusal returns an error in the form of Google's APIs.
func Refusal(status int, reason, message string) Reply {
	quoted, _ := json.Marshal(message) // A string cannot fail.
	return Reply{Status: status, Body: fmt.Sprintf(`{"error": {"code": %d, "message": %s, "errors": [{"reason": %q, "message": %[2]s}]}}`, status, quoted, reason)}
}

// An Exchange is a request that must come, and its reply.
type Exchange struct {
	// Want is the verb and the end of the path, as in "GET /web".
	Want string
	Reply
}

// A Server fails its test on a request that is out of turn, and on an exchange that is left over.
type Server struct {
	// Requests and Bodies are what it has received.
	Requests []*http.Request
	Bodies   []string

	t         *testing.T
	exchanges []Exchange
}

// New returns a server for one goroutine.
func New(t *testing.T, exchanges ...Exchange) *Server {
	s := &Server{t: t, exchanges: exchanges}
	t.Cleanup(func() {
		if next := len(s.Requests); next < len(exchanges) {
			t.Errorf("request %d, %s, never came", next+1, exchanges[next].Want)
		}
	})
	return s
}

// Options point a client at the server.
func (s *Server) Options() []option.ClientOption {
	return []option.ClientOption{option.WithEndpoint("http://127.0.0.1:1/"), option.WithoutAuthentication(), option.WithHTTPClient(&http.Client{Transport: s})}
}

// RoundTrip plays the next exchange.
func (s *Server) RoundTrip(r *http.Request) (*http.Response, error) {
	var body strings.Builder
	if r.Body != nil {
		_, _ = io.Copy(&body, r.Body) // It is in memory.
	}
	turn := len(s.Requests)
	s.Requests, s.Bodies = append(s.Requests, r), append(s.Bodies, body.String())
	if turn >= len(s.exchanges) {
		s.t.Fatalf("request %d, %s %s, is one too many", turn+1, r.Method, r.URL.Path)
	}
	e := s.exchanges[turn]
	if verb, end, _ := strings.Cut(e.Want, " "); r.Method != verb || !strings.HasSuffix(r.URL.Path, end) {
		s.t.Fatalf("request %d is %s %s, want %s", turn+1, r.Method, r.URL.Path, e.Want)
	}
	if e.After > 0 {
		select {
		case <-r.Context().Done():
			return nil, r.Context().Err()
		case <-time.After(e.After):
		}
	}
	if e.Err != nil {
		return nil, e.Err
	}
	return &http.Response{StatusCode: max(e.Status, http.StatusOK), Header: e.Header, Body: io.NopCloser(strings.NewReader(e.Body))}, nil
}
