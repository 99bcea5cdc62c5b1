package loadbalancer

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/gcpupdate/gcpupdate"
)

// A Result says what a Client did.
type Result struct {
	// Done are the steps that ended well, in the order in which they did. It is empty if there was nothing to do.
	Done []Step
	// Warnings are those of the plan and of its steps.
	Warnings []gcpupdate.Warning
	// Record is the one to store, whether the call failed or not. It is nil if the Builder keeps none.
	Record *Record
	// Undo takes back what the call did, or may have done before it failed. It is for [Client.Undo].
	Undo *Record
}

// An ApplyError says how far a Client got. Reconcile finishes the rest.
type ApplyError struct {
	// Done are the steps that ended well, and Skipped those that never started.
	Done, Skipped []Step
	Failed        []*StepError
}

// Error returns each failure, and the steps that were done and skipped.
func (e *ApplyError) Error() string {
	return fmt.Sprintf("%s\ndone: %s\nnot started: %s", brief(e.Failed, "\n"), brief(e.Done, ", "), brief(e.Skipped, ", "))
}

func brief[T any](items []T, separator string) string {
	const shown = 20
	var words []string
	for _, item := range items[:min(len(items), shown)] {
		words = append(words, fmt.Sprint(item))
	}
	if len(items) > shown {
		words = append(words, fmt.Sprintf("and %d more", len(items)-shown))
	}
	return cmp.Or(strings.Join(words, separator), "nothing")
}

// Unwrap returns the failures.
func (e *ApplyError) Unwrap() (errs []error) {
	for _, err := range e.Failed {
		errs = append(errs, err)
	}
	return errs
}

// A StepError is the failure of one step. That of a write holds a [*gcpupdate.ApplyError].
type StepError struct {
	Step Step
	Err  error
}

// Error returns the step and the cause.
func (e *StepError) Error() string { return fmt.Sprintf("%s: %v", e.Step, e.Err) }

// Unwrap returns the cause.
func (e *StepError) Unwrap() error { return e.Err }
