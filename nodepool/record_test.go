package nodepool

import (
	"testing"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/gcptest"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

type (
	stories = []plantest.Story
	acts    = []plantest.Act
)

func owner(t *testing.T, s *gcptest.Server, r *gcpupdate.Record) plantest.Owner[Spec] {
	return dial(t, s).With(Builder{Record: r})
}

func TestRecord(t *testing.T) {
	const taint = "taints: [{key: a, effect: NO_SCHEDULE}]"
	leaves := plantest.Act{By: "a"}
	suite.Tell(t, owner, stories{
		{Name: "a taint goes after a failure and a revert", Acts: acts{
			{By: "a", Spec: "config: {" + taint + ", machineType: n2-standard-8}", Fails: "n2-standard-8"}, {By: "a", Want: updates("taints: {}")},
		}},
		{Name: "labels", AsBegan: true, Acts: acts{{By: "a", Spec: "config: {labels: {tier: back, a: b}}"}, {By: "a", Want: updates("labels: {labels: {tier: front}}")}}},
		{Name: "a false that the GET leaves out", Current: "management: {autoRepair: null}", AsBegan: true, Acts: acts{{By: "a", Spec: "management: {autoRepair: true}"}, leaves}},
		{Name: "autoscaling returns with its limits", Current: perZone, AsBegan: true, Acts: acts{{By: "a", Spec: "autoscaling: {enabled: false}"}, leaves}},
		{Name: "so does a strategy", AsBegan: true, Acts: acts{{By: "a", Spec: "upgradeSettings: {strategy: BLUE_GREEN}"}, leaves}},
		{Name: "what is dropped does not return with something else", Current: "config: {confidentialNodes: {enabled: true, confidentialInstanceType: SEV}}", AsBegan: true, Acts: acts{
			{By: "a", Spec: "config: {confidentialNodes: {enabled: false}, labels: {a: b}, tags: [a]}"},
			{By: "a", Spec: "config: {confidentialNodes: {enabled: false}, labels: {a: b}}", Want: updates("tags: {}")}, leaves,
		}},
		{Name: "what cannot be cleared stays", Acts: acts{
			{By: "a", Spec: "version: '1.34', config: {machineType: n2-standard-8}"}, {By: "a", Want: plantest.None, Warns: list{"version", "config.machineType"}}, leaves,
		}},
	})
}

func TestUndo(t *testing.T) {
	const header = "config: {containerdConfig: {registryHosts: [{server: s, hosts: [{host: h, header: [{key: k, value: [secret-1]}]}]}]}}"
	undo := plantest.Act{Undo: true}
	suite.Tell(t, owner, stories{
		{Name: "a machine type returns", AsBegan: true, Acts: acts{{Spec: "config: {machineType: n2-standard-8, diskSizeGb: 200}"}, undo}},
		{Name: "a version does not", Acts: acts{{Spec: "version: '1.34'"}, {Undo: true, Want: plantest.None, Warns: list{"version"}}}},
		{Name: "nor a secret", Current: header, Acts: acts{
			{Spec: "config: {containerdConfig: null}"}, {Undo: true, Want: plantest.None, Warns: list{"config.containerdConfig.registryHosts"}},
		}},
		{Name: "a size", Acts: acts{{Spec: "nodeCount: 5"}, {Undo: true, Want: list{"setSize: {nodeCount: 2}"}}}},
		{Name: "unless another has changed it", Acts: acts{{By: "a", Spec: "nodeCount: 5"}, {Spec: "nodeCount: 7"}, {By: "a", Undo: true, Want: plantest.None}}},
		{Name: "half a move to another zone", Acts: acts{
			{Spec: "locations: [us-central1-a, us-central1-c]", Fails: `["us-central1-a","us-central1-c"]`},
			{Undo: true, Want: updates("locations: [us-central1-b, us-central1-a]")},
		}},
	})
}
