package cai2hcl

import (
	"maps"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/iam"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// bindings returns a binding resource for each role of an asset's policy. Unlike a policy resource,
// these leave alone whatever the asset does not show.
func (r *resource) bindings(forms []*form) (resources []*resource) {
	if r.asset.policy == nil || len(r.asset.policy.Bindings) == 0 {
		return nil
	}
	f, named := match(slices.DeleteFunc(slices.Clone(forms), func(f *form) bool { return f.IAM == nil || f.IAM.Kind != iam.BindingKind }), r.path())
	if f == nil {
		r.warnf("its IAM policy is not converted: there are no IAM resources for it")
		return nil
	}
	normal, _ := iam.ParsePolicy((&iam.Policy{Bindings: r.asset.policy.Bindings}).String()) // it was a policy a moment ago
	for _, b := range normal.Bindings {
		resources = append(resources, &resource{asset: r.asset, form: f, named: named, binding: &b})
	}
	return resources
}

// grant returns the configuration of a binding resource, and its import id.
func (r *resource) grant() (config mapping.Object, id string) {
	b, members := r.binding, []any{}
	for _, member := range b.Members {
		if err := iam.CheckMember(member); err != nil {
			r.warnf("left out of %s: %v", b.Role, err)
		} else {
			members = append(members, member)
		}
	}
	path := r.Mapping.Scope(nil, r.named).Render(r.IAM.Parent.Path)
	config = maps.Clone(r.named)
	config["role"], config["members"] = b.Role, members
	if !r.IAM.Parent.ShortName {
		config[r.IAM.Parent.Attribute] = path
	}
	if c := b.Condition; c != (iam.Condition{}) {
		condition := mapping.Object{"title": c.Title, "expression": c.Expression}
		if c.Description != "" {
			condition["description"] = c.Description
		}
		config["condition"] = []any{condition}
	}
	return config, strings.TrimSpace(path + " " + b.Role + " " + b.Condition.Title)
}
