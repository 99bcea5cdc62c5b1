package plan

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/codec"
	"github.com/gcpupdate/gcpupdate/internal/engine"
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// A Target is the resource that a plan deletes.
type Target struct {
	// Identity tells it from a later resource of the same name. See [Resource.IdentityOf].
	Identity string
	// State is a copy of it, with its secrets hidden.
	State any
}

// Delete makes the plan that deletes a resource.
func (r *Resource[R, S]) Delete(p *Plan, current *R, in Options) error {
	if current == nil {
		return Invalid("", "the current %s is nil", r.Kind)
	}
	if err := r.Update(p, current, new(S), Options{Input: engine.Input{Overrule: in.Overrule}}); err != nil {
		return err
	}
	if _, err := r.open(p, in.Record); err != nil {
		return err
	}
	state := wire.Clone(current)
	p.Result.Redact(state)
	old, err := codec.Marshal(state, nil)
	if err != nil {
		return Invalid("", "the current %s cannot be encoded: %v", r.Kind, err)
	}
	p.Deletes = &Target{Identity: r.IdentityOf(current), State: state}
	p.Extra = []gcpupdate.Change{{Action: gcpupdate.Removed, Old: old}}
	p.Steps = []Step{{Call: gcpupdate.Delete, Body: func(*engine.Writer, string) any { return nil }}}
	return nil
}

// IdentityOf returns what a resource has in the identity fields of its API, or "" if they are empty.
func (r *Resource[R, S]) IdentityOf(resource *R) string {
	var parts []string
	v := reflect.ValueOf(resource).Elem()
	for _, name := range r.API.IdentityFields() {
		field := v.Field(wire.Of(v.Type()).Field(name).Index)
		if list, ok := reflect.TypeAssert[[]string](field); ok {
			parts = append(parts, slices.Sorted(slices.Values(list))...)
		} else if !field.IsZero() {
			parts = append(parts, fmt.Sprint(field))
		}
	}
	return strings.Join(parts, " ")
}

// CheckTarget fails if nothing would tell the resource to delete from a later one of the same name.
func (p *Plan) CheckTarget() error {
	if p.Deletes.Identity == "" && p.Lock == "" {
		return Invalid("", "nothing in the current state tells this %s from a later one of the same name: pass the whole response to a GET, not an export", p.Kind)
	}
	return nil
}

// Precede puts the steps of an update of the same state before a delete.
func (p *Plan) Precede(update *Plan) {
	p.Result, p.Steps = update.Result, slices.Concat(update.Steps, p.Steps)
}
