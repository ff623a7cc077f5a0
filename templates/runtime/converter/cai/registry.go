package cai

import (
	"maps"
	"slices"

	"github.com/tfloom/tfloom/templates/runtime/iam"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Service is one API, as the inventory names it.
type Service struct {
	Host    string // as in container.googleapis.com
	Version string
}

// Definition ties a Terraform resource to an asset type.
type Definition struct {
	Service *Service
	Kind    string
	// Name is the template of an asset's name after the host.
	Name string
	// Collection is the template of the name's start, for the attributes that Name does not spell out.
	Collection string
	// ImportID is the template of an import block's id. It is empty if the resource has no import.
	ImportID string
	// Provider names the provider that has the resource, if the default one lacks it.
	Provider string
	Rules    []*Rule
	// IAM is set for a resource that manages the policy of an asset, and not its object.
	IAM     *iam.Resource
	Mapping *mapping.Resource
}

// Rule is what the provider's schema asks of one attribute. Paths are dotted and have no indexes.
type Rule struct {
	Path      string
	Conflicts []string
	// OneOf has the attributes of which at least one must be set, and With those that all must.
	OneOf, With []string
	// Values has all that an enum may be. Only resources with hooks list them.
	Values []string
	// Provider names the provider that has the attribute, if the default one lacks it.
	Provider string
}

// AssetType returns the type of the definition's assets.
func (d *Definition) AssetType() string { return d.Service.Host + "/" + d.Kind }

// Registry holds definitions by Terraform type.
type Registry map[string]*Definition

// Default is the registry that generated files add themselves to.
var Default = Registry{}

// Add registers definitions.
func (r Registry) Add(definitions ...*Definition) {
	for _, d := range definitions {
		r[d.Mapping.Type] = d
	}
}

// Types lists the Terraform types in order.
func (r Registry) Types() []string { return slices.Sorted(maps.Keys(r)) }
