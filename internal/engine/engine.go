// Package engine merges a Spec into one of Google's structs. It knows no resource
// and no network: what is particular to a resource comes as a [schema.Schema].
//
// [Run] is the order of the passes, each of which is a package below this one.
package engine

import (
	"reflect"

	"github.com/gcpupdate/gcpupdate/internal/codec"
	"github.com/gcpupdate/gcpupdate/internal/engine/draft"
	"github.com/gcpupdate/gcpupdate/internal/engine/ledger"
	"github.com/gcpupdate/gcpupdate/internal/engine/match"
	"github.com/gcpupdate/gcpupdate/internal/engine/merge"
	"github.com/gcpupdate/gcpupdate/internal/engine/partial"
	"github.com/gcpupdate/gcpupdate/internal/engine/resolve"
	"github.com/gcpupdate/gcpupdate/internal/engine/retract"
	"github.com/gcpupdate/gcpupdate/internal/engine/state"
	"github.com/gcpupdate/gcpupdate/internal/engine/validate"
	"github.com/gcpupdate/gcpupdate/internal/engine/zeros"
	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/report"
	"github.com/gcpupdate/gcpupdate/internal/schema"
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// An Input is what to merge. Current, Desired and LastApplied are pointers, and only the last may be nil.
type Input struct {
	Base                          link.Base
	Current, Desired, LastApplied any
	Prune, Replace, Overrule      []string
	// Claims are those of a Record, and never change. Without any, LastApplied stands in. Undo says that they take back one plan.
	Claims ledger.Claims
	Undo   bool
	// KeepsRecord asks for [Result.Owned].
	KeepsRecord bool
	// Read, if set, is where Current comes from. The result then keeps Current, in place of a copy.
	Read *Read
	// Create says that Current is only the seed of a new resource, or what that inherits: see [Inherit].
	Create      bool
	AllowUnsafe bool
	// Unknown are the paths that [partial.Mark] has marked in Desired. NoState says that the seed of a create stands in for any state.
	// With either, only what is certain is reported, for which Bases speaks of the resource's hooks.
	Unknown []string
	NoState bool
	Bases   report.Bases
	// Check, if set, judges a changed resource as a whole, once the rules have found no fault.
	Check func(*Result)
}

// A Read is a resource that was decoded from the server's bytes, with the members that Google's structs lack.
type Read struct {
	State   any
	Unknown codec.Unknown
	// SelfLink tells which version of the API answered.
	SelfLink string
}

// Decode reads a response into a new R.
func Decode[R any](response []byte) (*Read, error) {
	read := &Read{State: new(R)}
	var err error
	read.Unknown, err = codec.UnmarshalUnknown(response, read.State)
	return read, err
}

// Run returns what becomes of the current state under the Spec. It changes no
// argument, and the result shares no memory with them, apart from a Read.
func Run(s *schema.Schema, in Input) *Result {
	claims := in.Claims
	if last := reflect.ValueOf(in.LastApplied); claims == nil && reflect.Indirect(last).IsValid() {
		if in.KeepsRecord {
			last = wire.CloneValue(last)
		}
		claims = ledger.Claims{{Applied: last.Elem(), Guessed: true}}
	}
	giving := retract.Pass{Undo: in.Undo}
	for {
		// A Record must not stand in its owner's way, so what cannot be given back stays.
		if r := run(s, in, claims, &giving); in.Claims == nil || !giving.Spare(r.Errors) {
			return r
		}
	}
}

// start reads the options.
func start(s *schema.Schema, in Input) (*Result, state.Want) {
	r := newResult(s, state.Context{Base: in.Base, RootWas: in.Current, RootNow: in.Current, Creating: in.Create, AllowUnsafe: in.AllowUnsafe})
	if r.read = in.Read; r.read != nil {
		r.cx.Unknown = r.read.Unknown
	}
	r.readOverrule(in.Overrule)
	want := state.WantOf(s.Root, reflect.ValueOf(in.Desired).Elem())
	want.Prune = r.readPrune(in.Prune)
	want.Replace, want.Full = r.readReplace(in.Replace)
	if r.cx.Partial, r.cx.NoState = in.NoState || len(in.Unknown) > 0, in.NoState; r.cx.Partial {
		root, bases := &draft.Object{View: r.cx.View(s.Root, s.Root.Empty), Want: want}, in.Bases
		r.IsCertain = func(p report.Problem) bool { return partial.IsCertain(root, bases, p) }
	}
	return r, want
}

func run(s *schema.Schema, in Input, claims ledger.Claims, giving *retract.Pass) *Result {
	r, want := start(s, in)
	readsLastApplied := in.KeepsRecord && claims != nil && claims[0].Guessed
	retracts := claims != nil && (in.Undo || readsLastApplied || !claims.Idle(s.Root, want.Spec))
	var mark match.Bookmark
	if current := r.cx.View(s.Root, reflect.ValueOf(in.Current)); !in.Create && !retracts && match.Marking(&current, &want, &mark) == state.Same {
		r.cx.RootWas, r.cx.RootNow = nil, nil
		return r
	}

	before, ok := r.restoreZeros(in.Current, in.Read == nil)
	if !ok {
		return r
	}
	root := draft.New(&r.cx, s.Root, before, want, &r.Report)
	root.Mark = mark
	merge.Object(root)
	if retracts {
		giving.Resource(root, claims)
	}
	resolve.Resource(root)
	giving.Check()
	validate.Resource(root)
	if r.keep(root); in.KeepsRecord {
		r.keepOwner(want, claims, giving.Ended)
	}
	switch lost := (zeros.Finder{Context: &r.cx, Edit: r.editOf}); {
	case !r.anyLost:
	case in.Create: // All of it is sent.
		lost.At(r.Place).Object(s.Root, r.after().Elem())
	default:
		validate.Known(root, lost)
	}
	if in.Check != nil && !r.Empty() && r.Err() == nil {
		in.Check(r)
	}
	return r
}

// restoreZeros returns the resource, or a copy, with the zeros that can be inferred. It is not ok if it has a nil item.
func (r *Result) restoreZeros(current any, copied bool) (resource reflect.Value, ok bool) {
	if resource = reflect.ValueOf(current); copied {
		resource = r.schema.Root.Copy(resource, keepForced)
	}
	r.cx.RootWas, r.cx.RootNow = resource.Interface(), resource.Interface()
	errs := len(r.Errors)
	r.anyLost = zeros.Restore(&r.cx, r.schema.Root, resource, r.Place)
	return resource, len(r.Errors) == errs
}

func keepForced(t *schema.Type, _, to reflect.Value) { t.DetachForced(to) }
