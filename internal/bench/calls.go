package main

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"

	"cloud.google.com/go/compute/apiv1/computepb"
	"cloud.google.com/go/container/apiv1/containerpb"
	"google.golang.org/api/compute/v1"
	"google.golang.org/api/container/v1"
	"google.golang.org/api/option"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/gcpupdate/gcpupdate/backendservice"
	"github.com/gcpupdate/gcpupdate/cloudproto"
	"github.com/gcpupdate/gcpupdate/fieldmask"
	"github.com/gcpupdate/gcpupdate/gcptest"
	"github.com/gcpupdate/gcpupdate/nodepool"
)

// callTables prints the tables of the calls that are not one plan for one resource.
func callTables(inputs []input) {
	table("Calls, on a loopback server", "Call | Requests | Time", func() {
		listRows()
		lifeRows()
		healthRow()
		current, spec := decoded[container.NodePool](nodePool().state(none), fieldmask.Unmarshal), &nodepool.Spec{Config: &nodepool.Config{Spot: new(true)}}
		row("nodepool.BuildReplace", 0, measure(func() { must(must(nodepool.BuildReplace(current, "spot", spec)).Bodies()) })[0])
	})
	table("cloudproto, beside protojson", "Input | Marshal | Unmarshal", func() {
		for _, in := range inputs {
			response, m, into := encode(in.state(none)), in.message(none), in.message(none)
			c := measure(
				func() { must(cloudproto.Marshal(m, nil)) }, func() { must(protojson.Marshal(m)) },
				func() { must(0, cloudproto.Unmarshal(response, into)) }, func() { must(0, protojson.Unmarshal(response, into)) },
			)
			row(in.name, c[0].against(c[1]), c[2].against(c[3]))
		}
	})
}

// message returns the state as a client of cloud.google.com/go reads it.
func (in input) message(edited func(int) bool) proto.Message {
	m := map[string]proto.Message{
		"backendservice": new(computepb.BackendService), "urlmap": new(computepb.UrlMap),
		"healthcheck": new(computepb.HealthCheck), "nodepool": new(containerpb.NodePool),
	}[in.resource]
	return must(m, protojson.Unmarshal(encode(in.state(edited)), m))
}

func loopback(url string) []option.ClientOption {
	return []option.ClientOption{option.WithEndpoint(url), option.WithoutAuthentication()}
}

// callRow times a call, and counts its requests by a server's running total.
func callRow(name string, requests func() int, call func()) {
	before := requests()
	call()
	row(name, requests()-before, measure(call)[0])
}

// listRows reads a page that is ready made, so that the time is the client's.
func listRows() {
	const n = 500
	var items []any
	for i := range n {
		service := backends(3).state(none)
		service["name"], service["selfLink"] = fmt.Sprint("web-", i), fmt.Sprint(service["selfLink"], "-", i)
		items = append(items, service)
	}
	var served atomic.Int64
	page, requests := encode(object{"kind": "compute#backendServiceList", "items": items}), func() int { return int(served.Load()) }
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { served.Add(1); must(w.Write(page)) }))
	defer server.Close()

	ctx := context.Background()
	client, google := must(backendservice.NewClient(ctx, loopback(server.URL)...)), must(compute.NewService(ctx, loopback(server.URL)...))
	callRow(fmt.Sprint("List of ", n, " services"), requests, func() {
		listed := 0
		for service, err := range client.List(ctx, "projects/demo/global") {
			must(service, err)
			listed++
		}
		require(listed == n, "List missed some")
	})
	callRow("The same by Google's client", requests, func() { must(google.BackendServices.List("demo").Do()) })
}

// onFake returns a client of a new fake, whose own work is part of each time.
func onFake() (*gcptest.Server, *backendservice.Client) {
	gcp := gcptest.NewServer()
	return gcp, must(backendservice.NewClient(context.Background(), loopback(gcp.URL())...))
}

func lifeRows() {
	gcp, client := onFake()
	defer gcp.Close()
	ctx, in, requests := context.Background(), backends(3), func() int { return len(gcp.Requests()) }
	specs := [2]*backendservice.Spec{must(backendservice.ParseSpec(encode(in.state(none)))), must(backendservice.ParseSpec(encode(in.state(all))))}
	ensure := func(name string, spec *backendservice.Spec, writes int) {
		require(len(must(client.Ensure(ctx, name, spec)).Done) == writes, "Ensure sent another number of writes")
	}
	made, turn := 0, 0
	callRow("Ensure, which creates", requests, func() {
		made++
		ensure(strings.Replace(in.path, "demo", fmt.Sprint("demo-", made), 1), specs[0], 1)
	})
	ensure(in.path, specs[0], 1)
	callRow("Ensure, with no change", requests, func() { ensure(in.path, specs[0], 0) })
	callRow("Ensure, which patches", requests, func() { turn++; ensure(in.path, specs[turn%2], 1) })
	stored := string(gcp.Get(in.path))
	callRow("Delete", requests, func() {
		must(0, gcp.Put(in.path, stored))
		require(len(must(client.Delete(ctx, in.path)).Done) == 1, "Delete sent nothing")
	})
}

func healthRow() {
	gcp, client := onFake()
	defer gcp.Close()
	in := backends(50)
	must(0, gcp.Put(in.path, string(encode(in.state(none)))))
	callRow("Health of "+in.name, func() int { return len(gcp.Requests()) }, func() {
		require(len(must(client.Health(context.Background(), in.path))) == in.items, "Health missed some")
	})
}
