package iam

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Policy says who has which role on an object.
type Policy struct {
	AuditConfigs []AuditConfig `json:"auditConfigs,omitempty"`
	Bindings     []Binding     `json:"bindings,omitempty"`
}

// Binding grants a role, while its condition holds.
type Binding struct {
	Condition Condition `json:"condition,omitzero"`
	Members   []string  `json:"members,omitempty"`
	Role      string    `json:"role,omitempty"`
}

// Condition limits a binding. The zero Condition is none.
type Condition struct {
	Description string `json:"description,omitempty"`
	Expression  string `json:"expression,omitempty"`
	Location    string `json:"location,omitempty"`
	Title       string `json:"title,omitempty"`
}

// AuditConfig says which uses of a service are logged.
type AuditConfig struct {
	Logs    []AuditLog `json:"auditLogConfigs,omitempty"`
	Service string     `json:"service,omitempty"`
}

// AuditLog is one kind of use that is logged.
type AuditLog struct {
	Exempted []string `json:"exemptedMembers,omitempty"`
	Type     string   `json:"logType,omitempty"`
}

// ParsePolicy reads a policy's JSON.
func ParsePolicy(text string) (*Policy, error) {
	var policy *Policy
	if err := json.Unmarshal([]byte(text), &policy); err != nil {
		return nil, fmt.Errorf("the text is not a policy in JSON: %w", err)
	} else if policy == nil {
		return nil, errors.New("the text is not a policy in JSON: it is null")
	}
	return policy, nil
}

// policyOf reads a response. Even a policy with no bindings has an etag, so a response with neither is
// not one, and a policy made from it would wipe the real one.
func policyOf(object mapping.Object) (*Policy, error) {
	etag, _ := object["etag"].(string)
	if _, listed := object["bindings"].([]any); !listed && etag == "" {
		return nil, errors.New("the response cannot be a policy: it has neither bindings nor an etag")
	}
	text, _ := json.Marshal(object) // it was JSON a moment ago
	return ParsePolicy(string(text))
}

// String writes the policy as JSON in which nothing is repeated and order is fixed, so that equal
// policies have equal text.
func (p *Policy) String() string {
	var normal Policy
	for _, b := range p.Bindings {
		normal.Grant(b.Role, b.Condition, append(normal.Members(b.Role, b.Condition), b.Members...))
	}
	for i := range normal.Bindings {
		normal.Bindings[i].Members = normalMembers(normal.Bindings[i].Members)
	}
	slices.SortFunc(normal.Bindings, func(a, b Binding) int {
		return cmp.Or(strings.Compare(a.Role, b.Role), strings.Compare(a.Condition.key(), b.Condition.key()))
	})
	for _, config := range p.AuditConfigs {
		for _, log := range config.Logs {
			service := entry(&normal.AuditConfigs, AuditConfig{Service: config.Service}, func(c AuditConfig) string { return c.Service })
			merged := entry(&service.Logs, AuditLog{Type: log.Type}, func(l AuditLog) string { return l.Type })
			merged.Exempted = normalMembers(append(merged.Exempted, log.Exempted...))
		}
	}
	text, _ := json.Marshal(normal) // plain structs always encode
	return string(text)
}

// entry returns the item of a sorted list that has the key of blank, and adds blank if there is none.
func entry[T any](list *[]T, blank T, key func(T) string) *T {
	i, found := slices.BinarySearchFunc(*list, key(blank), func(item T, want string) int { return strings.Compare(key(item), want) })
	if !found {
		*list = slices.Insert(*list, i, blank)
	}
	return &(*list)[i]
}

// key is a condition's part of an id.
func (c Condition) key() string { return c.Title + "/" + c.Description + "/" + c.Expression }

func (b Binding) is(role string, condition Condition) bool {
	b.Condition.Location = condition.Location
	return b.Role == role && b.Condition == condition
}

// Members lists those who have a role under a condition.
func (p *Policy) Members(role string, condition Condition) (members []string) {
	for _, b := range p.Bindings {
		if b.is(role, condition) {
			members = append(members, b.Members...)
		}
	}
	return members
}

// Grant gives a role under a condition to these members and no others.
func (p *Policy) Grant(role string, condition Condition, members []string) {
	p.Bindings = slices.DeleteFunc(p.Bindings, func(b Binding) bool { return b.is(role, condition) })
	if len(members) > 0 {
		p.Bindings = append(p.Bindings, Binding{Role: role, Condition: condition, Members: members})
	}
}

// NormalMember spells a member as the API does: an address or a domain is in lower case.
func NormalMember(member string) string {
	kind, name, typed := strings.Cut(member, ":")
	switch {
	case !typed, kind == "principal", kind == "principalSet", kind == "principalHierarchy":
		return member
	case kind == "deleted", kind == "iamMember":
		return kind + ":" + NormalMember(name)
	}
	return kind + ":" + strings.ToLower(name)
}

func normalMembers(members []string) []string {
	normal := make([]string, len(members))
	for i, member := range members {
		normal[i] = NormalMember(member)
	}
	slices.Sort(normal)
	return slices.Compact(normal)
}

// CheckMember accepts a member that a role can be granted to.
func CheckMember(v any) error {
	member := mapping.Text(v)
	kind, name, _ := strings.Cut(member, ":")
	switch {
	case kind == "deleted":
		return fmt.Errorf("%q is a deleted member, which cannot be granted a role", member)
	case kind != "" && name != "", slices.Contains([]string{"allUsers", "allAuthenticatedUsers", "projectOwners", "projectReaders", "projectWriters"}, member):
		return nil
	}
	return fmt.Errorf("%q must be KIND:NAME, as in user:a@example.com, or allUsers or allAuthenticatedUsers", member)
}
