package backendservice

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

func TestPlanGolden(t *testing.T) {
	spec := suite.Spec(`securityPolicy: global/securityPolicies/waf, iap: {oauth2ClientSecret: made-up-secret},
		securitySettings: {awsV4Authentication: {accessKeyVersion: v2, accessKey: made-up-secret}}, backends: [` + rateA + `]`)
	p := plantest.Must(Builder{LastApplied: suite.Spec("connectionDraining: {drainingTimeoutSec: 60}")}.Build(suite.Current(withIAP+", "+withAWS), spec))
	plantest.Golden(t, "plan.txt", p.String())
	plantest.Golden(t, "plan.json", string(plantest.Must(json.MarshalIndent(p, "", "  ")))+"\n")
	if shown := fmt.Sprintf("%+v %#v %+v %s", *p, p, p.Requests(), plantest.Must(json.Marshal([]any{p.Requests(), spec.WithoutSecrets()}))); strings.Contains(shown, "made-up") {
		t.Errorf("a secret shows in %s", shown)
	}
}

func TestPlanShowsValuesAsText(t *testing.T) {
	for value, want := range map[string]string{
		"caf\u00e9\u00a0cr\u00e8me": `"café\u00a0crème"`,
		"\x1b[31m\u009b\u202e\n":    `"\u001b[31m\u009b\u202e\n"`,
	} {
		if got := plantest.Must(Build(suite.Current(""), &Spec{Description: &value})).String(); !strings.HasSuffix(got, "description: "+want+"\n") {
			t.Errorf("got %q, want it to end in %s", got, want)
		}
	}
}

func TestPredict(t *testing.T) {
	const state = "backends: [" + staleA + ", " + drainedB + "]"
	plain := func(patch string) *service {
		s := new(service)
		return plantest.Must(s, json.Unmarshal(suite.JSON(patch), s))
	}
	for _, test := range []struct {
		name    string
		current *service
		spec    string
		want    string
		err     error
	}{
		{"an empty plan gives a PUT body too", plain(state), "", "backends: [" + rateA + ", " + drainedB + "]", nil},
		{"a new backend does not read as drained", plain(""), "backends: [{" + groupB + "}]", "backends: [" + utilizationA + ", {" + groupB + ", capacityScaler: 1}]", nil},
		{"a lost zero anywhere is ambiguous", plain("outlierDetection: {}"), "timeoutSec: 5", "", gcpupdate.ErrAmbiguous},
	} {
		t.Run(test.name, func(t *testing.T) {
			got, err := plantest.Must(Build(test.current, suite.Spec(test.spec))).Predict(test.current)
			if !errors.Is(err, test.err) {
				t.Fatalf("got %v, want %v", err, test.err)
			}
			if diff := cmp.Diff(plantest.Wire(suite.Current(test.want)), plantest.Wire(got)); err == nil && diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
	if _, err := plantest.Must(Build(plain(""), new(Spec))).Predict(plain("fingerprint: newer")); !errors.Is(err, gcpupdate.ErrConflict) {
		t.Errorf("on another state: got %v, want ErrConflict", err)
	}
}

func TestInputsThatNoDocumentCanHold(t *testing.T) {
	build := func(current *service, desired *Spec) error {
		_, err := Build(current, desired)
		return err
	}
	_, fromNil := SpecFrom(nil, nil)
	_, unbuilt := new(Plan).Predict(nil)
	_, undialled := new(Client).Get(t.Context(), suite.Name)
	for name, err := range map[string]error{
		"no state": build(nil, new(Spec)), "no Spec": build(suite.Current(""), nil),
		"NaN":          build(suite.Current(""), Backends(Add("zones/z/instanceGroups/a", Utilization(math.NaN())))),
		"infinity":     build(suite.Current(""), Backends(Add("zones/z/instanceGroups/a", RatePerInstance(math.Inf(1))))),
		"not UTF-8":    build(suite.Current(""), &Spec{Description: new("\xff")}),
		"SpecFrom nil": fromNil, "a zero Plan": unbuilt, "a zero Client": undialled,
	} {
		if !errors.Is(err, gcpupdate.ErrInvalid) {
			t.Errorf("%s: got %v, want ErrInvalid", name, err)
		}
	}
}

// The race detector is the judge of sharing, and the text that of determinism.
func TestBuildIsSafeForConcurrentUse(t *testing.T) {
	current, spec := suite.Current("metadatas: {a: '1', b: '2'}"), suite.Spec("metadatas: {a: null, b: null, c: '3'}, backends: ["+rateA+"]")
	shared := plantest.Must(Build(current, spec))
	var wg sync.WaitGroup
	for range 8 {
		wg.Go(func() {
			if diff := cmp.Diff(plantest.Must(json.Marshal(shared)), plantest.Must(json.Marshal(plantest.Must(Build(current, spec))))); diff != "" {
				t.Error(diff)
			}
		})
	}
	wg.Wait()
}
