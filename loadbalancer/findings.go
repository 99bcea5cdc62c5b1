package loadbalancer

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/fieldpath"
	"github.com/gcpupdate/gcpupdate/internal/text"
)

// findings gathers problems, so that they all come at once. Their paths are those of a Spec's document.
type findings struct {
	errs     gcpupdate.Errors
	warnings []gcpupdate.Warning
}

func (f *findings) fail(kind error, at, format string, args ...any) {
	f.errs = append(f.errs, &gcpupdate.FieldError{Kind: kind, Path: at, Detail: fmt.Sprintf(format, args...)})
}

func (f *findings) invalid(at, format string, args ...any) {
	f.fail(gcpupdate.ErrInvalid, at, format, args...)
}

func (f *findings) warn(at, format string, args ...any) {
	f.warnings = append(f.warnings, gcpupdate.Warning{Path: at, Detail: fmt.Sprintf(format, args...)})
}

// refuse reports what the server would refuse, which is only a warning where the resource's Builder overrules it.
func (f *findings) refuse(r *resource, field fieldpath.Path, format string, args ...any) {
	if slices.ContainsFunc(r.overrule, field.Under) {
		f.warn(r.at(field.String()), "overruled: "+format, args...)
	} else {
		f.invalid(r.at(field.String()), format, args...)
	}
}

// adopt takes over the problems that another package found in one resource.
func (f *findings) adopt(at string, err error) {
	errs, ok := errors.AsType[gcpupdate.Errors](err)
	if err != nil && !ok {
		f.invalid(at, "%v", err)
	}
	for _, e := range errs {
		f.fail(e.Kind, text.Join(at, e.Path), "%s", e.Detail)
	}
}
