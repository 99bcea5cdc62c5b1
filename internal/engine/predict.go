package engine

import (
	"reflect"

	"github.com/gcpupdate/gcpupdate/internal/codec"
	"github.com/gcpupdate/gcpupdate/internal/engine/match"
	"github.com/gcpupdate/gcpupdate/internal/engine/state"
	"github.com/gcpupdate/gcpupdate/internal/engine/zeros"
	"github.com/gcpupdate/gcpupdate/internal/schema"
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// Predict returns the resource that the merge leads to. The current state stands in for it if that matched the Spec.
func Predict[R any](r *Result, current *R) (*R, error) {
	own := newResult(r.schema, r.cx)
	if own.anyLost = r.anyLost; r.root == nil {
		own.restoreZeros(current, true)
	}
	if own.anyLost && own.Err() == nil {
		zeros.Finder{Context: &own.cx, Edit: r.editOf, Strict: true}.At(own.Place).Object(r.schema.Root, own.after().Elem())
	}
	if err := own.Err(); err != nil {
		return nil, err
	}
	markExact := func(t *schema.Type, _, to reflect.Value) {
		*t.Forced(to) = append(without(*t.Forced(to), wire.ExactMark), wire.ExactMark)
	}
	return r.schema.Root.Copy(own.after(), markExact).Interface().(*R), nil
}

// Compare says how the fields at the paths stand in a state that was read since:
// whether they are still as before the merge, and whether they are as after it.
func (r *Result) Compare(fresh any, paths []string) (asBefore, asAfter bool) {
	if r.root == nil {
		return false, false
	}
	asBefore = r.fits(fresh, r.cx.RootWas, paths) == state.Same
	if !asBefore && r.anyLost { // The fresh state may only show more zeros.
		asBefore = r.fits(r.cx.RootWas, fresh, paths) != state.Different
	}
	asAfter = r.fits(fresh, r.cx.RootNow, paths) == state.Same
	if !asAfter && r.anyLost {
		sent, err := r.withZerosOf(fresh)
		asAfter = err == nil && r.fits(fresh, sent, paths) == state.Same
	}
	return asBefore, asAfter
}

// withZerosOf returns the state after the merge as a Client sends it: with the lost zeros that a read shows.
func (r *Result) withZerosOf(fresh any) (any, error) {
	data, err := r.EncodeOn(&Read{State: fresh}, func(w *Writer) any { return w.whole() })
	if err != nil {
		return nil, err
	}
	sent := reflect.New(r.schema.Root.Type).Interface()
	return sent, codec.Unmarshal(data, sent)
}

// fits judges a resource against a model, taken as a Spec that gives the fields at the paths in full.
func (r *Result) fits(resource, model any, paths []string) (worst state.Verdict) {
	root, cx := r.schema.Root, &state.Context{Base: r.Base, RootWas: resource, RootNow: resource}
	spec, err := SpecOf(r.schema, model, nil)
	if err != nil {
		return state.Different
	}
	for _, path := range paths {
		ref := root.Path(path)
		have, want := cx.View(root, reflect.ValueOf(resource)), state.Want{Spec: reflect.ValueOf(spec).Elem(), Whole: true}
		for _, f := range ref[:len(ref)-1] {
			have, want = have.Within(f), want.Within(f, f.Given(want.Spec))
		}
		worst = max(worst, match.Field(&have, &want, ref.Last()))
	}
	return worst
}
