package specdoc

import (
	"encoding/json"
	"reflect"
	"regexp"
	"slices"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/gcpupdate/gcpupdate/internal/text"
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// heldName is the member of each struct of a Spec that keeps what a newer server described.
const heldName = "held"

// unknown reads the value of a member that the struct v lacks.
func (d *decoder) unknown(v reflect.Value, s *wire.Struct, name string) {
	respells := func(f *wire.Field) bool { return text.Fold(f.Name) == text.Fold(name) }
	switch {
	case d.ignores(s.Type, name):
		d.skip()
	case d.isDescribed() && fieldName.MatchString(name) && !slices.ContainsFunc(s.Fields, respells):
		d.hold(v, name)
	default:
		d.fail("is no field of %s%s", s.Type.Name(), text.Suggest(name, s.Names()))
		d.skip()
	}
}

func (d *decoder) hold(v reflect.Value, name string) {
	start := d.in.InputOffset()
	if d.skip(); d.done {
		return
	}
	value, held := jsontext.Value(d.readSince(start)), heldOf(v)
	if _, twice := held[name]; twice || value.Canonicalize(jsontext.CanonicalizeRawInts(false)) != nil {
		d.fail("has a key that stands twice")
	}
	held[name] = json.RawMessage(value)
}

// heldOf returns the held members of a struct, and makes their map if there is none.
func heldOf(v reflect.Value) map[string]json.RawMessage {
	held := v.Field(layoutOf(v.Type()).held)
	if held.IsNil() {
		held.Set(reflect.MakeMap(held.Type()))
	}
	return wire.As[map[string]json.RawMessage](held)
}

// fieldName matches the names that an API of Google could give a field.
var fieldName = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9]{0,127}$`)

// hasSelfLink reports whether a document that is well formed has one at its top.
func hasSelfLink(data []byte) bool {
	var top struct {
		SelfLink string `json:"selfLink"`
	}
	return jsonv2.Unmarshal(data, &top, duplicates) == nil && top.SelfLink != ""
}
