package backendservice

import "github.com/gcpupdate/gcpupdate/internal/wire"

// Backends returns a Spec that changes these backends and nothing else.
func Backends(backends ...Backend) *Spec {
	return &Spec{Backends: append([]Backend{}, backends...)}
}

// Add returns a backend for an instance group or a network endpoint group (NEG).
// If the group is a backend already, it gets this capacity, and stays drained if it is.
func Add(group string, capacity Capacity) Backend {
	b := wire.Clone(capacity.backend)
	b.Group = &group
	return b
}

// Drain returns the change that stops new traffic to a backend.
func Drain(group string) Backend { return Backend{Group: &group, CapacityScaler: new(0.0)} }

// Restore returns the change that gives a drained backend its full capacity back.
// A group that is no backend yet is added, with a warning, if it suits the default balancing mode.
func Restore(group string) Backend { return Backend{Group: &group, CapacityScaler: new(1.0)} }

// Remove returns the change that removes a backend, if it is there.
func Remove(group string) Backend { return Backend{Group: &group, Remove: true} }

// A Capacity is a balancing mode with a target that suits it.
//
// The zero Capacity has neither. It is the one for a regional passthrough load
// balancer, and for a serverless, internet or Private Service Connect NEG.
type Capacity struct{ backend Backend }

// Utilization fills an instance group up to a fraction of its CPU, from 0 to 1.
func Utilization(fraction float64) Capacity {
	return Capacity{Backend{BalancingMode: BalancingModeUtilization, MaxUtilization: &fraction}}
}

// Rate allows so many requests a second for a whole zonal group.
func Rate(requests int64) Capacity {
	return Capacity{Backend{BalancingMode: BalancingModeRate, MaxRate: &requests}}
}

// RatePerInstance allows so many requests a second for each VM of an instance group.
func RatePerInstance(requests float64) Capacity {
	return Capacity{Backend{BalancingMode: BalancingModeRate, MaxRatePerInstance: &requests}}
}

// RatePerEndpoint allows so many requests a second for each endpoint of a NEG.
func RatePerEndpoint(requests float64) Capacity {
	return Capacity{Backend{BalancingMode: BalancingModeRate, MaxRatePerEndpoint: &requests}}
}

// Connections allows so many connections of a TCP or SSL proxy for a whole zonal group.
func Connections(n int64) Capacity {
	return Capacity{Backend{BalancingMode: BalancingModeConnection, MaxConnections: &n}}
}

// ConnectionsPerInstance allows so many connections of a TCP or SSL proxy for each VM of an instance group.
func ConnectionsPerInstance(n int64) Capacity {
	return Capacity{Backend{BalancingMode: BalancingModeConnection, MaxConnectionsPerInstance: &n}}
}

// ConnectionsPerEndpoint allows so many connections of a TCP or SSL proxy for each endpoint of a NEG.
func ConnectionsPerEndpoint(n int64) Capacity {
	return Capacity{Backend{BalancingMode: BalancingModeConnection, MaxConnectionsPerEndpoint: &n}}
}

// InFlight allows so many long requests at a time for a whole zonal group.
func InFlight(n int64) Capacity { return inFlight(Backend{MaxInFlightRequests: &n}) }

// InFlightPerInstance allows so many long requests at a time for each VM of an instance group.
func InFlightPerInstance(n int64) Capacity {
	return inFlight(Backend{MaxInFlightRequestsPerInstance: &n})
}

// InFlightPerEndpoint allows so many long requests at a time for each endpoint of a NEG.
func InFlightPerEndpoint(n int64) Capacity {
	return inFlight(Backend{MaxInFlightRequestsPerEndpoint: &n})
}

func inFlight(b Backend) Capacity {
	b.BalancingMode, b.TrafficDuration = BalancingModeInFlight, TrafficDurationLong
	return Capacity{b}
}

// Metric fills a group until a metric that it reports reaches a fraction, from 0
// to 1. For a second metric, append to the CustomMetrics of the backend.
func Metric(name string, fraction float64) Capacity {
	return Capacity{Backend{
		BalancingMode: BalancingModeCustomMetrics,
		CustomMetrics: []BackendCustomMetric{{Name: &name, MaxUtilization: &fraction, DryRun: new(false)}},
	}}
}
