// Package controller reconciles GCPResources. No pass waits for GCP: it starts
// one request and stores its operation, and a later pass plans again once that is done.
package controller

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/examples/operator/api/v1alpha1"
)

const finalizer = "gcp.example.com/cleanup"

// +kubebuilder:rbac:groups=gcp.example.com,resources=gcpresources,verbs=get;list;watch;update
// +kubebuilder:rbac:groups=gcp.example.com,resources=gcpresources/status,verbs=update;patch

// A Reconciler keeps resources in GCP as their GCPResources say.
type Reconciler struct {
	Client client.Client
	GCP    *GCP
	// Poll is the pause between looks at an operation, or at a resource that is waited for.
	Poll time.Duration
	// Resync is the pause between looks for drift, and before another try at what has failed.
	Resync time.Duration
}

// Register adds the reconciler to a manager.
func (r *Reconciler) Register(m manager.Manager) error {
	// A write to the status starts no pass. The start of a deletion does, as it is a new generation.
	return builder.ControllerManagedBy(m).For(&v1alpha1.GCPResource{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(r)
}

// Reconcile makes one pass over an object.
func (r *Reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	o := new(v1alpha1.GCPResource)
	if err := r.Client.Get(ctx, request.NamespacedName, o); err != nil {
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	pause, err := r.pass(ctx, o)
	switch {
	case apierrors.IsConflict(err): // The cache was behind.
		return reconcile.Result{RequeueAfter: r.Poll}, nil
	case err != nil:
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	return reconcile.Result{RequeueAfter: pause}, nil
}

// pass returns the pause before the next one, or 0 if there is to be none.
func (r *Reconciler) pass(ctx context.Context, o *v1alpha1.GCPResource) (time.Duration, error) {
	deleting := o.DeletionTimestamp != nil
	switch {
	case deleting && !controllerutil.ContainsFinalizer(o, finalizer):
		return 0, nil
	case deleting && o.Status.Record == nil: // It has never been applied, so nothing in GCP is its own.
		return r.release(ctx, o)
	case controllerutil.AddFinalizer(o, finalizer):
		if err := r.Client.Update(ctx, o); err != nil {
			return 0, err
		}
	}
	target, err := r.GCP.target(o)
	if err != nil {
		return r.fail(ctx, o, err)
	}

	if o.Status.Operation != "" {
		switch done, err := target.Poll(ctx, o.Status.Operation); {
		case done && err != nil:
			o.Status.Operation = ""
			return r.Resync, r.report(ctx, o, v1alpha1.Failed, err.Error())
		case done, errors.Is(err, gcpupdate.ErrNotFound): // If GCP has forgotten it, the plan shows what is left.
			o.Status.Operation = ""
		case err != nil:
			return r.fail(ctx, o, err)
		default:
			return r.Poll, nil
		}
	}

	p, err := target.plan(ctx)
	nothingLeft := errors.Is(err, gcpupdate.ErrNotFound) || err == nil && p.Empty()
	switch {
	case deleting && nothingLeft:
		if err == nil { // Its warnings say what stays.
			log.FromContext(ctx).Info("letting go", "plan", p.String())
		}
		return r.release(ctx, o)
	case err != nil:
		return r.fail(ctx, o, err)
	}
	o.Status.Record, o.Status.Warnings = p.Record(), nil
	for _, w := range p.Warnings() {
		o.Status.Warnings = append(o.Status.Warnings, w.String())
	}
	if p.Empty() {
		return r.Resync, r.report(ctx, o, v1alpha1.UpToDate, "")
	}
	return r.start(ctx, o, target, p)
}

// start sends the first request of a plan.
func (r *Reconciler) start(ctx context.Context, o *v1alpha1.GCPResource, target target, p plan) (time.Duration, error) {
	// The Record is stored before anything is sent. If the object is stale, this fails, and so nothing is.
	requests := p.Requests()
	if err := r.report(ctx, o, v1alpha1.Applying, fmt.Sprintf("%s %v, with %d more to come", requests[0].Call, requests[0].Fields, len(requests)-1)); err != nil {
		return 0, err
	}
	log.FromContext(ctx).Info("applying", "plan", p.String())
	operation, err := target.start(ctx, p)
	if err != nil {
		return r.fail(ctx, o, err)
	}
	// A patch, since neither an edit of the object nor a shutdown may lose the operation now.
	patch := client.MergeFrom(o.DeepCopy())
	o.Status.Operation = operation
	return r.Poll, r.Client.Status().Patch(context.WithoutCancel(ctx), o, patch)
}

// release lets Kubernetes delete the object.
func (r *Reconciler) release(ctx context.Context, o *v1alpha1.GCPResource) (time.Duration, error) {
	controllerutil.RemoveFinalizer(o, finalizer)
	return 0, r.Client.Update(ctx, o)
}

// fail reports an error of gcpupdate, and chooses by its kind when to try again.
func (r *Reconciler) fail(ctx context.Context, o *v1alpha1.GCPResource, err error) (time.Duration, error) {
	switch {
	case isAny(err, gcpupdate.ErrConflict, gcpupdate.ErrBusy, gcpupdate.ErrExists, gcpupdate.ErrNotFound, gcpupdate.ErrInUse):
		return r.Poll, r.report(ctx, o, v1alpha1.Waiting, err.Error())
	case isAny(err, gcpupdate.ErrInvalid, gcpupdate.ErrImmutable, gcpupdate.ErrUnsafe):
		return r.Resync, r.report(ctx, o, v1alpha1.Refused, err.Error())
	}
	return 0, errors.Join(err, r.report(ctx, o, v1alpha1.Failed, err.Error())) // The work queue backs off.
}

func isAny(err error, kinds ...error) bool {
	return slices.ContainsFunc(kinds, func(kind error) bool { return errors.Is(err, kind) })
}

// report stores the status, with its Ready condition.
func (r *Reconciler) report(ctx context.Context, o *v1alpha1.GCPResource, reason, message string) error {
	const longest = 32768 // that a condition may have
	ready := metav1.Condition{
		Type: v1alpha1.Ready, Status: metav1.ConditionFalse, ObservedGeneration: o.Generation,
		Reason: reason, Message: strings.ToValidUTF8(message[:min(len(message), longest)], ""),
	}
	if reason == v1alpha1.UpToDate {
		ready.Status = metav1.ConditionTrue
	}
	meta.SetStatusCondition(&o.Status.Conditions, ready)
	return r.Client.Status().Update(ctx, o)
}
