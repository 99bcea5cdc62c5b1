package validate_test

import (
	"testing"

	"github.com/gcpupdate/gcpupdate/internal/engine/draft"
	toy "github.com/gcpupdate/gcpupdate/internal/engine/enginetest"
	"github.com/gcpupdate/gcpupdate/internal/engine/merge"
	"github.com/gcpupdate/gcpupdate/internal/engine/resolve"
	"github.com/gcpupdate/gcpupdate/internal/engine/validate"
	"github.com/gcpupdate/gcpupdate/internal/engine/zeros"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

func check(t *testing.T, r toy.Row) {
	r.CheckPasses(t, merge.Object, resolve.Resource, validate.Resource)
}

func TestAccess(t *testing.T) {
	toy.Each(t, []toy.Row{
		{Name: "immutable", State: "name: a", Spec: "name: b", Says: "immutable name: create a new resource"},
		{Name: "repeated", State: "name: a", Spec: "name: a, size: 1", Want: "name: a, size: 1"},
		{Name: "each field within", State: "keel: {litres: 1}", Spec: "keel: {litres: 2, grade: g}", Says: "immutable keel.litres; immutable keel.grade"},
		{Name: "cleared", State: "keel: {litres: 1}", Spec: "keel: null", Says: "immutable keel"},
		{Name: "a null on its parent", State: "hull: {paint: x, steel: s, inner: {ribs: 1}}", Spec: "hull: null", Says: "immutable hull.steel; immutable hull.inner.ribs"},
		{Name: "which does not hold it", State: "hull: {paint: x, inner: {coat: c}}", Spec: "hull: null", Want: "{}"},
		{Name: "a null that empties its parent", State: "hull: {steel: s}", Spec: "hull: {steel: null}", Says: "immutable hull.steel"},
		{Name: "a create sets it", Create: true, Spec: "name: a, hull: {steel: s}", Want: "name: a, hull: {steel: s}"},
		{Name: "overruled", State: "name: a", Spec: "name: b", Overrule: "name", Want: "name: b", Says: "warning name: overruled"},
		{Name: "not where no request could carry it", Blocks: true, State: "name: a", Spec: "name: b", Overrule: "name", Says: "immutable name"},
		{Name: "managed", State: "owner: a", Spec: "owner: b", Overrule: "owner", Says: "invalid owner: call setOwner"},
		{Name: "also in a create", Create: true, Spec: "owner: b", Says: "invalid owner"},
		{Name: "a value that was refused is no change", Spec: "hull: {inner: {ribs: -1}}", Says: "invalid hull.inner.ribs: out of range"},
	}, check)
}

func TestAtMost(t *testing.T) {
	toy.Each(t, []toy.Row{
		{Name: "full", Spec: "route: [a, b, c]", Want: "route: [a, b, c]"},
		{Name: "too long", Spec: "route: [a, b, c, d]", Says: "invalid route: at most 3"},
		{Name: "the merged map counts", State: "labels: {a: x, b: x, c: x}", Spec: "labels: {d: x}", Says: "invalid labels"},
		{Name: "unchanged", State: "route: [a, b, c, d]", Spec: "size: 1", Want: "size: 1, route: [a, b, c, d]"},
		{Name: "overruled", Spec: "route: [a, b, c, d]", Overrule: "route", Want: "route: [a, b, c, d]", Says: "warning route: overruled"},
	}, check)
}

func refuseAll[T any]() schema.Table {
	return schema.For(func(t toy.Rules[T]) { t.Check(func(o schema.Object[toy.Fleet, T]) { o.Refusef("", "no") }) })
}

func TestCheck(t *testing.T) {
	const ships = "ships: [{name: a, crew: 1}, {name: b}]"
	toy.Each(t, []toy.Row{
		{Name: "only what changed", State: ships, Spec: "ships: [{name: a}, {name: b, crew: 1}]", Says: "invalid ships[b]"},
		{Name: "from the leaves up", Spec: "ships: [{name: a, engine: {gears: 1}}]", Says: "invalid ships[a].engine; invalid ships[a]"},
		{Name: "or is revisited", State: ships, Spec: "mode: ROW", Says: "invalid ships[a]; invalid ships[b]"},
		{Name: "not what is removed", State: ships, Spec: "mode: ROW, ships: [{name: a, remove: true}]", Says: "invalid ships[b]"},
		{Name: "nor what is only opened", Plain: true, State: "engine: {fuel: PEAT}", Spec: "engine: {trim: 0}", Says: "warning engine.trim"},
	}, func(t *testing.T, r toy.Row) {
		r.Rules = toy.Both(refuseAll[toy.Ship](), refuseAll[toy.Engine]())
		check(t, r)
	})
}

func TestKnown(t *testing.T) {
	const peat, raft = "engine: {fuel: PEAT}", "{name: a, rig: RAFT}"
	toy.Each(t, []toy.Row{
		{Name: "a list that is not sent", State: "ships: [" + raft + "]", Spec: "size: 1"},
		{Name: "one that is", State: "ships: [" + raft + "]", Spec: "ships: [{name: b}]", Says: "ambiguous ships[a].berth"},
		{Name: "a block that is patched", State: peat, Spec: "engine: {gears: 1}"},
		{Name: "one that goes whole", Blocks: true, State: peat, Spec: "engine: {gears: 1}", Says: "warning engine.trim: sent back as absent; warning engine.slack"},
		{Name: "one that goes away", Blocks: true, State: peat, Spec: "engine: null"},
		{Name: "beside the change in a top block", Blocks: true, State: "deck: {" + peat + "}", Spec: "deck: {name: n}"},
		{Name: "the change in a top block", Blocks: true, State: "deck: {" + peat + "}", Spec: "deck: {engine: {trim: 1}}", Says: "warning deck.engine.slack"},
		{Name: "a block that a patch removes", State: peat, Spec: "engine: null"},
	}, func(t *testing.T, r toy.Row) {
		r.Plain = true
		_, said := r.Draft(merge.Object, resolve.Resource, func(d *draft.Object) { validate.Known(d, zeros.Finder{Context: d.Context}) })
		r.CheckSays(t, said)
	})
}
