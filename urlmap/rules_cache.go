package urlmap

import (
	"cmp"
	"slices"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

type (
	cachePolicy  = compute.CachePolicy
	cacheKey     = compute.CachePolicyCacheKeyPolicy
	negativeRule = compute.CachePolicyNegativeCachingPolicy
)

const defaultCacheMode = "CACHE_ALL_STATIC"

// Spans of time, in seconds.
const hour, day, week, year = 3600, 86400, 604800, 31622400

func cacheTables() []schema.Table {
	return []schema.Table{
		schema.For(cacheRules),
		schema.For(func(t rules[cacheKey]) {
			t.Field("includeHost", "includeProtocol", "includeQueryString").Zero(schema.Lost)
			t.Field("includedQueryParameters", "excludedQueryParameters", "includedHeaderNames").Unordered()
			t.Field("includedCookieNames").Unordered().AtMost(5)
			t.OneOf("includedQueryParameters", "excludedQueryParameters")
			t.Complete(completeCacheKey)
		}),
		schema.For(func(t rules[negativeRule]) {
			t.Field("code").Key().Range(300, 599)
			t.Check(func(o object[negativeRule]) {
				if codes := []int64{300, 301, 302, 307, 308, 404, 405, 410, 421, 451, 501}; o.IsNew() && !slices.Contains(codes, o.Now().Code) {
					o.Refusef("code", "must be one of %v", codes)
				}
				checkSpan(o, "ttl", o.Now().Ttl, hour/2)
			})
		}),
	}
}

func cacheRules(t rules[cachePolicy]) {
	// in gives the default of a duration under some modes, or under all.
	in := func(seconds int64, modes ...string) func(*urlMap, *cachePolicy) any {
		return func(_ *urlMap, p *cachePolicy) any {
			if modes != nil && !slices.Contains(modes, cacheModeOf(p)) {
				return nil
			}
			return &compute.Duration{Seconds: seconds}
		}
	}
	notInMode := func(_ *urlMap, p *cachePolicy, field string) string {
		capsNothing := field == "maxTtl" && cacheModeOf(p) != defaultCacheMode
		if p.CacheMode == "USE_ORIGIN_HEADERS" || capsNothing {
			return "cacheMode " + p.CacheMode + " does not allow it"
		}
		return ""
	}
	t.Shape(schema.Distinct)
	t.Field("cacheMode").Default(defaultCacheMode)
	t.Field("defaultTtl").DefaultFor(in(hour, defaultCacheMode, "FORCE_CACHE_ALL")).Forbidden(notInMode, "cacheMode")
	t.Field("clientTtl").DefaultFor(in(hour, defaultCacheMode)).Forbidden(notInMode, "cacheMode")
	t.Field("maxTtl").DefaultFor(in(day, defaultCacheMode)).Forbidden(notInMode, "cacheMode")
	t.Field("serveWhileStale").DefaultFor(in(day))
	t.Field("requestCoalescing").Default(true).Zero(schema.Lost)
	// A list of negative caching rules shows that it is not off.
	t.Field("negativeCaching").Default(true).Zero(func(m *urlMap, p *cachePolicy, exact bool) schema.Presence {
		return schema.Lost(m, p, exact || len(p.NegativeCachingPolicy) > 0)
	})
	t.Field("negativeCachingPolicy").Unordered().Forbidden(schema.When("negativeCaching is false", func(_ *urlMap, p *cachePolicy) bool {
		return !p.NegativeCaching && slices.Contains(p.ForceSendFields, "NegativeCaching")
	}), "negativeCaching")
	t.Field("cacheBypassRequestHeaderNames").Unordered().AtMost(5).Text(schema.Folded)
	t.Complete(func(o editor[cachePolicy]) {
		if !o.Has(cacheFields...) {
			o.Put("cacheMode", defaultCacheMode, "a cachePolicy cannot be empty, and this is its default")
		}
	})
	t.Check(checkCachePolicy)
}

func isBucket(backend string) bool {
	_, collection := link.Collection(backend)
	return collection == "backendBuckets"
}

func cacheModeOf(p *cachePolicy) string { return cmp.Or(p.CacheMode, defaultCacheMode) }

func checkCachePolicy(o object[cachePolicy]) {
	p := o.Now()
	checkSpan(o, "maxTtl", p.MaxTtl, year)
	checkSpan(o, "serveWhileStale", p.ServeWhileStale, week)
	checkTTL(o, "defaultTtl", p.DefaultTtl)
	checkTTL(o, "clientTtl", p.ClientTtl)
	seen := map[int64]bool{}
	for _, rule := range p.NegativeCachingPolicy {
		if seen[rule.Code] && o.Changed("negativeCachingPolicy") {
			o.Refusef("negativeCachingPolicy", "has code %d twice", rule.Code)
		}
		seen[rule.Code] = true
	}
}

var cacheFields = []string{
	"cacheMode", "negativeCaching", "requestCoalescing", "defaultTtl", "clientTtl", "maxTtl", "serveWhileStale",
	"cacheBypassRequestHeaderNames", "cacheKeyPolicy", "negativeCachingPolicy",
}

// checkTTL is for the two that maxTtl caps.
func checkTTL(o object[cachePolicy], field string, ttl *compute.Duration) {
	checkSpan(o, field, ttl, year)
	switch p := o.Now(); {
	case ttl == nil || cacheModeOf(p) != defaultCacheMode || !o.Changed(field, "maxTtl", "cacheMode"):
	case p.MaxTtl != nil && ttl.Seconds > p.MaxTtl.Seconds:
		o.Refusef(field, "would be %d seconds, above a maxTtl of %d: set both", ttl.Seconds, p.MaxTtl.Seconds)
	case p.MaxTtl == nil && ttl.Seconds > day && ttl.Seconds <= year:
		o.Warnf(field, "is above the default maxTtl of %d seconds: set both", day)
	}
}

func completeCacheKey(o editor[cacheKey]) {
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
		o.Refusef(field, "is at most %d seconds", most)
	}
}
