package schema

// A Presence says what stands behind a zero in one of Google's structs.
type Presence uint8

// The presences. From Negligible on, the zero was lost in decoding: it may have been there or not.
const (
	Absent     Presence = iota // The field was not there, and a zero would differ.
	Harmless                   // The field was not there, and a zero would mean the same.
	Present                    // The field was there.
	Negligible                 // It is taken as absent, since another zero says the same or absence is too common to refuse.
	Minor                      // A plan takes it as absent with a warning, and Predict refuses.
	Unknown                    // Whatever depends on it is refused.
)

// IsLost reports whether there is no telling if the field was there.
func (p Presence) IsLost() bool { return p > Present }

// If returns p if the condition holds, and Absent if not.
func If(condition bool, p Presence) Presence {
	if condition {
		return p
	}
	return Absent
}

// A Judge says what stands behind a zero that is not forced. An exact struct lists the zeros that it was decoded with.
type Judge[R, T any] func(r *R, o *T, exact bool) Presence

func (j Judge[R, T]) erase() func(root, o any, exact bool) Presence {
	return func(root, o any, exact bool) Presence { return j(root.(*R), o.(*T), exact) }
}

// Always is the [Judge] of a field that is never absent.
func Always[R, T any](*R, *T, bool) Presence { return Present }

// Lost is the [Judge] of a field that a plain struct cannot tell from absent.
func Lost[R, T any](_ *R, _ *T, exact bool) Presence { return If(!exact, Unknown) }

// LostMinor is [Lost] for a zero that is not known to differ in what GCP does.
func LostMinor[R, T any](_ *R, _ *T, exact bool) Presence { return If(!exact, Minor) }
