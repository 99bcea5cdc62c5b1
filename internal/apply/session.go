package apply

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strconv"
	"time"

	"github.com/googleapis/gax-go/v2"
	"google.golang.org/api/googleapi"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/link"
)

// A Session is one call of a Client's method, on one resource.
type Session struct {
	endpoint *Endpoint
	options  gcpupdate.Options
	gke      bool
	name     link.Name
	// request and secrets belong to the step under way.
	request gcpupdate.Request
	secrets []string
}

func (s *Session) emit(ctx context.Context, stage gcpupdate.Stage, operation, detail string) {
	e := gcpupdate.Event{Stage: stage, Name: s.name.String(), Request: s.request, Operation: operation, Detail: detail}
	if s.options.Progress != nil {
		s.options.Progress(e)
	}
	if s.options.Logger != nil {
		level := slog.LevelInfo
		if stage == gcpupdate.Waiting {
			level = slog.LevelDebug
		}
		s.options.Logger.Log(ctx, level, string(stage), "name", e.Name, "call", e.Request.Call, "fields", e.Request.Fields, "operation", operation, "detail", detail)
	}
}

// A patience paces and bounds the tries of one request.
type patience struct {
	backoff gax.Backoff
	// left counts eighths of a try, which is what waiting for another writer costs.
	left int
}

func (s *Session) patience() *patience {
	pause := cmp.Or(max(s.options.Pause, 0), 100*time.Millisecond)
	return &patience{gax.Backoff{Initial: pause, Max: 50 * pause, Multiplier: 2}, 8 * cmp.Or(max(s.options.Attempts, 0), 10)}
}

// endure pauses before the next try. It returns the cause once there is none left.
func (s *Session) endure(ctx context.Context, p *patience, stage gcpupdate.Stage, cause error) error {
	cost := 8
	if stage == gcpupdate.Replanning || classify(cause) == busy {
		cost = 1
	}
	if p.left -= cost; p.left <= 0 {
		return fmt.Errorf("giving up: %w", cause)
	}
	if ctx.Err() == nil {
		s.emit(ctx, stage, "", cause.Error())
	}
	pause := p.backoff.Pause()
	if api, ok := errors.AsType[*googleapi.Error](cause); ok {
		seconds, _ := strconv.Atoi(api.Header.Get("Retry-After"))
		pause = max(pause, time.Duration(min(seconds, 300))*time.Second)
	}
	if err := cmp.Or(ctx.Err(), gax.Sleep(ctx, pause)); err != nil {
		return fmt.Errorf("%w (the last try: %v)", err, cause) //nolint:errorlint // The last try's kind is not the outcome's.
	}
	return nil
}

// read makes a GET until it has an answer.
func (s *Session) read(ctx context.Context, e *Endpoint, path string) ([]byte, error) {
	for p := s.patience(); ; {
		data, err := e.do(ctx, http.MethodGet, path, nil)
		if f := classify(err); f != throttled && f != busy && f != unsure {
			return data, err
		}
		if err := s.endure(ctx, p, gcpupdate.Retrying, err); err != nil {
			return nil, err
		}
	}
}

// Read decodes what is at a checked path of an endpoint into v.
func (s *Session) Read(ctx context.Context, e *Endpoint, path string, v any) error {
	data, err := s.read(ctx, e, path)
	if err == nil {
		err = json.Unmarshal(data, v)
	}
	if err != nil {
		return fmt.Errorf("reading %s: %w", path, err)
	}
	return nil
}
