package fieldmask

import (
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"unicode"

	"google.golang.org/protobuf/types/known/fieldmaskpb"

	"github.com/gcpupdate/gcpupdate/internal/text"
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// String returns the mask as an updateMask parameter takes it: the paths in
// camelCase, joined by commas.
func String(mask *fieldmaskpb.FieldMask) string {
	var out strings.Builder
	var inKey, upper bool
	for _, r := range strings.Join(mask.GetPaths(), ",") {
		inKey = inKey != (r == '`')
		switch {
		case r == '_' && !inKey:
			upper = true
		case upper:
			out.WriteRune(unicode.ToUpper(r))
			upper = false
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// A path is one path of a mask, checked against a type.
type path struct {
	fields []*wire.Field
	key    *string // the key in the last field, if that is a map
}

// A bare key has nothing that [String] would respell.
var mapKey = regexp.MustCompile("^(`[^`]+`|[^`._,]+)$")

func parsePath(t reflect.Type, written string) (path, error) {
	var p path
	fail := func(format string, args ...any) (path, error) {
		return path{}, fmt.Errorf("fieldmask: path %q: "+format, append([]any{written}, args...)...)
	}
	for rest := written; ; {
		name, tail, more := strings.Cut(rest, ".")
		s := wire.Of(t)
		f := s.Field(name)
		for i := 0; f == nil && i < len(s.Fields); i++ {
			if text.Fold(s.Fields[i].Name) == text.Fold(name) {
				f = s.Fields[i]
			}
		}
		if f == nil {
			return fail("%s has no field %q%s", t.Name(), name, text.Suggest(name, s.Names()))
		}
		p.fields = append(p.fields, f)
		switch {
		case !more:
			return p, nil
		case f.Type.Kind() == reflect.Map && mapKey.MatchString(tail):
			p.key = new(strings.Trim(tail, "`"))
			return p, nil
		case f.Type.Kind() == reflect.Map:
			return fail("a mask can only name an entry of %s whole, and a key with a dot or an underscore goes in backticks", f.Name)
		case !isMessage(f.Type):
			return fail("a mask can only name %s whole", f.Name)
		}
		t, rest = f.Type.Elem(), tail
	}
}

// isMessage reports whether t points to one of Google's structs.
func isMessage(t reflect.Type) bool {
	return wire.IsStructPointer(t) && wire.Of(t.Elem()).IsGoogle()
}

// message returns the struct that v points to, or an empty one for nil.
func message(v reflect.Value) (reflect.Value, error) {
	if !isMessage(v.Type()) {
		return v, fmt.Errorf("fieldmask: %s is not a struct of google.golang.org/api", v.Type().Elem())
	}
	return orEmpty(v), nil
}

func orEmpty(pointer reflect.Value) reflect.Value {
	if pointer.IsNil() {
		pointer = reflect.New(pointer.Type().Elem())
	}
	return pointer.Elem()
}
