package draft

import (
	"reflect"
	"slices"

	"github.com/gcpupdate/gcpupdate/internal/fieldpath"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// addStray starts the draft of a Spec's item that cannot be paired yet.
func (l *List) addStray(spec reflect.Value, order int) {
	if l.Field.Elem.Removes(spec) { // Nothing else that it says counts.
		return
	}
	stray := l.Owner.enter(l.Field, reflect.Value{}, spec)
	stray.index, stray.created, stray.isStray = order, true, true
	l.Strays = append(l.Strays, stray)
}

// Root returns the draft of the resource.
func (d *Object) Root() *Object {
	for d.Parent != nil {
		d = d.Parent
	}
	return d
}

// IsBlind reports whether nothing is known of the object's current state.
func (d *Object) IsBlind() bool {
	return d.NoState || d.isStray || d.Parent != nil && d.Parent.IsBlind()
}

// isWithinUnknown reports whether an unknown value of the Spec may turn out to speak of the whole object.
func (d *Object) isWithinUnknown() bool {
	if d.Parent == nil {
		return false
	}
	mayBeMeant := !d.Want.Spec.IsValid() && d.Parent.Want.LacksPart(d.Via, "")
	return mayBeMeant || d.Parent.Want.IsUnknown(d.Via) || d.Parent.isWithinUnknown()
}

// Awaits reports whether an unknown value may turn out to speak of a field, an entry, or an item that the Spec does not name.
func (d *Object) Awaits(within fieldpath.Path) bool {
	if !d.Partial {
		return false
	}
	f, key := d.Type.Member(within[0].Name), ""
	if f.Kind == schema.Map && len(within) > 1 {
		key = within[1].Name
	}
	mayBeNeeded := f.Needed != nil && d.Undecided(nil)
	return d.Want.IsUnknown(f) || d.Want.LacksPart(f, key) || d.isWithinUnknown() || mayBeNeeded
}

// Undecided reports whether what any of the paths will hold is not known in full. An empty one is all of the object.
func (d *Object) Undecided(paths ...schema.Ref) bool {
	return d.Partial && slices.ContainsFunc(paths, func(r schema.Ref) bool {
		return d.isWithinUnknown() || d.Want.Undecided(d.Type, r, d.IsBlind())
	})
}

// CanJudge reports whether enough is known to apply a rule.
func (d *Object) CanJudge(rule *schema.Forbid) bool {
	switch {
	case !d.Partial:
		return true
	case d.IsBlind(): // Only beside its cause can the value be one that the Spec repeats from the state, and that goes.
		isCause := func(r schema.Ref) bool { return !r[0].Yields && d.Names(r) }
		return slices.ContainsFunc(rule.Cause, isCause) || slices.ContainsFunc(d.Type.Revisit, d.Root().Names)
	}
	return !d.Undecided(rule.Field) && !d.Undecided(rule.Cause...) && !d.Root().Undecided(d.Type.Revisit...)
}

// IsOrderKnown reports whether all items of the list are, and where the Spec wants them.
func (l *List) IsOrderKnown() bool {
	d := l.Owner
	if !d.Partial || d.NoState {
		return true
	}
	return !slices.ContainsFunc(l.Field.Elem.Fields, func(f *schema.Field) bool {
		return f.Access == schema.Arranged && d.Undecided(schema.Ref{l.Field, f})
	})
}
