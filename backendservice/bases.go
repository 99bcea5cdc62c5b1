package backendservice

import "github.com/gcpupdate/gcpupdate/internal/report"

// bases says what each refusal of the checks follows from, for Validate and for Builder.Unknown.
var bases = report.Bases{
	"is not of the form name:value":         report.From("."),
	"has the header":                        report.From("."),
	"is longer than 256 characters":         report.From("."),
	"has the policy":                        report.From("."),
	"must be one of ":                       report.From("."),
	"has code":                              report.From("."),
	"above a maxTtl":                        report.From(".", "maxTtl", "cacheMode"),
	"links to a manager":                    report.From("."),
	"must be 0, or from 0.1 to 1":           report.From("."),
	"holds at most one health check":        report.From("."),
	"cannot mix instance groups":            report.From("backends.group"),
	"a global internet NEG takes no":        report.From(".", "backends.group"),
	"an INTERNAL service takes only":        report.From(".", "loadBalancingScheme"),
	"cannot stand beside enableCDN":         report.From(".", "enableCDN"),
	"needs sessionAffinity NONE":            report.From("subsetting.policy", "sessionAffinity"),
	"is required by sessionAffinity":        report.From(".", "sessionAffinity"),
	"cannot stand beside haPolicy":          report.From("?.", "?haPolicy"),
	"cannot stand beside backends":          report.From(".", "?backends.group", "?healthChecks"),
	"need a health check":                   report.FromState(".", "backends.group", "haPolicy"),
	"must be one of the backends":           report.FromState(".", "backends.group"),
	"every backend would be drained":        report.FromState(".", "loadBalancingScheme"),
	"services only":                         report.FromState("."),
	"cannot be added or removed":            report.OfState,
	"cannot change on a regional":           report.OfState,
	"a migration starts with":               report.FromState(".", "loadBalancingScheme"),
	"TEST_ALL_TRAFFIC":                      report.FromState("loadBalancingScheme", "externalManagedMigrationState"),
	"the current state has none":            report.FromState(),
	"which backend service":                 report.FromState(".", "loadBalancingScheme"),
	"does not suit this kind of group":      report.From(".", "group", "trafficDuration", "/protocol", "/loadBalancingScheme"),
	"none would be left":                    report.FromState("backends.group", "serviceBindings"),
	"so the server may refuse or ignore it": report.FromState(".", "loadBalancingScheme", "protocol", "sessionAffinity", "localityLbPolicy", "enableCDN", "network", "backends.group"),
}
