package merge_test

import (
	"math"
	"testing"

	toy "github.com/gcpupdate/gcpupdate/internal/engine/enginetest"
	"github.com/gcpupdate/gcpupdate/internal/engine/merge"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

func check(t *testing.T, r toy.Row) { r.CheckPasses(t, merge.Object) }

func clearing(names ...string) func(*toy.Fleet, *toy.Spec) {
	return func(_ *toy.Fleet, s *toy.Spec) { s.Clear = names }
}

func TestScalars(t *testing.T) {
	toy.Each(t, []toy.Row{
		{Name: "the rest stays", State: "motto: a, size: 5, armed: false", Spec: "motto: b", Want: "motto: b, size: 5, armed: false"},
		{Name: "zeros are values", State: "motto: a, speed: 2, armed: true", Spec: "motto: '', speed: 0, armed: false", Want: "motto: '', speed: 0, armed: false"},
		{Name: "an equal value keeps its spelling", State: "version: 1.2.3", Spec: "version: '1.2', size: 1", Want: "version: 1.2.3, size: 1"},
		{Name: "a link is written in full", Spec: "port: global/ports/a", Want: "port: 'https://www.googleapis.com/compute/v1/projects/p/global/ports/a'"},
		{Name: "a default follows the merged fields", State: "engine: {fuel: GAS}", Spec: "engine: {vents: 4, fuel: COAL}", Want: "engine: {vents: 4, fuel: COAL}"},
		{Name: "a create takes what is create only", Create: true, Spec: "seed: a", Want: "seed: a"},
		{Name: "and has no null for it", Create: true, State: "seed: a", Spec: "seed: null", Want: "seed: a"},
		{Name: "the ends of a range", Spec: "size: 100, engine: {gears: 1}", Want: "size: 100, engine: {gears: 1}"},
		{Name: "all errors at once", Spec: "size: 101, speed: -1, mode: tow, port: nowhere, pause: 5m",
			Says: "invalid size: from 1 to 100; invalid speed; invalid mode: capitals; invalid port: no link; invalid pause: no duration"},
		{Name: "only a change is checked", State: "size: 101", Spec: "size: 101, motto: a", Want: "size: 101, motto: a"},
		{Name: "overruled", Spec: "size: 101", Overrule: "size", Want: "size: 101", Says: "warning size: overruled"},
		{Name: "what cannot be sent", Edit: func(_ *toy.Fleet, s *toy.Spec) { s.Speed = new(math.NaN()) }, Overrule: "speed", Says: "invalid speed: cannot be sent"},
	}, check)
}

func TestNulls(t *testing.T) {
	toy.Each(t, []toy.Row{
		{Name: "each kind", State: "motto: a, route: [a], labels: {a: b}, hull: {paint: x}, masts: [{name: a}], ships: [{name: a}]",
			Spec: "motto: null, route: null, labels: null, hull: null, masts: null, ships: null", Want: "{}"},
		{Name: "empty values that mean null", State: "port: x, pause: 1s, mode: TOW, route: [a], masts: [{name: a}]",
			Spec: "port: '', pause: '', mode: MODE_UNSPECIFIED, route: [], masts: []", Want: "{}"},
		{Name: "a zero that leaves the choice to the server", Blocks: true, State: "size: 5", Spec: "size: 0", Want: "{}"},
		{Name: "by a value", State: "armed: false", Spec: "armed: null", Want: "armed: true"},
		{Name: "by member", State: "radio: {on: true, band: FM, pins: [p]}", Spec: "radio: null", Want: "radio: {on: false}"},
		{Name: "around a managed member", State: "hull: {paint: x, surveyor: s}", Spec: "hull: null", Want: "hull: {surveyor: s}"},
		{Name: "unclearable", State: "version: v", Spec: "version: null", Says: "invalid version: cannot be cleared"},
		{Name: "also by its zero", State: "version: v", Spec: "version: ''", Overrule: "version", Says: "invalid version: cannot be cleared"},
		{Name: "the server's own stay", State: "labels: {auto: x, a: b}, ships: [{name: pilot}, {name: a}]", Spec: "labels: null, ships: null", Want: "labels: {auto: x}, ships: [{name: pilot}]"},
		{Name: "an unknown name", Edit: clearing("moto"), Says: `invalid: did you mean "motto"`},
		{Name: "output only, or no map", Edit: clearing("selfLink", "hull.paint"), Says: `invalid: "selfLink"; invalid: "hull.paint"`},
		{Name: "beside a value", Spec: "motto: a, labels: {a: b}", Edit: clearing("motto", "labels.a", "labels.b"), Says: "invalid motto: choose one; invalid labels[a]: choose one"},
		{Name: "a block goes whole if it has no managed value", State: "hull: {paint: x}", Spec: "hull: null", Want: "{}",
			Rules: schema.For(func(t toy.Rules[toy.Hull]) { t.Field("paint").ClearedBy("none") })},
	}, check)
}

func TestBlocks(t *testing.T) {
	toy.Each(t, []toy.Row{
		{Name: "merge by field", State: "hull: {paint: x, inner: {ribs: 1}}", Spec: "hull: {inner: {coat: c}}", Want: "hull: {paint: x, inner: {ribs: 1, coat: c}}"},
		{Name: "an emptied one goes", State: "hull: {inner: {coat: c}}", Spec: "hull: {inner: {coat: null}}", Want: "{}"},
		{Name: "unless it has a newer field", State: "vault: {litres: 1, lining: tin}", Spec: "vault: {litres: null}", Want: "vault: {lining: tin}"},
		{Name: "or is distinct", State: "beacon: {range: 1}", Spec: "beacon: {range: null}", Want: "beacon: {}"},
		{Name: "or may have a zero", Plain: true, State: "engine: {fuel: WOOD}", Spec: "engine: {fuel: null}", Want: "engine: {}"},
		{Name: "even a minor one", Plain: true, State: "engine: {fuel: PEAT}", Spec: "engine: {fuel: null}", Want: "engine: {}"},
		{Name: "though not in a list", Plain: true, State: "ships: [{name: a, engine: {fuel: PEAT}}]", Spec: "ships: [{name: a, engine: {fuel: null}}]", Want: "ships: [{name: a}]"},
		{Name: "where only an unknown one counts", Plain: true, State: "ships: [{name: a, engine: {fuel: WOOD}}]", Spec: "ships: [{name: a, engine: {fuel: null}}]", Want: "ships: [{name: a, engine: {}}]"},
		{Name: "a distinct one is made", Spec: "beacon: {}, hull: {}", Want: "beacon: {}"},
		{Name: "a create makes no plain one", Create: true, Spec: "hull: {}", Want: "{}"},
		{Name: "unless blocks go whole", Create: true, Blocks: true, Spec: "hull: {}", Want: "hull: {}"},
		{Name: "which an update does not", Blocks: true, Spec: "hull: {}"},
		{Name: "an atomic one is replaced", State: "timeout: {seconds: '1', nanos: 5}", Spec: "timeout: {seconds: 2}", Want: "timeout: {seconds: '2'}"},
		{Name: "in which absence clears", State: "masts: [{name: a, height: 2}]", Spec: "masts: [{name: a}]", Want: "masts: [{name: a}]",
			Rules: schema.For(func(t toy.Rules[toy.Mast]) { t.Field("height").ClearedBy(1) })},
		{Name: "an emptied one that has lost no zero goes", State: "engine: {fuel: WOOD}", Spec: "engine: {fuel: null}", Want: "{}"},
	}, check)
}

func TestMaps(t *testing.T) {
	const labels = "labels: {a: x, b: y, auto: z}"
	entry := func(key, value string) func(*toy.Fleet, *toy.Spec) {
		return func(_ *toy.Fleet, s *toy.Spec) { s.Labels = map[string]string{key: value} }
	}
	toy.Each(t, []toy.Row{
		{Name: "merge by key", State: labels, Spec: "labels: {a: null, c: ''}", Want: "labels: {b: y, auto: z, c: ''}"},
		{Name: "the server would put it back", State: labels, Spec: "labels: {auto: null}", Says: "warning labels[auto]: put it back"},
		{Name: "pruned", State: labels, Spec: "labels: {a: x}", Prune: "labels", Want: "labels: {a: x, auto: z}", Says: "why labels[b]: Prune names its map"},
		{Name: "pruned beside a null", State: labels, Spec: "labels: {a: null, c: x}", Prune: "labels", Want: "labels: {c: x, auto: z}", Says: "why labels[b]"},
		{Name: "an empty map is given in full", State: "labels: {a: x}", Spec: "labels: {}", Prune: "labels", Want: "{}", Says: "why labels[a]"},
		{Name: "one of only nulls is not", State: labels, Spec: "labels: {a: null}", Prune: "labels", Want: "labels: {b: y, auto: z}", Says: "warning labels: is not pruned"},
		{Name: "an empty key", Edit: entry("", "x"), Says: "invalid labels"},
		{Name: "a key that is no text", Edit: entry("\xff", "x"), Says: "invalid labels"},
		{Name: "a value that is no text", Edit: entry("a", "\xff"), Says: "invalid labels"},
		{Name: "a null is for one map", State: "labels: {a: x}, notes: {a: x, b: x}", Spec: "labels: {b: x}", Edit: clearing("notes.a"), Want: "labels: {a: x, b: x}, notes: {b: x}"},
		{Name: "several nulls", State: labels, Spec: "labels: {a: null, b: null}", Want: "labels: {auto: z}"},
	}, check)
}

func TestReplacedLists(t *testing.T) {
	const ab, ba = "[{name: a, height: 1}, {name: b}]", "[{name: b}, {name: a, height: 1}]"
	toy.Each(t, []toy.Row{
		{Name: "strings keep their order and repeats", State: "route: [a, b]", Spec: "route: [b, a, b]", Want: "route: [b, a, b]"},
		{Name: "a set is expanded, and has each once", Spec: "flags: [A, both, c]", Want: "flags: [A, b, c]"},
		{Name: "a bad member", Spec: "route: [1s, x, y]", Says: `invalid route: "1s" is no link`,
			Rules: schema.For(func(t toy.Rules[toy.Fleet]) { t.Field("route").Text(schema.Link) })},
		{Name: "reordered", State: "masts: " + ab, Spec: "masts: " + ba, Want: "masts: " + ba},
		{Name: "where order has no meaning", State: "crates: " + ab, Spec: "crates: " + ba},
		{Name: "shortened", State: "crates: " + ab, Spec: "crates: [{name: b}]", Want: "crates: [{name: b}]"},
		{Name: "an empty item", Spec: "masts: [{}]", Want: "masts: [{}]"},
		{Name: "what a Spec cannot say follows the key", State: "masts: [{name: a, height: 1, wood: oak, code: c}]", Spec: "masts: [{name: b}, {name: a}]",
			Want: "masts: [{name: b}, {name: a, wood: oak, code: c}]"},
		{Name: "an error names an item with no key by its place", Spec: "masts: [{name: a}, {height: -1}]", Says: "invalid masts[1].height"},
		{Name: "or whose type has none", Spec: "ships: [{name: a, boats: [{color: RED, marks: [{}, {depth: -1}]}]}]", Says: "invalid ships[a].boats[RED].marks[1].depth"},
	}, check)
}

func TestKeyedLists(t *testing.T) {
	const a, b, pilot = "{name: a, crew: 1}", "{name: b, crew: 2}", "{name: pilot}"
	const ships, twins, boats = "ships: [" + a + ", " + b + ", " + pilot + "]", "ships: [" + a + ", {name: a, crew: 2}, " + b + "]", "ships: [{name: a, boats: [{color: RED}, {color: TAN}]}]"
	const watches, withheld = "watches: [{duty: a, rank: 1}, {duty: a, rank: 2}]", "warning ships: is not pruned"
	toy.Each(t, []toy.Row{
		{Name: "kept items keep their order, and new ones go last", State: ships, Spec: "ships: [{name: d}, {name: b, oars: 1}, {name: c}, {name: a}]",
			Want: "ships: [" + a + ", {name: b, crew: 2, oars: 1}, " + pilot + ", {name: d}, {name: c}]"},
		{Name: "removals", State: ships, Spec: "ships: [{name: a, remove: true}, {name: pilot, remove: true}, {name: c, remove: true}]", Want: "ships: [" + b + "]"},
		{Name: "a removal within what is gone", State: ships, Spec: "ships: [{name: c, boats: [{color: RED, remove: true}]}]"},
		{Name: "within what is there", State: boats, Spec: "ships: [{name: a, boats: [{color: RED, remove: true}]}]", Want: "ships: [{name: a, boats: [{color: TAN}]}]"},
		{Name: "a removal with a bad enum", State: boats, Spec: "ships: [{name: a, boats: [{color: red, remove: true}]}]", Says: "invalid ships[a].boats[red]: capitals"},
		{Name: "a new item with one", State: boats, Spec: "ships: [{name: a, boats: [{color: red}]}]", Says: "invalid ships[a].boats[red].color: capitals"},
		{Name: "no key", State: ships, Spec: "ships: [{name: a}, {crew: 2}]", Says: "invalid ships[1]: needs name"},
		{Name: "an empty list for a key", Spec: "docks: [{fee: 1}]", Says: "invalid docks[0]: needs keys"},
		{Name: "twice", State: ships, Spec: "ships: [{name: a}, {name: a}, {name: c}, {name: c}]", Says: "invalid ships[a]: twice; invalid ships[c]: twice"},
		{Name: "a shared key is unclear", State: twins, Spec: "ships: [{name: a, crew: 3}]", Says: "invalid ships[a]: several items"},
		{Name: "each is repeated only once", State: twins, Spec: "ships: [" + a + ", " + b + ", " + a + "]", Says: "invalid ships[a]: several items"},
		{Name: "a removal takes all that share it", State: "ships: [" + a + ", " + a + ", " + b + ", " + a + "]", Spec: "ships: [{name: a, remove: true}]", Want: "ships: [" + b + "]"},
		{Name: "the hook chooses among them", State: watches, Spec: "watches: [{duty: a, rank: 2, post: p}]", Want: "watches: [{duty: a, rank: 1}, {duty: a, rank: 2, post: p}]"},
		{Name: "or finds one with no key", State: watches, Spec: "watches: [{rank: 1, post: p}]", Want: "watches: [{duty: a, rank: 1, post: p}, {duty: a, rank: 2}]"},
		{Name: "or fails", State: watches, Spec: "watches: [{rank: 100}, {rank: 3}, {rank: 1}, {rank: 1}]", Says: "invalid watches[0]: no such rank; invalid watches[1]: needs duty; invalid watches[3]: twice"},
		{Name: "a new key may be one that was lost", Plain: true, State: "ships: [{name: a, boats: [{color: TAN}, {color: RED, marks: [{text: x}]}]}]", Spec: "ships: [{name: a, boats: [{color: RED, marks: [{text: x, depth: 0}]}]}]",
			Says: "ambiguous ships[a].boats[RED].marks[0].depth"},
		{Name: "a bad piece is named once", Spec: "docks: [{keys: [x]}]", Says: `invalid docks[x]: keys: "x" is no link`,
			Rules: schema.For(func(t toy.Rules[toy.Dock]) { t.Field("keys").Text(schema.Link) })},

		{Name: "pruned", State: ships, Spec: "ships: [{name: b}]", Prune: "ships", Want: "ships: [" + b + ", " + pilot + "]", Says: "why ships[a]: Prune names its list"},
		{Name: "an empty list is given in full", State: ships, Spec: "ships: []", Prune: "ships", Want: "ships: [" + pilot + "]", Says: "why ships[a]; why ships[b]"},
		{Name: "so is one with any item that stays", State: ships, Spec: "ships: [{name: a, remove: true}, " + pilot + "]", Prune: "ships", Want: "ships: [" + pilot + "]", Says: "why ships[b]"},
		{Name: "not one that only removes", State: ships, Spec: "ships: [{name: a, remove: true}]", Prune: "ships", Want: "ships: [" + b + ", " + pilot + "]", Says: withheld},
		{Name: "or only adjusts", State: ships, Spec: "ships: [{name: a, load: 1}]", Prune: "ships", Says: withheld},
		{Name: "or only removes within", State: ships, Spec: "ships: [{name: a, boats: [{color: RED, remove: true}]}]", Prune: "ships", Says: withheld},
		{Name: "Prune does not reach within", State: boats, Spec: "ships: [{name: a, boats: [{color: RED}]}]", Prune: "ships"},
		{Name: "nor above", State: ships, Spec: "ships: [{name: a}]", Prune: "ships.boats"},
		{Name: "a list within", State: boats, Spec: "ships: [{name: a, boats: [{color: RED}]}]", Prune: "ships.boats", Want: "ships: [{name: a, boats: [{color: RED}]}]", Says: "why ships[a].boats[TAN]"},
	}, check)
}
