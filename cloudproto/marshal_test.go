package cloudproto_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/testing/protocmp"
	"google.golang.org/protobuf/types/known/apipb"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/fieldmaskpb"

	"github.com/gcpupdate/gcpupdate/cloudproto"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

func maskOf(paths string) *fieldmaskpb.FieldMask {
	return &fieldmaskpb.FieldMask{Paths: strings.Fields(paths)}
}

func TestMarshalGivesTheResponseBack(t *testing.T) {
	for _, test := range []struct {
		m   proto.Message
		doc string
	}{
		{compute("Service"), `{}`},
		{compute("Service"), `{"enableCDN":false,"IPProtocol":"TCP","timeoutSec":0,"id":"18446744073709551615","cdnPolicy":{}}`},
		{compute("Service"), `{"backends":[{"group":"<a>","capacityScaler":0},{"capacityScaler":0.1}],"metadatas":{"a":"","b":"é"}}`},
		{compute("Scalars"), `{"double":0.1,"float":"NaN","bytes":"/+8=","uint32":4294967295,"sint64":"-9007199254740993","fixed64":"1","sfixed32":[-1,0],"value":null}`},
		{compute("Scalars"), `{"double":"-Infinity","float":1e-7,"value":{"a":[]}}`},
		{gke("Pool"), `{"config":{"pids":"4096","mode":"FAST","cpuCfsQuota":false,"maxRun":"1.500s","count":0},"management":{}}`},
		{new(apipb.Api), `{"name":"a","methods":[{"requestStreaming":true}],"syntax":"SYNTAX_PROTO3"}`},
		{new(durationpb.Duration), `"0s"`},
	} {
		got := plantest.Must(cloudproto.Marshal(filled(test.m, test.doc), nil))
		if diff := cmp.Diff(test.doc, string(got)); diff != "" {
			t.Error(diff)
		}
		back := test.m.ProtoReflect().New().Interface()
		if err := cloudproto.Unmarshal(got, back); err != nil || !proto.Equal(test.m, back) {
			t.Errorf("%s comes back as %v, %v", got, back, err)
		}
	}
}

func TestMarshalWithAMask(t *testing.T) {
	const service = `{"enableCDN":false,"timeoutSec":30,"cdnPolicy":{"defaultTtl":0,"maxAge":"5"},"metadatas":{"a":"1","b.c":"","d_e":"3"}}`
	for _, test := range []struct {
		name            string
		m               proto.Message
		doc, mask, want string
	}{
		{"no paths", compute("Service"), service, "", `{}`},
		{"every spelling", compute("Service"), service, "enableCDN enable_c_d_n enable_cdn ip_protocol", `{"IPProtocol":null,"enableCDN":false}`},
		{"unset", compute("Service"), `{}`, "timeoutSec cdn_policy backends metadatas", `{"backends":[],"cdnPolicy":null,"metadatas":{},"timeoutSec":null}`},
		{"within what is unset", compute("Service"), `{}`, "cdnPolicy.default_ttl cdnPolicy.headers", `{"cdnPolicy":{"defaultTtl":null,"headers":[]}}`},
		{"a member", compute("Service"), service, "cdnPolicy.defaultTtl", `{"cdnPolicy":{"defaultTtl":0}}`},
		{"a block, then its member", compute("Service"), service, "cdnPolicy cdnPolicy.headers", `{"cdnPolicy":{"defaultTtl":0,"maxAge":"5"}}`},
		{"a member, then its block", compute("Service"), service, "cdnPolicy.headers cdnPolicy", `{"cdnPolicy":{"defaultTtl":0,"maxAge":"5"}}`},
		{"keys", compute("Service"), service, "metadatas.`b.c` metadatas.d_e metadatas.gone", `{"metadatas":{"b.c":"","d_e":"3","gone":null}}`},
		{"plain zeros", gke("Pool"), `{}`, "management.autoRepair config.pids", `{"config":{"pids":"0"},"management":{"autoRepair":false}}`},
		{"a plain text and enum", gke("Pool"), `{}`, "version mode", `{"mode":null,"version":null}`},
		{"a wrapper, a duration and a choice", gke("Pool"), `{"config":{"cpuCfsQuota":false,"count":0}}`,
			"config.cpuCfsQuota config.maxRun config.count config.share", `{"config":{"count":0,"cpuCfsQuota":false,"maxRun":null,"share":null}}`},
		{"a block's flags", gke("Pool"), `{"management":{"autoRepair":true}}`, "management", `{"management":{"autoUpgrade":false,"autoRepair":true}}`},
		{"a block's texts and an item's", gke("Pool"), `{"config":{"taints":[{"key":"k"}]}}`, "config", `{"config":{"pids":"0","taints":[{"key":"k","value":""}]}}`},
	} {
		t.Run(test.name, func(t *testing.T) {
			got := plantest.Must(cloudproto.Marshal(filled(test.m, test.doc), maskOf(test.mask)))
			if diff := cmp.Diff(test.want, string(got)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestWhatIsNewerThanTheMessageSurvives(t *testing.T) {
	// The config has a mode of 7, and a field 99.
	pool := gke("Pool")
	plantest.Must(0, proto.Unmarshal([]byte{2<<3 | 2, 5, 4 << 3, 7, 0x98, 0x06, 1}, pool))
	state := plantest.Must(cloudproto.Marshal(pool, nil))
	if diff := cmp.Diff(`{"config":{"mode":"7","unknownProtobufFields":"mAYB"}}`, string(state)); diff != "" {
		t.Error(diff)
	}
	back := gke("Pool")
	plantest.Must(0, cloudproto.Unmarshal(state, back))
	if diff := cmp.Diff(pool, back, protocmp.Transform()); diff != "" {
		t.Error(diff)
	}
	spec := plantest.Must(cloudproto.Marshal(pool, maskOf("config")))
	if diff := cmp.Diff(`{"config":{"pids":"0","mode":"7"}}`, string(spec)); diff != "" {
		t.Error(diff)
	}
}

func TestMarshalRefuses(t *testing.T) {
	cycle := compute("Scalars").ProtoReflect()
	next := cycle.Descriptor().Fields().ByName("next")
	cycle.Set(next, cycle.NewField(next))
	inner := cycle.Get(next)
	inner.Message().Set(next, inner)
	for _, test := range []struct {
		m    proto.Message
		mask *fieldmaskpb.FieldMask
		want string
	}{
		{nil, nil, "the message is nil"},
		{(*apipb.Api)(nil), nil, "the message is nil"},
		{&apipb.Api{Methods: []*apipb.Method{{}, nil}}, nil, "methods[1]: is nil"},
		{&apipb.Api{Name: "\xff"}, nil, "name: has no JSON"},
		{&durationpb.Duration{Seconds: 1, Nanos: -1}, nil, "has no JSON"},
		{cycle.Interface(), nil, "exceeded max depth"},
		{compute("Service"), maskOf("timeoutSecs"), `"timeoutSec"`},
		{compute("Service"), maskOf("cdnPolicy."), `Policy has no field ""`},
		{compute("Service"), maskOf("backends.group"), "only name backends whole"},
		{compute("Service"), maskOf("metadatas.a.b"), "backticks"},
		{gke("Pool"), maskOf("config.maxRun.seconds"), "only name maxRun whole"},
	} {
		_, err := cloudproto.Marshal(test.m, test.mask)
		wantInvalid(t, err, test.want)
	}
}
