package state

import (
	"encoding/binary"
	"math"
	"reflect"
	"slices"
	"strconv"

	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// A Keyer writes bytes that are equal for objects with the same identity, whether they are the Spec's or Google's.
type Keyer struct {
	*Context
	// Lost says that the last key depends on a lost zero.
	Lost   bool
	isSpec bool
	buffer []byte
}

// Key returns the key that some fields of a struct make. It is valid until the next call.
func (k *Keyer) Key(t *schema.Type, fields []*schema.Field, v reflect.Value) []byte {
	k.Lost, k.isSpec = false, v.Type() != t.Type
	k.buffer = k.appendFields(k.buffer[:0], t, fields, v)
	return k.buffer
}

func (k *Keyer) appendFields(b []byte, t *schema.Type, fields []*schema.Field, v reflect.Value) []byte {
	var view View // only made for a zero of the state that may count
	for i, f := range fields {
		var value reflect.Value
		if k.isSpec {
			value = f.Given(v)
		} else {
			value = reflect.Indirect(v.Field(f.Index))
		}
		switch tag := byte(i + 1); {
		case !value.IsValid():
		case f.Kind == schema.Scalar:
			if k.identifies(t, v, &view, f, value) {
				b = k.appendScalar(append(b, tag), f, value)
			}
		case f.Kind == schema.Block:
			b = k.appendFields(append(b, tag), f.Elem, f.Elem.Fields, value)
		case f.Kind != schema.Map && value.Len() > 0:
			b = k.appendList(append(b, tag), f, value)
		}
	}
	return append(b, 0)
}

// identifies reports whether a scalar says more than its absence would.
func (k *Keyer) identifies(t *schema.Type, v reflect.Value, view *View, f *schema.Field, value reflect.Value) bool {
	switch {
	case !value.IsZero():
		return !f.Default.IsValid() || !f.Meets(k.Base, value, f.Default)
	case !f.ZeroDiffers:
		return false
	case k.isSpec:
		return !t.Yielded(v, f)
	case view.Type == nil:
		*view = k.View(t, v.Addr())
	}
	p := view.Presence(f)
	k.Lost = k.Lost || p == schema.Unknown
	return p == schema.Present
}

func (k *Keyer) appendScalar(b []byte, f *schema.Field, v reflect.Value) []byte {
	switch v.Kind() {
	case reflect.String:
		s := f.Norm(k.Base, v.String())
		return append(binary.AppendUvarint(b, uint64(len(s))), s...)
	case reflect.Int64:
		return binary.AppendVarint(b, v.Int())
	case reflect.Float64:
		return binary.AppendUvarint(b, uint64(math.Float32bits(float32(v.Float()))))
	}
	return strconv.AppendBool(b, v.Bool())
}

// appendList ignores the order of the items.
func (k *Keyer) appendList(b []byte, f *schema.Field, list reflect.Value) []byte {
	b = binary.AppendUvarint(b, uint64(list.Len()))
	start := len(b)
	spans := make([][2]int, 0, 8)
	for i := range list.Len() {
		from := len(b)
		if item := reflect.Indirect(list.Index(i)); f.Kind == schema.Strings {
			b = k.appendScalar(b, f, item)
		} else if item.IsValid() {
			b = k.appendFields(b, f.Elem, f.Elem.Fields, item)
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

// Pair returns, for each item of a list that is replaced whole, the index of an old one that is equal or else has its key, or -1.
func (cx *Context) Pair(t *schema.Type, items, old reflect.Value) []int {
	keyer := Keyer{Context: cx}
	pairs, taken := slices.Repeat([]int{-1}, items.Len()), make([]bool, old.Len())
	for _, fields := range [][]*schema.Field{t.Fields, t.Key} {
		free := map[string][]int{}
		for j := 0; fields != nil && j < old.Len(); j++ {
			if item := old.Index(j).Elem(); !taken[j] && item.IsValid() {
				key := string(keyer.Key(t, fields, item))
				free[key] = append(free[key], j)
			}
		}
		for i := 0; len(free) > 0 && i < len(pairs); i++ {
			if key := string(keyer.Key(t, fields, reflect.Indirect(items.Index(i)))); pairs[i] < 0 && len(free[key]) > 0 {
				pairs[i], free[key] = free[key][0], free[key][1:]
				taken[pairs[i]] = true
			}
		}
	}
	return pairs
}
