package main

import (
	"strings"
	"testing"

	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

func TestRun(t *testing.T) {
	var out strings.Builder
	if err := run(t.Context(), &out); err != nil {
		t.Fatal(err)
	}
	plantest.Golden(t, "output.txt", out.String())
}
