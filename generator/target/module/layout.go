package module

import (
	"regexp"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/tfloom/tfloom/templates/runtime/converter/hcltext"
)

// formatter lays HCL out as terraform fmt does. That is most of the work of rendering, and variants
// have most of their blocks in common, so it formats each block once.
type formatter struct{ blocks sync.Map }

// blockStart finds the line before a variable or a resource.
var blockStart = regexp.MustCompile(`\n\n(variable|resource) "`)

func (f *formatter) format(source []byte) (out []byte) {
	start := 0
	for _, next := range append(blockStart.FindAllIndex(source, -1), []int{len(source) - 1}) {
		block := source[start : next[0]+1]
		formatted, _ := f.blocks.LoadOrStore(string(block), sync.OnceValue(func() []byte { return hclwrite.Format(block) }))
		out, start = append(out, formatted.(func() []byte)()...), next[0]+1
	}
	return out
}

// quoteAll writes a list of strings on one line.
func quoteAll(texts []string) string {
	items := make([]any, len(texts))
	for i, text := range texts {
		items[i] = text
	}
	return hcltext.Line(items)
}

// object writes attributes, whose values are code already, one to a line. Indenting is left to the formatter.
func object(attributes []argument) string {
	if len(attributes) == 0 {
		return "{}"
	}
	var b strings.Builder
	for _, a := range attributes {
		b.WriteString(a.Name + " = " + a.Value + "\n")
	}
	return "{\n" + b.String() + "}"
}

// list writes items, which are code already, one to a line.
func list(items []string) string {
	if len(items) == 0 {
		return "[]"
	}
	return "[\n" + strings.Join(items, ",\n") + ",\n]"
}

// oneLine joins the lines of what object and list have written.
var oneLine = strings.NewReplacer("{\n", "{ ", "[\n", "[", ",\n]", "]", ",\n", ", ", "\n}", " }", "\n", ", ").Replace
