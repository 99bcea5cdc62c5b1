package state_test

import (
	"reflect"
	"testing"

	toy "github.com/gcpupdate/gcpupdate/internal/engine/enginetest"
	"github.com/gcpupdate/gcpupdate/internal/engine/state"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// Equality of fields is tested through package match, which has no other job.

func TestPresence(t *testing.T) {
	for _, test := range []struct {
		name, state, field string
		plain              bool
		want               schema.Presence
	}{
		{"a value", "speed: 2", "speed", false, schema.Present},
		{"a zero that was read", "speed: 0", "speed", false, schema.Present},
		{"no rule", "", "motto", false, schema.Harmless},
		{"a default", "", "speed", false, schema.Absent},
		{"a default of an enum", "", "mode", false, schema.Harmless},
		{"a zero that differs", "engine: {fuel: WOOD}", "engine.spare", false, schema.Absent},
		{"and is lost", "engine: {fuel: WOOD}", "engine.spare", true, schema.Unknown},
		{"a zero that is always sent", "radio: {}", "radio.on", true, schema.Present},
		{"of a block that is absent", "", "radio.on", true, schema.Harmless},
	} {
		t.Run(test.name, func(t *testing.T) {
			v, _ := toy.Row{State: test.state, Plain: test.plain}.View()
			path := v.Type.Path(test.field)
			toy.Equal(t, test.want, new(v.Holder(path)).Presence(path.Last()))
		})
	}
}

func TestPresenceAfterAnEdit(t *testing.T) {
	raft := toy.Ship{Rig: "RAFT"}
	for _, test := range []struct {
		name    string
		was     *toy.Ship
		now     toy.Ship
		cleared bool
		want    schema.Presence
	}{
		{"still lost", &raft, toy.Ship{}, false, schema.Unknown},
		{"no longer of any meaning", &raft, toy.Ship{Rig: "STEAM"}, false, schema.Negligible},
		{"cleared", &raft, raft, true, schema.Absent},
		{"a value was removed", &toy.Ship{Rig: "RAFT", Berth: 1}, raft, false, schema.Absent},
		{"it was not lost", &toy.Ship{}, raft, false, schema.Absent},
		{"new", nil, raft, false, schema.Absent},
		{"new and harmless", nil, toy.Ship{Rig: "STEAM"}, false, schema.Harmless},
	} {
		t.Run(test.name, func(t *testing.T) {
			root, _ := toy.Row{}.View()
			v := root.View(root.Type.Member("ships").Elem, reflect.ValueOf(&test.now))
			berth := v.Type.Member("berth")
			if v.Edit = (&state.Edit{Was: reflect.ValueOf(test.was).Elem()}); test.cleared {
				v.Edit.Cleared = []*schema.Field{berth}
			}
			toy.Equal(t, test.want, v.Presence(berth))
		})
	}
}

func TestKeys(t *testing.T) {
	for _, test := range []struct {
		name, state, spec string
		equal             bool
	}{
		{"other fields do not count", "color: RED, seats: 1", "color: RED, seats: 2", true},
		{"strings", "color: RED", "color: TAN", false},
		{"where one ends", "tags: [ab, c]", "tags: [a, bc]", false},
		{"order", "tags: [a, b], marks: [{text: a}, {text: b}]", "tags: [b, a], marks: [{text: b}, {text: a}]", true},
		{"an empty list", "", "tags: []", true},
		{"an empty item", "", "marks: [{}]", false},
		{"which field", "marks: [{text: a}]", "marks: [{tank: {grade: a}}]", false},
		{"numbers", "marks: [{depth: 1}]", "marks: [{depth: 2}]", false},
		{"floats", "marks: [{scale: 2}]", "marks: [{scale: 3}]", false},
		{"a float32's spellings", "marks: [{scale: 0.10000000149}]", "marks: [{scale: 0.1}]", true},
		{"flags", "marks: [{lit: true}]", "marks: [{}]", false},
		{"a default and a harmless zero", "marks: [{}]", "marks: [{scale: 1, lit: false}]", true},
		{"a zero that differs", "marks: [{}]", "marks: [{depth: 0}]", false},
		{"and is there", "marks: [{depth: 0}]", "marks: [{depth: 0}]", true},
		{"blocks", "marks: [{tank: {litres: 1}}]", "marks: [{tank: {litres: 2}}]", false},
		{"spellings", "tags: [A]", "tags: [a]", true},
	} {
		t.Run(test.name, func(t *testing.T) {
			v, w := toy.Row{
				State: "ships: [{boats: [{" + test.state + "}]}]", Spec: "ships: [{boats: [{" + test.spec + "}]}]",
				Rules: schema.For(func(t toy.Rules[toy.Boat]) { t.Field("tags").Text(schema.Folded) }),
			}.View()
			boat, keyer := v.Type.Path("ships.boats").Last().Elem, state.Keyer{Context: v.Context}
			key := func(of any) string { return string(keyer.Key(boat, boat.Key, reflect.ValueOf(of).Elem())) }
			toy.Equal(t, test.equal, key(v.RootWas.(*toy.Fleet).Ships[0].Boats[0]) == key(&w.Spec.Interface().(toy.Spec).Ships[0].Boats[0]))
		})
	}
}

func TestKeyIgnoresAZeroThatYields(t *testing.T) {
	v, w := toy.Row{State: "ships: [{anchor: x}]", Spec: "ships: [{anchor: x, berth: 0}]"}.View()
	ships, keyer := v.Type.Member("ships"), state.Keyer{Context: v.Context}
	key := func(item reflect.Value) string { return string(keyer.Key(ships.Elem, ships.Elem.Fields, item)) }
	toy.Equal(t, key(v.Value(ships).Index(0).Elem()), key(ships.Given(w.Spec).Index(0)))
}

func TestPair(t *testing.T) {
	for _, test := range []struct {
		name, old, items string
		want             []int
	}{
		{"equal before alike", "{name: a, height: 1}, {name: a, height: 2}", "{name: a, height: 3}, {name: a, height: 1}", []int{1, 0}},
		{"each once", "{name: a}, {name: a}, {name: b}", "{name: a}, {name: a}, {name: a}", []int{0, 1, -1}},
		{"an equal one keeps its pair", "{name: a}, {name: a, height: 1}", "{name: a}", []int{0}},
		{"past a nil item", "null, {name: a}", "{name: b}, {name: a}", []int{-1, 1}},
	} {
		t.Run(test.name, func(t *testing.T) {
			v, w := toy.Row{State: "masts: [" + test.old + "]", Spec: "masts: [" + test.items + "]"}.View()
			masts := v.Type.Member("masts")
			toy.Equal(t, test.want, v.Pair(masts.Elem, masts.Given(w.Spec), v.Value(masts)))
		})
	}
}

func TestSelectionHoldsSeveralPaths(t *testing.T) {
	v, w := toy.Row{Spec: "ships: [], labels: {}, docks: []"}.View()
	for _, path := range []string{"ships.boats", "labels", "ships", "ships.masts"} {
		w.Prune = w.Prune.With(v.Type.Path(path))
	}
	for name, want := range map[string]state.Fate{"ships": state.Pruned, "labels": state.Pruned, "docks": state.Stay} {
		toy.Equal(t, want, v.Unnamed(w, v.Type.Member(name)))
	}
}
