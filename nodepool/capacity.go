package nodepool

import (
	"cmp"
	"slices"
)

// A trend is what a request does to the pool's capacity. Requests go in the
// order of their trends, so that capacity rises and then falls, and is never
// below both ends. That holds whichever way a single unsure request turns out.
type trend int

const (
	steady trend = iota // It may go anywhere.
	first
	gains
	mostlyGains
	unsure
	mostlyLoses
	loses
	last
)

// trendOf takes the signs of the changes of two measures, of which the first matters more.
func trendOf(major, minor int) trend {
	switch {
	case major > 0 && minor < 0:
		return mostlyGains
	case major < 0 && minor > 0:
		return mostlyLoses
	case major+minor > 0:
		return gains
	case major+minor < 0:
		return loses
	}
	return steady
}

func (u update) machineTrend() trend {
	was, now := machineOf(u.before), machineOf(u.after)
	if sameMachine(u.before, u.after) {
		return steady
	}
	cpus, memory := cmp.Compare(now.cpus, was.cpus), cmp.Compare(now.memoryGB, was.memoryGB)
	if !was.isKnown() || !now.isKnown() || cpus*memory < 0 {
		return unsure
	}
	return trendOf(cpus, memory)
}

func (u update) autoscalingTrend() trend {
	switch {
	case !autoscales(u.after):
		return loses // The nodes stay, but no more can come.
	case !autoscales(u.before):
		return unsure // The autoscaler may add nodes or take them away.
	}
	zones := int64(max(1, len(u.allZones())))
	limits := func(a *autoscaling) (least, most int64) {
		return a.TotalMinNodeCount + zones*a.MinNodeCount, a.TotalMaxNodeCount + zones*a.MaxNodeCount
	}
	oldLeast, oldMost := limits(u.before.Autoscaling)
	least, most := limits(u.after.Autoscaling)
	return cmp.Or(trendOf(cmp.Compare(most, oldMost), cmp.Compare(least, oldLeast)), gains)
}

// zoneTrends returns the trends of adding zones and of dropping them. A switch between
// limits for each zone and total limits is judged on all zones, so it must come between the two.
func (u update) zoneTrends() (add, drop trend) {
	if hasTotalLimits(u.before) != hasTotalLimits(u.after) {
		return first, last
	}
	return gains, loses
}

func (r *resize) trend() trend {
	var grows, shrinks bool
	for _, size := range r.from {
		grows, shrinks = grows || size < r.to, shrinks || size > r.to
	}
	switch {
	case grows == shrinks:
		return unsure
	case grows:
		return gains
	}
	return loses
}

// allZones returns the zones that the pool has before or after.
func (u update) allZones() []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(u.before.Locations, u.after.Locations))))
}
