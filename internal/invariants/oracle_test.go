package invariants

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gcpupdate/gcpupdate"
)

// The oracles work on JSON, and share nothing with the engine.

const secret = "made-up-secret"

func encode(v any) []byte {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return data
}

func parse(data []byte) (doc object) {
	if err := json.Unmarshal(data, &doc); err != nil {
		panic(err)
	}
	return doc
}

func listOf(value any) []any {
	items, _ := value.([]any)
	return items
}

func objectOf(value any) object {
	doc, _ := value.(object)
	return doc
}

// with returns a shallow copy of an object, which may be nil, with one more member.
func with(doc object, name string, value any) object {
	out := object{}
	maps.Copy(out, doc)
	out[name] = value
	return out
}

// eachObject visits the objects of a document in a fixed order, from the top down.
func eachObject(path string, value any, visit func(path string, doc object)) {
	for _, item := range listOf(value) {
		eachObject(path, item, visit)
	}
	if doc, ok := value.(object); ok {
		visit(path, doc)
		for _, name := range slices.Sorted(maps.Keys(doc)) {
			if name != unknown {
				eachObject(path+"."+name, doc[name], visit)
			}
		}
	}
}

// valuesAt returns the values at a dotted path, with the items of lists pooled.
func valuesAt(value any, path string) (found []any) {
	if items, isList := value.([]any); isList || value == nil {
		for _, item := range items {
			found = append(found, valuesAt(item, path)...)
		}
		return found
	}
	if name, rest, _ := strings.Cut(path, "."); name != "" {
		return valuesAt(objectOf(value)[name], rest)
	}
	return []any{value}
}

// patch applies a JSON merge patch in place, and leaves its nulls.
func patch(doc, edits object) {
	for key, value := range edits {
		under, wasObject := doc[key].(object)
		if over, ok := value.(object); ok && wasObject {
			patch(under, over)
		} else {
			doc[key] = value
		}
	}
}

// bare returns a path without the keys of its items.
func bare(path string) string {
	if !strings.Contains(path, "[") {
		return path
	}
	return itemKey.ReplaceAllString(path, "")
}

func lastName(path string) string {
	path = bare(path)
	return path[strings.LastIndexByte(path, '.')+1:]
}

func anyOf(words string) *regexp.Regexp {
	return regexp.MustCompile(`(^|\.)(` + strings.Join(strings.Fields(words), "|") + `)(\.|$)`)
}

var (
	// significant are the fields whose zero differs from their absence.
	significant = anyOf(`capacityScaler priority weight replace mirrorPercent batchNodeCount batchPercentage cpuCfsQuota
		insecureKubeletReadonlyPortEnabled enablePrivateNodes exactMatch presentMatch dryRun includeHost includeProtocol includeQueryString
		requestCoalescing labels metadatas sysctls consecutiveErrors enforcingSuccessRate maxEjectionPercent`)
	// lowRisk are the zeros that a plain state lets go.
	lowRisk = regexp.MustCompile(`"(max(Rate|Connections|InFlight|Pending|Requests|Retries|Age|Utilization)\w*|minimumRingSize|signedUrlCacheMaxAgeSec|` +
		`shutdownGrace\w+|batchPercentage|dmaEntryLimit)":"?0"?[,}]`)
	trueByDefault = anyOf(`cachePolicy.requestCoalescing cachePolicy.negativeCaching`)
	// unseen are the fields that a GET does not give back, or that an update leaves alone.
	unseen = anyOf(`oauth2ClientSecret accessKey params createPodRange initialNodeCount nodeCount remove`)
	// serverSide are the fields that the server sets or fills in.
	serverSide = anyOf(`id kind name selfLink region creationTimestamp fingerprint etag status instanceGroupUrls podIpv4CidrSize oauth2ClientSecretSha256
		priority port portName protocol timeoutSec sessionAffinity loadBalancingScheme balancingMode capacityScaler sampleRate
		cacheMode defaultTtl clientTtl maxTtl requestCoalescing signedUrlCacheMaxAgeSec cdnPolicy.cacheKeyPolicy
		locationPolicy strategy blueGreenSettings maxParallelImagePulls insecureKubeletReadonlyPortEnabled gpuDriverInstallationConfig
		^type checkIntervalSec healthyThreshold unhealthyThreshold proxyHeader requestPath`)
	// volatile are those that it rewrites.
	volatile = anyOf(`fingerprint etag selfLink instanceGroupUrls oauth2ClientSecretSha256`)
	// serverAdds matches the labels and taints that GKE adds, and completed the lists that it adds to.
	serverAdds = regexp.MustCompile(`[\[=](goog-gke|sandbox.gke.io|nvidia.com|cloud.google.com|disable-legacy-endpoints)`)
	completed  = anyOf(`accelerators oauthScopes`)
	// protection are the fields that LastApplied never clears.
	protection = anyOf(`securityPolicy edgeSecurityPolicy iap securitySettings workloadMetadataConfig`)
	// setOnCreate are filled in for a new pool.
	setOnCreate = anyOf(`version locations management maxPodsConstraint maxSurge networkConfig machineType imageType serviceAccount oauthScopes
		diskType diskSizeGb bootDisk effectiveCgroupMode enableIntegrityMonitoring nodeImageConfig metadata resourceLabels taints labels.sandbox`)
	// zeroLeavesToServer are the fields whose zero asks for the server's choice.
	zeroLeavesToServer = anyOf(`port portName idleTimeoutSec authenticationConfig localSsdCount maxParallelImagePulls serviceAccount
		max(Rate|Connections|InFlight)\w* network subnetwork podRange podIpv4CidrBlock maxPodsPerNode`)

	linkStart = regexp.MustCompile(`^(https:)?//[^/]+/(compute/v1/)?`)
	version   = regexp.MustCompile(`^(1\.3\d)\..*`)
	itemKey   = regexp.MustCompile(`\[[^\]]*\]`)
)

// spell returns one spelling for values that mean the same, and "" for a zero.
func spell(value any) string {
	s := fmt.Sprint(value)
	if s == "" || s == "0" || s == "false" {
		return ""
	}
	if x, err := strconv.ParseFloat(strings.TrimSuffix(s, "s"), 32); err == nil && !strings.HasPrefix(s, "1.3") {
		s = strconv.FormatFloat(x, 'f', -1, 32)
	}
	s = version.ReplaceAllString(strings.ToLower(strings.TrimSpace(s)), "$1")
	if strings.Contains(s, "//") {
		s = linkStart.ReplaceAllString(s, "")
	}
	for _, prefix := range []string{"projects/demo/", "projects/123456789012/", "regions/us-central1/subnetworks/"} {
		s = strings.TrimPrefix(s, prefix)
	}
	if s == "0" {
		return ""
	}
	return s
}

// leaves returns the sorted values at each path, with list items pooled and harmless zeros left out.
func leaves(doc any) map[string][]string {
	found := map[string][]string{}
	var walk func(path string, v any)
	walk = func(path string, v any) {
		switch v := v.(type) {
		case nil:
		case object:
			for key, member := range v {
				if key != unknown {
					walk(strings.TrimPrefix(path+"."+key, "."), member)
				}
			}
		case []any:
			for _, item := range v {
				walk(path, item)
			}
		default:
			if s := spell(v); s != "" || significant.MatchString(path) {
				found[path] = append(found[path], s)
			}
		}
	}
	walk("", doc)
	for _, values := range found {
		slices.Sort(values)
	}
	return found
}

// effects returns what each request carries, and for a patch the state that it leads to.
func effects(state []byte, requests []gcpupdate.Request) (all []map[string][]string) {
	for _, r := range requests {
		doc := object{}
		if r.Call == gcpupdate.Patch {
			doc = parse(state)
		}
		patch(doc, parse(encode(r.Body)))
		found := leaves(doc)
		// Where a false may have been lost, a true that the Spec asks for is sent, though it is the default.
		for path, values := range found {
			if found[path] = slices.DeleteFunc(values, func(v string) bool { return v == "true" && trueByDefault.MatchString(path) }); len(found[path]) == 0 {
				delete(found, path)
			}
		}
		all = append(all, found)
	}
	return all
}

// defaults holds what absent fields mean, by field name. Several meanings are joined by spaces.
var defaults = joined(serviceDefaults, mapDefaults, poolDefaults, checkDefaults)

func joined(tables ...map[string]string) map[string]string {
	all := map[string]string{}
	for _, table := range tables {
		for name, meaning := range table {
			all[name] += " " + meaning
		}
	}
	return all
}

// related reports whether a path of leaves lies on or below a path of a plan, or above it.
func related(path, planned string) bool {
	planned = bare(planned)
	return strings.HasPrefix(path+".", planned+".") || strings.HasPrefix(planned, path+".")
}

func differing(a, b map[string][]string) []string {
	paths := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(paths)
	return slices.DeleteFunc(slices.Compact(paths), func(path string) bool { return slices.Equal(a[path], b[path]) || unseen.MatchString(path) })
}

// mispredicted returns a path at which the state is neither as predicted nor filled in by the server, or "".
func mispredicted(predicted, state object) string {
	want, got := leaves(predicted), leaves(state)
	for _, path := range differing(want, got) {
		kept := !slices.ContainsFunc(want[path], func(value string) bool { return !slices.Contains(got[path], value) })
		fillable := serverSide.MatchString(path) || predicted["selfLink"] == nil && setOnCreate.MatchString(path)
		if (!kept || !fillable) && !volatile.MatchString(path) && !isForced(state, path) {
			return path
		}
	}
	return ""
}

// unlisted returns a path that changed without the plan's saying so, and not by the server's filling it in, or "".
func unlisted(before, after object, changes []gcpupdate.Change) string {
	was, now := leaves(before), leaves(after)
	for _, path := range differing(was, now) {
		listed := slices.ContainsFunc(changes, func(c gcpupdate.Change) bool { return related(path, c.Path) })
		filled := len(now[path]) > len(was[path]) && serverSide.MatchString(path)
		if !listed && !filled && !volatile.MatchString(path) && !isForced(after, path) {
			return path
		}
	}
	return ""
}

// isForced reports whether a path leads into upgrade settings that GKE replaces with its own.
func isForced(pool object, path string) bool {
	shortLived := slices.Contains(append(valuesAt(pool, "config.flexStart"), valuesAt(pool, "queuedProvisioning.enabled")...), true)
	return shortLived && within(path, "upgradeSettings")
}
