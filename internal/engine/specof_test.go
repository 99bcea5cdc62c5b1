package engine_test

import (
	"strings"
	"testing"

	"github.com/gcpupdate/gcpupdate/internal/engine"
	toy "github.com/gcpupdate/gcpupdate/internal/engine/enginetest"
	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/schema"
	"github.com/gcpupdate/gcpupdate/internal/specdoc"
)

// Want is the Spec as it is marshalled, and Prune stands in for the paths of the mask.
func TestSpecOf(t *testing.T) {
	const all = "motto: a, size: 0, mode: TOW, route: [a], labels: {a: x}, hull: {inner: {}}, ships: [{name: a, crew: 0}]"
	const someZeros = "stokers: 2, vents: 0, muffled: false, note: ''"
	toy.Each(t, []toy.Row{
		{Name: "each kind", State: all, Want: all},
		{Name: "no output and no newer field", State: "selfLink: s, vault: {lining: tin}", Want: "vault: {}"},
		{Name: "an empty list that is not nil", Plain: true, State: "route: [], ships: [], labels: {}", Want: "route: [], ships: [], labels: {}"},
		{Name: "nulls", State: "size: 1, labels: {b: x}", Want: "size: 1, labels: {b: x}, clear: [hull, labels.a, motto]",
			Edit: func(f *toy.Fleet, _ *toy.Spec) { f.NullFields = []string{"Motto", "Hull", "Labels.a", "Size"} }},
		{Name: "an empty enum that is sent", State: "mode: ''", Want: "clear: [mode]"},
		{Name: "a flag that is left out", State: "radio: {}, engine: {}", Want: "radio: {}, engine: {}"},
		{Name: "is false in a whole block", Blocks: true, State: "radio: {}, engine: {}, deck: {}", Want: "radio: {on: false}, engine: {muffled: false}, deck: {}"},
		{Name: "a nil item", State: ship("masts: [null]"), Says: "invalid ships[a].masts"},

		{Name: "zeros in a masked block", Plain: true, State: "hull: {inner: {}}, vault: {}", Prune: "hull", Want: "hull: {paint: '', inner: {coat: ''}}, vault: {}"},
		{Name: "a path in any case", State: "hull: {inner: {}}", Prune: "Hull.inner", Want: "hull: {inner: {coat: ''}}"},
		{Name: "paths of no block", State: "hull: {}, " + ship(""), Prune: "ships hull.paint vault", Want: "hull: {}, " + ship("")},
		{Name: "no secrets, and no nulls", State: "radio: {}", Prune: "radio", Want: "radio: {on: false, clear: [band]}",
			Edit: func(f *toy.Fleet, _ *toy.Spec) { f.Radio.NullFields = []string{"Band"} }},
		{Name: "no spellings", State: "vault: {}", Prune: "vault", Want: "vault: {litres: 0}",
			Rules: schema.For(func(t toy.Rules[toy.Tank]) { t.Field("grade").Text(schema.Folded) })},
		{Name: "nor a text that is checked", State: "vault: {}", Prune: "vault", Want: "vault: {litres: 0}",
			Rules: schema.For(func(t toy.Rules[toy.Tank]) {
				t.Field("grade").Text(schema.Text{Write: func(_ link.Base, s string) (string, error) { return s, nil }})
			})},
		{Name: "no zero out of range, or beside a default", State: "engine: {stokers: 2}", Prune: "engine", Want: "engine: {" + someZeros + "}"},
		{Name: "a minor one, unless it has a default", Plain: true, State: "engine: {fuel: PEAT, stokers: 2}", Prune: "engine", Want: "engine: {fuel: PEAT, trim: 0, " + someZeros + "}"},
		{Name: "an unknown one", Plain: true, State: "deck: {engine: {fuel: WOOD, spare: 1}}", Prune: "deck", Says: "ambiguous deck.engine.governor: ForceSendFields"},
	}, func(t *testing.T, r toy.Row) {
		spec, err := engine.SpecOf(r.Schema(), r.Input().Current, strings.Fields(r.Prune))
		if r.CheckSays(t, said(err)); err == nil {
			toy.Equal(t, string(toy.JSON(r.Want)), string(toy.JSON(string(toy.Must(specdoc.Marshal(spec))))))
		}
	})
}
