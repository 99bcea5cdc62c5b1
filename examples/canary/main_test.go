package main

import (
	"strings"
	"testing"

	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

func TestRun(t *testing.T) {
	for golden, limit := range map[string]int64{"released.txt": 100, "rolled-back.txt": 5} {
		var out strings.Builder
		if err := run(t.Context(), &out, func(percent int64) bool { return percent <= limit }); err != nil {
			t.Fatal(err)
		}
		plantest.Golden(t, golden, out.String())
	}
}
