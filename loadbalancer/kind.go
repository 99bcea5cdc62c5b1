package loadbalancer

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strconv"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/backendservice"
	"github.com/gcpupdate/gcpupdate/fieldmask"
	"github.com/gcpupdate/gcpupdate/healthcheck"
	"github.com/gcpupdate/gcpupdate/urlmap"
)

// The collections. A resource links only to those of the one before its own.
const (
	healthChecks    = "healthChecks"
	backendServices = "backendServices"
	urlMaps         = "urlMaps"
)

var collections = []string{healthChecks, backendServices, urlMaps}

// clients are those of the three packages.
type clients struct {
	checks   healthcheck.Client
	services backendservice.Client
	maps     urlmap.Client
}

func (c clients) with(options gcpupdate.Options) *clients {
	c.checks.Options, c.services.Options, c.maps.Options = options, options, options
	return &c
}

// A kind is one of the three packages, seen without its types.
type kind interface {
	decode(response []byte) (*state, error)
	list(ctx context.Context, c *clients, parent string) iter.Seq2[[]byte, error]
	get(ctx context.Context, c *clients, path string) (*state, error)
	waitIdle(ctx context.Context, c *clients, paths []string) error
	// blank returns the editor of an empty Spec with no options.
	blank() editor
}

// An editor is a resource's Spec with its Builder.
type editor interface {
	// update plans to create the resource if current is nil.
	update(path string, current *state, record *gcpupdate.Record, overrule ...string) (*write, error)
	delete(current *state) (*write, error)
}

// A write is the plan of one resource, with the states on both sides of it. Nil stands for no resource.
type write struct {
	plan          resourcePlan
	before, after *state
	apply         func(context.Context, *clients) (gcpupdate.Result, error)
	// reconcile stands in for apply where before is only a prediction.
	reconcile func(context.Context, *clients, *gcpupdate.Record) (gcpupdate.Result, error)
}

// What the packages have in common. R is Google's struct, S the Spec, B the Builder, P the plan and C the client.
type (
	resourcePlan interface {
		gcpupdate.Plan
		Record() *gcpupdate.Record
		Undo() *gcpupdate.Record
	}
	planOf[R any] interface {
		resourcePlan
		Predict(*R) (*R, error)
	}
	builderOf[R, S, P any] interface {
		Build(*R, *S) (P, error)
		BuildJSON([]byte, *S) (P, error)
		BuildCreate(string, *S) (P, error)
		BuildDelete(*R) (P, error)
	}
	clientOf[R, S, B, P, C any] interface {
		With(B) C
		Get(context.Context, string) (*R, error)
		ListJSON(context.Context, string) iter.Seq2[[]byte, error]
		Apply(context.Context, P) (gcpupdate.Result, error)
		Reconcile(context.Context, string, *S) (gcpupdate.Result, error)
		WaitIdle(context.Context, ...string) error
	}
)

type kindOf[R, S any, B builderOf[R, S, P], P planOf[R], C clientOf[R, S, B, P, C]] struct {
	client  func(*clients) C
	options func(*B) (record **gcpupdate.Record, overrule *[]string)
	wrap    func(*R) *state
	unwrap  func(*state) *R
}

var (
	checkKind = &kindOf[compute.HealthCheck, healthcheck.Spec, healthcheck.Builder, *healthcheck.Plan, *healthcheck.Client]{
		client:  func(c *clients) *healthcheck.Client { return &c.checks },
		options: func(b *healthcheck.Builder) (**gcpupdate.Record, *[]string) { return &b.Record, &b.Overrule },
		wrap:    func(c *compute.HealthCheck) *state { return &state{check: c, selfLink: c.SelfLink, id: idOf(c.Id)} },
		unwrap:  func(s *state) *compute.HealthCheck { return s.check },
	}
	serviceKind = &kindOf[compute.BackendService, backendservice.Spec, backendservice.Builder, *backendservice.Plan, *backendservice.Client]{
		client:  func(c *clients) *backendservice.Client { return &c.services },
		options: func(b *backendservice.Builder) (**gcpupdate.Record, *[]string) { return &b.Record, &b.Overrule },
		wrap: func(s *compute.BackendService) *state {
			return &state{service: s, selfLink: s.SelfLink, id: idOf(s.Id)}
		},
		unwrap: func(s *state) *compute.BackendService {
			// A delete would warn of each user, though the plan has them let go first.
			unused := *s.service
			unused.UsedBy = nil
			return &unused
		},
	}
	mapKind = &kindOf[compute.UrlMap, urlmap.Spec, urlmap.Builder, *urlmap.Plan, *urlmap.Client]{
		client:  func(c *clients) *urlmap.Client { return &c.maps },
		options: func(b *urlmap.Builder) (**gcpupdate.Record, *[]string) { return &b.Record, &b.Overrule },
		wrap:    func(m *compute.UrlMap) *state { return &state{urlMap: m, selfLink: m.SelfLink, id: idOf(m.Id)} },
		unwrap:  func(s *state) *compute.UrlMap { return s.urlMap },
	}
	kinds = map[string]kind{healthChecks: checkKind, backendServices: serviceKind, urlMaps: mapKind}
)

func idOf(id uint64) string { return strconv.FormatUint(id, 10) }

func (k *kindOf[R, S, B, P, C]) decode(response []byte) (*state, error) {
	current := new(R)
	if err := fieldmask.Unmarshal(response, current); err != nil {
		return nil, err
	}
	s := k.wrap(current)
	s.response = response
	return s, nil
}

func (k *kindOf[R, S, B, P, C]) list(ctx context.Context, c *clients, parent string) iter.Seq2[[]byte, error] {
	return k.client(c).ListJSON(ctx, parent)
}

func (k *kindOf[R, S, B, P, C]) get(ctx context.Context, c *clients, path string) (*state, error) {
	current, err := k.client(c).Get(ctx, path)
	if err != nil {
		return nil, err
	}
	return k.wrap(current), nil
}

func (k *kindOf[R, S, B, P, C]) waitIdle(ctx context.Context, c *clients, paths []string) error {
	return k.client(c).WaitIdle(ctx, paths...)
}

func (k *kindOf[R, S, B, P, C]) blank() editor { return k.editor(*new(B), new(S)) }

func (k *kindOf[R, S, B, P, C]) editor(builder B, spec *S) editor {
	return editorOf[R, S, B, P, C]{k, builder, spec}
}

type editorOf[R, S any, B builderOf[R, S, P], P planOf[R], C clientOf[R, S, B, P, C]] struct {
	kind    *kindOf[R, S, B, P, C]
	builder B
	spec    *S
}

func (e editorOf[R, S, B, P, C]) with(record *gcpupdate.Record, overrule ...string) B {
	kept, overruled := e.kind.options(&e.builder)
	*kept, *overruled = record, slices.Concat(*overruled, overrule)
	return e.builder
}

func (e editorOf[R, S, B, P, C]) update(path string, current *state, record *gcpupdate.Record, overrule ...string) (*write, error) {
	var (
		before *R
		plan   P
		err    error
	)
	switch builder := e.with(record, overrule...); {
	case current == nil:
		plan, err = builder.BuildCreate(path, e.spec)
	case current.response == nil:
		before = e.kind.unwrap(current)
		plan, err = builder.Build(before, e.spec)
	default:
		before = e.kind.unwrap(current)
		plan, err = builder.BuildJSON(current.response, e.spec)
	}
	if err != nil {
		return nil, err
	}
	w := e.write(plan, current)
	if plan.Empty() {
		w.after = current
		return w, nil
	}
	after, err := plan.Predict(before)
	if err != nil {
		return nil, fmt.Errorf("predicting the state after the plan: %w", err)
	}
	if after != nil {
		w.after = e.kind.wrap(after)
	}
	return w, nil
}

func (e editorOf[R, S, B, P, C]) delete(current *state) (*write, error) {
	plan, err := e.builder.BuildDelete(e.kind.unwrap(current))
	if err != nil {
		return nil, err
	}
	return e.write(plan, current), nil
}

func (e editorOf[R, S, B, P, C]) write(plan P, before *state) *write {
	return &write{
		plan: plan, before: before,
		apply: func(ctx context.Context, c *clients) (gcpupdate.Result, error) {
			return e.kind.client(c).Apply(ctx, plan)
		},
		reconcile: func(ctx context.Context, c *clients, record *gcpupdate.Record) (gcpupdate.Result, error) {
			return e.kind.client(c).With(e.with(record)).Reconcile(ctx, plan.Name(), e.spec)
		},
	}
}

func (w *write) action() Action {
	switch {
	case w.before == nil:
		return Create
	case w.after == nil:
		return Delete
	}
	return Update
}
