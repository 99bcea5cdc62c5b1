package cloudproto

import (
	"bytes"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/fieldmaskpb"

	"github.com/gcpupdate/gcpupdate/internal/fieldpath"
)

// Marshal returns the API's JSON of a message.
//
// With a nil mask that is the message as a GET shows it, for BuildJSON. Fields and enum
// values that came over gRPC and are newer than the message are kept, in a form that [Unmarshal] reads.
//
// With a mask it is a document for ParseSpec, of just the fields that the mask names. One that is
// unset is a null, or an empty list or map. A flag or number that has no "unset", as most of
// containerpb's, is its zero, also within a block that is named. A path may be in either
// spelling, and may end in a map's key, which goes in backticks if it has a dot.
func Marshal(m proto.Message, mask *fieldmaskpb.FieldMask) ([]byte, error) {
	if isNil(m) {
		return nil, invalid("the message is nil")
	}
	var out bytes.Buffer
	encoder := jsontext.NewEncoder(&out, jsontext.AllowDuplicateNames(true)) // A message has none to look for.
	w, message := &writer{out: encoder, masked: mask != nil}, m.ProtoReflect()
	if mask == nil {
		w.message(message)
	} else {
		selected, err := selectPaths(message.Descriptor(), mask.GetPaths())
		if err != nil {
			return nil, err
		}
		w.selected(message, selected)
	}
	if w.problems != nil {
		return nil, w.problems
	}
	return bytes.TrimSuffix(out.Bytes(), []byte("\n")), nil
}

// A writer stops at its first problem.
type writer struct {
	trail
	out *jsontext.Encoder
	// masked is set for a Spec, in which what is left out stays as it is.
	masked bool
}

func (w *writer) token(t jsontext.Token) {
	if w.problems == nil {
		w.check(w.out.WriteToken(t))
	}
}

func (w *writer) check(err error) {
	if err != nil && w.problems == nil {
		w.failf("has no JSON: %v", err)
	}
}

// selected writes the fields of a message that a mask names.
func (w *writer) selected(m protoreflect.Message, names selection) {
	w.token(jsontext.BeginObject)
	for _, name := range slices.Sorted(maps.Keys(names)) {
		f, within := m.Descriptor().Fields().ByJSONName(name), names[name]
		w.token(jsontext.String(name))
		w.enterField(name)
		switch v := m.Get(f); {
		case within != nil && f.IsMap():
			w.entries(f, v.Map(), keysOf(within))
		case within != nil:
			w.selected(v.Message(), within)
		case isUnset(m, f):
			w.token(jsontext.Null)
		default:
			w.field(f, v)
		}
		w.leave()
	}
	w.token(jsontext.EndObject)
}

func (w *writer) message(m protoreflect.Message) {
	if hasOwnJSON(m.Descriptor()) {
		data, err := protojson.Marshal(m.Interface())
		if w.check(err); w.problems == nil {
			w.check(w.out.WriteValue(data))
		}
		return
	}
	w.token(jsontext.BeginObject)
	fields := m.Descriptor().Fields()
	for i := 0; i < fields.Len() && w.problems == nil; i++ {
		if f := fields.Get(i); m.Has(f) || w.keepsZero(f) {
			w.token(jsontext.String(f.JSONName()))
			w.enterField(f.JSONName())
			w.field(f, m.Get(f))
			w.leave()
		}
	}
	if unknown := m.GetUnknown(); len(unknown) > 0 && !w.masked {
		w.token(jsontext.String(unknownMember))
		w.token(bytesToken(unknown))
	}
	w.token(jsontext.EndObject)
}

// keepsZero reports whether a field within what the mask names is written though it is not set.
func (w *writer) keepsZero(f protoreflect.FieldDescriptor) bool {
	switch {
	case !w.masked || !isPlainScalar(f) || f.Enum() != nil:
		return false
	case f.Kind() == protoreflect.StringKind:
		// An item is given in full, as a taint without a value is. In a block, "" is a text that was not given.
		return slices.ContainsFunc(w.path, func(s fieldpath.Step) bool { return s.IsItem })
	}
	return !slices.Contains(diskSizes, f.JSONName())
}

// diskSizes are the numbers of GKE whose zero is no value, but leaves the choice to the server.
var diskSizes = []string{"diskSizeGb", "sizeGb"}

// isUnset reports whether a field that a mask names asks for the server's default.
func isUnset(m protoreflect.Message, f protoreflect.FieldDescriptor) bool {
	switch {
	case m.Has(f) || f.Cardinality() == protoreflect.Repeated:
		return false
	case f.HasPresence():
		return true
	case f.Enum() != nil:
		return strings.HasSuffix(string(f.Enum().Values().Get(0).Name()), "UNSPECIFIED")
	}
	return f.Kind() == protoreflect.StringKind
}

func (w *writer) field(f protoreflect.FieldDescriptor, v protoreflect.Value) {
	switch {
	case f.IsList():
		w.items(f, v.List())
	case f.IsMap():
		w.entries(f, v.Map(), keysIn(v.Map()))
	default:
		w.value(f, v)
	}
}

func (w *writer) items(f protoreflect.FieldDescriptor, list protoreflect.List) {
	w.token(jsontext.BeginArray)
	for i := range list.Len() {
		w.enterItem(strconv.Itoa(i))
		w.value(f, list.Get(i))
		w.leave()
	}
	w.token(jsontext.EndArray)
}

// entries writes some keys of a map, with a null for each that it lacks.
func (w *writer) entries(f protoreflect.FieldDescriptor, entries protoreflect.Map, keys map[string]protoreflect.MapKey) {
	w.token(jsontext.BeginObject)
	for _, name := range slices.Sorted(maps.Keys(keys)) {
		w.enterItem(name)
		w.token(jsontext.String(name))
		if v := entries.Get(keys[name]); v.IsValid() {
			w.value(f.MapValue(), v)
		} else {
			w.token(jsontext.Null)
		}
		w.leave()
	}
	w.token(jsontext.EndObject)
}

func keysIn(entries protoreflect.Map) map[string]protoreflect.MapKey {
	keys := make(map[string]protoreflect.MapKey, entries.Len())
	for key := range entries.Range {
		keys[key.String()] = key
	}
	return keys
}

func keysOf(names selection) map[string]protoreflect.MapKey {
	keys := make(map[string]protoreflect.MapKey, len(names))
	for name := range names {
		keys[name] = protoreflect.ValueOfString(name).MapKey()
	}
	return keys
}

// value writes a field's only value, or one of its items or entries.
func (w *writer) value(f protoreflect.FieldDescriptor, v protoreflect.Value) {
	switch {
	case w.problems != nil:
	case f.Message() == nil:
		w.token(scalarToken(f, v))
	case v.Message().IsValid():
		w.message(v.Message())
	default:
		w.failf("is nil")
	}
}
