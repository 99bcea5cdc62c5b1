package codec

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strconv"
	"sync"

	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// A decoder fills zero values in one pass. Its methods return false for input
// that is wrong or merely odd, which encoding/json then reads from the start.
type decoder struct {
	scanner
	allocator
	stack   []string // the forced names and the strings of the open objects and lists
	unknown *Unknown // nil if they are not wanted
}

var decoders = sync.Pool{New: func() any { return new(decoder) }}

// decode reports whether it could fill the zero v. Only then does it set unknown.
func decode(data []byte, v reflect.Value, unknown *Unknown) bool {
	s := shapeOf(v.Type())
	if !s.leadsToObject() {
		return false
	}
	d := decoders.Get().(*decoder)
	d.scanner, d.unknown = scanner{data: data}, unknown
	ok := d.value(s, v) && d.peek() == 0 && d.at == len(data)
	if !ok && unknown != nil {
		*unknown = nil
	}
	d.reset()
	if clear(d.stack[:cap(d.stack)]); cap(d.stack) > 256 {
		d.stack = nil // Later calls would pay to clear it.
	}
	d.scanner, d.unknown, d.stack = scanner{}, nil, d.stack[:0]
	decoders.Put(d)
	return ok
}

func (d *decoder) value(s *shape, v reflect.Value) bool {
	if d.peek() == 'n' && s.kind != kindRaw && s.kind != kindOther {
		// Null leaves a zero as it is, except in a quoted list and in a struct's list of floats.
		isOdd := s.kind == kindQuotedInt || s.kind == kindQuotedUint || len(s.floatLists) > 0
		return !isOdd && d.word("null")
	}
	switch s.kind {
	case kindString:
		text, ok := d.string()
		v.SetString(text)
		return ok
	case kindBool:
		v.SetBool(d.word("true"))
		return v.Bool() || d.word("false")
	case kindInt, kindFloat:
		if n, ok := d.smallInteger(); ok && s.kind == kindInt {
			v.SetInt(n)
			return true
		} else if ok {
			v.SetFloat(float64(n))
			return true
		}
		number, ok := d.number()
		return ok && setNumber(s.kind, v, number)
	case kindQuotedInt, kindQuotedUint:
		if !d.char('"') {
			return false
		}
		number, ok := d.number()
		return ok && d.char('"') && setNumber(s.kind, v, number)
	case kindPointer:
		elem := d.newValue(s.elem)
		if v.Set(elem.Addr()); s.elem.kind == kindObject {
			return d.object(s.elem, elem, d.unknown)
		}
		return d.value(s.elem, elem)
	case kindObject:
		return d.object(s, v, d.unknown)
	case kindStrings:
		return d.strings(v)
	case kindList, kindQuotedList:
		return d.list(s, v)
	case kindMap:
		return d.entries(s, v)
	case kindRaw:
		raw, ok := d.raw()
		v.SetBytes(bytes.Clone(raw))
		return ok
	}
	raw, ok := d.raw()
	return ok && json.Unmarshal(raw, v.Addr().Interface()) == nil
}

func (d *decoder) string() (string, bool) {
	text, ok := d.scanner.text()
	return d.newString(text, len(d.data)-d.at), ok
}

func setNumber(k kind, v reflect.Value, number []byte) bool {
	switch k {
	case kindFloat:
		x, err := strconv.ParseFloat(string(number), 64)
		v.SetFloat(x)
		return err == nil
	case kindQuotedUint:
		n, err := strconv.ParseUint(string(number), 10, 64)
		v.SetUint(n)
		return err == nil
	}
	n, err := strconv.ParseInt(string(number), 10, 64)
	v.SetInt(n)
	return err == nil
}

// object adds the members that v lacks to unknown, unless that is nil.
func (d *decoder) object(s *shape, v reflect.Value, unknown *Unknown) bool {
	base := len(d.stack)
	d.stack = append(d.stack, wire.ExactMark)
	var seen [8]uint64 // In a struct with more fields than bits, a false alarm only costs time.
	at := d.open('{', '}')
	for ; at == atItem; at = d.next('}') {
		f := d.field(s)
		if f == nil {
			if !d.unknownMember(s, v, unknown) {
				return false
			}
			continue
		}
		word, bit := &seen[uint(f.index)/64%8], uint64(1)<<(uint(f.index)%64)
		if *word&bit != 0 || !d.take(':') {
			return false
		}
		*word |= bit
		switch first, member := d.peek(), v.Field(f.index); {
		case first == '"' && f.kind == kindString: // Half of all members take this short way.
			text, ok := d.string()
			if !ok {
				return false
			}
			if member.SetString(text); text == "" {
				d.stack = append(d.stack, f.goName)
			}
		case !d.value(f.shape, member):
			return false
		case first != 'n' && f.kind.isEmpty(member):
			d.stack = append(d.stack, f.goName)
		}
	}
	if s.forced >= 0 {
		*wire.As[*[]string](v.Field(s.forced).Addr()) = d.newStrings(d.stack[base:])
	}
	d.stack = d.stack[:base]
	for _, i := range s.floatLists {
		if list := wire.As[*[]float64](v.Field(i).Addr()); *list == nil {
			*list = []float64{}
		}
	}
	return at == ended
}

// field reads the name of a field of s, if it is next and spelled as Google spells it.
func (d *decoder) field(s *shape) *field {
	if d.peek() != '"' || d.at+1 == len(d.data) {
		return nil
	}
	rest := d.data[d.at+1:]
	for _, f := range s.byInitial[rest[0]%initials] {
		if n := len(f.name); n < len(rest) && rest[n] == '"' && string(rest[:n]) == f.name {
			d.at += n + len(`""`)
			return f
		}
	}
	return nil
}

func (d *decoder) unknownMember(s *shape, v reflect.Value, unknown *Unknown) bool {
	name, ok := d.name()
	if !ok || s.mayMean(name) {
		return false
	}
	if unknown == nil {
		return d.skip()
	}
	name = bytes.Clone(name)
	value, ok := d.raw()
	unknown.add(v, name, value)
	return ok
}

func (d *decoder) strings(v reflect.Value) bool {
	base := len(d.stack)
	ok := d.each('[', ']', func() bool {
		item, ok := d.string()
		d.stack = append(d.stack, item)
		return ok
	})
	*wire.As[*[]string](v.Addr()) = d.newStrings(d.stack[base:])
	d.stack = d.stack[:base]
	return ok
}

func (d *decoder) list(s *shape, v reflect.Value) bool {
	if s.elem.kind == kindObject && d.unknown != nil {
		return false // The items move as the list grows, so their addresses are no keys yet.
	}
	n := 0
	ok := d.each('[', ']', func() bool {
		if n == v.Cap() {
			v.Grow(max(2, n))
		}
		n++
		v.SetLen(n)
		return d.value(s.elem, v.Index(n-1))
	})
	if n == 0 && s.kind == kindList {
		v.Set(reflect.MakeSlice(s.typ, 0, 0))
	}
	return ok
}

func (d *decoder) entries(s *shape, v reflect.Value) bool {
	if s.elem.kind == kindString {
		entries := map[string]string{}
		v.Set(reflect.ValueOf(entries))
		return d.each('{', '}', func() bool {
			key, ok := d.string()
			if ok = ok && d.take(':'); ok {
				entries[key], ok = d.string()
			}
			return ok
		})
	}
	v.Set(reflect.MakeMap(s.typ))
	key, entry := reflect.New(s.typ.Key()).Elem(), reflect.New(s.elem.typ).Elem()
	return d.each('{', '}', func() bool {
		name, ok := d.string()
		if !ok || !d.take(':') {
			return false
		}
		key.SetString(name)
		if entry.SetZero(); s.elem.kind == kindObject {
			ok = d.object(s.elem, entry, nil)
		} else {
			ok = d.value(s.elem, entry)
		}
		before := v.Len()
		v.SetMapIndex(key, entry)
		return ok && v.Len() > before
	})
}
