package synth

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Expression is an attribute's value that is written as it stands, such as a reference.
type Expression string

// HCL writes a resource block. Every string stays text.
func HCL(r *model.Resource, label string, config Config) string {
	file := hclwrite.NewEmptyFile()
	Fill(file.Body().AppendNewBlock("resource", []string{r.Type, label}).Body(), r.Fields, config)
	return string(hclwrite.Format(file.Bytes()))
}

// Fill writes attributes into a body in the fields' order, and then the blocks.
func Fill(body *hclwrite.Body, fields []*model.Field, attrs Config) {
	written := false
	for _, f := range fields {
		switch v := attrs[f.Name].(type) {
		case nil:
		case Expression:
			body.SetAttributeRaw(f.Name, hclwrite.Tokens{{Type: hclsyntax.TokenIdent, Bytes: []byte(v)}})
			written = true
		default:
			if !f.Kind.Nested() {
				body.SetAttributeValue(f.Name, literal(v))
				written = true
			}
		}
	}
	for _, f := range fields {
		if !f.Kind.Nested() {
			continue
		}
		for _, item := range mapping.Items(attrs[f.Name]) {
			if written {
				body.AppendNewline()
			}
			Fill(body.AppendNewBlock(f.Name, nil).Body(), f.Children, mapping.AsObject(item))
			written = true
		}
	}
}

func literal(v any) cty.Value {
	switch v := v.(type) {
	case bool:
		return cty.BoolVal(v)
	case int64:
		return cty.NumberIntVal(v)
	case float64:
		return cty.NumberFloatVal(v)
	case []any:
		items := make([]cty.Value, len(v))
		for i, item := range v {
			items[i] = literal(item)
		}
		return cty.TupleVal(items)
	case Config:
		entries := map[string]cty.Value{}
		for k, item := range v {
			entries[k] = literal(item)
		}
		return cty.ObjectVal(entries)
	}
	return cty.StringVal(mapping.Text(v))
}
