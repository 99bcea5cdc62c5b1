package plan

import (
	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/engine"
	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/record"
)

// Succeed starts the plan for a new resource that inherits from another: see [engine.Inherit].
// The options speak of what it inherits, and the Record may be of either resource.
func (r *Resource[R, S]) Succeed(p *Plan, from, to link.Name, inherited *engine.Read, desired *S, in Options) (err error) {
	p.Name, p.Creates = to, true
	in.Current, in.Read, in.Create = inherited.State, inherited, true
	if in.Record, err = r.Moved(in.Record, from, to); err != nil {
		return err
	}
	return r.merge(p, desired, in)
}

// Moved returns the Record of a resource, or of its successor, as that of the successor.
func (r *Resource[R, S]) Moved(kept *gcpupdate.Record, from, to link.Name) (*gcpupdate.Record, error) {
	if Undoes(kept) {
		return nil, Invalid("", "the Record undoes a plan, which a new %s cannot do", r.Kind)
	}
	if _, err := r.open(&Plan{Name: to}, kept); err == nil {
		return kept, nil
	}
	if _, err := r.open(&Plan{Name: from}, kept); err != nil {
		return nil, err
	}
	return recordOf(&record.Contents{Resource: to.String(), Claims: ContentsOf(kept).Claims}), nil
}
