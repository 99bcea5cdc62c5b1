package state

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/gcpupdate/gcpupdate/internal/fieldpath"
	"github.com/gcpupdate/gcpupdate/internal/report"
	"github.com/gcpupdate/gcpupdate/internal/schema"
	"github.com/gcpupdate/gcpupdate/internal/text"
)

// A Want is what a Spec asks of one object.
type Want struct {
	// Spec is a struct of the Spec, or invalid.
	Spec reflect.Value
	// Nulls is its Clear list.
	Nulls []string
	// Prune holds the lists and maps, from here down, that the Spec gives in full.
	Prune *Selection
	// Replace holds the fields, from here down, that the Spec gives in full at every depth, and Full says that this object is so.
	Replace *Selection
	Full    bool
	// Whole says that the object is replaced, so what the Spec leaves out goes.
	Whole bool
	// Null says that each field is cleared.
	Null bool
}

// WantOf returns what a Spec's struct, which may be invalid, asks for by itself.
func WantOf(t *schema.Type, spec reflect.Value) Want {
	return Want{Spec: spec, Nulls: t.ClearList(spec)}
}

// Within returns what is asked of an object in a field, given its struct of the Spec.
func (w *Want) Within(f *schema.Field, spec reflect.Value) Want {
	isOneValue := f.Elem.Shape == schema.Atomic || f.Kind == schema.Items && !f.Elem.IsKeyed()
	replace := w.Replace.At(f)
	return Want{
		Spec: spec, Nulls: f.Elem.ClearList(spec), Prune: w.Prune.At(f),
		Replace: replace, Full: w.Full || replace.isChosen(), Whole: w.Whole || isOneValue,
	}
}

// An Ask is what a Spec asks of one field.
type Ask uint8

// The asks.
const (
	Keep Ask = iota
	Set
	Clear
)

// Asked returns what w asks of a field, with the value for Set. That of a block may be invalid, which reads as an empty one.
func (v *View) Asked(w *Want, f *schema.Field) (Ask, reflect.Value) {
	return v.AskedWith(w, f, f.Given(w.Spec))
}

// KeepsTheRest reports whether the Spec keeps each field that it gives no value.
func (w *Want) KeepsTheRest() bool {
	return w.Nulls == nil && !w.Whole && !w.Null && !w.Full && w.Replace == nil
}

// AskedWith is [View.Asked] for a caller who has the Spec's value at hand.
func (v *View) AskedWith(w *Want, f *schema.Field, value reflect.Value) (Ask, reflect.Value) {
	switch {
	case f.Access == schema.CreateOnly && !v.Creating, w.IsUnknown(f):
	case value.IsValid() && (!f.Yields || !v.Type.Yielded(w.Spec, f)):
		return Set, value
	case f.Access == schema.Arranged, f.Access == schema.CreateOnly: // A null leaves the choice to us.
	case w.Null && f.Access != schema.Managed, slices.Contains(w.Nulls, f.Name):
		return Clear, reflect.Value{}
	case w.Whole && !f.Secret: // A stored Spec lacks its secrets.
		return Clear, reflect.Value{}
	case w.Replaces(f):
		return v.askedByOmission(f), reflect.Value{}
	}
	return Keep, reflect.Value{}
}

// A Flaw is a fault of the Spec, at a path within an object.
type Flaw struct {
	Path   fieldpath.Path
	Detail string
	Basis  *report.Basis
}

// Flaws returns what is wrong with the Spec's own members of an object: its Clear list, and those that it holds.
func (v *View) Flaws(w *Want) (flaws []Flaw) {
	if w.Nulls != nil {
		flaws = w.FlawedNulls(v.Type)
	}
	if held := v.Type.Held(w.Spec); len(held) > 0 {
		flaws = append(flaws, v.unmetHeld(held)...)
	}
	return flaws
}

// FlawedNulls returns what is wrong with the Clear list.
func (w *Want) FlawedNulls(t *schema.Type) (flaws []Flaw) {
	for _, null := range w.Nulls {
		if t.IsMark(null) {
			continue
		}
		name, key, isEntry := strings.Cut(null, ".")
		f := t.Member(name)
		if f == nil || f.Kind == schema.Foreign || isEntry && f.Kind != schema.Map {
			flaws = append(flaws, Flaw{nil, fmt.Sprintf("Clear has %q, which is no field here and no entry of a map%s", null, text.Suggest(null, t.Spec.Names())), report.Certain})
			continue
		}
		value, path := f.Given(w.Spec), fieldpath.Path{{Name: name}}
		if isEntry && value.IsValid() {
			value, path = value.MapIndex(reflect.ValueOf(key)), path.Item(key)
		}
		if value.IsValid() {
			flaws = append(flaws, Flaw{path, "has a value and is in Clear: choose one", report.Certain})
		}
	}
	return flaws
}

// NullKeys returns the entries of a map that the Spec removes.
func (w *Want) NullKeys(f *schema.Field) (keys map[string]bool) {
	for _, null := range w.Nulls {
		if name, key, isEntry := strings.Cut(null, "."); isEntry && name == f.Name {
			if keys == nil {
				keys = map[string]bool{}
			}
			keys[key] = true
		}
	}
	return keys
}

// NamesCause reports whether the Spec names a field of the rule's cause.
func (w *Want) NamesCause(t *schema.Type, rule *schema.Forbid) bool {
	return slices.ContainsFunc(rule.Cause, func(r schema.Ref) bool { return t.Named(w.Spec, r) })
}
