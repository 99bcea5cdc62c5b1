package healthcheck

import (
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

func TestReplace(t *testing.T) {
	const tuned = "description: shop, logConfig: {enable: true}, httpHealthCheck: {host: a.example}"
	all := list{"*"}
	suite.Run(t, cases{
		{Name: "a whole file as it is", Replace: all, Spec: timing + ", " + webPath},
		{Name: "what the server filled in stays", Replace: all, Current: tcp + ", checkIntervalSec: 5, unhealthyThreshold: 2", Spec: "tcpHealthCheck: {}"},
		{Name: "the rest returns to its default", Replace: all, Current: tuned, Spec: http("port: 8080"),
			Want: patch("description: null, logConfig: null, checkIntervalSec: null, unhealthyThreshold: null, type: HTTP, " + http("host: null, requestPath: null"))},
		{Name: "one block", Replace: list{"httpHealthCheck"}, Current: tuned, Spec: http("requestPath: /healthz"), Want: patchHTTP("host: null, port: null")},
		{Name: "the serving port goes for a number", Replace: all, Current: serving, Spec: timing + ", " + http("port: 80, requestPath: /healthz"), Want: patchHTTP("port: 80, portSpecification: null")},
		{Name: "a number goes for a name", Replace: all, Current: http("port: 80, portName: web, portSpecification: null"), Spec: timing + ", " + http("portName: web, requestPath: /healthz"),
			Want: patchHTTP("port: null"), Warns: list{"httpHealthCheck.portName"}},
		{Name: "another protocol", Replace: all, Spec: timing + ", tcpHealthCheck: {port: 22}", Want: patch("type: TCP, httpHealthCheck: null, tcpHealthCheck: {port: 22}")},
		{Name: "no protocol", Replace: all, Current: "description: shop", Spec: timing,
			Want: patch("description: null, type: HTTP, " + http("port: null, requestPath: null")), Warns: list{"httpHealthCheck"}},
		{Name: "a type without its block", Replace: all, Spec: timing + ", type: TCP", Errs: invalid("tcpHealthCheck")},
		{Name: "source regions go with their interval", Replace: all, Current: forDNS, Spec: "unhealthyThreshold: 3, " + webPath, Want: patch("sourceRegions: [], checkIntervalSec: null")},
		{Name: "gRPC keeps its port", Replace: all, Current: grpc, Spec: timing + ", grpcHealthCheck: {}",
			Want: patch("type: GRPC, grpcHealthCheck: {grpcServiceName: null}"), Warns: list{"grpcHealthCheck.port"}},
	})
}

func TestLastApplied(t *testing.T) {
	const slow = "checkIntervalSec: 10, timeoutSec: 8"
	suite.Run(t, cases{
		{Name: "a dropped field", Last: http("port: 8080, requestPath: /healthz"), Spec: http("port: 8080"), Want: patchHTTP("requestPath: null")},
		{Name: "that someone has changed", Last: http("port: 8080, requestPath: /old"), Spec: http("port: 8080")},
		{Name: "logging", Current: "logConfig: {enable: true}", Last: "logConfig: {enable: true}", Want: patch("logConfig: null")},
		{Name: "the type stays", Last: "type: HTTP, " + webPath, Spec: webPath},
		{Name: "and so does the only block, without its fields", Last: "type: HTTP, " + webPath, Want: patchHTTP("port: null, requestPath: null"), Warns: list{"httpHealthCheck"}},
		{Name: "apart from the port of gRPC", Current: grpc, Last: "grpcHealthCheck: {port: 50051, grpcServiceName: shop.Cart}",
			Want: patch("type: GRPC, grpcHealthCheck: {grpcServiceName: null}"), Warns: list{"grpcHealthCheck"}},
		{Name: "our field in a block of defaults", Current: http("port: 80, requestPath: /, host: h"), Last: http("host: h"), Want: patchHTTP("host: null"), Warns: list{"httpHealthCheck"}},
		{Name: "and in another's block", Current: http("host: h"), Last: http("host: h"), Want: patchHTTP("host: null")},
		{Name: "another protocol", Last: "type: HTTP, " + webPath, Spec: "tcpHealthCheck: {port: 22}", Want: patch("type: TCP, httpHealthCheck: null, tcpHealthCheck: {port: 22}")},
		{Name: "another writer's protocol stays", Current: tcp, Last: "type: HTTP, " + webPath},
		{Name: "from a number to the serving port", Last: http("port: 8080"), Spec: http("portSpecification: USE_SERVING_PORT"), Want: patchHTTP("port: null, portSpecification: USE_SERVING_PORT")},
		{Name: "and back", Current: serving, Last: http("portSpecification: USE_SERVING_PORT"), Spec: http("port: 8080"), Want: patchHTTP("port: 8080, portSpecification: null")},
		{Name: "a named port goes whole", Current: named, Last: http("portName: web, portSpecification: USE_NAMED_PORT"), Spec: http(""), Want: patchHTTP("portName: null, portSpecification: null")},
		{Name: "but not its name alone", Current: named, Last: http("portName: web"), Spec: http("portSpecification: USE_NAMED_PORT"), Warns: list{"httpHealthCheck.portName"}},
		{Name: "gRPC keeps its way to a port", Current: servingGRPC, Last: "grpcHealthCheck: {portSpecification: USE_SERVING_PORT}", Spec: "grpcHealthCheck: {}", Warns: list{"grpcHealthCheck.portSpecification"}},
		{Name: "interval and timeout go together", Current: slow, Last: slow, Want: patch("checkIntervalSec: null, timeoutSec: null")},
		{Name: "another's timeout needs the interval", Current: slow, Last: "checkIntervalSec: 10", Warns: list{"checkIntervalSec"}},
		{Name: "another's interval needs the timeout", Current: "checkIntervalSec: 2, timeoutSec: 1", Last: "timeoutSec: 1", Warns: list{"timeoutSec"}},
		{Name: "source regions need the interval", Current: forDNS, Last: forDNS, Spec: regions, Warns: list{"checkIntervalSec"}},
	})
}

func TestOverrule(t *testing.T) {
	for _, test := range []struct{ path, spec, want string }{
		{"unhealthyThreshold", "unhealthyThreshold: 12", "unhealthyThreshold: 12"},
		{"timeoutSec", "checkIntervalSec: 2", "checkIntervalSec: 2"},
		{"httpsHealthCheck", "type: HTTPS", "type: HTTPS"},
		{"httpHealthCheck", http("port: 81, portSpecification: USE_SERVING_PORT"), "type: HTTP, " + http("port: 81, portSpecification: USE_SERVING_PORT")},
		{"httpHealthCheck.requestPath", http("requestPath: '/a|b'"), "type: HTTP, " + http("requestPath: '/a|b'")},
	} {
		t.Run(test.path, func(t *testing.T) {
			if _, err := Build(suite.Current(""), suite.Spec(test.spec)); !errors.Is(err, gcpupdate.ErrInvalid) {
				t.Errorf("without Overrule: got %v, want ErrInvalid", err)
			}
			p := plantest.Must(Builder{Overrule: list{test.path}}.Build(suite.Current(""), suite.Spec(test.spec)))
			if plantest.CheckBodies(t, p, test.want); len(p.Warnings()) != 1 {
				t.Errorf("got the warnings %v, want one", p.Warnings())
			}
		})
	}
}

func TestSpecFromAStructOfGoogles(t *testing.T) {
	desired := &compute.HealthCheck{Type: "HTTP", HttpHealthCheck: &compute.HTTPHealthCheck{PortSpecification: "USE_SERVING_PORT"}, LogConfig: &compute.HealthCheckLogConfig{}}
	p := plantest.Must(Build(suite.Current(""), plantest.Must(SpecFrom(desired, nil))))
	if diff := cmp.Diff(plantest.Doc("type: HTTP, "+serving), plantest.Wire(p.Patch())); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestBuildJSONRefusesWhatIsNoResource(t *testing.T) { suite.CheckBadResponses(t, BuildJSON) }

func TestALegacyCheckIsAnotherResource(t *testing.T) {
	_, err := BuildJSON(suite.JSON("selfLink: '~/global/httpHealthChecks/web'"), TCP(80))
	if diff := cmp.Diff(invalid("selfLink"), plantest.Problems(err)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
