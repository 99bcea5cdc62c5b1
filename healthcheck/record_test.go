package healthcheck

import (
	"testing"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/gcptest"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

type (
	stories = []plantest.Story
	acts    = []plantest.Act
)

func owner(t *testing.T, s *gcptest.Server, r *gcpupdate.Record) plantest.Owner[Spec] {
	return dial(t, s).With(Builder{Record: r})
}

func TestRecordAndUndo(t *testing.T) {
	const serving = "httpHealthCheck: {port: null, portSpecification: USE_SERVING_PORT}"
	leaves := plantest.Act{By: "a"}
	suite.Tell(t, owner, stories{
		{Name: "a protocol returns", AsBegan: true, Acts: acts{{By: "a", Spec: "tcpHealthCheck: {port: 9}"}, leaves}},
		{Name: "once another has let go of the new one", AsBegan: true, Acts: acts{
			{By: "a", Spec: "tcpHealthCheck: {port: 9}"}, {By: "b", Spec: "tcpHealthCheck: {request: hi}"},
			{By: "a", Want: plantest.None, Warns: []string{"tcpHealthCheck"}}, {By: "b"}, leaves,
		}},
		{Name: "a port does not return while the name is named", AsBegan: true, Current: "httpHealthCheck: {port: 9}", Acts: acts{
			{By: "a", Spec: "httpHealthCheck: {portName: p, host: a}", Warns: []string{"httpHealthCheck.portName"}},
			{By: "a", Spec: "httpHealthCheck: {portName: p}", Want: patch("type: HTTP, httpHealthCheck: {host: null}")}, leaves,
		}},
		{Name: "and is undone", AsBegan: true, Acts: acts{{Spec: "grpcHealthCheck: {port: 9}"}, {Undo: true}}},
		{Name: "so is the way to choose the port", Current: serving, AsBegan: true, Acts: acts{
			{By: "a", Spec: "httpHealthCheck: {port: 9, host: a}"}, {By: "a", Spec: "httpHealthCheck: {port: 9}", Want: patch("type: HTTP, httpHealthCheck: {host: null}")}, leaves,
		}},
	})
}
