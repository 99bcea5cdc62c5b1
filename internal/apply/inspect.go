package apply

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/api"
)

// Inspect reads a resource, and lets a call of its own package ask more about it.
func (c Client[R, S, B]) Inspect(ctx context.Context, name string, inspect func(*Session, *R) error) error {
	_, err := c.do(name, func(j *job[R, S, B]) error {
		if err := j.read(ctx); err != nil {
			return err
		}
		return j.explainMissing(ctx, inspect(&j.Session, j.state))
	})
	return err
}

// explainMissing makes a 404 ErrNotFound if the resource is gone. It can also be about something that a request links to.
func (j *job[R, S, B]) explainMissing(ctx context.Context, err error) error {
	if api.FaultOf(err) == api.Missing && errors.Is(j.read(ctx), gcpupdate.ErrNotFound) {
		return fmt.Errorf("%w: %w", gcpupdate.ErrNotFound, err)
	}
	return err
}

// atOnce bounds the requests that [Session.AskAll] has under way.
const atOnce = 8

// AskAll posts each body to a call of the resource that changes nothing, and returns the replies in order. The first error ends it.
func (s *Session) AskAll(ctx context.Context, call gcpupdate.Call, bodies [][]byte) ([][]byte, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	// Progress is promised the caller's goroutine.
	events, worker := make(chan gcpupdate.Event), *s
	if s.options.Progress != nil {
		worker.options.Progress = func(e gcpupdate.Event) { events <- e }
	}
	path, replies := s.driver.Method(call, s.name).Path, make([][]byte, len(bodies))
	go func() {
		defer close(events)
		var wg sync.WaitGroup
		defer wg.Wait()
		slots := make(chan struct{}, atOnce)
		for i, body := range bodies {
			if slots <- struct{}{}; ctx.Err() != nil {
				return
			}
			wg.Go(func() {
				var err error
				if replies[i], err = worker.ask(ctx, s.driver, api.Request{Verb: http.MethodPost, Path: path, Body: body}); err != nil {
					cancel(fmt.Errorf("%s %s of %s: %w", call, api.Brief(string(body)), s.name, err))
				}
				<-slots
			})
		}
	}()
	for e := range events {
		s.options.Progress(e)
	}
	return replies, context.Cause(ctx)
}

// Await calls look, with growing pauses, until that has no time left to wait. It also says what it waits for.
func (s *Session) Await(ctx context.Context, look func() (left time.Duration, detail string, err error)) error {
	for pace := s.backoff(10, 50); ; {
		left, detail, err := look()
		if err != nil || left <= 0 {
			return err
		}
		s.emit(ctx, gcpupdate.Waiting, "", detail)
		if err := sleep(ctx, min(pace.next(), left)); err != nil {
			return fmt.Errorf("%w (the last look at %s: %s)", err, s.name, detail)
		}
	}
}
