package plan

import (
	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/engine"
	"github.com/gcpupdate/gcpupdate/internal/link"
)

// Observe returns what a state has for all that a Spec speaks of.
func (r *Resource[R, S]) Observe(current *R, like *S, in Options) (*S, error) {
	p := new(Plan)
	if err := r.identify(p, current); err != nil {
		return nil, err
	}
	if err := r.checkSpec(p, like, nil); err != nil {
		return nil, err
	}
	in.Base, in.Current, in.Desired = p.Name.Base, current, like
	observed, err := engine.Observe(r.Schema(), in.Input)
	if err != nil {
		return nil, err
	}
	return observed.(*S), nil
}

// Locator takes a Spec and a state that may each be nil.
func (r *Resource[R, S]) Locator(spec *S, current *R) gcpupdate.Locator {
	var base link.Base
	if p := new(Plan); r.identify(p, current) == nil {
		base = p.Name.Base
	}
	return engine.Locator(r.Schema(), base, spec, current)
}
