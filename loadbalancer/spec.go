package loadbalancer

import (
	"errors"
	"log/slog"
	"maps"
	"slices"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/gcpupdate/gcpupdate/backendservice"
	"github.com/gcpupdate/gcpupdate/healthcheck"
	"github.com/gcpupdate/gcpupdate/internal/specdoc"
	"github.com/gcpupdate/gcpupdate/internal/text"
	"github.com/gcpupdate/gcpupdate/urlmap"
)

// A Spec is the desired state of some resources. Each goes by its path, such as
// projects/P/global/urlMaps/NAME, or by its self link. What does not exist is created.
type Spec struct {
	HealthChecks    map[string]*healthcheck.Spec    `json:"healthChecks,omitzero"`
	BackendServices map[string]*backendservice.Spec `json:"backendServices,omitzero"`
	URLMaps         map[string]*urlmap.Spec         `json:"urlMaps,omitzero"`
	// Delete names the resources that must not exist.
	Delete []string `json:"delete,omitzero"`
}

// ParseSpec reads a Spec from JSON or YAML. Each resource is read by the ParseSpec of
// its package, and the limits on a document hold for them all together.
func ParseSpec(data []byte) (*Spec, error) {
	data, err := specdoc.Bundle(data)
	if err != nil {
		return nil, err
	}
	var found findings
	spec := new(Spec)
	document := members(&found, "", data)
	for _, name := range sortedKeys(document) {
		switch value := document[name]; name {
		case healthChecks:
			spec.HealthChecks = parseEach(&found, name, value, healthcheck.ParseSpec)
		case backendServices:
			spec.BackendServices = parseEach(&found, name, value, backendservice.ParseSpec)
		case urlMaps:
			spec.URLMaps = parseEach(&found, name, value, urlmap.ParseSpec)
		case "delete":
			if jsonv2.Unmarshal(value, &spec.Delete) != nil {
				found.invalid(name, "must be a list of paths")
			}
		default:
			found.invalid(text.Safe(name), "is no field of a load balancer's Spec%s", text.Suggest(name, append([]string{"delete"}, collections...)))
		}
	}
	if found.errs != nil {
		return nil, found.errs
	}
	return spec, nil
}

func parseEach[S any](found *findings, field string, object jsontext.Value, parse func([]byte) (*S, error)) map[string]*S {
	if object.Kind() == 'n' {
		return nil
	}
	specs, documents := map[string]*S{}, members(found, field, object)
	for _, path := range sortedKeys(documents) {
		if documents[path].Kind() == 'n' {
			found.invalid(text.Item(field, path), "is null: write {} for a Spec that asks for nothing, or name the resource in delete")
			continue
		}
		spec, err := parse(documents[path])
		found.adopt(text.Item(field, path), err)
		specs[path] = spec
	}
	return specs
}

// members splits an object. A key that stands twice further down is left for its own Spec's parser to name.
func members(found *findings, at string, object jsontext.Value) map[string]jsontext.Value {
	if object.Kind() != '{' {
		found.invalid(at, "must be an object")
		return nil
	}
	values := map[string]jsontext.Value{}
	each := jsonv2.UnmarshalFromFunc(func(in *jsontext.Decoder, value *jsontext.Value) error {
		if *value != nil {
			found.invalid(text.Item(at, in.StackPointer().LastToken()), "stands twice")
		}
		return errors.ErrUnsupported
	})
	if err := jsonv2.Unmarshal(object, &values, jsontext.AllowDuplicateNames(true), jsonv2.WithUnmarshalers(each)); err != nil {
		found.invalid(at, "%s", text.Safe(err.Error()))
	}
	return values
}

// UnmarshalJSON is [ParseSpec] for encoding/json.
func (s *Spec) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	parsed, err := ParseSpec(data)
	if err == nil {
		*s = *parsed
	}
	return err
}

// LogValue gives slog each resource's Spec without its secrets.
func (s Spec) LogValue() slog.Value {
	return slog.GroupValue(logged(healthChecks, s.HealthChecks), logged(backendServices, s.BackendServices), logged(urlMaps, s.URLMaps), slog.Any("delete", s.Delete))
}

// logged hands each value to slog on its own, since slog asks nothing within a map for its LogValue.
func logged[V any](name string, values map[string]V) slog.Attr {
	var attrs []slog.Attr
	for _, path := range sortedKeys(values) {
		attrs = append(attrs, slog.Any(path, values[path]))
	}
	return slog.GroupAttrs(name, attrs...)
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
