package fieldmask_test

import (
	stdcmp "cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/api/compute/v1"
	"google.golang.org/api/container/v1"
	"google.golang.org/api/googleapi"
	"google.golang.org/api/servicecontrol/v1"

	"github.com/gcpupdate/gcpupdate/fieldmask"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

type (
	service  = compute.BackendService
	backends = []*compute.Backend
)

func plain[T any](doc string) *T {
	v := new(T)
	return plantest.Must(v, json.Unmarshal([]byte(doc), v))
}

// checkPatch wants a body, or an error that holds want.
func checkPatch[T any](t *testing.T, before *T, edit func(*T), want string) {
	t.Helper()
	after := fieldmask.Clone(before)
	edit(after)
	wasBefore, wasAfter := fieldmask.Clone(before), fieldmask.Clone(after)
	switch body, err := fieldmask.Patch(before, after); {
	case want[0] != '{':
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v and %v, want an error that says %q", plantest.Wire(body), err, want)
		}
	case err != nil:
		t.Errorf("want %s: %v", want, err)
	default:
		checkWire(t, want, body)
		if _, err := fieldmask.Patch(body, after); err != nil && strings.Contains(err.Error(), "share") {
			t.Error(err)
		}
	}
	if diff := cmp.Diff([]*T{wasBefore, wasAfter}, []*T{before, after}); diff != "" {
		t.Errorf("the arguments changed:\n%s", diff)
	}
}

func TestPatch(t *testing.T) {
	const doc = `{"fingerprint": "f", "timeoutSec": 30, "enableCDN": true, "description": "a", "localityLbPolicy": "MAGLEV", "port": 0,
		"healthChecks": ["h"], "metadatas": {"a": "1", "b.c": "2"}, "iap": {"enabled": true, "oauth2ClientId": "i"}, "backends": [{"group": "g"}]}`
	for _, test := range []struct {
		edit func(*service)
		want string
	}{
		{func(*service) {}, ``},
		{func(s *service) { s.Fingerprint, s.ForceSendFields, s.Backends[0].ForceSendFields = "", nil, nil }, ``},
		{func(s *service) { s.TimeoutSec, s.EnableCDN, s.Description = 0, false, "" }, `, "timeoutSec": 0, "enableCDN": false, "description": ""`},
		{func(s *service) { s.LocalityLbPolicy, s.Iap, s.HealthChecks, s.Backends = "", nil, nil, nil }, `, "localityLbPolicy": null, "iap": null, "healthChecks": [], "backends": []`},
		{func(s *service) { s.Iap.Enabled, s.LogConfig = false, &compute.BackendServiceLogConfig{} }, `, "iap": {"enabled": false}, "logConfig": {}`},
		{func(s *service) { delete(s.Metadatas, "b.c") }, `, "metadatas": {"b.c": null}`},
		{func(s *service) { s.Metadatas["a"], s.Metadatas["d"] = "", "" }, `, "metadatas": {"a": "", "d": ""}`},
		{func(s *service) { s.Metadatas = nil }, `, "metadatas": {"a": null, "b.c": null}`},
		{func(s *service) {
			s.ForceSendFields, s.NullFields = append(s.ForceSendFields, "AffinityCookieTtlSec"), []string{"CdnPolicy", "Metadatas.a"}
		}, `, "affinityCookieTtlSec": 0, "cdnPolicy": null, "metadatas": {"a": null}`},
	} {
		for _, before := range []*service{exact[service](doc), plain[service](doc)} {
			checkPatch(t, before, test.edit, `{"fingerprint": "f"`+test.want+`}`)
		}
	}
	checkPatch(t, exact[service](doc), func(s *service) { s.NullFields = []string{"Iap"} }, "iap has a value")
}

func TestPatchOfOtherResources(t *testing.T) {
	checkPatch(t, exact[container.NodePool](`{"etag": "e", "config": {"maxRunDuration": "5s"}}`),
		func(p *container.NodePool) { p.Config.MaxRunDuration = "" }, `{"etag": "e", "config": {"maxRunDuration": null}}`)
	checkPatch(t, exact[compute.Instance](`{"labelFingerprint": "l", "tags": {"fingerprint": "t"}, "metadata": {"fingerprint": "m"}, "scheduling": {"automaticRestart": true}}`),
		func(i *compute.Instance) {
			i.Labels, i.Tags.Items, *i.Scheduling.AutomaticRestart = map[string]string{"a": "b"}, []string{"c"}, false
		}, `{"labelFingerprint": "l", "labels": {"a": "b"}, "tags": {"fingerprint": "t", "items": ["c"]}, "scheduling": {"automaticRestart": false}}`)
	checkPatch(t, exact[compute.PreservedState](`{"disks": {"a": {"source": "s", "mode": "READ_ONLY"}, "b": {}, "c": {}}}`), func(s *compute.PreservedState) {
		s.Disks["a"] = compute.PreservedStatePreservedDisk{Source: "s"}
		delete(s.Disks, "b")
	}, `{"disks": {"a": {"mode": null}, "b": null}}`)
	for raw, want := range map[string]string{
		`{"a": {"b": 2}}`:      `{"structPayload": {"a": {"b": 2, "c": null}}}`,
		`{"a":{"c":1, "b":1}}`: `{}`,
		``:                     `{"structPayload": null}`,
		`{`:                    `structPayload is not valid JSON`,
	} {
		checkPatch(t, &servicecontrol.LogEntry{StructPayload: googleapi.RawMessage(`{"a": {"b": 1, "c": 1}}`)}, func(f *servicecontrol.LogEntry) { f.StructPayload = googleapi.RawMessage(raw) }, want)
	}
	checkPatch(t, new(int), func(*int) {}, "not a struct of")
}

func TestPatchKeepsZerosInItems(t *testing.T) {
	const (
		blue, red = `{"group": "blue", "capacityScaler": 1, "preference": "PREFERRED"}`, `{"group": "red", "capacityScaler": 0.5}`
		drained   = `{"group": "red", "capacityScaler": 0}`
		doubt     = "backends[1].capacityScaler may be an edit to zero"
	)
	list := func(items ...string) string { return `{"backends": [` + strings.Join(items, ",") + `]}` }
	for name, test := range map[string]struct {
		edit         func(backends) backends
		exact, plain string // plain is empty where it is the same
	}{
		"in place": {func(b backends) backends { b[1].CapacityScaler = 0; return b }, list(blue, drained), ""},
		"moved":    {func(b backends) backends { b[1].CapacityScaler = 0; slices.Reverse(b); return b }, list(drained, blue), ""},
		"alone":    {func(b backends) backends { b[1].CapacityScaler = 0; return b[1:] }, list(drained), ""},
		"behind a new one": {func(b backends) backends {
			b[1].CapacityScaler = 0
			return slices.Insert(b, 0, &compute.Backend{Group: "green"})
		}, list(`{"group": "green"}`, blue, drained), ""},
		"and an enum": {func(b backends) backends { b[0].CapacityScaler, b[0].Preference = 0, ""; return b }, list(`{"group": "blue", "capacityScaler": 0}`, red), ""},
		"renamed":     {func(b backends) backends { b[1].Group, b[1].CapacityScaler = "green", 0; return b }, doubt, ""},
		"renamed and forced": {func(b backends) backends {
			b[1].Group, b[1].CapacityScaler, b[1].ForceSendFields = "green", 0, []string{"CapacityScaler"}
			return b
		}, list(blue, `{"group": "green", "capacityScaler": 0}`), ""},
		"replaced":       {func(b backends) backends { return append(b[:1], &compute.Backend{Group: "green"}) }, list(blue, `{"group": "green"}`), doubt},
		"written afresh": {func(b backends) backends { return append(b[:1], &compute.Backend{Group: "red"}) }, doubt, list(blue, drained)},
		"copied": {func(b backends) backends {
			green := fieldmask.Clone(b[1])
			green.Group, green.CapacityScaler = "green", 0
			return slices.Insert(b, 1, green)
		}, doubt, list(blue, `{"group": "green"}`, red)},
		"nil": {func(b backends) backends { return append(b, nil) }, "backends[2] is nil", ""},
	} {
		t.Run(name, func(t *testing.T) {
			edit := func(s *service) { s.Backends = test.edit(s.Backends) }
			checkPatch(t, exact[service](list(blue, red)), edit, test.exact)
			checkPatch(t, plain[service](list(blue, red)), edit, stdcmp.Or(test.plain, test.exact))
		})
	}

	add := func(s *service) { s.Backends = append(s.Backends, &compute.Backend{Group: "green"}) }
	checkPatch(t, exact[service](list(drained, blue)), add, list(drained, blue, `{"group": "green"}`))
	for _, lost := range []string{list(drained, blue), list(`{"group": "red", "balancingMode": "RATE", "capacityScaler": 0}`)} {
		checkPatch(t, plain[service](lost), add, "backends[0].capacityScaler may be a zero that was lost")
	}
}

func TestPatchKeepsZerosInNestedItems(t *testing.T) {
	const doc = `{"pathMatchers": [{"name": "m", "routeRules": [{"priority": 1, "matchRules": [{"prefixMatch": %q}],
		"routeAction": {"weightedBackendServices": [{"backendService": "a", "weight": %d}, {"backendService": "b", "weight": 50}]}}]}]}`
	checkPatch(t, exact[compute.UrlMap](fmt.Sprintf(doc, "/a", 50)), func(m *compute.UrlMap) {
		rule := m.PathMatchers[0].RouteRules[0]
		rule.RouteAction.WeightedBackendServices[0].Weight = 0
	}, fmt.Sprintf(doc, "/a", 0))
	checkPatch(t, exact[compute.UrlMap](fmt.Sprintf(doc, "/a", 50)), func(m *compute.UrlMap) {
		m.PathMatchers[0].RouteRules[0].MatchRules[0].PrefixMatch = ""
	}, "routeRules[0].matchRules[0].prefixMatch may be an edit to zero")

	// A link is never "", and a rule is known by its matches.
	const rules = `{"pathMatchers": [{"name": "m", "routeRules": [{%s"matchRules": [{"prefixMatch": "/a", "ignoreCase": true}, {"fullPathMatch": "/b"}]}]}]}`
	checkPatch(t, exact[compute.UrlMap](fmt.Sprintf(rules, `"service": "global/backendServices/a", "description": "A", `)), func(m *compute.UrlMap) {
		rule := m.PathMatchers[0].RouteRules[0]
		rule.Service, rule.Description = "", ""
	}, fmt.Sprintf(rules, `"description": "", `))
}

// Whatever else happens to an exact list, each backend is sent with the capacity that it has in the copy.
func TestPatchOfRandomEdits(t *testing.T) {
	for seed := range uint64(500) {
		r := rand.New(rand.NewPCG(seed, 0))
		var items []string
		for i := range 1 + r.IntN(5) {
			items = append(items, fmt.Sprintf(`{"group": "g%d", "capacityScaler": %d, "maxRate": %d}`, i, r.IntN(2), r.IntN(3)))
		}
		before := exact[service](`{"backends": [` + strings.Join(items, ",") + `]}`)
		s := fieldmask.Clone(before)
		items = nil
		r.Shuffle(len(s.Backends), func(i, j int) { s.Backends[i], s.Backends[j] = s.Backends[j], s.Backends[i] })
		s.Backends = s.Backends[r.IntN(len(s.Backends)):]
		for _, b := range s.Backends {
			b.CapacityScaler, b.MaxRate, b.Description = float64(r.IntN(2)), r.Int64N(3), "new"
			items = append(items, fmt.Sprintf(`{"group": %q, "capacityScaler": %v, "maxRate": %d, "description": "new"}`, b.Group, b.CapacityScaler, b.MaxRate))
		}
		checkWire(t, `{"backends": [`+strings.Join(items, ",")+`]}`, plantest.Must(fieldmask.Patch(before, s)))
	}
}

func TestPatchRefusesSharedMemory(t *testing.T) {
	before := exact[service](`{"backends": [{"group": "a"}, {"group": "b"}], "healthChecks": ["a", "b"], "metadatas": {}, "iap": {}}`)
	for path, after := range map[string]*service{
		"the whole struct": before,
		"backends,":        new(*before),
		"backends[0],":     {Backends: []*compute.Backend{before.Backends[1]}},
		"healthChecks,":    {HealthChecks: before.HealthChecks[1:]},
		"metadatas,":       {Metadatas: before.Metadatas},
		"iap,":             {Iap: before.Iap},
	} {
		if _, err := fieldmask.Patch(before, after); err == nil || !strings.Contains(err.Error(), "share the memory of "+path) {
			t.Errorf("got %v, want it to name %s", err, path)
		}
	}
}

func ExamplePatch() {
	var before compute.BackendService
	err := fieldmask.Unmarshal([]byte(`{"fingerprint": "q3Zr", "timeoutSec": 30, "iap": {"enabled": true},
		"backends": [{"group": "blue", "capacityScaler": 1}, {"group": "green", "capacityScaler": 1}]}`), &before)
	if err != nil {
		panic(err)
	}
	after := fieldmask.Clone(&before)
	after.Backends[0].CapacityScaler = 0
	after.Iap = nil

	patch, err := fieldmask.Patch(&before, after)
	if err != nil {
		panic(err)
	}
	body, _ := fieldmask.Marshal(patch)
	fmt.Println(string(body))
	// Output: {"backends":[{"capacityScaler":0,"group":"blue"},{"capacityScaler":1,"group":"green"}],"fingerprint":"q3Zr","iap":null}
}
