package realtools

import (
	"net"
	"os"
	"path/filepath"
	"testing"
)

// tool returns the path of an installed program. Some call out whatever their
// settings say, so it refuses to give one to a test that has more than loopback.
func tool(t *testing.T, name string) string {
	t.Helper()
	folder := os.Getenv("GCPUPDATE_TOOLS")
	if folder == "" {
		t.Skip("run .ci/real-tools for this test")
	}
	interfaces, err := net.Interfaces()
	if err != nil {
		t.Fatal(err)
	}
	for _, i := range interfaces {
		if i.Flags&net.FlagUp != 0 && i.Flags&net.FlagLoopback == 0 {
			t.Fatalf("the network interface %s is up: run .ci/real-tools, which leaves only loopback", i.Name)
		}
	}
	return filepath.Join(folder, "bin", name)
}
