package cloudproto

import (
	"fmt"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/fieldpath"
)

// unknownMember holds, in base64, the fields that a message received over gRPC and has no names for.
// BuildJSON keeps the member in a block that it sends back whole, so the fields are not reset.
const unknownMember = "unknownProtobufFields"

const nullValue protoreflect.FullName = "google.protobuf.NullValue"

// hasOwnJSON reports whether a message is one whose JSON is not an object of its fields, such as a Duration.
func hasOwnJSON(m protoreflect.MessageDescriptor) bool {
	switch m.ParentFile().Path() {
	case "google/protobuf/any.proto", "google/protobuf/duration.proto", "google/protobuf/field_mask.proto",
		"google/protobuf/struct.proto", "google/protobuf/timestamp.proto", "google/protobuf/wrappers.proto":
		return true
	}
	return false
}

// isBlock reports whether a field holds one message whose JSON has its fields.
func isBlock(f protoreflect.FieldDescriptor) bool {
	return f.Message() != nil && f.Cardinality() != protoreflect.Repeated && !hasOwnJSON(f.Message())
}

// isPlainScalar reports whether a field is a scalar whose zero is the same as its absence.
func isPlainScalar(f protoreflect.FieldDescriptor) bool {
	return !f.HasPresence() && f.Cardinality() != protoreflect.Repeated
}

func jsonNames(m protoreflect.MessageDescriptor) []string {
	names := make([]string, m.Fields().Len())
	for i := range names {
		names[i] = m.Fields().Get(i).JSONName()
	}
	return names
}

func isNil(m proto.Message) bool { return m == nil || !m.ProtoReflect().IsValid() }

func invalid(format string, args ...any) error {
	return gcpupdate.Errors{{Kind: gcpupdate.ErrInvalid, Detail: fmt.Sprintf(format, args...)}}
}

// A trail knows where a walk is, and collects what went wrong on the way.
type trail struct {
	path     fieldpath.Path
	problems gcpupdate.Errors
}

func (t *trail) enterField(name string) { t.path = append(t.path, fieldpath.Step{Name: name}) }

func (t *trail) enterItem(label string) {
	t.path = append(t.path, fieldpath.Step{Name: label, IsItem: true})
}

func (t *trail) leave() { t.path = t.path[:len(t.path)-1] }

func (t *trail) failf(format string, args ...any) {
	t.problems = append(t.problems, &gcpupdate.FieldError{Kind: gcpupdate.ErrInvalid, Path: t.path.String(), Detail: fmt.Sprintf(format, args...)})
}
