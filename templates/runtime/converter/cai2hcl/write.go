package cai2hcl

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/tfloom/tfloom/templates/runtime/converter/hcltext"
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
		hcltext.Set(block.Body(), "provider", hcltext.Expression(provider))
		block.Body().AppendNewline()
	}
	hcltext.FillWith(block.Body(), r.Mapping.Fields, config, w.askForInput)
	for line := range bytes.Lines(r.comments("")) {
		w.file.AppendUnstructuredTokens(hclwrite.Tokens{{Type: hclsyntax.TokenComment, Bytes: line}})
	}
	w.file.AppendBlock(block)
	imported := ""
	if id != "" {
		imported = "\n" + hcltext.Import(r.Mapping.Type+"."+r.label, id)
	}
	return slices.Concat(file.Bytes(), []byte(imported)) // a copy, which has no spare room to keep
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

// askForInput replaces a value that the user must give with a reference to a new variable.
func (w writer) askForInput(f *mapping.Field, prefix string, value any) any {
	if _, asked := value.(input); asked {
		return hcltext.Expression("var." + w.variable(f, prefix+f.Name))
	}
	return value
}

// variable declares an input for an attribute, and returns its name.
func (w writer) variable(f *mapping.Field, address string) string {
	name := w.Mapping.Type + "-" + w.label + "-" + strings.ReplaceAll(address, ".", "-")
	body := w.file.AppendNewBlock("variable", []string{name}).Body()
	hcltext.Set(body, "description", "The "+address+" of "+w.Mapping.Type+"."+w.label+".")
	if f.Sensitive {
		hcltext.Set(body, "sensitive", true)
		w.warnf("%s is sensitive; set the variable %s", address, name)
	} else {
		w.warnf("the asset does not give %s; set the variable %s", address, name)
	}
	w.file.AppendNewline()
	return name
}
