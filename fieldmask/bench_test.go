package fieldmask_test

import (
	"fmt"
	"slices"
	"strconv"
	"testing"

	"google.golang.org/api/compute/v1"
	"google.golang.org/protobuf/types/known/fieldmaskpb"

	"github.com/gcpupdate/gcpupdate/fieldmask"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
)

// BenchmarkGrowth runs each job at two sizes. Ten times the input should take about ten times as long.
func BenchmarkGrowth(b *testing.B) {
	for _, n := range []int{500, 5000} {
		written, keys := &service{Metadatas: map[string]string{}}, &fieldmaskpb.FieldMask{}
		for i := range n {
			name := strconv.Itoa(i)
			written.Backends = append(written.Backends, &compute.Backend{Group: name, CapacityScaler: 1})
			written.Metadatas[name], keys.Paths = "", append(keys.Paths, "metadatas."+name)
		}
		before := exact[service](string(plantest.Must(fieldmask.Marshal(written))))
		drained, renamed := fieldmask.Clone(before), fieldmask.Clone(before)
		drained.Metadatas = nil
		slices.Reverse(drained.Backends)
		for i := range n {
			drained.Backends[i].CapacityScaler, renamed.Backends[i].Group = 0, "other"
		}
		nulls := plantest.Must(fieldmask.Select(&service{}, keys))
		for _, job := range []struct {
			name string
			run  func()
		}{
			{"Patch, all moved and drained", func() { plantest.Must(fieldmask.Patch(before, drained)) }},
			{"Patch, all renamed", func() { plantest.Must(fieldmask.Patch(before, renamed)) }},
			{"Patch, null keys", func() { plantest.Must(fieldmask.Patch(before, nulls)) }},
			{"Select, null keys", func() { plantest.Must(fieldmask.Select(nulls, keys)) }},
			{"Diff, null keys", func() { plantest.Must(fieldmask.Diff(nulls, nulls)) }},
			{"Marshal, null keys", func() { plantest.Must(fieldmask.Marshal(nulls)) }},
		} {
			b.Run(fmt.Sprint(job.name, "/", n), func(b *testing.B) {
				for b.ReportAllocs(); b.Loop(); {
					job.run()
				}
			})
		}
	}
}
