package loadbalancer

import (
	"cmp"
	"errors"
	"maps"
	"net/http"
	"slices"

	"google.golang.org/api/googleapi"

	"github.com/gcpupdate/gcpupdate"
)

// A journal keeps the two Records of a call up to date.
type journal struct {
	// held is nil if the owner keeps no Record.
	held    map[string]holding
	undo    map[string]reversal
	running []string
}

func newJournal(kept *Record) *journal {
	j := &journal{undo: map[string]reversal{}}
	if kept != nil && !kept.undoes() {
		j.held = map[string]holding{}
		maps.Copy(j.held, kept.held)
		j.running = slices.Clip(kept.running)
	}
	return j
}

func (j *journal) record() *Record {
	if j.held == nil {
		return nil
	}
	return &Record{held: maps.Clone(j.held), running: slices.Clone(j.running)}
}

func (j *journal) undoRecord() *Record {
	return &Record{undo: maps.Clone(j.undo), running: slices.Clone(j.running)}
}

func (j *journal) hold(path string, h *holding) {
	if h == nil {
		delete(j.held, path)
	} else if j.held != nil {
		j.held[path] = *h
	}
}

// open notes what holds before any step of a plan runs.
func (j *journal) open(p *Plan) {
	if p.kept == nil {
		return
	}
	j.held = map[string]holding{}
	if p.undoes { // Otherwise each resource of the Record is one of the plan.
		maps.Copy(j.held, p.kept.held)
	}
	for _, r := range p.resources {
		if !p.undoes {
			j.hold(r.path, r.held)
		}
		switch {
		case len(r.writes) > 0:
		case r.aim == specified:
			j.hold(r.path, &holding{ID: r.before.id, Created: orEmpty(r.held).Created, Record: r.whole.plan.Record()})
		default:
			j.close(r, orEmpty(r.before).id)
		}
	}
}

// close notes that all writes to a resource are done.
func (j *journal) close(r *resource, id string) {
	isOurs := id == orEmpty(r.reversal.Held).ID || id == j.held[r.path].ID
	switch {
	case r.aim == specified, r.aim == spared:
	case r.aim == undone && isOurs:
		j.restore(r, id)
	default:
		j.hold(r.path, nil)
	}
}

// restore gives the owner the part in a resource that it had before the release which is undone.
func (j *journal) restore(r *resource, id string) {
	if was := r.reversal.Held; was != nil && id != "" {
		j.hold(r.path, &holding{ID: id, Created: was.Created, Record: was.Record})
	} else {
		j.hold(r.path, nil)
	}
}

// An outcome is how a step ended.
type outcome struct {
	*step
	result gcpupdate.Result
	// id is that of the resource after a write, if that is known.
	id  string
	err error
}

// tookEffect reports whether a write has changed anything, or may have.
func (o outcome) tookEffect() bool {
	refused := isConflict(o.err) || errors.Is(o.err, gcpupdate.ErrInUse)
	inDoubt := o.err != nil && !refused && o.result.Undo != nil
	return len(o.result.Done) > 0 || inDoubt
}

// unfinished returns the operation that a failed write may have left running, or the
// resource if no reply has named one. It returns "" if the server has said how the write ended.
func (o outcome) unfinished() string {
	failure, ok := errors.AsType[*gcpupdate.ApplyError](o.err)
	if !ok {
		return ""
	}
	refusal, isAnswered := errors.AsType[*googleapi.Error](o.err)
	if isAnswered && refusal.Code < http.StatusInternalServerError && refusal.Code != http.StatusTooManyRequests {
		return ""
	}
	return cmp.Or(failure.Operation, o.Name)
}

// note takes in the outcome of a write.
func (j *journal) note(o outcome) {
	r := o.resource
	if o.tookEffect() {
		j.noteUndo(o)
		if running := o.unfinished(); running != "" {
			j.running = append(j.running, running)
		}
	}
	switch {
	case o.undoes != nil && o.Action == Create:
		j.restore(r, o.id)
	case o.undoes != nil, o.Action == Delete, o.result.Record == nil:
	case o.Action == Update:
		j.hold(r.path, &holding{ID: o.id, Created: j.held[r.path].Created, Record: o.result.Record})
	case o.id != "":
		j.hold(r.path, &holding{ID: o.id, Created: true, Record: o.result.Record})
	case o.tookEffect() && j.held[r.path].Creating == nil:
		j.hold(r.path, &holding{Created: true, Creating: o.result.Undo, Record: o.result.Record})
	}
	if o.err == nil && o.step == r.lastWrite() {
		j.close(r, o.id)
	}
}

func (j *journal) noteUndo(o outcome) {
	back, known := j.undo[o.Name]
	if h, isHeld := j.held[o.Name]; isHeld && !known {
		back.Held = &h
	}
	undo := o.result.Undo
	if o.Action == Delete {
		undo = o.plan.Undo() // It brings the resource back if that is gone, and else does nothing.
	}
	back.ID, back.Writes = o.id, append(slices.Clip(back.Writes), undoable{o.Action, undo})
	j.undo[o.Name] = back
}

// foresee returns the journal that is right however far a plan gets.
func foresee(p *Plan) *journal {
	j := newJournal(nil)
	j.open(p)
	for _, r := range p.resources {
		for _, s := range r.writes {
			o := outcome{step: s, result: gcpupdate.Result{Record: r.whole.plan.Record(), Undo: s.plan.Undo()}, err: errUnsent}
			if s.Action == Update {
				o.id = orEmpty(r.before).id
			}
			j.note(o)
		}
	}
	return j
}

// errUnsent makes a write count as one that may or may not have taken effect.
var errUnsent = errors.New("the request has not been sent yet")
