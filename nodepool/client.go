package nodepool

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"google.golang.org/api/option"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/apply"
	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/plan"
)

// A Client reads node pools and applies plans to them. It is safe for concurrent use.
//
// For a Spec with a NodeCount it also reads the pool's instance group managers
// from Compute Engine, at the configured endpoint if there is one.
type Client struct {
	// Options may be set before the first call.
	Options gcpupdate.Options

	builder      Builder
	gke, compute *apply.Endpoint
}

// NewClient takes the options of Google's own GKE client.
func NewClient(ctx context.Context, opts ...option.ClientOption) (*Client, error) {
	gke, err := apply.Container.Dial(ctx, opts)
	if err != nil {
		return nil, err
	}
	compute, err := apply.ComputeBesideContainer.Dial(ctx, opts)
	if err != nil {
		return nil, err
	}
	return &Client{gke: gke, compute: compute}, nil
}

func (c *Client) loop() apply.Client[pool, Spec] {
	return apply.Client[pool, Spec]{Resource: resource, Endpoint: c.gke, Options: c.Options, Judge: c.judgeSize}
}

func (c *Client) planner(desired *Spec) apply.Planner[pool] {
	return func(ctx context.Context, s *apply.Session, current *pool) (_ *plan.Plan, err error) {
		b := c.builder
		if desired != nil && desired.NodeCount != nil {
			if b.CurrentNodeCount, err = c.size(ctx, s, current, *desired.NodeCount); err != nil {
				return nil, err
			}
		}
		p, err := b.Build(current, desired)
		return p.orNil(), err
	}
}

func (c *Client) judgeSize(ctx context.Context, s *apply.Session, resize plan.Resize, current *pool) (asBefore, asAfter bool, err error) {
	if autoscales(current) {
		return false, false, nil
	}
	size, err := c.size(ctx, s, current, resize.To)
	if size == nil {
		return true, false, err
	}
	asAfter = *size == resize.To
	return !asAfter && (resize.From == nil || *size == *resize.From), asAfter, nil
}

// size returns the pool's size in each zone, or nil if it has no groups. Where
// zones differ, it returns one that is not the wanted size.
func (c *Client) size(ctx context.Context, s *apply.Session, current *pool, want int64) (*int64, error) {
	zones := map[string]int64{}
	for _, url := range current.InstanceGroupUrls {
		name, err := link.Parse("compute", "instanceGroupManagers", url)
		if err != nil {
			return nil, fmt.Errorf("the pool's instanceGroupUrls: %w", err)
		}
		var manager struct{ TargetSize int64 }
		if err := s.Read(ctx, c.compute, name.String(), &manager); err != nil {
			return nil, err
		}
		// During a blue-green upgrade a zone has two groups.
		zones[name.Scope] = max(zones[name.Scope], manager.TargetSize)
	}
	if len(zones) == 0 {
		return nil, nil
	}
	for _, size := range slices.Sorted(maps.Values(zones)) {
		if size != want {
			return &size, nil
		}
	}
	return &want, nil
}
