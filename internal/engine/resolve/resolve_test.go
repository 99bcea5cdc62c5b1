package resolve_test

import (
	"testing"

	toy "github.com/gcpupdate/gcpupdate/internal/engine/enginetest"
	"github.com/gcpupdate/gcpupdate/internal/engine/merge"
	"github.com/gcpupdate/gcpupdate/internal/engine/resolve"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

func check(t *testing.T, r toy.Row) { r.CheckPasses(t, merge.Object, resolve.Resource) }

func ship(members string) string { return "ships: [{name: a, " + members + "}]" }

func TestForbidden(t *testing.T) {
	const oil, stoked, both = "engine: {fuel: OIL}", "engine: {stokers: 3}", "engine: {fuel: OIL, stokers: 3}"
	const dropped, refused = "why engine.stokers: fuel is OIL", "invalid engine.stokers: fuel is OIL: remove it"
	twoCauses := schema.For(func(t toy.Rules[toy.Engine]) {
		onGas := schema.When("on GAS", func(_ *toy.Fleet, e *toy.Engine) bool { return e.Fuel == "GAS" })
		t.Field("muffled").Forbidden(onGas, "fuel", "slack", "gears")
		t.Field("boost").Forbidden(onGas, "fuel")
		t.Field("gears").Filled(1)
	})
	toy.Each(t, []toy.Row{
		{Name: "allowed", State: stoked, Spec: "engine: {fuel: GAS}", Want: "engine: {fuel: GAS, stokers: 3}"},
		{Name: "an inherited value is dropped", State: stoked, Spec: oil, Want: oil, Says: dropped},
		{Name: "so is one repeated beside its cause", State: stoked, Spec: both, Want: oil, Says: dropped},
		{Name: "which is then ignored", State: oil, Spec: both, Says: "warning engine.stokers: is ignored, since fuel is OIL"},
		{Name: "until the object changes", State: oil, Spec: "engine: {fuel: OIL, stokers: 3, gears: 1}", Says: refused},
		{Name: "a new value is refused", State: oil, Spec: stoked, Says: refused},
		{Name: "also beside its cause", Spec: both, Says: refused},
		{Name: "a default is ignored", Spec: "engine: {fuel: OIL, stokers: 2}", Want: oil, Says: "warning engine.stokers: is ignored"},
		{Name: "a zero is dropped in silence", State: stoked, Spec: "engine: {fuel: OIL, stokers: 0}", Want: oil, Says: dropped},
		{Name: "what the server took stays", State: both, Spec: "engine: {gears: 1}", Want: "engine: {fuel: OIL, stokers: 3, gears: 1}"},
		{Name: "overruled", State: oil, Spec: stoked, Overrule: "engine.stokers", Want: both, Says: "warning engine.stokers: overruled: fuel is OIL"},
		{Name: "which keeps no inherited value", State: stoked, Spec: oil, Overrule: "engine", Want: oil, Says: dropped},
		{Name: "in a block within", State: "engine: {tank: {litres: 1, grade: g}}", Spec: oil, Want: "engine: {fuel: OIL, tank: {grade: g}}", Says: "why engine.tank.litres: fuel is OIL"},
		{Name: "which goes if that was all", State: "engine: {tank: {litres: 1}}", Spec: oil, Want: oil, Says: "why engine.tank: fuel is OIL"},
		{Name: "a new value within", State: oil, Spec: "engine: {tank: {litres: 1}}", Says: "invalid engine.tank.litres"},
		{Name: "a cause in part inherited", Rules: twoCauses, State: "engine: {fuel: GAS, slack: 1}", Spec: "engine: {fuel: GAS, muffled: true}", Says: "invalid engine.muffled"},
		{Name: "but only as a default", Rules: twoCauses, State: "engine: {fuel: GAS, slack: 5}", Spec: "engine: {fuel: GAS, muffled: true}", Says: "warning engine.muffled"},
		{Name: "a change of the resource revisits its items", State: "ships: [{name: a, oars: 4}, {name: b, oars: 2}, {name: c, oars: 4}]", Spec: "mode: TOW, ships: [{name: c, remove: true}]",
			Want: "mode: TOW, ships: [{name: a}, {name: b, oars: 2}]", Says: "why ships[a].oars: mode is TOW"},
		{Name: "which may not repeat the value", State: ship("oars: 4"), Spec: "mode: TOW, " + ship("oars: 4"), Says: "invalid ships[a].oars"},
		{Name: "another change does not", State: "mode: TOW, " + ship("oars: 4"), Spec: "size: 1", Want: "size: 1, mode: TOW, " + ship("oars: 4")},
		{Name: "and its blocks", State: "hull: {paint: x, steel: s}", Spec: "mode: TOW", Want: "mode: TOW, hull: {steel: s}", Says: "why hull.paint: towed",
			Rules: schema.For(func(t toy.Rules[toy.Hull]) {
				t.Revisit("mode")
				t.Field("paint").Forbidden(schema.When("towed", func(f *toy.Fleet, _ *toy.Hull) bool { return f.Mode == "TOW" }))
			})},
		{Name: "what the server filled in is inherited", Rules: twoCauses, State: "engine: {fuel: GAS, gears: 1}", Spec: "engine: {fuel: GAS, muffled: true}", Says: "invalid engine.muffled"},
		{Name: "and is no default to ignore", Rules: twoCauses, Spec: "engine: {fuel: GAS, boost: 3}", Says: "invalid engine.boost"},
		{Name: "an ignored value leaves no block behind", State: oil, Spec: "engine: {fuel: OIL, tank: {litres: 1}}", Says: "warning engine.tank.litres: is ignored"},
	}, check)
}

func TestStale(t *testing.T) {
	stale, why := ship("rig: STEAM, sails: 1"), "why ships[a].sails: rig is STEAM"
	toy.Each(t, []toy.Row{
		{Name: "its list is not sent", State: stale, Spec: "size: 1, " + ship(""), Want: "size: 1, " + stale},
		{Name: "its item changes", State: stale, Spec: ship("crew: 1"), Want: ship("rig: STEAM, crew: 1"), Says: why},
		{Name: "its item is re-sent", State: stale, Spec: "ships: [{name: b}]", Want: "ships: [{name: a, rig: STEAM}, {name: b}]", Says: why},
		{Name: "its item is removed", State: stale, Spec: ship("remove: true"), Want: "{}"},
		{Name: "the Spec names its cause", State: stale, Spec: ship("rig: STEAM"), Want: ship("rig: STEAM"), Says: why},
		{Name: "a forbidden value is re-sent", State: "mode: TOW, " + ship("oars: 4"), Spec: "ships: [{name: b}]", Want: "mode: TOW, ships: [{name: a, oars: 4}, {name: b}]"},
		{Name: "its item is revisited", State: stale, Spec: "mode: ROW", Want: "mode: ROW, " + ship("rig: STEAM"), Says: why},
		{Name: "its item is only in doubt", Plain: true, State: ship("rig: STEAM, sails: 1, engine: {fuel: PEAT}"), Spec: ship("engine: {trim: 0}"), Says: "warning ships[a].engine.trim"},
	}, check)
}

func TestEitherOr(t *testing.T) {
	blocks := schema.For(func(t toy.Rules[toy.Fleet]) { t.OneOf("motto", "engine", "beacon", "vault") })
	toy.Each(t, []toy.Row{
		{Name: "one side displaces all of the other", State: ship("anchor: x, chain: 0"), Spec: ship("berth: 1"), Want: ship("berth: 1"),
			Says: "why ships[a].anchor: berth takes its place; why ships[a].chain"},
		{Name: "by any of its fields", State: ship("berth: 1"), Spec: ship("chain: 1"), Want: ship("chain: 1"), Says: "why ships[a].berth: chain takes"},
		{Name: "a side keeps its own", State: ship("anchor: x"), Spec: ship("chain: 1"), Want: ship("anchor: x, chain: 1")},
		{Name: "both sides", Spec: ship("berth: 1, anchor: x"), Says: "invalid ships[a].anchor: beside berth"},
		{Name: "even if one is repeated", State: ship("berth: 1"), Spec: ship("berth: 1, anchor: x"), Says: "invalid ships[a].anchor"},
		{Name: "a zero yields", State: ship("berth: 1"), Spec: ship("berth: 0, anchor: x"), Want: ship("anchor: x"), Says: "why ships[a].berth"},
		{Name: "alone it chooses", State: ship("anchor: x"), Spec: ship("berth: 0"), Want: ship("berth: 0"), Says: "why ships[a].anchor"},
		{Name: "a harmless zero does not", State: ship("berth: 1, anchor: x"), Spec: ship("anchor: ''"), Want: ship("berth: 1, anchor: ''")},
		{Name: "neither side changes", State: ship("berth: 1, anchor: x"), Spec: ship("berth: 1, crew: 1"), Want: ship("berth: 1, anchor: x, crew: 1")},
		{Name: "a block", Rules: blocks, State: "motto: a", Spec: "engine: {gears: 1}", Want: "engine: {gears: 1}", Says: "why motto"},
		{Name: "an empty one that is distinct", Rules: blocks, State: "motto: a", Spec: "beacon: {}", Want: "beacon: {}", Says: "why motto"},
		{Name: "one that stays only for a lost zero", Rules: blocks, Plain: true, State: "engine: {fuel: PEAT}", Spec: "motto: a, engine: {fuel: null}", Want: "motto: a", Says: "why engine"},
		{Name: "one that has a newer field", Rules: blocks, State: "vault: {lining: tin}", Spec: "motto: a, vault: {}", Says: "invalid vault"},
	}, check)
}

func TestZerosAndDefaults(t *testing.T) {
	const defaults = "fuel: COAL, muffled: false, tank: {litres: 0}"
	toy.Each(t, []toy.Row{
		{Name: "alone they are no change", Spec: "engine: {" + defaults + "}"},
		{Name: "beside one they are spelled out", Spec: "engine: {gears: 1, " + defaults + "}", Want: "engine: {gears: 1, " + defaults + "}"},
		{Name: "not at the top", Spec: "size: 1, speed: 1", Want: "size: 1"},
		{Name: "except by a create", Create: true, Spec: "speed: 1, hull: {inner: {ribs: 0}}", Want: "speed: 1, hull: {inner: {ribs: 0}}"},
		{Name: "not an immutable field", Spec: "hull: {inner: {coat: c, ribs: 0}}", Want: "hull: {inner: {coat: c}}"},
		{Name: "nor within one", Spec: "keel: {grade: g, litres: 0}", Want: "keel: {grade: g}"},
		{Name: "nor an empty string", Spec: "vault: {litres: 1, grade: ''}, engine: {gears: 1, fuel: FUEL_UNSPECIFIED}", Want: "vault: {litres: 1}, engine: {gears: 1}"},
		{Name: "nor a zero out of range", Spec: "engine: {vents: 1, gears: 0}", Want: "engine: {vents: 1}"},
		{Name: "an error if the server fills it in", Spec: "engine: {vents: 1, boost: 0}", Says: "invalid engine.boost"},
		{Name: "nor a zero that means null", Blocks: true, Spec: "engine: {vents: 1, boost: 0}", Want: "engine: {vents: 1}"},
		{Name: "a write-only secret goes along", State: "radio: {on: true}", Spec: "radio: {band: FM, token: t}", Want: "radio: {on: true, band: FM, token: t}"},
		{Name: "a zero that is always sent", Spec: "radio: {band: FM}", Want: "radio: {band: FM, on: false}"},
		{Name: "one that is only inferred is not", Spec: ship("rig: CARGO"), Want: ship("rig: CARGO")},
		{Name: "nor one whose judge says no", Spec: "vault: {grade: g}", Want: "vault: {grade: g}",
			Rules: schema.For(func(t toy.Rules[toy.Tank]) { t.Field("litres").SentAsZero(schema.Lost) })},
		{Name: "an empty list is not spelled out", Spec: ship("masts: []"), Want: ship("")},
		{Name: "an overruled zero is", Spec: "engine: {vents: 1, boost: 0}", Overrule: "engine", Want: "engine: {vents: 1, boost: 0}", Says: "warning engine.boost"},
	}, check)
}

func TestDoubts(t *testing.T) {
	const wood, peat = "engine: {fuel: WOOD}", "engine: {fuel: PEAT}"
	toy.Each(t, []toy.Row{
		{Name: "a zero", State: wood, Spec: "engine: {spare: 0}", Says: "ambiguous engine.spare"},
		{Name: "a null", State: wood, Spec: "engine: {spare: null}", Says: "ambiguous engine.spare"},
		{Name: "a minor zero", State: peat, Spec: "engine: {trim: 0}", Says: "warning engine.trim: taken to be zero"},
		{Name: "a minor null", State: peat, Spec: "engine: {trim: null}", Says: "warning engine.trim: taken to be absent"},
		{Name: "another field is sent", State: wood, Spec: "size: 1, engine: {spare: 0}", Says: "ambiguous engine.spare"},
		{Name: "its block is sent anyway", State: wood, Spec: "engine: {spare: 0, gears: 1}", Want: "engine: {fuel: WOOD, spare: 0, gears: 1}"},
		{Name: "or its list", State: ship("rig: RAFT"), Spec: "ships: [{name: a, berth: 0}, {name: b}]", Want: "ships: [{name: a, rig: RAFT, berth: 0}, {name: b}]"},
		{Name: "a block's neighbour in a top block", State: "deck: {" + wood + "}", Spec: "deck: {name: n, engine: {spare: 0}}", Says: "ambiguous deck.engine.spare"},
		{Name: "a field of a top block", State: "deck: {name: a}", Spec: "deck: {name: b, open: false}", Says: "ambiguous deck.open",
			Rules: schema.For(func(t toy.Rules[toy.Deck]) { t.Field("open").Zero(schema.Lost) })},
		{Name: "in a parent that is cleared by member", State: "radio: {on: true, band: AM}", Spec: "radio: null", Want: "radio: {on: false}"},
		{Name: "which has nothing else to clear", State: "radio: {on: false}", Spec: "radio: null", Says: "ambiguous radio.squelch",
			Rules: schema.For(func(t toy.Rules[toy.Radio]) { t.Field("squelch").Zero(schema.Lost) })},
	}, func(t *testing.T, r toy.Row) {
		r.Plain = true
		check(t, r)
	})
}

func TestListHooks(t *testing.T) {
	const watches, docks = "watches: [{duty: a, rank: 9}, {duty: b, rank: 1, post: none}]", "docks: [{keys: [a, b], fee: 1}, {keys: [c], fee: 2}]"
	toy.Each(t, []toy.Row{
		{Name: "arranged", State: watches, Spec: "watches: [{duty: d, rank: 5}, {duty: c}]",
			Want: "watches: [{duty: b, rank: 1, post: none}, {duty: d, rank: 5}, {duty: a, rank: 9}, {duty: c, rank: 51}]"},
		{Name: "only if the list changes", State: watches, Spec: "size: 1, watches: [{duty: a}]", Want: "size: 1, " + watches},
		{Name: "unsafe", State: watches, Spec: "watches: [{duty: b}]", Says: "unsafe watches[b].post"},
		{Name: "and allowed", AllowUnsafe: true, State: watches, Spec: "watches: [{duty: b}]"},
		{Name: "a removed item is not found", State: "watches: [{duty: relief, rank: 1}]", Spec: "watches: [{duty: b, post: none}, {duty: relief, remove: true}]", Says: "unsafe watches[b].post"},
		{Name: "a new item is", Spec: "watches: [{duty: b, post: none}, {duty: relief}]", Want: "watches: [{duty: b, post: none, rank: 50}, {duty: relief, rank: 51}]"},
		{Name: "a faulty list is not arranged", State: watches, Spec: "watches: [{duty: b}, {post: p}]", Says: "invalid watches[1]"},
		{Name: "all pieces change", State: docks, Spec: "docks: [{keys: [b, a], fee: 3}]", Want: "docks: [{keys: [a, b], fee: 3}, {keys: [c], fee: 2}]"},
		{Name: "one piece changes", State: docks, Spec: "docks: [{keys: [b], fee: 3}]", Want: "docks: [{keys: [a], fee: 1}, {keys: [c], fee: 2}, {keys: [b], fee: 3}]"},
		{Name: "pieces come", State: docks, Spec: "docks: [{keys: [d, e], fee: 3}]", Want: "docks: [{keys: [a, b], fee: 1}, {keys: [c], fee: 2}, {keys: [d, e], fee: 3}]"},
		{Name: "pieces go", State: docks, Spec: "docks: [{keys: [b]}]", Prune: "docks", Want: "docks: [{keys: [b], fee: 1}]", Says: "why docks[a,b].keys[a]: Prune; why docks[c]: Prune"},
		{Name: "no piece changes", State: docks, Spec: "size: 1, docks: [{keys: [b]}]", Want: "size: 1, " + docks},
	}, check)
}

func TestComplete(t *testing.T) {
	toy.Each(t, []toy.Row{
		{Name: "changed", State: "ships: [{name: a}, {name: b}]", Spec: ship("oars: 1"), Want: "ships: [{name: a, oars: 1, crew: 7}, {name: b}]", Says: "why ships[a].crew: manned"},
		{Name: "revisited", State: ship(""), Spec: "mode: ROW", Want: "mode: ROW, " + ship("crew: 7"), Says: "why ships[a].crew"},
		{Name: "neither", Plain: true, State: ship("engine: {fuel: PEAT}"), Spec: ship("engine: {trim: 0}"), Says: "warning ships[a].engine.trim"},
		{Name: "a block that is absent", Spec: "mode: ROW", Want: "mode: ROW"},
	}, func(t *testing.T, r toy.Row) {
		r.Rules = toy.Both(schema.For(func(t toy.Rules[toy.Ship]) {
			t.Complete(func(o schema.Editor[toy.Fleet, toy.Ship]) { o.Put("crew", 7, "manned") })
		}), schema.For(func(t toy.Rules[toy.Hull]) {
			t.Revisit("mode")
			t.Complete(func(o schema.Editor[toy.Fleet, toy.Hull]) { o.Put("paint", "x", "") })
		}))
		check(t, r)
	})
}
