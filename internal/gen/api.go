package main

import (
	"bytes"
	"embed"
	"go/format"
	"text/template"
)

// The resources share their logic, but each needs its own typed and documented way in to it.
//
//go:embed *.go.tmpl
var templates embed.FS

// parentForms says, for each API, what a Client can list.
var parentForms = map[string]string{
	"compute":   "projects/P/global, projects/P/regions/R, or projects/P for both",
	"container": "a cluster: projects/P/locations/L/clusters/C",
}

func expand(file string, r resource, structs []string) ([]byte, error) {
	var out bytes.Buffer
	err := template.Must(template.ParseFS(templates, file)).Execute(&out, struct {
		Package, Import, Type, Kind, NameForm, ParentForm string
		// OwnText says that the package writes its plan's String and MarshalJSON itself.
		OwnText bool
		// Structs are those within the Spec.
		Structs []string
	}{r.pkg, r.importPath(), r.api + "." + r.root, r.kind, r.nameForm, parentForms[r.api], r.pkg == "urlmap", structs})
	if err != nil {
		return nil, err
	}
	return format.Source(out.Bytes())
}
