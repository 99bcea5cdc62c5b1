package engine

import (
	"reflect"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/engine/locate"
	"github.com/gcpupdate/gcpupdate/internal/engine/observe"
	"github.com/gcpupdate/gcpupdate/internal/engine/state"
	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/schema"
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// Observe returns a pointer to the Spec of what the current state has for all that the desired one speaks of.
func Observe(s *schema.Schema, in Input) (any, error) {
	in.Desired = wire.Clone(in.Desired)
	r, want := start(s, in)
	if current, ok := r.restoreZeros(in.Current, true); ok && r.Err() == nil {
		if in.Read != nil { // Its unknown members go by its own objects, and it has its zeros.
			current = reflect.ValueOf(in.Current)
		}
		// The second time is for what the first has added, which may hold lost zeros.
		for i := 0; i < 2 && r.Err() == nil; i++ {
			want.Nulls = s.Root.ClearList(want.Spec)
			observe.Object(new(r.cx.View(s.Root, current)), want, r.Place)
		}
	}
	return in.Desired, r.Err()
}

// Locator takes pointers to a Spec and a state, each of which may be nil.
func Locator(s *schema.Schema, base link.Base, spec, current any) gcpupdate.Locator {
	have := reflect.ValueOf(current)
	if have.IsNil() || CheckItems(s, current) != nil {
		have = s.Root.Empty
	}
	cx := &state.Context{Base: base, RootWas: have.Interface(), RootNow: have.Interface()}
	return locate.New(reflect.ValueOf(spec).Elem(), cx.View(s.Root, have))
}
