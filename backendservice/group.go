package backendservice

import (
	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate/internal/link"
)

// A groupKind is what a backend's link tells of it.
type groupKind uint8

const (
	unknownGroup groupKind = iota
	zonalGroup
	regionalGroup
	zonalNEG
	regionalNEG // serverless, Private Service Connect, internet or port mapping
	globalNEG   // internet
	groupManager
)

func kindOf(b *compute.Backend) groupKind {
	switch scope, collection := link.Collection(b.Group); {
	case collection == "instanceGroupManagers":
		return groupManager
	case collection == "instanceGroups" && scope == "zones":
		return zonalGroup
	case collection == "instanceGroups":
		return regionalGroup
	case collection != "networkEndpointGroups":
		return unknownGroup
	case scope == "zones":
		return zonalNEG
	case scope == "regions":
		return regionalNEG
	}
	return globalNEG
}

func (k groupKind) isInstanceGroup() bool { return k == zonalGroup || k == regionalGroup }

// hasCapacity reports whether the group takes a balancing mode.
func (k groupKind) hasCapacity() bool { return k.isInstanceGroup() || k == zonalNEG }
