// Command operator keeps health checks, backend services, URL maps and node pools as GCPResources say.
// It finds its cluster as kubectl does, and its credentials as Google's clients do.
package main

//go:generate go tool controller-gen object crd rbac:roleName=gcp-operator paths=./... output:crd:dir=config output:rbac:dir=config

import (
	"context"
	"errors"
	"flag"
	"log"
	"log/slog"
	"time"

	"github.com/go-logr/logr"
	"google.golang.org/api/option"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/config"
	metrics "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"github.com/gcpupdate/gcpupdate/examples/operator/api/v1alpha1"
	"github.com/gcpupdate/gcpupdate/examples/operator/controller"
)

// +kubebuilder:rbac:groups=coordination.k8s.io,resources=leases,verbs=get;create;update
// +kubebuilder:rbac:groups="",resources=events,verbs=create;patch

type settings struct {
	poll, resync   time.Duration
	leaseNamespace string
}

func main() {
	var s settings
	flag.DurationVar(&s.poll, "poll", 5*time.Second, "the pause between looks at an operation")
	flag.DurationVar(&s.resync, "resync", 5*time.Minute, "the pause between looks for drift, and after a failure")
	flag.StringVar(&s.leaseNamespace, "lease-namespace", "default", "the namespace of the lease, which lets one replica work at a time")
	flag.Parse()
	ctrl.SetLogger(logr.FromSlogHandler(slog.Default().Handler()))
	if err := run(ctrl.SetupSignalHandler(), ctrl.GetConfigOrDie(), s); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, cluster *rest.Config, s settings, opts ...option.ClientOption) error {
	if s.poll <= 0 || s.resync <= 0 {
		return errors.New("-poll and -resync must be above 0")
	}
	scheme := runtime.NewScheme()
	if err := v1alpha1.AddToScheme(scheme); err != nil {
		return err
	}
	manager, err := ctrl.NewManager(cluster, ctrl.Options{
		Scheme:         scheme,
		LeaderElection: true, LeaderElectionID: "gcp-operator", LeaderElectionNamespace: s.leaseNamespace, LeaderElectionReleaseOnCancel: true,
		Metrics:    metrics.Options{BindAddress: "0"},
		Controller: config.Controller{MaxConcurrentReconciles: 4, SkipNameValidation: new(true)}, // A test calls run more than once.
	})
	if err != nil {
		return err
	}
	gcp, err := controller.NewGCP(ctx, opts...)
	if err != nil {
		return err
	}
	reconciler := &controller.Reconciler{Client: manager.GetClient(), GCP: gcp, Poll: s.poll, Resync: s.resync}
	if err := reconciler.Register(manager); err != nil {
		return err
	}
	return manager.Start(ctx)
}
