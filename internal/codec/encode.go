package codec

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// maxEncodeDepth is encoding/json's limit. It also ends a cycle.
const maxEncodeDepth = 10000

var (
	// errRefused stands for an error that Google's methods have their own words for.
	errRefused = errors.New("json: the value cannot be encoded")
	errTooDeep = fmt.Errorf("json: the value holds itself, or nests more than %d levels deep", maxEncodeDepth)
)

// An encoder's methods append to out. They write a comma after each item and
// member, and the closing bracket replaces the last one.
type encoder struct {
	extra func(object any) []Member
	depth int
	err   error
}

func (e *encoder) fail(err error) {
	if e.err == nil {
		e.err = err
	}
}

func closed(out []byte, bracket byte) []byte {
	if last := &out[len(out)-1]; *last == ',' {
		*last = bracket
		return out
	}
	return append(out, bracket)
}

func (e *encoder) value(out []byte, s *shape, v reflect.Value) []byte {
	switch s.kind {
	case kindString:
		return appendString(out, v.String())
	case kindBool:
		return strconv.AppendBool(out, v.Bool())
	case kindInt:
		return strconv.AppendInt(out, v.Int(), 10)
	case kindQuotedInt:
		return append(strconv.AppendInt(append(out, '"'), v.Int(), 10), '"')
	case kindQuotedUint:
		return append(strconv.AppendUint(append(out, '"'), v.Uint(), 10), '"')
	case kindFloat:
		if short, ok := appendFloat(out, v.Float()); ok {
			return short
		}
	case kindObject:
		return e.object(out, s, v)
	case kindQuotedList:
		return e.list(out, s, v)
	case kindPointer, kindList, kindStrings, kindMap:
		switch {
		case v.IsNil():
			return append(out, "null"...)
		case s.kind == kindPointer && s.elem.kind == kindObject:
			return e.object(out, s.elem, v.Elem())
		case s.kind == kindPointer:
			return e.value(out, s.elem, v.Elem())
		case s.kind == kindMap:
			return e.entries(out, s, v, nil)
		}
		return e.list(out, s, v)
	}
	encoded, err := json.Marshal(v.Interface())
	if err != nil {
		e.fail(errRefused)
	}
	return append(out, encoded...)
}

func (e *encoder) list(out []byte, s *shape, v reflect.Value) []byte {
	out = append(out, '[')
	if s.kind == kindStrings {
		for _, item := range wire.As[[]string](v) {
			out = append(appendString(out, item), ',')
		}
	} else {
		for i := range v.Len() {
			out = append(e.value(out, s.elem, v.Index(i)), ',')
		}
	}
	return closed(out, ']')
}

// entries writes a map in the order of its keys. A null key hides an entry.
func (e *encoder) entries(out []byte, s *shape, v reflect.Value, nullKeys map[string]bool) []byte {
	keys := make([]string, 0, 16)
	texts, isText := reflect.TypeAssert[map[string]string](v)
	for key := range texts {
		keys = append(keys, key)
	}
	if !isText {
		for _, key := range v.MapKeys() {
			keys = append(keys, key.String())
		}
	}
	if nullKeys != nil {
		keys = slices.AppendSeq(keys, maps.Keys(nullKeys))
	}
	slices.Sort(keys)
	out = append(out, '{')
	for _, key := range slices.Compact(keys) {
		switch out = append(appendString(out, key), ':'); {
		case nullKeys[key]:
			out = append(out, "null"...)
		case isText:
			out = appendString(out, texts[key])
		default:
			out = e.value(out, s.elem, v.MapIndex(reflect.ValueOf(key)))
		}
		out = append(out, ',')
	}
	return closed(out, '}')
}

func (e *encoder) object(out []byte, s *shape, v reflect.Value) []byte {
	if e.depth == maxEncodeDepth {
		e.fail(errTooDeep)
	}
	if e.err != nil {
		return out
	}
	e.depth++
	fields, forced, nulls := s.fields, []string(nil), []string(nil)
	if s.forced >= 0 {
		forced, nulls = names(v.Field(s.forced)), names(v.Field(s.nulls))
	}
	if len(forced)+len(nulls) > 0 {
		fields = s.sorted
	}
	if len(forced) > 0 && forced[0] == wire.ExactMark {
		forced = forced[1:] // It is no field, and most often alone.
	}
	out = append(out, '{')
	for i := range fields {
		f := &fields[i]
		member := v.Field(f.index)
		var isEmpty bool
		switch f.kind { // Most fields are empty, so finding that out is the hot spot. These cases save a call.
		case kindString:
			isEmpty = member.String() == ""
		case kindPointer:
			isEmpty = member.IsNil()
		case kindInt:
			isEmpty = member.Int() == 0
		default:
			isEmpty = f.kind.isEmpty(member)
		}
		switch {
		case isEmpty && len(forced)+len(nulls) == 0:
		case slices.Contains(nulls, f.goName):
			if !isEmpty {
				e.fail(errRefused)
			}
			out = append(append(out, f.label...), "null,"...)
		case isEmpty && !isForced(forced, f):
		case f.kind == kindString:
			out = append(appendString(append(out, f.label...), member.String()), ',')
		default:
			out = append(e.member(append(out, f.label...), f, member, nulls), ',')
		}
	}
	if e.extra != nil && v.CanAddr() {
		out = e.members(out, e.extra(v.Addr().Interface()))
	}
	e.depth--
	return closed(out, '}')
}

func names(list reflect.Value) []string {
	if list.Len() == 0 {
		return nil
	}
	return wire.As[[]string](list)
}

// isForced reports whether f is sent when it is empty. A nil pointer or interface never is.
func isForced(forced []string, f *field) bool {
	return slices.Contains(forced, f.goName) && f.kind != kindPointer && f.shape.typ.Kind() != reflect.Interface
}

// member writes the value of a field that is sent. Unlike a list's item, it is never null for being nil.
func (e *encoder) member(out []byte, f *field, v reflect.Value, nulls []string) []byte {
	switch {
	case f.kind == kindMap:
		var nullKeys map[string]bool
		for _, null := range nulls {
			if name, key, isKey := strings.Cut(null, "."); isKey && name == f.goName {
				if nullKeys == nil {
					nullKeys = map[string]bool{}
				}
				nullKeys[key] = true
			}
		}
		return e.entries(out, f.shape, v, nullKeys)
	case v.Kind() == reflect.Slice && v.IsNil():
		return append(out, "[]"...)
	}
	return e.value(out, f.shape, v)
}

func (e *encoder) members(out []byte, members []Member) []byte {
	for _, m := range members {
		var err error
		if out, err = jsontext.AppendFormat(append(appendString(out, m.Name), ':'), m.Value, lenient...); err != nil {
			e.fail(fmt.Errorf("json: the member %q is not valid JSON", m.Name))
		}
		out = append(out, ',')
	}
	return out
}
