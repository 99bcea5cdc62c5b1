package gcpupdate_test

import (
	"encoding/json"
	"strings"
	"testing"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate/backendservice"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

func TestPlanID(t *testing.T) {
	const (
		state = `{"selfLink": "projects/p/global/backendServices/web", "fingerprint": "f1", "timeoutSec": 30, "enableCDN": false}`
		spec  = `{timeoutSec: 60, iap: {enabled: true, oauth2ClientId: id, oauth2ClientSecret: hunter2}}`
	)
	idOf := func(state, spec string) string {
		return plantest.Must(backendservice.BuildJSON([]byte(state), plantest.Must(backendservice.ParseSpec([]byte(spec))))).ID()
	}
	// Two jobs may run different releases, so the digest itself is pinned.
	const want = "52db04c4e84c4c8fa8df732f0132fbb3"
	plain := new(compute.BackendService)
	plantest.Must(0, json.Unmarshal([]byte(state), plain))
	if got := plantest.Must(backendservice.Build(plain, plantest.Must(backendservice.ParseSpec([]byte(spec))))).ID(); got != want {
		t.Errorf("from a plain struct, the ID is %s, want %s", got, want)
	}
	for _, test := range []struct {
		old, new string // an edit of the state and of the Spec
		same     bool
	}{
		{"", "", true},
		{"timeoutSec: 60", `timeoutSec: "60", enableCDN: false`, true},
		{"hunter2", "hunter3", true},
		{"timeoutSec: 60", "timeoutSec: 61", false},
		{"timeoutSec: 60", "timeoutSec: 60, securityPolicy: global/securityPolicies/waf", false},
		{"f1", "f2", false},
		{"/web", "/api", false},
	} {
		if got := idOf(strings.Replace(state, test.old, test.new, 1), strings.Replace(spec, test.old, test.new, 1)); (got == want) != test.same {
			t.Errorf("with %q for %q, the ID is %s", test.new, test.old, got)
		}
	}
	if idOf(state, "{}") == idOf(strings.Replace(state, "f1", "f2", 1), "{}") || new(backendservice.Plan).ID() != "" {
		t.Error("an empty plan's ID must follow its lock, and a plan that was not built has none")
	}
}
