package fieldmask

import (
	"errors"
	"reflect"
	"slices"

	"google.golang.org/protobuf/types/known/fieldmaskpb"

	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// Select returns a body that sends exactly the fields of mask, with their
// values in v. A zero, a false and an empty list or map are forced onto the
// wire. A nil struct, a missing map key and a field that v has in NullFields go
// as null.
//
// So does an empty string, since Google's structs do not show which strings are
// enums, durations or links, and servers refuse "" for those. It goes as "" only
// if v has it in ForceSendFields, or if it is a description.
//
// The body shares no memory with v. A path that T does not have is an error.
func Select[T any](v *T, mask *fieldmaskpb.FieldMask) (*T, error) {
	from, err := message(reflect.ValueOf(v))
	if err != nil {
		return nil, err
	}
	// Whole fields go last, so that they replace what narrower paths chose within them.
	byDepth := map[int][]path{}
	deepest := 0
	var errs []error
	for _, written := range slices.Compact(slices.Sorted(slices.Values(mask.GetPaths()))) {
		p, err := parsePath(from.Type(), written)
		depth := len(p.fields)
		if p.key != nil {
			depth++
		}
		byDepth[depth], deepest, errs = append(byDepth[depth], p), max(deepest, depth), append(errs, err)
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	body := new(T)
	for depth := deepest; depth > 0; depth-- {
		for _, p := range byDepth[depth] {
			p.copy(reflect.ValueOf(body).Elem(), from)
		}
	}
	return body, nil
}

func (p path) copy(to, from reflect.Value) {
	last := len(p.fields) - 1
	for _, f := range p.fields[:last] {
		to, from = wire.Of(to.Type()).Enter(to, f), orEmpty(from.Field(f.Index))
	}
	s, f := wire.Of(to.Type()), p.fields[last]
	value := from.Field(f.Index)
	switch {
	case p.key != nil:
		entry := value.MapIndex(reflect.ValueOf(*p.key))
		if entry.IsValid() {
			entry = wire.CloneValue(entry)
		}
		s.SetKey(to, f, *p.key, entry)
		return
	case wire.Empty(value):
		setEmpty(s, f, to, from)
	default:
		s.Set(to, f, wire.CloneValue(value))
	}
	if f.Type.Kind() == reflect.Map && !s.IsNull(to, f) {
		for _, key := range s.NullKeys(from, f) {
			s.SetKey(to, f, key, reflect.Value{})
		}
	}
}

// setEmpty makes body send the field f, which is empty in from, as a zero or as null.
func setEmpty(s *wire.Struct, f *wire.Field, body, from reflect.Value) {
	hasNoZero := f.Type.Kind() == reflect.Pointer || isFreeForm(f.Type)
	mayRefuseZero := f.Type.Kind() == reflect.String && !isDescription(f) && !s.IsForced(from, f)
	if hasNoZero || mayRefuseZero || s.IsNull(from, f) {
		s.SetNull(body, f)
	} else {
		s.Set(body, f, wire.CloneValue(from.Field(f.Index)))
	}
}

// isDescription reports whether f is the one string that is free text in every API.
func isDescription(f *wire.Field) bool { return f.Name == "description" }
