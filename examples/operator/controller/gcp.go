package controller

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"google.golang.org/api/option"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/backendservice"
	"github.com/gcpupdate/gcpupdate/examples/operator/api/v1alpha1"
	"github.com/gcpupdate/gcpupdate/healthcheck"
	"github.com/gcpupdate/gcpupdate/nodepool"
	"github.com/gcpupdate/gcpupdate/urlmap"
)

// GCP holds a client for each kind of resource.
type GCP struct {
	checks   *healthcheck.Client
	services *backendservice.Client
	maps     *urlmap.Client
	pools    *nodepool.Client
}

// NewGCP takes the options of Google's own clients.
func NewGCP(ctx context.Context, opts ...option.ClientOption) (*GCP, error) {
	checks, checksErr := healthcheck.NewClient(ctx, opts...)
	services, servicesErr := backendservice.NewClient(ctx, opts...)
	maps, mapsErr := urlmap.NewClient(ctx, opts...)
	pools, poolsErr := nodepool.NewClient(ctx, opts...)
	if err := cmp.Or(checksErr, servicesErr, mapsErr, poolsErr); err != nil {
		return nil, err
	}
	brief := gcpupdate.Options{Attempts: 2} // The work queue retries, and holds no worker meanwhile.
	checks.Options, services.Options, maps.Options, pools.Options = brief, brief, brief, brief
	return &GCP{checks, services, maps, pools}, nil
}

// A plan is one of any kind of resource.
type plan interface {
	gcpupdate.Plan
	Record() *gcpupdate.Record
}

// A target is the resource that an object names, whatever its kind.
type target interface {
	// plan reads the resource, and plans its way to the object's spec or, if the object is being deleted, its end.
	plan(context.Context) (plan, error)
	start(context.Context, plan) (operation string, err error)
	Poll(ctx context.Context, operation string) (done bool, err error)
}

// target is the place to set a Builder's options, such as Prune or KeepNodes.
func (g *GCP) target(o *v1alpha1.GCPResource) (target, error) {
	record := cmp.Or(o.Status.Record, new(gcpupdate.Record))
	switch s := o.Spec; {
	case s.HealthCheck != nil:
		b := healthcheck.Builder{Record: record}
		return newTarget(o, s.HealthCheck, g.checks.With(b), b), nil
	case s.BackendService != nil:
		b := backendservice.Builder{Record: record}
		return newTarget(o, s.BackendService, g.services.With(b), b), nil
	case s.URLMap != nil:
		b := urlmap.Builder{Record: record}
		return newTarget(o, s.URLMap, g.maps.With(b), b), nil
	case s.NodePool != nil:
		b := nodepool.Builder{Record: record}
		return newTarget(o, s.NodePool, g.pools.With(b), b), nil
	}
	return nil, fmt.Errorf("%w: the spec has no kind of resource that this operator knows", gcpupdate.ErrInvalid)
}

// The packages have the same methods, each on its own resource R, Spec S and plan P.
type (
	gcpClient[R, S any, P plan] interface {
		Get(ctx context.Context, name string) (*R, error)
		Plan(ctx context.Context, name string, desired *S) (P, error)
		Start(context.Context, P) (string, error)
		Poll(ctx context.Context, operation string) (bool, error)
	}
	gcpBuilder[R, S any, P plan] interface {
		BuildCreate(name string, desired *S) (P, error)
		BuildDelete(current *R) (P, error)
	}
)

type typedTarget[R, S any, P plan] struct {
	gcpClient[R, S, P]
	builder gcpBuilder[R, S, P]
	object  *v1alpha1.GCPResource
	desired *S
}

func newTarget[R, S any, P plan](o *v1alpha1.GCPResource, desired *S, c gcpClient[R, S, P], b gcpBuilder[R, S, P]) target {
	return typedTarget[R, S, P]{c, b, o, desired}
}

func (t typedTarget[R, S, P]) plan(ctx context.Context) (plan, error) {
	path, ownsResource := t.object.Spec.Path, t.object.Spec.Owns == v1alpha1.OwnsResource
	switch {
	case t.object.DeletionTimestamp == nil:
		p, err := t.Plan(ctx, path, t.desired)
		if ownsResource && errors.Is(err, gcpupdate.ErrNotFound) {
			return t.builder.BuildCreate(path, t.desired)
		}
		return p, err
	case ownsResource:
		current, err := t.Get(ctx, path)
		if err != nil {
			return nil, err
		}
		return t.builder.BuildDelete(current)
	default:
		return t.Plan(ctx, path, new(S)) // An empty Spec gives back all that the Record has.
	}
}

func (t typedTarget[R, S, P]) start(ctx context.Context, p plan) (string, error) {
	return t.Start(ctx, p.(P))
}
