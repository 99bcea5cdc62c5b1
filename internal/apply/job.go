package apply

import (
	"cmp"
	"context"
	"fmt"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/api"
	"github.com/gcpupdate/gcpupdate/internal/engine"
	"github.com/gcpupdate/gcpupdate/internal/plan"
)

// A job is a session that knows its resource's type.
type job[R, S, B any] struct {
	Session
	client Client[R, S, B]
	// state, its lock and latest are of the latest read. State is nil once a write may have outdated it.
	state  *R
	lock   string
	latest *engine.Read
	// first is the state of the first plan.
	first  *R
	result gcpupdate.Result
}

func (j *job[R, S, B]) read(ctx context.Context) error {
	response, err := j.fetch(ctx, j.driver, j.name.String())
	if api.FaultOf(err) == api.Missing {
		j.state, j.lock, j.latest = nil, "", nil
		return fmt.Errorf("%w: %w", gcpupdate.ErrNotFound, err)
	}
	if err == nil {
		err = j.decode(response)
	}
	if err != nil {
		return fmt.Errorf("reading %s: %w", j.name, err)
	}
	return nil
}

func (j *job[R, S, B]) decode(response []byte) error {
	read, err := j.client.Resource.Read(response)
	if err != nil {
		return err
	}
	if read.SelfLink == "" {
		return fmt.Errorf("%w: it has no selfLink", api.ErrForeign)
	}
	j.state, j.latest = read.State.(*R), read
	_, j.lock = j.client.Resource.Identity(j.state)
	return nil
}

// plan builds on the latest read.
func (j *job[R, S, B]) plan(ctx context.Context, desired *S) (*plan.Plan, error) {
	j.first = cmp.Or(j.first, j.state)
	in := Inputs[R, S, B]{Builder: j.builder(), Desired: desired, First: j.first, Current: j.state}
	if prepare := j.client.Hooks.Prepare; prepare != nil && desired != nil {
		if err := prepare(ctx, &j.Session, &in); err != nil {
			return nil, err
		}
	}
	return j.client.Build(in.Builder, j.latest, in.Desired)
}

// compare says how some fields of a plan stand in the latest read.
func (j *job[R, S, B]) compare(ctx context.Context, p *plan.Plan, fields []string) (plan.Standing, error) {
	if compare := j.client.Hooks.Compare; compare != nil {
		return compare(ctx, &j.Session, p, j.state, fields)
	}
	return p.Compare(j.state, fields), nil
}

func (j *job[R, S, B]) apply(ctx context.Context, p *plan.Plan) *gcpupdate.ApplyError {
	if len(j.result.Done) == 0 {
		j.result.Warnings = nil // Those of a plan that came to nothing no longer hold.
	}
	j.warn(p.Warnings()...)
	var written []string
	changes, done := p.Changes(), make(plan.Taken, len(p.Steps))
	for i := range p.Steps {
		s := j.step(p, i)
		if err := s.run(ctx); err != nil {
			unsure := -1
			if s.mayHaveWritten(ctx, err) {
				unsure = i
			}
			j.account(p, done, unsure)
			return s.failed(err)
		}
		if s.operation == "" { // Another writer has done it.
			continue
		}
		written, done[i] = append(written, s.fields...), true
		j.result.Done = append(j.result.Done, j.request)
		j.result.Operations = append(j.result.Operations, s.operation)
		for _, c := range changes {
			if s.makes(c) {
				j.result.Changes = append(j.result.Changes, c)
			}
		}
	}
	j.account(p, done, -1)
	// The requests have succeeded, so a read that fails is no failure of the call.
	if err := j.verify(ctx, p, written); err != nil {
		j.warn(gcpupdate.Warning{Detail: "the requests succeeded, but their effect could not be checked: " + err.Error()})
	}
	return nil
}

// verify reads once more, and warns of each field that is not as it was written.
func (j *job[R, S, B]) verify(ctx context.Context, p *plan.Plan, fields []string) error {
	if len(fields) == 0 || p.Deletes != nil {
		return nil
	}
	j.request, fields = gcpupdate.Request{}, p.Checkable(fields, j.result.Changes)
	if err := j.read(ctx); err != nil {
		return err
	}
	if all, err := j.compare(ctx, p, fields); err != nil || all.AsAfter {
		return err
	}
	for _, field := range fields {
		switch one, err := j.compare(ctx, p, []string{field}); {
		case err != nil:
			return err
		case one.AsAfter:
		case one.AsBefore:
			j.warn(gcpupdate.Warning{Path: field, Detail: "did not take: the server accepted the request, but still shows the old value"})
		default:
			j.warn(gcpupdate.Warning{Path: field, Detail: "is not as it was sent: the server has adjusted it, or another writer has changed it since"})
		}
	}
	return nil
}

// warn adds the warnings that the result lacks, since a new plan repeats those of the last.
func (j *job[R, S, B]) warn(warnings ...gcpupdate.Warning) {
	known := make(map[gcpupdate.Warning]bool, len(j.result.Warnings))
	for _, w := range j.result.Warnings {
		known[w] = true
	}
	for _, w := range warnings {
		if !known[w] {
			j.result.Warnings = append(j.result.Warnings, w)
		}
	}
}
