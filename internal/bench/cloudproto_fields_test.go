package main

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/api/compute/v1"
	"google.golang.org/api/container/v1"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/gcpupdate/gcpupdate/cloudproto"
	"github.com/gcpupdate/gcpupdate/fieldmask"
)

type fieldPath []protoreflect.FieldDescriptor

// scalarsOf returns the path to each scalar that a message can hold, at any depth.
func scalarsOf(m protoreflect.MessageDescriptor, parent fieldPath) (paths []fieldPath) {
	for i := range m.Fields().Len() {
		switch f := m.Fields().Get(i); {
		case f.IsMap():
		case f.Message() != nil:
			paths = append(paths, scalarsOf(f.Message(), append(slices.Clip(parent), f))...)
		default:
			paths = append(paths, append(slices.Clip(parent), f))
		}
	}
	return paths
}

func (p fieldPath) last() protoreflect.FieldDescriptor { return p[len(p)-1] }

func (p fieldPath) String() string {
	var names []string
	for _, f := range p {
		names = append(names, f.JSONName())
	}
	return strings.Join(names, ".")
}

// set sets the scalar, in a new item of each list on the way.
func (p fieldPath) set(in proto.Message, v protoreflect.Value) proto.Message {
	m := in.ProtoReflect()
	for _, f := range p[:len(p)-1] {
		if f.IsList() {
			m = m.Mutable(f).List().AppendMutable().Message()
		} else {
			m = m.Mutable(f).Message()
		}
	}
	if p.last().IsList() {
		m.Mutable(p.last()).List().Append(v)
	} else {
		m.Set(p.last(), v)
	}
	return in
}

var samples = map[protoreflect.Kind]any{
	protoreflect.BoolKind: true, protoreflect.StringKind: "a",
	protoreflect.Int32Kind: int32(1), protoreflect.Int64Kind: int64(1), protoreflect.Uint32Kind: uint32(1), protoreflect.Uint64Kind: uint64(1),
	protoreflect.FloatKind: float32(0.1), protoreflect.DoubleKind: 0.1,
}

func sampleOf(f protoreflect.FieldDescriptor) protoreflect.Value {
	if f.Enum() != nil {
		return protoreflect.ValueOfEnum(f.Enum().Values().Get(f.Enum().Values().Len() - 1).Number())
	}
	return protoreflect.ValueOf(samples[f.Kind()])
}

func tree(data []byte) (v any) {
	must(0, json.Unmarshal(data, &v))
	return v
}

func TestEveryFieldIsSpelledAsInGooglesStruct(t *testing.T) {
	for _, test := range []struct {
		in     input
		google any
	}{
		{backends(1), new(compute.BackendService)}, {routeRules(1, 1), new(compute.UrlMap)},
		{healthCheck(), new(compute.HealthCheck)}, {nodePool(), new(container.NodePool)},
	} {
		blank := test.in.blank()
		for _, path := range scalarsOf(blank.ProtoReflect().Descriptor(), nil) {
			m, back := path.set(proto.Clone(blank), sampleOf(path.last())), proto.Clone(blank)
			data := must(cloudproto.Marshal(m, nil))
			if err := cloudproto.Unmarshal(data, back); err != nil || !proto.Equal(m, back) {
				t.Errorf("%s comes back as %v: %v", data, back, err)
			}
			if err := fieldmask.Unmarshal(data, test.google); err != nil {
				t.Errorf("%s: %v", data, err)
			}
			for _, other := range [][]byte{must(protojson.Marshal(m)), must(fieldmask.Marshal(test.google))} {
				if diff := cmp.Diff(tree(other), tree(data)); diff != "" {
					t.Errorf("%s: %s", path, diff)
				}
			}
		}
	}
}

// nest returns a document that has one value, at a dotted path, over another document.
func nest(doc object, path string, value any) object {
	name, rest, more := strings.Cut(path, ".")
	if more {
		within, ok := doc[name].(object)
		if !ok {
			within = object{}
		}
		value = nest(within, rest, value)
	}
	doc[name] = value
	return doc
}

// BuildJSON takes its state as exact, so each zero that containerpb drops must mean what its absence does.
func TestNoZeroThatContainerpbDropsIsMissed(t *testing.T) {
	in, checked := nodePool(), 0
	zeros := map[protoreflect.Kind]any{protoreflect.BoolKind: false, protoreflect.Int32Kind: 0, protoreflect.Int64Kind: "0"}
	for _, path := range scalarsOf(in.blank().ProtoReflect().Descriptor(), nil) {
		zero, hasZero := zeros[path.last().Kind()]
		inList, isWrapped := slices.ContainsFunc(path, protoreflect.FieldDescriptor.IsList), path.last().ParentFile().Package() == "google.protobuf"
		if !hasZero || inList || isWrapped || path.last().HasPresence() {
			continue
		}
		response, m := encode(nest(in.state(none), path.String(), zero)), in.blank()
		must(0, protojson.Unmarshal(response, m))
		doc := encode(nest(object{}, path.String(), zero))
		if p, err := in.plan(response, doc); err != nil || !p.Empty() {
			continue // No pool can hold this zero.
		}
		checked++
		if p, err := in.plan(must(cloudproto.Marshal(m, nil)), doc); err != nil || !p.Empty() {
			t.Errorf("%s is zero already, but the plan is %v, %v", path, p, err)
		}
	}
	if checked < 30 {
		t.Errorf("only %d zeros were checked", checked)
	}
}
