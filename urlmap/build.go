package urlmap

import (
	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/engine"
	"github.com/gcpupdate/gcpupdate/internal/plan"
)

// A Builder holds the options of Build. The zero value deletes nothing that the Spec does not ask it to.
type Builder struct {
	// Prune names the lists that the Spec gives in full, such as "hostRules" or
	// "pathMatchers.routeRules". Where the Spec has one of them, whatever it lacks
	// is removed. It does not reach into the lists within.
	Prune []string
	// Replace names what the Spec gives in full at every depth: "*" for the resource, a block
	// such as "headerAction", or each item that it has of a list such as "pathMatchers.routeRules".
	// What the Spec lacks there returns to its default, unless it is protection or cannot be cleared.
	Replace []string
	// Record is what this owner has changed so far: nil to keep none, and a new one for a first apply.
	// What it has and the Spec no longer names is given back. Store the next one from [Plan.Record] or the Result.
	Record *gcpupdate.Record
	// LastApplied is the Spec of the previous apply. What it set and the new Spec
	// lacks is cleared, unless someone has changed it since. A rule, matcher, host
	// or test goes only if LastApplied describes all of it.
	LastApplied *Spec
	// Overrule names paths, such as "tests" or the Path of an error, at and below
	// which "the server would refuse this" is only a warning, and the request is built as asked.
	Overrule []string
	// Unknown names paths of the Spec, such as "pathMatchers[0].routeRules[1].service", whose values are not known yet.
	// No rule fires on them, nothing goes because of them, and the plan is a preview that cannot be applied.
	Unknown []string
	// AllowHiding allows a rule that takes all the requests of rules which the Spec
	// does not name, as a maintenance page does. Without it that is [gcpupdate.ErrUnsafe].
	AllowHiding bool
}

func (b Builder) options() plan.Options {
	return plan.Options{Record: b.Record, Input: engine.Input{
		LastApplied: b.LastApplied, Prune: b.Prune, Replace: b.Replace, Overrule: b.Overrule, Unknown: b.Unknown, Bases: bases, AllowUnsafe: b.AllowHiding,
		Check: runTests,
	}}
}

func (b Builder) complete(p *plan.Plan, _ *urlMap, _ *Spec) {
	r := p.Result
	if r.Empty() {
		return
	}
	plan.AddWrite[urlMap](p)
	p.Costly = func() []gcpupdate.Warning { return sizeWarnings(r) }
}

// sizeWarnings covers the limits of the map as a whole.
func sizeWarnings(r *engine.Result) (warnings []gcpupdate.Warning) {
	_, after := engine.States[urlMap](r)
	// How the server measures a map is not documented, so its text is as good a guide as its JSON, and far cheaper.
	size, links := 0, 0
	resourceSchema().EachString(after, func(field, value string) {
		if size += len(field) + len(value); namesBackend(field) {
			links++
		}
	})
	if size > 1<<20 {
		warnings = append(warnings, gcpupdate.Warning{Detail: "the map holds over 1 MB of text, and may be over the limit of 1 MB as it is stored"})
	}
	if links > 2500 && len(backendsOf(r.Base, after)) > 2500 {
		warnings = append(warnings, gcpupdate.Warning{Detail: "the map names more backends than the limit of 2500"})
	}
	return warnings
}
