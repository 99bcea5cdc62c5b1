package nodepool

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"

	"github.com/gcpupdate/gcpupdate/internal/api"
	"github.com/gcpupdate/gcpupdate/internal/api/compute"
	"github.com/gcpupdate/gcpupdate/internal/api/gke"
	"github.com/gcpupdate/gcpupdate/internal/apply"
	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/plan"
)

var resource = &plan.Resource[pool, Spec]{
	Kind: "node pool", API: gke.Driver, Collection: "nodePools", Schema: resourceSchema,
	SecretNames: []string{"header"},
	Identity:    func(p *pool) (string, string) { return p.SelfLink, p.Etag },
	Seed:        func(name, _ string) *pool { return &pool{Name: name} },
	SpecName:    func(s *Spec) *string { return s.Name },
}

// A pool's GET does not show its size, so a Client reads that from Compute Engine.
var hooks = clientHooks{
	Reads: []api.Driver{compute.Driver}, Prepare: addSizes, Compare: compareWithSize,
	Usable: usable, AmendDelete: drainFirst,
}

// usable goes by the status, since a create that fails leaves a pool with all of its settings.
func usable(p *pool) error {
	switch p.Status {
	case "PROVISIONING", "STOPPING":
		return api.WithFault(api.Busy, fmt.Errorf("the pool is %s", p.Status))
	case "ERROR":
		return fmt.Errorf("the pool has the status ERROR, so repair it, or delete it and try again: %s", causeOf(p))
	}
	return nil
}

// causeOf returns GKE's word on why a pool is broken.
func causeOf(p *pool) string {
	causes := []string{p.StatusMessage}
	for _, c := range p.Conditions {
		causes = append(causes, orEmpty(c).Message)
	}
	return api.Brief(cmp.Or(append(causes, "GKE gives no cause")...))
}

func addSizes(ctx context.Context, s *apply.Session, in *apply.Inputs[pool, Spec, Builder]) (err error) {
	if _, undone := plan.Unseen(in.Builder.Record, "nodeCount"); undone || in.Desired.NodeCount != nil {
		in.Builder.CurrentNodeCount = nil
		in.Builder.sizes, err = readSizes(ctx, s, in.Current)
	}
	return err
}

func compareWithSize(ctx context.Context, s *apply.Session, p *plan.Plan, current *pool, fields []string) (plan.Standing, error) {
	shown := slices.DeleteFunc(slices.Clone(fields), func(field string) bool { return field == "nodeCount" })
	standing := p.Compare(current, shown)
	if slices.Equal(fields, []string{"locations"}) && isHalfMoved(p, current) {
		standing.AsBefore = true
	}
	if len(shown) == len(fields) {
		return standing, nil
	}
	size, err := compareSize(ctx, s, p, current)
	return plan.Standing{AsBefore: standing.AsBefore && size.AsBefore, AsAfter: standing.AsAfter && size.AsAfter}, err
}

// compareSize says whether the pool has the size that a plan starts from, or the one that it leads to.
func compareSize(ctx context.Context, s *apply.Session, p *plan.Plan, current *pool) (plan.Standing, error) {
	if autoscales(current) {
		return plan.Standing{}, nil
	}
	sizes, err := readSizes(ctx, s, current)
	if len(sizes) == 0 { // Nothing speaks against either.
		return plan.Standing{AsBefore: true, AsAfter: true}, err
	}
	resize := p.Extra[0]
	if sizes.agreeWith(resize.New) {
		return plan.Standing{AsAfter: true}, nil
	}
	return plan.Standing{AsBefore: resize.Old == nil || sizes.agreeWith(resize.Old)}, nil
}

// readSizes reads the pool's instance group managers. GKE may still list one that is gone, which is skipped.
func readSizes(ctx context.Context, s *apply.Session, current *pool) (zoneSizes, error) {
	sizes := zoneSizes{}
	for _, url := range current.InstanceGroupUrls {
		name, ok := link.Parse(url)
		if !ok || name.Collection != "instanceGroupManagers" {
			return nil, fmt.Errorf("the pool's instanceGroupUrls: %q is no instance group manager", url)
		}
		var manager struct{ TargetSize int64 }
		err := s.Reader(compute.Driver)(ctx, name.String(), &manager)
		if api.FaultOf(err) == api.Missing {
			continue
		}
		if err != nil {
			return nil, err
		}
		// During a blue-green upgrade a zone has two groups.
		zone := path.Base(name.Scope)
		sizes[zone] = max(sizes[zone], manager.TargetSize)
	}
	return sizes, nil
}
