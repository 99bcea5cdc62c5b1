package engine

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/text"
)

// Changes lists what the merge changed, with secrets hidden.
func (r *Result) Changes() []gcpupdate.Change {
	if r.Empty() {
		return nil
	}
	d := differ{Result: r}
	d.object(r.schema.root, r.before.Elem(), r.after.Elem(), "")
	return d.changes
}

type differ struct {
	*Result
	changes []gcpupdate.Change
	split   map[any]bool
}

func (d *differ) add(path string, old, now json.RawMessage, reason string) {
	action := gcpupdate.Changed
	switch {
	case old == nil && now == nil:
		return
	case old == nil:
		action = gcpupdate.Added
	case now == nil:
		action = gcpupdate.Removed
	}
	d.changes = append(d.changes, gcpupdate.Change{Action: action, Path: path, Old: old, New: now, Reason: reason})
}

func (d *differ) object(n *node, was, now reflect.Value, path string) {
	for _, f := range n.fields {
		if n.differs(f, was, now) {
			d.field(n, f, was, now, path)
		}
	}
}

func (d *differ) field(n *node, f *field, was, now reflect.Value, parent string) {
	a, b := was.Field(f.Index), now.Field(f.Index)
	path, reason := text.Join(parent, f.Name), d.reason(now, f.Name)
	switch {
	case f == n.position:
		d.changes = append(d.changes, gcpupdate.Change{Action: gcpupdate.Moved, Path: parent, Old: encode(a.Int()), New: encode(b.Int()), Reason: reason})
	case f.kind == object && !b.IsNil() && !f.elem.atomic && (!a.IsNil() || !f.elem.distinct):
		d.object(f.elem, f.elem.deref(a), b.Elem(), path)
	case f.kind == items && f.elem.keyed():
		d.items(f, a, b, path)
	case f.kind == entries:
		d.entries(stringMap(a), stringMap(b), path, func(key string) string { return d.reason(now, f.Name+"."+key) })
	case f.kind == strs && f == n.shared():
		d.entries(setOf(a), setOf(b), path, func(string) string { return reason })
	default:
		d.add(path, d.show(n, f, was), d.show(n, f, now), reason)
	}
}

func (d *differ) items(f *field, was, now reflect.Value, path string) {
	if d.split == nil {
		d.split = map[any]bool{}
		for _, item := range d.splits {
			d.split[item] = true
		}
	}
	successors := make(map[any]reflect.Value, now.Len())
	var added []int
	for i := range now.Len() {
		item := now.Index(i)
		if origin := d.origin(item.Interface()); origin == nil || d.split[item.Interface()] {
			added = append(added, i)
		} else {
			successors[origin] = item
		}
	}
	pathOf := func(list reflect.Value, i int) string {
		return text.Item(path, f.elem.labelOf(d.Base, list.Index(i).Elem(), i))
	}
	for i := range was.Len() {
		switch item := was.Index(i); {
		case !successors[item.Interface()].IsValid():
			d.add(pathOf(was, i), encode(f.elem.copyTree(item, redact).Interface()), nil, d.reasons[spot{item.Interface(), ""}])
		case !successors[item.Interface()].Equal(item):
			d.object(f.elem, item.Elem(), successors[item.Interface()].Elem(), pathOf(was, i))
		}
	}
	for _, i := range added {
		d.add(pathOf(now, i), nil, encode(f.elem.copyTree(now.Index(i), redact).Interface()), "")
	}
}

func (d *differ) entries(was, now map[string]string, path string, reason func(key string) string) {
	show := func(m map[string]string, key string) json.RawMessage {
		if value, ok := m[key]; ok {
			return encode(value)
		}
		return nil
	}
	keys := slices.AppendSeq(slices.Collect(maps.Keys(was)), maps.Keys(now))
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		old, had := was[key]
		switch value, has := now[key]; {
		case !has:
			d.add(text.Item(path, key), show(was, key), nil, reason(key))
		case !had || old != value:
			d.add(text.Item(path, key), show(was, key), show(now, key), "")
		}
	}
}

func setOf(list reflect.Value) map[string]string {
	set := map[string]string{}
	for _, s := range stringList(list) {
		set[s] = s
	}
	return set
}

// show returns a field of v as JSON, or nil if it is absent.
func (d *differ) show(n *node, f *field, v reflect.Value) json.RawMessage {
	switch value := v.Field(f.Index); {
	case !n.Sends(v, f.Field):
		return nil
	case f.secret:
		return encode(hidden)
	case f.Quoted:
		return encode(string(encode(value.Interface())))
	default:
		return encode(f.copyValue(value, redact).Interface())
	}
}

// encode returns null for a number that JSON cannot hold, which only a handmade state can have.
func encode(v any) json.RawMessage {
	data, err := json.Marshal(v)
	if err != nil {
		return json.RawMessage("null")
	}
	return data
}
