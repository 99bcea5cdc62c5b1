package codec

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"google.golang.org/api/compute/v1"
)

func checkSame(t *testing.T, what string, want, got any) {
	t.Helper()
	if reflect.DeepEqual(want, got) {
		return
	}
	if diff := cmp.Diff(want, got, cmpopts.EquateNaNs()); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

// checkMarshal compares with Google's methods: the bytes, and the error's text.
func checkMarshal(t *testing.T, v any) {
	t.Helper()
	want, wantErr := json.Marshal(v)
	got, err := Marshal(v, nil)
	checkSame(t, fmt.Sprintf("%T", v), fmt.Sprint(string(want), wantErr), fmt.Sprint(string(got), err))
}

// checkUnmarshal compares values and errors with Google's methods, and zeros and
// unknown members with a second reading of the document.
func checkUnmarshal(t *testing.T, target reflect.Type, data []byte) {
	t.Helper()
	what := fmt.Sprintf("%s from %q", target, data)
	want, got, collected := reflect.New(target), reflect.New(target).Interface(), reflect.New(target).Interface()
	wantErr, err := json.Unmarshal(data, want.Interface()), Unmarshal(data, got)
	checkSame(t, what, fmt.Sprint(wantErr), fmt.Sprint(err))
	if err != nil {
		checkSame(t, what, want.Interface(), got)
		return
	}
	var wantUnknown Unknown
	checkSame(t, what, nil, mark(data, want, &wantUnknown))
	checkSame(t, what, want.Interface(), got)
	checkMarshal(t, got)

	unknown, err := UnmarshalUnknown(data, collected)
	checkSame(t, what, nil, err)
	checkSame(t, what, got, collected)
	checkSame(t, what, len(wantUnknown), len(unknown))
	wantBody, _ := Marshal(want.Interface(), wantUnknown.Of)
	body, _ := Marshal(collected, unknown.Of)
	checkSame(t, what, string(wantBody), string(body))
}

func TestUnmarshalAgreesWithGoogle(t *testing.T) {
	for i, target := range targets {
		for seed := range 400 {
			d := drawer{rand.New(rand.NewPCG(uint64(i), uint64(seed))), []int{0, 8, 40, 200}[seed%4]}
			data := []byte(d.document(target, false, 0))
			if d.odd() {
				data = data[:d.IntN(len(data))]
			}
			checkUnmarshal(t, target, data)
		}
	}
}

// Agreement would mean little if every document were left to Google's methods.
func TestTheTablesCoverUsualDocuments(t *testing.T) {
	for i, target := range googles {
		for seed := range 100 {
			data := drawer{Rand: rand.New(rand.NewPCG(uint64(i), uint64(seed)))}.document(target, false, 0)
			if !decode([]byte(data), reflect.New(target).Elem(), nil) {
				t.Fatalf("%s: %q is left to encoding/json", target, data)
			}
		}
	}
}

func TestMarshalAgreesWithGoogle(t *testing.T) {
	for i, target := range targets {
		for seed := range 300 {
			v := reflect.New(target)
			drawer{rand.New(rand.NewPCG(uint64(i), uint64(seed))), []int{0, 30}[seed%2]}.fill(v.Elem(), 0)
			checkMarshal(t, v.Interface())
			checkMarshal(t, v.Elem().Interface())
		}
	}
}

func TestEveryByteAtEveryPlaceInAString(t *testing.T) {
	for size := range 18 {
		for at := range size {
			for c := range 256 {
				text := []byte("0123456789abcdefgh")[:size]
				text[at] = byte(c)
				checkSame(t, "quoted", encoded(string(text)), string(appendString(nil, string(text))))
				var want string
				data := fmt.Appendf(nil, `"%s"        `, text)
				s := scanner{data: data}
				if got, ok := s.text(); ok && s.peek() == 0 && s.at == len(data) {
					checkSame(t, string(data), nil, json.Unmarshal(data, &want))
					checkSame(t, string(data), want, string(got))
				}
			}
		}
	}
}

func FuzzUnmarshal(f *testing.F) {
	for i, target := range targets {
		f.Add(uint8(i), []byte(drawer{Rand: rand.New(rand.NewPCG(1, uint64(i)))}.document(target, false, 2)))
	}
	f.Fuzz(func(t *testing.T, target uint8, data []byte) {
		checkUnmarshal(t, targets[int(target)%len(targets)], data)
	})
}

func FuzzMarshal(f *testing.F) {
	f.Add(uint8(4), uint64(1), "a<\xff\u2029", 1e-7)
	f.Fuzz(func(t *testing.T, target uint8, seed uint64, text string, x float64) {
		v := reflect.New(targets[int(target)%len(targets)])
		drawer{rand.New(rand.NewPCG(0, seed)), 50}.fill(v.Elem(), 0)
		checkMarshal(t, v.Interface())
		checkMarshal(t, &compute.Backend{Group: text, CapacityScaler: x, NullFields: []string{text}})
	})
}
