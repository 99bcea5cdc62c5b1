package retract_test

import (
	"reflect"
	"testing"

	"github.com/gcpupdate/gcpupdate/internal/engine/draft"
	toy "github.com/gcpupdate/gcpupdate/internal/engine/enginetest"
	"github.com/gcpupdate/gcpupdate/internal/engine/ledger"
	"github.com/gcpupdate/gcpupdate/internal/engine/merge"
	"github.com/gcpupdate/gcpupdate/internal/engine/resolve"
	"github.com/gcpupdate/gcpupdate/internal/engine/retract"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

func guessed(last string) ledger.Claims {
	return ledger.Claims{{Applied: reflect.ValueOf(toy.Parse(last)).Elem(), Guessed: true}}
}

func check(t *testing.T, r toy.Row) {
	last := guessed(r.Last)
	r.CheckPasses(t, merge.Object, func(d *draft.Object) { new(retract.Pass).Resource(d, last) }, resolve.Resource)
	if v, want := r.View(); last.Idle(v.Type, want.Spec) {
		r.CheckPasses(t, merge.Object, resolve.Resource) // Where it is idle, the pass can be skipped.
	}
}

func ship(members string) string { return "ships: [{name: a, " + members + "}]" }

func TestFields(t *testing.T) {
	const kept = "name: n, version: v, seed: s, owner: o, guard: g, vault: {litres: 1}, keel: {litres: 1}"
	const lists = "route: [a, b], masts: [{name: a}]"
	toy.Each(t, []toy.Row{
		{Name: "a scalar", State: "motto: a, size: 1", Last: "motto: a", Want: "size: 1", Says: "why motto: LastApplied has it"},
		{Name: "that another writer changed", State: "motto: b", Last: "motto: a"},
		{Name: "that the Spec still sets", State: "motto: a", Last: "motto: a", Spec: "motto: b", Want: "motto: b"},
		{Name: "that the Spec clears", State: "motto: a", Last: "motto: a", Spec: "motto: null", Want: "{}"},
		{Name: "a null is not taken back", State: "motto: a", Last: "motto: null"},
		{Name: "cleared by a value", State: "armed: false", Last: "armed: false", Want: "armed: true", Says: "why armed"},
		{Name: "identity, protection and the unclearable", State: kept, Last: kept, Says: "warning name: no update; warning version: cannot be cleared; warning owner; warning guard: protection; warning keel.litres; warning vault.litres"},
		{Name: "nor what is within them", State: kept, Last: kept, Spec: "vault: {}, keel: {}", Says: "warning name: no update; warning version: cannot be cleared; warning owner; warning guard: protection; warning keel.litres; warning vault.litres"},
		{Name: "lists", State: lists, Last: lists, Want: "{}", Says: "why route; why masts"},
		{Name: "that another writer changed", State: "route: [b, a], masts: [{name: a, height: 1}]", Last: lists},
		{Name: "or removed", Last: lists + ", hull: {paint: x}"},
		{Name: "that the Spec replaces", State: lists, Last: lists, Spec: "route: [a], masts: [{name: b}]", Want: "route: [a], masts: [{name: b}]"},
		{Name: "entries", State: "labels: {a: x, b: x, c: theirs, d: x, auto: x}", Last: "labels: {a: x, b: x, c: x, e: '', auto: x}", Spec: "labels: {b: x}",
			Want: "labels: {b: x, c: theirs, d: x, auto: x}", Says: "why labels[a]"},
		{Name: "the last entry", State: "labels: {a: x}", Last: "labels: {a: x}", Want: "{}", Says: "why labels[a]"},
		{Name: "a part of a block", State: "hull: {paint: x, inner: {coat: c}}", Last: "hull: {paint: x}", Want: "hull: {inner: {coat: c}}", Says: "why hull.paint"},
		{Name: "that the Spec still has", State: "engine: {gears: 1, vents: 1}", Last: "engine: {gears: 1, vents: 1}", Spec: "engine: {vents: 1}", Want: "engine: {vents: 1}", Says: "why engine.gears"},
		{Name: "all of a block", State: "hull: {paint: x}", Last: "hull: {paint: x}", Want: "{}", Says: "why hull: LastApplied"},
		{Name: "a distinct block", State: "beacon: {range: 1}", Last: "beacon: {range: 1}", Want: "{}", Says: "why beacon"},
		{Name: "that another writer added to", State: "beacon: {range: 1, color: c}", Last: "beacon: {range: 1}", Want: "beacon: {color: c}", Says: "why beacon.range"},
		{Name: "an atomic block", State: "timeout: {seconds: '1'}", Last: "timeout: {seconds: 1}", Want: "{}", Says: "why timeout"},
		{Name: "is never taken apart", State: "timeout: {seconds: '1', nanos: 1}", Last: "timeout: {seconds: 1}"},
		{Name: "a new write-only secret", State: "radio: {on: true}", Last: "radio: {token: a}", Spec: "radio: {token: b}", Want: "radio: {on: true, token: b}"},
		{Name: "the same one", State: "radio: {on: true}", Last: "radio: {token: a, band: FM}", Spec: "radio: {token: a}"},
		{Name: "a zero that another writer changed", State: "motto: b", Last: "motto: ''"},
		{Name: "a map that the server adds nothing to", State: "notes: {auto: x}", Last: "notes: {auto: x}", Want: "{}", Says: "why notes[auto]"},
		{Name: "a value that the Spec only spells otherwise", State: "flags: [a], pause: 1s", Last: "flags: [A], pause: 1.0s", Spec: "flags: [a], pause: 1s"},
	}, check)
}

func TestItems(t *testing.T) {
	const gone, red, tan = "why ships[a]: LastApplied has it", "{color: RED}", "{color: TAN}"
	toy.Each(t, []toy.Row{
		{Name: "described in full", State: "ships: [{name: a, crew: 1}, {name: b}]", Last: ship("crew: 1"), Want: "ships: [{name: b}]", Says: gone},
		{Name: "defaults and output aside", State: ship("oars: 2, id: x, engine: {boost: 3}"), Last: ship(""), Want: "{}", Says: gone},
		{Name: "with more than it holds", State: ship(""), Last: ship("crew: 1, masts: [{name: m}]"), Want: "{}", Says: gone},
		{Name: "described in part", State: ship("crew: 1, oars: 1"), Last: ship("crew: 1"), Want: ship("oars: 1"), Says: "warning ships[a]: more than LastApplied describes; why ships[a].crew"},
		{Name: "changed by another writer", State: ship("crew: 2"), Last: ship("crew: 1"), Says: "warning ships[a]: more than LastApplied describes"},
		{Name: "with a zero of theirs", State: ship("load: 0"), Last: ship(""), Says: "warning ships[a]: more than LastApplied describes"},
		{Name: "with a newer field", State: ship("crew: 1, radar: {k: v}"), Last: ship("crew: 1"), Want: ship("radar: {k: v}"), Says: "warning ships[a]: more than LastApplied describes; why ships[a].crew"},
		{Name: "with one in a block", State: ship("engine: {tank: {lining: tin}}"), Last: ship("engine: {tank: {}}"), Says: "warning ships[a]: more than LastApplied describes"},
		{Name: "only adjusted", State: ship("load: 2"), Last: ship("load: 2"), Want: ship(""), Says: "why ships[a].load"},
		{Name: "only drained", State: ship("load: 0"), Last: ship("load: 0"), Says: "warning ships[a].load: back in service"},
		{Name: "and still named", State: ship("load: 0"), Last: ship("load: 0"), Spec: ship(""), Want: ship(""), Says: "why ships[a].load"},
		{Name: "a field that is still needed", State: ship("crew: 1, rig: GALLEY"), Last: ship("crew: 1"), Says: "warning ships[a]: more than LastApplied describes"},
		{Name: "the server's own", State: "ships: [{name: pilot, crew: 1}]", Last: "ships: [{name: pilot, crew: 1}]"},
		{Name: "removed last time", State: ship(""), Last: ship("remove: true")},
		{Name: "gone already", State: ship(""), Last: "ships: [{name: b}]"},
		{Name: "with no key", State: ship("crew: 1"), Last: "ships: [{crew: 1}]"},
		{Name: "removed this time", State: ship(""), Last: ship("crew: 1"), Spec: ship("remove: true"), Want: "{}"},
		{Name: "still named", State: ship("crew: 1"), Last: ship("crew: 1"), Spec: ship(""), Want: ship(""), Says: "why ships[a].crew"},
		{Name: "another in its place", State: ship(""), Last: ship(""), Spec: "ships: [{name: b}]", Want: "ships: [{name: b}]", Says: gone},
		{Name: "one with a longer key in its place", State: ship("boats: [" + red + "]"), Last: ship("boats: [" + red + "]"), Spec: ship("boats: [{color: RED, tags: [x]}]"),
			Want: ship("boats: [{color: RED, tags: [x]}]"), Says: "why ships[a].boats[RED]"},
		{Name: "with all its items", State: ship("boats: [" + red + "]"), Last: ship("boats: [" + tan + ", " + red + ", {}]"), Want: "{}", Says: gone},
		{Name: "with an item of theirs", State: ship("boats: [" + red + ", " + tan + "]"), Last: ship("boats: [" + red + "]"), Want: ship("boats: [" + tan + "]"), Says: "warning ships[a]: others have made or changed; why ships[a].boats[RED]"},
		{Name: "with an item that they changed", State: ship("boats: [{color: RED, seats: 1}]"), Last: ship("boats: [" + red + "]"), Says: "warning ships[a].boats[RED]; warning ships[a]: others have made or changed"},
		{Name: "with an item that they put back", State: ship("boats: [" + red + "]"), Last: ship("boats: [{color: RED, remove: true}]"), Says: "warning ships[a]: others have made or changed"},
		{Name: "a piece", State: "docks: [{keys: [a, b], fee: 1}]", Last: "docks: [{keys: [a, b], fee: 1}]", Spec: "docks: [{keys: [b], fee: 1}]", Want: "docks: [{keys: [b], fee: 1}]", Says: "why docks[a,b].keys[a]"},
		{Name: "another piece in its place", State: "docks: [{keys: [a]}]", Last: "docks: [{keys: [a]}]", Spec: "docks: [{keys: [b]}]", Want: "docks: [{keys: [b]}]", Says: "why docks[a]"},
		{Name: "with an item of the server's", State: ship("boats: [" + red + "]"), Last: ship(""), Want: "{}", Says: gone,
			Rules: schema.For(func(t toy.Rules[toy.Boat]) { t.ServerAdds(func(*toy.Boat) bool { return true }) })},
		{Name: "with a distinct block of theirs", State: ship("engine: {}"), Last: ship(""), Says: "warning ships[a]: more than LastApplied describes",
			Rules: schema.For(func(t toy.Rules[toy.Engine]) { t.Shape(schema.Distinct) })},
		{Name: "the first of two is replaced", State: "ships: [{name: a}, {name: b}]", Last: "ships: [{name: a}, {name: b}]", Spec: "ships: [{name: c}, {name: b}]", Want: "ships: [{name: b}, {name: c}]", Says: gone},
	}, check)
}

func TestLostZeros(t *testing.T) {
	toy.Each(t, []toy.Row{
		{Name: "an applied zero may be there", State: "engine: {fuel: WOOD}", Last: "engine: {spare: 0}", Says: "ambiguous engine.spare"},
		{Name: "an applied default is not", State: "engine: {fuel: WOOD}", Last: "engine: {governor: true}"},
		{Name: "a minor zero", State: "engine: {fuel: PEAT}", Last: "engine: {trim: 0}", Says: "warning engine.trim"},
		{Name: "a block that is sent anyway", State: "engine: {fuel: WOOD, gears: 1}", Last: "engine: {spare: 0, gears: 1}", Want: "engine: {fuel: WOOD}", Says: "why engine.gears: LastApplied"},
		{Name: "whether a block was described", State: "beacon: {color: amber}", Last: "beacon: {color: amber}", Says: "ambiguous beacon.flashes"},
		{Name: "whether an item was", State: ship("rig: RAFT"), Last: ship("rig: RAFT"), Says: "ambiguous ships[a].berth"},
		{Name: "a minor zero does not keep an item", State: ship("engine: {fuel: PEAT}"), Last: ship("engine: {fuel: PEAT}"), Want: "{}", Says: "why ships[a]"},
		{Name: "which item was meant", State: ship("boats: [{color: RED, marks: [{text: x}]}]"), Last: ship("boats: [{color: RED, marks: [{text: x, depth: 0}]}]"), Spec: ship(""),
			Says: "ambiguous ships[a].boats[RED].marks[0].depth"},
		{Name: "or which was described within", State: ship("boats: [{color: RED, marks: [{text: x}]}]"), Last: ship("boats: [{color: RED, marks: [{text: x, depth: 0}]}]"), Says: "ambiguous ships[a].boats[RED].marks[0].depth; warning ships[a]"},
		{Name: "an item of theirs settles it", State: ship("rig: RAFT, boats: [{color: RED}]"), Last: ship("")},
		{Name: "a removal sends the list, with the Spec's zero", State: "ships: [{name: a, rig: RAFT}, {name: b, berth: 1}]", Last: "ships: [{name: b, berth: 1}]", Spec: ship("berth: 0"), Want: ship("rig: RAFT, berth: 0"), Says: "why ships[b]"},
		{Name: "a block of theirs needs no lost zero", State: "beacon: {color: amber, range: 1}", Last: "beacon: {range: 2}"},
	}, func(t *testing.T, r toy.Row) {
		r.Plain = true
		check(t, r)
	})
}

func TestIdle(t *testing.T) {
	const last = "motto: a, route: [a], labels: {a: x}, hull: {paint: x}, masts: [{height: 1}], ships: [{name: a, boats: [{color: RED}]}]"
	const more = "motto: a, size: 1, route: [a], labels: {a: x, b: y}, hull: {paint: x, steel: s}, masts: [{height: 1}], ships: [{name: z}, {name: a, crew: 1, boats: [{color: RED}]}]"
	idle := func(spec, last string) bool {
		v, want := toy.Row{Spec: spec}.View()
		return guessed(last).Idle(v.Type, want.Spec)
	}
	toy.Equal(t, []bool{true, true, false}, []bool{idle(last, last), idle(more, last), idle(last, more)})
}
