// Package sdk makes a Terraform SDKv2 provider from resource schemas and their tables.
//
// The SDK owns schemas, validation, provider settings and import. Server adds two things that its
// flattened keys cannot give: plans from package plan, and state in which null stays null. It also
// serves identities and lists.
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

// NewServer returns a provider with everything in the registry.
func (r *Registry) NewServer(vendor Vendor, userAgent string) *Server {
	provider := &schema.Provider{
		Schema:         vendor.Schema(r.products),
		ResourcesMap:   map[string]*schema.Resource{},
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
	if provider.DataSourcesMap == nil {
		provider.DataSourcesMap = map[string]*schema.Resource{}
	}
	server := &Server{Provider: provider, resources: map[string]*resource{}, dataSources: map[string]*resource{}}
	for _, d := range r.definitions {
		if bound := server.add(d); d.DataSource {
			server.addDataSource(bindDataSource(d.Table, bound.schema, d.Table.Lookup))
		}
	}
	for _, parent := range r.parents {
		server.addIAM(parent)
	}
	server.GRPCProviderServer = schema.NewGRPCProviderServer(provider)
	return server
}

func (s *Server) add(d Definition) *resource {
	name, bound := d.Table.Mapping.Type, bind(d)
	s.resources[name], s.Provider.ResourcesMap[name] = bound, bound.schema
	return bound
}

func (s *Server) addDataSource(source *resource) {
	name := source.table.Mapping.Type
	s.dataSources[name], s.Provider.DataSourcesMap[name] = source, source.schema
}
