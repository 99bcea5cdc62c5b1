package specdoc_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
	"github.com/gcpupdate/gcpupdate/nodepool"
)

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const want = `{"config":{"kubeletConfig":{"cpuCfsQuota":false,"podPidsLimit":4096},"labels":{"a":"true","b":"no","c":"007","d":"2026-01-01"},"tags":[]},"version":"1.30"}`
	const yaml = "version: 1.30\nconfig:\n  kubeletConfig: {cpuCfsQuota: false, podPidsLimit: 4096}\n  tags: []\n  labels:\n    a: true\n    b: no\n    c: 007\n    d: 2026-01-01\n"
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	for name, file := range map[string]string{
		"JSON":               want,
		"JSON with tabs":     strings.ReplaceAll(want, ",", ",\r\n\t"),
		"JSON with comments": "// ours\n" + strings.ReplaceAll(want, ",", ", /* \"a\" */ // b\n"),
		"JSON with a BOM":    "\ufeff" + want,
		"JSON in UTF-16":     plantest.Must(utf16.String(want)),
		"JSON, other quotes": strings.NewReplacer("4096", `"4096"`, `"1.30"`, "1.30").Replace(want),
		"JSON with a comma":  strings.TrimSuffix(want, "}") + ",}",
		"YAML":               yaml,
		"YAML with CRLF":     "\ufeff# ours\r\n---\r\n" + strings.ReplaceAll(yaml, "\n", " # so\r\n") + "---\r\n",
		"YAML in UTF-16":     plantest.Must(utf16.String(yaml)),
		"YAML 1.1":           strings.NewReplacer("false", "No", "4096", "'4096'").Replace(yaml),
		"as described":       "selfLink: https://x\netag: e\nconditions: [{code: A}]\n" + yaml + "  effectiveCgroupMode: V2\n",
		"with merge keys":    strings.Replace(yaml, "    a: true\n", "    <<: [&one {a: true, b: lost}, {a: lost}, *one]\n", 1),
	} {
		spec, err := nodepool.ParseSpec([]byte(file))
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if diff := cmp.Diff(want, string(plantest.Must(json.Marshal(spec)))); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestErrors(t *testing.T) {
	laughs := "conditions: [&a [x, x, x, x, x, x, x, x, x, x]"
	for c := 'b'; c < 'p'; c++ {
		laughs += ", &" + string(c) + " [" + strings.Repeat("*"+string(c-1)+", ", 10) + "]"
	}
	for _, test := range []struct{ file, path, says string }{
		{"config: {machine_type: a}", "config.machine_type", `did you mean "machineType"`},
		{`{"Version": "1"}`, "Version", `did you mean "version"`},
		{"config: {taints: [{key: a}, {efect: b}]}", "config.taints[1].efect", `did you mean "effect"`},
		{"config:\n\tspot: true", "", "spaces instead of tabs"},
		{"version:\u00a01.30\nconfig: {}", "", "no-break space"},
		{"version: a\nversion: b", "version", "twice"},
		{`{"config": {"labels": {"a": "1", "a": "2"}}}`, "config.labels[a]", "twice"},
		{"locations: a", "locations", "must be a list"},
		{"locations: [null]", "locations[0]", "is null"},
		{"config: {labels: {a: [b]}}", "config.labels[a]", "must be a single value"},
		{"config: {spot: maybe}", "config.spot", "true or false"},
		{"nodeCount: 1.5", "nodeCount", "whole number"},
		{"nodeCount: 010", "nodeCount", "leading zeros"},
		{"nodeCount: 99999999999999999999", "nodeCount", "64 bits"},
		{"config:\n  taints:\n  # - key: a\n", "config.taints", "has no value"},
		{"version: !!binary YQ==", "version", "tag"},
		{"locations: !GetAtt [a]", "locations", "tag"},
		{"version: *secret", "", "starts with *"},
		{"config: {imageType:secret}", "config.imageType:...", "has no value"},
		{"version: a\n---\nversion: b", "", "second document"},
		{"# nothing\n", "", "empty"},
		{"[]", "", "must be an object"},
		{`{"version": "1"`, "", "neither JSON nor YAML"},
		{"version: caf\xe9", "", "UTF-8"},
		{strings.Repeat(" ", 16<<20) + "{}", "", "16 MiB"},
		{`{"conditions": ` + strings.Repeat("[", 100) + strings.Repeat("]", 100) + "}", "", "64 levels"},
		{"conditions: &a [*a]", "", "64 levels"},
		{`{"locations": [` + strings.Repeat(`0,`, 500_000) + `0]}`, "", "500000 list items"},
		{`/**/{"config": {"taints": [` + strings.Repeat(`{},`, 4_000_000) + `]}}`, "", "500000 list items"},
		{"locations:\n" + strings.Repeat("- a\n", 2_000_000), "", "500000 list items"},
		{strings.Repeat("%TAG !a! b\n", 1001) + "---\n{}", "", "%TAG lines"},
		{`{"` + strings.Repeat("a", 1000) + `": 1}`, strings.Repeat("a", 128) + "...", "no field"},
		{laughs + "]", "", "aliases expand"},
	} {
		_, err := nodepool.ParseSpec([]byte(test.file))
		if e, ok := errors.AsType[*gcpupdate.FieldError](err); !ok || !errors.Is(err, gcpupdate.ErrInvalid) || e.Path != test.path || !strings.Contains(e.Detail, test.says) {
			t.Errorf("%.60q: got %v, want an error at %q that says %q", test.file, err, test.path, test.says)
		}
	}
}

func TestAnEmptyEnumClears(t *testing.T) {
	got := plantest.Must(nodepool.ParseSpec([]byte(`{upgradeSettings: {strategy: "", maxSurge: null}, version: ""}`)))
	want := &nodepool.Spec{Version: new(""), UpgradeSettings: &nodepool.UpgradeSettings{Clear: []string{"maxSurge", "strategy"}}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	// A key and an item of a list have no default to return to.
	for config, says := range map[string]string{
		`{taints: [{key: a, effect: ""}]}`: "needs effect",
		`{containerdConfig: {registryHosts: [{server: a, hosts: [{host: b, capabilities: [""]}]}]}}`: "no value of this enum",
	} {
		spec := plantest.Must(nodepool.ParseSpec([]byte("config: " + config)))
		if _, err := nodepool.BuildCreate("projects/p/locations/l/clusters/c/nodePools/n", spec); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%s: got %v, want it to say %q", config, err, says)
		}
	}
}

func TestMarshal(t *testing.T) {
	for want, spec := range map[string]nodepool.Spec{
		`{"config":{"labels":{},"clear":["labels.a.b","tags"]},"locations":[]}`: {
			Locations: []string{}, Config: &nodepool.Config{Labels: map[string]string{}, Clear: []string{"labels.a.b", "tags"}},
		},
		`{"config":{"clear":["labels.a"]}}`:   {Config: &nodepool.Config{Clear: []string{"labels.a"}}},
		`{"version":"1","clear":["version"]}`: {Version: new("1"), Clear: []string{"version"}},
	} {
		got, again := string(plantest.Must(json.Marshal(spec))), nodepool.Spec{}
		if diff := cmp.Diff(spec, *plantest.Must(&again, json.Unmarshal([]byte(got), &again))); got != want || diff != "" {
			t.Errorf("got %s, want %s; after a round trip:\n%s", got, want, diff)
		}
	}
}

func FuzzParseSpec(f *testing.F) {
	f.Add([]byte(`{"version": "1.30", "nodeCount": 3, "config": {"labels": {"a": null}, "taints": [{"key": "a", "remove": true}], "gvnic": null}}`))
	f.Add([]byte("upgradeSettings: &u\n  maxSurge: 1\n  blueGreenSettings: {standardRolloutPolicy: {batchPercentage: .5}}\nconditions: [<<: *u]\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		spec, err := nodepool.ParseSpec(data)
		if kept := new(nodepool.Spec); json.Unmarshal(data, kept) == nil && err != nil {
			if _, buildErr := nodepool.BuildCreate("projects/p/locations/l/clusters/c/nodePools/n", kept); buildErr == nil && string(bytes.TrimSpace(data)) != "null" {
				t.Errorf("Build accepts what ParseSpec refuses: %v", err)
			}
		}
		if err != nil {
			if !errors.Is(err, gcpupdate.ErrInvalid) {
				t.Errorf("the error has no kind: %v", err)
			}
			return
		}
		// Once it has been stored, a Spec stays as it is.
		stored := plantest.Must(nodepool.ParseSpec(plantest.Must(json.Marshal(spec))))
		if again := plantest.Must(nodepool.ParseSpec(plantest.Must(json.Marshal(stored)))); !reflect.DeepEqual(stored, again) {
			t.Errorf("after a round trip:\n%s", cmp.Diff(stored, again))
		}
		if _, err := nodepool.BuildCreate("projects/p/locations/l/clusters/c/nodePools/n", spec); err != nil && plantest.Problems(err) == nil {
			t.Errorf("the error has no kind: %v", err)
		}
	})
}
