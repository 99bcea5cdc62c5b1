package plantest

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/report"
)

// An Observation is a row of a test of Observe. Its documents are written as those of a [Case] are.
type Observation struct {
	Name, Current, Like string
	// Want is empty where it is Like.
	Want string
}

// RunObservations checks what Observe gives, and that the plan for that is empty.
func (s Suite[R, S, P]) RunObservations(t *testing.T, observe func(*R, *S) (*S, error), rows []Observation) {
	for _, row := range rows {
		t.Run(row.Name, func(t *testing.T) {
			want := row.Want
			if want == "" {
				want = row.Like
			}
			got := Must(observe(s.Current(row.Current), s.Spec(row.Like)))
			if diff := cmp.Diff(Wire(s.Spec(want)), Wire(got)); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
			if p, err := s.Build(s.Current(row.Current), got, nil, Case{}); err != nil || !p.Empty() {
				t.Errorf("planning what was observed: %v\n%v", err, p)
			}
		})
	}
}

// Places returns the steps of each problem, as text.
func Places(err error, spec gcpupdate.Locator) (places []string) {
	problems, _ := errors.AsType[gcpupdate.Errors](err)
	for _, p := range problems {
		places = append(places, p.Steps(spec).String())
	}
	return places
}

// RunValidations takes the places of the errors that each Spec is to have, joined by spaces.
func (s Suite[R, S, P]) RunValidations(t *testing.T, validate func(*S) error, rows map[string]string) {
	for members, want := range rows {
		spec := s.Spec(members)
		if err := validate(spec); !slices.Equal(Places(err, any(spec).(gcpupdate.Locator)), strings.Fields(want)) {
			t.Errorf("%s: got %q, want %q\n%v", members, Places(err, any(spec).(gcpupdate.Locator)), want, err)
		}
	}
}

// CheckBases fails for words that no message in the package's source has.
func CheckBases(t *testing.T, bases report.Bases) {
	var source strings.Builder
	for _, file := range append(Must(filepath.Glob("*.go")), "../internal/plan/plan.go") {
		if file != "bases.go" && !strings.HasSuffix(file, "_test.go") {
			source.Write(Must(os.ReadFile(file)))
		}
	}
	for words := range bases {
		if !strings.Contains(source.String(), words) {
			t.Errorf("no message has the words %q", words)
		}
	}
}
