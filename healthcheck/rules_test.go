package healthcheck

import (
	"strings"
	"testing"

	"github.com/gcpupdate/gcpupdate/gcptest"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

type (
	cases = []plantest.Case
	list  = []string
)

const (
	timing  = "checkIntervalSec: 10, timeoutSec: 5, healthyThreshold: 2, unhealthyThreshold: 3"
	webPath = "httpHealthCheck: {port: 8080, portSpecification: USE_FIXED_PORT, requestPath: /healthz, proxyHeader: NONE}"

	// These are laid over the suite's state.
	serving     = "httpHealthCheck: {port: null, portSpecification: USE_SERVING_PORT}"
	named       = "httpHealthCheck: {port: null, portName: web, portSpecification: USE_NAMED_PORT}"
	bareNumber  = "httpHealthCheck: {portSpecification: null}"
	bareName    = "httpHealthCheck: {port: null, portName: web, portSpecification: null}"
	tcp         = "type: TCP, httpHealthCheck: null, tcpHealthCheck: {port: 80, proxyHeader: NONE}"
	grpc        = "type: GRPC, httpHealthCheck: null, grpcHealthCheck: {port: 50051, grpcServiceName: shop.Cart}"
	servingGRPC = "type: GRPC, httpHealthCheck: null, grpcHealthCheck: {portSpecification: USE_SERVING_PORT}"
	regions     = "sourceRegions: [us-east1, us-west1, europe-west1]"
	forDNS      = "checkIntervalSec: 30, " + regions
)

var suite = suiteIn("global")

func suiteIn(scope string) plantest.Suite[check, Spec, *Plan] {
	return plantest.Suite[check, Spec, *Plan]{
		Name:   "projects/demo/" + scope + "/healthChecks/web",
		State:  "name: web, selfLink: '~/" + scope + "/healthChecks/web', id: '1', kind: 'compute#healthCheck', type: HTTP, " + timing + ", " + webPath,
		Parse:  ParseSpec,
		Create: BuildCreate,
		Build: func(current *check, desired, last *Spec, c plantest.Case) (*Plan, error) {
			return Builder{LastApplied: last, Prune: c.Prune, Replace: c.Replace}.Build(current, desired)
		},
		Dial: func(t *testing.T, s *gcptest.Server) plantest.Client[*Plan] { return dial(t, s) },
	}
}

func dial(t *testing.T, s *gcptest.Server) *Client {
	c := plantest.Must(NewClient(t.Context(), s.Options()...))
	c.Options = plantest.Hurried
	return c
}

func patch(members string) list  { return list{"patch: {" + members + "}"} }
func insert(members string) list { return list{"insert: {" + members + "}"} }

// http writes the block of an HTTP check, and patchHTTP the request that changes only that.
func http(members string) string    { return "httpHealthCheck: {" + members + "}" }
func patchHTTP(members string) list { return patch("type: HTTP, " + http(members)) }

func invalid(paths ...string) (problems list) {
	for _, path := range paths {
		problems = append(problems, "invalid "+path)
	}
	return problems
}

func TestRulesResolve(t *testing.T) {
	if err := resourceSchema().Verify(); err != nil {
		t.Error(err)
	}
}

func TestTiming(t *testing.T) {
	const bare = "checkIntervalSec: null, timeoutSec: null, healthyThreshold: null, unhealthyThreshold: null"
	suite.Run(t, cases{
		{Name: "one number goes alone", Spec: "checkIntervalSec: 10, unhealthyThreshold: 5", Want: patch("unhealthyThreshold: 5")},
		{Name: "the timeout may equal the interval", Spec: "timeoutSec: 10", Want: patch("timeoutSec: 10")},
		{Name: "but not pass it", Spec: "timeoutSec: 11", Errs: invalid("timeoutSec")},
		{Name: "an interval below the inherited timeout", Spec: "checkIntervalSec: 4", Errs: invalid("timeoutSec")},
		{Name: "both come down together", Spec: "checkIntervalSec: 1, timeoutSec: 1", Want: patch("checkIntervalSec: 1, timeoutSec: 1")},
		{Name: "a null counts as its default", Current: "timeoutSec: 8", Spec: "checkIntervalSec: null", Errs: invalid("timeoutSec")},
		{Name: "nulls clear what is no default", Spec: bare, Want: patch("checkIntervalSec: null, unhealthyThreshold: null")},
		{Name: "defaults meet their absence", Current: bare, Spec: "checkIntervalSec: 5, timeoutSec: 5, healthyThreshold: 2, unhealthyThreshold: 2"},
		{Name: "the limits", Spec: "checkIntervalSec: 300, timeoutSec: 300, healthyThreshold: 1, unhealthyThreshold: 10",
			Want: patch("checkIntervalSec: 300, timeoutSec: 300, healthyThreshold: 1, unhealthyThreshold: 10")},
		{Name: "each is one error", Spec: "checkIntervalSec: 301, timeoutSec: 20, healthyThreshold: 0, unhealthyThreshold: 11", Errs: invalid("checkIntervalSec", "healthyThreshold", "unhealthyThreshold")},
		{Name: "zero is no way to clear", Spec: "timeoutSec: 0", Errs: invalid("timeoutSec")},
		{Name: "a new check has the default timeout", Create: true, Spec: "checkIntervalSec: 2, tcpHealthCheck: {}", Errs: invalid("timeoutSec")},
	})
}

func TestTextsAndFlags(t *testing.T) {
	const handSet = "description: shop, logConfig: {enable: true}, httpHealthCheck: {host: a.example, response: ok, proxyHeader: PROXY_V1}"
	suite.Run(t, cases{
		{Name: "a path leaves the rest alone", Current: handSet, Spec: http("requestPath: /ready"), Want: patchHTTP("requestPath: /ready")},
		{Name: "empty texts are sent", Current: handSet, Spec: "description: '', " + http("host: '', response: ''"), Want: patch("description: '', type: HTTP, " + http("host: '', response: ''"))},
		{Name: "and meet their absence", Spec: "description: '', " + http("host: '', response: '', portName: ''")},
		{Name: "as a null meets an empty text", Current: "description: '', " + http("host: ''"), Spec: "description: null, " + http("host: null")},
		{Name: "an empty path is the root", Current: http("requestPath: /"), Spec: http("requestPath: ''")},
		{Name: "and is not sent as such", Spec: http("requestPath: ''"), Want: patchHTTP("requestPath: null")},
		{Name: "a query and an escape", Spec: http("requestPath: '/a%20b?full=1&x=[2]'"), Want: patchHTTP("requestPath: '/a%20b?full=1&x=[2]'")},
		{Name: "a space in a path", Spec: http("requestPath: '/health check'"), Errs: invalid("httpHealthCheck.requestPath")},
		{Name: "half an escape", Spec: http("requestPath: '/100%2'"), Errs: invalid("httpHealthCheck.requestPath")},
		{Name: "a path without a slash", Spec: http("requestPath: healthz"), Want: patchHTTP("requestPath: healthz"), Warns: list{"httpHealthCheck.requestPath"}},
		{Name: "only what changes is judged", Current: http("requestPath: 'a b'"), Spec: http("requestPath: 'a b', host: h"), Want: patchHTTP("host: h")},
		{Name: "a response of JSON", Spec: http(`response: '{"ok": true}'`), Want: patchHTTP(`response: '{"ok": true}'`)},
		{Name: "a response beyond ASCII", Spec: http("response: grün"), Errs: invalid("httpHealthCheck.response")},
		{Name: "a request with a line end", Current: tcp, Spec: `tcpHealthCheck: {request: "PING\r\n", response: ` + strings.Repeat("a", 1024) + "}",
			Want: patch(`type: TCP, tcpHealthCheck: {request: "PING\r\n", response: ` + strings.Repeat("a", 1024) + "}")},
		{Name: "a request that is too long", Current: tcp, Spec: "tcpHealthCheck: {request: " + strings.Repeat("a", 1025) + "}", Errs: invalid("tcpHealthCheck.request")},
		{Name: "the whole gRPC server", Current: grpc, Spec: "grpcHealthCheck: {grpcServiceName: ''}", Want: patch("type: GRPC, grpcHealthCheck: {grpcServiceName: ''}")},
		{Name: "the proxy header goes off", Current: handSet, Spec: http("proxyHeader: NONE"), Want: patchHTTP("proxyHeader: NONE")},
		{Name: "one that the server may not know", Spec: http("proxyHeader: PROXY_V2"), Want: patchHTTP("proxyHeader: PROXY_V2"), Warns: list{"httpHealthCheck.proxyHeader"}},
		{Name: "logging goes on", Spec: "logConfig: {enable: true}", Want: patch("logConfig: {enable: true}")},
		{Name: "and off", Current: handSet, Spec: "logConfig: {enable: false}", Want: patch("logConfig: {enable: false}")},
		{Name: "or by a null", Current: handSet, Spec: "logConfig: null", Want: patch("logConfig: null")},
		{Name: "an empty logConfig keeps it", Current: handSet, Spec: "logConfig: {}"},
		{Name: "off meets its absence", Spec: "logConfig: {enable: false}"},
		{Name: "and an empty block", Current: "logConfig: {}", Spec: "logConfig: {enable: false}"},
		{Name: "and a null meets off", Current: "logConfig: {enable: false}", Spec: "logConfig: null"},
	})
}

func TestSourceRegions(t *testing.T) {
	dnsOnly := list{"sourceRegions"}
	suite.Run(t, cases{
		{Name: "they end a check's other uses", Spec: forDNS, Want: patch(forDNS), Warns: dnsOnly},
		{Name: "which a new one has not", Create: true, Spec: forDNS + ", httpsHealthCheck: {proxyHeader: NONE}", Want: insert(forDNS + ", type: HTTPS, httpsHealthCheck: {proxyHeader: NONE}")},
		{Name: "their order is no change", Current: forDNS, Spec: "sourceRegions: [europe-west1, us-east1, us-west1]"},
		{Name: "they are replaced whole", Current: forDNS, Spec: "sourceRegions: [us-east1, us-west1, asia-east1]", Want: patch("sourceRegions: [us-east1, us-west1, asia-east1]")},
		{Name: "and go along with their interval", Current: forDNS, Spec: "sourceRegions: null, checkIntervalSec: 5", Want: patch("sourceRegions: [], checkIntervalSec: 5")},
		{Name: "two", Current: forDNS, Spec: "sourceRegions: [us-east1, us-west1]", Errs: invalid("sourceRegions")},
		{Name: "three with a repeat", Current: forDNS, Spec: "sourceRegions: [us-east1, us-west1, us-east1]", Errs: invalid("sourceRegions")},
		{Name: "a zone", Current: forDNS, Spec: "sourceRegions: [us-east1, us-west1, us-east4-a]", Want: patch("sourceRegions: [us-east1, us-west1, us-east4-a]"), Warns: dnsOnly},
		{Name: "an inherited interval", Spec: regions, Errs: invalid("checkIntervalSec")},
		{Name: "a shorter one later", Current: forDNS, Spec: "checkIntervalSec: 29", Errs: invalid("checkIntervalSec")},
		{Name: "an inherited protocol", Current: grpc, Spec: forDNS, Errs: invalid("type")},
		{Name: "another one later", Current: forDNS, Spec: "sslHealthCheck: {port: 443}", Errs: invalid("type")},
		{Name: "a proxy header is not dropped, since the backend expects it", Current: http("proxyHeader: PROXY_V1"), Spec: forDNS, Errs: invalid("httpHealthCheck.proxyHeader")},
		{Name: "a request", Current: forDNS, Spec: "tcpHealthCheck: {port: 80, request: PING}", Errs: invalid("tcpHealthCheck.request")},
	})
	suiteIn("regions/us-central1").Run(t, cases{
		{Name: "a regional check has none", Spec: forDNS, Errs: invalid("sourceRegions")},
		{Name: "nor a new one", Create: true, Spec: forDNS + ", tcpHealthCheck: {}", Errs: invalid("sourceRegions")},
		{Name: "but may say so", Spec: "sourceRegions: [], timeoutSec: 2", Want: patch("timeoutSec: 2")},
	})
}

func TestSpecsOfOtherTools(t *testing.T) {
	const export = "kind: 'compute#healthCheck', name: web, region: '~/regions/us-central1', selfLink: '~/regions/us-central1/healthChecks/web', type: HTTP, " + timing + ", "
	// A provider's state has every field, with a zero for what is not set.
	const allFields = "description: '', sourceRegions: [], logConfig: {enable: false}, type: '', tcpHealthCheck: null, grpcHealthCheck: null, " + timing + ", "
	const zeros = "host: '', response: '', portName: '', proxyHeader: NONE, requestPath: /healthz, "
	suiteIn("regions/us-central1").Run(t, cases{
		{Name: "an export", Spec: export + webPath},
		{Name: "with its path edited", Spec: export + strings.Replace(webPath, "healthz", "ready", 1), Want: patchHTTP("requestPath: /ready")},
		{Name: "with its type edited alone", Spec: strings.Replace(export, "HTTP", "HTTPS", 1) + webPath, Errs: invalid("httpsHealthCheck")},
		{Name: "with its block renamed alone", Spec: export + strings.Replace(webPath, "http", "https", 1), Errs: invalid("httpHealthCheck")},
		{Name: "of another check", Spec: "name: api", Errs: invalid("name")},
		{Name: "creates its like", Create: true, Spec: export + webPath, Want: insert("type: HTTP, " + timing + ", " + webPath)},
		{Name: "a provider's state", Spec: allFields + http(zeros+"port: 8080, portSpecification: ''")},
		{Name: "on the serving port", Current: serving, Spec: allFields + http(zeros+"port: 0, portSpecification: USE_SERVING_PORT")},
		{Name: "that moves there", Spec: allFields + http(zeros+"port: 0, portSpecification: USE_SERVING_PORT"), Want: patchHTTP("port: null, portSpecification: USE_SERVING_PORT")},
		{Name: "and changes its path", Current: serving, Spec: http("port: 0, portSpecification: USE_SERVING_PORT, requestPath: /ready"), Want: patchHTTP("requestPath: /ready")},
		{Name: "and moves back", Current: serving, Spec: allFields + http(zeros+"port: 80, portSpecification: ''"), Want: patchHTTP("port: 80, portSpecification: null")},
		{Name: "and to another protocol", Current: tcp, Spec: allFields + http(zeros+"port: 8080, portSpecification: ''"),
			Want: patch("type: HTTP, tcpHealthCheck: null, " + http("port: 8080, proxyHeader: NONE, requestPath: /healthz"))},
		{Name: "and creates", Create: true, Spec: allFields + http(zeros+"port: 0, portSpecification: USE_SERVING_PORT"),
			Want: insert("type: HTTP, logConfig: {enable: false}, " + timing + ", " + http("portSpecification: USE_SERVING_PORT, proxyHeader: NONE, requestPath: /healthz"))},
	})
}
