package nodepool

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strings"

	"google.golang.org/api/container/v1"

	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/plan"
)

// A replacement keeps its state on the two pools, where a later run finds it.
const (
	// markKey is a label that the successor is born with, and has until the old pool is gone.
	markKey = "gcpupdate-replaces"
	// cordonKey is a taint on the old pool. Its value is the autoscaling that the pool had.
	cordonKey = "gcpupdate-replaced"
)

// markOf returns the mark of the successor of a pool under a Spec.
func markOf(old link.Name, desired *Spec) (string, error) {
	spec, err := json.Marshal(desired.WithoutSecrets())
	if err != nil {
		return "", plan.Invalid("", "the Spec cannot be encoded: %v", err)
	}
	digest := sha256.Sum256(spec)
	return fmt.Sprintf("%s.%x", old.ID, digest[:6]), nil
}

func setMark(p *pool, mark string) {
	if mark == "" {
		return
	}
	if p.Config = configOf(p); p.Config.Labels == nil {
		p.Config.Labels = map[string]string{}
	}
	p.Config.Labels[markKey] = mark
}

// cordoned returns the Spec that keeps new Pods off a pool, and its autoscaler from adding nodes.
// The taint's request goes first, so autoscaling is never off without a note of what it was.
func cordoned(p *pool) *Spec {
	note := "fixed"
	if a := orEmpty(autoscalingBeforeCordon(p)); a.Enabled {
		note = fmt.Sprintf("%d.%d.%d.%d.%t.%s", a.MinNodeCount, a.MaxNodeCount, a.TotalMinNodeCount, a.TotalMaxNodeCount, a.Autoprovisioned, a.LocationPolicy)
	}
	spec := &Spec{Config: &Config{Taints: []Taint{{Key: new(cordonKey), Value: new(strings.TrimSuffix(note, ".")), Effect: "NO_SCHEDULE"}}}}
	if needsAutoscaler := rollsByAutoscaler(p) || isShortLived(p); autoscales(p) && !needsAutoscaler {
		spec.Autoscaling = AutoscaleOff()
	}
	return spec
}

// autoscalingBeforeCordon returns the pool's own, unless a replacement has turned that off.
func autoscalingBeforeCordon(p *pool) *container.NodePoolAutoscaling {
	for _, taint := range configOf(p).Taints {
		if taint == nil || taint.Key != cordonKey || autoscales(p) {
			continue
		}
		a := &container.NodePoolAutoscaling{Enabled: true}
		const required = 5 // The policy may be missing.
		if n, _ := fmt.Sscan(strings.ReplaceAll(taint.Value, ".", " "),
			&a.MinNodeCount, &a.MaxNodeCount, &a.TotalMinNodeCount, &a.TotalMaxNodeCount, &a.Autoprovisioned, &a.LocationPolicy); n >= required {
			return a
		}
	}
	return p.Autoscaling
}
