package engine_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gcpupdate/gcpupdate/internal/engine"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

func TestAnHeirIsSentWithZerosAndUnknownMembers(t *testing.T) {
	const state = `{"backends":[{"group":"a","maxRate":0,"soon":1}],"later":true}`
	original := plantest.Must(engine.Decode[service]([]byte(state)))
	heir := plantest.Must(engine.Inherit(services, original))
	heir.State.(*service).Backends[0].Group = "b"
	r := engine.Run(services, engine.Input{Current: heir.State, Read: heir, Create: true, Desired: new(serviceSpec)})
	body := plantest.Must(r.EncodeOn(nil, func(w *engine.Writer) any { return engine.Whole[service](w) }))
	want := []string{`{"backends":[{"group":"b","maxRate":0,"soon":1}],"later":true}`, "a"}
	if diff := cmp.Diff(want, []string{string(body), original.State.(*service).Backends[0].Group}); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
