package cai

import "github.com/tfloom/tfloom/templates/runtime/iam"

// IAMPolicy says who may do what to an asset.
type IAMPolicy struct {
	Bindings     []iam.Binding     `json:"bindings"`
	AuditConfigs []iam.AuditConfig `json:"auditConfigs,omitempty"`
}

// Policy ties the IAM resources of a kind of object to its asset type. Its other fields are those
// of a Definition, and Name has the parent's attributes.
type Policy struct {
	Service              *Service
	Kind, Name, Provider string
	Parent               *iam.Parent
}

// Definitions returns those of the policy, binding and member resources.
func (p *Policy) Definitions() (definitions []*Definition) {
	for _, r := range p.Parent.Resources() {
		table := r.Table.Mapping
		table.ID, table.Decoder = p.Parent.Path, nil
		definitions = append(definitions, &Definition{Service: p.Service, Kind: p.Kind, Name: p.Name, Provider: p.Provider, IAM: r, Mapping: table})
	}
	return definitions
}
