// Package report collects the errors and warnings of one plan.
package report

import (
	"fmt"
	"slices"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/fieldpath"
)

// A Report holds each problem once, in the order found.
type Report struct {
	// Overrule names the paths at and below which a refusal is only a warning.
	Overrule []string
	Errors   gcpupdate.Errors
	Warnings []gcpupdate.Warning
	// IsCertain, if set, chooses the problems to report.
	IsCertain func(Problem) bool

	seen map[gcpupdate.FieldError]bool
	// failed holds each path that has an error at or below it.
	failed map[string]bool
}

// Err returns the errors, or nil.
func (r *Report) Err() error {
	if len(r.Errors) == 0 {
		return nil
	}
	return r.Errors
}

// At returns the place that where leads to. Its path is worked out only if there is something to say.
func (r *Report) At(where Locator) Place { return Place{report: r, where: where} }

// add takes a nil kind for a warning.
func (r *Report) add(kind error, path fieldpath.Path, detail string) {
	problem := gcpupdate.FieldError{Kind: kind, Path: path.String(), Detail: detail}
	if r.seen[problem] {
		return
	}
	if r.seen == nil {
		r.seen, r.failed = map[gcpupdate.FieldError]bool{}, map[string]bool{}
	}
	r.seen[problem] = true
	if kind == nil {
		r.Warnings = append(r.Warnings, gcpupdate.Warning{Path: problem.Path, Detail: detail})
		return
	}
	r.Errors = append(r.Errors, &problem)
	for depth := range len(path) + 1 {
		r.failed[path[:depth].String()] = true
	}
}

// A Locator knows its path. Nil is the resource itself.
type Locator interface{ Path() fieldpath.Path }

// A Place is an object to report on. The field that its methods take is a
// dotted path within it, or "" for the object itself.
type Place struct {
	report *Report
	where  Locator
	within fieldpath.Path
	basis  *Basis
}

func (p Place) path(field string) fieldpath.Path {
	if p.where == nil {
		return p.within.Field(field)
	}
	return slices.Concat(p.where.Path(), p.within).Field(field)
}

// Below returns the place at a path within this one.
func (p Place) Below(path fieldpath.Path) Place {
	p.within = slices.Concat(p.within, path)
	return p
}

// Field returns the place of a field.
func (p Place) Field(field string) Place {
	p.within = p.within.Field(field)
	return p
}

// Item returns the place of an item of a list, or of an entry of a map.
func (p Place) Item(field, label string) Place {
	p.within = p.within.Field(field).Item(label)
	return p
}

// Warnf reports a likely mistake.
func (p Place) Warnf(field, format string, args ...any) { p.Failf(nil, field, format, args...) }

// Failf reports an error that Overrule cannot lift, since no request could say what was asked.
func (p Place) Failf(kind error, field, format string, args ...any) {
	detail := fmt.Sprintf(format, args...)
	if isCertain := p.report.IsCertain; isCertain == nil || isCertain(Problem{p.where, p.within.Field(field), detail, kind == nil, p.basis}) {
		p.report.add(kind, p.path(field), detail)
	}
}

// Refusef reports what the server would refuse. The caller goes on to build the
// request as it was asked for, since Overrule can make this a warning.
func (p Place) Refusef(field, format string, args ...any) {
	p.RefuseAsf(gcpupdate.ErrInvalid, field, format, args...)
}

// RefuseAsf is [Place.Refusef] with another kind than ErrInvalid.
func (p Place) RefuseAsf(kind error, field, format string, args ...any) {
	if p.Overruled(field) {
		p.Warnf(field, "overruled: "+format, args...)
	} else {
		p.Failf(kind, field, format, args...)
	}
}

// Overruled reports whether Overrule names the field.
func (p Place) Overruled(field string) bool {
	return len(p.report.Overrule) > 0 && slices.ContainsFunc(p.report.Overrule, p.path(field).Under)
}

// Failed reports whether there is an error at or below the field.
func (p Place) Failed(field string) bool {
	return len(p.report.Errors) > 0 && p.report.failed[p.path(field).String()]
}
