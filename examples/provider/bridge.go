package main

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/gcpupdate/gcpupdate"
)

// fields leads from an attribute to the field of a Spec's struct that it sets.
type fields map[string]string

// readKnown fills a model from a configuration, with nothing in place of each unknown value. It returns the steps to those.
func (f fields) readKnown(ctx context.Context, config tfsdk.Config, model any, diags *diag.Diagnostics) (unknown []gcpupdate.Steps) {
	known, err := tftypes.Transform(config.Raw, func(at *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
		if v.IsKnown() {
			return v, nil
		}
		var steps gcpupdate.Steps
		for _, step := range at.Steps() {
			switch step := step.(type) {
			case tftypes.AttributeName:
				steps = append(steps, gcpupdate.Step{Field: f[string(step)]})
			case tftypes.ElementKeyInt:
				steps = append(steps, gcpupdate.Step{Kind: gcpupdate.IndexStep, Index: int(step)})
			}
		}
		unknown = append(unknown, steps)
		return tftypes.NewValue(v.Type(), nil), nil
	})
	if err != nil {
		diags.AddError("Cannot read the configuration", err.Error())
		return nil
	}
	config.Raw = known
	diags.Append(config.Get(ctx, model)...)
	return unknown
}

// attribute follows some steps as far as the resource has attributes for them.
func (f fields) attribute(steps gcpupdate.Steps) path.Path {
	at := path.Empty()
	for _, step := range steps {
		if step.Kind == gcpupdate.IndexStep {
			at = at.AtListIndex(step.Index)
		} else if name := f.nameOf(step.Field); name != "" {
			at = at.AtName(name)
		} else {
			break
		}
	}
	return at
}

func (f fields) nameOf(field string) string {
	for name := range f {
		if f[name] == field {
			return name
		}
	}
	return ""
}

// A reporter puts the library's errors and warnings on the attributes that they are about.
type reporter struct {
	diags     *diag.Diagnostics
	spec      gcpupdate.Locator
	attribute func(gcpupdate.Steps) path.Path
}

func (r reporter) report(warnings []gcpupdate.Warning, err error) {
	for _, w := range warnings {
		r.diags.AddAttributeWarning(r.attribute(w.Steps(r.spec)), "Likely mistake", w.String())
	}
	problems, ok := errors.AsType[gcpupdate.Errors](err)
	if err != nil && !ok {
		r.diags.AddError("Request failed", err.Error())
	}
	for _, p := range problems {
		r.diags.AddAttributeError(r.attribute(p.Steps(r.spec)), "Invalid configuration", p.Error())
	}
}

// privateState is the part of a resource's state that only its provider sees.
type privateState interface {
	GetKey(ctx context.Context, key string) ([]byte, diag.Diagnostics)
	SetKey(ctx context.Context, key string, value []byte) diag.Diagnostics
}

const recordKey = "record"

// loadRecord returns a new Record for a resource that has none, such as an imported one.
func loadRecord(ctx context.Context, from privateState, diags *diag.Diagnostics) *gcpupdate.Record {
	record := new(gcpupdate.Record)
	data, problems := from.GetKey(ctx, recordKey)
	if diags.Append(problems...); data != nil {
		if err := json.Unmarshal(data, record); err != nil {
			diags.AddError("Cannot read the Record", err.Error())
		}
	}
	return record
}

func storeRecord(ctx context.Context, to privateState, record *gcpupdate.Record, diags *diag.Diagnostics) {
	data, err := json.Marshal(record)
	if err != nil {
		diags.AddError("Cannot store the Record", err.Error())
		return
	}
	diags.Append(to.SetKey(ctx, recordKey, data)...)
}

// value returns the zero value for nil, which is how a Spec leaves an enum out.
func value[T any](p *T) (v T) {
	if p != nil {
		v = *p
	}
	return v
}

func optional[T ~string](enum T) *string {
	if enum == "" {
		return nil
	}
	return new(string(enum))
}

// convert keeps a null list apart from an empty one.
func convert[From, To any](list []From, each func(From) To) []To {
	if list == nil {
		return nil
	}
	out := make([]To, len(list))
	for i, item := range list {
		out[i] = each(item)
	}
	return out
}
