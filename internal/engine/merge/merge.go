// Package merge is the pass that writes the Spec's values and nulls into a draft.
// It asks package match what differs, and knows nothing of the rules that tie fields together.
package merge

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"unicode/utf8"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/engine/draft"
	"github.com/gcpupdate/gcpupdate/internal/engine/match"
	"github.com/gcpupdate/gcpupdate/internal/engine/state"
	"github.com/gcpupdate/gcpupdate/internal/report"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// Object brings an object to what is wanted of it.
func Object(d *draft.Object) {
	for _, flaw := range d.Flaws(&d.Want) {
		d.Place().Given(flaw.Basis).Below(flaw.Path).Failf(gcpupdate.ErrInvalid, "", "%s", flaw.Detail)
	}
	for _, f := range d.Spared(&d.Want) {
		if f.IsProtection {
			d.Place().Warnf(f.Name, "stays, though Replace covers it and the Spec lacks it: only a null clears it")
		} else {
			d.Place().Warnf(f.Name, "stays, though Replace covers it and the Spec lacks it: no update can clear it")
		}
	}
	for _, f := range d.Type.MergeOrder {
		if !d.Want.KeepsTheRest() || f.Given(d.Want.Spec).IsValid() {
			field(d, f)
		}
	}
}

func field(d *draft.Object, f *schema.Field) {
	ask, want := d.Asked(&d.Want, f)
	if f.IsKeyed() {
		if ask != state.Keep { // Pairing its items judges each of them.
			keyed(d, f)
		}
		return
	}
	switch verdict := match.Field(&d.View, &d.Want, f); {
	case verdict == state.Same:
	case f.Kind == schema.Map:
		entries(d, f, schema.MapOf(want))
	case ask == state.Clear:
		Clear(d, f, d.Want.WhyCleared(f))
	case f.Kind == schema.Scalar:
		scalar(d, f, want, verdict)
	case f.Kind == schema.Block:
		c := d.Child(f)
		if !c.Existed() && d.MustExist(f) {
			c.Create()
		}
		Object(c)
		c.Commit()
	case want.Len() == 0:
		Clear(d, f, "")
	case f.Kind == schema.Strings:
		stringList(d, f, want)
	default:
		l := d.List(f)
		for i := range l.Items {
			Object(l.Open(i))
		}
		l.Commit()
	}
}

// Clear returns a field to the server's default, unless it is there already.
func Clear(d *draft.Object, f *schema.Field, reason string) {
	switch verdict, how := match.Cleared(&d.View, &d.Want, f), d.Clearing(f, &d.Want); {
	case verdict == state.Same:
	case how == state.ByMember:
		c := d.Child(f)
		c.Want = state.Want{Null: true}
		c.Explain("", reason)
		Object(c)
		c.Commit()
	case how == state.ByValue:
		d.Set(f, f.ClearedBy, reason)
	case f.Access == schema.Unclearable && !d.Creating:
		d.Place().Given(report.OfState).Failf(gcpupdate.ErrInvalid, f.Name, "cannot be cleared: give it a value, or leave it out")
	case verdict == state.Different:
		d.Set(f, reflect.Value{}, reason)
	default:
		d.Doubts = append(d.Doubts, draft.Doubt{Field: f, Verdict: verdict, Reason: reason})
	}
}

func scalar(d *draft.Object, f *schema.Field, want reflect.Value, verdict state.Verdict) {
	if f.MeansNull(d.Base, want) {
		Clear(d, f, "")
		return
	}
	switch value, err := f.Write(d.Base, want); {
	case !Accepts(d, f, err):
	case verdict == state.Different:
		d.Set(f, value, "")
	default:
		d.Doubts = append(d.Doubts, draft.Doubt{Field: f, Value: value, Verdict: verdict})
	}
}

// Accepts reports the error of a field's value, if there is one, and whether the value is to be sent.
func Accepts(d *draft.Object, f *schema.Field, err error) bool {
	if err == nil {
		return true
	}
	at := d.Place().Field(f.Name)
	if f.IsKey && d.Type.List.Split != nil { // The piece's label is that very value.
		at, err = d.Place(), fmt.Errorf("%s: %w", f.Name, err)
	}
	if at = at.Given(report.Certain); errors.Is(err, schema.ErrUnsendable) {
		at.Failf(gcpupdate.ErrInvalid, "", "%v", err)
	} else if at.Refusef("", "%v", err); at.Overruled("") {
		return true
	}
	d.Refuse(f)
	return false
}

func stringList(d *draft.Object, f *schema.Field, want reflect.Value) {
	var written []string
	seen := map[string]bool{}
	for _, member := range f.Members(want) {
		s, err := f.WriteText(d.Base, member)
		if !Accepts(d, f, err) {
			return
		}
		if key := f.Norm(d.Base, s); !f.Unordered || !seen[key] {
			written, seen[key] = append(written, s), true
		}
	}
	d.Set(f, reflect.ValueOf(written), "")
}

func entries(d *draft.Object, f *schema.Field, want map[string]string) {
	have, left := schema.MapOf(d.Value(f)), d.Leftovers(&d.Want, f)
	merged := make(map[string]string, len(have)+len(want))
	maps.Copy(merged, have)
	for key, value := range want {
		if key == "" || !utf8.ValidString(key) || !utf8.ValidString(value) {
			d.Place().Given(report.Certain).Failf(gcpupdate.ErrInvalid, f.Name, "has an empty key, or an entry that is not valid UTF-8")
		}
		merged[key] = value
	}
	for _, key := range left.Removed {
		delete(merged, key)
	}
	slices.Sort(left.Stuck)
	for _, key := range left.Stuck {
		d.Place().Item(f.Name, key).Warnf("", "stays, since the server would put it back")
	}
	for _, key := range left.Unnamed {
		if reason, goes := departs(d, f, left.Fate); goes {
			delete(merged, key)
			d.Explain(f.Name+"."+key, reason)
		}
	}
	SetMap(d, f, merged)
}

// SetMap gives a map these entries, unless it has them.
func SetMap(d *draft.Object, f *schema.Field, entries map[string]string) {
	switch {
	case maps.Equal(entries, schema.MapOf(d.Value(f))):
	case len(entries) == 0:
		d.Set(f, reflect.Value{}, "")
	default:
		d.Set(f, reflect.ValueOf(entries), "")
	}
}

func keyed(d *draft.Object, f *schema.Field) {
	t, l, fate := f.Elem, d.List(f), d.Unnamed(&d.Want, f)
	for i := range l.Items {
		switch item := &l.Items[i]; {
		case !item.Spec.IsValid():
			if fate != state.Stay && !t.IsServers(item.Was) {
				item.Reason, item.Gone = departs(d, f, fate)
			}
		case t.Removes(item.Spec):
			item.Gone = true
		case item.Met:
		case !item.Was.IsValid() && t.OnlyRemoves(item.Spec): // What it would remove is gone with it.
		default:
			Object(l.Open(i))
		}
	}
	for _, stray := range l.Strays {
		Object(stray)
	}
	l.Commit()
}

// departs says whether an item or an entry that the Spec does not name goes, and why.
func departs(d *draft.Object, f *schema.Field, fate state.Fate) (reason string, goes bool) {
	noun := "list"
	if f.Kind == schema.Map {
		noun = "map"
	}
	switch {
	case fate == state.Pruned && d.Want.Replaces(f):
		return state.Replaced, true
	case fate == state.Pruned:
		return "Prune names its " + noun + ", and the Spec lacks it", true
	case fate == state.Withheld:
		d.Place().Warnf(f.Name, "is not pruned, since the Spec only removes or adjusts: to give the %s in full, name what stays too", noun)
	}
	return d.Want.WhyCleared(f), fate == state.Go
}
