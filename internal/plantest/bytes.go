package plantest

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gcpupdate/gcpupdate"
)

// CheckBodies compares the wire bytes of a plan with documents in the form of a [Case].
func CheckBodies(t *testing.T, p gcpupdate.Plan, bodies ...string) {
	t.Helper()
	var want, got []map[string]any
	for _, body := range bodies {
		want = append(want, Doc(body))
	}
	for _, body := range Must(p.Bodies()) {
		got = append(got, Wire(json.RawMessage(body)))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s%s", diff, p)
	}
}

// CheckBadResponses gives a BuildJSON what is no response to a GET.
func (s Suite[R, S, P]) CheckBadResponses(t *testing.T, build func([]byte, *S) (P, error)) {
	const noJSON, noResource = "is not the JSON of a ", "selfLink: the current state must be the whole response"
	for input, want := range map[string]string{
		"": noJSON, "<html>": noJSON, "[]": noJSON, `{"name": 1}`: noJSON, string(s.JSON("")[:50]): noJSON,
		"null": noResource, `{"error": {"code": 404}}`: noResource, string(s.JSON("selfLink: null")): noResource,
	} {
		if _, err := build([]byte(input), new(S)); !errors.Is(err, gcpupdate.ErrInvalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want ErrInvalid with %q", input, err, want)
		}
	}
}
