package synth

import (
	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/converter/hcltext"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// HCL writes a resource block. Every string stays text.
func HCL(r *model.Resource, label string, config Config) string {
	file := hclwrite.NewEmptyFile()
	Fill(file.Body().AppendNewBlock("resource", []string{r.Type, label}).Body(), r.Fields, config)
	return string(file.Bytes())
}

// Fill is hcltext.Fill for a model's fields.
func Fill(body *hclwrite.Body, fields []*model.Field, config Config) {
	table := make(mapping.Fields, len(fields))
	for i, f := range fields {
		table[i] = f.Field
	}
	hcltext.Fill(body, table, config)
}
