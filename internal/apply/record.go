package apply

import (
	"context"
	"errors"
	"slices"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/plan"
)

// Undo takes back what a Record says.
func (c Client[R, S, B]) Undo(ctx context.Context, undo *gcpupdate.Record) (result gcpupdate.Result, err error) {
	contents, kept := plan.ContentsOf(undo), c.record()
	if err := plan.CheckReadable(undo); err != nil {
		return gcpupdate.Result{Record: kept}, err
	}
	if contents == nil || contents.Undo == nil {
		return gcpupdate.Result{Record: kept}, plan.Invalid("", "the Record does not come from Plan.Undo or Result.Undo")
	}
	*c.Record(&c.Builder) = undo
	// No read shows a write that still runs. The caller may lack the right to look for one.
	unseen := c.WaitIdle(ctx, contents.Resource)
	if contents.Undo.Deleted != nil {
		result, err = c.Ensure(ctx, contents.Resource, new(S))
	} else if result, err = c.Reconcile(ctx, contents.Resource, new(S)); contents.Undo.Created != nil && errors.Is(err, gcpupdate.ErrNotFound) {
		err = nil
	}
	if err == nil && unseen != nil && len(result.Done) == 0 {
		result.Warnings = append(result.Warnings, gcpupdate.Warning{Detail: "nothing was there to undo, but a write may still be running: " + unseen.Error()})
	}
	// The owner's claims from before the plan hold again, and later ones may still.
	result.Record = plan.Rewound(undo, kept)
	if rewound := plan.ContentsOf(result.Record); err == nil && rewound != nil && rewound.Claims != nil {
		// A claim on what has been undone would take another writer's later item for the owner's.
		if current, err := c.Get(ctx, rewound.Resource); err == nil || errors.Is(err, gcpupdate.ErrNotFound) {
			result.Record = c.Resource.Settled(result.Record, current)
		}
	}
	return result, err
}

// record returns a copy of the Builder's Record, or nil.
func (c Client[R, S, B]) record() *gcpupdate.Record {
	if kept := *c.Record(&c.Builder); kept != nil {
		return new(*kept)
	}
	return nil
}

// builder returns the Builder for the next plan, which knows what the earlier ones of the call have done.
func (j *job[R, S, B]) builder() B {
	b := j.client.Builder
	if kept := j.client.Record(&b); !plan.Undoes(*kept) {
		*kept = j.result.Record
	}
	return b
}

// account writes down how far a plan has got. The step with the index unsure, unless that is -1, may have taken effect too.
func (j *job[R, S, B]) account(p *plan.Plan, done plan.Taken, unsure int) {
	outcomes := []plan.Taken{done}
	if unsure >= 0 {
		outcomes = []plan.Taken{slices.Clone(done), done}
		outcomes[0][unsure] = true
	}
	if record := p.RecordAt(outcomes...); record != nil {
		j.result.Record = record
	}
	j.result.Undo = p.UndoAt(outcomes[0], j.result.Undo)
}

// mayHaveWritten is for a step that has failed.
func (s *step[R, S, B]) mayHaveWritten(ctx context.Context, err error) bool {
	refused := isConflict(err) || errors.Is(err, gcpupdate.ErrExists)
	began := s.operation != "" || s.tried && ctx.Err() != nil
	switch {
	case s.inDoubt:
		return true
	case refused || !began:
		return false
	case s.ended != s.operation || s.ended == "" || !s.plan.KeepsRecord || s.method.Creates || s.read(ctx) != nil:
		return true
	}
	// It is worth a read, since a Record that claims too much takes another's later item for its own.
	fields, err := s.compare(ctx, s.plan, s.fields)
	return err != nil || !fields.AsBefore || fields.AsAfter
}
