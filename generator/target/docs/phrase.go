package docs

import (
	"github.com/tfloom/tfloom/generator/internal/markdown"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/converter/hcltext"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// While writes a condition as the end of a sentence. One that always holds gives "".
func While(c mapping.Condition) string {
	var parts []string
	if c.Set != "" {
		parts = append(parts, markdown.Code(c.Set)+" is set")
	}
	for _, m := range c.When {
		parts = append(parts, markdown.Code(m.Path)+" matches "+markdown.Code(m.Pattern))
	}
	for _, m := range c.Unless {
		parts = append(parts, markdown.Code(m.Path)+" does not match "+markdown.Code(m.Pattern))
	}
	if len(parts) == 0 {
		return ""
	}
	return " when " + markdown.List(parts, "and")
}

// ServerKey names the map keys that a rule stands for.
func ServerKey(key mapping.ServerKey) string {
	text := "the key " + markdown.Code(key.Key)
	if key.Key == "" {
		text = "keys that start with " + markdown.Code(key.Prefix)
	}
	if key.Value != "" {
		text += " with the value " + markdown.Code(key.Value)
	}
	return text
}

// Value writes a value of a field as HCL, in a code span.
func Value(f *model.Field, v any) string {
	if f.Kind == mapping.Block {
		v = mapping.First(v)
	}
	return markdown.Code(hcltext.Line(v))
}
