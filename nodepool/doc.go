// Package nodepool keeps an update of a GKE node pool from undoing itself: the
// maxSurge that becomes 0 when only maxUnavailable is sent, the batchNodeCount
// of 0 that never reaches the wire, the echoed version that recreates every node.
//
// Say what you want in a [Spec], and [Build] returns the calls that GKE needs,
// each with whole blocks, in an order that adds capacity before it takes any away:
//
//	plan, err := nodepool.Build(current, &nodepool.Spec{
//		UpgradeSettings: nodepool.Surge(3, 0),
//		Config:          &nodepool.Config{MachineType: new("n4-standard-8")},
//	})
//
// Each request says what it does to nodes, and [Builder.KeepNodes] refuses a plan
// that would recreate them. A [Client] reads, plans and applies in one call, or
// starts one step and hands its operation back.
package nodepool
