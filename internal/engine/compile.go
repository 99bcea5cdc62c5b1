package engine

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

type forbid struct {
	fields, cause []ref
	why           func(root, o any, field string) string
	stale         bool
}

func (Rules[R, T]) describes() reflect.Type { return reflect.TypeFor[T]() }

// compile moves the rules onto the node and its fields, and erases their types.
func (t Rules[R, T]) compile(n *node) {
	n.top, n.atomic, n.distinct, n.byMember = t.Top, t.Atomic, t.Distinct || t.Atomic, t.ClearsByMember
	n.revisit = t.Revisit
	for _, r := range n.refsOf(t.Key) {
		n.key = append(n.key, r[0])
	}
	if t.Position != "" {
		n.position = n.field(t.Position)
	}
	for _, group := range t.OneOf {
		var sides []side
		for _, paths := range group {
			sides = append(sides, n.refsOf(strings.Split(paths, "+")))
		}
		n.oneOf = append(n.oneOf, sides)
	}
	for _, rule := range t.Forbid {
		why := func(root, o any, field string) string { return rule.Why(root.(*R), o.(*T), field) }
		n.forbid = append(n.forbid, forbid{n.refsOf(rule.Fields), n.refsOf(rule.Cause), why, rule.Stale})
	}
	for _, name := range t.First {
		if i := slices.Index(n.fields, n.field(name)); i > 0 {
			n.fields = slices.Concat(n.fields[i:i+1], n.fields[:i], n.fields[i+1:])
		}
	}
	t.compileFlags(n)
	t.compileValues(n)
	t.compileHooks(n)
}

func (t Rules[R, T]) compileFlags(n *node) {
	mark := func(flag func(*field) *bool, lists ...[]string) {
		for _, name := range slices.Concat(lists...) {
			*flag(n.field(name)) = true
		}
	}
	mark(func(f *field) *bool { return &f.isKey }, t.Key)
	mark(func(f *field) *bool { return &f.set }, t.Sets)
	mark(func(f *field) *bool { return &f.outputOnly }, t.OutputOnly)
	mark(func(f *field) *bool { return &f.createOnly }, t.CreateOnly)
	mark(func(f *field) *bool { return &f.immutable }, t.Immutable)
	mark(func(f *field) *bool { return &f.unclearable }, t.Unclearable)
	mark(func(f *field) *bool { return &f.secret }, t.Secrets)
	mark(func(f *field) *bool { return &f.protected }, t.Protected, t.Immutable)
	mark(func(f *field) *bool { return &f.kept }, t.Kept, t.Protected, t.Immutable, t.Unclearable, t.Key)
	mark(func(f *field) *bool { return &f.writeOnly }, t.WriteOnly)
	mark(func(f *field) *bool { return &f.yields }, t.Yielding)
	mark(func(f *field) *bool { return &f.knob }, t.Knobs)
}

func (t Rules[R, T]) compileValues(n *node) {
	each(n, t.Texts, func(f *field, v Text) { f.text = v })
	each(n, t.Ranges, func(f *field, v [2]float64) { f.limits = v })
	each(n, t.Spare, func(f *field, v func(string) bool) { f.spare = v })
	each(n, t.Managed, func(f *field, v string) { f.managed, f.kept = v, true })
	each(n, t.Defaults, func(f *field, v any) { f.implied = f.value(v) })
	each(n, t.Resets, func(f *field, v any) { f.reset = f.value(v) })
	each(n, t.Filled, func(f *field, v any) {
		switch v := v.(type) {
		case anything:
			f.filled = func(_, _ any, _ reflect.Value) bool { return true }
		case func(*R, *T) bool:
			f.filled = func(root, o any, _ reflect.Value) bool { return v(root.(*R), o.(*T)) }
		default:
			f.filled = func(_, _ any, have reflect.Value) bool { return have.Equal(f.value(v)) }
		}
	})
	erase := func(f *field, z Zero[R, T]) func(root, o any, exact bool) Presence {
		n.zeros = append(n.zeros, f)
		return func(root, o any, exact bool) Presence { return z(root.(*R), o.(*T), exact) }
	}
	each(n, t.Zeros, func(f *field, z Zero[R, T]) { f.zero = erase(f, z) })
	each(n, t.Required, func(f *field, z Zero[R, T]) { f.required = erase(f, z) })
	slices.SortFunc(n.zeros, func(a, b *field) int { return a.Index - b.Index })
	each(n, t.Implied, func(f *field, means func(*T, string) bool) {
		f.means = func(o any, value string) bool { return means(o.(*T), value) }
	})
}

func (t Rules[R, T]) compileHooks(n *node) {
	if t.Label != nil {
		n.label = func(o any) string { return t.Label(o.(*T)) }
	}
	if t.Spared != nil {
		n.spared = func(o any) bool { return t.Spared(o.(*T)) }
	}
	if t.KeptIf != nil {
		n.keptIf = func(o any, field string) bool { return t.KeptIf(o.(*T), field) }
	}
	if t.Check != nil {
		n.check = func(o *frame) { t.Check(Object[R, T]{o}) }
	}
	if t.Arrange != nil {
		n.arrange = func(l *list) { t.Arrange(List[T]{l}) }
	}
}

func each[V any](n *node, table map[string]V, apply func(*field, V)) {
	for name, value := range table {
		apply(n.field(name), value)
	}
}

// field and refsOf record what does not resolve, for [Schema.Verify].
func (n *node) field(name string) *field {
	if refs := n.refsOf([]string{name}); refs != nil {
		return refs[0][0]
	}
	return &field{Field: n.Fields[0]}
}

func (n *node) refsOf(paths []string) (refs []ref) {
	for _, path := range paths {
		if r, err := n.lookup(path); err != nil {
			n.schema.errs = append(n.schema.errs, fmt.Errorf("a rule of %s: %w", n.Type.Name(), err))
		} else {
			refs = append(refs, r)
		}
	}
	return refs
}

// value returns a constant of a rule as the field's type.
func (f *field) value(v any) reflect.Value { return reflect.ValueOf(v).Convert(f.Type) }
