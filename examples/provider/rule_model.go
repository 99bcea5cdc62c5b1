package main

import (
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/urlmap"
)

var ruleSchema = schema.Schema{
	Description: "One route rule of a URL map. The rest of the map belongs to others, and stays as it is.",
	Attributes: map[string]schema.Attribute{
		"url_map":      identifying("A path such as projects/PROJECT/global/urlMaps/NAME."),
		"path_matcher": identifying("The name of a path matcher that the map has."),
		"prefix":       schema.StringAttribute{Required: true, Description: "A new one takes the old one's place in a single request."},
		"service":      schema.StringAttribute{Required: true},
		"description":  schema.StringAttribute{Optional: true},
		"priority":     schema.Int64Attribute{Optional: true, Description: "Without one, the rule goes where it gets its requests."},
	},
}

// ruleFields are those of the one rule in the Spec, which lies at ruleSteps.
var (
	ruleFields = fields{"prefix": "matchRules", "service": "service", "description": "description", "priority": "priority"}
	ruleSteps  = gcpupdate.Steps{{Field: "pathMatchers"}, {Kind: gcpupdate.IndexStep}, {Field: "routeRules"}, {Kind: gcpupdate.IndexStep}}
)

type ruleModel struct {
	URLMap      *string `tfsdk:"url_map"`
	PathMatcher *string `tfsdk:"path_matcher"`
	Prefix      *string `tfsdk:"prefix"`
	Service     *string `tfsdk:"service"`
	Description *string `tfsdk:"description"`
	Priority    *int64  `tfsdk:"priority"`
}

func (m ruleModel) rule() urlmap.RouteRule {
	return urlmap.RouteRule{MatchRules: []urlmap.Match{{PrefixMatch: m.Prefix}}, Service: m.Service, Description: m.Description, Priority: m.Priority}
}

func (m ruleModel) spec() *urlmap.Spec { return urlmap.Rules(value(m.PathMatcher), m.rule()) }

func (m ruleModel) with(rule *urlmap.RouteRule) ruleModel {
	m.Service, m.Description, m.Priority = rule.Service, rule.Description, rule.Priority
	return m
}

// ruleIn returns the rule of an observed Spec, or nil if it is not there.
func ruleIn(observed *urlmap.Spec) *urlmap.RouteRule {
	if len(observed.PathMatchers) == 0 || len(observed.PathMatchers[0].RouteRules) == 0 {
		return nil
	}
	return &observed.PathMatchers[0].RouteRules[0]
}

func (m ruleModel) reporter(diags *diag.Diagnostics) reporter {
	return reporter{diags, m.spec(), func(steps gcpupdate.Steps) path.Path {
		if len(steps) <= len(ruleSteps) {
			return path.Empty()
		}
		return ruleFields.attribute(steps[len(ruleSteps):][:1])
	}}
}
