package controller_test

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/gcpupdate/gcpupdate/backendservice"
	"github.com/gcpupdate/gcpupdate/examples/operator/api/v1alpha1"
	"github.com/gcpupdate/gcpupdate/examples/operator/controller"
	"github.com/gcpupdate/gcpupdate/gcptest"
)

func TestPasses(t *testing.T) {
	const path = "projects/demo/global/backendServices/web"
	for _, test := range []struct {
		name       string
		owns       v1alpha1.Ownership
		exists     bool
		statusDown bool
		// reason is that of the object before it is deleted, and writes are all those to GCP.
		reason string
		writes []string
	}{
		{name: "an owner creates and deletes", owns: v1alpha1.OwnsResource, reason: v1alpha1.UpToDate, writes: []string{"insert", "delete"}},
		{name: "an editor sets and gives back", owns: v1alpha1.OwnsFields, exists: true, reason: v1alpha1.UpToDate, writes: []string{"patch", "patch"}},
		{name: "an editor creates nothing", owns: v1alpha1.OwnsFields, reason: v1alpha1.Waiting},
		{name: "nothing is sent until the Record is stored", owns: v1alpha1.OwnsResource, exists: true, statusDown: true},
	} {
		t.Run(test.name, func(t *testing.T) {
			check := func(err error) {
				t.Helper()
				if err != nil {
					t.Fatal(err)
				}
			}
			server := gcptest.NewServer()
			defer server.Close()
			if test.exists {
				check(server.Put(path, "{}"))
			}
			gcp, err := controller.NewGCP(t.Context(), server.Options()...)
			check(err)

			o := &v1alpha1.GCPResource{Spec: v1alpha1.Spec{Path: path, Owns: test.owns, BackendService: &backendservice.Spec{TimeoutSec: new(int64(60))}}}
			o.Name = "web"
			scheme, errDown := runtime.NewScheme(), errors.New("down")
			check(v1alpha1.AddToScheme(scheme))
			builder := fake.NewClientBuilder().WithScheme(scheme).WithObjects(o).WithStatusSubresource(o)
			if test.statusDown {
				builder.WithInterceptorFuncs(interceptor.Funcs{
					SubResourceUpdate: func(context.Context, client.Client, string, client.Object, ...client.SubResourceUpdateOption) error {
						return errDown
					},
				})
			}
			kube, key := builder.Build(), client.ObjectKeyFromObject(o)
			settle := func() {
				for range 10 {
					r := controller.Reconciler{Client: kube, GCP: gcp, Poll: time.Second, Resync: time.Minute}
					if _, err := r.Reconcile(t.Context(), reconcile.Request{NamespacedName: key}); !errors.Is(err, errDown) {
						check(err)
					}
				}
			}

			settle()
			check(kube.Get(t.Context(), key, o))
			var reason string
			for _, ready := range o.Status.Conditions {
				reason = ready.Reason
			}
			check(kube.Delete(t.Context(), o))
			if settle(); kube.Get(t.Context(), key, o) == nil {
				t.Errorf("the object stays: %+v", o.Status)
			}
			var writes []string
			for _, r := range server.Requests() {
				if slices.Contains([]string{"insert", "patch", "delete"}, r.Call) {
					writes = append(writes, r.Call)
				}
			}
			if diff := cmp.Diff([]any{test.reason, test.writes}, []any{reason, writes}); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}
