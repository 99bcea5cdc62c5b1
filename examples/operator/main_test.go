package main

import (
	"strings"
	"sync/atomic"
	"testing"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/examples/operator/api/v1alpha1"
	"github.com/gcpupdate/gcpupdate/gcptest"
	"github.com/gcpupdate/gcpupdate/nodepool"
)

const (
	check   = "projects/demo/global/healthChecks/web"
	service = "projects/demo/global/backendServices/web"
	shared  = "projects/demo/global/urlMaps/shared"
	pool    = "projects/demo/locations/us-central1/clusters/prod/nodePools/web"

	whole, fields = v1alpha1.OwnsResource, v1alpha1.OwnsFields
	upToDate      = v1alpha1.UpToDate
	crd           = "crd/gcpresources.gcp.example.com"
)

func TestUnderARealAPIServer(t *testing.T) {
	plane := startControlPlane(t)
	for _, test := range []struct {
		name string
		run  func(*cluster)
	}{
		{"the CRD", theCRD},
		{"the samples from create to destroy", theSamples},
		{"update and drift", updateAndDrift},
		{"clear", clearing},
		{"a trip through the server", tripThroughTheServer},
		{"maxPodsPerNode", maxPodsPerNode},
		{"bad objects beside a good one", badObjects},
		{"import", importing},
		{"two owners of one map", twoOwners},
		{"a failure half-way and a revert", failureAndRevert},
		{"a restart in mid-rollout", restart},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(newCluster(t, plane)) })
	}
}

func theCRD(c *cluster) {
	// kubectl apply keeps the whole CRD in an annotation, which holds 256 KiB.
	size := len(c.kubectl("get", crd, "-o", `jsonpath={.metadata.annotations.kubectl\.kubernetes\.io/last-applied-configuration}`))
	if c.Logf("the CRD takes %d KiB", size>>10); size == 0 || size > 192<<10 {
		c.Error("want at most 192 KiB")
	}
	for desired, says := range map[string]string{
		`backendService: {protocol: HTTP9}`:                         "created",
		`backendService: {protocol: http}`:                          "should match",
		`backendService: {timeoutSecs: 1}`:                          "unknown field",
		`backendService: {backends: [{group: a}, {group: a}]}`:      "Duplicate value",
		`backendService: {backends: [{capacityScaler: 0.5}]}`:       "group: Required",
		`backendService: {backends: [{group: a, maxRate: plenty}]}`: "must be of type integer",
		`urlMap: {}`: "another kind",
	} {
		output, _ := c.tryKubectl("create", "--dry-run=server", "-f", c.manifest("web", service, whole, desired))
		c.contains(output, says)
	}
}

func theSamples(c *cluster) {
	c.gcp.CheckLinks()
	must(0, c.gcp.Put("projects/demo/global/backendServices/other", `{}`))
	c.kubectl("apply", "-f", "config/samples")
	c.contains(c.reaches("web-host", v1alpha1.Waiting), "does not exist")
	must(0, c.gcp.Put(shared, `{"defaultService": "global/backendServices/other"}`))
	for _, name := range []string{"web-check", "web", "web-host"} {
		c.reaches(name, upToDate)
	}
	c.has(check, `httpHealthCheck.port: 8080`)
	c.has(service, `timeoutSec: 60, backends.maxUtilization: [0.7]`)
	c.has(shared, `pathMatchers.name: [web]`)

	// An empty plan writes neither to GCP nor to Kubernetes.
	c.awaitLooks(service)
	writes, version := c.writes(), c.object("web").ResourceVersion
	c.awaitLooks(service)
	c.equal("the writes", writes, c.writes())
	c.equal("the object's version", version, c.object("web").ResourceVersion)

	c.kubectl("delete", "gcpresource", "web", "--wait=false")
	c.contains(c.reaches("web", v1alpha1.Waiting), "in use")
	c.kubectl("delete", "-f", "config/samples", "--ignore-not-found", "--timeout=30s")
	c.has(check, `name: null`)
	c.has(service, `name: null`)
	c.has(shared, `name: shared, hostRules: null, pathMatchers: null`)
}

func updateAndDrift(c *cluster) {
	c.apply("web", service, whole, `backendService: {timeoutSec: 60, customRequestHeaders: ["a: b"]}`)
	c.reaches("web", upToDate)
	c.apply("web", service, whole, `backendService: {timeoutSec: 90}`)
	c.reaches("web", upToDate)
	c.has(service, `timeoutSec: 90, customRequestHeaders: null`)
	c.equal("the writes", []string{"insert", "patch"}, c.writes())

	must(0, c.gcp.Put(service, `{"timeoutSec": 5, "description": "theirs"}`))
	c.eventually("the drift is mended", func() bool { return c.at(service, "timeoutSec") == 90.0 })
	c.has(service, `description: theirs`)
}

func clearing(c *cluster) {
	const theirs = `{"config": {"labels": {"gone": "x", "kept": "y"}, "tags": ["a"], "loggingConfig": {"variantConfig": {"variant": "MAX_THROUGHPUT"}}}}`
	must(0, c.gcp.Put(pool, theirs))
	c.apply("web", pool, fields, `nodePool: {config: {clear: [labels.gone], tags: [], loggingConfig: {variantConfig: {variant: ""}}}}`)
	c.reaches("web", upToDate)
	const cleared = `config.labels: {kept: "y"}, config.tags: null`
	c.has(pool, cleared)

	must(0, retry.RetryOnConflict(retry.DefaultBackoff, func() error {
		o := c.object("web")
		o.Labels = map[string]string{"touched": "yes"}
		return c.client.Update(c.Context(), o)
	}))
	must(0, c.gcp.Put(pool, theirs))
	c.eventually("the variant is cleared again", func() bool {
		return c.at(pool, "config.loggingConfig.variantConfig.variant") != "MAX_THROUGHPUT"
	})
	c.reaches("web", upToDate)
	c.has(pool, cleared)
}

func tripThroughTheServer(c *cluster) {
	spec := must(nodepool.ParseSpec([]byte(`{selfLink: described, locations: [], version: "", management: null, autoscaling: {},
		upgradeSettings: {strategy: "", maxSurge: 0, blueGreenSettings: {standardRolloutPolicy: {batchPercentage: 1}}},
		config: {spot: false, labels: {a: null}, metadata: {}, taints: [{key: a, effect: NEWER, remove: true}],
			kubeletConfig: {podPidsLimit: "9007199254740993"}, newer: {a: null, b: []}, absent: null}}`)))
	o := &v1alpha1.GCPResource{Spec: v1alpha1.Spec{Path: pool, Owns: fields, NodePool: spec.DeepCopy()}}
	o.Namespace, o.Name = "default", "trip"
	must(0, c.client.Create(c.Context(), o, client.FieldValidation("Strict")))
	c.reaches("trip", v1alpha1.Waiting) // It has been through the operator's Update too.
	c.equal("the Spec", spec, c.object("trip").Spec.NodePool)

	c.apply("check", check, whole, `healthCheck: {tcpHealthCheck: {port: 80}}`)
	c.reaches("check", upToDate)
	typed, converted := c.object("check"), new(v1alpha1.GCPResource)
	u := unstructured.Unstructured{Object: must(runtime.DefaultUnstructuredConverter.ToUnstructured(typed))}
	must(0, runtime.DefaultUnstructuredConverter.FromUnstructured(u.Object, converted))
	c.equal("after the unstructured converter", typed, converted)
	semantic := equality.Semantic.Copy()
	must(0, semantic.AddFunc(gcpupdate.Record.Equal))
	c.equal("equality.Semantic", true, semantic.DeepEqual(typed, converted))
}

func maxPodsPerNode(c *cluster) {
	c.apply("web", pool, whole, `nodePool: {initialNodeCount: 1, maxPodsConstraint: {maxPodsPerNode: 32}}`)
	c.reaches("web", upToDate)
	c.has(pool, `maxPodsConstraint.maxPodsPerNode: "32"`)
	c.apply("web", pool, whole, `nodePool: {initialNodeCount: 1, maxPodsConstraint: {maxPodsPerNode: 64}}`)
	c.contains(c.reaches("web", v1alpha1.Refused), "maxPodsPerNode")
	c.delete("web")
	c.has(pool, `name: null`)
}

func badObjects(c *cluster) {
	// A CRD that is newer than the operator lets through a key that it does not know.
	c.kubectl("patch", crd, "--type=json", "-p", `[{"op": "add", "value": {"type": "string"},
		"path": "/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/backendService/properties/tier"}]`)
	newer := c.manifest("newer", service, whole, `backendService: {timeoutSec: 60, tier: GOLD}`)
	must(0, c.gcp.Put(service, `{"timeoutSec": 60, "tier": "GOLD"}`))
	c.stop()
	c.eventually("the server knows the key", func() bool {
		_, err := c.tryKubectl("create", "-f", newer)
		return err == nil
	})
	c.apply("deep", service, whole, `backendService: {held: {a: `+strings.Repeat("[", 70)+strings.Repeat("]", 70)+`}}`)
	c.apply("later", service, fields, `backendService: {}`)
	setRecord := func(value string) {
		c.kubectl("patch", "gcpresource", "later", "--subresource=status", "--type=merge", "-p", `{"status": {"record": `+value+`}}`)
	}
	setRecord(`"{\"version\": 99}"`)
	c.apply("good", check, whole, `healthCheck: {tcpHealthCheck: {port: 80}}`)
	c.start()

	c.reaches("good", upToDate)
	c.contains(c.reaches("newer", v1alpha1.Refused), "tier: is no field")
	c.contains(c.reaches("deep", v1alpha1.Refused), "64 levels")
	c.contains(c.reaches("later", v1alpha1.Refused), "upgrade gcpupdate")
	c.equal("the key after an Update", "GOLD", c.kubectl("get", "gcpresource", "newer", "-o", "jsonpath={.spec.backendService.tier}"))
	setRecord("null")
	c.delete("newer") // It has never owned the service.
	c.equal("the writes", []string{"insert"}, c.writes())
}

func importing(c *cluster) {
	must(0, c.gcp.Put(service, `{"timeoutSec": 45, "description": "by hand", "backends": [{"group": "zones/a/instanceGroups/g", "capacityScaler": 0.5}]}`))
	c.apply("web", service, whole, `backendService: {timeoutSec: 45, backends: [{group: zones/a/instanceGroups/g}]}`)
	c.reaches("web", upToDate)
	c.equal("the writes of an import", []string(nil), c.writes())

	c.apply("web", service, whole, `backendService: {timeoutSec: 60}`)
	c.reaches("web", upToDate)
	c.has(service, `timeoutSec: 60, description: by hand, backends.capacityScaler: [0.5]`)
	c.apply("web", service, whole, `backendService: {}`)
	c.reaches("web", upToDate)
	c.has(service, `timeoutSec: 45`)
	c.delete("web")
	c.has(service, `name: null`)
}

func twoOwners(c *cluster) {
	must(0, c.gcp.Put(shared, `{"defaultService": "global/backendServices/web"}`))
	own := func(team string) {
		c.apply(team, shared, fields, `urlMap: {hostRules: [{hosts: [example.com], pathMatcher: main}], pathMatchers: [{name: main, defaultService: global/backendServices/web,
			routeRules: [{matchRules: [{prefixMatch: /`+team+`}], service: global/backendServices/`+team+`}]}]}`)
		c.reaches(team, upToDate)
	}
	const prefixes = "pathMatchers.routeRules.matchRules.prefixMatch: "
	own("cart")
	own("shop")
	c.awaitLooks(shared)
	c.has(shared, prefixes+`[[[/cart], [/shop]]]`)
	c.equal("the writes", []string{"patch", "patch"}, c.writes())

	c.delete("cart") // It made the matcher, which shop still needs.
	c.has(shared, prefixes+`[[[/shop]]], hostRules.hosts: [[example.com]]`)
	c.delete("shop")
	c.has(shared, `pathMatchers.routeRules: [null]`)
}

func failureAndRevert(c *cluster) {
	const before = `nodePool: {initialNodeCount: 1, config: {machineType: e2-standard-4, labels: {tier: front}}}`
	c.apply("web", pool, whole, before)
	c.reaches("web", upToDate)
	c.gcp.Inject(func(r gcptest.Request) gcptest.Fault {
		if strings.Contains(string(r.Body), "n2-standard-8") {
			return gcptest.FailOperation
		}
		return gcptest.NoFault
	})
	c.apply("web", pool, whole, `nodePool: {initialNodeCount: 1, config: {machineType: n2-standard-8, labels: {tier: front, trial: "yes"}, tags: [trial]}}`)
	c.reaches("web", v1alpha1.Failed)
	c.has(pool, `config.machineType: e2-standard-4, config.labels.trial: "yes", config.tags: [trial]`)

	c.apply("web", pool, whole, before)
	c.reaches("web", upToDate)
	c.has(pool, `config.machineType: e2-standard-4, config.labels: {tier: front}, config.tags: null`)
}

func restart(c *cluster) {
	must(0, c.gcp.Put(pool, `{"config": {"machineType": "e2-standard-4"}}`))
	var held atomic.Bool
	c.gcp.Inject(func(r gcptest.Request) gcptest.Fault {
		if r.Call == "update" && !held.Swap(true) {
			return gcptest.HoldOperation
		}
		return gcptest.NoFault
	})
	c.apply("web", pool, fields, `nodePool: {config: {machineType: n2-standard-8, kubeletConfig: {podPidsLimit: 4096}}}`)
	c.eventually("the rollout has begun", func() bool { return c.object("web").Status.Operation != "" })
	c.stop()
	c.start()
	c.awaitLooks(c.object("web").Status.Operation)
	c.equal("the writes", []string{"update"}, c.writes())

	c.gcp.Release()
	c.reaches("web", upToDate)
	c.has(pool, `config.machineType: n2-standard-8, config.kubeletConfig.podPidsLimit: "4096"`)
	c.equal("the rollouts", 2, c.gcp.Rollouts(pool))
	c.delete("web") // The Record has survived too.
	c.has(pool, `config.kubeletConfig.podPidsLimit: null`)
}
