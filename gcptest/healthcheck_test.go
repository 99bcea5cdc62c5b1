package gcptest

import (
	"net/http"
	"strings"
	"testing"
)

func TestCheckWrites(t *testing.T) {
	const check = regional + "/healthChecks/hc"
	play(t, seeded(t),
		step{request: "POST " + regional + `/healthChecks {"name": "hc", "type": "HTTPS", "httpsHealthCheck": {"host": "a"}}`, want: `{"region": "` + computeRoot + regional + `"}`},
		step{request: "finish"},
		step{request: "GET " + check, want: `{"fingerprint": null, "checkIntervalSec": 5, "timeoutSec": 5, "healthyThreshold": 2, "unhealthyThreshold": 2,
			"httpsHealthCheck": {"port": 443, "requestPath": "/", "proxyHeader": "NONE", "portSpecification": null}}`},
		step{request: "PATCH " + check + ` {"httpsHealthCheck": {"portSpecification": "USE_SERVING_PORT", "port": null}}`},
		step{request: "finish"},
		step{request: "GET " + check, want: `{"httpsHealthCheck": {"host": "a", "port": null}}`},
		step{request: "PATCH " + check + ` {"type": "TCP", "tcpHealthCheck": {}, "httpsHealthCheck": null, "timeoutSec": 1}`},
		step{request: "finish"},
		step{request: "GET " + check, want: `{"tcpHealthCheck": {"port": 80, "requestPath": null}, "httpsHealthCheck": null}`},
		step{request: "PUT " + check + ` {"type": "GRPC", "grpcHealthCheck": {"port": 1}}`},
		step{request: "finish"},
		step{request: "GET " + check, want: `{"timeoutSec": 5, "grpcHealthCheck": {"port": 1, "proxyHeader": null}}`},
	)
}

func TestCheckRefusals(t *testing.T) {
	const (
		check   = global + "/healthChecks/hc"
		regions = `"sourceRegions": ["a", "b", "c"]`
	)
	for patch, field := range map[string]string{
		`"checkIntervalSec": 2`:                                                    "timeoutSec",
		`"checkIntervalSec": 301`:                                                  "checkIntervalSec",
		`"healthyThreshold": 0`:                                                    "healthyThreshold",
		`"unhealthyThreshold": 11`:                                                 "unhealthyThreshold",
		`"type": "INVALID"`:                                                        "type",
		`"type": "TCP", "tcpHealthCheck": {}`:                                      "httpHealthCheck",
		`"httpHealthCheck": null`:                                                  "httpHealthCheck",
		`"httpHealthCheck": {"port": 65536}`:                                       "httpHealthCheck.port",
		`"httpHealthCheck": {"response": "é"}`:                                     "httpHealthCheck.response",
		`"httpHealthCheck": {"portSpecification": "USE_SERVING_PORT"}`:             "httpHealthCheck.port",
		`"httpHealthCheck": {"portSpecification": "USE_NAMED_PORT", "port": null}`: "httpHealthCheck.portName",
		`"httpHealthCheck": {"portSpecification": "USE_SERVING_PORT", "port": null, "portName": "a"}`: "httpHealthCheck.portName",
		`"type": "GRPC", "grpcHealthCheck": {}, "httpHealthCheck": null`:                              "grpcHealthCheck.port",
		regions: "sourceRegions",
		`"checkIntervalSec": 30, "sourceRegions": ["a"]`:                                     "sourceRegions",
		`"checkIntervalSec": 30, "httpHealthCheck": {"proxyHeader": "PROXY_V1"}, ` + regions: "sourceRegions",
		`"checkIntervalSec": 30, ` + regions:                                                 "",
		`"httpHealthCheck": {"port": null, "portName": "a"}`:                                 "",
	} {
		_, reply := call(t, seeded(t, check, `{"type": "HTTP", "httpHealthCheck": {}}`), http.MethodPatch, check, []byte("{"+patch+"}"))
		message := text(child(reply, "error")["message"])
		if got, _, _ := strings.Cut(strings.TrimPrefix(message, "Invalid value for field 'resource."), "'"); got != field {
			t.Errorf("%s: got %q, want a refusal of %q", patch, message, field)
		}
	}
}
