// Package wirecmp keeps a test from passing on a body that would send the wrong bytes.
//
// Comparing Google's structs field by field tells apart bodies that are the
// same on the wire, and ignoring their ForceSendFields hides a lost zero.
// [Transform] compares what they would send.
package wirecmp

import (
	"bytes"
	"encoding/json"
	"reflect"

	"github.com/google/go-cmp/cmp"

	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// Transform returns an option that compares the structs of
// google.golang.org/api, and pointers to them, as decoded JSON. A struct that
// cannot be encoded equals nothing, and the diff shows the cause.
func Transform() cmp.Option {
	return cmp.FilterValues(func(a, b any) bool { return isBody(a) && isBody(b) }, cmp.Transformer("wire", sent))
}

func isBody(v any) bool {
	t := reflect.TypeOf(v)
	if t != nil && t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t != nil && t.Kind() == reflect.Struct && wire.Of(t).IsGoogle()
}

type unencodable struct{ Cause string }

// Equal is called by cmp.
func (unencodable) Equal(unencodable) bool { return false }

func sent(body any) (doc any) {
	data, err := json.Marshal(body)
	if err == nil {
		dec := json.NewDecoder(bytes.NewReader(data))
		dec.UseNumber()
		err = dec.Decode(&doc)
	}
	if err != nil {
		return unencodable{err.Error()}
	}
	return doc
}
