package nodepool_test

import (
	"errors"
	"fmt"
	"time"

	"google.golang.org/api/container/v1"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/nodepool"
)

// get stands for a GET of a pool.
func get() *container.NodePool {
	return &container.NodePool{
		Name: "web", SelfLink: "projects/demo/locations/us-central1/clusters/prod/nodePools/web", Version: "1.33.5-gke.1200000",
		Config:          &container.NodeConfig{MachineType: "e2-standard-4"},
		Autoscaling:     &container.NodePoolAutoscaling{Enabled: true, MinNodeCount: 1, MaxNodeCount: 4},
		UpgradeSettings: &container.UpgradeSettings{Strategy: "SURGE", MaxSurge: 1},
	}
}

// sent prints the block that the first request for a Spec carries.
func sent(spec nodepool.Spec) {
	plan, err := nodepool.Build(get(), &spec)
	if err != nil {
		panic(err)
	}
	var block []byte
	switch body := plan.Requests()[0].Body.(type) {
	case *container.UpdateNodePoolRequest:
		block, err = body.UpgradeSettings.MarshalJSON()
	case *container.SetNodePoolAutoscalingRequest:
		block, err = body.Autoscaling.MarshalJSON()
	}
	if err != nil {
		panic(err)
	}
	fmt.Println(string(block))
}

func ExampleBuild() {
	plan, err := nodepool.Build(get(), &nodepool.Spec{
		Version:         new("1.33"),
		Config:          &nodepool.Config{MachineType: new("n2-standard-8")},
		UpgradeSettings: nodepool.Surge(3, 0),
	})
	if err != nil {
		panic(err)
	}
	fmt.Print(plan)
	// Output:
	// update node pool projects/demo/locations/us-central1/clusters/prod/nodePools/web
	//   1. [keeps nodes] update upgradeSettings
	//   2. [recreates nodes] update config.machineType
	//   ~ config.machineType: "e2-standard-4" -> "n2-standard-8"
	//   ~ upgradeSettings.maxSurge: 1 -> 3
}

func ExampleBuilder_keepNodes() {
	_, err := nodepool.Builder{KeepNodes: true}.Build(get(), &nodepool.Spec{Version: new("1.34")})
	fmt.Println(errors.Is(err, gcpupdate.ErrUnsafe), err)
	// Output: true version: changing it recreates the nodes, which Builder.KeepNodes refuses
}

func ExampleBuilder_keepNewerVersion() {
	plan, err := nodepool.Builder{KeepNewerVersion: true}.Build(get(), &nodepool.Spec{Version: new("1.32"), UpgradeSettings: nodepool.Surge(3, 0)})
	if err != nil {
		panic(err)
	}
	fmt.Print(plan)
	// Output:
	// update node pool projects/demo/locations/us-central1/clusters/prod/nodePools/web
	//   1. [keeps nodes] update upgradeSettings
	//   ~ upgradeSettings.maxSurge: 1 -> 3
	//   ! version: stays at "1.33.5-gke.1200000", which is newer than the Spec's "1.32"
}

func ExampleBuilder_BuildReplace() {
	plan, err := nodepool.Builder{CurrentNodeCount: new(int64(3))}.BuildReplace(get(), "web-2", &nodepool.Spec{
		Config: &nodepool.Config{ServiceAccount: new("nodes@demo.iam.gserviceaccount.com")},
	})
	if err != nil {
		panic(err)
	}
	fmt.Print(plan)
	// Output:
	// create node pool projects/demo/locations/us-central1/clusters/prod/nodePools/web-2
	//   1. [adds or removes nodes] create autoscaling, config, initialNodeCount, name, upgradeSettings, version
	//   + initialNodeCount: 3
	//   ~ name: "web" -> "web-2"
	//   + config.serviceAccount: "nodes@demo.iam.gserviceaccount.com"
}

func ExampleSurge() {
	sent(nodepool.Spec{UpgradeSettings: nodepool.Surge(0, 2)})
	// Output: {"maxSurge":0,"maxUnavailable":2,"strategy":"SURGE"}
}

func ExampleBlueGreen() {
	sent(nodepool.Spec{UpgradeSettings: nodepool.BlueGreen(nodepool.BatchNodes(2), 1500*time.Millisecond, time.Hour)})
	// Output: {"blueGreenSettings":{"nodePoolSoakDuration":"3600s","standardRolloutPolicy":{"batchNodeCount":2,"batchSoakDuration":"1.5s"}},"strategy":"BLUE_GREEN"}
}

func ExampleBatchNodes() {
	sent(nodepool.Spec{UpgradeSettings: nodepool.BlueGreen(nodepool.BatchNodes(0), 0, time.Hour)})
	// Output: {"blueGreenSettings":{"nodePoolSoakDuration":"3600s","standardRolloutPolicy":{"batchNodeCount":0,"batchSoakDuration":"0s"}},"strategy":"BLUE_GREEN"}
}

func ExampleBatchFraction() {
	sent(nodepool.Spec{UpgradeSettings: nodepool.BlueGreen(nodepool.BatchFraction(0.25), time.Minute, time.Hour)})
	// Output: {"blueGreenSettings":{"nodePoolSoakDuration":"3600s","standardRolloutPolicy":{"batchPercentage":0.25,"batchSoakDuration":"60s"}},"strategy":"BLUE_GREEN"}
}

func ExampleAutoscaledBlueGreen() {
	sent(nodepool.Spec{UpgradeSettings: nodepool.AutoscaledBlueGreen(24 * time.Hour)})
	// Output: {"blueGreenSettings":{"autoscaledRolloutPolicy":{"waitForDrainDuration":"86400s"}},"strategy":"BLUE_GREEN"}
}

func ExampleShortLived() {
	sent(nodepool.Spec{UpgradeSettings: nodepool.ShortLived()})
	// Output: {"strategy":"SHORT_LIVED"}
}

func ExampleAutoscalePerZone() {
	sent(nodepool.Spec{Autoscaling: nodepool.AutoscalePerZone(0, 8)})
	// Output: {"enabled":true,"maxNodeCount":8,"minNodeCount":0}
}

func ExampleAutoscaleTotal() {
	sent(nodepool.Spec{Autoscaling: nodepool.AutoscaleTotal(3, 12)})
	// Output: {"enabled":true,"totalMaxNodeCount":12,"totalMinNodeCount":3}
}

func ExampleAutoscaleOff() {
	sent(nodepool.Spec{Autoscaling: nodepool.AutoscaleOff()})
	// Output: {"enabled":false}
}
