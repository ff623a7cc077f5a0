package advice

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"strings"

	"github.com/tfloom/tfloom/generator/internal/discovery"
	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// LabelPlaceholder stands, in a value of the advice, for text that is the object's own.
const LabelPlaceholder = "{{label}}"

// hint returns the nth value that advice or the API's description suggests for a field. Nil leaves
// the choice to package synth.
func (g Guide) hint(f *model.Field, n int, label string) any {
	values := g.Entries[f].Values
	if f.WriteOnly && len(values) == 0 {
		values = g.Entries[g.Resource.OrdinaryTwin(f)].Values
	}
	if len(values) > 0 {
		value, _ := scalarOf(f, strings.ReplaceAll(values[n%len(values)], LabelPlaceholder, label)) // checked when loading
		return value
	}
	// A field such as parent holds a whole path, in which the description has * for each name.
	if path := g.Described.Paths[f.Name]; path != "" && f.Parent == nil {
		return strings.ReplaceAll(path, "*", label)
	}
	if HoldsJSON(g.Resource, f) {
		return jsonText(g.Described.Whole[f], n)
	}
	if text := g.describedText(f, n, label); text != nil {
		return text
	}
	return g.checkedText(f, n, label)
}

// describedText returns the nth text that fits the format or the enum in the API's description, or nil.
func (g Guide) describedText(f *model.Field, n int, label string) any {
	schema, kind := g.Described.Schemas[f], cmp.Or(f.Elem, f.Kind)
	if schema != nil && f.Kind == mapping.Map {
		schema, kind = schema.Values, mapping.String
	}
	if schema == nil || kind != mapping.String || len(f.Enum) > 0 {
		return nil
	}
	if text := textInFormat(schema, n, f, label); text != "" && synth.Accepts(g.Resource, f, text) {
		return text
	}
	var usable []string
	for _, value := range schema.Enum {
		meansUnset := strings.Contains(value, "UNSPECIFIED") || strings.Contains(value, "UNKNOWN")
		if !meansUnset && synth.Accepts(g.Resource, f, value) {
			usable = append(usable, value)
		}
	}
	if len(usable) == 0 {
		return nil
	}
	return usable[n%len(usable)]
}

// textInFormat returns the nth text in a schema's format, or "" if it has none that is known.
func textInFormat(schema *discovery.Schema, n int, f *model.Field, label string) string {
	// A map's entries are text in Terraform, whatever they are in the API.
	if schema.Type == discovery.Integer || schema.Type == discovery.Number {
		return fmt.Sprint(3 + n)
	}
	switch schema.Format {
	case "int64", "uint64":
		return fmt.Sprint(3 + n)
	case "duration":
		return fmt.Sprintf("%ds", 600*(n+1))
	case "date-time":
		return fmt.Sprintf("20%d-01-02T15:04:05Z", 40+n)
	case "byte":
		text := fmt.Sprint("value-", n+1)
		if f.WriteOnly {
			text = label + "-" + text // a secret is searched for, so it must be the object's own
		}
		return base64.StdEncoding.EncodeToString([]byte(text))
	}
	return ""
}
