package engine

import (
	"reflect"
	"slices"

	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// Extract returns a pointer to the Spec of all that one of Google's structs would send.
func (s *Schema) Extract(resource any) (any, error) {
	if err := s.CheckItems(resource); err != nil {
		return nil, err
	}
	return address(s.root.extract(reflect.ValueOf(resource).Elem())), nil
}

func (n *node) extract(v reflect.Value) reflect.Value {
	spec := reflect.New(n.specType.Type).Elem()
	var nulls []string
	for _, f := range n.fields {
		from, to := v.Field(f.Index), spec.Field(f.spec)
		for _, key := range n.NullKeys(v, f.Field) {
			nulls = append(nulls, f.Name+"."+key)
		}
		switch {
		case wire.Empty(from) && n.IsNull(v, f.Field), n.Sends(v, f.Field) && from.IsZero() && to.Kind() == reflect.String:
			nulls = append(nulls, f.Name)
		case n.Sends(v, f.Field):
			f.extractValue(to, from)
		}
	}
	slices.Sort(nulls)
	spec.Field(n.clear).Set(reflect.ValueOf(nulls))
	return spec
}

func (f *field) extractValue(to, from reflect.Value) {
	switch {
	case f.kind == object:
		to.Set(f.elem.extract(from.Elem()).Addr())
	case f.kind == entries:
		to.Set(reflect.MakeMap(to.Type()))
		for key, value := range from.Seq2() {
			to.SetMapIndex(key, value)
		}
	case f.kind != scalar:
		to.Set(reflect.MakeSlice(to.Type(), from.Len(), from.Len()))
		for i := range from.Len() {
			if f.kind == items {
				to.Index(i).Set(f.elem.extract(from.Index(i).Elem()))
			} else {
				to.Index(i).SetString(from.Index(i).String())
			}
		}
	case to.Kind() == reflect.String:
		to.SetString(from.String())
	default:
		to.Set(reflect.New(f.Type))
		to.Elem().Set(from)
	}
}
