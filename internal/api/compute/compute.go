// Package compute is the driver of Compute Engine.
package compute

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strings"

	"google.golang.org/api/googleapi"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/api"
	"github.com/gcpupdate/gcpupdate/internal/link"
)

// Driver is that of Compute Engine.
var Driver api.Driver = driver{}

type driver struct{}

func (driver) Home() api.Home { return api.Home{Host: "compute", Base: "compute/v1/"} }

// ParseName takes no zone, since the resources of a load balancer are global or regional.
func (driver) ParseName(collection, name string) (link.Name, error) {
	n, ok := link.Parse(name)
	if !ok || n.Collection != collection || strings.HasPrefix(n.Scope, "zones/") {
		return link.Name{}, fmt.Errorf("%q is not of the form projects/PROJECT/global/%s/NAME, or with regions/REGION in place of global", name, collection)
	}
	// In another universe, links are written with that universe's host.
	if i := strings.Index(name, "/compute/v1/projects/"); i > 0 && strings.HasPrefix(name, "https://") && !strings.Contains(name[:i], "googleapis.com") {
		n.Root = name[:i] + "/compute/v1/"
	}
	return n, nil
}

func (d driver) ParseOperation(name string) (link.Name, error) {
	return d.ParseName("operations", name)
}

func (driver) IdentityFields() []string { return []string{"id", "creationTimestamp"} }

func (driver) LockField() string { return "fingerprint" }

func (driver) Method(call gcpupdate.Call, name link.Name) api.Method {
	m := api.Method{Verb: http.MethodPost, RequestID: "requestId"}
	switch call {
	case gcpupdate.Insert:
		m.Path, m.Creates = name.CollectionPath(), true
	case gcpupdate.Patch:
		m.Verb, m.Path, m.SendsLock, m.MovesLock = http.MethodPatch, name.String(), true, true
	case gcpupdate.Delete:
		m.Verb, m.Path = http.MethodDelete, name.String()
	default: // A security policy may change without the fingerprint.
		m.Path = name.String() + "/" + string(call)
	}
	return m
}

// blamesFingerprint finds the word, but not within the name of a resource.
var blamesFingerprint = regexp.MustCompile(`(?i)(^|\s)fingerprint($|[\s.,:])`)

func (driver) Classify(e *googleapi.Error) api.Fault {
	// An organization policy and a resource in use give a 412 too.
	unmet := e.Code == http.StatusPreconditionFailed || api.HasReason(e, "conditionNotMet")
	switch {
	case api.HasReason(e, "resourceNotReady"):
		return api.Busy
	case api.HasReason(e, "resourceOperationRateExceeded"):
		return api.Throttled
	case api.HasReason(e, "alreadyExists", "resourceAlreadyExists"):
		return api.Exists
	case api.HasReason(e, "resourceInUseByAnotherResource"), unmet && api.SaysInUse(e):
		return api.InUse
	case unmet && blamesFingerprint.MatchString(e.Message):
		return api.Stale
	case unmet, e.Code == http.StatusConflict:
		return api.Unmet
	}
	return api.Final
}

func (d driver) DecodeOperation(reply []byte) (*api.Operation, error) {
	type item struct{ Code, Message string }
	var doc struct {
		Name, Status, StatusMessage, HTTPErrorMessage string
		OperationType, TargetLink                     string
		HTTPErrorStatusCode                           int
		Warnings                                      []item
		Error                                         *struct{ Errors []item }
	}
	if err := json.Unmarshal(reply, &doc); err != nil {
		return nil, err
	}
	op := &api.Operation{ID: doc.Name, Done: doc.Status == "DONE", Status: doc.Status}
	for _, w := range doc.Warnings {
		op.Warnings = append(op.Warnings, cmp.Or(w.Message, w.Code))
	}
	failed := doc.Error != nil || doc.HTTPErrorStatusCode >= http.StatusBadRequest
	if !op.Done || !failed {
		return op, nil
	}
	op.Failure = &googleapi.Error{Code: cmp.Or(doc.HTTPErrorStatusCode, http.StatusInternalServerError)}
	if doc.Error != nil {
		for _, e := range doc.Error.Errors {
			op.Failure.Message = cmp.Or(op.Failure.Message, e.Message)
			op.Failure.Errors = append(op.Failure.Errors, googleapi.ErrorItem{Reason: e.Code, Message: e.Message})
		}
	}
	op.Failure.Message = cmp.Or(op.Failure.Message, doc.StatusMessage, doc.HTTPErrorMessage)
	missesTarget := op.Failure.Code == http.StatusNotFound && strings.Contains(op.Failure.Message, "'"+link.Path(doc.TargetLink)+"'")
	if doc.OperationType == "delete" && missesTarget { // Another writer's delete came first.
		op.Failure, op.Warnings = nil, append(op.Warnings, op.Failure.Message)
		return op, nil
	}
	// An operation that was refused has changed nothing. One that broke may have.
	if fault := api.Classify(d, op.Failure); fault != api.Unsure {
		op.Fault = fault
	}
	return op, nil
}

func (driver) WaitPath(operation string) string { return operation + "/wait" }

// Activity finds nothing. A requestId stands in for it after a lost reply, and a resource is busy for seconds only.
func (driver) Activity(context.Context, api.Reader, link.Name, string) (api.Activity, error) {
	return api.Activity{}, nil
}
