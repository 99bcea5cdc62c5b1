package apply_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/backendservice"
	"github.com/gcpupdate/gcpupdate/gcptest"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
	"github.com/gcpupdate/gcpupdate/nodepool"
)

type undoer[S any] interface {
	Reconcile(context.Context, string, *S) (gcpupdate.Result, error)
	Undo(context.Context, *gcpupdate.Record) (gcpupdate.Result, error)
	WaitIdle(context.Context, ...string) error
}

// undoAtOnce cancels a write that puts "news" into a resource, and lets that end only when someone waits for it.
func undoAtOnce[S any](t *testing.T, server *gcptest.Server, c undoer[S], options *gcpupdate.Options, name string, spec *S) {
	plantest.Must(0, server.Put(name, "{}"))
	server.Inject(func(gcptest.Request) gcptest.Fault { return gcptest.HoldOperation })
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	*options = plantest.Hurried
	options.Progress = func(gcpupdate.Event) { cancel() }
	result, err := c.Reconcile(ctx, name, spec)
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want a cancellation", err)
	}
	server.Inject(nil)
	options.Progress = func(e gcpupdate.Event) { t.Errorf("another resource's operation is waited for: %v", e) }
	plantest.Must(0, c.WaitIdle(t.Context(), name+"-2"))

	options.Progress = func(gcpupdate.Event) { server.Release() }
	undone := plantest.Must(c.Undo(t.Context(), result.Undo))
	if server.Release(); len(undone.Done) != 1 || strings.Contains(string(server.Get(name)), "news") {
		t.Errorf("the undo made %v, and left %s", undone.Done, server.Get(name))
	}
}

func TestUndoWaitsForAWriteThatStillRuns(t *testing.T) {
	for _, scope := range []string{"global", "regions/us-east1"} {
		server := serve(t)
		c := plantest.Must(backendservice.NewClient(t.Context(), server.Options()...))
		undoAtOnce(t, server, c, &c.Options, "projects/demo/"+scope+"/backendServices/web", &backendservice.Spec{Description: new("news")})
	}
	for _, location := range []string{"us-east1", "us-east1-b"} {
		server := serve(t)
		c := plantest.Must(nodepool.NewClient(t.Context(), server.Options()...))
		undoAtOnce(t, server, c, &c.Options, "projects/demo/locations/"+location+"/clusters/c/nodePools/web", plantest.Must(nodepool.ParseSpec([]byte("config: {tags: [news]}"))))
	}
}
