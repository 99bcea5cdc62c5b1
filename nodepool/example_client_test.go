package nodepool_test

import (
	"context"
	"fmt"
	"time"

	"google.golang.org/api/container/v1"

	"github.com/gcpupdate/gcpupdate/gcptest"
	"github.com/gcpupdate/gcpupdate/nodepool"
)

const web = "projects/demo/locations/us-central1/clusters/prod/nodePools/web"

// fakeGKE returns a server that holds one pool, and its client.
func fakeGKE(ctx context.Context, pool string) (*gcptest.Server, *nodepool.Client) {
	server := gcptest.NewServer()
	if err := server.Put(web, pool); err != nil {
		panic(err)
	}
	pools, err := nodepool.NewClient(ctx, server.Options()...)
	if err != nil {
		panic(err)
	}
	pools.Options.Pause = time.Millisecond
	return server, pools
}

// startUpgrade starts one that does not end by itself.
func startUpgrade(ctx context.Context, server *gcptest.Server, pools *nodepool.Client) {
	server.Inject(func(gcptest.Request) gcptest.Fault { return gcptest.HoldOperation })
	defer server.Inject(nil)
	plan, err := pools.Plan(ctx, web, &nodepool.Spec{Version: new("1.34")})
	if err == nil {
		_, err = pools.Start(ctx, plan)
	}
	if err != nil {
		panic(err)
	}
}

func ExampleClient_Replace() {
	ctx := context.Background()
	server, pools := fakeGKE(ctx, `{"initialNodeCount": 3, "autoscaling": {"enabled": true, "minNodeCount": 1, "maxNodeCount": 9}}`)
	defer server.Close()

	spot := &nodepool.Spec{Config: &nodepool.Config{Spot: new(true)}}
	result, err := pools.Replace(ctx, web, "web-2", spot, func(_ context.Context, old, successor *container.NodePool) error {
		fmt.Printf("drain %s into %s, which has %d nodes in each zone\n", old.Name, successor.Name, successor.InitialNodeCount)
		return nil
	})
	if err != nil {
		panic(err)
	}
	for _, request := range result.Done[1:] {
		fmt.Println(request.Call, request.Fields)
	}
	// Output:
	// drain web into web-2, which has 3 nodes in each zone
	// update [config.taints]
	// setAutoscaling [autoscaling]
	// update [nodeDrainConfig]
	// delete []
	// update [config.labels]
}

func ExampleClient_RollBackUpgrade() {
	ctx := context.Background()
	server, pools := fakeGKE(ctx, `{"version": "1.33.5-gke.1200000"}`)
	defer server.Close()
	startUpgrade(ctx, server, pools)

	if _, err := pools.CancelUpgrade(ctx, web); err != nil {
		panic(err)
	}
	if _, err := pools.RollBackUpgrade(ctx, web); err != nil {
		panic(err)
	}
	pool, err := pools.Get(ctx, web)
	if err != nil {
		panic(err)
	}
	fmt.Println(pool.Version)
	// Output: 1.33.5-gke.1200000
}

func ExampleClient_CompleteUpgrade() {
	ctx := context.Background()
	server, pools := fakeGKE(ctx, `{"version": "1.33.5-gke.1200000", "upgradeSettings": {"strategy": "BLUE_GREEN"}}`)
	defer server.Close()
	startUpgrade(ctx, server, pools)

	for range 2 {
		result, err := pools.CompleteUpgrade(ctx, web)
		fmt.Println(len(result.Done), result.Warnings, err)
	}
	// Output:
	// 1 [] <nil>
	// 0 [nothing was completed, since no upgrade of the pool is under way] <nil>
}
