package loadbalancer

import (
	"errors"
	"fmt"
	"iter"
	"strings"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/text"
)

// A state is a resource as it was read, or as a plan predicts it. One of check, service and urlMap is set.
type state struct {
	check   *compute.HealthCheck
	service *compute.BackendService
	urlMap  *compute.UrlMap

	selfLink, id string
	// response is nil for a prediction.
	response []byte

	// refs are its links, and uses leads from the path of each target to the most that a link asks of it.
	refs []ref
	uses map[string]use
}

// A resource is one that exists, or that the plan has heard of.
type resource struct {
	name link.Name
	path string
	// before and after are nil where it does not exist, and the same where it does not change.
	before, after *state
	// users are the resources that name it, before or after.
	users []*resource

	// intent is nil unless the Spec or the Record names it.
	*intent
}

// at returns the path of one of its fields in a Spec's document.
func (r *resource) at(field string) string {
	return text.Join(text.Item(r.name.Collection, r.path), field)
}

func (r *resource) changes() bool { return r.before != r.after }

// isKnown reports whether it has been read, or is part of the plan, and not just the target of a link.
func (r *resource) isKnown() bool { return r.before != nil || r.intent != nil }

// A side is one end of a plan.
type side func(*resource) *state

func before(r *resource) *state { return r.before }
func after(r *resource) *state  { return r.after }

// A source lists a collection of projects/P, or of one scope in it.
type source func(parent, collection string) iter.Seq2[[]byte, error]

// errNotGiven is what the source of a Build says of a project that it knows only in part.
var errNotGiven = errors.New("its project is not among the given states")

// An inventory holds the resources, and lists a collection when it is first asked about it.
type inventory struct {
	source    source
	resources map[string]*resource
	listed    map[[2]string]error
	// projects leads from the number of a project to its ID, or to itself if nothing shows the ID.
	projects map[string]string
}

func newInventory(from source) *inventory {
	return &inventory{from, map[string]*resource{}, map[[2]string]error{}, map[string]string{}}
}

// parseName reads the path or the self link of a check, a service or a map.
func parseName(path string) (_ link.Name, ok bool) {
	name, ok := link.Parse(path)
	return name, ok && kinds[name.Collection] != nil && !strings.HasPrefix(name.Scope, "zones/")
}

func (v *inventory) resource(name link.Name) *resource {
	path := name.String()
	if v.resources[path] == nil {
		v.resources[path] = &resource{name: name, path: path}
	}
	return v.resources[path]
}

// add takes in the response to a GET. The first read of a resource holds.
func (v *inventory) add(collection string, response []byte) (*resource, error) {
	current, err := kinds[collection].decode(response)
	if err != nil {
		return nil, fmt.Errorf("%w: an item of %s cannot be read: %s", gcpupdate.ErrInvalid, collection, text.Safe(err.Error()))
	}
	name, ok := parseName(current.selfLink)
	if !ok || name.Collection != collection {
		return nil, fmt.Errorf("%w: an item of %s has the selfLink %q", gcpupdate.ErrInvalid, collection, current.selfLink)
	}
	r := v.resource(name)
	if !r.isKnown() {
		r.before, r.after = current, current
	}
	return r, nil
}

// load lists a collection, once. After an error, what it has taken in is incomplete.
func (v *inventory) load(parent, collection string) error {
	key := [2]string{parent, collection}
	if err, done := v.listed[key]; done {
		return err
	}
	v.listed[key] = nil
	project, _ := link.Split(parent)
	for response, err := range v.source(parent, collection) {
		var r *resource
		if err == nil {
			r, err = v.add(collection, response)
		}
		if err != nil {
			v.listed[key] = err
			return err
		}
		if isNumber(project) {
			v.projects[project] = r.name.Project
		}
	}
	return nil
}

// find returns a resource, and an error if it is not known whether that exists.
func (v *inventory) find(name link.Name) (*resource, error) {
	err := v.load(name.Location(), name.Collection)
	r := v.resource(name)
	if r.isKnown() {
		return r, nil
	}
	return r, err
}

// sorted returns the resources of a collection that meet a condition, by path.
func (v *inventory) sorted(collection string, keep func(*resource) bool) (found []*resource) {
	for _, path := range sortedKeys(v.resources) {
		if r := v.resources[path]; r.name.Collection == collection && keep(r) {
			found = append(found, r)
		}
	}
	return found
}
