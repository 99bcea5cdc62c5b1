package schema

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/gcpupdate/gcpupdate/internal/link"
)

// A Text is a kind of string. Each function may be nil.
type Text struct {
	// Norm returns the spelling that equal values share.
	Norm func(link.Base, string) string
	// Met reports whether have satisfies want, though they differ.
	Met func(b link.Base, want, have string) bool
	// Write checks a value and returns the spelling to send.
	Write func(link.Base, string) (string, error)
	// Expand returns the members that one member of a list stands for, or nil if it is no such name.
	Expand func(string) []string
	// EmptyClears makes "" stand for null.
	EmptyClears bool
}

// Link is a link to a Compute Engine resource.
var Link = Text{Norm: link.Base.Relative, Write: link.Base.Full, EmptyClears: true}

// Folded is a string in which case has no meaning.
var Folded = Text{Norm: func(_ link.Base, s string) string { return strings.ToLower(s) }}

var durationForm = regexp.MustCompile(`^[0-9]{1,12}(\.[0-9]{1,9})?s$`)

// duration is a protobuf duration, such as "900s".
var duration = Text{
	Norm: func(_ link.Base, s string) string {
		if !durationForm.MatchString(s) {
			return s
		}
		whole, fraction, _ := strings.Cut(strings.TrimSuffix(s, "s"), ".")
		return strings.TrimLeft(whole, "0") + "." + strings.TrimRight(fraction, "0") + "s"
	},
	Write: func(_ link.Base, s string) (string, error) {
		if !durationForm.MatchString(s) {
			return "", fmt.Errorf(`%q is no duration: write it in seconds, such as "900s"`, s)
		}
		return s, nil
	},
	EmptyClears: true,
}

// An unknown value may be a new one, but only if it has this form.
var enumForm = regexp.MustCompile(`^[A-Z0-9_]+$`)

// An enum's zero value is called X_UNSPECIFIED, and means the same as no value.
var enum = Text{
	Norm: func(_ link.Base, s string) string {
		if strings.HasSuffix(s, "_UNSPECIFIED") {
			return ""
		}
		return s
	},
	EmptyClears: true,
}
