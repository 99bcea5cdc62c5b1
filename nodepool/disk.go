package nodepool

import (
	"cmp"
	"strings"

	"google.golang.org/api/container/v1"

	"github.com/gcpupdate/gcpupdate"
)

func completeDisk(o editor[container.NodeConfig]) {
	mirrorDisk(o, "diskType", "bootDisk.diskType", o.Now().DiskType, func(d *container.BootDisk) string { return d.DiskType })
	mirrorDisk(o, "diskSizeGb", "bootDisk.sizeGb", o.Now().DiskSizeGb, func(d *container.BootDisk) int64 { return d.SizeGb })
	was, now := orEmpty(o.Was().BootDisk), orEmpty(o.Now().BootDisk)
	if size := cmp.Or(o.Now().DiskSizeGb, now.SizeGb); o.Changed("diskSizeGb", "bootDisk.sizeGb") && size < 15 {
		o.Warnf("diskSizeGb", "GKE takes no less than 12 GB, and from version 1.36.3 no less than 15")
	}
	isPersistent := strings.HasPrefix(cmp.Or(o.Now().DiskType, now.DiskType), "pd-")
	keepWithHyperdisk(o, "bootDisk.provisionedIops", was.ProvisionedIops, now.ProvisionedIops, isPersistent)
	keepWithHyperdisk(o, "bootDisk.provisionedThroughput", was.ProvisionedThroughput, now.ProvisionedThroughput, isPersistent)
}

// keepWithHyperdisk lets a figure of a Hyperdisk go with the Hyperdisk, and in no other way.
func keepWithHyperdisk(o editor[container.NodeConfig], path string, was, now int64, isPersistent bool) {
	const why = "only a Hyperdisk has it"
	leaves := o.Changed("diskType", "bootDisk.diskType")
	switch becomesPersistent := leaves && isPersistent; {
	case !leaves && !o.Changed(path):
	case isPersistent && now != 0:
		if o.Named(path) {
			o.Warnf(path, "is ignored, since "+why)
		}
		if leaves {
			o.Drop(path, why)
		} else {
			o.Revert(path)
		}
	case was == 0 || now != 0 || becomesPersistent || o.Creating():
	case o.Dropped(path): // GKE has filled it in.
		o.Revert(path)
	default:
		o.Failf(gcpupdate.ErrInvalid, path, "cannot be cleared while the disk keeps its type: give it a value, or leave it out")
	}
}

// mirrorDisk keeps a field of config and its twin in bootDisk alike. Where an
// export gives both and only one was edited, the field wins: judging by which
// one differs from the pool would swap the two, and the nodes, for ever.
func mirrorDisk[T comparable](o editor[container.NodeConfig], field, twin string, value T, twinOf func(*container.BootDisk) T) {
	if !o.Has(field) || !o.Has(twin) || !o.Changed(field, twin) {
		return
	}
	const mirrored = "GKE shows the boot disk in two places"
	switch other := twinOf(o.Now().BootDisk); {
	case value == other:
		if !o.Changed(field) {
			o.Revert(twin) // An older pool shows no bootDisk.
		}
	case !o.Named(field):
		o.Put(field, other, mirrored)
	case !o.Changed(twin):
		o.Put(twin, value, mirrored)
	case !o.Changed(field):
		o.Revert(twin)
		o.Warnf(twin, "is ignored, since %s is the same setting: give only one of them", field)
	default:
		o.Failf(gcpupdate.ErrInvalid, twin, "differs from %s, which is the same setting: give only one of them", field)
	}
}

// repeatedDiskFields returns the twins of the disk's fields that a Spec sets. GKE brings them into line itself.
func repeatedDiskFields(desired *Spec, after *pool) []string {
	want, got := orEmpty(desired.Config), configOf(after)
	wantDisk, gotDisk := orEmpty(want.BootDisk), orEmpty(got.BootDisk)
	var repeated []string
	pair := func(field, twin string, setsField, setsTwin bool) {
		switch {
		case setsField && !setsTwin:
			repeated = append(repeated, twin)
		case setsTwin && !setsField:
			repeated = append(repeated, field)
		}
	}
	pair("config.diskType", "config.bootDisk.diskType", sets(want.DiskType, got.DiskType), sets(wantDisk.DiskType, gotDisk.DiskType))
	pair("config.diskSizeGb", "config.bootDisk.sizeGb", sets(want.DiskSizeGb, got.DiskSizeGb), sets(wantDisk.SizeGb, gotDisk.SizeGb))
	return repeated
}

func sets[T comparable](want *T, got T) bool { return want != nil && *want == got }
