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

func overlay(doc, edits object) {
	for key, value := range edits {
		under, wasObject := doc[key].(object)
		if over, ok := value.(object); ok && wasObject {
			overlay(under, over)
		} else {
			doc[key] = value
		}
	}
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
		`shutdownGrace\w+|batchPercentage)":"?0"?[,}]`)
	trueByDefault = anyOf(`cachePolicy.requestCoalescing cachePolicy.negativeCaching`)
	// unseen are the fields that a GET does not give back, or that an update leaves alone.
	unseen = anyOf(`oauth2ClientSecret accessKey params createPodRange initialNodeCount nodeCount remove`)
	// serverSide are the fields that the server sets or fills in.
	serverSide = anyOf(`id kind name selfLink region creationTimestamp fingerprint etag status instanceGroupUrls podIpv4CidrSize oauth2ClientSecretSha256
		port portName protocol timeoutSec sessionAffinity loadBalancingScheme balancingMode capacityScaler sampleRate
		cacheMode defaultTtl clientTtl maxTtl requestCoalescing signedUrlCacheMaxAgeSec cdnPolicy.cacheKeyPolicy
		locationPolicy strategy blueGreenSettings maxParallelImagePulls insecureKubeletReadonlyPortEnabled gpuDriverInstallationConfig`)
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
	if x, err := strconv.ParseFloat(strings.TrimSuffix(s, "s"), 32); err == nil && !strings.HasPrefix(s, "1.3") {
		s = strconv.FormatFloat(x, 'f', -1, 32)
	}
	s = version.ReplaceAllString(strings.ToLower(strings.TrimSpace(s)), "$1")
	for _, prefix := range []string{"projects/demo/", "projects/123456789012/", "regions/us-central1/subnetworks/"} {
		s = strings.TrimPrefix(linkStart.ReplaceAllString(s, ""), prefix)
	}
	if s == "0" || s == "false" {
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
				walk(strings.TrimPrefix(path+"."+key, "."), member)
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
		overlay(doc, parse(encode(r.Body)))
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
var defaults = joined(serviceDefaults, mapDefaults, poolDefaults)

func joined(tables ...map[string]string) map[string]string {
	all := map[string]string{}
	for _, table := range tables {
		for name, meaning := range table {
			all[name] += " " + meaning
		}
	}
	return all
}

// unmet returns a path at which a state does not hold a value that the Spec gives, or "".
func unmet(want, got any, path string) string {
	if unseen.MatchString(path) {
		return ""
	}
	switch want := want.(type) {
	case nil:
	case object:
		have, _ := got.(object)
		for _, key := range slices.Sorted(maps.Keys(want)) {
			if at := unmet(want[key], have[key], strings.TrimPrefix(path+"."+key, ".")); at != "" {
				return at
			}
		}
	case []any:
		have, _ := got.([]any)
		for _, item := range singleKeyed(want) {
			if !slices.ContainsFunc(have, func(other any) bool { return unmet(item, other, path) == "" }) {
				return path
			}
		}
	default:
		asked := spell(want)
		if got == nil && (asked == "" || strings.Contains(defaults[path[strings.LastIndexByte(path, '.')+1:]], asked)) {
			return ""
		}
		if spell(got) != asked && (asked != "" || !zeroLeavesToServer.MatchString(path)) {
			return path
		}
	}
	return ""
}

// singleKeyed drops removals, and splits each host rule and path rule into one for each key.
func singleKeyed(items []any) (out []any) {
	for _, item := range items {
		members, _ := item.(object)
		key := "paths"
		if members["hosts"] != nil && members["server"] == nil {
			key = "hosts"
		}
		keys, _ := members[key].([]any)
		for i := 0; members["remove"] == nil && i < len(keys); i++ {
			single := maps.Clone(members)
			single[key] = keys[i : i+1]
			out = append(out, single)
		}
		if members["remove"] == nil && keys == nil && !onlyRemoves(members) {
			out = append(out, item)
		}
	}
	return out
}

// onlyRemoves reports whether a matcher is named just to remove rules from it, which asks for no matcher.
func onlyRemoves(matcher object) (removes bool) {
	for key, value := range matcher {
		rules, isList := value.([]any)
		if key != "name" && value != nil && (!isList || len(singleKeyed(rules)) > 0) {
			return false
		}
		removes = removes || len(rules) > 0
	}
	return removes
}

// excused reports whether a plan says that it ignores something at or below the path.
func excused(path string, warnings []gcpupdate.Warning) bool {
	return slices.ContainsFunc(warnings, func(w gcpupdate.Warning) bool {
		return strings.Contains(w.Detail, "is ignored") && related(path, w.Path)
	})
}

// related reports whether a path of leaves lies on or below a path of a plan, or above it.
func related(path, planned string) bool {
	planned = itemKey.ReplaceAllString(planned, "")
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
		if (!kept || !fillable) && !slices.Contains([]string{"fingerprint", "etag", "selfLink", "instanceGroupUrls", "iap.oauth2ClientSecretSha256"}, path) {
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
		if !listed && !filled && !slices.Contains([]string{"fingerprint", "etag", "instanceGroupUrls", "iap.oauth2ClientSecretSha256"}, path) {
			return path
		}
	}
	return ""
}
