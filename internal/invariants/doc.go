// Package invariants holds the property tests that run all three resources
// against gcptest, on states and Specs drawn from the schema.
//
// The tests are seeded and quick by default. For a long run:
//
//	go test ./internal/invariants -timeout 0 -v -rapid.checks 100000 -rapid.seed 0
package invariants
