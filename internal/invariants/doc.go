// Package invariants holds the property tests. They draw states and Specs for every
// resource, apply the plans to gcptest, and let a second writer in between.
//
//   - The result is that of a naive merge on JSON: what the Spec asks for holds, and all else stays, in its order.
//   - The plan predicts the result and lists each change, and the next plan is empty.
//   - A Spec is refused if and only if it is flawed, or leads to a state that breaks a documented constraint.
//   - Lost zeros and the order of a set make no difference to the plan.
//   - BuildJSON gives the bodies that Build does, and keeps the members that Google's structs lack.
//   - Build shares no memory, no secret is shown, and a Spec survives its JSON.
//   - A plan followed by its undo restores the state, apart from what the warnings name, however far the plan got.
//   - Of several owners with Records, none removes an item that another made, none flaps, and
//     those that touched different things leave the resource as it began.
//   - Observe equals the Spec exactly when its plan is empty, and the plan for what it gives is empty.
//   - Validate refuses no Spec that some state accepts. Unknown values add no error, and no removal.
//   - The read-only match says Same exactly when the other passes would change and report nothing.
//
// The tests are seeded and quick by default. For a long run:
//
//	go test ./internal/invariants -timeout 0 -v -rapid.checks 100000 -rapid.seed 0
package invariants
