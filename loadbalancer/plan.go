package loadbalancer

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/text"
)

// An Action is the kind of a [Step].
type Action string

// The actions.
const (
	Create Action = "create"
	Update Action = "update"
	Delete Action = "delete"
	// AwaitHealth waits until a service is healthy, as far as GCP reports it.
	AwaitHealth Action = "awaitHealth"
	// AwaitGrace waits for [Client.Grace], so that requests leave a service.
	AwaitGrace Action = "awaitGrace"
)

// A Step writes one resource, or waits for one service.
type Step struct {
	Action Action `json:"action"`
	// Name is the resource's path.
	Name string `json:"name"`
	// Plan is that of the resource's package, such as a *urlmap.Plan. It is nil for a wait.
	Plan gcpupdate.Plan `json:"plan,omitzero"`
}

// String returns the step in a few words.
func (s Step) String() string {
	switch s.Action {
	case AwaitHealth:
		return "wait for the health of " + s.Name
	case AwaitGrace:
		return "wait for requests to leave " + s.Name
	}
	return string(s.Action) + " " + s.Name
}

// A Plan is the steps that close the gap to a Spec, and their order. It never changes.
type Plan struct {
	stages [][]*step
	// resources are those that the Spec or the Record names. It is not nil in a plan that was built.
	resources []*resource
	// warnings are those that no step's plan has.
	warnings []gcpupdate.Warning
	kept     *Record
	undoes   bool
}

func (p *planner) finish() *Plan {
	plan := &Plan{stages: p.stages, resources: append([]*resource{}, p.intended()...), warnings: p.warnings, undoes: p.undo != nil}
	if kept := p.builder.Record; kept != nil {
		plan.kept = new(*kept)
	}
	for _, r := range plan.resources {
		if r.whole != nil && r.whole.plan.Empty() {
			plan.warnings = append(plan.warnings, r.located(r.whole.plan.Warnings())...)
		}
	}
	return plan
}

// located gives the warnings of a resource their paths in the Spec.
func (r *resource) located(warnings []gcpupdate.Warning) (all []gcpupdate.Warning) {
	for _, w := range warnings {
		all = append(all, gcpupdate.Warning{Path: r.at(w.Path), Detail: w.Detail})
	}
	return all
}

// Empty reports whether there is nothing to send.
func (p *Plan) Empty() bool { return len(p.stages) == 0 }

// Stages returns the steps, each in a later stage than all that it needs.
// A Client starts a step as soon as those are done, and does not wait for the rest of their stage.
func (p *Plan) Stages() [][]Step {
	stages := make([][]Step, len(p.stages))
	for i, stage := range p.stages {
		for _, s := range stage {
			stages[i] = append(stages[i], s.Step)
		}
	}
	return stages
}

// Warnings returns what is likely, but not certain, to be a mistake, in all resources. An empty plan can have some.
func (p *Plan) Warnings() []gcpupdate.Warning {
	warnings := slices.Clone(p.warnings)
	for _, s := range slices.Concat(p.stages...) {
		if s.write != nil {
			warnings = append(warnings, s.resource.located(s.plan.Warnings())...)
		}
	}
	return warnings
}

// ID returns a digest of the steps and their plans, so that one job can review a plan and another apply it only if it is still the same.
func (p *Plan) ID() string {
	digest := sha256.New()
	for _, s := range slices.Concat(p.stages...) {
		if fmt.Fprintln(digest, s.stage, s.Step); s.write != nil {
			fmt.Fprintln(digest, s.plan.ID())
		}
	}
	return hex.EncodeToString(digest.Sum(nil)[:16])
}

// Record returns the Record to store before the plan is applied, or nil if the Builder keeps none.
// It covers the old Spec and the new one, so it is right however far the plan gets.
func (p *Plan) Record() *Record { return foresee(p).record() }

// Undo returns the Record that takes the plan back, or as much of it as took effect.
// Pass it to [Client.Undo], or to see that plan first, as [Builder.Record] with an empty Spec.
func (p *Plan) Undo() *Record { return foresee(p).undoRecord() }

// String returns the stages, with the diff of each resource and the traffic that moves. It holds no secret.
func (p *Plan) String() string {
	var b strings.Builder
	if p.Empty() {
		b.WriteString("no changes\n")
	}
	for i, stage := range p.stages {
		fmt.Fprintf(&b, "stage %d\n", i+1)
		for line := range strings.Lines(describe(stage)) {
			b.WriteString("  " + line)
		}
	}
	return b.String() + p.warningLines()
}

func describe(stage []*step) string {
	var b strings.Builder
	for _, s := range stage {
		if s.write == nil {
			fmt.Fprintln(&b, s.Step)
		} else {
			b.WriteString(s.plan.String())
		}
	}
	return b.String()
}

func (p *Plan) warningLines() string {
	var b strings.Builder
	for _, w := range p.warnings {
		fmt.Fprintf(&b, "! %s\n", text.Safe(w.String()))
	}
	return b.String()
}

// MarshalJSON writes the plan's ID, stages and warnings. It holds no secret.
func (p *Plan) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		ID       string              `json:"id"`
		Stages   [][]Step            `json:"stages"`
		Warnings []gcpupdate.Warning `json:"warnings"`
	}{p.ID(), p.Stages(), append([]gcpupdate.Warning{}, p.Warnings()...)})
}

// UnmarshalJSON fails, since a plan cannot be stored. Store its Spec, and plan again.
func (*Plan) UnmarshalJSON([]byte) error {
	return invalid("a plan's JSON is for review and cannot be read back: store the Spec, and plan again")
}

func invalid(detail string) error {
	return gcpupdate.Errors{{Kind: gcpupdate.ErrInvalid, Detail: detail}}
}
