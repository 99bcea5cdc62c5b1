package report

import "github.com/gcpupdate/gcpupdate/internal/fieldpath"

// A Basis is all that a problem follows from. It decides whether the problem is certain while some values are not known.
type Basis struct {
	// Fields are dotted paths from the object, or from the resource if they start with "/". "." is the problem's own.
	// With a "?" before it, what the Spec gives of a field is enough, whatever a state adds.
	Fields []string
	// State says that it takes the current state to tell.
	State bool
}

// The bases that the passes need.
var (
	// Certain is that of a fault in what is known of the Spec.
	Certain = &Basis{}
	// OfState is that of a field which does not suit the current state.
	OfState = &Basis{Fields: []string{"."}, State: true}
)

// Bases lead from words in the detail of a hook's problem to its basis. An error that has none
// is taken to follow from all of its object, and a warning from its own field.
type Bases map[string]*Basis

// From returns the basis of a problem that follows from some fields, whatever the current state is.
func From(fields ...string) *Basis { return &Basis{Fields: fields} }

// FromState is [From] for a problem that some current state would not have.
func FromState(fields ...string) *Basis { return &Basis{Fields: fields, State: true} }

// A Problem is one that is about to be reported.
type Problem struct {
	// Object is nil for the resource, and Within leads on from it.
	Object    Locator
	Within    fieldpath.Path
	Detail    string
	IsWarning bool
	// Basis may be nil.
	Basis *Basis
}

// Given returns the place for the problems that have a basis.
func (p Place) Given(basis *Basis) Place {
	p.basis = basis
	return p
}
