package gcpupdate_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

func TestWhatEachPackageLinks(t *testing.T) {
	const compute, container, goCmp = "api/compute/v1", "api/container/v1", "go-cmp"
	for pkg, unwanted := range map[string][]string{
		".":                 {"google"},
		"./backendservice":  {container, goCmp, "gcpupdate/urlmap", "gcpupdate/healthcheck"},
		"./healthcheck":     {container, goCmp, "gcpupdate/backendservice", "gcpupdate/urlmap"},
		"./urlmap":          {container, goCmp, "gcpupdate/backendservice", "gcpupdate/healthcheck"},
		"./loadbalancer":    {container, goCmp, "gcpupdate/nodepool"},
		"./nodepool":        {compute, goCmp},
		"./fieldmask":       {compute, container, goCmp},
		"./cloudproto":      {compute, container, goCmp, "cloud.google.com", "grpc", "net/http"},
		"./gcptest":         {compute, container, goCmp, "gcpupdate/internal"},
		"./internal/engine": {compute, container, "net/http"},
	} {
		deps := string(plantest.Must(exec.CommandContext(t.Context(), "go", "list", "-deps", pkg).Output()))
		for _, dep := range append(unwanted, "k8s.io") {
			if strings.Contains(deps, dep) {
				t.Errorf("%s links %s", pkg, dep)
			}
		}
	}
}
