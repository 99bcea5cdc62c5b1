package invariants

import (
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"slices"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/fieldmask"
	"github.com/gcpupdate/gcpupdate/internal/text"
)

type embedder[R, S any, P gcpupdate.Plan] interface {
	builder[R, S, P]
	Observe(*R, *S) (*S, error)
	Validate(*S) error
}

// embedder returns a Builder with some of its fields set.
func (x *trial[R, S, P]) embedder(fields map[string]any) embedder[R, S, P] {
	b := reflect.New(reflect.TypeOf(x.builder(nil, nil, nil))).Elem()
	for name, value := range fields {
		b.FieldByName(name).Set(reflect.ValueOf(value))
	}
	return b.Interface().(embedder[R, S, P])
}

// wander creates a resource, and returns the Specs of some updates, which it applies if they are accepted.
func (x *trial[R, S, P]) wander(near *trail) (docs []object) {
	from := pick(x.T, x.seeds)
	if !x.create(from, parse([]byte(from.spec))) {
		x.Fatal("the seed is refused")
	}
	for range 3 {
		doc := x.draw(near)
		if p, err := x.client.Plan(x.Context(), x.name, x.read(doc)); err == nil {
			if _, err := x.client.Apply(x.Context(), p); err != nil {
				x.Fatal(err)
			}
		}
		docs = append(docs, doc, x.echo(x.T, x.state(), near))
	}
	x.Logf("state %s", x.server.Get(x.name))
	return append(docs, x.draw(near))
}

func (x *trial[R, S, P]) drawOptions() map[string]any {
	return pick(x.T, []map[string]any{{}, {}, {"Prune": x.prunable}, {"Replace": []string{"*"}}})
}

func (x *trial[R, S, P]) playObserve() {
	for _, doc := range x.wander(new(trail)) {
		options, isPlain := x.drawOptions(), oneIn(x.T, 3)
		decode := map[bool]func([]byte, any) error{true: json.Unmarshal, false: fieldmask.Unmarshal}[isPlain]
		b, like, current := x.embedder(options), x.read(doc), x.current(decode)
		x.Logf("like %s, with %v, on a plain state: %t", encode(doc), options, isPlain)
		p, planErr := b.Build(current, like)
		observed, err := b.Observe(current, like)
		if !reflect.DeepEqual([]any{current, like}, []any{x.current(decode), x.read(doc)}) {
			x.Fatal("Observe changed its arguments")
		}
		if isExcused := errors.Is(err, gcpupdate.ErrAmbiguous) && isPlain || errors.Is(err, gcpupdate.ErrInvalid) && planErr != nil; isExcused {
			continue
		} else if err != nil {
			x.Fatalf("Observe: %v", err)
		}
		x.Logf("observed %s", encode(observed))
		if same := reflect.DeepEqual(like, observed); planErr == nil && same != p.Empty() {
			x.Fatalf("Observe gives the Spec: %t, but the plan is\n%s", same, p)
		}
		if again, err := b.Build(current, observed); err != nil && planErr == nil || err == nil && !again.Empty() {
			x.Fatalf("planning what was observed: %v\n%v", err, again)
		}
	}
}

// places returns the steps to each part of a document.
func places(at gcpupdate.Steps, value any) (all []gcpupdate.Steps) {
	below := func(step gcpupdate.Step, value any) {
		steps := append(slices.Clip(at), step)
		all = append(append(all, steps), places(steps, value)...)
	}
	for i, item := range listOf(value) {
		below(gcpupdate.Step{Kind: gcpupdate.IndexStep, Index: i}, item)
	}
	for _, name := range slices.Sorted(maps.Keys(objectOf(value))) {
		member := objectOf(value)[name]
		if len(at) > 0 && slices.Contains(stringMaps, at[len(at)-1].Field) && objectOf(member) == nil && listOf(member) == nil {
			below(gcpupdate.Step{Kind: gcpupdate.KeyStep, Key: name}, member)
		} else if name != "clear" {
			below(gcpupdate.Step{Field: name}, member)
		}
	}
	return all
}

func (x *trial[R, S, P]) playPartial() {
	docs := x.wander(new(trail))
	for _, doc := range docs {
		options, spec, current := x.drawOptions(), x.read(doc), x.current(fieldmask.Unmarshal)
		if last := x.read(pick(x.T, docs)); oneIn(x.T, 2) {
			options["LastApplied"] = last
		}
		x.Logf("Spec %s, with %s", encode(doc), encode(options))
		full, err := x.embedder(options).Build(current, spec)
		_, createErr := x.embedder(nil).BuildCreate(x.name, spec)
		if invalid := x.embedder(nil).Validate(spec); invalid != nil && (err == nil || createErr == nil) {
			x.Fatalf("Validate refuses what a state accepts: %v", invalid)
		}
		all := places(nil, parse(encode(spec)))
		if err != nil || len(all) == 0 {
			continue
		}
		unknown := []string{pick(x.T, all).String(), pick(x.T, all).String()}[:pick(x.T, []int{1, 1, 2})]
		options["Unknown"] = unknown
		preview, err := x.embedder(options).Build(current, spec)
		if err != nil {
			x.Fatalf("with %q unknown: %v", unknown, err)
		}
		if !reflect.DeepEqual(spec, x.read(doc)) {
			x.Fatal("Build changed the Spec")
		}
		for _, c := range preview.Changes() {
			touches := func(other gcpupdate.Change) bool {
				return text.Under(c.Path, other.Path) || text.Under(other.Path, c.Path)
			}
			if c.Action == gcpupdate.Removed && !slices.ContainsFunc(full.Changes(), touches) {
				x.Fatalf("with %q unknown, %s goes:\n%s%s", unknown, c.Path, preview, full)
			}
		}
	}
}
