package gcptest

import "testing"

const (
	inUseReason = "resourceInUseByAnotherResource"
	tcpCheck    = `{"type": "TCP", "tcpHealthCheck": {}}`
)

func TestWhatIsInUseStays(t *testing.T) {
	const check = regional + "/healthChecks/hc"
	refused := step{request: "DELETE " + service, want: refusal(400, inUseReason, "The backend_service resource '", service, "' is already being used by '", urlMap, "'")}
	s := seeded(t, check, tcpCheck, regional+"/backendServices/db", `{"healthChecks": ["`+check+`"]}`)
	fingerprint := text(s.find(service).doc["fingerprint"])
	play(t, s,
		step{request: "DELETE " + check, want: refusal(400, inUseReason, "The health_check resource 'REGION:us-central1/PROJECT:123456789012/HEALTH_CHECK:hc'",
			" is already being used by 'REGION:us-central1/PROJECT:123456789012/BACKEND_SERVICE:db'")},
		refused,
		step{request: "GET " + service, want: `{"usedBy": [{"reference": "` + computeRoot + urlMap + `"}]}`},
		step{request: "PATCH " + urlMap + ` {"defaultService": "global/backendServices/new"}`, fault: HoldOperation},
		refused, refused, refused, refused,
		step{request: "release"},
		step{request: "GET " + service, want: `{"usedBy": null, "fingerprint": "` + fingerprint + `"}`},
		step{request: "PATCH " + urlMap + ` {"defaultService": "global/backendServices/web"}`, fault: HoldOperation},
		refused, // By the write that is under way.
		step{request: "release"},
		step{request: "DELETE " + urlMap}, step{request: "finish"},
		step{request: "DELETE " + service},
	)
}

func TestUsedByKeepsWhatTheServerCannotKnow(t *testing.T) {
	const rule = `{"reference": "` + computeRoot + global + `/forwardingRules/r"}`
	play(t, seeded(t, service, `{"selfLink": "s", "usedBy": [`+rule+`, {"reference": "`+computeRoot+urlMap+`"}]}`),
		step{request: "GET " + service, want: `{"usedBy": [` + rule + `, {}]}`},
		step{request: "DELETE " + urlMap}, step{request: "finish"},
		step{request: "GET " + service, want: `{"usedBy": [` + rule + `]}`},
	)
}

func TestAPoolThatIsABackendFailsToGo(t *testing.T) {
	play(t, seeded(t, service, `{"backends": [{"group": "zones/us-central1-b/instanceGroups/gke-prod-web-grp"}]}`),
		step{request: "DELETE " + pool, want: `{"operationType": "DELETE_NODE_POOL", "error": null}`},
		step{request: "GET " + pool, want: `{"status": "STOPPING"}`},
		step{request: "finish", want: `{"error": {"code": 13}}`},
		step{request: "GET " + pool, want: `{"status": "ERROR"}`},
		step{request: "PATCH " + service + ` {"backends": []}`}, step{request: "finish"},
		step{request: "DELETE " + pool}, step{request: "finish"},
		step{request: "GET " + pool, want: refusal(404, "notFound")},
	)
}

func TestCheckLinks(t *testing.T) {
	const useCheck = "PATCH " + service + ` {"healthChecks": ["global/healthChecks/hc"], "backends": [{"group": "zones/z/instanceGroups/g"}]}`
	s := seeded(t)
	s.CheckLinks()
	play(t, s,
		step{request: useCheck, want: refusal(404, "notFound", "The resource '", global, "/healthChecks/hc' was not found")},
		step{request: "POST " + global + `/healthChecks {"name": "hc", "type": "TCP", "tcpHealthCheck": {}}`, fault: HoldOperation},
		step{request: useCheck, want: refusal(400, "resourceNotReady")},
		step{request: "release"},
		step{request: useCheck},
		step{request: "PATCH " + urlMap + ` {"defaultRouteAction": {"requestMirrorPolicy": {"backendService": "global/backendServices/gone"}}}`,
			want: refusal(404, "notFound", "The resource '", global, "/backendServices/gone' was not found")},
		step{request: "PATCH " + urlMap + ` {"tests": [{"host": "a", "path": "/b", "service": "global/backendBuckets/c"}]}`,
			want: refusal(400, "invalid", "Invalid value for field 'urlMap.tests': ''. Test failure: Expect URL 'a/b' to map to service '",
				computeRoot, global, "/backendBuckets/c', but actually mapped to '", computeRoot, service, "'.")},
		step{request: "POST " + urlMap + `/validate {"resource": {"defaultService": "global/backendServices/gone"}}`, want: `{"result": {"loadSucceeded": false}}`},
		step{request: "PATCH " + urlMap + ` {"defaultService": "global/backendBuckets/c"}`},
	)
}

func TestGetHealth(t *testing.T) {
	const (
		group = "projects/demo/zones/z/instanceGroups/g"
		ask   = "POST " + service + `/getHealth {"group": "` + computeRoot + group + `"}`
	)
	s := seeded(t, service, `{"backends": [{"group": "`+group+`"}]}`)
	play(t, s,
		step{request: ask, want: `{"kind": "compute#backendServiceGroupHealth", "healthStatus": null}`},
		step{request: "POST " + service + `/getHealth {"group": "other"}`, want: refusal(400, "invalid")},
		step{request: "PATCH " + service + ` {"healthChecks": ["global/healthChecks/hc"]}`}, step{request: "finish"},
		step{request: ask, want: `{"healthStatus": [{"healthState": "HEALTHY", "instance": "` + computeRoot + `projects/demo/zones/z/instances/g-0"}]}`},
	)
	s.SetHealth(group, 1, 2)
	play(t, s, step{request: ask, want: `{"healthStatus": [{"healthState": "HEALTHY"}, {"healthState": "UNHEALTHY"}, {"healthState": "UNHEALTHY"}]}`})
	s.SetHealth(computeRoot+group, 0, 0)
	play(t, s, step{request: ask, want: `{"error": null, "healthStatus": null}`})
}
