package draft_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/gcpupdate/gcpupdate/internal/engine/draft"
	toy "github.com/gcpupdate/gcpupdate/internal/engine/enginetest"
	"github.com/gcpupdate/gcpupdate/internal/engine/merge"
	"github.com/gcpupdate/gcpupdate/internal/engine/resolve"
	"github.com/gcpupdate/gcpupdate/internal/engine/validate"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

func ship(members string) string { return "ships: [{name: a, " + members + "}]" }

func TestWhatIsUnchangedIsShared(t *testing.T) {
	d, _ := toy.Row{State: "hull: {paint: x}, masts: [{name: m}], ships: [{name: a}, {name: b}]", Spec: "hull: {paint: x}, ships: [{name: a}, {name: b, crew: 1}]"}.Draft(merge.Object)
	was, now := d.RootWas.(*toy.Fleet), d.RootNow.(*toy.Fleet)
	toy.Equal(t, []bool{true, true, true, false}, []bool{was.Hull == now.Hull, &was.Masts[0] == &now.Masts[0], was.Ships[0] == now.Ships[0], was.Ships[1] == now.Ships[1]})
}

func TestEdits(t *testing.T) {
	type edits = schema.Edits
	for _, test := range []struct {
		toy.Row
		edit func(edits)
	}{
		{toy.Row{Name: "put", Want: "hull: {inner: {ribs: 2}}", Says: "why hull.inner.ribs: so"}, func(e edits) { e.Put("hull.inner.ribs", 2, "so") }},
		{toy.Row{Name: "put what is there", State: "hull: {paint: x}"}, func(e edits) { e.Put("hull.paint", "x", "so") }},
		{toy.Row{Name: "put a zero", Want: "size: 0"}, func(e edits) { e.Put("size", 0, "") }},
		{toy.Row{Name: "a reason stays", Want: "size: 2", Says: "why size: so"}, func(e edits) { e.Put("size", 1, "so"); e.Put("size", 2, "") }},
		{toy.Row{Name: "put into a dropped block", State: "hull: {paint: x, steel: s}", Spec: "hull: null", Want: "hull: {paint: x}"}, func(e edits) { e.Put("hull.paint", "x", "") }},
		{toy.Row{Name: "drop a zero", State: "size: 0", Want: "{}", Says: "why size: so"}, func(e edits) { e.Drop("size", "so") }},
		{toy.Row{Name: "drop what is absent"}, func(e edits) { e.Drop("hull.paint", "so"); e.Drop("beacon.range", "so"); e.Drop("route", "so") }},
		{toy.Row{Name: "drop what has a draft", State: "hull: {paint: x}, " + ship(""), Spec: "hull: {paint: y}, " + ship("crew: 1"), Want: "{}", Says: "why ships; why hull"},
			func(e edits) { e.Drop("hull", "so"); e.Drop("ships", "so") }},
		{toy.Row{Name: "revert", State: "size: 0, route: [a], hull: {paint: x}", Spec: "size: 1, motto: a, route: [b], hull: {paint: y}"},
			func(e edits) { e.Revert("size"); e.Revert("motto"); e.Revert("route"); e.Revert("hull.paint") }},
	} {
		t.Run(test.Name, func(t *testing.T) {
			test.CheckPasses(t, merge.Object, func(d *draft.Object) { test.edit(d.ForHook()) }, resolve.Resource)
		})
	}
}

func TestResendTakesOnlyWhatIsThere(t *testing.T) {
	d, _ := toy.Row{State: "size: 1, speed: 1"}.Draft(func(d *draft.Object) { d.ForHook().Resend("size"); d.ForHook().Resend("motto") })
	isResent := func(name string) bool { return d.IsResent(d.Type.Member(name)) }
	toy.Equal(t, []bool{true, false, false, false}, []bool{isResent("size"), isResent("motto"), isResent("speed"), d.IsChanged()})
}

func TestFacts(t *testing.T) {
	toy.Each(t, []toy.Row{
		{Name: "new", Spec: ship("crew: 1"), Want: "new changed named has; 0>1"},
		{Name: "creating", Create: true, Spec: ship("oars: 1"), Want: "creating new ; 0>0"},
		{Name: "inherited", Create: true, State: ship(""), Spec: ship("oars: 1"), Want: "creating ; 0>0"},
		{Name: "repeated", State: ship("crew: 1"), Spec: ship("crew: 1, oars: 1"), Want: "named has; 1>1"},
		{Name: "a harmless zero", State: ship("crew: 1"), Spec: ship("crew: 0"), Want: "changed named ; 1>0"},
		{Name: "within a block", State: ship(""), Spec: ship("engine: {gears: 1}"), Want: "changed named has; 0>0"},
		{Name: "beside it", State: ship("engine: {gears: 1}"), Spec: ship("engine: {vents: 1}"), Want: "has; 0>0"},
		{Name: "adjusted", State: ship(""), Spec: ship("load: 0"), Want: "adjusted ; 0>0"},
		{Name: "revisited", State: ship(""), Spec: "mode: ROW", Want: "revisited ; 0>0ROW"},
	}, func(t *testing.T, r toy.Row) {
		var got string
		say := func(fact bool, word string) {
			if fact {
				got += word
			}
		}
		r.Rules = schema.For(func(rules toy.Rules[toy.Ship]) {
			rules.Check(func(o schema.Object[toy.Fleet, toy.Ship]) {
				say(o.Creating(), "creating ")
				say(o.IsNew(), "new ")
				say(o.Revisited(), "revisited ")
				say(o.OnlyAdjusted(), "adjusted ")
				say(o.Changed("crew", "engine.gears"), "changed ")
				say(o.Named("crew", "engine.gears"), "named ")
				say(o.Has("crew", "berth", "engine.gears"), "has")
				got += fmt.Sprintf("; %d>%d%s", o.Was().Crew, o.Now().Crew, o.Root().Mode)
				toy.Equal(t, "p", o.Base().Project)
			})
		})
		r.Draft(merge.Object, resolve.Resource, validate.Resource)
		toy.Equal(t, r.Want, got)
	})
}

func TestRequire(t *testing.T) {
	toy.Each(t, []toy.Row{
		{Name: "given", Spec: ship("crew: 1, sails: 1")},
		{Name: "missing", Spec: ship(""), Says: "invalid ships[a].crew: is required; invalid ships[a].oars: or else sails"},
		{Name: "missing before", State: ship(""), Spec: ship("chain: 1")},
		{Name: "taken away", State: ship("crew: 1"), Spec: ship("crew: null"), Says: "invalid ships[a].crew"},
		{Name: "it has had its error", Spec: ship("crew: -1, oars: 1"), Says: "invalid ships[a].crew: out of range"},
	}, func(t *testing.T, r toy.Row) {
		r.Rules = schema.For(func(t toy.Rules[toy.Ship]) {
			t.Check(func(o schema.Object[toy.Fleet, toy.Ship]) { o.Require("crew"); o.Require("oars", "sails") })
		})
		_, said := r.Draft(merge.Object, validate.Resource)
		r.CheckSays(t, said)
		for _, e := range said.Errors {
			toy.Equal(t, e.Path == "ships[a].oars", strings.Contains(e.Detail, "or else"))
		}
	})
}

func TestForgetSpec(t *testing.T) {
	d, _ := toy.Row{Spec: ship("")}.Draft(merge.Object, (*draft.Object).ForgetSpec)
	for _, spec := range []reflect.Value{d.Want.Spec, d.Lists[0].Items[0].Spec} {
		toy.Equal(t, false, spec.IsValid())
	}
}
