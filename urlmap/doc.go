// Package urlmap keeps an edit of a URL map from losing other people's rules.
// A change to one rule re-sends every matcher, so a tool that diffs route rules by
// position deletes live ones, and one that drops a priority of 0, a weight of 0
// or an empty prefix scrambles the rest.
//
// Here a route rule is identified by what it matches, and a [Spec] names only
// the hosts, matchers, rules and tests that you own:
//
//	plan, err := urlmap.Build(current, urlmap.Rules("main",
//		urlmap.When(urlmap.Prefix("/api")).Canary(api, apiNext, 5),
//	))
//
// [Build] gives each rule without a priority one at which it can match, runs the
// map's own tests against the result, and refuses a rule that could never match
// or would hide another. [Plan.Traffic] says which requests go elsewhere, and a
// [Router] resolves any request offline. A [Client] reads, plans and applies in
// one call. Global and regional maps are both covered.
package urlmap
