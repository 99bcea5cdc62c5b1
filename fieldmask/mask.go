package fieldmask

import (
	"reflect"
	"slices"

	"google.golang.org/protobuf/types/known/fieldmaskpb"

	"github.com/gcpupdate/gcpupdate/internal/text"
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// Of returns the mask of what body would send: its values, its forced zeros and
// its nulls. T must be a struct of google.golang.org/api.
func Of[T any](body *T) (*fieldmaskpb.FieldMask, error) { return Diff(nil, body) }

// Diff returns the mask of the fields that a and b would send differently. So a
// forced zero differs from an absent field. A nil value counts as empty.
func Diff[T any](a, b *T) (*fieldmaskpb.FieldMask, error) {
	x, err := message(reflect.ValueOf(a))
	if err != nil {
		return nil, err
	}
	paths := differences(nil, "", x, orEmpty(reflect.ValueOf(b)))
	slices.Sort(paths)
	return &fieldmaskpb.FieldMask{Paths: paths}, nil
}

func differences(paths []string, parent string, a, b reflect.Value) []string {
	s := wire.Of(a.Type())
	for _, f := range s.Fields {
		x, y := a.Field(f.Index), b.Field(f.Index)
		same := s.Sends(a, f) == s.Sends(b, f) && s.IsNull(a, f) == s.IsNull(b, f)
		if isMessage(f.Type) && !y.IsNil() {
			before := len(paths)
			paths = differences(paths, text.Join(parent, text.Snake(f.Name)), orEmpty(x), y.Elem())
			same = same || len(paths) > before // Its members stand for it.
		} else if same && s.Sends(a, f) {
			same = sendsSame(x, y) && slices.Equal(sortedNullKeys(s, a, f), sortedNullKeys(s, b, f))
		}
		if !same {
			paths = append(paths, text.Join(parent, text.Snake(f.Name)))
		}
	}
	return paths
}

func sortedNullKeys(s *wire.Struct, v reflect.Value, f *wire.Field) []string {
	return slices.Compact(slices.Sorted(slices.Values(s.NullKeys(v, f))))
}

func sendsSame(a, b reflect.Value) bool {
	switch kind := a.Kind(); {
	case kind == reflect.Struct && wire.Of(a.Type()).IsGoogle():
		return differences(nil, "", wire.CloneValue(a), wire.CloneValue(b)) == nil
	case isMessage(a.Type()) && !a.IsNil() && !b.IsNil():
		return differences(nil, "", a.Elem(), b.Elem()) == nil
	case kind == reflect.Slice:
		same := a.Len() == b.Len()
		for i := 0; same && i < a.Len(); i++ {
			same = sendsSame(a.Index(i), b.Index(i))
		}
		return same
	case kind == reflect.Map:
		same := a.Len() == b.Len()
		for entry := a.MapRange(); same && entry.Next(); {
			other := b.MapIndex(entry.Key())
			same = other.IsValid() && sendsSame(entry.Value(), other)
		}
		return same
	}
	return reflect.DeepEqual(a.Interface(), b.Interface())
}
