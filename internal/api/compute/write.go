package compute

import (
	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/plan"
)

// Patch returns the body of a plan's patch, or nil if it has none.
func Patch[R any](p *plan.Plan) *R {
	for i, step := range p.Steps {
		if step.Call == gcpupdate.Patch {
			return p.Request(i).Body.(*R)
		}
	}
	return nil
}
