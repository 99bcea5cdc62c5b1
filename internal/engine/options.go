package engine

import (
	"slices"
	"strings"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/engine/state"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

func (r *Result) readPrune(paths []string) *state.Selection {
	return r.selection("Prune", paths, "list or map", schema.Strings, schema.Items, schema.Map)
}

func (r *Result) readReplace(paths []string) (_ *state.Selection, all bool) {
	within := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return path == "*" })
	return r.selection("Replace", within, "block, list or map", schema.Block, schema.Strings, schema.Items, schema.Map), len(within) < len(paths)
}

// selection reads the paths of an option, which must lead to fields of some kinds.
func (r *Result) selection(option string, paths []string, what string, kinds ...schema.Kind) (s *state.Selection) {
	for _, path := range paths {
		switch ref, err := r.schema.Root.Lookup(path); {
		case err != nil:
			r.Failf(gcpupdate.ErrInvalid, "", "%s has %q: %v", option, path, err)
		case !slices.Contains(kinds, ref.Last().Kind):
			r.Failf(gcpupdate.ErrInvalid, "", "%s has %q, which is no %s of a Spec", option, path, what)
		default:
			s = s.With(ref)
		}
	}
	return s
}

// readOverrule checks each path as far as its first item, since a label can hold any text.
func (r *Result) readOverrule(paths []string) {
	r.Overrule = slices.Clone(paths)
	for _, path := range paths {
		fields, _, _ := strings.Cut(path, "[")
		if _, err := r.schema.Root.Lookup(fields); err != nil && r.schema.Root.Spec.Field(fields) == nil {
			r.Failf(gcpupdate.ErrInvalid, "", "Overrule has %q: %v", path, err)
		}
	}
}
