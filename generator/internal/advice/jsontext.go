package advice

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/internal/discovery"
	"github.com/tfloom/tfloom/generator/model"
)

// HoldsJSON reports whether a field's text is sent as the JSON that it spells.
func HoldsJSON(r *model.Resource, f *model.Field) bool {
	hook := r.HookIn(&f.Expand)
	return hook != nil && strings.HasPrefix(hook.Builtin, "ParseJSON")
}

// jsonText returns the nth JSON text that a schema takes, or nil if the schema takes anything.
func jsonText(schema *discovery.Schema, n int) any {
	if schema == nil || schema.Type == discovery.Any {
		return nil
	}
	text, _ := json.Marshal(jsonValue(schema, n)) // plain values always encode
	return string(text)
}

// jsonValue returns the nth value that a schema takes.
func jsonValue(schema *discovery.Schema, n int) any {
	switch schema.Type {
	case discovery.Array:
		return []any{jsonValue(schema.Items, n)}
	case discovery.Boolean:
		return n%2 == 0
	case discovery.Integer, discovery.Number:
		return n + 1
	case discovery.Object:
		return jsonObject(schema, n)
	}
	return fmt.Sprint(n + 1)
}

// jsonObject keeps an object small: it has its first property that holds free text, or else one entry.
func jsonObject(schema *discovery.Schema, n int) map[string]any {
	for _, key := range slices.Sorted(maps.Keys(schema.Properties)) {
		p := schema.Properties[key]
		freeText := p.Type == discovery.String && p.Format == "" && p.Enum == nil
		if freeText && !p.ReadOnly && !p.WriteOnly {
			return map[string]any{key: jsonValue(p, n)}
		}
	}
	if schema.Values != nil {
		return map[string]any{"key": jsonValue(schema.Values, n)}
	}
	return map[string]any{}
}
