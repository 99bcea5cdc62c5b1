package invariants

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gcpupdate/gcpupdate"
)

// The reference is docs/semantics.md, done naively on JSON.

var (
	// keys names what identifies an item of each list that merges by item.
	keys = map[string][]string{
		"backends": {"group"}, "pathMatchers": {"name"}, "hostRules": {"hosts"}, "pathRules": {"paths"},
		"routeRules": {"matchRules"}, "tests": {"host", "path", "headers"}, "taints": {"key", "effect"},
	}
	stringMaps = strings.Fields(`metadatas labels resourceLabels metadata sysctls resourceManagerTags tags`)
	// kinds are those of a header or query match. One that stands alone counts even as a zero.
	kinds = strings.Fields(`exactMatch prefixMatch suffixMatch regexMatch presentMatch rangeMatch`)
	// sets are the lists whose order has no meaning.
	sets = strings.Fields(`backends healthChecks customRequestHeaders customResponseHeaders queryStringWhitelist queryStringBlacklist negativeCachingPolicy
		customMetrics serviceBindings optionalFields loggingHttpRequestHeaders loggingHttpResponseHeaders subjectAltNames bypassCacheOnRequestHeaders
		includeHttpHeaders includeNamedCookies signedUrlKeyNames
		pathMatchers routeRules tests headers headerMatches queryParameterMatches metadataFilters filterLabels weightedBackendServices retryConditions
		requestHeadersToRemove responseHeadersToRemove allowOrigins allowOriginRegexes allowMethods allowHeaders exposeHeaders errorResponseRules matchResponseCodes
		includedQueryParameters excludedQueryParameters includedHeaderNames includedCookieNames cacheBypassRequestHeaderNames
		locations oauthScopes taints tags allowedUnsafeSysctls fqdns capabilities values nodeAffinities secondaryBootDisks accelerators storagePools sourceRegions`)
	// tied are the fields that a change to another one can drop or rewrite.
	tied = anyOf(`backends.(max\w+|capacityScaler|trafficDuration|customMetrics|failover) externalManagedMigration\w+ tlsSettings consistentHash strongSessionAffinityCookie
		idleTimeoutSec logConfig.\w+ \w+Ttl negativeCachingPolicy queryString\w+list iap.oauth2\w+ (default)?([sS]ervice|[rR]outeAction|[uU]rlRedirect) expectedRedirectResponseCode
		autoscaling.\w+ upgradeSettings swapConfig.\w+ minTtlMs confidentialInstanceType initScript certificateAuthorityDomainConfig shutdownGracePeriodCriticalPodsSeconds bootDisk diskType diskSizeGb
		^type ^\w+HealthCheck`)
	// A destination or the block of a protocol goes whole, apart from the fields within one that have ties of their own.
	destination = anyOf(`(default)?([rR]outeAction|[uU]rlRedirect) ^\w+HealthCheck`)
	withinOne   = anyOf(`weightedBackendServices \w+Rewrite (path|prefix)Redirect \w+Ttl negativeCachingPolicy \w+QueryParameters port\w*`)
)

// meaning returns one text for the values of a field that mean the same, and "" for a zero or a default.
func meaning(name string, value any) string {
	var parts []string
	switch value := value.(type) {
	case nil:
	case object:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			isOnlyKind := strings.HasSuffix(name, "Matches") && slices.Contains(kinds, key) && value[key] != nil &&
				!slices.ContainsFunc(kinds, func(kind string) bool { return meaning(kind, value[kind]) != "" })
			if m := meaning(key, value[key]); isOnlyKind || m != "" && key != unknown && !unseen.MatchString(key) {
				parts = append(parts, key+"="+m)
			}
		}
	case []any:
		for _, item := range value {
			parts = append(parts, "("+meaning(name, item)+")")
		}
		if slices.Contains(sets, name) {
			slices.Sort(parts)
		}
	default:
		if s := spell(value); !slices.Contains(strings.Fields(defaults[name]), s) {
			return s
		}
	}
	return strings.Join(parts, " ")
}

// pieces returns the items of a keyed list, with a rule of several hosts or paths cut into one for each.
func pieces(list string, value any) (items []object) {
	for _, item := range listOf(value) {
		item, key := item.(object), keys[list][0]
		if shared := listOf(item[key]); list == "routeRules" || len(shared) < 2 {
			items = append(items, item)
		} else {
			for i := range shared {
				items = append(items, with(item, key, shared[i:i+1]))
			}
		}
	}
	return items
}

// keyOf returns the key of an item, or "" if it has none. A route rule may go by its priority among the current ones.
func keyOf(list string, item object, current any) string {
	if list == "routeRules" && len(listOf(item["matchRules"])) == 0 && item["priority"] != nil {
		for _, rule := range pieces(list, current) {
			if rule["priority"] == item["priority"] {
				return keyOf(list, rule, nil)
			}
		}
		return fmt.Sprint("priority=", item["priority"])
	}
	var parts []string
	for _, name := range keys[list] {
		values := valuesAt(item, name)
		if isMissing := len(values) == 0 || values[0] == ""; isMissing && name != "headers" {
			return ""
		}
		for _, value := range values {
			parts = append(parts, name+"="+meaning(name, value))
		}
	}
	slices.Sort(parts)
	return strings.Join(parts, " ")
}

// merged lays a Spec over a state. It knows no rule that ties fields together, and leaves nulls in place.
func merged(state, spec object) object {
	out := with(state, "remove", nil)
	delete(out, "remove")
	for name, value := range spec {
		switch block, isObject := value.(object); {
		case isObject && !isDuration(block):
			out[name] = merged(objectOf(state[name]), block)
		case keys[name] != nil && value != nil:
			out[name] = mergedItems(name, state[name], value)
		default:
			out[name] = value
		}
	}
	return out
}

func mergedItems(list string, state, spec any) []any {
	items := []any{}
	for _, item := range pieces(list, state) {
		items = append(items, item)
	}
	for _, item := range pieces(list, spec) {
		key := keyOf(list, item, state)
		switch at := slices.IndexFunc(items, func(old any) bool { return keyOf(list, old.(object), nil) == key }); {
		case at >= 0 && item["remove"] == true:
			items = slices.Delete(items, at, at+1)
		case at >= 0:
			items[at] = merged(items[at].(object), item)
		case item["remove"] != true && !onlyRemoves(item):
			items = append(items, merged(nil, item))
		}
	}
	return items
}

// onlyRemoves reports whether a matcher is named just to remove rules from it, which asks for no matcher.
func onlyRemoves(matcher object) (removes bool) {
	for name, value := range matcher {
		stays := func(rule any) bool { return objectOf(rule)["remove"] != true }
		if name != "name" && value != nil && (keys[name] == nil || slices.ContainsFunc(listOf(value), stays)) {
			return false
		}
		removes = removes || len(listOf(value)) > 0
	}
	return removes
}

func isDuration(block object) bool {
	_, seconds := block["seconds"]
	_, nanos := block["nanos"]
	return seconds || nanos
}

// An outline is a document by path. Items and entries go by key, and any other list is one value.
type outline struct {
	values map[string]any
	// order holds the paths of the items of each keyed list.
	order map[string][]string
}

// present is the value of an object or a keyed list itself.
type present struct{}

// outlineOf takes the state that a Spec's priorities refer to.
func outlineOf(doc, state object) outline {
	o := outline{map[string]any{}, map[string][]string{}}
	o.add("", doc, state)
	return o
}

func (o outline) add(owner string, doc, state object) {
	for name, value := range doc {
		path := strings.TrimPrefix(owner+"."+name, ".")
		o.values[path] = present{}
		switch block, isObject := value.(object); {
		case isObject && name != "resourceManagerTags" && slices.Contains(stringMaps, name):
			for key, entry := range block {
				o.values[path+"["+key+"]"] = entry
			}
		case isObject && !isDuration(block):
			o.add(path, block, objectOf(state[name]))
		case keys[name] != nil && value != nil:
			current := pieces(name, state[name])
			for _, item := range pieces(name, value) {
				key := keyOf(name, item, state[name])
				at := path + "[" + key + "]"
				if o.order[path], o.values[at] = append(o.order[path], at), nil; item["remove"] == true {
					continue
				}
				var old object
				if i := slices.IndexFunc(current, func(old object) bool { return keyOf(name, old, nil) == key }); i >= 0 {
					old = current[i]
				}
				o.values[at] = present{}
				o.add(at, item, old)
			}
		default:
			o.values[path] = value
		}
	}
}

func (o outline) has(path string) bool {
	_, ok := o.values[path]
	return ok
}

func (o outline) meaning(path string) string {
	if entry, ok := o.values[path].(string); ok && path == itemOf(path) {
		return "=" + entry
	}
	return meaning(lastName(path), o.values[path])
}

func within(path, owner string) bool {
	rest, ok := strings.CutPrefix(path, owner)
	return ok && (rest == "" || rest[0] == '.' || rest[0] == '[')
}

// A step is one apply, as the reference sees it.
type step struct {
	before, spec, last, after outline
	prune                     []string
	changes                   []gcpupdate.Change
	// warnings are those of the next plan.
	warnings []gcpupdate.Warning
}

// fault says how the result departs from the reference, or returns "".
func (s step) fault(before, spec, after object) string {
	want, released := outlineOf(merged(before, spec), nil), s.released()
	paths := slices.Concat(slices.Collect(maps.Keys(want.values)), slices.Collect(maps.Keys(s.before.values)), slices.Collect(maps.Keys(s.after.values)))
	slices.Sort(paths)
	for _, path := range slices.Compact(paths) {
		field, value, got := bare(path), want.values[path], s.after.values[path]
		isReleased := slices.ContainsFunc(released, func(owner string) bool { return within(path, owner) })
		switch {
		case unseen.MatchString(field), volatile.MatchString(field), isForced(before, field), isForced(after, field), got == present{} && value == got:
		case value == nil && got == nil, lastName(path) == unknown && serverAdds.MatchString(path):
		case s.spec.values[path] != nil && value != nil:
			if !s.isMet(path) {
				return fmt.Sprintf("%s is %v, but the Spec asks for %v", path, got, value)
			}
		case value == nil && s.mayJoin(path) && !s.before.has(itemOf(path)): // It starts as the rule that it joins.
		case value == nil:
			isChosen := (isReleased || before == nil) && setOnCreate.MatchString(field)
			isBlank := got == present{} || s.after.meaning(path) == "" || lastName(path) == unknown && s.before.has(path)
			if !isBlank && !serverSide.MatchString(field) && !serverAdds.MatchString(path) && !isChosen && !s.follows(path) {
				return fmt.Sprintf("%s is %v, which nobody asked for", path, got)
			}
		case string(encode(value)) == string(encode(got)), isReleased, s.follows(path):
		case got == nil && s.isEmptied(path, released):
		default:
			return fmt.Sprintf("%s was %v and is %v, though the Spec does not mention it", path, value, got)
		}
	}
	return s.misplaced()
}

// mayJoin reports whether a path leads into a host or a path that the Spec names.
func (s step) mayJoin(path string) bool {
	return s.spec.has(itemOf(path)) && slices.Contains([]string{"hostRules", "pathRules"}, lastName(itemOf(path)))
}

func itemOf(path string) string { return path[:strings.LastIndexByte(path, ']')+1] }

// isMet reports whether a value of the Spec holds, or is one that another field forbids and a warning names.
func (s step) isMet(path string) bool {
	field, asked := bare(path), s.spec.meaning(path)
	switch {
	case s.spec.values[path] == present{}: // An item must be there, and a block may be empty.
		return s.after.has(path) || path != itemOf(path)
	case asked == s.after.meaning(path):
		return true
	case asked == "" && zeroLeavesToServer.MatchString(field):
		return true
	case completed.MatchString(field):
		return len(listOf(s.after.values[path])) >= len(listOf(s.spec.values[path]))
	}
	return isIgnored(field, s.warnings)
}

// isIgnored reports whether a field is one that another can forbid, and a warning names it.
func isIgnored(field string, warnings []gcpupdate.Warning) bool {
	return slices.ContainsFunc(warnings, func(w gcpupdate.Warning) bool { return tied.MatchString(bare(w.Path)) && related(field, w.Path) })
}

// released returns the paths at and below which a null, Prune or LastApplied lets values go.
func (s step) released() (paths []string) {
	for path, value := range s.spec.values {
		if value == nil {
			paths = append(paths, path)
		}
	}
	for path := range s.last.values {
		if !s.before.has(path) && !s.spec.has(path) && s.last.values[path] != (present{}) && s.isAsApplied(path) {
			paths = append(paths, path) // GKE shows no zero.
		}
	}
	for path, value := range s.before.values {
		list := path[:max(0, strings.LastIndexByte(path, '['))]
		isItem := strings.HasSuffix(path, "]")
		switch {
		case s.spec.has(path):
		case isItem && s.spec.has(list) && slices.Contains(s.prune, bare(list)):
			paths = append(paths, path)
		case s.last.values[path] == nil, protection.MatchString(bare(path)):
		case value == present{} && s.describes(path), value != present{} && s.isAsApplied(path) && !isKey(path):
			paths = append(paths, path)
		}
	}
	return paths
}

func (s step) isAsApplied(path string) bool {
	return s.last.meaning(path) == s.before.meaning(path) || completed.MatchString(bare(path))
}

// describes reports whether LastApplied tells all that an object holds, defaults aside.
func (s step) describes(owner string) bool {
	for path, value := range s.before.values {
		if within(path, owner) && value != (present{}) && !s.isAsApplied(path) && s.before.meaning(path) != "" && lastName(path) != unknown {
			if filled := serverSide.MatchString(bare(path)); !filled || s.last.has(path) {
				return false
			}
		}
	}
	return true
}

func isKey(path string) bool {
	owner, ok := strings.CutSuffix(path, "]."+lastName(path))
	return ok && slices.Contains(keys[lastName(owner+"]")], lastName(path))
}

// isEmptied reports whether an object went along with the last of its members.
func (s step) isEmptied(owner string, released []string) bool {
	return s.before.values[owner] == present{} && slices.ContainsFunc(released, func(path string) bool { return within(path, owner) })
}

// follows reports whether a field is tied to others, and the plan says why it changes.
func (s step) follows(path string) bool {
	field := bare(path)
	return slices.ContainsFunc(s.changes, func(c gcpupdate.Change) bool {
		if c.Action == gcpupdate.Moved {
			return lastName(path) == "priority"
		}
		at := bare(c.Path)
		isPart := destination.MatchString(at[:max(0, strings.LastIndexByte(at, '.'))]) && !withinOne.MatchString(field)
		// A path that leaves its rule for another is listed as such, with no reason.
		return (c.Reason != "" || at == "pathMatchers.pathRules") && related(field, at) && tied.MatchString(field) && !isPart
	})
}

// misplaced checks that the items which stay keep their order, and that new ones go last.
// A rule that the Spec names may move, or part from those that it shared a rule with.
func (s step) misplaced() string {
	for list, after := range s.after.order {
		was := slices.Clone(s.before.order[list])
		mayMove := func(item string) bool {
			isRule := strings.HasSuffix(list, "Rules")
			return !s.after.has(item) || serverAdds.MatchString(item) || isRule && (s.spec.has(item) || s.last.has(item))
		}
		was, after = slices.DeleteFunc(was, mayMove), slices.DeleteFunc(slices.Clone(after), mayMove)
		if len(after) < len(was) || !slices.Equal(was, after[:len(was)]) {
			return fmt.Sprintf("%s had the order %v, and has %v", list, was, after)
		}
	}
	return ""
}
