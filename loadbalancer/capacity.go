package loadbalancer

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate/internal/link"
)

// pathOf returns the one spelling of a group's link, or of any link in a GET response.
func pathOf(owner link.Name, written string) string {
	project, rest := link.Split(written)
	if project == "" || isNumber(project) { // A group is in its service's project.
		project = owner.Project
	}
	return "projects/" + project + "/" + rest
}

// backendsOf returns the backends of a service's state, by the path of their group.
func backendsOf(r *resource, s *state) map[string]*compute.Backend {
	if s == nil || s.service == nil {
		return nil
	}
	backends := map[string]*compute.Backend{}
	for _, b := range present(s.service.Backends) {
		backends[pathOf(r.name, b.Group)] = b
	}
	return backends
}

// A capacity is the limits on what a backend takes in one mode. A backend that is not there has none.
type capacity struct {
	mode                        string
	scaler, utilization, target float64
}

func capacityOf(b *compute.Backend) capacity {
	if b == nil {
		return capacity{}
	}
	c := capacity{mode: cmp.Or(b.BalancingMode, "UTILIZATION"), scaler: b.CapacityScaler, utilization: 1}
	isSent := func(field string) bool { return slices.Contains(b.ForceSendFields, field) }
	if c.scaler == 0 && !isSent("CapacityScaler") {
		c.scaler = 1
	}
	if c.mode == "UTILIZATION" {
		if c.utilization = b.MaxUtilization; c.utilization == 0 && !isSent("MaxUtilization") {
			c.utilization = 0.8
		}
	}
	// At most one target is set. Where the mode needs none, one of 0 is none.
	c.target = b.MaxRatePerInstance + b.MaxRatePerEndpoint + float64(b.MaxRate+
		b.MaxConnections+b.MaxConnectionsPerInstance+b.MaxConnectionsPerEndpoint+
		b.MaxInFlightRequests+b.MaxInFlightRequestsPerInstance+b.MaxInFlightRequestsPerEndpoint)
	family := targetFamilies[c.mode]
	hasTarget := family != "" && slices.ContainsFunc(b.ForceSendFields, func(field string) bool { return strings.HasPrefix(field, family) })
	if c.target == 0 && !hasTarget {
		c.target = math.Inf(1)
	}
	return c
}

var targetFamilies = map[string]string{"RATE": "MaxRate", "CONNECTION": "MaxConnections", "IN_FLIGHT": "MaxInFlightRequests"}

func (c capacity) serves() bool { return c.scaler > 0 && c.utilization > 0 && c.target > 0 }

// isBelow compares with a capacity that serves. The limits of two modes cannot be compared.
func (c capacity) isBelow(other capacity) bool {
	if !c.serves() || c.scaler < other.scaler {
		return true
	}
	hasLowerLimit := c.utilization < other.utilization || c.target < other.target
	return c.mode == other.mode && hasLowerLimit
}

// serving returns the groups that take requests.
func serving(r *resource, s *state) (groups []string) {
	backends := backendsOf(r, s)
	return slices.DeleteFunc(sortedKeys(backends), func(group string) bool { return !capacityOf(backends[group]).serves() })
}

// A shift is what an update does to the capacity and the protection of a service.
type shift struct {
	// started are the groups that begin to take requests, and reduced those that take fewer or none.
	started, reduced []string
	stops, exposes   bool
}

func shiftOf(r *resource, before, after *state) (s shift) {
	was, now := backendsOf(r, before), backendsOf(r, after)
	for _, group := range serving(r, after) {
		if !capacityOf(was[group]).serves() {
			s.started = append(s.started, group)
		}
	}
	for _, group := range serving(r, before) {
		if left := capacityOf(now[group]); left.isBelow(capacityOf(was[group])) {
			s.reduced, s.stops = append(s.reduced, group), s.stops || !left.serves()
		}
	}
	if before != nil && after != nil {
		s.exposes = len(lostGuards(before.service, after.service)) > 0
	}
	return s
}

func (s shift) takesAway() bool { return len(s.reduced) > 0 || s.exposes }

// lostGuards returns the fields of the protection that an update takes off.
func lostGuards(before, after *compute.BackendService) (fields []string) {
	if before.SecurityPolicy != "" && after.SecurityPolicy == "" {
		fields = append(fields, "securityPolicy")
	}
	if before.EdgeSecurityPolicy != "" && after.EdgeSecurityPolicy == "" {
		fields = append(fields, "edgeSecurityPolicy")
	}
	if orEmpty(before.Iap).Enabled && !orEmpty(after.Iap).Enabled {
		fields = append(fields, "iap")
	}
	return fields
}
