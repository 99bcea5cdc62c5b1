package engine

import (
	"reflect"
	"slices"
	"strings"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/text"
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// finish applies the rules that tie the fields of an object together.
func (o *frame) finish() {
	if o.mode == describing {
		for _, f := range o.others {
			if !f.outputOnly && !wire.Empty(o.now.Field(f.Index)) {
				o.m.writes++ // No Spec of ours can have described a newer field.
			}
		}
		return
	}
	if !o.owned && !o.spell && o.forbid == nil || o.m.stopped() {
		return
	}
	changed := o.changed()
	if o.spell || changed && (!o.top || o.m.creating) {
		o.spellOut()
		changed = o.changed()
	}
	if changed && o.revisit != nil {
		o.revisited = o.m.stack[0].Changed(o.revisit...)
	}
	refused := o.applyForbids(changed)
	if o.owned {
		o.applyOneOf()
		o.requireZeros()
	}
	changed = o.changed()
	for _, r := range refused {
		// Once a repeated value is dropped, the same Spec must still give an empty plan.
		if r.restated && !changed {
			o.Warnf(r.path, "is ignored: %s; remove it from the Spec", r.reason)
		} else {
			o.Errorf(r.path, "%s; remove it from the Spec", r.reason)
		}
	}
	if changed {
		o.checkFixed()
	}
	if o.check != nil && (changed || o.revisited) {
		o.check(o)
	}
}

// spellOut writes the zeros and defaults that the Spec spells out. Alone they
// are no change, but beside one they keep the server from choosing otherwise.
func (o *frame) spellOut() {
	for _, f := range o.fields {
		want := given(o.spec, f)
		switch {
		case !want.IsValid() || (f.createOnly || f.immutable) && !o.m.creating:
		case o.Sends(o.now, f.Field):
			if f.zero != nil && want.IsZero() && !o.m.schema.blocks {
				o.Resend(f.Name)
			}
		case f.kind == object:
			o.mergeObject(f, want, reflect.Value{}, true)
		case f.kind != scalar || f.isZero(o.m.Base, want) && (want.Kind() == reflect.String || f.filled != nil && f.zero == nil):
		default:
			if value, err := f.write(o.m.Base, want); err == nil {
				o.put(f, value, "")
			}
		}
	}
}

func (o *frame) requireZeros() {
	for _, f := range o.zeros {
		if f.required != nil && !o.Sends(o.now, f.Field) && f.required(o.m.root(), address(o.now), false) == Present {
			o.put(f, reflect.Zero(f.Type), "")
		}
	}
}

// A refusal is a forbidden value that the Spec asks for.
type refusal struct {
	path, reason string
	restated     bool
}

func (o *frame) applyForbids(changed bool) (refused []refusal) {
	for i := range o.forbid {
		rule := &o.forbid[i]
		if !changed && !o.revisited && !rule.stale {
			continue
		}
		for _, r := range rule.fields {
			n, v := o.holder(o.now, r)
			if !n.Sends(v, r.last().Field) {
				continue
			}
			reason := rule.why(o.m.root(), address(o.now), r.last().Name)
			if reason == "" {
				continue
			}
			written := o.changedAt(r)
			healed := rule.stale && (changed || o.resent || slices.ContainsFunc(rule.cause, o.named))
			caused := slices.ContainsFunc(rule.cause, o.changedAt)
			saysNothing := !o.holds(n, v, r.last()) || r.last().filled == nil && o.blank(n, v, r.last()) == same
			if written || caused || healed || o.revisited && !saysNothing {
				if restated := o.restates(rule); !saysNothing && o.named(r) && (written || !restated) {
					refused = append(refused, refusal{r.String(), reason, restated})
				}
				o.m.writes++
				o.putAt(r, reflect.Value{}, reason)
			}
		}
	}
	return refused
}

// restates reports whether the Spec gives all of a rule's cause, as an exported resource does.
func (o *frame) restates(rule *forbid) bool {
	inherited := func(r ref) bool {
		n, v := o.holder(o.now, r)
		return !o.named(r) && o.holds(n, v, r.last()) && (r.last().kind != scalar || !r.last().implied.IsValid() || o.blank(n, v, r.last()) != same)
	}
	return slices.ContainsFunc(rule.cause, o.named) && !slices.ContainsFunc(rule.cause, inherited)
}

func (o *frame) applyOneOf() {
	holds := func(r ref) bool {
		n, v := o.holder(o.now, r)
		return o.holds(n, v, r.last())
	}
	for _, group := range o.oneOf {
		var named, inherited []ref
		var changed bool
		for _, side := range group {
			changed = changed || slices.ContainsFunc(side, o.changedAt)
			if i := slices.IndexFunc(side, func(r ref) bool { return holds(r) && o.named(r) }); i >= 0 {
				named = append(named, side[i])
			} else {
				inherited = append(inherited, side...)
			}
		}
		if !changed || len(named) == 0 {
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

// checkFixed refuses changes that no update can make.
func (o *frame) checkFixed() {
	for _, f := range o.fields {
		switch {
		case !f.immutable && f.managed == "" || !o.differs(f, o.was, o.now):
		case f.managed != "":
			o.Errorf(f.Name, "%s", f.managed)
		case !o.m.creating:
			d := differ{Result: o.m.Result}
			d.field(o.node, f, o.was, o.now, o.path(""))
			for _, change := range d.changes {
				o.m.Errorf(gcpupdate.ErrImmutable, change.Path, "cannot change once the resource exists: keep it as it is, or create a new resource")
			}
		}
	}
}

func (o *frame) changedAt(r ref) bool {
	if !o.owned {
		return false
	}
	n, was := o.holder(o.was, r)
	_, now := o.holder(o.now, r)
	return n.differs(r.last(), was, now)
}

func (o *frame) named(r ref) bool {
	v := o.spec
	for _, f := range r {
		v = given(v, f)
	}
	return v.IsValid()
}

// putAt writes a field that may lie in an object within this one.
func (o *frame) putAt(r ref, value reflect.Value, reason string) {
	if len(r) == 1 {
		o.put(r[0], value, reason)
		return
	}
	c := o.reenter(r[0], o.now.Field(r[0].Index))
	c.putAt(r[1:], value, reason)
	o.adopt(c, reason)
}

// joinOr joins names for a message.
func joinOr(names []string) string {
	if len(names) == 1 {
		return text.Safe(names[0])
	}
	return strings.Join(names[:len(names)-1], ", ") + " or " + names[len(names)-1]
}
