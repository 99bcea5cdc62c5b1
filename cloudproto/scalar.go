package cloudproto

import (
	"encoding/base64"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
	"google.golang.org/protobuf/reflect/protoreflect"
)

func bytesToken(data []byte) jsontext.Token {
	return jsontext.String(base64.StdEncoding.EncodeToString(data))
}

// scalarToken follows protobuf's JSON mapping, except that it quotes the number of an enum's
// value that has no name. Google's structs hold an enum as a string, and could not decode it bare.
func scalarToken(f protoreflect.FieldDescriptor, v protoreflect.Value) jsontext.Token {
	switch f.Kind() {
	case protoreflect.BoolKind:
		return jsontext.Bool(v.Bool())
	case protoreflect.Int32Kind, protoreflect.Sint32Kind, protoreflect.Sfixed32Kind:
		return jsontext.Int(v.Int())
	case protoreflect.Uint32Kind, protoreflect.Fixed32Kind:
		return jsontext.Uint(v.Uint())
	case protoreflect.FloatKind:
		return jsontext.Float32(float32(v.Float()))
	case protoreflect.DoubleKind:
		return jsontext.Float(v.Float())
	case protoreflect.BytesKind:
		return bytesToken(v.Bytes())
	case protoreflect.EnumKind:
		if f.Enum().FullName() == nullValue {
			return jsontext.Null
		}
		if known := f.Enum().Values().ByNumber(v.Enum()); known != nil {
			return jsontext.String(string(known.Name()))
		}
	}
	return jsontext.String(v.String()) // Texts and 64-bit numbers too.
}

// parseScalar reads a token of a kind, with the given text, as a value of a field.
func parseScalar(f protoreflect.FieldDescriptor, kind jsontext.Kind, text string) (_ protoreflect.Value, ok bool) {
	switch f.Kind() {
	case protoreflect.BoolKind:
		return protoreflect.ValueOfBool(kind == jsontext.KindTrue), kind == jsontext.KindTrue || kind == jsontext.KindFalse
	case protoreflect.StringKind:
		return protoreflect.ValueOfString(text), kind == jsontext.KindString
	case protoreflect.BytesKind:
		data, err := base64.StdEncoding.DecodeString(text)
		return protoreflect.ValueOfBytes(data), err == nil && kind == jsontext.KindString
	case protoreflect.EnumKind:
		if known := f.Enum().Values().ByName(protoreflect.Name(text)); known != nil {
			return protoreflect.ValueOfEnum(known.Number()), true
		}
		n, err := strconv.ParseInt(text, 10, 32)
		return protoreflect.ValueOfEnum(protoreflect.EnumNumber(n)), err == nil
	case protoreflect.FloatKind:
		x, err := strconv.ParseFloat(text, 32)
		return protoreflect.ValueOfFloat32(float32(x)), err == nil
	case protoreflect.DoubleKind:
		x, err := strconv.ParseFloat(text, 64)
		return protoreflect.ValueOfFloat64(x), err == nil
	case protoreflect.Int32Kind, protoreflect.Sint32Kind, protoreflect.Sfixed32Kind:
		n, err := strconv.ParseInt(text, 10, 32)
		return protoreflect.ValueOfInt32(int32(n)), err == nil
	case protoreflect.Uint32Kind, protoreflect.Fixed32Kind:
		n, err := strconv.ParseUint(text, 10, 32)
		return protoreflect.ValueOfUint32(uint32(n)), err == nil
	case protoreflect.Uint64Kind, protoreflect.Fixed64Kind:
		n, err := strconv.ParseUint(text, 10, 64)
		return protoreflect.ValueOfUint64(n), err == nil
	default:
		n, err := strconv.ParseInt(text, 10, 64)
		return protoreflect.ValueOfInt64(n), err == nil
	}
}
