package engine

import "reflect"

// Predict returns the resource that the merge leads to. The current state stands in for it if nothing changed.
func Predict[R any](r *Result, current *R) (*R, error) {
	own := &Result{schema: r.schema, Base: r.Base, after: r.after, lost: r.lost, origins: r.origins}
	if r.Empty() {
		own.after = own.settle(reflect.ValueOf(current))
	}
	root := r.schema.root
	if own.lost && own.after.IsValid() {
		own.lostZeros(own.after.Interface(), "").object(root, own.after.Elem())
	}
	if err := own.Err(); err != nil {
		return nil, err
	}
	return root.copyTree(own.after, func(*node, reflect.Value, reflect.Value) {}).Interface().(*R), nil
}

// Compare says how the fields at the paths stand in a state that was read since:
// whether they are still as before the merge, and whether they are as after it.
func (r *Result) Compare(fresh any, paths []string) (asBefore, asAfter bool) {
	state := (&Result{schema: r.schema}).settle(reflect.ValueOf(fresh))
	return state.IsValid() && r.matches(state, r.before, paths), state.IsValid() && r.matches(state, r.after, paths)
}

// matches reports whether a model, taken as a Spec that gives these fields in full, would leave the state as it is.
func (r *Result) matches(state, model reflect.Value, paths []string) bool {
	m := &merger{Result: &Result{schema: r.schema, Base: r.Base}, settled: true, start: state.Interface()}
	root := r.schema.root
	m.stack[0] = frame{m: m, node: root, was: state.Elem(), now: state.Elem(), spec: root.extract(model.Elem()), mode: replacing}
	v := m.probe(func() {
		for _, path := range paths {
			o, ref := &m.stack[0], root.ref(path)
			for _, f := range ref[:len(ref)-1] {
				o = o.enter(f, o.now.Field(f.Index), given(o.spec, f), reflect.Value{})
			}
			o.mergeField(ref.last(), given(o.spec, ref.last()), reflect.Value{})
		}
	})
	return v == same && len(m.Errors) == 0
}
