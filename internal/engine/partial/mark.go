// Package partial is for a plan of which not all is known: some values of the Spec, or the current state.
// [Mark] takes the unknown values out of a Spec before the passes, and [IsCertain] sifts what they report.
package partial

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/gcpupdate/gcpupdate/internal/fieldpath"
	"github.com/gcpupdate/gcpupdate/internal/schema"
	"github.com/gcpupdate/gcpupdate/internal/text"
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// Mark returns a copy of the Spec that a pointer leads to, with a mark in place of each unknown value.
// The errors say what is wrong with the paths.
func Mark(t *schema.Type, spec any, paths []string) (marked any, errs []error) {
	marked = wire.Clone(spec)
	m := marker{members: map[any][]int{}}
	for _, written := range paths {
		path, err := fieldpath.Parse(written)
		if err == nil {
			err = check(t, reflect.ValueOf(spec).Elem(), path)
		}
		if err != nil {
			errs = append(errs, fmt.Errorf("%q: %w", written, err))
		} else {
			m.object(t, reflect.ValueOf(marked).Elem(), path)
		}
	}
	for _, finish := range m.last {
		finish()
	}
	return marked, errs
}

// check follows a path through a struct of the Spec, which may be invalid.
func check(t *schema.Type, spec reflect.Value, path fieldpath.Path) error {
	name, rest := path[0].Name, path[1:]
	member := t.Spec.Field(name)
	switch {
	case path[0].IsItem:
		return fmt.Errorf("[%s] follows something that is no list or map", text.Safe(name))
	case member == nil || name == "clear" || name == "held":
		return fmt.Errorf("a Spec has no field %q there%s", name, text.Suggest(name, t.Spec.Names()))
	case len(rest) == 0:
		return nil
	}
	value := t.OrEmpty(spec).Field(member.Index)
	switch kind := member.Type.Kind(); {
	case wire.IsStructPointer(member.Type):
		return check(t.Schema.TypeOfSpec(member.Type.Elem()), value.Elem(), rest)
	case kind != reflect.Map && kind != reflect.Slice:
		return fmt.Errorf("%s has no parts", name)
	case kind == reflect.Map && (len(rest) == 1 && rest[0].IsItem || !slices.ContainsFunc(rest, isItem)):
		return nil
	case kind == reflect.Map:
		return fmt.Errorf("an entry of %s has no parts", name)
	}
	i, isIndex := indexOf(rest[0])
	switch of := t.Schema.TypeOfSpec(member.Type.Elem()); {
	case !isIndex:
		return fmt.Errorf("%s is a list: give an index in the Spec's own, as in %[1]s[0]", name)
	case len(rest) == 1: // The Spec may leave the item out.
		return nil
	case of == nil:
		return fmt.Errorf("an item of %s has no parts", name)
	case i >= value.Len():
		return fmt.Errorf("the Spec has no %s[%d]", name, i)
	default:
		return check(of, value.Index(i), rest[1:])
	}
}

func isItem(step fieldpath.Step) bool { return step.IsItem }

func indexOf(step fieldpath.Step) (int, bool) {
	i, err := strconv.ParseUint(step.Name, 10, 31)
	return int(i), step.IsItem && err == nil
}

// A marker marks at once, but takes values out only at the end, so that the paths may overlap and come in any order.
type marker struct {
	last []func()
	// members leads from a list of keys to the indexes of those that are not known.
	members map[any][]int
}

func (m *marker) object(t *schema.Type, spec reflect.Value, path fieldpath.Path) {
	f, rest := t.Member(path[0].Name), path[1:]
	if f == nil || f.Kind == schema.Foreign {
		m.ownMember(t, spec, path[0].Name)
		return
	}
	switch value := spec.Field(f.SpecIndex); {
	case len(rest) == 0, f.Kind == schema.Strings:
		m.field(t, spec, f)
	case f.Kind == schema.Map:
		key := strings.Join(rest.Names(), ".")
		t.Mark(spec, f.PartMark(key))
		if value.IsNil() {
			value.Set(reflect.MakeMap(value.Type()))
		}
		delete(schema.MapOf(value), key)
	case f.Kind == schema.Block:
		if value.IsNil() {
			value.Set(reflect.New(value.Type().Elem()))
		}
		m.object(f.Elem, value.Elem(), rest)
	default:
		m.item(t, spec, f, rest)
	}
}

func (m *marker) field(t *schema.Type, spec reflect.Value, f *schema.Field) {
	t.Mark(spec, f.UnknownMark())
	m.last = append(m.last, spec.Field(f.SpecIndex).SetZero)
}

// ownMember takes a member of the Spec that is no field of the resource.
func (m *marker) ownMember(t *schema.Type, spec reflect.Value, name string) {
	m.last = append(m.last, spec.Field(t.Spec.Field(name).Index).SetZero)
	for _, f := range t.Fields {
		if f.Access == schema.Arranged { // Before and after stand in for it.
			m.field(t, spec, f)
		}
	}
}

func (m *marker) item(t *schema.Type, spec reflect.Value, f *schema.Field, path fieldpath.Path) {
	i, _ := indexOf(path[0])
	list, rest := spec.Field(f.SpecIndex), path[1:]
	switch {
	case f.IsKeyed():
		m.keyedItem(t, spec, f, i, rest)
	case i >= list.Len():
		m.field(t, spec, f)
	case len(rest) == 0:
		m.all(f.Elem, list.Index(i))
	default:
		m.object(f.Elem, list.Index(i), rest)
	}
}

func (m *marker) all(t *schema.Type, spec reflect.Value) {
	for _, f := range t.Fields {
		m.field(t, spec, f)
	}
}

func (m *marker) keyedItem(t *schema.Type, spec reflect.Value, f *schema.Field, i int, rest fieldpath.Path) {
	list, key := spec.Field(f.SpecIndex), f.Elem.Key[0]
	if len(rest) > 0 && !identifies(f.Elem, list.Index(i), rest[0].Name) {
		m.object(f.Elem, list.Index(i), rest)
		return
	}
	// There is no telling which item is meant.
	if t.Mark(spec, f.PartMark("")); i >= list.Len() {
		return
	}
	switch item := list.Index(i); {
	case len(rest) == 0 || rest[0].Name == "remove":
		m.all(f.Elem, item)
		f.Elem.SetRemove(item) // It may be one, and so asks nothing of what holds it.
	case len(rest) == 2 && f.Elem.List.Split != nil:
		m.oneKey(f.Elem, item, rest[1])
	default:
		m.object(f.Elem, item, rest[:1])
		m.field(f.Elem, item, key)
	}
}

// identifies reports whether a member of a Spec's item decides which item it is, or whether that stays.
func identifies(t *schema.Type, item reflect.Value, name string) bool {
	f := t.Member(name)
	if f == nil {
		return name == "remove"
	}
	standsInForKey := f.Access == schema.Arranged && !t.Key[0].Given(item).IsValid()
	return f.IsKey || standsInForKey
}

// oneKey is for an item that stands for several, as a host rule does. Its known keys still count.
func (m *marker) oneKey(t *schema.Type, item reflect.Value, step fieldpath.Step) {
	i, _ := indexOf(step)
	id, keys := schema.Address(item), item.Field(t.Key[0].SpecIndex)
	if m.members[id] = append(m.members[id], i); len(m.members[id]) > 1 {
		return
	}
	m.last = append(m.last, func() {
		var known []string
		for j, key := range schema.StringsOf(keys) {
			if !slices.Contains(m.members[id], j) {
				known = append(known, key)
			}
		}
		if keys.Set(reflect.ValueOf(known)); known == nil {
			t.Mark(item, t.Key[0].UnknownMark())
		}
	})
}
