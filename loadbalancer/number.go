package loadbalancer

import (
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// A project goes by its ID or by its number. The server takes both, and answers with the ID.

func isNumber(project string) bool { return project != "" && strings.Trim(project, "0123456789") == "" }

// byID returns a name with the ID of its project in place of the number. The self link of any resource there shows the ID.
func (v *inventory) byID(name link.Name) link.Name {
	number := name.Project
	if !isNumber(number) {
		return name
	}
	if v.projects[number] == "" {
		v.projects[number] = number
		var err error
		if kinds[name.Collection] != nil {
			err = v.load(name.Location(), name.Collection)
		}
		for _, collection := range collections {
			if err == nil && v.projects[number] == number {
				err = v.load("projects/"+number, collection)
			}
		}
	}
	name.Project = v.projects[number]
	return name
}

// resolve returns the name that a link in a resource leads to.
func (v *inventory) resolve(from link.Name, written string) (_ link.Name, ok bool) {
	full, _ := from.Full(written) // What is no link does not parse below.
	name, ok := link.Parse(full)
	if name = v.byID(name); !ok || kinds[name.Collection] == nil || isNumber(name.Project) == isNumber(from.Project) {
		return name, ok
	}
	// One project goes by a number whose ID nothing shows. The two may be one,
	// unless a list has shown that they differ, and the safe order is to assume so.
	local := name
	local.Project = from.Project
	named, err := v.find(name)
	if twin := v.resources[local.String()]; twin != nil && !named.isKnown() {
		bothAreNew := err == nil && twin.before == nil && twin.intent != nil
		if bothAreNew || errors.Is(err, errNotGiven) {
			return local, true
		}
	}
	return name, true
}

// withIDs returns a Spec whose links name projects as the server will, since it would otherwise never be met.
func withIDs[S any](v *inventory, spec *S) *S {
	hasNumber := false
	eachLink(reflect.ValueOf(spec), false, func(text reflect.Value) {
		project, _ := link.Split(text.String())
		hasNumber = hasNumber || isNumber(project)
	})
	if !hasNumber {
		return spec
	}
	spec = wire.Clone(spec)
	eachLink(reflect.ValueOf(spec), false, func(text reflect.Value) {
		if name, ok := link.Parse(text.String()); ok && isNumber(name.Project) {
			text.SetString(v.byID(name).String())
		}
	})
	return spec
}

var linkFields = []string{"Service", "DefaultService", "BackendService", "ErrorService", "HealthChecks", "Group"}

// eachLink visits the text of each link to a check, a service, a bucket or a group in a part of a Spec.
func eachLink(v reflect.Value, isLink bool, visit func(reflect.Value)) {
	switch v.Kind() {
	case reflect.String:
		if isLink {
			visit(v)
		}
	case reflect.Pointer:
		eachLink(v.Elem(), isLink, visit)
	case reflect.Slice:
		for i := range v.Len() {
			eachLink(v.Index(i), isLink, visit)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); !field.IsZero() {
				eachLink(field, slices.Contains(linkFields, v.Type().Field(i).Name), visit)
			}
		}
	}
}
