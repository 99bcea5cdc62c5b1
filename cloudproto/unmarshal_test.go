package cloudproto_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/testing/protocmp"
	"google.golang.org/protobuf/types/known/apipb"

	"github.com/gcpupdate/gcpupdate/cloudproto"
)

func TestUnmarshalWhereTheMessageSaysTheSame(t *testing.T) {
	for _, test := range []struct {
		name string
		m    proto.Message
		body string
	}{
		{"zeros that it can hold", compute("Service"), `{"enableCDN":false,"timeoutSec":0,"fingerprint":"","cdnPolicy":{}}`},
		{"numbers with and without quotes", compute("Service"), `{"timeoutSec":"5","id":18446744073709551615}`},
		{"empty lists within an item", compute("Service"), `{"backends":[{"metrics":[],"policy":{"headers":[]}}]}`},
		{"a block of GKE", gke("UpdatePoolRequest"), `{"name":"n","config":{"pids":"0","machineType":"","mode":"MODE_UNSPECIFIED","labels":{},"taints":[]}}`},
		{"an update's own zero that it can hold", gke("UpdatePoolRequest"), `{"flexStart":false}`},
		{"a size of zero", gke("SetSizeRequest"), `{"name":"n","nodeCount":0}`},
		{"what it held before goes", filled(compute("Service"), `{"timeoutSec":1,"backends":[{}]}`), ` {"backends": [{"group": "a"}]} `},
	} {
		t.Run(test.name, func(t *testing.T) {
			if err := cloudproto.Unmarshal([]byte(test.body), test.m); err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(filled(test.m.ProtoReflect().New().Interface(), test.body), test.m, protocmp.Transform()); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestUnmarshalRefuses(t *testing.T) {
	const wayOut = "send the body as it is"
	for _, test := range []struct {
		m    proto.Message
		body string
		want []string
	}{
		{compute("Service"), `{"backends":[]}`, []string{"backends: is an empty list", wayOut}},
		{compute("Service"), `{"cdnPolicy":{"headers":[]}}`, []string{"cdnPolicy.headers: is an empty list"}},
		{compute("Service"), `{"metadatas":{}}`, []string{"metadatas: is an empty map"}},
		{compute("Service"), `{"plain":0}`, []string{"plain: is zero", wayOut}},
		{compute("Service"), `{"cdnPolicy":null,"backends":null,"timeoutSec":null}`, []string{"cdnPolicy: is null", "backends: is null", "timeoutSec: is null", wayOut}},
		{compute("Service"), `{"metadatas":{"a":"1","b":null}}`, []string{"metadatas[b]: is null"}},
		{compute("Service"), `{"backends":[null,{"newer":{"a":1}}]}`, []string{"backends[0]: is null", "backends[1].newer: is no field", "upgrade"}},
		{gke("UpdatePoolRequest"), `{"locations":[],"diskSizeGb":"0"}`, []string{"locations: is an empty list", "diskSizeGb: is zero"}},
		{gke("UpdatePoolRequest"), `{"config":{"mode":"NEWER"}}`, []string{`config.mode: is "NEWER"`, "upgrade"}},
		{gke("Config"), `{"count":1,"share":0.5}`, []string{"share: cannot stand beside count"}},
		{gke("Config"), `{"maxRun":"secret","pids":"secret","machineType":1,"taints":{},"labels":[]}`,
			[]string{"maxRun: is no Duration", "pids: is no int64", "machineType: is no string", "taints: must be a list", "labels: must be an object"}},
		{gke("Config"), `{"unknownProtobufFields":"/w=="}`, []string{"is not as Marshal wrote it"}},
		{compute("Service"), `{"timeoutSec":2147483648,"id":-1,"enableCDN":"true","fingerprint":["secret"]}`,
			[]string{"timeoutSec: is no int32", "id: is no uint64", "enableCDN: is no bool", "fingerprint: is no string"}},
		{compute("Scalars"), `{"float":1e39}`, []string{"float: is no float"}},
		{&apipb.Api{Name: "kept"}, `{"version":"1","methods":[]}`, []string{"methods: is an empty list"}},
		{compute("Service"), ``, []string{"the body is empty"}},
		{compute("Service"), `null`, []string{"must be an object"}},
		{compute("Service"), `{"backends":[{"group":`, []string{"not JSON"}},
		{compute("Service"), `{"backends":[{},]}`, []string{"not JSON"}},
		{compute("Service"), `{"id":"1","id":"2"}`, []string{"duplicate"}},
		{compute("Service"), `{} {}`, []string{"more follows"}},
		{compute("Scalars"), strings.Repeat(`{"next":`, 20000), []string{"max depth"}},
		{(*apipb.Api)(nil), `{}`, []string{"the message is nil"}},
		{nil, `{}`, []string{"the message is nil"}},
	} {
		t.Run(test.want[0], func(t *testing.T) {
			before := proto.Clone(test.m)
			err := cloudproto.Unmarshal([]byte(test.body), test.m)
			wantInvalid(t, err, test.want...)
			if strings.Contains(err.Error(), "secret") {
				t.Errorf("the error shows a value: %v", err)
			}
			if !proto.Equal(before, test.m) {
				t.Errorf("the message has become %v", test.m)
			}
		})
	}
}

func FuzzUnmarshal(f *testing.F) {
	f.Add(`{"config":{"pids":"1","labels":{"a":""},"taints":[{"key":"k"}],"maxRun":"1s","mode":"7","share":0.5,"unknownProtobufFields":"mAYB"}}`)
	f.Fuzz(func(t *testing.T, body string) {
		m, back := gke("Pool"), gke("Pool")
		if cloudproto.Unmarshal([]byte(body), m) != nil {
			return
		}
		again, err := cloudproto.Marshal(m, nil)
		if err == nil {
			err = cloudproto.Unmarshal(again, back)
		}
		if err != nil || !proto.Equal(m, back) {
			t.Errorf("%s comes back as %s: %v", body, again, err)
		}
	})
}
