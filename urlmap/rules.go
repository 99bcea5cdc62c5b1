package urlmap

import (
	"math"
	"slices"
	"sync"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate/internal/engine"
	"github.com/gcpupdate/gcpupdate/internal/route"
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
			Forbid:     noBucketKey(byDefault, func(m *urlMap) string { return m.DefaultService }),
			Check:      checkMap,
		},
		rules[compute.HostRule]{
			Key:   []string{"hosts"},
			Texts: texts{"hosts": hostPattern},
			Kept:  []string{"pathMatcher"},
			Check: func(o object[compute.HostRule]) { o.Require("pathMatcher") },
		},
		rules[compute.PathMatcher]{
			Key:    []string{"name"},
			Texts:  texts{"defaultService": engine.Link},
			OneOf:  byDefault.oneOf(),
			Kept:   byDefault.kept(),
			Forbid: noBucketKey(byDefault, func(m *compute.PathMatcher) string { return m.DefaultService }),
			Check:  checkMatcher,
		},
		rules[compute.PathRule]{
			Key:    []string{"paths"},
			Texts:  texts{"paths": pathPattern, "service": engine.Link},
			OneOf:  byRule.oneOf(),
			Kept:   byRule.kept(),
			Forbid: noBucketKey(byRule, func(r *compute.PathRule) string { return r.Service }),
			Check:  func(o object[compute.PathRule]) { checkPlainDestination(o, byRule) },
		},
		rules[routeRule]{
			Key:      []string{"matchRules"},
			Position: "priority",
			Label:    route.RuleLabel,
			Arrange:  arrange,
			Texts:    texts{"service": engine.Link, "description": upTo(1024)},
			Required: always[routeRule]("priority"),
			OneOf:    byRule.oneOf(),
			Kept:     byRule.kept(),
			Forbid:   noBucketKey(byRule, func(r *routeRule) string { return r.Service }),
			Check:    checkRouteRule,
		},
		rules[compute.UrlMapTest]{
			Key:    []string{"host", "path", "headers"},
			Label:  route.TestLabel,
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
