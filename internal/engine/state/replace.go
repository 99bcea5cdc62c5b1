package state

import (
	"slices"

	"github.com/gcpupdate/gcpupdate/internal/schema"
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// Replaced is the reason for what Replace takes away.
const Replaced = "Replace covers it, and the Spec lacks it"

// Replaces reports whether the Spec gives a field in full. Where Replace names a keyed list, only each item is so.
func (w *Want) Replaces(f *schema.Field) bool {
	return w.Full || !f.IsKeyed() && w.Replace.At(f).isChosen()
}

// WhyCleared returns the reason for clearing a field, or "" if the Spec says so itself.
func (w *Want) WhyCleared(f *schema.Field) string {
	if !w.Replaces(f) || slices.Contains(w.Nulls, f.Name) || f.Given(w.Spec).IsValid() {
		return ""
	}
	return Replaced
}

// askedByOmission returns what a Spec asks of a field that it gives in full, and leaves out.
func (v *View) askedByOmission(f *schema.Field) Ask {
	switch {
	case f.IsKey, f.Secret, !f.ClearsByOmission():
		return Keep
	case f.ZeroIsNone && !f.ZeroDiffers && wire.Empty(v.Value(f)): // The server's own description lacks it too.
		return Keep
	case f.Kind == schema.Block && v.spares(f):
		return Set
	}
	return Clear
}

// spares reports whether a block holds something, at any depth, that leaving it out does not clear.
func (v *View) spares(f *schema.Field) bool {
	block := v.Within(f)
	return v.Holds(f) && slices.ContainsFunc(f.Elem.Fields, func(member *schema.Field) bool {
		if member.ClearsByOmission() {
			return member.Kind == schema.Block && block.spares(member)
		}
		return block.Holds(member)
	})
}

// Spared returns the fields that stay though Replace covers them and the Spec lacks them, apart from what the server has chosen.
func (v *View) Spared(w *Want) (spared []*schema.Field) {
	if !w.Full && w.Replace == nil {
		return nil
	}
	for _, f := range v.Type.Fields {
		isGuarded := f.IsProtection || f.Access == schema.Immutable || f.Access == schema.Managed
		if ask, _ := v.Asked(w, f); isGuarded && ask == Keep && w.Replaces(f) && v.holdsMoreThanTheServers(f) {
			spared = append(spared, f)
		}
	}
	return spared
}

func (v *View) holdsMoreThanTheServers(f *schema.Field) bool {
	if f.Kind == schema.Map {
		return v.Leftovers(&Want{Whole: true}, f).Unnamed != nil
	}
	return v.Blank(f) == Different
}
