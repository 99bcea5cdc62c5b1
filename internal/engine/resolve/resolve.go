// Package resolve is the pass that applies the rules which tie fields together.
// It drops what a change has made invalid, and adds what the wire needs.
package resolve

import (
	"reflect"

	"github.com/gcpupdate/gcpupdate/internal/engine/draft"
	"github.com/gcpupdate/gcpupdate/internal/engine/merge"
	"github.com/gcpupdate/gcpupdate/internal/engine/state"
	"github.com/gcpupdate/gcpupdate/internal/engine/zeros"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// Resource resolves a merged resource, from its leaves up.
func Resource(root *draft.Object) {
	for _, f := range root.Type.Nested {
		switch {
		case !root.IsRevisiting(f.Elem) || !root.Holds(f):
		case f.Kind == schema.Block:
			root.Child(f)
		default:
			l := root.List(f)
			for i, item := range l.Items {
				if item.Now().IsValid() {
					l.Open(i)
				}
			}
		}
	}
	object(root, false)
}

// object takes whether the object goes on the wire anyway, with a field that holds it.
func object(d *draft.Object, sent bool) {
	isTop := d.Type.Shape == schema.Top
	decideDoubts(d, d.Creating || sent && !isTop)
	for _, f := range d.Type.Nested {
		if isTop {
			sent = d.Differs(f)
		}
		if c := d.Drafted(f); c != nil {
			object(c, sent)
			c.Commit()
		} else if l := d.DraftedList(f); l != nil {
			list(l, sent)
		}
	}
	finish(d, false)
}

// decideDoubts makes the doubtful changes of what is sent anyway: it carries the Spec's value, and the lost one decides nothing.
func decideDoubts(d *draft.Object, sent bool) {
	for _, doubt := range d.Doubts {
		switch name := doubt.Field.Name; {
		case sent:
			d.Decide(doubt)
		case doubt.Verdict == state.Doubtful:
			zeros.Ambiguous(d.Place(), name)
		case d.HoldsUnknown(doubt.Field):
			d.Place().Warnf(name, "is not cleared: all that it holds beyond its defaults is unknown to this version, and may be the server's own")
		case doubt.Value.IsValid():
			d.Place().Warnf(name, "taken to be zero already, though it may be absent: %s", zeros.Advice)
		default:
			d.Place().Warnf(name, "taken to be absent already, though it may be zero: %s", zeros.Advice)
		}
	}
}

func list(l *draft.List, sent bool) {
	for i := range l.Items {
		if item := &l.Items[i]; item.Draft != nil && !item.Gone {
			object(item.Draft, sent)
		}
	}
	for _, stray := range l.Strays {
		object(stray, sent)
	}
	hooks := &l.Field.Elem.List
	// Items that are not valid, or not identified, have no order to judge.
	if hooks.Arrange != nil && !l.Owner.Place().Failed(l.Field.Name) && l.IsOrderKnown() {
		hooks.Arrange(l.ForHook())
	}
	if l.IsChanged() {
		dropStale(l)
	}
	if hooks.Join != nil && l.IsChanged() {
		l.Join(hooks.Join(l.ForHook()))
	}
	l.Commit()
}

// finish applies the rules of one object. With resent, it goes on the wire though it may not have changed.
func finish(d *draft.Object, resent bool) {
	refusals := dropForbidden(d, resent)
	isImmutable := func(f *schema.Field) bool { return f.Access == schema.Immutable }
	// A field of a Top object would be a request of its own, and an immutable one an error.
	takesDefaults := d.Creating || d.Type.Shape != schema.Top && !d.Inside(isImmutable)
	if d.IsChanged() && takesDefaults {
		spellOut(d)
		refusals = append(refusals, dropForbidden(d, resent)...)
	}
	if d.IsChanged() {
		displace(d)
		addZeros(d)
	}
	reportRefusals(d, refusals)
	if d.Type.Complete != nil && (d.IsChanged() || d.Revisited()) {
		d.Type.Complete(d.ForHook())
	}
}

// spellOut writes the zeros and defaults that the Spec gives. Alone they are no
// change, but beside one they keep the server from choosing otherwise.
func spellOut(d *draft.Object) {
	for _, f := range d.Type.Fields {
		switch ask, want := d.Asked(&d.Want, f); {
		case ask != state.Set, f.Access == schema.Immutable && !d.Creating:
		case d.Sends(f):
			if f.ZeroDiffers && want.IsZero() && d.Type.Schema.Style == schema.MergePatch {
				d.Resend(f)
			}
		case d.Differs(f) || d.WasDropped(f):
		case f.Kind == schema.Block:
			c := d.Child(f)
			spellOut(c)
			finish(c, false)
			c.Commit()
		case f.Kind == schema.Scalar:
			spellScalar(d, f, want)
		}
	}
}

func spellScalar(d *draft.Object, f *schema.Field, want reflect.Value) {
	isEmptyText := want.Kind() == reflect.String && f.IsZero(d.Base, want)
	if isEmptyText || f.MeansNull(d.Base, want) {
		return
	}
	// A zero out of range means absent, unless the server fills the field in: then it would be an error next time.
	if value, err := f.Write(d.Base, want); err == nil || f.Filled != nil && merge.Accepts(d, f, err) {
		d.Set(f, value, "")
	}
}

func addZeros(d *draft.Object) {
	for _, f := range d.Type.WithZeros {
		if f.ZeroIsSent && !d.Sends(f) && f.Judge(d.RootNow, d.Pointer, false) == schema.Present {
			d.Set(f, reflect.Zero(f.Type), "")
		}
	}
}
