package gcptest

import "testing"

func TestAClusterFollowsFromItsPools(t *testing.T) {
	const cluster = location + "/clusters/prod"
	update := func(members string) string { return "PUT " + cluster + ` {"update": {` + members + `}}` }
	play(t, seeded(t),
		step{request: update(`"desiredNodePoolId": "web", "desiredNodePoolAutoscaling": {"enabled": true, "maxNodeCount": 2}`)}, step{request: "finish"},
		step{request: update(`"desiredNodePoolId": "web", "desiredNodeVersion": "latest"`)}, step{request: "finish"},
		step{request: "GET " + cluster, want: `{"status": "RUNNING", "nodePools": [{"version": "` + latestVersion + `", "autoscaling": {"maxNodeCount": 2}}]}`},
		step{request: update(`"desiredNodePoolId": "gone", "desiredNodeVersion": "-"`), want: refusal(404, "notFound")},
		step{request: update(`"desiredNodePoolId": "web", "desiredLocations": ["a"]`), want: refusal(501, "notImplemented")},
		step{request: update(`"desiredMasterVersion": "-"`), want: refusal(501, "notImplemented")},
		step{request: "DELETE " + cluster, want: refusal(501, "notImplemented")},
		step{request: "GET " + location + "/serverConfig", want: `{"defaultClusterVersion": "` + controlPlaneVersion + `"}`},
	)
}
