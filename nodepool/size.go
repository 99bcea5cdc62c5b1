package nodepool

import (
	"encoding/json"
	"maps"
	"math"
	"slices"

	"google.golang.org/api/container/v1"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/engine"
	"github.com/gcpupdate/gcpupdate/internal/plan"
)

// zoneSizes holds the number of nodes in each zone for which it is known.
type zoneSizes map[string]int64

// common returns the size that all zones share, if they do.
func (z zoneSizes) common() (size int64, ok bool) {
	distinct := slices.Compact(slices.Sorted(maps.Values(z)))
	if len(distinct) != 1 {
		return 0, false
	}
	return distinct[0], true
}

func (z zoneSizes) totalAndLargest() (total, largest int64) {
	for _, size := range z {
		total, largest = total+size, max(largest, size)
	}
	return total, largest
}

// shown returns the sizes as a Change shows them: one number, or one for each zone if they differ.
func (z zoneSizes) shown() json.RawMessage {
	if len(z) == 0 {
		return nil
	}
	var value any = z
	if size, ok := z.common(); ok {
		value = size
	}
	data, _ := json.Marshal(value) // Numbers and strings cannot fail.
	return data
}

// agreeWith reports whether each zone has the size that a Change shows for it, if it shows one.
func (z zoneSizes) agreeWith(shown json.RawMessage) bool {
	var byZone zoneSizes
	if json.Unmarshal(shown, &byZone) != nil {
		return slices.Equal(z.shown(), shown)
	}
	for zone, size := range z {
		if other, ok := byZone[zone]; ok && other != size {
			return false
		}
	}
	return true
}

// A resize is a change of the number of nodes in each zone, which the pool's struct cannot show.
type resize struct {
	from zoneSizes
	to   int64
}

// planSize returns the resize that a Spec's nodeCount needs, or nil.
func (b Builder) planSize(p *plan.Plan, current, after *pool, count int64) *resize {
	switch {
	case count < 0 || count > math.MaxInt32:
		p.Result.Failf(gcpupdate.ErrInvalid, "nodeCount", "%d is out of range: it must be from 0 to %d", count, math.MaxInt32)
		return nil
	case autoscales(after):
		p.Result.Refusef("nodeCount", "would fight the autoscaler: leave it out, or turn autoscaling off")
	}
	if p.Creates {
		return &resize{to: count}
	}
	sizes := b.currentSizes(p.Result, current)
	if size, ok := sizes.common(); ok && size == count {
		return nil
	}
	return &resize{sizes, count}
}

// undoSize returns the resize that takes back an earlier one, or nil.
func (b Builder) undoSize(p *plan.Plan, current, after *pool) *resize {
	done, ok := plan.Unseen(b.Record, "nodeCount")
	if !ok || autoscales(after) {
		return nil
	}
	var earlier int64
	if json.Unmarshal(done.Before, &earlier) != nil {
		p.Result.Warnf("nodeCount", "is not undone, since the earlier size was not known, or not the same in each zone")
		return nil
	}
	if sizes := b.currentSizes(p.Result, current); len(sizes) == 0 || sizes.agreeWith([]byte(done.Applied)) {
		return &resize{sizes, earlier}
	}
	return nil
}

// currentSizes returns what is known of the pool's size, and warns of what is not.
func (b Builder) currentSizes(r *engine.Result, current *pool) zoneSizes {
	const unknown = "the pool's size is not known, so setSize is planned every time: "
	switch {
	case b.CurrentNodeCount != nil:
		return zoneSizes{"": *b.CurrentNodeCount}
	case b.sizes == nil:
		r.Warnf("nodeCount", unknown+"set Builder.CurrentNodeCount, or use a Client")
	case len(b.sizes) == 0:
		r.Warnf("nodeCount", unknown+"no instance group of the pool was found")
	default:
		for _, zone := range current.Locations {
			if _, ok := b.sizes[zone]; !ok {
				r.Warnf("nodeCount", "no instance group was found in %q, so the plan goes by the other zones", zone)
			}
		}
	}
	return b.sizes
}

func (r *resize) change() gcpupdate.Change {
	return gcpupdate.Change{Action: gcpupdate.Changed, Path: "nodeCount", Old: r.from.shown(), New: zoneSizes{"": r.to}.shown()}
}

func (r *resize) step(p *plan.Plan) plan.Step {
	return plan.Step{Call: gcpupdate.SetSize, Fields: []string{"nodeCount"}, Disruption: gcpupdate.ResizesPool, Body: func(*engine.Writer, string) any {
		body := &container.SetNodePoolSizeRequest{Name: p.Name.String(), NodeCount: r.to}
		if body.NodeCount == 0 {
			body.ForceSendFields = []string{"NodeCount"}
		}
		return body
	}}
}
