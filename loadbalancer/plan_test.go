package loadbalancer_test

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"regexp"
	"strings"
	"testing"

	"github.com/gcpupdate/gcpupdate/backendservice"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
	"github.com/gcpupdate/gcpupdate/loadbalancer"
)

func (c *cloud) states(names ...string) (states [][]byte) {
	for _, name := range names {
		states = append(states, c.Get(long(name)))
	}
	return states
}

func TestForms(t *testing.T) {
	gcp := newCloud(t, "S/blue: {web: G/blue}")
	gcp.put("M/m: {defaultService: S/blue, hostRules: [{hosts: ['*.example.com'], pathMatcher: a}], pathMatchers: [{name: a, defaultService: global/backendBuckets/static}]}")
	plan := plantest.Must(loadbalancer.Build(gcp.states("C/c", "S/blue", "M/m"), spec(blueGreen)))
	plantest.Golden(t, "plan.txt", plan.String())
	plantest.Golden(t, "plan.md", plan.Markdown())
	plantest.Golden(t, "plan.json", string(plantest.Must(json.MarshalIndent(plan, "", "  ")))+"\n")
	equal(t, "the ID of a Client's plan", plan.ID(), plantest.Must(gcp.Plan(t.Context(), spec(blueGreen))).ID())
	says(t, []string{"cannot be read back"}, problems(t, json.Unmarshal([]byte("{}"), new(loadbalancer.Plan))))

	var none loadbalancer.Plan
	equal(t, "an empty plan", "no changes\nNo changes.\n", none.String()+none.Markdown())
}

func TestBuild(t *testing.T) {
	gcp := newCloud(t, blue)
	all := gcp.states("C/c", "S/blue", "M/m")
	for _, c := range []struct {
		name, spec, want string
		current          [][]byte
		errs, warns      []string
	}{
		{name: "what is not given does not exist", spec: "backendServices: {S/a: {web: G/a}}", errs: []string{"C/c does not exist"}},
		{name: "in another project it may", current: all, spec: "urlMaps: {M/m: {defaultService: projects/other/global/backendServices/x}}",
			want: "update M/m", warns: []string{"could not be checked"}},
		{name: "a number may be that of our project", current: all, spec: "backendServices: {S/a: {loadBalancingScheme: EXTERNAL_MANAGED}}, urlMaps: {M/m: {defaultService: projects/1/global/backendServices/a}}",
			want: "create S/a; update M/m", warns: []string{"none takes requests"}},
		{name: "so it names no resource", current: all, spec: "urlMaps: {projects/1/global/urlMaps/m: {}}", errs: []string{"use the ID"}},
		{name: "bad states", current: [][]byte{all[0], all[0], nil, []byte(`{"name": "x"}`), []byte(long(`{"selfLink": "S/x", "backends": 1}`))},
			errs: []string{"current[1]: is a second state", "current[2]: is not the JSON", "current[3]: is not the JSON", "current[4]"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			plan, err := loadbalancer.Build(c.current, spec(c.spec))
			if says(t, c.errs, problems(t, err)); err == nil {
				equal(t, "stages", c.want, stages(plan))
				says(t, c.warns, plan.Warnings())
			}
		})
	}
}

func TestUsersTextStaysText(t *testing.T) {
	gcp := newCloud(t, "S/blue: {web: G/blue}")
	gcp.put("M/m: {defaultService: S/blue, hostRules: [{hosts: [\"a\\\"]) --> x\\n```\\n<img src=x>%s#1;\\e[2J\"], pathMatcher: a}], pathMatchers: [{name: a, defaultService: S/blue}]}")
	plan := plantest.Must(gcp.Plan(t.Context(), spec("urlMaps: {M/m: {description: \"\\n````\\n# <b>\\e[2J\"}}")))
	picture, rest, _ := strings.Cut(strings.TrimPrefix(plan.Markdown(), "```mermaid\nflowchart LR\n"), "```\n")
	statement := regexp.MustCompile(`^  (n\d+[(\[{]+"([a-zA-Z0-9 .,()-]|#\d+;)*"[)\]}]+|n\d+ --> n\d+|classDef .*)\n$`)
	for line := range strings.Lines(picture) {
		if !statement.MatchString(line) {
			t.Errorf("the picture has the line %q", line)
		}
	}
	if !strings.HasPrefix(rest, "\n### Stage 1\n\n`````text\n") || strings.Count(rest, "`````") != 2 {
		t.Errorf("the stage can leave its block:\n%s", rest)
	}
	equal(t, "an escape reaches the terminal", false, strings.Contains(plan.String()+plan.Markdown(), "\x1b"))
}

func TestStandbyLinksAndWarningsAreShown(t *testing.T) {
	plan := plantest.Must(loadbalancer.Build(nil, spec(`backendServices: {rS/a: {loadBalancingScheme: INTERNAL_MANAGED}}, urlMaps: {rM/m: {defaultRouteAction: {weightedBackendServices: [
		{backendService: rS/a, weight: 0}, {backendService: projects/other/regions/us-east1/backendServices/b, weight: 1}]}}}`)))
	for _, want := range []string{`n2["a in us-east1 (create)"]`, "n1 -. standby .-> n2", "### Warnings\n\n```text\n! urlMaps[rM/m]"} {
		says(t, []string{want}, []string{plan.Markdown()})
	}
	says(t, []string{"\n! urlMaps[rM/m].defaultRouteAction.weightedBackendServices: projects/other"}, []*loadbalancer.Plan{plan})
}

func TestALargePictureIsCut(t *testing.T) {
	picture, rest, _ := strings.Cut(plantest.Must(loadbalancer.Build(nil, spec(fleet(600, 80)))).Markdown(), "```\n")
	equal(t, "it fits Mermaid's limits", true, len(picture) < 50_000 && strings.Count(picture, ">") <= 500)
	equal(t, "it says so", true, strings.HasPrefix(rest, "\nThe picture shows 100 of 1201 links."))
}

func TestNoSecretIsShownOrKept(t *testing.T) {
	gcp := newCloud(t, blue)
	desired := spec("backendServices: {S/blue: {iap: &iap {enabled: true, oauth2ClientId: id, oauth2ClientSecret: hunter2}}, S/new: {iap: *iap}}")
	builder := keeping(new(loadbalancer.Record))
	builder.BackendServices = map[string]backendservice.Builder{long("S/blue"): {LastApplied: desired.BackendServices[long("S/blue")]}}
	var shown strings.Builder
	gcp.Client.Options.Logger = slog.New(slog.NewJSONHandler(&shown, nil))
	gcp.Client.Options.Logger.Info("release", "spec", desired, "builder", builder)
	plan := plantest.Must(gcp.With(builder).Plan(t.Context(), desired))
	result := plantest.Must(gcp.Apply(t.Context(), plan))
	fmt.Fprint(&shown, plan, plan.Markdown(), string(plantest.Must(json.Marshal([]any{plan, plan.Record(), plan.Undo(), result}))))
	if got := shown.String(); strings.Contains(got, "hunter2") || !strings.Contains(got, "oauth2ClientId") {
		t.Error(got)
	}
}

func TestParseSpec(t *testing.T) {
	for document, want := range map[string][]string{
		`{}`: nil,
		"\uFEFF// a comment\n{\"delete\": [], \"urlMaps\": null,}": nil,
		``:                             {"the document is empty"},
		`[]`:                           {"must be an object"},
		`urlmaps: {}`:                  {`did you mean "urlMaps"`},
		`urlMaps: [a]`:                 {"urlMaps: must be an object"},
		`delete: a`:                    {"delete: must be a list"},
		`urlMaps: {a: null}`:           {"urlMaps[a]: is null"},
		`urlMaps: {a: {}, a: {}}`:      {"urlMaps[a]: stands twice"},
		`{"delete": [], "delete": []}`: {"[delete]: stands twice"},
		`{urlMaps: {a: {name: x, name: y}}, backendServices: {b: {timeoutSecs: 1}}}`: {"backendServices[b].timeoutSecs: is no field", "urlMaps[a].name: stands twice"},
		`{"delete": [` + strings.Repeat("0,", 1_100_000) + `0]}`:                     {"list items and members"},
	} {
		_, err := loadbalancer.ParseSpec([]byte(document))
		says(t, want, problems(t, err))
	}

	want, got := spec("backendServices: {S/a: {description: null, backends: []}}, delete: [S/b]"), new(loadbalancer.Spec)
	plantest.Must(0, json.Unmarshal(plantest.Must(json.Marshal(want)), got))
	equal(t, "a Spec that was stored", want, got)
}
