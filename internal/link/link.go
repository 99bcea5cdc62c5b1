// Package link reads the names of resources, and the links between them.
package link

import (
	"fmt"
	"strings"
)

const computeRoot = "https://www.googleapis.com/compute/v1/"

// A Base is what a relative link is relative to.
type Base struct {
	Project string
	// Root is the URL of the API, where it is not Google's public one.
	Root string
}

// Path returns a link from "projects/" on, or from its scope on if it has no project.
func Path(link string) string {
	if path, ok := strings.CutPrefix(link, computeRoot); ok {
		return path
	}
	if strings.HasPrefix(link, "projects/") {
		return link
	}
	if _, rest, ok := strings.Cut(link, "//"); ok {
		_, link, _ = strings.Cut(rest, "/")
	}
	link = strings.TrimPrefix(link, "/")
	if !strings.HasPrefix(link, "projects/") {
		if i := strings.Index(link, "/projects/"); i >= 0 && strings.Count(link[:i], "/") < 2 {
			return link[i+1:]
		}
	}
	return link
}

// Split returns a link's project, if it has one, and what follows it.
func Split(link string) (project, rest string) {
	rest = Path(link)
	if tail, ok := strings.CutPrefix(rest, "projects/"); ok {
		project, rest, _ = strings.Cut(tail, "/")
	}
	return project, rest
}

// Relative returns the one spelling that all forms of a link share. It names the
// project only if that is not the base's.
func (b Base) Relative(link string) string {
	path := Path(link)
	rest, inProject := strings.CutPrefix(path, "projects/")
	if rest, ours := strings.CutPrefix(rest, b.Project); inProject && ours && strings.HasPrefix(rest, "/") {
		return rest[1:]
	}
	return path
}

// Short returns a link as a person wants to read it.
func (b Base) Short(link string) string { return strings.TrimPrefix(b.Relative(link), "global/") }

// Full returns the URL that Compute Engine gives back for a link.
func (b Base) Full(link string) (string, error) {
	project, rest := Split(link)
	if rest == Path(link) {
		project = b.Project
	}
	if _, ok := parse(project, rest); !ok {
		return "", fmt.Errorf("%q is no link: write projects/PROJECT/global/COLLECTION/NAME, with regions/REGION or zones/ZONE in place of global where it applies", link)
	}
	root := b.Root
	if root == "" {
		root = computeRoot
	}
	return root + "projects/" + project + "/" + rest, nil
}

// Collection returns the scope of a Compute Engine link (global, regions or zones) and its collection.
func Collection(link string) (scope, collection string) {
	_, rest := Split(link)
	scope, rest, _ = strings.Cut(rest, "/")
	if scope != "global" {
		_, rest, _ = strings.Cut(rest, "/")
	}
	collection, _, _ = strings.Cut(rest, "/")
	return scope, collection
}

// Last returns the last segment of a link.
func Last(link string) string { return link[strings.LastIndexByte(link, '/')+1:] }
