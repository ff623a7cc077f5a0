package learn

import (
	"encoding/json"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// ordered is a YAML mapping that keeps the order of its keys.
type ordered []pair

type pair struct {
	key   string
	value any
}

// MarshalYAML implements yaml.Marshaler.
func (o ordered) MarshalYAML() (any, error) {
	node := &yaml.Node{Kind: yaml.MappingNode}
	for _, p := range o {
		node.Content = append(node.Content, nodeOf(p.key), nodeOf(p.value))
	}
	return node, nil
}

// flow writes a value as YAML on one line. It is valid in a block mapping and in a flow mapping.
func flow(v any) string {
	list := nodeOf([]any{v})
	oneLine(list)
	text, _ := yaml.Marshal(list) // plain values always encode
	return strings.TrimSuffix(strings.TrimPrefix(string(text), "["), "]\n")
}

func nodeOf(v any) *yaml.Node {
	node := &yaml.Node{}
	_ = node.Encode(withNumbers(v)) // plain values always encode
	return node
}

// withNumbers turns JSON's numbers, which YAML would write as text, into Go's.
func withNumbers(v any) any {
	switch v := v.(type) {
	case json.Number:
		if whole, err := v.Int64(); err == nil {
			return whole
		}
		fraction, _ := v.Float64() // the decoder has checked it
		return fraction
	case []any:
		out := make([]any, len(v))
		for i, item := range v {
			out[i] = withNumbers(item)
		}
		return out
	case mapping.Object:
		out := mapping.Object{}
		for key, item := range v {
			out[key] = withNumbers(item)
		}
		return out
	}
	return v
}

func oneLine(node *yaml.Node) {
	if node.Kind != yaml.ScalarNode {
		node.Style = yaml.FlowStyle
	} else if strings.ContainsAny(node.Value, "\r\n\u0085\u2028\u2029") {
		node.Style = yaml.DoubleQuotedStyle
	}
	for _, child := range node.Content {
		oneLine(child)
	}
}
