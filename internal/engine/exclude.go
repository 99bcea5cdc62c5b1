package engine

import (
	"reflect"
	"slices"
)

// A refusal is a forbidden value that the Spec asks for.
type refusal struct {
	path, reason string
	// restated says that the Spec gives the cause too, and idle that the value is only a default.
	restated, idle bool
}

// applyForbids drops the values that have become invalid, and returns those that the Spec should not have.
func (o *frame) applyForbids(changed bool) (refused []refusal) {
	for i := range o.forbid {
		rule := &o.forbid[i]
		for j := 0; (changed || o.revisited || rule.stale) && j < len(rule.fields); j++ {
			r := rule.fields[j]
			if n, v := o.holder(o.now, r); n.Sends(v, r.last().Field) {
				if reason := rule.why(o.m.root(), address(o.now), r.last().Name); reason != "" {
					refused = o.dropForbidden(refused, rule, r, reason, changed)
				}
			}
		}
	}
	return refused
}

func (o *frame) dropForbidden(refused []refusal, rule *forbid, r ref, reason string, changed bool) []refusal {
	n, v := o.holder(o.now, r)
	written, holds := o.changedAt(r), o.holds(n, v, r.last())
	idle := !holds || r.last().filled == nil && o.blank(n, v, r.last()) == same
	healed := rule.stale && (changed || o.resent || slices.ContainsFunc(rule.cause, o.named))
	if !written && !healed && (!o.revisited || idle) && !slices.ContainsFunc(rule.cause, o.changedAt) {
		return refused // The server accepted it, and nothing that it depends on has changed.
	}
	if restated := o.restates(rule); holds && o.named(r) && (written || !restated) {
		refused = append(refused, refusal{r.String(), reason, restated, idle})
	}
	o.m.writes++
	o.putAt(r, reflect.Value{}, reason)
	return refused
}

// report makes each refusal an error, except where a Spec that once repeated the value now only restates an unchanged object.
func (o *frame) report(refused []refusal, changed bool) {
	for _, r := range refused {
		if r.idle || r.restated && !changed {
			o.Warnf(r.path, "is ignored, since %s", r.reason)
		} else {
			o.Errorf(r.path, "%s: remove it from the Spec", r.reason)
		}
	}
}

// restates reports whether the Spec gives all of a rule's cause, as an exported resource does.
func (o *frame) restates(rule *forbid) bool {
	inherited := func(r ref) bool {
		n, v := o.holder(o.now, r)
		return !o.named(r) && o.holds(n, v, r.last()) && (r.last().kind != scalar || !r.last().implied.IsValid() || o.blank(n, v, r.last()) != same)
	}
	return slices.ContainsFunc(rule.cause, o.named) && !slices.ContainsFunc(rule.cause, inherited)
}

// applyOneOf lets the side of an either/or that the Spec names displace the others.
func (o *frame) applyOneOf() {
	chosen := func(r ref) bool {
		n, v := o.holder(o.now, r)
		return o.holds(n, v, r.last()) && o.named(r) && !n.isHollow(v, r.last())
	}
	for _, group := range o.oneOf {
		if !slices.ContainsFunc(group, func(s side) bool { return slices.ContainsFunc(s, o.changedAt) }) {
			continue
		}
		var named, inherited []ref
		for _, side := range group {
			if i := slices.IndexFunc(side, chosen); i >= 0 {
				named = append(named, side[i])
			} else {
				inherited = append(inherited, side...)
			}
		}
		if len(named) == 0 {
			continue
		}
		for _, r := range named[1:] {
			o.Errorf(r.String(), "cannot stand beside %s: set only one of them", named[0])
		}
		for _, r := range inherited {
			// Even a zero would choose that side, where the API keeps them in one union.
			if n, v := o.holder(o.now, r); n.Sends(v, r.last().Field) {
				o.putAt(r, reflect.Value{}, named[0].String()+" takes its place")
			}
		}
	}
}

// isHollow reports whether a field of v would send nothing but empty objects, which stay only for a zero that they may have had.
func (n *node) isHollow(v reflect.Value, f *field) bool {
	if !n.Sends(v, f.Field) {
		return true
	}
	sends := func(member *field) bool { return !f.elem.isHollow(v.Field(f.Index).Elem(), member) }
	return f.kind == object && !f.elem.distinct && !slices.ContainsFunc(f.elem.fields, sends) && !slices.ContainsFunc(f.elem.others, sends)
}

// yielded reports whether the Spec's value for a field is a zero that only says "not this side".
func (n *node) yielded(spec reflect.Value, f *field) bool {
	if want := given(spec, f); !f.yields || !want.IsValid() || !want.IsZero() {
		return false
	}
	chosen := func(s side) bool {
		other := given(spec, s[0][0])
		return other.IsValid() && (s[0][0].kind != scalar || !other.IsZero())
	}
	return slices.ContainsFunc(n.oneOf, func(group []side) bool {
		return slices.ContainsFunc(group, func(s side) bool { return s[0][0] == f }) && slices.ContainsFunc(group, chosen)
	})
}
