package verify

import (
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/tfloom/tfloom/generator/internal/synth"
)

// iamCases grants roles through each IAM resource, changes the grants and revokes them.
func (s *suite) iamCases() []*testCase {
	if s.Resource.IAM == nil {
		return nil
	}
	if s.live != nil {
		s.note("IAM is not tried: its members would have to be real accounts")
		return nil
	}
	tc, _ := s.newCase(nil)
	tc.pos, tc.destroys = s.Resource.IAM.Pos, true
	tc.steps = []*step{
		{check: "IAM create", hcl: tc.grantsTo("user:person-1@example.com")},
		{check: "IAM change", hcl: tc.grantsTo("user:person-2@example.com")},
	}
	return []*testCase{tc}
}

// grantsTo writes a policy, a binding and a member resource that each give the member a role. The last two
// share a parent, so neither may undo the other. A policy replaces every grant, so it has its own parent.
func (tc *testCase) grantsTo(member string) string {
	configs := map[string]synth.Config{
		"policy":  {"policy_data": fmt.Sprintf(`{"bindings":[{"members":[%q],"role":"roles/owner"}]}`, member)},
		"binding": {"role": "roles/editor", "members": []any{member}},
		"member":  {"role": "roles/viewer", "member": member},
	}
	file := hclwrite.NewEmptyFile()
	for _, resource := range tc.Resource.IAM.Resources() {
		config, parent := configs[resource.Kind], tc.label
		if resource.Kind == "policy" {
			parent += "-whole"
		}
		for _, name := range tc.Resource.IAM.Table.Attributes() {
			config[name] = parent
			if path := tc.described.Paths[name]; path != "" {
				config[name] = strings.ReplaceAll(path, "*", parent)
			}
		}
		block := file.Body().AppendNewBlock("resource", []string{resource.Type, tc.label})
		synth.Fill(block.Body(), resource.Fields, config)
	}
	return string(file.Bytes())
}
