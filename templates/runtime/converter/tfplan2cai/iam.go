package tfplan2cai

import (
	"github.com/tfloom/tfloom/templates/runtime/converter/cai"
	"github.com/tfloom/tfloom/templates/runtime/iam"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// locateParent finds the asset that an IAM resource belongs to.
func (r *resource) locateParent(find finder) {
	parent, s := r.def.IAM.Parent, r.scope
	parentUnknown := mapping.IsUnknown(s.Attrs[parent.Attribute])
	if parentUnknown {
		if target, _ := r.referred(parent.Attribute, find); target != nil && target.def.AssetType() == r.def.AssetType() {
			r.path, r.holder = target.path, target.holder
			r.assumeReference(parent.Attribute)
			r.borrowStandIns(target)
			return
		}
	}
	// Settings fill in what is unset, and placeholders what is unknown or left over.
	given, filled := mapping.Object{}, mapping.Object{}
	for _, name := range parent.Attributes() {
		given[name], filled[name] = s.Attrs[name], s.Placeholder(name)
		// An unknown parent may be a whole path, which comes before the provider's settings.
		if mapping.IsUnknown(given[name]) || given[name] == nil && parentUnknown {
			s.Attrs[name] = mapping.Unknown
			given[name] = r.standIn(name)
			filled[name] = given[name]
		} else if filled[name] == "" {
			filled[name] = r.standIn(name)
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
	text, known := r.scope.Attrs["policy_data"].(string)
	if !known {
		r.nameUnknown("policy_data")
		return &iam.Policy{}
	}
	policy, err := iam.ParsePolicy(text)
	if err != nil {
		r.warnf("left out of the asset's policy: policy_data is not a policy")
		return &iam.Policy{}
	}
	return policy
}

// binding returns what a binding or member resource is known to grant.
func (r *resource) binding() iam.Binding {
	attrs := r.scope.Attrs
	for _, name := range []string{"role", "member", "members"} {
		if mapping.IsUnknown(attrs[name]) {
			r.nameUnknown(name)
		}
	}
	block := mapping.Object{"role": attrs["role"], "condition": r.condition(), "members": attrs["members"]}
	if member, known := attrs["member"].(string); known {
		block["members"] = []any{member}
	}
	return iam.Document(mapping.Object{"binding": []any{block}}).Bindings[0]
}

// condition returns a grant's condition, with a placeholder for each part that cannot be shown.
// Without one, the grant would seem to hold always.
func (r *resource) condition() any {
	planned := r.scope.Attrs["condition"]
	if mapping.IsEmpty(planned) {
		return nil
	}
	condition := mapping.Object{}
	for _, name := range []string{"title", "expression", "description"} {
		condition[name] = mapping.Dig(planned, name)
		if mapping.IsUnknown(condition[name]) {
			condition[name] = cai.Placeholder(r.Address, name)
			r.nameUnknown("condition." + name)
		}
	}
	return []any{condition}
}
