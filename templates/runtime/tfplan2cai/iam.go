package tfplan2cai

import (
	"slices"

	"github.com/tfloom/tfloom/templates/runtime/cai"
	"github.com/tfloom/tfloom/templates/runtime/iam"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// locateParent finds the asset that an IAM resource belongs to.
func (r *resource) locateParent(find finder) {
	parent, s := r.def.IAM.Parent, r.scope
	if mapping.IsUnknown(s.Attrs[parent.Attribute]) {
		if target, _ := r.referred(parent.Attribute, find); target != nil && target.def.AssetType() == r.def.AssetType() {
			r.path, r.holder = target.path, target.holder
			return
		}
	}
	// Settings fill in what is unset, and placeholders what is unknown or left over.
	given, filled := mapping.Object{}, mapping.Object{}
	for _, name := range parent.Attributes() {
		given[name], filled[name] = s.Attrs[name], s.Placeholder(name)
		if mapping.IsUnknown(given[name]) {
			given[name] = cai.Placeholder(r.Address, name)
			filled[name] = given[name]
		} else if filled[name] == "" {
			filled[name] = cai.Placeholder(r.Address, name)
		}
	}
	parts, err := parent.Locate(s.Settings, given)
	if err != nil {
		parts, err = parent.Locate(s.Settings, filled)
	}
	if err != nil {
		r.warnf("%s has none of the forms of a name, so the asset's name may be wrong", parent.Attribute)
		parts = filled
	}
	s.Extra = parts
	r.name()
}

// policyOf merges the IAM resources of one asset: a whole policy, then the roles that bindings
// own, then single members. It gives nil if the plan removes them all.
func policyOf(resources []*resource) *cai.IAMPolicy {
	type grant struct {
		role      string
		condition iam.Condition
	}
	policy, members, stays := &iam.Policy{}, map[grant][]string{}, false
	for _, kind := range []*iam.Kind{iam.PolicyKind, iam.BindingKind, iam.MemberKind} {
		for _, r := range resources {
			if r.def.IAM.Kind != kind || r.deleted {
				continue
			}
			stays = true
			if kind == iam.PolicyKind {
				policy = r.wholePolicy()
			} else if b := r.binding(); kind == iam.BindingKind && b.Role != "" {
				policy.Grant(b.Role, b.Condition, b.Members)
			} else if b.Role != "" {
				members[grant{b.Role, b.Condition}] = append(members[grant{b.Role, b.Condition}], b.Members...)
			}
		}
	}
	if !stays {
		return nil
	}
	for g, list := range members {
		policy.Bindings = append(policy.Bindings, iam.Binding{Role: g.role, Condition: g.condition, Members: list})
	}
	normal, _ := iam.ParsePolicy(policy.String()) // it was a policy a moment ago
	return &cai.IAMPolicy{Bindings: append([]iam.Binding{}, normal.Bindings...), AuditConfigs: normal.AuditConfigs}
}

func (r *resource) wholePolicy() *iam.Policy {
	policy, err := iam.ParsePolicy(mapping.Text(r.scope.Attrs["policy_data"]))
	if err != nil {
		r.warnf("left out of the asset's policy: policy_data is unknown, sensitive or not a policy")
		return &iam.Policy{}
	}
	return policy
}

// binding returns what a binding or member resource is known to grant.
func (r *resource) binding() iam.Binding {
	attrs := r.scope.Attrs
	block := mapping.Object{"role": attrs["role"], "condition": attrs["condition"], "members": attrs["members"]}
	if member, known := attrs["member"].(string); known {
		block["members"] = []any{member}
	}
	if slices.ContainsFunc([]string{"role", "member", "members"}, func(name string) bool { return mapping.IsUnknown(attrs[name]) }) {
		r.warnf("left out of the asset's policy: the role or member is unknown or sensitive")
	}
	return iam.Document(mapping.Object{"binding": []any{block}}).Bindings[0]
}
