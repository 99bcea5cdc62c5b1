package main

import (
	"slices"
	"strings"

	rules "github.com/gcpupdate/gcpupdate/internal/schema"
)

// Markers are the comments from which controller-gen makes a Kubernetes CRD. None of them
// repeats a range or a default: the first can be overruled, and the second would set the field.
const (
	// An Enum marker would refuse a value that is newer than the CRD. The empty value clears.
	enumMarker = "// +kubebuilder:validation:Pattern=\"^[A-Z0-9_]*$\"\n"

	schemaless = "// +kubebuilder:validation:Schemaless\n"
	// Left to itself, controller-gen refuses a float64 unless it is given allowDangerousTypes.
	floatMarkers = schemaless + "// +kubebuilder:validation:Type=number\n"
	heldMarkers  = schemaless + "// +kubebuilder:validation:Type=object\n// +kubebuilder:pruning:PreserveUnknownFields\n"
)

func (g *renderer) markers(google, field string, p *schema) string {
	if p.Type == "number" {
		return floatMarkers
	}
	t := g.ruled(google)
	if t == nil || t.Member(field) == nil {
		return ""
	}
	switch f := t.Member(field); {
	case f.IsKey && hasPlainKey(t):
		return "// +required\n"
	case f.Kind == rules.Items && hasPlainKey(f.Elem):
		var b strings.Builder
		b.WriteString("// +listType=map\n")
		for _, key := range f.Elem.Key {
			b.WriteString("// +listMapKey=" + key.Name + "\n")
		}
		return b.String()
	}
	return ""
}

// hasPlainKey reports whether a list of t merges by a key that an API server can enforce: scalars that every item has.
func hasPlainKey(t *rules.Type) bool {
	return t.IsKeyed() && t.List.Find == nil && !slices.ContainsFunc(t.Key, func(f *rules.Field) bool { return f.Kind != rules.Scalar })
}
