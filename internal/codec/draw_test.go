package codec

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"reflect"
	"strconv"
	"strings"

	"google.golang.org/api/chromeuxreport/v1"
	"google.golang.org/api/compute/v1"
	"google.golang.org/api/container/v1"
	"google.golang.org/api/discovery/v1"
	"google.golang.org/api/googleapi"
	"google.golang.org/api/homegraph/v1"
	"google.golang.org/api/lifesciences/v2beta"
	"google.golang.org/api/oauth2/v2"
	"google.golang.org/api/servicecontrol/v1"
	"google.golang.org/api/solar/v1"
	"google.golang.org/api/youtubeanalytics/v2"

	"github.com/gcpupdate/gcpupdate/internal/wire"
)

// googles hold the kinds of field that Google's generator writes.
var googles = []reflect.Type{
	reflect.TypeFor[compute.BackendService](),
	reflect.TypeFor[compute.UrlMap](),
	reflect.TypeFor[compute.PerInstanceConfig](), // maps of structs
	reflect.TypeFor[compute.Instance](),
	reflect.TypeFor[compute.AttachedDisk](),
	reflect.TypeFor[compute.Image](), // Int64s
	reflect.TypeFor[container.NodePool](),
	reflect.TypeFor[container.Operation](),            // lists of raw messages
	reflect.TypeFor[chromeuxreport.Record](),          // any, maps of floats, and lists of them
	reflect.TypeFor[chromeuxreport.HistoryRecord](),   // lists of any
	reflect.TypeFor[homegraph.QueryResponsePayload](), // maps of raw messages
	reflect.TypeFor[lifesciences.Action](),            // maps of integers
	reflect.TypeFor[oauth2.Userinfo](),                // a pointer to a bool
	reflect.TypeFor[servicecontrol.MetricValue](),     // pointers to numbers, quoted or not
	reflect.TypeFor[solar.SolarPotential](),           // floats at every level
	reflect.TypeFor[youtubeanalytics.QueryResponse](), // lists of lists
	reflect.TypeFor[discovery.JsonSchema](),           // a struct that holds itself
	reflect.TypeFor[[]*compute.Backend](),
	reflect.TypeFor[[]compute.Backend](),
	reflect.TypeFor[map[string]*compute.Backend](),
}

type wrapper struct {
	Items []*compute.Backend `json:"items,omitempty"`
	Count int                `json:"count,omitempty"`
}

// methodless has the fields of Google's struct, but not its methods.
type methodless compute.Backend

var targets = append([]reflect.Type{
	reflect.TypeFor[wrapper](), reflect.TypeFor[methodless](), reflect.TypeFor[map[string]any](), reflect.TypeFor[[]int64](),
}, googles...)

type drawer struct {
	*rand.Rand
	odds int // one choice in so many is odd or wrong; 0 for none
}

func pick[T any](d drawer, choices ...T) T { return choices[d.IntN(len(choices))] }

func (d drawer) odd() bool { return d.odds > 0 && d.IntN(d.odds) == 0 }

// takes thins out the fields of a struct, the more the deeper it lies.
func (d drawer) takes(s *wire.Struct, depth int) bool { return d.IntN(len(s.Fields)+1) < 6-depth }

var oddJSON = strings.Fields(`null true 0 -0 1.0 1e2 1e999 01 - 1. .5 1e 9223372036854775808 "" "1" "-0" "+1" "01" "1.5" "null" "\u0031"
	"NaN" "Infinity" "-Infinity" "nan" "\ud800" "\q" " [] {} [null] ["1",null] ["NaN"] {"a":null} {"a":{},"a":{"source":""}} [1,] {"a"} nul tru ` + "\"\xff\" \"\x01\"")

func (d drawer) text() string {
	var s strings.Builder
	for range d.IntN(4) {
		s.WriteString(pick(d, "a", "https://example.com/a/b", "RATE", "\"", "\\", "\n", "\b", "\x00", "\x7f", "<", ">", "&", "é", "\u2028", "😀", " ", "=", "#", "."))
	}
	return s.String()
}

func (d drawer) float() float64 {
	return pick(d, 0, math.Copysign(0, -1), 1, -3, 0.8, 1e-6, 1e-7, 1e15, 1e20, 1e21, -1e300, d.NormFloat64())
}

func (d drawer) int() int64 { return pick[int64](d, 0, 1, -1, 80, math.MaxInt64, math.MinInt64) }

func (d drawer) join(opener string, items []string, closer string) string {
	space := pick(d, "", "", " ", "\r\n\t ")
	d.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return space + opener + space + strings.Join(items, space+","+space) + closer + space
}

func encoded(v any) string {
	data, _ := json.Marshal(v)
	return string(data)
}

// document draws JSON for a type.
func (d drawer) document(t reflect.Type, quoted bool, depth int) string {
	if d.odd() {
		return pick(d, oddJSON...)
	}
	var items []string
	switch t.Kind() {
	case reflect.Pointer:
		return d.document(t.Elem(), quoted, depth)
	case reflect.String:
		return encoded(d.text())
	case reflect.Bool:
		return pick(d, "true", "false")
	case reflect.Float64:
		return encoded(d.float())
	case reflect.Uint64:
		return pick(d, `"0"`, `"18446744073709551615"`)
	case reflect.Int, reflect.Int64:
		if quoted {
			return strconv.Quote(encoded(d.int()))
		}
		return encoded(d.int())
	case reflect.Map:
		for i := range d.IntN(3) {
			items = append(items, encoded(d.text()+strconv.Itoa(i))+":"+d.document(t.Elem(), false, depth))
		}
		return d.join("{", items, "}")
	case reflect.Struct:
		return d.join("{", d.members(wire.Of(t), depth), "}")
	}
	if t.Kind() == reflect.Interface || t == reflect.TypeFor[googleapi.RawMessage]() {
		return d.anything()
	}
	for range d.IntN(4) {
		items = append(items, d.document(t.Elem(), t.Name() != "", depth))
	}
	return d.join("[", items, "]")
}

func (d drawer) anything() string {
	return pick(d, `null`, `0`, `"<a>"`, `[ ]`, `{"b": [1.50, true, false], "a": {"\n": null}}`)
}

func (d drawer) members(s *wire.Struct, depth int) (members []string) {
	for _, f := range s.Fields {
		for again := d.takes(s, depth); again; again = d.odd() {
			name := encoded(f.Name)
			if d.odd() {
				name = pick(d, strings.ToUpper(name), strings.ReplaceAll(name, "e", `\u0065`), strings.ReplaceAll(name, "s", "ſ"))
			}
			members = append(members, name+pick(d, ":", " : ")+d.document(f.Type, f.Quoted, depth+1))
		}
	}
	if d.IntN(5) == 0 {
		members = append(members, pick(d, `"newer"`, `""`, `"n\u00e9w"`, `"ForceSendFields"`, `"-"`)+":"+d.anything())
	}
	return members
}

// fill draws the settable v as a program might build it.
func (d drawer) fill(v reflect.Value, depth int) {
	switch t := v.Type(); {
	case t.Kind() == reflect.String && d.odd():
		v.SetString("a\xffb")
	case t.Kind() == reflect.String:
		v.SetString(d.text())
	case t.Kind() == reflect.Bool:
		v.SetBool(d.IntN(2) == 0)
	case v.CanFloat() && d.odd():
		v.SetFloat(pick(d, math.NaN(), math.Inf(1), math.Inf(-1)))
	case v.CanFloat():
		v.SetFloat(d.float())
	case v.CanInt():
		v.SetInt(d.int())
	case v.CanUint():
		v.SetUint(uint64(d.int()))
	case t.Kind() == reflect.Struct:
		d.fillStruct(v, depth)
	case d.IntN(6) == 0: // It stays nil.
	case t.Kind() == reflect.Interface:
		v.Set(reflect.ValueOf(pick[any](d, 0, "<", []any{nil}, map[string]int{"a": 1}, &compute.Backend{ForceSendFields: []string{"MaxRate"}})))
	case t == reflect.TypeFor[googleapi.RawMessage]() && d.odd():
		v.SetBytes([]byte(pick(d, "", "{")))
	case t == reflect.TypeFor[googleapi.RawMessage]():
		v.SetBytes([]byte(d.anything()))
	case t.Kind() == reflect.Pointer:
		v.Set(reflect.New(t.Elem()))
		d.fill(v.Elem(), depth)
	case t.Kind() == reflect.Slice:
		n := d.IntN(3)
		v.Set(reflect.MakeSlice(t, n, n))
		for i := range n {
			d.fill(v.Index(i), depth)
		}
	case t.Kind() == reflect.Map:
		v.Set(reflect.MakeMap(t))
		for range d.IntN(3) {
			entry := reflect.New(t.Elem()).Elem()
			d.fill(entry, depth)
			v.SetMapIndex(reflect.ValueOf(d.text()), entry)
		}
	}
}

func (d drawer) fillStruct(v reflect.Value, depth int) {
	s := wire.Of(v.Type())
	forced, nulls := s.Forced(v), s.Nulls(v)
	*forced = pick(d, nil, nil, []string{}, []string{wire.ExactMark}, []string{"NoField", wire.ExactMark})
	for _, f := range s.Fields {
		if d.takes(s, depth) {
			d.fill(v.Field(f.Index), depth+1)
		}
		if d.takes(s, 4) {
			*forced = append(*forced, pick(d, f.GoName, f.GoName, f.Name))
		}
		if mayBeNull := wire.Empty(v.Field(f.Index)) || d.odd(); mayBeNull && d.takes(s, 5) {
			*nulls = append(*nulls, f.GoName)
		}
		for hasKeys := f.Type.Kind() == reflect.Map || d.odd(); hasKeys && d.IntN(2) == 0; {
			*nulls = append(*nulls, f.GoName+"."+d.text())
		}
	}
}
