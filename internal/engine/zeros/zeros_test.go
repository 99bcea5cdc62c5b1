package zeros_test

import (
	"testing"

	toy "github.com/gcpupdate/gcpupdate/internal/engine/enginetest"
	"github.com/gcpupdate/gcpupdate/internal/engine/zeros"
	"github.com/gcpupdate/gcpupdate/internal/report"
)

func TestRestore(t *testing.T) {
	const wood = "engine: {fuel: WOOD}"
	for _, test := range []struct {
		toy.Row
		lost bool
	}{
		{toy.Row{Name: "inferred", Plain: true, State: "radio: {}, ships: [{rig: CARGO}, {rig: STEAM}]", Want: "radio: {on: false}, ships: [{rig: CARGO, load: 0}, {rig: STEAM}]"}, false},
		{toy.Row{Name: "lost", Plain: true, State: wood + ", radio: {}", Want: wood + ", radio: {on: false}"}, true},
		{toy.Row{Name: "lost and minor", Plain: true, State: "engine: {fuel: PEAT}", Want: "engine: {fuel: PEAT}"}, true},
		{toy.Row{Name: "a value is not lost", Plain: true, State: "ships: [{rig: RAFT, berth: 1}]", Want: "ships: [{rig: RAFT, berth: 1}]"}, false},
		{toy.Row{Name: "an exact state has lost none", State: wood, Want: wood}, false},
		{toy.Row{Name: "a caller's own list does not make it exact", Plain: true, State: wood, Want: "engine: {fuel: WOOD, spare: 0}",
			Edit: func(f *toy.Fleet, _ *toy.Spec) { f.Engine.ForceSendFields = []string{"Spare"} }}, true},
		{toy.Row{Name: "a nil item", State: "ships: [{name: a, masts: [null]}]", Want: "ships: [{name: a, masts: [null]}]", Says: "invalid ships[a].masts: nil"}, false},
	} {
		t.Run(test.Name, func(t *testing.T) {
			v, _ := test.View()
			var said report.Report
			toy.Equal(t, test.lost, zeros.Restore(v.Context, v.Type, v.Now.Addr(), said.At(nil)))
			toy.CheckDoc(t, test.Want, v.RootWas)
			test.CheckSays(t, &said)
		})
	}
}

func TestFinder(t *testing.T) {
	const lost = "ships: [{name: a, rig: RAFT}, {name: b, engine: {fuel: PEAT, slack: 1}}]"
	for strict, says := range map[bool]string{
		false: "ambiguous ships[a].berth: fieldmask.Unmarshal; warning ships[b].engine.trim: may be zero",
		true:  "ambiguous ships[a].berth; ambiguous ships[b].engine.trim",
	} {
		for _, r := range []toy.Row{{State: lost}, {State: lost, Plain: true, Says: says}} {
			v, _ := r.View()
			var said report.Report
			zeros.Finder{Context: v.Context, Strict: strict}.At(said.At(nil)).Object(v.Type, v.Now)
			r.CheckSays(t, &said)
		}
	}
}
