package invariants

import (
	"reflect"
	"testing"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate/gcptest"
	"github.com/gcpupdate/gcpupdate/healthcheck"
)

var checkDefaults = map[string]string{
	"checkIntervalSec": "5", "healthyThreshold": "2", "unhealthyThreshold": "2", "proxyHeader": "none", "requestPath": "/", "portSpecification": "use_fixed_port use_named_port",
}

func TestHealthCheck(t *testing.T) {
	t.Parallel()
	subject[compute.HealthCheck, healthcheck.Spec, *healthcheck.Plan]{
		pkg: "healthcheck",
		seeds: []seed{
			{"global/healthChecks", `{"checkIntervalSec": 10, "httpHealthCheck": {"port": 8080, "requestPath": "/a", "host": "a"}, "logConfig": {"enable": true}}`},
			{"global/healthChecks", `{"type": "HTTPS", "httpsHealthCheck": {"portSpecification": "USE_SERVING_PORT"}}`},
			{"global/healthChecks", `{"checkIntervalSec": 30, "sourceRegions": ["us-east1", "us-west1", "asia-east1"], "tcpHealthCheck": {}}`},
			{"regions/us-central1/healthChecks", `{"type": "SSL", "sslHealthCheck": {"portName": "a", "request": "a", "proxyHeader": "PROXY_V1"}}`},
			{"regions/us-central1/healthChecks", `{"checkIntervalSec": 2, "timeoutSec": 2, "grpcHealthCheck": {"port": 8080, "portSpecification": "USE_FIXED_PORT"}}`},
		},
		vocabulary: &vocabulary{
			root:        reflect.TypeFor[healthcheck.Spec](),
			constraints: wrongChecks, exclusive: contradictoryChecks,
			immutable: anyOf(`name`), unclearable: anyOf(`name`),
			values: map[string][]any{
				"name": {"it"}, "checkIntervalSec": {2, 5, 10, 30, 30, 301}, "timeoutSec": {0, 1, 2, 8}, "healthyThreshold": {1, 2, 10, 11}, "unhealthyThreshold": {0, 2, 3, 10},
				"port": {0, 80, 443, 8080, 8081}, "requestPath": {"/", "/a", "/b?c", ""}, "response": {"a", "b", "", "ü"},
				"sourceRegions": {"us-east1", "us-west1", "asia-east1", "europe-west1"},
			},
			companions: map[string][]object{
				"GRPCHealthCheck.grpcServiceName":    choices(`{"port": 8080}`, `{"portSpecification": "USE_SERVING_PORT"}`),
				"GRPCTLSHealthCheck.grpcServiceName": choices(`{"port": 8080}`, `{"portSpecification": "USE_SERVING_PORT"}`),
				"Spec.sourceRegions":                 choices(`{"checkIntervalSec": 30}`),
			},
		},
		builder: func(last *healthcheck.Spec, prune, overrule []string) builder[compute.HealthCheck, healthcheck.Spec, *healthcheck.Plan] {
			return healthcheck.Builder{LastApplied: last, Prune: prune, Overrule: overrule}
		},
		predict: (*healthcheck.Plan).Predict,
		parse:   healthcheck.ParseSpec,
		dial: func(s *gcptest.Server) (client[healthcheck.Spec, *healthcheck.Plan], error) {
			c, err := healthcheck.NewClient(t.Context(), s.Options()...)
			if err == nil {
				c.Options = hurried
			}
			return c, err
		},
	}.run(t)
}

const probeBlocks = "httpHealthCheck|httpsHealthCheck|http2HealthCheck|tcpHealthCheck|sslHealthCheck|grpcHealthCheck|grpcTlsHealthCheck"

var wrongChecks = constraints(`
	resource: !` + probeBlocks + `
	resource: timeoutSec>checkIntervalSec
	resource: checkIntervalSec>300
	resource: healthyThreshold|unhealthyThreshold>10
	resource: checkIntervalSec|timeoutSec|healthyThreshold|unhealthyThreshold<1
	resource: type=INVALID
	resource: sourceRegions selfLink=.*/regions/.*
	resource: sourceRegions !.=.*"sourceRegions":\[[^,\]]+,[^,\]]+,[^,\]]+\].*
	resource: sourceRegions checkIntervalSec<30
	resource: sourceRegions !httpHealthCheck|httpsHealthCheck|tcpHealthCheck
	\w+HealthCheck: /sourceRegions request|proxyHeader=.*[^E]
	\w+HealthCheck: response=.*[^[:ascii:]].*
	grpc\w+: !port !portName !portSpecification=USE_SERVING_PORT`)

var contradictoryChecks = constraints(`
	resource: ` + probeBlocks + `:several
	\w+HealthCheck: port portSpecification=USE_(SERVING|NAMED)_PORT
	\w+HealthCheck: portName portSpecification=USE_SERVING_PORT`)
