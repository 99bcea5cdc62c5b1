package fieldmask_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/api/compute/v1"
	"google.golang.org/api/container/v1"
	"google.golang.org/protobuf/types/known/fieldmaskpb"

	"github.com/gcpupdate/gcpupdate/fieldmask"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
	"github.com/gcpupdate/gcpupdate/internal/wire"
)

func exact[T any](doc string) *T {
	v := new(T)
	return plantest.Must(v, fieldmask.Unmarshal([]byte(doc), v))
}

func checkWire(t *testing.T, want string, body any) {
	t.Helper()
	if diff := cmp.Diff(plantest.Wire(json.RawMessage(want)), plantest.Wire(body)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestUnmarshalKeepsZeros(t *testing.T) {
	for doc, want := range map[string]string{
		`{"enableCDN": false, "description": "", "port": 0, "healthChecks": [], "metadatas": {}}`:   "",
		`{"backends": [{"capacityScaler": 0}, {"capacityScaler": 1}, {}]}`:                          "",
		`{"cdnPolicy": {"signedUrlCacheMaxAgeSec": "0", "cacheKeyPolicy": {"includeHost": false}}}`: "",
		`{"port": null, "iap": null, "newer": 0}`:                                                   `{}`,
		`{"PORT": 0}`: `{"port": 0}`,
	} {
		if want == "" {
			want = doc
		}
		checkWire(t, want, exact[compute.BackendService](doc))
	}
	// A map of structs, in another resource.
	const preserved = `{"preservedState": {"disks": {"a": {"source": ""}}}}`
	checkWire(t, preserved, exact[compute.PerInstanceConfig](preserved))
}

func TestUnmarshalMarksEveryStructAndForcesOnlyZeros(t *testing.T) {
	s := &compute.BackendService{Port: 1, ForceSendFields: []string{"Port"}}
	plantest.Must(0, fieldmask.Unmarshal([]byte(`{"name": "a", "backends": [{"maxRate": 1, "capacityScaler": 0}], "iap": {}}`), s))
	got := [][]string{s.ForceSendFields, s.Backends[0].ForceSendFields, s.Iap.ForceSendFields}
	if diff := cmp.Diff([][]string{{wire.ExactMark}, {wire.ExactMark, "CapacityScaler"}, {wire.ExactMark}}, got); diff != "" || s.Port != 0 {
		t.Errorf("port %d; (-want +got):\n%s", s.Port, diff)
	}
}

func TestUnmarshalErrors(t *testing.T) {
	for doc, target := range map[string]any{`{`: new(compute.Backend), `{"maxRate": "a"}`: new(compute.Backend), `{}`: nil, `{ }`: compute.Backend{}} {
		if err := fieldmask.Unmarshal([]byte(doc), target); err == nil {
			t.Errorf("%s into %T: no error", doc, target)
		}
	}
}

func TestDiff(t *testing.T) {
	for _, test := range []struct{ a, b, want string }{
		{`{"port": 1}`, `{"port": 1}`, ""},
		{`{}`, `{"enableCDN": false, "timeoutSec": 1}`, "enableCDN,timeoutSec"},
		{`{"iap": {"enabled": true, "oauth2ClientId": "a"}}`, `{"iap": {"oauth2ClientId": "a"}}`, "iap.enabled"},
		{`{"iap": {"enabled": true}}`, `{}`, "iap"},
		{`{}`, `{"iap": {}}`, "iap"},
		{`{"backends": [{"capacityScaler": 0}]}`, `{"backends": [{}]}`, "backends"},
		{`{"metadatas": {"a": "1"}}`, `{"metadatas": {"a": "2"}}`, "metadatas"},
	} {
		mask := plantest.Must(fieldmask.Diff(exact[compute.BackendService](test.a), exact[compute.BackendService](test.b)))
		if got := fieldmask.String(mask); got != test.want {
			t.Errorf("%s to %s: got %q, want %q", test.a, test.b, got, test.want)
		}
	}
	if _, err := fieldmask.Diff(new(int), nil); err == nil {
		t.Error("an int is taken for one of Google's structs")
	}
}

func TestSelect(t *testing.T) {
	pool := &container.NodePool{Version: "1", Config: &container.NodeConfig{DiskSizeGb: 5, Labels: map[string]string{"a_b": "1", "c": "2"}}}
	for paths, want := range map[string]string{
		"version":                                `{"version": "1"}`,
		"config.disk_size_gb config.spot":        `{"config": {"diskSizeGb": 5, "spot": false}}`,
		"upgradeSettings.maxSurge locations":     `{"upgradeSettings": {"maxSurge": 0}, "locations": []}`,
		"autoscaling config.kubelet_config":      `{"autoscaling": null, "config": {"kubeletConfig": null}}`,
		"config.labels.`a_b` config.labels.gone": `{"config": {"labels": {"a_b": "1", "gone": null}}}`,
		"config.metadata.gone":                   `{"config": {"metadata": {"gone": null}}}`,
		"config config.spot":                     `{"config": {"diskSizeGb": 5, "labels": {"a_b": "1", "c": "2"}}}`,
	} {
		body := plantest.Must(fieldmask.Select(pool, &fieldmaskpb.FieldMask{Paths: strings.Fields(paths)}))
		if checkWire(t, want, body); body.Config != nil {
			clear(body.Config.Labels) // The next row would show a shared map.
		}
	}
	for path, want := range map[string]string{"config.machinType": `did you mean "machineType"`, "config.taints.key": "can only name taints whole", "": "has no field", "config.labels.a_b": "backticks", "config.labels.`a`.b": "whole"} {
		if _, err := fieldmask.Select(pool, &fieldmaskpb.FieldMask{Paths: []string{path}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want it to say %q", path, err, want)
		}
	}
}

func TestSelectSendsNoEmptyEnumOrDuration(t *testing.T) {
	mask := &fieldmaskpb.FieldMask{Paths: strings.Fields("config.maxRunDuration config.imageType upgradeSettings.strategy")}
	pool := &container.NodePool{Config: &container.NodeConfig{ForceSendFields: []string{"ImageType"}}}
	checkWire(t, `{"config": {"maxRunDuration": null, "imageType": ""}, "upgradeSettings": {"strategy": null}}`, plantest.Must(fieldmask.Select(pool, mask)))
	mask.Paths = []string{"description", "localityLbPolicy"}
	checkWire(t, `{"description": "", "localityLbPolicy": null}`, plantest.Must(fieldmask.Select(&compute.BackendService{}, mask)))
}

func ExampleUnmarshal() {
	var backend compute.Backend
	if err := fieldmask.Unmarshal([]byte(`{"group": "blue", "capacityScaler": 0}`), &backend); err != nil {
		panic(err)
	}
	body, _ := json.Marshal(backend)
	fmt.Println(string(body))
	// Output: {"capacityScaler":0,"group":"blue"}
}

func ExampleSelect() {
	mask := &fieldmaskpb.FieldMask{Paths: []string{"connection_draining.draining_timeout_sec", "iap"}}
	body, err := fieldmask.Select(&compute.BackendService{Name: "web"}, mask)
	if err != nil {
		panic(err)
	}
	sent, _ := json.Marshal(body)
	fmt.Println(string(sent))
	// Output: {"connectionDraining":{"drainingTimeoutSec":0},"iap":null}
}

func ExampleOf() {
	mask, err := fieldmask.Of(&compute.BackendService{TimeoutSec: 5, NullFields: []string{"LogConfig"}})
	if err != nil {
		panic(err)
	}
	fmt.Println(mask.GetPaths(), fieldmask.String(mask))
	// Output: [log_config timeout_sec] logConfig,timeoutSec
}
