package verify

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/sample"
	"github.com/tfloom/tfloom/generator/model"
)

// example is a sample that can be applied, with the types that it uses.
type example struct {
	sample.Sample
	types []string
}

func examplesOf(project *api.Project, r *model.Resource, version string) ([]example, error) {
	samples, err := sample.Of(project, r, version)
	var examples []example
	for _, s := range samples {
		if s.Test && s.Complete() {
			examples = append(examples, example{s, typesIn(s)})
		}
	}
	return examples, err
}

// typesIn lists the resources and data sources of a sample. A mistake in it is Terraform's to report.
func typesIn(s sample.Sample) (types []string) {
	for _, step := range s.Steps {
		file, _ := hclsyntax.ParseConfig([]byte(step.HCL), step.File, hcl.InitialPos)
		body, _ := file.Body.(*hclsyntax.Body)
		for _, block := range body.Blocks {
			if prefix, ok := map[string]string{"resource": "", "data": "data."}[block.Type]; ok && len(block.Labels) > 0 {
				types = append(types, prefix+block.Labels[0])
			}
		}
	}
	return types
}

func (s *suite) exampleCases(types map[string]bool) (cases []*testCase) {
	for _, e := range s.examples {
		if i := slices.IndexFunc(e.types, func(name string) bool { return !types[name] && name != "terraform_data" }); i >= 0 {
			s.note("the example %s is not run: the provider has no %s", e.Name, e.types[i])
			continue
		}
		tc, _ := s.newCase(nil)
		tc.example, tc.destroys = true, true
		for _, st := range e.Steps {
			tc.steps = append(tc.steps, &step{check: "example " + st.Name, hcl: st.HCL, pos: st.Pos})
		}
		cases = append(cases, tc)
	}
	return cases
}
