package cai2hcl

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/converter/cai"
	"github.com/tfloom/tfloom/templates/runtime/converter/hcltext"
	"github.com/tfloom/tfloom/templates/runtime/iam"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// grants returns the resources for an asset's policy. Each role gets a binding resource, which leaves
// alone whatever the asset does not show. But only a policy resource can hold audit configs.
func (r *resource) grants(forms []*form) (resources []*resource) {
	given := r.asset.policy
	if given == nil || len(given.Bindings)+len(given.AuditConfigs) == 0 {
		return nil
	}
	policy, _ := iam.ParsePolicy((&iam.Policy{Bindings: given.Bindings, AuditConfigs: given.AuditConfigs}).String()) // it was a policy a moment ago
	// A policy resource would remove the grants that the asset lacks.
	partial := slices.ContainsFunc(r.asset.missing, func(path string) bool { return strings.HasPrefix(path, cai.MissingFromPolicy) })
	kind := iam.BindingKind
	if len(policy.AuditConfigs) > 0 && !partial {
		kind = iam.PolicyKind
	}
	f, named := match(slices.DeleteFunc(slices.Clone(forms), func(f *form) bool { return f.IAM == nil || f.IAM.Kind != kind }), r.path())
	switch {
	case f == nil:
		r.notef("its IAM policy is not converted, as there are no IAM resources for it: %s", strings.Join(partsOf(given), ", "))
		return nil
	case kind == iam.PolicyKind:
		return []*resource{{asset: r.asset, form: f, named: named, policy: policy}}
	case len(policy.AuditConfigs) > 0:
		r.notef("its IAM policy's auditConfigs are not converted, as the asset has only a part of the policy")
	}
	for _, b := range policy.Bindings {
		resources = append(resources, &resource{asset: r.asset, form: f, named: named, policy: &iam.Policy{Bindings: []iam.Binding{b}}})
	}
	return resources
}

func partsOf(policy *cai.IAMPolicy) (parts []string) {
	if len(policy.Bindings) > 0 {
		parts = append(parts, "bindings")
	}
	if len(policy.AuditConfigs) > 0 {
		parts = append(parts, "auditConfigs")
	}
	return parts
}

// grant returns the configuration of an IAM resource, and its import id.
func (r *resource) grant() (config mapping.Object, id string) {
	id = r.Mapping.Scope(nil, r.named).Render(r.IAM.Parent.Path)
	config = maps.Clone(r.named)
	if !r.IAM.Parent.ShortName {
		config[r.IAM.Parent.Attribute] = id
	}
	if r.IAM.Kind == iam.PolicyKind {
		var document any
		_ = json.Unmarshal([]byte(r.policy.String()), &document) // String gives JSON
		config["policy_data"] = hcltext.JSON{Value: document}
		r.notef("its auditConfigs need a resource for the whole policy, which removes any grant that is not written in it")
	} else {
		b := r.policy.Bindings[0]
		maps.Copy(config, r.binding(b))
		id = strings.TrimSpace(id + " " + b.Role + " " + b.Condition.Title)
	}
	askForPlaceholders(config)
	if len(cai.PlaceholdersIn(id)) > 0 {
		r.notef("no import block: the asset does not give the whole id")
		return config, ""
	}
	return config, id
}

// binding returns the attributes of a binding resource, apart from its parent's.
func (r *resource) binding(b iam.Binding) mapping.Object {
	members := []any{}
	for _, member := range b.Members {
		if err := iam.CheckMember(member); err != nil {
			r.notef("left out of %s: %v", b.Role, err)
		} else {
			members = append(members, member)
		}
	}
	config := mapping.Object{"role": b.Role, "members": members}
	if c := b.Condition; c != (iam.Condition{}) {
		condition := mapping.Object{"title": c.Title, "expression": c.Expression}
		if c.Description != "" {
			condition["description"] = c.Description
		}
		if c.Location != "" {
			r.notef("not converted, as no attribute reads it: the location of the condition")
		}
		askForPlaceholders(condition)
		config["condition"] = []any{condition}
	}
	return config
}

// askForPlaceholders puts a variable in place of each attribute that holds a placeholder.
func askForPlaceholders(config mapping.Object) {
	for name, v := range config {
		if text, _ := v.(string); cai.HasPlaceholder(text) {
			config[name] = input{}
		}
	}
}
