package fieldpath

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gcpupdate/gcpupdate"
)

func TestParseReadsWhatStepsWrite(t *testing.T) {
	for _, key := range []string{"team", "a.io/b", "a]b", `"`, "a b\n"} {
		steps := gcpupdate.Steps{{Field: "list"}, {Kind: gcpupdate.IndexStep, Index: 12}, {Field: "labels"}, {Kind: gcpupdate.KeyStep, Key: key}}
		got, err := Parse(steps.String())
		if diff := cmp.Diff(Path{{"list", false}, {"12", true}, {"labels", false}, {key, true}}, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", steps, err, diff)
		}
	}
}
