package loadbalancer

import (
	"errors"
	"slices"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/text"
)

// planEach has each resource planned by its own package.
func (p *planner) planEach() {
	for _, r := range p.intended() {
		var err error
		switch r.aim {
		case specified:
			err = p.planUpdate(r)
		case deleted:
			err = p.planDelete(r)
		case released:
			err = p.planRelease(r)
		case undone:
			err = p.planUndo(r)
		}
		if err != nil {
			p.adopt(r.at(""), err)
			r.broken = r.whole == nil
		}
	}
}

// record returns the resource's own Record, or nil if the owner keeps none.
func (p *planner) record(r *resource) *gcpupdate.Record {
	switch {
	case p.builder.Record == nil:
		return nil
	case r.held == nil || r.held.Record == nil:
		return new(gcpupdate.Record)
	}
	return r.held.Record
}

// carryOut makes what an editor returns the whole plan of a resource.
func (r *resource) carryOut(w *write, err error) error {
	if err == nil {
		r.whole, r.writes = w, nil
		r.append(w)
	}
	return err
}

func (r *resource) append(w *write) *step {
	if r.after = w.after; w.plan.Empty() {
		return nil
	}
	s := &step{Step: Step{Action: w.action(), Name: r.path, Plan: w.plan}, resource: r, write: w, follows: len(r.writes) > 0}
	r.writes = append(r.writes, s)
	return s
}

func (p *planner) planUpdate(r *resource) error {
	err := r.carryOut(r.editor.update(r.path, r.before, p.record(r)))
	if errs, ok := errors.AsType[gcpupdate.Errors](err); ok {
		// With its faults overruled, the resource can still be checked against the others.
		var faults []string
		for _, e := range errs {
			faults = append(faults, e.Path)
		}
		_ = r.carryOut(r.editor.update(r.path, r.before, p.record(r), faults...))
	}
	return err
}

func (p *planner) planDelete(r *resource) error {
	if r.before == nil {
		return nil
	}
	if p.doomed != nil && p.doomed[r.path] != r.before.id {
		p.warn(text.Item("delete", r.path), "stays, since it was created while this call ran")
		r.stay()
		return nil
	}
	return r.carryOut(r.editor.delete(r.before))
}

func (p *planner) planRelease(r *resource) error {
	if r.before == nil {
		return nil
	}
	if r.held == nil {
		p.warn(r.at(""), "is left alone, since it is not the resource that the Record speaks of")
		return nil
	}
	if r.held.Created && r.before.urlMap == nil {
		return r.carryOut(r.editor.delete(r.before))
	}
	if err := p.planUpdate(r); err != nil {
		return err
	}
	if !r.held.Created {
		if gone := p.lostTarget(r); gone != "" {
			p.warn(r.at(""), "is not given back, since it would name %s, which no longer exists", gone)
			r.stay()
		}
		return nil
	}
	if len(r.after.urlMap.HostRules) == 0 {
		return r.carryOut(r.editor.delete(r.before))
	}
	p.warn(r.at(""), "stays, since others have added hosts or rules to it")
	r.aim = spared
	return nil
}

// lostTarget returns the path of something that a resource would link to anew, and that will not be there, or "".
func (p *planner) lostTarget(r *resource) string {
	p.link(r.name, r.before)
	p.link(r.name, r.after)
	for _, target := range p.targets(r.after) {
		if r.before.use(target) != unused || kinds[target.name.Collection] == nil {
			continue
		}
		if _, err := p.find(target.name); err == nil && target.after == nil && !target.isBroken() {
			return target.path
		}
	}
	return ""
}

// planUndo takes back the writes to a resource, the latest first.
func (p *planner) planUndo(r *resource) error {
	if id := r.reversal.ID; id != "" && r.before != nil && r.before.id != id {
		p.warn(r.at(""), "is left alone, since another resource has taken its name")
		r.stay()
		return nil
	}
	for _, done := range slices.Backward(r.reversal.Writes) {
		if r.after == nil && done.Action != Delete {
			continue
		}
		w, err := r.editor.update(r.path, r.after, done.Undo)
		switch {
		case err != nil:
			return err
		case w.after == nil && r.before == nil: // It was created and deleted again.
			r.after, r.whole, r.writes = nil, nil, nil
		case w.after == nil:
			return r.carryOut(r.editor.delete(r.before))
		default:
			r.whole = w
			if s := r.append(w); s != nil {
				s.undoes = done.Undo
			}
		}
		if done.Action == Create && r.after != nil {
			r.aim = spared
		}
	}
	return nil
}
