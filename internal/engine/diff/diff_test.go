package diff_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/gcpupdate/gcpupdate/internal/engine/diff"
	toy "github.com/gcpupdate/gcpupdate/internal/engine/enginetest"
	"github.com/gcpupdate/gcpupdate/internal/engine/merge"
	"github.com/gcpupdate/gcpupdate/internal/engine/resolve"
)

func TestObject(t *testing.T) {
	toy.Each(t, []toy.Row{
		{Name: "none", State: "motto: a", Spec: "motto: a"},
		{Name: "scalars", State: "motto: a, size: 1", Spec: "motto: null, size: 2, speed: 0", Want: "remove motto a>; change size 1>2; add speed >0"},
		{Name: "in a block", State: "hull: {paint: x}", Spec: "hull: {paint: y, inner: {coat: c}}", Want: "change hull.paint x>y; add hull.inner.coat >c"},
		{Name: "a block goes whole", State: "hull: {paint: x}", Spec: "hull: {paint: null}", Want: "remove hull {paint:x}>"},
		{Name: "a distinct one comes whole", Spec: "beacon: {}", Want: "add beacon >{}"},
		{Name: "and changes by field", State: "beacon: {}", Spec: "beacon: {range: 1}", Want: "add beacon.range >1"},
		{Name: "an atomic one is one value", State: "timeout: {nanos: 1}", Spec: "timeout: {nanos: 2}", Want: "change timeout {nanos:1}>{nanos:2}"},
		{Name: "so is a list with no key", State: "route: [a], masts: [{name: a}]", Spec: "route: [b], masts: [{name: b}]", Want: "change route [a]>[b]; change masts [{name:a}]>[{name:b}]"},
		{Name: "entries by key", State: "labels: {d: x, b: x, a: x}", Spec: "labels: {d: y, c: '', a: null}", Want: "remove labels[a] x>; add labels[c] >; change labels[d] x>y"},
		{Name: "items, the new ones last", State: "ships: [{name: a}, {name: b}, {name: c}]", Spec: "ships: [{name: d}, {name: c, crew: 1}, {name: a, remove: true}, {name: e, remove: true}]",
			Want: "remove ships[a] {name:a}>; add ships[c].crew >1; add ships[d] >{name:d}"},
		{Name: "a move", State: "watches: [{duty: a, rank: 0}]", Spec: "watches: [{duty: a, rank: 2}]", Want: "move watches[a] 0>2"},
		{Name: "a split", State: "docks: [{keys: [a, b]}]", Spec: "docks: [{keys: [b], fee: 1}]", Want: "remove docks[a,b].keys[b] b>; add docks[b] >{fee:1,keys:[b]}"},
		{Name: "no split", State: "docks: [{keys: [a, b]}]", Spec: "docks: [{keys: [a, b], fee: 1}]", Want: "add docks[a,b].fee >1"},
		{Name: "secrets", State: "radio: {on: true, token: a}", Spec: "radio: {token: b, pins: [p]}", Want: "change radio.token (secret)>(secret); add radio.pins >(secret)"},
		{Name: "secrets within values", State: "ships: [{name: a, code: s}]", Spec: "ships: [{name: a, remove: true}, {name: b, code: s}], masts: [{code: s}]",
			Want: "remove ships[a] {code:(secret),name:a}>; add ships[b] >{code:(secret),name:b}; add masts >[{code:(secret)}]"},
		{Name: "a lost zero that is cleared has nothing to show", Plain: true, State: "engine: {fuel: WOOD}", Spec: "engine: {spare: null, gears: 1}", Want: "add engine.gears >1"},
		{Name: "a number that JSON cannot hold", Edit: func(f *toy.Fleet, _ *toy.Spec) { f.Speed = math.Inf(1) }, Spec: "speed: 2", Want: "change speed null>2"},
	}, func(t *testing.T, r toy.Row) {
		d, _ := r.Draft(merge.Object, resolve.Resource)
		var got []string
		for _, c := range diff.Object(d) {
			got = append(got, fmt.Sprintf("%s %s %s>%s", c.Action, c.Change.Path, c.Old, c.New))
			toy.Equal(t, c.Change.Path, c.Path.String())
		}
		toy.Equal(t, r.Want, strings.ReplaceAll(strings.Join(got, "; "), `"`, ""))
	})
}

func TestFieldKeepsTheQuotesOfANumber(t *testing.T) {
	d, _ := toy.Row{Spec: "timeout: {seconds: 2, nanos: 1}"}.Draft(merge.Object)
	timeout := d.Children[0]
	changes := diff.Field(timeout, timeout.Type.Member("seconds"))
	toy.Equal(t, `1 seconds "2"`, fmt.Sprintf("%d %s %s", len(changes), changes[0].Path, changes[0].New))
}

func TestPaths(t *testing.T) {
	toy.Each(t, []toy.Row{
		{Name: "none", State: "motto: a", Spec: "motto: a"},
		{Name: "into blocks", Spec: "motto: a, hull: {paint: x, inner: {coat: c}}", Want: "motto hull.paint hull.inner.coat"},
		{Name: "what stands whole", Spec: "labels: {a: x}, ships: [{name: a}], beacon: {}, timeout: {nanos: 1}", Want: "labels ships beacon timeout"},
		{Name: "a block that goes", State: "hull: {paint: x}", Spec: "hull: {paint: null}", Want: "hull"},
	}, func(t *testing.T, r toy.Row) {
		d, _ := r.Draft(merge.Object)
		toy.Equal(t, r.Want, strings.Join(diff.Paths(d), " "))
	})
}
