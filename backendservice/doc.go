// Package backendservice keeps an update of a backend service from resetting
// what it left out: the session affinity that a PUT forgets, the drained backend
// whose capacityScaler of 0 comes back as 1, the maxUtilization that rides along
// under RATE.
//
// Say what you want in a [Spec], and [Build] returns a minimal PATCH with the
// fingerprint, and the calls that set security policies, in an order that puts
// protection on before it takes any off:
//
//	plan, err := backendservice.Build(current, backendservice.Backends(
//		backendservice.Add(green, backendservice.RatePerEndpoint(100)),
//		backendservice.Drain(blue),
//	))
//
// A [Client] reads, plans and applies in one call. Backends merge by group. A
// switch of balancing mode drops what the new mode forbids, keeps a target that
// it allows, and fails if it needs one that is missing. Global and regional
// services are both covered.
package backendservice
