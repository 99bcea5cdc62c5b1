package gcptest

import (
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// firstNumber is the number of the first project that a server hears of. Later ones count up from it.
const firstNumber = 123456789012

// aggregated stands in a path where a scope would, to list them all.
const aggregated = "aggregated"

// A target is what the path of a request names.
type target struct {
	project, scope, cluster, collection, id, verb string
	kind                                          kind
	// number is that of the project, once the target is resolved.
	number string
}

var pathForm = regexp.MustCompile(`^(?:/compute/v1|/v1)?/projects/([^/]+)/(global|aggregated|(?:regions|zones|locations)/[^/]+)` +
	`(?:/clusters/([^/]+))?/(\w+)(?:/([^/:]+)(?:[/:](\w+))?)?$`)

func parseTarget(path string) (target, bool) {
	m := pathForm.FindStringSubmatch(path)
	if m == nil {
		return target{}, false
	}
	t := target{m[1], m[2], m[3], m[4], m[5], m[6], kinds[m[4]], ""}
	if zone, ok := strings.CutPrefix(t.scope, "zones/"); ok && t.collection != managers {
		t.scope = "locations/" + zone
	}
	if t.scope == aggregated {
		return t, t.kind.aggregatedKind != "" && t.id == "" && t.cluster == ""
	}
	known := t.kind.isStored() || slices.Contains(derived, t.collection)
	return t, known && t.kind.inCluster == (t.cluster != "")
}

// resolve returns a target with both the ID and the number of its project, whichever it was named by.
func (s *Server) resolve(t target) target {
	if id, isNumber := s.projectIDs[t.project]; isNumber {
		t.project = id
	}
	if t.number = s.projectNumbers[t.project]; t.number == "" && t.project != "" {
		t.number = strconv.FormatInt(firstNumber+int64(len(s.projectNumbers)), 10)
		s.projectNumbers[t.project], s.projectIDs[t.number] = t.number, t.project
	}
	return t
}

// beside returns a target in the same location.
func (t target) beside(collection, id string) target {
	return target{project: t.project, number: t.number, scope: t.scope, collection: collection, id: id}
}

func (t target) isGKE() bool { return strings.HasPrefix(t.scope, "locations/") }

func (t target) location() string { return "projects/" + t.project + "/" + t.scope }

func (t target) name() string {
	name := t.location()
	if t.cluster != "" {
		name += "/clusters/" + t.cluster
	}
	return strings.TrimSuffix(name+"/"+t.collection+"/"+t.id, "/")
}

// place returns the region or zone.
func (t target) place() string { return t.scope[strings.IndexByte(t.scope, '/')+1:] }

func (t target) isZonal() bool { return strings.Count(t.place(), "-") > 1 }

const computeRoot = "https://www.googleapis.com/compute/v1/"

func (t target) selfLink() string {
	if !t.isGKE() {
		return computeRoot + t.name()
	}
	if t.isZonal() {
		t.scope = "zones/" + t.place()
	}
	return "https://container.googleapis.com/v1/" + t.name()
}

// computeKind returns the "kind" member of a resource.
func (t target) computeKind() string { return "compute#" + strings.TrimSuffix(t.collection, "s") }

// call returns the name of the API's method.
func (t target) call(method string) (call string) {
	switch {
	case method == http.MethodGet && t.collection == serverConfig:
		call = "get"
	case t.verb != "":
		call = t.verb
	case method == http.MethodGet && t.scope == aggregated:
		call = "aggregatedList"
	case t.scope == aggregated:
	case method == http.MethodGet && t.id == "":
		call = "list"
	case method == http.MethodPost && t.id == "" && t.isGKE():
		call = "create"
	case method == http.MethodPost && t.id == "":
		call = "insert"
	case method == http.MethodPut:
		call = "update"
	default:
		call = strings.ToLower(method)
	}
	if slices.Contains(derived, t.collection) {
		return t.collection + "." + call
	}
	return call
}
