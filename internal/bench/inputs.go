package main

import (
	"encoding/json"
	"fmt"
	"slices"
)

type object = map[string]any

const root = "https://www.googleapis.com/compute/v1/projects/demo/"

// An input is a GET response, and full Specs for it.
type input struct {
	name     string
	resource string
	path     string
	items    int
	// state makes the response. Each item for which edited is true differs in one field.
	state func(edited func(item int) bool) object
	// reverse turns the Spec's lists around.
	reverse func(object)
}

func none(int) bool { return false }

func all(int) bool { return true }

func flip[T any](edited bool, usual, other T) T {
	if edited {
		return other
	}
	return usual
}

func backends(n int) input {
	in := input{name: fmt.Sprint(n, " backends"), items: n, resource: "backendservice", path: "projects/demo/global/backendServices/web"}
	in.state = func(edited func(int) bool) object {
		var list []any
		for i := range n {
			list = append(list, object{
				"group":         fmt.Sprintf("%szones/us-central1-%c/networkEndpointGroups/k8s1-web-%05d", root, 'a'+i%3, i),
				"balancingMode": "RATE", "maxRatePerEndpoint": flip(edited(i), 100, 150), "capacityScaler": flip(i%10 == 2, 1, 0),
			})
		}
		return object{
			"kind": "compute#backendService", "id": "4821930576120438871", "creationTimestamp": "2025-03-04T09:15:27.118-08:00",
			"name": "web", "description": "", "selfLink": root + "global/backendServices/web", "fingerprint": "q3Zr8XbK1mE=",
			"loadBalancingScheme": "EXTERNAL_MANAGED", "protocol": "HTTPS", "port": 80, "portName": "http", "timeoutSec": 30, "enableCDN": false,
			"sessionAffinity": "NONE", "affinityCookieTtlSec": 0, "connectionDraining": object{"drainingTimeoutSec": 60},
			"logConfig": object{"enable": true, "sampleRate": 0.5}, "healthChecks": []any{root + "global/healthChecks/web"}, "backends": list,
		}
	}
	in.reverse = func(spec object) { slices.Reverse(spec["backends"].([]any)) }
	return in
}

func routeRules(n, perMatcher int) input {
	in := input{name: fmt.Sprintf("%d rules, %d a matcher", n, min(n, perMatcher)), items: n, resource: "urlmap", path: "projects/demo/global/urlMaps/edge"}
	service := func(name string, i int) string {
		return fmt.Sprintf("%sglobal/backendServices/%s-%d", root, name, i%500)
	}
	in.state = func(edited func(int) bool) object {
		var matchers, hosts, rules []any
		for i := range n {
			match := object{"prefixMatch": fmt.Sprintf("/api/service-%d/", i/2)}
			rule := object{"priority": i % perMatcher * 10, "matchRules": []any{match}, "service": service(flip(edited(i), "api", "next"), i)}
			if i%2 == 0 {
				canary := flip(edited(i), i%3*5, 50)
				match["headerMatches"] = []any{object{"headerName": "x-track", "exactMatch": "beta"}, object{"headerName": "x-client", "prefixMatch": "ios-"}}
				delete(rule, "service")
				rule["routeAction"] = object{
					"weightedBackendServices": []any{
						object{"backendService": service("api", i), "weight": 100 - canary}, object{"backendService": service("next", i), "weight": canary},
					},
					"timeout": object{"seconds": "15", "nanos": 0},
				}
			}
			if rules = append(rules, rule); len(rules) == perMatcher || i == n-1 {
				name := fmt.Sprint("team-", len(matchers))
				hosts = append(hosts, object{"hosts": []any{name + ".example.com"}, "pathMatcher": name})
				matchers, rules = append(matchers, object{"name": name, "defaultService": service("web", 0), "routeRules": rules}), nil
			}
		}
		return object{
			"kind": "compute#urlMap", "id": "4810293756102938475", "creationTimestamp": "2025-03-04T09:15:27.118-08:00",
			"name": "edge", "selfLink": root + "global/urlMaps/edge", "fingerprint": "q3Zr8XbK1mE=",
			"defaultService": service("web", 0), "hostRules": hosts, "pathMatchers": matchers,
		}
	}
	in.reverse = func(spec object) {
		slices.Reverse(spec["pathMatchers"].([]any))
		for _, matcher := range spec["pathMatchers"].([]any) {
			slices.Reverse(matcher.(object)["routeRules"].([]any))
		}
	}
	return in
}

func nodePool() input {
	in := input{name: "node pool", resource: "nodepool", path: "projects/demo/locations/us-central1/clusters/prod/nodePools/web"}
	in.state = func(edited func(int) bool) object {
		var scopes, zones, groups []any
		for _, scope := range []string{"devstorage.read_only", "logging.write", "monitoring", "service.management.readonly", "servicecontrol", "trace.append"} {
			scopes = append(scopes, "https://www.googleapis.com/auth/"+scope)
		}
		for _, zone := range []string{"us-central1-b", "us-central1-a", "us-central1-c"} {
			zones, groups = append(zones, zone), append(groups, root+"zones/"+zone+"/instanceGroupManagers/gke-prod-web-3a807ade-grp")
		}
		return object{
			"name": "web", "selfLink": "https://container.googleapis.com/v1/" + in.path, "etag": "508f3a47-3490-4516-8c90-338dbac520f0", "status": "RUNNING",
			"version": "1.33.5-gke.1200000", "initialNodeCount": 1, "locations": zones, "instanceGroupUrls": groups, "podIpv4CidrSize": 24,
			"autoscaling": object{"enabled": true, "minNodeCount": 1, "maxNodeCount": 20, "locationPolicy": "BALANCED"},
			"management":  object{"autoUpgrade": true, "autoRepair": true}, "maxPodsConstraint": object{"maxPodsPerNode": "110"},
			"upgradeSettings": object{"maxSurge": flip(edited(0), 3, 5), "maxUnavailable": 1, "strategy": "SURGE"},
			"networkConfig": object{
				"podRange": "gke-prod-pods", "podIpv4CidrBlock": "10.88.0.0/14", "enablePrivateNodes": true,
				"subnetwork": "projects/demo/regions/us-central1/subnetworks/prod",
			},
			"config": object{
				"machineType": "n2-standard-8", "diskSizeGb": 100, "diskType": "pd-balanced", "bootDisk": object{"diskType": "pd-balanced", "sizeGb": "100"},
				"imageType": "COS_CONTAINERD", "serviceAccount": "nodes@demo.iam.gserviceaccount.com", "oauthScopes": scopes,
				"metadata": object{"disable-legacy-endpoints": "true"}, "labels": object{"tier": "front", "owner": "shop", "env": "prod"},
				"resourceLabels": object{"goog-gke-node-pool-provisioning-model": "on-demand", "cost-centre": "retail"}, "tags": []any{"web", "prod"},
				"taints":                 []any{object{"key": "example.com/dedicated", "value": "web", "effect": "NO_SCHEDULE"}},
				"shieldedInstanceConfig": object{"enableIntegrityMonitoring": true, "enableSecureBoot": true},
				"workloadMetadataConfig": object{"mode": "GKE_METADATA"}, "effectiveCgroupMode": "EFFECTIVE_CGROUP_MODE_V2", "windowsNodeConfig": object{},
				"kubeletConfig":   object{"insecureKubeletReadonlyPortEnabled": false, "maxParallelImagePulls": 2, "cpuCfsQuota": false, "podPidsLimit": "4096"},
				"linuxNodeConfig": object{"sysctls": object{"net.core.somaxconn": "8192"}},
			},
		}
	}
	in.reverse = func(object) {}
	return in
}

func healthCheck() input {
	in := input{name: "health check", resource: "healthcheck", path: "projects/demo/global/healthChecks/web"}
	in.state = func(edited func(int) bool) object {
		return object{
			"kind": "compute#healthCheck", "id": "4830192837465019283", "creationTimestamp": "2025-03-04T09:15:27.118-08:00",
			"name": "web", "description": "", "selfLink": root + "global/healthChecks/web", "type": "HTTP", "logConfig": object{"enable": false},
			"checkIntervalSec": 10, "timeoutSec": 5, "healthyThreshold": 2, "unhealthyThreshold": 3,
			"httpHealthCheck": object{"port": 8080, "portSpecification": "USE_FIXED_PORT", "requestPath": flip(edited(0), "/healthz", "/ready"), "proxyHeader": "NONE"},
		}
	}
	in.reverse = func(object) {}
	return in
}

func encode(v any) []byte { return must(json.Marshal(v)) }

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
