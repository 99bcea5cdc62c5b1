// Package codec reads and writes the structs of google.golang.org/api as their
// own JSON methods do, in one pass over cached tables.
//
// The tables cover what servers send and programs build. All else is left to
// those methods themselves: other types, every error, and documents with such
// oddities as a name that stands twice. So the two cannot disagree there.
package codec

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
)

// A Member is a member of a JSON object that its struct has no field for.
type Member struct {
	Name  string
	Value jsontext.Value
}

// Unknown holds such members in the document's order, by the pointer to their
// struct. A struct that is a map's value has no pointer, and so no entry.
type Unknown map[any][]Member

// Of returns the members of an object. It suits [Append].
func (u Unknown) Of(object any) []Member { return u[object] }

func (u *Unknown) add(object reflect.Value, name, value []byte) {
	if *u == nil {
		*u = Unknown{}
	}
	key := object.Addr().Interface()
	(*u)[key] = append((*u)[key], Member{string(name), bytes.Clone(value)})
}

// Unmarshal resets v and decodes data into it as [json.Unmarshal] does. In each
// of Google's structs it then forces wire.ExactMark and the zeros that data
// holds. The result shares no memory with data.
func Unmarshal(data []byte, v any) error { return unmarshal(data, v, nil) }

// UnmarshalUnknown is [Unmarshal] that also returns the members which the
// structs lack, or nil if there are none.
func UnmarshalUnknown(data []byte, v any) (Unknown, error) {
	var unknown Unknown
	if err := unmarshal(data, v, &unknown); err != nil {
		return nil, err
	}
	return unknown, nil
}

func unmarshal(data []byte, v any, unknown *Unknown) error {
	target := reflect.ValueOf(v)
	if target.Kind() == reflect.Pointer && !target.IsNil() {
		target.Elem().SetZero()
		if decode(data, target.Elem(), unknown) {
			return nil
		}
		target.Elem().SetZero()
	}
	if err := json.Unmarshal(data, v); err != nil {
		return err
	}
	return mark(data, target, unknown)
}

var buffers = sync.Pool{New: func() any { return new([]byte) }}

// Marshal returns the bytes or the error that [json.Marshal] would, with the members of extra as in [Append].
func Marshal(v any, extra func(object any) []Member) ([]byte, error) {
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	out, err := Append((*buffer)[:0], v, extra)
	if err != nil {
		return nil, err
	}
	*buffer = out
	return bytes.Clone(out), nil
}

// Append appends the JSON of v to dst. It only reads v.
//
// Unless extra is nil, it is called with the pointer to each of Google's structs
// in v. Its members are written after that struct's own, whose names they must not have.
func Append(dst []byte, v any, extra func(object any) []Member) ([]byte, error) {
	value := reflect.ValueOf(v)
	if v == nil || !shapeOf(value.Type()).leadsToObject() {
		out, err := json.Marshal(v)
		return append(dst, out...), err
	}
	e := encoder{extra: extra}
	out := e.value(dst, shapeOf(value.Type()), value)
	if errors.Is(e.err, errRefused) {
		if _, err := json.Marshal(v); err != nil {
			return dst, err
		}
	}
	if e.err != nil {
		return dst, e.err
	}
	return out, nil
}
