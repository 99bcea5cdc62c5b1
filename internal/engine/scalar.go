package engine

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"unicode/utf8"

	"github.com/gcpupdate/gcpupdate/internal/link"
)

// assign gives a scalar the Spec's value.
func (o *frame) assign(f *field, want, last reflect.Value) {
	v := o.compare(f, want)
	if f.writeOnly && last.IsValid() && !last.Equal(want) {
		v = different
	}
	if v == same {
		if want.IsZero() && f.zero != nil && o.presence(o.node, o.now, f) == Negligible {
			o.Warnf(f.Name, "taken to be zero already, though it may be absent; %s", keepZeros)
		}
		return
	}
	if f.isZero(o.m.Base, want) && f.text.EmptyClears {
		o.clearField(f, "")
		return
	}
	value, err := f.write(o.m.Base, want)
	switch {
	case err != nil:
		o.Errorf(f.Name, "%v", err)
	case f.leavesToServer(value):
		o.clearField(f, "")
	case v == doubtful:
		o.doubt(f, value, "")
	default:
		o.change(f, value, "")
	}
}

// leavesToServer reports whether the server takes a value for none.
func (f *field) leavesToServer(value reflect.Value) bool {
	return value.IsZero() && f.zero == nil && (f.unclearable || f.filled != nil)
}

// doubt makes a change that may be none.
func (o *frame) doubt(f *field, value reflect.Value, reason string) {
	o.m.doubts = append(o.m.doubts, o.path(f.Name))
	if o.put(f, value, reason); !value.IsValid() && !o.m.probing {
		o.Unset(o.now, f.Field)
	}
}

func (o *frame) compare(f *field, want reflect.Value) verdict {
	base, have := o.m.Base, o.now.Field(f.Index)
	p := o.presence(o.node, o.now, f)
	if p == Present {
		return sameIf(f.meets(base, want, have))
	}
	if f.writeOnly || f.means != nil {
		return sameIf(f.writeOnly || f.means(address(o.now), want.String()))
	}
	zero, implied := f.isZero(base, want), f.implied.IsValid() && f.meets(base, want, f.implied)
	switch {
	case p == Unknown && (zero || implied):
		return doubtful
	case p == Negligible, p == Harmless:
		return sameIf(zero || implied)
	}
	return sameIf(implied)
}

// presence judges a scalar of v, which is this frame's object or one within it.
func (o *frame) presence(n *node, v reflect.Value, f *field) Presence {
	switch {
	case !v.Field(f.Index).IsZero() || n.IsForced(v, f.Field):
		return Present
	case f.zero == nil && f.required == nil:
		return If(!f.implied.IsValid() || f.text.EmptyClears, Harmless)
	case o.m.settled && n.isLost(v, f):
		return o.m.lostAs(o.m.start, v, f)
	}
	p := f.judge(o.m.start, address(v), n.Exact(v))
	if p > Harmless && (o.m.settled || v.Addr().Equal(n.empty.Addr())) {
		// Every zero that may have been there is marked by now, so this one is new or was cleared.
		p = Absent
	}
	if p == Absent && f.zero == nil {
		return Harmless
	}
	return p
}

// judge applies the field's Zero rule.
func (f *field) judge(root, object any, exact bool) Presence {
	if f.zero != nil {
		return f.zero(root, object, exact)
	}
	return f.required(root, object, exact)
}

// meets reports whether a value that is there means what is wanted.
func (f *field) meets(b link.Base, want, have reflect.Value) bool {
	switch have.Kind() {
	case reflect.String:
		return f.meetsText(b, want.String(), have.String())
	case reflect.Int64:
		return want.Int() == have.Int()
	case reflect.Float64:
		return want.Float() == have.Float() || f.float32 && float32(want.Float()) == float32(have.Float())
	}
	return want.Bool() == have.Bool()
}

func (f *field) meetsText(b link.Base, want, have string) bool {
	return want == have || f.norm(b, want) == f.norm(b, have) || f.text.Met != nil && f.text.Met(b, want, have)
}

func (f *field) norm(b link.Base, s string) string {
	if f.text.Norm == nil || s == "" {
		return s
	}
	return f.text.Norm(b, s)
}

func (f *field) isZero(b link.Base, v reflect.Value) bool {
	if v.Kind() == reflect.String {
		return v.Len() == 0 || f.text.Write == nil && f.norm(b, v.String()) == ""
	}
	return v.IsZero()
}

// write checks a scalar of the Spec, and returns it as Google's struct takes it.
func (f *field) write(b link.Base, want reflect.Value) (reflect.Value, error) {
	var number float64
	switch want.Kind() {
	case reflect.String:
		s, err := f.writeText(b, want.String())
		return reflect.ValueOf(s), err
	case reflect.Bool:
		return want, nil
	case reflect.Int64:
		number = float64(want.Int())
	default:
		number = want.Float()
	}
	least, most := f.limits[0], f.limits[1]
	if !(least <= number && number <= most) { // NaN fails too.
		bounds := "from " + decimal(least) + " to " + decimal(most)
		if most >= math.MaxInt32 && number < least {
			bounds = decimal(least) + " or more"
		}
		return want, fmt.Errorf("%v is out of range: it must be %s", want, bounds)
	}
	return want, nil
}

func decimal(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

func (f *field) writeText(b link.Base, s string) (string, error) {
	switch {
	case !utf8.ValidString(s):
		return "", errors.New("is not valid UTF-8")
	case f.isEnum && !enumForm.MatchString(s):
		return "", fmt.Errorf("%q is no value of this enum: the API writes them in capitals, joined by underscores", s)
	case f.text.Write != nil:
		return f.text.Write(b, s)
	}
	return s, nil
}
