package gcpupdate

import (
	"log/slog"
	"time"
)

// Options tune how a Client retries, waits and reports. The zero value is ready for use.
type Options struct {
	// Attempts bounds the tries of a request that meets rate limits, server
	// errors or dropped connections. A request that only has to wait for another
	// writer gets eight times as many. The default is 10.
	Attempts int
	// Pause is the longest first pause between tries, and between polls of an
	// operation. Each pause is from half of its ceiling to all of it, and the
	// ceiling doubles up to 50 times this. After a rate limit it goes from 10 to
	// 300 times this, so that the defaults outlast a quota's minute. The default is 100 ms.
	Pause time.Duration
	// Progress, if set, is called with each event on the caller's goroutine.
	Progress func(Event)
	// Logger, if set, logs each event.
	Logger *slog.Logger
}

// A Stage is the kind of an [Event].
type Stage string

// The stages.
const (
	Started    Stage = "started"    // The server accepted a request.
	Waiting    Stage = "waiting"    // Its operation, or one in its way, is still running.
	Finished   Stage = "finished"   // Its operation succeeded.
	Warned     Stage = "warned"     // An operation ended with a warning.
	Retrying   Stage = "retrying"   // A call failed and will be tried again.
	Replanning Stage = "replanning" // Another writer came first.
)

// An Event is a step in the work of a Client.
type Event struct {
	Stage Stage
	// Name is the resource's path, which starts with "projects/".
	Name string
	// Request is the request under way, if there is one.
	Request Request
	// Operation is the operation's path, once there is one.
	Operation string
	// Detail is the server's word on a running operation, its warning, or the cause of a retry.
	Detail string
}

// A Result says what a Client did.
type Result struct {
	// Done are the requests that took effect, in order. It is empty if there was nothing to do.
	Done []Request
	// Operations holds the path of the operation of each request in Done.
	Operations []string
	// Changes are the changes that those requests made.
	Changes []Change
	// Warnings are those of the plan and of its operations, and name each field
	// that a last read did not find as it was sent.
	Warnings []Warning
	// Record is the one to store, whether the call failed or not. It is nil if the Builder keeps none.
	Record *Record
	// Undo takes back what the call did, or may have done before it failed. It is for a Client's Undo.
	Undo *Record
}
