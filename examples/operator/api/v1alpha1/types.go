// Package v1alpha1 declares the custom resource. Run go generate after a change.
//
// +groupName=gcp.example.com
// +kubebuilder:object:generate=true
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/backendservice"
	"github.com/gcpupdate/gcpupdate/healthcheck"
	"github.com/gcpupdate/gcpupdate/nodepool"
	"github.com/gcpupdate/gcpupdate/urlmap"
)

// GroupVersion is that of the custom resource.
var GroupVersion = schema.GroupVersion{Group: "gcp.example.com", Version: "v1alpha1"}

// AddToScheme registers the types.
func AddToScheme(s *runtime.Scheme) error {
	s.AddKnownTypes(GroupVersion, &GCPResource{}, &GCPResourceList{})
	metav1.AddToGroupVersion(s, GroupVersion)
	return nil
}

// A GCPResource keeps a resource in GCP, or some of its fields, as its spec says.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name=Ready,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name=Reason,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name=Path,type=string,JSONPath=`.spec.path`
type GCPResource struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec   Spec   `json:"spec"`
	Status Status `json:"status,omitzero"`
}

// GCPResourceList is a list of GCPResources.
//
// +kubebuilder:object:root=true
type GCPResourceList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`

	Items []GCPResource `json:"items"`
}

// Spec names a resource, and has its desired state in the member for its kind.
//
// +kubebuilder:validation:ExactlyOneOf=healthCheck;backendService;urlMap;nodePool
// +kubebuilder:validation:XValidation:rule="has(self.healthCheck) == self.path.contains('/healthChecks/') && has(self.backendService) == self.path.contains('/backendServices/') && has(self.urlMap) == self.path.contains('/urlMaps/')",message="path is of another kind of resource"
type Spec struct {
	// Path is the resource's, such as projects/P/global/urlMaps/NAME.
	// +kubebuilder:validation:MaxLength=512
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="path is immutable"
	Path string `json:"path"`
	// Owns is Resource, to create the resource if need be and to delete it with this object,
	// or Fields, to edit a resource that is there and to give back the edits when this object goes.
	Owns Ownership `json:"owns"`

	HealthCheck    *healthcheck.Spec    `json:"healthCheck,omitzero"`
	BackendService *backendservice.Spec `json:"backendService,omitzero"`
	URLMap         *urlmap.Spec         `json:"urlMap,omitzero"`
	NodePool       *nodepool.Spec       `json:"nodePool,omitzero"`
}

// Ownership says how much of a resource is the object's.
//
// +kubebuilder:validation:Enum=Resource;Fields
type Ownership string

// The ownerships.
const (
	OwnsResource Ownership = "Resource"
	OwnsFields   Ownership = "Fields"
)

// Status is all that the operator remembers, so a restart loses nothing.
type Status struct {
	// Record says what this object has changed, and what was there before. Do not edit it.
	Record *gcpupdate.Record `json:"record,omitzero"`
	// Operation is the one in GCP that the operator waits for.
	Operation string `json:"operation,omitzero"`
	// Warnings are those of the latest plan.
	Warnings []string `json:"warnings,omitzero"`
	// Conditions has one of the type Ready.
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitzero"`
}

// Ready is the type of the condition which says that GCP is as the spec wants it.
const Ready = "Ready"

// The reasons of the Ready condition.
const (
	UpToDate = "UpToDate" // The plan is empty.
	Applying = "Applying" // A request is under way.
	Waiting  = "Waiting"  // The resource is missing, busy or in use.
	Refused  = "Refused"  // The spec cannot be applied to the resource as it is.
	Failed   = "Failed"   // A call or its operation failed.
)
