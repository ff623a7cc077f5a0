package cai2hcl

import (
	"bytes"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// writer writes one resource, after the variables that it needs.
type writer struct {
	*resource
	file *hclwrite.Body
}

// write returns the blocks of a resource. With no id there is no import block.
func (r *resource) write(config mapping.Object, id string) []byte {
	file := hclwrite.NewEmptyFile()
	w := writer{r, file.Body()}
	block := hclwrite.NewBlock("resource", []string{r.Mapping.Type, r.label})
	if provider := r.provider(config); provider != "" {
		block.Body().SetAttributeTraversal("provider", traversal(provider))
		block.Body().AppendNewline()
	}
	w.body(block.Body(), r.Mapping.Fields, config, "")
	for line := range bytes.Lines(r.comments("")) {
		w.file.AppendUnstructuredTokens(hclwrite.Tokens{{Type: hclsyntax.TokenComment, Bytes: line}})
	}
	w.file.AppendBlock(block)
	if id != "" {
		w.file.AppendNewline()
		imported := w.file.AppendNewBlock("import", nil).Body()
		imported.SetAttributeTraversal("to", traversal(r.Mapping.Type, r.label))
		imported.SetAttributeValue("id", cty.StringVal(id))
	}
	return bytes.Clone(file.Bytes()) // it is kept, so its spare room must go
}

// comments writes the resource's notes. A long one is broken after its commas.
func (r *resource) comments(prefix string) (text []byte) {
	const width = 100
	for _, note := range r.notes {
		line := "# "
		for i, part := range strings.SplitAfter(oneLine(prefix+note), ", ") {
			if i > 0 && len(line)+len(part) > width {
				text, line = fmt.Appendln(text, strings.TrimSpace(line)), "#   "
			}
			line += part
		}
		text = fmt.Appendln(text, line)
	}
	return text
}

// oneLine escapes what would let an asset's text end a comment, or drive a terminal.
func oneLine(text string) string {
	if !strings.ContainsFunc(text, func(c rune) bool { return !strconv.IsPrint(c) }) {
		return text
	}
	quoted := strconv.Quote(text)
	return quoted[1 : len(quoted)-1]
}

// provider names the provider that a configuration needs, if the default one will not do.
func (r *resource) provider(config mapping.Object) string {
	for _, rule := range r.Rules {
		if rule.Provider != "" && holds(config, rule.Path) {
			return rule.Provider
		}
	}
	return r.Provider
}

// holds reports whether any block on a path has its last attribute.
func holds(config mapping.Object, path string) bool {
	name, rest, deeper := strings.Cut(path, ".")
	if !deeper {
		return config[name] != nil
	}
	return slices.ContainsFunc(mapping.Items(config[name]), func(item any) bool { return holds(mapping.AsObject(item), rest) })
}

// body writes attributes and then blocks, each in the table's order.
func (w writer) body(body *hclwrite.Body, fields mapping.Fields, config mapping.Object, prefix string) {
	empty := true
	for _, f := range fields {
		v := config[f.Name]
		if v == nil || f.Kind.Nested() {
			continue
		}
		if _, asked := v.(input); asked {
			body.SetAttributeTraversal(f.Name, traversal("var", w.variable(f, prefix+f.Name)))
		} else {
			body.SetAttributeRaw(f.Name, tokens(v))
		}
		empty = false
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
				inner += mapping.Text(i) + "."
			}
			w.body(body.AppendNewBlock(f.Name, nil).Body(), f.Fields, mapping.AsObject(item), inner)
			empty = false
		}
	}
}

// variable declares an input for an attribute, and returns its name.
func (w writer) variable(f *mapping.Field, address string) string {
	name := w.Mapping.Type + "-" + w.label + "-" + strings.ReplaceAll(address, ".", "-")
	body := w.file.AppendNewBlock("variable", []string{name}).Body()
	body.SetAttributeValue("description", cty.StringVal("The "+address+" of "+w.Mapping.Type+"."+w.label+"."))
	if f.Sensitive {
		body.SetAttributeValue("sensitive", cty.True)
		w.warnf("%s is sensitive; set the variable %s", address, name)
	} else {
		w.warnf("the asset does not give %s; set the variable %s", address, name)
	}
	w.file.AppendNewline()
	return name
}

func traversal(root string, steps ...string) hcl.Traversal {
	t := hcl.Traversal{hcl.TraverseRoot{Name: root}}
	for _, step := range steps {
		t = append(t, hcl.TraverseAttr{Name: step})
	}
	return t
}

// jsonText stands for the text of a JSON value.
type jsonText struct{ value any }

// tokens writes a value. Strings are escaped, so ${ and %{ stay text.
func tokens(v any) hclwrite.Tokens {
	switch v := v.(type) {
	case bool:
		return hclwrite.TokensForValue(cty.BoolVal(v))
	case int64:
		return hclwrite.TokensForValue(cty.NumberIntVal(v))
	case float64:
		if !math.IsNaN(v) && !math.IsInf(v, 0) { // HCL has no literal for these
			return hclwrite.TokensForValue(cty.NumberFloatVal(v))
		}
	case jsonText:
		return hclwrite.TokensForFunctionCall("jsonencode", tokens(v.value))
	case []any:
		items := make([]hclwrite.Tokens, len(v))
		for i, item := range v {
			items[i] = tokens(item)
		}
		return hclwrite.TokensForTuple(items)
	case mapping.Object:
		var entries []hclwrite.ObjectAttrTokens
		for _, k := range slices.Sorted(maps.Keys(v)) {
			entries = append(entries, hclwrite.ObjectAttrTokens{Name: key(k), Value: tokens(v[k])})
		}
		return hclwrite.TokensForObject(entries)
	}
	return hclwrite.TokensForValue(cty.StringVal(mapping.Text(v)))
}

// key writes a map's key bare only where HCL cannot take it for anything else.
func key(k string) hclwrite.Tokens {
	if k == identifier(k) && !slices.Contains([]string{"for", "null", "true", "false"}, k) {
		return hclwrite.TokensForIdentifier(k)
	}
	return tokens(k)
}
