package realtools

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/backendservice"
	"github.com/gcpupdate/gcpupdate/gcptest"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
	"github.com/gcpupdate/gcpupdate/urlmap"
)

// A tofu is one OpenTofu configuration and its state, with examples/provider on a fake.
type tofu struct {
	t                     *testing.T
	fake                  *gcptest.Server
	path, folder, plugins string
}

func newTofu(t *testing.T) tofu {
	w := tofu{t: t, path: tool(t, "tofu"), folder: t.TempDir(), plugins: t.TempDir(), fake: gcptest.NewServer()}
	t.Cleanup(w.fake.Close)
	w.fake.SetOperationTime(time.Millisecond)
	build := exec.CommandContext(t.Context(), "go", "-C", "../../examples/provider", "build", "-buildvcs=false", "-o", filepath.Join(w.plugins, "terraform-provider-gcpupdate"))
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	w.write(filepath.Join(w.plugins, "tofurc"), `provider_installation {
		dev_overrides { "example.com/example/gcpupdate" = %q }
	}`, w.plugins)
	return w
}

// another returns a second owner on the same fake.
func (w tofu) another() tofu {
	w.folder = w.t.TempDir()
	return w
}

func (w tofu) write(path, format string, args ...any) {
	plantest.Must(0, os.WriteFile(path, fmt.Appendf(nil, format, args...), 0o600))
}

func (w tofu) configure(resources ...string) {
	w.write(filepath.Join(w.folder, "main.tf"), `terraform {
		required_providers {
			gcpupdate = { source = "example.com/example/gcpupdate" }
		}
	}
	provider "gcpupdate" { fake_endpoint = "%s/" }
	%s`, w.fake.URL(), strings.Join(resources, "\n"))
}

// expect runs a command, and checks its exit status and some of its words.
func (w tofu) expect(status int, command []string, words ...string) {
	w.t.Helper()
	cmd := exec.CommandContext(w.t.Context(), w.path, append([]string{command[0], "-no-color"}, command[1:]...)...)
	cmd.Dir = w.folder
	cmd.Env = []string{"HOME=" + w.folder, "CHECKPOINT_DISABLE=1", "TF_INPUT=0", "TF_CLI_CONFIG_FILE=" + filepath.Join(w.plugins, "tofurc")}
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != status {
		w.t.Fatalf("tofu %v: %v, want status %d\n%s", command, err, status, out)
	}
	for _, want := range words {
		if !strings.Contains(strings.Join(strings.Fields(string(out)), " "), want) {
			w.t.Fatalf("tofu %v does not say %q:\n%s", command, want, out)
		}
	}
}

var (
	tofuPlan    = []string{"plan", "-detailed-exitcode"}
	tofuApply   = []string{"apply", "-auto-approve"}
	tofuDestroy = []string{"destroy", "-auto-approve"}
)

// applies checks that the next plan is empty, too.
func (w tofu) applies(words ...string) {
	w.t.Helper()
	w.expect(0, tofuApply, words...)
	w.expect(0, tofuPlan, "No changes.")
}

func (w tofu) has(what string, want, got any) {
	w.t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		w.t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func block(kind, name string, attributes ...string) string {
	return fmt.Sprintf("resource %q %q {\n%s\n}", kind, name, strings.Join(attributes, "\n"))
}

func TestTofuRunsABackendService(t *testing.T) {
	const name, groups = "projects/demo/global/backendServices/web", "zones/us-central1-a/networkEndpointGroups/"
	w := newTofu(t)
	services := plantest.Must(backendservice.NewClient(t.Context(), w.fake.Options()...))
	services.Options = gcpupdate.Options{Pause: time.Millisecond}
	shows := func(want string) {
		t.Helper()
		s := plantest.Must(services.Get(t.Context(), name))
		got := fmt.Sprintf("%q %ds cdn=%t", s.Description, s.TimeoutSec, s.EnableCDN)
		for _, b := range s.Backends {
			got += fmt.Sprintf(" %s*%v", filepath.Base(b.Group), b.CapacityScaler)
		}
		w.has("the service", want, got)
	}
	service := func(attributes ...string) string {
		return block("gcpupdate_backend_service", "web", append(attributes,
			`name = "`+name+`"`, `load_balancing_scheme = "EXTERNAL_MANAGED"`, `health_checks = ["global/healthChecks/web"]`)...)
	}
	backend := func(group, more string) string {
		return fmt.Sprintf(`{ group = %s, balancing_mode = "RATE", max_rate_per_endpoint = 10.1 %s }`, group, more)
	}
	a, b := backend(`"`+groups+`a"`, ""), backend(`"`+groups+`b"`, ", capacity_scaler = 0")
	backends := func(items ...string) string { return "backends = [" + strings.Join(items, ", ") + "]" }

	t.Log("an error lands on its attribute")
	w.configure(service(backends(a, "\n"+backend(`"`+groups+`b"`, ",\ncapacity_scaler = 7\n"))))
	w.expect(1, []string{"validate"}, "backends[zones/us-central1-a/networkEndpointGroups/b].capacityScaler: 7 is out of range")

	t.Log("create, and an empty plan")
	w.configure(service(`description = "one"`, `timeout_sec = 60`, backends(a)))
	w.applies("1 added")
	shows(`"one" 60s cdn=false a*1`)

	t.Log("update")
	w.configure(service(`description = "two"`, `timeout_sec = 60`, backends(b, a)))
	w.applies("1 changed")
	shows(`"two" 60s cdn=false a*1 b*0`)

	t.Log("drift, in what is configured and in what is not")
	plantest.Must(services.Reconcile(t.Context(), name, &backendservice.Spec{EnableCDN: new(true)}))
	w.expect(0, tofuPlan)
	stranger := backendservice.Add(groups+"c", backendservice.RatePerEndpoint(1))
	plantest.Must(services.Reconcile(t.Context(), name, &backendservice.Spec{TimeoutSec: new(int64(5)), Backends: []backendservice.Backend{stranger}}))
	w.expect(2, tofuPlan, "timeout_sec = 5 -> 60", "networkEndpointGroups/c")
	w.applies("1 changed")
	shows(`"two" 60s cdn=true a*1 b*0`)

	t.Log("clear")
	w.configure(service(backends(b, a)))
	w.applies("1 changed")
	shows(`"" 30s cdn=true a*1 b*0`)

	t.Log("an unknown value, without which only a drained backend would be left")
	later := block("terraform_data", "later", `input = "`+groups+`d"`)
	withLater := backends(b, backend("terraform_data.later.output", ""))
	w.configure(later, service(withLater))
	w.expect(2, tofuPlan, "(known after apply)")
	shows(`"" 30s cdn=true a*1 b*0`)
	w.applies("1 added, 1 changed")
	shows(`"" 30s cdn=true b*0 d*1`)

	t.Log("an immutable field")
	id := plantest.Must(services.Get(t.Context(), name)).Id
	w.configure(later, service(withLater, `network = "global/networks/other"`))
	w.applies(`network = "global/networks/other" # forces replacement`, "1 added, 0 changed, 1 destroyed")
	w.has("a new service", true, plantest.Must(services.Get(t.Context(), name)).Id != id)

	t.Log("import, which changes nothing, and after which a dropped attribute is cleared")
	plantest.Must(services.Reconcile(t.Context(), name, &backendservice.Spec{Description: new("old")}))
	heir, before := w.another(), w.fake.Get(name)
	imported := []string{backends(b, backend(`"`+groups+`d"`, "")), `network = "global/networks/other"`}
	heir.configure(service(append(imported, `description = "old"`)...))
	heir.expect(0, []string{"import", "gcpupdate_backend_service.web", name})
	heir.applies("0 added")
	w.has("the imported service", string(before), string(w.fake.Get(name)))
	heir.configure(service(imported...))
	heir.applies("1 changed")
	shows(`"" 30s cdn=false b*0 d*1`)

	t.Log("destroy")
	heir.expect(0, tofuDestroy, "1 destroyed")
	w.has("the service", "", string(w.fake.Get(name)))
	w.expect(2, tofuPlan, "1 to add")
}

func TestTofuSharesAURLMap(t *testing.T) {
	const name, services = "projects/demo/global/urlMaps/edge", "global/backendServices/"
	red := newTofu(t)
	blue, maps := red.another(), plantest.Must(urlmap.NewClient(t.Context(), red.fake.Options()...))
	maps.Options = gcpupdate.Options{Pause: time.Millisecond}
	plantest.Must(maps.Create(t.Context(), name, plantest.Must(urlmap.ParseSpec([]byte(`{
		defaultService: global/backendServices/web, hostRules: [{hosts: ["*"], pathMatcher: main}],
		pathMatchers: [{name: main, defaultService: global/backendServices/web,
			routeRules: [{priority: 1000, matchRules: [{prefixMatch: /}], service: global/backendServices/web}]}]}`)))))
	routes := func(want map[string]string) {
		t.Helper()
		got, rules := map[string]string{}, plantest.Must(maps.Get(t.Context(), name)).PathMatchers[0].RouteRules
		for _, r := range rules[:len(rules)-1] {
			got[r.MatchRules[0].PrefixMatch] = filepath.Base(r.Service) + r.Description
		}
		red.has("the rules", want, got)
		red.has("the last rule", "/", rules[len(rules)-1].MatchRules[0].PrefixMatch)
	}
	rule := func(id, prefix, service string, more ...string) string {
		return block("gcpupdate_route_rule", id, append(more, `url_map = "`+name+`"`, `path_matcher = "main"`, `prefix = "`+prefix+`"`, `service = "`+services+service+`"`)...)
	}

	t.Log("two owners, one of which writes two rules at once")
	red.configure(rule("a", "/a", "red", `description = "!"`), rule("b", "/b", "red"))
	red.applies("2 added")
	blue.configure(rule("c", "/c", "blue"))
	blue.applies("1 added")
	red.expect(0, tofuPlan)
	routes(map[string]string{"/a": "red!", "/b": "red", "/c": "blue"})

	t.Log("neither takes the other's rule, nor hides it")
	blue.configure(rule("c", "/a", "blue"))
	blue.expect(1, tofuApply, "has a rule for the prefix")
	blue.configure(rule("c", "/c", "blue"), rule("all", "/", "blue", "priority = 0"))
	blue.expect(1, tofuPlan, "Invalid configuration")

	t.Log("a clear, and a prefix that is unknown at plan time and takes the old one's place")
	red.configure(block("terraform_data", "later", `input = "/d"`), rule("a", "/a", "red"), rule("b", "${terraform_data.later.output}", "red"))
	red.applies("(known after apply)", "1 added, 2 changed")
	routes(map[string]string{"/a": "red", "/d": "red", "/c": "blue"})

	t.Log("drift")
	plantest.Must(maps.Reconcile(t.Context(), name, urlmap.Rules("main", urlmap.When(urlmap.Prefix("/a")).To(services+"other"))))
	plantest.Must(maps.Reconcile(t.Context(), name, urlmap.Rules("main", urlmap.When(urlmap.Prefix("/d")).Removed())))
	red.applies("1 added, 1 changed")
	routes(map[string]string{"/a": "red", "/d": "red", "/c": "blue"})

	t.Log("import, after which the rule is the importer's to move")
	heir := red.another()
	heir.configure(rule("c", "/e", "blue"))
	heir.expect(0, []string{"import", "gcpupdate_route_rule.c", name + " main /c"})
	heir.applies(`prefix = "/c" -> "/e"`)
	routes(map[string]string{"/a": "red", "/d": "red", "/e": "blue"})

	t.Log("destroy")
	red.expect(0, tofuDestroy, "3 destroyed")
	routes(map[string]string{"/e": "blue"})
	heir.expect(0, tofuDestroy, "1 destroyed")
	routes(map[string]string{})
}
