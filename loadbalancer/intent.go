package loadbalancer

import (
	"errors"
	"strings"

	"github.com/gcpupdate/gcpupdate/backendservice"
	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/text"
)

// An aim is the reason why a resource is part of a plan.
type aim uint8

const (
	specified aim = iota // The Spec has it.
	deleted              // The Spec's delete names it.
	released             // Only the Record has it.
	undone               // The plan takes back what another did to it.
	spared               // It was to be released or undone, but has to stay.
)

// An intent is what is to become of a resource.
type intent struct {
	aim aim
	// spelled is the path as its source has it.
	spelled  string
	editor   editor
	overrule []string
	// serviceSpec and serviceBuilder are the editor's, for a service of the Spec.
	serviceSpec    *backendservice.Spec
	serviceBuilder backendservice.Builder

	// held is the owner's entry in the Record, if that still speaks of this resource.
	held *holding
	// reversal is what the Record of an undo has for it.
	reversal reversal

	// whole is the plan from before to after, which may be empty. writes are the steps that carry it out.
	whole  *write
	writes []*step
	// broken says that its Spec is in error, so that its next state is unknown.
	broken bool
}

func (r *resource) isBroken() bool { return r.intent != nil && r.broken }

// stay gives up the delete of a resource.
func (r *resource) stay() { r.aim, r.after, r.whole, r.writes = spared, r.before, nil, nil }

func (p *planner) readIntents(desired *Spec) {
	for _, path := range p.builder.SkipHealth {
		if name, ok := p.parse("SkipHealth", backendServices, path); ok {
			p.skipHealth[name.String()] = true
		}
	}
	if p.undo != nil {
		if len(desired.HealthChecks)+len(desired.BackendServices)+len(desired.URLMaps)+len(desired.Delete) > 0 {
			p.invalid("", "the Record takes back a plan, so it goes with an empty Spec")
		}
		for _, path := range sortedKeys(p.undo.undo) {
			if r := p.claim("Record", "", path, undone); r != nil {
				r.reversal = p.undo.undo[path]
			}
		}
		return
	}
	specify(p, healthChecks, checkKind, desired.HealthChecks, p.builder.HealthChecks, nil)
	specify(p, backendServices, serviceKind, desired.BackendServices, p.builder.BackendServices, func(r *resource, b backendservice.Builder, s *backendservice.Spec) {
		r.serviceBuilder, r.serviceSpec = b, s
	})
	specify(p, urlMaps, mapKind, desired.URLMaps, p.builder.URLMaps, nil)
	for _, path := range desired.Delete {
		p.claim("delete", "", path, deleted)
	}
	holdings := p.builder.Record.holdings()
	for _, path := range sortedKeys(holdings) {
		if r := p.claim("Record", "", path, released); r != nil {
			r.held = r.recognize(holdings[path])
		}
	}
}

// specify takes in the Specs of one collection, and their options.
func specify[R, S any, B builderOf[R, S, P], P planOf[R], C clientOf[R, S, B, P, C]](
	p *planner, collection string, k *kindOf[R, S, B, P, C], specs map[string]*S, builders map[string]B, keep func(*resource, B, *S),
) {
	field, options := "Builder."+collection, map[string]B{}
	for _, path := range sortedKeys(builders) {
		name, ok := p.parse(field, collection, path)
		builder := builders[path]
		record, _ := k.options(&builder)
		switch _, twice := options[name.String()]; {
		case !ok:
		case twice:
			p.invalid(text.Item(field, path), "is a second name for %s", name)
		case *record != nil:
			p.invalid(text.Item(field, path), "has a Record: keep one for the whole load balancer instead")
		default:
			options[name.String()] = builder
		}
	}
	for _, path := range sortedKeys(specs) {
		r := p.claim(collection, collection, path, specified)
		if r == nil {
			continue
		}
		builder, spec := options[r.path], withIDs(p.inventory, specs[path])
		delete(options, r.path)
		_, overrule := k.options(&builder)
		if r.editor, r.overrule = k.editor(builder, spec), *overrule; keep != nil {
			keep(r, builder, spec)
		}
	}
	for _, path := range sortedKeys(options) {
		p.invalid(text.Item(field, path), "holds options for a resource that the Spec lacks")
	}
}

// parse reads a path that the caller gave. The collection is "" where any will do.
func (p *planner) parse(field, collection, path string) (_ link.Name, ok bool) {
	name, ok := parseName(path)
	if collection == "" {
		collection = "{" + strings.Join(collections, ",") + "}"
	} else {
		ok = ok && name.Collection == collection
	}
	if !ok {
		p.invalid(text.Item(field, path), "is not of the form projects/PROJECT/global/%s/NAME, or with regions/REGION in place of global", collection)
		return name, false
	}
	return p.byID(name), true
}

// claim reads a resource, and gives it an aim unless it has one. It returns nil after a problem.
func (p *planner) claim(field, collection, path string, aim aim) *resource {
	if name, ok := parseName(path); ok {
		p.own[name.Project] = true
	}
	name, ok := p.parse(field, collection, path)
	if !ok {
		return nil
	}
	p.own[name.Project] = true
	if errors.Is(p.listed[[2]string{name.Location(), name.Collection}], errNotGiven) && isNumber(name.Project) {
		p.invalid(text.Item(field, path), "names its project by number, which no state shows: use the ID")
		return nil
	}
	p.require(name.Location(), name.Collection)
	switch r := p.resource(name); {
	case r.intent == nil:
		r.intent = &intent{aim: aim, spelled: path, editor: kinds[name.Collection].blank()}
		return r
	case aim == released, aim == deleted && r.aim == deleted:
		return r
	case aim == deleted:
		p.invalid(text.Item(field, path), "is also in %s: a resource is either kept or deleted", name.Collection)
	default:
		p.invalid(text.Item(field, path), "is the same resource as %s", text.Safe(r.spelled))
	}
	return nil
}

// recognize returns an entry of the Record as it holds now, or nil if its resource has gone, or another has taken the name.
func (r *resource) recognize(h holding) *holding {
	switch {
	case r.before == nil && h.Creating != nil: // The create may still be under way.
		return &h
	case r.before == nil, h.ID != "" && h.ID != r.before.id:
		return nil
	case h.Creating != nil:
		// The create was never confirmed. What has the name is ours only if undoing the create would delete it.
		w, err := kinds[r.name.Collection].blank().update(r.path, r.before, h.Creating)
		if err != nil || w.after != nil {
			return nil
		}
	}
	return &holding{ID: r.before.id, Created: h.Created, Record: h.Record}
}
