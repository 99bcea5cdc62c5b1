package urlmap

import (
	"cmp"
	"slices"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate/internal/engine"
	"github.com/gcpupdate/gcpupdate/internal/link"
)

type (
	cachePolicy  = compute.CachePolicy
	cacheKey     = compute.CachePolicyCacheKeyPolicy
	negativeRule = compute.CachePolicyNegativeCachingPolicy
)

const defaultCacheMode = "CACHE_ALL_STATIC"

// Spans of time, in seconds.
const hour, day, week, year = 3600, 86400, 604800, 31622400

func cacheRules() []engine.Table {
	return []engine.Table{
		rules[cachePolicy]{
			Distinct: true,
			Sets:     []string{"cacheBypassRequestHeaderNames", "negativeCachingPolicy"},
			Texts:    texts{"cacheBypassRequestHeaderNames": engine.Folded},
			Defaults: values{"cacheMode": defaultCacheMode, "negativeCaching": true, "requestCoalescing": true},
			Zeros: zeros[cachePolicy]{
				"requestCoalescing": engine.Lost[urlMap, cachePolicy],
				// A list of negative caching rules shows that it is not off.
				"negativeCaching": func(m *urlMap, p *cachePolicy, exact bool) engine.Presence {
					return engine.Lost(m, p, exact || len(p.NegativeCachingPolicy) > 0)
				},
			},
			Forbid: []forbid[cachePolicy]{{
				Fields: []string{"defaultTtl", "clientTtl", "maxTtl"},
				Cause:  []string{"cacheMode"},
				Why: func(_ *urlMap, p *cachePolicy, field string) string {
					capsNothing := field == "maxTtl" && cacheModeOf(p) != defaultCacheMode
					if p.CacheMode == "USE_ORIGIN_HEADERS" || capsNothing {
						return "cacheMode " + p.CacheMode + " does not allow it"
					}
					return ""
				},
			}, {
				Fields: []string{"negativeCachingPolicy"},
				Cause:  []string{"negativeCaching"},
				Why: engine.When("negativeCaching is false", func(_ *urlMap, p *cachePolicy) bool {
					return !p.NegativeCaching && slices.Contains(p.ForceSendFields, "NegativeCaching")
				}),
			}},
			Check: checkCachePolicy,
		},
		rules[cacheKey]{
			Sets:  []string{"includedQueryParameters", "excludedQueryParameters", "includedCookieNames", "includedHeaderNames"},
			Zeros: lost[cacheKey]("includeHost", "includeProtocol", "includeQueryString"),
			OneOf: [][]string{{"includedQueryParameters", "excludedQueryParameters"}},
			Check: checkCacheKey,
		},
		rules[negativeRule]{
			Key:    []string{"code"},
			Ranges: ranges{"code": {300, 599}},
			Check: func(o object[negativeRule]) {
				if codes := []int64{300, 301, 302, 307, 308, 404, 405, 410, 421, 451, 501}; o.IsNew() && !slices.Contains(codes, o.Now().Code) {
					o.Errorf("code", "must be one of %v", codes)
				}
				checkSpan(o, "ttl", o.Now().Ttl, hour/2)
			},
		},
	}
}

// noBucketKey forbids the parts of a cache key that a route to a backend bucket cannot have.
func noBucketKey[T any](d destination, service func(*T) string) []forbid[T] {
	var fields []string
	for _, name := range []string{"includeHost", "includeProtocol", "includeQueryString", "excludedQueryParameters", "includedCookieNames"} {
		fields = append(fields, d.action+".cachePolicy.cacheKeyPolicy."+name)
	}
	return []forbid[T]{{
		Fields: fields,
		Cause:  []string{d.service},
		Why:    engine.When("the cache key of a backend bucket does not have it", func(_ *urlMap, o *T) bool { return isBucket(service(o)) }),
	}}
}

func isBucket(backend string) bool {
	_, collection := link.Collection(backend)
	return collection == "backendBuckets"
}

func cacheModeOf(p *cachePolicy) string { return cmp.Or(p.CacheMode, defaultCacheMode) }

// A cacheSpan is a duration of a cache policy, with what its absence means and its limit.
type cacheSpan struct {
	field         string
	value         *compute.Duration
	implied, most int64
}

// implied is -1 where the mode has no documented default.
func cacheSpans(p *cachePolicy) []cacheSpan {
	in := func(seconds int64, modes ...string) int64 {
		if slices.Contains(modes, cacheModeOf(p)) {
			return seconds
		}
		return -1
	}
	return []cacheSpan{
		{"defaultTtl", p.DefaultTtl, in(hour, defaultCacheMode, "FORCE_CACHE_ALL"), year},
		{"clientTtl", p.ClientTtl, in(hour, defaultCacheMode), year},
		{"maxTtl", p.MaxTtl, in(day, defaultCacheMode), year},
		{"serveWhileStale", p.ServeWhileStale, day, week},
	}
}

func checkCachePolicy(o object[cachePolicy]) {
	if onlySpellsDefaults(o) {
		for _, field := range cacheFields {
			if o.Changed(field) {
				o.Revert(field)
			}
		}
		return
	}
	if !o.Has(cacheFields...) {
		o.Put("cacheMode", defaultCacheMode, "a cachePolicy cannot be empty, and this is its default")
	}
	p := o.Now()
	for _, s := range cacheSpans(p) {
		checkSpan(o, s.field, s.value, s.most)
		capped := s.field == "defaultTtl" || s.field == "clientTtl"
		switch {
		case !capped || s.value == nil || cacheModeOf(p) != defaultCacheMode || !o.Changed(s.field, "maxTtl", "cacheMode"):
		case p.MaxTtl != nil && s.value.Seconds > p.MaxTtl.Seconds:
			o.Errorf(s.field, "would be %d seconds, above a maxTtl of %d: set both", s.value.Seconds, p.MaxTtl.Seconds)
		case p.MaxTtl == nil && s.value.Seconds > day && s.value.Seconds <= s.most:
			o.Warnf(s.field, "is above the default maxTtl of %d seconds: set both", day)
		}
	}
	checkCount(o, "cacheBypassRequestHeaderNames", p.CacheBypassRequestHeaderNames, 5)
	seen := map[int64]bool{}
	for _, rule := range p.NegativeCachingPolicy {
		if seen[rule.Code] && o.Changed("negativeCachingPolicy") {
			o.Errorf("negativeCachingPolicy", "has code %d twice", rule.Code)
		}
		seen[rule.Code] = true
	}
}

var cacheFields = []string{
	"cacheMode", "negativeCaching", "requestCoalescing", "defaultTtl", "clientTtl", "maxTtl", "serveWhileStale",
	"cacheBypassRequestHeaderNames", "cacheKeyPolicy", "negativeCachingPolicy",
}

// onlySpellsDefaults reports whether all that changed in a policy is that absent fields now hold what their absence means.
func onlySpellsDefaults(o object[cachePolicy]) bool {
	was, now := o.Was(), o.Now()
	if o.IsNew() || cacheModeOf(was) != cacheModeOf(now) || o.Changed("cacheBypassRequestHeaderNames", "cacheKeyPolicy", "negativeCachingPolicy") {
		return false
	}
	staysOn := func(field, goName string, on bool) bool {
		mayHaveBeenOff := slices.Contains(was.ForceSendFields, goName) || slices.Contains(was.NullFields, goName)
		return !o.Changed(field) || on && !mayHaveBeenOff
	}
	before := cacheSpans(was)
	for i, s := range cacheSpans(now) {
		isDefault := s.value != nil && s.value.Seconds == s.implied && s.value.Nanos == 0
		if o.Changed(s.field) && (before[i].value != nil || !isDefault) {
			return false
		}
	}
	return staysOn("negativeCaching", "NegativeCaching", now.NegativeCaching) && staysOn("requestCoalescing", "RequestCoalescing", now.RequestCoalescing)
}

func checkCacheKey(o object[cacheKey]) {
	checkCount(o, "includedCookieNames", o.Now().IncludedCookieNames, 5)
	if o.Now().IncludeQueryString || !o.Has("includeQueryString") {
		return
	}
	const reason = "includeQueryString is false"
	for _, field := range []string{"includedQueryParameters", "excludedQueryParameters"} {
		switch {
		case !o.Has(field) || !o.Changed(field, "includeQueryString"):
		case o.Named(field): // The reference does not say that the server refuses it.
			o.Warnf(field, "has no effect, since %s", reason)
		default:
			o.Drop(field, reason)
		}
	}
}

func checkSpan[T any](o object[T], field string, span *compute.Duration, most int64) {
	if span != nil && span.Seconds > most && o.Changed(field) {
		o.Errorf(field, "is at most %d seconds", most)
	}
}
