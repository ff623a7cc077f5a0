// Package tfplan2cai turns a Terraform plan into the assets that applying it would leave. An asset's
// data is the provider's create request, made by the provider's own tables.
package tfplan2cai

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tfloom/tfloom/templates/runtime/cai"
	"github.com/tfloom/tfloom/templates/runtime/jsonfile"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Options adjust a conversion. The zero value is ready to use.
type Options struct {
	// Project overrides the project in every provider's configuration.
	Project string
	// The defaults apply where neither a resource nor its provider's configuration has a value.
	DefaultProject, DefaultRegion, DefaultZone string
	// AncestryCache has a path such as organization/1/folder/2 for each project id or folders/ID.
	// The path for "" serves every other project.
	AncestryCache map[string]string
	// ConvertUnchanged includes the resources that the plan leaves as they are.
	ConvertUnchanged bool
	// Warn is told of everything that is left out, in the plan's order.
	Warn func(message string)
}

// resource is one instance in the plan.
type resource struct {
	address, module string
	// def is nil if the resource is not converted.
	def *cai.Definition
	// scope is dropped once there is data, as it takes far more memory.
	scope     *mapping.Scope
	arguments expressions
	// wanted is true if the resource is a reason to put its asset in the output.
	wanted, deleted, located bool
	// path is the asset's name after the host, and holder its project, folder or organization.
	path, holder string
	// id and shortName are what a reference to the resource's id or name gives.
	id, shortName string
	// data is the asset's, as the converter packs it.
	data     any
	warnings []string
}

func (r *resource) warnf(format string, args ...any) {
	r.warnings = append(r.warnings, r.address+": "+fmt.Sprintf(format, args...))
}

type converter struct {
	Options
	registry  cai.Registry
	blocks    map[string]written
	byAddress map[string]*resource
}

// Convert returns the assets of a plan in JSON, sorted by name.
func Convert(ctx context.Context, registry cai.Registry, planJSON []byte, opts *Options) ([]cai.Asset, error) {
	return convert(ctx, registry, planJSON, opts, func(data mapping.Object) (mapping.Object, error) { return data, nil })
}

// ConvertRaw is Convert for assets that are to be written out. It encodes each object at once.
func ConvertRaw(ctx context.Context, registry cai.Registry, planJSON []byte, opts *Options) ([]cai.RawAsset, error) {
	return convert(ctx, registry, planJSON, opts, func(data mapping.Object) (json.RawMessage, error) { return json.Marshal(data) })
}

// packer gives an asset's data the form in which it is kept.
type packer[D any] func(mapping.Object) (D, error)

func convert[D any](ctx context.Context, registry cai.Registry, planJSON []byte, opts *Options, pack packer[D]) ([]cai.AssetOf[D], error) {
	c := &converter{Options: *cmp.Or(opts, &Options{}), registry: registry, byAddress: map[string]*resource{}}
	if c.Warn == nil {
		c.Warn = func(string) {}
	}
	ancestry, err := newHierarchy(c.AncestryCache)
	if err != nil {
		return nil, err
	}
	doc, err := readPlan(planJSON)
	if err != nil {
		return nil, err
	}
	if doc.Errored || len(doc.Deferred) > 0 {
		c.Warn("the plan is incomplete: Terraform failed to plan some resources or deferred them, and those have no assets")
	}
	c.blocks = doc.index(&c.Options)

	resources := make([]resource, len(doc.Changes))
	if err := cai.Each(len(resources), func(i int) error {
		r := &resources[i]
		if err := c.read(doc.Changes[i], r); err != nil {
			return fmt.Errorf("resource_changes[%d]: %w; pass the output of `terraform show -json PLAN`", i, err)
		}
		doc.Changes[i] = nil
		if r.def != nil && r.wanted && r.standsAlone() {
			c.locate(r)
			if err := pack.fill(r); err != nil {
				return err
			}
		}
		return ctx.Err()
	}); err != nil {
		return nil, err
	}
	for i := range resources {
		if r := &resources[i]; r.def != nil && !r.deleted {
			c.byAddress[r.address] = r
		}
	}
	for i := range resources {
		if resources[i].def != nil {
			c.locate(&resources[i])
		}
	}
	assets, err := assemble(resources, ancestry, pack)
	for i := range resources {
		for _, warning := range resources[i].warnings {
			c.Warn(warning)
		}
	}
	return assets, err
}

// read decodes one change.
func (c *converter) read(raw json.RawMessage, r *resource) error {
	var rc tfjson.ResourceChange
	if err := jsonfile.Decode(raw, &rc); err != nil {
		return err
	}
	if rc.Change == nil || len(rc.Change.Actions) == 0 || rc.Type == "" {
		return errors.New("it lacks a type or actions")
	}
	change, def := rc.Change, c.registry[rc.Type]
	if rc.Mode == tfjson.DataResourceMode || rc.DeposedKey != "" || change.Actions.Forget() {
		return nil
	}
	r.address, r.module, r.deleted = rc.Address, rc.ModuleAddress, change.Actions.Delete()
	r.wanted = c.ConvertUnchanged || !change.Actions.NoOp()
	if def == nil && r.wanted && !r.deleted {
		r.warnf("not converted: the resource type %s is not supported", rc.Type)
	}
	// What is deleted has no asset, but a grant that goes changes the policy of one.
	if def == nil || r.deleted && def.IAM == nil {
		return nil
	}
	values := marked{change.After, change.AfterUnknown, change.AfterSensitive}
	if r.deleted {
		values = marked{value: change.Before, sensitive: change.BeforeSensitive}
	}
	if mapping.AsObject(values.value) == nil {
		return fmt.Errorf("%s has no values", rc.Address)
	}

	config, configured := c.blocks[withoutKeys(rc.Address)]
	if !configured {
		config = c.blocks[""]
	}
	in := &reader{settings: config.settings}
	attrs := in.block(def.Mapping.Fields, values, "")
	for _, f := range def.Mapping.Fields {
		// A provider may plan as unknown what it takes from its own settings at apply.
		falls := len(f.Settings) > 0 || mapping.IsLocation(f.Name) || def.IAM != nil && f.Computed
		if falls && values.key(f.Name).unknown == true && config.arguments[f.Name] == nil {
			delete(attrs, f.Name)
		}
	}
	r.def, r.arguments, r.scope = def, config.arguments, def.Mapping.Scope(config.settings, attrs)
	if len(in.unmapped) > 0 && r.wanted {
		r.warnf("left out, as the definition lacks the attribute or gives it another type: %s", strings.Join(in.sortedUnmapped(), ", "))
	}
	return nil
}

// fill gives a resource that is located its data, unless it has that already.
func (pack packer[D]) fill(r *resource) error {
	if r.scope == nil {
		return nil
	}
	data, err := r.expand()
	if err == nil {
		r.data, err = pack(data)
	}
	if r.scope = nil; err != nil {
		return fmt.Errorf("%s: %w", r.address, err)
	}
	return nil
}

// expand returns the asset's data.
func (r *resource) expand() (mapping.Object, error) {
	settle(r.def.Mapping, r.scope.Attrs, r.arguments)
	data, err := r.scope.CreateBody()
	if err != nil && !mapping.HasUnknown(r.scope.Attrs) {
		return nil, err
	} else if err != nil {
		// A hook may insist on a value that is not known yet. The other fields still convert.
		r.warnf("converted in part, as some values are unknown or sensitive: %v", err)
		data = mapping.Object{}
		for _, f := range r.scope.Fields {
			if part, err := r.scope.Body(mapping.Fields{f}, mapping.ForCreate); err == nil {
				mapping.Merge(data, part)
			}
		}
	}
	return unmask(data), nil
}
