package codec

import (
	"bytes"
	"reflect"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// lenient accepts what encoding/json accepts.
var lenient = []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true), jsontext.PreserveRawStrings(true)}

// A marker reads a document again after encoding/json, for what that loses: zeros and unknown members.
type marker struct {
	in      *jsontext.Decoder
	unknown *Unknown // nil if they are not wanted
}

func mark(data []byte, v reflect.Value, unknown *Unknown) error {
	// A Buffer is read without a copy.
	return marker{jsontext.NewDecoder(bytes.NewBuffer(data), lenient...), unknown}.value(v)
}

// value reads the next value, which was decoded into v.
func (m marker) value(v reflect.Value) error {
	for v.Kind() == reflect.Pointer {
		if m.unknown != nil && v.CanSet() && !v.IsNil() && v.Type().Elem().Size() == 0 {
			v.Set(newDistinct(v.Type().Elem()).Addr())
		}
		v = v.Elem()
	}
	switch next := m.in.PeekKind(); {
	case next == '{' && v.Kind() == reflect.Struct && v.CanAddr():
		return m.object(v, m.unknown)
	case next == '{' && v.Kind() == reflect.Map && v.Type().Key() == reflect.TypeFor[string]():
		return m.members(func(name []byte) error { return m.entry(v, reflect.ValueOf(string(name))) })
	case next == '[' && v.Kind() == reflect.Slice:
		return m.list(v)
	}
	return m.in.SkipValue()
}

func (m marker) entry(entries, key reflect.Value) error {
	entry := entries.MapIndex(key)
	if entry.Kind() != reflect.Struct || m.in.PeekKind() != '{' {
		return m.value(entry)
	}
	settable := reflect.New(entry.Type()).Elem()
	settable.Set(entry)
	defer entries.SetMapIndex(key, settable)
	return m.object(settable, nil)
}

func (m marker) list(v reflect.Value) error {
	_, err := m.in.ReadToken()
	for i := 0; err == nil && m.in.PeekKind() != ']'; i++ {
		if i < v.Len() {
			err = m.value(v.Index(i))
		} else {
			err = m.in.SkipValue() // The list stood twice, and the later one was shorter.
		}
	}
	if err == nil {
		_, err = m.in.ReadToken()
	}
	return err
}

// object adds the members that v lacks to unknown, unless that is nil.
func (m marker) object(v reflect.Value, unknown *Unknown) error {
	s := wire.Of(v.Type())
	if s.IsGoogle() && !s.Exact(v) {
		*s.Forced(v) = []string{wire.ExactMark}
	}
	return m.members(func(name []byte) error {
		f := fieldLike(s, name)
		switch {
		case f == nil && unknown != nil:
			value, err := m.in.ReadValue()
			unknown.add(v, name, value)
			return err
		case f == nil || m.in.PeekKind() == 'n':
			return m.in.SkipValue()
		case s.IsGoogle() && wire.Empty(v.Field(f.Index)):
			s.Force(v, f)
		}
		return m.value(v.Field(f.Index))
	})
}

// members reads an object, and calls each to read the value of every member.
func (m marker) members(each func(name []byte) error) error {
	if _, err := m.in.ReadToken(); err != nil {
		return err
	}
	var buffer [64]byte
	for m.in.PeekKind() != '}' {
		quoted, err := m.in.ReadValue()
		if err != nil {
			return err
		}
		name, _ := jsontext.AppendUnquote(buffer[:0], quoted) // Invalid UTF-8 is replaced, as in encoding/json.
		if err := each(name); err != nil {
			return err
		}
	}
	_, err := m.in.ReadToken()
	return err
}

// fieldLike returns the field that encoding/json takes a name for, or nil.
func fieldLike(s *wire.Struct, name []byte) *wire.Field {
	written := string(name)
	if f := s.Field(written); f != nil {
		return f
	}
	for _, f := range s.Fields {
		if strings.EqualFold(f.Name, written) {
			return f
		}
	}
	return nil
}
