package apply

import (
	"crypto/tls"
	"errors"
	"net/http"
	"regexp"
	"slices"

	"cloud.google.com/go/auth"
	"golang.org/x/oauth2"
	"google.golang.org/api/googleapi"

	"github.com/gcpupdate/gcpupdate/internal/engine"
)

// A fault says what to do about an error.
type fault uint8

const (
	final     fault = iota
	throttled       // The server turned the request away for now.
	busy            // Another operation is in the way.
	unsure          // The request may have arrived.
	stale           // The fingerprint or etag is out of date.
	missing
	exists
)

// GKE gives no code of its own for a busy cluster, and not always a reason.
var clusterBusy = regexp.MustCompile(`(?i)CLUSTER_ALREADY_HAS_OPERATION|incompatible operation|please wait and try again`)

func classify(err error) fault {
	api, ok := errors.AsType[*googleapi.Error](err)
	if !ok {
		return classifyTransport(err)
	}
	reason := func(reasons ...string) bool {
		return slices.ContainsFunc(api.Errors, func(e googleapi.ErrorItem) bool { return slices.Contains(reasons, e.Reason) })
	}
	switch code := api.Code; {
	case reason("resourceNotReady", "RESOURCE_NOT_READY"), code == http.StatusBadRequest && clusterBusy.MatchString(api.Body+api.Message):
		return busy
	case code == http.StatusTooManyRequests, reason("rateLimitExceeded", "userRateLimitExceeded", "RATE_LIMIT_EXCEEDED"):
		return throttled
	case code == http.StatusConflict && (reason("alreadyExists", "RESOURCE_ALREADY_EXISTS") || alreadyExists.MatchString(api.Body)):
		return exists
	case code == http.StatusPreconditionFailed, code == http.StatusConflict, reason("conditionNotMet", "CONDITION_NOT_MET"):
		return stale
	case code == http.StatusNotFound:
		return missing
	case code == http.StatusRequestTimeout, code >= 500 && code != http.StatusNotImplemented:
		return unsure
	}
	return final
}

var alreadyExists = regexp.MustCompile(`"status":\s*"ALREADY_EXISTS"`)

func classifyTransport(err error) fault {
	if denied, ok := errors.AsType[*auth.Error](err); ok && !denied.Temporary() {
		return final
	}
	if denied, ok := errors.AsType[*oauth2.RetrieveError](err); ok && denied.Response != nil && denied.Response.StatusCode < 500 {
		return final
	}
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	_, huge := errors.AsType[*http.MaxBytesError](err)
	if _, ok := errors.AsType[dropped](err); ok && !untrusted && !huge {
		return unsure
	}
	return final
}

// scrub removes secrets from an error of the server, which may quote the request.
func scrub(err error, secrets []string) error {
	if api, ok := errors.AsType[*googleapi.Error](err); ok && len(secrets) > 0 {
		api.Message, api.Body, api.Details = engine.Scrub(api.Message, secrets), engine.Scrub(api.Body, secrets), nil
		for i := range api.Errors {
			api.Errors[i].Message = engine.Scrub(api.Errors[i].Message, secrets)
		}
	}
	return err
}
