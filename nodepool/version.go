package nodepool

import (
	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/engine"
)

// isOvertaken reports whether a pool has a later version than a Spec asks for.
func isOvertaken(desired *Spec, current *pool) bool {
	return desired.Version != nil && isOlder(*desired.Version, current.Version) && versionForm.MatchString(*desired.Version)
}

// keepNewerVersion returns the Spec with the pool's version, if that has overtaken its own.
func keepNewerVersion(current, desired any) any {
	p, spec := current.(*pool), *desired.(*Spec)
	if isOvertaken(&spec, p) {
		spec.Version = new(p.Version)
	}
	return &spec
}

// checkVersion takes nil for the current state of a new pool that replaces none.
func (b Builder) checkVersion(r *engine.Result, current, after *pool, desired *Spec) {
	switch {
	case b.AllowDowngrade && b.KeepNewerVersion:
		r.Failf(gcpupdate.ErrInvalid, "", "Builder.AllowDowngrade and Builder.KeepNewerVersion contradict each other: set one")
	case current == nil, b.AllowDowngrade:
	case b.KeepNewerVersion && isOvertaken(desired, current):
		r.Warnf("version", "stays at %q, which is newer than the Spec's %q", current.Version, *desired.Version)
	case after != current && isOlder(after.Version, current.Version):
		r.Failf(gcpupdate.ErrUnsafe, "version", "%q is older than the pool's %q: leave it out, give the newer one, or set Builder.KeepNewerVersion or Builder.AllowDowngrade",
			after.Version, current.Version)
	}
}
