package healthcheck

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

func TestProtocol(t *testing.T) {
	suite.Run(t, cases{
		{Name: "the type as it is", Spec: "type: HTTP"},
		{Name: "a null for the type leaves it to the block", Spec: "type: null"},
		{Name: "an empty block keeps all", Spec: http("")},
		{Name: "a block brings its type", Spec: "tcpHealthCheck: {port: 8080}", Want: patch("type: TCP, httpHealthCheck: null, tcpHealthCheck: {port: 8080}")},
		{Name: "also beside a null for the old one", Spec: "httpHealthCheck: null, sslHealthCheck: {port: 8443}", Want: patch("type: SSL, httpHealthCheck: null, sslHealthCheck: {port: 8443}")},
		{Name: "an empty one counts", Current: tcp, Spec: "sslHealthCheck: {}", Want: patch("type: SSL, tcpHealthCheck: null, sslHealthCheck: {}")},
		{Name: "and one of defaults", Current: tcp, Spec: http("port: 80, requestPath: /"), Want: patch("type: HTTP, tcpHealthCheck: null, " + http("port: 80, requestPath: /"))},
		{Name: "the port and the path do not carry over", Spec: "httpsHealthCheck: {}", Want: patch("type: HTTPS, httpHealthCheck: null, httpsHealthCheck: {}"),
			Warns: list{"httpsHealthCheck.port", "httpsHealthCheck.requestPath"}},
		{Name: "nor the serving port", Current: serving, Spec: "tcpHealthCheck: {}", Want: patch("type: TCP, httpHealthCheck: null, tcpHealthCheck: {}"), Warns: list{"tcpHealthCheck.port"}},
		{Name: "a type without its block", Spec: "type: HTTP2", Errs: invalid("http2HealthCheck")},
		{Name: "a type with another block", Spec: "type: GRPC_WITH_TLS, grpcHealthCheck: {port: 443}", Errs: invalid("grpcTlsHealthCheck")},
		{Name: "two new blocks", Spec: "tcpHealthCheck: {}, sslHealthCheck: {}", Errs: invalid("sslHealthCheck")},
		{Name: "a new one beside the old", Spec: http("") + ", tcpHealthCheck: {}", Errs: invalid("tcpHealthCheck")},
		{Name: "a null for the only block", Spec: "httpHealthCheck: null", Errs: invalid("httpHealthCheck")},
		{Name: "and for its type", Spec: "httpHealthCheck: null, type: null", Errs: invalid("httpHealthCheck")},
		{Name: "INVALID is no type", Spec: "type: INVALID", Errs: invalid("type")},
		{Name: "a type in lower case", Spec: "type: tcp, tcpHealthCheck: {}", Errs: invalid("type")},
		{Name: "a new check needs a block", Create: true, Spec: "timeoutSec: 2", Errs: invalid("type")},
		{Name: "which its type does not make", Create: true, Spec: "type: TCP", Errs: invalid("tcpHealthCheck")},
		{Name: "and no more", Create: true, Spec: "tcpHealthCheck: {}", Want: insert("type: TCP, tcpHealthCheck: {}")},
	})
}

func TestConstructorsLeadFromEachProtocolToEachOther(t *testing.T) {
	const fixed = "port: 8443, portSpecification: USE_FIXED_PORT"
	all := []struct {
		spec                *Spec
		name, block, fields string
	}{
		{HTTP(8443, "/up"), "HTTP", "httpHealthCheck", fixed + ", requestPath: /up"},
		{HTTPS(ServingPort, "/up"), "HTTPS", "httpsHealthCheck", "portSpecification: USE_SERVING_PORT, requestPath: /up"},
		{HTTP2(8443, "/"), "HTTP2", "http2HealthCheck", fixed + ", requestPath: /"},
		{TCP(8443), "TCP", "tcpHealthCheck", fixed},
		{SSL(ServingPort), "SSL", "sslHealthCheck", "portSpecification: USE_SERVING_PORT"},
		{GRPC(ServingPort, ""), "GRPC", "grpcHealthCheck", "portSpecification: USE_SERVING_PORT"},
		{GRPCWithTLS(8443, "shop.Cart"), "GRPC_WITH_TLS", "grpcTlsHealthCheck", fixed + ", grpcServiceName: shop.Cart"},
	}
	var rows cases
	for _, to := range all {
		spec := string(plantest.Must(to.spec.MarshalJSON()))
		spec, want := spec[1:len(spec)-1], fmt.Sprintf("type: %s, %s: {%s}", to.name, to.block, to.fields)
		rows = append(rows, plantest.Case{Name: "a new " + to.name, Create: true, Spec: spec, Want: insert(want)})
		for _, from := range all {
			current := fmt.Sprintf("type: %s, %s: {port: 1}", from.name, from.block)
			if from.name != "HTTP" {
				current += ", httpHealthCheck: null"
			}
			if from.name != to.name {
				rows = append(rows, plantest.Case{Name: from.name + " to " + to.name, Current: current, Spec: spec, Want: patch(want + ", " + from.block + ": null")})
			}
		}
	}
	suite.Run(t, rows)
}

func TestAProtocolThatIsNewerThanTheClient(t *testing.T) {
	current := suite.JSON("type: UDP, httpHealthCheck: null, udpHealthCheck: {port: 53}")
	for _, test := range []struct {
		name, spec string
		replace    list
		want, errs list
	}{
		{"its export is no change", "selfLink: '~/global/healthChecks/web', type: UDP, udpHealthCheck: {port: 53}", nil, nil, nil},
		{"its timing can change", "timeoutSec: 2", nil, list{"timeoutSec: 2"}, nil},
		{"Replace leaves its type", timing, list{"*"}, nil, nil},
		{"its block cannot be cleared", "tcpHealthCheck: {}", nil, nil, invalid("type")},
	} {
		t.Run(test.name, func(t *testing.T) {
			p, err := Builder{Replace: test.replace}.BuildJSON(current, suite.Spec(test.spec))
			if diff := cmp.Diff(test.errs, plantest.Problems(err)); diff != "" {
				t.Fatalf("errors (-want +got):\n%s%v", diff, err)
			}
			if err == nil {
				plantest.CheckBodies(t, p, test.want...)
			}
		})
	}
}
