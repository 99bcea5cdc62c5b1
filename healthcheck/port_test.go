package healthcheck

import (
	"fmt"
	"testing"

	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

func TestPort(t *testing.T) {
	const port, portName = "httpHealthCheck.port", "httpHealthCheck.portName"
	const toServing = "portSpecification: USE_SERVING_PORT"
	const both = "httpHealthCheck: {portName: web, portSpecification: null}"
	suite.Run(t, cases{
		{Name: "a number for a number", Spec: http("port: 65535"), Want: patchHTTP("port: 65535")},
		{Name: "one too high", Spec: http("port: 65536"), Errs: invalid(port)},
		{Name: "zero", Spec: http("port: 0"), Errs: invalid(port)},
		{Name: "zero for the serving port", Current: serving, Spec: http("port: 0, portSpecification: USE_FIXED_PORT"), Errs: invalid(port)},
		{Name: "a null", Spec: http("port: null"), Want: patchHTTP("port: null")},
		{Name: "the default meets its absence", Current: http("port: null"), Spec: http("port: 80")},
		{Name: "which depends on the protocol", Current: "type: SSL, httpHealthCheck: null, sslHealthCheck: {}", Spec: "sslHealthCheck: {port: 443}"},
		{Name: "a number implies its way", Current: bareNumber, Spec: http("portSpecification: USE_FIXED_PORT")},
		{Name: "and so does a name", Current: bareName, Spec: http("portSpecification: USE_NAMED_PORT")},

		{Name: "the serving port drops a number", Spec: http(toServing), Want: patchHTTP("port: null, " + toServing)},
		{Name: "and a name", Current: named, Spec: http(toServing), Want: patchHTTP("portName: null, " + toServing)},
		{Name: "and a number that the Spec repeats", Spec: http("port: 8080, " + toServing), Want: patchHTTP("port: null, " + toServing)},
		{Name: "which is ignored afterwards", Current: serving, Spec: http("port: 8080, " + toServing), Warns: list{port}},
		{Name: "until the check changes again", Current: serving, Spec: http("port: 8080, host: h, " + toServing), Errs: invalid(port)},
		{Name: "it refuses a new number", Spec: http("port: 81, " + toServing), Errs: invalid(port)},
		{Name: "and a new name", Spec: http("portName: web, " + toServing), Errs: invalid(portName)},
		{Name: "also in a new check", Create: true, Spec: http("port: 80, " + toServing), Errs: invalid(port)},
		{Name: "it stays through other changes", Current: serving, Spec: http("host: h"), Want: patchHTTP("host: h")},

		{Name: "the default number ends the serving port", Current: serving, Spec: http("port: 80"), Want: patchHTTP("port: 80, portSpecification: USE_FIXED_PORT")},
		{Name: "a number ends a named port", Current: named, Spec: http("port: 81"), Want: patchHTTP("port: 81, portName: null, portSpecification: USE_FIXED_PORT")},
		{Name: "and a bare name", Current: bareName, Spec: http("port: 80"), Want: patchHTTP("port: 80, portName: null")},
		{Name: "a fixed port without a number shows the default", Current: serving, Spec: http("portSpecification: USE_FIXED_PORT"), Want: patchHTTP("port: 80, portSpecification: USE_FIXED_PORT")},
		{Name: "and drops a name", Current: bareName, Spec: http("portSpecification: USE_FIXED_PORT"), Want: patchHTTP("port: 80, portName: null, portSpecification: USE_FIXED_PORT")},

		{Name: "a name ends a fixed port", Spec: http("portName: web"), Want: patchHTTP("port: null, portName: web, portSpecification: USE_NAMED_PORT"), Warns: list{portName}},
		{Name: "and a bare number", Current: bareNumber, Spec: http("portName: web"), Want: patchHTTP("port: null, portName: web"), Warns: list{portName}},
		{Name: "also beside a zero", Current: bareNumber, Spec: http("port: 0, portName: web"), Want: patchHTTP("port: null, portName: web"), Warns: list{portName}},
		{Name: "and the serving port", Current: serving, Spec: http("portName: web"), Want: patchHTTP("portName: web, portSpecification: USE_NAMED_PORT"), Warns: list{portName}},
		{Name: "a named port needs its name", Spec: http("portSpecification: USE_NAMED_PORT"), Errs: invalid(portName)},
		{Name: "and keeps needing it", Current: named, Spec: http("portName: null"), Errs: invalid(portName)},
		{Name: "and refuses a number", Current: named, Spec: http("port: 81, portName: api, portSpecification: USE_NAMED_PORT"), Errs: invalid(port)},
		{Name: "a name gets no default number", Create: true, Spec: http("portName: web"), Want: insert("type: HTTP, " + http("portName: web")), Warns: list{portName}},
		{Name: "the server takes both, and uses the number", Current: bareNumber, Spec: http("port: 81, portName: web"), Want: patchHTTP("port: 81, portName: web"), Warns: list{portName}},
		{Name: "both stay through other changes", Current: both, Spec: http("portName: web, host: h"), Want: patchHTTP("host: h")},

		{Name: "gRPC has no default", Create: true, Spec: "grpcHealthCheck: {}", Errs: invalid("grpcHealthCheck.port")},
		{Name: "for a null", Current: grpc, Spec: "grpcHealthCheck: {port: null}", Errs: invalid("grpcHealthCheck.port")},
		{Name: "or for a fixed port", Current: servingGRPC, Spec: "grpcHealthCheck: {portSpecification: USE_FIXED_PORT}", Errs: invalid("grpcHealthCheck.port")},
		{Name: "over TLS it has no name", Spec: "grpcTlsHealthCheck: {portSpecification: USE_NAMED_PORT}", Errs: invalid("grpcTlsHealthCheck.portSpecification")},
	})
}

// portSpecs returns every way to give, zero, clear or leave out the three fields that choose a port.
func portSpecs() (specs list) {
	for _, number := range (list{"", "port: 80, ", "port: 81, ", "port: 0, ", "port: null, "}) {
		for _, name := range (list{"", "portName: web, ", "portName: null, "}) {
			for _, way := range (list{"USE_FIXED_PORT", "USE_NAMED_PORT", "USE_SERVING_PORT", "null"}) {
				specs = append(specs, http(number+name+"portSpecification: "+way))
			}
			specs = append(specs, http(number+name))
		}
	}
	return specs
}

// probed says where an HTTP check probes, as Google documents it.
func probed(c *check) string {
	switch b := c.HttpHealthCheck; {
	case b.PortSpecification == "USE_SERVING_PORT":
		return "the serving port"
	case b.Port == 0:
		return "the port named " + b.PortName
	default:
		return fmt.Sprint("port ", b.Port)
	}
}

func TestEveryAcceptedPortConverges(t *testing.T) {
	server := suite.Serve(t, "")
	client := dial(t, server)
	created := map[string]string{}
	for i, spec := range portSpecs() {
		name := fmt.Sprint(suite.Name, i)
		if _, err := client.Create(t.Context(), name, suite.Spec(spec)); err == nil {
			created[spec] = probed(plantest.Must(client.Get(t.Context(), name)))
		}
	}
	for _, current := range (list{"", serving, named, bareName, http("port: 80, portSpecification: null"), http("port: 80, portName: web, portSpecification: null")}) {
		for _, spec := range portSpecs() {
			for _, b := range []Builder{{}, {Replace: list{"*"}}} {
				plantest.Must(0, server.Put(suite.Name, string(suite.JSON(current))))
				at, isWhole := fmt.Sprintf("from %q to %q with Replace %v", current, spec, b.Replace), b.Replace != nil && created[spec] != ""
				p, err := b.Build(suite.Current(current), suite.Spec(spec))
				if err != nil {
					if isWhole {
						t.Errorf("%s: a Spec that makes a new check is refused: %v", at, err)
					}
					continue
				}
				if _, err := client.Apply(t.Context(), p); err != nil {
					t.Errorf("%s: %v", at, err)
					continue
				}
				after := plantest.Must(client.Get(t.Context(), suite.Name))
				if again, err := b.Build(after, suite.Spec(spec)); err != nil || !again.Empty() {
					t.Errorf("%s: planning again: %v %v", at, err, again)
				}
				if isWhole && probed(after) != created[spec] {
					t.Errorf("%s: it probes %s, and a new check %s", at, probed(after), created[spec])
				}
			}
		}
	}
}
