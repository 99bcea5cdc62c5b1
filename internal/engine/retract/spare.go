package retract

import (
	"errors"
	"slices"
	"strings"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/engine/draft"
	"github.com/gcpupdate/gcpupdate/internal/fieldpath"
)

// allows reports whether the thing at a path may be given back, and notes that it is.
func (p *Pass) allows(d *draft.Object, within fieldpath.Path) bool {
	path := slices.Concat(d.Path(), within)
	if why, spared := p.spared[path.String()]; spared {
		d.Place().Below(within).Warnf("", "is not given back, since that would be refused: %s", why)
		return false
	}
	p.given = append(p.given, path)
	return true
}

// Spare takes the errors of a run, and has the next one leave alone what it gave
// back nearest to each. It reports whether there was any such thing.
func (p *Pass) Spare(errs gcpupdate.Errors) (found bool) {
	given := p.given
	if p.given = nil; len(errs) == 0 {
		return false
	}
	// Each path is found under those that lead to it from its own item on. An item is found under its list too.
	under, inList := map[string][]string{}, map[string][]string{}
	for _, path := range given {
		for depth := len(path); depth >= 0; depth-- {
			if under[path[:depth].String()] = append(under[path[:depth].String()], path.String()); depth > 0 && path[depth-1].IsItem {
				inList[path[:depth-1].String()] = append(inList[path[:depth-1].String()], path.String())
				break
			}
		}
	}
	if p.spared == nil {
		p.spared = map[string]string{}
	}
	blamed := map[string]bool{}
	for _, err := range errs {
		if !errors.Is(err, gcpupdate.ErrInvalid) && !errors.Is(err, gcpupdate.ErrImmutable) {
			continue
		}
		at := err.Path
		for at != "" && under[at] == nil && (at != err.Path || inList[at] == nil) {
			at = at[:max(0, strings.LastIndexAny(at, ".["))]
		}
		if blamed[at] {
			continue
		}
		blamed[at] = true
		for _, path := range slices.Concat(under[at], inList[at]) {
			p.spared[path], found = err.Error(), true
		}
	}
	return found
}
