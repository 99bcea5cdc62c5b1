package fieldmask

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/gcpupdate/gcpupdate/internal/text"
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// Patch returns the JSON merge patch that turns before into after, which is an
// edited [Clone] of it. T must be a struct of google.golang.org/api.
//
// The patch has before's fingerprint or etag, and each field that differs. A new
// zero is forced, and a removed object or map key is null. So is an emptied
// string, as in [Select]. A field that was already zero has not changed, unless
// after names it in ForceSendFields or NullFields.
//
// A list that differs is sent whole, with the zeros that were edited into its
// items. Where Patch cannot tell such a zero from a field that is left out, it
// returns an error that names the field. Decode before with [Unmarshal], so that
// the items which were not edited keep their zeros too.
//
// The patch shares no memory with its arguments. If they share any with each
// other, an edit may have changed both, and that is an error.
func Patch[T any](before, after *T) (*T, error) {
	from, err := message(reflect.ValueOf(before))
	if err != nil {
		return nil, err
	}
	if after == nil {
		return nil, errors.New("fieldmask: the edited copy is nil")
	}
	to := reflect.ValueOf(after).Elem()
	if path, shared := sharedPart(from, to); shared {
		return nil, fmt.Errorf("fieldmask: before and after share the memory of %s, so an edit there changes both: make after with fieldmask.Clone", path)
	}
	body := new(T)
	p := patcher{exactCopy: wire.Of(to.Type()).Exact(to)}
	if !p.object("", reflect.ValueOf(body).Elem(), from, to) {
		carryLocks(reflect.ValueOf(body).Elem(), from)
	}
	if len(p.errs) > 0 {
		return nil, errors.Join(p.errs...)
	}
	return body, nil
}

// Clone returns a copy of v that shares no memory with it, to be edited for [Patch].
func Clone[T any](v *T) *T { return wire.Clone(v) }

// maxErrors keeps the message short when every item of a long list has the same fault.
const maxErrors = 10

type patcher struct {
	exactCopy bool // after has the mark of Unmarshal, so an item without it is a caller's own
	errs      []error
}

func (p *patcher) fail(path, problem string) {
	if len(p.errs) < maxErrors {
		p.errs = append(p.errs, fmt.Errorf("fieldmask: %s %s", path, problem))
	}
}

// object fills body with the patch between two addressable structs, and reports whether they differ.
func (p *patcher) object(path string, body, before, after reflect.Value) (changed bool) {
	s := wire.Of(body.Type())
	for _, f := range s.Fields {
		if isLock(f) && s.Sends(before, f) {
			continue
		}
		p.field(text.Join(path, f.Name), s, f, body, before, after)
		changed = changed || s.Sends(body, f) || s.IsNull(body, f)
	}
	if changed {
		carryLocks(body, before)
	}
	return changed
}

func isLock(f *wire.Field) bool {
	return f.Type.Kind() == reflect.String && slices.Contains([]string{"fingerprint", "etag", "labelFingerprint"}, f.Name)
}

func carryLocks(body, before reflect.Value) {
	s := wire.Of(body.Type())
	labels := s.Field("labels")
	changesLabels := labels != nil && (s.Sends(body, labels) || s.IsNull(body, labels))
	for _, f := range s.Fields {
		isNeeded := f.Name != "labelFingerprint" || changesLabels
		if lock := before.Field(f.Index); isLock(f) && isNeeded && lock.Len() > 0 {
			s.Set(body, f, lock)
		}
	}
}

func (p *patcher) field(path string, s *wire.Struct, f *wire.Field, body, before, after reflect.Value) {
	old, value := before.Field(f.Index), after.Field(f.Index)
	newlyForced := s.Sends(after, f) && !s.Sends(before, f)
	switch {
	case s.IsNull(after, f) && !wire.Empty(value):
		p.fail(path, "has a value, and is in NullFields too")
	case s.IsNull(after, f):
		if !s.IsNull(before, f) {
			s.SetNull(body, f)
		}
	case f.Type.Kind() == reflect.Map:
		if p.entries(path, s, f, body, before, after); newlyForced && !s.Sends(body, f) {
			s.Force(body, f)
		}
	case wire.Empty(value):
		if newlyForced || !wire.Empty(old) {
			setEmpty(s, f, body, after)
		}
	default:
		if patch, changed := p.value(path, old, value); changed {
			s.Set(body, f, patch)
		}
	}
}

func (p *patcher) entries(path string, s *wire.Struct, f *wire.Field, body, before, after reflect.Value) {
	old, entries := before.Field(f.Index), after.Field(f.Index)
	for _, key := range sortedKeys(entries) {
		name := reflect.ValueOf(key)
		was, changed := old.MapIndex(name), false
		if !was.IsValid() {
			was, changed = reflect.Zero(f.Type.Elem()), true
		}
		if patch, differs := p.value(text.Item(path, key), was, entries.MapIndex(name)); changed || differs {
			s.SetKey(body, f, key, patch)
		}
	}
	gone := slices.DeleteFunc(sortedKeys(old), func(key string) bool { return entries.MapIndex(reflect.ValueOf(key)).IsValid() })
	for _, key := range append(gone, s.NullKeys(after, f)...) {
		s.SetKey(body, f, key, reflect.Value{})
	}
}

func sortedKeys(entries reflect.Value) []string {
	keys := make([]string, 0, entries.Len())
	for key := range entries.Seq() {
		keys = append(keys, key.String())
	}
	slices.Sort(keys)
	return keys
}

// value returns what a patch holds for a field or a map's entry, and whether it is needed.
func (p *patcher) value(path string, old, value reflect.Value) (patch reflect.Value, changed bool) {
	switch t := value.Type(); {
	case isMessage(t) && !old.IsNil() && !value.IsNil():
		patch = reflect.New(t.Elem())
		return patch, p.object(path, patch.Elem(), old.Elem(), value.Elem())
	case t.Kind() == reflect.Struct && wire.Of(t).IsGoogle():
		patch = reflect.New(t).Elem()
		return patch, p.object(path, patch, addressable(old), addressable(value))
	case isFreeForm(t):
		return p.freeForm(path, old, value)
	}
	patch = wire.CloneValue(value)
	if !edited(old, value) {
		return patch, false
	}
	p.keepZeros(path, old, patch)
	return patch, true
}

func addressable(v reflect.Value) reflect.Value {
	if v.CanAddr() {
		return v
	}
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	return copied
}

// edited reports whether value differs from old, or newly forces or nulls a
// field. A zero that is no longer forced is no edit, as copies can lose the list.
func edited(old, value reflect.Value) bool {
	switch value.Kind() {
	case reflect.Pointer, reflect.Interface:
		if old.IsNil() || value.IsNil() {
			return old.IsNil() != value.IsNil()
		}
		return old.Elem().Type() != value.Elem().Type() || edited(old.Elem(), value.Elem())
	case reflect.Struct:
		s := wire.Of(value.Type())
		if !s.IsGoogle() {
			break
		}
		old, value = addressable(old), addressable(value)
		return !slices.Equal(*s.Nulls(old), *s.Nulls(value)) || slices.ContainsFunc(s.Fields, func(f *wire.Field) bool {
			newlyForced := s.Sends(value, f) && !s.Sends(old, f)
			return newlyForced || edited(old.Field(f.Index), value.Field(f.Index))
		})
	case reflect.Slice:
		differs := old.Len() != value.Len()
		for i := 0; !differs && i < old.Len(); i++ {
			differs = edited(old.Index(i), value.Index(i))
		}
		return differs
	case reflect.Map:
		for key, entry := range value.Seq2() {
			if was := old.MapIndex(key); !was.IsValid() || edited(was, entry) {
				return true
			}
		}
		return old.Len() != value.Len()
	case reflect.Float64:
		return cmp.Compare(old.Float(), value.Float()) != 0 // A NaN that stays is no edit.
	}
	return !reflect.DeepEqual(old.Interface(), value.Interface())
}
