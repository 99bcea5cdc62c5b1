package healthcheck

import (
	"cmp"
	"slices"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate/internal/schema"
)

type (
	check         = compute.HealthCheck
	rules[T any]  = schema.Rules[check, T]
	object[T any] = schema.Object[check, T]
	editor[T any] = schema.Editor[check, T]
)

// defaultSeconds is the default of both the interval and the timeout.
const defaultSeconds = 5

var resourceSchema = schema.Declare[check, Spec](schema.MergePatch, func() []schema.Table {
	tables := []schema.Table{schema.For(checkRules)}
	for _, p := range protocols {
		tables = append(tables, p.table)
	}
	return tables
})

func checkRules(t rules[check]) {
	t.Field("creationTimestamp", "id", "kind", "region", "selfLink").Access(schema.OutputOnly)
	t.Field("name").Access(schema.CreateOnly)
	t.Field("checkIntervalSec", "timeoutSec").Default(defaultSeconds).Range(1, 300)
	t.Field("timeoutSec").Note("It is at most CheckIntervalSec.")
	t.Field("healthyThreshold", "unhealthyThreshold").Default(2).Range(1, 10)
	t.Field("sourceRegions").Unordered().Note("It is for Cloud DNS only, and takes exactly three regions.")
	t.Field("type").FilledIf(func(c, _ *check) bool { return protocolNamed(c.Type).isIn(c) }).
		Note("It follows the protocol's block, so a Spec can leave it out.")

	t.OneOf(blocks()...)
	for _, p := range protocols {
		forbidOtherPorts(t, p)
	}
	t.Complete(func(o editor[check]) {
		completeProtocol(o)
		keepNeededTiming(o)
	})
	t.Check(func(o object[check]) {
		checkProtocol(o)
		checkTimeout(o)
		checkSourceRegions(o)
	})
}

// keep takes back the clearing of those fields that Replace or LastApplied has cleared, rather than a null.
func keep[T any](o editor[T], since string, fields ...string) {
	for _, field := range fields {
		if o.Dropped(field) {
			o.Revert(field)
			o.Warnf(field, "stays, though the Spec lacks it, since %s", since)
		}
	}
}

func intervalOf(c *check) int64 { return cmp.Or(c.CheckIntervalSec, defaultSeconds) }

func timeoutOf(c *check) int64 { return cmp.Or(c.TimeoutSec, defaultSeconds) }

func keepNeededTiming(o editor[check]) {
	if len(o.Now().SourceRegions) > 0 {
		keep(o, "its default is too short for sourceRegions", "checkIntervalSec")
	}
	if timeoutOf(o.Now()) > intervalOf(o.Now()) {
		keep(o, "its default would put the timeout above the interval", "checkIntervalSec", "timeoutSec")
	}
}

func checkTimeout(o object[check]) {
	timing := []string{"timeoutSec", "checkIntervalSec"}
	if !o.Changed(timing...) || slices.ContainsFunc(timing, o.Failed) {
		return
	}
	if timeout, interval := timeoutOf(o.Now()), intervalOf(o.Now()); timeout > interval {
		o.Refusef("timeoutSec", "would be %d, above a checkIntervalSec of %d: set both", timeout, interval)
	}
}
