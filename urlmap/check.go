package urlmap

import (
	"regexp"
	"slices"
	"strings"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/route"
	"github.com/gcpupdate/gcpupdate/internal/text"
)

// warnAbove warns of a limit that the change has passed. The limits differ between load balancers, which the map does not show.
func warnAbove[T any](o object[T], field, what string, limit int, count func(*T) int) {
	if now := count(o.Now()); now > limit && now > count(o.Was()) {
		o.Warnf(field, "has %d %s, above the limit of %d that most load balancers have", now, what, limit)
	}
}

// warnIfRegional warns of the fields that only a global load balancer has.
func warnIfRegional[T any](o object[T], fields ...string) {
	for _, field := range fields {
		if !o.Changed(field) || !o.Has(field) {
			continue
		}
		if scope, _ := link.Collection(o.Root().SelfLink); scope == "regions" {
			o.Warnf(field, "is for global external load balancers only, and this map is regional")
		}
	}
}

func checkMap(o object[urlMap]) {
	checkPlainDestination(o, byDefault)
	const errorPolicy = "defaultCustomErrorResponsePolicy"
	if o.Changed(errorPolicy) && o.Has(errorPolicy+".errorResponseRules") && !o.Has(errorPolicy+".errorService") {
		o.Refusef(errorPolicy+".errorService", "is required where the map's own policy has rules")
	}
	if o.Changed("hostRules", "pathMatchers") {
		checkReferences(o)
	}
	warnAbove(o, "hostRules", "rules", 1000, func(m *urlMap) int { return len(m.HostRules) })
	warnAbove(o, "pathMatchers", "matchers", 1000, func(m *urlMap) int { return len(m.PathMatchers) })
	warnAbove(o, "tests", "tests", 100, func(m *urlMap) int { return len(m.Tests) })
	warnAbove(o, "hostRules", "hosts in one rule", 1000, func(m *urlMap) (most int) {
		for _, rule := range m.HostRules {
			most = max(most, len(rule.Hosts))
		}
		return most
	})
}

// checkReferences ties host rules to matchers, and reports only what the change brings about.
func checkReferences(o object[urlMap]) {
	type use struct{ defined, used bool }
	uses := func(m *urlMap) map[string]use {
		found := make(map[string]use, len(m.PathMatchers))
		for _, matcher := range m.PathMatchers {
			found[matcher.Name] = use{defined: true}
		}
		for _, rule := range m.HostRules {
			found[rule.PathMatcher] = use{found[rule.PathMatcher].defined, true}
		}
		return found
	}
	was, now := uses(o.Was()), uses(o.Now())
	var names []string
	for _, matcher := range o.Now().PathMatchers {
		if names = append(names, matcher.Name); !now[matcher.Name].used && was[matcher.Name] != now[matcher.Name] {
			o.Item("pathMatchers", matcher.Name).Warnf("", "no host rule leads to it, so it gets no requests")
		}
	}
	suggestions := 10 // Each reads every name.
	for _, rule := range o.Now().HostRules {
		name := rule.PathMatcher
		if name == "" || now[name].defined || was[name] == now[name] || len(rule.Hosts) == 0 {
			continue
		}
		hint := ": remove the host too, or lead it to another matcher"
		if suggestions--; !was[name].defined && suggestions >= 0 {
			hint = text.Suggest(name, names)
		}
		o.Item("hostRules", rule.Hosts[0]).Refusef("pathMatcher", "the map would have no matcher %q%s", name, hint)
	}
}

func checkMatcher(o object[compute.PathMatcher]) {
	checkPlainDestination(o, byDefault)
	if !o.Changed("pathRules", "routeRules") {
		return
	}
	if o.Has("pathRules") && o.Has("routeRules") {
		o.Refusef("pathRules", "cannot stand beside routeRules, and neither displaces the other: set one of them to null")
	}
	perMatch := func(count func(*routeMatch) int) func(*compute.PathMatcher) int {
		return func(m *compute.PathMatcher) (sum int) {
			for _, rule := range m.RouteRules {
				for _, match := range rule.MatchRules {
					sum += count(match)
				}
			}
			return sum
		}
	}
	warnAbove(o, "routeRules", "predicates", 1000, perMatch(func(m *routeMatch) int { return 1 + len(m.HeaderMatches) + len(m.QueryParameterMatches) }))
	warnAbove(o, "routeRules", "templates", 100, perMatch(func(m *routeMatch) int { return min(len(m.PathTemplateMatch), 1) }))
	warnAbove(o, "routeRules", "regular expressions", 5, perMatch(func(m *routeMatch) int { return len(regexesOf(m)) }))
	warnAbove(o, "routeRules", "regular expressions that are over 250 characters long", 0, perMatch(func(m *routeMatch) int {
		return len(slices.DeleteFunc(regexesOf(m), func(expr string) bool { return len(expr) <= 250 }))
	}))
	warnAbove(o, "pathRules", "paths", 1000, func(m *compute.PathMatcher) (sum int) {
		for _, rule := range m.PathRules {
			sum += len(rule.Paths)
		}
		return sum
	})
}

func regexesOf(m *routeMatch) (exprs []string) {
	add := func(expr string) {
		if expr != "" {
			exprs = append(exprs, expr)
		}
	}
	add(m.RegexMatch)
	for _, h := range m.HeaderMatches {
		add(h.RegexMatch)
	}
	for _, q := range m.QueryParameterMatches {
		add(q.RegexMatch)
	}
	return exprs
}

// checkPlainDestination checks where requests go, in all but a route rule.
func checkPlainDestination[T any](o object[T], d destination) {
	o.Require(d.choices()...)
	if !o.Changed(d.action) {
		return
	}
	for _, rewrite := range []string{".urlRewrite.regexRewrite", ".urlRewrite.pathTemplateRewrite"} {
		if path := d.action + rewrite; o.Changed(path) && o.Has(path) {
			o.Refusef(path, "is for route rules only")
		}
	}
}

var ruleChoices = byRule.choices()

func checkRouteRule(o object[routeRule]) {
	o.Require(ruleChoices...)
	rule := o.Now()
	if rule.RouteAction == nil || rule.RouteAction.UrlRewrite == nil || rule.RouteAction.UrlRewrite.PathTemplateRewrite == "" {
		return
	}
	const path = "routeAction.urlRewrite.pathTemplateRewrite"
	for i := 0; o.Changed(path) && i < len(rule.MatchRules); i++ {
		t, err := route.ParseTemplate(rule.MatchRules[i].PathTemplateMatch)
		if err != nil {
			o.Refusef(path, "needs a pathTemplateMatch in each of the rule's matchRules")
			return
		}
		if len(t.Variables) == 0 {
			o.Warnf(path, "may be refused, since the template %q has no variable", rule.MatchRules[i].PathTemplateMatch)
		}
		for _, variable := range t.Undefined(rule.RouteAction.UrlRewrite.PathTemplateRewrite) {
			o.Refusef(path, "uses %q, which the template %q does not define", variable, rule.MatchRules[i].PathTemplateMatch)
		}
	}
}

func checkAction(o object[compute.HttpRouteAction]) {
	warnIfRegional(o, "cachePolicy", "dynamicCompressionPolicy", "imageOptimizationPolicy")
	checkSplit(o)
}

var retryConditions = []string{
	"5xx", "gateway-error", "connect-failure", "retriable-4xx", "refused-stream",
	"cancelled", "deadline-exceeded", "internal", "resource-exhausted", "unavailable",
}

func checkRetries(o object[compute.HttpRetryPolicy]) {
	if t := o.Now().PerTryTimeout; t != nil && t.Seconds == 0 && t.Nanos == 0 && o.Changed("perTryTimeout") {
		o.Warnf("perTryTimeout", "is zero, which may be refused: set it to null to use the route's timeout")
	}
	for _, condition := range o.Now().RetryConditions {
		if !slices.Contains(retryConditions, condition) && o.Changed("retryConditions") {
			o.Warnf("retryConditions", "has %q, which is no documented condition%s", condition, text.Suggest(condition, retryConditions))
		}
	}
}

func checkSplit(o object[compute.HttpRouteAction]) {
	const field = "weightedBackendServices"
	split := o.Now().WeightedBackendServices
	if !o.Changed(field) || len(split) == 0 {
		return
	}
	if !slices.ContainsFunc(split, func(w *compute.WeightedBackendService) bool { return w.Weight > 0 }) {
		o.Refusef(field, "needs a weight above 0")
	}
	warnAbove(o, field, "backends", 10, func(a *compute.HttpRouteAction) int { return len(a.WeightedBackendServices) })
	seen := map[string]bool{}
	for _, w := range split {
		if name := o.Base().Short(w.BackendService); seen[name] {
			o.Warnf(field, "has %q twice", name)
		} else {
			seen[name] = true
		}
	}
}

func checkErrorPolicy(o object[compute.CustomErrorResponsePolicy]) {
	p := o.Now()
	warnIfRegional(o, "errorService", "errorResponseRules")
	if o.Changed("errorService") && p.ErrorService != "" && !isBucket(p.ErrorService) {
		o.Refusef("errorService", "must be a backend bucket")
	}
	seen := map[string]bool{}
	for i := 0; o.Changed("errorResponseRules") && i < len(p.ErrorResponseRules); i++ {
		for _, code := range p.ErrorResponseRules[i].MatchResponseCodes {
			if seen[code] {
				o.Refusef("errorResponseRules", "has %q in the matchResponseCodes of two rules", code)
			}
			seen[code] = true
		}
	}
}

var errorCodeForm = regexp.MustCompile(`(?i)^[45]([0-9][0-9]|xx)$`)

func checkErrorRule(o object[compute.CustomErrorResponsePolicyCustomErrorResponseRule]) {
	rule := o.Now()
	if code := rule.OverrideResponseCode; code > 0 && code < 100 {
		o.Refusef("overrideResponseCode", "%d is no HTTP status", code)
	}
	for _, code := range rule.MatchResponseCodes {
		if o.IsNew() && !errorCodeForm.MatchString(code) {
			o.Refusef("matchResponseCodes", "has %q: write 4xx, 5xx, or a status from 400 to 599", code)
		}
	}
	isFile := strings.HasPrefix(rule.Path, "/") && !strings.HasSuffix(rule.Path, "/")
	if rule.Path != "" && !isFile && o.Changed("path") {
		o.Refusef("path", `must start with "/", and not end with one`)
	}
}

func checkTest(o object[compute.UrlMapTest]) {
	for _, h := range o.Now().Headers {
		if o.IsNew() && strings.EqualFold(h.Name, "host") && !strings.EqualFold(h.Value, o.Now().Host) {
			o.Refusef("headers", "its host header must equal host")
		}
	}
}
