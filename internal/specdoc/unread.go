package specdoc

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// unreadMark starts the key, among a struct's held members, of one that could not be read. No field's name starts so.
const unreadMark = "?"

// Unmarshal is [Parse] for encoding/json, into any struct of a Spec. It keeps a member that Parse would refuse,
// for [CheckRead] to report: a Spec is often one of many in a list, such as an informer's, and must not fail the others.
func Unmarshal[T any](data []byte, spec *T, ignores Ignores) error {
	if string(data) == "null" {
		return nil
	}
	read := new(T)
	if doc := jsontext.Value(data); doc.Kind() != '{' || !doc.IsValid() {
		if err := Parse(data, read, ignores); err != nil {
			return err
		}
	} else if v := reflect.ValueOf(read).Elem(); !readLeniently(data, v, ignores) {
		var members map[string]json.RawMessage
		if err := json.Unmarshal(data, &members); err != nil {
			return invalid("", "%v", err)
		}
		v.SetZero()
		for name, value := range members {
			heldOf(v)[unreadMark+name] = value
		}
	}
	*spec = *read
	return nil
}

// readLeniently reports whether the document is within the limits.
func readLeniently(data []byte, v reflect.Value, ignores Ignores) bool {
	if len(data) > maxSize {
		return false
	}
	d := newDecoder(data, ignores)
	d.keepsUnread = true
	d.value(v)
	return !d.done
}

// keepUnread holds the member that was just read from this offset, in place of what was made of it.
func (d *decoder) keepUnread(v reflect.Value, f *wire.Field, name string, start int64) {
	if f != nil && name != heldName {
		v.Field(f.Index).SetZero()
	}
	heldOf(v)[unreadMark+name] = d.readSince(start)
}

// CheckRead returns what [Parse] would have said of the members that [Unmarshal] kept, anywhere in a Spec.
func CheckRead(spec any, ignores Ignores) gcpupdate.Errors {
	var errs gcpupdate.Errors
	eachUnread(spec, func(at path, owner reflect.Value, name string) {
		if len(errs) < maxErrors {
			errs = append(errs, whyUnread(at, owner, name, ignores)...)
		}
	})
	return errs
}

func whyUnread(at path, owner reflect.Value, name string, ignores Ignores) gcpupdate.Errors {
	member, err := json.Marshal(map[string]json.RawMessage{name: heldOf(owner)[unreadMark+name]})
	if err == nil && len(member) <= maxSize {
		d := newDecoder(member, ignores)
		d.path = slices.Clone(at)
		if d.value(reflect.New(owner.Type()).Elem()); len(d.errs) > 0 {
			return d.errs
		}
	}
	return invalid(append(slices.Clip(at), step{name: name}).String(),
		"was not read, since its document was too large or its reader an older release: write it anew, outside of %s", heldName)
}

// HideUnread replaces the values of the members that [Unmarshal] kept, since one may be a secret under a wrong name.
func HideUnread(spec any) {
	eachUnread(spec, func(_ path, owner reflect.Value, name string) {
		heldOf(owner)[unreadMark+name] = json.RawMessage("[null]") // No field takes this, so it stays refused.
	})
}

func eachUnread(spec any, visit func(at path, owner reflect.Value, name string)) {
	v := reflect.Indirect(reflect.ValueOf(spec))
	if !v.IsValid() {
		return
	}
	layoutOf(v.Type()).eachHolder(v, make(path, 0, 12), func(at path, owner reflect.Value) {
		for _, key := range slices.Sorted(maps.Keys(heldOf(owner))) {
			if name, isUnread := strings.CutPrefix(key, unreadMark); isUnread {
				visit(at, owner, name)
			}
		}
	})
}

// eachHolder visits the structs that have held members. Every Build runs it, so it looks at no scalar.
func (l *layout) eachHolder(v reflect.Value, at path, visit func(path, reflect.Value)) {
	if l.held >= 0 && v.Field(l.held).Len() > 0 {
		visit(at, v)
	}
	for _, f := range l.nested {
		switch member := v.Field(f.Index); {
		case member.IsNil():
		case member.Kind() == reflect.Pointer:
			f.of.eachHolder(member.Elem(), append(at, step{name: f.Name}), visit)
		default:
			for i := range member.Len() {
				f.of.eachHolder(member.Index(i), append(at, step{name: f.Name}, step{index: i}), visit)
			}
		}
	}
}

// A layout says where a struct of a Spec has its held members, or -1, and its other structs.
type layout struct {
	held   int
	nested []nestedField
}

type nestedField struct {
	*wire.Field
	of *layout
}

var layouts sync.Map

func layoutOf(t reflect.Type) *layout {
	if l, ok := layouts.Load(t); ok {
		return l.(*layout)
	}
	l := &layout{held: -1}
	for _, f := range wire.Of(t).Fields {
		switch kind := f.Type.Kind(); {
		case f.Name == heldName:
			l.held = f.Index
		case kind != reflect.Pointer && kind != reflect.Slice:
		case f.Type.Elem().Kind() == reflect.Struct:
			l.nested = append(l.nested, nestedField{f, layoutOf(f.Type.Elem())})
		}
	}
	layouts.Store(t, l)
	return l
}
