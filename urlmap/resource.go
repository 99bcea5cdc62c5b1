package urlmap

import (
	"google.golang.org/api/compute/v1"

	computeapi "github.com/gcpupdate/gcpupdate/internal/api/compute"
	"github.com/gcpupdate/gcpupdate/internal/plan"
)

var resource = &plan.Resource[urlMap, Spec]{
	Kind: "URL map", API: computeapi.Driver, Collection: "urlMaps", Schema: resourceSchema,
	Identity: func(m *urlMap) (string, string) { return m.SelfLink, m.Fingerprint },
	Seed:     func(name, path string) *urlMap { return &urlMap{Name: name, SelfLink: path} },
	SpecName: func(s *Spec) *string { return s.Name },
}

var hooks = clientHooks{Prepare: pinRules}

// Patch returns the body of the plan's PATCH, for use with Google's own client, or nil if it has none.
func (p *Plan) Patch() *compute.UrlMap { return computeapi.Patch[urlMap](&p.core) }
