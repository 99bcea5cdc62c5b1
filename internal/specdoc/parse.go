// Package specdoc reads and writes Specs as documents.
package specdoc

import (
	"fmt"
	"reflect"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gcpupdate/gcpupdate"
)

// Ignores reports whether a member that a struct of the Spec lacks is to be skipped.
type Ignores func(owner reflect.Type, name string) bool

// Parse decodes JSON or YAML into the Spec that spec points to. A member that
// the Spec lacks is an error, unless ignores accepts it or the document has a selfLink.
func Parse(data []byte, spec any, ignores Ignores) error {
	data, err := read(data)
	if err != nil {
		return err
	}
	d := newDecoder(data, ignores)
	if d.value(reflect.ValueOf(spec).Elem()); len(d.errs) > 0 {
		return d.errs
	}
	return nil
}

// Bundle returns a document that holds several Specs as JSON. The limits hold for them all together.
func Bundle(data []byte) ([]byte, error) {
	data, err := read(data)
	if err == nil && hasTooManySeparators(data) {
		return nil, errTooMany
	}
	return data, err
}

// read returns a document of any encoding and form as JSON.
func read(data []byte) ([]byte, error) {
	if len(data) > maxSize {
		return nil, invalid("", "the document is larger than %d MiB", maxSize>>20)
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, invalid("", "%v", err)
	}
	return toJSON(data)
}

// The decoder reports duplicate names, with their path.
var duplicates = jsontext.AllowDuplicateNames(true)

// toJSON reads a document as the strictest of JSON, commented JSON and YAML that it is.
func toJSON(data []byte) ([]byte, error) {
	if jsontext.Value(data).IsValid(duplicates) {
		return data, nil
	}
	if hasTooManySeparators(data) {
		return nil, errTooMany
	}
	if !startsAsJSON(data) {
		return yamlToJSON(data, "")
	}
	standard, err := standardize(data)
	if err != nil {
		return yamlToJSON(data, fmt.Sprintf(" (read as JSON, %v)", err))
	}
	return standard, nil
}

func invalid(path, format string, args ...any) gcpupdate.Errors {
	return gcpupdate.Errors{{Kind: gcpupdate.ErrInvalid, Path: path, Detail: fmt.Sprintf(format, args...)}}
}
