package gcptest

import (
	"encoding/base64"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

const maxPage = 500

// usualScopes are in an aggregatedList even when they hold nothing. GCP has many more.
var usualScopes = []string{"global", "regions/asia-east1", "regions/europe-west1", "regions/us-central1"}

// within returns the resources that a list covers, in order of scope and name.
func (s *Server) within(t target) (found []*stored) {
	for _, res := range s.resources {
		inScope := res.scope == t.scope || t.scope == aggregated
		if inScope && res.project == t.project && res.cluster == t.cluster && res.collection == t.collection {
			s.look(res.running)
			found = append(found, res)
		}
	}
	found = slices.DeleteFunc(found, func(res *stored) bool { return s.show(res) == nil })
	slices.SortFunc(found, func(a, b *stored) int { return strings.Compare(a.name(), b.name()) })
	return found
}

func (s *Server) list(r request) (object, *apiError) {
	reply, found, key := object{}, s.within(r.target), "nodePools"
	if !r.isGKE() {
		var err *apiError
		if reply, found, err = page(r, found); err != nil {
			return nil, err
		}
		reply["kind"], key = r.computeKind()+"List", "items"
	}
	for _, res := range found {
		reply[key] = append(list(reply[key]), s.show(res))
	}
	return reply, nil
}

// page returns the part of a list that a request asks for, and a reply that lacks only its kind and items.
func page(r request, found []*stored) (object, []*stored, *apiError) {
	if r.query.Get("filter") != "" || r.query.Get("orderBy") != "" {
		return nil, nil, unimplemented("a list with filter or orderBy")
	}
	size := 0
	if given := r.query.Get("maxResults"); given != "" {
		var err error
		if size, err = strconv.Atoi(given); err != nil || size < 0 {
			return nil, nil, invalid(r.target, "Invalid value for field 'maxResults': '%s'.", given)
		}
	}
	if size == 0 || size > maxPage {
		size = maxPage
	}
	// The token holds a name, so that a write between two pages shifts nothing.
	first, err := base64.URLEncoding.DecodeString(r.query.Get("pageToken"))
	if err != nil {
		return nil, nil, invalid(r.target, "Invalid value for field 'pageToken'. Supplied restart token corresponds to nothing.")
	}
	start, _ := slices.BinarySearchFunc(found, string(first), func(res *stored, name string) int { return strings.Compare(res.name(), name) })
	reply := object{"id": r.name(), "selfLink": r.selfLink()}
	if found = found[start:]; len(found) > size {
		reply["nextPageToken"], found = base64.URLEncoding.EncodeToString([]byte(found[size].name())), found[:size]
	}
	return reply, found, nil
}

func (s *Server) aggregatedList(r request) (object, *apiError) {
	found, scopes := s.within(r.target), object{}
	for _, scope := range usualScopes {
		scopes[scope] = emptyScope(scope)
	}
	for _, res := range found {
		scopes[res.scope] = emptyScope(res.scope)
	}
	if r.fault == Unreachable {
		if r.query.Get("returnPartialSuccess") != "true" {
			return nil, &apiError{http.StatusServiceUnavailable, "backendError", "A region could not be reached."}
		}
		found = slices.DeleteFunc(found, func(res *stored) bool { return res.scope != "global" })
	}
	reply, found, err := page(r, found)
	if err != nil {
		return nil, err
	}
	for _, res := range found {
		scopes[res.scope] = object{r.collection: append(list(child(scopes, res.scope)[r.collection]), s.show(res))}
	}
	for _, scope := range sortedKeys(scopes) {
		if r.fault == Unreachable && scope != "global" {
			scopes[scope] = scopeWarning(scope, "UNREACHABLE", "The scope '"+scope+"' could not be reached.")
			reply["unreachables"] = append(list(reply["unreachables"]), scope)
		}
	}
	reply["kind"], reply["items"] = r.kind.aggregatedKind, scopes
	return reply, nil
}

func emptyScope(scope string) object {
	return scopeWarning(scope, "NO_RESULTS_ON_PAGE", "There are no results for scope '"+scope+"' on this page.")
}

func scopeWarning(scope, code, message string) object {
	return object{"warning": object{"code": code, "message": message, "data": []any{object{"key": "scope", "value": scope}}}}
}
