package specdoc_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/backendservice"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
	"github.com/gcpupdate/gcpupdate/internal/specdoc"
	"github.com/gcpupdate/gcpupdate/urlmap"
)

func unmarshal[T any](doc string) *T {
	v := new(T)
	return plantest.Must(v, json.Unmarshal([]byte(doc), v))
}

func TestBuildRefusesWhatUnmarshalCouldNotRead(t *testing.T) {
	for _, test := range []struct{ name, doc, want string }{
		{"an unknown key", `{"name": "m", "defaultServices": "x"}`, "defaultServices"},
		{"one that the state has too", `{"hostRules": [{"hosts": ["a.com"], "strict": true}]}`, "hostRules[0].strict"},
		{"one that is null", `{"gone": null}`, "gone"},
		{"one without a name", `{"": 1}`, "[]"},
		{"one in a removal", `{"pathMatchers": [{"name": "absent", "remove": true, "force": true}]}`, "pathMatchers[0].force"},
		{"one in an anchor", `{"pathMatchers": [{"name": "main", "routeRules": [{"before": [{"prefix": "/"}]}]}]}`, "pathMatchers[0].routeRules[0].before[0].prefix"},
		{"another spelling", `{"default_service": "x", "name": "m"}`, "default_service"},
		{"a wrong type", `{"description": ["a"], "name": "m"}`, "description"},
		{"a wrong type of enum", `{"defaultUrlRedirect": {"redirectResponseCode": {}}}`, "defaultUrlRedirect.redirectResponseCode"},
		{"a wrong number", `{"defaultRouteAction": {"timeout": {"seconds": 1.5, "nanos": 0}}}`, "defaultRouteAction.timeout.seconds"},
		{"a wrong item before a good one", `{"hostRules": [null, {"hosts": ["a.com"]}]}`, "hostRules[0]"},
		{"a wrong Clear", `{"clear": "description"}`, "clear"},
		{"a wrong Held", `{"held": 1}`, "held"},
		{"several", `{"a": 1, "headerAction": {"b": 2}, "tests": 3}`, "a tests headerAction.b"},
		{"too deep", `{"name": "m", "held": {"a": ` + strings.Repeat("[", 100) + strings.Repeat("]", 100) + "}}", " name"},
		{"too many", `{"headerAction": {"requestHeadersToRemove": [` + strings.Repeat(`"",`, 500_000) + `""]}}`, ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			if _, err := urlmap.ParseSpec([]byte(test.doc)); err == nil {
				t.Error("ParseSpec accepts it")
			}
			spec := &(*unmarshal[[]urlmap.Spec]("[" + test.doc + "]"))[0]
			stored := plantest.Must(json.Marshal(spec))
			if !cmp.Equal(string(plantest.Must(json.Marshal(*unmarshal[any](test.doc)))), string(plantest.Must(json.Marshal(*unmarshal[any](string(stored)))))) {
				t.Errorf("it is stored as %.200s", stored)
			}
			_, onUpdate := urlmap.BuildJSON([]byte(described), spec)
			_, onCreate := urlmap.BuildCreate("projects/p/global/urlMaps/m", spec.DeepCopy())
			for _, err := range []error{onUpdate, onCreate} {
				if got := refused(err); got != "refused: "+test.want || !errors.Is(err, gcpupdate.ErrInvalid) {
					t.Errorf("got %q, want %q: %v", got, test.want, err)
				}
			}
			if _, err := (urlmap.Builder{LastApplied: spec}).BuildJSON([]byte(described), new(urlmap.Spec)); !strings.Contains(fmt.Sprint(err), "LastApplied") {
				t.Errorf("as LastApplied: got %v", err)
			}
		})
	}
}

func TestUnmarshalRefusesWhatItCannotKeep(t *testing.T) {
	for _, doc := range []string{`[]`, `"a"`, `{"name": "a", "name": "b"}`} {
		if err := json.Unmarshal([]byte(doc), new(urlmap.Spec)); !errors.Is(err, gcpupdate.ErrInvalid) {
			t.Errorf("%s: got %v", doc, err)
		}
	}
}

func TestUnmarshalReadsADescriptionAsParseSpecDoes(t *testing.T) {
	if diff := cmp.Diff(plantest.Must(urlmap.ParseSpec([]byte(described))), unmarshal[urlmap.Spec](described)); diff != "" {
		t.Errorf("(-parsed +unmarshalled):\n%s", diff)
	}
}

func TestAPartOfASpecReadsAsTheWholeDoes(t *testing.T) {
	rules := *unmarshal[[]urlmap.RouteRule](`[{"service": null, "routeAction": {"timeout": {"seconds": "3"}}, "weight": 1}]`)
	stored := string(plantest.Must(json.Marshal(rules)))
	if want := `[{"routeAction":{"timeout":{"seconds":3}},"clear":["service"],"held":{"?weight":1}}]`; stored != want {
		t.Errorf("got %s, want %s", stored, want)
	}
	spec := &urlmap.Spec{PathMatchers: []urlmap.PathMatcher{{Name: new("main"), RouteRules: *unmarshal[[]urlmap.RouteRule](stored)}}}
	if _, err := urlmap.BuildJSON([]byte(described), spec); refused(err) != "refused: pathMatchers[0].routeRules[0].weight" {
		t.Errorf("got %v", err)
	}
}

func TestAnUnreadValueMayBeASecret(t *testing.T) {
	spec := unmarshal[backendservice.Spec](`{"iap": {"oauth2ClientSecrt": "hunter2", "oauth2ClientSecret": ["hunter2"]}}`)
	const name = "projects/p/global/backendServices/s"
	_, err := backendservice.BuildCreate(name, spec)
	stored := string(plantest.Must(json.Marshal(spec.WithoutSecrets())))
	if shown := fmt.Sprint(err, stored, spec.LogValue(), spec.Iap.LogValue()); strings.Contains(shown, "hunter2") {
		t.Errorf("the secret shows in %s", shown)
	}
	if _, again := backendservice.BuildCreate(name, unmarshal[backendservice.Spec](stored)); err == nil || refused(again) != refused(err) {
		t.Errorf("got %v, and without secrets %v", err, again)
	}
}

func TestAnErrorNamesARuleByItsRange(t *testing.T) {
	spec := unmarshal[urlmap.Spec](`{"pathMatchers": [{"name": "main", "routeRules": [{"priority": -1, "service": "global/backendServices/web",
		"matchRules": [{"prefixMatch": "/", "headerMatches": [{"headerName": "n", "rangeMatch": {"rangeStart": 17, "rangeEnd": 42}}]}]}]}]}`)
	if _, err := urlmap.BuildJSON([]byte(described), spec); !strings.Contains(refused(err), "17") {
		t.Errorf("got %v", err)
	}
}

func BenchmarkCheckRead(b *testing.B) {
	const rule = `{"matchRules": [{"prefixMatch": "/"}], "routeAction": {"weightedBackendServices": [{"weight": 1}]}}`
	spec := unmarshal[urlmap.Spec](`{"pathMatchers": [{"routeRules": [` + strings.Repeat(rule+",", 499) + rule + `]}]}`)
	for b.Loop() {
		_ = specdoc.CheckRead(spec, nil)
	}
}
