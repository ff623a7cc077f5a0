// Package sdk serves generated resources to Terraform, beside those of an SDKv2 provider.
//
// The SDK declares the schemas, validates configurations and reads the provider's settings. Server
// does the rest for a generated resource, by calling package lifecycle with whole values: plan,
// apply, refresh, import, list and the opening of stored state. The SDK's flattened keys could not
// tell null from zero, or a reordered list from a changed one.
package sdk

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfloom/tfloom/templates/runtime/iam"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
)

// Vendor supplies a provider's own settings and turns them into a client.
type Vendor interface {
	// Schema returns the provider's settings.
	Schema(products []*lifecycle.Product) map[string]*schema.Schema
	// Configure reads them. It must not use the network.
	Configure(ctx context.Context, d *schema.ResourceData, products []*lifecycle.Product) (*lifecycle.Provider, error)
	// DataSources returns data sources that belong to no product.
	DataSources() map[string]*schema.Resource
}

// Definition is one generated resource.
type Definition struct {
	Table  *lifecycle.Resource
	Schema func() *schema.Resource
	// DataSource adds a data source of the same name.
	DataSource bool
	Identity   *Identity
	// List adds a list resource, which needs an Identity.
	List     *lifecycle.Listing
	Upgrades []Upgrade
}

// Registry gathers a provider's parts. Each generated file adds its own, so that one product can be
// generated without the others.
type Registry struct {
	products    []*lifecycle.Product
	definitions []Definition
	parents     []*iam.Parent
}

// Default is the registry that generated files add to.
var Default = &Registry{}

// AddProduct adds a product and its endpoint setting.
func (r *Registry) AddProduct(p *lifecycle.Product) { r.products = append(r.products, p) }

// Add adds a resource.
func (r *Registry) Add(d Definition) { r.definitions = append(r.definitions, d) }

// NewServer returns a provider with the vendor's settings and everything in the registry.
func (r *Registry) NewServer(vendor Vendor, userAgent string) *Server {
	provider := &schema.Provider{
		Schema:         vendor.Schema(r.products),
		DataSourcesMap: vendor.DataSources(),
		ConfigureContextFunc: func(ctx context.Context, d *schema.ResourceData) (any, diag.Diagnostics) {
			configured, err := vendor.Configure(ctx, d, r.products)
			if err != nil {
				return nil, diag.FromErr(err)
			}
			configured.Client.UserAgent, configured.Client.Log = userAgent, logLine
			return configured, nil
		},
	}
	if namer, ok := vendor.(ModuleNamer); ok {
		provider.ProviderMetaSchema = namer.ModuleSchema()
	}
	return r.Wrap(provider, schema.NewGRPCProviderServer(provider), func() *lifecycle.Provider {
		configured, _ := provider.Meta().(*lifecycle.Provider)
		return configured
	})
}

// Wrap adds the registry's schemas to a provider, and returns a server that acts for them and hands
// all other calls to inner, which must serve that provider. configured gives the client and settings
// to use, or nil until Terraform has configured the provider.
func (r *Registry) Wrap(provider *schema.Provider, inner Inner, configured func() *lifecycle.Provider) *Server {
	s := &Server{
		Inner: inner, Provider: provider, configured: configured,
		resources: map[string]*resource{}, dataSources: map[string]*resource{},
	}
	for _, d := range r.definitions {
		added := s.addResource(d)
		if d.DataSource {
			s.addDataSource(d.Table, added.schema, d.Table.Lookup)
		}
	}
	for _, parent := range r.parents {
		s.addIAM(parent)
	}
	s.declare()
	return s
}

func (s *Server) addResource(d Definition) *resource {
	r := newResource(d)
	s.resources[r.typeName()] = r
	return r
}

// declare gives the generated schemas to the provider and to the validator.
func (s *Server) declare() {
	if s.Provider.ResourcesMap == nil {
		s.Provider.ResourcesMap = map[string]*schema.Resource{}
	}
	if s.Provider.DataSourcesMap == nil {
		s.Provider.DataSourcesMap = map[string]*schema.Resource{}
	}
	schemas := map[string]*schema.Resource{}
	for name, r := range s.resources {
		schemas[name] = r.schema
		s.Provider.ResourcesMap[name] = declareResource(r)
	}
	for name, r := range s.dataSources {
		s.Provider.DataSourcesMap[name] = declareDataSource(r)
	}
	s.validator = schema.NewGRPCProviderServer(&schema.Provider{ResourcesMap: schemas})
}
