package gcptest

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// exceptions are the paths at which the fake need not give what GCP gave. No path means the whole file.
var exceptions = []struct{ file, path, why string }{
	{"", `^/(id|creationTimestamp|fingerprint|etag|kubeletCertInfo/.*)$`, "ids and times"},
	{"urlmap", `^/status/`, "the formula for quota units is not published"},
	{"backendservice/gcloud-(http|custom-headers)", `^/cdnPolicy/`, "these are from before 2020, when there were no cache modes to fill in"},
	{"gcloud-internal-lb-2", `^/(selfLink|region|healthChecks/0)$`, "for a time in 2019, links came back on compute.googleapis.com"},
	{"certmap|lbrouteextension", `^/enableCDN$`, "two of eight external services lack it, and nothing in them says why"},
	{"gcloud-tcp-update-4", ``, "the recorded body lacks the target that its result has, so it cannot be replayed"},
	{"creates/nodepool/gcloud-clusters", `^/(config|networkConfig|maxPodsConstraint|podIpv4CidrSize|upgradeSettings)`, "GKE had other defaults in 2018"},
	{"creates/nodepool/kcc-vcr", `^/(config/(bootDisk|effectiveCgroupMode|kubeletConfig|resourceLabels)|networkConfig/)`, "GKE filled in less before 2026"},
	{"creates/nodepool", `^/config/nodeImageConfig/`, "the stock image follows the version, and shows only since mid-2026"},
	{"nodepool", `^/(instanceGroupUrls/.*|networkConfig/(podIpv4CidrBlock|podRange|podIpv4RangeUtilization))$`, "generated names and ranges"},
	{"creates/nodepool", `^/(version|locations/.*)$`, "they come from the cluster, which the fake does not have"},
}

// TestRecorded replays real traffic, which is not part of this repository.
func TestRecorded(t *testing.T) {
	root := os.Getenv("GCPUPDATE_RECORDED")
	if root == "" {
		t.Skip("GCPUPDATE_RECORDED names no folder of recordings")
	}
	creates, _ := filepath.Glob(filepath.Join(root, "creates", "*", "*.json"))
	updates, _ := filepath.Glob(filepath.Join(root, "updates", "*", "*.json"))
	checks, _ := filepath.Glob(filepath.Join(root, "healthcheck", "*ates", "*.json"))
	checks = slices.DeleteFunc(checks, func(file string) bool { return filepath.Base(filepath.Dir(file)) == "states" })
	if len(checks) == 0 || len(creates) == 0 || len(updates) == 0 {
		t.Fatalf("%s lacks creates or updates", root)
	}
	used := make([]bool, len(exceptions))
	for _, file := range slices.Concat(creates, updates, checks) {
		name, _ := filepath.Rel(root, file)
		t.Run(name, func(t *testing.T) {
			for i, e := range exceptions {
				if e.path == "" && strings.Contains(name, e.file) {
					used[i] = true
					t.Skip(e.why)
				}
			}
			got, want := replay(t, file)
			for i, e := range exceptions {
				for _, doc := range []map[string]string{got, want} {
					for path := range doc {
						if regexp.MustCompile(e.file).MatchString(name) && regexp.MustCompile(e.path).MatchString(path) {
							used[i] = used[i] || got[path] != want[path]
							delete(got, path)
							delete(want, path)
						}
					}
				}
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("-GCP +gcptest:\n%s", diff)
			}
		})
	}
	for i, e := range exceptions {
		if !used[i] {
			t.Errorf("the exception for %s is not needed", e.why)
		}
	}
}

func replay(t *testing.T, file string) (got, want map[string]string) {
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	recording, err := decode(data)
	if err != nil {
		t.Fatal(err)
	}
	s := NewServer()
	defer s.Close()
	after := child(recording, held(recording, "state", "after")[0])
	_, path, _ := strings.Cut(text(after["selfLink"]), "/projects/")
	name := "projects/" + path
	collection := name[:strings.LastIndexByte(name, '/')]

	switch {
	case recording["before"] != nil:
		if err := s.Put(name, string(encode(recording["before"]))); err != nil {
			t.Fatal(err)
		}
	case recording["resource"] == "nodepool":
		send(t, s, http.MethodPost, collection, object{"nodePool": recording["request"]})
	default:
		send(t, s, http.MethodPost, collection, child(recording, "request"))
	}
	for _, r := range objects(recording["requests"]) {
		body := child(r, "body")
		if s.find(name).kind.lock == "fingerprint" {
			body["fingerprint"] = s.find(name).doc["fingerprint"] // The recorder made them constant.
		}
		switch r["call"] {
		case "clusters.update":
			send(t, s, http.MethodPut, strings.TrimSuffix(collection, "/nodePools"), body)
		case "patch":
			send(t, s, http.MethodPatch, name, body)
		default:
			send(t, s, http.MethodPut, name, body)
		}
	}
	got, want = map[string]string{}, map[string]string{}
	flatten(got, "", s.find(name).doc)
	flatten(want, "", after)
	return got, want
}

func flatten(into map[string]string, path string, v any) {
	members, _ := v.(object)
	for key, member := range members {
		flatten(into, path+"/"+key, member)
	}
	for i, item := range list(v) {
		flatten(into, fmt.Sprint(path, "/", i), item)
	}
	if len(members)+len(list(v)) == 0 {
		into[path] = string(encode(v))
	}
}
