package loadbalancer

import (
	"bytes"
	"encoding/json"
	"iter"
	"log/slog"
	"strconv"

	"github.com/gcpupdate/gcpupdate/backendservice"
	"github.com/gcpupdate/gcpupdate/healthcheck"
	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/text"
	"github.com/gcpupdate/gcpupdate/urlmap"
)

// A Builder holds the options of Build. The zero value deletes nothing that the Spec does not ask it to.
type Builder struct {
	// Record is what this owner has done so far: nil to keep none, and a new one for a first apply.
	// A resource that it has and the Spec no longer names is deleted if the owner created it, and
	// is otherwise given back. Store the next one from [Plan.Record] or the Result.
	Record *Record
	// HealthChecks, BackendServices and URLMaps hold the options of resources of the Spec, by path.
	// Their Overrule also covers what this package refuses. They take no Record of their own.
	HealthChecks    map[string]healthcheck.Builder
	BackendServices map[string]backendservice.Builder
	URLMaps         map[string]urlmap.Builder
	// SkipHealth names the backend services whose health is not waited for.
	SkipHealth []string
}

// LogValue gives slog the options of each resource without their secrets.
func (b Builder) LogValue() slog.Value {
	return slog.GroupValue(logged(healthChecks, b.HealthChecks), logged(backendServices, b.BackendServices), logged(urlMaps, b.URLMaps), slog.Any("skipHealth", b.SkipHealth))
}

// Build is [Builder.Build] with no options.
func Build(current [][]byte, desired *Spec) (*Plan, error) { return Builder{}.Build(current, desired) }

// Build returns the plan that takes the current resources to the desired ones. Its
// error is a [gcpupdate.Errors] that holds every problem.
//
// Current holds the JSON of checks, services and maps, as a GET or a ListJSON gives it.
// In a project that the Spec or the Record names, what it lacks is taken not to exist.
//
// Build does no I/O, is safe for concurrent use, and changes none of its arguments.
func (b Builder) Build(current [][]byte, desired *Spec) (*Plan, error) {
	given := map[string]bool{}
	p := newPlanner(b)
	p.inventory = newInventory(func(parent, _ string) iter.Seq2[[]byte, error] {
		return func(yield func([]byte, error) bool) {
			project, _ := link.Split(parent)
			// The states may be those of the same project, under its ID.
			mayBeAnother := isNumber(project) && len(given) > 0 && !given[project]
			if mayBeAnother || !p.own[project] {
				yield(nil, errNotGiven)
			}
		}
	})
	for i, response := range current {
		var head struct{ SelfLink string }
		err := json.Unmarshal(response, &head)
		name, ok := parseName(head.SelfLink)
		at := text.Item("current", strconv.Itoa(i))
		switch {
		case err != nil || !ok:
			p.invalid(at, "is not the JSON of a health check, a backend service or a URL map, with its selfLink")
		case p.resources[name.String()] != nil:
			p.invalid(at, "is a second state of %s", name)
		default:
			given[name.Project] = true
			_, err = p.add(name.Collection, bytes.Clone(response))
			p.adopt(at, err)
		}
	}
	if p.errs != nil {
		return nil, p.errs
	}
	return p.plan(desired)
}

// A planner makes one plan.
type planner struct {
	*inventory
	findings
	builder Builder
	// undo is set if the plan takes back another.
	undo *Record
	// doomed, if it is not nil, holds the ID that each resource in the Spec's delete had when the call began.
	doomed map[string]string

	// own holds the projects of the resources that the Spec or the Record names.
	own        map[string]bool
	skipHealth map[string]bool
	stages     [][]*step
	// unread is the failure of a list that the plan cannot do without.
	unread error
}

func newPlanner(b Builder) *planner {
	p := &planner{builder: b, own: map[string]bool{}, skipHealth: map[string]bool{}}
	if b.Record.undoes() {
		p.undo, p.builder.Record = b.Record, nil
	}
	return p
}

func (p *planner) plan(desired *Spec) (*Plan, error) {
	if desired == nil {
		p.invalid("", "the Spec is nil")
		return nil, p.errs
	}
	for _, pass := range []func(){
		func() { p.readIntents(desired) },
		p.planEach,
		p.findUsers,
		func() { p.settleDeletes(); p.checkLinks(); p.order() },
	} {
		if pass(); p.unread != nil {
			return nil, p.unread
		}
	}
	if p.errs != nil {
		return nil, p.errs
	}
	return p.finish(), nil
}

// intended returns the resources that the Spec or the Record names, each after those that it can link to.
func (p *planner) intended() (all []*resource) {
	for _, collection := range collections {
		all = append(all, p.sorted(collection, func(r *resource) bool { return r.intent != nil })...)
	}
	return all
}

// require lists a collection that the plan cannot do without.
func (p *planner) require(parent, collection string) {
	if p.unread == nil {
		p.unread = p.load(parent, collection)
	}
}
