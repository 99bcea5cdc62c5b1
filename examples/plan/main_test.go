package main

import (
	"strings"
	"testing"
)

func TestRun(t *testing.T) {
	t.Chdir("testdata")
	for _, test := range []struct {
		args string
		code int
		// Each stream must hold this text. Stdout must be empty if it is "".
		stdout, stderr string
	}{
		{"backendservice current.json current.json", exitNoChanges, "no changes", ""},
		{"backendservice current.json desired.yaml", exitChanges, "maxUtilization: 0.8  # balancingMode RATE does not allow it", ""},
		{"-json backendservice current.json desired.yaml", exitChanges, `"capacityScaler": 0`, ""},
		{"backendservice current.json desired.yaml -prune backends", exitChanges, "- backends[zones/us-central1-a/instanceGroups/blue]", ""},
		{"-last-applied last.yaml backendservice current.json desired.yaml", exitChanges, "- timeoutSec: 45", ""},
		{"-replace * backendservice current.json last.yaml", exitError, "", "loadBalancingScheme"},
		{"-replace backends backendservice current.json desired.yaml", exitChanges, "ID: ", ""},
		{"-id 0123 backendservice current.json desired.yaml", exitError, "", "not the plan that was reviewed"},
		{"-h", exitNoChanges, "", "Usage"},
		{"", exitError, "", "Usage"},
		{"-colour", exitError, "", "-colour"},
		{"bucket current.json desired.yaml", exitError, "", "must be backendservice, healthcheck, urlmap or nodepool"},
		{"-record desired.yaml backendservice current.json desired.yaml", exitError, "", "the Record is damaged"},
		{"healthcheck current.json desired.yaml", exitError, "", "backends: is no field"},
		{"backendservice current.json absent.yaml", exitError, "", `"absent.yaml": no such file`},
		{"backendservice desired.yaml desired.yaml", exitError, "", "CURRENT must be JSON"},
		{"urlmap current.json desired.yaml", exitError, "", "backends: is no field"},
		{"nodepool current.json last.yaml", exitError, "", "timeoutSec: is no field"},
	} {
		var stdout, stderr strings.Builder
		code := run(strings.Fields(test.args), &stdout, &stderr)
		if code != test.code || !strings.Contains(stdout.String(), test.stdout) || test.stdout == "" && stdout.Len() > 0 || !strings.Contains(stderr.String(), test.stderr) {
			t.Errorf("plan %s: exit code %d, want %d\nstdout: %s\nstderr: %s", test.args, code, test.code, &stdout, &stderr)
		}
	}
}
