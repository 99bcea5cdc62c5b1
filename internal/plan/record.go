package plan

import (
	"cmp"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/engine"
	"github.com/gcpupdate/gcpupdate/internal/engine/ledger"
	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/record"
	"github.com/gcpupdate/gcpupdate/internal/text"
)

// Options are those of a Builder.
type Options struct {
	engine.Input
	Record *gcpupdate.Record
	// Amend, if set, returns the Spec to merge in place of the given one, which it does not change.
	Amend func(current, desired any) any
}

// ContentsOf returns what a Record says, or nil.
func ContentsOf(r *gcpupdate.Record) *record.Contents { return (*record.Record)(r).Contents() }

// CheckReadable refuses a Record whose text json.Unmarshal has kept without reading it.
func CheckReadable(r *gcpupdate.Record) error {
	if c := ContentsOf(r); c != nil && c.Unreadable != nil {
		return Invalid("", "%s", text.Safe(c.Unreadable.Error()))
	}
	return nil
}

func recordOf(c *record.Contents) *gcpupdate.Record { return (*gcpupdate.Record)(record.New(c)) }

// An opened is a Record with its Specs decoded. It is shared, so never written.
type opened[S any] struct {
	claims           ledger.Claims
	created, deleted *S
	err              error
	// outlived says that the resource is another of the same name, on which it has no claim.
	outlived bool
}

// open gives a plan its Record, if that is the resource's, and returns what it asks to give back.
func (r *Resource[R, S]) open(p *Plan, kept *gcpupdate.Record) (opened[S], error) {
	c, name := ContentsOf(kept), p.Name
	if p.record, p.KeepsRecord = c, kept != nil; c == nil {
		return opened[S]{}, nil
	}
	if err := CheckReadable(kept); err != nil {
		return opened[S]{}, err
	}
	if owned, err := r.API.ParseName(r.Collection, c.Resource); err != nil || !mayBeOne(owned, name) {
		return opened[S]{}, Invalid("", "the Record is of %q, not of the %s %s", c.Resource, r.Kind, name)
	}
	o := c.Decoded(func() any { return r.decode(c) }).(*opened[S])
	if o.err != nil {
		return opened[S]{}, Invalid("", "the Record cannot be read, and may be of a later release: %v", o.err)
	}
	if isSuccessor := c.ID != 0 && p.id != 0 && c.ID != p.id; isSuccessor && o.deleted == nil {
		p.record = &record.Contents{Resource: c.Resource, ID: p.id}
		return opened[S]{outlived: true}, nil
	}
	return *o, nil
}

// idOf returns the number that the server has given a resource, or 0.
func (r *Resource[R, S]) idOf(resource *R) uint64 {
	if f := r.Schema().Root.Member("id"); f != nil && f.Type.Kind() == reflect.Uint64 {
		return reflect.ValueOf(resource).Elem().Field(f.Index).Uint()
	}
	return 0
}

// mayBeOne allows for a project that goes by its number in one name, and by its ID in the other.
func mayBeOne(a, b link.Name) bool {
	isNumber := func(n link.Name) bool { return strings.Trim(n.Project, "0123456789") == "" }
	if a.Project != b.Project && isNumber(a) != isNumber(b) {
		a.Base = b.Base
	}
	return a == b
}

func (r *Resource[R, S]) decode(c *record.Contents) *opened[S] {
	o, claims := new(opened[S]), c.Claims
	parse := func(data []byte) *S {
		if data == nil {
			return nil
		}
		spec, err := r.ParseSpec(data)
		o.err = errors.Join(o.err, err)
		return spec
	}
	if c.Undo != nil {
		claims, o.created, o.deleted = c.Undo.Claims, parse(c.Undo.Created), parse(c.Undo.Deleted)
	}
	for _, claim := range claims {
		c := ledger.Claim{Applied: reflect.ValueOf(parse(claim.Applied)).Elem(), Before: reflect.ValueOf(parse(claim.Before)).Elem()}
		o.claims = append(o.claims, c.Indexed(r.Schema().Root))
	}
	return o
}

// encode returns nil for an invalid value. One that JSON cannot hold, which only a handmade state has, makes the Record unreadable.
func encode(spec reflect.Value) []byte {
	if !spec.IsValid() {
		return nil
	}
	data, err := json.Marshal(spec.Addr().Interface())
	if err != nil {
		data, _ = json.Marshal(err.Error())
	}
	return data
}

// with adds a claim that says something new.
func with(claims []record.Claim, more ...record.Claim) []record.Claim {
	for _, c := range more {
		isIt := func(known record.Claim) bool { return reflect.DeepEqual(known, c) }
		if (c.Applied != nil || c.Before != nil) && !slices.ContainsFunc(claims, isIt) {
			claims = append(slices.Clip(claims), c)
		}
	}
	return claims
}

func encodeClaim(c ledger.Claim) record.Claim {
	return record.Claim{Applied: encode(c.Applied), Before: encode(c.Before)}
}

// Taken says of each step whether it has taken effect.
type Taken []bool

func (p *Plan) all(taken bool) Taken { return slices.Repeat(Taken{taken}, len(p.Steps)) }

func (p *Plan) stage(taken Taken) (at engine.Stage) {
	at.AtStart = len(taken) > 0 && !slices.Contains(taken, true)
	for i, step := range p.Steps {
		if !taken[i] {
			at.Pending = append(at.Pending, step.Fields...)
		}
	}
	return at
}

// Record returns the Record to store before sending, or nil if the Builder keeps none.
func (p *Plan) Record() *gcpupdate.Record { return p.RecordAt(p.all(true), p.all(false)) }

// RecordAt returns the Record that covers some outcomes, the furthest first.
func (p *Plan) RecordAt(outcomes ...Taken) *gcpupdate.Record {
	if !p.Built() || !p.KeepsRecord {
		return nil
	}
	if p.Unknown != nil { // Nothing can be sent.
		return recordOf(p.record)
	}
	if old := p.record; old != nil && old.Undo == nil && old.ID == p.id && p.Result.Matched() && p.Deletes == nil {
		return recordOf(old) // It keeps what was decoded of it.
	}
	c := &record.Contents{Resource: p.Path(), ID: p.id}
	for _, taken := range outcomes {
		c.Claims = with(c.Claims, p.claimsAt(taken)...)
	}
	return recordOf(c)
}

func (p *Plan) claimsAt(taken Taken) []record.Claim {
	switch old := p.record; {
	case p.Deletes != nil && taken[len(taken)-1]:
		return nil
	case old != nil && (old.Undo != nil || p.Result.Matched() || p.Deletes != nil):
		return old.Claims
	case !p.KeepsRecord || p.Result.Matched() || p.Deletes != nil:
		return nil
	}
	claim, isOld := p.Result.Owned(p.stage(taken))
	if isOld {
		return p.record.Claims
	}
	return with(nil, encodeClaim(claim))
}

// Undoes reports whether a Record takes back a plan.
func Undoes(r *gcpupdate.Record) bool { return ContentsOf(r) != nil && ContentsOf(r).Undo != nil }

// Rewound returns the owner's Record after an undo: the claims from before the plan, and those of a kept Record, which may be nil.
func Rewound(undo, kept *gcpupdate.Record) *gcpupdate.Record {
	before, later := ContentsOf(undo), ContentsOf(kept)
	switch {
	case kept == nil && before.Claims == nil, later != nil && later.Resource != before.Resource:
		return kept
	case later == nil:
		later = before
	}
	c := &record.Contents{Resource: before.Resource, Claims: with(before.Claims, later.Claims...)}
	if before.Undo.Deleted == nil {
		c.ID = cmp.Or(before.ID, later.ID)
	}
	return recordOf(c)
}

// Settled returns a Record without the claims that do not hold in a state, which is nil for a resource that is gone.
func (r *Resource[R, S]) Settled(kept *gcpupdate.Record, current *R) *gcpupdate.Record {
	name, err := r.ParseName(ContentsOf(kept).Resource)
	p := Plan{Name: name}
	if current == nil || err != nil {
		return new(gcpupdate.Record)
	}
	p.id = r.idOf(current)
	o, err := r.open(&p, kept)
	if err != nil {
		return kept
	}
	return recordOf(&record.Contents{Resource: p.Name.String(), ID: p.id, Claims: with(nil, encodeClaim(engine.Holding(r.Schema(), name.Base, current, o.claims)))})
}
