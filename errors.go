package gcpupdate

import (
	"errors"
	"fmt"
	"strings"
)

// The kinds of error, for [errors.Is].
var (
	// ErrInvalid is a malformed input, or a change that the server would refuse.
	ErrInvalid = errors.New("invalid")
	// ErrImmutable is a change that only a new resource can have.
	ErrImmutable = errors.New("immutable")
	// ErrAmbiguous means that the plan depends on a zero that was lost when the
	// current state was decoded. fieldmask.Unmarshal and the Clients keep zeros.
	ErrAmbiguous = errors.New("ambiguous")
	// ErrUnsafe is a valid change that the Builder's options do not allow.
	ErrUnsafe = errors.New("unsafe")
	// ErrConflict means that the resource changed after the plan was built.
	ErrConflict = errors.New("the resource changed after the plan was built")
	// ErrNotFound means that the resource does not exist.
	ErrNotFound = errors.New("the resource does not exist")
	// ErrExists means that the resource to create is there already.
	ErrExists = errors.New("the resource exists already")
	// ErrBusy means that another operation is in the way. Plan again later.
	ErrBusy = errors.New("another operation is in the way")
	// ErrInUse means that a resource cannot be deleted while another names it. The error's text says which, if the server does.
	ErrInUse = errors.New("the resource is in use")
)

// A FieldError is a problem with one field.
type FieldError struct {
	// Kind is ErrInvalid, ErrImmutable, ErrAmbiguous or ErrUnsafe.
	Kind error
	// Path is written like [Change.Path]. It is empty for the input as a whole.
	Path string
	// Detail says what is wrong and what to do.
	Detail string
}

// Error returns the path and the detail.
func (e *FieldError) Error() string { return located(e.Path, e.Detail) }

// Unwrap returns the kind.
func (e *FieldError) Unwrap() error { return e.Kind }

// Errors holds all the problems that a call found.
type Errors []*FieldError

// Error returns the first twenty problems, one to a line.
func (e Errors) Error() string {
	const shown = 20
	var lines []string
	for _, err := range e[:min(len(e), shown)] {
		lines = append(lines, err.Error())
	}
	if len(e) > shown {
		lines = append(lines, fmt.Sprintf("and %d more", len(e)-shown))
	}
	return strings.Join(lines, "\n")
}

// Unwrap returns the problems.
func (e Errors) Unwrap() []error {
	errs := make([]error, len(e))
	for i, err := range e {
		errs[i] = err
	}
	return errs
}

// An ApplyError says how far a Client got. Reconcile finishes the rest.
type ApplyError struct {
	// Done are the requests that took effect, in order.
	Done []Request
	// Failed is the request that failed, or whose outcome is unknown.
	Failed Request
	// Operation names the operation of Failed, if it began. When the context
	// ended, that operation may still be running.
	Operation string
	Err       error
}

// Error returns the failed request, its cause and the requests that were done.
func (e *ApplyError) Error() string {
	name := func(r Request) string { return strings.TrimSuffix(fmt.Sprintf("%s %v", r.Call, r.Fields), " []") }
	done := make([]string, len(e.Done))
	for i, r := range e.Done {
		done[i] = name(r)
	}
	if len(done) == 0 {
		done = []string{"nothing"}
	}
	return fmt.Sprintf("%s: %v (done before it: %s)", name(e.Failed), e.Err, strings.Join(done, ", "))
}

// Unwrap returns the cause.
func (e *ApplyError) Unwrap() error { return e.Err }

func located(path, detail string) string {
	if path == "" {
		return detail
	}
	return path + ": " + detail
}
