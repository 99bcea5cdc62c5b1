// Package route knows which requests the rules of a URL map match.
//
// A [Router] resolves one request, and [Compare] samples what two maps do
// differently. A [Match] is one matchRule as a set of requests, which may cover
// or overlap another, and an [Index] finds those among many. Where a comparison
// cannot be decided, no cover is claimed and an overlap is assumed.
package route

import "google.golang.org/api/compute/v1"

type (
	routeRule  = compute.HttpRouteRule
	routeMatch = compute.HttpRouteRuleMatch
)
