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
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// SpecOf returns a pointer to the Spec of all that one of Google's structs says.
// Within a block that a path of masked names, its zeros count too.
func SpecOf(s *schema.Schema, resource any, masked []string) (any, error) {
	if err := CheckItems(s, resource); err != nil {
		return nil, err
	}
	r := newResult(s, state.Context{RootWas: resource, RootNow: resource})
	root := r.cx.View(s.Root, reflect.ValueOf(resource))
	spec := specOf(&root)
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

func specOf(v *state.View) reflect.Value {
	t, spec := v.Type, reflect.New(v.Type.Spec.Type).Elem()
	var nulls []string
	for _, f := range t.Fields {
		from, to := v.Value(f), spec.Field(f.SpecIndex)
		for _, key := range t.NullKeys(v.Now, f.Field) {
			nulls = append(nulls, f.Name+"."+key)
		}
		emptyEnum := f.IsEnum && f.Kind == schema.Scalar && v.Sends(f) && from.IsZero()
		switch {
		case wire.Empty(from) && t.IsNull(v.Now, f.Field), emptyEnum:
			nulls = append(nulls, f.Name)
		case v.Sends(f), !from.IsZero(), readsAsFalse(v, f): // An empty list that is not nil is no zero.
			setValue(v, f, to)
		}
	}
	t.SetClearList(spec, nulls)
	return spec
}

// readsAsFalse reports whether the API takes a flag that a block leaves out for false.
func readsAsFalse(v *state.View, f *schema.Field) bool {
	sentWhole := v.Type.Schema.Style == schema.WholeBlocks && v.Type.Shape != schema.Top
	if !sentWhole || f.Type.Kind() != reflect.Bool {
		return false
	}
	p := v.Presence(f)
	return p == schema.Harmless || p == schema.Present
}

func setValue(v *state.View, f *schema.Field, to reflect.Value) {
	switch from := v.Value(f); {
	case f.Kind == schema.Block:
		to.Set(specOf(new(v.Within(f))).Addr())
	case f.Kind == schema.Map:
		to.Set(reflect.MakeMap(to.Type()))
		for key, value := range from.Seq2() {
			to.SetMapIndex(key, value)
		}
	case f.Kind != schema.Scalar:
		to.Set(reflect.MakeSlice(to.Type(), from.Len(), from.Len()))
		for i := range from.Len() {
			if f.Kind == schema.Items {
				to.Index(i).Set(specOf(new(v.View(f.Elem, from.Index(i)))))
			} else {
				to.Index(i).SetString(from.Index(i).String())
			}
		}
	case f.IsEnum:
		to.SetString(from.String())
	default:
		to.Set(reflect.New(f.Type))
		to.Elem().Set(from)
	}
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
			setValue(v, f, spec.Field(f.SpecIndex))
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
