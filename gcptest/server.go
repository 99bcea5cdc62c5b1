// Package gcptest lets a test catch the update that resets a field, before
// production does. Its [Server] is an in-process fake of the health check,
// backend service, URL map and node pool APIs, for Google's clients and for this module's.
//
// It behaves as Google's documentation and recorded traffic show: PUT resets what
// it leaves out, PATCH merges, defaults fill in, links expand, GKE replaces
// blocks whole, and fingerprints and etags go stale. A write takes effect when
// its operation ends, which is at the third request that looks at the operation
// or its resource, or at the first wait for it.
// Until then the resource is busy.
//
// The server works on JSON and shares no rule with the builders. It keeps members
// that it does not know, and checks only the commonest mistakes. It refuses to
// delete what is in use, and after [Server.CheckLinks] to link to what is not there.
// A method that it does not serve gets a 501.
package gcptest

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"time"

	"google.golang.org/api/option"
)

// A Server is a fake of Compute Engine and GKE on a loopback port. It is safe for concurrent use.
type Server struct {
	http *httptest.Server
	// stop ends the requests that wait.
	stop context.CancelFunc

	mu         sync.Mutex
	resources  map[string]*stored
	operations map[string]*operation
	requestIDs map[string]*operation
	requests   []Request
	serial     int
	// users holds, for the path of each link, the resources that have it, by name.
	users                      map[string]map[string]*stored
	projectIDs, projectNumbers map[string]string

	inject        func(Request) Fault
	health        map[string]report
	operationTime time.Duration
	checksLinks   bool
}

// stored is a resource, with what its GET does not show.
type stored struct {
	target
	// doc is nil while the resource is being created, and once it is deleted. It is replaced, never changed.
	doc            object
	running        *operation
	size, rollouts int
	// uses holds the paths under which Server.users lists the resource.
	uses []string
	// beforeUpgrade is the pool as it was before an upgrade that was cancelled or failed.
	beforeUpgrade object
}

// A Request is a call that the server received.
type Request struct {
	// Call is the API's method, such as "get", "patch", "update" or "operations.get".
	Call string
	// Name is the path of the resource or operation. For an insert or a create it is that of the collection.
	Name string
	Body []byte
}

// A Fault is a way for a request to fail.
type Fault int

// The faults. Those that need an operation leave a read alone.
const (
	NoFault       Fault = iota
	Unavailable         // 503, and nothing happens.
	RateLimited         // 403 rateLimitExceeded, or from GKE 429.
	Busy                // 400 resourceNotReady, or from GKE failedPrecondition.
	DropRequest         // The connection closes, and nothing happens.
	DropReply           // The request takes effect, and then the connection closes.
	FailOperation       // The operation starts, fails, and changes nothing.
	FailHalfway         // As FailOperation, but a pool's create or delete leaves it in ERROR, and its upgrade half done.
	HoldOperation       // The operation runs until [Server.Release] or a cancel. A blue-green upgrade soaks.
	Unreachable         // An aggregatedList reaches no region: it says so under returnPartialSuccess, and is a 503 without.
)

// NewServer starts a server that holds no resources. Close it when you are done.
func NewServer() *Server {
	ctx, stop := context.WithCancel(context.Background())
	s := &Server{
		stop: stop, resources: map[string]*stored{}, operations: map[string]*operation{}, requestIDs: map[string]*operation{},
		users: map[string]map[string]*stored{}, health: map[string]report{},
		projectIDs: map[string]string{}, projectNumbers: map[string]string{},
	}
	s.http = httptest.NewUnstartedServer(http.HandlerFunc(s.serve))
	s.http.Config.BaseContext = func(net.Listener) context.Context { return ctx }
	s.http.Start()
	return s
}

// Close stops the server.
func (s *Server) Close() {
	s.stop()
	s.http.Close()
}

// URL returns the server's address, such as "http://127.0.0.1:4321", for a client that takes no Options.
func (s *Server) URL() string { return s.http.URL }

// Options returns the options that point a client at the server, without credentials.
func (s *Server) Options() []option.ClientOption {
	return []option.ClientOption{option.WithEndpoint(s.http.URL + "/"), option.WithoutAuthentication()}
}

// Put stores a resource from its JSON, under a path that starts with "projects/".
// It fills in defaults as a create does, unless the JSON has a selfLink, which
// marks it as a GET response. The fingerprint or etag is always a new one.
func (s *Server) Put(name, resource string) error {
	t, ok := parseTarget("/" + name)
	if !ok || t.id == "" || t.verb != "" || !t.kind.isStored() {
		return fmt.Errorf("gcptest: %q names no resource of a kind that the server stores", name)
	}
	doc, err := decode([]byte(resource))
	if err != nil {
		return fmt.Errorf("gcptest: %s: %w", name, err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if t = s.resolve(t); doc["selfLink"] == nil {
		doc = t.kind.created(t, doc)
	}
	r := s.resources[t.name()]
	if r == nil {
		r = &stored{target: t}
	}
	r.size = int(number(doc["initialNodeCount"]))
	s.store(r, doc)
	return nil
}

// Get returns the JSON of a resource as it stands, or nil. It counts as no request.
func (s *Server) Get(name string) []byte {
	if r := s.find(name); r.doc != nil {
		return encode(r.doc)
	}
	return nil
}

// Rollouts returns how often the nodes of a pool have been recreated.
func (s *Server) Rollouts(name string) int { return s.find(name).rollouts }

func (s *Server) find(name string) stored {
	s.mu.Lock()
	defer s.mu.Unlock()
	t, _ := parseTarget("/" + name)
	res := s.resources[s.resolve(t).name()]
	if res == nil {
		return stored{}
	}
	found := *res
	found.doc = s.withUsedBy(res)
	return found
}

// Requests returns the requests so far, in order, including those that failed.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	requests := slices.Clone(s.requests)
	for i := range requests {
		requests[i].Body = bytes.Clone(requests[i].Body)
	}
	return requests
}

// Inject makes the server ask choose what becomes of each request. Nil turns that
// off. Choose may run on several goroutines at once, and may call Put to play another writer.
func (s *Server) Inject(choose func(Request) Fault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.inject = choose
}
