package nodepool

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

func TestBodies(t *testing.T) {
	const (
		name           = "name: projects/demo/locations/us-central1-a/clusters/prod/nodePools/web, "
		first, kubelet = name + "etag: e1, ", "insecureKubeletReadonlyPortEnabled: false, maxParallelImagePulls: 2, podPidsLimit: '2048'"
		beta           = `selfLink: 'https://container.googleapis.com/v1beta1/projects/demo/zones/us-central1-a/clusters/prod/nodePools/web', future: top,
	config: {future: config, kubeletConfig: {future: {n: [0]}}, taints: [{key: a, value: x, effect: NO_SCHEDULE, future: taint}]}`
	)
	for _, test := range []struct {
		name, current, spec string
		want                []string
	}{
		{"no change", beta, "config: {labels: {tier: front}}", nil},
		{"v1 keeps its zeros", "", "config: {kubeletConfig: {podPidsLimit: 2048}}", []string{first + "kubeletConfig: {" + kubelet + "}"}},
		{"a block that is replaced keeps its unknown members", beta, "config: {kubeletConfig: {podPidsLimit: 2048}}", []string{first + "kubeletConfig: {" + kubelet + ", future: {n: [0]}}"}},
		{"so do the items of a list", beta, "config: {taints: [{key: a, effect: NO_SCHEDULE, value: z}]}", []string{first + "taints: {taints: [{key: a, value: z, effect: NO_SCHEDULE, future: taint}]}"}},
		{"the lock goes with the first request", beta, "config: {labels: {a: b}, kubeletConfig: {podPidsLimit: 2048}}",
			[]string{first + "labels: {labels: {tier: front, a: b}}", name + "kubeletConfig: {" + kubelet + ", future: {n: [0]}}"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			p := plantest.Must(BuildJSON(suite.JSON(test.current), suite.Spec(test.spec)))
			var want, got []map[string]any
			for _, body := range test.want {
				want = append(want, plantest.Doc(body))
			}
			for _, body := range plantest.Must(p.Bodies()) {
				got = append(got, plantest.Wire(json.RawMessage(body)))
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("(-want +got):\n%s%s", diff, p)
			}
		})
	}
}

func TestBuildJSONRefusesWhatIsNoResource(t *testing.T) {
	const noJSON, noResource = "is not the JSON of a node pool", "selfLink: the current state must be the whole response"
	for input, want := range map[string]string{
		"": noJSON, "<html>": noJSON, "[]": noJSON, `{"name": 1}`: noJSON, string(suite.JSON("")[:50]): noJSON,
		"null": noResource, `{"error": {"code": 404}}`: noResource, string(suite.JSON("selfLink: null")): noResource,
	} {
		if p, err := BuildJSON([]byte(input), new(Spec)); p != nil || !errors.Is(err, gcpupdate.ErrInvalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want ErrInvalid with %q", input, err, want)
		}
	}
}

func TestBuildJSONTakesOptionsAndKeepsNoBytes(t *testing.T) {
	current := suite.JSON("config: {taints: [{key: a, effect: NO_SCHEDULE, future: kept}, {key: b, effect: NO_SCHEDULE}]}")
	p := plantest.Must(Builder{Prune: []string{"config.taints"}}.BuildJSON(current, suite.Spec("config: {taints: [{key: a, effect: NO_SCHEDULE}]}")))
	clear(current)
	if diff := cmp.Diff(plantest.Doc("name: "+suite.Name+", etag: e1, taints: {taints: [{key: a, effect: NO_SCHEDULE, future: kept}]}"), plantest.Wire(json.RawMessage(plantest.Must(p.Bodies())[0]))); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
