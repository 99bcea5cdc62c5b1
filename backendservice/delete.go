package backendservice

import (
	"github.com/gcpupdate/gcpupdate/internal/plan"
	"github.com/gcpupdate/gcpupdate/internal/text"
)

// warnOfUsers does not refuse, since a user may let go before the plan is applied.
func warnOfUsers(_ Builder, p *plan.Plan, current *service) {
	for _, user := range current.UsedBy {
		if user != nil {
			p.Result.Warnf("usedBy", "the service cannot be deleted while %s names it", text.Safe(p.Name.Short(user.Reference)))
		}
	}
}
