// Package cloudproto carries resources and requests between gcpupdate and the protobuf
// clients of cloud.google.com/go, such as computepb and containerpb. It links neither.
//
// [Marshal] gives the JSON of a message, for BuildJSON or, with a mask, for ParseSpec.
// [Unmarshal] fills a message from one of a plan's Bodies, and fails where the message
// would say something else. Through protojson, {"backends":[]} silently becomes no change.
//
// Every error is a [gcpupdate.Errors] of the kind [gcpupdate.ErrInvalid].
package cloudproto
