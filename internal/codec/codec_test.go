package codec

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync"
	"testing"

	"google.golang.org/api/compute/v1"
	"google.golang.org/api/container/v1"
	"google.golang.org/api/discovery/v1"

	"github.com/gcpupdate/gcpupdate/internal/wire"
)

func TestUnknownMembersTravelWithTheirObjects(t *testing.T) {
	// The name in capitals leaves the document to encoding/json.
	for _, name := range []string{"name", "NAME"} {
		data := []byte(`{"z": [ 1.50 ], "` + name + `": "web", "backends": [{"group": "a", "n\u00e9w": {"x": "<"}}, {"a": null, "maxRate": 0}, {}]}`)
		var service compute.BackendService
		unknown, err := UnmarshalUnknown(data, &service)
		checkSame(t, "error", nil, err)
		clear(data)
		checkSame(t, "objects", 3, len(unknown))
		checkSame(t, "members", []Member{{"z", []byte("[ 1.50 ]")}}, unknown[&service])

		service.Backends = []*compute.Backend{service.Backends[2], service.Backends[1], service.Backends[0]}
		body, err := Append([]byte("["), &service, unknown.Of)
		checkSame(t, "error", nil, err)
		checkSame(t, "body", `[{"backends":[{},{"maxRate":0,"a":null},{"group":"a","néw":{"x":"<"}}],"name":"web","z":[1.50]}`, string(body))
	}
}

func TestNoUnknownMembers(t *testing.T) {
	unknown, err := UnmarshalUnknown([]byte(`{"name": "web"}`), new(compute.BackendService))
	if unknown != nil || err != nil {
		t.Errorf("got %v and %v", unknown, err)
	}
}

func TestStructsWithoutFieldsKeepTheirOwnMembers(t *testing.T) {
	for doc, want := range map[string]string{`[{"a":1},{"b":2},{}]`: `[{"a":1},{"b":2},{}]`, `[{"a":1},{"\ud800":2}]`: "[{\"a\":1},{\"\ufffd\":2}]"} {
		var list []*container.CompleteNodePoolUpgradeRequest
		unknown, err := UnmarshalUnknown([]byte(doc), &list)
		checkSame(t, "error", nil, err)
		body, _ := Marshal(list, unknown.Of)
		checkSame(t, "body", want, string(body))
	}
}

func TestListsShareNoWritableMemory(t *testing.T) {
	var rules []*compute.HostRule
	checkSame(t, "error", nil, Unmarshal([]byte("["+strings.Repeat(`{"hosts": ["a"]},`, 999)+`{"hosts": ["a"]}]`), &rules))
	for _, rule := range rules {
		checkSame(t, "rule", &compute.HostRule{Hosts: []string{"a"}, ForceSendFields: []string{wire.ExactMark}}, rule)
		_, _ = append(rule.Hosts, "b", "b"), append(rule.ForceSendFields, "c", "c")
		rule.Hosts[0], rule.ForceSendFields[0] = "d", "e"
	}
}

func TestWhatCannotBeEncoded(t *testing.T) {
	if _, err := Marshal(&compute.Backend{}, func(any) []Member { return []Member{{"a", []byte("{")}} }); err == nil {
		t.Error("a member that is not JSON was written")
	}
	schema := &discovery.JsonSchema{}
	schema.Items = schema
	if _, err := Marshal(schema, nil); !errors.Is(err, errTooDeep) {
		t.Errorf("a cycle gives %v", err)
	}
}

func TestDeepDocuments(t *testing.T) {
	for _, depth := range []int{999, 1000, 9999, 10_000, 1_000_000} {
		data := []byte(`{"newer":` + strings.Repeat("[", depth) + strings.Repeat("]", depth) + "}")
		checkSame(t, fmt.Sprint("depth ", depth), fmt.Sprint(json.Unmarshal(data, new(compute.Backend))), fmt.Sprint(Unmarshal(data, new(compute.Backend))))
	}
}

func TestConcurrentUse(t *testing.T) {
	data := []byte(`{"backends":[{"capacityScaler":0,"newer":1}],"metadatas":{"a":"b"}}`)
	var shared compute.BackendService
	unknown, err := UnmarshalUnknown(data, &shared)
	checkSame(t, "error", nil, err)
	var group sync.WaitGroup
	for _, target := range targets {
		group.Go(func() {
			_ = Unmarshal(data, reflect.New(target).Interface()) // It builds the tables beside the others.
			if body, _ := Marshal(&shared, unknown.Of); !bytes.Equal(body, data) {
				t.Errorf("got %s", body)
			}
		})
	}
	group.Wait()
}
