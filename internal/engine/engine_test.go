package engine_test

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/engine"
	toy "github.com/gcpupdate/gcpupdate/internal/engine/enginetest"
	"github.com/gcpupdate/gcpupdate/internal/report"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

func ship(members string) string { return "ships: [{name: a, " + members + "}]" }

func run(r toy.Row) *engine.Result { return engine.Run(r.Schema(), r.Input()) }

// checkPatch takes Want for the merge patch, and checks that the arguments stay as they were.
func checkPatch(t *testing.T, r toy.Row) {
	in := r.Input()
	result := engine.Run(r.Schema(), in)
	var patch any
	var changes []gcpupdate.Change
	if result.Err() == nil && !result.Empty() {
		patch, changes = engine.Patch[toy.Fleet](result.Writer()), result.Changes()
		toy.CheckDoc(t, r.Want, json.RawMessage(toy.Must(result.Encode(func(w *engine.Writer) any { return engine.Patch[toy.Fleet](w) }))))
	}
	toy.CheckDoc(t, r.Want, patch)
	r.CheckSays(t, &result.Report, changes...)
	toy.Equal(t, r.Input().Current, in.Current)
}

// said takes apart the error of a call that has no report.
func said(err error) *report.Report {
	errs, _ := errors.AsType[gcpupdate.Errors](err)
	return &report.Report{Errors: errs}
}

func TestPatch(t *testing.T) {
	toy.Each(t, []toy.Row{
		{Name: "no change", State: "motto: a", Spec: "motto: a"},
		{Name: "only what changes", State: "motto: a, size: 1, speed: 2, port: x", Spec: "motto: a, size: null, speed: 0", Want: "size: null, speed: 0"},
		{Name: "a block merges", State: "hull: {paint: x, inner: {ribs: 1}}", Spec: "hull: {inner: {coat: c}}", Want: "hull: {inner: {coat: c}}"},
		{Name: "comes", Spec: "beacon: {}", Want: "beacon: {}"},
		{Name: "or goes", State: "hull: {paint: x}", Spec: "hull: {paint: null}", Want: "hull: null"},
		{Name: "an atomic one goes whole", State: "timeout: {seconds: '1', nanos: 1}", Spec: "timeout: {seconds: 1, nanos: 2}", Want: "timeout: {seconds: '1', nanos: 2}"},
		{Name: "with nulls for the rest", State: "timeout: {seconds: '1', nanos: 1}", Spec: "timeout: {seconds: 2}", Want: "timeout: {seconds: '2', nanos: null}"},
		{Name: "a map merges", State: "labels: {a: x, b: x, c: x}", Spec: "labels: {a: null, b: y, d: ''}", Want: "labels: {a: null, b: y, d: ''}"},
		{Name: "and is cleared by entry", State: "labels: {a: x}", Spec: "labels: null", Want: "labels: {a: null}"},
		{Name: "lists are emptied", State: "route: [a], " + ship(""), Spec: "route: null, ships: null", Want: "route: [], ships: []"},
		{Name: "a list goes with its zeros and no output", State: ship("id: x, crew: 0"), Spec: "ships: [{name: b}]", Want: "ships: [{name: a, crew: 0}, {name: b}]"},
		{Name: "and the zeros inferred", Plain: true, State: ship("rig: CARGO"), Spec: "ships: [{name: b}]", Want: "ships: [{name: a, rig: CARGO, load: 0}, {name: b}]"},
		{Name: "a zero that the Spec repeats goes along", State: "engine: {spare: 0, trim: 1, gears: 0}", Spec: "engine: {spare: 0, trim: 1, gears: 0, vents: 1}", Want: "engine: {spare: 0, vents: 1}"},
		{Name: "but is in a whole block anyway", Blocks: true, State: "engine: {spare: 0}", Spec: "engine: {spare: 0, vents: 1}", Want: "engine: {vents: 1}"},
		{Name: "reordered", State: "masts: [{name: a}, {name: b}]", Spec: "masts: [{name: b}, {name: a}]", Want: "masts: [{name: b}, {name: a}]"},
		{Name: "where order has no meaning", State: "crates: [{name: a}, {name: b}]", Spec: "size: 1, crates: [{name: b}, {name: a}]", Want: "size: 1"},
		{Name: "a nil item", State: "ships: [null]", Spec: ship(""), Says: "invalid ships: nil"},
		{Name: "unsafe and allowed", AllowUnsafe: true, Spec: "watches: [{duty: a, post: none}]", Want: "watches: [{duty: a, post: none, rank: 50}]"},
		{Name: "LastApplied, though the Spec is met", State: "motto: a, size: 1", Spec: "size: 1", Last: "motto: a", Want: "motto: null", Says: "why motto"},
		{Name: "rules follow LastApplied", State: ship("anchor: x, oars: 4"), Spec: "mode: TOW, " + ship(""), Last: ship("anchor: x"), Want: "mode: TOW, " + ship(""), Says: "why ships[a].oars; why ships[a].anchor"},
		{Name: "a null on the parent of an immutable field", State: "hull: {steel: s}", Spec: "hull: null", Says: "immutable hull.steel"},
		{Name: "LastApplied repeated", State: "motto: a", Spec: "motto: a", Last: "motto: a"},
		{Name: "an atomic block has no null for what it never had", State: "timeout: {nanos: 1}", Spec: "timeout: {nanos: 2}", Want: "timeout: {nanos: 2}"},
		{Name: "a key that stays is not validated", State: "docks: [{keys: [a, b]}]", Spec: "docks: [{keys: [a, b], fee: 1}]", Want: "docks: [{keys: [a, b], fee: 1}]",
			Rules: schema.For(func(t toy.Rules[toy.Dock]) { t.Field("keys").AtMost(1) })},
	}, checkPatch)
}

func TestTheMergeGoesOnWhereTheMatchStopped(t *testing.T) {
	const a, b, c = "{name: a, crew: 1}", "{name: b, crew: 2}", "{name: c, boats: [{color: RED}, {color: TAN}]}"
	const seated = "{name: c, boats: [{color: RED}, {color: TAN, seats: 1}]}"
	ships := func(items ...string) string { return "ships: [" + strings.Join(items, ", ") + "]" }
	toy.Each(t, []toy.Row{
		{Name: "in the middle", Spec: ships(a, "{name: b, crew: 3}", c), Want: ships(a, "{name: b, crew: 3}", c)},
		{Name: "in a list within", Spec: ships(a, b, seated), Want: ships(a, b, seated)},
		{Name: "after items out of place", Spec: ships(b, a, seated), Want: ships(a, b, seated)},
		{Name: "after a gap", Spec: ships(b, "{name: d}"), Prune: "ships", Want: ships(b, "{name: d}"), Says: "why ships[a]; why ships[c]"},
		{Name: "at a removal", Spec: ships(a, "{name: b, remove: true}"), Want: ships(a, c)},
		{Name: "at a flaw", Spec: ships(a, b, a), Says: "invalid ships[a]: twice"},
		{Name: "before another list", Spec: ships(a, b, seated) + ", watches: [{duty: w, post: p}]", Want: ships(a, b, seated) + ", watches: [{duty: w, rank: 1, post: p}]"},
		{Name: "in pieces", Spec: "docks: [{keys: [x]}, {keys: [y], fee: 1}]", Want: "docks: [{keys: [x]}, {keys: [y], fee: 1}]"},
		{Name: "after a doubt", Plain: true, State: ships("{name: a, rig: RAFT}", b), Spec: ships("{name: a, berth: 0}", "{name: b, crew: 3}"), Want: ships("{name: a, rig: RAFT, berth: 0}", "{name: b, crew: 3}")},
	}, func(t *testing.T, r toy.Row) {
		r.State = cmp.Or(r.State, ships(a, b, c)+", watches: [{duty: w, rank: 1}], docks: [{keys: [x, y]}]")
		checkPatch(t, r)
	})
}

func TestPatchOnAPlainState(t *testing.T) {
	toy.Each(t, []toy.Row{
		{Name: "a re-sent list has a lost zero", State: ship("rig: RAFT"), Spec: "ships: [{name: b}]", Says: "ambiguous ships[a].berth"},
		{Name: "a caller's own ForceSendFields hides none", State: ship("rig: RAFT"), Spec: "ships: [{name: b}]", Says: "ambiguous ships[a].berth",
			Edit: func(f *toy.Fleet, _ *toy.Spec) { f.Ships[0].ForceSendFields = []string{"Crew"} }},
		{Name: "a new item has lost nothing", State: "engine: {fuel: WOOD}", Spec: ship("rig: RAFT"), Want: ship("rig: RAFT")},
		{Name: "nor one whose zero no longer counts", State: ship("rig: RAFT"), Spec: ship("rig: STEAM"), Want: ship("rig: STEAM")},
		{Name: "a null settles it", State: ship("rig: RAFT"), Spec: ship("crew: 1, berth: null"), Want: ship("rig: RAFT, crew: 1")},
		{Name: "a parent cleared by member clears it", State: "radio: {on: true, band: AM}", Spec: "radio: null", Want: "radio: {on: false, band: null, squelch: null}"},
		{Name: "so does LastApplied", State: "engine: {fuel: WOOD, gears: 1}", Last: "engine: {spare: 0, gears: 1}", Want: "engine: {spare: null, gears: null}", Says: "why engine.gears: LastApplied"},
		{Name: "a block in doubt keeps its reason", State: "ships: [{name: a, crew: 1, masts: [{name: m}], engine: {fuel: PEAT}}]", Spec: ship("crew: 2"), Last: ship("engine: {fuel: PEAT, trim: 0}"),
			Want: ship("crew: 2, masts: [{name: m}]"), Says: "why ships[a].engine: LastApplied"},
	}, func(t *testing.T, r toy.Row) {
		r.Plain = true
		checkPatch(t, r)
	})
}

func TestNewerFieldsSurvive(t *testing.T) {
	const newer = "radar: {k: v}, engine: {tank: {lining: tin}}, masts: [{name: m, wood: oak"
	toy.Each(t, []toy.Row{
		{Name: "in an item that is re-sent", Spec: "ships: [{name: b}]", Want: "ships: [{name: a, crew: 1, " + newer + "}]}, {name: b}]"},
		{Name: "in an item that changes", Spec: ship("crew: 2"), Want: ship("crew: 2, " + newer + "}]")},
		{Name: "in a list that is replaced", Spec: ship("masts: [{name: m, height: 9}]"), Want: ship("crew: 1, " + newer + ", height: 9}]")},
		{Name: "and keep LastApplied from owning the item", Last: ship("crew: 1"), Want: ship(newer + "}]"), Says: "warning ships[a]; why ships[a].crew"},
	}, func(t *testing.T, r toy.Row) {
		r.State = ship("crew: 1, " + newer + "}]")
		checkPatch(t, r)
	})
}

func TestOptions(t *testing.T) {
	const two = "ships: [{name: a, crew: -1}, {name: b, crew: -1}]"
	noOars := schema.For(func(t toy.Rules[toy.Ship]) {
		t.Check(func(o schema.Object[toy.Fleet, toy.Ship]) { o.Refusef("oars", "no") })
	})
	toy.Each(t, []toy.Row{
		{Name: "a range", Spec: two, Overrule: "ships.crew", Want: two, Says: "warning ships[a].crew: overruled; warning ships[b].crew"},
		{Name: "of one item", Spec: two, Overrule: "ships[a].crew", Says: "invalid ships[b].crew; warning ships[a].crew"},
		{Name: "forbidden", Spec: "engine: {fuel: OIL, stokers: 3}", Overrule: "engine", Want: "engine: {fuel: OIL, stokers: 3}", Says: "warning engine.stokers: overruled"},
		{Name: "immutable", State: "name: a", Spec: "name: b", Overrule: "name", Want: "name: b", Says: "warning name: overruled"},
		{Name: "a check", Rules: noOars, Spec: ship("oars: 1"), Overrule: "ships[a]", Want: ship("oars: 1"), Says: "warning ships[a].oars: overruled"},
		{Name: "a text goes as it was given", Spec: "port: nowhere", Overrule: "port", Want: "port: nowhere", Says: "warning port: overruled"},
		{Name: "what cannot be sent", Edit: func(_ *toy.Fleet, s *toy.Spec) { s.Speed, s.Motto = new(math.Inf(1)), new("\xff") }, Overrule: "speed motto", Says: "invalid motto: UTF-8; invalid speed"},
		{Name: "an unknown path", Overrule: "ships.crow", Says: `invalid: Overrule has "ships.crow"`},
		{Name: "a member that only the Spec has", Overrule: "clear"},
		{Name: "Prune of each kind", State: "labels: {a: x}, " + ship(""), Spec: "labels: {}, ships: []", Prune: "labels ships route", Want: "labels: {a: null}, ships: []", Says: "why labels[a]; why ships[a]"},
		{Name: "Prune withheld from a Spec that is met", State: ship(""), Spec: "ships: [{name: b, remove: true}]", Prune: "ships", Says: "warning ships: is not pruned"},
		{Name: "Prune of no list", Prune: "shps hull ships.radar", Says: `invalid: did you mean "ships"; invalid: no list or map; invalid: no list or map`},
	}, checkPatch)
}

func TestResultSharesNoMemory(t *testing.T) {
	r := toy.Row{State: ship("radar: {k: v}, crew: 0, boats: [{tags: [x]}]"), Spec: "route: [a], labels: {a: x}, ships: [{name: b}]"}
	in := r.Input()
	result := engine.Run(r.Schema(), in)
	spoil := func(f *toy.Fleet) {
		f.Ships[0].Radar["k"], f.Ships[0].Boats[0].Tags[0], f.Ships[0].Name = "", "", ""
		clear(f.Ships[0].ForceSendFields)
	}
	spec := in.Desired.(*toy.Spec)
	spec.Route[0], spec.Labels["a"], *spec.Ships[0].Name = "", "", ""
	spoil(in.Current.(*toy.Fleet))
	spoil(engine.Patch[toy.Fleet](result.Writer()))
	spoil(engine.Whole[toy.Fleet](result.Writer()))
	spoil(toy.Must(engine.Predict[toy.Fleet](result, nil)))
	toy.CheckDoc(t, "route: [a], labels: {a: x}, ships: [{name: a, radar: {k: v}, crew: 0, boats: [{tags: [x]}]}, {name: b}]", engine.Patch[toy.Fleet](result.Writer()))

	r = toy.Row{Spec: "masts: [{name: m}]"}
	result = run(r)
	engine.Patch[toy.Fleet](result.Writer()).Masts[0].Name = ""
	toy.CheckDoc(t, r.Spec, engine.Patch[toy.Fleet](result.Writer()))
}

func TestWhole(t *testing.T) {
	result := run(toy.Row{Create: true, State: "name: n, selfLink: s, size: 0", Spec: "name: n"})
	whole := engine.Whole[toy.Fleet](result.Writer())
	toy.Equal(t, &toy.Fleet{Name: "n", ForceSendFields: []string{"Size"}}, whole)
	toy.Equal(t, false, result.Empty())
}

func TestWriterCopy(t *testing.T) {
	const deck = "deck: {name: n, open: true, engine: {gears: 1, spare: 0}, beacon: {range: 1}}, route: [a]"
	result := run(toy.Row{Blocks: true, State: deck, Spec: "deck: {open: null, engine: {vents: 1}, beacon: null}, route: null, flags: [a]"})
	for _, test := range []struct{ to, from, want string }{
		{"engine", "deck.engine", "engine: {gears: 1, spare: 0, vents: 1}"},
		{"hull.paint", "deck.name", "hull: {paint: n}"},
		{"armed", "deck.open", "armed: false"},
		{"beacon", "deck.beacon", "beacon: {}"},
		{"route", "flags", "route: [a]"},
		{"radio.pins", "route", "radio: {}"},
	} {
		body := new(toy.Fleet)
		result.Writer().Copy(body, test.to, test.from)
		toy.CheckDoc(t, test.want, body)
	}
}

func TestResult(t *testing.T) {
	r := run(toy.Row{State: "hull: {paint: x}, ships: [{name: a}, {name: b}]", Spec: "hull: {inner: {coat: c}}, ships: [{name: b, crew: 1}, {name: c}]"})
	before, after := engine.States[toy.Fleet](r)
	for i, want := range []*toy.Ship{before.Ships[0], before.Ships[1], nil} {
		toy.Equal(t, true, engine.Origin(r, after.Ships[i]) == want)
	}
	toy.Equal(t, []string{"ships", "hull.inner.coat"}, r.Paths())
	toy.Equal(t, []bool{true, true, false, false}, []bool{r.Changed("ships"), r.Changed("hull.inner.coat"), r.Changed("hull.paint"), r.Changed("size")})
	toy.Equal(t, []bool{true, false, false}, []bool{r.IsCreateOnly("seed"), r.IsCreateOnly("name"), r.IsCreateOnly("unknown")})

	r = run(toy.Row{})
	toy.Equal(t, "true false [] []", fmt.Sprint(r.Empty(), r.Changed("size"), r.Paths(), r.Changes()))
}

func TestPredict(t *testing.T) {
	toy.Each(t, []toy.Row{
		{Name: "all of the resource", State: "selfLink: s, size: 0, motto: a", Spec: "motto: null, speed: 0", Want: "selfLink: s, size: 0, speed: 0"},
		{Name: "no change", Plain: true, State: ship("rig: CARGO"), Want: ship("rig: CARGO, load: 0")},
		{Name: "an unknown zero", Plain: true, State: ship("rig: RAFT"), Spec: "size: 1", Says: "ambiguous ships[a].berth"},
		{Name: "a minor one", Plain: true, State: "engine: {fuel: PEAT, slack: 1}", Says: "ambiguous engine.trim"},
		{Name: "one that the plan settles", Plain: true, State: ship("rig: RAFT"), Spec: ship("crew: 1, berth: null"), Want: ship("rig: RAFT, crew: 1")},
		{Name: "a nil item", Plain: true, State: "engine: {fuel: WOOD}, ships: [null]", Says: "invalid ships"},
	}, func(t *testing.T, r toy.Row) {
		current := r.Input().Current.(*toy.Fleet)
		predicted, err := engine.Predict(run(r), current)
		r.CheckSays(t, said(err))
		if toy.Equal(t, r.Input().Current, any(current)); err == nil {
			toy.CheckDoc(t, r.Want, predicted)
			// It is exact, so it can be the state of the next plan.
			_, err = engine.Predict(run(toy.Row{}), predicted)
			toy.Equal(t, nil, err)
		}
	})
}

func TestCompare(t *testing.T) {
	edit := toy.Row{State: "size: 1, hull: {paint: x}, " + ship(""), Spec: "size: 2, hull: {paint: null}, ships: [{name: b}]"}
	plain := toy.Row{Plain: true, State: "engine: {fuel: PEAT}", Spec: "engine: {gears: 1}"}
	exact := plain
	exact.Plain = false
	for _, test := range []struct {
		name         string
		row          toy.Row
		fresh, paths string
		before, now  bool
	}{
		{"as before", edit, "size: 1, motto: theirs", "size", true, false},
		{"as after", edit, "size: 2", "size hull.paint", false, true},
		{"neither", edit, "size: 3", "size", false, false},
		{"half done", edit, "size: 2, hull: {paint: x}", "size hull.paint", false, false},
		{"beside the path", edit, "hull: {paint: x, steel: theirs}", "hull.paint", true, false},
		{"a list in any order", edit, "ships: [{name: b}, {name: a}]", "ships", false, true},
		{"with an item of theirs", edit, "ships: [{name: a}, {name: b}, {name: c}]", "ships", false, false},
		{"with a field of theirs", edit, ship("crew: 1"), "ships", false, false},
		{"with a nil item", plain, "ships: [null]", "ships", false, false},
		{"a zero that the state had lost", plain, "engine: {fuel: PEAT, trim: 0}", "engine", true, false},
		{"or had not", exact, "engine: {fuel: PEAT, trim: 0}", "engine", false, false},
		{"more than a zero", plain, "engine: {fuel: PEAT, trim: 1}", "engine", false, false},
		{"no plan", toy.Row{}, "", "size", false, false},
	} {
		t.Run(test.name, func(t *testing.T) {
			before, now := run(test.row).Compare(toy.Exact(test.fresh), strings.Fields(test.paths))
			toy.Equal(t, []bool{test.before, test.now}, []bool{before, now})
		})
	}
}

func TestScrub(t *testing.T) {
	const secret = `a"<b`
	for message, want := range map[string]string{
		`is a"<b!`: "is (secret)!", `"a\"<b"`: `"(secret)"`, `"a\"\u003cb"`: `"(secret)"`, `"a\\\"\\u003cb"`: `"(secret)"`, "a b": "a b",
	} {
		toy.Equal(t, want, engine.Scrub(message, []string{"", " ", secret}))
	}
}
