package cloudproto_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/encoding/prototext"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/dynamicpb"
	_ "google.golang.org/protobuf/types/known/durationpb"
	_ "google.golang.org/protobuf/types/known/structpb"
	_ "google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

// These messages are shaped as those of computepb and containerpb are, which internal/bench tests.
var (
	compute = declare("google.cloud.compute.v1", map[string][]string{
		"Service": {
			"optional bool enable_c_d_n enableCDN", "optional string I_p_protocol IPProtocol", "optional int32 timeout_sec", "optional uint64 id",
			"optional Policy cdn_policy", "repeated Backend backends", "map string metadatas", "optional string fingerprint", "plain int32 plain",
		},
		"Policy":  {"optional int32 default_ttl", "optional int64 max_age", "repeated string headers"},
		"Backend": {"optional string group", "optional float capacity_scaler", "repeated string metrics", "optional Policy policy"},
		"Scalars": {
			"optional double double", "optional float float", "optional bytes bytes", "optional uint32 uint32", "optional sint64 sint64",
			"optional fixed64 fixed64", "repeated sfixed32 sfixed32", "optional .google.protobuf.Value value", "optional Scalars next",
		},
	})
	gke = declare("google.container.v1", map[string][]string{
		"Pool": {
			"plain string version", "plain Config config", "plain Management management", "plain Mode mode", "repeated string locations",
		},
		"Config": {
			"plain int32 disk_size_gb", "plain string machine_type", "plain int64 pids", "plain Mode mode", "map string labels", "repeated Taint taints",
			"plain .google.protobuf.BoolValue cpu_cfs_quota", "plain .google.protobuf.Duration max_run", "oneof int32 count", "oneof float share",
		},
		"Management":        {"plain bool auto_upgrade", "plain bool auto_repair"},
		"Taint":             {"plain string key", "plain string value"},
		"UpdatePoolRequest": {"plain string name", "plain Config config", "plain int64 disk_size_gb", "repeated string locations", "optional bool flex_start"},
		"SetSizeRequest":    {"plain string name", "plain int32 node_count"},
	})
)

// declare returns a maker of messages. A field is its label, type and name, and its JSON name if that is odd.
func declare(pkg string, messages map[string][]string) func(name string) proto.Message {
	file := fmt.Sprintf(`name: "%s.proto" package: "%[1]s" syntax: "proto3"
		dependency: ["google/protobuf/duration.proto", "google/protobuf/struct.proto", "google/protobuf/wrappers.proto"]
		enum_type {name: "Mode" value {name: "MODE_UNSPECIFIED" number: 0} value {name: "FAST" number: 1}}`, pkg)
	for name, fields := range messages {
		file += fmt.Sprintf("message_type {name: %q %s}", name, declareFields(fields))
	}
	d := new(descriptorpb.FileDescriptorProto)
	plantest.Must(0, prototext.Unmarshal([]byte(file), d))
	declared := plantest.Must(protodesc.NewFile(d, protoregistry.GlobalFiles)).Messages()
	return func(name string) proto.Message { return dynamicpb.NewMessage(declared.ByName(protoreflect.Name(name))) }
}

func declareFields(fields []string) (text string) {
	oneofs := 0
	for i, field := range fields {
		words := strings.Fields(field)
		label, kind, name := words[0], "type: TYPE_"+strings.ToUpper(words[1]), words[2]
		if words[1] != strings.ToLower(words[1]) {
			kind = fmt.Sprintf("type_name: %q", words[1])
		}
		switch label {
		case "optional":
			text += fmt.Sprintf(`oneof_decl {name: "_%s"}`, name)
			kind += fmt.Sprint(" proto3_optional: true oneof_index: ", oneofs)
			oneofs++
		case "oneof":
			if oneofs == 0 {
				text, oneofs = text+`oneof_decl {name: "choice"}`, 1
			}
			kind += " oneof_index: 0"
		case "repeated":
			kind += " label: LABEL_REPEATED"
		case "map":
			entry := strings.ToUpper(name[:1]) + name[1:] + "Entry"
			text += fmt.Sprintf("nested_type {name: %q options {map_entry: true} %s}", entry, declareFields([]string{"plain string key", "plain " + words[1] + " value"}))
			kind = fmt.Sprintf("label: LABEL_REPEATED type_name: %q", entry)
		}
		if len(words) > 3 {
			kind += fmt.Sprintf(" json_name: %q", words[3])
		}
		text += fmt.Sprintf("field {name: %q number: %d %s}", name, i+1, kind)
	}
	return text
}

// filled fills a message as Google's client would.
func filled(m proto.Message, doc string) proto.Message {
	return plantest.Must(m, protojson.Unmarshal([]byte(doc), m))
}

func wantInvalid(t *testing.T, err error, texts ...string) {
	t.Helper()
	if !errors.Is(err, gcpupdate.ErrInvalid) {
		t.Fatalf("got %v, want ErrInvalid with %q", err, texts)
	}
	for _, text := range texts {
		if !strings.Contains(err.Error(), text) {
			t.Errorf("the error lacks %q: %v", text, err)
		}
	}
}
