package nodepool

import (
	"slices"

	"google.golang.org/api/container/v1"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/engine"
	"github.com/gcpupdate/gcpupdate/internal/plan"
)

// A group is the fields that travel in one request. Nothing shows that GKE
// applies any other combination in full.
type group struct {
	call       gcpupdate.Call
	disruption gcpupdate.Disruption
	routes     []route
}

// A route leads from a field of the pool to one of the request.
type route struct{ from, to string }

func keeps(from, to string) group {
	return group{gcpupdate.Update, gcpupdate.KeepsNodes, []route{{from, to}}}
}

func rolls(routes ...route) group { return group{gcpupdate.Update, gcpupdate.RecreatesNodes, routes} }

// config routes a field of config to the request's field of the same name.
func config(name string) route { return route{"config." + name, name} }

func network(name string) route { return route{"networkConfig." + name, "nodeNetworkConfig." + name} }

// groups are in the order to send where nothing asks for another: what steers a rollout,
// what changes in place, the size, and then what rolls, so that new nodes are born with the rest.
var groups = []group{
	keeps("upgradeSettings", "upgradeSettings"),
	{gcpupdate.SetManagement, gcpupdate.KeepsNodes, []route{{"management", "management"}}},
	keeps("nodeDrainConfig", "nodeDrainConfig"),
	keeps("maintenancePolicy", "maintenancePolicy"),
	keeps("config.labels", "labels.labels"),
	keeps("config.taints", "taints.taints"),
	keeps("config.taintConfig", "taintConfig"),
	keeps("config.tags", "tags.tags"),
	keeps("config.resourceManagerTags", "resourceManagerTags"),
	{gcpupdate.SetAutoscaling, gcpupdate.KeepsNodes, []route{{"autoscaling", "autoscaling"}}},
	{gcpupdate.Update, gcpupdate.ResizesPool, []route{{"locations", "locations"}}},
	{gcpupdate.SetSize, gcpupdate.ResizesPool, nil},
	// The first rollout, since the other settings may need the version.
	rolls(route{"version", "nodeVersion"}, config("imageType"),
		route{"config.nodeImageConfig.image", "image"}, route{"config.nodeImageConfig.imageProject", "imageProject"}),
	rolls(config("machineType"), config("diskType"), config("diskSizeGb"), config("storagePools"),
		config("bootDisk.diskType"), config("bootDisk.sizeGb"), config("bootDisk.provisionedIops"), config("bootDisk.provisionedThroughput")),
	rolls(config("accelerators")),
	rolls(config("kubeletConfig"), config("linuxNodeConfig")),
	rolls(config("containerdConfig")),
	rolls(config("windowsNodeConfig")),
	rolls(config("gcfsConfig")),
	rolls(config("gvnic")),
	rolls(config("fastSocket")),
	rolls(config("confidentialNodes")),
	rolls(config("loggingConfig")),
	rolls(config("workloadMetadataConfig")),
	rolls(route{"config.resourceLabels", "resourceLabels.labels"}),
	rolls(network("enablePrivateNodes")),
	rolls(network("networkPerformanceConfig")),
	rolls(network("datapathProvider")),
	rolls(route{"queuedProvisioning", "queuedProvisioning"}),
	rolls(config("flexStart")),
	rolls(config("maxRunDuration")),
	rolls(config("consolidationDelay")),
}

// An update is the way from one state of a pool to another.
type update struct {
	plan          *plan.Plan
	before, after *pool
	// size is nil if it stays.
	size *resize
	// repeated are the fields that change only because they repeat another.
	repeated []string
}

// steps turns the update into requests.
func (u update) steps() []plan.Step {
	var moves []*move
	for _, g := range groups {
		switch m := u.move(g); {
		case g.call == gcpupdate.SetSize && u.size != nil:
			moves = append(moves, &move{Step: u.size.step(u.plan), trend: u.size.trend()})
		case m == nil:
		case m.writes("locations"):
			moves = append(moves, u.zoneMoves(m)...)
		default:
			moves = append(moves, m)
		}
	}
	return u.order(moves)
}

// move returns the request for a group, or nil if it has nothing to send.
func (u update) move(g group) *move {
	if !slices.ContainsFunc(g.routes, func(r route) bool { return u.sends(r.from) }) {
		return nil
	}
	m := &move{Step: plan.Step{Call: g.call, Disruption: g.disruption}}
	for _, r := range g.routes {
		if u.plan.Result.Changed(r.from) {
			m.Fields = append(m.Fields, r.from)
		}
		if u.sends(r.from) {
			m.routes = append(m.routes, r)
		}
	}
	switch {
	case m.writes("autoscaling"):
		m.trend = u.autoscalingTrend()
	case m.writes(machineField):
		m.trend = u.machineTrend()
	}
	m.Body = func(w *engine.Writer, etag string) (body any) {
		switch g.call {
		case gcpupdate.SetManagement:
			body = &container.SetNodePoolManagementRequest{Name: u.plan.Name.String()}
		case gcpupdate.SetAutoscaling:
			body = &container.SetNodePoolAutoscalingRequest{Name: u.plan.Name.String()}
		default:
			request := u.newUpdate(etag)
			defer stripSandboxFromUpdate(request)
			body = request
		}
		for _, r := range m.routes {
			w.Copy(body, r.to, r.from)
		}
		return body
	}
	return m
}

func (u update) newUpdate(etag string) *container.UpdateNodePoolRequest {
	return &container.UpdateNodePoolRequest{Name: u.plan.Name.String(), Etag: etag}
}

// sends reports whether a field goes on the wire.
func (u update) sends(field string) bool {
	changed, c := u.plan.Result.Changed, configOf(u.after)
	switch field {
	// A custom image is known only by its type, name and project together.
	case imageField:
		withImage := c.ImageType != "" && changed("config.nodeImageConfig")
		return withImage || changed(field)
	case "config.nodeImageConfig.image", "config.nodeImageConfig.imageProject":
		becomesCustom := changed(imageField) && isCustomType(c.ImageType) && c.NodeImageConfig != nil && !isStockImage(c.NodeImageConfig)
		return becomesCustom || changed("config.nodeImageConfig")
	// GKE drops these itself, along with the Hyperdisk.
	case "config.bootDisk.provisionedIops":
		return changed(field) && orEmpty(c.BootDisk).ProvisionedIops != 0
	case "config.bootDisk.provisionedThroughput":
		return changed(field) && orEmpty(c.BootDisk).ProvisionedThroughput != 0
	}
	return changed(field) && !slices.Contains(u.repeated, field)
}

func createStep(p *plan.Plan, size *resize) plan.Step {
	fields := p.Fields()
	if size != nil {
		fields = append(fields, "nodeCount")
	}
	return plan.Step{Call: gcpupdate.Create, Fields: fields, Disruption: gcpupdate.ResizesPool, Body: func(w *engine.Writer, _ string) any {
		body := engine.Whole[pool](w)
		if size != nil {
			body.InitialNodeCount = size.to
		}
		if c := body.Config; c != nil {
			delete(c.Labels, sandboxKey)
			c.Taints = slices.DeleteFunc(c.Taints, isSandboxTaint)
		}
		return &container.CreateNodePoolRequest{Parent: p.Name.Parent(), NodePool: body}
	}}
}

// GET shows the sandbox label and taint, but GKE refuses them in a request.
func stripSandboxFromUpdate(request *container.UpdateNodePoolRequest) {
	if request.Labels != nil {
		delete(request.Labels.Labels, sandboxKey)
	}
	if request.Taints != nil {
		request.Taints.Taints = slices.DeleteFunc(request.Taints.Taints, isSandboxTaint)
	}
}

func isSandboxTaint(t *container.NodeTaint) bool { return t.Key == sandboxKey }
