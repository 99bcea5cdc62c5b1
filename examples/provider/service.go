package main

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/backendservice"
)

// A serviceResource owns a whole backend service.
type serviceResource struct{ clients }

var _ interface {
	resource.ResourceWithConfigure
	resource.ResourceWithValidateConfig
	resource.ResourceWithModifyPlan
	resource.ResourceWithImportState
} = (*serviceResource)(nil)

func (*serviceResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_backend_service"
}

func (*serviceResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = serviceSchema
}

// serviceBuilder makes the backends, where they are configured, all that there are.
func serviceBuilder() backendservice.Builder {
	return backendservice.Builder{Prune: []string{"backends"}}
}

func readService(ctx context.Context, config tfsdk.Config, diags *diag.Diagnostics) (m serviceModel, b backendservice.Builder) {
	b = serviceBuilder()
	for _, steps := range serviceFields.readKnown(ctx, config, &m, diags) {
		b.Unknown = append(b.Unknown, steps.String())
	}
	return m, b
}

func (m serviceModel) reporter(diags *diag.Diagnostics) reporter {
	return reporter{diags, m.spec().Locator(nil), serviceFields.attribute}
}

func (*serviceResource) ValidateConfig(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	if m, b := readService(ctx, req.Config, &resp.Diagnostics); !resp.Diagnostics.HasError() {
		m.reporter(&resp.Diagnostics).report(nil, b.Validate(m.spec()))
	}
}

// ModifyPlan shows what the apply would refuse or warn of, and asks for a new service where a field is immutable.
func (r *serviceResource) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if req.Plan.Raw.IsNull() {
		return
	}
	var prior *serviceModel
	resp.Diagnostics.Append(req.State.Get(ctx, &prior)...)
	m, b := readService(ctx, req.Config, &resp.Diagnostics)
	if resp.Diagnostics.HasError() || m.Name == nil {
		return
	}
	var plan *backendservice.Plan
	var err error
	if prior == nil || *prior.Name != *m.Name {
		plan, err = b.BuildCreate(*m.Name, m.spec())
	} else {
		b.Record, b.LastApplied = loadRecord(ctx, req.Private, &resp.Diagnostics), prior.spec()
		plan, err = r.services.With(b).Plan(ctx, *m.Name, m.spec())
	}
	to := m.reporter(&resp.Diagnostics)
	switch problems, _ := errors.AsType[gcpupdate.Errors](err); {
	case err == nil:
		to.report(plan.Warnings(), nil)
	case errors.Is(err, gcpupdate.ErrImmutable): // The create is planned next, and finds what else is wrong.
		for _, p := range problems {
			if errors.Is(p, gcpupdate.ErrImmutable) {
				resp.RequiresReplace.Append(to.attribute(p.Steps(to.spec)))
			}
		}
	default:
		to.report(nil, err)
	}
}

func (r *serviceResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	m, b := readService(ctx, req.Config, &resp.Diagnostics)
	if resp.Diagnostics.HasError() {
		return
	}
	b.Record = new(gcpupdate.Record)
	result, err := r.services.With(b).Create(ctx, *m.Name, m.spec())
	m.reporter(&resp.Diagnostics).report(result.Warnings, err)
	// What failed after it began may exist, so it is stored, as tainted.
	failure, _ := errors.AsType[*gcpupdate.ApplyError](err)
	began := failure != nil && failure.Operation != "" && !errors.Is(err, gcpupdate.ErrExists)
	if err == nil || began || len(result.Done) > 0 {
		resp.State.Raw = req.Plan.Raw
		storeRecord(ctx, resp.Private, result.Record, &resp.Diagnostics)
	}
}

func (r *serviceResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var m serviceModel
	if resp.Diagnostics.Append(req.State.Get(ctx, &m)...); resp.Diagnostics.HasError() {
		return
	}
	switch observed, err := r.services.With(serviceBuilder()).Observe(ctx, *m.Name, m.spec()); {
	case errors.Is(err, gcpupdate.ErrNotFound):
		resp.State.RemoveResource(ctx)
	case err != nil:
		m.reporter(&resp.Diagnostics).report(nil, err)
	default:
		resp.Diagnostics.Append(resp.State.Set(ctx, serviceModelOf(*m.Name, observed))...)
	}
}

func (r *serviceResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var prior serviceModel
	resp.Diagnostics.Append(req.State.Get(ctx, &prior)...)
	m, b := readService(ctx, req.Config, &resp.Diagnostics)
	// LastApplied counts only while the Record is new. It makes what was imported ours.
	b.Record, b.LastApplied = loadRecord(ctx, req.Private, &resp.Diagnostics), prior.spec()
	if resp.Diagnostics.HasError() {
		return
	}
	result, err := r.services.With(b).Reconcile(ctx, *m.Name, m.spec())
	m.reporter(&resp.Diagnostics).report(result.Warnings, err)
	if storeRecord(ctx, resp.Private, result.Record, &resp.Diagnostics); err == nil {
		resp.State.Raw = req.Plan.Raw
	}
}

func (r *serviceResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var m serviceModel
	if resp.Diagnostics.Append(req.State.Get(ctx, &m)...); !resp.Diagnostics.HasError() {
		result, err := r.services.Delete(ctx, *m.Name)
		m.reporter(&resp.Diagnostics).report(result.Warnings, err)
	}
}

// ImportState takes the service's path.
func (r *serviceResource) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	var spec *backendservice.Spec
	current, err := r.services.Get(ctx, req.ID)
	if err == nil {
		spec, err = backendservice.SpecFrom(current, nil)
	}
	if err != nil {
		resp.Diagnostics.AddError("Cannot import the backend service", err.Error())
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, serviceModelOf(req.ID, spec))...)
}
