package match_test

import (
	"testing"

	toy "github.com/gcpupdate/gcpupdate/internal/engine/enginetest"
	"github.com/gcpupdate/gcpupdate/internal/engine/match"
	"github.com/gcpupdate/gcpupdate/internal/engine/merge"
	"github.com/gcpupdate/gcpupdate/internal/engine/resolve"
	"github.com/gcpupdate/gcpupdate/internal/engine/state"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

const same, assumed, doubtful, different = "same", "assumed", "doubtful", "different"

// check also holds the verdict against the passes that write: it is Same exactly when they neither write nor say anything.
func check(t *testing.T, r toy.Row) {
	verdict := match.Object(r.View())
	toy.Equal(t, r.Want, []string{same, assumed, doubtful, different}[verdict])
	d, said := r.Draft(merge.Object, resolve.Resource)
	if idle := !d.IsChanged() && said.Errors == nil && said.Warnings == nil; idle != (verdict == state.Same) {
		t.Errorf("the merge disagrees: changed is %v, and it says %v %v", d.IsChanged(), said.Errors, said.Warnings)
	}
}

func TestScalars(t *testing.T) {
	toy.Each(t, []toy.Row{
		{Name: "not named", State: "motto: a", Want: same},
		{Name: "equal", State: "motto: a, size: 5, armed: true", Spec: "motto: a, size: 5, armed: true", Want: same},
		{Name: "another string", State: "motto: a", Spec: "motto: b", Want: different},
		{Name: "another number", State: "size: 5", Spec: "size: 6", Want: different},
		{Name: "another flag", State: "armed: true", Spec: "armed: false", Want: different},
		{Name: "a value for an absent field", Spec: "motto: a", Want: different},
		{Name: "a harmless zero", Spec: "motto: ''", Want: same},
		{Name: "a float32's longer spelling", State: "speed: 0.10000000149", Spec: "speed: 0.1", Want: same},
		{Name: "another float", State: "speed: 0.2", Spec: "speed: 0.1", Want: different},
		{Name: "a link's forms", State: "port: 'https://www.googleapis.com/compute/v1/projects/p/global/ports/a'", Spec: "port: global/ports/a", Want: same},
		{Name: "a duration's spellings", State: "pause: 90.0s", Spec: "pause: 090s", Want: same},
		{Name: "a value that meets the Spec's", State: "version: 1.2.3", Spec: "version: '1.2'", Want: same},
		{Name: "a default", Spec: "speed: 1, mode: SAIL", Want: same},
		{Name: "a zero that is not the default", Spec: "speed: 0", Want: different},
		{Name: "which whole blocks cannot tell from it", Blocks: true, Spec: "speed: 0", Want: same},
		{Name: "a default by another field", State: "engine: {fuel: GAS}", Spec: "engine: {vents: 4}", Want: same},
		{Name: "and none otherwise", Spec: "engine: {vents: 4}", Want: different},
		{Name: "an absence that meets", State: "engine: {fuel: GAS}", Spec: "engine: {note: GAS}", Want: same},
		{Name: "one that does not", State: "engine: {fuel: GAS}", Spec: "engine: {note: x}", Want: different},
		{Name: "an unspecified enum", Spec: "mode: MODE_UNSPECIFIED", Want: same},
		{Name: "is a null", State: "mode: SAIL", Spec: "mode: MODE_UNSPECIFIED", Want: same},
		{Name: "write only", State: "radio: {on: true}", Spec: "radio: {token: t}", Want: same},
		{Name: "create only", State: "seed: a", Spec: "seed: b", Want: same},
		{Name: "a null for create only", State: "seed: a", Spec: "seed: null", Want: same},
		{Name: "a zero that differs from absence", State: "engine: {gears: 1}", Spec: "engine: {spare: 0}", Want: different},
		{Name: "and is there", State: "engine: {spare: 0}", Spec: "engine: {spare: 0}", Want: same},
		{Name: "a value and a null", State: "motto: a", Spec: "motto: a", Edit: func(_ *toy.Fleet, s *toy.Spec) { s.Clear = []string{"motto"} }, Want: different},
		{Name: "a zero yields to a block", Spec: "speed: 0, hull: {}", Want: same,
			Rules: schema.For(func(t toy.Rules[toy.Fleet]) { t.Field("speed").Yields(); t.OneOf("speed", "hull") })},
		{Name: "not to another either/or", Spec: "speed: 0, hull: {}", Want: different,
			Rules: schema.For(func(t toy.Rules[toy.Fleet]) { t.Field("speed").Yields(); t.OneOf("motto", "hull") })},
	}, check)
}

func TestNulls(t *testing.T) {
	toy.Each(t, []toy.Row{
		{Name: "absent", Spec: "motto: null, route: null, engine: null, labels: null, ships: null, beacon: null", Want: same},
		{Name: "there", State: "motto: a", Spec: "motto: null", Want: different},
		{Name: "a harmless zero", State: "motto: ''", Spec: "motto: null", Want: same},
		{Name: "a zero that differs", State: "engine: {spare: 0}", Spec: "engine: {spare: null}", Want: different},
		{Name: "a zero that is harmless here", State: "ships: [{name: a, rig: STEAM, berth: 0}]", Spec: "ships: [{name: a, berth: null}]", Want: same},
		{Name: "a default", State: "speed: 1", Spec: "speed: null", Want: same},
		{Name: "what the server fills in", State: "size: 10", Spec: "size: null", Want: same},
		{Name: "what it does not", State: "size: 11", Spec: "size: null", Want: different},
		{Name: "cleared by a value", State: "armed: true", Spec: "armed: null", Want: same},
		{Name: "that it lacks", Spec: "armed: null", Want: different},
		{Name: "a block of defaults", State: "engine: {fuel: COAL, boost: 3, tank: {}}", Spec: "engine: null", Want: same},
		{Name: "a block with more", State: "engine: {boost: 3, tank: {litres: 1}}", Spec: "engine: null", Want: different},
		{Name: "an empty block that is distinct", State: "beacon: {}", Spec: "beacon: null", Want: different},
		{Name: "which whole blocks cannot remove", Blocks: true, State: "beacon: {}", Spec: "beacon: null", Want: same},
		{Name: "an atomic default", State: "timeout: {seconds: '15'}", Spec: "timeout: null", Want: same},
		{Name: "another atomic value", State: "timeout: {seconds: '16'}", Spec: "timeout: null", Want: different},
		{Name: "cleared by member", State: "radio: {on: false}", Spec: "radio: null", Want: same},
		{Name: "with a member left", State: "radio: {on: false, band: FM}", Spec: "radio: null", Want: different},
		{Name: "a managed member stays", State: "hull: {surveyor: s}", Spec: "hull: null", Want: same},
		{Name: "an arranged field", State: "watches: [{duty: a, rank: 1}]", Spec: "watches: [{duty: a, rank: null}]", Want: same},
		{Name: "what is filled in needs no clearing value", State: "size: 10", Spec: "size: null", Want: same,
			Rules: schema.For(func(t toy.Rules[toy.Fleet]) { t.Field("size").ClearedBy(5) })},
		{Name: "an empty list is a null", State: "route: [a]", Spec: "route: []", Want: same,
			Rules: schema.For(func(t toy.Rules[toy.Fleet]) { t.Field("route").Filled() })},
		{Name: "a distinct block within a whole block", Blocks: true, State: "hull: {inner: {}}", Spec: "hull: {inner: null}", Want: different,
			Rules: schema.For(func(t toy.Rules[toy.Inner]) { t.Shape(schema.Distinct) })},
	}, check)
}

func TestLostZeros(t *testing.T) {
	minorHeight := schema.For(func(t toy.Rules[toy.Mast]) { t.Field("height").Zero(schema.LostMinor) })
	const wood, peat, boat = "engine: {fuel: WOOD}", "engine: {fuel: PEAT}", "ships: [{name: a, boats: [{color: RED, marks: [{text: x}]}]}]"
	toy.Each(t, []toy.Row{
		{Name: "not named", Plain: true, State: wood, Spec: wood, Want: same},
		{Name: "a zero", Plain: true, State: wood, Spec: "engine: {spare: 0}", Want: doubtful},
		{Name: "a default", Plain: true, State: wood, Spec: "engine: {governor: true}", Want: doubtful},
		{Name: "a null", Plain: true, State: wood, Spec: "engine: {spare: null}", Want: doubtful},
		{Name: "a value", Plain: true, State: wood, Spec: "engine: {spare: 1}", Want: different},
		{Name: "a minor zero", Plain: true, State: peat, Spec: "engine: {trim: 0}", Want: assumed},
		{Name: "a minor default", Plain: true, State: peat, Spec: "engine: {slack: 5}", Want: same},
		{Name: "a minor null", Plain: true, State: peat, Spec: "engine: {trim: null}", Want: assumed},
		{Name: "the worst counts", Plain: true, State: wood, Spec: "engine: {spare: 0, gears: 0}, hull: {}", Want: doubtful},
		{Name: "one that is inferred", Plain: true, State: "ships: [{name: a, rig: CARGO}]", Spec: "ships: [{name: a, load: 0}]", Want: same},
		{Name: "in an item", Plain: true, State: "ships: [{name: a, rig: RAFT}, {name: b}]", Spec: "ships: [{name: a, berth: 0}, {name: b}]", Want: doubtful},
		{Name: "in a key that a removal may mean", Plain: true, State: boat, Spec: "ships: [{name: a, boats: [{color: RED, marks: [{text: x, depth: 0}], remove: true}]}]", Want: doubtful},
		{Name: "which an exact state settles", State: boat, Spec: "ships: [{name: a, boats: [{color: RED, marks: [{text: x, depth: 0}], remove: true}]}]", Want: same},
		{Name: "a minor one that an item leaves out", Plain: true, State: "masts: [{name: a}]", Spec: "masts: [{name: a}]", Want: same, Rules: minorHeight},
		{Name: "or names, in another order", Plain: true, State: "crates: [{name: a}, {name: b}]", Spec: "crates: [{name: b, height: 0}, {name: a}]", Want: assumed, Rules: minorHeight},
		{Name: "a minor one in a block that is cleared by member", Plain: true, State: "radio: {on: false}", Spec: "radio: null", Want: same,
			Rules: schema.For(func(t toy.Rules[toy.Radio]) { t.Field("squelch").Zero(schema.LostMinor) })},
	}, check)
}

func TestBlocksAndMaps(t *testing.T) {
	const labels = "labels: {a: x, b: y, auto: z}"
	toy.Each(t, []toy.Row{
		{Name: "a part of a block", State: "hull: {paint: red, steel: s}", Spec: "hull: {paint: red}", Want: same},
		{Name: "an empty plain block", Spec: "hull: {}", Want: same},
		{Name: "an empty distinct block", Spec: "beacon: {}", Want: different},
		{Name: "that is there", State: "beacon: {range: 1}", Spec: "beacon: {}", Want: same},
		{Name: "a part of an atomic block", State: "timeout: {seconds: '1', nanos: 5}", Spec: "timeout: {seconds: 1}", Want: different},
		{Name: "an atomic default", Spec: "timeout: {seconds: 15}", Want: same},
		{Name: "some entries", State: labels, Spec: "labels: {a: x}", Want: same},
		{Name: "another value", State: labels, Spec: "labels: {a: y}", Want: different},
		{Name: "a new empty entry", State: labels, Spec: "labels: {c: ''}", Want: different},
		{Name: "a removal", State: labels, Spec: "labels: {a: null}", Want: different},
		{Name: "of what is gone", State: labels, Spec: "labels: {c: null}", Want: same},
		{Name: "of the server's own", State: labels, Spec: "labels: {auto: null}", Want: different},
		{Name: "pruned", State: labels, Spec: "labels: {a: x}", Prune: "labels", Want: different},
		{Name: "but for the server's own", State: labels, Spec: "labels: {a: x, b: y}", Prune: "labels", Want: same},
		{Name: "only where the Spec has the map", State: labels, Spec: "motto: null", Prune: "labels", Want: same},
	}, check)
}

func TestLists(t *testing.T) {
	const ab, ba = "[{name: a, height: 1}, {name: b}]", "[{name: b}, {name: a, height: 1}]"
	toy.Each(t, []toy.Row{
		{Name: "strings", State: "route: [a, b]", Spec: "route: [a, b]", Want: same},
		{Name: "in another order", State: "route: [a, b]", Spec: "route: [b, a]", Want: different},
		{Name: "fewer", State: "route: [a, b]", Spec: "route: [a]", Want: different},
		{Name: "none", State: "route: [a]", Spec: "route: []", Want: different},
		{Name: "a set's order, spelling and repeats", State: "flags: [a, b, a]", Spec: "flags: [B, a, b, b]", Want: same},
		{Name: "a name for several", State: "flags: [b, a]", Spec: "flags: [both]", Want: same},
		{Name: "a member of the server's", State: "flags: [a, auto]", Spec: "flags: [a]", Want: same},
		{Name: "a member too many", State: "flags: [a, b]", Spec: "flags: [a]", Want: different},
		{Name: "a member too few", State: "flags: [a, a]", Spec: "flags: [a, b]", Want: different},
		{Name: "objects", State: "masts: " + ab, Spec: "masts: " + ab, Want: same},
		{Name: "objects in another order", State: "masts: " + ab, Spec: "masts: " + ba, Want: different},
		{Name: "which has no meaning", State: "crates: " + ab, Spec: "crates: " + ba, Want: same},
		{Name: "and with a change", State: "crates: " + ab, Spec: "crates: [{name: b}, {name: a}]", Want: different},
		{Name: "and with a stranger", State: "crates: " + ab, Spec: "crates: [{name: b}, {name: c}]", Want: different},
		{Name: "fewer objects", State: "masts: " + ab, Spec: "masts: [{name: a, height: 1}]", Want: different},
		{Name: "an item is given whole", State: "masts: " + ab, Spec: "masts: [{name: a}, {name: b}]", Want: different},
		{Name: "but for its secrets and newer fields", State: "masts: [{name: a, code: c, wood: oak}]", Spec: "masts: [{name: a}]", Want: same},
	}, check)
}

func TestKeyedLists(t *testing.T) {
	const ships, docks = "ships: [{name: a, crew: 1}, {name: b, crew: 2}, {name: pilot}]", "docks: [{keys: [a, b], fee: 1}, {keys: [c], fee: 2}]"
	const twins, stale = "ships: [{name: a, crew: 1}, {name: a, crew: 2}]", "ships: [{name: a, rig: STEAM, sails: 1}]"
	toy.Each(t, []toy.Row{
		{Name: "empty", State: ships, Spec: "ships: []", Want: same},
		{Name: "null", State: ships, Spec: "ships: null", Want: different},
		{Name: "backwards", State: ships, Spec: "ships: [{name: pilot}, {name: b, crew: 2}, {name: a}]", Want: same},
		{Name: "a changed item", State: ships, Spec: "ships: [{name: a}, {name: b, crew: 1}]", Want: different},
		{Name: "a new item", State: ships, Spec: "ships: [{name: c}]", Want: different},
		{Name: "no key", State: ships, Spec: "ships: [{crew: 1}]", Want: different},
		{Name: "an item twice", State: ships, Spec: "ships: [{name: a}, {name: a}]", Want: different},
		{Name: "twice on the way back", State: ships, Spec: "ships: [{name: b}, {name: a}, {name: b}]", Want: different},
		{Name: "a removal", State: ships, Spec: "ships: [{name: a, remove: true}]", Want: different},
		{Name: "of what is gone", State: ships, Spec: "ships: [{name: c, remove: true}]", Want: same},
		{Name: "within what is gone", State: ships, Spec: "ships: [{name: c, boats: [{color: RED, remove: true}]}]", Want: same},
		{Name: "pruned", State: ships, Spec: "ships: [{name: a}]", Prune: "ships", Want: different},
		{Name: "but for the server's own", State: ships, Spec: "ships: [{name: b}, {name: a}]", Prune: "ships", Want: same},
		{Name: "one of two with a key", State: twins, Spec: "ships: [{name: a, crew: 2}, {name: a, crew: 1}]", Want: same},
		{Name: "neither of the two", State: twins, Spec: "ships: [{name: a, crew: 3}]", Want: different},
		{Name: "a key's list left out", State: "ships: [{name: a, boats: [{color: RED, tags: [x]}]}]", Spec: "ships: [{name: a, boats: [{color: RED}]}]", Want: different},
		{Name: "where it is empty", State: "ships: [{name: a, boats: [{color: RED}]}]", Spec: "ships: [{name: a, boats: [{color: RED}]}]", Want: same},
		{Name: "pieces repeated", State: docks, Spec: docks, Want: same},
		{Name: "repeated with a change", State: docks, Spec: "docks: [{keys: [a, b], fee: 2}, {keys: [c], fee: 2}]", Want: different},
		{Name: "one piece", State: docks, Spec: "docks: [{keys: [b], fee: 1}]", Want: same},
		{Name: "the first pieces, pruned", State: docks, Spec: "docks: [{keys: [a, b], fee: 1}]", Prune: "docks", Want: different},
		{Name: "found by the list's hook", State: "watches: [{duty: a, rank: 1}]", Spec: "watches: [{rank: 1}]", Want: same},
		{Name: "the hook has something to say", State: "watches: [{duty: b, rank: 0}, {duty: a, rank: 1, post: none}]", Spec: "watches: [{duty: a}]", Want: different},
		{Name: "not of an item unnamed", State: "watches: [{duty: a, rank: 1, post: none}, {duty: b, rank: 2}]", Spec: "watches: [{duty: b}]", Want: same},
		{Name: "nor once it finds another", State: "watches: [{duty: a, rank: 1, post: none}, {duty: relief, rank: 2}]", Spec: "watches: [{duty: a}]", Want: same},
		{Name: "which a removal is not", State: "watches: [{duty: a, rank: 1, post: none}]", Spec: "watches: [{duty: a}, {duty: relief, remove: true}]", Want: different},
		{Name: "a zero that yields", State: "ships: [{name: a, anchor: x}]", Spec: "ships: [{name: a, anchor: x, berth: 0}]", Want: same},
		{Name: "a stale value", State: stale, Spec: "ships: [{name: a}]", Want: same},
		{Name: "whose cause the Spec names", State: stale, Spec: "ships: [{name: a, rig: STEAM}]", Want: different},
		{Name: "a forbidden value that the server took", State: "engine: {fuel: OIL, stokers: 3}", Spec: "engine: {fuel: OIL}", Want: same},
		{Name: "a stale rule with no value", State: "ships: [{name: a, rig: STEAM}]", Spec: "ships: [{name: a, rig: STEAM}]", Want: same},
		{Name: "twice, beside the one before", State: ships, Spec: "ships: [{name: b}, {name: pilot}, {name: a}, {name: b}]", Want: different},
		{Name: "pieces repeated as a removal", State: docks, Spec: "docks: [{keys: [a, b], remove: true}, {keys: [c]}]", Want: different},
		{Name: "half a key", State: ships, Spec: "ships: [{name: a}]", Want: different,
			Rules: schema.For(func(t toy.Rules[toy.Ship]) { t.Field("anchor").Key() })},
	}, check)
}

func TestNilItemsDiffer(t *testing.T) {
	for _, list := range []string{"ships", "masts", "crates"} {
		toy.Equal(t, state.Different, match.Object(toy.Row{State: list + ": [null]", Spec: list + ": [{name: a}]"}.View()))
	}
}
