package plantest

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/gcptest"
)

// A Story is what some owners do to one resource. Its documents are in the form of a [Case].
type Story struct {
	Name, Current string
	Acts          []Act
	// AsBegan says that the resource ends as it began, member for member.
	AsBegan bool
}

// An Act is one Reconcile, or one Undo.
type Act struct {
	// By names the owner, whose Record goes through its text between acts. Without one, no Record is kept.
	By, Spec string
	// Undo takes back the last act of that owner.
	Undo bool
	// Fails is a text that the body has of the request which fails.
	Fails string
	// Want, unless it is nil, holds each request that took effect. Warns holds the path of each warning.
	Want, Warns []string
}

// None is the Want of an act that sends nothing.
var None = []string{}

// An Owner is a Client with a Record.
type Owner[S any] interface {
	Reconcile(context.Context, string, *S) (gcpupdate.Result, error)
	Undo(context.Context, *gcpupdate.Record) (gcpupdate.Result, error)
}

// Stored returns a Record as it is after a trip through its text.
func Stored(r *gcpupdate.Record) *gcpupdate.Record {
	if r == nil {
		return nil
	}
	read := new(gcpupdate.Record)
	return Must(read, read.UnmarshalText(Must(r.MarshalText())))
}

// Tell plays each story against gcptest.
func (s Suite[R, S, P]) Tell(t *testing.T, dial func(*testing.T, *gcptest.Server, *gcpupdate.Record) Owner[S], stories []Story) {
	for _, story := range stories {
		t.Run(story.Name, func(t *testing.T) {
			server := s.Serve(t, story.Current)
			state := func() map[string]any { return Wire(json.RawMessage(server.Get(s.Name))) }
			start, last := state(), map[string]gcpupdate.Result{}
			for i, act := range story.Acts {
				kept := last[act.By].Record
				if kept == nil && act.By != "" {
					kept = new(gcpupdate.Record)
				}
				last[act.By] = s.act(t, i, act, server, dial(t, server, Stored(kept)), Stored(last[act.By].Undo))
			}
			if diff := cmp.Diff(start, state(), cmpopts.IgnoreMapEntries(isServers)); story.AsBegan && diff != "" {
				t.Errorf("(-as it began +as it ends):\n%s", diff)
			}
		})
	}
}

// isServers accepts the members that gcptest rewrites or fills in with any write.
func isServers(name string, value any) bool {
	isZero := value == "" || value == false || value == 0.0
	return slices.Contains([]string{"fingerprint", "etag", "kind", "creationTimestamp"}, name) ||
		isZero && slices.Contains([]string{"affinityCookieTtlSec", "description", "enableCDN", "nanos"}, name)
}

func (s Suite[R, S, P]) act(t *testing.T, i int, act Act, server *gcptest.Server, owner Owner[S], undo *gcpupdate.Record) gcpupdate.Result {
	t.Helper()
	server.Inject(func(r gcptest.Request) gcptest.Fault {
		if act.Fails != "" && strings.Contains(string(r.Body), act.Fails) {
			return gcptest.FailOperation
		}
		return gcptest.NoFault
	})
	do := func() (gcpupdate.Result, error) { return owner.Reconcile(t.Context(), s.Name, s.Spec(act.Spec)) }
	if act.Undo {
		do = func() (gcpupdate.Result, error) { return owner.Undo(t.Context(), undo) }
	}
	result, err := do()
	if (err != nil) != (act.Fails != "") {
		t.Fatalf("act %d: got the error %v", i, err)
	}
	if diff := diffRequests(act.Want, result.Done); act.Want != nil && diff != "" {
		t.Errorf("act %d: requests (-want +got):\n%s", i, diff)
	}
	var warned []string
	for _, w := range result.Warnings {
		warned = append(warned, w.Path)
	}
	if !slices.Equal(act.Warns, warned) {
		t.Errorf("act %d: got the warnings %v, want them at %q", i, result.Warnings, act.Warns)
	}
	return result
}
