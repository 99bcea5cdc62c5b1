// Package specdoc reads and writes Specs as documents.
package specdoc

import (
	"bytes"
	"fmt"
	"reflect"
	"regexp"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gcpupdate/gcpupdate"
)

// The limits of a document. A real Spec stays far below them.
const (
	maxSize  = 16 << 20
	maxDepth = 64
)

var errTooDeep = invalid("", "the document nests more than %d levels deep", maxDepth)

// Parse decodes JSON or YAML into the Spec that spec points to. A member that
// the Spec lacks is an error, unless ignores accepts it.
func Parse(data []byte, spec any, ignores func(owner reflect.Type, name string) bool) error {
	if len(data) > maxSize {
		return invalid("", "the document is larger than %d MiB", maxSize>>20)
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return invalid("", "%v", err)
	}
	if data, err = toJSON(data); err != nil {
		return err
	}
	d := decoder{in: jsontext.NewDecoder(bytes.NewBuffer(data), duplicates), ignores: ignores}
	if d.value(reflect.ValueOf(spec).Elem()); len(d.errs) > 0 {
		return d.errs
	}
	return nil
}

// The decoder reports duplicate names, with their path.
var duplicates = jsontext.AllowDuplicateNames(true)

var stringOrComment = regexp.MustCompile(`("(?:[^"\\]|\\.)*")|//.*|/\*(?s:.*?)\*/`)

// toJSON leaves JSON to its own parser. YAML's is many times slower, and knows no // comments.
func toJSON(data []byte) ([]byte, error) {
	if jsontext.Value(data).IsValid(duplicates) {
		return data, nil
	}
	if start := bytes.TrimSpace(data); bytes.HasPrefix(start, []byte("{")) || bytes.HasPrefix(start, []byte("/")) {
		if bare := stringOrComment.ReplaceAll(data, []byte("$1 ")); jsontext.Value(bare).IsValid(duplicates) {
			return bare, nil
		}
	}
	return yamlToJSON(data)
}

func invalid(path, format string, args ...any) gcpupdate.Errors {
	return gcpupdate.Errors{{Kind: gcpupdate.ErrInvalid, Path: path, Detail: fmt.Sprintf(format, args...)}}
}
