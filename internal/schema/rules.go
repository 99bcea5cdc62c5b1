package schema

import (
	"fmt"
	"reflect"
	"strings"
)

// A Table is the rules of one struct.
type Table func(*Schema)

// For returns the table that state fills in, for Google's struct T within the resource R.
func For[R, T any](state func(Rules[R, T])) Table {
	return func(s *Schema) {
		if t := s.types[reflect.TypeFor[T]()]; t != nil {
			state(Rules[R, T]{t})
		} else {
			s.errs = append(s.errs, fmt.Errorf("%s has rules but is no part of the resource", reflect.TypeFor[T]()))
		}
	}
}

// Rules states the facts about Google's struct T within the resource R. Fields go
// by their JSON names. A rule that does not suit its field is an error of [Schema.Verify].
type Rules[R, T any] struct{ t *Type }

// Field returns the rules that some fields have in common.
func (r Rules[R, T]) Field(names ...string) FieldRules[R, T] {
	return FieldRules[R, T]{fieldSet{r.t, r.t.lookupAll(names)}}
}

// Shape says how the fields hang together. The default is [Plain].
func (r Rules[R, T]) Shape(shape Shape) { r.t.Shape = shape }

// ClearsByMember marks an object that the server does not clear on null.
func (r Rules[R, T]) ClearsByMember() { r.t.ClearsByMember = true }

// OneOf states an either/or. A side is one path, or several joined by "+".
// The side that a Spec names displaces the others.
func (r Rules[R, T]) OneOf(sides ...string) {
	var choice Choice
	for _, side := range sides {
		choice = append(choice, r.t.lookupAll(strings.Split(side, "+")))
	}
	r.t.OneOf = append(r.t.OneOf, choice)
}

// Label names an item in paths. The default is its key.
func (r Rules[R, T]) Label(label func(*T) string) {
	r.t.label = func(item any) string { return label(item.(*T)) }
}

// ServerAdds accepts the items that the server puts in a keyed list. Only a removal takes them.
func (r Rules[R, T]) ServerAdds(adds func(*T) bool) {
	r.t.ServerAdds = func(item any) bool { return adds(item.(*T)) }
}

// Revisit names fields of the resource whose change puts each T that it holds directly through its rules.
func (r Rules[R, T]) Revisit(paths ...string) { r.t.Revisit = r.t.Schema.Root.lookupAll(paths) }

// Complete amends an object that changed, where no rule can say how. It runs after the other rules.
func (r Rules[R, T]) Complete(complete func(Editor[R, T])) {
	r.t.Complete = func(d Draft) { complete(Editor[R, T]{Object[R, T]{d, d.Place()}, d}) }
}

// Check validates an object that changed, once the whole resource is final.
func (r Rules[R, T]) Check(check func(Object[R, T])) {
	r.t.Check = func(d Draft) { check(Object[R, T]{d, d.Place()}) }
}

func (t *Type) lookupAll(paths []string) (refs []Ref) {
	for _, path := range paths {
		if r, err := t.Lookup(path); err != nil {
			t.misfit("%w", err)
		} else {
			refs = append(refs, r)
		}
	}
	return refs
}

func (t *Type) misfit(format string, args ...any) {
	t.Schema.errs = append(t.Schema.errs, fmt.Errorf("a rule of %s: %w", t.Name(), fmt.Errorf(format, args...)))
}
