package urlmap

import (
	"math"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate/internal/engine"
)

func actionRules() []engine.Table {
	percent := [2]float64{0, 100}
	return []engine.Table{
		rules[compute.HttpRouteAction]{Sets: []string{"weightedBackendServices"}, Kept: []string{"weightedBackendServices"}, Check: checkAction},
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
			Check:    checkRetries,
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
			Check: func(o object[compute.CorsPolicy]) {
				for _, expr := range o.Now().AllowOriginRegexes {
					if err := checkRegex(expr); err != nil && o.Changed("allowOriginRegexes") {
						o.Warnf("allowOriginRegexes", "has a pattern that %v", err)
					}
				}
			},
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
			Texts:  texts{"path": limited(1024)},
			Ranges: ranges{"overrideResponseCode": {0, 599}},
			Filled: values{"overrideResponseCode": 0}, // So 0 takes the override away, and is never sent.
			Check:  checkErrorRule,
		},
	}
}
