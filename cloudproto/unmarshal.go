package cloudproto

import (
	"bytes"
	"encoding/base64"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/gcpupdate/gcpupdate/internal/text"
)

const (
	sendAsItIs    = "send the body as it is, with the Client's Apply or over HTTP"
	upgradeOrSend = "upgrade the message's module, or " + sendAsItIs
)

// Unmarshal sets m to what a request's body says, such as one of a plan's Bodies.
//
// It fails, with each field's path, where m cannot say the same: for a null, for a member or an enum's
// value that m lacks, and for an empty list or a zero that m would leave out where that means "no change".
// Where the server replaces an object whole, as it does a list's item and a block of GKE,
// what is left out is empty, so there they pass. After an error m is as it was.
func Unmarshal(body []byte, m proto.Message) error {
	if isNil(m) {
		return invalid("the message is nil")
	}
	if len(body) == 0 {
		return invalid("the body is empty: a delete has none, so give its message the plan's Name")
	}
	r, filled := &reader{in: jsontext.NewDecoder(bytes.NewBuffer(body))}, m.ProtoReflect().New()
	r.message(filled, false)
	if r.malformed == nil {
		if _, err := r.in.ReadToken(); !errors.Is(err, io.EOF) {
			r.malformed = errors.New("more follows its end")
		}
	}
	switch {
	case r.malformed != nil:
		return invalid("the body is not JSON: %s", text.Safe(r.malformed.Error()))
	case r.problems != nil:
		return r.problems
	}
	proto.Reset(m)
	for f, v := range filled.Range {
		m.ProtoReflect().Set(f, v)
	}
	m.ProtoReflect().SetUnknown(filled.GetUnknown())
	return nil
}

// isTakenWhole reports whether the server reads a field that a message lacks as empty, and not as "no change".
// GKE does, but for the fields of an update itself. Compute Engine merges at every depth, which is also the safe guess for others.
func isTakenWhole(m protoreflect.MessageDescriptor) bool {
	name := string(m.Name())
	isUpdate := strings.HasPrefix(name, "Update") || strings.HasSuffix(name, "Update")
	return strings.HasPrefix(string(m.FullName()), "google.container.") && !isUpdate
}

// A reader goes on after a problem, to find them all. It stops at JSON that is malformed.
// No problem shows a value but an enum's, since any other may be a secret.
type reader struct {
	trail
	in        *jsontext.Decoder
	malformed error
}

func (r *reader) token() (t jsontext.Token) {
	if r.malformed == nil {
		t, r.malformed = r.in.ReadToken()
	}
	return t
}

func (r *reader) raw() (v jsontext.Value) {
	if r.malformed == nil {
		v, r.malformed = r.in.ReadValue()
	}
	return v
}

// refusef skips the next value as a problem.
func (r *reader) refusef(format string, args ...any) {
	r.failf(format, args...)
	r.raw()
}

// members reads an object, and calls each to read the value of every member.
func (r *reader) members(each func(name string)) {
	if r.in.PeekKind() != jsontext.KindBeginObject {
		r.refusef("must be an object")
		return
	}
	r.token()
	for name := r.token(); name.Kind() == jsontext.KindString; name = r.token() {
		each(name.String())
	}
}

// message fills m. It is inItem if it lies within an item of a list, which every API replaces whole.
func (r *reader) message(m protoreflect.Message, inItem bool) {
	d := m.Descriptor()
	if hasOwnJSON(d) {
		if protojson.Unmarshal(r.raw(), m.Interface()) != nil {
			r.failf("is no %s", d.Name())
		}
		return
	}
	r.members(func(name string) {
		r.enterField(name)
		switch f := d.Fields().ByJSONName(name); {
		case f != nil:
			r.field(m, f, inItem)
		case name == unknownMember:
			r.unknownFields(m)
		default:
			r.refusef("is no field of %s: %s", d.FullName(), upgradeOrSend)
		}
		r.leave()
	})
}

func (r *reader) unknownFields(m protoreflect.Message) {
	var fields []byte
	encoded, err := jsontext.AppendUnquote(nil, r.raw())
	if err == nil {
		fields, err = base64.StdEncoding.AppendDecode(nil, encoded)
	}
	if err != nil || (proto.UnmarshalOptions{Merge: true, AllowPartial: true}).Unmarshal(fields, m.Interface()) != nil {
		r.failf("is not as Marshal wrote it")
	}
}

func (r *reader) field(m protoreflect.Message, f protoreflect.FieldDescriptor, inItem bool) {
	if oneof := f.ContainingOneof(); oneof != nil && m.WhichOneof(oneof) != nil {
		r.refusef("cannot stand beside %s in the message: %s", m.WhichOneof(oneof).JSONName(), sendAsItIs)
		return
	}
	before, empty := len(r.problems), "zero"
	switch {
	case r.refusesNull(f):
	case f.IsList():
		empty = "an empty list"
		r.items(f, m.Mutable(f).List())
	case f.IsMap():
		empty = "an empty map"
		r.entries(f, m.Mutable(f).Map(), inItem)
	default:
		if v, ok := r.value(f, func() protoreflect.Value { return m.NewField(f) }, inItem); ok {
			m.Set(f, v)
		}
	}
	isLeftOut := len(r.problems) == before && !m.Has(f)
	if isLeftOut && !inItem && !isTakenWhole(m.Descriptor()) {
		r.failf("is %s, which the message would leave out, and so ask for no change: %s", empty, sendAsItIs)
	}
}

// refusesNull skips the next value as a problem if it is a null that f cannot hold.
func (r *reader) refusesNull(f protoreflect.FieldDescriptor) bool {
	isValue := f.Message() != nil && f.Message().FullName() == "google.protobuf.Value"
	if r.in.PeekKind() != jsontext.KindNull || isValue {
		return false
	}
	r.refusef("is null, which a message cannot say: %s", sendAsItIs)
	return true
}

func (r *reader) items(f protoreflect.FieldDescriptor, list protoreflect.List) {
	if r.in.PeekKind() != jsontext.KindBeginArray {
		r.refusef("must be a list")
		return
	}
	r.token()
	for i := 0; r.malformed == nil && r.in.PeekKind() != jsontext.KindEndArray; i++ {
		r.enterItem(strconv.Itoa(i))
		if v, ok := r.value(f, list.NewElement, true); ok {
			list.Append(v)
		}
		r.leave()
	}
	r.token()
}

func (r *reader) entries(f protoreflect.FieldDescriptor, entries protoreflect.Map, inItem bool) {
	r.members(func(name string) {
		r.enterItem(name)
		if key, ok := parseScalar(f.MapKey(), keyKind(f, name), name); !ok {
			r.refusef("has a key that is no %s", f.MapKey().Kind())
		} else if v, ok := r.value(f.MapValue(), entries.NewValue, inItem); ok {
			entries.Set(key.MapKey(), v)
		}
		r.leave()
	})
}

// keyKind returns the kind of token that a map's key stands for. In JSON every key has quotes.
func keyKind(f protoreflect.FieldDescriptor, key string) jsontext.Kind {
	isFlag := key == "true" || key == "false"
	if isFlag && f.MapKey().Kind() == protoreflect.BoolKind {
		return jsontext.Value(key).Kind()
	}
	return jsontext.KindString
}

// value reads a field's only value, or one of its items or entries. If that is a message, blank makes it.
func (r *reader) value(f protoreflect.FieldDescriptor, blank func() protoreflect.Value, inItem bool) (v protoreflect.Value, ok bool) {
	switch next := r.in.PeekKind(); {
	case r.refusesNull(f):
	case f.Message() != nil:
		v = blank()
		r.message(v.Message(), inItem)
		return v, true
	case next == jsontext.KindBeginObject, next == jsontext.KindBeginArray:
		r.refusef("is no %s", f.Kind())
	default:
		return r.scalar(f)
	}
	return v, false
}

func (r *reader) scalar(f protoreflect.FieldDescriptor) (v protoreflect.Value, ok bool) {
	t := r.token()
	if r.malformed != nil {
		return v, false
	}
	switch v, ok = parseScalar(f, t.Kind(), t.String()); {
	case ok:
	case f.Enum() != nil:
		r.failf("is %q, which %s lacks: %s", t.String(), f.Enum().FullName(), upgradeOrSend)
	default:
		r.failf("is no %s", f.Kind())
	}
	return v, ok
}
