package engine

import (
	"reflect"

	"github.com/gcpupdate/gcpupdate"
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
	var spelled []*field
	if o.spell || changed && (!o.top && !o.fixed || o.m.creating) {
		spelled = o.spellOut()
		changed = o.changed()
	}
	if changed && o.revisit != nil {
		o.revisited = o.m.stack[0].Changed(o.revisit...)
	}
	refused := o.applyForbids(changed)
	if refused != nil && !o.created && !o.changedBeyond(spelled) {
		o.now, o.owned = o.was, false // The only change was refused, so nothing need be spelled out.
	}
	if o.owned {
		o.applyOneOf()
		o.requireZeros()
	}
	changed = o.changed()
	o.report(refused, changed)
	if changed {
		o.checkFixed()
	}
	if o.check != nil && (changed || o.revisited) {
		o.check(o)
	}
}

// spellOut writes the zeros and defaults that the Spec spells out. Alone they
// are no change, but beside one they keep the server from choosing otherwise.
func (o *frame) spellOut() (spelled []*field) {
	for _, f := range o.fields {
		want := given(o.spec, f)
		if want.IsValid() && !o.changedAt(f.self[:]) {
			spelled = append(spelled, f)
		}
		switch {
		case !want.IsValid() || o.yielded(o.spec, f) || (f.createOnly || f.immutable) && !o.m.creating:
		case o.Sends(o.now, f.Field):
			if f.zero != nil && want.IsZero() && !o.m.schema.blocks {
				o.Resend(f.Name)
			}
		case f.kind == object:
			o.mergeObject(f, want, reflect.Value{}, true)
		case f.kind == scalar && (want.Kind() != reflect.String || !f.isZero(o.m.Base, want)):
			o.spellScalar(f, want)
		}
	}
	return spelled
}

func (o *frame) spellScalar(f *field, want reflect.Value) {
	switch value, err := f.write(o.m.Base, want); {
	case err != nil && f.filled != nil:
		o.Errorf(f.Name, "%v", err) // It would be one as soon as the server has filled the field in.
	case err == nil && !f.leavesToServer(value):
		o.put(f, value, "")
	}
}

func (o *frame) requireZeros() {
	for _, f := range o.zeros {
		if f.required != nil && !o.Sends(o.now, f.Field) && f.required(o.m.root(), address(o.now), false) == Present {
			o.put(f, reflect.Zero(f.Type), "")
		}
	}
}

// checkFixed refuses changes that no update can make.
func (o *frame) checkFixed() {
	for _, f := range o.written {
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
