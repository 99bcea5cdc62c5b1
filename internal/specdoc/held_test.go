package specdoc_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/fieldmask"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
	"github.com/gcpupdate/gcpupdate/urlmap"
)

// described is a URL map from a newer server, with an unknown member at the top, in a rule of two hosts, and in a block.
const described = `{"selfLink": "projects/p/global/urlMaps/m", "fingerprint": "f", "name": "m", "defaultService": "global/backendServices/web",
	"tier": {"level": 1.0, "big": 9007199254740993, "clear": [1], "seconds": "3", "of": "https://www.googleapis.com/compute/beta/projects/p/global/tiers/t"},
	"hostRules": [{"hosts": ["a.com", "b.com"], "pathMatcher": "main", "strict": true}],
	"pathMatchers": [{"name": "main", "defaultService": "global/backendServices/web", "headerAction": {"requestHeadersToRemove": ["x"], "fold": "ALL"}}]}`

func TestANewerServersFields(t *testing.T) {
	const keptHosts = `"hostRules":[{"hosts":["a.com","b.com"],"pathMatcher":"main","strict":true}`
	for _, test := range []struct {
		name     string
		old, new string // an edit of the Spec
		want     string // a part of the body, or the paths that are refused
	}{
		{"as described", "", "", ""},
		{"spelled otherwise", `"level": 1.0, "big": 9007199254740993`, `"big": 9007199254740993, "level": 1`, ""},
		{"with fewer hosts", `"a.com", "b.com"`, `"b.com"`, ""},
		{"as an export has a long number", `"seconds": "3"`, `"seconds": 3`, ""},
		{"with a link of another version", "/beta/", "/alpha/", ""},
		{"with another link", "tiers/t", "tiers/u", "refused: tier"},
		{"with one more host", `"a.com", "b.com"`, `"c.com", "a.com", "b.com"`, `"hostRules":[{"hosts":["a.com","b.com","c.com"],"pathMatcher":"main","strict":true}]`},
		{"beside a change", `"strict": true}`, `"strict": true}, {"hosts": ["c.com"], "pathMatcher": "main"}`, keptHosts},
		{"a null for what is absent", `"name": "m",`, `"name": "m", "gone": null,`, ""},
		{"a null for what is there", `"fold": "ALL"`, `"fold": null`, "refused: pathMatchers[main].headerAction.fold"},
		{"another value", "9007199254740993", "9007199254740992", "refused: tier"},
		{"another value in an item", `"a.com", "b.com"], "pathMatcher": "main", "strict": true`, `"b.com"], "strict": false`, "refused: hostRules[b.com].strict"},
		{"in a new item", `"a.com", "b.com"`, `"c.com"`, "refused: hostRules[c.com].strict"},
		{"a typo", `"name": "m",`, `"name": "m", "defaultServices": "x",`, "refused: defaultServices"},
	} {
		t.Run(test.name, func(t *testing.T) {
			spec := plantest.Must(urlmap.ParseSpec([]byte(strings.Replace(described, test.old, test.new, 1))))
			stored := plantest.Must(urlmap.ParseSpec(plantest.Must(json.Marshal(spec))))
			if diff := cmp.Diff(spec, stored); diff != "" {
				t.Errorf("after a round trip:\n%s", diff)
			}
			var got string
			if plan, err := urlmap.BuildJSON([]byte(described), stored); err != nil {
				got = refused(err)
			} else if !plan.Empty() {
				got = string(plantest.Must(plan.Bodies())[0])
			}
			if !strings.Contains(got, test.want) || test.want == "" && got != "" {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func refused(err error) string {
	paths := "refused:"
	problems, _ := errors.AsType[gcpupdate.Errors](err)
	for _, p := range problems {
		paths += " " + p.Path
	}
	return paths
}

func TestHeldFieldsNeedTheirState(t *testing.T) {
	spec, state := plantest.Must(urlmap.ParseSpec([]byte(described))), new(compute.UrlMap)
	plantest.Must(0, fieldmask.Unmarshal([]byte(described), state))
	_, onStruct := urlmap.Build(state, spec)
	_, onNothing := urlmap.BuildCreate(state.SelfLink, spec)
	const want = "refused: tier hostRules[a.com].strict hostRules[b.com].strict pathMatchers[main].headerAction.fold"
	if diff := cmp.Diff([]string{want, want}, []string{refused(onStruct), refused(onNothing)}); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestPlanningLeavesAHeldFieldAsItWasWritten(t *testing.T) {
	const tier = `{"level": 1.0, "big": true}`
	spec := &urlmap.Spec{Held: map[string]json.RawMessage{"tier": json.RawMessage(tier)}}
	plantest.Must(urlmap.BuildJSON([]byte(`{"selfLink": "projects/p/global/urlMaps/m", "fingerprint": "f", "tier": `+tier+"}"), spec))
	if got := string(spec.Held["tier"]); got != tier {
		t.Errorf("the Spec now holds %s", got)
	}
}

func TestWhatIsNeverHeld(t *testing.T) {
	for doc, want := range map[string]string{
		`{"tier": 1}`:                                   "refused: tier",
		`{"tier": 1, "selfLink": ""}`:                   "refused: tier",
		`{"tier": {"selfLink": "x"}}`:                   "refused: tier",
		`{"default_service": "a", "selfLink": "x"}`:     "refused: default_service",
		`{"DefaultService": "a", "selfLink": "x"}`:      "refused: DefaultService",
		`{"tier": 1, "tier": 1, "selfLink": "x"}`:       "refused: tier",
		`{"tier": {"a": 1, "a": 2}, "selfLink": "x"}`:   "refused: tier",
		`{"hostRules": [{"held": 1}], "selfLink": "x"}`: "refused: hostRules[0].held",
		"tier: 1\nselfLink: x":                          "refused:",
	} {
		if _, err := urlmap.ParseSpec([]byte(doc)); refused(err) != want {
			t.Errorf("%s: got %v, want it %s", doc, err, want)
		}
	}
}
