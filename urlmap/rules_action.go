package urlmap

import (
	"math"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate/internal/schema"
)

func actionTables() []schema.Table {
	return []schema.Table{
		schema.For(func(t rules[compute.HttpRouteAction]) {
			t.Field("weightedBackendServices").Unordered().Needed()
			t.Check(checkAction)
		}),
		schema.For(func(t rules[compute.WeightedBackendService]) {
			t.Field("backendService").Key().Text(schema.Link)
			t.Field("weight").Range(0, 1000).SentAsZero(schema.Always)
			t.Check(func(o object[compute.WeightedBackendService]) { o.Require("backendService") })
		}),
		schema.For(redirectRules),
		schema.For(func(t rules[compute.UrlRewrite]) {
			t.Field("hostRewrite").Text(upTo(255))
			t.Field("pathPrefixRewrite", "pathTemplateRewrite").Text(upTo(1024))
			t.OneOf("pathPrefixRewrite", "pathTemplateRewrite", "regexRewrite")
		}),
		schema.For(func(t rules[compute.RegexRewrite]) {
			t.Shape(schema.Distinct)
			t.Field("pathPattern").Text(regex).Needed()
			t.Field("pathSubstitution").SentAsZero(schema.Always).Needed()
			t.Check(func(o object[compute.RegexRewrite]) { o.Require("pathPattern") })
		}),
		schema.For(func(t rules[compute.HttpRetryPolicy]) {
			t.Shape(schema.Distinct)
			t.Field("numRetries").Default(1).Range(1, math.MaxUint32)
			t.Field("retryConditions").Unordered()
			t.Check(checkRetries)
		}),
		schema.For(func(t rules[compute.RequestMirrorPolicy]) {
			t.Shape(schema.Distinct)
			t.Field("backendService").Text(schema.Link).Needed()
			t.Field("mirrorPercent").Default(100).Range(0, 100).Zero(schema.Lost)
			t.Check(func(o object[compute.RequestMirrorPolicy]) { o.Require("backendService") })
		}),
		schema.For(corsRules),
		schema.For(func(t rules[compute.HttpFaultAbort]) {
			t.Shape(schema.Distinct)
			t.Field("httpStatus").Range(200, 599).Needed()
			t.Field("percentage").Range(0, 100).SentAsZero(schema.Always)
		}),
		schema.For(func(t rules[compute.HttpFaultDelay]) {
			t.Shape(schema.Distinct)
			t.Field("fixedDelay").Needed()
			t.Field("percentage").Range(0, 100).SentAsZero(schema.Always)
		}),
		schema.For(func(t rules[compute.HttpHeaderAction]) {
			t.Field("requestHeadersToRemove", "responseHeadersToRemove").Unordered().Text(schema.Folded)
		}),
		schema.For(func(t rules[compute.HttpHeaderOption]) {
			t.Field("headerName").Key().Text(schema.Folded)
			t.Field("headerValue").SentAsZero(schema.Always)
			t.Field("replace").Zero(schema.Lost)
			t.Check(func(o object[compute.HttpHeaderOption]) { o.Require("headerName") })
		}),
		schema.For(func(t rules[compute.CustomErrorResponsePolicy]) {
			t.Field("errorResponseRules").Unordered()
			t.Field("errorService").Text(schema.Link).NeededIf(func(p *compute.CustomErrorResponsePolicy) bool { return len(p.ErrorResponseRules) > 0 })
			t.Check(checkErrorPolicy)
		}),
		schema.For(func(t rules[compute.CustomErrorResponsePolicyCustomErrorResponseRule]) {
			t.Field("matchResponseCodes").Key().Unordered()
			t.Field("path").Text(limited(1024))
			t.Field("overrideResponseCode").Range(0, 599).Filled(0) // So 0 takes the override away, and is never sent.
			t.Check(checkErrorRule)
		}),
	}
}

func redirectRules(t rules[compute.HttpRedirectAction]) {
	t.Shape(schema.Distinct)
	t.Field("hostRedirect").Text(upTo(255))
	t.Field("pathRedirect", "prefixRedirect").Text(upTo(1024))
	t.Field("redirectResponseCode").Default("MOVED_PERMANENTLY_DEFAULT")
	t.OneOf("pathRedirect", "prefixRedirect")
	t.Check(func(o object[compute.HttpRedirectAction]) {
		if !o.Has("hostRedirect", "pathRedirect", "prefixRedirect", "httpsRedirect", "stripQuery") {
			o.Warnf("", "changes no part of the URL, so it sends clients round in a loop")
		}
	})
}

func corsRules(t rules[compute.CorsPolicy]) {
	t.Field("allowOrigins", "allowOriginRegexes", "allowMethods", "allowHeaders", "exposeHeaders").Unordered()
	t.Field("maxAge").Zero(schema.LostMinor)
	t.Check(func(o object[compute.CorsPolicy]) {
		for _, expr := range o.Now().AllowOriginRegexes {
			if err := checkRegex(expr); err != nil && o.Changed("allowOriginRegexes") {
				o.Warnf("allowOriginRegexes", "has a pattern that %v", err)
			}
		}
	})
}
