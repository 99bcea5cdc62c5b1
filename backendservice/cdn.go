package backendservice

import (
	"cmp"
	"slices"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate/internal/engine"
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

func cdnRules() []engine.Table {
	year := [2]float64{0, 31622400}
	return []engine.Table{
		rules[cdnPolicy]{
			Sets:    []string{"negativeCachingPolicy", "bypassCacheOnRequestHeaders", "signedUrlKeyNames"},
			Managed: map[string]string{"signedUrlKeyNames": "only the methods addSignedUrlKey and deleteSignedUrlKey change it: leave it out of the Spec"},
			Ranges:  ranges{"defaultTtl": year, "clientTtl": year, "maxTtl": year, "serveWhileStale": {0, 604800}},
			Filled: values{
				"cacheMode": "CACHE_ALL_STATIC", "defaultTtl": defaultTTL, "clientTtl": defaultTTL, "maxTtl": defaultMaxTTL,
				"requestCoalescing": true, "negativeCaching": false, "signedUrlCacheMaxAgeSec": 3600,
				"serveWhileStale": func(_ *service, p *cdnPolicy) bool { return p.ServeWhileStale == 0 || p.ServeWhileStale == 86400 },
			},
			Zeros: zeros[cdnPolicy]{
				"defaultTtl": shownIn("CACHE_ALL_STATIC", "FORCE_CACHE_ALL"), "clientTtl": shownIn("CACHE_ALL_STATIC", "FORCE_CACHE_ALL"),
				"maxTtl":          shownIn("CACHE_ALL_STATIC"),
				"serveWhileStale": shown, "requestCoalescing": shown, "negativeCaching": shown, "signedUrlCacheMaxAgeSec": shown,
			},
			Forbid: []forbid[cdnPolicy]{{
				Fields: []string{"defaultTtl", "clientTtl", "maxTtl"},
				Cause:  []string{"cacheMode"},
				Why: func(_ *service, p *cdnPolicy, field string) string {
					if p.CacheMode == "USE_ORIGIN_HEADERS" || p.CacheMode == "FORCE_CACHE_ALL" && field == "maxTtl" {
						return "cacheMode " + p.CacheMode + " does not allow it"
					}
					return ""
				},
			}, {
				Fields: []string{"negativeCachingPolicy"},
				Cause:  []string{"negativeCaching"},
				Why:    engine.When("negativeCaching is not true", func(_ *service, p *cdnPolicy) bool { return !p.NegativeCaching }),
			}},
			Check: checkCDN,
		},
		rules[negativeRule]{
			Key:      []string{"code"},
			Ranges:   ranges{"ttl": {0, 1800}},
			Required: zeros[negativeRule]{"ttl": engine.Always[service, negativeRule]},
			Check: func(o object[negativeRule]) {
				if codes := []int64{300, 301, 302, 307, 308, 404, 405, 410, 421, 451, 501}; o.IsNew() && !slices.Contains(codes, o.Now().Code) {
					o.Errorf("code", "must be one of %v", codes)
				}
			},
		},
		rules[compute.BackendServiceCdnPolicyBypassCacheOnRequestHeader]{Key: []string{"headerName"}, Texts: texts{"headerName": engine.Folded}},
		rules[compute.CacheKeyPolicy]{
			Sets:     []string{"queryStringBlacklist", "queryStringWhitelist", "includeHttpHeaders", "includeNamedCookies"},
			Defaults: engine.Each[any](true, cacheKeyFlags...),
			Resets:   engine.Each[any](true, cacheKeyFlags...),
			Zeros:    engine.Each[engine.Zero[service, compute.CacheKeyPolicy]](engine.Always, cacheKeyFlags...),
			OneOf:    [][]string{{"queryStringWhitelist", "queryStringBlacklist"}},
			Forbid: []forbid[compute.CacheKeyPolicy]{{
				Fields: []string{"queryStringWhitelist", "queryStringBlacklist"},
				Cause:  []string{"includeQueryString"},
				Why: engine.When("includeQueryString is false", func(_ *service, p *compute.CacheKeyPolicy) bool {
					return !p.IncludeQueryString && slices.Contains(p.ForceSendFields, "IncludeQueryString")
				}),
			}},
			Check: func(o object[compute.CacheKeyPolicy]) {
				for _, flag := range cacheKeyFlags {
					if !o.Has(flag) {
						o.Put(flag, true, "it is true without a cacheKeyPolicy, and leaving it out could make users share cached pages")
					}
				}
			},
		},
	}
}

// GET shows the scalars of a policy that has a cache mode. Adding a signed URL key makes one that has none.
func shown(s *service, p *cdnPolicy, exact bool) engine.Presence {
	if p.CacheMode == "" {
		return engine.LowRisk(s, p, exact)
	}
	return engine.If(!exact, engine.Present)
}

// GET shows the TTLs of the cache mode in force.
func shownIn(modes ...string) engine.Zero[service, cdnPolicy] {
	return func(s *service, p *cdnPolicy, exact bool) engine.Presence {
		if p.CacheMode != "" && !slices.Contains(modes, p.CacheMode) {
			return engine.Harmless
		}
		return shown(s, p, exact)
	}
}

func checkCDN(o object[cdnPolicy]) {
	// A new policy is sent as it is, since it is what makes the server fill in the rest.
	if !o.IsNew() {
		revertDefaults(o, values{"cacheMode": "CACHE_ALL_STATIC", "clientTtl": defaultTTL, "signedUrlCacheMaxAgeSec": 3600})
	}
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
				o.Errorf(field, "would be %d, above a maxTtl of %d: set both", ttl, limit)
			}
		}
		check("defaultTtl", p.DefaultTtl)
		check("clientTtl", p.ClientTtl)
	}
	if o.Changed("bypassCacheOnRequestHeaders") && len(p.BypassCacheOnRequestHeaders) > 5 {
		o.Errorf("bypassCacheOnRequestHeaders", "holds at most 5 headers")
	}
	if code, ok := repeated(p.NegativeCachingPolicy, func(r *negativeRule) int64 { return r.Code }); ok && o.Changed("negativeCachingPolicy") {
		o.Errorf("negativeCachingPolicy", "has code %d twice", code)
	}
}
