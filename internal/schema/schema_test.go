package schema_test

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	toy "github.com/gcpupdate/gcpupdate/internal/engine/enginetest"
	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

var (
	toys = toy.Schema(schema.MergePatch)
	base = link.Base{Project: "p"}
)

func field(path string) *schema.Field { return toys.Root.Path(path).Last() }

func TestWrite(t *testing.T) {
	for _, test := range []struct {
		path  string
		value any
		err   string
	}{
		{"size", int64(1), ""},
		{"size", int64(0), "0 is out of range: it must be from 1 to 100"},
		{"size", int64(101), "out of range"},
		{"ships.crew", int64(math.MaxInt64), ""},
		{"ships.crew", int64(-1), "it must be 0 or more"},
		{"speed", 2.0, ""},
		{"speed", 2.5, "from 0 to 2"},
		{"speed", math.NaN(), "cannot be sent"},
		{"armed", true, ""},
		{"motto", "any text", ""},
		{"motto", "\xff", "cannot be sent"},
		{"mode", "NEW_2", ""},
		{"mode", "NEW-2", "no value of this enum"},
		{"pause", "1.5s", ""},
		{"pause", "1ms", "no duration"},
		{"port", "a", "no link"},
	} {
		written, err := field(test.path).Write(base, reflect.ValueOf(test.value))
		checkError(t, err, test.err)
		toy.Equal(t, test.err == "cannot be sent", errors.Is(err, schema.ErrUnsendable))
		toy.Equal(t, fmt.Sprint(test.value), fmt.Sprint(written))
	}
}

func TestNumbersAndEnumsFollowTheSpecsTypes(t *testing.T) {
	type gauge struct {
		Small    int64    `json:"small"`
		Unsigned int64    `json:"unsigned"`
		Signed   int64    `json:"signed"`
		Double   float64  `json:"double"`
		Modes    []string `json:"modes"`
	}
	type gaugeSpec struct {
		Small    *int64     `json:"small" api:"int32"`
		Unsigned *int64     `json:"unsigned" api:"uint32"`
		Signed   *int64     `json:"signed"`
		Double   *float64   `json:"double"`
		Modes    []toy.Enum `json:"modes"`
		Clear    []string   `json:"clear" api:"-"`
	}
	root := schema.New[gauge, gaugeSpec](schema.MergePatch, schema.For(func(r schema.Rules[gauge, gauge]) { r.Field("signed").Range(math.MinInt64, math.MaxInt64) })).Root
	write := func(name string, value any) error {
		_, err := root.Member(name).Write(base, reflect.ValueOf(value))
		return err
	}
	checkError(t, errors.Join(write("small", int64(1<<31-1)), write("unsigned", int64(1<<32-1)), write("signed", int64(-1))), "")
	checkError(t, write("small", int64(1<<31)), "from 0 to 2147483647")
	checkError(t, write("unsigned", int64(1<<32)), "from 0 to 4294967295")
	checkError(t, write("modes", "low"), "no value of this enum")
	toy.Equal(t, []string{"It is any number."}, root.Member("signed").Comment())
	toy.Equal(t, false, root.Member("double").Meets(base, reflect.ValueOf(0.1), reflect.ValueOf(0.10000000149)))
}

func TestDurationSpellings(t *testing.T) {
	for _, test := range []struct {
		a, b  string
		equal bool
	}{{"1.50s", "01.5s", true}, {"0s", "0.0s", true}, {"10s", "1s", false}, {"1.05s", "1.5s", false}, {"1", "1s", false}, {"", "0s", false}} {
		toy.Equal(t, test.equal, field("pause").MeetsText(base, test.a, test.b))
	}
}

func TestFilled(t *testing.T) {
	root := toy.Schema(schema.MergePatch, schema.For(func(r fleet) {
		r.Field("motto").Filled()
		r.Field("guard").FilledIf(func(f, _ *toy.Fleet) bool { return f.Armed })
	})).Root
	isFilled := func(name string, f *toy.Fleet) bool { return root.Member(name).Filled(f, f, reflect.ValueOf("x")) }
	toy.Equal(t, []bool{true, true, false}, []bool{isFilled("motto", nil), isFilled("guard", &toy.Fleet{Armed: true}), isFilled("guard", &toy.Fleet{})})
	// A rule that reads other fields runs after they are merged.
	toy.Equal(t, true, slices.Index(root.MergeOrder, root.Member("guard")) > slices.Index(root.MergeOrder, root.Member("armed")))
}

func TestMeansNull(t *testing.T) {
	root := toy.Schema(schema.MergePatch, schema.For(func(r toy.Rules[toy.Engine]) { r.Field("spare", "vents").Filled(1) })).Root
	for _, test := range []struct {
		path  string
		value any
		want  bool
	}{
		{"port", "", true}, {"mode", "MODE_UNSPECIFIED", true}, {"version", "", true}, {"engine.vents", int64(0), true},
		{"motto", "", false}, {"mode", "TOW", false}, {"size", int64(0), false}, {"engine.spare", int64(0), false},
	} {
		if got := root.Path(test.path).Last().MeansNull(base, reflect.ValueOf(test.value)); got != test.want {
			t.Errorf("%s: %v: got %v", test.path, test.value, got)
		}
	}
}

func TestJudges(t *testing.T) {
	var got []schema.Presence
	for _, judge := range []schema.Judge[int, int]{schema.Always[int, int], schema.Lost[int, int], schema.LostMinor[int, int]} {
		got = append(got, judge(nil, nil, true), judge(nil, nil, false))
	}
	toy.Equal(t, []schema.Presence{schema.Present, schema.Present, schema.Absent, schema.Unknown, schema.Absent, schema.Minor}, got)
}

func TestWhatAnItemOfTheSpecDoes(t *testing.T) {
	ships := field("ships").Elem
	for members, want := range map[string]string{
		"":                                 "",
		"load: 0":                          "adjusts",
		"crew: null":                       "adjusts",
		"load: 0, crew: 1":                 "",
		"boats: [{remove: true}]":          "removes",
		"boats: []":                        "",
		"boats: [{}, {remove: true}]":      "",
		"crew: 1, boats: [{remove: true}]": "",
		"berth: 0, anchor: x":              "yields",
		"berth: 0, anchor: ''":             "",
		"berth: 1, anchor: x":              "",
	} {
		spec, got := reflect.ValueOf(toy.Parse("ships: [{name: a, "+members+"}]").Ships).Index(0), ""
		for word, is := range map[string]bool{"adjusts": ships.OnlyAdjusts(spec), "removes": ships.OnlyRemoves(spec), "yields": ships.Yielded(spec, ships.Member("berth"))} {
			if is {
				got += word
			}
		}
		toy.Equal(t, members+": "+want, members+": "+got)
	}
}

func TestLabel(t *testing.T) {
	root := toy.Schema(schema.MergePatch,
		schema.For(func(r ship) { r.Field("anchor").Key().Text(schema.Link) }),
		schema.For(func(r toy.Rules[toy.Mast]) { r.Field("height").Key() }),
		schema.For(func(r toy.Rules[toy.Watch]) {
			r.Label(func(w *toy.Watch) string { return fmt.Sprint("rank ", w.Rank, w.Post) })
		}),
	).Root
	for _, test := range []struct{ list, item, want string }{
		{"ships", "", "7"},
		{"masts", "name: global/a, height: 2", "global/a 2"},
		{"ships", "anchor: projects/p/global/anchors/a", "anchors/a"},
		{"docks", "keys: [a, b, c]", "a,b,c"},
		{"docks", "keys: [a, b, c, d]", "a,b,c,..."},
		{"watches", "rank: 3", "rank 3"},
	} {
		f, doc := root.Member(test.list), test.list+": [{"+test.item+"}]"
		state := toy.Exact(doc)
		toy.Equal(t, test.want, f.Elem.Label(base, reflect.ValueOf(state).Elem().Field(f.Index).Index(0).Elem(), 7))
		toy.Equal(t, test.want, f.Elem.SpecLabel(base, f.Given(reflect.ValueOf(toy.Parse(doc)).Elem()).Index(0), 7))
		toy.CheckDoc(t, doc, state)
	}
}

func TestUpdatable(t *testing.T) {
	paths := toys.Root.Updatable()
	for path, want := range map[string]bool{"size": true, "hull": true, "owner": true, "deck.engine": true, "deck": false, "name": false, "seed": false, "selfLink": false} {
		toy.Equal(t, fmt.Sprint(path, want), fmt.Sprint(path, slices.Contains(paths, path)))
	}
}

func TestHasOutputOnly(t *testing.T) {
	within := toy.Schema(schema.MergePatch, schema.For(func(r toy.Rules[toy.Tank]) { r.Field("lining").Access(schema.OutputOnly) })).Root.Member("engine").Elem
	toy.Equal(t, []bool{true, false, true}, []bool{field("ships").Elem.HasOutputOnly(), field("engine").Elem.HasOutputOnly(), within.HasOutputOnly()})
}

func TestCopySharesNoMemory(t *testing.T) {
	const doc = "route: [a], labels: {a: x}, hull: {inner: {ribs: 1}}, ships: [{radar: {k: v}, masts: [{name: m}]}, null]"
	original, amended := toy.Exact(doc), 0
	original.NullFields = []string{"Motto"}
	amend := func(*schema.Type, reflect.Value, reflect.Value) { amended++ }
	copied := toys.Root.Copy(reflect.ValueOf(original), amend).Interface().(*toy.Fleet)
	ships := field("ships").Copy(reflect.ValueOf(original.Ships), amend).Interface()
	original.Route[0], original.Labels["a"], original.Hull.Inner.Ribs = "", "", 0
	original.Ships[0].Radar["k"], original.Ships[0].Masts[0].Name, original.Ships[1] = "", "", new(toy.Ship)
	toy.CheckDoc(t, doc, copied)
	copied.Ships = ships.([]*toy.Ship)
	toy.CheckDoc(t, doc, copied)
	toy.Equal(t, 5+2, amended)
}

func TestSecrets(t *testing.T) {
	const doc = "motto: m, radio: {token: t, pins: [p, q]}, ships: [{code: c}, {}]"
	body := toy.Exact(doc)
	pins := body.Radio.Pins
	toy.Equal(t, []string{"c", "t", "p", "q"}, toys.Redact(&struct {
		Fleet *toy.Fleet `json:"fleet"`
	}{body}))
	toy.CheckDoc(t, "motto: m, radio: {token: (secret), pins: [(secret)]}, ships: [{code: (secret)}, {}]", body)
	toy.Equal(t, []string{"p", "q"}, pins)

	spec := toy.Parse(doc)
	toys.StripSecrets(spec)
	toy.Equal(t, toy.Parse("motto: m, radio: {}, ships: [{}, {}]"), spec)
}

func TestEachString(t *testing.T) {
	var got []string
	toys.EachString(toy.Exact("motto: m, size: 1, selfLink: s, route: [a, b], ships: [{name: n, engine: {fuel: OIL}}]"), func(field, value string) { got = append(got, field+"="+value) })
	toy.Equal(t, "motto=m route=a route=b name=n fuel=OIL", strings.Join(got, " "))
}
