package gcptest

import (
	"fmt"
	"net/http"
)

type apiError struct {
	code            int
	reason, message string
}

func invalid(t target, format string, args ...any) *apiError {
	if t.isGKE() {
		return &apiError{http.StatusBadRequest, "badRequest", fmt.Sprintf(format, args...)}
	}
	return &apiError{http.StatusBadRequest, "invalid", fmt.Sprintf(format, args...)}
}

// unmet is GKE's refusal of a call that does not suit the present state.
func unmet(format string, args ...any) *apiError {
	return &apiError{http.StatusBadRequest, "failedPrecondition", fmt.Sprintf(format, args...)}
}

func notFound(t target) *apiError {
	if t.kind.inCluster {
		return &apiError{http.StatusNotFound, "notFound", fmt.Sprintf("Not found: node pool %q not found.", t.id)}
	}
	return &apiError{http.StatusNotFound, "notFound", fmt.Sprintf("The resource '%s' was not found", t.name())}
}

// unimplemented tells a gap in the fake from a resource that is not there.
func unimplemented(what string) *apiError {
	return &apiError{http.StatusNotImplemented, "notImplemented", "gcptest does not serve " + what + "."}
}

func (t target) faultError(f Fault) *apiError {
	switch {
	case f == Unavailable:
		return &apiError{http.StatusServiceUnavailable, "backendError", "The service is currently unavailable."}
	case f == RateLimited && t.isGKE():
		return &apiError{http.StatusTooManyRequests, "rateLimitExceeded", "Quota exceeded for the requests of a minute."}
	case f == RateLimited:
		return &apiError{http.StatusForbidden, "rateLimitExceeded", "Rate Limit Exceeded"}
	case t.isGKE():
		return unmet("Cluster is running incompatible operation.")
	}
	return &apiError{http.StatusBadRequest, "resourceNotReady", fmt.Sprintf("The resource '%s' is not ready", t.name())}
}

// gkeStatus holds the status that GKE adds to each reason.
var gkeStatus = map[string]string{
	"badRequest": "INVALID_ARGUMENT", "failedPrecondition": "FAILED_PRECONDITION", "notFound": "NOT_FOUND", "aborted": "ABORTED",
	"alreadyExists": "ALREADY_EXISTS", "rateLimitExceeded": "RESOURCE_EXHAUSTED", "backendError": "UNAVAILABLE",
	"notImplemented": "UNIMPLEMENTED",
}

func (e *apiError) body(t target) object {
	body := object{"code": e.code, "message": e.message, "errors": []any{object{"domain": "global", "message": e.message, "reason": e.reason}}}
	if t.isGKE() {
		body["status"] = gkeStatus[e.reason]
	}
	return object{"error": body}
}
