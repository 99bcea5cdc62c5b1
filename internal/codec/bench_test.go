package codec

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"google.golang.org/api/compute/v1"
)

func repeat(item string, n int) string { return strings.Repeat(item+",", n-1) + item }

const link = `"https://www.googleapis.com/compute/v1/projects/demo/global/backendServices/web"`

var benchmarks = []struct {
	name   string
	target reflect.Type
	doc    string
}{
	{"500 backends", reflect.TypeFor[compute.BackendService](),
		`{"backends":[` + repeat(`{"group":`+link+`,"balancingMode":"RATE","maxRatePerEndpoint":100,"capacityScaler":0.5}`, 500) + `]}`},
	{"500 rules", reflect.TypeFor[compute.PathMatcher](),
		`{"routeRules":[` + repeat(`{"priority":10,"matchRules":[{"prefixMatch":"/api/"}],"routeAction":{"timeout":{"seconds":"15"},
		"weightedBackendServices":[{"backendService":`+link+`,"weight":100},{"backendService":`+link+`,"weight":0}]}}`, 500) + `]}`},
	{"100,000 empty items", reflect.TypeFor[compute.BackendService](), `{"backends":[` + repeat(`{}`, 100_000) + `]}`},
	{"100,000 unknown members", reflect.TypeFor[compute.BackendService](), `{` + repeat(`"newer":0`, 100_000) + `}`},
	{"a key 10,000 times", reflect.TypeFor[compute.PreservedState](), `{"disks":{` + repeat(`"a":{"source":""}`, 10_000) + `}}`},
}

func BenchmarkCodec(b *testing.B) {
	for _, bench := range benchmarks {
		data, plain := []byte(bench.doc), reflect.New(bench.target).Interface()
		if err := json.Unmarshal(data, plain); err != nil {
			b.Fatal(err)
		}
		var out []byte
		for _, job := range []struct {
			name string
			run  func() error
		}{
			{"Unmarshal", func() error { return Unmarshal(data, reflect.New(bench.target).Interface()) }},
			{"json.Unmarshal", func() error { return json.Unmarshal(data, reflect.New(bench.target).Interface()) }},
			{"Append", func() (err error) { out, err = Append(out[:0], plain, nil); return err }},
			{"json.Marshal", func() (err error) { _, err = json.Marshal(plain); return err }},
		} {
			b.Run(bench.name+"/"+job.name, func(b *testing.B) {
				for b.ReportAllocs(); b.Loop(); {
					if err := job.run(); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
