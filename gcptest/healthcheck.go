package gcptest

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// probes holds each type of health check, with its block and default port.
var probes = []struct {
	checkType, block string
	port             int
}{
	{"HTTP", "httpHealthCheck", 80}, {"HTTPS", "httpsHealthCheck", 443}, {"HTTP2", "http2HealthCheck", 443},
	{"TCP", "tcpHealthCheck", 80}, {"SSL", "sslHealthCheck", 443},
	{"GRPC", "grpcHealthCheck", 0}, {"GRPC_WITH_TLS", "grpcTlsHealthCheck", 0},
}

func completeCheck(_ target, _, doc object) {
	fill(doc, object{"checkIntervalSec": 5, "timeoutSec": 5, "healthyThreshold": 2, "unhealthyThreshold": 2})
	for _, p := range probes {
		probe := child(doc, p.block)
		if probe == nil || p.port == 0 {
			continue
		}
		fill(probe, object{"proxyHeader": "NONE"})
		if strings.HasPrefix(p.checkType, "HTTP") {
			fill(probe, object{"requestPath": "/"})
		}
		if hasFixedPort(probe) {
			fill(probe, object{"port": p.port})
		}
	}
}

func hasFixedPort(probe object) bool {
	if probe["portSpecification"] == nil {
		return text(probe["portName"]) == ""
	}
	return probe["portSpecification"] == "USE_FIXED_PORT"
}

func checkCheck(t target, _, doc object) (field, problem string) {
	for _, limit := range []struct {
		field string
		most  int
	}{{"checkIntervalSec", 300}, {"timeoutSec", 300}, {"healthyThreshold", 10}, {"unhealthyThreshold", 10}} {
		if problem := checkRange(doc[limit.field], limit.most); problem != "" {
			return limit.field, problem
		}
	}
	if number(doc["timeoutSec"]) > number(doc["checkIntervalSec"]) {
		return "timeoutSec", "TimeoutSec should be less than checkIntervalSec."
	}
	block := ""
	for _, p := range probes {
		if p.checkType == doc["type"] {
			block = p.block
		}
	}
	if block == "" {
		return "type", "A health check needs one of the types."
	}
	for _, p := range probes {
		if isSet := child(doc, p.block) != nil; isSet != (p.block == block) {
			return p.block, fmt.Sprintf("A health check of type %s must have %s, and no other block.", doc["type"], block)
		}
	}
	if field, problem := checkProbe(child(doc, block)); problem != "" {
		return block + "." + field, problem
	}
	return "sourceRegions", checkSourceRegions(t, doc, child(doc, block))
}

func checkRange(value any, most int) string {
	if number(value) < 1 || number(value) > float64(most) {
		return fmt.Sprintf("Must be from 1 to %d.", most)
	}
	return ""
}

func checkProbe(probe object) (field, problem string) {
	for _, field := range []string{"request", "response", "grpcServiceName"} {
		if s := text(probe[field]); len(s) > 1024 || strings.ContainsFunc(s, func(r rune) bool { return r > unicode.MaxASCII }) {
			return field, "Must be at most 1024 ASCII characters."
		}
	}
	way, named := text(probe["portSpecification"]), text(probe["portName"]) != ""
	takesNoPort := way == "USE_SERVING_PORT" || way == "USE_NAMED_PORT"
	switch {
	case takesNoPort && probe["port"] != nil:
		return "port", "A port cannot be specified with " + way + "."
	case way == "USE_SERVING_PORT" && named:
		return "portName", "A port name cannot be specified with USE_SERVING_PORT."
	case way == "USE_NAMED_PORT" && !named:
		return "portName", "A port name must be specified with USE_NAMED_PORT."
	case hasFixedPort(probe) || probe["port"] != nil:
		return "port", checkRange(probe["port"], 65535)
	}
	return "", ""
}

func checkSourceRegions(t target, doc, probe object) string {
	switch {
	case doc["sourceRegions"] == nil:
	case t.scope != "global":
		return "Only a global health check can have source regions."
	case len(list(doc["sourceRegions"])) != 3:
		return "Exactly 3 source regions must be specified."
	case number(doc["checkIntervalSec"]) < 30:
		return "With source regions, checkIntervalSec must be at least 30."
	case !slices.Contains([]string{"HTTP", "HTTPS", "TCP"}, text(doc["type"])):
		return "With source regions, the type must be HTTP, HTTPS or TCP."
	case text(probe["request"]) != "" || probe["proxyHeader"] == "PROXY_V1":
		return "With source regions, there can be no request and no proxy header."
	}
	return ""
}
