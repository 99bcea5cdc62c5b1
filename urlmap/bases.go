package urlmap

import "github.com/gcpupdate/gcpupdate/internal/report"

// bases says what each refusal of the checks follows from, for Validate and for Builder.Unknown.
var bases = report.Bases{
	"cannot stand beside before":       report.Certain,
	"leads in a circle":                report.Certain,
	"is also the priority of":          report.From("."),
	"cannot stand beside routeRules":   report.From("pathRules.paths", "routeRules.matchRules"),
	"is for route rules only":          report.From("?."),
	"needs a pathTemplateMatch":        report.From(".", "matchRules"),
	"does not define":                  report.From(".", "matchRules"),
	"needs a weight above 0":           report.From("weightedBackendServices.weight"),
	"must be a backend bucket":         report.From("."),
	"in the matchResponseCodes of two": report.From("errorResponseRules.matchResponseCodes"),
	"its host header must equal":       report.From(".", "host"),
	"must be one of ":                  report.From("."),
	"has code":                         report.From("."),
	"above a maxTtl":                   report.From(".", "maxTtl", "cacheMode"),
	"is at most":                       report.From("."),
	"the map's own policy has rules":   report.From(".", "defaultCustomErrorResponsePolicy.errorResponseRules"),
	"the map would have no matcher":    report.FromState(".", "pathMatchers.name"),
	"no host rule leads to it":         report.FromState("hostRules.pathMatcher"),
	"the current state has none":       report.FromState(),
	"would fail, so":                   ofRouting,
	"may fail:":                        ofRouting,
}

var ofRouting = report.FromState("tests", "hostRules", "pathMatchers", "defaultService", "defaultRouteAction", "defaultUrlRedirect")
