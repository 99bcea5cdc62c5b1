package schema

import (
	"reflect"
	"slices"
)

// FieldRules states the facts about some fields of T. Its methods chain:
//
//	t.Field("capacityScaler").Default(1).Range(0, 1)
type FieldRules[R, T any] struct{ fieldSet }

type fieldSet struct {
	t    *Type
	refs []Ref
}

// each applies a rule to the fields that it suits, and reports the others.
func (s fieldSet) each(rule string, suits func(*Field) bool, apply func(*Field)) {
	for _, r := range s.refs {
		switch {
		case len(r) > 1:
			s.t.misfit("%s on %s belongs in the rules of %s", rule, r, r[len(r)-2].Elem.Name())
		case !suits(r[0]):
			s.t.misfit("%s does not suit %s, which is a %s", rule, r, r[0].Type)
		default:
			apply(r[0])
		}
	}
}

func (r FieldRules[R, T]) with(rule string, suits func(*Field) bool, apply func(*Field)) FieldRules[R, T] {
	r.each(rule, suits, apply)
	return r
}

func inSpec(f *Field) bool   { return f.Kind != Foreign }
func isScalar(f *Field) bool { return f.Kind == Scalar }
func isList(f *Field) bool   { return f.Kind == Strings || f.Kind == Items }
func isString(f *Field) bool { return isScalar(f) && f.Type.Kind() == reflect.String }
func isText(f *Field) bool   { return isString(f) || f.Kind == Strings }
func isNumber(f *Field) bool { return isScalar(f) && !isString(f) && f.Type.Kind() != reflect.Bool }

// takes accepts the fields that can hold a constant.
func takes(value any) func(*Field) bool {
	return func(f *Field) bool {
		switch v := reflect.ValueOf(value); v.Kind() {
		case reflect.Int:
			return isNumber(f)
		default:
			return isScalar(f) && v.Kind() == f.Type.Kind()
		}
	}
}

// Value returns a constant as the field's type.
func (f *Field) Value(constant any) reflect.Value { return reflect.ValueOf(constant).Convert(f.Type) }

// Key makes the fields identify an item. If the Spec's item can be removed, its
// list merges by key. If not, the key only pairs old items with new ones.
func (r FieldRules[R, T]) Key() FieldRules[R, T] {
	suits := inSpec
	if r.t.IsKeyed() { // Its pairing takes an empty key for a missing one.
		suits = func(f *Field) bool { return isString(f) || isList(f) }
	}
	return r.with("Key", suits, func(f *Field) { f.IsKey, r.t.Key = true, append(r.t.Key, f) })
}

// Unordered marks a list whose order has no meaning.
func (r FieldRules[R, T]) Unordered() FieldRules[R, T] {
	return r.with("Unordered", isList, func(f *Field) { f.Unordered = true })
}

// Text gives a string, or a list of them, its spellings and its check.
func (r FieldRules[R, T]) Text(text Text) FieldRules[R, T] {
	return r.with("Text", isText, func(f *Field) { f.Text = text })
}

// Range gives the least and the greatest value of a number.
func (r FieldRules[R, T]) Range(least, most float64) FieldRules[R, T] {
	return r.with("Range", isNumber, func(f *Field) {
		f.least, f.most = least, most
		f.notes = append(f.notes, "It is "+f.bounds(true)+".")
	})
}

// AtMost gives the greatest number of items of a list, or of entries of a map.
func (r FieldRules[R, T]) AtMost(count int) FieldRules[R, T] {
	suits := func(f *Field) bool { return isList(f) || f.Kind == Map }
	return r.with("AtMost", suits, func(f *Field) { f.MostItems = count })
}

// Access says what a Spec can do to the field. The default is [Writable].
func (r FieldRules[R, T]) Access(access Access) FieldRules[R, T] {
	suits := func(f *Field) bool { return inSpec(f) != (access == OutputOnly) }
	return r.with("Access", suits, func(f *Field) { f.Access = access })
}

// ManagedBy marks a field that other methods change, and says what to do instead.
func (r FieldRules[R, T]) ManagedBy(instead string) FieldRules[R, T] {
	return r.with("ManagedBy", inSpec, func(f *Field) { f.Access, f.Instead = Managed, instead })
}

// Secret hides the field everywhere but on the wire.
func (r FieldRules[R, T]) Secret() FieldRules[R, T] {
	return r.with("Secret", isText, func(f *Field) { f.Secret = true })
}

// WriteOnly marks a secret that leaves no trace in a GET. It goes with any other
// change of its object, or when another value was applied last.
func (r FieldRules[R, T]) WriteOnly() FieldRules[R, T] {
	return r.with("WriteOnly", isString, func(f *Field) { f.Secret, f.WriteOnly = true, true })
}

// Default gives the value that an absent field means.
func (r FieldRules[R, T]) Default(value any) FieldRules[R, T] {
	return r.with("Default", takes(value), func(f *Field) { f.Default = f.Value(value) })
}

// DefaultFor is [FieldRules.Default] for one that depends on other fields, or that is an
// [Atomic] object, given as a pointer to Google's struct. It is nil where there is none.
func (r FieldRules[R, T]) DefaultFor(value func(*R, *T) any) FieldRules[R, T] {
	suits := func(f *Field) bool { return isScalar(f) || f.Kind == Block }
	return r.with("DefaultFor", suits, func(f *Field) {
		f.readsOthers = true
		f.DefaultFor = func(root, o any) reflect.Value {
			if constant := value(root.(*R), o.(*T)); constant != nil {
				return reflect.Indirect(f.Value(constant))
			}
			return reflect.Value{}
		}
	})
}

// AbsentMeets says whether an absent string is as good as a value, where no one default tells.
func (r FieldRules[R, T]) AbsentMeets(meets func(r *R, o *T, want string) bool) FieldRules[R, T] {
	return r.with("AbsentMeets", isString, func(f *Field) {
		f.readsOthers = true
		f.AbsentMeets = func(root, o any, want string) bool { return meets(root.(*R), o.(*T), want) }
	})
}

// Filled gives the values that the server puts in place of a null. With none, any value may be its choice.
func (r FieldRules[R, T]) Filled(values ...any) FieldRules[R, T] {
	suits := func(f *Field) bool {
		return inSpec(f) && !slices.ContainsFunc(values, func(v any) bool { return !takes(v)(f) })
	}
	return r.with("Filled", suits, func(f *Field) {
		f.Filled = func(_, _ any, have reflect.Value) bool {
			return len(values) == 0 || slices.ContainsFunc(values, func(v any) bool { return have.Equal(f.Value(v)) })
		}
		if len(values) == 1 && !f.Value(values[0]).IsZero() {
			f.notes = append(f.notes, "It is "+f.show(f.Value(values[0]))+" where the server chooses.")
		}
	})
}

// FilledIf is [FieldRules.Filled] where other fields decide whether the value is the server's.
func (r FieldRules[R, T]) FilledIf(filled func(*R, *T) bool) FieldRules[R, T] {
	return r.with("FilledIf", inSpec, func(f *Field) {
		f.readsOthers = true
		f.Filled = func(root, o any, _ reflect.Value) bool { return filled(root.(*R), o.(*T)) }
	})
}

// ClearedBy gives what to send for a null, where leaving the field out would not clear it.
func (r FieldRules[R, T]) ClearedBy(value any) FieldRules[R, T] {
	return r.with("ClearedBy", takes(value), func(f *Field) { f.ClearedBy = f.Value(value) })
}

// Zero marks a scalar whose zero differs from its absence, and judges one that is not forced.
func (r FieldRules[R, T]) Zero(judge Judge[R, T]) FieldRules[R, T] {
	return r.with("Zero", isScalar, func(f *Field) { f.ZeroDiffers, f.Judge = true, judge.erase() })
}

// SentAsZero marks a scalar that goes on the wire as zero rather than left out, where judge calls it [Present].
func (r FieldRules[R, T]) SentAsZero(judge Judge[R, T]) FieldRules[R, T] {
	return r.with("SentAsZero", isScalar, func(f *Field) { f.ZeroIsSent, f.Judge = true, judge.erase() })
}

// Yields marks a side of an either/or whose zero, beside a value for another side, does not choose it.
func (r FieldRules[R, T]) Yields() FieldRules[R, T] {
	return r.with("Yields", isScalar, func(f *Field) { f.Yields = true })
}

// Adjusts marks a field that one sets on an item without owning the item, as a drain does.
func (r FieldRules[R, T]) Adjusts() FieldRules[R, T] {
	return r.with("Adjusts", isScalar, func(f *Field) { f.Adjusts = true })
}

// AdjustsAtZero is [FieldRules.Adjusts] for the zero alone. Any other value describes the item.
func (r FieldRules[R, T]) AdjustsAtZero() FieldRules[R, T] {
	return r.with("AdjustsAtZero", isScalar, func(f *Field) { f.AdjustsAtZero = true })
}

// RepeatedBy names a member of the beta API that says the same as the field. It is not carried over once the field changes.
func (r FieldRules[R, T]) RepeatedBy(betaName string) FieldRules[R, T] {
	return r.with("RepeatedBy", isScalar, func(f *Field) { f.BetaName = betaName })
}

// Protection marks a field that only a null clears, along with all within it.
func (r FieldRules[R, T]) Protection() FieldRules[R, T] {
	return r.with("Protection", inSpec, func(f *Field) { f.IsProtection = true })
}

// Needed marks a field that stays when a Spec stops naming it.
func (r FieldRules[R, T]) Needed() FieldRules[R, T] { return r.NeededIf(func(*T) bool { return true }) }

// NeededIf is [FieldRules.Needed] where other fields decide.
func (r FieldRules[R, T]) NeededIf(needed func(*T) bool) FieldRules[R, T] {
	return r.with("Needed", inSpec, func(f *Field) { f.Needed = func(o any) bool { return needed(o.(*T)) } })
}

// OneWay marks a field that cannot return to an earlier value, and says why.
func (r FieldRules[R, T]) OneWay(why string) FieldRules[R, T] {
	return r.with("OneWay", isScalar, func(f *Field) { f.OneWay = why })
}

// LeadsTo marks the field of an item that holds the key of an item in another list. Both lists are the resource's own.
func (r FieldRules[R, T]) LeadsTo(list string) FieldRules[R, T] {
	target := r.t.Schema.Root.Member(list)
	suits := func(f *Field) bool { return isString(f) && target != nil && target.IsKeyed() }
	return r.with("LeadsTo", suits, func(f *Field) { f.LeadsTo, r.t.Link = target, f })
}

// ServerAdds accepts the keys of a map, or the members of an unordered list, that the server adds itself.
func (r FieldRules[R, T]) ServerAdds(adds func(key string) bool) FieldRules[R, T] {
	suits := func(f *Field) bool { return f.Kind == Map || f.Kind == Strings }
	return r.with("ServerAdds", suits, func(f *Field) { f.ServerAdds = adds })
}

// Note adds a sentence to the comment on the Spec's field, which may lie in an object within T.
func (r FieldRules[R, T]) Note(sentence string) FieldRules[R, T] {
	for _, field := range r.refs {
		field.Last().notes = append(field.Last().notes, sentence)
	}
	return r
}

// A Why says why an object cannot hold a field, or returns "" if it can.
type Why[R, T any] func(r *R, o *T, field string) string

// When returns the [Why] that has one reason.
func When[R, T any](reason string, invalid func(*R, *T) bool) Why[R, T] {
	return func(r *R, o *T, _ string) string {
		if invalid(r, o) {
			return reason
		}
		return ""
	}
}

// Forbidden makes a field invalid, depending on the fields of its cause. An
// inherited value is dropped, and so is one that the Spec repeats along with the
// cause. A new value is refused. The field may lie in an object within T.
func (r FieldRules[R, T]) Forbidden(why Why[R, T], cause ...string) FieldRules[R, T] {
	return r.forbid(why, cause, false)
}

// Stale is [FieldRules.Forbidden] for a value that the server stores, but that no request may carry.
func (r FieldRules[R, T]) Stale(why Why[R, T], cause ...string) FieldRules[R, T] {
	return r.forbid(why, cause, true)
}

func (r FieldRules[R, T]) forbid(why Why[R, T], cause []string, stale bool) FieldRules[R, T] {
	causes := r.t.lookupAll(cause)
	for _, field := range r.refs {
		erased := func(root, o any) string { return why(root.(*R), o.(*T), field.Last().Name) }
		rule := &Forbid{field, causes, erased, stale}
		if r.t.Forbids = append(r.t.Forbids, rule); stale {
			r.t.Stale = append(r.t.Stale, rule)
		}
	}
	return r
}
