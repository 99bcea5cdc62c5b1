package gcptest

import (
	"fmt"
	"slices"
	"strings"
)

var capacityTargets = []string{
	"maxRate", "maxRatePerInstance", "maxRatePerEndpoint",
	"maxConnections", "maxConnectionsPerInstance", "maxConnectionsPerEndpoint",
	"maxInFlightRequests", "maxInFlightRequestsPerInstance", "maxInFlightRequestsPerEndpoint",
}

func checkService(t target, before, doc object) (field, problem string) {
	backends := objects(doc["backends"])
	for i, b := range backends {
		if problem := checkBackend(b, isPassthrough(t, doc)); problem != "" {
			return fmt.Sprintf("backends[%d]", i), problem
		}
	}
	live := func(b object) bool { return b["capacityScaler"] == nil || number(b["capacityScaler"]) > 0 }
	cdn, log := child(doc, "cdnPolicy"), child(doc, "logConfig")
	switch {
	case len(backends) > 0 && !slices.ContainsFunc(backends, live):
		return "backends", "None of the backends have a valid capacity."
	case doc["loadBalancingScheme"] == "INTERNAL" && !slices.Contains([]string{"TCP", "UDP", "UNSPECIFIED"}, text(doc["protocol"])):
		return "protocol", "Protocol for an INTERNAL backend service must be one of TCP/UDP/UNSPECIFIED."
	case before != nil && before["network"] != doc["network"]:
		return "network", "Network field cannot be modified."
	case cdn["cacheMode"] == "USE_ORIGIN_HEADERS" && held(cdn, "defaultTtl", "clientTtl", "maxTtl") != nil:
		return "cdnPolicy", "TTLs cannot be specified with USE_ORIGIN_HEADERS."
	case cdn["cacheMode"] == "FORCE_CACHE_ALL" && cdn["maxTtl"] != nil:
		return "cdnPolicy.maxTtl", "maxTtl must be specified with CACHE_ALL_STATIC only."
	case cdn["maxTtl"] != nil && max(number(cdn["defaultTtl"]), number(cdn["clientTtl"])) > number(cdn["maxTtl"]):
		return "cdnPolicy.maxTtl", "defaultTtl and clientTtl cannot be greater than maxTtl."
	case cdn["negativeCachingPolicy"] != nil && cdn["negativeCaching"] != true:
		return "cdnPolicy.negativeCachingPolicy", "It requires negativeCaching."
	case log["enable"] != true && number(log["sampleRate"]) > 0:
		return "logConfig.sampleRate", "It can only be specified if logging is enabled."
	case doc["enableCDN"] == true && child(doc, "iap")["enabled"] == true:
		return "iap", "IAP and Cloud CDN cannot both be enabled."
	}
	return "", ""
}

func checkBackend(b object, passthrough bool) string {
	targets, mode := held(b, capacityTargets...), text(b["balancingMode"])
	needed := map[string]string{"RATE": "maxRate", "CONNECTION": "maxConnections", "IN_FLIGHT": "maxInFlight"}[mode]
	switch {
	case strings.Contains(text(b["group"]), "/instanceGroupManagers/"):
		return "Unexpected resource collection 'instanceGroupManagers'."
	case passthrough && (targets != nil || b["capacityScaler"] != nil):
		return "Capacity cannot be set for a passthrough backend service."
	case passthrough:
	case len(targets) > 1:
		return "Only one of the capacity targets can be set."
	case needed != "" && (targets == nil || !strings.HasPrefix(targets[0], needed)):
		return fmt.Sprintf("Balancing mode %s needs one of the %s fields.", mode, needed)
	case mode == "CONNECTION" && b["maxUtilization"] != nil:
		return "maxUtilization cannot be set with the CONNECTION balancing mode."
	case mode == "UTILIZATION" && strings.Contains(text(b["group"]), "/zones/") && strings.Contains(text(b["group"]), "/networkEndpointGroups/"):
		return "The UTILIZATION balancing mode is not supported for a network endpoint group."
	}
	return ""
}

func checkMap(_ target, _, doc object) (field, problem string) {
	if problem := checkDestination(doc, "defaultService", "defaultRouteAction", "defaultUrlRedirect"); problem != "" {
		return "defaultService", problem
	}
	matchers, hosts := map[string]bool{}, map[string]bool{}
	for i, m := range objects(doc["pathMatchers"]) {
		if matchers[text(m["name"])] = true; checkMatcher(m) != "" {
			return fmt.Sprintf("pathMatchers[%d]", i), checkMatcher(m)
		}
	}
	for i, rule := range objects(doc["hostRules"]) {
		if !matchers[text(rule["pathMatcher"])] {
			return fmt.Sprintf("hostRules[%d].pathMatcher", i), "The referenced PathMatcher does not exist."
		}
		for _, host := range list(rule["hosts"]) {
			if hosts[text(host)] {
				return fmt.Sprintf("hostRules[%d].hosts", i), "Duplicate host pattern."
			}
			hosts[text(host)] = true
		}
	}
	return "", ""
}

func checkMatcher(m object) string {
	if m["pathRules"] != nil && m["routeRules"] != nil {
		return "Only one of pathRules and routeRules can be set."
	}
	previous := -1.0
	for _, rule := range objects(m["routeRules"]) {
		if rule["priority"] == nil {
			return "A route rule must have a priority."
		}
		if number(rule["priority"]) <= previous {
			return "Route rules must be in ascending order of priority."
		}
		previous = number(rule["priority"])
	}
	for _, rule := range slices.Concat(objects(m["pathRules"]), objects(m["routeRules"])) {
		if problem := checkDestination(rule, "service", "routeAction", "urlRedirect"); problem != "" {
			return problem
		}
	}
	return checkDestination(m, "defaultService", "defaultRouteAction", "defaultUrlRedirect")
}

func checkDestination(doc object, service, action, redirect string) string {
	switch count := len(held(doc, service, redirect)) + len(held(child(doc, action), "weightedBackendServices")); {
	case count != 1:
		return fmt.Sprintf("Exactly one of %s, %s.weightedBackendServices and %s must be set.", service, action, redirect)
	case doc[action] != nil && doc[redirect] != nil:
		return fmt.Sprintf("%s and %s cannot both be set.", action, redirect)
	case len(held(child(doc, redirect), "pathRedirect", "prefixRedirect")) > 1:
		return "Only one of pathRedirect and prefixRedirect can be set."
	}
	return ""
}

// checkPool looks at what a request holds, before GKE adds its own.
func checkPool(request object) (problem string) {
	visit(request, "", func(key string, doc object) {
		var taints []string
		for _, taint := range objects(doc["taints"]) {
			taints = append(taints, text(taint["key"])+":"+text(taint["effect"]))
		}
		slices.Sort(taints)
		switch {
		case key == "labels" && doc[sandboxKey] != nil, key == "taints" && doc["key"] == sandboxKey:
			problem = "Node labels and taints with key " + sandboxKey + " are managed by GKE and must not be manually specified."
		case len(taints) != len(slices.Compact(taints)):
			problem = "Found more than one taint with the same key and effect."
		case key == "" && strings.HasPrefix(text(doc["version"])+text(doc["nodeVersion"]), "v"):
			problem = "The node version is unsupported: it cannot start with a v."
		case key == "swapConfig" && doc["enabled"] != true && len(doc) > len(held(doc, "enabled")):
			problem = "Swap is disabled, no other swapConfig fields can be set."
		case len(held(doc, "batchNodeCount", "batchPercentage")) > 1, len(held(doc, "standardRolloutPolicy", "autoscaledRolloutPolicy")) > 1,
			len(held(doc, "bootDiskProfile", "ephemeralLocalSsdProfile", "dedicatedLocalSsdProfile")) > 1:
			problem = "Invalid JSON payload received: oneof field is already set."
		case key != "autoscaling" || doc["enabled"] != true:
		case number(doc["maxNodeCount"])+number(doc["minNodeCount"]) > 0 == (number(doc["totalMaxNodeCount"])+number(doc["totalMinNodeCount"]) > 0):
			problem = "Autoscaling needs either the limits for each zone or the total limits."
		case number(doc["minNodeCount"]) > number(doc["maxNodeCount"]), number(doc["totalMinNodeCount"]) > number(doc["totalMaxNodeCount"]):
			problem = "The minimum node count cannot be above the maximum."
		}
	})
	return problem
}
