package draft

import (
	"reflect"
	"slices"
	"strings"

	"github.com/gcpupdate/gcpupdate/internal/engine/state"
	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/report"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// ForHook returns the object as a resource's hooks take it, with paths as text.
func (d *Object) ForHook() schema.Draft { return hooked{d} }

type hooked struct{ d *Object }

func (h hooked) Place() report.Place { return h.d.Place() }
func (h hooked) Base() link.Base     { return h.d.Base }
func (h hooked) Creating() bool      { return h.d.Creating }
func (h hooked) IsNew() bool         { return !h.d.Existed() || h.d.Creating && h.d.Parent == nil }
func (h hooked) Revisited() bool     { return h.d.Revisited() }

func (h hooked) OnlyAdjusted() bool {
	return h.d.Want.Spec.IsValid() && h.d.Type.OnlyAdjusts(h.d.Want.Spec)
}

func (h hooked) States() (root, was, now any) {
	return h.d.RootNow, schema.Address(h.d.Was()), h.d.Pointer
}

func (h hooked) Changed(paths ...string) bool { return h.anyOf(paths, h.d.DiffersAt) }
func (h hooked) Named(paths ...string) bool   { return h.anyOf(paths, h.d.Names) }
func (h hooked) Has(paths ...string) bool     { return h.anyOf(paths, h.d.HoldsAt) }

func (h hooked) Dropped(path string) bool {
	d, r := h.d, h.d.Type.Path(path)
	for i := 0; d != nil && i < len(r)-1; i++ {
		d = d.Drafted(r[i])
	}
	return d != nil && d.WasDropped(r.Last())
}

func (h hooked) anyOf(paths []string, is func(schema.Ref) bool) bool {
	return slices.ContainsFunc(paths, func(path string) bool { return is(h.d.Type.Path(path)) })
}

func (h hooked) Require(paths ...string) {
	hadItsError := func(r schema.Ref) bool { return slices.Contains(h.d.refused, r[0]) }
	switch {
	case h.Has(paths...) || h.anyOf(paths, hadItsError):
	case !h.IsNew() && !h.Changed(paths...):
	case len(paths) == 1:
		h.Place().Given(report.From(slices.Clone(paths)...)).Refusef(paths[0], "is required")
	default:
		h.Place().Given(report.From(slices.Clone(paths)...)).Refusef(paths[0], "is required, or else %s", strings.Join(paths[1:], " or "))
	}
}

func (h hooked) Put(path string, value any, reason string) {
	r := h.d.Type.Path(path)
	h.d.SetAt(r, r.Last().Value(value), reason)
}

func (h hooked) Drop(path, reason string) { h.d.SetAt(h.d.Type.Path(path), reflect.Value{}, reason) }

func (h hooked) Resend(name string) { h.d.Resend(h.d.Type.Path(name)[0]) }

func (h hooked) Revert(path string) {
	r := h.d.Type.Path(path)
	before := h.d.Context.View(h.d.Type, h.d.Was().Addr())
	var value reflect.Value
	if was := before.Holder(r); was.Sends(r.Last()) {
		value = was.Value(r.Last())
	}
	h.d.SetAt(r, value, "")
}

// ForHook returns the list as its own way of merging takes it.
func (l *List) ForHook() schema.ListDraft { return hookedList{l} }

type hookedList struct{ l *List }

func (h hookedList) Len() int                { return len(h.l.Items) }
func (h hookedList) At(i int) report.Place   { return h.l.At(i) }
func (h hookedList) AllowsUnsafe() bool      { return h.l.Owner.AllowUnsafe }
func (h hookedList) Source(i int) int        { return h.l.Items[i].source }
func (h hookedList) Siblings(i int) []string { return h.l.Items[i].Siblings }
func (h hookedList) Changed(i int) bool      { return h.l.Items[i].IsChanged() }

func (h hookedList) Find(spec any) int {
	if i := h.l.pairing.Lookup(reflect.ValueOf(spec).Elem()); i >= 0 && h.l.Items[i].Now().IsValid() {
		return i
	}
	return -1
}

func (h hookedList) States(i int) (was, now, spec any, order int) {
	item := &h.l.Items[i]
	if item.Was.IsValid() {
		was = item.Was.Interface()
	}
	if pointer := item.Now(); pointer.IsValid() {
		now = pointer.Interface()
	}
	if item.Spec.IsValid() {
		spec = schema.Address(item.Spec)
	}
	return was, now, spec, item.order
}

func (h hookedList) Put(i int, field string, value any, reason string) {
	hooked{h.l.Open(i)}.Put(field, value, reason)
}

func (h hookedList) Sort(compare func(i, j int) int) { h.l.Sort(compare) }

func (h hookedList) Content(i int) string {
	t := h.l.Field.Elem
	rest := slices.DeleteFunc(slices.Clone(t.Fields), func(f *schema.Field) bool { return f.IsKey })
	keyer := state.Keyer{Context: h.l.Owner.Context}
	item := &h.l.Items[i]
	return string(keyer.Key(t, rest, item.Now().Elem())) + keyer.UnknownWithin(t, item.Was)
}
