package gcptest

import (
	"fmt"
	"path"
	"slices"
)

// A report is the number of a group's endpoints in each state.
type report struct{ healthy, unhealthy int }

// SetHealth sets how many healthy and unhealthy endpoints getHealth reports for a group, which is
// a link or a path that starts with "projects/". With none of either, the group gives no report.
// Until it is set, a group has one healthy endpoint in a service with a health check, and no report in others.
func (s *Server) SetHealth(group string, healthy, unhealthy int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.health[pathOf(group)] = report{healthy, unhealthy}
}

func (s *Server) getHealth(r request) (object, *apiError) {
	service := s.lookAt(r.target).doc
	if service == nil {
		return nil, notFound(r.target)
	}
	group := pathOf(expand(r.target, r.body["group"]))
	if !slices.ContainsFunc(objects(service["backends"]), func(b object) bool { return pathOf(b["group"]) == group }) {
		return nil, invalid(r.target, "Invalid value for field 'resource.group': '%s'. It is no backend of this service.", text(r.body["group"]))
	}
	endpoints, isSet := s.health[group]
	if !isSet && service["healthChecks"] != nil {
		endpoints.healthy = 1
	}
	reply := object{"kind": "compute#backendServiceGroupHealth"}
	for i := range endpoints.healthy + endpoints.unhealthy {
		state := "HEALTHY"
		if i >= endpoints.healthy {
			state = "UNHEALTHY"
		}
		reply["healthStatus"] = append(list(reply["healthStatus"]), object{
			"healthState": state, "ipAddress": fmt.Sprintf("10.128.%d.%d", i/250, i%250+2), "port": 80,
			"instance": fmt.Sprintf("%s/instances/%s-%d", computeRoot+path.Dir(path.Dir(group)), path.Base(group), i),
		})
	}
	return reply, nil
}
