package urlmap

import (
	"math"
	"slices"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate/internal/engine"
)

func actionRules() []engine.Table {
	percent := [2]float64{0, 100}
	return []engine.Table{
		rules[compute.HttpRouteAction]{Sets: []string{"weightedBackendServices"}, Kept: []string{"weightedBackendServices"}, Check: checkSplit},
		rules[compute.WeightedBackendService]{
			Key:      []string{"backendService"},
			Texts:    texts{"backendService": engine.Link},
			Ranges:   ranges{"weight": {0, 1000}},
			Required: always[compute.WeightedBackendService]("weight"),
			Check:    func(o object[compute.WeightedBackendService]) { o.Require("backendService") },
		},
		rules[compute.HttpRedirectAction]{
			Distinct: true,
			Texts:    texts{"hostRedirect": upTo(255), "pathRedirect": upTo(1024), "prefixRedirect": upTo(1024)},
			Defaults: values{"redirectResponseCode": "MOVED_PERMANENTLY_DEFAULT"},
			OneOf:    [][]string{{"pathRedirect", "prefixRedirect"}},
			Check: func(o object[compute.HttpRedirectAction]) {
				if !o.Has("hostRedirect", "pathRedirect", "prefixRedirect", "httpsRedirect", "stripQuery") {
					o.Warnf("", "changes no part of the URL, so it sends clients round in a loop")
				}
			},
		},
		rules[compute.UrlRewrite]{
			Texts: texts{"hostRewrite": upTo(255), "pathPrefixRewrite": upTo(1024), "pathTemplateRewrite": upTo(1024)},
			OneOf: [][]string{{"pathPrefixRewrite", "pathTemplateRewrite", "regexRewrite"}},
		},
		rules[compute.RegexRewrite]{
			Distinct: true,
			Texts:    texts{"pathPattern": regex},
			Required: always[compute.RegexRewrite]("pathSubstitution"),
			Kept:     []string{"pathPattern", "pathSubstitution"},
			Check:    func(o object[compute.RegexRewrite]) { o.Require("pathPattern") },
		},
		rules[compute.HttpRetryPolicy]{
			Distinct: true,
			Sets:     []string{"retryConditions"},
			Ranges:   ranges{"numRetries": {1, math.MaxUint32}},
			Defaults: values{"numRetries": 1},
		},
		rules[compute.RequestMirrorPolicy]{
			Distinct: true,
			Texts:    texts{"backendService": engine.Link},
			Ranges:   ranges{"mirrorPercent": percent},
			Defaults: values{"mirrorPercent": 100},
			Zeros:    lost[compute.RequestMirrorPolicy]("mirrorPercent"),
			Kept:     []string{"backendService"},
			Check:    func(o object[compute.RequestMirrorPolicy]) { o.Require("backendService") },
		},
		rules[compute.CorsPolicy]{
			Sets:  []string{"allowOrigins", "allowOriginRegexes", "allowMethods", "allowHeaders", "exposeHeaders"},
			Zeros: engine.Each[engine.Zero[urlMap, compute.CorsPolicy]](engine.LowRisk, "maxAge"),
		},
		rules[compute.HttpFaultAbort]{
			Distinct: true,
			Ranges:   ranges{"percentage": percent, "httpStatus": {200, 599}},
			Required: always[compute.HttpFaultAbort]("percentage"),
			Kept:     []string{"httpStatus"},
		},
		rules[compute.HttpFaultDelay]{
			Distinct: true,
			Ranges:   ranges{"percentage": percent},
			Required: always[compute.HttpFaultDelay]("percentage"),
			Kept:     []string{"fixedDelay"},
		},
		rules[compute.HttpHeaderAction]{
			Sets:  []string{"requestHeadersToRemove", "responseHeadersToRemove"},
			Texts: texts{"requestHeadersToRemove": engine.Folded, "responseHeadersToRemove": engine.Folded},
		},
		rules[compute.HttpHeaderOption]{
			Key:      []string{"headerName"},
			Texts:    texts{"headerName": engine.Folded},
			Required: always[compute.HttpHeaderOption]("headerValue"),
			Zeros:    lost[compute.HttpHeaderOption]("replace"),
			Check:    func(o object[compute.HttpHeaderOption]) { o.Require("headerName") },
		},
		rules[compute.CustomErrorResponsePolicy]{
			Sets:  []string{"errorResponseRules"},
			Texts: texts{"errorService": engine.Link},
			KeptIf: func(p *compute.CustomErrorResponsePolicy, field string) bool {
				return field == "errorService" && len(p.ErrorResponseRules) > 0
			},
			Check: checkErrorPolicy,
		},
		rules[compute.CustomErrorResponsePolicyCustomErrorResponseRule]{
			Key:    []string{"matchResponseCodes"},
			Sets:   []string{"matchResponseCodes"},
			Ranges: ranges{"overrideResponseCode": {0, 599}},
			Filled: values{"overrideResponseCode": 0}, // So 0 takes the override away, and is never sent.
			Check: func(o object[compute.CustomErrorResponsePolicyCustomErrorResponseRule]) {
				if code := o.Now().OverrideResponseCode; code > 0 && code < 100 {
					o.Errorf("overrideResponseCode", "%d is no HTTP status", code)
				}
			},
		},
	}
}

func cacheRules() []engine.Table {
	type policy = compute.CachePolicy
	return []engine.Table{
		rules[policy]{
			Distinct: true,
			Sets:     []string{"cacheBypassRequestHeaderNames", "negativeCachingPolicy"},
			Texts:    texts{"cacheBypassRequestHeaderNames": engine.Folded},
			Defaults: values{"cacheMode": "CACHE_ALL_STATIC", "negativeCaching": true, "requestCoalescing": true},
			Zeros: zeros[policy]{
				"requestCoalescing": engine.Lost[urlMap, policy],
				// A list of negative caching rules shows that it is not off.
				"negativeCaching": func(m *urlMap, p *policy, exact bool) engine.Presence {
					return engine.Lost(m, p, exact || len(p.NegativeCachingPolicy) > 0)
				},
			},
			Forbid: []forbid[policy]{{
				Fields: []string{"defaultTtl", "clientTtl", "maxTtl"},
				Cause:  []string{"cacheMode"},
				Why: func(_ *urlMap, p *policy, field string) string {
					if p.CacheMode == "USE_ORIGIN_HEADERS" || field == "maxTtl" && p.CacheMode != "" && p.CacheMode != "CACHE_ALL_STATIC" {
						return "cacheMode " + p.CacheMode + " does not allow it"
					}
					return ""
				},
			}, {
				Fields: []string{"negativeCachingPolicy"},
				Cause:  []string{"negativeCaching"},
				Why: engine.When("negativeCaching is false", func(_ *urlMap, p *policy) bool {
					return !p.NegativeCaching && slices.Contains(p.ForceSendFields, "NegativeCaching")
				}),
			}},
		},
		rules[compute.CachePolicyCacheKeyPolicy]{
			Sets:  []string{"includedQueryParameters", "excludedQueryParameters", "includedCookieNames", "includedHeaderNames"},
			Zeros: lost[compute.CachePolicyCacheKeyPolicy]("includeHost", "includeProtocol", "includeQueryString"),
			OneOf: [][]string{{"includedQueryParameters", "excludedQueryParameters"}},
		},
		rules[compute.CachePolicyNegativeCachingPolicy]{Key: []string{"code"}, Ranges: ranges{"code": {300, 599}}},
	}
}
