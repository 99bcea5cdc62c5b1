// Package gcpupdate turns the state that you want and the state that is there
// into update requests that close the gap and change nothing else.
//
// Requests written by hand fail in the same few ways: a field is reset because
// it was left out, a zero never reaches the wire, a capacity field of the wrong
// balancing mode rides along, route rules are lost, or a diff never ends. The
// packages backendservice, urlmap, healthcheck and nodepool each have a Build
// function that prevents these, and a Client that sends the result. Package
// loadbalancer plans across them. This package holds the words that they share.
//
// Build follows these rules for every resource:
//
//  1. An absent field keeps its value. A value sets it, zero included. A null,
//     which in Go is a name in a Clear list, returns it to the server's default.
//  2. Maps merge by key and keyed lists by item. Other lists are replaced whole.
//  3. Nothing unmentioned is deleted, unless Prune names its list or map, or
//     Replace names what holds it.
//  4. With a [Record], what an earlier Spec changed and this one lacks is given back.
//  5. A route rule is identified by what it matches. Priority is its position.
//  6. Setting one side of an either/or drops the other, and an inherited value
//     that a change makes invalid is dropped too. The plan gives the reason.
//  7. What is equal in meaning is no change, so Build after an apply is empty.
//  8. What is sent back keeps its zeros. Where a zero was lost in decoding and
//     cannot be inferred, the error is [ErrAmbiguous].
//  9. A Compute Engine change is a minimal PATCH, with the fingerprint if there is one.
//  10. What is certain to fail is refused, all at once, as [Errors]. What is
//     likely to is a [Warning].
//  11. Secrets go on the wire and nowhere else.
package gcpupdate

//go:generate go run -tags bootstrap ./internal/gen
//go:generate go run ./internal/gen
