package record_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gcpupdate/gcpupdate/internal/record"
)

var samples = map[string]*record.Contents{
	`{"version":1,"checksum":"2430f1a2ad2982d0"}`: nil,
	`{"version":1,"resource":"r","id":"18446744073709551615","claims":[{"applied":{"n":9007199254740993}}],"checksum":"9e8337ac8ee1ee6a"}`: {
		Resource: "r", ID: 1<<64 - 1, Claims: []record.Claim{{Applied: []byte(`{"n":9007199254740993}`)}},
	},
	`{"version":1,"resource":"r","undo":{"unseen":{"a":{"applied":1},"b":{"before":2}}},"checksum":"7744b66234836e16"}`: {
		Resource: "r", Undo: &record.Undo{Unseen: map[string]record.Claim{"b": {Before: []byte("2")}, "a": {Applied: []byte("1")}}},
	},
}

func TestText(t *testing.T) {
	for want, contents := range samples {
		got, err := record.New(contents).Marshal()
		if diff := cmp.Diff(want, string(got)); diff != "" || err != nil {
			t.Errorf("got %s, %v", got, err)
		}
	}
}

func FuzzUnmarshal(f *testing.F) {
	for text := range samples {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		read, err := record.Unmarshal(text)
		if err != nil {
			if _, isSample := samples[string(text)]; isSample {
				t.Fatal(err)
			}
			return
		}
		written, _ := read.Marshal()
		if again, err := record.Unmarshal(written); err != nil || (again.Contents() == nil) != (read.Contents() == nil) {
			t.Errorf("%s was read, but %s is not: %v", text, written, err)
		}
	})
}
