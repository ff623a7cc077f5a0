package tfplan2cai

import (
	"errors"
	"fmt"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tfloom/tfloom/templates/runtime/cai"
	"github.com/tfloom/tfloom/templates/runtime/jsonfile"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// resource is one instance in the plan.
type resource struct {
	*change
	// def is nil if the resource is not converted.
	def *cai.Definition
	// scope is large, so only IAM resources keep theirs.
	scope     *mapping.Scope
	arguments expressions
	// wanted is true if the resource is a reason to put its asset in the output.
	wanted, deleted bool
	// path is the asset's name after the host, and holder its project, folder or organization.
	path, holder string
	// id and shortName are what a reference to the resource's id or name gives.
	id, shortName string
	// data is the asset's, as the converter packs it.
	data     any
	warnings []string
}

func (r *resource) warnf(format string, args ...any) {
	r.warnings = append(r.warnings, r.Address+": "+fmt.Sprintf(format, args...))
}

// read decodes the resource's change.
func (s *source) read(r *resource) error {
	var change tfjson.Change
	if r.Values != nil {
		if err := jsonfile.Decode(r.Values, &change); err != nil {
			return err
		}
	}
	if len(change.Actions) == 0 || r.Type == "" {
		return errors.New("it lacks a type or actions")
	}
	if !r.current() || change.Actions.Forget() {
		return nil
	}
	def := s.registry[r.Type]
	r.deleted, r.wanted = change.Actions.Delete(), s.unchanged || !change.Actions.NoOp()
	if def == nil && r.wanted && !r.deleted {
		r.warnf("not converted: the resource type %s is not supported", r.Type)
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
		return fmt.Errorf("%s has no values", r.Address)
	}

	config, configured := s.blocks[withoutKeys(r.Address)]
	if !configured {
		config = s.blocks[""]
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
