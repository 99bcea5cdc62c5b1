package schema

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"unicode/utf8"

	"github.com/gcpupdate/gcpupdate/internal/link"
)

// Meets reports whether a scalar that is there means what is wanted.
func (f *Field) Meets(b link.Base, want, have reflect.Value) bool {
	switch have.Kind() {
	case reflect.String:
		return f.MeetsText(b, want.String(), have.String())
	case reflect.Int64:
		return want.Int() == have.Int()
	case reflect.Float64:
		return want.Float() == have.Float() || f.isFloat32 && float32(want.Float()) == float32(have.Float())
	}
	return want.Bool() == have.Bool()
}

// MeetsText is [Field.Meets] for a string.
func (f *Field) MeetsText(b link.Base, want, have string) bool {
	if want == have || f.Norm(b, want) == f.Norm(b, have) {
		return true
	}
	return f.Text.Met != nil && f.Text.Met(b, want, have)
}

// Norm returns the spelling that equal strings share.
func (f *Field) Norm(b link.Base, s string) string {
	if f.Text.Norm == nil || s == "" {
		return s
	}
	return f.Text.Norm(b, s)
}

// Members returns the strings of a Spec's list, with each name for several replaced by those.
func (f *Field) Members(list reflect.Value) []string {
	members := make([]string, 0, list.Len())
	for i := range list.Len() {
		if s := list.Index(i).String(); f.Text.Expand != nil && f.Text.Expand(s) != nil {
			members = append(members, f.Text.Expand(s)...)
		} else {
			members = append(members, s)
		}
	}
	return members
}

// IsZero reports whether a scalar is zero, or a name for it such as X_UNSPECIFIED.
func (f *Field) IsZero(b link.Base, v reflect.Value) bool {
	if v.Kind() == reflect.String && f.Text.Write == nil {
		return f.Norm(b, v.String()) == ""
	}
	return v.IsZero()
}

// MeansNull reports whether a scalar of the Spec is a zero that leaves the field to the server.
func (f *Field) MeansNull(b link.Base, want reflect.Value) bool {
	switch {
	case !f.IsZero(b, want):
		return false
	case f.Text.EmptyClears:
		return true
	}
	value, err := f.Write(b, want)
	serverChooses := f.Access == Unclearable || f.Filled != nil
	return err == nil && value.IsZero() && !f.ZeroDiffers && serverChooses
}

// ErrUnsendable is a value that JSON cannot carry, so that no Overrule can send it.
var ErrUnsendable = errors.New("cannot be sent")

// Write checks a scalar of the Spec, and returns it as Google's struct takes it. With an error, the value is as it was given.
func (f *Field) Write(b link.Base, want reflect.Value) (reflect.Value, error) {
	var number float64
	switch want.Kind() {
	case reflect.String:
		s, err := f.WriteText(b, want.String())
		return reflect.ValueOf(s), err
	case reflect.Bool:
		return want, nil
	case reflect.Int64:
		number = float64(want.Int())
	default:
		number = want.Float()
	}
	switch {
	case math.IsNaN(number) || math.IsInf(number, 0):
		return want, fmt.Errorf("%v %w: it must be %s", want, ErrUnsendable, f.bounds(false))
	case number == 0 && f.ZeroIsNone:
	case number < f.least || number > f.most:
		return want, fmt.Errorf("%v is out of range: it must be %s", want, f.bounds(number < f.least))
	}
	return want, nil
}

// bounds words the range. With brief it leaves out a greatest value that is only that of the type.
func (f *Field) bounds(brief bool) string {
	decimal := func(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
	switch {
	case f.least == math.MinInt64:
		return "any number"
	case brief && f.most >= math.MaxInt32:
		return decimal(f.least) + " or more"
	}
	return "from " + decimal(f.least) + " to " + decimal(f.most)
}

// WriteText is [Field.Write] for a string.
func (f *Field) WriteText(b link.Base, s string) (string, error) {
	switch {
	case !utf8.ValidString(s):
		return s, fmt.Errorf("is not valid UTF-8, so it %w", ErrUnsendable)
	case f.IsEnum && !enumForm.MatchString(s):
		return s, fmt.Errorf("%q is no value of this enum: the API writes them in capitals, joined by underscores", s)
	case f.Text.Write == nil:
		return s, nil
	}
	written, err := f.Text.Write(b, s)
	if err != nil {
		return s, err
	}
	return written, nil
}
