package backendservice

import (
	"reflect"
	"slices"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// revertDefaults takes back the change of an object if all it does is spell out
// what absent fields mean. It serves the defaults that a rules table cannot hold:
// a duration, or one that depends on the rest of the service.
//
// If the answer depends on a lost zero, the change stays, and that field is returned.
func revertDefaults[T any](o object[T], defaults ...values) (inDoubt string) {
	was, now := reflect.ValueOf(o.Was()).Elem(), reflect.ValueOf(o.Now()).Elem()
	s := wire.Of(was.Type())
	var spelled []string
	for _, f := range s.Fields {
		if !o.Changed(f.Name) {
			continue
		}
		value := now.Field(f.Index)
		isDefault := slices.ContainsFunc(defaults, func(table values) bool { return equals(value, table[f.Name]) })
		switch mayBeMet := isDefault || value.IsZero(); {
		case s.IsNull(was, f) && mayBeMet:
			inDoubt = f.Name
		case s.Sends(was, f) || !isDefault:
			return ""
		}
		spelled = append(spelled, f.Name)
	}
	if inDoubt != "" {
		return inDoubt
	}
	for _, name := range spelled {
		o.Revert(name)
	}
	return ""
}

func equals(v reflect.Value, constant any) bool {
	if d, ok := reflect.TypeAssert[*compute.Duration](v); ok {
		length, known := constant.(seconds)
		return known && lasts(d, length)
	}
	return constant != nil && v.Equal(reflect.ValueOf(constant).Convert(v.Type()))
}

// seconds is the default of a duration.
type seconds int64

func lasts(d *compute.Duration, length seconds) bool {
	return d != nil && d.Nanos == 0 && seconds(d.Seconds) == length
}
