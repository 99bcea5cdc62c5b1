package apply_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/api/script"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

type exchanges = []script.Exchange

// A scene is a call of a Client, the exchanges that it must have, and its outcome.
type scene struct {
	name, spec string
	// call is Reconcile unless it is set. Apply and Start read and plan first,
	// and so do ApplyDelete and StartDelete.
	call     string
	attempts int
	// timeout, if set, ends the context.
	timeout time.Duration
	pause   time.Duration
	script  exchanges
	// want is what [outcome] gives.
	want string
	// events, if set, are the stages.
	events string
	// requestIDs, if set, holds a letter for each write, the same one where the ID is.
	requestIDs string
	// least and most, if set, bound the time that the call takes.
	least, most time.Duration
	check       func(*testing.T, *script.Server, gcpupdate.Result, error)
}

type client[R, S, P any] interface {
	Get(context.Context, string) (*R, error)
	Ensure(context.Context, string, *S) (gcpupdate.Result, error)
	Delete(context.Context, string) (gcpupdate.Result, error)
	Plan(context.Context, string, *S) (P, error)
	Reconcile(context.Context, string, *S) (gcpupdate.Result, error)
	Create(context.Context, string, *S) (gcpupdate.Result, error)
	Apply(context.Context, P) (gcpupdate.Result, error)
	Start(context.Context, P) (string, error)
	Poll(context.Context, string) (bool, error)
	Wait(context.Context, string) error
}

// A stage plays scenes on one resource.
type stage[R, S, P any] struct {
	name, operations, spec string
	parse                  func([]byte) (*S, error)
	buildDelete            func(*R) (P, error)
	dial                   func(*testing.T, *script.Server, gcpupdate.Options) client[R, S, P]
}

func (s stage[R, S, P]) play(t *testing.T, scenes []scene) {
	for _, c := range scenes {
		t.Run(c.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var events []string
				server, began := script.New(t, c.script...), time.Now()
				options := gcpupdate.Options{Attempts: c.attempts, Pause: c.pause, Progress: func(e gcpupdate.Event) { events = append(events, string(e.Stage)) }}
				result, said, err := s.call(t.Context(), s.dial(t, server, options), c)
				got := []string{outcome(result, said, err), strings.Join(events, " "), requestIDs(server)}
				if diff := gocmp.Diff([]string{c.want, cmp.Or(c.events, got[1]), cmp.Or(c.requestIDs, got[2])}, got); diff != "" {
					t.Errorf("%v (-want +got):\n%s", err, diff)
				}
				if took := time.Since(began); c.most > 0 && (took < c.least || took > c.most) {
					t.Errorf("took %v, want from %v to %v", took, c.least, c.most)
				}
				if c.check != nil {
					c.check(t, server, result, err)
				}
			})
		})
	}
}

func (s stage[R, S, P]) call(ctx context.Context, client client[R, S, P], c scene) (result gcpupdate.Result, said string, err error) {
	if c.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, c.timeout)
		defer cancel()
	}
	deletion := func() P { return plantest.Must(s.buildDelete(plantest.Must(client.Get(ctx, s.name)))) }
	spec := plantest.Must(s.parse([]byte(cmp.Or(c.spec, s.spec))))
	switch c.call {
	case "":
		result, err = client.Reconcile(ctx, s.name, spec)
	case "Create":
		result, err = client.Create(ctx, s.name, spec)
	case "Apply":
		result, err = client.Apply(ctx, plantest.Must(client.Plan(ctx, s.name, spec)))
	case "Start":
		said, err = client.Start(ctx, plantest.Must(client.Plan(ctx, s.name, spec)))
	case "Ensure":
		result, err = client.Ensure(ctx, s.name, spec)
	case "Delete":
		result, err = client.Delete(ctx, s.name)
	case "ApplyDelete":
		result, err = client.Apply(ctx, deletion())
	case "StartDelete":
		said, err = client.Start(ctx, deletion())
	case "Poll":
		var done bool
		done, err = client.Poll(ctx, s.operations+"op")
		said = fmt.Sprint(done)
	case "Wait":
		err = client.Wait(ctx, s.operations+"op")
	}
	return result, strings.TrimPrefix(said, s.operations), err
}

// outcome lists each request that was done with its operation, what the call said, the warnings, and the kinds of the error.
func outcome(result gcpupdate.Result, said string, err error) string {
	last := func(path string) string { return path[strings.LastIndexByte(path, '/')+1:] }
	words := strings.Fields(said)
	for i, r := range result.Done {
		words = append(words, fmt.Sprintf("%s=%s", r.Call, last(result.Operations[i])))
	}
	for _, w := range result.Warnings {
		gist, _, _ := strings.Cut(w.Detail, ":")
		words = append(words, "("+strings.TrimSpace(w.Path+" "+gist)+")")
	}
	if err != nil {
		words = append(words, "error")
	}
	for name, kind := range map[string]error{
		"conflict": gcpupdate.ErrConflict, "busy": gcpupdate.ErrBusy, "exists": gcpupdate.ErrExists, "not-found": gcpupdate.ErrNotFound,
		"in-use": gcpupdate.ErrInUse, "unsafe": gcpupdate.ErrUnsafe,
	} {
		if errors.Is(err, kind) {
			words = append(words, name)
		}
	}
	if failure, ok := errors.AsType[*gcpupdate.ApplyError](err); ok && failure.Operation != "" {
		words = append(words, "in "+last(failure.Operation))
	}
	return strings.Join(words, " ")
}

func requestIDs(server *script.Server) (letters string) {
	var seen []string
	for _, r := range server.Requests {
		if id := r.URL.Query().Get("requestId"); id != "" {
			if !slices.Contains(seen, id) {
				seen = append(seen, id)
			}
			letters += string(rune('a' + slices.Index(seen, id)))
		}
	}
	return letters
}

// sent checks the body of the request with an index.
func sent(index int, want string) func(*testing.T, *script.Server, gcpupdate.Result, error) {
	return func(t *testing.T, server *script.Server, _ gcpupdate.Result, _ error) {
		if got := server.Bodies[index]; got != want {
			t.Errorf("sent %s, want %s", got, want)
		}
	}
}

// says checks that the error has some words.
func says(want string) func(*testing.T, *script.Server, gcpupdate.Result, error) {
	return func(t *testing.T, _ *script.Server, _ gcpupdate.Result, err error) {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want it to say %q", err, want)
		}
	}
}

// made checks the paths of the result's changes.
func made(want ...string) func(*testing.T, *script.Server, gcpupdate.Result, error) {
	return func(t *testing.T, _ *script.Server, result gcpupdate.Result, _ error) {
		var got []string
		for _, c := range result.Changes {
			got = append(got, c.Path)
		}
		if diff := gocmp.Diff(want, got); diff != "" {
			t.Errorf("changes (-want +got):\n%s", diff)
		}
	}
}

func on(want string, reply script.Reply) script.Exchange {
	return script.Exchange{Want: want, Reply: reply}
}

func times(n int, e ...script.Exchange) exchanges { return slices.Repeat(e, n) }

func after(d time.Duration, reply script.Reply) script.Reply {
	reply.After = d
	return reply
}

// op returns an operation with a name, a status and any other members.
func op(name, status string, members ...string) script.Reply {
	return script.Reply{Body: "{" + strings.Join(append(members, fmt.Sprintf(`"name": %q, "status": %q`, name, status)), ", ") + "}"}
}

var (
	running, done = op("op", "RUNNING"), op("op", "DONE")

	dropped     = script.Reply{Err: io.ErrUnexpectedEOF}
	unavailable = script.Refusal(503, "backendError", "Try again.")
	forbidden   = script.Refusal(403, "forbidden", "No.")
	notFound    = script.Refusal(404, "notFound", "Not found.")
	overQuota   = script.Refusal(403, "rateLimitExceeded", "Too many queries a minute.")
	exists      = script.Refusal(409, "alreadyExists", "It exists.")
)

// calling gives a call to the scenes that have none.
func calling(call string, scenes []scene) []scene {
	for i := range scenes {
		scenes[i].call = cmp.Or(scenes[i].call, call)
	}
	return scenes
}
