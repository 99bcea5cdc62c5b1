package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"cloud.google.com/go/compute/apiv1/computepb"
	"cloud.google.com/go/container/apiv1/containerpb"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/testing/protocmp"
	"google.golang.org/protobuf/types/known/fieldmaskpb"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/backendservice"
	"github.com/gcpupdate/gcpupdate/cloudproto"
	"github.com/gcpupdate/gcpupdate/healthcheck"
	"github.com/gcpupdate/gcpupdate/nodepool"
	"github.com/gcpupdate/gcpupdate/urlmap"
)

// These tests are here because this module links computepb and containerpb, and the library does not.

// plan plans a document. Without a state it plans a new resource.
func (in input) plan(state, doc []byte) (gcpupdate.Plan, error) {
	switch in.resource {
	case "backendservice":
		return planWith(in, state, doc, backendservice.ParseSpec, backendservice.Builder{Prune: []string{"backends"}}.BuildJSON, backendservice.BuildCreate)
	case "healthcheck":
		return planWith(in, state, doc, healthcheck.ParseSpec, healthcheck.BuildJSON, healthcheck.BuildCreate)
	case "nodepool":
		return planWith(in, state, doc, nodepool.ParseSpec, nodepool.Builder{Prune: []string{"config.labels", "config.taints"}}.BuildJSON, nodepool.BuildCreate)
	}
	return planWith(in, state, doc, urlmap.ParseSpec, urlmap.BuildJSON, urlmap.BuildCreate)
}

func planWith[S any, P gcpupdate.Plan](in input, state, doc []byte,
	parse func([]byte) (*S, error), update func([]byte, *S) (P, error), create func(string, *S) (P, error),
) (gcpupdate.Plan, error) {
	spec, err := parse(doc)
	switch {
	case err != nil:
		return nil, err
	case state == nil:
		return create(in.path, spec)
	}
	return update(state, spec)
}

func (in input) blank() proto.Message { return in.message(none).ProtoReflect().New().Interface() }

func (in input) messageFor(call gcpupdate.Call) proto.Message {
	switch call {
	case gcpupdate.SetSecurityPolicy, gcpupdate.SetEdgeSecurityPolicy:
		return new(computepb.SecurityPolicyReference)
	case gcpupdate.Create:
		return new(containerpb.CreateNodePoolRequest)
	case gcpupdate.Update:
		return new(containerpb.UpdateNodePoolRequest)
	case gcpupdate.SetAutoscaling:
		return new(containerpb.SetNodePoolAutoscalingRequest)
	case gcpupdate.SetManagement:
		return new(containerpb.SetNodePoolManagementRequest)
	case gcpupdate.SetSize:
		return new(containerpb.SetNodePoolSizeRequest)
	}
	return in.blank()
}

func (in input) masked(doc string, paths ...string) []byte {
	m := in.blank()
	must(0, protojson.Unmarshal([]byte(doc), m))
	return must(cloudproto.Marshal(m, &fieldmaskpb.FieldMask{Paths: paths}))
}

// asServerReads returns what a body means: to GKE a message, and to Compute Engine its JSON.
func (in input) asServerReads(call gcpupdate.Call, body []byte) (meaning any) {
	if in.resource == "nodepool" {
		m := in.messageFor(call)
		return must(m, protojson.Unmarshal(body, m))
	}
	must(0, json.Unmarshal(body, &meaning))
	return meaning
}

// sendsTheSame checks that Google's client, given each body of a plan in its message, would send what the body says.
func (in input) sendsTheSame(t *testing.T, p gcpupdate.Plan) {
	t.Helper()
	if p.Empty() {
		t.Error("the plan is empty")
	}
	for i, body := range must(p.Bodies()) {
		call := p.Requests()[i].Call
		m := in.messageFor(call)
		if err := cloudproto.Unmarshal(body, m); err != nil {
			t.Errorf("%s: %v", body, err)
		} else if diff := cmp.Diff(in.asServerReads(call, body), in.asServerReads(call, must(protojson.Marshal(m))), protocmp.Transform()); diff != "" {
			t.Error(diff)
		}
	}
}

func bodiesOf(p gcpupdate.Plan, err error) string {
	return fmt.Sprintf("%s", must(must(p, err).Bodies()))
}

func TestMessagesPlanAsTheResponseDoes(t *testing.T) {
	for _, in := range []input{backends(12), routeRules(12, 5), nodePool(), healthCheck()} {
		t.Run(in.name, func(t *testing.T) {
			state, doc := must(cloudproto.Marshal(in.message(none), nil)), must(cloudproto.Marshal(in.message(all), nil))
			if diff := cmp.Diff(bodiesOf(in.plan(encode(in.state(none)), encode(in.state(all)))), bodiesOf(in.plan(state, doc))); diff != "" {
				t.Error(diff)
			}
			in.sendsTheSame(t, must(in.plan(state, doc)))
			in.sendsTheSame(t, must(in.plan(nil, doc)))
		})
	}
}

func TestAMaskedMessageBecomesARequest(t *testing.T) {
	service, urlMap, pool, check := backends(3), routeRules(2, 2), nodePool(), healthCheck()
	for _, test := range []struct {
		in               input
		desired, mask    string
		sends, refusedAt string
	}{
		{in: service, desired: `{"enableCDN":true}`, mask: "enable_c_d_n", sends: `"enableCDN":true`},
		{in: service, desired: `{"logConfig":{"sampleRate":0}}`, mask: "log_config.sample_rate", sends: `"sampleRate":0}`},
		{in: service, desired: `{"logConfig":{"sampleRate":0.1}}`, mask: "logConfig", sends: `"sampleRate":0.1}`},
		{in: service, desired: `{"securityPolicy":"global/securityPolicies/waf"}`, mask: "securityPolicy", sends: `securityPolicies/waf"}`},
		{in: service, desired: `{}`, mask: "backends", sends: `"backends":[]`, refusedAt: "backends"},
		{in: service, desired: `{}`, mask: "connectionDraining", sends: `"connectionDraining":null`, refusedAt: "connectionDraining"},
		{in: urlMap, desired: `{"defaultRouteAction":{"timeout":{"seconds":"9"}}}`, mask: "default_route_action", sends: `"seconds":"9"`},
		{
			in: urlMap, desired: `{"defaultUrlRedirect":{"httpsRedirect":true}}`, mask: "defaultUrlRedirect",
			sends: `"defaultService":null`, refusedAt: "defaultService",
		},
		{in: check, desired: `{"logConfig":{"enable":true}}`, mask: "logConfig", sends: `"enable":true`},
		{in: check, desired: `{"type":"TCP","tcpHealthCheck":{"port":1}}`, mask: "type tcpHealthCheck", sends: `"port":1`, refusedAt: "httpHealthCheck"},
		{in: pool, desired: `{"management":{"autoRepair":true}}`, mask: "management", sends: `"autoUpgrade":false`},
		{in: pool, desired: `{}`, mask: "autoscaling.min_node_count", sends: `"minNodeCount":0`},
		{in: pool, desired: `{}`, mask: "autoscaling", sends: `"enabled":false`},
		{in: pool, desired: `{}`, mask: "upgradeSettings.maxSurge", sends: `"maxSurge":0`},
		{in: pool, desired: `{}`, mask: "config.labels config.taints config.tags", sends: `"taints":{}`},
		{in: pool, desired: `{}`, mask: "config.labels.tier", sends: `"labels":{"env":"prod","owner":"shop"}`},
		{in: pool, desired: `{"config":{"taints":[{"key":"example.com/dedicated","effect":"NO_SCHEDULE"}]}}`, mask: "config.taints", sends: `"value":""`},
		{in: pool, desired: `{"config":{"gvnic":{"enabled":true},"maxRunDuration":"3600s"}}`, mask: "config.gvnic config.max_run_duration", sends: `"3600s"`},
		{in: pool, desired: `{"config":{"kubeletConfig":{"podPidsLimit":"2048"}}}`, mask: "config.kubeletConfig", sends: `"cpuCfsQuota":false`},
		{in: pool, desired: `{"config":{"machineType":"n2-standard-4"}}`, mask: "config", sends: `"machineType":"n2-standard-4"`},
		{in: pool, desired: `{"networkConfig":{"enablePrivateNodes":false}}`, mask: "networkConfig", sends: `"enablePrivateNodes":false`},
	} {
		t.Run(test.in.resource+" "+test.mask, func(t *testing.T) {
			in := test.in
			p, err := in.plan(must(cloudproto.Marshal(in.message(none), nil)), in.masked(test.desired, strings.Fields(test.mask)...))
			if err != nil {
				t.Fatal(err)
			}
			if sent := bodiesOf(p, nil); !strings.Contains(sent, test.sends) {
				t.Fatalf("%s lacks %s", sent, test.sends)
			}
			if test.refusedAt == "" {
				in.sendsTheSame(t, p)
				return
			}
			err = cloudproto.Unmarshal(must(p.Bodies())[0], in.blank())
			if problem, ok := errors.AsType[*gcpupdate.FieldError](err); !ok || problem.Path != test.refusedAt {
				t.Errorf("got %v, want an error at %s", err, test.refusedAt)
			}
		})
	}
}

func TestBodiesWhoseZeroIsTheirAbsence(t *testing.T) {
	pool, service := nodePool(), backends(3)
	pool.sendsTheSame(t, must(pool.plan(encode(pool.state(none)), []byte(`{"autoscaling":{"enabled":false},"nodeCount":0}`))))
	protected := service.state(none)
	protected["securityPolicy"] = root + "global/securityPolicies/waf"
	service.sendsTheSame(t, must(service.plan(encode(protected), service.masked(`{}`, "securityPolicy"))))
}

func TestAnInsertWithNothingInAListPasses(t *testing.T) {
	in := backends(3)
	in.sendsTheSame(t, must(in.plan(nil, in.masked(`{}`, "backends", "customRequestHeaders", "metadatas", "cdnPolicy", "timeoutSec"))))
	in.sendsTheSame(t, must(in.plan(nil, in.masked(`{"logConfig":{"enable":true}}`, "logConfig.enable", "logConfig.optionalFields", "logConfig.sampleRate"))))
}

func TestABlockKeepsWhatIsNewerThanContainerpb(t *testing.T) {
	in := nodePool()
	current, newer := in.message(none).(*containerpb.NodePool), protowire.AppendVarint(protowire.AppendTag(nil, 999, protowire.VarintType), 5)
	current.Status, current.Config.LinuxNodeConfig.CgroupMode = 99, 99
	for _, m := range []proto.Message{current, current.Config, current.Config.LinuxNodeConfig} {
		m.ProtoReflect().SetUnknown(newer)
	}
	p := must(in.plan(must(cloudproto.Marshal(current, nil)), []byte(`{"config":{"linuxNodeConfig":{"sysctls":{"net.core.somaxconn":"4096"}}}}`)))
	got := new(containerpb.UpdateNodePoolRequest)
	must(0, cloudproto.Unmarshal(must(p.Bodies())[0], got))

	current.Config.LinuxNodeConfig.Sysctls["net.core.somaxconn"] = "4096"
	want := &containerpb.UpdateNodePoolRequest{Name: in.path, Etag: current.Etag, LinuxNodeConfig: current.Config.LinuxNodeConfig}
	if diff := cmp.Diff(want, got, protocmp.Transform()); diff != "" {
		t.Error(diff)
	}
}
