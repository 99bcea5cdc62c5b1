package nodepool

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/api"
	"github.com/gcpupdate/gcpupdate/internal/api/compute"
	"github.com/gcpupdate/gcpupdate/internal/apply"
	"github.com/gcpupdate/gcpupdate/internal/link"
)

// checkUnused is ErrInUse if a backend service has one of the pool's instance groups, which GKE
// finds out only after it has deleted the nodes. Any other error means that it is not known.
func checkUnused(ctx context.Context, s *apply.Session, p *pool) error {
	// A group has the name of its manager, and lies in the project of any service that can use it.
	type group struct{ zone, name string }
	groups, project := map[group]bool{}, ""
	for _, url := range p.InstanceGroupUrls {
		if manager, ok := link.Parse(url); ok {
			groups[group{manager.Scope, manager.ID}], project = true, manager.Project
		}
	}
	if project == "" {
		return nil
	}
	services, err := compute.Driver.ParseParent("backendServices", "projects/"+project)
	if err != nil {
		return err
	}
	return s.List(ctx, compute.Driver, services, func(item []byte) (more bool, err error) {
		var service struct {
			SelfLink string
			Backends []struct{ Group string }
		}
		if err := json.Unmarshal(item, &service); err != nil {
			return false, err
		}
		for _, backend := range service.Backends {
			if g, ok := link.Parse(backend.Group); ok && g.Collection == "instanceGroups" && groups[group{g.Scope, g.ID}] {
				return false, fmt.Errorf("%w: %s has the pool's instance group %s as a backend: put the successor's in its place",
					gcpupdate.ErrInUse, api.Brief(link.Path(service.SelfLink)), api.Brief(g.String()))
			}
		}
		return true, nil
	})
}
