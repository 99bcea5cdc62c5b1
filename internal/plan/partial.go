package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/engine/partial"
	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/text"
)

// known returns the Spec without its unknown values, and makes the plan a preview if there are any.
func (r *Resource[R, S]) known(p *Plan, desired *S, in Options) (*S, error) {
	if len(in.Unknown) == 0 || desired == nil {
		return desired, nil
	}
	if Undoes(in.Record) {
		return nil, Invalid("", "the Record undoes a plan, so the Builder can have nothing in Unknown")
	}
	marked, problems := partial.Mark(r.Schema().Root, desired, in.Unknown)
	var errs gcpupdate.Errors
	for _, err := range problems {
		errs = append(errs, &gcpupdate.FieldError{Kind: gcpupdate.ErrInvalid, Detail: fmt.Sprint("Unknown has ", err)})
	}
	if errs != nil {
		return nil, errs
	}
	p.Unknown, p.known = slices.Compact(slices.Sorted(slices.Values(in.Unknown))), marked
	return marked.(*S), nil
}

// Known returns the Spec that a plan was started on, without its unknown values.
func Known[S any](p *Plan, desired *S) *S {
	if known, ok := p.known.(*S); ok {
		return known
	}
	return desired
}

// Empty reports whether there is certainly nothing to send.
func (p *Plan) Empty() bool { return len(p.Steps) == 0 && p.Unknown == nil }

// CheckKnown refuses a preview, for whatever would send it or rely on its outcome.
func (p *Plan) CheckKnown() error {
	if p.Unknown == nil {
		return nil
	}
	return Invalid("", "the plan is only a preview, since Builder.Unknown names %s: plan again once all values are known", text.Safe(strings.Join(p.Unknown, ", ")))
}

// Alone starts the plan for a Spec that has no resource, for the errors that every resource would have with it.
func (r *Resource[R, S]) Alone(p *Plan, desired *S, in Options) error {
	p.Name, p.Creates = link.Name{Base: link.Base{Project: "PROJECT"}, Scope: "global", Collection: r.Collection, ID: "name"}, true
	in.Current, in.Create, in.NoState = r.Seed(p.Name.ID, p.Name.String()), true, true
	if desired != nil && r.SpecName(desired) != nil {
		p.Name.ID = *r.SpecName(desired)
	}
	in.LastApplied, in.Record, in.Amend = nil, nil, nil
	return r.merge(p, desired, in)
}
