package retract

import (
	"errors"
	"slices"
	"strings"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/engine/draft"
	"github.com/gcpupdate/gcpupdate/internal/fieldpath"
)

// A gift is a place where a run has changed something.
type gift struct {
	path fieldpath.Path
	// isTrial says that the value was dropped for a cause that the Spec may still have.
	isTrial bool
}

// allows reports whether the thing at a path may be given back, and notes that it is.
func (p *Pass) allows(d *draft.Object, within fieldpath.Path) bool {
	if d.Awaits(within) {
		return false
	}
	g := gift{slices.Concat(d.Path(), within), p.bringingBack && d.Want.Spec.IsValid() && !p.Undo}
	why, spared := p.spared[g.path.String()]
	switch {
	case !spared:
		p.given = append(p.given, g)
	case !g.isTrial:
		d.Place().Below(within).Warnf("", "is not given back, since that would be refused: %s", why)
	}
	return !spared
}

// Spare takes the errors of a run, and has the next one leave alone what it gave
// back nearest to each. It reports whether there was any such thing.
func (p *Pass) Spare(errs gcpupdate.Errors) (found bool) {
	given := p.given
	if p.given = nil; len(errs) == 0 {
		return false
	}
	// Each path is found under those that lead to it from its own item on. An item is found under its list too.
	under, inList := map[string][]gift{}, map[string][]gift{}
	for _, g := range given {
		for path := g.path; ; path = path[:len(path)-1] {
			if under[path.String()] = append(under[path.String()], g); len(path) == 0 {
				break
			}
			if list := path[:len(path)-1].String(); path[len(path)-1].IsItem {
				inList[list] = append(inList[list], g)
				break
			}
		}
	}
	if p.spared == nil {
		p.spared = map[string]string{}
	}
	blamed := map[string]bool{}
	for _, err := range errs {
		// The caller of an undo can allow what is unsafe. Such an error is about the item's neighbours.
		isUnsafe := errors.Is(err, gcpupdate.ErrUnsafe)
		if errors.Is(err, gcpupdate.ErrAmbiguous) || isUnsafe && p.Undo {
			continue
		}
		at := err.Path
		blamesItems := func() bool { return inList[at] != nil && (at == err.Path || isUnsafe) }
		for at != "" && under[at] == nil && !blamesItems() {
			at = at[:max(0, strings.LastIndexAny(at, ".["))]
		}
		if blamed[at] {
			continue
		}
		blamed[at] = true
		suspects := slices.Concat(under[at], inList[at])
		if suspects == nil { // The cause lies elsewhere, as that of a failing test does.
			suspects = given
		}
		hasTrials := slices.ContainsFunc(suspects, func(g gift) bool { return g.isTrial })
		for _, g := range suspects {
			if g.isTrial || !hasTrials {
				p.spared[g.path.String()], found = err.Error(), true
			}
		}
	}
	return found
}
