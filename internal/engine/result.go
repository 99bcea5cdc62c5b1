package engine

import (
	"reflect"
	"slices"
	"strings"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/engine/diff"
	"github.com/gcpupdate/gcpupdate/internal/engine/draft"
	"github.com/gcpupdate/gcpupdate/internal/engine/state"
	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/report"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// A Result is the outcome of a merge. Once its resource has added its own
// problems it never changes, so it is safe for concurrent use.
type Result struct {
	report.Report
	// Place is the resource itself.
	report.Place
	Base link.Base

	schema *schema.Schema
	cx     state.Context
	read   *Read
	// root is nil if the state matched the Spec.
	root *draft.Object
	// drafts leads from each object that the merge made to its draft.
	drafts map[any]*draft.Object
	// anyLost says that the state has zeros that could not be restored.
	anyLost bool
	owner   owner
}

func newResult(s *schema.Schema, cx state.Context) *Result {
	r := &Result{Base: cx.Base, schema: s, cx: cx}
	r.Place = r.At(nil)
	return r
}

// keep takes in the finished draft, without the caller's Spec.
func (r *Result) keep(root *draft.Object) {
	r.root, r.drafts = root, map[any]*draft.Object{}
	root.Each(func(d *draft.Object) {
		r.drafts[d.Pointer] = d
		if !d.Partial { // What is not known still matters to changes and problems.
			d.ForgetSpec()
		}
	})
}

// Empty reports whether nothing changed.
func (r *Result) Empty() bool { return r.root == nil || !r.root.IsChanged() }

// States returns the resource before and after a merge that is not empty. They
// share memory with each other and with the Result, and are only to be read.
func States[R any](r *Result) (before, after *R) { return r.cx.RootWas.(*R), r.cx.RootNow.(*R) }

// Origin returns the object of the state before that one of the state after stems from, or nil.
func Origin[T any](r *Result, object *T) *T {
	origin, _ := r.origin(object).(*T)
	return origin
}

func (r *Result) origin(object any) any {
	switch d := r.drafts[object]; {
	case d == nil:
		return object
	case d.Existed():
		return schema.Address(d.Was())
	}
	return nil
}

func (r *Result) editOf(object any) *state.Edit {
	if d := r.drafts[object]; d != nil {
		return d.Edit
	}
	return nil
}

// Changed reports whether the field at a path changed.
func (r *Result) Changed(path string) bool {
	top, _, _ := strings.Cut(path, ".") // Most paths end at this first step.
	return r.root != nil && r.root.Differs(r.schema.Root.Path(top)[0]) && r.root.DiffersAt(r.schema.Root.Path(path))
}

// IsCreateOnly reports whether a path leads to or into a field that only a create takes, and that a read need not show.
func (r *Result) IsCreateOnly(path string) bool {
	ref, _ := r.schema.Root.Lookup(path)
	return slices.ContainsFunc(ref, func(f *schema.Field) bool { return f.Access == schema.CreateOnly })
}

// Paths returns the paths of the fields that changed. A list or a map stands whole.
func (r *Result) Paths() []string {
	if r.root == nil {
		return nil
	}
	return diff.Paths(r.root)
}

// Changes lists what the merge changed, with secrets hidden.
func (r *Result) Changes() (changes []gcpupdate.Change) {
	if r.root == nil {
		return nil
	}
	for _, c := range diff.Object(r.root) {
		changes = append(changes, c.Change)
	}
	return changes
}

// Redact hides the secrets within a body, in place, and returns them.
func (r *Result) Redact(body any) []string { return r.schema.Redact(body) }

func (r *Result) before() reflect.Value { return reflect.ValueOf(r.cx.RootWas) }

func (r *Result) after() reflect.Value { return reflect.ValueOf(r.cx.RootNow) }
