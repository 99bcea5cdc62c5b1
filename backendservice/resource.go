package backendservice

import (
	"google.golang.org/api/compute/v1"

	computeapi "github.com/gcpupdate/gcpupdate/internal/api/compute"
	"github.com/gcpupdate/gcpupdate/internal/plan"
)

var resource = &plan.Resource[service, Spec]{
	Kind: "backend service", API: computeapi.Driver, Collection: "backendServices", Schema: resourceSchema,
	SecretNames: []string{"oauth2ClientSecret", "accessKey"},
	Identity:    func(s *service) (string, string) { return s.SelfLink, s.Fingerprint },
	Seed:        func(name, selfLink string) *service { return &service{Name: name, SelfLink: selfLink} },
	SpecName:    func(s *Spec) *string { return s.Name },
	Polish:      polishBackends,
}

var hooks = clientHooks{AmendDelete: warnOfUsers}

// Patch returns the body of the plan's PATCH, for use with Google's own client, or nil if it has none.
// A security policy takes another request, which may have to go first: see [Plan.Requests].
func (p *Plan) Patch() *compute.BackendService { return computeapi.Patch[service](&p.core) }
