// Command gen writes the Spec types from the discovery documents that ship in
// google.golang.org/api, and the methods that all resources have in common. It runs in the module's root.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// A schema is the part of a discovery document's schema that a Spec needs.
type schema struct {
	Type, Format, Description string
	Ref                       string `json:"$ref"`
	ReadOnly                  bool
	Enum                      []string
	Items                     *schema
	AdditionalProperties      *schema
	Properties                map[string]*schema
}

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	files := map[string]func(resource) ([]byte, error){
		"spec.gen.go": generateSpec, "api.gen.go": generateAPI, "client.gen.go": generateClient, "document.gen.go": generateDocument,
	}
	for _, r := range resources {
		for file, generate := range files {
			code, err := generate(r)
			if err != nil {
				return fmt.Errorf("%s: %w", r.pkg, err)
			}
			if err := os.WriteFile(filepath.Join(r.pkg, file), code, 0o644); err != nil {
				return err
			}
		}
	}
	return nil
}

func generateSpec(r resource) ([]byte, error) {
	dir, err := exec.CommandContext(context.Background(), "go", "list", "-f", "{{.Dir}}", r.importPath()).Output()
	if err != nil {
		return nil, fmt.Errorf("finding %s: %w", r.importPath(), err)
	}
	data, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(dir)), r.api+"-api.json"))
	if err != nil {
		return nil, err
	}
	var doc struct{ Schemas map[string]*schema }
	if err := json.Unmarshal(data, &doc); err != nil {
		return nil, err
	}
	return render(r, doc.Schemas)
}
