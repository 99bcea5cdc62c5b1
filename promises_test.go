package gcpupdate_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gcpupdate/gcpupdate/backendservice"
	"github.com/gcpupdate/gcpupdate/healthcheck"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
	"github.com/gcpupdate/gcpupdate/nodepool"
	"github.com/gcpupdate/gcpupdate/urlmap"
)

// The files hold every field that a Spec could have when they were written. Never edit them: add new ones.
func TestStoredSpecsOpenWhole(t *testing.T) {
	for name, spec := range map[string]any{
		"backendservice": new(backendservice.Spec), "healthcheck": new(healthcheck.Spec), "urlmap": new(urlmap.Spec), "nodepool": new(nodepool.Spec),
	} {
		files := plantest.Must(filepath.Glob("testdata/stored/" + name + "-*.json"))
		if len(files) == 0 {
			t.Errorf("no stored Spec for %s", name)
		}
		for _, file := range files {
			stored := json.RawMessage(plantest.Must(os.ReadFile(file)))
			if err := json.Unmarshal(stored, spec); err != nil {
				t.Errorf("%s: %v", file, err)
			} else if diff := cmp.Diff(plantest.Wire(stored), plantest.Wire(spec)); diff != "" {
				t.Errorf("%s (-stored +opened):\n%s", file, diff)
			}
		}
	}
}

func TestWhatEachPackageLinks(t *testing.T) {
	const compute, container, goCmp = "api/compute/v1", "api/container/v1", "go-cmp"
	for pkg, unwanted := range map[string][]string{
		".":                 {"google"},
		"./backendservice":  {container, goCmp, "gcpupdate/urlmap", "gcpupdate/healthcheck"},
		"./healthcheck":     {container, goCmp, "gcpupdate/backendservice", "gcpupdate/urlmap"},
		"./urlmap":          {container, goCmp, "gcpupdate/backendservice", "gcpupdate/healthcheck"},
		"./nodepool":        {compute, goCmp},
		"./fieldmask":       {compute, container, goCmp},
		"./gcptest":         {compute, container, goCmp, "gcpupdate/internal"},
		"./internal/engine": {compute, container, "net/http"},
	} {
		deps := string(plantest.Must(exec.CommandContext(t.Context(), "go", "list", "-deps", pkg).Output()))
		for _, dep := range unwanted {
			if strings.Contains(deps, dep) {
				t.Errorf("%s links %s", pkg, dep)
			}
		}
	}
}
