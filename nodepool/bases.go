package nodepool

import "github.com/gcpupdate/gcpupdate/internal/report"

// bases says what each refusal of the checks follows from, for Validate and for Builder.Unknown.
var bases = report.Bases{
	"is out of range: it must be from 0": report.Certain,
	"contradict each other":              report.Certain,
	"would fight the autoscaler":         report.From("autoscaling.enabled"),
	"is above totalMaxNodeCount":         report.From(".", "totalMaxNodeCount"),
	"is above maxNodeCount":              report.From(".", "maxNodeCount"),
	"either it or totalMaxNodeCount":     report.From(".", "totalMaxNodeCount", "enabled"),
	"would both be 0":                    report.From(".", "maxUnavailable", "strategy"),
	"is at most 7 days":                  report.From("."),
	"must be above":                      report.From("imageGcHighThresholdPercent", "imageGcLowThresholdPercent"),
	"must be 0s, or above":               report.From("imageMaximumGcAge", "imageMinimumGcAge"),
	"since gpuDriverVersion is SPECIFIC": report.From(".", "gpuDriverVersion"),
	"which is the same setting":          report.FromState(),
	"cannot be cleared while the disk":   report.FromState(".", "/config.diskType", "/config.bootDisk.diskType"),
	"needs autoscaling":                  report.FromState(".", "autoscaling.enabled"),
	"GKE forces SHORT_LIVED":             report.FromState(".", "config.flexStart", "queuedProvisioning"),
	"belongs to GKE":                     report.FromState(),
	"is older than the pool's":           report.OfState,
	"which Builder.KeepNodes refuses":    report.OfState,
}
