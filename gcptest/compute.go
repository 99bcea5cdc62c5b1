package gcptest

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/http"
	"regexp"
	"strings"
)

func newCompute(t target, body object) object { return completeCompute(t, nil, body) }

func writeCompute(t target, call string, doc, body object) (effect, *apiError) {
	if t.kind.verb != nil {
		if after := t.kind.verb(t, call, doc, body); after != nil {
			return effect{doc: after}, nil
		}
	}
	fingerprint := text(body[t.kind.lock])
	var after object
	switch {
	case call == "insert":
		after = newCompute(t, body)
	case t.kind.lock != "" && fingerprint == "" && call == "update":
		return effect{}, &apiError{http.StatusBadRequest, "required", "Required field 'resource.fingerprint' not specified"}
	case fingerprint != "" && fingerprint != doc[t.kind.lock]:
		return effect{}, &apiError{http.StatusPreconditionFailed, "conditionNotMet", "Invalid fingerprint."}
	case call == "patch":
		after = clone(doc)
		mergePatch(after, body)
		after = completeCompute(t, doc, after)
	default:
		after = completeCompute(t, doc, body)
	}
	if t.kind.check != nil {
		if field, problem := t.kind.check(t, doc, after); problem != "" {
			return effect{}, invalid(t, "Invalid value for field 'resource.%s': %s", field, problem)
		}
	}
	return effect{doc: after}, nil
}

func setPolicy(t target, call string, doc, body object) object {
	var field string
	switch call {
	case "setSecurityPolicy":
		field = "securityPolicy"
	case "setEdgeSecurityPolicy":
		field = "edgeSecurityPolicy"
	default:
		return nil
	}
	after := clone(doc)
	if delete(after, field); text(body["securityPolicy"]) != "" {
		after[field] = expand(t, body["securityPolicy"])
	}
	return after
}

var (
	linkPrefix = regexp.MustCompile(`^(https?://[^/]+/)?(compute/\w+/)?`)
	linkFields = []string{"group", "network", "service", "defaultService", "backendService", "errorService", "backendGroup"}
	durations  = regexp.MustCompile(`^(timeout|perTryTimeout|fixedDelay|maxStreamDuration|ttl|clientTtl|defaultTtl|maxTtl|serveWhileStale|interval|baseEjectionTime)$`)
	projectID  = regexp.MustCompile(`projects/[^/]+/`)
)

// pathOf returns a link without its host and version.
func pathOf(link any) string { return linkPrefix.ReplaceAllString(text(link), "") }

func expand(t target, link any) string {
	path := strings.TrimPrefix(pathOf(link), "projects/"+t.number+"/")
	if !strings.HasPrefix(path, "projects/") {
		path = "projects/" + t.project + "/" + path
	}
	return computeRoot + path
}

// completeCompute turns a whole body into what GET will show. Before is nil for a new resource.
func completeCompute(t target, before, doc object) object {
	// No body sets these.
	for _, key := range []string{"id", "creationTimestamp", "region", "usedBy", "status", "securityPolicy", "edgeSecurityPolicy"} {
		doc[key] = before[key]
	}
	doc["name"], doc["selfLink"], doc["kind"] = t.id, cmp.Or(text(before["selfLink"]), t.selfLink()), t.computeKind()
	fill(doc, object{"creationTimestamp": "2026-01-01T00:00:00.000-08:00"})
	if t.scope != "global" {
		fill(doc, object{"region": computeRoot + t.location()})
	}
	sweep(doc, func(key string) bool { return key == "metadatas" })
	visit(doc, "", func(key string, doc object) {
		for _, field := range held(doc, linkFields...) {
			if key != "tests" && key != "metadatas" {
				doc[field] = expand(t, doc[field])
			}
		}
		if durations.MatchString(key) {
			fill(doc, object{"nanos": 0})
		}
		if key != "metadatas" {
			roundTo32(doc, "capacityScaler", "maxUtilization", "maxRatePerInstance", "maxRatePerEndpoint", "sampleRate", "failoverRatio", "spilloverRatio")
		}
	})
	for _, test := range objects(doc["tests"]) {
		fill(test, object{"description": ""})
	}
	if t.kind.complete != nil {
		t.kind.complete(t, before, doc)
	}
	return clone(doc)
}

func completeWholeService(t target, before, doc object) {
	completeService(t, doc)
	completeSecrets(before, doc)
	completeCDN(before, doc)
}

func isPassthrough(t target, doc object) bool {
	return doc["loadBalancingScheme"] == "INTERNAL" || doc["loadBalancingScheme"] == "EXTERNAL" && t.scope != "global"
}

func completeService(t target, doc object) {
	delete(doc, "params")
	fill(doc, object{"description": "", "sessionAffinity": "NONE", "timeoutSec": 30, "loadBalancingScheme": "EXTERNAL"})
	fill(enter(doc, "connectionDraining"), object{"drainingTimeoutSec": 0})
	backend := object{"balancingMode": "UTILIZATION", "capacityScaler": 1}
	if isPassthrough(t, doc) {
		backend = object{"balancingMode": "CONNECTION"}
		fill(doc, object{"protocol": "TCP"})
	}
	if doc["loadBalancingScheme"] != "INTERNAL" {
		fill(doc, object{"protocol": "HTTP", "port": 80, "portName": "http", "affinityCookieTtlSec": 0})
	}
	if strings.HasPrefix(text(doc["loadBalancingScheme"]), "EXTERNAL") {
		fill(doc, object{"enableCDN": false})
	}
	for _, b := range objects(doc["backends"]) {
		fill(b, backend)
	}
	for i, check := range list(doc["healthChecks"]) {
		list(doc["healthChecks"])[i] = expand(t, check)
	}
	if log := child(doc, "logConfig"); log["enable"] == true {
		fill(log, object{"sampleRate": 1})
	}
	if settings := child(doc, "securitySettings"); settings["clientTlsPolicy"] != nil {
		settings["clientTlsPolicy"] = projectID.ReplaceAllString(text(settings["clientTlsPolicy"]), "projects/"+t.number+"/")
	}
}

func completeSecrets(before, doc object) {
	delete(child(doc, "securitySettings", "awsV4Authentication"), "accessKey")
	// IAP stays as it is unless a body says otherwise, even under PUT.
	if old := child(before, "iap"); old != nil {
		fill(enter(doc, "iap"), old)
	}
	if iap := child(doc, "iap"); iap["oauth2ClientSecret"] != nil {
		iap["oauth2ClientSecretSha256"] = fmt.Sprintf("%x", sha256.Sum256([]byte(text(iap["oauth2ClientSecret"]))))
		delete(iap, "oauth2ClientSecret")
	}
}

func completeCDN(before, doc object) {
	delete(child(doc, "cdnPolicy"), "signedUrlKeyNames")
	if keys := child(before, "cdnPolicy")["signedUrlKeyNames"]; keys != nil {
		fill(enter(doc, "cdnPolicy"), object{"signedUrlKeyNames": keys, "signedUrlCacheMaxAgeSec": "3600"})
	}
	if cdn := child(doc, "cdnPolicy"); doc["enableCDN"] != true && len(cdn) == len(held(cdn, "signedUrlKeyNames", "signedUrlCacheMaxAgeSec")) {
		return
	}
	cdn := enter(doc, "cdnPolicy")
	fill(cdn, object{"cacheMode": "CACHE_ALL_STATIC", "negativeCaching": false, "requestCoalescing": true, "serveWhileStale": 0, "signedUrlCacheMaxAgeSec": "3600"})
	fill(cdn, object{"cacheKeyPolicy": object{"includeHost": true, "includeProtocol": true, "includeQueryString": true}})
	if cdn["cacheMode"] != "USE_ORIGIN_HEADERS" {
		fill(cdn, object{"defaultTtl": 3600, "clientTtl": 3600})
	}
	if cdn["cacheMode"] == "CACHE_ALL_STATIC" {
		fill(cdn, object{"maxTtl": 86400})
	}
}
