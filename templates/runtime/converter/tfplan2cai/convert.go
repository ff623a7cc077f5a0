// Package tfplan2cai turns a Terraform plan into the assets that applying it would leave. An asset's
// data is the provider's create request, made by the provider's own tables.
package tfplan2cai

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/converter/cai"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Options adjust a conversion. The zero value is ready to use.
type Options struct {
	// These override the settings in every provider's configuration.
	Project, Region, Zone string
	// The defaults apply where neither a resource nor its provider's configuration has a value.
	DefaultProject, DefaultRegion, DefaultZone string
	// NotSensitive names provider settings, such as default_labels, that the caller knows to be made
	// from no sensitive value. It counts only where the plan does not show how a setting is made.
	NotSensitive []string
	// AncestryCache has a path such as organization/1/folder/2 for each project id or folders/ID.
	// The path for "" serves every other project.
	AncestryCache map[string]string
	// ConvertUnchanged includes the resources that the plan leaves as they are.
	ConvertUnchanged bool
	// Warn is told of everything that is left out, in the plan's order.
	Warn func(message string)
}

// Convert returns the assets of a plan in JSON, sorted by name.
func Convert(ctx context.Context, registry cai.Registry, planJSON []byte, opts *Options) ([]cai.Asset, error) {
	return convert(ctx, registry, planJSON, opts, func(data mapping.Object) (mapping.Object, error) { return data, nil })
}

// ConvertRaw is Convert for assets that are to be written out. It encodes each object at once.
func ConvertRaw(ctx context.Context, registry cai.Registry, planJSON []byte, opts *Options) ([]cai.RawAsset, error) {
	return convert(ctx, registry, planJSON, opts, func(data mapping.Object) (json.RawMessage, error) { return json.Marshal(data) })
}

// converter holds what the resources of a plan share. It keeps each asset's data as a D.
type converter[D any] struct {
	*source
	pack func(mapping.Object) (D, error)
}

func convert[D any](ctx context.Context, registry cai.Registry, planJSON []byte, opts *Options, pack func(mapping.Object) (D, error)) ([]cai.AssetOf[D], error) {
	opts = cmp.Or(opts, &Options{})
	warn := opts.Warn
	if warn == nil {
		warn = func(string) {}
	}
	for _, name := range opts.NotSensitive {
		if !slices.Contains(copiedSettings, name) {
			return nil, fmt.Errorf("%q is not among the provider's settings %s", name, strings.Join(copiedSettings, ", "))
		}
	}
	ancestry, err := newHierarchy(opts.AncestryCache)
	if err != nil {
		return nil, err
	}
	doc, err := readPlan(planJSON)
	if err != nil {
		return nil, err
	}
	if doc.Errored || len(doc.Deferred) > 0 {
		warn("the plan is incomplete: Terraform failed to plan some resources or deferred them, and those have no assets")
	}
	c := converter[D]{newSource(registry, doc, opts), pack}

	resources := make([]resource, len(doc.Changes))
	if err := cai.Each(len(resources), func(i int) (err error) {
		r := &resources[i]
		r.change = &doc.Changes[i]
		if err := c.load(r, c.target); err != nil {
			return fmt.Errorf("resource_changes[%d]: %w; pass the output of `terraform show -json PLAN`", i, err)
		}
		if r.def != nil && r.def.IAM == nil {
			if r.wanted {
				err = c.fill(r)
			}
			r.scope = nil
		}
		return cmp.Or(err, ctx.Err())
	}); err != nil {
		return nil, err
	}
	assets, err := c.assemble(resources, ancestry)
	for i := range resources {
		for _, warning := range resources[i].warnings {
			warn(warning)
		}
	}
	return assets, err
}

// fill gives a resource its data.
func (c converter[D]) fill(r *resource) error {
	data, err := r.expand()
	if err == nil {
		r.report(data)
		r.data, err = c.pack(data)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", r.Address, err)
	}
	return nil
}
