// Package engine merges a Spec into one of Google's structs. It knows no
// resource and no network: what is particular to a resource comes as [Rules].
//
// [Schema.Merge] walks the Spec and the current state together, and copies an
// object only when it changes. So the result shares all else with the state it
// started from, and comparing pointers is enough to find what changed.
//
// Most plans change nothing. The walk therefore runs first as a probe, which
// reads the caller's struct and stops at the first write. Only then is the
// struct copied, with its lost zeros restored, and walked in earnest.
package engine

import (
	"reflect"

	"github.com/gcpupdate/gcpupdate/internal/link"
)

// Rules are the facts about Google's struct T within the resource R. Fields go
// by their JSON names.
type Rules[R, T any] struct {
	// Key identifies an item of a list. If the Spec's type has a Remove field,
	// the list merges by key. If not, it is replaced whole, and the key only
	// pairs old items with new ones. A key that is one list of strings gives the
	// item several keys, which can move between items.
	Key []string
	// Position is the field that orders a keyed list. It finds an item that has no key.
	Position string
	// Label names an item in paths. The default is its key.
	Label func(*T) string
	// Arrange sets the positions of a merged list.
	Arrange func(List[T])

	// Sets are the lists whose order has no meaning.
	Sets []string
	// Texts are the strings, or lists of them, that have several spellings.
	Texts map[string]Text
	// Ranges holds the least and the greatest value of numbers.
	Ranges map[string][2]float64

	// Top marks an object whose fields go on the wire one by one.
	Top bool
	// Distinct marks an object that means something even when it is empty.
	Distinct bool
	// Atomic marks a distinct object that is one value.
	Atomic bool
	// ClearsByMember marks an object that the server does not clear on null.
	ClearsByMember bool

	// Defaults holds what an absent field means.
	Defaults map[string]any
	// Implied says whether an absent string means a value, where that depends on other fields.
	Implied map[string]func(o *T, value string) bool
	// Filled holds what the server puts in place of a null: a value, or a
	// func(*R, *T) bool that says whether the field holds such a value.
	Filled map[string]any
	// Resets holds what to send for a null where leaving the field out would not clear it.
	Resets map[string]any
	// Zeros are the fields whose zero differs from their absence.
	Zeros map[string]Zero[R, T]
	// Required are the fields that are sent as zero rather than left out.
	Required map[string]Zero[R, T]

	// OutputOnly fields have no place in a Spec.
	OutputOnly []string
	// CreateOnly fields are ignored in an update.
	CreateOnly []string
	// Immutable fields cannot change.
	Immutable []string
	// Unclearable fields can change, but not to null or empty.
	Unclearable []string
	// Managed holds, for fields that other methods change, what to do instead.
	Managed map[string]string
	// Secrets are hidden everywhere but on the wire.
	Secrets []string
	// WriteOnly strings leave no trace in a GET. They go with any other change
	// of their object, or when LastApplied has another value.
	WriteOnly []string

	// Kept fields are not cleared by LastApplied, nor are those that KeptIf accepts.
	Kept   []string
	KeptIf func(o *T, field string) bool
	// Protected fields are kept, and so is everything within them.
	Protected []string
	// Knobs are the fields that one sets on an item without owning it.
	Knobs []string
	// Spare accepts the keys of a map, or the members of a set, that the server adds itself.
	Spare map[string]func(key string) bool
	// Spared accepts the items of a keyed list that the server adds itself.
	Spared func(*T) bool

	// Forbid lists the fields that other fields make invalid.
	Forbid []Forbid[R, T]
	// OneOf lists the either/or groups. A side is one path, or several joined by "+".
	OneOf [][]string
	// Yielding are the sides whose zero, beside a value for another side, does not choose them.
	Yielding []string
	// First are the scalars that the rules of other scalars read.
	First []string
	// Revisit are the fields of R whose change puts every item of a list of T through its rules.
	Revisit []string
	// Check validates and completes an object that changed.
	Check func(Object[R, T])
}

// A Forbid makes fields invalid. An inherited value is dropped, and so is one
// that the Spec repeats along with the cause. A new value is an error.
type Forbid[R, T any] struct {
	Fields []string
	// Cause are the fields that Why reads. A change of one sets the rule off.
	Cause []string
	// Why says why the object cannot hold the field, or returns "" if it can.
	Why func(r *R, o *T, field string) string
	// Stale marks a value that the server stores but no request may carry.
	Stale bool
}

// When returns a [Forbid.Why] with one reason for all fields.
func When[R, T any](reason string, invalid func(*R, *T) bool) func(*R, *T, string) string {
	return func(r *R, o *T, _ string) string {
		if invalid(r, o) {
			return reason
		}
		return ""
	}
}

// A Presence says what stands behind a zero in one of Google's structs.
type Presence uint8

// The presences.
const (
	Absent     Presence = iota // The field was not there, and a zero would differ.
	Harmless                   // The field was not there, and a zero would mean the same.
	Present                    // The field was there.
	Unknown                    // There is no telling.
	Negligible                 // There is no telling, and little depends on it.
)

// A Zero judges a zero that is not forced. An exact struct lists the zeros that it was decoded with.
type Zero[R, T any] func(r *R, o *T, exact bool) Presence

// Always is the [Zero] of a field that is never absent.
func Always[R, T any](*R, *T, bool) Presence { return Present }

// Lost is the [Zero] of a field that a plain struct cannot tell from absent.
func Lost[R, T any](_ *R, _ *T, exact bool) Presence { return If(!exact, Unknown) }

// LowRisk is [Lost] for a zero that may be left out.
func LowRisk[R, T any](_ *R, _ *T, exact bool) Presence { return If(!exact, Negligible) }

// If returns p if the condition holds, and Absent if not.
func If(condition bool, p Presence) Presence {
	if condition {
		return p
	}
	return Absent
}

// Each returns a table that gives all the fields one value.
func Each[V any](value V, fields ...string) map[string]V {
	table := make(map[string]V, len(fields))
	for _, name := range fields {
		table[name] = value
	}
	return table
}

// Anything says, in [Rules.Filled], that any value may be the server's choice.
var Anything anything

type anything struct{}

// A Text is a kind of string. Each function may be nil.
type Text struct {
	// Norm returns the spelling that equal values share.
	Norm func(link.Base, string) string
	// Met reports whether have satisfies want, though they differ.
	Met func(b link.Base, want, have string) bool
	// Write checks a value and returns the spelling to send.
	Write func(link.Base, string) (string, error)
	// EmptyClears makes "" stand for null.
	EmptyClears bool
}

// A Table is the [Rules] of some type.
type Table interface {
	describes() reflect.Type
	compile(*node)
}
