package plan_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"google.golang.org/protobuf/types/known/fieldmaskpb"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/api/compute"
	"github.com/gcpupdate/gcpupdate/internal/engine"
	toy "github.com/gcpupdate/gcpupdate/internal/engine/enginetest"
	"github.com/gcpupdate/gcpupdate/internal/plan"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

const name = "projects/p/global/fleets/f"

var fleets = &plan.Resource[toy.Fleet, toy.Spec]{
	Kind: "fleet", API: compute.Driver, Collection: "fleets",
	Schema:   func() *schema.Schema { return toy.Schema(schema.MergePatch) },
	Identity: func(f *toy.Fleet) (string, string) { return f.SelfLink, f.Fingerprint },
	Seed:     func(name, selfLink string) *toy.Fleet { return &toy.Fleet{Name: name, SelfLink: selfLink} },
	SpecName: func(s *toy.Spec) *string { return s.Name },
	Polish:   func(f *toy.Fleet) { f.Seed = "polished" },
}

func current(members string) *toy.Fleet {
	return toy.Exact("name: f, selfLink: " + name + ", fingerprint: lock, " + members)
}

// addSteps gives the guard a request of its own, whose body shows the lock that it got.
func addSteps(p *plan.Plan) *plan.Plan {
	if p.Result.Changed("guard") {
		p.Steps = append(p.Steps, plan.Step{Call: "setGuard", Fields: []string{"guard"}, Disruption: gcpupdate.KeepsNodes,
			Body: func(_ *engine.Writer, lock string) any { return &toy.Fleet{Guard: "lock=" + lock} }})
	}
	plan.AddWrite[toy.Fleet](p, "guard")
	return p
}

func update(state, spec string) *plan.Plan {
	p := new(plan.Plan)
	return addSteps(toy.Must(p, fleets.Update(p, current(state), toy.Parse(spec), plan.Options{})))
}

func create(spec string) *plan.Plan {
	p := new(plan.Plan)
	return addSteps(toy.Must(p, fleets.Create(p, name, toy.Parse(spec), plan.Options{Input: engine.Input{Prune: []string{"ignored"}, LastApplied: toy.Parse("motto: m, armed: false")}})))
}

func TestRequests(t *testing.T) {
	twice := update("", "guard: g")
	twice.Steps = append(twice.Steps, twice.Steps[0])
	for _, test := range []struct {
		name string
		plan *plan.Plan
		want string
	}{
		{"the zero plan", new(plan.Plan), ""},
		{"no change", update("size: 1", "size: 1"), ""},
		{"a patch", update("", "size: 1, hull: {paint: x, inner: {coat: c}}"), "patch [hull size] {fingerprint:lock,hull:{inner:{coat:c},paint:x},size:1}"},
		{"a later patch keeps a lock", update("", "size: 1, guard: g"), "setGuard [guard] {guard:lock=lock}; patch [size] {fingerprint:lock,size:1}"},
		{"the first request spends it", twice, "setGuard [guard] {guard:lock=lock}; setGuard [guard] {guard:lock=}"},
		{"an insert", create("size: 1"), "insert [size] {name:f,size:1}"},
		{"of nothing but a name", create(""), "insert [] {name:f}"},
	} {
		t.Run(test.name, func(t *testing.T) {
			var got []string
			bodies := toy.Must(test.plan.Bodies())
			for i, r := range test.plan.Requests() {
				toy.Equal(t, string(bodies[i]), string(toy.Must(json.Marshal(r.Body))))
				got = append(got, fmt.Sprintf("%s %v %s", r.Call, r.Fields, bodies[i]))
				clear(r.Fields)
				toy.Equal(t, false, strings.Contains(fmt.Sprintf("%q", test.plan.Outline(i).Fields), `""`))
			}
			toy.Equal(t, test.want, strings.ReplaceAll(strings.Join(got, "; "), `"`, ""))
			toy.Equal(t, true, test.want == "" || test.plan.Result.Err() == nil)
		})
	}
}

func TestBadInput(t *testing.T) {
	p, spec, none := new(plan.Plan), new(toy.Spec), plan.Options{}
	second := func(_ any, err error) error { return err }
	unlocked := current("")
	unlocked.Fingerprint = ""
	for want, err := range map[string]error{
		"use BuildCreate":                   fleets.Update(p, nil, spec, none),
		"selfLink: the current state":       fleets.Update(p, new(toy.Fleet), spec, none),
		"the Spec is nil":                   fleets.Update(p, current(""), nil, none),
		`name: the Spec is for "g"`:         fleets.Update(p, current(""), toy.Parse("name: g"), none),
		`name: "f" is not of the form`:      fleets.Create(p, "f", spec, none),
		"fingerprint: the current state":    addSteps(toy.Must(p, fleets.Update(p, unlocked, toy.Parse("name: f, size: 1"), none))).Result.Err(),
		"not the JSON of a fleet":           second(fleets.Decode([]byte("[]"))),
		"lining":                            second(fleets.ParseSpec([]byte("vault: {lining: tin}"))),
		"unknown":                           second(fleets.ParseSpec([]byte("unknown: 1"))),
		"the fleet is nil":                  second(fleets.SpecFrom(nil, nil)),
		"nowhere":                           second(fleets.SpecFrom(current(""), &fieldmaskpb.FieldMask{Paths: []string{"nowhere"}})),
		"ships: has an item that is nil":    second(fleets.SpecFrom(current("ships: [null]"), nil)),
		"the plan does not come from Build": second(fleets.Predict(new(plan.Plan), current(""))),
		"the current fleet is nil":          second(fleets.Predict(update("", ""), nil)),
	} {
		if !errors.Is(err, gcpupdate.ErrInvalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want ErrInvalid with %q", err, want)
		}
	}
}

func TestABodyThatCannotBeEncoded(t *testing.T) {
	p := update("", "size: 1")
	p.Steps[0].Body = func(*engine.Writer, string) any { return math.NaN() }
	_, inBodies := p.Bodies()
	_, inJSON := p.MarshalJSON()
	_, inEncode := p.Encode(0, "", nil)
	toy.Equal(t, false, inBodies == nil || inJSON == nil || inEncode == nil)
	toy.Equal(t, "json: unsupported value: NaN", plan.LogValue(math.NaN()).String())
}

func TestDecode(t *testing.T) {
	toy.CheckDoc(t, "size: 0", toy.Must(fleets.Decode([]byte(`{"size": 0}`))).State)
}

func TestSpecs(t *testing.T) {
	toy.Equal(t, toy.Parse("size: 1"), toy.Must(fleets.ParseSpec([]byte("{size: 1, selfLink: s}"))))
	toy.Equal(t, toy.Parse("name: f, size: 1"), toy.Must(fleets.SpecFrom(current("size: 1"), nil)))
	toy.Equal(t, toy.Parse("vault: {litres: 0, grade: g}"), toy.Must(fleets.SpecFrom(current("vault: {grade: g}"), &fieldmaskpb.FieldMask{Paths: []string{"vault"}})))
	secret := toy.Parse("radio: {token: t}")
	toy.Equal(t, toy.Parse("radio: {}"), fleets.WithoutSecrets(secret))
	toy.Equal(t, "t", *secret.Radio.Token)
}

func TestPredict(t *testing.T) {
	p := update("", "size: 1")
	toy.CheckDoc(t, "name: f, selfLink: "+name+", fingerprint: lock, size: 1, seed: polished", toy.Must(fleets.Predict(p, current(""))))
	toy.CheckDoc(t, "name: f, selfLink: "+name+", seed: polished", toy.Must(fleets.Predict(create(""), nil)))
	for _, other := range []*toy.Fleet{
		{SelfLink: name, Fingerprint: "newer"}, {SelfLink: name + "2", Fingerprint: "lock"}, {SelfLink: "projects/q/global/fleets/f", Fingerprint: "lock"},
	} {
		_, err := fleets.Predict(p, other)
		toy.Equal(t, true, errors.Is(err, gcpupdate.ErrConflict))
	}
}

func TestText(t *testing.T) {
	p := update("motto: a, engine: {stokers: 3}, watches: [{duty: a, rank: 1}], labels: {auto: x}",
		`motto: "b\u009b", guard: g, port: global/ports/a, route: [a, b], engine: {fuel: OIL}, watches: [{duty: a, rank: 2}], labels: {auto: null}, radio: {on: true, token: hush}`)
	p.Extra = []gcpupdate.Change{{Action: gcpupdate.Changed, Path: "nodeCount", New: json.RawMessage("3")}}
	p.Costly = func() []gcpupdate.Warning { return []gcpupdate.Warning{{Detail: "costly"}} }
	clear(p.Changes()[len(p.Changes())-1].New)
	toy.Equal(t, `update fleet projects/p/global/fleets/f
  1. [keeps nodes] setGuard guard
  2. patch engine, motto, port, radio, route, watches
  ~ motto: "a" -> "b\u009b"
  + port: "ports/a"
  + guard: "g"
  + route: ["a", "b"]
  > watches[a]: moves from priority 1 to 2
  + engine.fuel: "OIL"
  - engine.stokers: 3  # fuel is OIL
  + radio.on: true
  + radio.token: "(secret)"
  ~ nodeCount: unknown -> 3
  ! labels[auto]: stays, since the server would put it back
  ! costly
`, p.String())
	toy.Equal(t, "no changes\n", new(plan.Plan).String())
	toy.Equal(t, "fleet "+name+": no changes\n", update("", "").String())
	toy.Equal(t, "create fleet "+name+"\n  1. insert size\n  + size: 1\n", create("size: 1").String())
}

func TestJSON(t *testing.T) {
	const start = "kind: fleet, name: " + name + ", warnings: [], "
	toy.CheckDoc(t, start+"id: a3ab710b14b6512f5cea3089b482d078, requests: [], changes: []", update("", ""))
	toy.CheckDoc(t, start+`id: b2dfa071e39ae6a06683872a9e4e8f8b, requests: [{call: patch, fields: [masts], body: {fingerprint: lock, masts: [{code: (secret)}]}}],
		changes: [{action: add, path: masts, new: [{code: (secret)}]}]`, update("", "masts: [{code: hush}]"))
	toy.CheckDoc(t, "a: 1", plan.LogValue(map[string]int{"a": 1}).Any())
}

func TestNameMaskAndWarnings(t *testing.T) {
	p, zero := update("labels: {auto: x}", "size: 1, hull: {paint: x}, labels: {auto: null}"), new(plan.Plan)
	clear(p.Warnings())
	toy.Equal(t, []any{name, []string{"hull.paint", "size"}, "labels[auto]"}, []any{p.Path(), p.Mask().GetPaths(), p.Warnings()[0].Path})
	toy.Equal(t, `"" [] [] [] false`, fmt.Sprintf("%q %v %v %v %v", zero.Path(), zero.Mask().GetPaths(), zero.Changes(), zero.Warnings(), (*plan.Plan)(nil).Built()))
}

func TestEncode(t *testing.T) {
	p := update("", "masts: [{code: hush}]")
	e := toy.Must(p.Encode(0, "newer", nil))
	toy.CheckDoc(t, "fingerprint: newer, masts: [{code: hush}]", json.RawMessage(e.Body))
	toy.CheckDoc(t, "fingerprint: newer, masts: [{code: (secret)}]", e.Shown.Body)
	toy.Equal(t, []any{gcpupdate.Patch, "not (secret)", true}, []any{e.Shown.Call, e.Scrub("not hush"), p.HasSecret(0)})

	blank := update("", "masts: [{code: ' '}]")
	toy.Equal(t, false, blank.HasSecret(0) || toy.Must(blank.Encode(0, "", nil)).Scrub != nil)
}

func TestCheckable(t *testing.T) {
	const spec = "size: 1, seed: s, hull: {paint: x}, beacon: {}"
	updated, created := update("", spec), create(spec)
	updated.Extra = []gcpupdate.Change{{Path: "nodeCount"}}
	for _, test := range []struct {
		plan                  *plan.Plan
		fields, changes, want string
	}{
		{updated, "hull nodeCount", "", "hull.paint nodeCount"},
		{updated, "beacon.range", "", "beacon"},
		{created, "size seed hull beacon", "size seed hull.paint", "size hull.paint"},
	} {
		var changes []gcpupdate.Change
		for path := range strings.FieldsSeq(test.changes) {
			changes = append(changes, gcpupdate.Change{Path: path})
		}
		toy.Equal(t, test.want, strings.Join(test.plan.Checkable(strings.Fields(test.fields), changes), " "))
	}
}

func TestCompare(t *testing.T) {
	p := update("size: 1", "size: 2")
	toy.Equal(t, plan.Standing{AsBefore: true}, p.Compare(current("size: 1"), []string{"size"}))
	toy.Equal(t, plan.Standing{AsAfter: true}, p.Compare(current("size: 2"), []string{"size"}))
	toy.Equal(t, plan.Standing{AsBefore: true, AsAfter: true}, update("", "").Compare(current(""), nil))
}
