package nodepool

import (
	"testing"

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
		{"but not one that repeats what changed", "config: {workloadMetadataConfig: {mode: GCE_METADATA, nodeMetadata: EXPOSE, future: kept}}", "config: {workloadMetadataConfig: {mode: GKE_METADATA}}",
			[]string{first + "workloadMetadataConfig: {mode: GKE_METADATA, future: kept}"}},
		{"the lock goes with the first request", beta, "config: {labels: {a: b}, kubeletConfig: {podPidsLimit: 2048}}",
			[]string{first + "labels: {labels: {tier: front, a: b}}", name + "kubeletConfig: {" + kubelet + ", future: {n: [0]}}"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			plantest.CheckBodies(t, plantest.Must(BuildJSON(suite.JSON(test.current), suite.Spec(test.spec))), test.want...)
		})
	}
}

func TestBuildJSONRefusesWhatIsNoResource(t *testing.T) { suite.CheckBadResponses(t, BuildJSON) }

func TestBuildJSONTakesOptionsAndKeepsNoBytes(t *testing.T) {
	current := suite.JSON("config: {taints: [{key: a, effect: NO_SCHEDULE, future: kept}, {key: b, effect: NO_SCHEDULE}]}")
	p := plantest.Must(Builder{Prune: []string{"config.taints"}}.BuildJSON(current, suite.Spec("config: {taints: [{key: a, effect: NO_SCHEDULE}]}")))
	clear(current)
	plantest.CheckBodies(t, p, "name: "+suite.Name+", etag: e1, taints: {taints: [{key: a, effect: NO_SCHEDULE, future: kept}]}")
}
