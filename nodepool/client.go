package nodepool

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"path"

	"google.golang.org/api/googleapi"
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
			b.CurrentNodeCount = nil
			if b.sizes, err = c.readSizes(ctx, s, current); err != nil {
				return nil, err
			}
		}
		p, err := b.Build(current, desired)
		return p.orNil(), err
	}
}

// judgeSize reports whether the pool has the size that a plan starts from, or the one that it leads to.
func (c *Client) judgeSize(ctx context.Context, s *apply.Session, p *plan.Plan, current *pool) (asBefore, asAfter bool, err error) {
	if autoscales(current) {
		return false, false, nil
	}
	sizes, err := c.readSizes(ctx, s, current)
	if len(sizes) == 0 {
		return true, false, err
	}
	resize := p.Extra[0]
	asAfter = sizes.agreeWith(resize.New)
	return !asAfter && (resize.Old == nil || sizes.agreeWith(resize.Old)), asAfter, nil
}

// readSizes reads the pool's instance group managers. GKE may still list one that is gone, which is skipped.
func (c *Client) readSizes(ctx context.Context, s *apply.Session, current *pool) (zoneSizes, error) {
	sizes := zoneSizes{}
	for _, url := range current.InstanceGroupUrls {
		name, err := link.Parse("compute", "instanceGroupManagers", url)
		if err != nil {
			return nil, fmt.Errorf("the pool's instanceGroupUrls: %w", err)
		}
		var manager struct{ TargetSize int64 }
		err = s.Read(ctx, c.compute, name.String(), &manager)
		if api, ok := errors.AsType[*googleapi.Error](err); ok && api.Code == http.StatusNotFound {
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
