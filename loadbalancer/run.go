package loadbalancer

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gcpupdate/gcpupdate"
)

// A run is one call of a Client, which may take several plans. Only the caller's goroutine touches it.
type run struct {
	*journal
	client   *Client
	done     []Step
	warnings []gcpupdate.Warning
	warned   map[gcpupdate.Warning]bool
	// waited holds the waits that have passed, so that a new plan need not repeat them.
	waited map[Step]bool
}

func (c *Client) newRun() *run {
	return &run{journal: newJournal(c.builder.Record), client: c, warned: map[gcpupdate.Warning]bool{}, waited: map[Step]bool{}}
}

func (r *run) result() Result {
	return Result{Done: r.done, Warnings: r.warnings, Record: r.record(), Undo: r.undoRecord()}
}

// explain adds what was done to the error of a later plan.
func (r *run) explain(err error) error {
	if len(r.done) == 0 {
		return err
	}
	return fmt.Errorf("planning again after a conflict: %w\ndone: %s", err, brief(r.done, ", "))
}

func (r *run) warn(warnings []gcpupdate.Warning) {
	for _, w := range warnings {
		if !r.warned[w] {
			r.warned[w], r.warnings = true, append(r.warnings, w)
		}
	}
}

// errHalted ends the steps that have not sent anything when a plan gives way to a new one.
var errHalted = errors.New("the plan is outdated")

// apply starts each step when those that it needs are done. With haltOnConflict, a conflict lets only the running writes end.
func (r *run) apply(ctx context.Context, p *Plan, haltOnConflict bool) *ApplyError {
	r.open(p)
	r.warn(p.warnings)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	proceed, halt := context.WithCancelCause(ctx)
	defer halt(nil)
	crew := newCrew(r.client)
	defer crew.dismiss()

	steps := slices.Concat(p.stages...)
	outcomes, running := make(chan outcome, len(steps)), 0
	start := func(s *step) {
		running++
		if s.write == nil && len(s.needs) == 0 && r.waited[s.Step] {
			outcomes <- outcome{step: s}
			return
		}
		record := s.undoes
		if record == nil && p.kept != nil {
			record = r.held[s.Name].Record
		}
		go func() { outcomes <- crew.do(ctx, proceed, s, record) }()
	}
	unmet, dependents := map[*step]int{}, map[*step][]*step{}
	for _, s := range steps {
		for _, first := range s.needs {
			unmet[s], dependents[first.step] = unmet[s]+1, append(dependents[first.step], s)
		}
		if len(s.needs) == 0 {
			start(s)
		}
	}

	failure, ended := new(ApplyError), map[*step]bool{}
	for running > 0 {
		select {
		case report := <-crew.reports:
			report()
		case o := <-outcomes:
			running--
			isUnsent := o.write != nil && o.err != nil && o.result.Undo == nil
			if cancelledLater := isUnsent && ctx.Err() != nil && failure.Failed != nil; cancelledLater || errors.Is(o.err, errHalted) {
				continue
			}
			r.takeIn(o)
			if ended[o.step] = true; o.err != nil {
				failure.Failed = append(failure.Failed, &StepError{o.Step, o.err})
				if haltOnConflict && failure.isOnlyConflicts() {
					halt(errHalted)
				}
				continue
			}
			for _, next := range dependents[o.step] {
				if unmet[next]--; unmet[next] == 0 {
					start(next)
				}
			}
		}
	}
	if failure.Failed == nil {
		return nil
	}
	for _, s := range steps {
		if !ended[s] {
			failure.Skipped = append(failure.Skipped, s.Step)
		}
	}
	failure.Done = slices.Clone(r.done)
	return failure
}

func (r *run) takeIn(o outcome) {
	r.warn(o.resource.located(o.result.Warnings))
	if o.write != nil {
		r.note(o)
		// What was waited for may no longer hold.
		delete(r.waited, Step{Action: AwaitHealth, Name: o.Name})
		if o.before != nil && len(o.result.Done) > 0 {
			for path := range o.before.uses {
				delete(r.waited, Step{Action: AwaitGrace, Name: path})
			}
		}
	}
	isRepeat := o.write == nil && r.waited[o.Step]
	if o.err == nil && !isRepeat {
		r.done = append(r.done, o.Step)
	}
	if o.write == nil {
		r.waited[o.Step] = o.err == nil
	}
}
