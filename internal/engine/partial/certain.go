package partial

import (
	"slices"
	"strings"

	"github.com/gcpupdate/gcpupdate/internal/engine/draft"
	"github.com/gcpupdate/gcpupdate/internal/fieldpath"
	"github.com/gcpupdate/gcpupdate/internal/report"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// IsCertain reports whether a problem holds whatever is not known.
func IsCertain(root *draft.Object, bases report.Bases, p report.Problem) bool {
	d, isDraft := p.Object.(*draft.Object)
	if !isDraft {
		d = root
	}
	if p.Basis != nil {
		return holds(d, p.Basis, p.Within)
	}
	isListed := false
	for words, basis := range bases {
		if strings.Contains(p.Detail, words) {
			if isListed = true; !holds(d, basis, p.Within) {
				return false
			}
		}
	}
	switch {
	case isListed:
		return true
	case p.IsWarning:
		return holds(d, report.OfState, p.Within)
	}
	return !d.Undecided(nil) && !root.Undecided(d.Type.Revisit...)
}

func holds(d *draft.Object, basis *report.Basis, own fieldpath.Path) bool {
	if basis.State && d.IsBlind() {
		return false
	}
	return !slices.ContainsFunc(basis.Fields, func(path string) bool {
		path, anyPart := strings.CutPrefix(path, "?")
		path, isAbsolute := strings.CutPrefix(path, "/")
		from := d
		if isAbsolute {
			from = d.Root()
		}
		ref, _ := from.Type.Lookup(path) // Another type may have the same words, and then all of it counts.
		if path == "." {
			if ref = refOf(d.Type, own); ref == nil && own != nil { // Only the Spec has it, and if it were unknown it would be gone.
				return false
			}
		}
		if anyPart && from.NoState {
			return from.Want.Undecided(from.Type, ref, false)
		}
		return from.Undecided(ref)
	})
}

// refOf returns the fields of a problem's path within its object, which stand for those of all items.
func refOf(t *schema.Type, own fieldpath.Path) (ref schema.Ref) {
	for _, step := range own {
		if step.IsItem {
			continue
		}
		if t == nil || t.Member(step.Name) == nil {
			break
		}
		ref = append(ref, t.Member(step.Name))
		t = ref.Last().Elem
	}
	return ref
}
