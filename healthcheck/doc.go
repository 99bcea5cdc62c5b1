// Package healthcheck keeps an update of a health check from undoing another
// writer's. A check has no fingerprint, so a tool that sends it whole wipes the
// host or path that someone has just set, and with it can take out every
// service that shares the check.
//
// Say what you want in a [Spec], and [Build] returns a PATCH of only what changes:
//
//	plan, err := healthcheck.Build(current, healthcheck.HTTP(healthcheck.ServingPort, "/healthz"))
//
// The protocol changes in place: a new protocol's block brings its type and
// clears the old block. Choosing a port by number, by name or from the backend
// clears the other ways. A [Client] reads just before it writes, and again after.
// Global and regional checks are both covered, and the legacy httpHealthChecks
// and httpsHealthChecks, which are other resources, are not.
package healthcheck
