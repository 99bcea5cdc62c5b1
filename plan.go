package gcpupdate

import "encoding/json"

// A Plan is what the plans of all resources have in common.
type Plan interface {
	// Name returns the resource's path, which starts with "projects/".
	Name() string
	// ID returns a digest of the resource's name, its lock and the requests.
	ID() string
	// Empty reports whether there is nothing to send.
	Empty() bool
	// Requests returns the requests in the order to send them, and Bodies the wire bytes of each.
	Requests() []Request
	Bodies() ([][]byte, error)
	// Changes returns each difference between the current and the predicted resource.
	Changes() []Change
	// Warnings returns what is likely, but not certain, to be a mistake.
	Warnings() []Warning
	// String returns the plan as a diff for a person to review.
	String() string
}

// A Call is a method of Google's API.
type Call string

// Delete is a call of both APIs. It has no body.
const Delete Call = "delete"

// The calls of Compute Engine.
const (
	Insert                Call = "insert"
	Patch                 Call = "patch"
	SetSecurityPolicy     Call = "setSecurityPolicy"
	SetEdgeSecurityPolicy Call = "setEdgeSecurityPolicy"
)

// The calls of GKE.
const (
	Create         Call = "create"
	Update         Call = "update"
	SetAutoscaling Call = "setAutoscaling"
	SetManagement  Call = "setManagement"
	SetSize        Call = "setSize"
)

// The calls of GKE that steer an upgrade. No plan holds them.
const (
	Cancel          Call = "cancel"
	Rollback        Call = "rollback"
	CompleteUpgrade Call = "completeUpgrade"
)

// A Disruption is what a request does to the nodes of a node pool.
type Disruption string

// The disruptions, from least to most. An unknown effect counts as RecreatesNodes.
const (
	KeepsNodes     Disruption = "keeps nodes"
	ResizesPool    Disruption = "adds or removes nodes"
	RecreatesNodes Disruption = "recreates nodes"
	DeletesNodes   Disruption = "deletes all nodes"
)

// A Request is one call of a plan.
type Request struct {
	Call Call `json:"call"`
	// Fields are the paths of the resource's fields that the request writes.
	Fields []string `json:"fields,omitempty"`
	// Disruption is set for node pools only.
	Disruption Disruption `json:"disruption,omitempty"`
	// Body points to Google's own type for the call, such as
	// compute.BackendService, and json.Marshal(Body) gives the wire bytes.
	// It can hold secrets, so marshalling the Request leaves it out. It is nil for a [Delete].
	Body any `json:"-"`
}

// An Action is the kind of a [Change].
type Action string

// The actions.
const (
	Added   Action = "add"
	Removed Action = "remove"
	Changed Action = "change"
	// Moved is a new priority for a route rule. Old and New are the priorities.
	Moved Action = "move"
)

// A Change is one difference between the current and the predicted resource.
type Change struct {
	Action Action `json:"action"`
	// Path leads to the field and names list items by key, as in
	// "pathMatchers[main].routeRules[prefix /api].service".
	// It is empty where the resource itself is removed.
	Path string `json:"path"`
	// Old and New are the values as JSON, with secrets hidden. They are nil where the field is absent.
	Old json.RawMessage `json:"old,omitempty"`
	New json.RawMessage `json:"new,omitempty"`
	// Reason says why the plan makes a change that the Spec did not ask for.
	Reason string `json:"reason,omitempty"`
}

// A Warning is something that is likely, but not certain, to be a mistake.
type Warning struct {
	Path   string `json:"path"`
	Detail string `json:"detail"`
}

// String returns the path and the detail.
func (w Warning) String() string { return located(w.Path, w.Detail) }
