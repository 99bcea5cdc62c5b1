package schema

import (
	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/report"
)

// Facts are what a hook can ask about a merged object. Paths are relative to it.
type Facts interface {
	// Base returns what links are relative to.
	Base() link.Base
	// Creating reports whether the whole resource is new, and IsNew whether the object is, which an inherited one is not.
	Creating() bool
	IsNew() bool
	// Revisited reports whether a field of [Rules.Revisit] changed.
	Revisited() bool
	// OnlyAdjusted reports whether the Spec adjusts the item, rather than describes it.
	OnlyAdjusted() bool
	// Changed reports whether any of the fields changed.
	Changed(paths ...string) bool
	// Named reports whether the Spec gives any of the fields a value.
	Named(paths ...string) bool
	// Dropped reports whether a field has gone without a null that asks for it.
	Dropped(path string) bool
	// Has reports whether any of the fields holds more than a harmless zero.
	Has(paths ...string) bool
	// Require refuses the object unless one of the fields has a value, or it lacked them all before.
	Require(paths ...string)

	// States returns pointers to the merged resource, and to the object before and after.
	States() (root, was, now any)
}

// Edits are the changes that a hook can make.
type Edits interface {
	// Put sets a scalar that the Spec did not ask for, and Drop removes a field.
	Put(path string, value any, reason string)
	Drop(path, reason string)
	// Revert takes back the change of a field.
	Revert(path string)
	// Resend puts a scalar in the patch even if it has not changed.
	Resend(name string)
}

// A Draft is the engine's side of an [Editor].
type Draft interface {
	Facts
	Edits
	Place() report.Place
}

// An Object is what [Rules.Check] works on.
type Object[R, T any] struct {
	Facts
	report.Place
}

// Root returns the merged resource.
func (o Object[R, T]) Root() *R {
	root, _, _ := o.States()
	return root.(*R)
}

// Was returns the object as it was, or an empty one.
func (o Object[R, T]) Was() *T {
	_, was, _ := o.States()
	return was.(*T)
}

// Now returns the merged object, which is only to be read.
func (o Object[R, T]) Now() *T {
	_, _, now := o.States()
	return now.(*T)
}

// An Editor is what [Rules.Complete] works on.
type Editor[R, T any] struct {
	Object[R, T]
	Edits
}
