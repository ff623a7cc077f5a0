package hcltext

import (
	"strconv"

	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Set writes one attribute into a body.
func Set(body *hclwrite.Body, name string, value any) { body.SetAttributeRaw(name, tokens(value)) }

// Fill writes a configuration into a body: the attributes and then the blocks, each in the fields' order.
func Fill(body *hclwrite.Body, fields mapping.Fields, config mapping.Object) {
	FillWith(body, fields, config, func(_ *mapping.Field, _ string, value any) any { return value })
}

// Substitute returns what to write in place of an attribute's value. The prefix is the path of the
// block around the attribute, such as "rule.0.", and is empty at the top.
type Substitute func(f *mapping.Field, prefix string, value any) any

// FillWith is Fill with each attribute's value passed through a function, in the order of writing.
func FillWith(body *hclwrite.Body, fields mapping.Fields, config mapping.Object, substitute Substitute) {
	fill(body, fields, config, "", substitute)
}

func fill(body *hclwrite.Body, fields mapping.Fields, config mapping.Object, prefix string, substitute Substitute) {
	empty := true
	for _, f := range fields {
		if value := config[f.Name]; value != nil && !f.Kind.Nested() {
			Set(body, f.Name, substitute(f, prefix, value))
			empty = false
		}
	}
	for _, f := range fields {
		if !f.Kind.Nested() {
			continue
		}
		for i, item := range mapping.Items(config[f.Name]) {
			if !empty {
				body.AppendNewline()
			}
			inner := prefix + f.Name + "."
			if f.Kind != mapping.Block {
				inner += strconv.Itoa(i) + "."
			}
			fill(body.AppendNewBlock(f.Name, nil).Body(), f.Fields, mapping.AsObject(item), inner, substitute)
			empty = false
		}
	}
}

// Import writes the block that imports the object with an id to a resource's address.
func Import(address, id string) string {
	return "import {\n  to = " + address + "\n  id = " + Quote(id) + "\n}\n"
}
