package gcpupdate_test

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/backendservice"
	"github.com/gcpupdate/gcpupdate/healthcheck"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
	"github.com/gcpupdate/gcpupdate/internal/wire"
	"github.com/gcpupdate/gcpupdate/nodepool"
	"github.com/gcpupdate/gcpupdate/urlmap"
)

// eachStored opens the stored Specs. They hold every field that a Spec could have when they were written. Never edit them: add new ones.
func eachStored(t *testing.T, visit func(file string, stored json.RawMessage, spec any)) {
	for name, spec := range map[string]any{
		"backendservice": new(backendservice.Spec), "healthcheck": new(healthcheck.Spec), "urlmap": new(urlmap.Spec), "nodepool": new(nodepool.Spec),
	} {
		files := plantest.Must(filepath.Glob("testdata/stored/" + name + "-*.json"))
		if len(files) < 2 {
			t.Errorf("%s lacks a stored Spec of each form", name)
		}
		for _, file := range files {
			stored := plantest.Must(os.ReadFile(file))
			if err := json.Unmarshal(stored, spec); err != nil {
				t.Fatalf("%s: %v", file, err)
			}
			visit(file, stored, spec)
		}
	}
}

func TestStoredSpecsOpenWhole(t *testing.T) {
	eachStored(t, func(file string, stored json.RawMessage, spec any) {
		want := plantest.Wire(stored)
		if strings.HasSuffix(file, "-1.json") {
			modernize(want)
		}
		if diff := cmp.Diff(want, plantest.Wire(spec)); diff != "" {
			t.Errorf("%s (-stored +opened):\n%s", file, diff)
		}
		// A member that was not understood would be written back too.
		if strings.Contains(strings.Join(heldKeys(spec), " "), "?") {
			t.Errorf("%s has members that were not read: %v", file, heldKeys(spec))
		}
	})
}

func heldKeys(spec any) (keys []string) {
	wire.Walk(reflect.ValueOf(spec), func(_ *wire.Struct, v reflect.Value) {
		for _, key := range v.FieldByName("Held").MapKeys() {
			keys = append(keys, key.String())
		}
	})
	return keys
}

// modernize rewrites the first stored form, which had nulls and quoted numbers. In those files, only a map has the key "gone".
func modernize(doc any) any {
	switch doc := doc.(type) {
	case string:
		if n, err := strconv.ParseFloat(doc, 64); err == nil {
			return n
		}
	case []any:
		for _, item := range doc {
			modernize(item)
		}
	case map[string]any:
		var nulls []string
		for name, member := range doc {
			if entries, _ := member.(map[string]any); entries != nil {
				if _, ok := entries["gone"]; ok {
					delete(entries, "gone")
					nulls = append(nulls, name+".gone")
				}
			}
			if doc[name] = modernize(member); member == nil {
				delete(doc, name)
				nulls = append(nulls, name)
			}
		}
		for _, name := range slices.Sorted(slices.Values(nulls)) {
			list, _ := doc["clear"].([]any)
			doc["clear"] = append(list, name)
		}
	}
	return doc
}

func TestEveryStructOfASpecDeepCopies(t *testing.T) {
	eachStored(t, func(file string, _ json.RawMessage, spec any) {
		wire.Walk(reflect.ValueOf(spec), func(s *wire.Struct, v reflect.Value) {
			into := reflect.New(s.Type)
			v.Addr().MethodByName("DeepCopyInto").Call([]reflect.Value{into})
			before := plantest.Wire(v.Interface())
			for _, copied := range []reflect.Value{into, v.Addr().MethodByName("DeepCopy").Call(nil)[0]} {
				if !reflect.DeepEqual(v.Addr().Interface(), copied.Interface()) {
					t.Errorf("%s: the copy of a %s differs", file, s.Type)
				}
				wire.Walk(copied, func(_ *wire.Struct, v reflect.Value) { v.FieldByName("Clear").Set(reflect.ValueOf([]string{"x"})) })
			}
			if !reflect.DeepEqual(before, plantest.Wire(v.Interface())) {
				t.Errorf("%s: the copy of a %s shares memory", file, s.Type)
			}
		})
	})
}

func TestARecordAsAFieldOfJSON(t *testing.T) {
	const name = "projects/p/global/healthChecks/c"
	spec := plantest.Must(healthcheck.ParseSpec([]byte("tcpHealthCheck: {port: 80}")))
	record := plantest.Must(healthcheck.Builder{Record: new(gcpupdate.Record)}.BuildCreate(name, spec)).Record()
	good := string(plantest.Must(record.MarshalText()))
	for text, says := range map[string]string{
		good:                                   "",
		strings.Replace(good, ":80", ":81", 1): "checksum",
		`{"version":99}`:                       "upgrade gcpupdate",
		"junk":                                 "damaged",
	} {
		var status struct{ Record gcpupdate.Record }
		doc := string(plantest.Must(json.Marshal(map[string]string{"Record": text})))
		if err := json.Unmarshal([]byte(doc), &status); err != nil {
			t.Fatal(err)
		}
		read := status.Record.DeepCopy()
		if again := string(plantest.Must(json.Marshal(status))); again != doc || read.Equal(*record) != (says == "") {
			t.Errorf("%s came back as %s", doc, again)
		}
		_, err := healthcheck.Builder{Record: read}.BuildCreate(name, spec)
		isRefused := errors.Is(err, gcpupdate.ErrInvalid) && strings.Contains(err.Error(), says)
		if isRefused != (says != "") {
			t.Errorf("%s: got %v, want %q", text, err, says)
		}
	}
	if err := json.Unmarshal([]byte(good), new(gcpupdate.Record)); !errors.Is(err, gcpupdate.ErrInvalid) {
		t.Errorf("an object for a Record: got %v", err)
	}
}
