package ledger_test

import (
	"reflect"
	"testing"

	"github.com/gcpupdate/gcpupdate/internal/engine"
	toy "github.com/gcpupdate/gcpupdate/internal/engine/enginetest"
	"github.com/gcpupdate/gcpupdate/internal/engine/ledger"
)

func claimOf(applied, before string) ledger.Claim {
	return ledger.Claim{Applied: reflect.ValueOf(toy.Parse(applied)).Elem(), Before: reflect.ValueOf(toy.Parse(before)).Elem()}
}

// checkClaim takes the two Specs of a claim as members of one document.
func checkClaim(t *testing.T, want string, c ledger.Claim) {
	t.Helper()
	doc := map[string]any{}
	for name, spec := range map[string]reflect.Value{"applied": c.Applied, "before": c.Before} {
		if spec.IsValid() {
			doc[name] = spec.Interface()
		}
	}
	toy.CheckDoc(t, "{"+want+"}", doc)
}

func TestOwned(t *testing.T) {
	toy.Each(t, []toy.Row{
		{Name: "only what changes", State: "motto: a, size: 1", Spec: "motto: a, size: 2, port: global/ports/p", Want: "applied: {size: 2, port: global/ports/p}, before: {size: 1}"},
		{Name: "a null", State: "route: [a]", Spec: "route: null, motto: null", Want: "applied: {clear: [route]}, before: {route: [a]}"},
		{Name: "entries", State: "labels: {a: x, b: x, c: x}", Spec: "labels: {a: null, b: y, c: x, d: y}",
			Want: "applied: {labels: {b: y, d: y}, clear: [labels.a]}, before: {labels: {a: x, b: x}}"},
		{Name: "what a rule drops", State: "engine: {stokers: 3}", Spec: "engine: {fuel: OIL}", Want: "applied: {engine: {fuel: OIL}}, before: {engine: {stokers: 3}}"},
		{Name: "a block that is made", Spec: "beacon: {}", Want: "applied: {beacon: {}}"},
		{Name: "and one that is edited", State: "beacon: {}", Spec: "beacon: {range: 1}", Want: "applied: {beacon: {range: 1}}, before: {beacon: {}}"},
		{Name: "items, in the Spec's order", State: "ships: [{name: a, crew: 1}, {name: b}]", Spec: "ships: [{name: c}, {name: b}, {name: a, crew: 2}]",
			Want: "applied: {ships: [{name: c}, {name: a, crew: 2}]}, before: {ships: [{remove: true}, {crew: 1}]}"},
		{Name: "a piece knows a sibling", State: "docks: [{keys: [a, b]}]", Spec: "docks: [{keys: [a], fee: 1}]", Want: "applied: {docks: [{keys: [a], fee: 1}]}, before: {docks: [{keys: [a, b]}]}"},
		{Name: "not what is removed", State: "ships: [{name: a}]", Spec: "ships: [{name: a, remove: true}]"},
		{Name: "or pruned", State: "labels: {a: x}", Spec: "labels: {}", Prune: "labels"},
		{Name: "no secret", State: "masts: [{name: a, code: s}]", Spec: "masts: [{name: b, code: t}], radio: {pins: [t]}",
			Want: "applied: {masts: [{name: b}]}, before: {masts: [{name: a, held: {code: null}}]}"},
		{Name: "a lost zero", Plain: true, State: "engine: {fuel: PEAT}", Spec: "engine: {trim: 1}", Want: "applied: {engine: {trim: 1}}, before: {engine: {held: {trim: null}}}"},
		{Name: "LastApplied made what it describes", State: "ships: [{name: a}, {name: b, crew: 1, oars: 1}]", Last: "ships: [{name: a}, {name: b, crew: 1}]", Spec: "ships: [{name: a}, {name: b, crew: 1}]",
			Want: "applied: {ships: [{name: a}, {name: b, crew: 1}]}, before: {ships: [{remove: true}, {}]}"},
	}, func(t *testing.T, r toy.Row) {
		in := r.Input()
		in.KeepsRecord = true
		c, _ := engine.Run(r.Schema(), in).Owned(engine.Stage{})
		checkClaim(t, r.Want, c)
	})
}

func TestUndoing(t *testing.T) {
	toy.Each(t, []toy.Row{
		{Name: "all that differs", State: "size: 1, labels: {a: x}", Spec: "size: 2, labels: {}", Prune: "labels", Want: "applied: {size: 2}, before: {size: 1, labels: {a: x}}"},
		{Name: "a removed item, behind the one that it followed", State: "ships: [{name: a}, {name: b}, {name: c, crew: 1}]", Spec: "ships: [{name: c, remove: true}]",
			Want: "applied: {ships: [{name: b}, {name: c, remove: true}]}, before: {ships: [{}, {name: c, crew: 1}]}"},
		{Name: "the name of a secret", Spec: "radio: {pins: [t]}", Want: "applied: {radio: {on: false}}, before: {radio: {held: {pins: null}}}"},
	}, func(t *testing.T, r toy.Row) {
		c, _ := engine.Run(r.Schema(), r.Input()).Undoing(engine.Stage{})
		checkClaim(t, r.Want, c)
	})
}

func TestIdle(t *testing.T) {
	const applied = "motto: a, route: null, labels: {a: x}, hull: {paint: x}, docks: [{keys: [a]}, {keys: [c]}], ships: [{name: a, boats: [{color: RED}]}, {name: z}]"
	const before = "docks: [{remove: true}, {remove: true}], ships: [{boats: [{remove: true}]}, {load: 1}]"
	for _, test := range []struct {
		name, spec string
		want       bool
	}{
		{"other values, and more", "motto: b, size: 1, route: null, labels: {a: y, b: y}, hull: {paint: y}, docks: [{keys: [a, b, c]}], ships: [{name: b}, {name: a, boats: [{color: RED}]}]", true},
		{"a field less", "route: null, labels: {a: x}, hull: {paint: x}, docks: [{keys: [a, c]}], ships: [{name: a, boats: [{color: RED}]}]", false},
		{"a null less", "motto: a, labels: {a: x}, hull: {paint: x}, docks: [{keys: [a, c]}], ships: [{name: a, boats: [{color: RED}]}]", false},
		{"an entry less", "motto: a, route: null, labels: {}, hull: {paint: x}, docks: [{keys: [a, c]}], ships: [{name: a, boats: [{color: RED}]}]", false},
		{"a piece less", "motto: a, route: null, labels: {a: x}, hull: {paint: x}, docks: [{keys: [a]}], ships: [{name: a, boats: [{color: RED}]}]", false},
		{"a longer key", "motto: a, route: null, labels: {a: x}, hull: {paint: x}, docks: [{keys: [a, c]}], ships: [{name: a, boats: [{color: RED, tags: [x]}]}]", false},
	} {
		t.Run(test.name, func(t *testing.T) {
			v, want := toy.Row{Spec: test.spec}.View()
			c := claimOf(applied, before)
			idle := func(claims ...ledger.Claim) bool { return ledger.Claims(claims).Idle(v.Type, want.Spec) }
			toy.Equal(t, []bool{test.want, test.want, false}, []bool{idle(c), idle(c.Indexed(v.Type)), idle(c, c)})
		})
	}
}
