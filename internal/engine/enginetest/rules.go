package enginetest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// Rules are those of a T within a fleet.
type Rules[T any] = schema.Rules[Fleet, T]

// Schema returns the toy's schema, with any rules that a test adds.
func Schema(style schema.Style, more ...schema.Table) *schema.Schema {
	tables := []schema.Table{
		schema.For(fleetRules), schema.For(shipRules), schema.For(engineRules), schema.For(dockRules), schema.For(watchRules),
		schema.For(func(t Rules[Boat]) {
			t.Field("color", "marks", "tags").Key()
			t.Label(func(b *Boat) string { return b.Color })
		}),
		schema.For(func(t Rules[Mark]) {
			t.Field("depth").Zero(schema.Lost)
			t.Field("scale").Default(1)
		}),
		schema.For(func(t Rules[Mast]) {
			t.Field("name").Key()
			t.Field("code").Secret()
		}),
		schema.For(func(t Rules[Hull]) {
			t.Field("steel").Access(schema.Immutable)
			t.Field("surveyor").ManagedBy("call the surveyor")
		}),
		schema.For(func(t Rules[Inner]) { t.Field("ribs").Access(schema.Immutable) }),
		schema.For(func(t Rules[Radio]) {
			t.ClearsByMember()
			t.Field("on").ClearedBy(false).SentAsZero(schema.Always)
			t.Field("token").WriteOnly()
			t.Field("pins").Secret()
			t.Field("squelch").Zero(func(_ *Fleet, r *Radio, exact bool) schema.Presence {
				return schema.If(!exact && r.Band == "AM", schema.Unknown)
			})
		}),
		schema.For(func(t Rules[Beacon]) {
			t.Shape(schema.Distinct)
			t.Field("flashes").Zero(func(_ *Fleet, b *Beacon, exact bool) schema.Presence {
				return schema.If(!exact && b.Color == "amber", schema.Unknown)
			})
		}),
		schema.For(func(t Rules[Span]) { t.Shape(schema.Atomic) }),
		schema.For(func(t Rules[Deck]) { t.Shape(schema.Top) }),
	}
	return schema.New[Fleet, Spec](style, append(tables, more...)...)
}

// Both returns the rules of two tables as one.
func Both(a, b schema.Table) schema.Table { return func(s *schema.Schema) { a(s); b(s) } }

func fleetRules(t Rules[Fleet]) {
	isAuto := func(key string) bool { return key == "auto" }
	flags := schema.Folded
	flags.Expand = func(name string) []string { return map[string][]string{"both": {"a", "b"}}[name] }
	t.Field("selfLink", "fingerprint").Access(schema.OutputOnly)
	t.Field("name", "keel").Access(schema.Immutable)
	t.Field("size").Range(1, 100).Filled(10)
	t.Field("speed").Default(1).Range(0, 2)
	t.Field("mode").Default("SAIL")
	t.Field("port").Text(schema.Link)
	t.Field("version").Access(schema.Unclearable).
		Text(schema.Text{Met: func(_ link.Base, want, have string) bool { return strings.HasPrefix(have, want+".") }})
	t.Field("seed").Access(schema.CreateOnly)
	t.Field("owner").ManagedBy("call setOwner")
	t.Field("guard", "vault").Protection()
	t.Field("armed").ClearedBy(true)
	t.Field("route").AtMost(3)
	t.Field("flags").Unordered().Text(flags).ServerAdds(isAuto)
	t.Field("labels").AtMost(3).ServerAdds(isAuto)
	t.Field("crates").Unordered()
	t.Field("timeout").DefaultFor(func(*Fleet, *Fleet) any { return &Span{Seconds: 15} })
}

func shipRules(t Rules[Ship]) {
	t.ServerAdds(func(s *Ship) bool { return s.Name == "pilot" })
	t.Revisit("mode")
	t.OneOf("berth", "anchor+chain")
	t.Field("id").Access(schema.OutputOnly)
	t.Field("name").Key()
	t.Field("code").Secret()
	t.Field("crew").NeededIf(func(s *Ship) bool { return s.Rig == "GALLEY" })
	t.Field("load").Default(1).Adjusts().Zero(func(_ *Fleet, s *Ship, _ bool) schema.Presence { return schema.If(s.Rig == "CARGO", schema.Present) })
	t.Field("sails").Stale(schema.When("rig is STEAM", func(_ *Fleet, s *Ship) bool { return s.Rig == "STEAM" }), "rig")
	t.Field("oars").Default(2).Forbidden(schema.When("mode is TOW", func(f *Fleet, _ *Ship) bool { return f.Mode == "TOW" }))
	t.Field("berth").Yields().Zero(func(_ *Fleet, s *Ship, exact bool) schema.Presence {
		if s.Rig == "STEAM" {
			return schema.Harmless
		}
		return schema.If(!exact && s.Rig == "RAFT", schema.Unknown)
	})
}

// An engine loses its zeros only on WOOD, or for the minor ones on PEAT.
func engineRules(t Rules[Engine]) {
	lostOn := func(fuel string, p schema.Presence) schema.Judge[Fleet, Engine] {
		return func(_ *Fleet, e *Engine, exact bool) schema.Presence { return schema.If(!exact && e.Fuel == fuel, p) }
	}
	onOil := schema.When("fuel is OIL", func(_ *Fleet, e *Engine) bool { return e.Fuel == "OIL" })
	t.Field("fuel").Default("COAL")
	t.Field("stokers").Default(2).Forbidden(onOil, "fuel")
	t.Field("tank.litres").Forbidden(onOil, "fuel")
	t.Field("spare").Zero(lostOn("WOOD", schema.Unknown))
	t.Field("governor").Default(true).Zero(lostOn("WOOD", schema.Unknown))
	t.Field("trim").Zero(lostOn("PEAT", schema.Minor))
	t.Field("slack").Default(5).Zero(lostOn("PEAT", schema.Minor))
	t.Field("gears").Range(1, 9)
	t.Field("boost").Range(1, 9).Filled(3)
	t.Field("vents").DefaultFor(func(_ *Fleet, e *Engine) any { return map[string]any{"GAS": 4}[e.Fuel] })
	t.Field("note").AbsentMeets(func(_ *Fleet, e *Engine, want string) bool { return want == e.Fuel })
}

// The pieces of a dock stay together while they are alike.
func dockRules(t Rules[Dock]) {
	t.Field("keys").Key().Unordered()
	schema.MergeBy(t, schema.Merging[Dock, DockSpec]{
		Split:     func(d *Dock) []*Dock { return split(d, func(d *Dock) *[]string { return &d.Keys }) },
		SplitSpec: func(d *DockSpec) []*DockSpec { return split(d, func(d *DockSpec) *[]string { return &d.Keys }) },
		Join: func(l schema.ListEditor[Dock, DockSpec]) (docks []schema.Joined[*Dock]) {
			alike, placed := map[string]*Dock{}, map[int]bool{-1: true}
			for i := range l.Len() {
				if l.Now(i) == nil {
					continue
				}
				kind := fmt.Sprint(l.Source(i), l.Changed(i), l.Content(i))
				if alike[kind] == nil {
					alike[kind] = &Dock{}
					docks = append(docks, schema.Joined[*Dock]{Item: alike[kind], Piece: i, InPlace: !placed[l.Source(i)]})
					placed[l.Source(i)] = true
				}
				alike[kind].Keys = append(alike[kind].Keys, l.Now(i).Keys...)
			}
			return docks
		},
	})
}

func split[T any](item *T, keys func(*T) *[]string) (pieces []*T) {
	if len(*keys(item)) == 0 {
		return []*T{item}
	}
	for _, key := range *keys(item) {
		piece := new(*item)
		*keys(piece) = []string{key}
		pieces = append(pieces, piece)
	}
	return pieces
}

// Watches go by rank, which can also find one. The post "none" is unsafe, unless there is a relief.
func watchRules(t Rules[Watch]) {
	type list = schema.List[Watch, WatchSpec]
	isUnsafe := func(l list, i int) bool {
		spec, _ := l.Spec(i)
		return spec != nil && l.Now(i) != nil && l.Now(i).Post == "none" && l.Find(&WatchSpec{Duty: new("relief")}) < 0
	}
	t.Field("duty").Key()
	t.Field("rank").Access(schema.Arranged).SentAsZero(schema.Always)
	schema.MergeBy(t, schema.Merging[Watch, WatchSpec]{
		Find: func(spec *WatchSpec, items []*Watch, _ []int) (int, error) {
			if spec.Rank != nil && *spec.Rank > 99 {
				return -1, errors.New("no such rank")
			}
			return slices.IndexFunc(items, func(w *Watch) bool { return spec.Rank != nil && w.Rank == *spec.Rank }), nil
		},
		InOrder: func(l list) bool {
			for i := range l.Len() {
				if isUnsafe(l, i) {
					return false
				}
			}
			return true
		},
		Arrange: func(l schema.ListEditor[Watch, WatchSpec]) {
			for i := range l.Len() {
				if spec, order := l.Spec(i); l.Was(i) == nil && l.Now(i) != nil && spec.Rank == nil {
					l.Put(i, "rank", 50+order, "it is new")
				}
				if isUnsafe(l.List, i) && !l.AllowsUnsafe() {
					l.At(i).Failf(gcpupdate.ErrUnsafe, "post", "nobody is on watch")
				}
			}
			l.Sort(func(i, j int) int { return cmp.Compare(l.Now(i).Rank, l.Now(j).Rank) })
		},
	})
}
