package backendservice

import "testing"

func TestReplace(t *testing.T) {
	const (
		needed = "loadBalancingScheme: EXTERNAL_MANAGED, protocol: HTTPS, connectionDraining: {drainingTimeoutSec: 60}, healthChecks: [global/healthChecks/web], "
		both   = "backends: [" + utilizationA + ", " + drainedB + "]"
		bareA  = "backends: [{" + groupA + "}]"
		armor  = "securityPolicy: '~/global/securityPolicies/waf', "
	)
	all := list{"*"}
	suite.Run(t, cases{
		{Name: "what the server fills in is no change", Replace: all, Spec: needed + "backends: [" + utilizationA + "]"},
		{Name: "the rest returns to its default", Replace: all, Current: "timeoutSec: 45, description: old, " + both, Spec: needed + "backends: [" + utilizationA + "]",
			Want: list{"patch: {timeoutSec: null, description: null, backends: [" + utilizationA + "]}"}},
		{Name: "protection takes a null", Replace: all, Current: armor + withIAP, Spec: needed + "backends: [" + utilizationA + "]", Warns: list{"securityPolicy", "iap"}},
		{Name: "a block", Replace: list{"logConfig"}, Current: "timeoutSec: 45, logConfig: {enable: true, sampleRate: 0.5}", Spec: "logConfig: {enable: true}",
			Want: list{"patch: {logConfig: {sampleRate: null}}"}},
		{Name: "a block that the Spec lacks", Replace: list{"subsetting", "connectionDraining"}, Spec: "port: 80", Want: list{"patch: {connectionDraining: null}"}},
		{Name: "a list's items, and not the list", Replace: list{"backends"}, Current: both, Spec: "backends: [{" + groupB + "}]",
			Want: list{"patch: {backends: [" + utilizationA + ", {" + groupB + ", balancingMode: UTILIZATION}]}"}},
		{Name: "a list that the Spec lacks", Replace: list{"backends"}, Current: both, Spec: "port: 80"},
		{Name: "a list that only drains", Replace: all, Current: both, Spec: needed + "backends: [{" + groupB + ", capacityScaler: 0}]", Warns: list{"backends"}},
		{Name: "a scalar or an unknown path", Replace: list{"timeoutSec", "cdn"}, Spec: bareA, Errs: list{"invalid", "invalid"}},
		{Name: "a create has nothing to replace", Create: true, Replace: all, Spec: "timeoutSec: 5", Want: list{"insert: {timeoutSec: 5}"}},
	})
}
