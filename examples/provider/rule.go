package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"google.golang.org/api/compute/v1"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/urlmap"
)

// A ruleResource owns one route rule. Several may write one map at once, since the Client plans again after a conflict.
type ruleResource struct{ clients }

var _ interface {
	resource.ResourceWithConfigure
	resource.ResourceWithValidateConfig
	resource.ResourceWithModifyPlan
	resource.ResourceWithImportState
} = (*ruleResource)(nil)

func (*ruleResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_route_rule"
}

func (*ruleResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = ruleSchema
}

func readRule(ctx context.Context, config tfsdk.Config, diags *diag.Diagnostics) (m ruleModel, b urlmap.Builder) {
	for _, steps := range ruleFields.readKnown(ctx, config, &m, diags) {
		if steps[0].Field != "" {
			b.Unknown = append(b.Unknown, slices.Concat(ruleSteps, steps).String())
		}
	}
	if m.PathMatcher == nil {
		b.Unknown = append(b.Unknown, "pathMatchers[0].name")
	}
	return m, b
}

func (*ruleResource) ValidateConfig(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	if m, b := readRule(ctx, req.Config, &resp.Diagnostics); !resp.Diagnostics.HasError() {
		m.reporter(&resp.Diagnostics).report(nil, b.Validate(m.spec()))
	}
}

// ModifyPlan shows what the apply would refuse or warn of, such as a rule that hides another owner's.
func (r *ruleResource) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if req.Plan.Raw.IsNull() {
		return
	}
	var prior *ruleModel
	resp.Diagnostics.Append(req.State.Get(ctx, &prior)...)
	m, b := readRule(ctx, req.Config, &resp.Diagnostics)
	if resp.Diagnostics.HasError() || m.URLMap == nil {
		return
	}
	if prior != nil && *prior.URLMap == *m.URLMap {
		b.Record, b.LastApplied = loadRecord(ctx, req.Private, &resp.Diagnostics), prior.spec()
	}
	switch plan, err := r.maps.With(b).Plan(ctx, *m.URLMap, m.spec()); {
	case err == nil:
		m.reporter(&resp.Diagnostics).report(plan.Warnings(), nil)
	case !errors.Is(err, gcpupdate.ErrNotFound): // The same apply may create the map.
		m.reporter(&resp.Diagnostics).report(nil, err)
	}
}

// write applies the rule, and reports whether it has. It takes no prefix that another owner has. The prior model may be empty.
func (r *ruleResource) write(ctx context.Context, m, prior ruleModel, b urlmap.Builder, to privateState, diags *diag.Diagnostics) bool {
	result, err := r.maps.With(b).ReconcileFunc(ctx, *m.URLMap, func(current *compute.UrlMap) (*urlmap.Spec, error) {
		observed, err := urlmap.Observe(current, m.spec())
		if isNew := value(prior.Prefix) != *m.Prefix; err == nil && isNew && ruleIn(observed) != nil {
			err = fmt.Errorf("the matcher has a rule for the prefix %q already: import it, or choose another", *m.Prefix)
		}
		return m.spec(), err
	})
	m.reporter(diags).report(result.Warnings, err)
	storeRecord(ctx, to, result.Record, diags)
	return err == nil
}

func (r *ruleResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	m, b := readRule(ctx, req.Config, &resp.Diagnostics)
	b.Record = new(gcpupdate.Record)
	if !resp.Diagnostics.HasError() && r.write(ctx, m, ruleModel{}, b, resp.Private, &resp.Diagnostics) {
		resp.State.Raw = req.Plan.Raw
	}
}

func (r *ruleResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var m ruleModel
	if resp.Diagnostics.Append(req.State.Get(ctx, &m)...); resp.Diagnostics.HasError() {
		return
	}
	switch observed, err := r.maps.Observe(ctx, *m.URLMap, m.spec()); {
	case errors.Is(err, gcpupdate.ErrNotFound), err == nil && ruleIn(observed) == nil:
		resp.State.RemoveResource(ctx)
	case err != nil:
		m.reporter(&resp.Diagnostics).report(nil, err)
	default:
		resp.Diagnostics.Append(resp.State.Set(ctx, m.with(ruleIn(observed)))...)
	}
}

func (r *ruleResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var prior ruleModel
	resp.Diagnostics.Append(req.State.Get(ctx, &prior)...)
	m, b := readRule(ctx, req.Config, &resp.Diagnostics)
	// LastApplied counts only while the Record is new. It makes what was imported ours.
	b.Record, b.LastApplied = loadRecord(ctx, req.Private, &resp.Diagnostics), prior.spec()
	if !resp.Diagnostics.HasError() && r.write(ctx, m, prior, b, resp.Private, &resp.Diagnostics) {
		resp.State.Raw = req.Plan.Raw
	}
}

func (r *ruleResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var m ruleModel
	if resp.Diagnostics.Append(req.State.Get(ctx, &m)...); resp.Diagnostics.HasError() {
		return
	}
	result, err := r.maps.Reconcile(ctx, *m.URLMap, urlmap.Rules(*m.PathMatcher, m.rule().Removed()))
	if !errors.Is(err, gcpupdate.ErrNotFound) {
		m.reporter(&resp.Diagnostics).report(result.Warnings, err)
	}
}

// ImportState takes "URL_MAP PATH_MATCHER PREFIX".
func (r *ruleResource) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	id := strings.SplitN(req.ID, " ", 3)
	if len(id) != 3 {
		resp.Diagnostics.AddError("Cannot import the route rule", "The ID is the URL map's path, the path matcher and the prefix, with spaces between them.")
		return
	}
	// A Spec that gives the rule in full speaks of all that it has, but its priority.
	m, inFull := ruleModel{URLMap: &id[0], PathMatcher: &id[1], Prefix: &id[2]}, urlmap.Builder{Replace: []string{"pathMatchers.routeRules"}}
	switch observed, err := r.maps.With(inFull).Observe(ctx, *m.URLMap, m.spec()); {
	case err != nil:
		resp.Diagnostics.AddError("Cannot import the route rule", err.Error())
	case ruleIn(observed) == nil:
		resp.Diagnostics.AddError("Cannot import the route rule", "The matcher has no rule for just this prefix.")
	default:
		resp.Diagnostics.Append(resp.State.Set(ctx, m.with(ruleIn(observed)))...)
	}
}
