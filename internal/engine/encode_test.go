package engine_test

import (
	"encoding/json"
	"testing"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate/internal/engine"
	toy "github.com/gcpupdate/gcpupdate/internal/engine/enginetest"
	"github.com/gcpupdate/gcpupdate/internal/schema"
)

// The codec adds members only to Google's own structs, so these tests put a small Spec on one.
type (
	service = compute.BackendService

	serviceSpec struct {
		Backends        []backendSpec `json:"backends"`
		CircuitBreakers *breakersSpec `json:"circuitBreakers"`
		ConsistentHash  *hashSpec     `json:"consistentHash"`
		Clear           []string      `json:"clear" api:"-"`
	}
	backendSpec struct {
		Group          *string  `json:"group"`
		BalancingMode  *string  `json:"balancingMode"`
		Description    *string  `json:"description"`
		Failover       *bool    `json:"failover"`
		MaxRate        *int64   `json:"maxRate"`
		MaxConnections *int64   `json:"maxConnections"`
		MaxUtilization *float64 `json:"maxUtilization"`
		Remove         bool     `json:"remove" api:"-"`
		Clear          []string `json:"clear" api:"-"`
	}
	breakersSpec struct {
		MaxRetries *int64   `json:"maxRetries"`
		Clear      []string `json:"clear" api:"-"`
	}
	hashSpec struct {
		MinimumRingSize *int64   `json:"minimumRingSize"`
		Clear           []string `json:"clear" api:"-"`
	}
)

var services = schema.New[service, serviceSpec](schema.MergePatch,
	schema.For(func(t schema.Rules[service, compute.Backend]) {
		t.Field("group").Key()
		t.Field("description", "failover", "maxRate", "maxUtilization").Zero(schema.LostMinor)
		t.Field("maxUtilization").Forbidden(schema.When("RATE", func(_ *service, b *compute.Backend) bool { return b.BalancingMode == "RATE" }), "balancingMode")
		t.OneOf("maxRate", "maxConnections")
	}),
	schema.For(func(t schema.Rules[service, compute.ConsistentHashLoadBalancerSettings]) {
		t.Field("minimumRingSize").Zero(schema.LostMinor)
	}),
)

func specOf(members string) *serviceSpec {
	spec := new(serviceSpec)
	return toy.Must(spec, json.Unmarshal(toy.JSON(members), spec))
}

func patchOf(w *engine.Writer) any { return engine.Patch[service](w) }
func wholeOf(w *engine.Writer) any { return engine.Whole[service](w) }

func TestEncodeOn(t *testing.T) {
	const zeros, b, addC = "description: '', failover: false, maxRate: 0, maxUtilization: 0", "{group: b}", "backends: [{group: c}]"
	const a = "{group: a, " + zeros + "}"
	for _, test := range []struct{ name, latest, spec, want string }{
		{"lost zeros come back", a + ", " + b, addC, a + ", " + b + ", {group: c}"},
		{"from another order", b + ", {group: x}, " + a, addC, a + ", " + b + ", {group: c}"},
		{"not from an item that is gone", b, addC, "{group: a}, " + b + ", {group: c}"},
		{"a value is no zero", "{group: a, maxRate: 1}", addC, "{group: a}, " + b + ", {group: c}"},
		{"in an item that changes", a, "backends: [{group: a, maxRate: 5}]", "{group: a, description: '', failover: false, maxRate: 5, maxUtilization: 0}, " + b},
		{"not where the Spec clears them", a, "backends: [{group: a, clear: [description, failover, maxRate]}, {group: c}]", "{group: a, maxUtilization: 0}, " + b + ", {group: c}"},
		{"nor where they are forbidden", "{group: a, maxUtilization: 0, maxRate: 0}", "backends: [{group: a, balancingMode: RATE}]", "{group: a, balancingMode: RATE, maxRate: 0}, " + b},
		{"nor beside another side", "{group: a, maxUtilization: 0, maxRate: 0}", "backends: [{group: a, maxConnections: 5}]", "{group: a, maxConnections: 5, maxUtilization: 0}, " + b},
		{"unknown members come too", "{group: b, beta: 1, failover: false}", addC, "{group: a}, {group: b, beta: 1, failover: false}, {group: c}"},
	} {
		t.Run(test.name, func(t *testing.T) {
			current := &service{Backends: []*compute.Backend{{Group: "a"}, {Group: "b"}}, CircuitBreakers: &compute.CircuitBreakers{}}
			r := engine.Run(services, engine.Input{Current: current, Desired: specOf(test.spec)})
			latest := toy.Must(engine.Decode[service](toy.JSON("backends: [" + test.latest + "]")))
			toy.CheckDoc(t, "backends: ["+test.want+"]", json.RawMessage(toy.Must(r.EncodeOn(latest, patchOf))))
		})
	}
}

func TestEncodeOnRestoresAQuotedZero(t *testing.T) {
	current := &service{ConsistentHash: &compute.ConsistentHashLoadBalancerSettings{}}
	r := engine.Run(services, engine.Input{Current: current, Desired: specOf("circuitBreakers: {maxRetries: 1}")})
	for read, want := range map[string]string{"{minimumRingSize: '0'}": "{minimumRingSize: '0'}", "null": "{}"} {
		latest := toy.Must(engine.Decode[service](toy.JSON("consistentHash: " + read)))
		toy.CheckDoc(t, "circuitBreakers: {maxRetries: 1}, consistentHash: "+want, json.RawMessage(toy.Must(r.EncodeOn(latest, wholeOf))))
	}
}

func TestEncodeCarriesUnknownMembers(t *testing.T) {
	const a, b = "{group: a, beta: {x: [1]}}", "{group: b, beta: 2}"
	const state = "beta: 0, circuitBreakers: {beta: 3}, backends: [" + a + ", " + b + "]"
	for _, test := range []struct {
		name, spec string
		body       func(*engine.Writer) any
		want       string
	}{
		{"a patch leaves them where it merges", "circuitBreakers: {maxRetries: 1}", patchOf, "circuitBreakers: {maxRetries: 1}"},
		{"and sends them where it replaces", "backends: [{group: b, maxRate: 1}, {group: c}]", patchOf, "backends: [" + a + ", {group: b, beta: 2, maxRate: 1}, {group: c}]"},
		{"with their own item", "backends: [{group: a, remove: true}]", patchOf, "backends: [" + b + "]"},
		{"a whole body has all", "circuitBreakers: {maxRetries: 1}", wholeOf, "beta: 0, circuitBreakers: {beta: 3, maxRetries: 1}, backends: [" + a + ", " + b + "]"},
		{"a body that is no part of a plan has none", "", func(*engine.Writer) any { return new(service) }, "{}"},
	} {
		t.Run(test.name, func(t *testing.T) {
			read := toy.Must(engine.Decode[service](toy.JSON(state)))
			r := engine.Run(services, engine.Input{Current: read.State, Read: read, Desired: specOf(test.spec)})
			toy.CheckDoc(t, test.want, json.RawMessage(toy.Must(r.Encode(test.body))))
			toy.CheckDoc(t, test.want, json.RawMessage(toy.Must(r.EncodeOn(read, test.body))))
		})
	}
}

func TestAnUnknownMemberKeepsItsBlock(t *testing.T) {
	for members, want := range map[string]string{"": "null", "beta: 1": "{maxRetries: null}"} {
		read := toy.Must(engine.Decode[service](toy.JSON("circuitBreakers: {maxRetries: 1, " + members + "}")))
		r := engine.Run(services, engine.Input{Current: read.State, Read: read, Desired: specOf("circuitBreakers: {clear: [maxRetries]}")})
		toy.CheckDoc(t, "circuitBreakers: "+want, json.RawMessage(toy.Must(r.Encode(patchOf))))
	}
}
