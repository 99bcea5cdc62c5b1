// Command provider is an OpenTofu and Terraform provider for backend services, and for single route rules of a shared URL map.
package main

import (
	"context"
	"log"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"google.golang.org/api/option"

	"github.com/gcpupdate/gcpupdate/backendservice"
	"github.com/gcpupdate/gcpupdate/urlmap"
)

func main() {
	serve := func() provider.Provider { return gcpProvider{} }
	if err := providerserver.Serve(context.Background(), serve, providerserver.ServeOpts{Address: "example.com/example/gcpupdate"}); err != nil {
		log.Fatal(err)
	}
}

type gcpProvider struct{}

// clients are what the provider hands to its resources.
type clients struct {
	services *backendservice.Client
	maps     *urlmap.Client
}

func (gcpProvider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "gcpupdate"
}

func (gcpProvider) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{
		"fake_endpoint": schema.StringAttribute{Optional: true, Description: "The URL of a fake, such as gcptest, to call without credentials in place of Google."},
	}
}

func (gcpProvider) Configure(ctx context.Context, req provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	var config struct {
		FakeEndpoint *string `tfsdk:"fake_endpoint"`
	}
	if resp.Diagnostics.Append(req.Config.Get(ctx, &config)...); resp.Diagnostics.HasError() {
		return
	}
	var opts []option.ClientOption
	if config.FakeEndpoint != nil {
		opts = []option.ClientOption{option.WithEndpoint(*config.FakeEndpoint), option.WithoutAuthentication()}
	}
	ctx = context.WithoutCancel(ctx) // The credentials outlive this call.
	var c clients
	var err error
	if c.services, err = backendservice.NewClient(ctx, opts...); err == nil {
		c.maps, err = urlmap.NewClient(ctx, opts...)
	}
	if err != nil {
		resp.Diagnostics.AddError("Cannot reach Compute Engine", err.Error())
		return
	}
	resp.ResourceData = c
}

func (gcpProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{
		func() resource.Resource { return new(serviceResource) },
		func() resource.Resource { return new(ruleResource) },
	}
}

func (gcpProvider) DataSources(context.Context) []func() datasource.DataSource { return nil }

// Configure is that of each resource. The provider has no clients yet while it only validates.
func (c *clients) Configure(_ context.Context, req resource.ConfigureRequest, _ *resource.ConfigureResponse) {
	*c, _ = req.ProviderData.(clients)
}
