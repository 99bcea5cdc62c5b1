package gcptest

// The server stores no clusters: any name is that of a running one, which holds the pools that are stored under it.

// pool returns the target of a pool in the cluster that t names.
func (t target) pool(id string) target {
	pool := t.beside("nodePools", id)
	pool.cluster, pool.kind = t.id, kinds["nodePools"]
	return pool
}

func (s *Server) getCluster(r request) (object, *apiError) {
	cluster := object{
		"name": r.id, "selfLink": r.selfLink(), "location": r.place(), "zone": r.place(), "status": "RUNNING",
		"currentMasterVersion": controlPlaneVersion,
	}
	for _, res := range s.within(r.pool("")) {
		cluster["nodePools"] = append(list(cluster["nodePools"]), s.show(res))
	}
	return cluster, nil
}

// updateCluster serves the changes to one pool that gcloud makes through its cluster.
func (s *Server) updateCluster(r request) (object, *apiError) {
	update := child(r.body, "update")
	switch {
	case update["desiredNodePoolId"] == nil:
		return nil, unimplemented("a clusters.update without desiredNodePoolId")
	case update["desiredNodePoolAutoscaling"] != nil:
		r.call, r.body = "setAutoscaling", object{"autoscaling": update["desiredNodePoolAutoscaling"]}
	case held(update, "desiredNodeVersion", "desiredImageType") != nil:
		r.call, r.body = "update", object{"nodeVersion": update["desiredNodeVersion"], "imageType": update["desiredImageType"]}
	default:
		return nil, unimplemented("a clusters.update of anything but a pool's autoscaling, version or image type")
	}
	r.target = r.pool(text(update["desiredNodePoolId"]))
	return s.change(r)
}

func getServerConfig(request) (object, *apiError) {
	versions := []any{latestVersion, controlPlaneVersion}
	return object{
		"defaultClusterVersion": controlPlaneVersion, "validMasterVersions": versions, "validNodeVersions": versions,
		"defaultImageType": "COS_CONTAINERD", "validImageTypes": []any{"COS_CONTAINERD", "UBUNTU_CONTAINERD"},
	}, nil
}
