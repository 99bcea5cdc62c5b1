package gcptest

import "slices"

// A kind is what the server knows of one collection of resources.
type kind struct {
	// inCluster says that the collection lies within a GKE cluster.
	inCluster bool
	// methods are those that the kind has beyond get, list, update and delete.
	methods []string
	// aggregatedKind is the kind of the reply to an aggregatedList.
	aggregatedKind string
	// lock names the field that gets a new value with each write, if there is one.
	lock string
	// created returns a body as a create stores it.
	created func(t target, body object) object
	// write returns what a call does to a resource.
	write func(t target, call string, doc, body object) (effect, *apiError)
	// links returns the links by which a resource uses others. It is optional.
	links func(doc object) []any

	// The rest is for writeCompute, and each is optional.

	// complete fills in the kind's own defaults. Before is nil for a new resource.
	complete func(t target, before, doc object)
	// check finds a mistake in a completed resource.
	check func(t target, before, doc object) (field, problem string)
	// verb serves the kind's own methods. It returns nil for any other call.
	verb func(t target, call string, doc, body object) object
}

// kinds holds the resources that the server stores, by collection.
var kinds = map[string]kind{
	"healthChecks": {
		methods: []string{"insert", "patch", "aggregatedList"}, aggregatedKind: "compute#healthChecksAggregatedList",
		created: newCompute, write: writeCompute, complete: completeCheck, check: checkCheck,
	},
	"backendServices": {
		methods: []string{"insert", "patch", "aggregatedList", "setSecurityPolicy", "setEdgeSecurityPolicy", "getHealth"}, aggregatedKind: "compute#backendServiceAggregatedList",
		lock: "fingerprint", created: newCompute, write: writeCompute, complete: completeWholeService, check: checkService, verb: setPolicy, links: serviceLinks,
	},
	"urlMaps": {
		methods: []string{"insert", "patch", "aggregatedList", "validate"}, aggregatedKind: "compute#urlMapsAggregatedList",
		lock: "fingerprint", created: newCompute, write: writeCompute, check: checkMap, links: mapLinks,
	},
	"nodePools": {
		methods: []string{"create", "setAutoscaling", "setManagement", "setSize", "rollback", "completeUpgrade"},
		lock:    "etag", created: newPool, write: writePool, inCluster: true,
	},
}

// derived lists the collections that follow from what is stored. Their calls carry their name.
var derived = []string{clusters, managers, operations, serverConfig}

const (
	clusters     = "clusters"
	serverConfig = "serverConfig"
	managers     = "instanceGroupManagers"
	operations   = "operations"
)

func (k kind) isStored() bool { return k.write != nil }

func (k kind) serves(call string) bool {
	return slices.Contains([]string{"get", "list", "update", "delete"}, call) || slices.Contains(k.methods, call)
}
