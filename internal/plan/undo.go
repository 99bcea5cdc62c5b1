package plan

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/engine"
	"github.com/gcpupdate/gcpupdate/internal/engine/ledger"
	"github.com/gcpupdate/gcpupdate/internal/record"
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// Undo returns the Record that takes back the plan, however much of it has taken effect.
func (p *Plan) Undo() *gcpupdate.Record { return p.UndoAt(p.all(true), nil) }

// UndoAt returns the Record that takes back some steps, and then all that an earlier one does, which may be nil.
func (p *Plan) UndoAt(taken Taken, earlier *gcpupdate.Record) *gcpupdate.Record {
	if !p.Built() || p.Unknown != nil {
		return nil
	}
	undo := &record.Undo{Unseen: map[string]record.Claim{}}
	c := &record.Contents{Resource: p.Path(), ID: p.id, Undo: undo}
	if slices.Contains(taken, true) {
		p.fillUndo(undo, taken)
	}
	if first := ContentsOf(earlier); first != nil {
		c.Claims, undo.Claims, undo.Unsafe = first.Claims, with(undo.Claims, first.Undo.Claims...), undo.Unsafe || first.Undo.Unsafe
		if first.Undo.Created != nil {
			undo.Created = first.Undo.Created
		}
		maps.Copy(undo.Unseen, first.Undo.Unseen)
	} else {
		c.Claims = p.claimsAt(p.all(false))
	}
	return recordOf(c)
}

func (p *Plan) fillUndo(undo *record.Undo, taken Taken) {
	if p.Deletes != nil && taken[len(taken)-1] {
		undo.Deleted = encode(p.Result.Earlier(p.Deletes.State))
	}
	for i, step := range p.Steps {
		for _, c := range p.Extra {
			if taken[i] && !p.Creates && slices.Contains(step.Fields, c.Path) {
				undo.Unseen[c.Path] = record.Claim{Applied: []byte(c.New), Before: []byte(c.Old)}
			}
		}
	}
	if p.Result.Empty() {
		return
	}
	if p.Creates {
		claim, _ := p.Result.Undoing(engine.Stage{})
		undo.Created = []byte(cmp.Or(string(encode(claim.Applied)), "{}"))
		return
	}
	claim, unsafe := p.Result.Undoing(p.stage(taken))
	undo.Claims, undo.Unsafe = with(nil, encodeClaim(claim)), unsafe
	for i, step := range p.Steps {
		if taken[i] && step.Leaves != nil {
			claim, _ := p.Result.Undoing(engine.Stage{AtStart: true, Path: step.Fields[0], Value: step.Leaves})
			undo.Claims = with(undo.Claims, encodeClaim(claim))
		}
	}
}

// Unseen returns what a Record that undoes a plan says of a field that no GET shows.
func Unseen(r *gcpupdate.Record, path string) (_ record.Claim, ok bool) {
	if c := ContentsOf(r); c != nil && c.Undo != nil {
		claim, ok := c.Undo.Unseen[path]
		return claim, ok
	}
	return record.Claim{}, false
}

// undoWhole plans for a Record that takes back a create or a delete. It reports whether that is all there is to plan.
func (r *Resource[R, S]) undoWhole(p *Plan, o opened[S], in engine.Input) (done bool) {
	trial := engine.Input{Base: in.Base, Current: in.Current, Read: in.Read, Create: in.Create, Overrule: in.Overrule, AllowUnsafe: true}
	switch {
	case o.created != nil && !in.Create:
		trial.Desired, trial.Replace = o.created, []string{"*"}
		if p.Result = engine.Run(r.Schema(), in); onlyAdds(engine.Run(r.Schema(), trial)) && !engine.Exceeds(r.Schema(), in.Current, o.created) {
			p.Retires = true
		} else {
			p.Result.Warnf("", "the %s stays, since it has been changed after it was created: delete it by name", r.Kind)
		}
		return true
	case o.deleted == nil:
		return false
	}
	spec := wire.Clone(o.deleted)
	lacks, _ := ledger.Lacking(r.Schema().Root, reflect.ValueOf(spec).Elem())
	r.Schema().StripHeld(spec)
	lacks = append(lacks, r.Schema().StripUnusable(spec)...)
	trial.Desired = spec
	switch p.Result = engine.Run(r.Schema(), trial); {
	case in.Create:
	case p.Result.Empty() && p.Result.Err() == nil: // It is back, or it never went.
		return false
	case !onlyAdds(p.Result):
		p.Result = engine.Run(r.Schema(), in)
		p.Result.Warnf("", "the %s does not return, since one with other settings has its name", r.Kind)
		return true
	}
	p.Result.Warnf("", "the %s returns as a new resource, with only what its GET showed", r.Kind)
	if lacks != nil {
		p.Result.Warnf("", "it returns without %s, which the Record could not keep", strings.Join(lacks, ", "))
	}
	return true
}

// onlyAdds reports whether a resource is what a create leaves, or a part of that.
func onlyAdds(r *engine.Result) bool {
	return r.Err() == nil && !slices.ContainsFunc(r.Changes(), func(c gcpupdate.Change) bool { return c.Action != gcpupdate.Added })
}
