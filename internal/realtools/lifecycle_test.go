package realtools

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/backendservice"
	"github.com/gcpupdate/gcpupdate/fieldmask"
	"github.com/gcpupdate/gcpupdate/gcptest"
	"github.com/gcpupdate/gcpupdate/healthcheck"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
	"github.com/gcpupdate/gcpupdate/nodepool"
	"github.com/gcpupdate/gcpupdate/urlmap"
)

// plansNothing runs a command that prints a resource, and takes what it prints as a Spec for that resource.
func plansNothing[R, S any, P gcpupdate.Plan](g *gcloud, command, name string, parse func([]byte) (*S, error), build func(*R, *S) (P, error)) string {
	g.t.Helper()
	printed, current := g.run(command), new(R)
	plantest.Must(0, fieldmask.Unmarshal(g.fake.Get(name), current))
	spec, err := parse([]byte(printed))
	if err != nil {
		g.t.Fatalf("%v, in:\n%s", err, printed)
	}
	if plan, err := build(current, spec); err != nil || !plan.Empty() {
		g.t.Fatalf("got %v and the plan %v, for:\n%s", err, plan, printed)
	}
	return printed
}

// edited writes a document with one change to a file, and returns the file's name.
func (g *gcloud) edited(doc, from, to string) string {
	g.t.Helper()
	if !strings.Contains(doc, from) {
		g.t.Fatalf("%q is not in:\n%s", from, doc)
	}
	plantest.Must(0, os.WriteFile(filepath.Join(g.folder, "edited.yaml"), []byte(strings.ReplaceAll(doc, from, to)), 0o600))
	return "edited.yaml"
}

func TestGcloudRunsALoadBalancer(t *testing.T) {
	t.Parallel()
	for _, scope := range []struct{ name, path, flag, checkFlag, listFlag string }{
		{"global", "projects/demo/global", "--global", "--global-health-checks", "--global"},
		{"regional", "projects/demo/regions/us-central1", "--region=us-central1", "--health-checks-region=us-central1", "--regions=us-central1"},
	} {
		t.Run(scope.name, func(t *testing.T) {
			t.Parallel()
			g := newGcloud(t)
			in := func(group string) func(string) string {
				return func(command string) string { return "compute " + group + " " + command + " " + scope.flag }
			}
			checks, services, maps := in("health-checks"), in("backend-services"), in("url-maps")

			// gcloud has no export or import for health checks.
			g.run(checks("create http hc --use-serving-port --request-path=/ready"))
			g.run(checks("update http hc --check-interval=10s --enable-logging"))
			plansNothing(g, checks("describe hc"), scope.path+"/healthChecks/hc", healthcheck.ParseSpec, healthcheck.Build)
			g.prints("compute health-checks list --format=value(name,checkIntervalSec,httpHealthCheck.requestPath)", "hc 10 /ready")

			const group = " --instance-group=g --instance-group-zone=us-central1-a"
			web := scope.path + "/backendServices/web"
			g.run(services("create web --load-balancing-scheme=EXTERNAL_MANAGED --protocol=HTTP --health-checks=hc " + scope.checkFlag))
			g.run(services("add-backend web --balancing-mode=RATE --max-rate-per-instance=50" + group))
			g.run(services("update web --timeout=45s --enable-logging --logging-sample-rate=0.1"))
			exported := plansNothing(g, services("export web"), web, backendservice.ParseSpec, backendservice.Build)
			g.run(services("import web --source=" + g.edited(exported, "timeoutSec: 45", "timeoutSec: 50")))
			g.run(services("import api --source=" + g.edited(exported, "name: web", "name: api")))
			g.prints("compute backend-services list --format=value(name,timeoutSec) "+scope.listFlag, "api 45 web 50")
			g.prints(services("get-health web --format=value(status.healthStatus[0].healthState)"), "HEALTHY")

			edge := scope.path + "/urlMaps/edge"
			g.run(maps("create edge --default-service=web"))
			g.run(maps("add-path-matcher edge --path-matcher-name=m --new-hosts=example.com --default-service=web --backend-service-path-rules=/api/*=api"))
			exported = plansNothing(g, maps("export edge"), edge, urlmap.ParseSpec, urlmap.Build)
			tested := g.edited(exported, "name: edge", "name: edge\ntests: [{host: example.com, path: /api/1, service: "+scope.path+"/backendServices/api}]")
			g.prints(maps("validate --format=value(result.testPassed) --source="+tested), "True")
			g.run(maps("import edge --source=" + tested))
			plansNothing(g, maps("describe edge"), edge, urlmap.ParseSpec, urlmap.Build)
			g.prints("compute url-maps list --format=value(name,tests[0].path)", "edge /api/1")
			plansNothing(g, services("describe web"), web, backendservice.ParseSpec, backendservice.Build)

			g.fails(services("delete web"), "is already being used by '"+edge+"'")
			g.run(maps("delete edge"))
			g.run(services("delete web api")) // Several go in one batch.
			g.run(checks("delete hc"))
			for _, name := range []string{edge, web, scope.path + "/backendServices/api", scope.path + "/healthChecks/hc"} {
				if g.fake.Get(name) != nil {
					t.Errorf("%s is still there", name)
				}
			}
		})
	}
}

// gcloud has no export or import for node pools.
func TestGcloudRunsANodePool(t *testing.T) {
	t.Parallel()
	for _, location := range []string{"us-central1", "us-central1-a"} {
		t.Run(location, func(t *testing.T) {
			t.Parallel()
			g, name := newGcloud(t), "projects/demo/locations/"+location+"/clusters/prod/nodePools/web"
			pools := func(command string) string {
				return "container node-pools " + command + " --cluster=prod --location=" + location
			}
			upgrade := "container clusters upgrade prod --node-pool=web --location=" + location
			const list = "list --format=value(name,version,autoscaling.maxNodeCount,config.labels)"

			g.run(pools("create web --node-version=1.31 --machine-type=e2-standard-4 --node-taints=a=b:NoSchedule"))
			g.run(pools("update web --node-labels=team=shop"))
			g.run(pools("update web --enable-autoscaling --min-nodes=0 --max-nodes=5"))
			g.run(upgrade + " --cluster-version=1.32")
			plansNothing(g, pools("describe web"), name, nodepool.ParseSpec, nodepool.Build)

			g.fake.Inject(func(gcptest.Request) gcptest.Fault { return gcptest.HoldOperation })
			g.run(upgrade + " --async")
			g.fake.Inject(nil)
			operation := strings.TrimSpace(g.run("container operations list --filter=status=RUNNING --format=value(name) --location=" + location))
			g.run("container operations cancel " + operation + " --location=" + location)
			g.run(pools("rollback web"))
			g.prints(pools(list), "web 1.32.5-gke.1200000 5 team=shop")

			if g.run(pools("delete web")); g.fake.Get(name) != nil {
				t.Errorf("%s is still there", name)
			}
		})
	}
}
