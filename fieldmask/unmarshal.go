package fieldmask

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// Unmarshal is [json.Unmarshal] that keeps zeros. It resets v, decodes data into
// it, and lists each zero that data holds in the ForceSendFields of its struct,
// so that encoding v sends it again. A null counts as absent.
//
// Each such list also holds a mark, which Google's client ignores. It tells the
// builders that a field which is not listed was really absent. So append to the
// list: a struct whose list was replaced counts as one that has lost its zeros.
func Unmarshal(data []byte, v any) error {
	target := reflect.ValueOf(v)
	if target.Kind() == reflect.Pointer && !target.IsNil() {
		target.Elem().SetZero()
	}
	if err := json.Unmarshal(data, v); err != nil {
		return err
	}
	// The options accept what encoding/json has just accepted. A Buffer is read without a copy.
	dec := jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	return markZeros(dec, target)
}

// markZeros reads the next value of dec, which was decoded into v.
func markZeros(dec *jsontext.Decoder, v reflect.Value) error {
	for v.Kind() == reflect.Pointer {
		v = v.Elem()
	}
	switch next := dec.PeekKind(); {
	case next == '{' && v.Kind() == reflect.Struct && v.CanAddr():
		return markStruct(dec, v)
	case next == '{' && v.Kind() == reflect.Map && v.Type().Key() == reflect.TypeFor[string]():
		return members(dec, func(name []byte) error {
			key := reflect.ValueOf(string(name))
			entry := v.MapIndex(key)
			if entry.Kind() != reflect.Struct {
				return markZeros(dec, entry)
			}
			entry = wire.CloneValue(entry) // An entry of a map cannot be changed in place.
			defer v.SetMapIndex(key, entry)
			return markZeros(dec, entry)
		})
	case next == '[' && v.Kind() == reflect.Slice:
		_, err := dec.ReadToken()
		for i := 0; err == nil && dec.PeekKind() != ']'; i++ {
			if i < v.Len() {
				err = markZeros(dec, v.Index(i))
			} else {
				err = dec.SkipValue() // The list stood twice, and the later one was shorter.
			}
		}
		if err == nil {
			_, err = dec.ReadToken()
		}
		return err
	}
	return dec.SkipValue()
}

func markStruct(dec *jsontext.Decoder, v reflect.Value) error {
	s := wire.Of(v.Type())
	if s.IsGoogle() && !s.Exact(v) {
		*s.Forced(v) = []string{wire.ExactMark}
	}
	return members(dec, func(name []byte) error {
		f := s.Field(string(name))
		for i := 0; f == nil && i < len(s.Fields); i++ {
			if strings.EqualFold(s.Fields[i].Name, string(name)) { // as encoding/json matches names
				f = s.Fields[i]
			}
		}
		if f == nil || dec.PeekKind() == 'n' {
			return dec.SkipValue()
		}
		if s.IsGoogle() && wire.Empty(v.Field(f.Index)) {
			s.Force(v, f)
		}
		return markZeros(dec, v.Field(f.Index))
	})
}

// members reads an object, and calls each to read the value of every member.
func members(dec *jsontext.Decoder, each func(name []byte) error) error {
	if _, err := dec.ReadToken(); err != nil {
		return err
	}
	var buffer [64]byte
	for dec.PeekKind() != '}' {
		quoted, err := dec.ReadValue()
		if err != nil {
			return err
		}
		name, _ := jsontext.AppendUnquote(buffer[:0], quoted) // Invalid UTF-8 is replaced, as in encoding/json.
		if err := each(name); err != nil {
			return err
		}
	}
	_, err := dec.ReadToken()
	return err
}
