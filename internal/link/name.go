package link

import (
	"errors"
	"fmt"
	"strings"
)

// A Name is the checked name of a resource or an operation. No segment of it
// needs escaping in a URL, and none can climb out of its place.
type Name struct {
	Base
	// Scope is "global", "regions/R", "zones/Z", or for GKE "locations/L".
	Scope string
	// Cluster is set for node pools.
	Cluster    string
	Collection string
	ID         string
}

var errShape = errors.New("wrong shape")

// Parse reads a self link, or a path that starts with "projects/", of an item of
// a collection. The API is "compute" or "container". A host in it is never dialled.
func Parse(api, collection, name string) (Name, error) {
	project, rest := Split(name)
	parse, form := parseCompute, "global/"+collection+"/NAME, or with regions/REGION in place of global"
	if api == "container" {
		parse, form = parseContainer, "locations/LOCATION/clusters/CLUSTER/nodePools/NAME"
		if collection == "operations" {
			form = "locations/LOCATION/operations/NAME"
		}
	}
	n, err := parse(project, rest)
	misplaced := strings.HasPrefix(n.Scope, "zones/") && (collection == "backendServices" || collection == "urlMaps")
	if err != nil || n.Collection != collection || misplaced {
		return Name{}, fmt.Errorf("%q is not of the form projects/PROJECT/%s", name, form)
	}
	if i := strings.Index(name, "/compute/v1/projects/"); i > 0 && strings.HasPrefix(name, "https://") && !strings.Contains(name[:i], "googleapis.com") {
		n.Root = name[:i] + "/compute/v1/"
	}
	return n, nil
}

func parseCompute(project, rest string) (Name, error) {
	var s [4]string
	n := Name{Base: Base{Project: project}}
	switch count := segments(s[:], project, rest); {
	case count == 3 && s[0] == "global":
		n.Scope, n.Collection, n.ID = s[0], s[1], s[2]
	case count == 4 && (s[0] == "regions" || s[0] == "zones"):
		n.Scope, n.Collection, n.ID = rest[:len(s[0])+1+len(s[1])], s[2], s[3]
	default:
		return n, errShape
	}
	return n, nil
}

func parseContainer(project, rest string) (Name, error) {
	var s [6]string
	count := segments(s[:], project, rest)
	// A zonal pool's self link says zones, but requests take locations.
	n := Name{Base: Base{Project: project}, Scope: "locations/" + s[1]}
	switch {
	case s[0] != "locations" && s[0] != "zones":
		return n, errShape
	case count == 4 && s[2] == "operations":
		n.Collection, n.ID = s[2], s[3]
	case count == 6 && s[2] == "clusters" && s[4] == "nodePools":
		n.Cluster, n.Collection, n.ID = s[3], s[4], s[5]
	default:
		return n, errShape
	}
	return n, nil
}

// segments splits rest into out and returns the count, or 0 if any is unsafe or they do not fit.
func segments(out []string, project, rest string) (count int) {
	for segment := range strings.SplitSeq(rest, "/") {
		if count == len(out) || !isSegment(segment) || strings.Contains(segment, ":") {
			return 0
		}
		out[count] = segment
		count++
	}
	if !isSegment(project) {
		return 0
	}
	return count
}

// isSegment allows a colon, for projects such as example.com:app. Elsewhere one would name a method.
func isSegment(s string) bool {
	for i, c := range []byte(s) {
		alphanumeric := 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9'
		if !alphanumeric && (i == 0 || c != '-' && c != '_' && c != '.' && c != ':') {
			return false
		}
	}
	return s != ""
}

// Location returns the path of the project and scope.
func (n Name) Location() string { return "projects/" + n.Project + "/" + n.Scope }

// Parent returns the path of what holds the collection.
func (n Name) Parent() string {
	if n.Cluster == "" {
		return n.Location()
	}
	return n.Location() + "/clusters/" + n.Cluster
}

// String returns the path, which starts with "projects/".
func (n Name) String() string { return n.Parent() + "/" + n.Collection + "/" + n.ID }
