package wirecmp

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/api/compute/v1"
)

func TestTransform(t *testing.T) {
	unencodable := &compute.Backend{MaxRate: 1, NullFields: []string{"MaxRate"}}
	for _, test := range []struct {
		name  string
		a, b  any
		equal bool
	}{
		{"forcing a value changes nothing", &compute.Backend{MaxRate: 1}, &compute.Backend{MaxRate: 1, ForceSendFields: []string{"MaxRate"}}, true},
		{"nor does a wrong name", compute.Backend{}, compute.Backend{ForceSendFields: []string{"maxRate"}}, true},
		{"a forced zero does", []*compute.Backend{{}}, []*compute.Backend{{ForceSendFields: []string{"MaxRate"}}}, false},
		{"and a null", &compute.Backend{}, &compute.Backend{NullFields: []string{"MaxRate"}}, false},
		{"what cannot be sent equals nothing", unencodable, unencodable, false},
	} {
		if got := cmp.Equal(test.a, test.b, Transform()); got != test.equal {
			t.Errorf("%s: equal is %t", test.name, got)
		}
	}
}
