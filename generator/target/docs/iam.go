package docs

import (
	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/markdown"
	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/target"
	"github.com/tfloom/tfloom/templates/runtime/converter/hcltext"
)

// grant has the examples' values for what IAM resources have beside their parent's address.
var grant = synth.Config{
	"role": "roles/viewer", "member": "group:team@example.com", "members": []any{"group:team@example.com"},
	"policy_data": hcltext.Expression(`jsonencode({ bindings = [{ role = "roles/viewer", members = ["group:team@example.com"] }] })`),
}

// iamPages describes the policy, binding and member resources, and the policy's data source.
func iamPages(in *target.Input, r *model.Resource) []*page {
	var pages []*page
	resources := r.IAM.Resources()
	policy := resources[0]
	for _, res := range resources {
		p := newPage(in, r, resourceKind, res.Type, res.Description, r.IAM.MinVersion)
		p.notice("~>", "Warning", markdown.Code(policy.Type)+" replaces the whole policy, so it cannot be used with a binding or a member "+
			"for the same object. A binding and a member can be used together only for different roles.")
		p.Examples = []example{requiredExample("resource", res.Type, res.Fields, grant)}
		p.reference(res.Fields, "", &api.Docs{})
		p.Import = importOf(res.Type, res.ImportFormats)
		if model.Named(res.Fields, "condition") != nil {
			p.Import.Note = "For a grant that has a condition, add a space and the condition's title."
		}
		pages = append(pages, p)
	}

	p := newPage(in, r, dataSourceKind, policy.Type, "Reads the access policy of a "+markdown.Code(r.Type)+".", r.IAM.MinVersion)
	required, optional := r.IAM.Table.Arguments()
	fields := lookupFields(policy.Fields, required, optional)
	p.Examples = []example{requiredExample("data", policy.Type, fields, nil)}
	p.reference(fields, "", &api.Docs{})
	return append(pages, p)
}
