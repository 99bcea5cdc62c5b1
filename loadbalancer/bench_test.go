package loadbalancer_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/gcpupdate/gcpupdate/internal/plantest"
	"github.com/gcpupdate/gcpupdate/loadbalancer"
)

// BenchmarkRelease creates 50 services, each with its check, and one map. The longest chain is three operations.
func BenchmarkRelease(b *testing.B) {
	const operation = time.Second
	desired := spec(fleet(50, 80))
	for _, parallel := range []int{50, 10} {
		b.Run(fmt.Sprint("parallel=", parallel), func(b *testing.B) {
			for b.Loop() {
				gcp := newCloud(b, "")
				gcp.SetOperationTime(operation)
				gcp.Parallel = parallel
				plantest.Must(gcp.Reconcile(b.Context(), desired))
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(3*operation), "chains")
		})
	}
}

func BenchmarkBuild(b *testing.B) {
	for _, services := range []int{50, 500} {
		gcp, names := newCloud(b, ""), []string{"M/m"}
		gcp.reconcile(loadbalancer.Builder{}, fleet(services, 80))
		for i := range services {
			names = append(names, fmt.Sprint("C/c", i), fmt.Sprint("S/s", i))
		}
		current, all := gcp.states(names...), new(loadbalancer.Spec)
		for _, name := range names {
			all.Delete = append(all.Delete, long(name))
		}
		for _, job := range []struct {
			name    string
			current [][]byte
			desired *loadbalancer.Spec
		}{
			{"no change", current, spec(fleet(services, 80))},
			{"every check changes", current, spec(fleet(services, 81))},
			{"create all", nil, spec(fleet(services, 80))},
			{"delete all", current, all},
		} {
			b.Run(fmt.Sprintf("%s/resources=%d", job.name, len(names)), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					plantest.Must(loadbalancer.Build(job.current, job.desired))
				}
			})
		}
	}
}
