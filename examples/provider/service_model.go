package main

import (
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/gcpupdate/gcpupdate/backendservice"
)

// No attribute has a default or is computed: one that is not configured is not ours, and stays null.
var serviceSchema = schema.Schema{
	Description: "A backend service. What is taken out of the configuration returns to what it was before.",
	Attributes: map[string]schema.Attribute{
		"name":                  identifying("A path such as projects/PROJECT/global/backendServices/NAME."),
		"description":           schema.StringAttribute{Optional: true},
		"load_balancing_scheme": schema.StringAttribute{Optional: true},
		"protocol":              schema.StringAttribute{Optional: true},
		"network":               schema.StringAttribute{Optional: true},
		"timeout_sec":           schema.Int64Attribute{Optional: true},
		"enable_cdn":            schema.BoolAttribute{Optional: true},
		"health_checks":         schema.ListAttribute{Optional: true, ElementType: types.StringType},
		"backends": schema.ListNestedAttribute{
			Optional: true, Description: "All backends of the service. Leave it out if a controller adds them.",
			NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
				"group":                 schema.StringAttribute{Required: true},
				"balancing_mode":        schema.StringAttribute{Optional: true},
				"max_rate_per_endpoint": schema.Float64Attribute{Optional: true},
				"max_utilization":       schema.Float64Attribute{Optional: true},
				"capacity_scaler":       schema.Float64Attribute{Optional: true},
			}},
		},
	},
}

func identifying(description string) schema.StringAttribute {
	return schema.StringAttribute{Required: true, Description: description, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}}
}

var serviceFields = fields{
	"name": "name", "description": "description", "load_balancing_scheme": "loadBalancingScheme", "protocol": "protocol", "network": "network",
	"timeout_sec": "timeoutSec", "enable_cdn": "enableCDN", "health_checks": "healthChecks", "backends": "backends",
	"group": "group", "balancing_mode": "balancingMode", "max_rate_per_endpoint": "maxRatePerEndpoint",
	"max_utilization": "maxUtilization", "capacity_scaler": "capacityScaler",
}

type serviceModel struct {
	Name         *string         `tfsdk:"name"`
	Description  *string         `tfsdk:"description"`
	Scheme       *string         `tfsdk:"load_balancing_scheme"`
	Protocol     *string         `tfsdk:"protocol"`
	Network      *string         `tfsdk:"network"`
	TimeoutSec   *int64          `tfsdk:"timeout_sec"`
	EnableCDN    *bool           `tfsdk:"enable_cdn"`
	HealthChecks []*string       `tfsdk:"health_checks"`
	Backends     []*backendModel `tfsdk:"backends"`
}

type backendModel struct {
	Group              *string  `tfsdk:"group"`
	BalancingMode      *string  `tfsdk:"balancing_mode"`
	MaxRatePerEndpoint *float64 `tfsdk:"max_rate_per_endpoint"`
	MaxUtilization     *float64 `tfsdk:"max_utilization"`
	CapacityScaler     *float64 `tfsdk:"capacity_scaler"`
}

func (m serviceModel) spec() *backendservice.Spec {
	return &backendservice.Spec{
		Description: m.Description, Network: m.Network, TimeoutSec: m.TimeoutSec, EnableCDN: m.EnableCDN,
		LoadBalancingScheme: backendservice.Scheme(value(m.Scheme)),
		Protocol:            backendservice.Protocol(value(m.Protocol)),
		HealthChecks:        convert(m.HealthChecks, value[string]),
		Backends: convert(m.Backends, func(item *backendModel) backendservice.Backend {
			b := value(item)
			return backendservice.Backend{
				Group: b.Group, BalancingMode: backendservice.BalancingMode(value(b.BalancingMode)),
				MaxRatePerEndpoint: b.MaxRatePerEndpoint, MaxUtilization: b.MaxUtilization, CapacityScaler: b.CapacityScaler,
			}
		}),
	}
}

func serviceModelOf(name string, s *backendservice.Spec) serviceModel {
	return serviceModel{
		Name: &name, Description: s.Description, Network: s.Network, TimeoutSec: s.TimeoutSec, EnableCDN: s.EnableCDN,
		Scheme: optional(s.LoadBalancingScheme), Protocol: optional(s.Protocol),
		HealthChecks: convert(s.HealthChecks, optional[string]),
		Backends: convert(s.Backends, func(b backendservice.Backend) *backendModel {
			return &backendModel{b.Group, optional(b.BalancingMode), b.MaxRatePerEndpoint, b.MaxUtilization, b.CapacityScaler}
		}),
	}
}
