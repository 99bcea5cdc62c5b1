package backendservice

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

const (
	groupOne, groupTwo = "zones/z/instanceGroups/one", "zones/z/instanceGroups/two"
	twoBackends        = `backends: [{group: '~/` + groupOne + `', balancingMode: UTILIZATION, maxUtilization: 0.800000011920929, capacityScaler: 1},
		{group: '~/` + groupTwo + `', balancingMode: RATE, maxRate: 5, capacityScaler: 0}]`
)

func TestBases(t *testing.T) { plantest.CheckBases(t, bases) }

func TestObserve(t *testing.T) {
	const hashOfA = "ca978112ca1bbdcafac231b39a23dc4da786eff8147c4e72b9807785afee48bb"
	suite.RunObservations(t, Observe, []plantest.Observation{
		{Name: "spelling and order stay beside drift", Current: twoBackends,
			Like: `timeoutSec: 9, healthChecks: [global/healthChecks/web], backends: [{group: ` + groupTwo + `, capacityScaler: 1}, {group: ` + groupOne + `, maxUtilization: 0.8}]`,
			Want: `timeoutSec: 30, healthChecks: [global/healthChecks/web], backends: [{group: ` + groupTwo + `, capacityScaler: 0}, {group: ` + groupOne + `, maxUtilization: 0.8}]`},
		{Name: "nulls", Like: `timeoutSec: null, cdnPolicy: null, connectionDraining: null`, Want: `timeoutSec: null, cdnPolicy: null, connectionDraining: {drainingTimeoutSec: 60}`},
		{Name: "absent values", Like: `description: x, enableCDN: true, compressionMode: AUTOMATIC, ipAddressSelectionPolicy: IPV4_ONLY, logConfig: {enable: true}`,
			Want: `enableCDN: false, compressionMode: DISABLED, ipAddressSelectionPolicy: IPV4_ONLY`},
		{Name: "missing and removed items", Current: twoBackends,
			Like: `backends: [{group: zones/z/instanceGroups/x}, {group: zones/z/instanceGroups/y, remove: true}, {group: ` + groupTwo + `, remove: true}]`,
			Want: `backends: [{group: zones/z/instanceGroups/y, remove: true}, {group: ` + groupTwo + `}]`},
		{Name: "a set", Current: `customRequestHeaders: ['a:1', 'b:2', 'c:3']`, Like: `customRequestHeaders: ['c:3', 'x:0', 'a:1']`, Want: `customRequestHeaders: ['c:3', 'a:1', 'b:2']`},
		{Name: "a secret that its hash confirms", Current: `iap: {enabled: true, oauth2ClientId: i, oauth2ClientSecretSha256: ` + hashOfA + `}`,
			Like: `timeoutSec: 9, iap: {oauth2ClientId: i, oauth2ClientSecret: a}`, Want: `timeoutSec: 30, iap: {oauth2ClientId: i, oauth2ClientSecret: a}`},
		{Name: "another secret", Current: `iap: {enabled: true, oauth2ClientId: i, oauth2ClientSecretSha256: ` + hashOfA + `}`,
			Like: `iap: {oauth2ClientId: i, oauth2ClientSecret: b}`, Want: `iap: {oauth2ClientId: i}`},
		{Name: "a secret that leaves no trace", Current: `securitySettings: {awsV4Authentication: {accessKeyId: i}}`,
			Like: `timeoutSec: 9, securitySettings: {awsV4Authentication: {accessKey: k}}`, Want: `timeoutSec: 30, securitySettings: {awsV4Authentication: {accessKey: k}}`},
		{Name: "create-only fields", Like: `timeoutSec: 9, params: {resourceManagerTags: {a: b}}`, Want: `timeoutSec: 30, params: {resourceManagerTags: {a: b}}`},
		{Name: "a stale value, which naming its cause would drop", Current: `backends: [{group: '~/` + groupTwo + `', balancingMode: RATE, maxRate: 5, maxUtilization: 0.8, capacityScaler: 1}]`,
			Like: `backends: [{group: ` + groupTwo + `, balancingMode: RATE, capacityScaler: 1}]`, Want: `backends: [{group: ` + groupTwo + `, capacityScaler: 1}]`},
	})
}

func TestObserveRefuses(t *testing.T) {
	plain := new(service)
	plantest.Must(0, json.Unmarshal(suite.JSON(`circuitBreakers: {maxRequests: 1}`), plain))
	for name, row := range map[string]struct {
		current *service
		like    *Spec
		want    error
	}{
		"a lost zero":  {plain, suite.Spec(`circuitBreakers: {maxRetries: 0}`), gcpupdate.ErrAmbiguous},
		"no key":       {plain, suite.Spec(`backends: [{maxRate: 1}]`), gcpupdate.ErrInvalid},
		"another name": {plain, suite.Spec(`name: other`), gcpupdate.ErrInvalid},
		"no state":     {nil, new(Spec), gcpupdate.ErrInvalid},
		"no Spec":      {plain, nil, gcpupdate.ErrInvalid},
		"a bad Clear":  {plain, &Spec{Clear: []string{"nothing"}}, gcpupdate.ErrInvalid},
	} {
		if _, err := Observe(row.current, row.like); !errors.Is(err, row.want) {
			t.Errorf("%s: got %v, want %v", name, err, row.want)
		}
	}
}

func TestClientObservesHeldMembers(t *testing.T) {
	c := plantest.Must(NewClient(t.Context(), suite.Serve(t, `newer: 2, same: x`).Options()...))
	like := &Spec{Held: map[string]json.RawMessage{"newer": []byte("1"), "same": []byte(`"x"`), "gone": []byte("1")}}
	want := &Spec{Held: map[string]json.RawMessage{"newer": []byte("2"), "same": []byte(`"x"`)}}
	if diff := cmp.Diff(want, plantest.Must(c.Observe(t.Context(), suite.Name, like))); diff != "" {
		t.Error(diff)
	}
}

func TestValidate(t *testing.T) {
	suite.RunValidations(t, (*Spec).Validate, map[string]string{
		`timeoutSec: -1, protocol: http, healthChecks: [web]`:                              "timeoutSec protocol healthChecks",
		`backends: [{group: ` + groupOne + `}, {maxRate: 1}]`:                              "backends[1]",
		`backends: [{group: ` + groupOne + `, capacityScaler: 0.01}]`:                      "backends[0].capacityScaler",
		`backends: [{group: ` + groupOne + `, maxRate: 1, maxConnections: 1}]`:             "backends[0].maxConnections",
		`enableCDN: true, iap: {enabled: true}`:                                            "iap.enabled",
		`customRequestHeaders: [nocolon]`:                                                  "customRequestHeaders",
		`cdnPolicy: {cacheMode: CACHE_ALL_STATIC, defaultTtl: 9, maxTtl: 1, clientTtl: 1}`: "cdnPolicy.defaultTtl",
		`haPolicy: {}, sessionAffinity: CLIENT_IP`:                                         "sessionAffinity",
		// Each of these suits some state.
		`cdnPolicy: {defaultTtl: 90000}`:                                                                  "",
		`backends: [{group: ` + groupOne + `, capacityScaler: 0}]`:                                        "",
		`backends: [{group: ` + groupOne + `, balancingMode: RATE}]`:                                      "",
		`backends: [{group: ` + groupOne + `, balancingMode: CONNECTION, maxConnections: 1, maxRate: 1}]`: "",
		`loadBalancingScheme: INTERNAL, network: global/networks/n`:                                       "",
		`iap: {oauth2ClientId: i}, sessionAffinity: STRONG_COOKIE_AFFINITY`:                               "",
	})
}

func TestUnknown(t *testing.T) {
	made := plantest.Must(Builder{Record: new(gcpupdate.Record)}.BuildCreate(suite.Name, suite.Spec(
		`loadBalancingScheme: EXTERNAL_MANAGED, protocol: HTTPS, connectionDraining: {drainingTimeoutSec: 60}, healthChecks: [global/healthChecks/web], `+twoBackends))).Record()
	const rest = `loadBalancingScheme: EXTERNAL_MANAGED, protocol: HTTPS, healthChecks: [global/healthChecks/web], `
	for _, row := range []struct {
		name, spec, unknown string
		builder             Builder
		changes, errs       string
	}{
		{"a key under Prune", `timeoutSec: 9, backends: [{group: placeholder}]`, "backends[0].group", Builder{Prune: []string{"backends"}}, "timeoutSec", ""},
		{"a field of a named item does not stop Prune", `backends: [{group: ` + groupOne + `}]`, "backends[0].maxRate", Builder{Prune: []string{"backends"}}, "backends[" + groupTwo + "]", ""},
		{"Replace", rest + `timeoutSec: -1`, "backends connectionDraining.drainingTimeoutSec timeoutSec", Builder{Replace: []string{"*"}}, "", ""},
		{"a Record", rest + `backends: [{}]`, "backends[0] connectionDraining", Builder{Record: made}, "", ""},
		{"a Record gives back the rest", rest, "backends", Builder{Record: made}, "connectionDraining", ""},
		{"a cause", `backends: [{group: ` + groupTwo + `, maxUtilization: 0.5}]`, "backends[0].balancingMode", Builder{}, "backends[" + groupTwo + "].maxUtilization", ""},
		{"a member of a list", `healthChecks: [""]`, "healthChecks[0]", Builder{}, "", ""},
		{"the rest is checked", `network: global/networks/n, enableCDN: true, iap: {enabled: true}, backends: [{group: ` + groupOne + `}, {capacityScaler: 2}]`,
			"backends[1].group", Builder{}, "", "backends[1].capacityScaler network iap.enabled"},
	} {
		t.Run(row.name, func(t *testing.T) {
			row.builder.Unknown = strings.Fields(row.unknown)
			spec := suite.Spec(row.spec)
			p, err := row.builder.Build(suite.Current(twoBackends), spec)
			if !slices.Equal(plantest.Places(err, spec), strings.Fields(row.errs)) {
				t.Fatalf("got %v, want errors at %q", err, row.errs)
			} else if err != nil {
				return
			}
			var changed []string
			for _, c := range p.Changes() {
				changed = append(changed, c.Path)
			}
			if !slices.Equal(changed, strings.Fields(row.changes)) || len(p.Warnings()) > 0 {
				t.Errorf("want changes at %q, and no warning:\n%s", row.changes, p)
			}
		})
	}
}

func TestUnknownTakesOnlyPathsOfTheSpec(t *testing.T) {
	for path, want := range map[string]string{
		"": "is missing", "timeoutSecs": `no field "timeoutSecs"`, "selfLink": "no field", "clear": "no field", "timeoutSec.x": "has no parts",
		"backends.group": "give an index", "backends[a].group": "give an index", "backends[-1]": "give an index", "backends[1].group": "has no backends[1]",
		"backends[0": "not closed", "backends[0]x": "must be followed", "cdnPolicy[0]": "no list or map", "healthChecks[0].x": "has no parts",
	} {
		_, err := Builder{Unknown: []string{path}}.Build(suite.Current(""), Backends(Drain(groupOne)))
		if !errors.Is(err, gcpupdate.ErrInvalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", path, err, want)
		}
	}
}

func TestAPreviewIsNeverSent(t *testing.T) {
	server, ctx := suite.Serve(t, ""), t.Context()
	c := plantest.Must(NewClient(ctx, server.Options()...)).With(Builder{Unknown: []string{"description"}, Record: new(gcpupdate.Record)})
	for _, spec := range []*Spec{{}, {TimeoutSec: new(int64(9))}} {
		p := plantest.Must(c.Plan(ctx, suite.Name, spec))
		only := func(_ any, err error) error { return err }
		for i, err := range []error{
			only(c.Apply(ctx, p)), only(c.Start(ctx, p)), only(c.Reconcile(ctx, suite.Name, spec)), only(c.Ensure(ctx, suite.Name+"2", spec)),
			only(c.Create(ctx, suite.Name+"2", spec)), only(p.Bodies()), only(p.Predict(suite.Current(""))),
		} {
			if !errors.Is(err, gcpupdate.ErrInvalid) || !strings.Contains(err.Error(), "only a preview") {
				t.Errorf("call %d: got %v", i, err)
			}
		}
		hasBody := slices.ContainsFunc(p.Requests(), func(r gcpupdate.Request) bool { return r.Body != nil })
		if p.Empty() || hasBody || !p.Record().Equal(gcpupdate.Record{}) || !strings.Contains(p.String(), "? description: not known yet") {
			t.Errorf("it does not show as a preview:\n%s", plantest.Must(json.Marshal(p)))
		}
	}
	if slices.ContainsFunc(server.Requests(), plantest.IsWrite) {
		t.Errorf("sent %v", plantest.Calls(server))
	}
}
