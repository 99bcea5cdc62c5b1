// Package locate leads from a path, which names items by their labels, to its place in a Spec.
package locate

import (
	"reflect"
	"strconv"
	"strings"
	"sync"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/engine/match"
	"github.com/gcpupdate/gcpupdate/internal/engine/state"
	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/schema"
	"github.com/gcpupdate/gcpupdate/internal/text"
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// A Locator reads the labels of each list once. It is safe for concurrent use.
type Locator struct {
	root  place
	mu    sync.Mutex
	lists map[any]*list
}

// A place is a struct of the Spec, and the object of the state that it means. Either may be missing.
type place struct {
	spec reflect.Value
	have state.View
}

// New takes a struct of the Spec, and the view of a state that may be absent.
func New(spec reflect.Value, current state.View) *Locator {
	return &Locator{root: place{spec, current}, lists: map[any]*list{}}
}

// Locate implements [gcpupdate.Locator].
func (l *Locator) Locate(path string) (steps gcpupdate.Steps) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for at, rest := l.root, "."+path; strings.HasPrefix(rest, "."); {
		end := strings.IndexAny(rest[1:]+".", ".[") + 1
		t := at.have.Type
		member := t.Spec.Field(rest[1:end])
		if member == nil {
			break
		}
		steps, rest = append(steps, gcpupdate.Step{Field: member.Name}), rest[end:]
		value, f := t.OrEmpty(at.spec).Field(member.Index), t.Member(member.Name)
		switch hasItem := strings.HasPrefix(rest, "["); {
		case wire.IsStructPointer(member.Type):
			at = place{value.Elem(), at.have.Within(f)}
		case hasItem && value.Kind() == reflect.Map:
			return append(steps, gcpupdate.Step{Kind: gcpupdate.KeyStep, Key: unquoted(strings.TrimSuffix(rest[1:], "]"))})
		case hasItem && value.Kind() == reflect.Slice && value.Len() > 0:
			items := l.list(at, f, value)
			i, after := items.find(rest[1:])
			if i < 0 {
				return steps
			}
			if steps = append(steps, gcpupdate.Step{Kind: gcpupdate.IndexStep, Index: i}); items.places == nil {
				return steps
			}
			at, rest = items.places[i], after
		default:
			return steps
		}
	}
	return steps
}

// unquoted is the reverse of [text.Safe].
func unquoted(label string) string {
	if s, err := strconv.Unquote(label); err == nil && text.Safe(s) == label {
		return s
	}
	return label
}

// A list is one of the Spec. Its places are nil if it holds strings.
type list struct {
	length int
	places []place
	// labels lead to an index, or to -1 where different items share one. The guesses count only where they have none.
	labels, guesses map[string]int
}

// list takes a field that is nil if only the Spec has it.
func (l *Locator) list(owner place, f *schema.Field, specs reflect.Value) *list {
	if known := l.lists[schema.Address(specs)]; known != nil {
		return known
	}
	items := &list{length: specs.Len(), labels: map[string]int{}, guesses: map[string]int{}}
	l.lists[schema.Address(specs)] = items
	t := owner.have.Type.Schema.TypeOfSpec(specs.Type().Elem())
	for i := range specs.Len() {
		if t == nil {
			items.labels[text.Safe(specs.Index(i).String())] = i
		} else {
			items.places = append(items.places, place{specs.Index(i), owner.have.View(t, reflect.Value{})})
		}
		if t != nil && t.Key == nil { // Its label is its index, or made of any of its fields.
			label := text.Safe(t.Label(owner.have.Base, state.ObjectOf(t, specs.Index(i)).Elem(), i))
			_, isShared := items.labels[label]
			if items.labels[label] = i; isShared {
				items.labels[label] = -1
			}
		}
	}
	if t != nil && t.Key != nil {
		items.readLabels(t, owner.have.Context, specs)
	}
	if f != nil && f.IsKeyed() {
		items.readState(owner, f, specs)
	}
	return items
}

func (l *list) readLabels(t *schema.Type, cx *state.Context, specs reflect.Value) {
	keyer, keys := state.Keyer{Context: cx}, map[string]string{}
	pieces, sources := match.SpecPieces(cx, t, specs)
	add := func(spec reflect.Value, i int) {
		label, key := t.SpecLabel(cx.Base, spec, i), string(keyer.Key(t, t.Key, spec))
		if first, taken := keys[label]; !taken {
			keys[label], l.labels[text.Safe(label)] = key, i
		} else if first != key {
			l.labels[text.Safe(label)] = -1
		}
		// Without the state, any link may be one into the resource's own project, and any host in another case.
		project, _ := link.Split(label)
		guess := strings.ToLower(text.Safe(t.SpecLabel(link.Base{Project: project}, spec, i)))
		if other, taken := l.guesses[guess]; taken && other != i {
			i = -1
		}
		if cx.Base.Project == "" && (project != "" || t.List.Split != nil) {
			l.guesses[guess] = i
		}
	}
	for i := range pieces.Len() {
		add(reflect.Indirect(pieces.Index(i)), match.SourceOf(sources, i))
	}
	for i := 0; sources != nil && i < specs.Len(); i++ {
		add(specs.Index(i), i)
	}
}

// readState adds the labels of the state's items that the Spec's mean.
func (l *list) readState(owner place, f *schema.Field, specs reflect.Value) {
	t, cx, whole := f.Elem, owner.have.Context, owner.have.Value(f)
	items, wholes := match.StatePieces(cx, t, whole)
	pieces, sources := match.SpecPieces(cx, t, specs)
	pairing := match.NewPairing(cx, new(state.Want), f, items)
	for n := 0; items.Len() > 0 && n < pieces.Len(); n++ {
		found, i := pairing.Claim(reflect.Indirect(pieces.Index(n))), match.SourceOf(sources, n)
		if found.Flaw != "" || found.At >= items.Len() {
			continue
		}
		l.places[i].have = cx.View(t, items.Index(found.At))
		for _, item := range []reflect.Value{items.Index(found.At), whole.Index(match.SourceOf(wholes, found.At))} {
			label := text.Safe(t.Label(cx.Base, item.Elem(), found.At))
			if _, taken := l.labels[label]; !taken {
				l.labels[label] = i
			}
		}
	}
}

// find reads a label and its "]", and returns the index or -1. A label may hold brackets itself, so the longest counts.
func (l *list) find(s string) (index int, rest string) {
	for end := strings.LastIndexByte(s, ']'); end >= 0; end = strings.LastIndexByte(s[:end], ']') {
		label, rest := s[:end], s[end+1:]
		if i, ok := l.labels[label]; ok {
			return i, rest
		}
		if i, ok := l.guesses[strings.ToLower(label)]; ok {
			return i, rest
		}
		if i, err := strconv.ParseUint(label, 10, 31); err == nil && int(i) < l.length {
			return int(i), rest
		}
	}
	return -1, ""
}
