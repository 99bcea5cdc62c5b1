package fieldmask

import (
	"reflect"
	"regexp"
	"strconv"
	"sync"

	"github.com/gcpupdate/gcpupdate/internal/text"
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// keepZeros forces the zeros in v, a settable copy that is sent whole, which old had as values or as forced zeros.
func (p *patcher) keepZeros(path string, old, v reflect.Value) {
	switch t := v.Type(); {
	case t.Kind() == reflect.Pointer && !old.IsNil() && !v.IsNil():
		p.keepZeros(path, old.Elem(), v.Elem())
	case t.Kind() == reflect.Struct && wire.Of(t).IsGoogle():
		p.keepFields(path, addressable(old), v)
	case t.Kind() == reflect.Slice && isMessage(t.Elem()):
		p.keepItems(path, old, v)
	case t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Slice: // Rows have only their places to go by.
		for i := range min(old.Len(), v.Len()) {
			p.keepZeros(text.Item(path, strconv.Itoa(i)), old.Index(i), v.Index(i))
		}
	case t.Kind() == reflect.Map && t.Elem().Kind() == reflect.Struct:
		for _, key := range sortedKeys(v) {
			name := reflect.ValueOf(key)
			if was := old.MapIndex(name); was.IsValid() {
				entry := addressable(v.MapIndex(name))
				p.keepZeros(text.Item(path, key), was, entry)
				v.SetMapIndex(name, entry)
			}
		}
	}
}

// neverEmpty matches an enum, a duration, a time or a link, none of which can be "".
var neverEmpty = regexp.MustCompile(`^([A-Z][A-Z0-9_]*$|-?[0-9.]+s$|\d{4}-\d\d-\d\dT|https://|(projects|global|regions|zones)/)`)

// canBeZero reports whether a server takes a zero for the field f, to judge by a value that it had.
func canBeZero(f *wire.Field, was reflect.Value) bool {
	return was.Kind() != reflect.String || isDescription(f) || !neverEmpty.MatchString(was.String())
}

func (p *patcher) keepFields(path string, old, v reflect.Value) {
	s := wire.Of(v.Type())
	for _, f := range s.Fields {
		was, value := old.Field(f.Index), v.Field(f.Index)
		switch {
		case !s.Sends(old, f) || s.IsNull(v, f):
		case !wire.Empty(value):
			p.keepZeros(text.Join(path, f.Name), was, value)
		case isFreeForm(f.Type): // Forced, it would be sent as [].
		case canBeZero(f, was):
			s.Force(v, f)
		}
	}
}

func (p *patcher) keepItems(path string, old, list reflect.Value) {
	origin, unpaired := origins(old, list)
	inAny := sync.OnceValue(func() scalarSet { return scalarsIn(old).numbers() })
	inUnpaired := scalarSet{}
	for _, i := range unpaired {
		inUnpaired.add(old.Index(i))
	}
	s := wire.Of(list.Type().Elem().Elem())
	for i, from := range origin {
		item, at := list.Index(i).Elem(), text.Item(path, strconv.Itoa(i))
		if !item.IsValid() {
			p.fail(at, "is nil")
			continue
		}
		isCopy, isLiteral := s.Exact(item), p.exactCopy && len(*s.Forced(item)) == 0
		switch {
		case from >= 0 && isLiteral:
			// It was written afresh in another's place, so its zeros may only be fields that were not written.
			p.refuseZeros(at, item, scalarsIn(old.Slice(from, from+1)))
			fallthrough
		case from >= 0:
			p.keepFields(at, old.Index(from).Elem(), item)
			if !s.Exact(old.Index(from).Elem()) {
				p.refuseLost(at, item, inAny())
			}
		case isLiteral:
		case isCopy && len(unpaired) == 0:
			p.refuseZeros(at, item, inAny())
		default:
			p.refuseZeros(at, item, inUnpaired)
		}
	}
}
