package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-logr/logr/testr"
	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/yaml"

	"github.com/gcpupdate/gcpupdate/examples/operator/api/v1alpha1"
	"github.com/gcpupdate/gcpupdate/gcptest"
)

// A cluster is a real etcd and kube-apiserver on loopback, with the operator and a fake GCP.
type cluster struct {
	*testing.T
	*controlPlane
	gcp *gcptest.Server
	// stop ends the operator, and waits for that.
	stop func()
}

type controlPlane struct {
	client client.Client
	ctl    func(args ...string) (stdout, stderr io.Reader, err error)
	// operator may do only what config/role.yaml allows.
	operator *rest.Config
}

func startControlPlane(t *testing.T) *controlPlane {
	if os.Getenv("KUBEBUILDER_ASSETS") == "" {
		t.Skip("set KUBEBUILDER_ASSETS to a folder with etcd, kube-apiserver and kubectl")
	}
	log.SetLogger(testr.New(t))
	env := &envtest.Environment{UseExistingCluster: new(false), ControlPlaneStartTimeout: 2 * time.Minute}
	env.ControlPlane.GetAPIServer().Configure().Set("advertise-address", "127.0.0.1").Set("endpoint-reconciler-type", "none")
	admin := must(env.Start())
	t.Cleanup(func() { must(0, env.Stop()) })

	scheme := runtime.NewScheme()
	must(0, v1alpha1.AddToScheme(scheme))
	c := cluster{T: t, controlPlane: &controlPlane{
		client:   must(client.New(admin, client.Options{Scheme: scheme})),
		ctl:      must(must(env.AddUser(envtest.User{Name: "admin", Groups: []string{"system:masters"}}, nil)).Kubectl()).Run,
		operator: must(env.AddUser(envtest.User{Name: "operator"}, admin)).Config(),
	}}
	c.kubectl("apply", "-f", "config")
	c.kubectl("create", "clusterrolebinding", "gcp-operator", "--clusterrole=gcp-operator", "--user=operator")
	c.eventually("the CRD is served", func() bool { return c.client.List(t.Context(), new(v1alpha1.GCPResourceList)) == nil })
	return c.controlPlane
}

// newCluster starts an operator. When the test ends, it has to let go of every object.
func newCluster(t *testing.T, plane *controlPlane) *cluster {
	c := &cluster{T: t, controlPlane: plane, gcp: gcptest.NewServer()}
	c.start()
	t.Cleanup(func() {
		defer c.gcp.Close()
		defer c.stop()
		c.kubectl("delete", "gcpresources", "--all", "--timeout=30s")
	})
	return c
}

func (c *cluster) start() {
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() {
		ended <- run(ctx, c.operator, settings{poll: 10 * time.Millisecond, resync: 200 * time.Millisecond, leaseNamespace: "default"}, c.gcp.Options()...)
	}()
	c.stop = func() {
		cancel()
		if err := <-ended; err != nil {
			c.Error(err)
		}
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func (c *cluster) tryKubectl(args ...string) (output string, err error) {
	stdout, stderr, err := c.ctl(args...)
	return string(must(io.ReadAll(io.MultiReader(stdout, stderr)))), err
}

func (c *cluster) kubectl(args ...string) string {
	c.Helper()
	output, err := c.tryKubectl(args...)
	if err != nil {
		c.Fatalf("kubectl %v: %v\n%s", args, err, output)
	}
	return output
}

// manifest writes the file of an object, whose desired state is one member in YAML.
func (c *cluster) manifest(name, path string, owns v1alpha1.Ownership, desired string) string {
	file := c.TempDir() + "/object.yaml"
	const form = "apiVersion: %s\nkind: GCPResource\nmetadata: {name: %s}\nspec: {path: %s, owns: %s, %s}"
	must(0, os.WriteFile(file, fmt.Appendf(nil, form, v1alpha1.GroupVersion, name, path, owns, desired), 0o600))
	return file
}

func (c *cluster) apply(name, path string, owns v1alpha1.Ownership, desired string) {
	c.Helper()
	c.kubectl("apply", "-f", c.manifest(name, path, owns, desired))
}

func (c *cluster) delete(name string) {
	c.Helper()
	c.kubectl("delete", "gcpresource", name, "--timeout=30s")
}

func (c *cluster) object(name string) *v1alpha1.GCPResource {
	o := new(v1alpha1.GCPResource)
	return must(o, c.client.Get(c.Context(), client.ObjectKey{Namespace: "default", Name: name}, o))
}

func (c *cluster) eventually(what string, holds func() bool) {
	c.Helper()
	check := func(context.Context) (bool, error) { return holds(), nil }
	if wait.PollUntilContextTimeout(c.Context(), 10*time.Millisecond, 30*time.Second, true, check) != nil {
		c.Fatalf("it never held that %s:\n%s", what, c.kubectl("get", "gcpresources", "-o", `jsonpath={range .items[*]}{.status}{"\n"}{end}`))
	}
}

// reaches waits until the operator gives a reason for the object's latest spec, and returns its message.
func (c *cluster) reaches(name, reason string) (message string) {
	c.Helper()
	c.eventually(name+" is "+reason, func() bool {
		o := c.object(name)
		ready := meta.FindStatusCondition(o.Status.Conditions, v1alpha1.Ready)
		if ready == nil {
			return false
		}
		message = ready.Message
		return ready.ObservedGeneration == o.Generation && ready.Reason == reason
	})
	return message
}

// writes returns the calls so far that were no reads.
func (c *cluster) writes() (calls []string) {
	for _, r := range c.gcp.Requests() {
		if !strings.HasPrefix(r.Call, "get") && !strings.HasPrefix(r.Call, "operations.") {
			calls = append(calls, r.Call)
		}
	}
	return calls
}

// awaitLooks waits until the operator has read a resource or an operation three times more.
func (c *cluster) awaitLooks(name string) {
	c.Helper()
	since := len(c.gcp.Requests())
	c.eventually("the operator looks at "+name, func() bool {
		return len(slices.DeleteFunc(c.gcp.Requests()[since:], func(r gcptest.Request) bool { return r.Name != name })) >= 3
	})
}

// at returns what a resource in GCP has at a dotted path, through lists too, or nil.
func (c *cluster) at(resource, path string) any {
	var doc any
	if data := c.gcp.Get(resource); data != nil {
		must(0, json.Unmarshal(data, &doc))
	}
	return follow(doc, strings.Split(path, "."))
}

func follow(doc any, path []string) any {
	if len(path) == 0 {
		return doc
	}
	items, isList := doc.([]any)
	if !isList {
		members, _ := doc.(map[string]any)
		return follow(members[path[0]], path[1:])
	}
	for i, item := range items {
		items[i] = follow(item, path)
	}
	return items
}

// has compares a resource in GCP with YAML that leads from paths to their values.
func (c *cluster) has(resource, values string) {
	c.Helper()
	var want map[string]any
	must(0, yaml.Unmarshal([]byte("{"+values+"}"), &want))
	for path, value := range want {
		c.equal(path, value, c.at(resource, path))
	}
}

func (c *cluster) equal(what string, want, got any) {
	c.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		c.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func (c *cluster) contains(text, want string) {
	c.Helper()
	if !strings.Contains(text, want) {
		c.Errorf("got %q, want it to contain %q", text, want)
	}
}
