package nodepool

import (
	"slices"
	"strings"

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

// groups are in the order to send: what steers a rollout, what changes in place,
// the size, and then what rolls, so that new nodes are born with the rest.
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
	rolls(route{"version", "nodeVersion"}), // first, since the other settings may need it
	rolls(config("imageType"), route{"config.nodeImageConfig.image", "image"}, route{"config.nodeImageConfig.imageProject", "imageProject"}),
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

// addSteps turns the merged pool into requests.
func addSteps(p *plan.Plan, size *resize) {
	for _, g := range groups {
		if g.call == gcpupdate.SetSize && size != nil {
			p.Steps = append(p.Steps, size.step(p))
		} else if step, ok := g.step(p); ok {
			p.Steps = append(p.Steps, step)
		}
	}
	if !p.Result.Changed("upgradeSettings") {
		return
	}
	// The upgrade settings are the first step, but some cannot be set until another has been taken.
	before, after := engine.States[pool](p.Result)
	advance := func(field string) {
		if i := slices.IndexFunc(p.Steps, func(s plan.Step) bool { return slices.Contains(s.Fields, field) }); i > 0 {
			p.Steps = slices.Concat(p.Steps[i:i+1], p.Steps[:i], p.Steps[i+1:])
		}
	}
	if !autoscales(before) && rollsByAutoscaler(after) {
		advance("autoscaling")
	}
	if isShortLived(before) && !isShortLived(after) {
		advance("queuedProvisioning")
		advance("config.flexStart")
	}
}

func (g group) step(p *plan.Plan) (step plan.Step, ok bool) {
	var sent []route
	for _, r := range g.routes {
		changed := p.Result.Changed(r.from)
		if changed {
			step.Fields = append(step.Fields, r.from)
		}
		// An image is known only by its name and project together.
		if changed && p.Result.Reason(r.from) != mirrored || strings.HasPrefix(r.from, "config.nodeImageConfig.") && p.Result.Changed("config.nodeImageConfig") {
			sent = append(sent, r)
		}
	}
	name := p.Name
	step.Call, step.Disruption = g.call, g.disruption
	step.Body = func(w *engine.Writer, etag string) (body any) {
		switch g.call {
		case gcpupdate.SetManagement:
			body = &container.SetNodePoolManagementRequest{Name: name.String()}
		case gcpupdate.SetAutoscaling:
			body = &container.SetNodePoolAutoscalingRequest{Name: name.String()}
		default:
			update := &container.UpdateNodePoolRequest{Name: name.String(), Etag: etag}
			defer stripSandboxFromUpdate(update)
			body = update
		}
		for _, r := range sent {
			w.Copy(body, r.to, r.from)
		}
		return body
	}
	return step, sent != nil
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
func stripSandboxFromUpdate(update *container.UpdateNodePoolRequest) {
	if update.Labels != nil {
		delete(update.Labels.Labels, sandboxKey)
	}
	if update.Taints != nil {
		update.Taints.Taints = slices.DeleteFunc(update.Taints.Taints, isSandboxTaint)
	}
}

func isSandboxTaint(t *container.NodeTaint) bool { return t.Key == sandboxKey }
