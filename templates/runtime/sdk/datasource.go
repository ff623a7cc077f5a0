package sdk

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// addDataSource derives a data source from a resource's schema. The attributes that address the
// object are its arguments, and the rest are read.
func (s *Server) addDataSource(
	table *lifecycle.Resource, from *schema.Resource, arguments func() (required, optional []string),
) *resource {
	attributes := func() map[string]*schema.Schema {
		attrs := computed(from.SchemaMap())
		required, optional := arguments()
		for name, attr := range attrs {
			attr.Required = slices.Contains(required, name)
			attr.Optional = slices.Contains(optional, name)
			attr.Computed = !attr.Required
		}
		return attrs
	}
	source := newResource(Definition{Table: table, Schema: func() *schema.Resource {
		return &schema.Resource{
			Description: from.Description, DeprecationMessage: from.DeprecationMessage, SchemaFunc: attributes,
		}
	}})
	s.dataSources[source.typeName()] = source
	return source
}

// computed returns a copy of some attributes in which each is an output.
func computed(attrs map[string]*schema.Schema) map[string]*schema.Schema {
	out := make(map[string]*schema.Schema, len(attrs))
	for name, attr := range attrs {
		if attr.WriteOnly {
			continue
		}
		out[name] = &schema.Schema{
			Type: attr.Type, Computed: true, Sensitive: attr.Sensitive, Description: attr.Description,
		}
		switch elem := attr.Elem.(type) {
		case *schema.Resource:
			out[name].Elem = &schema.Resource{Schema: computed(elem.SchemaMap())}
			// Terraform sees a computed block as one attribute, which is sensitive whole or not at all.
			out[name].Sensitive = attr.Sensitive || holdsSensitive(elem)
		case *schema.Schema:
			out[name].Elem = &schema.Schema{Type: elem.Type, Elem: elem.Elem}
		}
	}
	return out
}

func holdsSensitive(block *schema.Resource) bool {
	for _, attr := range block.SchemaMap() {
		inner, nested := attr.Elem.(*schema.Resource)
		if attr.Sensitive || nested && holdsSensitive(inner) {
			return true
		}
	}
	return false
}

// fillZeros gives absent attributes their empty value, so that expressions need not test for null.
func fillZeros(fields mapping.Fields, attrs mapping.Object) {
	for _, f := range fields {
		if attrs[f.Name] == nil && !f.Nullable {
			attrs[f.Name] = mapping.Zero(f.Kind)
		}
		for _, block := range blocksOf(f, attrs) {
			fillZeros(f.Fields, block)
		}
	}
}
