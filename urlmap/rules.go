package urlmap

import (
	"math"
	"slices"
	"sync"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate/internal/engine"
)

type (
	urlMap        = compute.UrlMap
	routeRule     = compute.HttpRouteRule
	routeMatch    = compute.HttpRouteRuleMatch
	rules[T any]  = engine.Rules[urlMap, T]
	forbid[T any] = engine.Forbid[urlMap, T]
	zeros[T any]  = map[string]engine.Zero[urlMap, T]
	object[T any] = engine.Object[urlMap, T]
	texts         = map[string]engine.Text
	values        = map[string]any
	ranges        = map[string][2]float64
)

var schema = sync.OnceValue(func() *engine.Schema {
	return engine.NewSchema[urlMap, Spec](false, slices.Concat(mapRules(), matchRules(), actionRules(), cacheRules())...)
})

func always[T any](fields ...string) zeros[T] {
	return engine.Each[engine.Zero[urlMap, T]](engine.Always, fields...)
}

func lost[T any](fields ...string) zeros[T] {
	return engine.Each[engine.Zero[urlMap, T]](engine.Lost, fields...)
}

// A destination holds the names of the three fields that say where requests go.
type destination struct{ service, action, redirect string }

var (
	byDefault = destination{"defaultService", "defaultRouteAction", "defaultUrlRedirect"}
	byRule    = destination{"service", "routeAction", "urlRedirect"}
)

func (d destination) choices() []string {
	return []string{d.service, d.action + ".weightedBackendServices", d.redirect}
}

// A redirect excludes the whole route action. A service excludes only its split.
func (d destination) oneOf() [][]string { return [][]string{d.choices(), {d.action, d.redirect}} }

// One of these must stay, so LastApplied clears neither.
func (d destination) kept() []string { return []string{d.service, d.redirect} }

func mapRules() []engine.Table {
	return []engine.Table{
		rules[urlMap]{
			Top:        true,
			OutputOnly: []string{"creationTimestamp", "fingerprint", "id", "kind", "region", "selfLink", "status"},
			CreateOnly: []string{"name"},
			Texts:      texts{"defaultService": engine.Link},
			OneOf:      byDefault.oneOf(),
			Kept:       byDefault.kept(),
			Check:      checkMap,
		},
		rules[compute.HostRule]{
			Key:   []string{"hosts"},
			Texts: texts{"hosts": hostPattern},
			Kept:  []string{"pathMatcher"},
			Check: func(o object[compute.HostRule]) { o.Require("pathMatcher") },
		},
		rules[compute.PathMatcher]{
			Key:   []string{"name"},
			Texts: texts{"defaultService": engine.Link},
			OneOf: byDefault.oneOf(),
			Kept:  byDefault.kept(),
			Check: checkMatcher,
		},
		rules[compute.PathRule]{
			Key:   []string{"paths"},
			Texts: texts{"paths": pathPattern, "service": engine.Link},
			OneOf: byRule.oneOf(),
			Kept:  byRule.kept(),
			Check: func(o object[compute.PathRule]) { checkPlainDestination(o, byRule) },
		},
		rules[routeRule]{
			Key:      []string{"matchRules"},
			Position: "priority",
			Label:    ruleLabel,
			Arrange:  arrange,
			Texts:    texts{"service": engine.Link, "description": upTo(1024)},
			Required: always[routeRule]("priority"),
			OneOf:    byRule.oneOf(),
			Kept:     byRule.kept(),
			Check:    checkRouteRule,
		},
		rules[compute.UrlMapTest]{
			Key:    []string{"host", "path", "headers"},
			Label:  testLabel,
			Sets:   []string{"headers"},
			Texts:  texts{"host": engine.Folded, "service": engine.Link, "expectedOutputUrl": upTo(math.MaxInt)},
			Ranges: ranges{"expectedRedirectResponseCode": {300, 399}},
			OneOf:  [][]string{{"service", "expectedRedirectResponseCode"}},
			Kept:   []string{"service"},
			Check:  checkTest,
		},
		rules[compute.UrlMapTestHeader]{Texts: texts{"name": engine.Folded}, Required: always[compute.UrlMapTestHeader]("value")},
		rules[compute.Duration]{
			Atomic:   true,
			Required: always[compute.Duration]("seconds"),
			Ranges:   ranges{"seconds": {0, 315576000000}, "nanos": {0, 999999999}},
		},
	}
}

func matchRules() []engine.Table {
	headerKinds := []string{"exactMatch", "prefixMatch", "suffixMatch", "regexMatch", "presentMatch"}
	queryKinds := []string{"exactMatch", "regexMatch", "presentMatch"}
	headerZeros := kindZeros(headerKinds, func(h *compute.HttpHeaderMatch) bool {
		return h.ExactMatch != "" || h.PrefixMatch != "" || h.SuffixMatch != "" || h.RegexMatch != "" || h.PresentMatch || h.RangeMatch != nil
	})
	queryZeros := kindZeros(queryKinds, func(q *compute.HttpQueryParameterMatch) bool {
		return q.ExactMatch != "" || q.RegexMatch != "" || q.PresentMatch
	})
	allHeaderKinds := append(slices.Clone(headerKinds), "rangeMatch")
	otherPathKinds := []string{"fullPathMatch", "regexMatch", "pathTemplateMatch"}
	anyInteger := [2]float64{math.MinInt64, math.MaxInt64}
	return []engine.Table{
		rules[routeMatch]{
			Sets:  []string{"headerMatches", "queryParameterMatches", "metadataFilters"},
			Texts: texts{"prefixMatch": rootedPath, "fullPathMatch": rootedPath, "regexMatch": regex, "pathTemplateMatch": pathTemplate},
			// An empty prefix matches everything. An exact match without a kind may have one that is newer than the client.
			Required: zeros[routeMatch]{"prefixMatch": func(_ *urlMap, m *routeMatch, exact bool) engine.Presence {
				return engine.If(!exact && m.FullPathMatch == "" && m.RegexMatch == "" && m.PathTemplateMatch == "", engine.Present)
			}},
			// Any other kind that is empty, as an unset variable leaves it, must not pass for that prefix.
			Zeros: engine.Each[engine.Zero[urlMap, routeMatch]](func(_ *urlMap, m *routeMatch, _ bool) engine.Presence {
				_, path := pathOf(m)
				return engine.If(path != "", engine.Harmless)
			}, otherPathKinds...),
			Yielding: otherPathKinds,
			OneOf:    [][]string{append([]string{"prefixMatch"}, otherPathKinds...)},
			Check: func(o object[routeMatch]) {
				for _, name := range otherPathKinds {
					if _, path := pathOf(o.Now()); path == "" && o.Has(name) {
						o.Errorf(name, `is empty: to match every path, write prefixMatch "/"`)
					}
				}
			},
			Forbid: []forbid[routeMatch]{{
				Fields: []string{"ignoreCase"},
				Why:    engine.When("regexMatch does not allow it, but takes (?i)", func(_ *urlMap, m *routeMatch) bool { return m.RegexMatch != "" }),
			}},
		},
		rules[compute.HttpHeaderMatch]{
			Label:    func(h *compute.HttpHeaderMatch) string { return h.HeaderName },
			Texts:    texts{"headerName": engine.Folded, "regexMatch": regex},
			Zeros:    headerZeros,
			Yielding: headerKinds,
			OneOf:    [][]string{allHeaderKinds},
			Check: func(o object[compute.HttpHeaderMatch]) {
				o.Require("headerName")
				o.Require(allHeaderKinds...)
			},
		},
		rules[compute.HttpQueryParameterMatch]{
			Label:    func(q *compute.HttpQueryParameterMatch) string { return q.Name },
			Texts:    texts{"regexMatch": regex},
			Zeros:    queryZeros,
			Yielding: queryKinds,
			OneOf:    [][]string{queryKinds},
			Check: func(o object[compute.HttpQueryParameterMatch]) {
				o.Require("name")
				o.Require(queryKinds...)
			},
		},
		rules[compute.Int64RangeMatch]{
			Distinct: true,
			Required: always[compute.Int64RangeMatch]("rangeStart", "rangeEnd"),
			Ranges:   ranges{"rangeStart": anyInteger, "rangeEnd": anyInteger},
			Check: func(o object[compute.Int64RangeMatch]) {
				if o.Now().RangeEnd <= o.Now().RangeStart {
					o.Errorf("rangeEnd", "must be above rangeStart, or no value is in the range")
				}
			},
		},
		rules[compute.MetadataFilter]{Sets: []string{"filterLabels"}},
		rules[compute.MetadataFilterLabelMatch]{Required: always[compute.MetadataFilterLabelMatch]("value")},
	}
}

// kindZeros covers a match that has one of several kinds. If a plain struct
// shows none, one was a zero, but there is no telling which. Beside a kind that
// shows, a zero says nothing.
func kindZeros[T any](kinds []string, shows func(*T) bool) zeros[T] {
	zero := func(m *urlMap, match *T, exact bool) engine.Presence {
		if shows(match) {
			return engine.Harmless
		}
		return engine.Lost(m, match, exact)
	}
	return engine.Each[engine.Zero[urlMap, T]](zero, kinds...)
}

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
