package specdoc

import (
	"bytes"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// maxErrors ends the reading of a file that is clearly no Spec.
const maxErrors = 100

// A decoder fills a Spec from JSON that is known to be well formed.
type decoder struct {
	data []byte
	in   *jsontext.Decoder
	// isDescribed reports whether a server wrote the document.
	isDescribed func() bool
	ignores     Ignores
	// keepsUnread turns a failure into the flag failed, which the object around it takes up.
	keepsUnread, failed bool
	path                path
	errs                gcpupdate.Errors
	items               int // how many list items and members have been read
	done                bool
}

func newDecoder(data []byte, ignores Ignores) *decoder {
	return &decoder{
		data: data, in: jsontext.NewDecoder(bytes.NewBuffer(data), duplicates), ignores: ignores,
		isDescribed: sync.OnceValue(func() bool { return hasSelfLink(data) }),
	}
}

func (d *decoder) fail(format string, args ...any) {
	if d.keepsUnread {
		d.failed = true
		return
	}
	d.errs = append(d.errs, invalid(d.path.String(), format, args...)...)
	d.done = d.done || len(d.errs) >= maxErrors
}

func (d *decoder) token() jsontext.Token {
	token, err := d.in.ReadToken()
	if err != nil {
		d.fail("%v", err)
		d.done = true
	}
	return token
}

// readSince returns a copy of the value of the member whose name ended at this offset.
func (d *decoder) readSince(start int64) []byte {
	return bytes.Clone(bytes.TrimLeft(d.data[start:d.in.InputOffset()], ": \t\r\n"))
}

// more reports whether the open object or list goes on, and closes it if not.
func (d *decoder) more() bool {
	if d.done {
		return false
	}
	if next := d.in.PeekKind(); next != '}' && next != ']' {
		if d.items++; d.items > maxItems {
			d.errs, d.done = slices.Clone(errTooMany), true
		}
		return !d.done
	}
	d.token()
	return false
}

func (d *decoder) skip() {
	for depth := d.in.StackDepth(); !d.done; {
		if d.token(); d.in.StackDepth() == depth {
			return
		}
		if d.in.StackDepth() > maxDepth {
			d.errs, d.done = slices.Clone(errTooDeep), true
		}
	}
}

var shapes = map[jsontext.Kind]string{'{': "an object", '[': "a list", '"': "text", '0': "a number", 't': "true", 'f': "false", 'n': "null"}

// value decodes into v. It returns the keys that are null, if v is a map.
func (d *decoder) value(v reflect.Value) (nullKeys []string) {
	if v.Kind() == reflect.Pointer {
		v.Set(reflect.New(v.Type().Elem()))
		v = v.Elem()
	}
	next, want := d.in.PeekKind(), "a single value"
	switch v.Kind() {
	case reflect.Struct:
		if want = "an object"; next == '{' {
			d.object(v)
			return nil
		}
	case reflect.Map:
		if want = "an object"; next == '{' {
			return d.entries(v)
		}
	case reflect.Slice:
		if want = "a list"; next == '[' {
			d.list(v)
			return nil
		}
	default:
		if next != '{' && next != '[' && next != 'n' {
			d.scalar(v, d.token().String())
			return nil
		}
	}
	if len(d.path) == 0 {
		want = "an object, as a Spec is"
	}
	d.fail("is %s, but must be %s", shapes[next], want)
	d.skip()
	return nil
}

func (d *decoder) object(v reflect.Value) {
	s := wire.Of(v.Type())
	seen := make([]*wire.Field, 0, 16)
	var nulls []string
	failedOutside := d.failed // as when an earlier item of the list is no object
	d.failed = false
	for d.token(); d.more(); d.path = d.path[:len(d.path)-1] {
		name := d.token().String()
		d.path = append(d.path, step{name: name, isKey: name == ""})
		f, start, nullsBefore := s.Field(name), d.in.InputOffset(), len(nulls)
		switch {
		case f == nil:
			d.unknown(v, s, name)
		case slices.Contains(seen, f):
			d.fail("stands twice")
			d.skip()
		case name == heldName && d.in.PeekKind() == '{':
			seen = append(seen, f)
			for d.token(); d.more(); {
				d.hold(v, d.token().String())
			}
		case d.in.PeekKind() == 'n':
			if seen = append(seen, f); f.Format != "-" {
				nulls = append(nulls, name)
			}
			d.skip()
		default:
			seen = append(seen, f)
			for _, key := range d.value(v.Field(f.Index)) {
				nulls = append(nulls, name+"."+key)
			}
			// An enum is no pointer, so its empty value would read as "left out".
			if isEnum := f.Type.Kind() == reflect.String; isEnum && v.Field(f.Index).Len() == 0 {
				nulls = append(nulls, name)
			}
		}
		if d.failed && !d.done {
			d.keepUnread(v, f, name, start)
			nulls, d.failed = nulls[:nullsBefore], false
		}
	}
	if d.failed = failedOutside; len(nulls) > 0 {
		list := v.Field(s.Field("clear").Index).Addr().Interface().(*[]string)
		*list = append(*list, nulls...)
		slices.Sort(*list)
	}
}

func (d *decoder) entries(v reflect.Value) (nullKeys []string) {
	entries, seen := map[string]string{}, map[string]bool{}
	v.Set(reflect.ValueOf(entries))
	for d.token(); d.more(); d.path = d.path[:len(d.path)-1] {
		key := d.token().String()
		d.path = append(d.path, step{name: key, isKey: true})
		if seen[key] {
			d.fail("stands twice")
		}
		if seen[key] = true; d.in.PeekKind() == 'n' {
			nullKeys = append(nullKeys, key)
			d.skip()
			continue
		}
		var value string
		d.value(reflect.ValueOf(&value).Elem())
		entries[key] = value
	}
	return nullKeys
}

func (d *decoder) list(v reflect.Value) {
	v.Set(reflect.MakeSlice(v.Type(), 0, 0))
	for d.token(); d.more(); d.path = d.path[:len(d.path)-1] {
		i := v.Len()
		d.path = append(d.path, step{index: i})
		v.Grow(1)
		v.SetLen(i + 1)
		d.value(v.Index(i))
	}
}

// A leading zero is left out, since YAML's versions disagree on whether 010 is 8 or 10.
var number = regexp.MustCompile(`^[-+]?((0|[1-9][0-9]*)(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?$`)

// scalar takes a value with or without quotes. Its messages never quote it, as it may be a misplaced secret.
func (d *decoder) scalar(v reflect.Value, typed string) {
	switch v.Kind() {
	case reflect.String:
		v.SetString(typed)
	case reflect.Bool:
		switch strings.ToLower(typed) {
		case "true", "yes", "on":
			v.SetBool(true)
		case "false", "no", "off":
		default:
			d.fail("must be true or false")
		}
	default:
		d.number(v, typed)
	}
}

func (d *decoder) number(v reflect.Value, typed string) {
	if n, err := strconv.ParseInt(typed, 10, 64); err == nil && v.CanInt() && (typed == "0" || typed[0] > '0') {
		v.SetInt(n)
		return
	}
	x, err := strconv.ParseFloat(typed, 64)
	switch {
	case err != nil || !number.MatchString(typed):
		d.fail("must be a decimal number, without a unit or leading zeros")
	case v.CanFloat():
		v.SetFloat(x)
	default:
		n, err := strconv.ParseInt(typed, 10, 64)
		if err != nil && (x != math.Trunc(x) || math.Abs(x) > 1<<53) {
			d.fail("must be a whole number that fits in 64 bits")
		} else if err != nil {
			n = int64(x)
		}
		v.SetInt(n)
	}
}
