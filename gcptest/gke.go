package gcptest

import (
	"maps"
	"net/http"
	"slices"
	"strings"
)

const sandboxKey = "sandbox.gke.io/runtime"

// inPlace are the fields of an update that leave the nodes running.
var inPlace = []string{"locations", "upgradeSettings", "nodeDrainConfig", "maintenancePolicy", "labels", "taints", "tags", "resourceManagerTags", "taintConfig"}

func writePool(t target, call string, doc, body object) (effect, *apiError) {
	sweep(body, func(string) bool { return false })
	if problem := checkPool(body); problem != "" {
		return effect{}, invalid(t, "%s", problem)
	}
	if call == "create" {
		return effect{doc: newPool(t, body), size: new(int(number(body["initialNodeCount"])))}, nil
	}
	e := effect{doc: clone(doc)}
	switch call {
	case "setAutoscaling":
		e.doc["autoscaling"] = enter(body, "autoscaling")
	case "setManagement":
		e.doc["management"] = enter(body, "management")
	case "setSize":
		e.doc["initialNodeCount"], e.size = body["nodeCount"], new(int(number(body["nodeCount"])))
	case "update":
		if body["etag"] != nil && body["etag"] != doc["etag"] {
			return e, &apiError{http.StatusConflict, "aborted", "The provided etag does not match the current etag of the node pool."}
		}
		maps.DeleteFunc(body, func(key string, value any) bool {
			return value == "" || slices.Contains([]string{"name", "etag", "projectId", "zone", "clusterId", "nodePoolId", "nodeConfigUpdateMode"}, key)
		})
		if len(body) == 0 {
			return e, invalid(t, "At least one of ['node_version', 'image_type', 'locations', ...] must be specified.")
		}
		for _, key := range slices.Sorted(maps.Keys(body)) {
			update(e.doc, key, body[key])
			e.rolls = e.rolls || !slices.Contains(inPlace, key)
		}
	}
	config := child(e.doc, "config")
	if diskType := text(config["diskType"]); diskType != child(doc, "config")["diskType"] && strings.HasPrefix(diskType, "pd-") {
		delete(child(config, "bootDisk"), "provisionedIops")
		delete(child(config, "bootDisk"), "provisionedThroughput")
	}
	e.doc = completePool(t, doc, e.doc)
	return e, nil
}

// update applies one field of the request. Most replace a block whole.
func update(pool object, key string, value any) {
	config := enter(pool, "config")
	members, _ := value.(object)
	switch key {
	case "nodeVersion":
		pool["version"] = value
	case "locations", "upgradeSettings", "nodeDrainConfig", "maintenancePolicy", "queuedProvisioning":
		pool[key] = value
	case "nodeNetworkConfig":
		maps.Copy(enter(pool, "networkConfig"), members)
	case "labels", "taints", "tags":
		config[key] = members[key]
	case "resourceLabels":
		config[key] = members["labels"]
	case "image", "imageProject":
		enter(config, "nodeImageConfig")[key] = value
	case "diskType":
		config[key], enter(config, "bootDisk")[key] = value, value
	case "diskSizeGb":
		config[key], enter(config, "bootDisk")["sizeGb"] = number(value), value
	case "bootDisk":
		disk := enter(config, key)
		maps.Copy(disk, members)
		config["diskType"], config["diskSizeGb"] = disk["diskType"], number(disk["sizeGb"])
	case "kubeletConfig":
		// The port stays closed when it is left out, but the image pulls go back to 3.
		kubelet := object{"maxParallelImagePulls": 3}
		if child(config, key)["insecureKubeletReadonlyPortEnabled"] != nil {
			kubelet["insecureKubeletReadonlyPortEnabled"] = false
		}
		maps.Copy(kubelet, members)
		config[key] = kubelet
	default:
		config[key] = value
	}
}
