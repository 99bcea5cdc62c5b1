// Package fieldmask keeps a zero from vanishing on its way to or from Google.
//
// The structs of google.golang.org/api decode 0 and absent alike, and leave 0
// out when they encode. So a plain Get, edit and Update turns a drained
// backend's capacityScaler from 0 back into 1. [Unmarshal] remembers the zeros
// that were there, and [Patch] builds the merge patch of an edited copy. [Select]
// builds a body that sends exactly the fields of a mask, and [Diff] and [Of]
// find such masks. [Marshal] encodes any of them.
//
// The package works for any struct of google.golang.org/api, of any service.
//
// The paths of a mask are in snake_case, as protobuf requires, and [String]
// gives the camelCase form that URLs take. A path that you write may use
// either. It names a list whole, and may end in a map's key, written in
// backticks: "config.labels.`cost_centre`".
package fieldmask
