package engine

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/gcpupdate/gcpupdate/internal/link"
)

// keyOf returns bytes that are equal for items with the same identity, whether
// they are the Spec's or Google's. The bytes are valid until the next call.
func (o *frame) keyOf(n *node, v reflect.Value, isSpec bool) []byte {
	o.m.key = o.appendFields(o.m.key[:0], n, n.key, v, isSpec)
	return o.m.key
}

func (o *frame) appendFields(b []byte, n *node, fields []*field, v reflect.Value, isSpec bool) []byte {
	for i, f := range fields {
		var value reflect.Value
		if isSpec {
			value = given(v, f)
		} else {
			value = reflect.Indirect(v.Field(f.Index))
		}
		if !value.IsValid() || f.kind == scalar && !o.identifies(n, v, f, value, isSpec) || f.kind > object && value.Len() == 0 {
			continue
		}
		b = append(b, byte(i+1))
		switch f.kind {
		case scalar:
			b = o.appendScalar(b, f, value)
		case object:
			b = o.appendFields(b, f.elem, f.elem.fields, value, isSpec)
		case strs, items:
			b = o.appendList(b, f, value, isSpec)
		}
	}
	return append(b, 0)
}

// identifies reports whether a scalar says more than its absence would.
func (o *frame) identifies(n *node, v reflect.Value, f *field, value reflect.Value, isSpec bool) bool {
	switch {
	case !value.IsZero():
		return !f.implied.IsValid() || !f.meets(o.m.Base, value, f.implied)
	case f.zero == nil:
		return false
	case isSpec:
		return !n.yielded(v, f)
	}
	p := o.presence(n, v, f)
	o.m.lostKey = o.m.lostKey || p == Unknown
	return p == Present
}

func (o *frame) appendScalar(b []byte, f *field, v reflect.Value) []byte {
	switch v.Kind() {
	case reflect.String:
		s := f.norm(o.m.Base, v.String())
		return append(binary.AppendUvarint(b, uint64(len(s))), s...)
	case reflect.Int64:
		return binary.AppendVarint(b, v.Int())
	case reflect.Float64:
		return binary.AppendUvarint(b, uint64(math.Float32bits(float32(v.Float()))))
	}
	return strconv.AppendBool(b, v.Bool())
}

// appendList ignores the order of the items.
func (o *frame) appendList(b []byte, f *field, list reflect.Value, isSpec bool) []byte {
	b = binary.AppendUvarint(b, uint64(list.Len()))
	start := len(b)
	spans := make([][2]int, 0, 8)
	for i := range list.Len() {
		from := len(b)
		if item := reflect.Indirect(list.Index(i)); f.kind == strs {
			b = o.appendScalar(b, f, item)
		} else if item.IsValid() {
			b = o.appendFields(b, f.elem, f.elem.fields, item, isSpec)
		}
		spans = append(spans, [2]int{from, len(b)})
	}
	if len(spans) == 1 {
		return b
	}
	end := len(b)
	slices.SortFunc(spans, func(x, y [2]int) int { return slices.Compare(b[x[0]:x[1]], b[y[0]:y[1]]) })
	for _, span := range spans {
		b = append(b, b[span[0]:span[1]]...)
	}
	return slices.Delete(b, start, end)
}

// labelOf names an item in a path.
func (n *node) labelOf(b link.Base, item reflect.Value, index int) string {
	if n.label != nil {
		return n.label(address(item))
	}
	const shown = 3
	var words []string
	for _, f := range n.key {
		switch v := item.Field(f.Index); {
		case v.IsZero():
		case f.kind == strs:
			keys := stringList(v)
			if len(keys) > shown {
				keys = append(keys[:shown:shown], "...")
			}
			words = append(words, strings.Join(keys, ","))
		case v.Kind() == reflect.Int64:
			words = append(words, strconv.FormatInt(v.Int(), 10))
		case strings.Contains(v.String(), "/") && f.text.EmptyClears:
			words = append(words, b.Short(v.String()))
		default:
			words = append(words, v.String())
		}
	}
	if words == nil {
		return strconv.Itoa(index)
	}
	return strings.Join(words, " ")
}

// keyOnly returns Google's struct with the key and position of a Spec's item, unchecked, for its label.
func (n *node) keyOnly(spec reflect.Value) reflect.Value {
	item := reflect.New(n.Type).Elem()
	for _, f := range append(slices.Clip(n.key), n.position) {
		if f != nil {
			// Keys hold only strings, integers and flags, which cannot fail to encode.
			data, _ := json.Marshal(spec.Field(f.spec).Interface())
			_ = json.Unmarshal(data, address(item.Field(f.Index)))
		}
	}
	return item
}
