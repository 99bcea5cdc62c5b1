package state

import (
	"reflect"

	"github.com/gcpupdate/gcpupdate/internal/schema"
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// Spec returns a new struct of the Spec with all that the object says.
func (v *View) Spec() reflect.Value {
	t, spec := v.Type, reflect.New(v.Type.Spec.Type).Elem()
	var nulls []string
	for _, f := range t.Fields {
		from := v.Value(f)
		for _, key := range t.NullKeys(v.Now, f.Field) {
			nulls = append(nulls, f.Name+"."+key)
		}
		emptyEnum := f.IsEnum && f.Kind == schema.Scalar && v.Sends(f) && from.IsZero()
		switch {
		case wire.Empty(from) && t.IsNull(v.Now, f.Field), emptyEnum:
			nulls = append(nulls, f.Name)
		case v.Sends(f), !from.IsZero(), v.ReadsAsFalse(f): // An empty list that is not nil is no zero.
			v.CopyToSpec(f, spec)
		}
	}
	t.SetClearList(spec, nulls)
	return spec
}

// ReadsAsFalse reports whether the API takes a flag that a block leaves out for false.
func (v *View) ReadsAsFalse(f *schema.Field) bool {
	sentWhole := v.Type.Schema.Style == schema.WholeBlocks && v.Type.Shape != schema.Top
	if !sentWhole || f.Type.Kind() != reflect.Bool {
		return false
	}
	p := v.Presence(f)
	return p == schema.Harmless || p == schema.Present
}

// CopyToSpec gives a struct of the Spec the value of a field.
func (v *View) CopyToSpec(f *schema.Field, spec reflect.Value) {
	switch from, to := v.Value(f), spec.Field(f.SpecIndex); {
	case f.Kind == schema.Block:
		to.Set(new(v.Within(f)).Spec().Addr())
	case f.Kind == schema.Map:
		to.Set(reflect.MakeMap(to.Type()))
		for key, value := range from.Seq2() {
			to.SetMapIndex(key, value)
		}
	case f.Kind != schema.Scalar:
		to.Set(reflect.MakeSlice(to.Type(), from.Len(), from.Len()))
		for i := range from.Len() {
			if f.Kind == schema.Items {
				to.Index(i).Set(new(v.View(f.Elem, from.Index(i))).Spec())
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

// ValueOf is the reverse of [View.CopyToSpec]. It checks nothing, since the server has held that value.
func ValueOf(f *schema.Field, given reflect.Value) reflect.Value {
	switch f.Kind {
	case schema.Scalar, schema.Map:
		return wire.CloneValue(given).Convert(f.Type)
	case schema.Block:
		return ObjectOf(f.Elem, given)
	}
	list := reflect.MakeSlice(f.Type, given.Len(), given.Len())
	for i := range given.Len() {
		if f.Kind == schema.Items {
			list.Index(i).Set(ObjectOf(f.Elem, given.Index(i)))
		} else {
			list.Index(i).SetString(given.Index(i).String())
		}
	}
	return list
}

// ObjectOf is [ValueOf] for a whole struct of the Spec.
func ObjectOf(t *schema.Type, spec reflect.Value) (pointer reflect.Value) {
	pointer = reflect.New(t.Type)
	*t.Forced(pointer.Elem()) = []string{wire.ExactMark}
	for _, f := range t.Fields {
		if given := f.Given(spec); given.IsValid() {
			t.Set(pointer.Elem(), f.Field, ValueOf(f, given))
		}
	}
	return pointer
}
