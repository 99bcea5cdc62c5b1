// Package plan holds what the plans of all resources share: their start, their steps and their text.
package plan

import (
	"fmt"
	"log/slog"
	"reflect"

	"google.golang.org/protobuf/types/known/fieldmaskpb"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/fieldmask"
	"github.com/gcpupdate/gcpupdate/internal/api"
	"github.com/gcpupdate/gcpupdate/internal/engine"
	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/schema"
	"github.com/gcpupdate/gcpupdate/internal/specdoc"
	"github.com/gcpupdate/gcpupdate/internal/text"
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// A Resource describes Google's struct R, whose Spec is S.
type Resource[R, S any] struct {
	// Kind is what a person calls it.
	Kind       string
	API        api.Driver
	Collection string
	Schema     func() *schema.Schema
	// SecretNames are the fields by which a server's message would name a secret.
	SecretNames []string
	// Identity returns the self link, and the lock: a fingerprint, an etag, or "" if the resource has none.
	Identity func(*R) (selfLink, lock string)
	// Seed returns a resource that has only a name and a self link.
	Seed     func(name, selfLink string) *R
	SpecName func(*S) *string
	// Polish, if set, amends a predicted resource.
	Polish func(*R)
}

// Invalid returns an error of the kind ErrInvalid.
func Invalid(path, format string, args ...any) error {
	return gcpupdate.Errors{{Kind: gcpupdate.ErrInvalid, Path: path, Detail: fmt.Sprintf(format, args...)}}
}

// ParseName reads a self link, or a path that starts with "projects/".
func (r *Resource[R, S]) ParseName(name string) (link.Name, error) {
	n, err := r.API.ParseName(r.Collection, name)
	if err != nil {
		return n, Invalid("name", "%v", err)
	}
	return n, nil
}

// Read reads the response to a GET.
func (r *Resource[R, S]) Read(response []byte) (*engine.Read, error) {
	read, err := engine.Decode[R](response)
	if err != nil {
		return nil, err
	}
	read.SelfLink, _ = r.Identity(read.State.(*R))
	return read, nil
}

// Decode is [Resource.Read] for bytes that a caller gives, so its error is ErrInvalid.
func (r *Resource[R, S]) Decode(response []byte) (*engine.Read, error) {
	read, err := r.Read(response)
	if err != nil {
		return nil, Invalid("", "the current state is not the JSON of a %s: %s", r.Kind, text.Safe(err.Error()))
	}
	return read, nil
}

// Update starts the plan for a resource that exists. Its caller adds the steps.
func (r *Resource[R, S]) Update(p *Plan, current *R, desired *S, in Options) error {
	if err := r.identify(p, current); err != nil {
		return err
	}
	in.Current = current
	return r.merge(p, desired, in)
}

// identify gives a plan the name and the lock of a resource.
func (r *Resource[R, S]) identify(p *Plan, current *R) error {
	if current == nil {
		return Invalid("", "the current %s is nil: use BuildCreate for a new one", r.Kind)
	}
	selfLink, lock := r.Identity(current)
	name, err := r.API.ParseName(r.Collection, selfLink)
	if err != nil {
		return Invalid("selfLink", "the current state must be the whole response to a GET of a %s: %v", r.Kind, err)
	}
	p.Name, p.Lock, p.id = name, lock, r.idOf(current)
	return nil
}

// Create starts the plan for a new resource.
func (r *Resource[R, S]) Create(p *Plan, name string, desired *S, in Options) (err error) {
	if p.Name, err = r.ParseName(name); err != nil {
		return err
	}
	p.Creates = true
	in.Current, in.Create = r.Seed(p.Name.ID, p.Name.String()), true
	in.LastApplied, in.Prune, in.Replace = nil, nil, nil
	return r.merge(p, desired, in)
}

func (r *Resource[R, S]) checkSpec(p *Plan, desired *S, lastApplied any) error {
	if desired == nil {
		return Invalid("", "the Spec is nil")
	}
	if err := r.checkRead(desired, lastApplied); err != nil {
		return err
	}
	if name := r.SpecName(desired); name != nil && *name != p.Name.ID {
		return Invalid("name", "the Spec is for %q, but the %s is %q", *name, r.Kind, p.Name.ID)
	}
	return nil
}

func (r *Resource[R, S]) merge(p *Plan, desired *S, in Options) error {
	desired, err := r.known(p, desired, in)
	if err != nil {
		return err
	}
	if err := r.checkSpec(p, desired, in.LastApplied); err != nil {
		return err
	}
	p.Kind, p.lockField = r.Kind, r.API.LockField()
	o, err := r.open(p, in.Record)
	if err != nil {
		return err
	}
	if in.Base, in.Desired = p.Name.Base, desired; in.Amend != nil {
		in.Desired = in.Amend(in.Current, desired)
	}
	if p.record != nil {
		in.LastApplied = nil // The Record has taken it in.
		in.Undo = p.record.Undo != nil
	}
	if Undoes(in.Record) && reflect.ValueOf(desired).Elem().IsZero() {
		in.Prune, in.Replace = nil, nil // An empty Spec gives nothing in full.
		if r.undoWhole(p, o, in.Input) {
			return nil
		}
	}
	if inherits := in.Read != nil; !in.Create || inherits {
		in.Claims = o.claims
	}
	in.KeepsRecord, in.AllowUnsafe = p.KeepsRecord && !in.Undo, in.AllowUnsafe || in.Undo && p.record.Undo.Unsafe
	if p.Result = engine.Run(r.Schema(), in.Input); o.outlived {
		p.Result.Warnf("", "the Record is of an earlier %s of this name, so nothing is given back", r.Kind)
	}
	return nil
}

// Predict returns the resource that a plan leads to from the state that it was built on.
func (r *Resource[R, S]) Predict(p *Plan, current *R) (*R, error) {
	if p.Deletes != nil {
		return nil, nil
	}
	predicted, err := r.predict(p, current)
	if err == nil && r.Polish != nil {
		r.Polish(predicted)
	}
	return predicted, err
}

func (r *Resource[R, S]) predict(p *Plan, current *R) (*R, error) {
	switch {
	case p.Result == nil:
		return nil, ErrUnbuilt
	case p.Unknown != nil:
		return nil, p.CheckKnown()
	case p.Creates:
		return engine.Predict(p.Result, current)
	case current == nil:
		return nil, Invalid("", "the current %s is nil", r.Kind)
	}
	selfLink, lock := r.Identity(current)
	if name, _ := r.API.ParseName(r.Collection, selfLink); name != p.Name || lock != p.Lock {
		return nil, fmt.Errorf("%w: Predict takes the state that Build was given", gcpupdate.ErrConflict)
	}
	return engine.Predict(p.Result, current)
}

// ParseSpec reads JSON or YAML.
func (r *Resource[R, S]) ParseSpec(data []byte) (*S, error) {
	spec := new(S)
	if err := specdoc.Parse(data, spec, r.IsOutputOnly); err != nil {
		return nil, err
	}
	return spec, nil
}

// IsOutputOnly reports whether Google's type for a struct of the Spec has such a field of this name.
func (r *Resource[R, S]) IsOutputOnly(owner reflect.Type, name string) bool {
	f := r.Schema().TypeOfSpec(owner).Member(name)
	return f != nil && f.Access == schema.OutputOnly
}

// checkRead refuses what json.Unmarshal has kept of either Spec without reading it.
func (r *Resource[R, S]) checkRead(desired *S, lastApplied any) error {
	if errs := specdoc.CheckRead(desired, r.IsOutputOnly); errs != nil {
		return errs
	}
	if errs := specdoc.CheckRead(lastApplied, r.IsOutputOnly); errs != nil {
		return Invalid("", "LastApplied cannot be read, and may be of a later release: %v", errs)
	}
	return nil
}

// SpecFrom returns the Spec of what a struct would send, or of its fields in a mask.
func (r *Resource[R, S]) SpecFrom(resource *R, mask *fieldmaskpb.FieldMask) (_ *S, err error) {
	if resource == nil {
		return nil, Invalid("", "the %s is nil", r.Kind)
	}
	if mask != nil {
		if resource, err = fieldmask.Select(resource, mask); err != nil {
			return nil, Invalid("", "%v", err)
		}
	}
	spec, err := engine.SpecOf(r.Schema(), resource, mask.GetPaths())
	if err != nil {
		return nil, err
	}
	return spec.(*S), nil
}

// WithoutSecrets returns a deep copy of a Spec that holds none.
func (r *Resource[R, S]) WithoutSecrets(spec *S) *S { return withoutSecrets(r.Schema(), spec) }

// LogValue returns what slog is to show of a pointer to any struct of the Spec.
func (r *Resource[R, S]) LogValue(spec any) slog.Value {
	return LogValue(withoutSecrets(r.Schema(), spec))
}

func withoutSecrets[T any](s *schema.Schema, spec T) T {
	spec = wire.Clone(spec)
	s.StripSecrets(spec)
	specdoc.HideUnread(spec)
	return spec
}
