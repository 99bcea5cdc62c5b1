package gcptest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// newPool returns a pool as GKE creates it.
func newPool(t target, pool object) object {
	region, zones := t.place(), []any{t.place() + "-a", t.place() + "-b", t.place() + "-c"}
	if t.isZonal() {
		region, zones = region[:strings.LastIndexByte(region, '-')], []any{region}
	}
	sweep(pool, isStringMap)
	pool["name"], pool["selfLink"], pool["status"], pool["podIpv4CidrSize"] = t.id, t.selfLink(), "RUNNING", 24
	fill(pool, object{
		"locations": zones, "maxPodsConstraint": object{"maxPodsPerNode": "110"},
		"management": object{"autoRepair": true, "autoUpgrade": true}, "upgradeSettings": object{"maxSurge": 1},
	})
	network := enter(pool, "networkConfig")
	fill(network, object{
		"subnetwork": "default", "podRange": "gke-" + t.cluster + "-pods-0a1b2c3d", "podIpv4CidrBlock": "10.88.0.0/14",
		"networkTierConfig": object{"networkTier": "NETWORK_TIER_DEFAULT"},
	})
	delete(network, "createPodRange")
	if subnetwork := linkPrefix.ReplaceAllString(text(network["subnetwork"]), ""); strings.Contains(subnetwork, "/") {
		network["subnetwork"] = subnetwork
	} else {
		network["subnetwork"] = fmt.Sprintf("projects/%s/regions/%s/subnetworks/%s", t.project, region, subnetwork)
	}
	newConfig(enter(pool, "config"), child(pool, "queuedProvisioning")["enabled"] == true)
	return completePool(t, nil, pool)
}

func newConfig(config object, queued bool) {
	var scopes []any
	for _, scope := range []string{"devstorage.read_only", "logging.write", "monitoring", "service.management.readonly", "servicecontrol", "trace.append"} {
		scopes = append(scopes, "https://www.googleapis.com/auth/"+scope)
	}
	disk := enter(config, "bootDisk")
	fill(config, object{
		"machineType": "e2-medium", "imageType": "COS_CONTAINERD", "serviceAccount": "default", "oauthScopes": scopes,
		"diskType": cmp.Or(text(disk["diskType"]), "pd-balanced"), "diskSizeGb": cmp.Or(number(disk["sizeGb"]), 100),
		"windowsNodeConfig": object{}, "effectiveCgroupMode": "EFFECTIVE_CGROUP_MODE_V2",
		"shieldedInstanceConfig": object{"enableIntegrityMonitoring": true},
		"nodeImageConfig":        object{"image": "gke-cos", "imageProject": "gke-node-images"},
	})
	fill(disk, object{"diskType": config["diskType"], "sizeGb": string(encode(config["diskSizeGb"]))})
	fill(enter(config, "metadata"), object{"disable-legacy-endpoints": "true"})
	if config["ephemeralStorageLocalSsdConfig"] != nil {
		fill(enter(config, "kubeletConfig"), object{"maxParallelImagePulls": 3})
	}
	fill(enter(config, "kubeletConfig"), object{"insecureKubeletReadonlyPortEnabled": false, "maxParallelImagePulls": 2})
	model := "on-demand"
	if config["spot"] == true {
		model = "spot"
	}
	enter(config, "resourceLabels")["goog-gke-node-pool-provisioning-model"] = model
	if queued {
		addTaint(config, "cloud.google.com/gke-queued", "true")
	}
	if config["accelerators"] != nil {
		addTaint(config, "nvidia.com/gpu", "present")
	}
}

func addTaint(config object, key, value string) {
	if !slices.ContainsFunc(objects(config["taints"]), func(taint object) bool { return taint["key"] == key }) {
		config["taints"] = append(list(config["taints"]), object{"key": key, "value": value, "effect": "NO_SCHEDULE"})
	}
}

// completePool makes the changes that GKE makes after any write. Before is nil for a new pool.
func completePool(t target, before, pool object) object {
	config := enter(pool, "config")
	pool["version"] = fullVersion(text(pool["version"]))
	config["imageType"] = strings.ToUpper(text(config["imageType"]))
	for key, value := range child(before, "config", "resourceLabels") {
		if strings.HasPrefix(key, "goog-gke") {
			enter(config, "resourceLabels")[key] = value
		}
	}
	if child(config, "sandboxConfig")["type"] == "GVISOR" {
		enter(config, "labels")[sandboxKey] = "gvisor"
		addTaint(config, sandboxKey, "gvisor")
	}
	for _, accelerator := range objects(config["accelerators"]) {
		fill(accelerator, object{"gpuDriverInstallationConfig": object{"gpuDriverVersion": "DEFAULT"}})
	}
	queued := child(pool, "queuedProvisioning")["enabled"] == true
	if scaling := child(pool, "autoscaling"); scaling["enabled"] == true && (queued || config["spot"] == true || config["preemptible"] == true) {
		fill(scaling, object{"locationPolicy": "ANY"})
	} else if scaling["enabled"] == true {
		fill(scaling, object{"locationPolicy": "BALANCED"})
	}
	if queued || config["flexStart"] == true {
		pool["upgradeSettings"] = object{"strategy": "SHORT_LIVED"}
	}
	completeUpgradeSettings(child(pool, "upgradeSettings"))
	if string(encode(before["locations"])) != string(encode(pool["locations"])) {
		var groups []any
		for _, zone := range list(pool["locations"]) {
			groups = append(groups, fmt.Sprintf("%sprojects/%s/zones/%s/instanceGroupManagers/gke-%s-%s-grp", computeRoot, t.project, zone, t.cluster, t.id))
		}
		pool["instanceGroupUrls"] = groups
	}
	pool = clone(pool)
	visit(pool, "", asProtobuf)
	sweep(pool, func(key string) bool { return isStringMap(key) && key != "tags" })
	return pool
}

func completeUpgradeSettings(settings object) {
	if settings == nil {
		return
	}
	if fill(settings, object{"strategy": "SURGE"}); settings["strategy"] != "BLUE_GREEN" {
		return
	}
	delete(settings, "maxSurge")
	delete(settings, "maxUnavailable")
	blueGreen := enter(settings, "blueGreenSettings")
	if policy := child(blueGreen, "autoscaledRolloutPolicy"); policy != nil {
		fill(policy, object{"waitForDrainDuration": "259200s"})
		return
	}
	fill(blueGreen, object{"nodePoolSoakDuration": "3600s"})
	policy := enter(blueGreen, "standardRolloutPolicy")
	if fill(policy, object{"batchSoakDuration": "0s"}); policy["batchPercentage"] == nil {
		fill(policy, object{"batchNodeCount": 1})
	}
	roundTo32(policy, "batchPercentage")
}

func isStringMap(key string) bool {
	return slices.Contains([]string{"labels", "resourceLabels", "metadata", "sysctls", "tags"}, key)
}

var (
	// optional matches the scalars that have presence in the protobuf, so that their zeros are kept.
	optional = regexp.MustCompile(`\.(batchNodeCount|batchPercentage|cpuCfsQuota|insecureKubeletReadonlyPortEnabled|singleProcessOomKill|` +
		`shutdownGracePeriod\w+|enablePrivateNodes|enablePtpKvmTimeSync|swapSize\w+|hugepageSize\w+|dmaEntryLimit|flexStart|respectPdb\w+|` +
		`threadsPerCore|enableNestedVirtualization|minNodeCpus)$|^(swapConfig\.enabled|encryptionConfig\.disabled)$`)
	protoDuration = regexp.MustCompile(`(Duration|Delay|dialTimeout|MonitorInterval)$`)
)

// asProtobuf drops the zeros that a protobuf cannot hold, and respells durations.
func asProtobuf(owner string, doc object) {
	if isStringMap(owner) {
		return
	}
	maps.DeleteFunc(doc, func(key string, value any) bool {
		zero := value == false || value == "" || value == json.Number("0") || strings.HasSuffix(text(value), "_UNSPECIFIED")
		return zero && !optional.MatchString(owner+"."+key)
	})
	for key, value := range doc {
		if seconds, ok := strings.CutSuffix(text(value), "s"); ok && protoDuration.MatchString(key) {
			doc[key] = strconv.FormatFloat(number(seconds), 'f', -1, 64) + "s"
		}
	}
}
