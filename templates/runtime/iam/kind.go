package iam

import (
	"slices"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Kind is a way to manage a policy.
type Kind struct {
	Name        string
	Description string
	// ImportParts are the attributes that follow the parent in an id.
	ImportParts []string
	Fields      mapping.Fields

	// updated lists the fields that change in place.
	updated     []string
	add, remove func(*Policy, grant)
	// read gives the JSON of the kind's fields, or nil if the grant is gone.
	read func(*Policy, grant) mapping.Object
}

// grant is what a resource's attributes ask of a policy.
type grant struct {
	policy    *Policy
	role      string
	condition Condition
	member    string
	members   []string
}

func grantOf(attrs mapping.Object) (g grant, err error) {
	g = grant{policy: &Policy{}, role: mapping.Text(attrs["role"]), condition: conditionOf(attrs["condition"]), members: mapping.Texts(attrs["members"])}
	g.member = mapping.Text(attrs["member"])
	if text := mapping.Text(attrs["policy_data"]); text != "" {
		g.policy, err = ParsePolicy(text)
	}
	return g, err
}

func conditionOf(block any) Condition {
	text := func(name string) string { return mapping.Text(mapping.First(block)[name]) }
	return Condition{Title: text("title"), Description: text("description"), Expression: text("expression")}
}

func fixed(name string, required bool) *mapping.Field {
	return &mapping.Field{Name: name, API: name, Kind: mapping.String, Required: required, ForceNew: true}
}

var conditionField = &mapping.Field{
	Name: "condition", API: "condition", Kind: mapping.Block, ForceNew: true,
	Fields: mapping.Fields{fixed("title", true), fixed("expression", true), fixed("description", false)},
}

func sameMember(_ *mapping.Scope, state, config any) bool {
	return NormalMember(mapping.Text(state)) == NormalMember(mapping.Text(config))
}

func samePolicy(_ *mapping.Scope, state, config any) bool {
	have, errHave := ParsePolicy(mapping.Text(state))
	want, errWant := ParsePolicy(mapping.Text(config))
	return errHave == nil && errWant == nil && have.String() == want.String()
}

// others lists who else has the grant's role.
func others(p *Policy, g grant) []string {
	return slices.DeleteFunc(p.Members(g.role, g.condition), func(member string) bool { return sameMember(nil, member, g.member) })
}

// The three ways to manage a policy.
var (
	PolicyKind = &Kind{
		Name: "policy", Description: "The whole access policy. It replaces whatever the policy held, and destroy empties it.",
		Fields:  mapping.Fields{{Name: "policy_data", API: "policy", Kind: mapping.String, Required: true, Equal: samePolicy}},
		updated: []string{"policy_data"},
		add:     func(p *Policy, g grant) { *p = *g.policy },
		remove:  func(p *Policy, _ grant) { *p = Policy{} },
		read:    func(p *Policy, _ grant) mapping.Object { return mapping.Object{"policy": p.String()} },
	}
	BindingKind = &Kind{
		Name: "binding", Description: "Everyone who has one role. Other members lose the role, and other roles stay as they are.",
		ImportParts: []string{"role"},
		Fields: mapping.Fields{
			fixed("role", true),
			{Name: "members", API: "members", Kind: mapping.List, Elem: mapping.String, Set: true, Required: true, Equal: sameMember},
			conditionField,
		},
		updated: []string{"members"},
		add:     func(p *Policy, g grant) { p.Grant(g.role, g.condition, normalMembers(g.members)) },
		remove:  func(p *Policy, g grant) { p.Grant(g.role, g.condition, nil) },
		read: func(p *Policy, g grant) mapping.Object {
			members, have := []any{}, normalMembers(p.Members(g.role, g.condition))
			if slices.Equal(have, normalMembers(g.members)) {
				have = g.members // state keeps its own spelling
			}
			for _, member := range have {
				members = append(members, member)
			}
			return mapping.Object{"members": members}
		},
	}
	MemberKind = &Kind{
		Name: "member", Description: "One member's grant of one role. The rest of the policy stays as it is.",
		ImportParts: []string{"role", "member"},
		Fields: mapping.Fields{
			fixed("role", true),
			{Name: "member", API: "member", Kind: mapping.String, Required: true, ForceNew: true, Equal: sameMember},
			conditionField,
		},
		add:    func(p *Policy, g grant) { p.Grant(g.role, g.condition, append(others(p, g), NormalMember(g.member))) },
		remove: func(p *Policy, g grant) { p.Grant(g.role, g.condition, others(p, g)) },
		read: func(p *Policy, g grant) mapping.Object {
			if len(others(p, g)) == len(p.Members(g.role, g.condition)) {
				return nil
			}
			return mapping.Object{"member": g.member}
		},
	}
)

// Checks has the validation of the attributes that have any. A list's is for each item.
var Checks = map[string]mapping.ValidateHook{
	"member": CheckMember, "members": CheckMember,
	"policy_data": func(v any) error { _, err := ParsePolicy(mapping.Text(v)); return err },
}

var descriptions = map[string]string{
	"policy_data": "The policy as JSON, usually from the `iam_policy` data source.",
	"role":        "The role, such as `roles/viewer`. A custom role takes its full name.",
	"member":      "Who has the role, such as `user:a@example.com`, `serviceAccount:EMAIL`, `group:EMAIL` or `allUsers`.",
	"members":     "Everyone who has the role, each written as `user:a@example.com`, `serviceAccount:EMAIL`, `group:EMAIL` or `allUsers`.",
	"condition":   "Limits when the grant holds. Grants with different conditions are separate.",
	"title":       "The condition's name.",
	"expression":  "The condition, in Common Expression Language.",
	"description": "What the condition is for.",
	"etag":        "The version of the policy that was last read.",
}

// Describe says what an attribute of the parent's resources means.
func (p *Parent) Describe(name string) string {
	switch {
	case name == p.Attribute:
		return "The name or path of the object that has the policy."
	case !slices.Contains(p.Attributes(), name):
		return descriptions[name]
	case p.Optional(name):
		return "The object's " + name + ". Default: the one in `" + p.Attribute + "`, or else the provider's."
	}
	return "The object's `" + name + "`."
}

// Document makes a policy from binding and audit_config blocks.
func Document(attrs mapping.Object) *Policy {
	policy := &Policy{}
	for _, block := range mapping.Items(attrs["binding"]) {
		g, _ := grantOf(mapping.AsObject(block)) // only policy_data can be wrong, and a block has none
		policy.Bindings = append(policy.Bindings, Binding{Role: g.role, Condition: g.condition, Members: g.members})
	}
	for _, block := range mapping.Items(attrs["audit_config"]) {
		config := AuditConfig{Service: mapping.Text(mapping.Dig(block, "service"))}
		for _, log := range mapping.Items(mapping.Dig(block, "audit_log_configs")) {
			config.Logs = append(config.Logs, AuditLog{Type: mapping.Text(mapping.Dig(log, "log_type")), Exempted: mapping.Texts(mapping.Dig(log, "exempted_members"))})
		}
		policy.AuditConfigs = append(policy.AuditConfigs, config)
	}
	return policy
}
