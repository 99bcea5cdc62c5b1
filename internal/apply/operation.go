package apply

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/googleapis/gax-go/v2"
	"google.golang.org/api/googleapi"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/link"
)

// An operation holds what we read of those of both APIs.
type operation struct {
	Name, Status, StatusMessage, Detail, TargetLink, StartTime string
	HTTPErrorStatusCode                                        int
	Error                                                      *struct {
		Code    int // GKE
		Message string
		Errors  []struct{ Code, Message string } // Compute Engine
	}

	path string
}

// locate sets the path from the resource's own name, so that no reply chooses what is called next.
func (s *Session) locate(op *operation) error {
	api := "compute"
	if s.gke {
		api = "container"
	}
	name, err := link.Parse(api, "operations", s.name.Location()+"/operations/"+op.Name)
	if err != nil {
		return fmt.Errorf("the server named no usable operation: %w", err)
	}
	op.path = name.String()
	return nil
}

// An operationError is an operation that ran and failed.
type operationError struct {
	path  string
	cause *googleapi.Error
}

func (e *operationError) Error() string {
	return fmt.Sprintf("operation %s failed: %v", e.path, e.cause)
}
func (e *operationError) Unwrap() error { return e.cause }

// httpCodes holds the HTTP status of the gRPC codes that say more than "internal error".
var httpCodes = map[int]int{1: 499, 3: 400, 4: 504, 5: 404, 6: 409, 7: 403, 8: 429, 9: 400, 10: 409, 11: 400, 14: 503, 16: 401}

// failure returns why an operation that is done failed, or nil.
func (s *Session) failure(op *operation) error {
	// GKE may report a failure in the deprecated statusMessage alone.
	if op.Error == nil && (!s.gke || op.StatusMessage == "") {
		return nil
	}
	cause := &googleapi.Error{Code: cmp.Or(op.HTTPErrorStatusCode, http.StatusInternalServerError), Message: op.StatusMessage}
	if op.Error != nil {
		cause.Code, cause.Message = cmp.Or(httpCodes[op.Error.Code], cause.Code), cmp.Or(op.Error.Message, cause.Message)
		for _, item := range op.Error.Errors {
			cause.Message = cmp.Or(cause.Message, item.Message)
			cause.Errors = append(cause.Errors, googleapi.ErrorItem{Reason: item.Code, Message: item.Message})
		}
	}
	return scrub(&operationError{op.path, cause}, s.secrets)
}

func (s *Session) poll(ctx context.Context, op *operation) error {
	*op = operation{path: op.path}
	return s.Read(ctx, s.endpoint, op.path, op)
}

// wait polls an operation until it is done, and returns its failure.
func (s *Session) wait(ctx context.Context, op *operation) error {
	for backoff := s.patience().backoff; op.Status != "DONE"; {
		s.emit(ctx, gcpupdate.Waiting, op.path, cmp.Or(op.Detail, op.Status))
		if err := gax.Sleep(ctx, backoff.Pause()); err != nil {
			return err
		}
		if err := s.poll(ctx, op); err != nil {
			return err
		}
	}
	return s.failure(op)
}

// operations returns GKE's newest operation on the pool, and one on its cluster that is still running. Each may be nil.
func (s *Session) operations(ctx context.Context) (pool, cluster *operation, err error) {
	var list struct{ Operations []*operation }
	if err := s.Read(ctx, s.endpoint, s.name.Location()+"/operations", &list); err != nil {
		return nil, nil, err
	}
	started := func(op *operation) time.Time {
		t, _ := time.Parse(time.RFC3339Nano, op.StartTime)
		return t
	}
	// A target link has the project's number, so only its end can be compared.
	clusterPath := "/clusters/" + s.name.Cluster
	for _, op := range list.Operations {
		switch {
		case op == nil || s.locate(op) != nil:
		case strings.HasSuffix(op.TargetLink, clusterPath) && op.Status != "DONE":
			cluster = op
		case !strings.HasSuffix(op.TargetLink, clusterPath+"/nodePools/"+s.name.ID):
		case pool == nil || op.Status != "DONE" || pool.Status == "DONE" && !started(op).Before(started(pool)):
			pool = op
		}
	}
	return pool, cluster, nil
}
