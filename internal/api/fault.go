package api

import (
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"cloud.google.com/go/auth"
	"golang.org/x/oauth2"
	"google.golang.org/api/googleapi"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/text"
)

// A Fault is the meaning of an error.
type Fault string

// The faults.
const (
	Final     Fault = ""          // Trying again will not help.
	Throttled Fault = "throttled" // A rate limit turned the request away.
	Busy      Fault = "busy"      // Another operation is in the way.
	Unsure    Fault = "unsure"    // The request may have arrived.
	Stale     Fault = "stale"     // The lock is out of date.
	Unmet     Fault = "unmet"     // A precondition failed. It may be one of Busy or Stale, or a denial.
	InUse     Fault = "in use"    // Another resource names this one.
	Missing   Fault = "missing"
	Exists    Fault = "exists"
)

// ErrForeign is a reply from something on the way, such as a proxy's page.
var ErrForeign = errors.New("the reply is not the API's")

type faultError struct {
	fault Fault
	cause error
}

func (e *faultError) Error() string { return Brief(e.cause.Error()) }
func (e *faultError) Unwrap() error { return e.cause }

// WithFault returns an error that has a meaning, and a [Brief] text. Its cause stays whole.
func WithFault(fault Fault, cause error) error {
	if fault == InUse { // It means the same wherever it comes from.
		cause = fmt.Errorf("%w: %w", gcpupdate.ErrInUse, cause)
	}
	return &faultError{fault, cause}
}

// FaultOf returns the meaning of an error.
func FaultOf(err error) Fault {
	if e, ok := errors.AsType[*faultError](err); ok {
		return e.fault
	}
	return Final
}

// Brief returns what a server wrote as one short line that is safe for a terminal.
func Brief(message string) string {
	const limit = 1000
	if len(message) > limit {
		message = message[:limit] + "..."
	}
	return text.Escape(strings.Join(strings.Fields(strings.ToValidUTF8(message, "")), " "))
}

// refused gives its meaning to the error of a response. Only the API can speak of a resource, but anything on the way can be overloaded.
func (e *Endpoint) refused(err error, scrub Scrubber) error {
	cause, _ := errors.AsType[*googleapi.Error](err)
	var reply struct{ Error *struct{} }
	if json.Unmarshal([]byte(cause.Body), &reply) != nil || reply.Error == nil {
		return WithFault(loadFault(cause), fmt.Errorf("%w: %w", ErrForeign, scrub.Error(cause)))
	}
	return WithFault(Classify(e.driver, cause), scrub.Error(cause))
}

// Classify returns the meaning of an API's error.
func Classify(driver Driver, e *googleapi.Error) Fault {
	if fault := driver.Classify(e); fault != Final {
		return fault
	}
	if e.Code == http.StatusNotFound {
		return Missing
	}
	return loadFault(e)
}

func loadFault(e *googleapi.Error) Fault {
	switch {
	case e.Code == http.StatusTooManyRequests, HasReason(e, "rateLimitExceeded", "userRateLimitExceeded"):
		return Throttled
	case e.Code == http.StatusRequestTimeout, e.Code >= 500 && e.Code != http.StatusNotImplemented:
		return Unsure
	}
	return Final
}

// HasReason reports whether an error gives one of the reasons: in its list, in its
// details or as its status, and spelled as someReason or as SOME_REASON.
func HasReason(e *googleapi.Error, reasons ...string) bool {
	var reply struct{ Error struct{ Status string } }
	_ = json.Unmarshal([]byte(e.Body), &reply) // An operation's failure has no body.
	given := append(details(e, "reason"), reply.Error.Status)
	for _, item := range e.Errors {
		given = append(given, item.Reason)
	}
	return slices.ContainsFunc(given, func(have string) bool {
		return slices.ContainsFunc(reasons, func(want string) bool { return text.Fold(have) == text.Fold(want) })
	})
}

// SaysInUse reports whether an error has Compute Engine's words for a resource that another holds, where it has no reason for that.
func SaysInUse(e *googleapi.Error) bool { return strings.Contains(e.Message, " being used by ") }

// details returns the strings that the details of an error hold under a key.
func details(e *googleapi.Error, key string) (values []string) {
	for _, detail := range e.Details {
		members, _ := detail.(map[string]any)
		if value, ok := members[key].(string); ok {
			values = append(values, value)
		}
	}
	return values
}

// RetryAfter returns the pause that the server asked for with an error, up to five minutes.
func RetryAfter(err error) (pause time.Duration) {
	const limit = 5 * time.Minute
	e, ok := errors.AsType[*googleapi.Error](err)
	if !ok {
		return 0
	}
	header := e.Header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(header, 10, 32); err == nil {
		pause = time.Duration(seconds) * time.Second
	} else if date, err := http.ParseTime(header); err == nil {
		pause = time.Until(date)
	}
	for _, delay := range details(e, "retryDelay") {
		asked, _ := time.ParseDuration(delay)
		pause = max(pause, asked)
	}
	return min(max(pause, 0), limit)
}

// transportFault returns the meaning of a call that ended without a whole reply.
func transportFault(err error) Fault {
	_, huge := errors.AsType[*http.MaxBytesError](err)
	if huge || isDenied(err) || isUntrusted(err) {
		return Final
	}
	return Unsure
}

// isDenied reports whether the credentials were refused a token.
func isDenied(err error) bool {
	if denied, ok := errors.AsType[*oauth2.RetrieveError](err); ok && denied.Response != nil {
		return loadFault(&googleapi.Error{Code: denied.Response.StatusCode}) == Final
	}
	denied, ok := errors.AsType[*auth.Error](err)
	return ok && !denied.Temporary()
}

// isUntrusted reports whether either side refused the other's TLS.
func isUntrusted(err error) bool {
	if alert, ok := errors.AsType[*net.OpError](err); ok && alert.Op == "remote error" {
		return strings.Contains(alert.Err.Error(), "certificate") // crypto/tls does not export the alert.
	}
	_, unverified := errors.AsType[*tls.CertificateVerificationError](err)
	_, garbled := errors.AsType[tls.RecordHeaderError](err)
	return unverified || garbled || errors.Is(err, http.ErrSchemeMismatch)
}
