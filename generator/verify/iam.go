package verify

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/tfloom/tfloom/generator/internal/synth"
)

// iamCases grants roles through each IAM resource, changes the grants and revokes them. The member
// and the binding share a parent, so neither may undo the other.
func (s *suite) iamCases() []*testCase {
	if s.Resource.IAM == nil {
		return nil
	}
	tc, _ := s.newCase(nil)
	tc.pos, tc.destroys = s.Resource.IAM.Pos, true
	for i, check := range []string{"IAM create", "IAM change"} {
		member := fmt.Sprintf("user:person-%d@example.com", i+1)
		grants := map[string]synth.Config{
			"policy":  {"policy_data": fmt.Sprintf(`{"bindings":[{"members":[%q],"role":"roles/owner"}]}`, member)},
			"binding": {"role": "roles/editor", "members": []any{member}},
			"member":  {"role": "roles/viewer", "member": member},
		}
		file := hclwrite.NewEmptyFile()
		for _, resource := range s.Resource.IAM.Resources() {
			config, id := grants[resource.Kind], tc.label
			if resource.Kind == "policy" {
				id += "-whole"
			}
			for _, name := range s.Resource.IAM.Table.Attributes() {
				config[name] = strings.ReplaceAll(cmp.Or(s.described.Paths[name], "*"), "*", id)
			}
			synth.Fill(file.Body().AppendNewBlock("resource", []string{resource.Type, tc.label}).Body(), resource.Fields, config)
		}
		tc.steps = append(tc.steps, &step{check: check, hcl: string(hclwrite.Format(file.Bytes()))})
	}
	return []*testCase{tc}
}
