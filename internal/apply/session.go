package apply

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/api"
	"github.com/gcpupdate/gcpupdate/internal/link"
)

// A Session is one call of a Client's method, on one resource or operation.
type Session struct {
	driver    api.Driver
	endpoints api.Endpoints
	options   gcpupdate.Options
	name      link.Name
	// request and scrub belong to the step under way.
	request gcpupdate.Request
	scrub   api.Scrubber
}

// levels holds the stages that are not logged as Info.
var levels = map[gcpupdate.Stage]slog.Level{gcpupdate.Waiting: slog.LevelDebug, gcpupdate.Warned: slog.LevelWarn}

func (s *Session) emit(ctx context.Context, stage gcpupdate.Stage, operation, detail string) {
	e := gcpupdate.Event{Stage: stage, Name: s.name.String(), Request: s.request, Operation: operation, Detail: detail}
	if s.options.Progress != nil {
		s.options.Progress(e)
	}
	if s.options.Logger != nil {
		s.options.Logger.Log(ctx, levels[stage], string(stage), "name", e.Name, "call", e.Request.Call, "fields", e.Request.Fields, "operation", operation, "detail", detail)
	}
}

// fetch makes a GET until it has an answer.
func (s *Session) fetch(ctx context.Context, driver api.Driver, path string) ([]byte, error) {
	return s.ask(ctx, driver, api.Request{Verb: http.MethodGet, Path: path})
}

// ask makes a request that changes nothing until it has an answer.
func (s *Session) ask(ctx context.Context, driver api.Driver, r api.Request) ([]byte, error) {
	for patience := s.patience(); ; {
		data, err := s.endpoints[driver].Do(ctx, r)
		if !passes(api.FaultOf(err)) {
			return data, err
		}
		if err := patience.pause(ctx, gcpupdate.Retrying, err); err != nil {
			return nil, err
		}
	}
}

// passes reports whether the same request may succeed later.
func passes(fault api.Fault) bool {
	return fault == api.Throttled || fault == api.Busy || fault == api.Unsure
}

// Reader returns the way to read checked paths of the resource's API, or of one in [Hooks.Reads].
func (s *Session) Reader(driver api.Driver) api.Reader {
	return func(ctx context.Context, path string, v any) error {
		data, err := s.fetch(ctx, driver, path)
		if err == nil {
			err = json.Unmarshal(data, v)
		}
		if err != nil {
			return fmt.Errorf("reading %s: %w", path, err)
		}
		return nil
	}
}
