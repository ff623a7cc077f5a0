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
			if len(block.Labels) == 0 {
				continue
			}
			switch block.Type {
			case "resource":
				types = append(types, block.Labels[0])
			case "data":
				types = append(types, "data."+block.Labels[0])
			}
		}
	}
	return types
}

// exampleCases has a test case for each example that uses only the given types, and notes the others.
func (s *suite) exampleCases(types map[string]bool) (cases []*testCase) {
	const builtIn = "terraform_data"
	isMissing := func(name string) bool { return !types[name] && name != builtIn }
	for _, e := range s.examples {
		if i := slices.IndexFunc(e.types, isMissing); i >= 0 {
			s.note("the example %s is not run: the provider has no %s", e.Name, e.types[i])
			continue
		}
		tc, _ := s.newCase(nil)
		tc.example, tc.destroys = true, true
		if s.live != nil {
			var err error
			if e.Steps, err = s.live.stepsOf(e.Name, tc.label); err != nil {
				s.note("the example %s is not run: %v", e.Name, err)
				continue
			}
		}
		for _, st := range e.Steps {
			tc.steps = append(tc.steps, &step{check: "example " + st.Name, hcl: st.HCL, pos: st.Pos})
		}
		cases = append(cases, tc)
	}
	return cases
}
