// Package api holds what Google's APIs have in common: the connection, the form
// of an error, and the [Driver] that says how one API differs from the next.
package api

import (
	"context"
	"encoding/json"
	"strings"

	"google.golang.org/api/googleapi"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/link"
)

// A Driver knows one API: its names, locks, routes, operations and errors. It has no state.
type Driver interface {
	Home() Home
	// ParseName reads the self link or the path of an item of a collection. A host in it is never dialled.
	ParseName(collection, name string) (link.Name, error)
	// ParseOperation does the same for an operation.
	ParseOperation(name string) (link.Name, error)
	// ParseParent does the same for what holds a collection. The name that it returns has no ID.
	ParseParent(collection, parent string) (link.Name, error)
	// IdentityFields names the fields that tell a resource from a later one of the same name.
	IdentityFields() []string
	// PagePath returns the path and the query that list a page of a collection. The first has no token.
	PagePath(collection link.Name, token string) string
	// DecodePage reads the reply to that.
	DecodePage(collection link.Name, reply []byte) (Page, error)
	// LockField names the field in which a resource has its lock, if it has one.
	LockField() string
	// Method returns the way to make a call on a resource.
	Method(call gcpupdate.Call, name link.Name) Method
	// Classify gives the meaning of an error that is particular to the API, or else Final.
	Classify(*googleapi.Error) Fault
	// DecodeOperation reads the reply to a write, or to a look at its operation.
	DecodeOperation(reply []byte) (*Operation, error)
	// WaitPath returns the path of a POST that answers when an operation ends, or "" if the API has none.
	WaitPath(operation string) string
	// Activity finds the operations that bear on a resource. The refusal is the text of the error that prompts the search.
	Activity(ctx context.Context, read Reader, name link.Name, refusal string) (Activity, error)
	// Running returns the operations of a location that have not ended.
	Running(ctx context.Context, read Reader, location string) (Running, error)
}

// A Reader decodes what a GET of a path returns into v.
type Reader func(ctx context.Context, path string, v any) error

// A Method is the route of a call, and what the server guarantees for it.
type Method struct {
	Verb, Path string
	// RequestID names the query parameter under which the server answers a repeat
	// with the first request's operation. It is empty if a repeat would run again.
	RequestID string
	// Creates says that the resource must not exist yet.
	Creates bool
	// SendsLock says that the body holds the resource's lock, if it has one, and that a stale one is refused.
	SendsLock bool
	// MovesLock says that the lock changes whenever the fields that the call writes do.
	MovesLock bool
}

// A Page is a part of a list.
type Page struct {
	Items []json.RawMessage
	// Next is the token of the next page, if there is one.
	Next string
	// Gaps says, in the server's words, what the list lacks.
	Gaps []string
}

// An Operation is the work that a write has started.
type Operation struct {
	// ID is the last segment of its name.
	ID   string
	Done bool
	// Status is a word such as RUNNING, and Detail is free text on how far it is.
	Status, Detail string
	Warnings       []string
	// Failure is why an operation that is done has failed, or nil.
	Failure *googleapi.Error
	// Fault is the meaning of Failure. It is Final if the operation may have changed anything.
	Fault Fault
}

// Activity is what goes on around a resource. Each operation may be nil.
type Activity struct {
	// Latest is the operation that runs on the resource, or else the last that did.
	Latest *Operation
	// Obstacle is the running operation that is most likely to be in the way of a write.
	Obstacle *Operation
	// Certain says that no write can pass before Obstacle ends.
	Certain bool
}

// Running holds the operations of one location that have not ended, by their target.
type Running map[string][]*Operation

// Add takes in an operation, unless it is done.
func (r Running) Add(targetLink string, op *Operation) {
	if key := withinLocation(targetLink); !op.Done {
		r[key] = append(r[key], op)
	}
}

// On returns those of a resource.
func (r Running) On(name link.Name) []*Operation { return r[withinLocation(name.String())] }

// withinLocation cuts off the project and the location, which an operation spells in its own way.
func withinLocation(target string) string {
	_, rest := link.Split(target)
	scope, rest, _ := strings.Cut(rest, "/")
	if scope != "global" {
		_, rest, _ = strings.Cut(rest, "/")
	}
	return rest
}
