package loadbalancer_test

import (
	"fmt"
	"log"

	"github.com/gcpupdate/gcpupdate/backendservice"
	"github.com/gcpupdate/gcpupdate/healthcheck"
	"github.com/gcpupdate/gcpupdate/loadbalancer"
	"github.com/gcpupdate/gcpupdate/urlmap"
)

func ExampleBuild() {
	const (
		check   = "projects/demo/global/healthChecks/web"
		service = "projects/demo/global/backendServices/web"
	)
	web := backendservice.Backends(backendservice.Add("zones/us-east1-b/instanceGroups/web", backendservice.Utilization(0.8)))
	web.HealthChecks = []string{check}
	plan, err := loadbalancer.Build(nil, &loadbalancer.Spec{
		HealthChecks:    map[string]*healthcheck.Spec{check: healthcheck.HTTP(80, "/healthz")},
		BackendServices: map[string]*backendservice.Spec{service: web},
		URLMaps:         map[string]*urlmap.Spec{"projects/demo/global/urlMaps/edge": {DefaultService: new(service)}},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, stage := range plan.Stages() {
		fmt.Println(stage)
	}
	// Output:
	// [create projects/demo/global/healthChecks/web]
	// [create projects/demo/global/backendServices/web]
	// [wait for the health of projects/demo/global/backendServices/web]
	// [create projects/demo/global/urlMaps/edge]
}
