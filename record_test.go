package gcpupdate_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/backendservice"
	"github.com/gcpupdate/gcpupdate/gcptest"
	"github.com/gcpupdate/gcpupdate/healthcheck"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
	"github.com/gcpupdate/gcpupdate/nodepool"
	"github.com/gcpupdate/gcpupdate/urlmap"
)

const ownedService = "projects/demo/global/backendServices/web"

func serviceState(members string) []byte {
	return []byte(`{"selfLink": "` + ownedService + `", "fingerprint": "f", ` + members + `}`)
}

func serviceSpec(members string) *backendservice.Spec {
	return plantest.Must(backendservice.ParseSpec([]byte("{" + members + "}")))
}

func textOf(r *gcpupdate.Record) string { return string(plantest.Must(r.MarshalText())) }

func bodiesOf(p gcpupdate.Plan) (bodies []map[string]any) {
	for _, body := range plantest.Must(p.Bodies()) {
		var doc map[string]any
		_ = json.Unmarshal(body, &doc) // A delete has none.
		bodies = append(bodies, doc)
	}
	return bodies
}

// Each line of the file has a Record, a state, and the bodies that give back all of it. Never edit it: add a new one.
func TestStoredRecordsOpenWhole(t *testing.T) {
	for line := range bytes.Lines(plantest.Must(os.ReadFile("testdata/stored/records-1.jsonl"))) {
		var sample struct {
			Name    string
			Record  *gcpupdate.Record
			Current json.RawMessage
			Bodies  []map[string]any
		}
		plantest.Must(0, json.Unmarshal(line, &sample))
		var p gcpupdate.Plan
		switch kind, _, _ := strings.Cut(sample.Name, ":"); {
		case sample.Current == nil:
			p = plantest.Must(backendservice.Builder{Record: sample.Record}.BuildCreate(ownedService, new(backendservice.Spec)))
		case kind == "backendservice":
			p = plantest.Must(backendservice.Builder{Record: sample.Record}.BuildJSON(sample.Current, new(backendservice.Spec)))
		case kind == "healthcheck":
			p = plantest.Must(healthcheck.Builder{Record: sample.Record}.BuildJSON(sample.Current, new(healthcheck.Spec)))
		case kind == "urlmap":
			p = plantest.Must(urlmap.Builder{Record: sample.Record}.BuildJSON(sample.Current, new(urlmap.Spec)))
		default:
			p = plantest.Must(nodepool.Builder{Record: sample.Record}.BuildJSON(sample.Current, new(nodepool.Spec)))
		}
		if diff := cmp.Diff(sample.Bodies, bodiesOf(p)); diff != "" || p.Empty() {
			t.Errorf("%s (-stored +planned):\n%s", sample.Name, diff)
		}
	}
}

func TestRecordText(t *testing.T) {
	kept := backendservice.Builder{Record: new(gcpupdate.Record)}
	text := textOf(plantest.Must(kept.BuildJSON(serviceState(`"timeoutSec": 45`), serviceSpec("timeoutSec: 60, description: '<é>'"))).Record())
	var spaced bytes.Buffer
	plantest.Must(0, json.Indent(&spaced, []byte(text), "", "\t"))
	for _, test := range []struct{ name, text, state, want string }{
		{"as written", text, "", ""},
		{"as an editor saves it", "\uFEFF" + strings.ReplaceAll(spaced.String(), "\n", "\r\n") + "\r\n", "", ""},
		{"as a store reorders and escapes it", string(plantest.Must(json.Marshal(plantest.Wire(json.RawMessage(text))))), "", ""},
		{"under the project's number", text, "projects/123/global/backendServices/web", ""},
		{"of another service", text, "projects/demo/global/backendServices/api", "the Record is of"},
		{"of another project", text, "projects/other/global/backendServices/web", "the Record is of"},
		{"of another scope", text, "projects/demo/regions/r/backendServices/web", "the Record is of"},
		{"cut short", text[:len(text)-9], "", "damaged"},
		{"with another digit", strings.Replace(text, "45", "46", 1), "", "checksum"},
		{"with a member more", strings.Replace(text, `"resource"`, `"x":1,"resource"`, 1), "", "damaged"},
		{"of a later version", strings.Replace(text, `"version":1`, `"version":2,"more":[]`, 1), "", "version 2"},
		{"a Spec", `{"timeoutSec": 60}`, "", "no Record"},
		{"no JSON", "\x1b[31m", "", "damaged"},
		{"too deep", `{"version":1,"claims":[{"applied":` + strings.Repeat("[", 1e6), "", "damaged"},
		{"too large", strings.Repeat(" ", 64<<20+1), "", "64 MiB"},
	} {
		t.Run(test.name, func(t *testing.T) {
			state := serviceState(`"timeoutSec": 60`)
			if test.state != "" {
				state = bytes.Replace(state, []byte(ownedService), []byte(test.state), 1)
			}
			b, p := backendservice.Builder{Record: new(gcpupdate.Record)}, new(backendservice.Plan)
			err := b.Record.UnmarshalText([]byte(test.text))
			if err == nil {
				p, err = b.BuildJSON(state, new(backendservice.Spec))
			}
			switch want := []map[string]any{{"fingerprint": "f", "timeoutSec": 45.0}}; {
			case test.want == "" && (err != nil || !cmp.Equal(want, bodiesOf(p))):
				t.Errorf("got %v and %v", p, err)
			case test.want != "" && (!errors.Is(err, gcpupdate.ErrInvalid) || !strings.Contains(err.Error(), test.want) || strings.Contains(err.Error(), "\x1b")):
				t.Errorf("got %v, want an error with %q", err, test.want)
			}
		})
	}
	if _, err := (urlmap.Builder{Record: plantest.Stored(plantest.Must(kept.BuildCreate(ownedService, serviceSpec(""))).Record())}).BuildCreate("projects/demo/global/urlMaps/web", new(urlmap.Spec)); !strings.Contains(fmt.Sprint(err), "the Record is of") {
		t.Errorf("the Record of a service, on a map: %v", err)
	}
	if zero := plantest.Stored(new(gcpupdate.Record)); *zero != (gcpupdate.Record{}) || zero.UnmarshalText(nil) != nil {
		t.Errorf("the zero Record comes back as %s", textOf(zero))
	}
}

func TestWhatARecordHolds(t *testing.T) {
	const (
		found  = `{"group": "zones/z/instanceGroups/a", "balancingMode": "UTILIZATION", "capacityScaler": 1}`
		secret = "iap: {enabled: true, oauth2ClientId: id, oauth2ClientSecret: hunter2}, securitySettings: {awsV4Authentication: {accessKey: hunter2, accessKeyId: i}}"
	)
	state := serviceState(`"timeoutSec": 45, "healthChecks": ["global/healthChecks/a"], "backends": [` + found + `]`)
	for _, test := range []struct{ name, last, spec, want string }{
		{"nothing that was so already", "", "timeoutSec: 45, backends: [" + found + "]", ""},
		{"a change", "", "timeoutSec: 60, backends: [" + found + "]", "applied: {timeoutSec: 60}, before: {timeoutSec: 45}"},
		{"no secret", "", secret, "applied: {iap: {enabled: true, oauth2ClientId: id}, securitySettings: {awsV4Authentication: {accessKeyId: i}}}"},
		{"all of LastApplied", "timeoutSec: 45, backends: [{group: zones/z/instanceGroups/a}]", "timeoutSec: 45, backends: [{group: zones/z/instanceGroups/a}]",
			"applied: {timeoutSec: 45, backends: [{group: zones/z/instanceGroups/a}]}, before: {backends: [{remove: true}]}"},
	} {
		t.Run(test.name, func(t *testing.T) {
			b, spec := backendservice.Builder{Record: new(gcpupdate.Record)}, serviceSpec(test.spec)
			if test.last != "" {
				b.LastApplied = serviceSpec(test.last)
			}
			p := plantest.Must(b.BuildJSON(state, spec))
			spec.Backends, spec.TimeoutSec = nil, nil // The plan must not share it.
			var got struct{ Claims []map[string]any }
			plantest.Must(0, json.Unmarshal([]byte(textOf(p.Record())), &got))
			var want []map[string]any
			if test.want != "" {
				want = append(want, plantest.Doc(test.want))
			}
			if diff := cmp.Diff(want, got.Claims); diff != "" || strings.Contains(textOf(p.Undo()), "hunter2") {
				t.Errorf("(-want +got):\n%s%s", diff, textOf(p.Undo()))
			}
		})
	}
	if p := plantest.Must(backendservice.BuildJSON(state, serviceSpec("timeoutSec: 60"))); p.Record() != nil {
		t.Errorf("a Builder without a Record gives %s", textOf(p.Record()))
	}
}

func TestARecordHasNoClaimOnANamesake(t *testing.T) {
	p := plantest.Must(backendservice.Builder{Record: new(gcpupdate.Record)}.BuildJSON(serviceState(`"id": "1", "timeoutSec": 45`), serviceSpec("timeoutSec: 60")))
	for _, kept := range []*gcpupdate.Record{p.Record(), p.Undo()} {
		for id, isSame := range map[string]bool{"1": true, "2": false} {
			next := plantest.Must(backendservice.Builder{Record: plantest.Stored(kept)}.BuildJSON(serviceState(`"id": "`+id+`", "timeoutSec": 60`), serviceSpec("")))
			if next.Empty() == isSame || (next.Warnings() == nil) != isSame || !strings.Contains(textOf(next.Record()), `"id":"`+id) {
				t.Errorf("%s on the id %s:\n%s%s", textOf(kept), id, next, textOf(next.Record()))
			}
		}
	}
}

func TestARecordIsSafeToShare(t *testing.T) {
	b := backendservice.Builder{Record: new(gcpupdate.Record)}
	b.Record = plantest.Stored(plantest.Must(b.BuildJSON(serviceState(`"timeoutSec": 45`), serviceSpec("timeoutSec: 60, metadatas: {a: b}"))).Record())
	p, texts := plantest.Must(b.BuildJSON(serviceState(`"timeoutSec": 60`), serviceSpec("portName: x"))), make([]string, 8)
	var all sync.WaitGroup
	for i := range texts {
		all.Go(func() {
			own := plantest.Must(b.BuildJSON(serviceState(`"timeoutSec": 60`), serviceSpec("portName: x")))
			texts[i] = textOf(own.Record()) + textOf(p.Record()) + textOf(p.Undo())
		})
	}
	all.Wait()
	if want := strings.Repeat(texts[0], len(texts)); strings.Join(texts, "") != want {
		t.Errorf("the texts differ: %q", texts)
	}
}

func TestUndoOfAWholeResource(t *testing.T) {
	const spec = "timeoutSec: 60, securityPolicy: global/securityPolicies/waf, healthChecks: [global/healthChecks/a], backends: [{group: zones/z/instanceGroups/a, capacityScaler: 0.5}]"
	type client = *backendservice.Client
	create := func(c client) gcpupdate.Result {
		result, _ := c.Create(t.Context(), ownedService, serviceSpec(spec))
		return result
	}
	remove := func(c client) gcpupdate.Result { create(c); return plantest.Must(c.Delete(t.Context(), ownedService)) }
	ensure := func(members string) func(client) {
		return func(c client) { plantest.Must(c.Ensure(t.Context(), ownedService, serviceSpec(members))) }
	}
	for _, test := range []struct {
		name, fails string
		do          func(client) gcpupdate.Result
		meanwhile   func(client)
		want        string // the calls of the undo, how many warnings, and the timeout after it
	}{
		{"a create", "", create, nil, "[delete] 0 gone"},
		{"half of one", "setSecurityPolicy", create, nil, "[delete] 0 gone"},
		{"one that failed", "insert", create, nil, "[] 0 gone"},
		{"not once another has changed it", "", create, ensure("timeoutSec: 70"), "[] 1 70"},
		{"or added to it", "", create, ensure("backends: [{group: zones/z/instanceGroups/b}]"), "[] 1 60"},
		{"or protected it", "", create, ensure("edgeSecurityPolicy: global/securityPolicies/edge"), "[] 1 60"},
		{"a delete", "", remove, nil, "[insert setSecurityPolicy] 1 60"},
		{"without the IAP client, whose secret is lost", "", func(c client) gcpupdate.Result {
			ensure("iap: {enabled: true, oauth2ClientId: id, oauth2ClientSecret: hunter2}")(c)
			return remove(c)
		}, nil, "[insert] 2 30"},
		{"not once another has the name", "", remove, ensure("timeoutSec: 70"), "[] 1 70"},
	} {
		t.Run(test.name, func(t *testing.T) {
			gcp := gcptest.NewServer()
			defer gcp.Close()
			c := plantest.Must(backendservice.NewClient(t.Context(), gcp.Options()...))
			c.Options = plantest.Hurried
			gcp.Inject(func(r gcptest.Request) gcptest.Fault {
				return map[bool]gcptest.Fault{true: gcptest.FailOperation}[r.Call == test.fails]
			})
			undo := plantest.Stored(test.do(c).Undo)
			if test.meanwhile != nil {
				test.meanwhile(c)
			}
			result, calls, timeout := plantest.Must(c.Undo(t.Context(), undo)), []gcpupdate.Call{}, "gone"
			for _, r := range result.Done {
				calls = append(calls, r.Call)
			}
			if s, err := c.Get(t.Context(), ownedService); err == nil {
				timeout = fmt.Sprint(s.TimeoutSec)
			}
			if got := fmt.Sprint(calls, len(result.Warnings), " ", timeout); got != test.want {
				t.Errorf("got %s, want %s: %v", got, test.want, result.Warnings)
			}
			if again := plantest.Must(c.Undo(t.Context(), undo)); again.Done != nil {
				t.Errorf("undoing again sends %v", again.Done)
			}
		})
	}
}

func TestResultRecord(t *testing.T) {
	gcp := gcptest.NewServer()
	defer gcp.Close()
	plantest.Must(0, gcp.Put(ownedService, `{"timeoutSec": 45, "healthChecks": ["global/healthChecks/a"]}`))
	plain := plantest.Must(backendservice.NewClient(t.Context(), gcp.Options()...))
	plain.Options = plantest.Hurried
	first := plantest.Must(plain.With(backendservice.Builder{Record: new(gcpupdate.Record)}).Reconcile(t.Context(), ownedService, serviceSpec("timeoutSec: 60")))
	c := plain.With(backendservice.Builder{Record: first.Record})

	for name, call := range map[string]func() (gcpupdate.Result, error){
		"a bad name":  func() (gcpupdate.Result, error) { return c.Reconcile(t.Context(), "web", serviceSpec("")) },
		"no resource": func() (gcpupdate.Result, error) { return c.Reconcile(t.Context(), ownedService+"2", serviceSpec("")) },
		"a bad Spec": func() (gcpupdate.Result, error) {
			return c.Reconcile(t.Context(), ownedService, serviceSpec("timeoutSec: -1"))
		},
		"a bad create": func() (gcpupdate.Result, error) { return c.Create(t.Context(), ownedService, nil) },
		"no plan":      func() (gcpupdate.Result, error) { return c.Apply(t.Context(), nil) },
		"no undo":      func() (gcpupdate.Result, error) { return c.Undo(t.Context(), first.Record) },
	} {
		if result, err := call(); err == nil || result.Record == nil || textOf(result.Record) != textOf(first.Record) {
			t.Errorf("%s: got %v, and the Record %v", name, err, result.Record)
		}
	}

	// Another writer adds the same backend just before the patch, so it is theirs.
	const backend = "timeoutSec: 60, backends: [{group: zones/z/instanceGroups/a}]"
	var once sync.Once
	second := plantest.Must(c.ReconcileFunc(t.Context(), ownedService, func(*compute.BackendService) (*backendservice.Spec, error) {
		once.Do(func() { plantest.Must(plain.Reconcile(t.Context(), ownedService, serviceSpec(backend))) })
		return serviceSpec(backend), nil
	}))
	if second.Done != nil || textOf(second.Record) != textOf(first.Record) {
		t.Errorf("after a conflict: sent %v, and the Record is %s", second.Done, textOf(second.Record))
	}
}
