package main

import (
	"strings"
	"testing"

	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

func TestRun(t *testing.T) {
	for golden, unhealthy := range map[string]bool{"released.txt": false, "undone.txt": true} {
		var out strings.Builder
		if err := run(t.Context(), &out, unhealthy); err != nil {
			t.Fatal(err)
		}
		plantest.Golden(t, golden, out.String())
	}
}
