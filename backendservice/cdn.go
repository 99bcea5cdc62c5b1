package backendservice

import (
	"cmp"
	"slices"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate/internal/schema"
)

type (
	cdnPolicy    = compute.BackendServiceCdnPolicy
	negativeRule = compute.BackendServiceCdnPolicyNegativeCachingPolicy
)

// What the server fills in.
const (
	defaultTTL    = 3600
	defaultMaxTTL = 86400
)

var cacheKeyFlags = []string{"includeHost", "includeProtocol", "includeQueryString"}

func cdnTables() []schema.Table {
	return []schema.Table{
		schema.For(cdnRules),
		schema.For(cacheKeyRules),
		schema.For(func(t rules[compute.BackendServiceCdnPolicyBypassCacheOnRequestHeader]) {
			t.Field("headerName").Key().Text(schema.Folded)
		}),
		schema.For(func(t rules[negativeRule]) {
			t.Field("code").Key()
			t.Field("ttl").Range(0, 1800).SentAsZero(schema.Always)
			t.Check(func(o object[negativeRule]) {
				if codes := []int64{300, 301, 302, 307, 308, 404, 405, 410, 421, 451, 501}; o.IsNew() && !slices.Contains(codes, o.Now().Code) {
					o.Refusef("code", "must be one of %v", codes)
				}
			})
		}),
	}
}

func cdnRules(t rules[cdnPolicy]) {
	const year = 31622400
	notIn := func(modes ...string) schema.Why[service, cdnPolicy] {
		return func(_ *service, p *cdnPolicy, _ string) string {
			if slices.Contains(modes, p.CacheMode) {
				return "cacheMode " + p.CacheMode + " does not allow it"
			}
			return ""
		}
	}
	// A new policy is sent as it is, since it is what makes the server fill in the rest.
	inAPolicy := func(value any) func(*service, *cdnPolicy) any {
		return func(s *service, p *cdnPolicy) any {
			if s.CdnPolicy == nil || p.CacheMode == "USE_ORIGIN_HEADERS" {
				return nil
			}
			return value
		}
	}
	t.Field("cacheMode").Filled("CACHE_ALL_STATIC").DefaultFor(inAPolicy("CACHE_ALL_STATIC"))
	t.Field("defaultTtl", "clientTtl").Range(0, year).Filled(defaultTTL).Zero(shownIn("CACHE_ALL_STATIC", "FORCE_CACHE_ALL")).
		Forbidden(notIn("USE_ORIGIN_HEADERS"), "cacheMode")
	t.Field("clientTtl").DefaultFor(inAPolicy(defaultTTL))
	t.Field("maxTtl").Range(0, year).Filled(defaultMaxTTL).Zero(shownIn("CACHE_ALL_STATIC")).
		Forbidden(notIn("USE_ORIGIN_HEADERS", "FORCE_CACHE_ALL"), "cacheMode")
	t.Field("serveWhileStale").Range(0, 604800).Filled(0, 86400).Zero(shown)
	t.Field("requestCoalescing").Filled(true).Zero(shown)
	t.Field("negativeCaching").Filled(false).Zero(shown)
	t.Field("negativeCachingPolicy").Unordered().
		Forbidden(schema.When("negativeCaching is not true", func(_ *service, p *cdnPolicy) bool { return !p.NegativeCaching }), "negativeCaching")
	t.Field("bypassCacheOnRequestHeaders").Unordered().AtMost(5)
	t.Field("signedUrlCacheMaxAgeSec").Filled(3600).DefaultFor(inAPolicy(3600)).Zero(shown)
	t.Field("signedUrlKeyNames").Unordered().ManagedBy("only the methods addSignedUrlKey and deleteSignedUrlKey change it: leave it out of the Spec")
	t.Check(checkCDN)
}

func cacheKeyRules(t rules[compute.CacheKeyPolicy]) {
	noQuery := schema.When("includeQueryString is false", func(_ *service, p *compute.CacheKeyPolicy) bool {
		return !p.IncludeQueryString && slices.Contains(p.ForceSendFields, "IncludeQueryString")
	})
	t.Field(cacheKeyFlags...).Default(true).ClearedBy(true).Zero(schema.Always)
	t.Field("includeHttpHeaders", "includeNamedCookies").Unordered()
	t.Field("queryStringWhitelist", "queryStringBlacklist").Unordered().Forbidden(noQuery, "includeQueryString")
	t.OneOf("queryStringWhitelist", "queryStringBlacklist")
	t.Complete(func(o editor[compute.CacheKeyPolicy]) {
		for _, flag := range cacheKeyFlags {
			if !o.Has(flag) {
				o.Put(flag, true, "it is true without a cacheKeyPolicy, and leaving it out could make users share cached pages")
			}
		}
	})
}

// GET shows the scalars of a policy that has a cache mode. Adding a signed URL key makes one that has none.
func shown(s *service, p *cdnPolicy, exact bool) schema.Presence {
	if p.CacheMode == "" {
		return schema.LostMinor(s, p, exact)
	}
	return schema.If(!exact, schema.Present)
}

// GET shows the TTLs of the cache mode in force.
func shownIn(modes ...string) schema.Judge[service, cdnPolicy] {
	return func(s *service, p *cdnPolicy, exact bool) schema.Presence {
		if p.CacheMode != "" && !slices.Contains(modes, p.CacheMode) {
			return schema.Harmless
		}
		return shown(s, p, exact)
	}
}

func checkCDN(o object[cdnPolicy]) {
	p := o.Now()
	if cmp.Or(p.CacheMode, "CACHE_ALL_STATIC") == "CACHE_ALL_STATIC" && o.Changed("cacheMode", "maxTtl", "defaultTtl", "clientTtl") {
		effective := func(field string, value, filled int64) int64 {
			if o.Has(field) {
				return value
			}
			return filled
		}
		limit := effective("maxTtl", p.MaxTtl, defaultMaxTTL)
		check := func(field string, value int64) {
			if ttl := effective(field, value, defaultTTL); ttl > limit {
				o.Refusef(field, "would be %d, above a maxTtl of %d: set both", ttl, limit)
			}
		}
		check("defaultTtl", p.DefaultTtl)
		check("clientTtl", p.ClientTtl)
	}
	if code, ok := repeated(p.NegativeCachingPolicy, func(r *negativeRule) int64 { return r.Code }); ok && o.Changed("negativeCachingPolicy") {
		o.Refusef("negativeCachingPolicy", "has code %d twice", code)
	}
}
