package resolve

import (
	"reflect"
	"slices"

	"github.com/gcpupdate/gcpupdate/internal/engine/draft"
	"github.com/gcpupdate/gcpupdate/internal/engine/state"
	"github.com/gcpupdate/gcpupdate/internal/report"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// A refusal is a forbidden value that the Spec asks for.
type refusal struct {
	path, reason string
	// restated says that the Spec gives the cause too, and idle that the value is only a default.
	restated, idle bool
}

// dropForbidden drops the values that have become invalid, and returns those that the Spec should not have.
func dropForbidden(d *draft.Object, resent bool) (refusals []refusal) {
	changed, revisited := d.IsChanged(), d.Revisited()
	for _, rule := range d.Type.Forbids {
		reason := d.WhyForbidden(rule)
		if reason == "" || !d.CanJudge(rule) {
			continue
		}
		holder, f := d.Holder(rule.Field), rule.Field.Last()
		written, holds := d.DiffersAt(rule.Field), holder.Holds(f)
		// A value goes if it is new, if it is stale and about to be sent, or if its cause has changed.
		idle := !holds || f.Filled == nil && holder.Blank(f) <= state.Assumed
		healed := rule.Stale && (changed || resent || d.Want.NamesCause(d.Type, rule))
		caused := revisited && !idle || slices.ContainsFunc(rule.Cause, d.DiffersAt)
		if !written && !healed && !caused {
			continue // The server accepted it, and nothing that it depends on has changed.
		}
		asked, path := holds && d.Names(rule.Field), rule.Field.String()
		if asked && d.Place().Overruled(path) {
			d.Place().Refusef(path, "%s", reason)
			continue
		}
		if restated := restates(d, rule); asked && (written || !restated) {
			refusals = append(refusals, refusal{path, reason, restated, idle})
		}
		d.SetAt(rule.Field, reflect.Value{}, reason)
	}
	return refusals
}

// restates reports whether the Spec gives all of a rule's cause, as an exported resource does.
func restates(d *draft.Object, rule *schema.Forbid) bool {
	isInherited := func(r schema.Ref) bool {
		holder, f := d.Holder(r), r.Last()
		isDefault := holder.Default(f).IsValid() && holder.Blank(f) <= state.Assumed
		return !d.Names(r) && holder.Holds(f) && !isDefault
	}
	return d.Want.NamesCause(d.Type, rule) && !slices.ContainsFunc(rule.Cause, isInherited)
}

// reportRefusals lets pass only a default, and a Spec that once repeated the value and now restates an unchanged object.
func reportRefusals(d *draft.Object, refusals []refusal) {
	for _, r := range refusals {
		if onlyRepeats := r.restated && !d.IsChanged(); r.idle || onlyRepeats {
			d.Place().Warnf(r.path, "is ignored, since %s", r.reason)
		} else {
			d.Place().Given(report.OfState).Refusef(r.path, "%s: remove it from the Spec", r.reason)
		}
	}
}

// dropStale heals the unchanged items of a list that is re-sent.
func dropStale(l *draft.List) {
	t := l.Field.Elem
	for i := 0; len(t.Stale) > 0 && i < len(l.Items); i++ {
		if item := &l.Items[i]; item.Now().IsValid() && !item.IsChanged() {
			if view := l.Owner.Context.View(t, item.Was); view.HoldsStale(func(*schema.Forbid) bool { return true }) {
				finish(l.Open(i), true)
			}
		}
	}
}
