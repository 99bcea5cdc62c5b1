package report_test

import (
	"testing"

	"github.com/gcpupdate/gcpupdate"
	toy "github.com/gcpupdate/gcpupdate/internal/engine/enginetest"
	"github.com/gcpupdate/gcpupdate/internal/fieldpath"
	"github.com/gcpupdate/gcpupdate/internal/report"
)

type locator func() fieldpath.Path

func (l locator) Path() fieldpath.Path { return l() }

var inShip = locator(func() fieldpath.Path { return fieldpath.Path{}.Field("ships").Item("a") })

func TestPlace(t *testing.T) {
	type place = report.Place
	for _, test := range []struct {
		name string
		say  func(place)
		want string
	}{
		{"paths", func(p place) {
			p.Warnf("", "x")
			p.Field("hull").Item("labels", "k").Warnf("", "x")
			p.Field("hull").Below(fieldpath.Path{}.Field("inner")).Warnf("a.b", "%d", 1)
		}, "warning ships[a]; warning ships[a].hull.labels[k]; warning ships[a].hull.inner.a.b: 1"},
		{"each once", func(p place) {
			p.Refusef("size", "x")
			p.Refusef("size", "y")
			p.Refusef("size", "x")
			p.Warnf("size", "x")
		}, "invalid ships[a].size: x; invalid ships[a].size: y; warning ships[a].size: x"},
		{"a kind", func(p place) { p.RefuseAsf(gcpupdate.ErrImmutable, "size", "x") }, "immutable ships[a].size"},
		{"overruled", func(p place) { p.Refusef("crew.cook", "%d", 1) }, "warning ships[a].crew.cook: overruled: 1"},
		{"not above the path", func(p place) { p.Refusef("", "x") }, "invalid ships[a]"},
		{"and no failure", func(p place) { p.Failf(gcpupdate.ErrUnsafe, "crew", "x") }, "unsafe ships[a].crew"},
	} {
		t.Run(test.name, func(t *testing.T) {
			r := &report.Report{Overrule: []string{"other", "ships.crew"}}
			test.say(r.At(inShip))
			toy.Row{Says: test.want}.CheckSays(t, r)
			toy.Equal(t, r.Errors == nil, r.Err() == nil)
		})
	}
}

func TestFailed(t *testing.T) {
	var r report.Report
	r.At(inShip).Refusef("crew", "x")
	r.At(nil).Warnf("size", "x")
	root, ship := r.At(nil), r.At(inShip)
	toy.Equal(t, []bool{true, true, true}, []bool{root.Failed(""), root.Failed("ships"), ship.Failed("crew")})
	toy.Equal(t, []bool{false, false, false}, []bool{root.Failed("size"), ship.Failed("oars"), ship.Failed("crew.cook")})
}

func TestNoPathIsWorkedOutInSilence(t *testing.T) {
	at := new(report.Report).At(locator(func() fieldpath.Path { panic("asked for") })).Field("a").Item("b", "c")
	toy.Equal(t, false, at.Failed("") || at.Overruled(""))
}
