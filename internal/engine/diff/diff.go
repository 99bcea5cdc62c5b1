// Package diff is the pass that lists what a draft changes, with secrets hidden.
package diff

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/engine/draft"
	"github.com/gcpupdate/gcpupdate/internal/fieldpath"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// A Change is a [gcpupdate.Change] whose path is a value.
type Change struct {
	gcpupdate.Change
	Path fieldpath.Path
}

// Object returns the changes of an object, with paths from there on.
func Object(d *draft.Object) []Change {
	var c changes
	c.object(d, nil)
	return c
}

// Field is [Object] for one field.
func Field(d *draft.Object, f *schema.Field) []Change {
	var c changes
	c.field(d, f, nil)
	return c
}

// Paths returns the paths of the fields that changed. A list or a map stands whole.
func Paths(d *draft.Object) (paths []string) {
	for _, f := range d.Type.Fields {
		if !d.Differs(f) {
			continue
		}
		count := len(paths)
		if c := d.Drafted(f); c != nil && d.Holds(f) && f.Elem.Shape != schema.Atomic {
			for _, path := range Paths(c) {
				paths = append(paths, f.Name+"."+path)
			}
		}
		if len(paths) == count {
			paths = append(paths, f.Name)
		}
	}
	return paths
}

type changes []Change

func (c *changes) add(path fieldpath.Path, old, now json.RawMessage, reason string) {
	action := gcpupdate.Changed
	switch {
	case old == nil && now == nil:
		return
	case old == nil:
		action = gcpupdate.Added
	case now == nil:
		action = gcpupdate.Removed
	}
	*c = append(*c, Change{gcpupdate.Change{Action: action, Path: path.String(), Old: old, New: now, Reason: reason}, path})
}

func (c *changes) object(d *draft.Object, path fieldpath.Path) {
	for _, f := range d.Type.Fields {
		if d.Differs(f) {
			c.field(d, f, path)
		}
	}
}

func (c *changes) field(d *draft.Object, f *schema.Field, parent fieldpath.Path) {
	was, now := d.Was().Field(f.Index), d.Value(f)
	path, reason := parent.Field(f.Name), d.Reason(f.Name)
	child, list := d.Drafted(f), d.DraftedList(f)
	showsMembers := child != nil && !now.IsNil() && f.Elem.Shape != schema.Atomic && (child.Existed() || !f.Elem.IsDistinct())
	switch showsParts := showsMembers || f.IsKeyed() || f.Kind == schema.Map; {
	case !showsParts && d.Undecided(f.Ref):
	case f.Access == schema.Arranged:
		c.add(parent, encode(was.Interface()), encode(now.Interface()), reason)
		(*c)[len(*c)-1].Action = gcpupdate.Moved
	case showsMembers:
		c.object(child, path)
	case list != nil && f.IsKeyed():
		c.items(list, path)
	case f.Kind == schema.Map:
		c.entries(schema.MapOf(was), schema.MapOf(now), path, func(key string) string { return d.Reason(f.Name + "." + key) })
	case f.Kind == schema.Strings && f.IsKey:
		c.entries(setOf(was), setOf(now), path, func(string) string { return reason })
	default:
		c.add(path, show(d.Type, f, d.Was()), show(d.Type, f, d.Now), reason)
	}
}

func (c *changes) items(l *draft.List, path fieldpath.Path) {
	t := l.Field.Elem
	pathOf := func(pointer reflect.Value, i int) fieldpath.Path {
		return path.Item(t.Label(l.Owner.Base, pointer.Elem(), i))
	}
	for i := range l.Current.Len() {
		if item := &l.Items[i]; item.Gone {
			c.add(pathOf(item.Was, i), encode(t.Copy(item.Was, hide).Interface()), nil, item.Reason)
		} else if item.IsChanged() {
			c.object(item.Draft, pathOf(item.Was, i))
		}
	}
	for place, i := range l.Order() {
		if now := l.Items[i].Now(); i >= l.Current.Len() {
			c.add(pathOf(now, place), nil, encode(t.Copy(now, hide).Interface()), l.Items[i].Reason)
		}
	}
}

func (c *changes) entries(was, now map[string]string, path fieldpath.Path, reason func(key string) string) {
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
			c.add(path.Item(key), show(was, key), nil, reason(key))
		case !had || old != value:
			c.add(path.Item(key), show(was, key), show(now, key), reason(key))
		}
	}
}

func setOf(list reflect.Value) map[string]string {
	set := map[string]string{}
	for _, s := range schema.StringsOf(list) {
		set[s] = s
	}
	return set
}

// show returns a field of v as JSON, or nil if it is absent.
func show(t *schema.Type, f *schema.Field, v reflect.Value) json.RawMessage {
	switch value := v.Field(f.Index); {
	case !t.Sends(v, f.Field):
		return nil
	case f.Secret:
		return encode(schema.Hidden)
	case f.Quoted:
		return encode(string(encode(value.Interface())))
	default:
		return encode(f.Copy(value, hide).Interface())
	}
}

func hide(t *schema.Type, _, to reflect.Value) { t.Hide(to) }

// encode returns null for a number that JSON cannot hold, which only a handmade state can have.
func encode(v any) json.RawMessage {
	data, err := json.Marshal(v)
	if err != nil {
		return json.RawMessage("null")
	}
	return data
}
