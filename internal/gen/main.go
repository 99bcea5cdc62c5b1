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
	for _, r := range resources {
		if err := generate(r); err != nil {
			return fmt.Errorf("%s: %w", r.pkg, err)
		}
	}
	return nil
}

func generate(r resource) error {
	schemas, err := discover(r)
	if err != nil {
		return err
	}
	code, structs, err := render(r, schemas)
	if err != nil {
		return err
	}
	write := func(name string, code []byte) error {
		return os.WriteFile(filepath.Join(r.pkg, name+".gen.go"), code, 0o644)
	}
	if err := write("spec", code); err != nil {
		return err
	}
	for _, name := range []string{"api", "client", "document"} {
		if code, err = expand(name+".go.tmpl", r, structs); err != nil {
			return err
		}
		if err := write(name, code); err != nil {
			return err
		}
	}
	return nil
}

// discover reads the schemas of a resource's discovery document.
func discover(r resource) (map[string]*schema, error) {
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
	return doc.Schemas, nil
}
