package gcptest

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// CheckLinks makes the server refuse, as GCP does, a write that links to a health check or a backend
// service that it does not hold, and a URL map that fails one of its tests. Put is never refused.
func (s *Server) CheckLinks() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.checksLinks = true
}

func serviceLinks(doc object) []any {
	links := slices.Clone(list(doc["healthChecks"]))
	for _, b := range objects(doc["backends"]) {
		links = append(links, b["group"])
	}
	return links
}

func mapLinks(doc object) (links []any) {
	visit(doc, "", func(_ string, doc object) {
		for _, field := range held(doc, "service", "defaultService", "backendService") {
			links = append(links, doc[field])
		}
	})
	return links
}

// linksOf returns the paths of what a resource names, in order.
func linksOf(t target, doc object) (paths []string) {
	if t.kind.links == nil {
		return nil
	}
	for _, link := range t.kind.links(doc) {
		paths = append(paths, pathOf(expand(t, link)))
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// relink notes what a resource uses. While it is being written, that is both what it named and what it will name.
func (s *Server) relink(res *stored) {
	for _, path := range res.uses {
		delete(s.users[path], res.name())
	}
	res.uses = linksOf(res.target, res.doc)
	if res.running != nil {
		res.uses = append(res.uses, linksOf(res.target, res.running.effect.doc)...)
	}
	for _, path := range res.uses {
		if s.users[path] == nil {
			s.users[path] = map[string]*stored{}
		}
		s.users[path][res.name()] = res
	}
}

// userOf returns a resource that uses a path, or nil. It counts as a look at each such resource.
func (s *Server) userOf(path string) *stored {
	for _, name := range sortedKeys(s.users[path]) {
		user := s.resources[name]
		if s.look(user.running); s.users[path][name] != nil {
			return user
		}
	}
	return nil
}

// withUsedBy lists in a service the maps that use it. What Put listed there stays, unless the server knows better.
func (s *Server) withUsedBy(res *stored) object {
	if res.doc == nil || res.collection != "backendServices" {
		return res.doc
	}
	usedBy := slices.DeleteFunc(objects(res.doc["usedBy"]), func(user object) bool { return s.resources[pathOf(user["reference"])] != nil })
	for _, name := range sortedKeys(s.users[res.name()]) {
		usedBy = append(usedBy, object{"reference": computeRoot + name})
	}
	doc := with(res.doc, "usedBy", usedBy)
	if len(usedBy) == 0 {
		delete(doc, "usedBy")
	}
	return doc
}

// deleted returns what a delete does.
func (s *Server) deleted(res *stored) (effect, *apiError) {
	if user := s.userOf(res.name()); user != nil {
		message := inUse("backend_service", res.name(), user.name())
		if res.collection == "healthChecks" {
			message = inUse("health_check", res.internalName("HEALTH_CHECK"), user.internalName("BACKEND_SERVICE"))
		}
		return effect{}, &apiError{http.StatusBadRequest, "resourceInUseByAnotherResource", message}
	}
	// GKE finds out only when the nodes have gone, and blames the template and not the service.
	for _, link := range list(res.doc["instanceGroupUrls"]) {
		manager := pathOf(link)
		if s.userOf(strings.Replace(manager, "/instanceGroupManagers/", "/instanceGroups/", 1)) != nil {
			template := fmt.Sprintf("projects/%s/global/instanceTemplates/gke-%s-%s", res.project, res.cluster, res.id)
			cause := &failure{codeInternal, "Google Compute Engine: " + inUse("instance_template", template, manager)}
			return effect{doc: broken(res.doc, cause), size: new(0), failure: cause}, nil
		}
	}
	return effect{}, nil
}

func inUse(kind, name, user string) string {
	return fmt.Sprintf("The %s resource '%s' is already being used by '%s'", kind, name, user)
}

// internalName is the form, which is no link, in which the refusal to delete a check names resources.
func (t target) internalName(kind string) string {
	scope := "GLOBAL:global"
	if t.scope != "global" {
		scope = "REGION:" + t.place()
	}
	return fmt.Sprintf("%s/PROJECT:%s/%s:%s", scope, t.number, kind, t.id)
}

// danglingLink refuses the first link that leads to no usable resource, of a kind that the server stores.
func (s *Server) danglingLink(t target, doc object) *apiError {
	if !s.checksLinks {
		return nil
	}
	for _, path := range linksOf(t, doc) {
		to, _ := parseTarget("/" + path)
		if !to.kind.isStored() {
			continue
		}
		switch res := s.lookAt(to); {
		case res.isComingOrGoing():
			return to.faultError(Busy)
		case res.doc == nil:
			return notFound(to)
		}
	}
	return nil
}

func (res *stored) isComingOrGoing() bool {
	return res.running != nil && (res.doc == nil || res.running.call == "delete")
}
