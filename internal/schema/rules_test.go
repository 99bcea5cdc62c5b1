package schema_test

import (
	"strings"
	"testing"

	toy "github.com/gcpupdate/gcpupdate/internal/engine/enginetest"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

type (
	fleet = toy.Rules[toy.Fleet]
	ship  = toy.Rules[toy.Ship]
)

// A cart has none of the toy's newer fields.
type (
	cart struct {
		Wheels []*wheel `json:"wheels"`
		ID     string   `json:"id"`
		Clear  string   `json:"clear"`
	}
	wheel struct {
		Name string `json:"name"`
	}
	cartSpec struct {
		Wheels []wheelSpec `json:"wheels"`
		Clear  []string    `json:"clear" api:"-"`
	}
	wheelSpec struct {
		Name   *string  `json:"name"`
		Remove bool     `json:"remove" api:"-"`
		Clear  []string `json:"clear" api:"-"`
	}
)

func checkError(t *testing.T, err error, want string) {
	t.Helper()
	if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestVerifyTypes(t *testing.T) {
	keyed := schema.For(func(r schema.Rules[cart, wheel]) { r.Field("name").Key() })
	classified := schema.For(func(r schema.Rules[cart, cart]) { r.Field("id", "clear").Access(schema.OutputOnly) })
	for want, tables := range map[string][]schema.Table{
		"": {keyed, classified},
		"wheel can be removed from its list, but has no key": {classified},
		"cart.id is unclassified":                            {keyed},
		"Ship has rules but is no part":                      {keyed, classified, schema.For(func(ship) {})},
	} {
		checkError(t, schema.New[cart, cartSpec](schema.MergePatch, tables...).Verify(), want)
	}
}

func TestVerifyRules(t *testing.T) {
	for want, rule := range map[string]func(fleet){
		"Range does not suit motto":       func(r fleet) { r.Field("motto").Range(0, 1) },
		"Range does not suit armed":       func(r fleet) { r.Field("armed").Range(0, 1) },
		"Range does not suit route":       func(r fleet) { r.Field("route").Range(0, 1) },
		"Default does not suit size":      func(r fleet) { r.Field("size").Default("1") },
		"Default does not suit motto":     func(r fleet) { r.Field("motto").Default(1) },
		"Default does not suit selfLink":  func(r fleet) { r.Field("selfLink").Default("a") },
		"DefaultFor does not suit route":  func(r fleet) { r.Field("route").DefaultFor(nil) },
		"ClearedBy does not suit armed":   func(r fleet) { r.Field("armed").ClearedBy("no") },
		"Filled does not suit size":       func(r fleet) { r.Field("size").Filled(1, "2") },
		"Filled does not suit selfLink":   func(r fleet) { r.Field("selfLink").Filled() },
		"FilledIf does not suit selfLink": func(r fleet) { r.Field("selfLink").FilledIf(nil) },
		"Key does not suit selfLink":      func(r fleet) { r.Field("selfLink").Key() },
		"Unordered does not suit labels":  func(r fleet) { r.Field("labels").Unordered() },
		"Text does not suit size":         func(r fleet) { r.Field("size").Text(schema.Link) },
		"AtMost does not suit motto":      func(r fleet) { r.Field("motto").AtMost(1) },
		"Access does not suit motto":      func(r fleet) { r.Field("motto").Access(schema.OutputOnly) },
		"Access does not suit selfLink":   func(r fleet) { r.Field("selfLink").Access(schema.Immutable) },
		"ManagedBy does not suit":         func(r fleet) { r.Field("selfLink").ManagedBy("") },
		"Secret does not suit labels":     func(r fleet) { r.Field("labels").Secret() },
		"WriteOnly does not suit route":   func(r fleet) { r.Field("route").WriteOnly() },
		"AbsentMeets does not suit size":  func(r fleet) { r.Field("size").AbsentMeets(nil) },
		": Zero does not suit hull":       func(r fleet) { r.Field("hull").Zero(schema.Lost) },
		"SentAsZero does not suit hull":   func(r fleet) { r.Field("hull").SentAsZero(schema.Always) },
		"Yields does not suit hull":       func(r fleet) { r.Field("hull").Yields() },
		"Adjusts does not suit hull":      func(r fleet) { r.Field("hull").Adjusts() },
		"Protection does not suit":        func(r fleet) { r.Field("selfLink").Protection() },
		"Needed does not suit":            func(r fleet) { r.Field("selfLink").Needed() },
		"ServerAdds does not suit ships":  func(r fleet) { r.Field("ships").ServerAdds(nil) },

		"on hull.paint belongs in the rules of Hull": func(r fleet) { r.Field("hull.paint").Access(schema.Immutable) },
		`no field "moto"; did you mean "motto"?`:     func(r fleet) { r.Field("moto") },
		"motto has no fields":                        func(r fleet) { r.OneOf("size", "speed+motto.text") },
		`no field "cause"`:                           func(r fleet) { r.Field("size").Forbidden(nil, "cause") },
		`no field "other"`:                           func(r fleet) { r.Revisit("other") },
		"MergeBy takes the Spec of a keyed":          func(r fleet) { schema.MergeBy(r, schema.Merging[toy.Fleet, toy.Spec]{}) },
	} {
		checkError(t, toy.Schema(schema.MergePatch, schema.For(rule)).Verify(), want)
	}
	wrongSpec := schema.For(func(r ship) { schema.MergeBy(r, schema.Merging[toy.Ship, toy.BoatSpec]{}) })
	checkError(t, toy.Schema(schema.MergePatch, wrongSpec).Verify(), "not enginetest.BoatSpec")
	halfAWay := schema.Merging[toy.Ship, toy.ShipSpec]{Arrange: func(schema.ListEditor[toy.Ship, toy.ShipSpec]) {}}
	checkError(t, toy.Schema(schema.MergePatch, schema.For(func(r ship) { schema.MergeBy(r, halfAWay) })).Verify(), "Arrange with InOrder")
	checkError(t, toy.Schema(schema.MergePatch, schema.For(func(r ship) { r.Field("crew").Key() })).Verify(), "Key does not suit crew")
	if err := toy.Schema(schema.MergePatch).Verify(); strings.Contains(err.Error(), "rule") {
		t.Errorf("the toy's own rules: %v", err)
	}
}

func TestComment(t *testing.T) {
	root := toy.Schema(schema.MergePatch, schema.For(func(r fleet) {
		r.Field("motto").Default("none")
		r.Field("hull.paint").Note("It dries.").Note("Slowly.")
		r.Field("pause").Filled("1s", "2s")
		r.Field("port").Filled("")
	})).Root
	for path, want := range map[string]string{
		"pause":       "",
		"port":        "",
		"motto":       `It defaults to "none".`,
		"mode":        "It defaults to SAIL.",
		"speed":       "It defaults to 1. It is from 0 to 2.",
		"size":        "It is from 1 to 100. It is 10 where the server chooses.",
		"name":        "It is immutable.",
		"version":     "It cannot be cleared.",
		"seed":        "It is ignored by an update.",
		"owner":       "It is changed by other methods of the API.",
		"guard":       "It is cleared only by a null.",
		"route":       "It is replaced whole. It holds at most 3.",
		"crates":      "It is replaced whole. Its order has no meaning.",
		"labels":      "It merges by key. It holds at most 3.",
		"ships":       "It merges by item.",
		"docks.keys":  "It identifies the item. Its order has no meaning.",
		"radio.token": "It is a secret.",
		"hull.paint":  "It dries. Slowly.",
	} {
		toy.Equal(t, want, strings.Join(root.Path(path).Last().Comment(), " "))
	}
}

func TestDeclareBuildsOnceAtFirstUse(t *testing.T) {
	built := 0
	get := schema.Declare[cart, cartSpec](schema.MergePatch, func() []schema.Table { built++; return nil })
	toy.Equal(t, 0, built)
	toy.Equal(t, true, get() == schema.Declared[len(schema.Declared)-1]())
	toy.Equal(t, 1, built)
}
