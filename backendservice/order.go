package backendservice

import (
	"cmp"
	"slices"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/engine"
	"github.com/gcpupdate/gcpupdate/internal/plan"
)

// A direction is what a request does to a security policy. Requests go in this order.
type direction uint8

const (
	attaches direction = iota
	swaps
	detaches
)

func directionOf(from, to string) direction {
	switch {
	case from == "":
		return attaches
	case to == "":
		return detaches
	}
	return swaps
}

// A policyChange is a request that sets one of the two security policies.
type policyChange struct {
	step      plan.Step
	direction direction
	// suits reports whether a service can have this kind of policy.
	suits func(*service) bool
}

// addSteps adds the requests, in an order that leaves the service no less
// protected after any of them than at the start or at the end.
func addSteps(p *plan.Plan) {
	before, after := engine.States[service](p.Result)
	changes := policyChanges(p.Result)

	// The patch goes as early as it may, since the other requests may outdate its fingerprint.
	early := 0
	for i, c := range changes {
		if !p.Creates && c.precedesPatch(p.Result) {
			early = i + 1
		}
	}
	var late []plan.Step
	for i, c := range changes {
		needsPatch := c.direction != detaches && !c.suits(before) && c.suits(after)
		if i < early && !needsPatch {
			p.Steps = append(p.Steps, c.step)
		} else {
			late = append(late, c.step)
		}
	}
	plan.AddWrite[service](p, "securityPolicy", "edgeSecurityPolicy")
	p.Steps = append(p.Steps, late...)
}

func policyChanges(r *engine.Result) (changes []policyChange) {
	add := func(call gcpupdate.Call, field, from, to string, suits func(*service) bool) {
		if r.Changed(field) {
			body := func(*engine.Writer, string) any { return &compute.SecurityPolicyReference{SecurityPolicy: to} }
			changes = append(changes, policyChange{plan.Step{Call: call, Fields: []string{field}, Body: body}, directionOf(from, to), suits})
		}
	}
	before, after := engine.States[service](r)
	add(gcpupdate.SetSecurityPolicy, "securityPolicy", before.SecurityPolicy, after.SecurityPolicy, takesPolicy)
	add(gcpupdate.SetEdgeSecurityPolicy, "edgeSecurityPolicy", before.EdgeSecurityPolicy, after.EdgeSecurityPolicy, hasEdge)
	slices.SortStableFunc(changes, func(a, b policyChange) int { return cmp.Compare(a.direction, b.direction) })
	return changes
}

func (c policyChange) precedesPatch(r *engine.Result) bool {
	before, after := engine.States[service](r)
	switch {
	case c.direction == detaches:
		return c.suits(before) && !c.suits(after)
	case c.direction == swaps && hasIAP(after) && !hasIAP(before):
		return false // The new policy may be the laxer one, and IAP guards all that the patch adds.
	}
	return exposes(r)
}

// exposes reports whether the patch takes a guard away, or lets requests reach something new.
func exposes(r *engine.Result) bool {
	before, after := engine.States[service](r)
	startsServing := func(b *compute.Backend) bool {
		was := engine.Origin(r, b)
		return !isDrained(after, b) && (was == nil || isDrained(before, was))
	}
	endsIAP := hasIAP(before) && !hasIAP(after)
	// A cache answers before the backend policy is asked, and keeps what it took in before a policy came.
	cachedAlready := before.EnableCDN && !r.Changed("cdnPolicy.cacheMode")
	cachesAnew := after.EnableCDN && !cachedAlready
	bindsAnew := len(after.ServiceBindings) > 0 && r.Changed("serviceBindings")
	return endsIAP || cachesAnew || bindsAnew || slices.ContainsFunc(after.Backends, startsServing)
}
