package engine

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/text"
)

// A Result is the outcome of a merge. Once its resource has added its own
// problems it never changes, so it is safe for concurrent use.
type Result struct {
	Base     link.Base
	Errors   gcpupdate.Errors
	Warnings []gcpupdate.Warning

	schema   *Schema
	overrule []string
	// before and after point to the resource. They are invalid if the probe found nothing to do.
	before, after reflect.Value
	// origins leads from each object that the merge made to the one it copied, or to nil.
	origins map[any]any
	// splits are the items that copied another without taking its place.
	splits  []any
	reasons map[spot]string
	resent  map[spot]bool
	// lost says that before has zeros that could not be restored.
	lost bool
}

// A spot is a field of an object, or with no name the object itself. An object
// goes by its address in the state before, unless it is new.
type spot struct {
	object any
	name   string
}

// Errorf adds an error.
func (r *Result) Errorf(kind error, path, format string, args ...any) {
	r.Errors = append(r.Errors, &gcpupdate.FieldError{Kind: kind, Path: path, Detail: fmt.Sprintf(format, args...)})
}

// Refusef reports what the server would refuse: an error, unless Overrule names the path.
func (r *Result) Refusef(path, format string, args ...any) {
	if slices.ContainsFunc(r.overrule, func(parent string) bool { return text.Under(path, parent) }) {
		r.Warnf(path, format, args...)
	} else {
		r.Errorf(gcpupdate.ErrInvalid, path, format, args...)
	}
}

// Warnf adds a warning.
func (r *Result) Warnf(path, format string, args ...any) {
	r.Warnings = append(r.Warnings, gcpupdate.Warning{Path: path, Detail: fmt.Sprintf(format, args...)})
}

// Err returns each error once, or nil.
func (r *Result) Err() error {
	if len(r.Errors) == 0 {
		return nil
	}
	return gcpupdate.Errors(distinct(r.Errors, func(e *gcpupdate.FieldError) gcpupdate.FieldError { return *e }))
}

// distinct drops repeats, which arise where the walk goes through an object twice.
func distinct[T any, K comparable](all []T, key func(T) K) (first []T) {
	seen := map[K]bool{}
	for _, item := range all {
		if !seen[key(item)] {
			first, seen[key(item)] = append(first, item), true
		}
	}
	return first
}

// Empty reports whether nothing changed.
func (r *Result) Empty() bool { return !r.after.IsValid() || r.after.Equal(r.before) }

// States returns the resource before and after a merge that is not empty. They
// share memory with each other and with the Result, and are only to be read.
func States[R any](r *Result) (before, after *R) {
	return r.before.Interface().(*R), r.after.Interface().(*R)
}

// Origin returns the object of the state before that one of the state after stems from, or nil.
func Origin[T any](r *Result, object *T) *T {
	origin, _ := r.origin(object).(*T)
	return origin
}

func (r *Result) origin(object any) any {
	if origin, ok := r.origins[object]; ok {
		return origin
	}
	return object
}

// Changed reports whether the field at a path changed.
func (r *Result) Changed(path string) bool {
	if r.Empty() {
		return false
	}
	ref := r.schema.root.ref(path)
	n, was := r.schema.root.holder(r.before.Elem(), ref)
	_, now := r.schema.root.holder(r.after.Elem(), ref)
	return n.differs(ref.last(), was, now)
}

// Reason says why the field at a path changed, if the Spec did not ask for it.
func (r *Result) Reason(path string) string {
	ref := r.schema.root.ref(path)
	_, now := r.schema.root.holder(r.after.Elem(), ref)
	return r.reason(now, ref.last().Name)
}

func (r *Result) reason(now reflect.Value, name string) string {
	object := r.origin(address(now))
	if object == nil {
		object = address(now)
	}
	return r.reasons[spot{object, name}]
}

// Paths returns the paths of the fields that changed. A list or a map stands whole.
func (r *Result) Paths() []string {
	if r.Empty() {
		return nil
	}
	return r.schema.root.changedPaths(nil, r.before.Elem(), r.after.Elem(), "")
}

func (n *node) changedPaths(paths []string, was, now reflect.Value, parent string) []string {
	for _, f := range n.fields {
		if !n.differs(f, was, now) {
			continue
		}
		count, path := len(paths), text.Join(parent, f.Name)
		if v := now.Field(f.Index); f.kind == object && !v.IsNil() && !f.elem.atomic {
			paths = f.elem.changedPaths(paths, f.elem.deref(was.Field(f.Index)), v.Elem(), path)
		}
		if len(paths) == count {
			paths = append(paths, path)
		}
	}
	return paths
}
