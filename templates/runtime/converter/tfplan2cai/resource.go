package tfplan2cai

import (
	"errors"
	"fmt"

	"github.com/tfloom/tfloom/templates/runtime/converter/cai"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// resource is one instance in the plan.
type resource struct {
	*change
	// def is nil if the resource is not converted.
	def *cai.Definition
	// scope is large, so only IAM resources keep theirs.
	scope  *mapping.Scope
	config written
	gaps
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
	actions := r.Values.Actions
	if len(actions) == 0 || r.Type == "" {
		return errors.New("it lacks a type or actions")
	}
	if !r.current() || actions.Forget() {
		return nil
	}
	def := s.registry[r.Type]
	r.deleted, r.wanted = actions.Delete(), s.unchanged || !actions.NoOp()
	if def == nil && r.wanted && !r.deleted {
		r.warnf("not converted: the resource type %s is not supported", r.Type)
	}
	// What is deleted has no asset, but a grant that goes changes the policy of one.
	if def == nil || r.deleted && def.IAM == nil {
		return nil
	}
	values := r.planned()
	if mapping.AsObject(values.value) == nil {
		return fmt.Errorf("%s has no values", r.Address)
	}
	r.def, r.config, r.gaps = def, s.blockOf(r.change), gaps{}
	values = r.markCopies(values)
	attrs := reader{gaps: &r.gaps, config: r.config, secrets: s.secrets}.block(def.Mapping.Fields, values, "")
	for _, f := range def.Mapping.Fields {
		// A provider may plan as unknown what it takes from its own settings at apply.
		falls := len(settingsOf(def, f)) > 0
		if falls && values.key(f.Name).unknown == true && r.config.arguments[f.Name] == nil {
			delete(attrs, f.Name)
		}
	}
	r.scope = def.Mapping.Scope(r.config.provider.settings, attrs)
	return nil
}

// expand returns the asset's data.
func (r *resource) expand() (mapping.Object, error) {
	holes := r.settle()
	r.scope.Extra[mapping.OnAssumption] = r.assume
	data, err := r.scope.CreateBody()
	delete(r.scope.Extra, mapping.OnAssumption)
	if err != nil && len(holes) == 0 {
		return nil, err
	}
	build := r.scope.CreateBody
	if err != nil {
		// A hook may insist on a value that is not known yet. The other fields still convert.
		r.warnf("converted in part, as some values are unknown or sensitive: %v", err)
		build = r.fieldByField
		data, _ = build()
	}
	return r.certain(data, holes, build), nil
}

// fieldByField returns the data of the fields that convert alone. It never fails.
func (r *resource) fieldByField() (mapping.Object, error) {
	data := mapping.Object{}
	for _, f := range r.scope.Fields {
		if part, err := r.scope.Body(mapping.Fields{f}, mapping.ForCreate); err == nil {
			mapping.Merge(data, part)
		}
	}
	return data, nil
}
