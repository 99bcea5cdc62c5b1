package wire_test

import (
	"reflect"
	"testing"

	toy "github.com/gcpupdate/gcpupdate/internal/engine/enginetest"
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

var fleet = wire.Of(reflect.TypeFor[toy.Fleet]())

func TestOf(t *testing.T) {
	type sample struct {
		Count                       int64  `json:"count,omitempty,string" api:"int32"`
		Name                        string `json:"name,omitempty"`
		Response                    []byte `json:"-"`
		ForceSendFields, NullFields []string
		private                     []int
	}
	s := wire.Of(reflect.TypeFor[sample]())
	toy.Equal(t, []string{"count", "name"}, s.Names())
	toy.Equal(t, []any{"Count", true, "int32", false}, []any{s.Field("count").GoName, s.Field("count").Quoted, s.Field("count").Format, s.Field("name").Quoted})
	toy.Equal(t, []bool{true, false}, []bool{s.IsGoogle(), wire.Of(reflect.TypeFor[toy.Spec]()).IsGoogle()})

	v := wire.Clone(sample{1, "n", []byte{1}, []string{"Name"}, []string{"Count"}, []int{1}})
	s.Strip(reflect.ValueOf(&v).Elem())
	toy.Equal(t, true, reflect.DeepEqual(sample{Count: 1, Name: "n", ForceSendFields: []string{"Name"}, private: []int{1}}, v))

	empty := reflect.New(reflect.TypeFor[struct{}]()).Elem()
	wire.Of(empty.Type()).Strip(empty)
	toy.Equal(t, false, wire.Of(empty.Type()).Exact(empty))
}

func TestWrites(t *testing.T) {
	type value = reflect.Value
	size, labels, hull := fleet.Field("size"), fleet.Field("labels"), fleet.Field("hull")
	zero, one, text := reflect.ValueOf(int64(0)), reflect.ValueOf(int64(1)), reflect.ValueOf("x")
	for _, test := range []struct {
		name   string
		write  func(value)
		want   string
		forced []string
	}{
		{"a value is not forced", func(v value) { fleet.Set(v, size, zero); fleet.Set(v, size, one) }, "size: 1", nil},
		{"a zero is, once", func(v value) { fleet.Set(v, size, zero); fleet.Force(v, size) }, "size: 0", []string{"Size"}},
		{"a pointer cannot be", func(v value) { fleet.Force(v, hull) }, "{}", nil},
		{"a null after a value", func(v value) { fleet.Set(v, size, zero); fleet.SetNull(v, size) }, "size: null", nil},
		{"a value after a null", func(v value) { fleet.SetNull(v, size); fleet.Set(v, size, one) }, "size: 1", nil},
		{"unset", func(v value) { fleet.Set(v, size, one); fleet.Unset(v, size) }, "{}", nil},
		{"entries", func(v value) { fleet.SetKey(v, labels, "a", text); fleet.SetKey(v, labels, "b", text) }, "labels: {a: x, b: x}", nil},
		{"a null entry", func(v value) { fleet.SetKey(v, labels, "a", text); fleet.SetKey(v, labels, "a", value{}) }, "labels: {a: null}", []string{"Labels"}},
		{"a path is read", func(v value) { wire.At(v, "hull.inner.coat", false) }, "{}", nil},
		{"or made", func(v value) {
			for _, path := range []string{"hull.inner.coat", "hull.paint"} {
				holder, s, f := wire.At(v, path, true)
				s.Set(holder, f, text)
			}
			holder, s, f := wire.At(v, "hull.steel", false)
			s.Set(holder, f, text)
		}, "hull: {paint: x, steel: x, inner: {coat: x}}", nil},
	} {
		t.Run(test.name, func(t *testing.T) {
			var f toy.Fleet
			test.write(reflect.ValueOf(&f).Elem())
			toy.CheckDoc(t, test.want, f)
			toy.Equal(t, test.forced, append([]string(nil), f.ForceSendFields...))
		})
	}
}

func TestReads(t *testing.T) {
	v := reflect.ValueOf(&toy.Fleet{
		Name: "n", Route: []string{}, ForceSendFields: []string{"Size", "Speed", "Hull"}, NullFields: []string{"Speed", "Labels.a.b", "LabelsToo.c"},
	}).Elem()
	var sent []string
	for _, f := range fleet.Fields {
		if fleet.Sends(v, f) {
			sent = append(sent, f.Name)
		}
	}
	toy.Equal(t, []string{"name", "size"}, sent)
	toy.Equal(t, []string{"a.b"}, fleet.NullKeys(v, fleet.Field("labels")))
	toy.Equal(t, []bool{false, true}, []bool{fleet.Exact(v), fleet.Exact(reflect.ValueOf(toy.Exact("")).Elem())})
}

type tree struct {
	Names  []string         `json:"names"`
	Trees  []*tree          `json:"trees"`
	ByName map[string]*tree `json:"byName"`
	Any    any              `json:"any"`
	Hidden *tree
}

func grow() *tree {
	leaf := func(name string) *tree { return &tree{Names: []string{name}} }
	return &tree{[]string{"root"}, []*tree{leaf("item"), nil}, map[string]*tree{"k": leaf("entry")}, leaf("any"), &tree{Names: []string{}}}
}

func TestCloneSharesNoMemory(t *testing.T) {
	original := grow()
	clone := wire.Clone(original)
	original.Names[0], original.Trees[0].Names[0], original.ByName["k"].Names[0], original.Any.(*tree).Names[0] = "", "", "", ""
	original.Trees[1], original.ByName["new"], original.Hidden.Any = original, nil, 1
	toy.Equal(t, grow(), clone)

	roomy := make([]int, 1, 2)
	toy.Equal(t, []int{0, 1}, append(wire.Clone(roomy), 1))
	wire.Clone(roomy)[0], _ = 1, append(wire.Clone(roomy[:0]), 1)
	toy.Equal(t, []int{0, 0}, roomy[:2])
}

func TestWalk(t *testing.T) {
	var names []string
	root := grow()
	root.Hidden.Names = []string{"hidden"}
	wire.Walk(reflect.ValueOf(root), func(_ *wire.Struct, v reflect.Value) { names = append(names, v.Interface().(tree).Names...) })
	toy.Equal(t, []string{"root", "item", "entry", "any"}, names)
}
