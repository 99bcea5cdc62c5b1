package nodepool

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"google.golang.org/api/container/v1"

	"github.com/gcpupdate/gcpupdate/internal/engine"
	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/plan"
	"github.com/gcpupdate/gcpupdate/internal/report"
)

// BuildReplace is [Builder.BuildReplace] with no options.
func BuildReplace(current *container.NodePool, newName string, desired *Spec) (*Plan, error) {
	return Builder{}.BuildReplace(current, newName, desired)
}

// BuildReplace returns the plan that creates the successor of the current pool, a whole GET response:
// that pool with the Spec merged in, immutable fields included, less what belongs to GKE. The plan's
// changes are those against the current pool, which it leaves alone. [Client.Replace] also retires that.
//
// The new name is a bare one, or a path in the same cluster. The size is the Spec's NodeCount, or
// else [Builder.CurrentNodeCount], or else, with a warning, the one that the pool was created with.
// All of the pool is sent, so a zero that its decoding has lost is [gcpupdate.ErrAmbiguous].
func (b Builder) BuildReplace(current *container.NodePool, newName string, desired *Spec) (*Plan, error) {
	if current == nil {
		return nil, plan.Invalid("", "the current node pool is nil: use BuildCreate for one that replaces none")
	}
	return b.buildSuccessor(&engine.Read{State: current}, newName, desired, "")
}

// BuildReplaceJSON is [Builder.BuildReplace] for the bytes of a GET response, as [Builder.BuildJSON] is for Build.
func (b Builder) BuildReplaceJSON(current []byte, newName string, desired *Spec) (*Plan, error) {
	read, err := resource.Decode(current)
	if err != nil {
		return nil, err
	}
	return b.buildSuccessor(read, newName, desired, "")
}

// buildSuccessor gives the successor a mark, unless that is empty.
func (b Builder) buildSuccessor(read *engine.Read, newName string, desired *Spec, mark string) (*Plan, error) {
	old := read.State.(*pool)
	from, err := resource.API.ParseName(resource.Collection, old.SelfLink)
	if err != nil {
		return nil, plan.Invalid("selfLink", "the current state must be the whole response to a GET of a node pool: %v", err)
	}
	to, err := successorName(from, newName, desired)
	if err != nil {
		return nil, err
	}
	spec := *desired
	spec.Name, spec.InitialNodeCount = &to.ID, nil
	merge := func() (*Plan, error) {
		inherited, err := engine.Inherit(resourceSchema(), read)
		if err != nil {
			return nil, err
		}
		disown(inherited.State.(*pool), old)
		setMark(inherited.State.(*pool), mark)
		p := new(Plan)
		return b.finish(p, old, &spec, resource.Succeed(&p.core, from, to, inherited, &spec, b.options()))
	}
	// The size depends on the merged zones and limits, so it takes a second merge.
	p, err := merge()
	if err != nil {
		return nil, err
	}
	_, next := engine.States[pool](p.core.Result)
	var said report.Report
	if spec.NodeCount == nil {
		spec.InitialNodeCount = new(b.startSize(said.At(nil), old, next, desired.InitialNodeCount))
		if p, err = merge(); err != nil {
			return nil, err
		}
	}
	r, step := p.core.Result, &p.core.Steps[0]
	step.Fields = slices.Compact(slices.Sorted(slices.Values(append(r.Sent(), step.Fields...))))
	r.Warnings = append(r.Warnings, said.Warnings...)
	if checkSuccessor(r.Place, old, next); r.Err() != nil {
		return nil, r.Err()
	}
	return p, nil
}

var poolName = regexp.MustCompile(`^[a-z]([-a-z0-9]{0,38}[a-z0-9])?$`)

// successorName checks a new name, and that the Spec is for one of the two pools.
func successorName(from link.Name, newName string, desired *Spec) (to link.Name, err error) {
	to = from
	to.ID = newName
	if strings.Contains(newName, "/") {
		given, err := resource.ParseName(newName)
		if err != nil {
			return to, err
		}
		if to.ID = given.ID; given.String() != to.String() {
			return to, plan.Invalid("name", "%q is not in the cluster %s", newName, from.Parent())
		}
	}
	switch {
	case to.ID == from.ID:
		return to, plan.Invalid("name", "the successor needs another name than %q, since the two pools run side by side", from.ID)
	case !poolName.MatchString(to.ID):
		return to, plan.Invalid("name", "%q is no name for a pool: one has up to 40 small letters, digits and dashes, starts with a letter and ends with no dash", to.ID)
	case desired == nil:
		return to, plan.Invalid("", "the Spec is nil")
	case desired.Name != nil && *desired.Name != from.ID && *desired.Name != to.ID:
		return to, plan.Invalid("name", "the Spec is for %q, but the node pools are %q and %q", *desired.Name, from.ID, to.ID)
	}
	return to, nil
}

// startSize returns the successor's number of nodes in each zone. The Spec's initialNodeCount may be nil.
func (b Builder) startSize(say report.Place, old, next *pool, asked *int64) int64 {
	const field = "initialNodeCount"
	sizes := b.sizes
	if b.CurrentNodeCount != nil {
		sizes = evenly(old, *b.CurrentNodeCount)
	}
	switch {
	case len(sizes) > 0:
	case asked != nil:
		return *asked
	default:
		sizes = evenly(old, old.InitialNodeCount)
		say.Warnf(field, "goes by the size that the old pool was created with, since its real one is not known: set Builder.CurrentNodeCount, or use a Client")
	}
	needed := sizes.sizeFor(old, next)
	size := withinLimits(next, max(needed, *orEmpty(asked)))
	switch _, even := sizes.common(); {
	case size < needed:
		say.Warnf(field, "is %d, which is all that the successor may start with, though it takes %d to match the old pool", size, needed)
	case asked != nil && size != *asked:
		say.Warnf(field, "is %d and not the Spec's %d, to fit the old pool's size and the autoscaler's limits", size, *asked)
	case !even:
		say.Warnf(field, "is %d in each zone, since GKE takes one size for all, and the old pool has %s", size, sizes.shown())
	}
	return size
}

func evenly(p *pool, size int64) zoneSizes {
	if len(p.Locations) == 0 {
		return zoneSizes{"": size}
	}
	sizes := zoneSizes{}
	for _, zone := range p.Locations {
		sizes[zone] = size
	}
	return sizes
}

// sizeFor returns the size at which a successor has as many nodes as the old pool,
// both in all and in each zone, since a Pod with a zonal disk cannot leave its zone.
func (z zoneSizes) sizeFor(old, next *pool) int64 {
	total, largest := z.totalAndLargest()
	if len(old.Locations) == 0 || len(next.Locations) == 0 {
		return largest
	}
	size := spread(next, total)
	for _, zone := range next.Locations {
		size = max(size, z[zone])
	}
	if len(z) < len(old.Locations) { // A zone of unknown size counts as the largest.
		size = max(size, spread(next, largest*int64(len(old.Locations))))
	}
	return size
}

// spread returns the size of each zone for a total, rounded up.
func spread(p *pool, total int64) int64 {
	zones := int64(max(len(p.Locations), 1))
	return (total + zones - 1) / zones
}

// withinLimits returns the nearest size that a pool's autoscaler allows.
func withinLimits(p *pool, size int64) int64 {
	switch a := p.Autoscaling; {
	case !autoscales(p):
		return size
	case isShortLived(p): // It gets its nodes on request only.
		return 0
	default:
		return min(max(size, a.MinNodeCount, spread(p, a.TotalMinNodeCount)), cmp.Or(a.MaxNodeCount, spread(p, a.TotalMaxNodeCount)))
	}
}

// checkSuccessor says where a successor cannot be had, or may not be like the old pool.
func checkSuccessor(say report.Place, old, next *pool) {
	if orEmpty(old.AutopilotConfig).Enabled {
		say.Refusef("autopilotConfig", "GKE manages this pool, and replaces it itself")
	}
	was, now := networkOf(old), networkOf(next)
	takenName := now.PodRange != "" && now.PodRange == was.PodRange
	takenBlock := now.PodIpv4CidrBlock != "" && now.PodIpv4CidrBlock == was.PodIpv4CidrBlock
	switch isTaken := takenName || takenBlock; {
	case now.CreatePodRange && isTaken:
		say.Refusef("networkConfig.createPodRange", "asks for the range that the old pool has: give another name and block, or leave them out")
	case !now.CreatePodRange && now.PodRange == "" && hasOwnGKERange(old):
		say.Warnf("networkConfig.podRange", "is left to the cluster, since GKE made %q for the old pool: set createPodRange for a range of its own", was.PodRange)
	}
	lostGPUs := hasAccelerators(old) && !hasAccelerators(next)
	if hasTaint(old, gpuTaint) && !hasTaint(next, gpuTaint) && !lostGPUs {
		say.Item("config.taints", gpuTaint).Warnf("", "is left to GKE, which does not always add it: if it is yours, name it in the Spec")
	}
	if configOf(old).EffectiveCgroupMode == "EFFECTIVE_CGROUP_MODE_V1" && linuxOf(next).CgroupMode == "" {
		say.Warnf("config.linuxNodeConfig.cgroupMode", "is left to GKE, which may choose v2, while the old pool runs v1")
	}
}
