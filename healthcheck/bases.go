package healthcheck

import "github.com/gcpupdate/gcpupdate/internal/report"

// bases says what each refusal of the checks follows from, for Validate and for Builder.Unknown.
var bases = report.Bases{
	"above a checkIntervalSec":             report.From(".", "checkIntervalSec"),
	"takes exactly 3 different regions":    report.From("."),
	"needs 30 or more":                     report.From(".", "sourceRegions"),
	"is HTTP, HTTPS or TCP":                report.From("sourceRegions"),
	"cannot be PROXY_V1":                   report.From(".", "sourceRegions"),
	"cannot stand beside sourceRegions":    report.From(".", "sourceRegions"),
	"is for global checks only":            report.OfState,
	"a type and its block change together": report.From("type", "?."),
	"cannot be 0: give a number":           report.From(".", "portSpecification"),
	"cannot be USE_NAMED_PORT":             report.From("."),
}
