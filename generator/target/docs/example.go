package docs

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/tfloom/tfloom/generator/internal/markdown"
	"github.com/tfloom/tfloom/generator/internal/sample"
	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/target"
	"github.com/tfloom/tfloom/templates/runtime/converter/hcltext"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

type example struct {
	// Title is empty for an example made from the model.
	Title, Code string
	hcl         string
}

func newExample(title, hcl string) example {
	return example{Title: title, Code: markdown.Fence("terraform", hcl), hcl: hcl}
}

// resourceExamples returns the samples whose files are there, or else the least that a create needs.
func resourceExamples(in *target.Input, r *model.Resource) ([]example, error) {
	samples, err := sample.Of(in.Project, r, in.Model.Version)
	if err != nil {
		return nil, err
	}
	var examples []example
	for _, s := range samples {
		for _, step := range s.Steps {
			if step.Doc && step.File != "" {
				first, size := utf8.DecodeRuneInString(step.Name)
				title := string(unicode.ToTitle(first)) + step.Name[size:]
				examples = append(examples, newExample(markdown.Text(strings.ReplaceAll(title, "_", " ")), step.HCL))
			}
		}
	}
	if len(examples) == 0 {
		examples = []example{newExample("", synth.HCL(r, "example", synth.Maker{Resource: r}.Minimal()))}
	}
	return examples, nil
}

// requiredValues gives each required field a value: the one offered, or else one made from its name.
func requiredValues(fields []*model.Field, offered synth.Config) synth.Config {
	config := synth.Config{}
	for _, f := range fields {
		if f.Required && offered[f.Name] != nil {
			config[f.Name] = offered[f.Name]
		} else if f.Required && f.Kind == mapping.Int {
			config[f.Name] = int64(1)
		} else if f.Required {
			config[f.Name] = "my-" + strings.ReplaceAll(f.Name, "_", "-")
		}
	}
	return config
}

func requiredExample(keyword, name string, fields []*model.Field, offered synth.Config) example {
	file := hclwrite.NewEmptyFile()
	synth.Fill(file.Body().AppendNewBlock(keyword, []string{name, "example"}).Body(), fields, requiredValues(fields, offered))
	return newExample("", string(file.Bytes()))
}

func listExample(provider string, r *model.Resource, fields []*model.Field) example {
	file := hclwrite.NewEmptyFile()
	body := file.Body().AppendNewBlock("list", []string{r.Type, "all"}).Body()
	hcltext.Set(body, "provider", hcltext.Expression(provider))
	if config := requiredValues(fields, synth.Maker{Resource: r}.Minimal()); len(config) > 0 {
		body.AppendNewline()
		synth.Fill(body.AppendNewBlock("config", nil).Body(), fields, config)
	}
	return newExample("", string(file.Bytes()))
}
