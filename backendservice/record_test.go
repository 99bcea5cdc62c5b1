package backendservice

import (
	"testing"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/gcptest"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

type (
	stories = []plantest.Story
	acts    = []plantest.Act
)

func owner(t *testing.T, s *gcptest.Server, r *gcpupdate.Record) plantest.Owner[Spec] {
	return dial(t, s).With(Builder{Record: r})
}

func backendsOf(items string) string { return "backends: [" + items + "]" }

func TestRecord(t *testing.T) {
	const (
		green  = "{" + groupB + ", balancingMode: RATE, maxRatePerInstance: 10}"
		drainA = "{" + groupA + ", capacityScaler: 0}"
		waf    = "'~/global/securityPolicies/waf'"
	)
	leaves := plantest.Act{By: "a"}
	suite.Tell(t, owner, stories{
		{Name: "a field returns to what it first was", Current: "timeoutSec: 45", AsBegan: true, Acts: acts{
			{By: "a", Spec: "timeoutSec: 60"}, {Spec: "timeoutSec: 70"}, {By: "a", Spec: "timeoutSec: 80"}, {By: "a", Want: patch("timeoutSec: 45")},
		}},
		{Name: "unless another has changed it", Acts: acts{{By: "a", Spec: "timeoutSec: 60"}, {Spec: "timeoutSec: 70"}, {By: "a", Want: plantest.None}}},
		{Name: "and then it is forgotten", Acts: acts{{By: "a", Spec: "timeoutSec: 60"}, {Spec: "timeoutSec: 70"}, leaves, {Spec: "timeoutSec: 60"}, {By: "a", Want: plantest.None}}},
		{Name: "what was found as wanted is not the owner's", AsBegan: true, Acts: acts{{By: "a", Spec: backendsOf(utilizationA)}, {By: "a", Want: plantest.None}}},
		{Name: "a null is given back", Current: "customRequestHeaders: ['a:1'], metadatas: {a: '1', b: '2'}", AsBegan: true, Acts: acts{
			{By: "a", Spec: "customRequestHeaders: null, metadatas: {a: null, b: '3', c: '4'}"},
			{By: "a", Spec: "customRequestHeaders: null, metadatas: {a: null}", Want: patch("metadatas: {b: '2', c: null}")},
			{By: "a", Want: patch("customRequestHeaders: ['a:1'], metadatas: {a: '1'}")},
		}},
		{Name: "a duration returns whole", Current: "maxStreamDuration: {seconds: '5'}", AsBegan: true, Acts: acts{
			{By: "a", Spec: "maxStreamDuration: {seconds: 1, nanos: 5}"},
			{By: "a", Want: patch("maxStreamDuration: {seconds: '5', nanos: null}")},
		}},
		{Name: "a mode returns with what it dropped", AsBegan: true, Acts: acts{
			{By: "a", Spec: backendsOf(rateA) + ", description: x"}, {By: "a", Spec: backendsOf(rateA), Want: patch("description: null")},
			{By: "a", Want: patch(backendsOf(utilizationA))},
		}},
		{Name: "the owner's backend goes, though drained and described", AsBegan: true, Acts: acts{
			{By: "a", Spec: backendsOf(green)}, {Spec: backendsOf("{" + groupB + ", capacityScaler: 0, description: old}")}, leaves,
		}},
		{Name: "a drain outlasts its Spec, and can be ended for good", Acts: acts{
			{By: "a", Spec: backendsOf(green + ", " + drainA)},
			{By: "a", Spec: backendsOf(green), Want: plantest.None, Warns: list{atA + ".capacityScaler"}},
			{By: "a", Spec: backendsOf(green), Want: plantest.None},
			{By: "a", Spec: backendsOf(green + ", {" + groupA + ", capacityScaler: 1}")},
			{By: "a", Spec: backendsOf(green), Want: plantest.None},
		}},
		{Name: "a backend that is still named is given back its capacity", Current: backendsOf(utilizationA + ", {" + groupB + ", balancingMode: UTILIZATION, capacityScaler: 1}"), AsBegan: true, Acts: acts{
			{By: "a", Spec: backendsOf(drainA)}, {By: "a", Spec: backendsOf("{" + groupA + "}")},
		}},
		{Name: "a removed backend does not return", Acts: acts{
			{Spec: backendsOf(green)}, {By: "a", Spec: backendsOf("{" + groupA + ", remove: true}")}, {By: "a", Want: plantest.None},
		}},
		{Name: "protection stays, with one warning", Acts: acts{
			{By: "a", Spec: "securityPolicy: " + waf}, {By: "a", Want: plantest.None, Warns: list{"securityPolicy"}}, leaves,
		}},
		{Name: "protection that was turned off returns", Current: "iap: {enabled: true}, securityPolicy: " + waf, Acts: acts{
			{By: "a", Spec: "iap: {enabled: false}, securityPolicy: null"},
			{By: "a", Want: list{"patch: {iap: {enabled: true}}", "setSecurityPolicy: {securityPolicy: " + waf + "}"}},
		}},
		{Name: "what would be refused stays, until it is not", Current: cdn, Acts: acts{
			{By: "a", Spec: "cdnPolicy: {maxTtl: 200000}, timeoutSec: 9"}, {Spec: "cdnPolicy: {defaultTtl: 100000}"},
			{By: "a", Want: patch("timeoutSec: 30"), Warns: list{"cdnPolicy.maxTtl"}},
			{Spec: "cdnPolicy: {defaultTtl: 3600}"}, {By: "a", Want: patch("cdnPolicy: {maxTtl: 86400}")},
		}},
		{Name: "a failed change leaves the earlier one on record", AsBegan: true, Acts: acts{
			{By: "a", Spec: "timeoutSec: 60"}, {By: "a", Spec: "timeoutSec: 70, " + backendsOf(green), Fails: "70"}, {By: "a", Want: patch("timeoutSec: 30")},
		}},
		{Name: "and claims nothing that another adds later", Acts: acts{
			{By: "a", Spec: backendsOf(green), Fails: "RATE"}, {By: "b", Spec: backendsOf(green)}, {By: "a", Want: plantest.None},
		}},
	})
}

func TestUndo(t *testing.T) {
	const both = "backends: [{" + groupB + ", balancingMode: UTILIZATION, capacityScaler: 1}, " + utilizationA + "]"
	undo := plantest.Act{Undo: true}
	suite.Tell(t, owner, stories{
		{Name: "a removed backend returns to its place", Current: both, AsBegan: true, Acts: acts{{Spec: backendsOf("{" + groupB + ", remove: true}")}, undo}},
		{Name: "a drain ends", Current: both, AsBegan: true, Acts: acts{{Spec: backendsOf("{" + groupB + ", capacityScaler: 0}")}, undo}},
		{Name: "protection goes", AsBegan: true, Acts: acts{{Spec: "securityPolicy: global/securityPolicies/waf"}, undo}},
		{Name: "and returns", Current: "securityPolicy: '~/global/securityPolicies/waf'", AsBegan: true, Acts: acts{{Spec: "securityPolicy: null"}, undo}},
		{Name: "another's change stays", Acts: acts{
			{By: "a", Spec: "timeoutSec: 60, portName: web"}, {Spec: "timeoutSec: 70, description: x"}, {By: "a", Undo: true, Want: patch("portName: http")},
		}},
		{Name: "half a plan", AsBegan: true, Acts: acts{{Spec: "timeoutSec: 60, securityPolicy: global/securityPolicies/waf", Fails: "waf"}, {Undo: true, Want: patch("timeoutSec: 30")}}},
		{Name: "an undo is undone", Acts: acts{{Spec: "timeoutSec: 60"}, undo, {Undo: true, Want: patch("timeoutSec: 60")}}},
		{Name: "nothing", AsBegan: true, Acts: acts{{Spec: "timeoutSec: 30"}, {Undo: true, Want: plantest.None}}},
		{Name: "a secret cannot be", Current: withIAP, Acts: acts{
			{Spec: "iap: {oauth2ClientId: id-2, oauth2ClientSecret: secret-2}"},
			{Undo: true, Want: plantest.None, Warns: list{"iap.oauth2ClientId", "iap.oauth2ClientSecret"}},
		}},
		{Name: "and claims nothing that another adds later", Acts: acts{
			{By: "a", Spec: backendsOf("{" + groupB + "}")}, {By: "a", Undo: true}, {Spec: backendsOf("{" + groupB + "}")}, {By: "a", Want: plantest.None},
		}},
		{Name: "the owner's Record goes back too", AsBegan: true, Acts: acts{
			{By: "a", Spec: backendsOf("{" + groupB + "}")}, {By: "a", Want: patch(backendsOf(utilizationA))}, {By: "a", Undo: true}, {By: "a", Want: patch(backendsOf(utilizationA))},
		}},
	})
}
