package healthcheck

import (
	"google.golang.org/api/compute/v1"

	computeapi "github.com/gcpupdate/gcpupdate/internal/api/compute"
	"github.com/gcpupdate/gcpupdate/internal/plan"
)

var resource = &plan.Resource[check, Spec]{
	Kind: "health check", API: computeapi.Driver, Collection: "healthChecks", Schema: resourceSchema,
	Identity: func(c *check) (string, string) { return c.SelfLink, "" },
	Seed:     func(name, selfLink string) *check { return &check{Name: name, SelfLink: selfLink} },
	SpecName: func(s *Spec) *string { return s.Name },
}

var hooks clientHooks

// Patch returns the body of the plan's PATCH, for use with Google's own client, or nil if it has none.
// No fingerprint guards it, so send it right after the read that the plan was built on.
func (p *Plan) Patch() *compute.HealthCheck { return computeapi.Patch[check](&p.core) }
