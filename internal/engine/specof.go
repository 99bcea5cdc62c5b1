package engine

import (
	"reflect"
	"slices"
	"strings"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/engine/state"
	"github.com/gcpupdate/gcpupdate/internal/engine/zeros"
	"github.com/gcpupdate/gcpupdate/internal/report"
	"github.com/gcpupdate/gcpupdate/internal/schema"
	"github.com/gcpupdate/gcpupdate/internal/text"
)

// SpecOf returns a pointer to the Spec of all that one of Google's structs says.
// Within a block that a path of masked names, its zeros count too.
func SpecOf(s *schema.Schema, resource any, masked []string) (any, error) {
	if err := CheckItems(s, resource); err != nil {
		return nil, err
	}
	r := newResult(s, state.Context{RootWas: resource, RootNow: resource})
	root := r.cx.View(s.Root, reflect.ValueOf(resource))
	spec := root.Spec()
	for _, path := range masked {
		if ref := findBlock(s.Root, path); ref != nil {
			holder, in := root.Holder(ref), spec
			for _, f := range ref {
				in = f.Given(in)
			}
			keepZeros(new(holder.Within(ref.Last())), in, r.Field(ref.String()))
		}
	}
	return schema.Address(spec), r.Err()
}

// CheckItems reports the nil items in the lists of a resource.
func CheckItems(s *schema.Schema, resource any) error {
	var problems report.Report
	w := new(schema.Walker)
	w.Visit = func(_ *schema.Type, v reflect.Value) {
		if !v.IsValid() {
			zeros.NilItem(problems.At(w))
		}
	}
	w.Object(s.Root, reflect.ValueOf(resource).Elem())
	return problems.Err()
}

// findBlock returns the block that a path of a mask names, or nil if it names something else.
func findBlock(t *schema.Type, path string) (ref schema.Ref) {
	for name := range strings.SplitSeq(path, ".") {
		i := slices.IndexFunc(t.Nested, func(f *schema.Field) bool { return text.Fold(f.Name) == text.Fold(name) })
		if i < 0 || t.Nested[i].Kind != schema.Block {
			return nil
		}
		ref, t = append(ref, t.Nested[i]), t.Nested[i].Elem
	}
	return ref
}

// keepZeros adds to a block's Spec, which may be invalid, the zeros that the block does not force.
func keepZeros(v *state.View, spec reflect.Value, at report.Place) {
	for i := 0; spec.IsValid() && i < len(v.Type.Fields); i++ {
		f := v.Type.Fields[i]
		if f.Kind == schema.Block {
			keepZeros(new(v.Within(f)), f.Given(spec), at.Field(f.Name))
		}
		if !zeroIsAValue(v, f) || f.Given(spec).IsValid() || v.Type.IsNull(v.Now, f.Field) {
			continue
		}
		switch p := v.Presence(f); {
		case p == schema.Unknown:
			at.Failf(gcpupdate.ErrAmbiguous, f.Name, "is zero in a masked block, where zero and absent differ: "+
				"list it in ForceSendFields or NullFields, or have the mask name the block's fields one by one")
		case p == schema.Harmless, p == schema.Present, p == schema.Minor && !f.Default.IsValid():
			v.CopyToSpec(f, spec)
		}
	}
}

// zeroIsAValue reports whether a Spec can set a field to zero, and mean just that.
func zeroIsAValue(v *state.View, f *schema.Field) bool {
	hasSpellings := f.Text.Norm != nil || f.Text.Write != nil
	if f.Kind != schema.Scalar || f.Access != schema.Writable || f.Secret || hasSpellings {
		return false
	}
	_, err := f.Write(v.Base, reflect.Zero(f.Type))
	return err == nil
}
