package sdk

import (
	"context"
	"fmt"
	"hash/crc32"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfloom/tfloom/templates/runtime/iam"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// AddIAM adds a parent's policy, binding and member resources, and the data source of its policy.
func (r *Registry) AddIAM(parent *iam.Parent) { r.parents = append(r.parents, parent) }

func (s *Server) addIAM(parent *iam.Parent) {
	for _, res := range parent.Resources() {
		d := Definition{Table: res.Table, Schema: func() *schema.Resource {
			return &schema.Resource{
				Description: res.Description, DeprecationMessage: parent.Deprecated,
				SchemaFunc: func() map[string]*schema.Schema { return iamSchema(parent, res.Table.Mapping.Fields) },
			}
		}}
		if required, optional := res.Identity(); required != nil {
			d.Identity = &Identity{Version: 1, Required: required, Optional: optional}
		}
		added := s.addResource(d)
		if res.Kind == iam.PolicyKind {
			source := s.addDataSource(parent.DataSource(), added.schema, parent.Arguments)
			source.schema.Description = "Reads the whole access policy."
		}
	}
}

func iamSchema(parent *iam.Parent, fields mapping.Fields) map[string]*schema.Schema {
	attrs := map[string]*schema.Schema{}
	for _, f := range fields {
		attr := &schema.Schema{
			Type:        schema.TypeString,
			Required:    f.Required,
			Optional:    !f.Required && !f.Output,
			Computed:    f.Computed || f.Output,
			ForceNew:    f.ForceNew,
			Description: parent.Describe(f.Name),
		}
		hook := iam.Checks[f.Name]
		switch {
		case f.Kind == mapping.Block:
			attr.Type, attr.MaxItems = schema.TypeList, 1
			attr.Elem = &schema.Resource{Schema: iamSchema(parent, f.Fields)}
		case f.Kind == mapping.List:
			attr.Type = schema.TypeSet
			attr.Elem = &schema.Schema{Type: schema.TypeString, ValidateDiagFunc: Check(hook)}
		case hook != nil:
			attr.ValidateDiagFunc = Check(hook)
		}
		attrs[f.Name] = attr
	}
	return attrs
}

// PolicyDocument returns the data source that writes the JSON for policy_data. It sends no request.
func PolicyDocument() *schema.Resource {
	type attrs = map[string]*schema.Schema
	text := func(description string) *schema.Schema {
		return &schema.Schema{Type: schema.TypeString, Required: true, Description: description}
	}
	blocks := func(required bool, description string, inside attrs) *schema.Schema {
		return &schema.Schema{
			Type: schema.TypeSet, Required: required, Optional: !required, Description: description,
			Elem: &schema.Resource{Schema: inside},
		}
	}
	binding := iamSchema(&iam.Parent{}, iam.BindingKind.Fields)
	return &schema.Resource{
		Description: "Writes an access policy as JSON, for the policy_data of an IAM policy resource.",
		Schema: attrs{
			"binding": blocks(false, "Grants a role.", binding),
			"audit_config": blocks(false, "Says which uses of a service are logged.", attrs{
				"service": text("The service, or allServices."),
				"audit_log_configs": blocks(true, "A kind of use that is logged.", attrs{
					"log_type": text("ADMIN_READ, DATA_READ or DATA_WRITE."),
					"exempted_members": {
						Type: schema.TypeSet, Optional: true, Elem: &schema.Schema{Type: schema.TypeString},
						Description: "Those whose use is not logged.",
					},
				}),
			}),
			"policy_data": {Type: schema.TypeString, Computed: true, Description: "The policy as JSON."},
		},
		ReadContext: func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
			policy := iam.Document(plainObject(d.GetRawConfig())).String()
			d.SetId(fmt.Sprint(crc32.ChecksumIEEE([]byte(policy))))
			return diag.FromErr(d.Set("policy_data", policy))
		},
	}
}
